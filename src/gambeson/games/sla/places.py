"""The six locations and Total Hits, lists by location as people type them, and the die for a random one."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gambeson.caches import cached
from gambeson.dice.notes import Rule
from gambeson.errors import InputError, LimitError
from gambeson.names import choose, plain_dashes, quoted

AIMED = Rule("Location", "ruling")
INVENTED_TABLE = Rule(
    "Location", "assumed", guess="the table is invented; a switch takes the one from your book"
)
OWN_TABLE = Rule("Location", "user", "locations")

Location = Literal["head", "torso", "left-arm", "right-arm", "left-leg", "right-leg"]

PLACES = ("head", "torso", "left arm", "right arm", "left leg", "right leg", "total")
PLACE_OF = {name.replace(" ", "-"): place for place, name in enumerate(PLACES)}
HEAD, TORSO, TOTAL = 0, 1, 6
LIMBS = (2, 3, 4, 5)
CRITICAL = (HEAD, TORSO, TOTAL)

USUAL_LOCATIONS = "head 1, torso 2-6, left arm 7, right arm 8, left leg 9, right leg 10"
MOST_FACES = 100

_ENTRY = re.compile(r"([^\d:=]*?)[\s:=]*([+-]?\d.*)?", re.DOTALL)
_FACES = re.compile(r"(\d{1,9})(?:\s*-\s*(\d{1,9}))?", re.ASCII)


class LocationTable(NamedTuple):
    """The places that can be hit, and the highest face of the die for each. One place needs no die."""

    places: tuple[int, ...]
    faces: tuple[int, ...] = (1,)
    rule: Rule = AIMED


def entries(field: str, text: str, example: str, total: bool = True) -> Iterator[tuple[int, str]]:
    """Each place in a list such as `torso 12, head 0`, with what follows its name."""
    names, seen = PLACES if total else PLACES[:TOTAL], set()
    for entry in filter(str.strip, re.split("[,;]", plain_dashes(text))):
        match = _ENTRY.fullmatch(entry.strip())
        if not match or not match[1]:
            raise InputError(field, f"{quoted(entry.strip())} names no location. Write it like {example}.")
        name = choose(field, match[1], names, "a location")
        if name in seen:
            raise InputError(field, f"the {name} is listed twice. Keep one.")
        seen.add(name)
        yield PLACES.index(name), match[2] or ""


@cached(64)
def read_table(text: str) -> LocationTable:
    field, example, rows = "rule.locations", "head 1, torso 2-6", []
    for place, figures in entries(field, text, example, total=False):
        match = _FACES.fullmatch(figures)
        if not match:
            raise InputError(field, f"the {PLACES[place]} needs its faces of the die, as in {example}.")
        rows.append((int(match[1]), int(match[2] or match[1]), place))
    rows.sort()
    tops = [top for _, top, _ in rows]
    if not rows or any(
        not below + 1 == low <= top for (low, top, _), below in zip(rows, [0, *tops], strict=False)
    ):
        raise InputError(field, f"each face of the die, from 1 up, needs one location, as in {example}.")
    if tops[-1] > MOST_FACES:
        raise LimitError(field, f"the die can have at most {MOST_FACES} faces.")
    rule = INVENTED_TABLE if text == USUAL_LOCATIONS else OWN_TABLE
    return LocationTable(tuple(place for _, _, place in rows), tuple(tops), rule)


_AIMED = {name: LocationTable((place,)) for name, place in PLACE_OF.items()}
_USUAL_TABLE = read_table(USUAL_LOCATIONS)


def aim_at(location: str, table: str) -> LocationTable:
    if location != "random":
        return _AIMED[location]
    return _USUAL_TABLE if table == USUAL_LOCATIONS else read_table(table)
