"""What an answer looks like, whatever it is shown on: titles, lines and tables."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

_TIE = 1e-11  # an exact half rounds up, whichever side of it the floats fall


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
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < 0.0005:
        return Figure("<0.1%")
    return Figure(">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance + _TIE:.1%}")


def mean(value: float) -> Figure:
    return Figure(f"{value + _TIE:,.2f}")


def words(name: str) -> str:
    return name.replace("_", " ")
