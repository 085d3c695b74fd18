"""What a form's pickers offer, where a field names the weapons or systems of the ship in question."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from gambeson.errors import GambesonError
from gambeson.games.ft.designs import find_design
from gambeson.games.ft.fields import Target
from gambeson.games.ft.notation import read_list
from gambeson.games.ft.ship import Ship, knocked_out
from gambeson.games.ft.systems import ADFC, DRIVE, FIRE_CONTROL, FITTINGS, PARTY, PDS, System
from gambeson.games.ft.target import read_target
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import checked, specs

Values = Mapping[str, object]

# By field: whether it may name a system, given the catalogue's figures for one that is a weapon.
_NAMES: dict[str, Callable[[System, Values], object]] = {
    **dict.fromkeys(("only", "remove", "fired"), lambda _, weapon: weapon),
    **dict.fromkeys(("fighters_lost", "aboard", "group", "against"), lambda _, weapon: "endurance" in weapon),
    **dict.fromkeys(("used", "defend_with"), lambda system, _: system.defends_as),
    "spent": lambda _, weapon: "endurance" in weapon or weapon.get("supply", "endless") != "endless",
    "recharging": lambda _, weapon: weapon.get("recharge"),
    "lost": lambda system, _: system.label != PDS,  # which has a count of its own
    "needle_target": lambda system, _: system.kind not in ("fighters", "core"),
    "area_defence": lambda system, _: system.defends_as in ("pds", "scattergun"),
}
_ALSO = {"defend_with": ["none"], "used": [PARTY], "needle_target": ["screen"]}
_COUNTS = ("pds", "fire_controls", "adfc", "thrust")


def offers(field: str, values: Values, reading: Reading) -> list[str] | None:
    """`values` are the form's other fields. While they describe no ship, all that a ship could have is offered."""
    name = field.removeprefix("attacker_").removeprefix("target_")
    if name == "fittings":
        return list(FITTINGS)
    if name == "leave_out":
        return ["all", *_without_rules(values, reading)]
    if name == "system":
        damaged = _read({"systems": values.get("weapon"), **values}, reading)
        return [label for label, _ in knocked_out(damaged)] if damaged else []
    if name not in _NAMES:
        return None
    weapons = reading.rule_set.gear.entries["weapon"]
    figures = _figures(name, values)
    if any(figures.values()) and (ship := _read(figures, reading)):
        systems = list(ship.build.systems)
    else:
        systems = [
            System(PDS, 1, defends_as="pds"),
            *(System(each, 1) for each in (FIRE_CONTROL, ADFC, DRIVE)),
        ]
        systems += [System(each, 1, "weapon", weapons[each].get("defends_as")) for each in sorted(weapons)]
    named = [each.label for each in systems if _NAMES[name](each, weapons.get(each.name, {}))]
    return named + _ALSO.get(name, [])


def _figures(field: str, values: Values) -> Values:
    """The undamaged ship that a field is about. In a stat block, `ship` and `weapon` serve both roles."""
    attacker = {"ship": values.get("attacker_ship"), "systems": values.get("weapon")}
    target = {name: values.get(name) for name in ("ship", "systems", *_COUNTS)}
    if field in ("area_defence", "against"):  # another ship's
        return {}
    if field in ("only", "defend_with", "needle_target"):  # asked where both ships are known
        return attacker if field == "only" else target
    return target | {name: value for name, value in attacker.items() if value}


def _read(values: Values, reading: Reading) -> Ship | None:
    given = {name: value for name, value in values.items() if value and name in specs(Target)}
    try:
        return read_target(checked(Target, given), reading)
    except GambesonError:  # the answer names the fault
        return None


def _without_rules(values: Values, reading: Reading) -> list[str]:
    found = []
    for given in map(values.get, ("attacker_ship", "ship", "against")):
        if isinstance(given, str | dict):
            with suppress(GambesonError):
                unknown = find_design("ship", given, reading).unknown_weapons
                found += [each.name for each in read_list("unknown_weapons", unknown)]
    return found
