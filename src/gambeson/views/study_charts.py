"""The chart of a comparison: lines along a numeric axis, bars for names, or a heat map."""

from collections.abc import Sequence
from textwrap import wrap

from gambeson.errors import LimitError
from gambeson.questions.axes import Axis
from gambeson.questions.findings import Comparison
from gambeson.questions.labels import point
from gambeson.views.marks import (
    BLUE,
    SAND,
    Chart,
    amount,
    category,
    curve,
    label,
    label_lookup,
    labelled_bars,
)
from gambeson.views.scales import heat_levels, is_logarithmic, scale_span, shade_span
from gambeson.views.studies import cell_text, heat_axes
from gambeson.views.text import inert

MOST_PLOTTED, _MOST_PRINTED, _WIDEST = 10_000, 3000, 2200
_INKS = [BLUE, "#c77d0a", "#2e8b57", "#b0446e", "#7a7a7a"]
_DASHES = [[1, 0], [8, 4], [2, 3], [10, 3, 2, 3], [5, 7]]


def _numbers(study: Comparison, name: str) -> list[float] | None:
    numbers = Axis(name, "attack", study.axes[name]).numbers
    return numbers if numbers and len(numbers) > 2 else None


def _title(study: Comparison, name: str) -> str:
    title = inert(study.labels[name].name)
    return title[:1].upper() + title[1:]


def _names(study: Comparison, name: str) -> list[str]:
    return [study.labels[name].title(value) for value in study.axes[name]]


def line_axes(study: Comparison) -> list[str]:
    """The axis to draw lines along, then any that gets a line for each value. Empty if lines do not suit."""
    along, *rest = sorted(study.axes, key=lambda name: -len(_numbers(study, name) or ()))
    few = not rest or (len(rest) == 1 and len(study.axes[rest[0]]) <= len(_INKS))
    return [along, *rest] if few and _numbers(study, along) else []


def is_heat_map(study: Comparison) -> bool:
    return len(study.axes) > 1 + bool(study.rule_sets) and not line_axes(study)


def comparison_chart(study: Comparison) -> Chart:
    if len(study.cells) > MOST_PLOTTED:
        raise LimitError(
            "plot", f"{len(study.cells):,} cells is past the limit of {MOST_PLOTTED:,} for a chart."
        )
    rows: list[Chart] = [
        {"cell": number, "value": cell.value, "text": cell_text(study, cell)}
        for number, cell in enumerate(study.cells)
    ]
    return (_heat_map if is_heat_map(study) else _lines if line_axes(study) else _bars)(study, rows)


def _place(study: Comparison, rows: list[Chart], **fields: str) -> None:
    """Give each row its place on some axes."""
    for field, name in fields.items():
        places = {repr(value): place for place, value in enumerate(study.axes[name])}
        for row, cell in zip(rows, study.cells, strict=True):
            row[field] = places[repr(cell.at[name])]


def _key(study: Comparison, name: str, marks: Sequence[object], **legend: object) -> Chart:
    values = _names(study, name)
    legend |= {
        "orient": "top",
        "title": _title(study, name),
        "labelExpr": label_lookup(values),
        "labelLimit": 300,
        "titleLimit": 300,
    }
    legend["columns"] = 1 if sum(len(label(value)) + 6 for value in values) > 50 else len(values)
    scale = {"domain": list(range(len(values))), "range": marks[: len(values)]}
    return {"field": "set", "type": "nominal", "scale": scale, "legend": legend}


def _lines(study: Comparison, rows: list[Chart]) -> Chart:
    along, *rest = line_axes(study)
    for row, cell in zip(rows, study.cells, strict=True):
        row.update(x=float(cell.at[along]), label=row["text"].lstrip("~"))
        if cell.error and cell.value is not None:
            ceiling = 1.0 if study.scale.chance else cell.value + cell.error
            row.update(low=max(0.0, cell.value - cell.error), high=min(ceiling, cell.value + cell.error))
    up, (low, high) = amount(study.scale.title, study.scale.chance), scale_span(study)
    up["title"] = wrap(study.scale.title, 36)
    if study.scale.chance:
        up["scale"] = {"domain": [0, 1]}
    elif any((cell.value or 0) > high for cell in study.cells):
        up |= {"scale": {"type": "log" if low > 0 else "symlog"}, "title": [*up["title"], "(log scale)"]}
    chart = curve(rows, _title(study, along), up)
    (line,) = layers = chart["layer"]
    if rest:
        _place(study, rows, set=rest[0])
        line["mark"] = {"type": "line", "point": {"size": 22} if len(study.axes[along]) <= 30 else False}
        line["encoding"] |= {
            "color": _key(study, rest[0], _INKS, symbolType="stroke", symbolSize=700),
            "strokeDash": _key(study, rest[0], _DASHES, symbolType="stroke", symbolSize=700),
        }
    elif len(rows) <= 12:
        layers.append(
            {
                "mark": {"type": "text", "fontSize": 10, "dy": -12, "dx": 6},
                "encoding": {"text": {"field": "label"}},
            }
        )
    if any("low" in row for row in rows):
        ends = {"y": {"field": "low", "type": "quantitative", "title": up["title"]}, "y2": {"field": "high"}}
        layers.append({"mark": {"type": "rule", "color": "#888"}, "encoding": ends})
    if study.level is not None:
        rule = {"type": "rule", "color": "#888", "strokeDash": [4, 4]}
        layers.insert(
            0,
            {
                "data": {"values": [{"value": study.level}]},
                "mark": rule,
                "encoding": {"x": {"value": 0}, "x2": {"value": "width"}},
            },
        )
    return chart


