"""MASS and points. Halves round up, once for each system."""

from fractions import Fraction
from math import floor

from gambeson.games.ft.battery import Mount
from gambeson.games.ft.switches import Switches

HULL_BOX_POINTS, SCREEN_POINTS, TORPEDO_POINTS = 2, 3, 3  # for each MASS, in the Fleet Books
SALVO_MASS = {
    "salvo-launcher": 2,
    "salvo-launcher-er": 3,
    "salvo-launcher-two-stage": 4,
}  # of one load in a magazine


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
