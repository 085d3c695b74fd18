"""A weapon is data. Its family says which of the article's rules it follows."""

from typing import Literal

from gambeson.dice.notation import read_damage
from gambeson.dice.sums import Sum
from gambeson.errors import InputError, LimitError
from gambeson.games.ft.notation import ARCS, is_none, read_list, read_numbers
from gambeson.model.fields import field, refuse
from gambeson.model.gear import Item
from gambeson.model.wording import choice_text, control

Family = Literal[
    "beam", "multi-point", "k-gun", "scatter", "heavy-beam", "point", "area", "plain-dice", "needle"
]
Defence = Literal["pds", "beam", "k-gun", "scattergun"]
Quarry = Literal["salvo", "missile", "heavy-missile", "bolt", "antimatter", "fighter", "heavy-fighter"]
Mode = Literal["standard", "half", "piercing"]

MOST_DAMAGE = 60

# The figures that only some families read.
_READ_BY = {
    "damage": ("multi-point", "k-gun", "point"),
    "to_hit": ("k-gun", "point"),
    "rerolls": ("beam", "multi-point", "scatter"),
    "screened": ("beam", "multi-point", "area"),
    "lands": ("multi-point", "k-gun", "heavy-beam", "point", "area"),
    "salvo": ("point",),
    "blast": ("area",),
    "bonus": ("beam",),
    "face_damage": ("point",),
}


class Weapon(Item):
    family: Family = field(..., "Which of the article's rules it follows.")
    band: int = field(..., "MU in each range band.", 1, 1000)
    dice: str = field("1", "Dice or shots in each band, nearest first.", example="3/2/1")
    to_hit: str | None = field(None, "The roll that hits in each band.", example="2/3/4/5/6")
    damage: str | None = field(None, "Damage of one hit; for a K-gun, its class.", example="1d6")
    lands: Mode = field("standard", "How a hit is shared between armour boxes and hull.")
    rerolls: bool = field(False, "A 6 earns another die.")
    screened: bool = field(False, "Screens work against it.")
    salvo: bool = field(False, "A die gives the number of missiles on target.")
    marker: bool = field(False, "It is placed as a marker, which point defence can shoot at.")
    shot_at_as: Quarry | None = field(None, "What point defence needs to stop it, if not its family's usual.")
    defends_as: Defence | None = field(None, "The kind of point defence that it can serve as.")
    endurance: int | None = field(
        None, "For a fighter group: turns of combat. Its dice are its fighters.", 1, 99
    )
    dogfight: Literal["usual", "good", "poor"] = field("usual", "How a fighter group does against fighters.")
    against_ships: bool = field(True, "It can attack ships.")
    bonus: int = field(0, "Added to each beam die.", 0, 5)
    face_damage: bool = field(False, "The die that hits is also the damage.")
    blast: int | None = field(None, "Its dice fall off from the burst, in steps of this many MU.", 1, 100)
    nearest: int = field(0, "The least range at which it works.", 0, 1000)
    supply: Literal["endless", "one-shot", "magazine"] = field("endless", "What limits its shots.")
    recharge: int = field(0, "Turns that it sits out after firing.", 0, 20)
    mass: int | None = field(None, "Its MASS, with the fewest arcs.", 0, 1000)
    arc_mass: int = field(0, "MASS for each arc past the first, where that is repriced.", 0, 100)
    mass_by_arcs: str | None = field(None, "Its MASS with one arc, two and so on.", example="2/2/2/3/3/3")
    most_arcs: int = field(6, "The most arcs that a refit may give it.", 1, 6)
    repriced: Literal["no", "k-gun", "torpedo"] = field("no", "Which screen-skipper options apply to it.")

    def dice_by_band(self) -> tuple[int, ...]:
        return read_numbers("dice", self.dice, "3/2/1", 20, 40)

    def needs_by_band(self) -> tuple[int, ...]:
        return read_numbers("to_hit", self.to_hit, "2/3/4/5/6", 20, 6) if self.to_hit else ()

    def hit_damage(self) -> Sum:
        return read_damage("damage", self.damage or "0")

    def mass_with(self, arcs: tuple[str, ...] | None) -> int | None:
        """A weapon with no arcs written covers all six if it can, and otherwise the fewest."""
        if self.mass_by_arcs:
            masses = read_numbers("mass_by_arcs", self.mass_by_arcs, "2/2/2/3/3/3", 6, 1000)
            return masses[min(len(arcs), len(masses)) - 1] if arcs else masses[-1 if masses[5:] else 0]
        return None if self.mass is None else self.mass + self.arc_mass * (len(arcs or "F") - 1)

    def covers(self, arcs: tuple[str, ...] | None) -> bool:
        """Whether it can be built with this many arcs. With none written it would bear all round."""
        if self.mass_by_arcs:
            return len(arcs or ARCS) <= self.mass_by_arcs.count("/") + 1
        return self.most_arcs >= len(arcs or ARCS)

    @property
    def quarry(self) -> Quarry | None:
        """What it is to point defence, if that can shoot at it."""
        if self.endurance:
            return self.shot_at_as or "fighter"
        if not self.marker:
            return None
        return self.shot_at_as or ("salvo" if self.salvo else "bolt" if self.family == "area" else "missile")

    def check(self) -> None:
        if is_none(self.name):
            raise InputError("name", "stands for no weapons at all. Choose another.")
        if set(self.name) & set(",;@#:\n") or read_list("name", self.name)[0].number:
            raise InputError("name", "cannot start or end with a count, or hold any of , ; @ # :")
        for name, families in _READ_BY.items():
            if self.family not in families:
                refuse(self, (name,), f"means nothing to the {choice_text(self.family)} family")
        if not self.quarry:
            refuse(self, ("shot_at_as",), "is for a marker or a fighter group")
        if self.endurance and (len(self.dice_by_band()) > 1 or self.marker or self.supply != "endless"):
            raise InputError("endurance", "is for a fighter group: one number of dice, no marker, no supply.")
        if self.face_damage and (self.damage or self.salvo or not self.to_hit):
            raise InputError(
                "face_damage", f"needs {control('to_hit')}, and takes the place of damage and salvo."
            )
        self.mass_with(None)
        if self.family in _READ_BY["damage"] and not (self.damage or self.face_damage):
            raise InputError(
                "damage", f"is needed in the {choice_text(self.family)} family, such as 4 or 1d6."
            )
        damage = self.hit_damage()
        totals, endless = damage.distribution()
        if totals[0][0] < 0:
            raise InputError("damage", "cannot come to less than 0.")
        if endless or totals[-1][0] > MOST_DAMAGE:
            raise LimitError("damage", f"can pass the limit of {MOST_DAMAGE} for one hit.")
        if self.family == "k-gun" and (damage.parts or not damage.flat):
            raise InputError("damage", "is a K-gun's class: a whole number, such as 4.")
        bands, needs = len(self.dice_by_band()), self.needs_by_band()
        if needs and bands not in (1, len(needs)):
            raise InputError(
                "dice", f"needs one number, or one for each of the {len(needs)} bands of {control('to_hit')}."
            )
        if self.family == "heavy-beam" and (bands > 1 or self.dice_by_band()[0] > 12):
            raise InputError("dice", "is one number up to 12 for a heavy beam, whose dice fade with range.")
        if self.repriced != "no" and (self.mass is None or self.cost is None):
            raise InputError("repriced", "needs the weapon's mass and cost.")
