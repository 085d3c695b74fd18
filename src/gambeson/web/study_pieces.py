"""A comparison as a piece of a page: a ranked list, a chart or a heat map, and what is read from it."""

from math import sqrt
from typing import NamedTuple

from gambeson.model.wording import value_text
from gambeson.names import spoken_value
from gambeson.questions.fight_study import FightStudy
from gambeson.questions.findings import Comparison, Ranked, is_never
from gambeson.questions.labels import point
from gambeson.questions.sweep import Cell
from gambeson.views.charts import charts_of
from gambeson.views.duels import runs_lines
from gambeson.views.footnotes import footnotes
from gambeson.views.page import Part, Table
from gambeson.views.scales import is_logarithmic, shade_span
from gambeson.views.studies import MOST_SHOWN, cell_text, figure_parts, finding_parts
from gambeson.views.study_charts import MOST_PLOTTED, is_heat_map, line_axes
from gambeson.web.parts import besides_defaults, folded
from gambeson.web.templating import filled
from gambeson.web.wording import Wording, sentence


class Place(NamedTuple):
    """A row of a ranking."""

    place: int | None
    name: str
    figure: str
    share: float  # of the longest bar
    details: list[str]
    cell: int


class Legend(NamedTuple):
    """What the shades of a heat map mean."""

    ticks: list[str]  # the figures at the low end, the middle and the high end
    logarithmic: bool
    marked: list[str]  # what a hatched cell can mean


def comparison_piece(words: Wording, study: Comparison) -> str:
    few, plotted = len(study.cells) <= MOST_SHOWN, len(study.cells) <= MOST_PLOTTED
    ranked = few and study.ranking and not line_axes(study) and study.ranking
    # A heat map is its own table, whose cells a keyboard can reach, until it has too many.
    mapped = few and is_heat_map(study)
    opens = plotted and not isinstance(study, FightStudy)
    notes = finding_parts(study)
    if isinstance(study, FightStudy):
        notes += runs_lines(study)
    return filled(
        "pieces/comparison.html",
        title=study.scale.title,
        places=_places(study, ranked) if ranked else [],
        legend=_legend(study) if mapped else None,
        charts=charts_of(study) if plotted and not (ranked or mapped) else [],
        figures=[] if ranked else _headed(figure_parts(study)),
        notes=folded(_headed(besides_defaults(notes + footnotes(study)))),
        policy=study.policy if isinstance(study, FightStudy) and "a" not in study.question else "",
        cells=[_cell(study, cell) for cell in study.cells] if opens else [],
        measure=study.measure if study.measure in words.game.all_measures else "",
    )


def _headed(page: list[Part]) -> list[Part]:
    """Headings begin with a capital, and the corner of a map says which way each axis runs."""

    def heading(text: str) -> str:
        down, corner, across = text.partition(" \\ ")
        return f"{sentence(down)}\xa0↓ {sentence(across)}\xa0→" if corner else sentence(text)

    return [
        part._replace(head=[*map(heading, part.head)]) if isinstance(part, Table) else part for part in page
    ]


def _places(study: Comparison, ranking: list[Ranked]) -> list[Place]:
    (name,) = study.axes
    numbers = {id(cell.at): number for number, cell in enumerate(study.cells)}
    longest = 1.0 if study.scale.chance else max(cell.value or 0 for cell in study.cells) or 1.0

    def row(each: Ranked) -> Place:
        number = numbers[id(each.at)]
        details = [
            "" if each.reason == "never" else each.reason,
            "" if each.cost is None else f"cost {value_text(each.cost)}",
            "" if each.availability is None else f"availability {each.availability}",
        ]
        return Place(
            each.place,
            study.labels[name].title(each.at[name]),
            cell_text(study, study.cells[number]),
            1.0 if is_never(each.reason) else (each.value or 0) / longest,
            [sentence(text) for text in details if text],
            number,
        )

    return [*map(row, ranking)]


def _legend(study: Comparison) -> Legend:
    (low, high), logarithmic = shade_span(study), is_logarithmic(study)
    middle = sqrt(low * high) if logarithmic else (low + high) / 2
    ticks = [study.scale.text(each) for each in (low, middle, high)]
    if any((cell.value or 0) > high for cell in study.cells):
        ticks[-1] += " or more"
    meanings = {
        "never: the target may never drop" if is_never(cell.reason) else "n/a: cannot be played"
        for cell in study.cells
        if cell.value is None
    }
    return Legend(ticks if high > low else [], logarithmic, sorted(meanings))


def _cell(study: Comparison, cell: Cell) -> dict[str, object]:
    """What turns the study's question into that of one cell."""
    return {
        "label": sentence(point(study.labels, cell.at)),
        "at": {name: spoken_value(value) for name, value in cell.at.items() if name != "rules"},
        "second": "rules" in cell.at and cell.at["rules"] == study.axes["rules"][1],
    }
