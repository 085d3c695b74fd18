"""Ships and fleets saved by ftShipBuilder, in ftLibShip's JSON."""

import re
from collections import Counter
from typing import Any

from gambeson.errors import InputError
from gambeson.games.ft.designs import ShipDesign
from gambeson.games.ft.notation import ARCS, arcs_from, label_of, slashed, written
from gambeson.inputs.files import parse_json
from gambeson.model.fields import validate
from gambeson.names import choose, quoted, squash

Entry = dict[str, Any]

# Its name for a weapon and any modifier, in lower case, then ours.
_PLAIN = {
    ("mkp", ""): "mkp",
    ("submunition", ""): "submunition-pack",
    ("scattergun", ""): "scattergun",
    ("torpedopulse", ""): "pulse-torpedo",
    ("spinalnova", ""): "nova-cannon",
    ("spinalwave", ""): "wave-gun",
    ("salvolauncher", ""): "salvo-launcher",
    ("salvolauncher", "er"): "salvo-launcher-er",
    ("salvo", ""): "salvo-rack",
    ("salvo", "er"): "salvo-rack-er",
    ("missile", ""): "heavy-missile",
    ("amt", ""): "antimatter-torpedo",
    ("pulser", ""): "pulser",
    ("pulser", "short"): "pulser-close",
    ("pulser", "medium"): "pulser-medium",
    ("pulser", "long"): "pulser-long",
}
# Ours, and the highest class in the catalogue.
_CLASSED = {
    ("beam", ""): ("beam", 6),
    ("kgun", ""): ("k-gun", 6),
    ("pbl", ""): ("plasma-bolt", 6),
    ("graser", ""): ("light-graser", 4),
    ("graser", "heavy"): ("heavy-graser", 3),
    ("graser", "heavy highintensity"): ("graser", 3),
}


def read_ship_file(text: str, part: str) -> dict[str, Any]:
    """The fields of one design. In a fleet, `part` is the ship's name, class or number."""
    try:
        saved = parse_json("ship", "this", text)
    except InputError as fault:
        raise InputError(None, fault.cause) from None
    design = _design(_pick(_ships_in(saved), part.strip()))
    validate(ShipDesign, design).check()
    return design


def _ships_in(saved: Any) -> list[Entry]:
    """A file holds a ship, a fleet, or a list of either."""
    ships: list[Entry] = []
    for each in saved if isinstance(saved, list) else [saved]:
        if not isinstance(each, dict):
            raise InputError(None, "this is not an ftLibShip ship or fleet.")
        ships += _entries(each, "ships") if "ships" in each else [each]
    if not ships:
        raise InputError(None, "this fleet has no ships.")
    return ships


def _pick(ships: list[Entry], part: str) -> Entry:
    names = [_name(ship) for ship in ships]
    if not part:
        if len(ships) > 1:
            some = ", ".join(names[:6]) + (", ..." if names[6:] else ".")
            raise InputError(None, f"this holds {len(ships)} ships. Add # and a name to the path: {some}")
        return ships[0]
    for called in (names, [_text(ship, "class") for ship in ships]):
        places = [place for place, name in enumerate(called) if squash(name) == squash(part)]
        if any(ships[place] != ships[places[0]] for place in places):
            numbers = " or ".join(f"#{place + 1}" for place in places[:6])
            raise InputError(None, f"{len(places)} ships are called {quoted(part)}. Pick {numbers}.")
        if places:
            return ships[places[0]]
    if re.fullmatch("[0-9]{1,6}", part) and 1 <= int(part) <= len(ships):
        return ships[int(part) - 1]
    return ships[names.index(choose(None, part, names, "a ship in this file"))]


