"""Between the target's fields and a Ship."""

from bisect import bisect

from gambeson.errors import InputError
from gambeson.games.ft.battery import Battery, read_battery, read_counts
from gambeson.games.ft.costs import misfit
from gambeson.games.ft.designs import MOST_SYSTEMS, ShipDesign, find_design, note_overrides, read_armour
from gambeson.games.ft.fields import Target
from gambeson.games.ft.guards import read_guards
from gambeson.games.ft.notation import Counts, count_of, plainly, read_numbers, slashed, written
from gambeson.games.ft.scale import check_level
from gambeson.games.ft.ship import Boxes, Build, Ship, hull_rows
from gambeson.games.ft.systems import (
    ADFC,
    CORE,
    DOUBLE_SCREEN,
    DRIVE,
    FIRE_CONTROL,
    HANGAR,
    PARTY,
    PDS,
    SHROUD,
    System,
    design_systems,
    weapon_systems,
)
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.wording import control, switches_text, value_text

UNARMED = Battery("", ())
_FIGURES = ("integral", "screens", "hull", "mass", "armour", "rows", "pds", "fire_controls", "adfc", "thrust")


def read_target(fields: Target, reading: Reading) -> Ship:
    design = None if fields.ship is None else find_design("ship", fields.ship, reading)
    if design and design.unknown_weapons:
        reading.warn(
            f"{value_text(design.name)} has weapons that are not modelled: {plainly(design.unknown_weapons)}."
        )
    name, text = ("ship", design.weapon) if design and fields.systems is None else ("systems", fields.systems)
    battery = read_battery(name, text, reading) if text else UNARMED
    build = _read_build(_with_figures(fields, design, reading), design, battery, reading)
    hull, pds = sum(build.rows) or None, build.numbers.get(PDS, 0)
    for name, gone, had in (
        ("hull_damage", fields.hull_damage, hull),
        ("integral_lost", fields.integral_lost, build.integral),
        ("screens_lost", fields.screens_lost, build.generators),
        ("pds_lost", fields.pds_lost, pds),
    ):
        if had is not None and gone > had:
            raise InputError(name, f"{gone} is more than the ship's {had}.")
    if fields.shrouded and SHROUD not in build.numbers:
        raise InputError("shrouded", "this ship has no vapour shroud.")
    others = {each.label: each.number for each in build.systems[len(battery.mounts) :]}
    lost = read_counts("lost", fields.lost, battery, reading, others)
    if PDS in dict(lost):
        raise InputError("lost", f"give the number of PDS that are knocked out as {control('pds_lost')}.")
    return Ship(
        build,
        Boxes(_armour_left(build.armour, fields.armour_damage), fields.hull_damage, hull),
        build.integral - fields.integral_lost,
        build.generators - fields.screens_lost,
        pds - fields.pds_lost,
        bisect(build.row_ends, fields.hull_damage),
        lost,
        read_counts("target_spent", fields.target_spent, battery, reading),
        read_counts("used", fields.used, battery, reading, others | {PARTY: 1000}),
        read_counts("fighters_lost", fields.fighters_lost, battery, reading),
        fields.shrouded,
        _read_aboard(fields.aboard, build.numbers.get(HANGAR, 0) - count_of(lost, HANGAR), battery, reading),
    )


def _read_aboard(text: str | None, hangars: int, battery: Battery, reading: Reading) -> Counts:
    aboard = read_counts("aboard", text, battery, reading)
    if aboard and dict(aboard).keys() - {mount.label for mount in battery.mounts if mount.fighters}:
        raise InputError("aboard", "lists only fighter groups.")
    if sum(dict(aboard).values()) > hangars:
        raise InputError("aboard", f"each group needs a working hangar, and this ship has {hangars}.")
    return aboard


def _armour_left(armour: tuple[int, ...], damage: str | None) -> tuple[int, ...]:
    if not any(crossed := read_armour("armour_damage", damage)):
        return armour
    if len(crossed) != len(armour) or any(map(int.__gt__, crossed, armour)):
        raise InputError("armour_damage", f"{slashed(crossed)} does not fit armour {slashed(armour) or 0}.")
    return tuple(map(int.__sub__, armour, crossed))


def _with_figures(fields: Target, design: ShipDesign | None, reading: Reading) -> Target:
    """The design fills in what is not typed. Typing over it is how a ship file gets Integral Armor."""
    check_level("screens", fields.screens or 0, reading.rules)
    if design:
        typed = {name: getattr(fields, name) for name in _FIGURES}
        note_overrides(design, typed | {"weapon": fields.systems}, reading)
        usual = {name: getattr(design, name) for name in _FIGURES}
    elif fields.hull is None:
        refuse(fields, ("rows",), "needs a hull")
        usual = {"integral": 0, "screens": 0}
    else:
        usual = {"integral": 0, "screens": 0, "rows": 4}
    filled = {
        name: value
        for name, value in usual.items()
        if getattr(fields, name) is None and value not in (None, "")
    }
    reading.defaults.update(filled)
    return fields.but(**filled)


def _read_build(fields: Target, design: ShipDesign | None, battery: Battery, reading: Reading) -> Build:
    rules, integral, screens = reading.rules, fields.integral or 0, fields.screens or 0
    armour = read_armour("armour", fields.armour)
    check_level("integral", integral, rules)
    if fields.mass and (fault := misfit(integral, fields.mass, (fields.hull or 0) + sum(armour))):
        reading.warn(f"MASS: {fault}")
    if screens and rules.screens == "none":
        reading.warn(f"Screens do nothing under the rule {switches_text({'screens': 'none'})}.")
    generators = design.generator_levels if design and design.screens == screens else (1,) * screens
    counted = [
        System(DOUBLE_SCREEN, generators.count(2)),
        System(PDS, fields.pds or 0, defends_as="pds"),
        System(FIRE_CONTROL, fields.fire_controls or 0, "control"),
        System(ADFC, fields.adfc or 0),
        System(DRIVE, min(2, fields.thrust or 0), "drive"),
        *design_systems(design),
        *(System(label, int(rules.core_systems), "core") for label in CORE),
    ]
    systems = (*weapon_systems(battery), *(each for each in counted if each.number))
    guards = read_guards(fields, systems, battery, reading)
    return Build(
        name=design.name if design else "",
        mass=fields.mass,
        rows=hull_rows(fields.hull, fields.rows or 4) if fields.hull else (),
        armour=armour if any(armour) else (),
        integral=integral,
        screens=screens,
        generators=generators.count(1),
        systems=systems,
        guards=guards,
        allocation=read_numbers("allocate", fields.allocate, "3/1", 100, MOST_SYSTEMS)
        if fields.allocate
        else None,
        thrust=fields.thrust,
        crew=(design and design.crew) or (fields.mass and -(-fields.mass // 20)),
        parties=design.parties if design else 0,
        core_integral=rules.integral_check == "core",
    )


def target_fields(ship: Ship) -> dict[str, object]:
    build, boxes = ship.build, ship.boxes
    crossed = list(map(int.__sub__, build.armour, boxes.armour))
    return {
        "hull_damage": boxes.hull_damage,
        "armour_damage": slashed(crossed) if any(crossed) else None,
        "integral_lost": build.integral - ship.integral,
        "screens_lost": build.generators - ship.screens,
        "pds_lost": build.numbers.get(PDS, 0) - ship.pds or None,
        "lost": written(ship.lost) or None,
        "target_spent": written(ship.target_spent) or None,
        "used": written(ship.used) or None,
        "fighters_lost": written(ship.fighters_lost) or None,
        "aboard": written(ship.aboard) or None,
        "shrouded": ship.shrouded or None,
    }