def _bars(study: Comparison, rows: list[Chart]) -> Chart:
    name, *sets = sorted(study.axes, key=lambda name: name == study.rule_sets)
    _place(study, rows, y=name)
    high = scale_span(study)[1]
    for row in rows:
        if (value := row["value"] or 0) > high:
            row["text"] += " (off the scale)"
        row["value"] = min(value, 1.15 * high)
    across = amount(study.scale.title, study.scale.chance)
    encoding = {"y": category("y", _title(study, name), _names(study, name)), "x": across}
    if len(rows) > 30:
        across["axis"] = across.get("axis", {}) | {"orient": "top"}
    if study.ranking:
        places = {id(cell.at): row["y"] for cell, row in zip(study.cells, rows, strict=True)}
        encoding["y"]["scale"] = {"domain": [places[id(each.at)] for each in study.ranking]}
    if sets:
        _place(study, rows, set=sets[0])
        encoding["yOffset"] = {"field": "set", "scale": {"domain": [0, 1]}, "type": "nominal"}
        encoding["color"] = _key(study, sets[0], [BLUE, SAND])
    height = min(6000, len(rows) * (15 if sets else 22))
    return labelled_bars(rows, encoding, align="left", dx=4) | {"height": height}


def _heat_map(study: Comparison, rows: list[Chart]) -> Chart:
    down, across, rest = heat_axes(study)
    _place(study, rows, y=down, x=across)
    low, high = shade_span(study)
    for row, cell, level in zip(rows, study.cells, heat_levels(study), strict=True):
        row["map"] = inert(point(study.labels, {name: cell.at[name] for name in rest})) + " "
        if (cell.value or 0) >= 99.995:
            figure = format(cell.value, ".0f" if row["value"] < 1e5 else ".0e")
            row["text"] = f"~{figure}" if cell.error else figure
        row["at"] = inert(point(study.labels, cell.at))
        row["dark"] = level is not None and level > 0.6
    columns, lines = _names(study, across), _names(study, down)
    legend: Chart = {"title": None, "format": "%" if study.scale.chance else ",~f"}
    if any((cell.value or 0) > high for cell in study.cells):
        legend["title"] = ["Scale stops", f"at {study.scale.text(high)}"]
    scale = {"scheme": "blues", "domain": [low, high], "clamp": True}
    if is_logarithmic(study):
        scale["type"] = "log"
        legend["title"] = ["Log scale", *(legend["title"] or ())]
    colour: Chart = {"field": "value", "type": "quantitative", "scale": scale, "legend": legend}
    colour["condition"] = {"test": "datum.value === null", "value": "#f2efe9"}
    tips = [{"field": "at", "title": "at"}, {"field": "text", "title": "value"}]
    layers: list[Chart] = [
        {"mark": {"type": "rect", "invalid": None}, "encoding": {"color": colour, "tooltip": tips}}
    ]
    # Columns are as wide as nearly all of the figures need. The few longer ones are squeezed.
    sizes = sorted(len(row["text"]) for row in rows)
    step = max(12 + 6 * sizes[len(sizes) * 99 // 100], min(70, 500 // len(columns)))
    if len(rows) <= _MOST_PRINTED and step * len(columns) <= _WIDEST:
        ink = {"condition": {"test": "datum.dark", "value": "white"}, "value": "black"}
        size = {"expr": f"min(11, {step - 2} / (0.55 * length(datum.text)))"}
        layers.append(
            {
                "mark": {"type": "text", "fontSize": size},
                "encoding": {"text": {"field": "text"}, "color": ink},
            }
        )
    width = min(_WIDEST, step * len(columns))
    slanted = 6 * max(len(label(each)) for each in columns) > width / len(columns) >= 12
    heads: Chart = (
        {"labelAngle": -40, "labelAlign": "left"} if slanted else {"labelAngle": 0, "labelOverlap": True}
    )
    one: Chart = {
        "encoding": {
            "x": category("x", _title(study, across), columns, orient="top", **heads),
            "y": category("y", _title(study, down), lines, labelOverlap=len(lines) > 100),
        },
        "layer": layers,
        "width": width,
        "height": min(2000, 20 * len(lines)),
    }
    if not rest:
        return {"data": {"values": rows}, **one}
    facet = {"field": "map", "title": None, "sort": None}
    return {
        "data": {"values": rows},
        "facet": facet,
        "columns": 2 if width <= 500 else 1,
        "spec": one,
        "resolve": {"axis": {"x": "independent"}},
    }
