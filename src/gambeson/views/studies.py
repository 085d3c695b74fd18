"""Pages for comparisons and duels."""

from typing import Any

from gambeson.model.answers import Record
from gambeson.names import counted, spoken_value
from gambeson.plugins.registry import find_game
from gambeson.questions.compare import Comparison
from gambeson.questions.duel import Duel
from gambeson.questions.sweep import DOWN_BY, NEEDED, Cell
from gambeson.questions.verdicts import rivals
from gambeson.views.attacks import method_line, spread_table
from gambeson.views.footnotes import footnotes, heading, listed
from gambeson.views.page import Bar, Entry, Figure, Line, Part, Shade, Table, Title, mean, percent, words

MOST_SHOWN, _MOST_LINES = 3000, 30


def measure_title(study: Comparison) -> str:
    if study.measure != DOWN_BY:
        return (
            "Mean attacks to drop the target" if study.measure == NEEDED else f"Mean {words(study.measure)}"
        )
    within = "" if "attacks" in study.axes else f" in {counted(study.question.get('attacks', 1), 'attack')}"
    return f"Chance to drop the target{within}"


def cell_text(study: Comparison, value: float | None, reason: str | None = None) -> Figure:
    if value is None:
        return Figure("never" if reason and reason.startswith("never") else "n/a")
    return percent(value) if study.measure == DOWN_BY else mean(value)


def comparison_page(study: Comparison) -> list[Part]:
    page: list[Part] = [heading(study)]
    if len(study.cells) > MOST_SHOWN:
        page += _extremes(study)
    elif study.ranking is not None:
        page += _ranking(study, study.ranking)
    elif study.differences is not None and len(study.axes) == 2:
        page += _side_by_side(study, study.differences)
    else:
        page += _heat_maps(study)
    if study.rule_sets:
        page += _verdict(study)
    if study.ranking is None:
        marked = dict.fromkeys(cell.reason for cell in study.cells if cell.reason and cell.reason != "never")
        page += [Line(f"n/a: {reason}", "quiet") for reason in list(marked)[:_MOST_LINES]]
    if errors := [cell.error or 0 for cell in study.cells if cell.method == "simulated"]:
        text = f"Simulated, not exact: {counted(len(errors), 'cell')}, each within {max(errors):.3g} at 95% confidence."
        return [*page, Line(text, "warning"), *footnotes(study)]
    return [*page, Line("Exact.", "quiet"), *footnotes(study)]


def _extremes(study: Comparison) -> list[Part]:
    valued = [cell for cell in study.cells if cell.value is not None]
    ends = [pick(valued, key=lambda cell: cell.value or 0) for pick in (max, min)] if valued else []
    rows = [
        [label, cell_text(study, cell.value), listed(cell.at)]
        for label, cell in zip(("Highest", "Lowest"), ends, strict=False)
    ]
    too_many = Line(f"{len(study.cells):,} cells are too many to show. CSV and JSON hold them all.")
    return [Title(measure_title(study)), Table((), rows), too_many]


def _ranking(study: Comparison, ranking: list[Record]) -> list[Part]:
    (name,) = study.axes
    extras = [key for key in ("cost", "availability") if any(each[key] is not None for each in ranking)]
    rows: list[list[Entry]] = [
        [
            Figure(each.place or ""),
            spoken_value(each.at[name]),
            cell_text(study, each.value, each.reason),
            *(Figure("unknown" if each[key] is None else spoken_value(each[key])) for key in extras),
            each.reason,
        ]
        for each in ranking
    ]
    return [Title(measure_title(study)), Table(("", words(name), "value", *extras, "why"), rows)]


def _side_by_side(study: Comparison, differences: list[Record]) -> list[Part]:
    sets = [spoken_value(value) for value in study.axes[str(study.rule_sets)]]
    reasons = {repr(sorted(cell.at.items())): cell.reason for cell in study.cells if cell.reason}
    rows: list[list[Entry]] = []
    for each in differences:
        places = [{**each.at, str(study.rule_sets): value} for value in study.axes[str(study.rule_sets)]]
        values = [
            cell_text(study, value, reasons.get(repr(sorted(at.items()))))
            for value, at in zip((each.first, each.second), places, strict=True)
        ]
        rows.append([*map(spoken_value, each.at.values()), *values, _signed(study, each.difference)])
    return [Title(measure_title(study)), Table((*map(words, differences[0].at), *sets, "difference"), rows)]


