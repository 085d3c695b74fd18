"""What a study comes to, in one sentence that holds under ties and margins of error."""

from collections import Counter
from collections.abc import Sequence

from gambeson.model.wording import joined
from gambeson.names import counted, spoken_value
from gambeson.questions.axes import Axis
from gambeson.questions.findings import Scale, is_never
from gambeson.questions.grid import EQUAL, Grid, amount, ascending, crossings, side_of
from gambeson.questions.labels import Label, point
from gambeson.questions.phrases import between, change_of_lead, figure_text, level_text, passing, told_apart
from gambeson.questions.sweep import Cell
from gambeson.questions.versus_verdict import versus_verdict

_MOST_TOLD = 3  # crossings in one sentence


def verdict(grid: Grid, settings: str, aside: str = "") -> str:
    if all(amount(cell) is None for cell in grid.cells):
        return f"No case has a {grid.scale.name} {settings}."
    if grid.sets:
        claim = versus_verdict(grid, grid.sets)
    elif len(grid.axes) == 1 and grid.numeric and grid.level is not None:
        claim = _level(grid, grid.level)
    elif grid.rivals:
        claim = _ranking(grid, grid.rivals) if len(grid.axes) == 1 else _leaders(grid, grid.rivals)
    else:
        claim = _crossings(grid) or _span(grid)
    if grid.level is not None and len(grid.axes) > 1:
        claim += f"; {_share_above(grid, grid.level)}"
    if unfit := sum(amount(cell) is None for cell in grid.cells):
        claim += f"; {unfit:,} of {len(grid.cells):,} cases cannot be played"
    return f"{'; '.join(filter(None, [claim, aside]))} {settings}."


def _share_above(grid: Grid, level: float) -> str:
    sides = [side_of(cell, level) for cell in grid.cells if amount(cell) is not None]
    mark, clearly = (
        level_text(grid.scale, level),
        "clearly " if any(cell.error for cell in grid.cells) else "",
    )
    if len(set(sides)) == 1 and sides[0]:
        return f"it is {'above' if sides[0] > 0 else 'below'} {mark} in every case"
    return f"it is {clearly}above {mark} in {sides.count(1):,} of {len(sides):,} cases"


def _crossings(grid: Grid) -> str:
    """Where each of a few lines crosses the level."""
    if not 0 < len(grid.break_even) <= _MOST_TOLD or grid.level is None:
        return ""
    mark, way, told = level_text(grid.scale, grid.level), "", []
    for turn in grid.break_even:
        verb, way = f"{passing(turn)} {mark} " if passing(turn) != way else "", passing(turn)
        told.append(f"{verb}{between(grid.labels, turn)} with {point(grid.labels, turn.at)}")
    return f"The {grid.scale.name} {', and '.join(told)}"


def _extent(grid: Grid, axis: Axis) -> str:
    label = grid.labels[axis.name]
    if not axis.numbers:
        return label.at(label.all(axis.values))
    steps = ascending(axis)
    return label.at(f"{spoken_value(steps[0][0])} to {spoken_value(steps[-1][0])}")


def _named(label: Label, axis: Axis, values: Sequence[object]) -> str:
    if "." in axis.name:
        the = "the " if axis.part in ("rule", "roll") else ""
        return f"As {the}{label.name}, {label.all(values)}"
    return f"{label.name[0].upper()}{label.name[1:]} {label.all(values)}"


def _superlative(scale: Scale) -> str:
    return f"the {'lowest' if scale.less_is_better else 'highest'} {scale.name}"


def _for_its_owner(grid: Grid, axis: Axis) -> Grid:
    """The best of a target's gear is the worst for the attacker."""
    if axis.part != "target" or not axis.gear or any(is_never(cell.reason) for cell in grid.cells):
        return grid
    scale = grid.scale._replace(less_is_better=not grid.scale.less_is_better)
    return Grid(grid.axes, grid.cells, scale, grid.level, grid.labels)


def _ranking(grid: Grid, axis: Axis) -> str:
    grid = _for_its_owner(grid, axis)
    best, scale = grid.leaders(grid.cells), grid.scale
    rest = [cell for n, cell in enumerate(grid.cells) if n not in best and amount(cell) is not None]
    if not best:
        return _span(grid)
    label = grid.labels[axis.name]
    top, names = max(grid.cells, key=grid.merit), _named(label, axis, [axis.values[n] for n in best])
    close = any(grid.cells[n].error for n in best)
    verb = "gives" if len(best) == 1 else "are too close to call for" if close else "tie for"
    if not rest and len(best) == 1:
        return f"{names} gives a {scale.name} of {figure_text(scale, top)}, and no other choice fits"
    if not rest:
        return f"{names} {verb} {_superlative(scale)}, {figure_text(scale, top)}"
    next_best = [rest[n] for n in grid.leaders(rest)] or rest
    first, second = told_apart(scale, top, max(next_best, key=grid.merit))
    behind = label.all([cell.at[axis.name] for cell in next_best])
    return f"{names} {verb} {_superlative(scale)}, {first}, ahead of {behind} at {second}"


