"""The odds of a volley's total damage. Damage adds, so its dice convolve."""

from collections import Counter
from collections.abc import Callable, Hashable
from math import ceil, log
from typing import NamedTuple

import numpy as np

from gambeson.caches import cached
from gambeson.dice.enumerator import outcomes
from gambeson.dice.notes import NO_SKIPS, Remark, Rule
from gambeson.model.volley import Blow, Volley
from gambeson.solve.markov import Vector

# Small enough that the largest volley, fired for the most attacks, still omits under 1e-12.
NEGLIGIBLE = 1e-19


class Totals(NamedTuple):
    """`chances[n]` is the chance of n damage."""

    chances: Vector
    omitted: float = 0.0
    remarks: tuple[Remark | Rule, ...] = ()


_NONE = Totals(np.ones(1))


def _trimmed(chances: Vector, omitted: float, remarks: tuple[Remark | Rule, ...]) -> Totals:
    if chances[-1] < NEGLIGIBLE:
        tail = chances[::-1].cumsum()
        cut = min(int(tail.searchsorted(NEGLIGIBLE)), len(tail) - 1)
        chances, omitted = chances[: len(tail) - cut], omitted + (float(tail[cut - 1]) if cut else 0.0)
    return Totals(chances, omitted, remarks)


def _plus(one: Totals, other: Totals) -> Totals:
    if one is _NONE:
        return other
    remarks = one.remarks + tuple(each for each in other.remarks if each not in one.remarks)
    return _trimmed(np.convolve(one.chances, other.chances), one.omitted + other.omitted, remarks)


def _either(parts: list[tuple[int, Totals, float]]) -> Totals:
    """One of several results: each is some fixed damage, some further dice, and its chance."""
    chances = np.zeros(max(fixed + len(totals.chances) for fixed, totals, _ in parts))
    omitted, remarks = 0.0, {}
    for fixed, totals, chance in parts:
        if totals is _NONE:
            chances[fixed] += chance
        else:
            chances[fixed : fixed + len(totals.chances)] += chance * totals.chances
            omitted += chance * totals.omitted
            remarks.update(dict.fromkeys(totals.remarks))
    return Totals(chances, omitted, tuple(remarks))


def _chains(repeats: list[tuple[int, Totals, float]]) -> Totals:
    """What the dice that earned a re-roll add up to, over chains of every length, the empty one included."""
    again = sum(chance for _, _, chance in repeats)
    (fixed, further, _), *others = repeats
    if fixed and further is _NONE and not others:  # each adds the same, so this is a geometric series
        length = ceil(log(NEGLIGIBLE, again))
        chances = np.zeros(fixed * (length - 1) + 1)
        chances[::fixed] = again ** np.arange(length)
        return Totals(chances, again**length)
    totals, run = _NONE, _either(repeats)
    while again > NEGLIGIBLE:  # each pass doubles the length of the chains that are counted
        totals = _either([(0, totals, 1.0), (0, _plus(totals, run), 1.0)])
        run, again = _plus(run, run), again * again
    return totals._replace(omitted=totals.omitted + again)


@cached(2048)
def _one_die(roll: Callable[..., object], plan: Hashable) -> Totals:
    if isinstance(plan, Blow):
        return _either([(plan.damage, _NONE, 1.0)])
    found = outcomes(roll, (plan,), NO_SKIPS)
    stops: list[tuple[int, Totals, float]] = []
    repeats: list[tuple[int, Totals, float]] = []
    for items, chance in found.chances:
        fixed, further, again = 0, _NONE, False
        for item in items:
            if isinstance(item, Blow):
                fixed += item.damage
            elif item == plan:
                again = True
            else:
                further = _plus(further, _one_die(roll, item))
        (repeats if again else stops).append((fixed, further, chance))
    totals = _either(stops)
    if repeats:
        totals = _plus(totals, _chains(repeats))
    return _trimmed(totals.chances, totals.omitted, (*found.remarks, *totals.remarks))


@cached(2048)
def _many_dice(roll: Callable[..., object], plan: Hashable, count: int) -> Totals:
    if count == 1:
        return _one_die(roll, plan)
    return _plus(_many_dice(roll, plan, count // 2), _many_dice(roll, plan, count - count // 2))


@cached(1024)
def volley_totals(roll: Callable[..., object], volley: Volley) -> Totals:
    dice: Counter[Hashable] = Counter()
    for shot in volley.shots:
        dice[shot.plan] += shot.count
    totals = _NONE
    for plan, count in dice.items():
        totals = _plus(totals, _many_dice(roll, plan, count))
    return totals
