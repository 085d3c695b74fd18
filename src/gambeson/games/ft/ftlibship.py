"""Ships, fleets and games saved by ftShipBuilder and ftGameViewer, in ftLibShip's JSON."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from gambeson.errors import InputError
from gambeson.games.ft import saved
from gambeson.games.ft.ftlibship_weapons import arcs_of, fighter_name, modifier_of, weapon_name
from gambeson.games.ft.notation import label_of, slashed, written
from gambeson.games.ft.saved import Entry
from gambeson.inputs.files import parse_json
from gambeson.names import choose, quoted, squash

Figures = dict[str, object]

_COUNTED = {"pds": "pds", "firecontrol": "fire_controls", "adfc": "adfc", "damagecontrol": "parties"}
# These have rules here, or neither do nor stop damage to a ship. Any other is listed as not modelled.
_ACCOUNTED_FOR = (
    "ftl",
    "shroud",
    "hangar",
    "launchtube",
    "gunboatrack",
    "bay",
    "sensors",
    "decoy",
    "minesweeper",
    "ortillery",
    "boardingtorpedomagazine",
)


def read_one_ship(text: str, part: str) -> Figures:
    return _design(_pick(_ships_in(text), part.strip()))


def read_every_ship(
    text: str, check: Callable[[Figures], object]
) -> Iterator[tuple[str, Figures | InputError]]:
    """Each ship under a name of its own, with its figures or its fault."""
    seen: Counter[str] = Counter()
    for ship in _ships_in(text):
        name = _name(ship)
        seen[squash(name)] += 1
        if name and seen[squash(name)] > 1:
            name += f" ({seen[squash(name)]})"
        try:
            figures = _design(ship)
            check(figures)
        except InputError as fault:
            yield name, fault
        else:
            yield name, {key: value for key, value in figures.items() if key != "name"}


def _ships_in(text: str) -> list[Entry]:
    """A file holds a ship, a fleet, a saved game, or a list of them."""
    try:
        whole = parse_json("ship", "this", text)
    except InputError as fault:
        raise InputError(None, fault.cause) from None
    ships: list[Entry] = []
    for each in whole if isinstance(whole, list) else [whole]:
        if not isinstance(each, dict):
            raise InputError(None, "this is not an ftLibShip ship or fleet.")
        if "commands" in each or "initialState" in each:
            ships += _placed(each)
        else:
            ships += saved.entries(each, "ships") if "ships" in each else [each]
    if not ships:
        raise InputError(None, "this file has no ships.")
    return ships


def _placed(game: Entry) -> list[Entry]:
    """The ships of a saved game, as they were built, under the names that they have on its map."""
    start = game.get("initialState")
    pieces = (saved.entries(start, "objects") if isinstance(start, dict) else []) + saved.entries(
        game, "commands"
    )
    placed = [
        (each, ship) for each in pieces if isinstance(ship := each.get("object"), dict) and "hull" in ship
    ]
    return [{**ship, "name": saved.text(piece, "id") or saved.text(ship, "name")} for piece, ship in placed]


def _pick(ships: list[Entry], part: str) -> Entry:
    names = [_name(ship) or "ship" for ship in ships]
    if not part:
        if len(ships) > 1:
            some = ", ".join(names[:10]) + (", ..." if names[10:] else ".")
            raise InputError(None, f"this holds {len(ships)} ships. Add # and a name to the path: {some}")
        return ships[0]
    for called in (names, [saved.text(ship, "class") for ship in ships]):
        places = [place for place, name in enumerate(called) if squash(name) == squash(part)]
        if any(ships[place] != ships[places[0]] for place in places):
            numbers = " or ".join(f"#{place + 1}" for place in places[:6])
            raise InputError(None, f"{len(places)} ships are called {quoted(part)}. Pick {numbers}.")
        if places:
            return ships[places[0]]
    if re.fullmatch("[0-9]{1,6}", part) and 1 <= int(part) <= len(ships):
        return ships[int(part) - 1]
    return ships[names.index(choose(None, part, names, "a ship in this file"))]


def _design(ship: Entry) -> Figures:
    hull = ship.get("hull")
    if not isinstance(hull, dict) or hull.get("points") is None:
        raise InputError("hull", "is missing its points, so this is not an ftLibShip ship.")
    layers, mass = _layers(ship), saved.number(ship, "mass", 0)
    left_out: Counter[str] = Counter()
    systems = _systems(ship, left_out)
    left_out["armour regeneration"] = any(regenerating for _, regenerating in layers)
    left_out["stealth hull"] = hull.get("stealth") not in (None, 0, "0")
    left_out["flawed design's weaker thresholds"] = bool(ship.get("flawed"))
    left_out["extras"] = bool(ship.get("extras"))
    design = {
        "name": _name(ship) or "ship",
        "mass": mass,
        "cost": saved.number(ship, "points", 0),
        "rows": saved.number(hull, "rows", 4),
        "armour": slashed(map(sum, reversed(layers))),  # the file lists the innermost first
        **systems,
        "crew": -(-mass // 50) if ship.get("civilian") else None,
        "orientation": "beta" if saved.text(ship, "orientation").lower() == "beta" else None,
        "flawed": bool(ship.get("flawed")),
        "unmodelled": written(left_out.items()),
    }
    given = {name: value for name, value in design.items() if value}
    return given | {"hull": saved.number(hull, "points", 0)} | _armament(ship)


def _systems(ship: Entry, left_out: Counter[str]) -> Figures:
    counts: Counter[str] = Counter()
    fittings: Counter[str] = Counter()
    generators: list[int] = []
    for system in saved.entries(ship, "systems"):
        kind = saved.kind(system)
        if kind == "screen":
            generators.append(saved.number(system, "level", 1))
            left_out.update(
                f"{each} screen's extra effect" for each in ("advanced", "area") if system.get(each)
            )
        elif kind == "drive":
            counts["thrust"] = saved.number(system, "thrust", 0)
        elif kind in _COUNTED:
            counts[_COUNTED[kind]] += 1
        elif kind not in ("magazine", "marines"):
            fittings[name := saved.label(saved.text(system, "name"))] += 1
            left_out[name] += kind not in _ACCOUNTED_FOR
    counts["pds"] += sum(saved.kind(each) == "pds" for each in saved.entries(ship, "weapons"))
    screens = min(2, sum(generators))  # the Fleet Books stop there: any more are spares
    return {
        "screens": screens,
        "generators": None if generators == [1] * screens else slashed(generators),
        **counts,
        "fittings": written(fittings.items()),
    }


def _armament(ship: Entry) -> Figures:
    magazines = [each for each in saved.entries(ship, "systems") if saved.kind(each) == "magazine"]
    known: Counter[str] = Counter()
    unknown: Counter[str] = Counter()
    for weapon in saved.entries(ship, "weapons") + saved.entries(ship, "ordnance"):
        feed = _feed(weapon, magazines) if saved.kind(weapon) == "salvolauncher" else 0
        modifier = modifier_of(magazines[feed - 1] if feed else weapon)
        if name := weapon_name(weapon, modifier):
            known[label_of(name, arcs_of(weapon), feed if magazines[1:] else 0)] += 1
        elif saved.kind(weapon) != "pds":
            unknown[saved.label(modifier, saved.text(weapon, "name"), saved.text(weapon, "class"))] += 1
    for group in saved.entries(ship, "fighters"):
        name, listed = fighter_name(group)
        (known if listed else unknown)[name] += 1
    unknown["gunboat-squadron"] = len(saved.entries(ship, "gunboatSquadrons"))
    lists = {"weapon": written(known.items()), "unknown_weapons": written(unknown.items())}
    figures: Figures = {name: text for name, text in lists.items() if text}
    loads = [saved.number(each, "capacity", 2) for each in magazines]
    if loads[1:]:
        figures["magazines"] = slashed(loads)
    elif loads or any(label.startswith("salvo-launcher") for label in known):
        figures["salvoes"] = sum(loads)
    return figures


def _feed(launcher: Entry, magazines: list[Entry]) -> int:
    """The number of its magazine, counted from 1; 0 if the ship has none."""
    for place, magazine in enumerate(magazines, 1):
        if magazine.get("id") == launcher.get("magazine", ...):
            return place
    if magazines[1:]:
        raise InputError("salvoLauncher", "names none of the ship's magazines. Give it the id of one.")
    return len(magazines)


def _layers(ship: Entry) -> list[tuple[int, int]]:
    """Plain and regenerating boxes in each layer. Old saves hold one bare number a layer."""
    layers = ship.get("armour") or []
    pairs = (
        [each if isinstance(each, list) else [each, 0] for each in layers] if type(layers) is list else [[]]
    )
    if not all(len(pair) == 2 and all(map(saved.is_whole, pair)) for pair in pairs):
        raise InputError("armour", f"{quoted(layers)} is not a list of layers such as [[6, 0], [3, 0]].")
    return [(int(float(plain)), int(float(regenerating))) for plain, regenerating in pairs]


def _name(ship: Entry) -> str:
    return saved.text(ship, "name") or saved.text(ship, "class")
