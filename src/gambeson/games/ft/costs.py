"""MASS and points. Halves round up, once for each system."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from gambeson.games.ft.battery import Mount
from gambeson.games.ft.designs import ShipDesign, read_armour
from gambeson.games.ft.notation import read_list
from gambeson.games.ft.switches import Switches

HULL_BOX_POINTS, SCREEN_POINTS, TORPEDO_POINTS = 2, 3, 3  # for each MASS, in the Fleet Books
# For one load in a magazine.
SALVO_MASS = {
    "salvo-launcher": 2,
    "salvo-launcher-er": 3,
    "salvo-launcher-two-stage": 4,
}


def integral_mass(level: int, ship_mass: int) -> int:
    """5% of the ship for each class, and at least 4 MASS for each."""
    return max(4 * level, _percent(5 * level, ship_mass))


def screen_mass(level: int, ship_mass: int) -> int:
    return max(3 * level, _percent(5 * level, ship_mass))


def _percent(share: int, ship_mass: int) -> int:
    return (share * ship_mass + 50) // 100


def points(mass: int, rate: float) -> int:
    return floor(mass * Fraction(str(rate)) + Fraction(1, 2))


def misfit(level: int, ship_mass: int, boxes: int) -> str:
    """Why Integral Armor cannot fit beside the ship's hull and armour boxes; nothing if it can."""
    needed = integral_mass(level, ship_mass)
    if not level or needed + boxes <= ship_mass:
        return ""
    beside = f" beside {boxes} of boxes" if boxes else ""
    return f"class {level} takes {needed} MASS, which a ship of {ship_mass} cannot hold{beside}."


def repriced(mount: Mount, rules: Switches) -> tuple[int, int, int] | None:
    """A screen-skipper's MASS, its points in the books, and its points beside Integral Armor."""
    weapon = mount.weapon
    if weapon.repriced == "no" or not weapon.mass or weapon.cost is None:
        return None
    mass = weapon.mass_with(mount.arcs) or 0
    rate = rules.k_gun_points if weapon.repriced == "k-gun" else rules.torpedo_points
    return mass, points(mass, weapon.cost / weapon.mass), points(mass, rate)


class Line(NamedTuple):
    """One line of a design's bill."""

    system: str
    mass: int
    points: int


def bill(design: ShipDesign, mounts: Sequence[Mount], rules: Switches) -> list[Line]:
    """Every part of a design that has a known MASS and price."""
    size = design.mass or 0
    layers = read_armour("armour", design.armour)
    integral = integral_mass(design.integral, size)
    loads = {
        each.magazine or 1: SALVO_MASS.get(each.weapon.name, 2)
        for each in mounts
        if each.weapon.supply == "magazine"
    }
    salvoes = sum(load * loads.get(place, 2) for place, load in enumerate(design.loads, 1))
    screens = screen_mass(sum(design.generator_levels), size)
    drive = max(1, _percent(5 * design.thrust, size)) if design.thrust else 0
    lines = [
        Line("frame", 0, size),
        Line("hull", design.hull, design.hull * HULL_BOX_POINTS),
        Line(
            "armour", sum(layers), sum(2 * layer * boxes for layer, boxes in enumerate(reversed(layers), 1))
        ),
        Line("Integral Armor", integral, points(integral, rules.points_per_mass)),
        Line("screens", screens, screens * SCREEN_POINTS),
        Line("drive", drive, 2 * drive),
        Line("pds", design.pds, 3 * design.pds),
        Line("fire controls", design.fire_controls or 0, 4 * (design.fire_controls or 0)),
        Line("adfc", 2 * design.adfc, 8 * design.adfc),
        Line("magazines", salvoes, points(salvoes, rules.torpedo_points)),
    ]
    fittings = {
        "ftl": (max(1, _percent(10, size)), 2),
        "shroud": (max(1, _percent(5, size)), 3),
        "hangar": (9, 3),
    }
    for name, number, *_ in read_list("fittings", design.fittings):
        if name in fittings:
            mass, rate = fittings[name]
            lines.append(Line(name, mass * (number or 1), mass * (number or 1) * rate))
    return [each for each in lines if each.mass or each.points] + [
        line for each in mounts if (line := weapon_line(each, rules))
    ]


def weapon_line(mount: Mount, rules: Switches) -> Line | None:
    weapon, mass = mount.weapon, mount.weapon.mass_with(mount.arcs)
    if mass is None or weapon.cost is None:
        return None
    if figures := repriced(mount, rules):
        cost = figures[2]
    else:
        cost = points(mass, weapon.cost / weapon.mass) if weapon.mass else round(weapon.cost)
    return Line(mount.label, mount.number * mass, mount.number * cost)


def discounted(design: ShipDesign, cost: int) -> int:
    return points(cost, 0.8) if design.flawed else cost
