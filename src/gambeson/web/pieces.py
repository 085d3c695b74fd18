"""Answers as pieces of a page: a verdict first, then the views' own tables and lines in people's names."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import chain
from math import ceil
from typing import Any, NamedTuple

from gambeson.model.answers import Hit, Odds, Spread, Worked
from gambeson.names import counted, spoken_value
from gambeson.plugins.registry import find_game
from gambeson.questions.chances import Chances
from gambeson.questions.duel import Duel
from gambeson.questions.fight_study import FightStudy
from gambeson.questions.findings import Comparison
from gambeson.views.attacks import chosen_measure, grouped
from gambeson.views.charts import charts_of
from gambeson.views.markup import as_html
from gambeson.views.page import Entry, Line, Part, Table, Title, mean, percent
from gambeson.views.render import page_of, verdict_of
from gambeson.views.studies import MOST_SHOWN
from gambeson.views.study_charts import MOST_PLOTTED, is_heat_map
from gambeson.web.templating import filled
from gambeson.web.wording import Wording, sentence, wording_of

DESIGN = "design"  # among the results of a tool that makes something for the library
_MOST_COLUMNS = 20
_TERMS = re.compile(r" \(((?:[^()]|\([^()]*\))*)\)\.</p>$")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


class Columns(NamedTuple):
    """A chart that needs no script: each column's name and chance."""

    title: str
    chances: list[tuple[str, float]]
    top: float = 0  # the chance that fills its height, if not the highest


def piece(answer: object, **options: Any) -> str:
    page = page_of(answer, **options)
    if isinstance(answer, Chances):
        totals = list(answer.distribution)
        likeliest = max(totals, key=answer.distribution.__getitem__)
        span = f"{totals[0]}{' or more' if answer.omitted else f' to {totals[-1]}'}"
        tiles = [
            ("on average", mean(answer.mean)),
            ("the likeliest", str(likeliest)),
            ("can be rolled", span),
        ]
        return _headed(page, tiles, [Columns(f"The total of {answer.roll}", grouped(answer))])
    if not hasattr(answer, "game"):
        return as_html(page)
    words = wording_of(find_game(answer.game))
    if isinstance(answer, Worked):
        words = words.at(answer.tool)
    verdict, page = named(words, verdict_of(answer)), named(words, page)
    match answer:
        case Hit():
            # The steps are laid out with their origins; the rows after them say what came of it.
            rows = [row for part in page if isinstance(part, Table) for row in part.rows]
            after = Table((), rows[len(answer.steps) + 1 :])
            return filled("pieces/hit.html", words=words, hit=answer, rest=[after, *_lines(page)])
        case Odds():
            return _odds(words, answer, chosen_measure(answer, options.get("measure")), page)
        case Duel():
            a, b = answer.names
            ends = ((f"{a} wins", answer.win), (f"{b} wins", answer.loss), ("a draw", answer.draw))
            turns = Columns(
                f"Turns that it lasts ({mean(answer.length.mean)} on average)", grouped(answer.length)
            )
            return _leading(verdict) + _headed(
                page, [(label, percent(chance)) for label, chance in ends], [turns]
            )
        case Comparison():
            verdict = named(words.knowing(chain(*answer.axes.values())), verdict_of(answer))
            return _leading(verdict) + _comparison(words, answer, page)
        case Worked():
            return _leading(verdict) + _worked(words, answer, page)
    return _leading(verdict) + as_html(page)


def named(words: Wording, page: list[Part]) -> list[Part]:
    """A page with people's names in place of slugs."""

    def entry(each: Entry) -> Entry:
        return words.prose(words.value(each)) if type(each) is str else each

    return [
        Table(
            [sentence(words.prose(words.value(name))) for name in part.head],
            [list(map(entry, row)) for row in part.rows],
        )
        if isinstance(part, Table)
        else part._replace(text=words.prose(part.text))
        for part in page
    ]


def _leading(verdict: list[Part]) -> str:
    """A verdict in large type, but for the terms that it ends with in brackets."""
    return _TERMS.sub(r".<small>\1</small></p>", as_html(verdict))


def _lines(page: list[Part], *tones: str) -> list[Part]:
    return [part for part in page if isinstance(part, Line) and (part.tone in tones or not tones)]


def _without(page: list[Part], taken: Sequence[Part]) -> list[Part]:
    """The rest of a page, less its heading, which the form beside it says."""
    return [part for part in page[isinstance(page[0], Title) :] if part not in taken]


