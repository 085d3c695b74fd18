"""Pages for comparisons."""

from gambeson.model.wording import value_text
from gambeson.names import counted
from gambeson.questions.findings import BreakEven, Comparison, Difference, Ranked, is_never
from gambeson.questions.labels import at_point, point
from gambeson.questions.phrases import between, change_of_lead, level_text, passing
from gambeson.questions.sweep import Cell
from gambeson.views.footnotes import footnotes, heading
from gambeson.views.page import Bar, Entry, Figure, Line, Part, Shade, Table, Title
from gambeson.views.scales import heat_levels

MOST_SHOWN, _MOST_LINES, _MOST_ACROSS = 3000, 30, 12


def cell_text(study: Comparison, cell: Cell) -> Figure:
    """A simulated figure is marked with ~."""
    return Figure(("~" if cell.error else "") + study.scale.text(cell.value, cell.reason))


def comparison_page(study: Comparison) -> list[Part]:
    return [heading(study), *study_parts(study), *footnotes(study)]


def study_parts(study: Comparison) -> list[Part]:
    return figure_parts(study) + finding_parts(study)


def figure_parts(study: Comparison) -> list[Part]:
    """Every cell, in the table that suits the axes."""
    if len(study.cells) > MOST_SHOWN:
        return _extremes(study)
    if study.ranking is not None and study.level is None:
        return _ranking(study, study.ranking)
    if len(study.axes) == 1:
        return _in_order(study)
    if study.differences is not None and len(study.axes) == 2:
        return _side_by_side(study, study.differences)
    return _heat_maps(study)


def finding_parts(study: Comparison) -> list[Part]:
    """What is read from the cells, and how sure they are."""
    page = _flips(study) + _break_even(study)
    if study.ranking is None or study.level is not None:
        marked = dict.fromkeys(c.reason for c in study.cells if c.reason and c.reason != "never")
        page += [Line(r if is_never(r) else f"n/a: {r}", "quiet") for r in list(marked)[:_MOST_LINES]]
    if errors := [cell.error or 0 for cell in study.cells if cell.method == "simulated"]:
        margin = study.scale.text(max(errors))
        text = (
            f"Simulated, not exact: {counted(len(errors), 'cell')}, each within {margin} at 95% confidence."
        )
        return [*page, Line(text, "warning")]
    return [*page, Line("Exact.", "quiet")]


def _extremes(study: Comparison) -> list[Part]:
    valued = [cell for cell in study.cells if cell.value is not None]
    ends = [pick(valued, key=lambda cell: cell.value or 0) for pick in (max, min)] if valued else []
    rows = [
        [label, cell_text(study, cell), point(study.labels, cell.at)]
        for label, cell in zip(("Highest", "Lowest"), ends, strict=False)
    ]
    too_many = Line(f"{len(study.cells):,} cells are too many to show. CSV and JSON hold them all.")
    return [Title(study.scale.title), Table((), rows), too_many]


def _head(study: Comparison) -> str:
    return "chance" if study.scale.chance else "average"


def _ranking(study: Comparison, ranking: list[Ranked]) -> list[Part]:
    (name,) = study.axes
    extras = [key for key in ("cost", "availability") if any(getattr(r, key) is not None for r in ranking)]
    cells = {id(cell.at): cell for cell in study.cells}
    why = ["why"] if any(each.reason for each in ranking) else []
    rows: list[list[Entry]] = [
        [
            Figure(each.place or ""),
            study.labels[name].title(each.at[name]),
            cell_text(study, cells[id(each.at)]),
            *(Figure("unknown" if (v := getattr(each, key)) is None else value_text(v)) for key in extras),
            *([each.reason] if why else []),
        ]
        for each in ranking
    ]
    return [Title(study.scale.title), Table(("", study.labels[name].name, _head(study), *extras, *why), rows)]


