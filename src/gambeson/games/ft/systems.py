"""The systems on a ship's sheet, and what each is for."""

from typing import Literal, NamedTuple

from gambeson.games.ft.battery import Battery
from gambeson.games.ft.designs import MOST_SYSTEMS, ShipDesign
from gambeson.games.ft.notation import read_list
from gambeson.games.ft.weapons import Defence

PDS, FIRE_CONTROL, ADFC, DRIVE, DOUBLE_SCREEN = "pds", "fire-control", "adfc", "drive", "screen-2"
SHROUD, PARTY, HANGAR = "shroud", "party", "hangar"
# Systems that only a design lists. Those after the third just roll at thresholds.
FITTINGS = ("ftl", SHROUD, HANGAR, "launch-tube", "bay", "sensors", "decoy", "mine-sweeper", "ortillery")
CORE = ("bridge", "life-support", "power-core")

# A "control" is what weapons depend on: a fire control or a magazine.
Kind = Literal["weapon", "one-shot", "fighters", "control", "drive", "core", "other"]


class System(NamedTuple):
    """Identical systems. Screen generators of one level and Integral Armor are counted apart from these."""

    label: str
    number: int  # a drive counts the two failures that it takes to lose it
    kind: Kind = "other"
    defends_as: Defence | None = None

    @property
    def name(self) -> str:
        return self.label.partition("@")[0]


def weapon_systems(battery: Battery) -> list[System]:
    return [
        System(
            label,
            number,
            "fighters" if weapon.endurance else "one-shot" if weapon.supply == "one-shot" else "weapon",
            weapon.defends_as,
        )
        for label, weapon, number, *_ in battery.mounts
    ]


def magazine_label(place: int, magazines: int) -> str:
    return f"magazine-{place}" if magazines > 1 else "magazine"


def design_systems(design: ShipDesign | None) -> list[System]:
    """Those that only a design can have."""
    if design is None:
        return []
    loads = design.loads
    magazines = [
        System(magazine_label(place, len(loads)), 1, "control") for place, load in enumerate(loads, 1) if load
    ]
    fittings: dict[str, int] = {}
    for each in read_list("fittings", design.fittings):
        label = "-".join(each.name.lower().split())
        fittings[label] = fittings.get(label, 0) + (each.number or 1)
    return magazines + [System(label, number) for label, number in fittings.items()]


def other_systems(design: ShipDesign | None) -> dict[str, int]:
    """All that the firing ship's lists may name beside its weapons. Its role as a target checks the counts."""
    usual = dict.fromkeys((PDS, FIRE_CONTROL, ADFC, DRIVE, DOUBLE_SCREEN, *CORE), MOST_SYSTEMS)
    return usual | {PARTY: 1000} | {each.label: each.number for each in design_systems(design)}
