"""The ship that is hit: how it was built, and what it has left."""

from itertools import accumulate
from typing import Any, NamedTuple

from gambeson.caches import cached
from gambeson.errors import InputError
from gambeson.games.ft.battery import read_battery, read_counts
from gambeson.games.ft.costs import misfit
from gambeson.games.ft.designs import find_design, read_armour
from gambeson.games.ft.fields import Target
from gambeson.games.ft.notation import Counts, slashed, written
from gambeson.games.ft.scale import check_level
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.game import Track


class Build(NamedTuple):
    """The ship as it left the yard."""

    name: str
    mass: int | None
    rows: tuple[int, ...]  # boxes in each hull row; none if the hull was not given
    armour: tuple[int, ...]
    integral: int
    screens: int
    weapons: Counts
    core_integral: bool


class Boxes(NamedTuple):
    armour: tuple[int, ...]  # boxes left, outermost layer first
    hull_damage: int
    hull: int | None


class Ship(NamedTuple):
    build: Build
    boxes: Boxes
    integral: int
    screens: int  # working generators
    checked: int  # hull rows whose threshold check has been made
    lost: Counts


@cached(1024)
def hull_rows(boxes: int, rows: int) -> tuple[int, ...]:
    """Spare boxes go to the upper rows."""
    return tuple(boxes // rows + (row < boxes % rows) for row in range(rows))


@cached(4096)
def rows_finished(rows: tuple[int, ...], damage: int) -> int:
    return sum(end <= damage for end in accumulate(rows))


def read_target(fields: Target, reading: Reading) -> Ship:
    build = _read_build(fields, reading)
    hull = sum(build.rows) or None
    for name, gone, had in (
        ("hull_damage", fields.hull_damage, hull),
        ("integral_lost", fields.integral_lost, build.integral),
        ("screens_lost", fields.screens_lost, build.screens),
    ):
        if had is not None and gone > had:
            raise InputError(name, f"{gone} is more than the ship's {had}.")
    armour = build.armour
    if any(crossed := read_armour("armour_damage", fields.armour_damage)):
        if len(crossed) != len(armour) or any(map(int.__gt__, crossed, armour)):
            raise InputError(
                "armour_damage", f"{slashed(crossed)} does not fit armour {slashed(armour) or 0}."
            )
        armour = tuple(map(int.__sub__, armour, crossed))
    lost: Counts = ()
    if fields.lost:
        lost = read_counts(
            "lost", fields.lost, read_battery("systems", written(build.weapons), reading), reading
        )
    return Ship(
        build,
        Boxes(armour, fields.hull_damage, hull),
        build.integral - fields.integral_lost,
        build.screens - fields.screens_lost,
        rows_finished(build.rows, fields.hull_damage),
        lost,
    )


def _read_build(fields: Target, reading: Reading) -> Build:
    """What is typed wins over the design, which is how Integral Armor is added to a ship file."""
    design = None if fields.ship is None else find_design("ship", fields.ship, reading)

    def figure(name: str, usual: Any = None) -> Any:
        value = getattr(fields, name)
        if value is None and (value := getattr(design, name) if design else usual) not in (None, ""):
            reading.defaults[name] = value
        return value

    integral, screens, hull, mass = (
        figure("integral", 0),
        figure("screens", 0),
        figure("hull"),
        figure("mass"),
    )
    armour = read_armour("armour", figure("armour"))
    check_level("integral", integral, reading.rules)
    check_level("screens", fields.screens or 0, reading.rules)
    if hull is None:
        refuse(fields, ("rows",), "needs a hull")
    if mass and (fault := misfit(integral, mass, (hull or 0) + sum(armour))):
        reading.warn(f"mass: {fault}")
    if screens and reading.rules.screens == "none":
        reading.warn("screens: they do nothing under the rule screens=none.")
    name, text = ("ship", design.weapon) if design and fields.systems is None else ("systems", fields.systems)
    return Build(
        design.name if design else "",
        mass,
        hull_rows(hull, figure("rows", 4)) if hull else (),
        armour if any(armour) else (),
        integral,
        screens,
        tuple((m.label, m.number) for m in read_battery(name, text, reading).mounts) if text else (),
        reading.rules.integral_check == "core",
    )


def target_fields(ship: Ship) -> dict[str, Any]:
    build, boxes = ship.build, ship.boxes
    crossed = list(map(int.__sub__, build.armour, boxes.armour))
    return {
        "hull_damage": boxes.hull_damage,
        "armour_damage": slashed(crossed) if any(crossed) else None,
        "integral_lost": build.integral - ship.integral,
        "screens_lost": build.screens - ship.screens,
        "lost": written(ship.lost) or None,
    }


def destroyed(ship: Ship) -> bool | None:
    _, damage, hull = ship.boxes
    return None if hull is None else damage >= hull


def tracks(ship: Ship) -> list[Track]:
    build, boxes = ship.build, ship.boxes
    drawn = [Track("hull", boxes.hull, boxes.hull_damage)] if boxes.hull else []
    for layer, (had, left) in enumerate(zip(build.armour, boxes.armour, strict=True), 1):
        drawn.append(Track(f"armour {layer}" if build.armour[1:] else "armour", had, had - left))
    return drawn


def condition(ship: Ship) -> list[str]:
    if destroyed(ship):
        return ["destroyed"]
    build = ship.build
    words = [f"{ship.boxes.hull_damage} hull damage"] if ship.boxes.hull_damage and not build.rows else []
    for name, left, had in (
        ("integral", ship.integral, build.integral),
        ("screens", ship.screens, build.screens),
    ):
        if had:
            words.append(f"{name} {left}" if left == had else f"{name} {left} of {had}")
    if (threshold := sum(build.rows[: ship.checked + 1])) < sum(build.rows):
        words.append(f"check at {threshold}")
    return words + [f"lost {written([each])}" for each in ship.lost]
