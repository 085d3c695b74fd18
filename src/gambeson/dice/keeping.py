"""The odds of keeping some of several rolls, by rank."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import product
from math import comb, prod
from typing import Literal, NamedTuple

from gambeson.dice.weights import (
    TooLarge,
    Weights,
    added,
    check_values,
    highest,
    mapped,
    repeated,
    sure,
)

Kinds = Sequence[tuple[Weights, int]]  # each different roll, and how many there are of it
Score = Callable[[int], int]  # what a kept value adds to the total

MOST_KEPT_FROM, _MOST_WORK, _MOST_MOVES = 1000, 40_000_000, 3_000_000


class Keep(NamedTuple):
    """Keep or drop the highest or lowest few."""

    how: Literal["kh", "kl", "dh", "dl"]
    number: int

    def __str__(self) -> str:
        return f"{self.how}{self.number}"


def kept_ranks(keeps: Sequence[Keep], count: int) -> range:
    """Which of `count` values are left, counting from the lowest."""
    ranks = range(count)
    for how, number in keeps:
        split = number if how[1] == "l" else max(0, len(ranks) - number)
        ranks = ranks[split:] if how in ("kh", "dl") else ranks[:split]
    return ranks


def kept_total(kinds: Kinds, ranks: range, score: Score) -> Weights:
    """The total score of the rolls at `ranks`, when all are sorted from the lowest."""
    count = sum(number for _, number in kinds)
    if not ranks:
        return sure(0)
    if len(ranks) == count:
        return reduce(added, [repeated(mapped(weights, score), number) for weights, number in kinds])
    if ranks.stop < count - ranks.start:  # the work goes by how far down from the top the last kept roll is
        mirrored = [(mapped(weights, int.__neg__), number) for weights, number in kinds]
        return kept_total(
            mirrored, range(count - ranks.stop, count - ranks.start), lambda value: score(-value)
        )
    if ranks.start == count - 1:
        return mapped(
            reduce(highest, [repeated(weights, number, highest) for weights, number in kinds]), score
        )
    if len(kinds) == 1 and len(kinds[0][0].chances) == 1:
        return mapped(kinds[0][0], lambda value: len(ranks) * score(value))
    omitted = sum(weights.omitted * number for weights, number in kinds)
    return Weights(_from_the_top(kinds, count - ranks.stop, len(ranks), score), omitted)


def _from_the_top(kinds: Kinds, skipped: int, kept: int, score: Score) -> dict[int, float]:
    """Go down the values, deciding at each how many more rolls show it.

    A state is how many rolls of each kind are placed; one last state stands for all that have filled the
    kept ranks. Its row holds the odds of how far the kept rolls score above the present value, modulo the
    number of possible totals. So placing rolls is one matrix product, and the next value turns each row.
    """
    import numpy as np

    values = sorted({value for weights, _ in kinds for value in weights.chances}, reverse=True)
    scores = [score(value) for value in values]
    low, width = min(scores), kept * (max(scores) - min(scores)) + 1
    check_values(width)
    counts = [number for _, number in kinds]
    too_much = TooLarge("keeps too many dice, or dice too large, for exact odds")
    if max(counts) > MOST_KEPT_FROM or prod([number + 1 for number in counts]) > 5 * MOST_KEPT_FROM:
        raise too_much
    states = sorted(product(*[range(number + 1) for number in counts]), key=sum)
    held = [max(0, sum(state) - skipped) for state in states if sum(state) < skipped + kept]
    live = len(held)
    if len(values) * live * width > _MOST_WORK or len(values) * live * len(states) > _MOST_MOVES:
        raise too_much

    # `moves` is by value, state after and state before. `rest` is the chance that the other dice are lower.
    moves = rest = np.ones(1)
    for (weights, number), placed in zip(kinds, np.array(states).T, strict=True):
        chances = np.array([weights.chances.get(value, 0.0) for value in values] + [0.0])
        lower = chances[::-1].cumsum()[-2::-1]
        ways = [
            [
                float(comb(number - before, after - before)) if after >= before else 0.0
                for before in range(top)
            ]
            for top in [min(number + 1, skipped + kept)]
            for after in range(number + 1)
        ]
        more = np.maximum(placed[:, None] - placed[:live], 0)
        powers = chances[:-1, None] ** np.arange(number + 1)
        moves = moves * np.array(ways)[placed[:, None], placed[:live]] * powers[:, more]
        rest = rest * lower[:, None] ** (number - placed[live:])
    steps = np.zeros((len(values), live + 1, live + 1))
    steps[:, :live, :live] = moves[:, :live]
    steps[:, live:, :live] = rest[:, None] @ moves[:, live:]
    steps[:, live, live] = 1.0

    rows = np.zeros((live + 1, width))
    rows[0, 0] = 1.0
    starts, columns, turning = np.arange(live + 1)[:, None] * width, np.arange(width), np.array([*held, kept])
    gaps = [now - then for now, then in zip(scores, [*scores[1:], low], strict=True)]
    turn, turned_by = starts, None
    for step, gap in zip(steps, gaps, strict=True):
        if gap != turned_by:
            turn, turned_by = starts + (columns - gap * turning[:, None]) % width, gap
        rows = step.dot(rows).take(turn)
    return {total: chance for total, chance in enumerate(rows[live].tolist(), kept * low) if chance}
