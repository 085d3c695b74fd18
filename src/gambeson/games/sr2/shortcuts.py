"""What makes Shadowrun's odds quick. No rule is here: each table is filled in by the rules themselves."""

from collections.abc import Callable
from functools import cache
from itertools import chain, product
from operator import mul
from typing import Any

from gambeson.dice.notes import Notes
from gambeson.dice.rolls import Successes
from gambeson.dice.scripted import tabulated
from gambeson.games.sr2.aiming import UNOPPOSED
from gambeson.games.sr2.attacker import Attacker
from gambeson.games.sr2.attacks import AnyPlan
from gambeson.games.sr2.contest import MISS, UNRESISTED, Test, Verdict, resist
from gambeson.games.sr2.effects import tidy
from gambeson.games.sr2.knockdown import melee_knock, plan_knock
from gambeson.games.sr2.load import Load
from gambeson.games.sr2.payloads import Payload, lingering, plan_payload
from gambeson.games.sr2.plan import ready
from gambeson.games.sr2.roll import aftermath, fumbled
from gambeson.games.sr2.strike import Blow, Shot, strike
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Target, defence_of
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


def _band(count: int) -> int:
    """Pools of up to 10 dice share a table, as do those of up to 20, and so on."""
    return count + -count % 10


def _means(mean_of: MeanOf, rules: Switches, notes: Notes) -> Callable[[Attacker, Target], float | None]:
    """A target number changes only how likely each count of successes is, so most of a sweep shares one table."""

    @cache
    def verdicts(staging: Test, successes: int) -> list[Verdict]:
        return tabulated(resist, (successes, staging), resist=staging.dice or 0, dodge=staging.dodge)

    @cache
    def values(blow: Blow, staging: Test, most: int) -> list[list[float]]:
        """By the attack's successes from 1, and then by the target's."""
        rows = [verdicts(staging, successes) for successes in range(1, most + 1)]
        worth = {verdict: mean_of(aftermath, blow, verdict) for verdict in dict.fromkeys(chain(*rows))}
        return [list(map(worth.__getitem__, row)) for row in rows]

    @cache
    def saves(count: int, dodge: int, tn: int) -> list[float]:
        return [p * q for p, q in product(_chances(count, tn), _chances(dodge, tn))]

    @cache
    def by_successes(blow: Blow, test: Test, most: int) -> list[float]:
        count = test.dice or 0
        weights = saves(count, test.dodge, test.tn)
        rows = values(blow, test._replace(tn=0, dice=_band(count)), most)
        return [mean_of(aftermath, blow, MISS), *[sum(map(mul, weights, row)) for row in rows]]

    @cache
    def aimed(attacker: Attacker) -> tuple[float, list[float], Callable[[Target], list[float] | None]] | None:
        aim, shot = (
            ready(attacker, rules, UNOPPOSED, notes) if attacker.kit.method == "shot" else (None, None)
        )
        if not (aim and aim.dice) or aim.bursts_gun:
            return None
        fumble, *others = _chances(aim.dice, aim.tn, True)
        return fumble * mean_of(fumbled, aim), others, against(shot, _band(aim.dice))

    @cache
    def against(shot: Shot, most: int) -> Callable[[Target], list[float] | None]:
        @cache
        def at(target: Target) -> list[float] | None:
            blow, test = strike(shot, defence_of(target), rules, notes)
            if test is None:
                return [mean_of(aftermath, blow, MISS), *[mean_of(aftermath, blow, UNRESISTED)] * most]
            return (
                by_successes(blow, test, most)
                if test.dice and test.dice * test.dodge <= _MOST_ENTRIES
                else None
            )

        return at

    def mean(attacker: Attacker, target: Target) -> float | None:
        if not (found := aimed(attacker)):
            return None
        fumble, chances, at = found
        means = at(target)
        return fumble + sum(map(mul, chances, means)) if means else None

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
        (MELEE,) if any(f.attacker and f.attacker.kit.method == "melee" for f in fighters) else ()
    ),
    stays_down=lambda target: True,  # only rest or care wakes anyone
)