def _signed(study: Comparison, difference: float | None) -> Figure:
    if difference is None:
        return Figure("")
    return Figure(format(round(difference, 9) + 0.0, "+.1%" if study.measure == DOWN_BY else "+.2f"))


def heat_axes(study: Comparison) -> tuple[str, str, list[str]]:
    """The axis down the side, the one across the top, and those that get a map for each of their values."""
    down, across, *rest = sorted(study.axes, key=lambda name: name == study.rule_sets)
    return down, across, rest


def heat_levels(study: Comparison) -> list[float | None]:
    """Each cell's place from the lowest value, 0, to the highest, 1. None for a marked cell."""
    values = [cell.value for cell in study.cells if cell.value is not None]
    low, high = min(values, default=0), max(values, default=0)
    return [None if cell.value is None else (cell.value - low) / ((high - low) or 1) for cell in study.cells]


def _heat_maps(study: Comparison) -> list[Part]:
    down, across, rest = heat_axes(study)
    maps: dict[str, dict[str, list[Entry]]] = {}
    for number, (cell, level) in enumerate(zip(study.cells, heat_levels(study), strict=True)):
        label = spoken_value(cell.at[down])
        row = maps.setdefault(_where(cell, rest), {}).setdefault(repr(cell.at[down]), [label])
        row.append(
            Shade(("~" if cell.error else "") + cell_text(study, cell.value, cell.reason), level, number)
        )
    head = [f"{words(down)} \\ {words(across)}", *map(spoken_value, study.axes[across])]
    page: list[Part] = []
    for where, rows in maps.items():
        page += [
            Title(measure_title(study) + (f", at {where}" if where else "")),
            Table(head, list(rows.values())),
        ]
    return page


def _where(cell: Cell, names: list[str]) -> str:
    return listed({name: cell.at[name] for name in names})


def _names(values: list[Any]) -> str:
    return " and ".join(map(spoken_value, values[:3])) + (
        f" and {len(values) - 3} more" if values[3:] else ""
    )


def _verdict(study: Comparison) -> list[Part]:
    first, second = map(spoken_value, study.axes[str(study.rule_sets)])
    gaps = [each for each in study.differences or [] if each.difference is not None]
    higher, lower = (sum(sign * each.difference > 1e-9 for each in gaps) for sign in (1, -1))
    equal = len(gaps) - higher - lower
    text = f"Against {first}, {second} is higher in {higher}, lower in {lower} and equal in {equal}."
    if higher or lower:
        widest = max(gaps, key=lambda each: abs(each.difference))
        where = f", at {listed(widest.at)}" if widest.at else ""
        text += f" The widest gap is {_signed(study, widest.difference)}{where}."
    page: list[Part] = [Line(text)]
    if len(study.axes) == 1:
        return page
    best = f"attacker's best {words(rivals(study.axes, str(study.rule_sets)))}"
    if not study.flips:
        return [*page, Line(f"The {best} is the same under both.")]
    rows = [
        [listed(flip.at) or "everywhere", _names(flip.first), _names(flip.second)] for flip in study.flips
    ]
    page += [
        Title(f"Where the {best} flips"),
        Table(("at", first, second), rows[:_MOST_LINES]),
    ]
    return page + ([Line(f"And {len(rows) - _MOST_LINES} more, in the JSON.")] if rows[_MOST_LINES:] else [])


def chance_rows(chances: list[tuple[str, float, tuple[float, float] | None]]) -> Table:
    """Who wins how often, with the 95% interval of each simulated chance."""
    simulated = chances[0][2] is not None
    return Table(
        ("", "chance", *(["95% interval"] if simulated else []), ""),
        [
            [
                label,
                percent(chance),
                *([Figure(f"{span[0]:.1%} to {span[1]:.1%}")] if span else []),
                Bar(chance),
            ]
            for label, chance, span in chances
        ],
    )


def duel_page(duel: Duel) -> list[Part]:
    a, b = duel.names
    labels = {"win": f"{a} wins", "loss": f"{b} wins", "draw": "draw"}
    spans = duel.intervals or {}
    length = f"It lasts {mean(duel.length.mean)} turns on average."
    if duel.unfinished:
        length += f" In {percent(duel.unfinished)}, both still stand after {duel.question.turns}: a draw."
    return [
        Title(f"{find_game(duel.game).title}: {a} against {b}"),
        chance_rows([(label, getattr(duel, name), spans.get(name)) for name, label in labels.items()]),
        spread_table("turns", duel.length),
        Line(length),
        method_line(duel.runs, None, duel.seed),
        *footnotes(duel),
    ]
