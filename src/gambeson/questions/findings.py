"""What a study holds besides its cells."""

from dataclasses import dataclass
from typing import NamedTuple

from gambeson.model.answers import Answer, Record
from gambeson.model.wording import mean_text, percent_text
from gambeson.questions.labels import Label
from gambeson.questions.sweep import Cell


class Scale(NamedTuple):
    """What the cells of a study measure."""

    name: str  # as it reads after "the": `average damage`
    chance: bool = False
    less_is_better: bool = False  # for the attacker, or for the side that is measured
    best: str = ""  # what the best choice does, where it has words of its own: `does the most damage`

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]

    def text(self, value: float | None, reason: str | None = None, more_places: int = 0) -> str:
        if value is None:
            return "never" if is_never(reason) else "n/a"
        return percent_text(value, 1 + more_places) if self.chance else mean_text(value, 2 + more_places)

    def signed(self, difference: float) -> str:
        return format(round(difference, 9) + 0.0, "+.1%" if self.chance else "+.2f")


def is_never(reason: str | None) -> bool:
    """Whether a cell has no value because the target may stand for ever, and not because it does not fit."""
    return reason is not None and reason.startswith("never")


@dataclass(slots=True)
class Ranked:
    """Values that are equal, or within their margins of error, share a place."""

    place: int | None
    at: Record
    value: float | None
    cost: float | None = None
    availability: str | None = None
    reason: str = ""


@dataclass(slots=True)
class Difference:
    """The second rule set less the first, at one point of the other axes."""

    at: Record
    first: float | None
    second: float | None
    difference: float | None
    error: float | None = None  # the 95% margin, if either is simulated


@dataclass(slots=True)
class Flip:
    """The attacker's best values of `field` under each rule set, where they differ."""

    at: Record
    field: str
    first: list[object]
    second: list[object]


@dataclass(slots=True)
class BreakEven:
    """Between two values of a numeric axis, the result crosses a level, or the lead changes hands."""

    at: Record  # the other axes
    field: str
    before: float  # the last value that is clearly on the old side
    after: float  # the first that is clearly on the new one
    estimate: float  # by a straight line between cells
    level: float | None = None
    rising: bool | None = None
    among: str | None = None  # the axis on which the lead changes, from `behind` to `ahead`
    behind: list[object] | None = None
    ahead: list[object] | None = None


@dataclass
class Comparison(Answer):
    verdict: str
    measure: str
    scale: Scale
    axes: dict[str, list[object]]
    labels: dict[str, Label]  # each axis, in words
    cells: list[Cell]
    level: float | None
    break_even: list[BreakEven]
    ranking: list[Ranked] | None = None  # with one axis
    rule_sets: str | None = None  # the axis that holds two rule sets, if any; then also:
    differences: list[Difference] | None = None
    flips: list[Flip] | None = None
