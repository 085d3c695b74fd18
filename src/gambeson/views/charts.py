"""One Vega-Lite definition of each chart, for the page, SVG and PNG. None relies on telling hues apart."""

from textwrap import wrap
from typing import Any

from gambeson.errors import InputError, LimitError
from gambeson.model.answers import Odds, Spread
from gambeson.names import spoken_value
from gambeson.questions.compare import Comparison
from gambeson.questions.duel import Duel
from gambeson.questions.sweep import DOWN_BY, NEEDED
from gambeson.views.attacks import chosen_measure, grouped
from gambeson.views.footnotes import heading, listed
from gambeson.views.page import mean, percent, words
from gambeson.views.studies import cell_text, heat_axes, heat_levels, measure_title
from gambeson.views.text import inert

Chart = dict[str, Any]

MOST_PLOTTED, WIDTH, HEIGHT = 10_000, 520, 220
BLUE, SAND = "#2f6690", "#e8b563"  # far apart in lightness too
_LABELLED = 600


def _label(value: object) -> str:
    return inert(spoken_value(value))


def _category(field: str, title: str | None, order: list[str], **axis: Any) -> Chart:
    return {"field": field, "type": "ordinal", "title": title, "scale": {"domain": order}, "axis": axis}


def _amount(title: str, chance: bool) -> Chart:
    return {
        "field": "value",
        "type": "quantitative",
        "title": title,
        "axis": {"format": "%"} if chance else {},
    }


def _labelled_bars(rows: list[Chart], encoding: Chart, **label: Any) -> Chart:
    layers = [
        {"mark": {"type": "bar"}, "encoding": {"color": encoding.pop("color", {"value": BLUE})}},
        {"mark": {"type": "text", "fontSize": 10, **label}, "encoding": {"text": {"field": "text"}}},
    ]
    return {"data": {"values": rows}, "encoding": encoding, "layer": layers, "width": WIDTH}


def distribution_chart(name: str, spread: Spread) -> Chart:
    groups = grouped(spread)
    rows = [
        {
            "x": label,
            "value": chance,
            "text": f"{chance:.0%}" if chance >= 0.005 and len(groups) <= 16 else "",
        }
        for label, chance in groups
    ]
    title = f"{words(name)} (mean {mean(spread.mean)})"
    across = _category("x", title, [label for label, _ in groups], labelAngle=0, labelOverlap=True)
    return _labelled_bars(rows, {"x": across, "y": _amount("chance", True)}, dy=-6) | {"height": HEIGHT}


def _curve(rows: list[Chart], across: str, up: Chart) -> Chart:
    return {
        "data": {"values": rows},
        "mark": {"type": "line", "color": BLUE, "point": {"color": BLUE} if len(rows) <= 60 else False},
        "encoding": {
            "x": {
                "field": "x",
                "type": "quantitative",
                "title": across,
                "axis": {"tickMinStep": 1},
                "scale": {"zero": False, "nice": False},
            },
            "y": up,
            "tooltip": [{"field": "x", "title": across}, {"field": "text", "title": "value"}],
        },
        "width": WIDTH,
        "height": HEIGHT,
    }


def drop_chart(down_by: dict[int, float]) -> Chart:
    rows = [{"x": made, "value": chance, "text": percent(chance)} for made, chance in down_by.items()]
    return _curve(rows, "attacks", _amount("out of the fight", True) | {"scale": {"domain": [0, 1]}})


def _comparison(study: Comparison) -> Chart:
    if len(study.cells) > MOST_PLOTTED:
        raise LimitError(
            "plot", f"{len(study.cells):,} cells is past the limit of {MOST_PLOTTED:,} for a chart."
        )
    rows: list[Chart] = [
        {"cell": number, "value": cell.value, "text": cell_text(study, cell.value, cell.reason)}
        for number, cell in enumerate(study.cells)
    ]
    amount = _amount(measure_title(study), study.measure == DOWN_BY)
    if len(study.axes) > 2 or (len(study.axes) == 2 and not study.rule_sets):
        return _heat_map(study, rows, amount)
    name, *sets = sorted(study.axes, key=lambda name: name == study.rule_sets)
    if not sets and len(rows) > 2 and all(type(value) in (int, float) for value in study.axes[name]):
        return _curve(
            [row | {"x": cell.at[name]} for row, cell in zip(rows, study.cells, strict=True)],
            words(name),
            amount,
        )
    for row, cell in zip(rows, study.cells, strict=True):
        row.update(
            y=_label(cell.at[name]), set=_label(cell.at[sets[0]]) if sets else "", value=cell.value or 0
        )
    order = (
        [_label(each.at[name]) for each in study.ranking]
        if study.ranking
        else list(map(_label, study.axes[name]))
    )
    encoding = {"y": _category("y", words(name), order), "x": amount}
    if sets:
        pair = list(map(_label, study.axes[sets[0]]))
        encoding["yOffset"] = {"field": "set", "scale": {"domain": pair}}
        legend = {"orient": "top", "title": words(sets[0]), "labelLimit": 0}
        encoding["color"] = {
            "field": "set",
            "scale": {"domain": pair, "range": [BLUE, SAND]},
            "legend": legend,
        }
    return _labelled_bars(rows, encoding, align="left", dx=4) | {
        "height": min(3000, len(rows) * (15 if sets else 22))
    }


