"""A study's cells, read along their axes: who leads, what differs, and where the result turns."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf, isfinite, prod

from gambeson.errors import InputError
from gambeson.model.answers import Record
from gambeson.model.wording import advice
from gambeson.questions.axes import Axis
from gambeson.questions.findings import BreakEven, Difference, Flip, Ranked, Scale, is_never
from gambeson.questions.labels import Label, Labels
from gambeson.questions.sweep import Cell

EQUAL = 1e-9


def rule_sets(axes: Sequence[Axis]) -> Axis | None:
    """The axis that holds two rule sets, if there is just one such."""
    found = [axis for axis in axes if axis.part == "versus"]
    found = found or [axis for axis in axes if axis.part == "rule" and len(axis.values) == 2]
    return found[0] if len(found) == 1 else None


def amount(cell: Cell) -> float | None:
    """A cell's value, with "never" as the highest. None where the cell does not fit."""
    return inf if cell.value is None and is_never(cell.reason) else cell.value


def side_of(cell: Cell, level: float) -> int:
    """1 if a cell is clearly above the level, -1 if clearly below, else 0."""
    value, margin = amount(cell), (cell.error or 0) + EQUAL
    return 0 if value is None else (value > level + margin) - (value < level - margin)


class Grid:
    """`cells` are in the order of nested loops over `axes`."""

    def __init__(
        self,
        axes: list[Axis],
        cells: Sequence[Cell],
        scale: Scale,
        level: float | None,
        labels: Labels | None = None,
    ) -> None:
        self.axes, self.cells, self.scale = axes, cells, scale
        self.labels = dict(labels or {axis.name: Label(axis.name) for axis in axes})
        self.sets = rule_sets(axes)
        self.numeric = [axis for axis in axes if axis.numbers and axis is not self.sets]
        if level is not None and not self.numeric:
            raise InputError(
                "level", f"needs an axis of numbers to cross it on{advice(', as in vary=range=6..30')}."
            )
        if level is not None and scale.chance and not 0 <= level <= 1:
            raise InputError("level", "is a chance here, from 0 to 1: 0.1 is one time in ten.")
        self.level = 0.5 if level is None and scale.chance and self.numeric else level
        named = [axis for axis in axes if len(axis.values) > 1 and not axis.numbers and axis is not self.sets]
        # The axis whose values compete: one that the attacker chooses, if there is one.
        self.rivals = min(named, key=lambda axis: (not axis.chosen, not axis.gear), default=None)
        # The best is the best for whoever chooses: armour that lets the least through, a round that does the most.
        self.opposing = (self.rivals or axes[0]).opposing
        self.less_is_better = scale.less_is_better != self.opposing

    def stride(self, axis: Axis) -> int:
        place = [each.name for each in self.axes].index(axis.name)
        return prod(len(each.values) for each in self.axes[place + 1 :])

    def starts(self, *along: Axis) -> list[int]:
        """The number of each cell that is first on all of these axes."""
        found, names = [0], [axis.name for axis in along]
        for axis in self.axes:
            if axis.name not in names:
                stride = self.stride(axis)
                found = [start + step * stride for start in found for step in range(len(axis.values))]
        return found

    def lines(self, axis: Axis, starts: Sequence[int] | None = None) -> list[Sequence[Cell]]:
        """The cells along one axis, at each point of the others."""
        stride = self.stride(axis)
        length = stride * len(axis.values)
        return [self.cells[start : start + length : stride] for start in starts or self.starts(axis)]

    def merit(self, cell: Cell) -> float:
        value = amount(cell)
        return -inf if value is None else -value if self.less_is_better else value

    def beats(self, one: Cell, other: Cell) -> bool:
        return self.merit(one) - self.merit(other) > (one.error or 0) + (other.error or 0) + EQUAL

    def leaders(self, line: Sequence[Cell]) -> list[int]:
        """The places in a line that the best cell does not clearly beat."""
        merits = list(map(self.merit, line))
        top = max(merits)
        floor = top - (line[merits.index(top)].error or 0) - EQUAL
        return [n for n, merit in enumerate(merits) if merit + (line[n].error or 0) >= floor and merit > -inf]

    @cached_property
    def ranking(self) -> list[Ranked]:
        ranked = []
        place, first = 0, None
        for number, cell in enumerate(sorted(self.cells, key=lambda cell: -round(self.merit(cell), 9)), 1):
            placed = self.merit(cell) > -inf
            if first is None or self.beats(first, cell):
                place, first = number, cell
            ranked.append(Ranked(place if placed else None, cell.at, cell.value, reason=cell.reason or ""))
        return ranked

    @cached_property
    def differences(self) -> list[Difference] | None:
        if not self.sets:
            return None
        return [
            Difference(
                without(first, self.sets),
                first.value,
                second.value,
                None if first.value is None or second.value is None else second.value - first.value,
                (first.error or 0) + (second.error or 0) or None,
            )
            for first, second in self.lines(self.sets)
        ]

    @cached_property
    def contests(self) -> list[tuple[Flip, bool]]:
        """The attacker's best choices under each rule set, and whether those are sure."""
        sets, rivals, found = self.sets, self.rivals, []
        if not (sets and rivals and rivals.chosen):
            return []
        for start in self.starts(sets, rivals):
            lines = self.lines(rivals, [start, start + self.stride(sets)])
            first, second = ([rivals.values[n] for n in self.leaders(line)] for line in lines)
            if not (first and second):
                continue
            # A tie within the margin of error may be no tie at all.
            unsure = any(
                len(best) > 1 and any(c.error for c in line)
                for best, line in zip((first, second), lines, strict=True)
            )
            sure = not unsure or not any(each in second for each in first)
            found.append((Flip(without(self.cells[start], sets, rivals), rivals.name, first, second), sure))
        return found

    @cached_property
    def flips(self) -> list[Flip] | None:
        changed = [flip for flip, sure in self.contests if sure and flip.first != flip.second]
        return changed if self.sets else None

    @cached_property
    def break_even(self) -> list[BreakEven]:
        """Along the longest numeric axis."""
        if not self.numeric:
            return []
        found = list(self._changes_of_lead(self.along, self.rivals)) if self.rivals else []
        if self.level is not None:
            for line in self.lines(self.along):
                found += crossings(self.along, line, self.level)
        return found

    @cached_property
    def along(self) -> Axis:
        return max(self.numeric, key=lambda axis: len(axis.values))

    def _changes_of_lead(self, axis: Axis, rivals: Axis) -> Iterator[BreakEven]:
        """The lead changes when all who have held it since the last change are clearly beaten."""
        steps, stride = ascending(axis), self.stride(axis)
        for start in self.starts(axis, rivals):
            lines = self.lines(rivals, [start + place * stride for _, place in steps])
            holders: list[int] = []
            for now, line in enumerate(lines):
                best = self.leaders(line)
                if kept := [each for each in holders if each in best]:
                    holders = kept
                    continue
                if holders and best:
                    old, new = holders[0], best[0]
                    ahead = [n for n in range(now) if self.beats(lines[n][old], lines[n][new])]
                    if ahead:
                        span = range(ahead[-1], now + 1)
                        gaps = [
                            (steps[n][0], self.merit(lines[n][new]) - self.merit(lines[n][old])) for n in span
                        ]
                        yield BreakEven(
                            without(line[0], axis, rivals),
                            axis.name,
                            gaps[0][0],
                            gaps[-1][0],
                            _zero(gaps),
                            among=rivals.name,
                            behind=[rivals.values[n] for n in holders],
                            ahead=[rivals.values[n] for n in best],
                        )
                holders = best or holders