def _in_order(study: Comparison) -> list[Part]:
    (name,) = study.axes
    longest = 1.0 if study.scale.chance else max(cell.value or 0 for cell in study.cells) or 1.0
    rows: list[list[Entry]] = [
        [study.labels[name].title(cell.at[name]), cell_text(study, cell), Bar((cell.value or 0) / longest)]
        for cell in study.cells
    ]
    return [Title(study.scale.title), Table((study.labels[name].name, _head(study), ""), rows)]


def _side_by_side(study: Comparison, differences: list[Difference]) -> list[Part]:
    name = str(study.rule_sets)
    sides = [[cell for cell in study.cells if cell.at[name] == value] for value in study.axes[name]]
    rows: list[list[Entry]] = [
        [
            *(study.labels[axis].title(value) for axis, value in each.at.items()),
            *(cell_text(study, cell) for cell in pair),
            Figure("" if each.difference is None else study.scale.signed(each.difference)),
        ]
        for each, *pair in zip(differences, *sides, strict=True)
    ]
    head = (
        *(study.labels[each].name for each in differences[0].at),
        *map(study.labels[name].title, study.axes[name]),
        "difference",
    )
    return [Title(study.scale.title), Table(head, rows)]


def heat_axes(study: Comparison) -> tuple[str, str, list[str]]:
    """The axis down the side, the one across the top, and those that get a map for each of their values."""
    down, across, *rest = sorted(study.axes, key=lambda name: name == study.rule_sets)
    if len(study.axes[across]) > max(_MOST_ACROSS, len(study.axes[down])):
        down, across = across, down
    return down, across, rest


def _heat_maps(study: Comparison) -> list[Part]:
    down, across, rest = heat_axes(study)
    maps: dict[str, dict[str, list[Entry]]] = {}
    for number, (cell, level) in enumerate(zip(study.cells, heat_levels(study), strict=True)):
        where = at_point(study.labels, {name: cell.at[name] for name in rest}) if rest else ""
        row = maps.setdefault(where, {}).setdefault(
            repr(cell.at[down]), [study.labels[down].title(cell.at[down])]
        )
        row.append(Shade(cell_text(study, cell), level, number))
    head = [
        f"{study.labels[down].name} \\ {study.labels[across].name}",
        *map(study.labels[across].title, study.axes[across]),
    ]
    page: list[Part] = []
    for where, rows in maps.items():
        page += [Title(study.scale.title + (f", {where}" if where else "")), Table(head, [*rows.values()])]
    return page


def _first_rows(title: str, head: tuple[str, ...], rows: list[list[str]]) -> list[Part]:
    more = [Line(f"And {len(rows) - _MOST_LINES:,} more, in the JSON.")] if rows[_MOST_LINES:] else []
    return [Title(title), Table(head, rows[:_MOST_LINES]), *more]


def _flips(study: Comparison) -> list[Part]:
    if not study.flips:
        return []
    rows = [
        [
            point(study.labels, flip.at) or "everywhere",
            *(study.labels[flip.field].all(best) or "none" for best in (flip.first, flip.second)),
        ]
        for flip in study.flips
    ]
    sets = str(study.rule_sets)
    head = ("at", *map(study.labels[sets].title, study.axes[sets]))
    return _first_rows(
        f"Where the best choice of {study.labels[study.flips[0].field].name} changes", head, rows
    )


def _break_even(study: Comparison) -> list[Part]:
    def what(turn: BreakEven) -> str:
        if turn.level is None:
            return change_of_lead(study.labels, turn)
        return f"{passing(turn)} {level_text(study.scale, turn.level)}"

    rows = [
        [
            ": ".join(filter(None, [point(study.labels, turn.at), what(turn)])),
            between(study.labels, turn),
            Figure(f"{round(turn.estimate, 1):g}"),
        ]
        for turn in study.break_even
    ]
    return _first_rows("Break-even", ("what", "where", "estimate"), rows) if rows else []