def _heat_map(study: Comparison, rows: list[Chart], amount: Chart) -> Chart:
    down, across, rest = heat_axes(study)
    for row, cell, level in zip(rows, study.cells, heat_levels(study), strict=True):
        where = inert(listed({name: cell.at[name] for name in rest}))
        row.update(y=_label(cell.at[down]), x=_label(cell.at[across]), map=where)
        row["dark"] = level is not None and (level > 0.62) != (study.measure == NEEDED)
    columns, lines = (list(map(_label, study.axes[name])) for name in (across, down))
    scale = {"scheme": "blues", "reverse": study.measure == NEEDED}
    legend = {"title": None, "format": amount["axis"].get("format", ",~f")}
    colour: Chart = {"field": "value", "type": "quantitative", "scale": scale, "legend": legend}
    colour["condition"] = {"test": "datum.value === null", "value": "#f2efe9"}
    tips = [
        {"field": "y", "title": down},
        {"field": "x", "title": across},
        {"field": "text", "title": "value"},
    ]
    layers: list[Chart] = [
        {"mark": {"type": "rect", "invalid": None}, "encoding": {"color": colour, "tooltip": tips}}
    ]
    if len(rows) <= _LABELLED and len(columns) <= 20:
        ink = {
            "text": {"field": "text"},
            "color": {"condition": {"test": "datum.dark", "value": "white"}, "value": "black"},
        }
        layers.append({"mark": {"type": "text", "fontSize": 11}, "encoding": ink})
    slant = -35 if max(map(len, columns)) > 8 else 0
    one: Chart = {
        "encoding": {
            "x": _category("x", words(across), columns, labelAngle=slant, labelOverlap=not slant),
            "y": _category("y", words(down), lines, labelOverlap=len(lines) > 50),
        },
        "layer": layers,
        "width": min(1000, 56 * len(columns)),
        "height": min(1000, 22 * len(lines)),
    }
    if not rest:
        return {"data": {"values": rows}, **one}
    facet = {"field": "map", "title": None, "sort": None}
    return {"data": {"values": rows}, "facet": facet, "columns": 2 if len(columns) <= 8 else 1, "spec": one}


def _duel(duel: Duel) -> Chart:
    ends = {
        f"{inert(duel.names[0])} wins": duel.win,
        f"{inert(duel.names[1])} wins": duel.loss,
        "draw": duel.draw,
    }
    rows = [{"y": label, "value": chance, "text": percent(chance)} for label, chance in ends.items()]
    encoding = {"y": _category("y", None, list(ends)), "x": _amount("chance", True)}
    return _labelled_bars(rows, encoding, align="left", dx=4) | {"height": 80}


def charts_of(answer: object, measure: str | None = None) -> list[Chart]:
    """The charts of an answer, each complete in itself."""
    if isinstance(answer, Odds):
        name = chosen_measure(answer, measure)
        drops = [drop_chart(answer.down_by)] if answer.down_by and len(answer.down_by) > 1 else []
        return [distribution_chart(name, answer.measures[name]), *drops]
    if isinstance(answer, Comparison):
        return [_comparison(answer)]
    if isinstance(answer, Duel):
        return [_duel(answer), distribution_chart("turns", answer.length)]
    raise InputError("plot", "this answer has no chart.")


def figure_of(answer: Any, measure: str | None = None) -> Chart:
    """An answer's charts under a title that lets them stand alone."""
    charts = charts_of(answer, measure)
    if isinstance(answer, Duel):
        title, below = " against ".join(answer.names), []
    else:
        title = measure_title(answer) if isinstance(answer, Comparison) else "The odds"
        below = wrap(inert(heading(answer).text), 95)
    simulated = any(each.method == "simulated" for each in getattr(answer, "cells", [answer]))
    marks = [
        "Simulated." if simulated else "Exact.",
        *(["Rests on assumed figures."] if answer.assumed else []),
    ]
    return {
        "title": {
            "text": inert(title),
            "subtitle": [*below, " ".join(marks)],
            "anchor": "start",
            "offset": 12,
        },
        "vconcat": charts,
        "background": "white",
        "padding": 14,
        "config": {"view": {"stroke": None}, "axis": {"gridColor": "#e8e8e8", "labelLimit": 240}},
    }