def _leaders(grid: Grid, axis: Axis) -> str:
    others = [each for each in grid.axes if each is not axis]
    turns = [turn for turn in grid.break_even if turn.among]
    if turns and len(others) == 1:
        more = f", and the lead changes {counted(len(turns) - 1, 'more time')}" if turns[1:] else ""
        change = f"{change_of_lead(grid.labels, turns[0])} {between(grid.labels, turns[0])}"
        return f"For {_superlative(grid.scale)}, {change}{more}"
    cases = [grid.leaders(line) for line in grid.lines(axis)]
    times = Counter(place for best in cases for place in best)
    if not times:
        return _span(grid)
    alone = Counter(case[0] for case in cases if len(case) == 1)
    most = max((times[place], alone[place]) for place in times)
    best = sorted(place for place in times if (times[place], alone[place]) == most)
    names, each = _named(grid.labels[axis.name], axis, [axis.values[n] for n in best]), len(best) > 1
    extent = f"{len(cases):,} cases of {' by '.join(_extent(grid, each) for each in others)}"
    level = "tied or too close to call" if any(cell.error for cell in grid.cells) else "tied"
    if not most[1]:
        verb = "are each" if each else "is"
        return f"{names} {verb} {level} for {_superlative(grid.scale)} in {most[0]:,} of {extent}"
    share = "all" if most[1] == len(cases) else f"{most[1]:,} of"
    shared = (
        f", and {'are' if each else 'is'} {level} in {most[0] - most[1]:,} more" if most[0] > most[1] else ""
    )
    return (
        f"{names} {'each give' if each else 'gives'} {_superlative(grid.scale)} in {share} {extent}{shared}"
    )


def _span(grid: Grid) -> str:
    cells, scale = [cell for cell in grid.cells if amount(cell) is not None], grid.scale
    amounts = [amount(cell) or 0 for cell in cells]
    low, high = (cells[amounts.index(pick(amounts))] for pick in (min, max))
    if len(cells) == 1:
        return f"The {scale.name} is {figure_text(scale, low)} at {point(grid.labels, low.at)}"
    if not max(amounts) - min(amounts) > (low.error or 0) + (high.error or 0) + EQUAL:
        same = ", as far as the runs can tell" if low.error or high.error else ""
        extent = " by ".join(_extent(grid, each) for each in grid.axes)
        return f"The {scale.name} stays at {figure_text(scale, low)} for {extent}{same}"
    least, most = told_apart(scale, low, high)
    bottom, top = (point(grid.labels, cell.at) for cell in (low, high))
    return f"The {scale.name} runs from {least} at {bottom} to {most} at {top}"


def _level(grid: Grid, level: float) -> str:
    axis, scale = grid.along, grid.scale
    cells, mark = dict(zip(axis.numbers or (), grid.cells, strict=True)), level_text(scale, level)
    if turns := list(crossings(axis, grid.cells, level)):
        turn = turns[0]
        before, after = (
            f"{figure_text(scale, cells[n])} at {spoken_value(n)}" for n in (turn.before, turn.after)
        )
        even = [n for n in sorted(cells) if turn.before < n < turn.after and amount(cells[n]) is not None]
        told = f", and is {_level_with([cells[n] for n in even], mark)} at {joined(even)}" if even else ""
        more = f", then {passing(turns[1])} it {between(grid.labels, turns[1])}" if turns[1:] else ""
        more += f", and crosses it {counted(len(turns) - 2, 'more time')}" if turns[2:] else ""
        opening = f"The {scale.name} {passing(turn)} {mark} {between(grid.labels, turn)}"
        return f"{opening}, from {before} to {after}{told}{more}"
    fitting = [cell for cell in grid.cells if amount(cell) is not None]
    sides = [side_of(cell, level) for cell in fitting]
    if not any(sides):
        return _span(grid)
    way = "above" if max(sides) > 0 else "below"
    if level_at := [cell for cell, side in zip(fitting, sides, strict=True) if not side]:
        how = _level_with(level_at, mark)
        where = joined([cell.at[axis.name] for cell in level_at])
        extent = _extent(grid, axis)
        return f"The {scale.name} is {way} {mark} for {extent}, except at {where}, where it is {how}"
    return f"{_span(grid)}, always {way} {mark}"


def _level_with(cells: Sequence[Cell], mark: str) -> str:
    return "too close to call" if any(cell.error for cell in cells) else f"exactly {mark}"
