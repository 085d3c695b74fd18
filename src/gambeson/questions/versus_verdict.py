"""What changes from one rule set to another, in a sentence."""

from collections.abc import Sequence

from gambeson.names import counted
from gambeson.questions.axes import Axis
from gambeson.questions.grid import EQUAL, Grid, amount
from gambeson.questions.labels import Label, at_point
from gambeson.questions.phrases import told_apart
from gambeson.questions.sweep import Cell


def versus_verdict(grid: Grid, sets: Axis) -> str:
    """How the measure moves along the axis of rule `sets`, and whether the best choice changes with it."""
    return _rule_sets(grid, sets) + _winners(grid)


def _rule_sets(grid: Grid, sets: Axis) -> str:
    scale = grid.scale
    label = grid.labels[sets.name]
    first, second = map(label.title, sets.values)
    change = f"Changing the {label.name} from {first} to {second}"
    pairs = [pair for pair in grid.lines(sets) if None not in map(amount, pair)]
    moves = [(_move(*pair), pair) for pair in pairs]
    ups, downs = (sum(sign * move > 0 for move, _ in moves) for sign in (1, -1))
    clear = "clear " if any(cell.error for cell in grid.cells) else ""
    if not pairs:
        return f"No case can be played with the {label.name} both {first} and {second}"
    if not ups and not downs:
        cases = f" in any of {len(pairs):,} cases" if pairs[1:] else ""
        return f"{change} makes no {clear}difference to the {scale.name}{cases}"
    widest = max(moves, key=lambda each: abs(each[0]))[1]
    was, now = told_apart(scale, *widest)
    opening = f"{change} {'raises' if ups else 'lowers'} the {scale.name}"
    if len(grid.axes) == 1:
        return f"{opening} from {was} to {now}"
    also = f" and lowers it in {downs:,}" if ups and downs else ""
    where = at_point(grid.labels, {name: value for name, value in widest[0].at.items() if name != sets.name})
    unsure = " beyond the margin of error" if clear else ""
    return (
        f"{opening}{unsure} in {ups or downs:,} of {counted(len(pairs), 'case')}{also}, "
        f"most of all from {was} to {now} {where}"
    )


def _move(first: Cell, second: Cell) -> float:
    """The second less the first, or 0 if they cannot be told apart."""
    gap = (amount(second) or 0) - (amount(first) or 0)
    return gap if abs(gap) > (first.error or 0) + (second.error or 0) + EQUAL else 0


def _best(label: Label, values: Sequence[object]) -> str:
    return f"a tie of {label.all(values)}" if len(values) > 1 else label.all(values)


def _winners(grid: Grid) -> str:
    if not grid.contests:
        return ""
    label, cases = grid.labels[grid.contests[0][0].field], len(grid.contests)
    best = f"by that measure, the best choice of {label.name}"
    if not grid.flips:
        sure = all(sure for _, sure in grid.contests)
        return f"; {best} is the same under both" if sure else f"; {best} does not clearly change"
    flip = grid.flips[0]
    where = f" {at_point(grid.labels, flip.at)}" if flip.at else ""
    more = f", and in {len(grid.flips) - 1:,} more of {cases:,} cases" if grid.flips[1:] else ""
    return f"; {best} changes from {_best(label, flip.first)} to {_best(label, flip.second)}{where}{more}"
