"""The cells of a weapon or armour table, as the books print them."""

import re

from gambeson.errors import InputError
from gambeson.names import quoted, squash

Row = dict[str, object]

WEAPON_HEADINGS = {
    **dict.fromkeys(("Dmg", "Dam"), "damage"),
    **dict.fromkeys(("Critical", "Crit"), "critical"),
    **dict.fromkeys(("Damage Type", "Dmg Type", "Type"), "damage type"),
    **dict.fromkeys(("Range Increment", "Range Inc", "Range"), "increment"),
    **dict.fromkeys(("Rate of Fire", "RoF"), "rate of fire"),
    **dict.fromkeys(("Mag", "Clip", "Ammo"), "magazine"),
    "Damage Reduction Penetration": "drp",
}
ARMOUR_HEADINGS = {
    **dict.fromkeys(("DR/DRT", "DR", "Damage Reduction"), "rating"),
    **dict.fromkeys(("DRT", "Damage Reduction Threshold"), "drt"),
    **dict.fromkeys(("Equipment Bonus", "Armor Bonus", "Defense Bonus"), "bonus"),
    **dict.fromkeys(("Nonprof Bonus", "Nonproficient Bonus"), "untrained_bonus"),
    **dict.fromkeys(("Nonprof", "Nonproficient", "Untrained"), "untrained"),
    **{
        f"{who} {what}": "untrained"
        for who in ("Nonprof", "Nonproficient", "Untrained")
        for what in ("DR", "DR/DRT")
    },
    **dict.fromkeys(("Maximum Dex Bonus", "Max Dex Bonus", "Maximum Dex"), "max_dex"),
    **dict.fromkeys(("Armor Penalty", "Armor Check Penalty", "Check Penalty"), "penalty"),
}

_FOOTNOTE = "*\u2020\u2021\u00b9\u00b2\u00b3 "
_CRITICAL = re.compile(r"(?:(\d\d?)(?:\s*-\s*20)?)?[\s/,(]*(?:[x*\u00d7]\s*(\d))?\)?", re.IGNORECASE)
_FEET = re.compile(r"([\d,]+)\s*(?:ft\.?|feet|foot|['\u2019\u2032])?", re.IGNORECASE)
_MAGAZINE = re.compile(r"(\d*)\s*\(?([a-z][a-z. ]*)?\)?", re.IGNORECASE)
_ENERGY = re.compile(r"\b(energy|fire|acid|cold|electric\w*|sonic)\b", re.IGNORECASE)
_NONLETHAL = re.compile(r"\(?\s*non-?lethal\s*\)?", re.IGNORECASE)
_RATES = {
    **dict.fromkeys(("s", "semi", "semiauto", "semiautomatic"), "firearm"),
    **dict.fromkeys(("a", "auto", "automatic"), "automatic"),
    **dict.fromkeys(("1", "single", "singleshot"), ""),
}


def weapon_row(cells: dict[str, str]) -> Row:
    text = {name: cell.rstrip(_FOOTNOTE) if name != "name" else cell for name, cell in cells.items()}
    row: Row = {
        name: cell for name, cell in text.items() if cell and name not in ("critical", "rate of fire")
    }
    if _NONLETHAL.search(text.get("damage", "") + text.get("damage type", "")):
        row |= {"damage": _NONLETHAL.sub("", text.get("damage", "")).strip(), "nonlethal": True}
    if _ENERGY.search(text.get("damage type", "")):
        row.setdefault("energy", True)
    if "critical" in text:
        row |= _critical(text["critical"])
    if text.get("increment"):
        row["increment"] = _feet(text["increment"])
    if text.get("magazine"):
        del row["magazine"]
        row |= _magazine(text["magazine"])
    return row | _rate_of_fire(text.get("rate of fire", ""))


def _critical(text: str) -> Row:
    """`20`, `19-20`, `x3` or `19-20/x3`. A dash is a weapon that scores none."""
    if not text:
        return {"multiplier": 1}
    found = _CRITICAL.fullmatch(text)
    if not found or not any(found.groups()):
        raise InputError(
            "critical", f"{quoted(text)} is not a threat range. Write it like 20, 19-20 or 19-20/x3."
        )
    return {
        name: int(value)
        for name, value in zip(("threat", "multiplier"), found.groups(), strict=True)
        if value
    }


def _feet(text: str) -> str:
    found = _FEET.fullmatch(text)
    if not found:
        raise InputError("increment", f"{quoted(text)} is not a distance in feet. Write it like 40 ft.")
    return found[1].replace(",", "")


def _magazine(text: str) -> Row:
    """`15 box`, `6 cyl.`, or `Linked` for a belt of any length."""
    found = _MAGAZINE.fullmatch(text)
    if not found:
        raise InputError("magazine", f"{quoted(text)} is not a magazine. Write it like 15 box.")
    return {name: value for name, value in (("magazine", found[1]), ("feed", found[2])) if value}


def _rate_of_fire(text: str) -> Row:
    rates = [squash(each).rstrip(".") for each in re.split(r"[,/;&]|\s+(?=[SA]\b)", text) if each.strip()]
    if not all(rate in _RATES for rate in rates):
        raise InputError("rate of fire", f"{quoted(text)} is not a rate of fire. Write Single, S, A or S, A.")
    return {_RATES[rate]: True for rate in rates if _RATES[rate]}


def armour_row(cells: dict[str, str]) -> Row:
    row: Row = {name: cell for name, cell in cells.items() if cell and name not in ("drt", "untrained")}
    if cells.get("drt"):
        row["rating"] = f"{cells.get('rating', '')}/{cells['drt']}"
    if untrained := cells.get("untrained"):
        row["untrained_rating" if "/" in untrained else "untrained_bonus"] = untrained
    return row
