"""What a rule says about itself while it runs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeVar

from gambeson.caches import cached
from gambeson.errors import InputError
from gambeson.names import counted, naming

T = TypeVar("T")
Origin = Literal["article", "base", "ruling", "assumed", "user"]


@dataclass(frozen=True, eq=False, slots=True)
class Rule:
    """A rule's name and where it comes from.

    `guess` says what an assumed rule takes on trust, and `section` where an article states it.
    """

    name: str
    origin: Origin = "user"
    switch: str | None = None
    guess: str = ""
    section: str | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """One line of an explanation."""

    text: str
    rule: str
    origin: Origin
    switch: str | None
    section: str | None = None


class Remark(NamedTuple):
    kind: Literal["assumed", "warning"]
    text: str


class Skips(dict[Callable[..., Any], Callable[..., Any]]):
    """The steps whose results nobody will read, each with its stand-in. It hashes by identity, for the caches."""

    __hash__ = object.__hash__  # type: ignore[assignment]


NO_SKIPS = Skips()


class Notes:
    """Keeps warnings and assumptions and drops the explanation, so notes cost little while enumerating."""

    listening = False  # whether the explanation is kept
    skips = NO_SKIPS

    def __init__(self, skips: Skips = NO_SKIPS, shared_with: "Notes | None" = None) -> None:
        self.skips = skips
        self.remarks: dict[Remark | Rule, None] = shared_with.remarks if shared_with else {}

    def note(self, rule: Rule, text: str, *values: object) -> None:
        """Say what a rule did. `values` fill the `{}` in `text`; `{:die/dice}` counts."""
        if rule.origin == "assumed":
            self.remarks[rule] = None

    def explain(self, step: Callable[..., None], *args: object) -> None:
        """`step(*args, notes)` for a step that only writes the explanation."""
        if self.listening:
            step(*args, self)

    def stage(self, step: Callable[..., T], *args: object) -> T:
        """`step(*args, notes)`, for a step that a game's shortcuts may say is not always needed."""
        chosen: Callable[..., T] = self.skips.get(step, step)
        return chosen(*args, self)

    def once(self, step: Callable[..., T], *args: object) -> T:
        """`step(*args, notes)` for a step without dice, remembered unless it has to explain itself."""
        if self.listening:
            return step(*args, self)
        result, remarks = _quietly(step, args, self.skips)
        if remarks:
            self.remarks.update(remarks)
        return result  # type: ignore[no-any-return]

    def warn(self, text: str) -> None:
        self.remarks[Remark("warning", text)] = None

    def assume(self, text: str) -> None:
        self.remarks[Remark("assumed", text)] = None

    def needs(self, field: str, why: str) -> None:
        """Stop for want of a field. An explanation ends here with a warning; odds cannot go on."""
        raise InputError(field, f"{why}.")

    def add_remarks(self, remarks: Iterable[Remark | Rule]) -> None:
        for remark in remarks:
            self.remarks[remark] = None

    def said(self) -> tuple[list[str], list[str]]:
        """What was assumed, and the warnings."""
        assumed, warnings = [], []
        for remark in self.remarks:
            if isinstance(remark, Rule):
                assumed.append(f"{remark.name}: {remark.guess}" if remark.guess else remark.name)
            elif remark.kind == "assumed":
                assumed.append(remark.text)
            else:
                warnings.append(remark.text)
        return assumed, warnings


@cached(8192)
def _quietly(
    step: Callable[..., Any], args: tuple[object, ...], skips: Skips
) -> tuple[Any, dict[Remark | Rule, None]]:
    notes = Notes(skips)
    return step(*args, notes), notes.remarks


class _Spoken:
    """A value as a game master would read it out."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __format__(self, spec: str) -> str:
        value = self.value
        if isinstance(value, Fraction):
            value = int(value) if value.denominator == 1 else round(float(value), 2)
        if spec == "name":  # gear, or a list of it
            return naming().value(value)
        if "/" in spec:
            return counted(value, *spec.split("/"))
        return format(value, spec)


def spoken(text: str, values: tuple[object, ...]) -> str:
    """A note's text with its values filled in."""
    return text.format(*map(_Spoken, values)) if values else text
