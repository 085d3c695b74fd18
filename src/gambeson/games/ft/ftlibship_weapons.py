"""ftLibShip's weapons, ordnance and fighters, under our names and with the arcs that it gives them."""

from gambeson.errors import InputError
from gambeson.games.ft import saved
from gambeson.games.ft.notation import ARCS, arcs_from
from gambeson.games.ft.saved import Entry
from gambeson.names import choose

# Its name for a weapon and any modifier, in lower case, then ours.
_PLAIN = {
    ("mkp", ""): "mkp",
    ("submunition", ""): "submunition-pack",
    ("scattergun", ""): "scattergun",
    ("torpedopulse", ""): "pulse-torpedo",
    ("torpedopulse", "long"): "long-pulse-torpedo",
    ("torpedopulse", "short"): "short-pulse-torpedo",
    ("spinalnova", ""): "nova-cannon",
    ("spinalwave", ""): "wave-gun",
    ("salvolauncher", ""): "salvo-launcher",
    ("salvolauncher", "er"): "salvo-launcher-er",
    ("salvolauncher", "twostage"): "salvo-launcher-two-stage",
    ("salvo", ""): "salvo-rack",
    ("salvo", "er"): "salvo-rack-er",
    ("salvo", "twostage"): "salvo-rack-two-stage",
    ("missile", ""): "heavy-missile",
    ("amt", ""): "antimatter-torpedo",
    ("pulser", ""): "pulser",
    ("pulser", "short"): "pulser-close",
    ("pulser", "medium"): "pulser-medium",
    ("pulser", "long"): "pulser-long",
}
# Ours, and the highest class in the catalogue.
_CLASSED = {
    ("beam", ""): ("beam-{}", 6),
    ("kgun", ""): ("k-gun-{}", 6),
    ("kgun", "long"): ("long-k-gun-{}", 6),
    ("kgun", "short"): ("short-k-gun-{}", 6),
    ("pbl", ""): ("plasma-bolt-{}", 6),
    ("graser", ""): ("light-graser-{}", 4),
    ("graser", "heavy"): ("heavy-graser-{}", 3),
    ("graser", "heavy highintensity"): ("graser-{}", 3),
    ("needle", ""): ("needle-beam", 1),
}
_FIGHTERS = {
    "standard": "fighter-group",
    "fast-standard": "fast-fighter-group",
    "heavy-standard": "heavy-fighter-group",
    "long-range-standard": "long-range-fighter-group",
    "attack": "attack-fighter-group",
    "interceptor": "interceptor-group",
    "torpedo": "torpedo-fighter-group",
}
_ORDNANCE = ("salvolauncher", "salvo", "missile", "amt")


def modifier_of(entry: Entry) -> str:
    words = [saved.text(entry, "modifier"), saved.text(entry, "range")]
    words += [flag for flag in ("heavy", "highIntensity") if entry.get(flag)]
    return " ".join(word for word in words if word.lower() not in ("", "none", "standard", "undefined"))


def weapon_name(weapon: Entry, modifier: str) -> str | None:
    key = (saved.kind(weapon), modifier.lower())
    if key not in _CLASSED:
        return _PLAIN.get(key)
    name, highest = _CLASSED[key]
    size = saved.number(weapon, "class", 1 if highest == 1 else None)
    return name.format(size) if 1 <= size <= highest else None


def fighter_name(group: Entry) -> tuple[str, bool]:
    """A group's name, and whether the catalogue has it."""
    mods = group.get("mods") or []
    if not isinstance(mods, list):
        raise InputError("mods", "is not a list.")
    kind = saved.label(*sorted(str(mod)[:20] for mod in mods[:6]), saved.text(group, "type") or "standard")
    return _FIGHTERS.get(kind, f"{kind}-fighter-group"), kind in _FIGHTERS


def arcs_of(weapon: Entry) -> tuple[str, ...] | None:
    """As ftLibShip reads them, which for some weapons is not as they were saved."""
    kind = saved.kind(weapon)
    if kind.startswith("spinal"):
        return ("F",)
    size = saved.number(weapon, "class", 1) if kind in ("beam", "kgun") else None
    left = saved.text(weapon, "leftArc") or saved.text(weapon, "arc") or ("FP" if kind in _ORDNANCE else "")
    if size == 1 or not left:
        return None
    number = saved.number(weapon, "numArcs", 3 if kind in (*_ORDNANCE, "submunition", "pbl") else 1)
    if not 1 <= number <= 6:
        raise InputError("numArcs", f"{number} is not 1 to 6.")
    most = {"kgun": 2 if size == 2 else 1, "torpedopulse": 3}.get(kind, 6)
    return arcs_from(choose("leftArc", left, ARCS, "a fire arc"), min(number, most))
