"""What a study comes to, in one sentence that holds under ties and margins of error."""

from collections import Counter
from collections.abc import Sequence

from gambeson.model.wording import joined
from gambeson.names import counted, spoken_value
from gambeson.questions.axes import Axis
from gambeson.questions.findings import is_never
from gambeson.questions.grid import EQUAL, Grid, amount, ascending, crossings, side_of
from gambeson.questions.labels import at_point, point
from gambeson.questions.phrases import between, change_of_lead, figure_text, level_text, passing, told_apart
from gambeson.questions.sweep import Cell
from gambeson.questions.versus_verdict import versus_verdict

_MOST_TOLD = 3  # crossings, or names, in one sentence


def verdict(grid: Grid, settings: str, aside: str = "") -> str:
    if all(amount(cell) is None for cell in grid.cells):
        return f"No case can be played {settings}."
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
    """`range 6 to 30`, or `every armour tried`."""
    label = grid.labels[axis.name]
    if axis.numbers:
        steps = ascending(axis)
        return label.at(f"{spoken_value(steps[0][0])} to {spoken_value(steps[-1][0])}")
    if len(axis.values) <= _MOST_TOLD:
        return label.said(axis.values)
    return f"every {'choice of ' if axis.owner else ''}{label.name} tried"


def _subject(grid: Grid, axis: Axis, places: Sequence[int]) -> str:
    """`APDS and gel`, `Armour 5/3`, or `As kat's weapon, sword`."""
    label, values = grid.labels[axis.name], [axis.values[n] for n in places]
    if not axis.owner and (label.gear or isinstance(values[0], bool)):
        text = label.said(values)
        return text[0].upper() + text[1:]
    return f"As {'' if axis.owner else 'the '}{label.name}, {label.all(values)}"


def _feat(grid: Grid, axis: Axis) -> list[str]:
    """What the best choice does, as a verb and its object."""
    if axis.part == "target":
        return ["gives", "the best protection"]
    lowest = "lowest" if grid.less_is_better else "highest"
    return (grid.scale.best or f"gives the {lowest} {grid.scale.name}").split(" ", 1)


def _ranking(grid: Grid, axis: Axis) -> str:
    best, scale = grid.leaders(grid.cells), grid.scale
    rest = [cell for n, cell in enumerate(grid.cells) if n not in best and amount(cell) is not None]
    if not best or (not rest and len(best) > _MOST_TOLD):
        return _span(grid)
    top, names, (verb, feat) = max(grid.cells, key=grid.merit), _subject(grid, axis, best), _feat(grid, axis)
    if best[1:]:
        verb = "are too close to call" if any(grid.cells[n].error for n in best) else "tie"
    next_best = [rest[n] for n in grid.leaders(rest)] if rest else []
    next_best = next_best or rest
    first, second = told_apart(scale, top, max(next_best, key=grid.merit, default=top))
    if is_never(top.reason):
        first = "the target may never drop"
    elif axis.part == "target" or not rest:
        first = f"the {scale.name} is {first}"
    elif scale.best and not scale.chance:
        first += " on average"
    if not rest:
        return f"{names} {verb if best[1:] else 'is the only choice that fits'}: {first}"
    claim = f"{names} {verb}{' for' if best[1:] else ''} {feat}"
    behind = grid.labels[axis.name].all([cell.at[axis.name] for cell in next_best])
    if is_never(next_best[0].reason):
        return f"{claim}: {first}, while with {behind} the target may never drop"
    if is_never(top.reason):
        return f"{claim}: {first}, while with {behind} the {scale.name} is {second}"
    return f"{claim}: {first}, against {second} for {behind}"


def _leaders(grid: Grid, axis: Axis) -> str:
    others, (verb, feat) = [each for each in grid.axes if each is not axis], _feat(grid, axis)
    turns = [turn for turn in grid.break_even if turn.among]
    if turns and len(others) == 1:
        more = f", and the lead changes {counted(len(turns) - 1, 'more time')}" if turns[1:] else ""
        return f"For {feat}, {change_of_lead(grid.labels, turns[0])} {between(grid.labels, turns[0])}{more}"
    cases = [grid.leaders(line) for line in grid.lines(axis)]
    times = Counter(place for best in cases for place in best)
    if not times:
        return _span(grid)
    alone = Counter(case[0] for case in cases if len(case) == 1)
    led, won = max((times[place], alone[place]) for place in times)
    best = sorted(place for place in times if (times[place], alone[place]) == (led, won))
    names, several = _subject(grid, axis, best), len(best) > 1

    def share(count: int) -> str:
        if count == len(cases):
            return f"for {' and '.join(_extent(grid, each) for each in others)}"
        return f"in {count:,} of {len(cases):,} cases"

    level = "tied or too close to call" if any(cell.error for cell in grid.cells) else "tied"
    level = f"{'are' if several else 'is'} {level}"
    if not won:
        return f"{names} {level} for {feat} {share(led)}"
    verb = f"each {'do' if verb == 'does' else verb.removesuffix('s')}" if several else verb
    return f"{names} {verb} {feat} {share(won)}" + (
        f", and {level} in {led - won:,} more" if led > won else ""
    )


def _span(grid: Grid) -> str:
    cells, scale = [cell for cell in grid.cells if amount(cell) is not None], grid.scale
    amounts = [amount(cell) or 0 for cell in cells]
    low, high = (cells[amounts.index(pick(amounts))] for pick in (min, max))
    if len(cells) == 1:
        return f"The {scale.name} is {figure_text(scale, low)} {at_point(grid.labels, low.at)}"
    if not max(amounts) - min(amounts) > (low.error or 0) + (high.error or 0) + EQUAL:
        same = ", as far as the runs can tell" if low.error or high.error else ""
        extent = " and ".join(_extent(grid, each) for each in grid.axes)
        return f"The {scale.name} stays at {figure_text(scale, low)} for {extent}{same}"
    verb, ends = "runs", (low, high)
    if len(grid.axes) == 1 and grid.numeric:
        along = [
            each for _, place in ascending(grid.along) if (each := amount(grid.cells[place])) is not None
        ]
        if along == sorted(along):
            verb = "rises"
        elif along == sorted(along, reverse=True):
            verb, ends = "falls", (high, low)
    start, end = (
        f"{text} {at_point(grid.labels, cell.at)}"
        for text, cell in zip(told_apart(scale, *ends), ends, strict=True)
    )
    return f"The {scale.name} {verb} from {start} to {end}"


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
