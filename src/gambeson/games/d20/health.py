"""Hit points and consciousness: dazed, knocked out, disabled, dying and dead."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.games.d20.attack import NONLETHAL, Result
from gambeson.games.d20.defender import Defender
from gambeson.games.d20.plan import natural_needed
from gambeson.model.game import Track
from gambeson.model.wording import words
from gambeson.names import counted

HIT_POINTS = Rule("Hit points", "base")
DYING = Rule("Dying", "base")

DEAD_AT, STABILISE_DC = -10, 20
DAZE_LASTS = 2  # ends of rounds: by then the next action has come, whoever acts first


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
    if defender.out_for:
        return True
    return None if defender.hp is None else defender.hp_lost >= defender.hp


def land(defender: Defender, result: Result, notes: Notes) -> Defender:
    if not result.damage:
        return _stunned(defender, result, notes) if result.massive else defender
    hp, lost = defender.hp, defender.hp_lost + result.damage
    if hp is not None:
        notes.note(HIT_POINTS, "{} - {} = {} of {}", hp - defender.hp_lost, result.damage, hp - lost, hp)
        if result.dropped and lost < hp:
            notes.note(HIT_POINTS, "the failed save drops the target to -1")
            lost = hp + 1
    after = Defender(*defender[:-2], lost, False)
    if hp is not None and lost >= hp and (now := state(after)) != state(defender):
        notes.note(HIT_POINTS, "the target is {}", now)
    return after


def _stunned(defender: Defender, result: Result, notes: Notes) -> Defender:
    if result.dropped:
        return defender._replace(dazed=0, out_for=max(defender.out_for, result.out_for))
    notes.note(NONLETHAL, "the target is dazed, and loses the next action")
    return defender._replace(dazed=DAZE_LASTS)


def end_turn(defender: Defender, dice: Dice) -> Defender:
    if defender.flat_footed or defender.dazed or defender.out_for:
        if defender.out_for == 1 and state(defender) == "standing":
            dice.note(NONLETHAL, "comes round")
        dazed, out_for = max(0, defender.dazed - 1), max(0, defender.out_for - 1)
        defender = defender._replace(flat_footed=False, dazed=dazed, out_for=out_for)
    if state(defender) != "dying":
        return defender
    if defender.fort is None:
        dice.warn("Someone is dying, but has no Fortitude bonus to save with. Give one to run their clock.")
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
    if state(defender) != "standing":
        return [f"{state(defender)} at {hp_left(defender)} {words('hp')}"]
    said = (
        (defender.hp is None and defender.hp_lost, f"{defender.hp_lost} {words('hp')} lost"),
        (defender.out_for, f"knocked out for {counted(defender.out_for, 'round')}"),
        (defender.dazed, "dazed"),
        (defender.flat_footed, "flat-footed"),
    )
    return [word for holds, word in said if holds]
