"""The attack roll, criticals, the damage roll and massive damage."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notation import DiceCode
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.d20.armour import protection
from gambeson.games.d20.combatants import Defender, Shooter
from gambeson.games.d20.fields import Switches

TO_HIT = Rule("To hit", "base")
ATTACK = Rule("Attack", "base")
CONCEALMENT = Rule("Concealment", "base")
CRITICAL = Rule("Critical", "base")
EXTRA_DICE = Rule("Extra dice", "assumed", "extra_dice_multiply", "they are the size of the weapon's own")
DAMAGE = Rule("Damage", "article")
MASSIVE = Rule("Massive damage", "base")
AMMUNITION = Rule("Ammunition", "base")

MASSIVE_DC = 15


class Injury(NamedTuple):
    """What a hit does."""

    dice: DiceCode
    reduction: int
    threshold: int | None
    drops_anyway: int | None  # damage that leaves no hit points, and so calls for no save
    save_needs: int | None


class Plan(NamedTuple):
    needs: int | None  # the natural roll that hits; None for one plain hit
    threat: int | None
    miss_tenths: int
    hit: Injury
    critical: Injury


class Result(NamedTuple):
    outcome: str
    damage: int = 0
    massive: bool = False  # a save against massive damage was called for
    dropped: bool = False  # and it failed


MISS, EMPTY = Result("miss"), Result("empty")


def natural_needed(target: int, bonus: int) -> int:
    """A natural 1 always fails and a natural 20 always succeeds."""
    return min(20, max(2, target - bonus))


def plan(shooter: Shooter, defender: Defender, rules: Switches, notes: Notes) -> Plan | None:
    if shooter.loaded is not None and shooter.loaded < shooter.rounds:
        notes.note(
            AMMUNITION, "{:round/rounds} left, and this attack takes {}", shooter.loaded, shooter.rounds
        )
        return None
    armour_bonus, reduction = protection(shooter, defender, rules, notes)
    if defender.threshold is not None and defender.fort is None and defender.hp is not None:
        raise InputError("fort", "is needed with con and hp, for the save against massive damage.")
    save = (
        None if defender.fort is None or not defender.threshold else natural_needed(MASSIVE_DC, defender.fort)
    )
    if shooter.extra_dice:
        notes.note(EXTRA_DICE, "{} and {:more die/more dice}", shooter.dice, shooter.extra_dice)
    drops_anyway = defender.hp_at_first if defender.threshold else None
    hit = Injury(_damage_dice(shooter, 1, rules), reduction, defender.threshold, drops_anyway, save)
    if defender.defense is None:
        notes.warn("No defense is given, so the answer is for one plain hit.")
        return Plan(None, None, 0, hit, hit)
    needs = _to_hit(shooter, defender.defense, armour_bonus + defender.cover, notes)
    if defender.immune or shooter.multiplier == 1:
        return Plan(needs, None, defender.miss_tenths, hit, hit)
    critical = Injury(_damage_dice(shooter, shooter.multiplier, rules), *hit[1:])
    return Plan(needs, max(needs, shooter.threat), defender.miss_tenths, hit, critical)


def _to_hit(shooter: Shooter, defense: int, extra: int, notes: Notes) -> int:
    if shooter.bonus is None:
        raise InputError("attack_bonus", "is needed against a defense. Leave both out for one plain hit.")
    bonus = shooter.bonus
    for name, modifier in shooter.modifiers:
        notes.note(TO_HIT, "{:+} with {:+} for {} = {:+}", bonus, modifier, name, bonus + modifier)
        bonus += modifier
    needs = natural_needed(defense + extra, bonus)
    text = "{0:+} against Defense {1} + {2} needs {3}" if extra else "{0:+} against Defense {1} needs {3}"
    notes.note(TO_HIT, text, bonus, defense, extra, needs)
    return needs


def _damage_dice(shooter: Shooter, times: int, rules: Switches) -> DiceCode:
    """A critical rolls the damage again, flat modifier and all."""
    if times == 1 and not shooter.extra_dice:
        return shooter.dice
    terms = [(count * times, sides) for count, sides in shooter.dice.terms]
    if shooter.extra_dice:
        terms[0] = (
            terms[0][0] + shooter.extra_dice * (times if rules.extra_dice_multiply else 1),
            terms[0][1],
        )
    return DiceCode(tuple(terms), shooter.dice.flat * times)


def roll(plan: Plan | None, dice: Dice) -> Result:
    if plan is None:
        return EMPTY
    outcome = "hit" if plan.needs is None else dice.run(_attack, plan.needs, plan.threat, plan.miss_tenths)
    if outcome == "miss":
        return MISS
    return dice.then(_injure, outcome, plan.critical if outcome == "critical" else plan.hit)


def _attack(needs: int, threat: int | None, miss_tenths: int, dice: Dice) -> str:
    reached = dice.reaches("attack", 1, 20, needs, threat or 21)
    dice.note(ATTACK, ("a miss", "a hit", "a hit that threatens a critical")[reached])
    if reached and miss_tenths:
        seen = dice.reaches("concealment", 1, 100, 10 * miss_tenths + 1)
        dice.note(CONCEALMENT, "{}% to miss: {}", 10 * miss_tenths, "the hit stands" if seen else "a miss")
        reached *= seen
    if reached < 2:
        return "hit" if reached else "miss"
    confirmed = dice.reaches("confirm", 1, 20, needs)
    dice.note(CRITICAL, "needs {} again: {}", needs, "confirmed" if confirmed else "an ordinary hit")
    return "critical" if confirmed else "hit"


def _injure(outcome: str, injury: Injury, dice: Dice) -> Result:
    code, reduction, threshold, drops_anyway, save_needs = injury
    rolled = dice.mixed("damage", code.terms) + code.flat
    dealt = max(1, rolled)
    damage = max(0, dealt - reduction)
    raised = "" if dealt == rolled else f", raised to the minimum of {dealt}"
    dice.note(DAMAGE, "{} gives {}{}, less {} reduction = {}", code, rolled, raised, reduction, damage)
    if not damage:
        return Result("bounced")
    if threshold is None or damage <= threshold or (drops_anyway is not None and damage >= drops_anyway):
        return Result(outcome, damage)
    if save_needs is None:
        dice.note(MASSIVE, "{} is over {}: make a Fortitude save, DC {}", damage, threshold, MASSIVE_DC)
        dice.warn("No fort is given, so the save against massive damage is not rolled.")
        return Result(outcome, damage, True)
    saved = dice.reaches("fort", 1, 20, save_needs)
    text = "{} is over {}: Fortitude DC {} needs {}, and {}"
    dice.note(MASSIVE, text, damage, threshold, MASSIVE_DC, save_needs, "holds" if saved else "fails")
    return Result(outcome, damage, True, not saved)


def fire(shooter: Shooter, result: Result, notes: Notes) -> Shooter:
    if shooter.loaded is None or result.outcome == "empty":
        return shooter
    notes.note(
        AMMUNITION, "{} - {} = {} left", shooter.loaded, shooter.rounds, shooter.loaded - shooter.rounds
    )
    return shooter._replace(loaded=shooter.loaded - shooter.rounds)