def _design(ship: Entry) -> dict[str, Any]:
    hull = ship.get("hull")
    if not isinstance(hull, dict) or hull.get("points") is None:
        raise InputError("hull", "is missing its points, so this is not an ftLibShip ship.")
    weapons: Counter[str] = Counter()
    left_out: Counter[str] = Counter()
    screens, magazines = 0, []
    for system in _entries(ship, "systems"):
        if _kind(system) == "screen":
            screens += _number(system, "level", 1)
            left_out.update(
                f"{kind} screen's extra effect" for kind in ("advanced", "area") if system.get(kind)
            )
        elif _kind(system) == "magazine":
            magazines.append(system)
        else:
            left_out[_spoken(system)] += 1
    for weapon in _entries(ship, "weapons") + _entries(ship, "ordnance"):
        loads = [each for each in magazines if each.get("id") == weapon.get("magazine", ...)]
        modifier = _modifier(loads[0] if loads else weapon)
        if name := _weapon_name(weapon, modifier):
            weapons[label_of(name, _arcs(weapon))] += 1
        else:
            left_out[_spoken(weapon, modifier)] += 1
    layers = _layers(ship)
    left_out["fighter group"] = len(_entries(ship, "fighters"))
    left_out["gunboat squadron"] = len(_entries(ship, "gunboatSquadrons"))
    left_out["armour regeneration"] = any(regenerating for _, regenerating in layers)
    left_out["stealth hull"] = hull.get("stealth") not in (None, 0, "0")
    left_out["flawed design"] = bool(ship.get("flawed"))
    left_out["extras"] = bool(ship.get("extras"))
    launchers = any(label.startswith("salvo-launcher") for label in weapons)
    design = {
        "name": _name(ship),
        "mass": _number(ship, "mass", 0) or None,
        "cost": _number(ship, "points", 0) or None,
        "hull": _number(hull, "points", 0),
        "rows": _number(hull, "rows", 4),
        "screens": screens or None,
        "armour": slashed(map(sum, reversed(layers))) or None,  # the file lists the innermost first
        "weapon": written(weapons.items()) or None,
        "salvoes": sum(_number(each, "capacity", 0) for each in magazines) if launchers else None,
        "unmodelled": written(left_out.items()) or None,
    }
    return {name: value for name, value in design.items() if value is not None}


def _modifier(entry: Entry) -> str:
    words = [_text(entry, "modifier"), _text(entry, "range")]
    words += [flag for flag in ("heavy", "highIntensity") if entry.get(flag)]
    return " ".join(word for word in words if word.lower() not in ("", "none", "standard", "undefined"))


def _weapon_name(weapon: Entry, modifier: str) -> str | None:
    key = (_kind(weapon), modifier.lower())
    if key not in _CLASSED:
        return _PLAIN.get(key)
    name, highest = _CLASSED[key]
    size = _number(weapon, "class", None)
    return f"{name}-{size}" if 1 <= size <= highest else None


def _arcs(weapon: Entry) -> tuple[str, ...] | None:
    if _kind(weapon).startswith("spinal"):
        return ("F",)
    if not (left := _text(weapon, "leftArc") or _text(weapon, "arc")):
        return None
    usual = 3 if _kind(weapon) in ("submunition", "salvolauncher", "salvo", "missile", "amt", "pbl") else 1
    number = _number(weapon, "numArcs", usual)
    if not 1 <= number <= 6:
        raise InputError("numArcs", f"{number} is not 1 to 6.")
    return arcs_from(choose("leftArc", left, ARCS, "a fire arc"), number)


def _layers(ship: Entry) -> list[tuple[int, int]]:
    """Plain and regenerating boxes in each layer. Old saves hold one bare number a layer."""
    layers = ship.get("armour") or []
    pairs = (
        [each if isinstance(each, list) else [each, 0] for each in layers] if type(layers) is list else [[]]
    )
    if not all(len(pair) == 2 and all(type(boxes) is int and boxes >= 0 for boxes in pair) for pair in pairs):
        raise InputError("armour", f"{quoted(layers)} is not a list of layers such as [[6, 0], [3, 0]].")
    return [(plain, regenerating) for plain, regenerating in pairs]


def _entries(holder: Entry, key: str) -> list[Entry]:
    entries = holder.get(key) or []
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise InputError(key, "is not a list of objects.")
    return entries


def _number(holder: Entry, key: str, default: int | None) -> int:
    value = default if holder.get(key) is None else holder[key]
    if not re.fullmatch(r"[0-9]{1,9}(\.0)?", str(value)):
        cause = "is missing" if value is None else f"{quoted(value)} is not a whole number"
        raise InputError(f"{_text(holder, 'name')} {key}".strip(), f"{cause}.")
    return int(float(value))  # type: ignore[arg-type]


def _text(holder: Entry, key: str) -> str:
    """Short and printable, since it ends up in messages."""
    value = holder.get(key)
    words = "" if value is None else "".join(each if each.isprintable() else " " for each in str(value)[:80])
    return " ".join(words.split())


def _kind(entry: Entry) -> str:
    return squash(_text(entry, "name"))


def _name(ship: Entry) -> str:
    return _text(ship, "name") or _text(ship, "class") or "ship"


def _spoken(entry: Entry, modifier: str = "") -> str:
    """`fireControl` as `fire control`."""
    words = f"{modifier} {_text(entry, 'name') or 'unnamed system'} {_text(entry, 'class')}"
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", words).lower().strip()
