"""Before any die is rolled: what the attack needs to hit, and what a hit will do."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.dice.sums import Sum
from gambeson.errors import InputError
from gambeson.games.d20.armour import protection
from gambeson.games.d20.defender import Defender
from gambeson.games.d20.fields import Switches
from gambeson.games.d20.shooter import Shooter

TO_HIT = Rule("To hit", "base")
DEFENSE = Rule("Defense", "base")
SHIELD = Rule("Defense", "article", section="What's the difference?")
AUTOFIRE = Rule("Autofire", "base")
EXTRA_DICE = Rule("Extra dice", "assumed", "extra_dice_multiply", "they are the size of the weapon's own")
AMMUNITION = Rule("Ammunition", "base")
DAZED = Rule("Dazed", "base")

SAVE_DC = 15  # against massive damage, nonlethal damage and autofire alike
SQUARE_DEFENSE = 10
ITERATIVE_STEP = -5
ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth"}


class Injury(NamedTuple):
    """What a hit does."""

    dice: Sum
    reduction: int
    threshold: int | None
    drops_anyway: int | None  # damage that leaves no hit points, and so calls for no save
    save_needs: int | None
    nonlethal: bool
    massive_before_dr: bool


class Plan(NamedTuple):
    needs: int | None  # the natural roll that hits; None for one plain hit
    threat: int | None
    miss_tenths: int
    hit: Injury
    critical: Injury
    reflex_needs: int | None = None  # under autofire, the natural roll that avoids it


class FullAttack(NamedTuple):
    attacks: tuple[Plan, ...]
    hp_left: int | None


class NoAttack(NamedTuple):
    outcome: str


AnyPlan = Plan | FullAttack | NoAttack


def natural_needed(target: int, bonus: int) -> int:
    """A natural 1 always fails and a natural 20 always succeeds."""
    return min(20, max(2, target - bonus))


def plan(shooter: Shooter, defender: Defender, rules: Switches, notes: Notes) -> AnyPlan:
    if shooter.attacker_dazed:
        notes.note(DAZED, "the attacker loses this action")
        return NoAttack("lost action")
    attacks, loaded = shooter.attacks, shooter.loaded
    if loaded is not None and loaded < shooter.rounds * len(attacks):
        notes.note(AMMUNITION, "{:round/rounds} left, and each attack takes {}", loaded, shooter.rounds)
        attacks = attacks[: loaded // shooter.rounds]
        if not attacks:
            return NoAttack("empty")
    armour_bonus, reduction = protection(shooter, defender, rules, notes)
    hit = injury(shooter, defender, reduction, rules, notes)
    if shooter.autofire:
        return _autofire(shooter, defender, hit, notes)
    if defender.defense is None:
        notes.warn("No Defense is given, so the answer is for one plain hit.")
        return Plan(None, None, 0, hit, hit)

    defense = _defense(defender.defense, defender, notes)
    bonus = _attack_bonus(shooter, notes)
    criticals = shooter.multiplier > 1 and not defender.immune
    critical = Injury(_damage_dice(shooter, shooter.multiplier, rules), *hit[1:]) if criticals else hit
    plans = []
    for number in attacks:
        needs = _to_hit(bonus, number, defense, armour_bonus + defender.cover, notes)
        threat = max(needs, shooter.threat) if criticals else None
        plans.append(Plan(needs, threat, defender.miss_tenths, hit, critical))
    if len(plans) == 1:
        return plans[0]
    return FullAttack(tuple(plans), notes.stage(stops_after, defender))


def stops_after(defender: Defender, notes: Notes) -> int | None:
    """The damage that drops the target, and so ends a full attack with its rounds unspent."""
    return None if defender.hp is None else defender.hp - defender.hp_lost


def require_fort(defender: Defender) -> None:
    """Refuse a target that may have to save against massive damage, and has no Fortitude bonus."""
    if defender.fort is None and defender.threshold is not None and defender.hp is not None:
        raise InputError(
            "fort", "is needed with Constitution and hit points, for the save against massive damage."
        )


def injury(shooter: Shooter, defender: Defender, reduction: int, rules: Switches, notes: Notes) -> Injury:
    threshold, fort = defender.threshold, defender.fort
    if shooter.nonlethal and threshold is None and not defender.immune:
        raise InputError(
            "con", "is needed, since nonlethal damage does nothing unless it reaches Constitution."
        )
    require_fort(defender)
    if shooter.extra_dice:
        notes.note(EXTRA_DICE, "{} and {:more die/more dice}", shooter.dice, shooter.extra_dice)
    return Injury(
        _damage_dice(shooter, 1, rules),
        reduction,
        threshold,
        defender.hp_at_first if threshold else None,
        None if fort is None or not threshold else natural_needed(SAVE_DC, fort),
        shooter.nonlethal,
        rules.massive_before_dr,
    )


def _defense(defense: int, defender: Defender, notes: Notes) -> int:
    dex, most = defender.dex_bonus or 0, defender.max_dex
    if defender.flat_footed and defender.dex_bonus is None:
        notes.warn(
            "The target is flat-footed, but its Dexterity bonus is not given, so its Defense is not lowered."
        )
    if defender.flat_footed and dex > 0:
        notes.note(DEFENSE, "flat-footed: {} - {} for Dexterity = {}", defense, dex, defense - dex)
        defense -= dex
    elif most is not None and dex > most:
        text = "the armour allows {:+} of Dexterity's {:+}: {} becomes {}"
        notes.note(DEFENSE, text, most, dex, defense, defense - dex + most)
        defense -= dex - most
    for name, points in defender.shields:
        notes.note(SHIELD, "{} + {} for the {} = {}", defense, points, name, defense + points)
        defense += points
    return defense


def _attack_bonus(shooter: Shooter, notes: Notes) -> int:
    if shooter.bonus is None:
        raise InputError("attack_bonus", "is needed against a Defense. Leave both out for one plain hit.")
    bonus = shooter.bonus
    for name, modifier in shooter.modifiers:
        notes.note(TO_HIT, "{:+} with {:+} for {} = {:+}", bonus, modifier, name, bonus + modifier)
        bonus += modifier
    return bonus


def _to_hit(bonus: int, number: int, defense: int, extra: int, notes: Notes) -> int:
    """The natural roll that attack `number` of a full attack needs."""
    bonus += ITERATIVE_STEP * (number - 1)
    needs = natural_needed(defense + extra, bonus)
    text = "{0:+} against Defense {1} + {2} needs {3}" if extra else "{0:+} against Defense {1} needs {3}"
    notes.note(
        TO_HIT, text if number == 1 else "{4} attack: " + text, bonus, defense, extra, needs, ORDINALS[number]
    )
    return needs


def _autofire(shooter: Shooter, defender: Defender, hit: Injury, notes: Notes) -> Plan:
    """The attack is on a square, so the target's own Defense plays no part and there is no critical."""
    if defender.reflex is None:
        raise InputError("reflex", "is needed for the target's save against autofire.")
    if defender.cover or defender.miss_tenths:
        notes.warn(
            "Autofire is aimed at the square: put any help from cover or concealment into the Reflex save."
        )
    notes.note(AUTOFIRE, "{} rounds at a 10-foot square", shooter.rounds)
    needs = None
    if shooter.bonus is None:
        notes.warn("No attack bonus is given, so the answer is for autofire that hits the square.")
    else:
        needs = _to_hit(_attack_bonus(shooter, notes), shooter.attacks[0], SQUARE_DEFENSE, 0, notes)
    return Plan(needs, None, 0, hit, hit, natural_needed(SAVE_DC, defender.reflex))


def _damage_dice(shooter: Shooter, times: int, rules: Switches) -> Sum:
    """A critical rolls the damage again, flat modifier and all."""
    if times == 1 and not shooter.extra_dice:
        return shooter.dice
    damage = shooter.dice.times(times)
    return damage.with_more_dice(shooter.extra_dice * (times if rules.extra_dice_multiply else 1)) or damage
