"""Arithmetic on the odds of whole numbers."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from math import ceil, log
from operator import sub
from typing import NamedTuple

from gambeson.caches import cached

MOST_VALUES, MOST_PAIRS, LARGEST = 50_000, 1_000_000, 10**9
CUT = 1e-18  # the most that one step cuts from an endless tail; a thousand attacks stay under 1e-12
_MOST_BINOMIAL = 1000  # past this the coefficients are too large for a float
_FEW_PAIRS = 3000  # up to here plain Python is quick enough to spare importing NumPy


class TooLarge(Exception):
    """The odds are past a limit. The first argument says which; any others are the parts being worked out."""


class Weights(NamedTuple):
    """Each value's chance, in no order, and the chance that was cut off."""

    chances: dict[int, float]
    omitted: float = 0.0


def sure(value: int) -> Weights:
    """The distribution of a constant."""
    return Weights({value: 1.0})


def mapped(weights: Weights, change: Callable[[int], int]) -> Weights:
    """The distribution of `change(value)`."""
    if change is int:
        return weights
    found: dict[int, float] = {}
    for value, chance in weights.chances.items():
        value = change(value)
        found[value] = found.get(value, 0.0) + chance
    return Weights(found, weights.omitted)


def mixture(parts: Iterable[tuple[float, Weights]]) -> Weights:
    """One of several rolls, each with its share."""
    found: dict[int, float] = {}
    omitted = 0.0
    for share, part in parts:
        omitted += share * part.omitted
        for value, chance in part.chances.items():
            found[value] = found.get(value, 0.0) + share * chance
    return Weights(found, omitted)


def combined(one: Weights, other: Weights, operation: Callable[[int, int], int]) -> Weights:
    """`operation` on two independent rolls."""
    if len(one.chances) * len(other.chances) > MOST_PAIRS:
        raise TooLarge(f"has more than {MOST_PAIRS:,} pairs of values to combine")
    found: dict[int, float] = {}
    for left, chance in one.chances.items():
        for right, share in other.chances.items():
            value = operation(left, right)
            found[value] = found.get(value, 0.0) + chance * share
    check_values(len(found))
    if max(map(abs, found)) > LARGEST:
        raise TooLarge(f"can give more than {LARGEST:,}")
    return Weights(found, one.omitted + other.omitted)


def added(one: Weights, other: Weights) -> Weights:
    """The sum of two independent rolls."""
    short, long = one.chances, other.chances
    if len(short) > len(long):
        short, long = long, short
    if len(short) * len(long) > _FEW_PAIRS and len(short) > 1:
        if max(short) - min(short) + max(long) - min(long) >= MOST_VALUES:
            check_values(len(short) + len(long) - 1)
            return combined(one, other, int.__add__)
        return Weights(_convolved(short, long), one.omitted + other.omitted)
    found: dict[int, float] = {}
    so_far, pairs = found.get, long.items()
    for left, chance in short.items():
        for right, share in pairs:
            right += left
            found[right] = so_far(right, 0.0) + chance * share
    return Weights(found, one.omitted + other.omitted)


def _convolved(one: dict[int, float], other: dict[int, float]) -> dict[int, float]:
    import numpy as np

    rows = [[each.get(value, 0.0) for value in range(min(each), max(each) + 1)] for each in (one, other)]
    sums = np.convolve(rows[0], rows[1]).tolist()
    return {value: chance for value, chance in enumerate(sums, min(one) + min(other)) if chance}


def fair_dice(count: int, faces: range) -> Weights:
    """The sum of ordinary dice. A few are counted in whole numbers, each die by a running sum."""
    sides = len(faces)
    if count * count * sides > _FEW_PAIRS:
        return repeated(Weights(dict.fromkeys(faces, 1 / sides)), count)
    ways, pad, whole = [1], [0] * (sides - 1), sides**count
    for _ in range(count):
        running = [0, *pad, *accumulate(ways + pad)]
        ways = list(map(sub, running[sides:], running))
    return Weights({total: way / whole for total, way in enumerate(ways, count * faces[0])})


def highest(one: Weights, other: Weights) -> Weights:
    """The higher of two independent rolls."""
    found = {}
    one_below = other_below = 0.0
    for value in sorted(one.chances.keys() | other.chances.keys()):
        mine, theirs = one.chances.get(value, 0.0), other.chances.get(value, 0.0)
        other_below += theirs
        if chance := mine * other_below + one_below * theirs:
            found[value] = chance
        one_below += mine
    return Weights(found, one.omitted + other.omitted)


def repeated(weights: Weights, count: int, join: Callable[[Weights, Weights], Weights] = added) -> Weights:
    """`count` independent rolls joined, by doubling."""
    if count <= 1:
        return weights if count else sure(0)
    if join is added and len(weights.chances) == 2 and count <= _MOST_BINOMIAL:
        (one, p), (other, q) = weights.chances.items()
        low, step = other * count, one - other
        ways = enumerate(_binomials(count))
        return Weights(
            {low + step * k: way * p**k * q ** (count - k) for k, way in ways}, count * weights.omitted
        )
    half = repeated(weights, count // 2, join)
    whole = join(half, half)
    return trimmed(join(whole, weights) if count % 2 else whole)


@cached(256)
def _binomials(count: int) -> list[float]:
    ways = [1]
    for k in range(count):
        ways.append(ways[-1] * (count - k) // (k + 1))
    return list(map(float, ways))


def trimmed(weights: Weights) -> Weights:
    """Without the far end of an endless tail, which adding such rolls would only lengthen."""
    if not weights.omitted:
        return weights
    pairs, cut = sorted(weights.chances.items()), 0.0
    while cut + pairs[-1][1] <= CUT:
        cut += pairs.pop()[1]
    return Weights(dict(pairs), weights.omitted + cut)


def chained(again: Weights, stop: Weights) -> Weights:
    """The sum of a run of throws: any number from `again`, then one from `stop`. Together they are one throw."""
    run, going_on = sure(0), sum(again.chances.values())
    if len(again.chances) == 1 and (step := min(again.chances)):
        most = ceil(log(CUT) / log(going_on))
        return added(Weights({step * times: going_on**times for times in range(most)}, going_on**most), stop)
    while True:
        # `run` holds every run shorter than some length, and `again` the runs of just that length.
        run = mixture([(1.0, run), (1.0, added(run, again))])
        going_on *= going_on
        if going_on <= CUT:
            return trimmed(added(Weights(run.chances, going_on), stop))
        again = added(again, again)


def check_values(count: int) -> None:
    """Refuse a distribution of more than MOST_VALUES values."""
    if count > MOST_VALUES:
        raise TooLarge(f"has more than {MOST_VALUES:,} possible values")
