"""Initiative, and what fits into one action."""

from collections.abc import Collection, Iterator

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sr2.aiming import RANGE, UNOPPOSED, take_aim
from gambeson.games.sr2.attacker import Attacker
from gambeson.games.sr2.care import stand
from gambeson.games.sr2.codes import Sum, wound_modifier
from gambeson.games.sr2.fields import MOST_ROUNDS
from gambeson.games.sr2.grenades import SCATTER
from gambeson.games.sr2.harm import HARM
from gambeson.games.sr2.melee import melee_defence
from gambeson.games.sr2.spells import CASTING, DRAIN
from gambeson.games.sr2.spending import AMMUNITION, OWN_WOUND
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Target, ratings
from gambeson.model.combat import Combat, Earlier, Limit, Opening, Rounds
from gambeson.model.fields import Fields
from gambeson.model.fighter import Fighter
from gambeson.model.order import Initiative, Order
from gambeson.model.wording import value_text

INITIATIVE = Rule("Initiative", "base")
ACTIONS = Rule("Actions", "base")

PASS = 10  # initiative between one action and the next
THROWN = ("grenade", "aerodynamic-grenade", "thrown-knife", "shuriken")


def roll_initiative(fighter: Fighter, rules: Switches, dice: Dice) -> Initiative | None:
    target: Target = fighter.target
    given = target.build.given
    if given.reaction is None:
        return None
    total = Sum(given.reaction, "Reaction")
    total.add(-wound_modifier(target.physical, target.stun), "wounds")
    reaction = total.total // 1
    if reaction <= 0:
        dice.note(INITIATIVE, "{}: no actions this turn", total)
        return Initiative(())
    count = given.initiative_dice or 1
    total.add(dice.total("initiative", count), f"on {count}D6")
    counts = tuple(range(total.total // 1, 0, -PASS))
    dice.note(INITIATIVE, "{}: acts on {}", total, ", ".join(map(str, counts)))
    return Initiative(counts, (reaction, given.natural_reaction or given.reaction))


def is_simple(attacker: Attacker) -> bool:
    """Whether its attack is a Simple Action, and so leaves room for another."""
    kit = attacker.kit
    slow = kit.mode == "BF" and kit.item is not None and kit.item.slow_burst
    return kit.method not in ("melee", "spell") and kit.mode != "FA" and not slow


def _twice_an_action(attacker: Attacker) -> bool:
    kit = attacker.kit
    return is_simple(attacker) and kit.load.ammo.delivery == "bullet" and kit.mode in ("SA", "BF")


def attacks_an_action(attacker: Attacker, rules: Switches) -> int:
    if attacker.rising:
        return int(is_simple(attacker))
    return 2 if _twice_an_action(attacker) else 1


def _worth_standing(own: Attacker | None, enemies: Collection[Attacker], rules: Switches) -> bool:
    """Lying prone costs nothing except in melee."""
    return (
        rules.stand_up
        and rules.full_melee
        and any(each and each.kit.method == "melee" for each in (own, *enemies))
    )


def _get_up(fighter: Fighter, dice: Dice) -> Fighter:
    target: Target = fighter.target
    if not target.prone or (
        wound_modifier(target.physical, target.stun) and not target.build.given.willpower
    ):
        return fighter
    attacker, target = stand(fighter, None, Fields(), dice)[0]
    return Fighter(attacker and attacker._replace(rising=True), target)


def limits(fighter: Fighter, target: Target, rules: Switches, earlier: Earlier) -> Iterator[Limit]:
    attacker: Attacker = fighter.attacker
    kit = attacker.kit
    if fighter.target.build.given.reaction is None or not earlier.attacks:
        return
    if earlier.other_weapons:
        if earlier.attacks >= 2 or not all(map(is_simple, (attacker, *earlier.other_weapons))):
            yield Limit(ACTIONS, "an action holds two Simple Actions or one Complex Action")
    elif _twice_an_action(attacker):
        if earlier.attacks >= 2:
            yield Limit(ACTIONS, f"an action holds two attacks in the mode {kit.mode}")
    elif kit.method == "melee":
        if earlier.attacks > earlier.other_targets:
            yield Limit(ACTIONS, "melee is a Complex Action, with one blow at each target")
    elif kit.load.gun in THROWN:
        if earlier.attacks >= 2:
            yield Limit(ACTIONS, "a throw is a Simple Action, and an action holds two")
    elif kit.method == "spell":
        yield Limit(ACTIONS, "casting is a Complex Action")
    elif kit.mode == "FA":
        if attacker.fired + attacker.rounds > MOST_ROUNDS:
            yield Limit(ACTIONS, f"full auto fires at most {MOST_ROUNDS} rounds an action")
    else:
        yield Limit(ACTIONS, "this weapon attacks once an action")


def shared_rolls(attacker: Attacker) -> tuple[str, ...]:
    return ("attack", "scatter", "direction", "drain") if attacker.kit.covers_area else ()


def admit(fighter: Fighter) -> None:
    build = fighter.target.build
    if build.body is None and not build.barrier:
        raise InputError("body", "is needed, or no attack could ever wound this combatant.")
    if fighter.attacker is not None:
        take_aim(fighter.attacker, build.rules, UNOPPOSED, Notes())


def rounds(attacker: Attacker) -> Rounds | None:
    return None if attacker.loaded is None else Rounds(attacker.loaded, attacker.kit.clip)


def worn(target: Target) -> str | None:
    build = target.build
    now, new = ratings(build, target.armour), ratings(build, build.full)
    if not (build.full.ballistic or build.full.impact):
        return None
    name = "" if build.full_text[:1].isdigit() else f"{value_text(build.full_text)} "
    return f"{name}{now}" + (f" (was {new})" if now != new else "")


ORDER = Order(roll_initiative, recover_at_action=True)
COMBAT = Combat(
    admit=admit,
    unseen=(AMMUNITION, INITIATIVE),
    attacks=attacks_an_action,
    opening=Opening(_worth_standing, _get_up),
    limits=limits,
    other_targets="earlier_targets",
    shared_rolls=shared_rolls,
    said_once=(RANGE, CASTING, SCATTER, DRAIN, AMMUNITION, OWN_WOUND),
    melee_defence=melee_defence,
    harm=HARM,
    rounds=rounds,
    worn=worn,
)
