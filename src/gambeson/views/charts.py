"""One Vega-Lite definition of each answer's charts, for the page, SVG and PNG."""

from textwrap import wrap

from gambeson.errors import InputError
from gambeson.model.answers import Odds, Spread, Worked
from gambeson.model.wording import words
from gambeson.questions.chances import Chances
from gambeson.questions.duel import Duel
from gambeson.questions.fight_verdict import conjugated
from gambeson.questions.findings import Comparison
from gambeson.table.forecast import Forecast
from gambeson.views.attacks import chosen_measure, grouped, levelled
from gambeson.views.chances import MOST_TOTALS
from gambeson.views.duels import turn_columns
from gambeson.views.footnotes import heading
from gambeson.views.marks import HEIGHT, Chart, amount, category, curve, labelled_bars
from gambeson.views.page import mean, percent
from gambeson.views.study_charts import comparison_chart
from gambeson.views.text import inert


def distribution_chart(name: str, spread: Spread | None, groups: list[tuple[str, float]]) -> Chart:
    rows = [
        {
            "x": place,
            "value": chance,
            "text": f"{chance:.0%}" if chance >= 0.005 and len(groups) <= 16 else "",
        }
        for place, (_, chance) in enumerate(groups)
    ]
    title = f"{name} ({mean(spread.mean)} on average)" if spread else name
    across = category("x", title, [label for label, _ in groups], labelAngle=0, labelOverlap=True)
    return labelled_bars(rows, {"x": across, "y": amount("chance", True)}, dy=-6) | {"height": HEIGHT}


def drop_chart(down_by: dict[int, float]) -> Chart:
    rows = [{"x": made, "value": chance, "text": percent(chance)} for made, chance in down_by.items()]
    return curve(rows, "attacks", amount("out of the fight", True) | {"scale": {"domain": [0, 1]}})


def _endings(ends: list[tuple[str, float]], widest: int = 240) -> Chart:
    rows = [{"y": place, "value": chance, "text": percent(chance)} for place, (_, chance) in enumerate(ends)]
    encoding = {
        "y": category("y", None, [name for name, _ in ends], labelLimit=widest),
        "x": amount("chance", True),
    }
    return labelled_bars(rows, encoding, align="left", dx=4) | {"height": 26 * len(ends)}


def has_chart(worked: Worked) -> bool:
    return bool(worked.rows) and "chance_to_win" in worked.rows[0]


def charts_of(answer: object, measure: str | None = None) -> list[Chart]:
    """The charts of an answer, each complete in itself."""
    if isinstance(answer, Odds):
        name = chosen_measure(answer, measure)
        spread = answer.measures[name]
        drops = [drop_chart(answer.down_by)] if answer.down_by and len(answer.down_by) > 1 else []
        if levels := levelled(answer, name):
            return [distribution_chart(levels[0], None, levels[1]), *drops]
        return [distribution_chart(words(name), spread, grouped(spread)), *drops]
    if isinstance(answer, Chances):
        return [distribution_chart("total", answer, grouped(answer, MOST_TOTALS))]
    if isinstance(answer, Comparison):
        return [comparison_chart(answer)]
    if isinstance(answer, Duel):
        a, b = answer.names
        ends = [(f"{a} wins", answer.win), (f"{b} wins", answer.loss), ("draw", answer.draw)]
        return [_endings(ends), distribution_chart("turns", answer.length, turn_columns(answer.length))]
    if isinstance(answer, Forecast):
        ends = [(f"{each.side} {conjugated(each.side, 'win')}", each.win) for each in answer.sides]
        return [
            _endings([*ends, ("draw", answer.draw.chance)]),
            distribution_chart("more turns", answer.length, turn_columns(answer.length)),
        ]
    if isinstance(answer, Worked) and has_chart(answer):
        return [_endings([(str(next(iter(row.values()))), row["chance_to_win"]) for row in answer.rows], 480)]
    raise InputError("plot", "this answer has no chart.")


def figure_of(answer: object, measure: str | None = None) -> Chart:
    """An answer's charts under a title that lets them stand alone."""
    charts = charts_of(answer, measure)
    if isinstance(answer, Odds):
        title, below = "The odds", heading(answer).text
    elif isinstance(answer, Chances):
        title, below = answer.roll, ""
    elif isinstance(answer, Duel):
        title, below = " against ".join(answer.names), answer.verdict
    elif isinstance(answer, Forecast):
        title, below = "Who wins", answer.verdict
    elif isinstance(answer, Worked):
        title, below = "Chance to win", answer.verdict
    else:
        assert isinstance(answer, Comparison)
        title, below = answer.scale.title, answer.verdict
    simulated = any(getattr(each, "method", "") == "simulated" for each in getattr(answer, "cells", [answer]))
    simulated |= any(row.get("margin_of_chance") for row in getattr(answer, "rows", ()))
    marks = [
        "Simulated." if simulated else "Exact.",
        *(["Rests on assumed figures."] if getattr(answer, "assumed", ()) else []),
    ]
    return {
        "title": {
            "text": inert(title),
            "subtitle": [*wrap(inert(below), 95), " ".join(marks)],
            "anchor": "start",
            "offset": 12,
        },
        "vconcat": charts,
        "background": "white",
        "padding": 14,
        "config": {"view": {"stroke": None}, "axis": {"gridColor": "#e8e8e8", "labelLimit": 240}},
    }
