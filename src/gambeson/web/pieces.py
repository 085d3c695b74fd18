"""Answers as pieces of a page: a verdict first, then the views' own tables and lines in people's names."""

import re
from collections.abc import Sequence
from html import unescape
from math import ceil
from typing import Any, NamedTuple

from markupsafe import Markup

from gambeson.model.answers import Hit, Odds, Worked
from gambeson.names import counted
from gambeson.plugins.registry import find_game
from gambeson.questions.chances import Chances
from gambeson.questions.duel import Duel
from gambeson.questions.findings import Comparison
from gambeson.views.attacks import chosen_measure, grouped, levelled, odds_figures, odds_notes
from gambeson.views.charts import has_chart
from gambeson.views.duels import turn_columns
from gambeson.views.markup import as_html
from gambeson.views.page import Entry, Line, Part, Table, mean, percent
from gambeson.views.render import page_of, verdict_of
from gambeson.web.naming import lowered
from gambeson.web.parts import besides_defaults, capitalised, folded, lines_of, without
from gambeson.web.study_pieces import comparison_piece
from gambeson.web.templating import filled
from gambeson.web.wording import Wording, sentence, wording_of

DESIGN = "design"  # among the results of a tool that makes something for the library
_MOST_COLUMNS, _LONGEST_TERMS = 20, 200
_TERMS = re.compile(r" \(((?:[^()]|\([^()]*\))*)\)\.</p>$")


class Columns(NamedTuple):
    """A chart that needs no script: each column's name and chance."""

    title: str
    chances: list[tuple[str, float]]
    top: float = 0  # the chance that fills its height, if not the highest


def piece(answer: object, brief: bool = False, **options: Any) -> str:
    if isinstance(answer, Chances):
        totals = list(answer.distribution)
        likeliest = max(totals, key=answer.distribution.__getitem__)
        span = f"{totals[0]}{' or more' if answer.omitted else f' to {totals[-1]}'}"
        tiles = [
            ("on average", mean(answer.mean)),
            ("the likeliest", str(likeliest)),
            ("can be rolled", span),
        ]
        return _headed(page_of(answer), tiles, [Columns(f"The total of {answer.roll}", grouped(answer))])
    if not hasattr(answer, "game"):
        return as_html(page_of(answer, **options))
    words = wording_of(find_game(answer.game)).at(answer.tool if isinstance(answer, Worked) else "")
    if isinstance(answer, Comparison):
        return _leading(verdict_of(answer)) + comparison_piece(words, answer)
    if isinstance(answer, Odds):
        return _odds(words, answer, chosen_measure(answer, options.get("measure")), brief)
    return _in_words(words, answer, **options)


def _in_words(words: Wording, answer: object, **options: Any) -> str:
    verdict, page = verdict_of(answer), capitalised(page_of(answer, **options))
    match answer:
        case Hit():
            # The steps are laid out with their origins; the rows after them say what came of it.
            rows = [row for part in page if isinstance(part, Table) for row in part.rows]
            after = Table((), rows[len(answer.steps) + 1 :])
            return filled(
                "pieces/hit.html",
                words=words,
                hit=answer,
                rest=folded([after, *besides_defaults(lines_of(page))]),
            )
        case Duel():
            return _leading(verdict) + _duel(answer, besides_defaults(page))
        case Worked():
            return _leading(verdict) + _worked(words, answer, page)
    return _leading(verdict) + as_html(page)


def _duel(duel: Duel, page: list[Part]) -> str:
    a, b = duel.names
    ends = ((f"{a} wins", duel.win), (f"{b} wins", duel.loss), ("a draw", duel.draw))
    turns = Columns(f"Turns that it lasts ({mean(duel.length.mean)} on average)", turn_columns(duel.length))
    # What was filled in for each duellist goes with the rest of the figures.
    page = [
        Line(part.text) if isinstance(part, Line) and part.text.startswith("Defaults for ") else part
        for part in page
    ]
    return _headed(page, [(label, percent(chance)) for label, chance in ends], [turns])


def _leading(verdict: list[Part]) -> str:
    """A verdict in large type, but for the terms that it ends with in brackets. Long terms are folded."""

    def small(terms: re.Match[str]) -> str:
        if len(terms[1]) <= _LONGEST_TERMS:
            return f".<small>{terms[1]}</small></p>"
        return ".</p>" + filled(
            "pieces/aside.html", title="The figures behind this", lines=[Line(unescape(terms[1]), "quiet")]
        )

    return _TERMS.sub(small, as_html(verdict))


def _headed(page: list[Part], tiles: Sequence[tuple[str, str]], charts: list[Columns], *more: Part) -> str:
    notes = lines_of(page, "assumed", "warning")
    return filled(
        "pieces/headed.html",
        tiles=tiles,
        charts=charts,
        notes=folded([*more, *notes]),
        quiet=lines_of(page, "quiet"),
        figures=without(page, [*notes, *lines_of(page, "quiet")]),
    )


def _odds(words: Wording, odds: Odds, measure: str, brief: bool) -> str:
    spread, title = odds.measures[measure], words.label(measure)
    tiles = [(words.harm, percent(odds.measures["damage"].at_least(1)))]
    charts = [Columns(*(levelled(odds, measure) or (title, grouped(spread))))]
    if odds.down_by:
        last = len(odds.down_by)
        within = "" if last == 1 else f" in {counted(last, 'attack')}"
        tiles.append((words.drop + within, percent(odds.down_by[last])))
        if last > 1:
            made = range(last, 0, -ceil(last / _MOST_COLUMNS))[::-1]
            charts.append(
                Columns(f"Chance {words.drop}, by each attack", [(str(n), odds.down_by[n]) for n in made], 1)
            )
    tiles.append((f"{lowered(title)} on average", mean(spread.mean)))
    typed = [words.roll(name) for way in ("rolls", "faces") for name in odds.question.get(way, ())]
    fixed = [Line(f"These odds take the typed dice as already rolled: {', '.join(typed)}.", "warning")]
    page = ([] if brief else capitalised(odds_figures(odds, measure))) + odds_notes(odds)
    return _headed(page, tiles, charts, *(fixed if typed else []))


def _worked(words: Wording, worked: Worked, page: list[Part]) -> str:
    *tables, totals = [part for part in page if isinstance(part, Table)][bool(worked.steps) :]
    # The tool's results, and the heads of its rows, are keys that the game has names and units for.
    results = [
        (words.label(key), row[1])
        for key, row in zip(worked.result, totals.rows, strict=True)
        if key != DESIGN
    ]
    # A column may have the name of a result and mean something else, so it can have a label of its own.
    columns = dict.fromkeys(key for row in worked.rows for key in row)
    rows = [
        Table(
            [words.labels.get(f"row_{key}", head) for key, head in zip(columns, table.head, strict=True)],
            [[_capital(words, row[0]), *row[1:]] for row in table.rows],
        )
        for table in tables
    ]
    return filled(
        "pieces/worked.html",
        words=words,
        results=results,
        rows=rows,
        notes=folded(lines_of(page)),
        drawn=worked.svg or has_chart(worked),
        worked=worked,
        drawing=Markup(worked.svg or ""),
        design=worked.result.get(DESIGN),
    )


def _capital(words: Wording, entry: Entry) -> Entry:
    return words.labels.get(entry) or sentence(entry) if type(entry) is str else entry
