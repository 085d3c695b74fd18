"""Charts and drawings as image files."""

from pathlib import Path

from gambeson.errors import InputError
from gambeson.inputs.files import Source, write_file
from gambeson.model.answers import Worked
from gambeson.views.charts import figure_of


def image(answer: object, kind: str, measure: str | None = None) -> bytes:
    """`kind` is png or svg."""
    import vl_convert

    if kind not in ("png", "svg"):
        raise InputError("plot", "must end in .png or .svg.")
    drawing = answer.svg if isinstance(answer, Worked) else None
    svg = drawing or vl_convert.vegalite_to_svg(figure_of(answer, measure), allowed_base_urls=[])
    return svg.encode() if kind == "svg" else vl_convert.svg_to_png(svg, scale=2)


def plot(answer: object, path: Source, measure: str | None = None) -> None:
    """Save the chart of some odds, a comparison or a duel, or a workshop's drawing, as PNG or SVG."""
    write_file("plot", path, image(answer, Path(path).suffix.lower().lstrip("."), measure))
