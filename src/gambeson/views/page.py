"""What an answer looks like, whatever it is shown on: titles, lines and tables."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gambeson.model.wording import mean_text, percent_text


class Figure(str):
    """A number, which lines up on the right."""


class Drawn(str):
    """Boxes drawn in letters, which need a fixed-width face."""


class Bar(NamedTuple):
    share: float  # of the longest bar


class Shade(NamedTuple):
    """A cell of a heat map."""

    text: str
    level: float | None  # 0 to 1; None for a marked cell
    cell: int


Entry = str | Bar | Shade


class Title(NamedTuple):
    text: str


class Line(NamedTuple):
    text: str
    tone: Literal["plain", "verdict", "quiet", "assumed", "warning"] = "plain"


class Table(NamedTuple):
    head: Sequence[str]  # empty for a table of labelled lines
    rows: Sequence[Sequence[Entry]]


Part = Title | Line | Table


def percent(chance: float) -> Figure:
    return Figure(percent_text(chance))


def mean(value: float) -> Figure:
    return Figure(mean_text(value))
