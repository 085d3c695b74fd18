"""Ratings, and lists by location, as people type them."""

import re
from collections.abc import Iterator

from gambeson.caches import cached
from gambeson.errors import InputError, LimitError
from gambeson.games.sla.attack import INVENTED_TABLE, OWN_TABLE, Aim
from gambeson.games.sla.body import PLACES, TOTAL
from gambeson.games.sla.fields import USUAL_LOCATIONS
from gambeson.games.sla.gear import MOST
from gambeson.games.sla.penetration import Ratings
from gambeson.names import choose, plain_dashes, quoted

PLACE_OF = {name.replace(" ", "-"): place for place, name in enumerate(PLACES)}
MOST_FACES = 100

_NUMBER = r"\s*([+-]?\d{1,9})\s*"
_RATINGS = re.compile(rf"{_NUMBER}/{_NUMBER}(?:/{_NUMBER})?", re.ASCII)
_ONLY_FIGURES = re.compile(r"[\d\s/+.,-]+")
_PV = re.compile(rf"(?:pv)?{_NUMBER}", re.ASCII | re.IGNORECASE)
_ENTRY = re.compile(r"([^\d:=]*?)[\s:=]*([+-]?\d.*)?", re.DOTALL)
_DAMAGE = re.compile(r"(\d{1,9})\s*(lethal|blunt|l|b)\s*", re.ASCII | re.IGNORECASE)
_FACES = re.compile(r"(\d{1,9})(?:\s*-\s*(\d{1,9}))?", re.ASCII)


@cached(4096)
def read_ratings(field: str, text: str) -> Ratings | None:
    """DMG/PEN/AD, or None for what can only be a name."""
    tidy = plain_dashes(text)
    match = _RATINGS.fullmatch(tidy)
    if not match:
        if _ONLY_FIGURES.fullmatch(tidy):
            raise InputError(field, f"{quoted(text)} is not DMG/PEN/AD. Write it like 5/4/3.")
        return None
    dmg, pen, ad = int(match[1]), int(match[2]), None if match[3] is None else int(match[3])
    if min(dmg, ad or 0) < 0:
        raise InputError(field, f"in {quoted(text)}, only PEN can be below 0.")
    if max(dmg, abs(pen), ad or 0) > MOST:
        raise LimitError(field, f"{quoted(text)} is past the limit of {MOST} for a rating.")
    return Ratings(dmg, pen, ad)


def read_points(field: str, text: str, what: str) -> int | None:
    """A PV or an ID, or None for what is not a number."""
    match = _PV.fullmatch(plain_dashes(text))
    if not match:
        return None
    if int(match[1]) < 0:
        raise InputError(field, f"{what} cannot be below 0.")
    if int(match[1]) > MOST:
        raise LimitError(field, f"{quoted(text)} is past the limit of {MOST} for {what}.")
    return int(match[1])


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


@cached(1024)
def read_taken(text: str) -> tuple[tuple[int, int, int], ...]:
    """(place, lethal, blunt) for each entry."""
    found, example = [], "torso 3L 2B"
    for place, figures in entries("taken", text, example):
        kinds = {kind[0].lower(): int(number) for number, kind in _DAMAGE.findall(figures)}
        if not kinds or _DAMAGE.sub("", figures, len(kinds)):
            cause = f"give the {PLACES[place]}'s lethal and blunt damage once each, as in {example}."
            raise InputError("taken", cause)
        found.append((place, kinds.get("l", 0), kinds.get("b", 0)))
    return tuple(found)


@cached(1024)
def read_ids(text: str) -> tuple[tuple[int, int], ...]:
    """(place, ID) for each entry."""
    found, example = [], "torso 12, head 0"
    for place, figures in entries("armour_id", text, example, total=False):
        points = read_points("armour_id", figures, "an ID")
        if points is None:
            raise InputError("armour_id", f"the {PLACES[place]} needs a whole number, as in {example}.")
        found.append((place, points))
    return tuple(found)


def read_places(field: str, text: str) -> list[int]:
    found = list(entries(field, text, "left arm, right leg"))
    if any(figures for _, figures in found):
        raise InputError(field, "takes locations only, as in left arm, right leg.")
    return [place for place, _ in found]


@cached(64)
def read_table(text: str) -> Aim:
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
    return Aim(tuple(place for _, _, place in rows), tuple(tops), rule)