def without(cell: Cell, *axes: Axis) -> Record:
    at = Record(cell.at)
    for axis in axes:
        del at[axis.name]
    return at


def ascending(axis: Axis) -> list[tuple[float, int]]:
    """Each value of a numeric axis with its place, lowest first."""
    return sorted((number, place) for place, number in enumerate(axis.numbers or ()))


def crossings(axis: Axis, line: Sequence[Cell], level: float) -> Iterator[BreakEven]:
    gaps: list[tuple[float, float]] = []
    last = 0
    for number, place in ascending(axis):
        if (value := amount(line[place])) is None:
            continue
        gaps.append((number, value - level))
        if side := side_of(line[place], level):
            if side == -last:
                at = without(line[0], axis)
                yield BreakEven(at, axis.name, gaps[0][0], number, _zero(gaps), level, side > 0)
            gaps, last = gaps[-1:], side


def _zero(gaps: list[tuple[float, float]]) -> float:
    """Where a gap that starts on one side of zero first reaches it."""
    turned = next(n for n, (_, gap) in enumerate(gaps) if n and not gap * gaps[0][1] > 0)
    (low, was), (high, now) = gaps[turned - 1 : turned + 1]
    return low + (high - low) * (was / (was - now) if isfinite(was - now) else 0.5)
