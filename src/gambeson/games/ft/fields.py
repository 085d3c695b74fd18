"""What a Full Thrust question is made of."""

from typing import Any, Literal

from gambeson.games.ft.designs import MOST_HULL, MOST_MASS
from gambeson.games.ft.ftlibship import read_ship_file
from gambeson.model.fields import Fields, field

Design = str | dict[str, Any] | None  # a name from the catalogue, or what a ship file held


def ship_field(help: str, default: Any = None) -> Any:
    return field(default, help, gear="ship", file=read_ship_file, example="sample-cruiser")


class Attack(Fields):
    weapon: str | None = field(
        None,
        "The weapons, in the order that they fire.",
        common=True,
        gear="weapon",
        commas=True,
        example="2x beam-3, k-gun-4, pulse-torpedo",
    )
    range: float | None = field(None, "MU to the target. Every attack needs it.", 0, 1000, common=True)
    attacker_ship: Design = ship_field("The firing ship: a name, or an ftLibShip file (fleet.json#Name).")
    arc: Literal["F", "FS", "AS", "A", "AP", "FP"] | None = field(None, "The arc that the target is in.")
    only: str | None = field(None, "Fire these and hold the rest.", commas=True, example="beam-3, 1x mkp")
    pulsers: Literal["close", "medium", "long"] | None = field(
        None, "The setting of pulsers that have none.", tied="weapon"
    )
    burst: float = field(0, "MU from an area weapon's marker to the target.", 0, 100)
    shot_down: int = field(0, "Missiles or dice that point defence takes from each marker.", 0, 40)
    salvoes: int | None = field(None, "Salvoes that the magazines hold when full.", 0, 1000, tied="weapon")
    spent: str | None = field(
        None,
        "One-shot weapons and salvoes already fired.",
        state=True,
        commas=True,
        tied="weapon",
        example="2x mkp",
    )
    recharging: str | None = field(
        None,
        "Weapons that are recharging, each with the turn ends that it must wait.",
        state=True,
        commas=True,
        tied="weapon",
        example="plasma-bolt-3:1",
    )
    attacker_lost: str | None = field(
        None,
        "The firing ship's knocked-out weapons.",
        state=True,
        tied="weapon",
        commas=True,
        example="beam-3",
    )


class Target(Fields):
    integral: int | None = field(None, "The class of Integral Armor: 0 to 3.", 0, 5, common=True)
    screens: int | None = field(None, "Screen generators, each one level: 0 to 3.", 0, 5, common=True)
    armour: str | None = field(None, "Armour boxes, outermost layer first.", common=True, example="6/3")
    hull: int | None = field(None, "Hull boxes when undamaged.", 1, MOST_HULL, common=True, size=True)
    rows: int | None = field(None, "Rows of hull boxes: 4 unless given.", 1, 6)
    mass: int | None = field(None, "Total MASS, to check that Integral Armor fits.", 1, MOST_MASS)
    ship: Design = ship_field("The target: a name, or an ftLibShip file (fleet.json#Name).")
    systems: str | None = field(
        None,
        "The target's weapons, which threshold checks can knock out.",
        own="weapon",
        commas=True,
        example="2x beam-3, pulse-torpedo",
    )
    hull_damage: int = field(0, "Hull boxes already crossed off.", 0, 1_000_000, state=True)
    armour_damage: str | None = field(
        None, "Armour boxes already crossed off, outermost layer first.", state=True, example="4/1"
    )
    integral_lost: int = field(0, "Classes of Integral Armor already lost.", 0, 5, state=True)
    screens_lost: int = field(0, "Screen generators already knocked out.", 0, 20, state=True)
    lost: str | None = field(None, "Weapons already knocked out.", state=True, commas=True, example="beam-3")
