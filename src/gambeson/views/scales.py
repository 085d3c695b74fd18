"""The range that a study's chart or shading covers, short of its outliers."""

from bisect import bisect_right
from math import log
from statistics import median, quantiles

from gambeson.questions.findings import Comparison

_FEW_CELLS = 20  # too few for their quartiles to mean much


def _highest_within(values: list[float], reach: float) -> float:
    """The last of these sorted values inside Tukey's fence: `reach` interquartile ranges above the upper quartile."""
    lower, _, upper = quantiles(values, method="inclusive")
    return values[bisect_right(values, upper + reach * (upper - lower)) - 1]


def scale_span(study: Comparison) -> tuple[float, float]:
    """The values that a chart's axis must cover. Outliers are left above it, so that the rest can be told apart."""
    values = sorted({cell.value for cell in study.cells if cell.value is not None}) or [0.0]
    if study.scale.chance or len(values) < 4:
        return values[0], values[-1]
    highest = _highest_within(values, 3)
    return values[0], highest if values[-1] > 3 * highest > 0 else values[-1]


def shade_span(study: Comparison) -> tuple[float, float]:
    """As `scale_span`, by cells and not by values: one weapon's whole row can be an outlier."""
    low, high = scale_span(study)
    cells = sorted(cell.value for cell in study.cells if cell.value and cell.value > 0)
    if study.scale.chance or len(cells) < _FEW_CELLS:
        return low, high
    highest = _highest_within(cells, 1.5)
    return low, highest if high > 2 * highest and highest > low else high


def is_logarithmic(study: Comparison) -> bool:
    """Whether, even without its outliers, an even scale would give most cells one shade."""
    low, high = shade_span(study)
    values = [cell.value for cell in study.cells if cell.value is not None]
    return not study.scale.chance and low > 0 and median(values) - low < (high - low) / 8


def heat_levels(study: Comparison) -> list[float | None]:
    """Each cell's place on the scale, from 0 to 1. None for a marked cell."""
    placed = log if is_logarithmic(study) else float
    low, high = map(placed, shade_span(study))
    values = [cell.value for cell in study.cells]
    return [None if each is None else min(1, (placed(each) - low) / ((high - low) or 1)) for each in values]
