"""The cells of a table of weapons, ammunition or armour, as the books print them."""

import re

from gambeson.errors import InputError
from gambeson.names import quoted, squash

Row = dict[str, object]

PIECES = ("head", "torso", "arms", "legs")

_RATING_HEADINGS = {
    "Damage": "dmg",
    "Penetration": "pen",
    "Armour Damage": "ad",
    "DMG/PEN/AD": "ratings",
    **dict.fromkeys(("Cal", "Caliber"), "calibre"),
}
WEAPON_HEADINGS = {
    **_RATING_HEADINGS,
    **dict.fromkeys(("Clip Size", "Magazine"), "clip"),
    **dict.fromkeys(("Rate of Fire", "Rate"), "rof"),
    "RCL": "recoil",
}
AMMO_HEADINGS = {**_RATING_HEADINGS, **dict.fromkeys(("Load", "Type", "Ammo Type"), "load")}
ARMOUR_HEADINGS = {
    "Protection Value": "pv",
    **dict.fromkeys(("ID", "Impact Damage"), "id"),
    **{
        heading: piece
        for piece in PIECES
        for word in (piece, piece.removesuffix("s"))
        for heading in (word, f"{word} ID", f"ID {word}")
    },
}

# The loads, as a round's name may spell them.
LOADS = (
    ("STD", "Standard"),
    ("AP", "Armour Piercing"),
    ("HP", "Hollow Point"),
    ("HEAP", "High Explosive Armour Piercing"),
    ("HESH", "High Explosive Squash Head"),
)
SPELLINGS = {squash(spelling): load for load in LOADS for spelling in load}

_CALIBRE = re.compile(r"(?:[\d.]+\s*(?:mm|gauge|ga?)|CAF)(?:\s+(?:long|rifle))*(?=\s)", re.IGNORECASE)


def _spread(name: str, text: str, names: tuple[str, ...], example: str) -> Row:
    """One cell that holds several figures, with a dash for any that is lacking."""
    figures = [each.strip() for each in re.split("[/,]", text)]
    if len(figures) != len(names):
        raise InputError(name, f"{quoted(text)} is not {', '.join(names)}. Write it like {example}.")
    return {each: figure for each, figure in zip(names, figures, strict=True) if figure.strip("-")}


def weapon_row(cells: dict[str, str]) -> Row:
    ratings = cells.pop("ratings", "")
    row: Row = {name: cell for name, cell in cells.items() if cell}
    return row | (_spread("DMG/PEN/AD", ratings, ("dmg", "pen", "ad"), "5/4/3") if ratings else {})


def ammo_row(cells: dict[str, str]) -> Row:
    """A round is named for its calibre and load, such as 10mm AP, whichever columns hold them."""
    load, name = cells.pop("load", ""), cells.get("name", "")
    found = _CALIBRE.match(name + " ")
    calibre = cells.get("calibre") or (found[0] if found else "")
    if calibre and load and squash(name) in ("", squash(calibre)):
        name, load = f"{calibre} {load}", ""
    elif calibre and squash(name) in SPELLINGS:
        name = f"{calibre} {name}"
    return weapon_row(cells | {"name": name, "calibre": calibre, "load": load})


def armour_row(cells: dict[str, str]) -> Row:
    """ID is a column for each piece, or one cell: a single figure, or head/torso/arms/legs."""
    ids = cells.pop("id", "")
    pieces: Row = {}
    if ids.isdigit():
        pieces = dict.fromkeys(PIECES, ids)
    elif ids:
        pieces = _spread("ID", ids, PIECES, "8/14/10/12")
    return {
        name: cell
        for name, cell in {**pieces, **cells}.items()
        if cell and (cell != "0" or name not in PIECES)
    }
