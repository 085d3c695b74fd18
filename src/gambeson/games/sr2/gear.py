"""Armour, vehicles and barrier materials."""

import re
from collections.abc import Mapping
from typing import ClassVar, get_args

from gambeson.caches import cached
from gambeson.dice.notes import Origin
from gambeson.errors import InputError, LimitError
from gambeson.games.sr2.codes import MOST_DICE, MOST_RATING
from gambeson.model.fields import field
from gambeson.model.gear import Item
from gambeson.names import quoted

_RATINGS = re.compile(r"(\d{1,9})(?:\s*/\s*(\d{1,9}))?", re.ASCII)


def read_ratings(field: str, text: str) -> tuple[int, int]:
    """Ballistic and Impact from `5/3`. One number is both."""
    found = _RATINGS.fullmatch(text)
    if not found:
        raise InputError(field, f"{quoted(text)} is not a rating. Write it like 5/3, or 6 for both.")
    ballistic, impact = int(found[1]), int(found[2] or found[1])
    if max(ballistic, impact) > MOST_RATING:
        raise LimitError(field, f"{quoted(text)} is past the limit of {MOST_RATING}.")
    return ballistic, impact


class Gear(Item):
    """An item whose figures may come from more than one source."""

    other_origins: str = field(
        "", "Figures that have another origin, like 'base: power, cost; ruling: breaking'."
    )

    def origin_of(self, figure: str) -> Origin:
        return self.origin if self.origin == "user" else _origins(self.other_origins).get(figure, self.origin)


@cached(256)
def _origins(other_origins: str) -> dict[str, Origin]:
    found: dict[str, Origin] = {}
    for part in other_origins.split(";"):
        word, _, figures = part.partition(":")
        for origin in get_args(Origin):
            if origin == word.strip():
                found |= dict.fromkeys(map(str.strip, figures.split(",")), origin)
    return found


class Armour(Item):
    rating: str | None = field(None, "Ballistic/Impact.", example="5/3")
    ballistic: int | None = field(None, "The Ballistic rating, if it is given apart.", 0, MOST_RATING)
    impact: int | None = field(None, "The Impact rating, if it is given apart.", 0, MOST_RATING)
    hardened: bool = field(False, "Stops any round whose Power does not beat it.")
    adds: bool = field(False, "Adds to other armour, as a helmet does.")

    headings: ClassVar = {
        "B": "ballistic",
        "Bal": "ballistic",
        "I": "impact",
        "Imp": "impact",
    } | dict.fromkeys(("B/I", "Ballistic/Impact", "Armour Rating", "Ratings"), "rating")

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        """Books print a helmet's ratings as +1."""
        signed = [name for name in ("rating", "ballistic", "impact") if "+" in row.get(name, "")]
        plain = {name: row[name].replace("+", "") for name in signed}
        return {"adds": True, **row, **plain} if signed else row

    @property
    def ratings(self) -> tuple[int, int]:
        ballistic, impact = read_ratings("rating", self.rating or "0")
        return (
            ballistic if self.ballistic is None else self.ballistic,
            impact if self.impact is None else self.impact,
        )

    def check(self) -> None:
        if self.rating is None and self.ballistic is None and self.impact is None:
            raise InputError("rating", "is needed, such as 5/3. Or give ballistic and impact.")
        read_ratings("rating", self.rating or "0")

    @property
    def compared(self) -> bool:
        return not self.adds

    @property
    def summary(self) -> str:
        ballistic, impact = self.ratings
        hardened = ", hardened" if self.hardened else ""
        return f"{ballistic}/{impact}{hardened}{', adds to other armour' if self.adds else ''}"


class Vehicle(Item):
    body: int = field(..., "Its Body.", 1, MOST_DICE)
    armour: int = field(0, "Its armour.", 0, MOST_RATING)

    headings: ClassVar = {"B/A": "body_and_armour", "Body/Armour": "body_and_armour", "Bod": "body"}

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        if both := row.pop("body_and_armour", None):
            if "/" not in both:
                raise InputError("body", f"{quoted(both)} needs Body and armour, like 3/6.")
            return row | dict(zip(("body", "armour"), read_ratings("body", both), strict=True))
        return row

    @property
    def summary(self) -> str:
        return f"Body {self.body}, armour {self.armour}"


class Material(Item):
    rating: int = field(..., "Its Barrier Rating.", 0, MOST_RATING)
    clear: bool = field(False, "Can be seen through.")

    @property
    def summary(self) -> str:
        return f"{self.rating}{', clear' if self.clear else ''}"
