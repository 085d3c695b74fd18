"""Weapons and armour as catalogue items."""

import re
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from gambeson.caches import cached
from gambeson.dice.notation import read_damage
from gambeson.errors import InputError
from gambeson.games.d20 import books
from gambeson.model.fields import field
from gambeson.model.gear import Item
from gambeson.names import quoted

_RATING = re.compile(r"(\d{1,3})\s*/\s*\+?\s*(\d{1,3})", re.ASCII)


class Rating(NamedTuple):
    dr: int
    drt: int


@cached(1024)
def read_rating(name: str, text: str) -> Rating:
    if text == "0":
        return Rating(0, 1)
    found = _RATING.fullmatch(text)
    if not found:
        raise InputError(name, f"{quoted(text)} is not a DR/DRT. Write it like 10/+3.")
    dr, drt = map(int, found.groups())
    if dr and not drt:
        raise InputError(name, f"{quoted(text)} has a DRT of 0, which the rule divides by. The least is +1.")
    return Rating(dr, drt or 1)


class Weapon(Item):
    damage: str = field(..., "Damage dice.", example="2d10")
    drp: int = field(0, "Damage Reduction Penetration.", 0, 100)
    threat: int = field(20, "The lowest natural roll that threatens a critical.", 2, 20)
    multiplier: int = field(2, "Times that a critical rolls the damage.", 1, 5)
    increment: int | None = field(None, "Range increment in feet.", 1, 10_000)
    magazine: int | None = field(None, "Rounds that it holds.", 1, 10_000)
    firearm: bool = field(False, "Can double tap.")
    automatic: bool = field(False, "Can fire a burst, and autofire.")
    burst_rounds: int = field(5, "Rounds in a burst.", 2, 100)
    mastercraft: int = field(0, "Its own bonus to hit.", 0, 5)
    ignores_armour: bool = field(False, "Armour's DR does not apply.")
    energy: bool = field(False, "Fire or other energy, which a Tough hero's DR does not stop.")
    nonlethal: bool = field(False, "Dazes or knocks out, and takes no hit points.")

    headings: ClassVar = books.WEAPON_HEADINGS
    dashes: ClassVar = ("critical", "rate of fire")

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        return books.weapon_row(row)

    def check(self) -> None:
        read_damage("damage", self.damage)


class Armour(Item):
    rating: str | None = field(None, "DR/DRT.", example="10/+3")
    untrained_rating: str | None = field(None, "DR/DRT for a wearer who is not proficient.")
    bonus: int | None = field(None, "Bonus to Defense in plain d20 Modern.", 0, 100)
    untrained_bonus: int | None = field(None, "That bonus for a wearer who is not proficient.", 0, 100)
    max_dex: int | None = field(None, "The most Dexterity bonus that Defense may include.", 0, 100)
    penalty: int | None = field(None, "Armour penalty to skills.", -100, 0)

    headings: ClassVar = books.ARMOUR_HEADINGS

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        return books.armour_row(row)

    def check(self) -> None:
        if self.rating is None and self.bonus is None:
            raise InputError("rating", "is needed, such as 10/+3, unless the armour has a bonus.")
        for name in ("rating", "untrained_rating"):
            if getattr(self, name) is not None:
                read_rating(name, getattr(self, name))
