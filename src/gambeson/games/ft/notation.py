"""Lists as players write them: `2x beam-3@FP-FS, mkp` for weapons, `6/3` for layers and range bands."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.errors import InputError, LimitError
from gambeson.model.wording import advice, value_text
from gambeson.names import choose, plain_dashes, quoted, spaced

ARCS = ("F", "FS", "AS", "A", "AP", "FP")  # clockwise from the bow
MOST_WEAPONS = 1000

Counts = tuple[tuple[str, int], ...]  # how many of each mount, by label

_COUNT_FIRST = re.compile(r"([0-9]{1,9})(?: ?[x\u00d7*] ?| )(.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+) [x\u00d7*] ?([0-9]{1,9})", re.IGNORECASE)
_BAD_COUNT = re.compile(r"[-+./0-9]+x (.+)")
_NUMBERS = re.compile(r"[0-9]{1,9}( ?/ ?[0-9]{1,9})*")


class Listed(NamedTuple):
    name: str
    number: int | None  # None where no count was written
    arcs: tuple[str, ...] | None
    magazine: int = 0  # which of several feeds it, counted from 1: `salvo-launcher@FP-FS/2`


def is_none(text: str | None) -> bool:
    """Whether a list is given as empty, where leaving it out would mean the ship's own."""
    return text is not None and text.strip().lower() == "none"


@cached(1024)
def read_list(field: str, text: str) -> tuple[Listed, ...]:
    if is_none(text):
        return ()
    entries = (" ".join(entry.split()) for entry in re.split("[,;\n]", plain_dashes(text)))
    listed = tuple(_read_entry(field, entry) for entry in entries if entry)
    if sum(each.number or 1 for each in listed) > MOST_WEAPONS:
        raise LimitError(field, f"lists more than {MOST_WEAPONS} weapons.")
    return listed


def _read_entry(field: str, entry: str) -> Listed:
    name, number = entry, None
    if found := _COUNT_FIRST.fullmatch(entry):
        name, number = found[2], int(found[1])
    elif found := _COUNT_LAST.fullmatch(entry):
        name, number = found[1], int(found[2])
    elif found := _BAD_COUNT.fullmatch(entry):
        name, number = found[1], 0
    if number == 0:
        called = value_text(name.partition("@")[0])
        raise InputError(field, f"{called} needs a count of 1 or more, as a whole number.")
    name, marked, arcs = name.partition("@")
    if not marked:
        return Listed(name, number, None)
    arcs, _, magazine = arcs.partition("/")
    if not re.fullmatch("([1-9][0-9]?)?", magazine.strip()):
        on_page = f"the magazine of {value_text(name.strip())} needs a number from 1 to 99."
        in_shell = f"{quoted(entry)} needs a magazine's number after the slash, as in @FP-FS/2."
        raise InputError(field, advice(in_shell, on_page))
    if "+" in arcs:
        raise InputError(field, f"the arcs of {value_text(name.strip())} must be side by side.")
    first, _, last = arcs.partition("-")
    start, end = (
        ARCS.index(choose(field, arc.strip(), ARCS, "a fire arc")) for arc in (first, last or first)
    )
    return Listed(
        name.strip(), number, arcs_from(ARCS[start], (end - start) % 6 + 1), int(magazine.strip() or 0)
    )


def arcs_from(left: str, number: int) -> tuple[str, ...]:
    start = ARCS.index(left) if number < 6 else 0
    return (ARCS + ARCS)[start : start + number]


def label_of(name: str, arcs: tuple[str, ...] | None, magazine: int = 0) -> str:
    if magazine:
        return f"{name}@{(arcs or ARCS)[0]}-{(arcs or ARCS)[-1]}/{magazine}"
    if arcs is None or arcs == ARCS:
        return name
    return f"{name}@{arcs[0]}-{arcs[-1]}" if arcs[1:] else f"{name}@{arcs[0]}"


def written(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{number}x {label}" if number > 1 else label for label, number in counts if number)


def plainly(text: str) -> str:
    """A list of things that are in no catalogue. A page spaces their names, and the shell keeps them fit to type."""
    return advice(
        text, ", ".join(written([(spaced(each.name), each.number or 1)]) for each in read_list("", text))
    )


def added(counts: Counts, more: Iterable[tuple[str, int]]) -> Counts:
    """Sorted, and without zeros, so that equal states compare equal."""
    total = dict(counts)
    for label, number in more:
        total[label] = total.get(label, 0) + number
    return tuple(sorted(each for each in total.items() if each[1]))


def count_of(counts: Counts, label: str) -> int:
    for each, number in counts:
        if each == label:
            return number
    return 0


@cached(1024)
def read_numbers(field: str, text: str, example: str, most: int, highest: int) -> tuple[int, ...]:
    if not _NUMBERS.fullmatch(text):
        in_shell = f"{quoted(text)} is not whole numbers between slashes, such as {example}."
        raise InputError(field, advice(in_shell, "needs a whole number in each box."))
    numbers = tuple(map(int, text.split("/")))
    if len(numbers) > most or max(numbers) > highest:
        raise LimitError(field, f"{quoted(text)} is past the limit of {most} numbers, each up to {highest}.")
    return numbers


def slashed(numbers: Iterable[int]) -> str:
    return "/".join(map(str, numbers))


class Slashed(tuple[int, ...]):
    """Numbers for a note, which are written out only if someone reads it."""

    def __format__(self, spec: str) -> str:
        return slashed(self)