def _headed(page: list[Part], tiles: Sequence[tuple[str, str]], charts: list[Columns], *more: Part) -> str:
    notes = _lines(page, "assumed", "warning")
    return filled(
        "pieces/headed.html",
        tiles=tiles,
        charts=charts,
        notes=[*more, *notes],
        quiet=_lines(page, "quiet"),
        figures=_without(page, [*notes, *_lines(page, "quiet")]),
    )


def _odds(words: Wording, odds: Odds, measure: str, page: list[Part]) -> str:
    spread, title = odds.measures[measure], words.label(measure)
    tiles = [(words.harm, percent(odds.measures["damage"].at_least(1)))]
    charts = [
        Columns(title, _levelled(spread, words.levels_in(odds.question) if measure == "damage" else {}))
    ]
    if odds.down_by:
        last = len(odds.down_by)
        within = "" if last == 1 else f" in {counted(last, 'attack')}"
        tiles.append((words.drop + within, percent(odds.down_by[last])))
        if last > 1:
            made = range(last, 0, -ceil(last / _MOST_COLUMNS))[::-1]
            charts.append(
                Columns(f"Chance {words.drop}, by each attack", [(str(n), odds.down_by[n]) for n in made], 1)
            )
    tiles.append((f"{title.lower() if title[1:].islower() else title} on average", mean(spread.mean)))
    typed = [words.roll(name) for way in ("rolls", "faces") for name in odds.question.get(way, ())]
    fixed = [Line(f"These odds take the typed dice as already rolled: {', '.join(typed)}.", "warning")]
    return _headed(page, tiles, charts, *(fixed if typed else []))


def _levelled(spread: Spread, levels: Mapping[str, str]) -> list[tuple[str, float]]:
    """Every level by its name, if each amount that can be done has one."""
    chances = {str(amount): chance for amount, chance in spread.distribution.items()}
    if chances.keys() - levels.keys():
        return grouped(spread)
    return [(name, chances.get(amount, 0.0)) for amount, name in levels.items()]


def _worked(words: Wording, worked: Worked, page: list[Part]) -> str:
    def labelled(part: Part) -> Part:
        """The tool's results and the columns of its rows are keys, which the game has names and units for."""
        if not isinstance(part, Table):
            return part
        if part.head:
            keys = dict.fromkeys(key for row in worked.rows for key in row)
            return part._replace(head=[words.label(key) for key in keys])
        rows = zip(worked.result, part.rows, strict=False)
        return part._replace(rows=[[words.label(key), *row[1:]] for key, row in rows if key != DESIGN])

    explained = [part for part in page if isinstance(part, Table)][: bool(worked.steps)]
    rest = [labelled(part) for part in _without(page, explained)]
    return filled(
        "pieces/worked.html", words=words, page=rest, worked=worked, design=worked.result.get(DESIGN)
    )


def _comparison(words: Wording, study: Comparison, page: list[Part]) -> str:
    # A heat map is its own table, whose cells a keyboard can reach, until it has too many.
    drawn = len(study.cells) <= MOST_PLOTTED and not (is_heat_map(study) and len(study.cells) <= MOST_SHOWN)
    opens = len(study.cells) <= MOST_PLOTTED and not isinstance(study, FightStudy)
    rest = _without(page, [])
    return filled(
        "pieces/comparison.html",
        title=words.prose(study.scale.title),
        charts=_named_chart(words, charts_of(study)) if drawn else [],
        page=rest[1:] if drawn else rest,
        cells=[_cell(words, study, cell.at) for cell in study.cells] if opens else [],
        measure=study.measure if study.measure in words.game.all_measures else "",
    )


def _named_chart(words: Wording, part: object, key: str = "") -> object:
    if isinstance(part, dict):
        return {name: _named_chart(words, each, name) for name, each in part.items()}
    if isinstance(part, list):
        return [_named_chart(words, each, key) for each in part]
    if key == "labelExpr":  # an axis looks its names up in a list of JSON strings, each with a space after it
        return _STRING.sub(lambda found: json.dumps(words.value(json.loads(found[0])[:-1]) + " "), str(part))
    return words.prose(words.value(part)) if key == "title" and isinstance(part, str) else part


def _cell(words: Wording, study: Comparison, at: dict[str, Any]) -> dict[str, object]:
    """What turns the study's question into that of one cell."""
    return {
        "label": words.listed(at),
        "at": {name: spoken_value(value) for name, value in at.items() if name != "rules"},
        "second": "rules" in at and at["rules"] == study.axes["rules"][1],
    }
