"""Ratings, and lists by location, as people type them."""

import re

from gambeson.caches import cached
from gambeson.errors import InputError, LimitError
from gambeson.games.sla.gear import MOST
from gambeson.games.sla.penetration import Ratings
from gambeson.games.sla.places import PLACES, entries
from gambeson.names import plain_dashes, quoted

_NUMBER = r"\s*([+-]?\d{1,9})\s*"
_RATINGS = re.compile(rf"{_NUMBER}/{_NUMBER}(?:/{_NUMBER})?", re.ASCII)
_ONLY_FIGURES = re.compile(r"[\d\s/+.,-]+")
_PV = re.compile(rf"(?:pv)?{_NUMBER}", re.ASCII | re.IGNORECASE)
_DAMAGE = re.compile(r"(\d{1,9})\s*(lethal|blunt|l|b)\s*", re.ASCII | re.IGNORECASE)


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


def read_damage(text: str) -> tuple[int, int] | None:
    """`3L 2B` or `2 blunt` as lethal and blunt damage, or None unless each kind is given at most once."""
    kinds = {kind[0].lower(): int(number) for number, kind in _DAMAGE.findall(text)}
    if not kinds or _DAMAGE.sub("", text, len(kinds)):
        return None
    return kinds.get("l", 0), kinds.get("b", 0)


@cached(1024)
def read_taken(text: str) -> tuple[tuple[int, int, int], ...]:
    """(place, lethal, blunt) for each entry."""
    found, example = [], "torso 3L 2B"
    for place, figures in entries("taken", text, example):
        if (damage := read_damage(figures)) is None:
            cause = f"give the {PLACES[place]}'s lethal and blunt damage once each, as in {example}."
            raise InputError("taken", cause)
        found.append((place, *damage))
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
