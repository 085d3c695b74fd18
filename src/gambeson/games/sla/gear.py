"""Weapons, ammunition and armour."""

from gambeson.errors import InputError
from gambeson.model.fields import field
from gambeson.model.gear import Item

MOST = 1000  # of any rating


class Weapon(Item):
    dmg: int | None = field(None, "Damage.", 0, MOST)
    pen: int | None = field(None, "Penetration.", -MOST, MOST)
    ad: int | None = field(None, "Armour damage.", 0, MOST)
    calibre: str | None = field(None, "For a gun, which takes its ratings from its ammunition.")
    clip: int | None = field(None, "Rounds in a full clip.", 1, MOST)

    def check(self) -> None:
        if self.calibre and (self.dmg, self.pen, self.ad) != (None, None, None):
            raise InputError(
                "calibre", "a gun takes DMG, PEN and AD from its ammunition. Give one or the other."
            )
        if not self.calibre and (self.dmg is None or self.pen is None):
            raise InputError(
                "dmg" if self.dmg is None else "pen", "is needed, unless the weapon has a calibre."
            )


class Ammo(Item):
    calibre: str = field(..., "The guns that it fits.", example="10mm")
    dmg: int = field(..., "Damage.", 0, MOST)
    pen: int = field(..., "Penetration.", -MOST, MOST)
    ad: int | None = field(None, "Armour damage.", 0, MOST)


class Armour(Item):
    pv: int = field(..., "Protection Value.", 0, MOST)
    head: int | None = field(None, "ID of the helmet; empty if the head is bare.", 1, MOST)
    torso: int | None = field(None, "ID of the torso; empty if it is bare.", 1, MOST)
    arms: int | None = field(None, "ID of each arm; empty if they are bare.", 1, MOST)
    legs: int | None = field(None, "ID of each leg; empty if they are bare.", 1, MOST)
    vehicle: bool = field(False, "More vehicle than armour, so its wearer is never bruised.")

    def check(self) -> None:
        if not any(self.ids):
            raise InputError("torso", "give the ID of each location that the armour covers.")

    @property
    def ids(self) -> tuple[int, ...]:
        """By location, with 0 where it leaves the wearer bare."""
        return tuple(
            each or 0 for each in (self.head, self.torso, self.arms, self.arms, self.legs, self.legs)
        )
