"""Weapons, ammunition and armour."""

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import zip_longest
from typing import ClassVar

from gambeson.errors import InputError
from gambeson.games.sla import books
from gambeson.model.fields import field
from gambeson.model.gear import Item
from gambeson.names import quoted, squash

MOST = 1000  # of any rating
MOST_ROUNDS = 20  # in a burst

_FIGURES = re.compile(r"\d{1,4}(\s*[/,]\s*\d{1,4})*", re.ASCII)


def _figures(name: str, text: str | None) -> list[int]:
    if text and not _FIGURES.fullmatch(text):
        raise InputError(
            name, f"{quoted(text)} is not a figure for each rate of fire. Write it like 3 or 5/1."
        )
    return [int(each) for each in re.findall(r"\d+", text or "")]


class Weapon(Item):
    dmg: int | None = field(None, "Damage.", 0, MOST)
    pen: int | None = field(None, "Penetration.", -MOST, MOST)
    ad: int | None = field(None, "Armour damage.", 0, MOST)
    calibre: str | None = field(None, "For a gun: the ammunition that gives it its ratings.")
    clip: int | None = field(None, "Rounds in a full clip.", 1, MOST)
    rof: str | None = field(None, "Its rates of fire, in rounds.", example="5/1")
    recoil: str | None = field(None, "Its recoil at each of those rates.", example="8/2")

    headings: ClassVar = books.WEAPON_HEADINGS

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        return books.weapon_row(row)

    def check(self) -> None:
        rated = not self.calibre or (self.dmg, self.pen, self.ad) != (None, None, None)
        if rated and (self.dmg is None or self.pen is None):
            cause = "is needed, unless the weapon has a calibre and takes all its ratings from its load."
            raise InputError("dmg" if self.dmg is None else "pen", cause)
        if 0 in self.rates:
            raise InputError("rof", "a rate of fire is at least 1.")

    @cached_property
    def rates(self) -> dict[int, int]:
        """The recoil at each rate of fire; 0 where none is listed."""
        rates, recoils = _figures("rof", self.rof), _figures("recoil", self.recoil)
        if len(recoils) == 1:
            recoils *= len(rates)
        if len(recoils) > len(rates):
            raise InputError("recoil", "has more figures than there are rates of fire.")
        return dict(zip_longest(rates, recoils, fillvalue=0))


class Ammo(Item):
    calibre: str = field(..., "The guns that it fits.", example="10mm")
    dmg: int = field(..., "Damage.", 0, MOST)
    pen: int = field(..., "Penetration.", -MOST, MOST)
    ad: int | None = field(None, "Armour damage.", 0, MOST)

    headings: ClassVar = books.AMMO_HEADINGS
    named_from: ClassVar = "load"

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        return books.ammo_row(row)

    def outdates(self, sample: Item) -> bool:
        return isinstance(sample, Ammo) and squash(sample.calibre) == squash(self.calibre)


class Armour(Item):
    pv: int = field(..., "Protection Value.", 0, MOST)
    head: int | None = field(None, "ID of the helmet; empty if the head is bare.", 1, MOST)
    torso: int | None = field(None, "ID of the torso; empty if it is bare.", 1, MOST)
    arms: int | None = field(None, "ID of each arm; empty if they are bare.", 1, MOST)
    legs: int | None = field(None, "ID of each leg; empty if they are bare.", 1, MOST)
    vehicle: bool = field(False, "More vehicle than armour, so its wearer is never bruised.")

    headings: ClassVar = books.ARMOUR_HEADINGS

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        return books.armour_row(row)

    def check(self) -> None:
        if not any(self.ids):
            raise InputError("torso", "give the ID of each location that the armour covers.")

    @property
    def ids(self) -> tuple[int, ...]:
        """By location, with 0 where it leaves the wearer bare."""
        return tuple(
            each or 0 for each in (self.head, self.torso, self.arms, self.arms, self.legs, self.legs)
        )
