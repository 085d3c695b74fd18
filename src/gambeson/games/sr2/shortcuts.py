"""What makes Shadowrun's odds quick. No rule is here: each table is filled in by the rules themselves."""

from collections.abc import Callable
from functools import cache
from operator import mul
from typing import Any

from gambeson.dice.rolls import Successes
from gambeson.dice.scripted import tabulated
from gambeson.games.sr2.aiming import Aim
from gambeson.games.sr2.attacker import Attacker
from gambeson.games.sr2.attacks import AnyPlan
from gambeson.games.sr2.contest import MISS, Test, Verdict, resist
from gambeson.games.sr2.effects import tidy
from gambeson.games.sr2.knockdown import melee_knock, plan_knock
from gambeson.games.sr2.load import Load
from gambeson.games.sr2.payloads import Payload, lingering, plan_payload
from gambeson.games.sr2.plan import Plan
from gambeson.games.sr2.roll import aftermath, fumbled
from gambeson.games.sr2.strike import Blow, Strike
from gambeson.games.sr2.target import Target
from gambeson.games.sr2.wear import plan_wear
from gambeson.model.shortcuts import DUEL, SERIES, MeanOf, Shortcuts, Stage

_MOST_ENTRIES = 400  # past this many results of the target's dice, a table is no quicker

MELEE = "a fight with melee in it"


def _harmful_payload(load: Load, *others: Any) -> Payload | None:
    """Only a payload that marks boxes."""
    return plan_payload(load, *others) if load.ammo.heat or load.ammo.burn or load.ammo.blast else None


def _merge(target: Target, attacker: Attacker) -> Target:
    return target._replace(prone=False) if target.prone and attacker.kit.method != "melee" else target


def _chances(count: int, tn: int, fumbles: bool = False) -> list[float]:
    """By successes from 0, with a fumble first if there can be one."""
    found = dict(Successes(count, tn, fumbles).distribution().chances)
    return [found.get(successes, 0.0) for successes in range(-fumbles, count + 1)]


def _means(mean_of: MeanOf) -> Callable[[AnyPlan], float | None]:
    """A target number changes only how likely each count of successes is, so most of a sweep shares one table."""

    @cache
    def verdicts(staging: Test, successes: int) -> list[Verdict]:
        return tabulated(resist, (successes, staging), dodge=staging.dodge, resist=staging.dice or 0)

    @cache
    def values(blow: Blow, staging: Test, successes: int) -> list[float]:
        return [mean_of(aftermath, blow, verdict) for verdict in verdicts(staging, successes)]

    @cache
    def saves(dodge: int, count: int, tn: int) -> list[float]:
        return [p * q for p in _chances(dodge, tn) for q in _chances(count, tn)]

    @cache
    def attack(aim: Aim) -> tuple[float, list[float]]:
        fumble, *others = _chances(aim.dice or 0, aim.tn, True)
        return fumble * mean_of(fumbled, aim), others

    by_successes: dict[Strike, list[float]] = {}

    def mean(plan: AnyPlan) -> float | None:
        if type(plan) is not Plan:
            return None
        aim, strike = plan
        blow, test = strike
        if not (aim and aim.dice and test and test.dice) or test.dice * test.dodge > _MOST_ENTRIES:
            return None
        fumble, chances = attack(aim)
        known = by_successes.get(strike) or by_successes.setdefault(strike, [mean_of(aftermath, blow, MISS)])
        if len(known) < len(chances):
            weights, staging = saves(test.dodge, test.dice, test.tn), test._replace(tn=0)
            known += [
                sum(map(mul, weights, values(blow, staging, each)))
                for each in range(len(known), len(chances))
            ]
        return fumble + sum(map(mul, chances, known))

    return mean


SHORTCUTS: Shortcuts[Attacker, Target, AnyPlan] = Shortcuts(
    stages={
        plan_wear: Stage({"armour_wear", SERIES}),
        plan_payload: Stage({"poisoned"}, _harmful_payload),
        # Only melee reads prone, so a series of shots or a gunfight can do without it.
        plan_knock: Stage({"knockdown", MELEE}),
        melee_knock: Stage({"knockdown", SERIES, DUEL}),
        lingering: Stage((), lambda payload, wound, effects, dice: tidy(effects)),
    },
    means=_means,
    merge=_merge,
    readers=lambda fighters: (
        (MELEE,) * any(f.attacker and f.attacker.kit.method == "melee" for f in fighters)
    ),
    stays_down=lambda target: True,  # only rest or care wakes anyone
)
