"""Weapons, armour and barrier materials."""

import re

from gambeson.errors import InputError, LimitError
from gambeson.games.sr2.codes import MOST_RATING, read_code
from gambeson.games.sr2.guns import GunName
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


class Weapon(Item):
    damage: str = field(..., "Its damage code.", example="9M")
    gun: GunName | None = field(None, "Its class, which sets its ranges.")
    ammo: str | None = field(None, "What it fires unless told.")
    automatic: bool | None = field(None, "Whether it can fire bursts.")
    clip: int | None = field(None, "How many rounds it holds.", 1, 1000)
    calibre: str = field("", "Its calibre.")
    grams: int | None = field(None, "What ten of its regular rounds weigh.", 1, 100_000)

    def check(self) -> None:
        read_code("damage", self.damage)

    @property
    def summary(self) -> str:
        words: list[object] = [
            self.damage,
            self.gun,
            self.ammo and f"fires {self.ammo}",
            self.automatic and "automatic",
        ]
        words += [self.clip and f"holds {self.clip}", self.calibre, self.grams and f"{self.grams} g for 10"]
        return ", ".join(str(word) for word in words if word)


class Armour(Item):
    rating: str = field(..., "Ballistic/Impact.", example="5/3")
    hardened: bool = field(False, "Stops any round whose Power does not beat it.")
    adds: bool = field(False, "Adds to other armour, as a helmet does.")

    def check(self) -> None:
        read_ratings("rating", self.rating)

    @property
    def compared(self) -> bool:
        return not self.adds

    @property
    def summary(self) -> str:
        return self.rating + ", hardened" * self.hardened + ", adds to other armour" * self.adds


class Material(Item):
    rating: int = field(..., "Its Barrier Rating.", 0, MOST_RATING)
    clear: bool = field(False, "Can be seen through.")

    @property
    def summary(self) -> str:
        return f"{self.rating}{', clear' * self.clear}"
