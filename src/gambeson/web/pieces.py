"""Answers as pieces of a page: the views' own tables and lines, with charts and headline figures."""

from typing import Any

from gambeson.model.answers import Hit, Odds, Worked
from gambeson.names import spoken_value
from gambeson.plugins.registry import find_game
from gambeson.questions.duel import Duel
from gambeson.questions.findings import Comparison
from gambeson.table.reports import Action
from gambeson.views.attacks import chosen_measure
from gambeson.views.charts import charts_of
from gambeson.views.footnotes import listed
from gambeson.views.markup import as_html
from gambeson.views.page import Line, Part, Table, mean, percent, words
from gambeson.views.render import page_of, verdict_of
from gambeson.views.studies import MOST_SHOWN
from gambeson.views.study_charts import MOST_PLOTTED, is_heat_map
from gambeson.web.templating import filled

Tile = tuple[str, str]


def piece(answer: object, **options: Any) -> str:
    return as_html(verdict_of(answer)) + _body(answer, **options)


def _body(answer: object, **options: Any) -> str:
    page = page_of(answer, **options)
    match answer:
        case Hit():
            # The steps are laid out with their origins; the rows after them say what came of it.
            rows = [row for part in page if isinstance(part, Table) for row in part.rows]
            after = Table((), rows[len(answer.steps) + 1 :])
            return filled("pieces/hit.html", hit=answer, rest=[after, *_lines(page)])
        case Odds():
            tiles = _odds_tiles(answer, chosen_measure(answer, options.get("measure")))
            return _charted(page, tiles, charts_of(answer, **options))
        case Duel():
            a, b = answer.names
            ends = ((f"{a} wins", answer.win), (f"{b} wins", answer.loss), ("draw", answer.draw))
            return _charted(page, [(label, percent(chance)) for label, chance in ends], charts_of(answer))
        case Comparison():
            return _comparison(answer, page[1:])
        case Worked():
            return filled("pieces/worked.html", page=page[1:], worked=answer)
        case Action():
            return filled("pieces/action.html", action=answer, notes=_lines(page))
    return as_html(page)


def _lines(page: list[Part]) -> list[Part]:
    return [part for part in page if isinstance(part, Line)]


def _odds_tiles(odds: Odds, measure: str) -> list[Tile]:
    spread = odds.measures[measure]
    tiles = [(f"mean {words(measure)}", mean(spread.mean)), ("1 or more", percent(spread.at_least(1)))]
    if odds.down_by:
        last = len(odds.down_by)
        tiles.append(("goes down" if last == 1 else f"down in {last}", percent(odds.down_by[last])))
    return list(tiles)


def _charted(page: list[Part], tiles: list[Tile], charts: list[Any]) -> str:
    notes: list[Part] = [part for part in page if isinstance(part, Line) and part.tone != "plain"]
    figures = [part for part in page[1:] if part not in notes]
    return filled("pieces/charted.html", tiles=tiles, charts=charts, figures=figures, notes=notes)


def _comparison(study: Comparison, page: list[Part]) -> str:
    # A heat map is its own table, whose cells a keyboard can reach, until it has too many.
    drawn = len(study.cells) <= MOST_PLOTTED and not (is_heat_map(study) and len(study.cells) <= MOST_SHOWN)
    cells = [_cell(study, cell.at) for cell in study.cells] if len(study.cells) <= MOST_PLOTTED else []
    return filled(
        "pieces/comparison.html",
        title=study.scale.title,
        charts=charts_of(study) if drawn else [],
        page=page[1:] if drawn else page,
        cells=cells,
        measure=study.measure if study.measure in find_game(study.game).all_measures else "",
    )


def _cell(study: Comparison, at: dict[str, Any]) -> dict[str, Any]:
    """What turns the study's question into that of one cell."""
    return {
        "label": listed(at),
        "at": {name: spoken_value(value) for name, value in at.items() if name != "rules"},
        "second": "rules" in at and at["rules"] == study.axes["rules"][1],
    }
