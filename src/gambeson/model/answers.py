"""Answers as data. Their attributes are their JSON keys."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from math import sqrt
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from typing_extensions import TypeVar

import gambeson
from gambeson.dice.notes import Step

Method = Literal["exact", "simulated"]
Progress = Callable[[int, int], None]  # (work done, work in all); it may raise, to stop the work


class Effect(NamedTuple):
    """The least that a game's `roll` can return."""

    outcome: str
    damage: int = 0


class Record(dict[str, Any]):
    """A dict whose keys are also attributes."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


class Result(dict[str, Any]):
    """What one attack came to. A game's subclass names the further figures that its `report` gives."""

    outcome: str
    damage: int

    if not TYPE_CHECKING:  # so that a type checker knows only the declared names

        def __getattr__(self, name: str) -> Any:
            if name in self or name in type(self).__annotations__:
                return self.get(name)
            raise AttributeError(name)


R = TypeVar("R", bound=Result, default=Any, covariant=True)


def plain(value: Any) -> Any:
    """`value` as dicts, lists and scalars."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        # A distribution holds hundreds of floats, which are not worth a call each.
        return {key: each if type(each) is float else plain(each) for key, each in value.items()}
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    return [plain(each) for each in value]


class Shown:
    """Anything that prints as text, displays in a notebook and turns into JSON."""

    def as_dict(self) -> dict[str, Any]:
        return dict(plain(self))

    def to_json(self) -> str:
        return json.dumps(self.as_dict(), indent=2)

    def to_markdown(self) -> str:
        return gambeson.render(self, "markdown")

    def to_csv(self) -> str:
        return gambeson.render(self, "csv")

    def __str__(self) -> str:
        return gambeson.render(self, "text")

    def _repr_html_(self) -> str:
        return gambeson.render(self, "html")


@dataclass
class Answer(Shown):
    game: str
    question: Record
    defaults: Record
    assumed: list[str]
    warnings: list[str]


@dataclass
class Hit(Answer, Generic[R]):
    result: R
    target: Record
    attacker: Record
    down: bool | None
    steps: list[Step]
    rolls: dict[str, int | list[int]]
    faces: dict[str, str]
    seed: int


@dataclass(slots=True)
class Spread:
    """The odds of one measure."""

    mean: float
    distribution: dict[int, float]

    @classmethod
    def of(cls, chances: dict[int, float]) -> "Spread":
        distribution, mean = {}, 0.0
        for value in sorted(chances):
            distribution[+value] = chance = chances[value]  # + turns True into 1
            mean += value * chance
        return cls(mean, distribution)

    @classmethod
    def summed(cls, chances: Iterable[tuple[int, float]]) -> "Spread":
        """From values that may repeat."""
        totals: dict[int, float] = {}
        for value, chance in chances:
            totals[value] = totals[value] + chance if value in totals else chance
        return cls.of(totals)

    @classmethod
    def counted(cls, tally: Mapping[int, int], runs: int) -> "Spread":
        return cls.of({value: times / runs for value, times in tally.items()})

    def margin(self, runs: int) -> float:
        """The 95% margin of the mean, if this came from `runs` simulated runs."""
        variance = sum((value - self.mean) ** 2 * chance for value, chance in self.distribution.items())
        return 1.96 * sqrt(variance / runs)

    def at_least(self, value: int) -> float:
        return min(1.0, sum(chance for each, chance in self.distribution.items() if each >= value))


@dataclass
class Odds(Answer):
    method: Method
    measures: dict[str, Spread]
    down_by: dict[int, float] | None
    omitted: float
    error: float | None = None
    runs: int | None = None
    seed: int | None = None


@dataclass
class Report(Shown):
    """A workshop tool's findings: named figures, any rows of a table, any drawing, and a sentence to lead with."""

    result: Record
    rows: list[dict[str, Any]] = field(default_factory=list)
    svg: str | None = None
    verdict: str = ""


@dataclass
class Worked(Answer):
    verdict: str
    tool: str
    result: Record
    rows: list[dict[str, Any]]
    steps: list[Step]
    svg: str | None
    seed: int | None
