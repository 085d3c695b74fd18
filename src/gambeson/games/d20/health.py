"""Hit points: disabled, dying and dead."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.games.d20.attack import Result, natural_needed
from gambeson.games.d20.combatants import Defender, Shooter
from gambeson.model.game import Track

HIT_POINTS = Rule("Hit points", "base")
DYING = Rule("Dying", "base")

DEAD_AT, STABILISE_DC = -10, 20


def hp_left(defender: Defender) -> int | None:
    return None if defender.hp is None else defender.hp - defender.hp_lost


def state(defender: Defender) -> str:
    left = hp_left(defender)
    if left is None or left > 0:
        return "standing"
    if left <= DEAD_AT:
        return "dead"
    return "disabled" if left == 0 else "stable" if defender.stable else "dying"


def down(defender: Defender) -> bool | None:
    return None if defender.hp is None else defender.hp_lost >= defender.hp


def capacity(defender: Defender, shooter: Shooter) -> int | None:
    """Damage simply adds up, unless the weapon can run dry."""
    return hp_left(defender) if shooter.loaded is None and not down(defender) else None


def land(defender: Defender, result: Result, notes: Notes) -> Defender:
    if not result.damage:
        return defender
    hp, lost = defender.hp, defender.hp_lost + result.damage
    if hp is not None:
        notes.note(HIT_POINTS, "{} - {} = {} of {}", hp - defender.hp_lost, result.damage, hp - lost, hp)
        if result.dropped and lost < hp:
            notes.note(HIT_POINTS, "the failed save drops the target to -1")
            lost = hp + 1
    after = Defender(*defender[:-2], lost, False)
    if notes.listening and (now := state(after)) != state(defender):
        notes.note(HIT_POINTS, "the target is {}", now)
    return after


def end_turn(defender: Defender, dice: Dice) -> Defender:
    if state(defender) != "dying":
        return defender
    if defender.fort is None:
        dice.warn("Someone is dying, but has no fort to save with. Set it to run their clock.")
        return defender
    needs = natural_needed(STABILISE_DC, defender.fort)
    if dice.reaches("fort", 1, 20, needs):
        dice.note(DYING, "Fortitude DC {} needs {}: stable", STABILISE_DC, needs)
        return defender._replace(stable=True)
    weaker = defender._replace(hp_lost=defender.hp_lost + 1)
    dice.note(
        DYING, "Fortitude DC {} needs {}: {} at {}", STABILISE_DC, needs, state(weaker), hp_left(weaker)
    )
    return weaker


def tracks(defender: Defender) -> list[Track]:
    return [Track("hp lost", defender.hp, defender.hp_lost)] if defender.hp else []


def condition(defender: Defender) -> list[str]:
    if defender.hp is None:
        return [f"{defender.hp_lost} hp lost"] if defender.hp_lost else []
    return [f"{state(defender)} at {hp_left(defender)} hp"] if down(defender) else []
