"""What a Full Thrust question is made of."""

from typing import Any, Literal

from gambeson.games.ft.designs import MOST_HULL, MOST_MASS, MOST_SYSTEMS, read_ship_file
from gambeson.model.fields import Fields, field

Design = str | dict[str, Any] | None  # a name from the catalogue, or what a ship file held


def ship_field(help: str, default: object = None) -> Any:
    return field(default, help, gear="ship", file=read_ship_file, example="sample-cruiser")


def _listing(help: str, example: str, tied: str | None = None, own: str | None = None) -> Any:
    """A state field that holds a list, such as `2x pds, beam-1`."""
    return field(None, help, state=True, commas=True, example=example, tied=tied, own=own)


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
    arc: Literal["F", "FS", "AS", "A", "AP", "FP"] | None = field(
        None, "The arc that the target is in.", common=True
    )
    bearing: float | None = field(None, "In place of the arc: degrees clockwise from the bow.", 0, 360)
    only: str | None = field(
        None, "Fire these and hold the rest.", commas=True, example="beam-3, 1x mkp", chosen=True
    )
    leave_out: str | None = field(
        None, "Go on without these weapons, which have no rules here.", commas=True, example="all"
    )
    needle_target: str | None = field(None, "The system that needle beams aim at.", example="fire-control")
    pulsers: Literal["close", "medium", "long"] | None = field(
        None, "The setting of pulsers that have none.", tied="weapon", chosen=True
    )
    burst: float = field(0, "MU from an area weapon's marker to the target.", 0, 100)
    shot_down: int = field(0, "Kills on each marker or group, in place of rolling point defence.", 0, 40)
    salvoes: int | None = field(None, "Salvoes that the magazines hold when full.", 0, 1000, tied="weapon")
    spent: str | None = _listing(
        "One-shot weapons and salvoes already fired, and fighters' turns of combat.", "2x mkp", tied="weapon"
    )
    recharging: str | None = _listing(
        "Weapons that are recharging, each with the turn ends that it must wait.",
        "plasma-bolt-3:1",
        tied="weapon",
    )
    attacker_lost: str | None = _listing("The firing ship's knocked-out systems.", "beam-3", tied="weapon")
    fired: str | None = _listing("Weapons that have fired at a ship this turn.", "beam-3", tied="weapon")
    attacker_used: str | None = _listing("What it has used in defence this turn.", "beam-1", tied="weapon")
    attacker_fighters_lost: str | None = _listing(
        "Its fighters shot down.", "2x fighter-group", tied="weapon"
    )
    attacker_aboard: str | None = _listing(
        "Its fighter groups still in their hangars.", "fighter-group", tied="weapon"
    )
    attacker_fire_controls: int | None = field(None, "The firing ship's fire controls.", 0, MOST_SYSTEMS)
    attacker_shrouded: bool = field(False, "Its vapour shroud is up, so it cannot fire.", state=True)


class Target(Fields):
    integral: int | None = field(None, "The class of Integral Armor: 0 to 3.", 0, 5, common=True)
    screens: int | None = field(None, "Screen generators, each one level: 0 to 3.", 0, 5, common=True)
    armour: str | None = field(
        None, "Boxes in each layer, outermost layer first.", common=True, example="6/3", measure="hull_damage"
    )
    hull: int | None = field(None, "Hull boxes when undamaged.", 1, MOST_HULL, common=True, size=True)
    pds: int | None = field(None, "Point defence systems.", 0, MOST_SYSTEMS, common=True)
    fire_controls: int | None = field(None, "Fire controls. Not counted unless given.", 0, MOST_SYSTEMS)
    adfc: int | None = field(None, "Area defence fire controls.", 0, MOST_SYSTEMS)
    thrust: int | None = field(None, "Its drive's rating.", 0, 20)
    rows: int | None = field(None, "Rows of hull boxes: 4 unless given.", 1, 6)
    mass: int | None = field(
        None, "Total MASS: it gives the crew, and room for Integral Armor.", 1, MOST_MASS
    )
    ship: Design = ship_field("The target: a name, or an ftLibShip file (fleet.json#Name).")
    defend_with: str | None = field(
        None,
        "What fires as point defence, or none: every PDS, and a scattergun at each threat, unless given.",
        commas=True,
        example="pds, 2x beam-1",
    )
    allocate: str | None = field(
        None, "Point defence systems for each marker or group, in the order that they attack.", example="3/1"
    )
    area_defence: str | None = field(
        None, "What an escort within 6 MU adds to its point defence.", commas=True, example="3x pds"
    )
    systems: str | None = field(
        None,
        "The target's weapons, which threshold checks can knock out.",
        own="weapon",
        commas=True,
        example="2x beam-3, pulse-torpedo",
    )
    hull_damage: int = field(0, "Hull boxes already crossed off.", 0, 1_000_000, state=True)
    armour_damage: str | None = field(
        None,
        "Armour boxes already crossed off, outermost layer first.",
        state=True,
        example="4/1",
        measure="hull_damage",
    )
    integral_lost: int = field(0, "Classes of Integral Armor already lost.", 0, 5, state=True)
    screens_lost: int = field(0, "Screen generators already knocked out.", 0, 20, state=True)
    pds_lost: int = field(0, "Point defence systems already knocked out.", 0, MOST_SYSTEMS, state=True)
    lost: str | None = _listing("Weapons and other systems already knocked out.", "beam-3, fire-control")
    target_spent: str | None = _listing(
        "The target's one-shot weapons already fired.", "scattergun", own="spent"
    )
    used: str | None = _listing("Point defence and repair parties used this turn.", "2x pds")
    fighters_lost: str | None = _listing("Its fighters shot down.", "2x fighter-group")
    aboard: str | None = _listing(
        "Its fighter groups still in their hangars, and lost with them.", "fighter-group"
    )
    shrouded: bool = field(False, "Its vapour shroud is up: level-2 screens, and no fire.", state=True)
