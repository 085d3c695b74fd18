"""The dice of an attack: to hit, criticals, damage, and the saves that follow."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.games.d20.plan import AMMUNITION, AUTOFIRE, ORDINALS, SAVE_DC, AnyPlan, FullAttack, Injury, Plan
from gambeson.games.d20.shooter import Shooter

ATTACK = Rule("Attack", "base")
FULL_ATTACK = Rule("Full attack", "base")
CONCEALMENT = Rule("Concealment", "base")
CRITICAL = Rule("Critical", "base")
DAMAGE = Rule("Damage", "article", section="Calculating Damage")
MASSIVE = Rule("Massive damage", "base")
NONLETHAL = Rule("Nonlethal", "base")

# A full attack is summed up by the last of these that any of its attacks gave.
OUTCOMES = ("miss", "bounced", "shrugged off", "hit", "critical", "dazed", "knocked out")


class Result(NamedTuple):
    outcome: str
    damage: int = 0
    massive: bool = False  # a Fortitude save was called for
    dropped: bool = False  # and it failed
    out_for: int = 0  # rounds unconscious, from nonlethal damage
    attacks: int = 1  # that were made, and so used ammunition


MISS, BOUNCED = Result("miss"), Result("bounced")


def roll(plan: AnyPlan, dice: Dice) -> Result:
    if isinstance(plan, Plan):
        return _one_attack(plan, dice)
    if isinstance(plan, FullAttack):
        return _full_attack(plan.attacks, plan.hp_left, dice)
    return Result(plan.outcome, attacks=0)


def _one_attack(plan: Plan, dice: Dice) -> Result:
    outcome = "hit" if plan.needs is None else dice.run(to_hit, plan.needs, plan.threat, plan.miss_tenths)
    if outcome == "miss":
        return MISS
    if plan.reflex_needs is not None:
        dodged = dice.reaches("reflex", 1, 20, plan.reflex_needs)
        text = "Reflex DC {} needs {}: {}"
        dice.note(AUTOFIRE, text, SAVE_DC, plan.reflex_needs, "no damage" if dodged else "caught in it")
        if dodged:
            return Result("dodged")
    return dice.then(injure, outcome, plan.critical if outcome == "critical" else plan.hit)


def _full_attack(attacks: tuple[Plan, ...], hp_left: int | None, dice: Dice) -> Result:
    """The attacks before the last one, and then the last, unless the target is already down."""
    if len(attacks) == 1:
        return dice.then(_one_attack, attacks[0])
    before, last = dice.run(_full_attack, attacks[:-1], hp_left), attacks[-1]
    if before.dropped or (hp_left is not None and before.damage >= hp_left):
        dice.note(
            FULL_ATTACK, "the target is down, so the {} attack is free for another", ORDINALS[len(attacks)]
        )
        return before
    dice.note(FULL_ATTACK, "the {} attack", ORDINALS[len(attacks)])
    now = dice.run(_later_attack, last, before.damage if last.hit.drops_anyway else 0)
    return dice.stage(together, before, now)


def together(before: Result, now: Result, notes: Notes) -> Result:
    outcome = max(before.outcome, now.outcome, key=OUTCOMES.index)
    massive = before.massive or now.massive
    return Result(outcome, before.damage + now.damage, massive, now.dropped, now.out_for, before.attacks + 1)


def _later_attack(plan: Plan, dealt: int, dice: Dice) -> Result:
    """Damage already dealt leaves fewer hit points, which decides whether a save is called for."""
    if dealt and plan.hit.drops_anyway:
        left = plan.hit.drops_anyway - dealt
        hit, critical = (each._replace(drops_anyway=left) for each in (plan.hit, plan.critical))
        plan = plan._replace(hit=hit, critical=critical)
    return _one_attack(plan, dice)


def to_hit(needs: int, threat: int | None, miss_tenths: int, dice: Dice) -> str:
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


def injure(outcome: str, injury: Injury, dice: Dice) -> Result:
    code, reduction, threshold, drops_anyway, save_needs, nonlethal, massive_before_dr = injury
    rolled = dice.ask("damage", code)
    dealt, raised = (rolled, "") if rolled > 0 else (1, ", raised to the minimum of 1")
    damage = dealt - reduction if dealt > reduction else 0
    dice.note(DAMAGE, "{} gives {}{}, less {} reduction = {}", code, rolled, raised, reduction, damage)
    if not damage:
        return BOUNCED
    blow = dealt if massive_before_dr else damage
    if nonlethal:
        return _nonlethal(blow, threshold, save_needs, dice)
    if threshold is None or blow <= threshold or (drops_anyway is not None and damage >= drops_anyway):
        return Result(outcome, damage)
    saved = _fortitude(MASSIVE, "{} is over {}", blow, threshold, save_needs, dice)
    return Result(outcome, damage, True, saved is False)


def _nonlethal(blow: int, threshold: int | None, save_needs: int | None, dice: Dice) -> Result:
    """It never touches hit points, and never adds up."""
    if threshold is None or blow < threshold:
        text = "the target is immune" if threshold is None else "{} is under {}: no effect"
        dice.note(NONLETHAL, text, blow, threshold)
        return Result("shrugged off")
    if _fortitude(NONLETHAL, "{} reaches {}", blow, threshold, save_needs, dice) is not False:
        return Result("dazed", 0, True)
    rounds = dice.total("out", 1, 4) + 1
    dice.note(NONLETHAL, "knocked out for 1d4+1 = {} rounds", rounds)
    return Result("knocked out", 0, True, True, rounds)


def _fortitude(rule: Rule, why: str, blow: int, threshold: int, needs: int | None, dice: Dice) -> bool | None:
    """Whether the save holds. None if there is no bonus to roll it with."""
    if needs is None:
        dice.note(rule, why + ": make a Fortitude save, DC {}", blow, threshold, SAVE_DC)
        dice.warn("No Fortitude bonus is given, so the save is not rolled.")
        return None
    saved = dice.reaches("fort", 1, 20, needs)
    text = why + ": Fortitude DC {} needs {}, and {}"
    dice.note(rule, text, blow, threshold, SAVE_DC, needs, "holds" if saved else "fails")
    return bool(saved)


def fire(shooter: Shooter, result: Result, notes: Notes) -> Shooter:
    if shooter.attacker_dazed:
        return shooter._replace(attacker_dazed=0)
    if shooter.loaded is None or not result.attacks:
        return shooter
    used = shooter.rounds * result.attacks
    notes.note(AMMUNITION, "{} - {} = {} left", shooter.loaded, used, shooter.loaded - used)
    return shooter._replace(loaded=shooter.loaded - used)
