"""The parts that charts are made of, in Vega-Lite. None relies on telling hues apart."""

import json
from collections.abc import Sequence
from typing import Any

from gambeson.model.wording import value_text
from gambeson.views.text import inert

Chart = dict[str, Any]

WIDTH, HEIGHT = 520, 220
BLUE, SAND = "#2f6690", "#e8b563"  # far apart in lightness too


def label(value: object) -> str:
    return inert(value_text(value))


def label_lookup(values: Sequence[object]) -> str:
    """Data holds each value's place in a list, since Vega fails on keys such as `constructor`."""
    # The space keeps Vega's parser from taking such a name for a keyword.
    return f"{json.dumps([label(value) + ' ' for value in values])}[datum.value]"


def category(field: str, title: str | None, values: Sequence[object], **axis: object) -> Chart:
    """An axis of names. A row's `field` is its place among `values`."""
    return {
        "field": field,
        "type": "ordinal",
        "title": title,
        "scale": {"domain": list(range(len(values)))},
        "axis": {"labelExpr": label_lookup(values), **axis},
    }


def amount(title: str, chance: bool) -> Chart:
    scale = {"axis": {"format": "%"}} if chance else {}
    return {"field": "value", "type": "quantitative", "title": title, **scale}


def labelled_bars(rows: list[Chart], encoding: Chart, **text: object) -> Chart:
    layers = [
        {"mark": {"type": "bar"}, "encoding": {"color": encoding.pop("color", {"value": BLUE})}},
        {"mark": {"type": "text", "fontSize": 10, **text}, "encoding": {"text": {"field": "text"}}},
    ]
    return {"data": {"values": rows}, "encoding": encoding, "layer": layers, "width": WIDTH}


def curve(rows: list[Chart], across: str, up: Chart) -> Chart:
    """A line through each row's `x` and `value`."""
    x = {"field": "x", "type": "quantitative", "title": across, "scale": {"zero": False, "nice": False}}
    if all(row["x"] == int(row["x"]) for row in rows):
        places = sorted({row["x"] for row in rows})
        # Over a short span Vega puts ticks between whole numbers, whatever the least step.
        ticks = {"values": places} if places and places[-1] - places[0] <= 5 else {"tickMinStep": 1}
        x["axis"] = {"format": ",d", **ticks}
    line = {
        "mark": {"type": "line", "color": BLUE, "point": {"color": BLUE} if len(rows) <= 60 else False},
        "encoding": {"tooltip": [{"field": "x", "title": across}, {"field": "text", "title": "value"}]},
    }
    return {
        "data": {"values": rows},
        "encoding": {"x": x, "y": up},
        "layer": [line],
        "width": WIDTH,
        "height": HEIGHT,
    }
