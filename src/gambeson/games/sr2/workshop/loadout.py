"""What a list of rounds weighs and costs. A figure that no source gives is None, never 0."""

import re
from typing import Any

from gambeson.dice.notes import Rule
from gambeson.errors import InputError, LimitError
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.codes import read_code
from gambeson.games.sr2.guns import GunName, gun_called
from gambeson.games.sr2.loading import Arm, check_fit, read_ammo, read_firearm
from gambeson.games.sr2.workshop.tasks import nuyen
from gambeson.inputs.rule_set import ToolContext
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field
from gambeson.names import counted, quoted

CALIBRE = Rule("Calibre", "article", section="Regular")
LAW = Rule("Legality", "article", section="APDU")

MOST_ROUNDS = 1_000_000

_ENTRY = re.compile(r"(\d{1,9})(?:\s*[x*\u00d7]\s*|\s+)(\S.*)", re.IGNORECASE | re.ASCII)


class LoadoutFields(Fields):
    weapon: str = field(
        ..., "The weapon's damage code or name.", common=True, gear="weapon", example="heavy-pistol"
    )
    rounds: str = field(
        ..., "How many of each round.", common=True, commas=True, example="30 regular, 15 APDS"
    )
    gun: GunName | None = field(None, "The class of a weapon that is given by its code.")
    shot_cost: float | None = field(
        None, "The price of ten shells of plain shot, which no source gives.", 0, 1e9
    )


def loadout(fields: LoadoutFields, context: ToolContext) -> Report:
    arm = read_firearm(fields.weapon, fields.gun, context)
    grams = _regular_grams(arm, context)
    rows = []
    for entry in filter(str.strip, fields.rounds.replace(";", ",").split(",")):
        found = _ENTRY.fullmatch(entry.strip())
        if not found or not int(found[1]):
            raise InputError("rounds", f"{quoted(entry.strip())} needs a count and a round, like 30 APDS.")
        if int(found[1]) > MOST_ROUNDS:
            raise LimitError("rounds", f"{found[1]} is past the limit of {MOST_ROUNDS:,}.")
        try:
            ammo = read_ammo(found[2], arm, context)
            check_fit(ammo, arm.gun)
        except InputError as fault:
            raise InputError("rounds", fault.cause) from None
        if ammo.delivery != "bullet":
            raise InputError("rounds", f"{ammo.label} is not a round that is bought by the box.")
        if ammo.bursts(arm.gun):
            context.warn(f"{ammo.label} explodes in the class {gun_called(arm.gun)}.")
        if ammo.legality:
            context.dice.note(LAW, "{}: {}", ammo.label, ammo.legality)
        rows.append(_row(ammo, int(found[1]), grams, fields.shot_cost))
    if not rows:
        raise InputError("rounds", "is needed, such as 30 regular, 15 APDS.")
    totals = {name: _total([row[name] for row in rows]) for name in ("rounds", "kg", "cost", "street_price")}
    return Report(Record(totals), rows, verdict=_verdict(Record(totals)))


def _verdict(totals: Record) -> str:
    weight = "an unknown weight" if totals.kg is None else f"{totals.kg:,.6g} kg"
    cost = "an unknown price" if totals.cost is None else f"{nuyen(totals.cost)} at list price"
    street = "" if totals.street_price is None else f", or {nuyen(totals.street_price)} on the street"
    return f"This load of {counted(totals.rounds, 'round')} comes to {weight} and {cost}{street}."


def _total(figures: list[Any]) -> float | None:
    return None if None in figures else round(sum(figures), 4)


def _row(ammo: Ammo, count: int, grams: int | None, shot_cost: float | None) -> dict[str, Any]:
    kg = cost = None
    if grams is not None and ammo.weight_percent is not None:
        kg = (grams * ammo.weight_percent + 100 * ammo.extra_grams) * count / 1_000_000
    price = ammo.cost
    if price is None and shot_cost is not None and ammo.spreads:
        price = shot_cost * (ammo.shot_cost_times or 1)
    if price is not None:
        cost = round(price * count / 10, 2)
    street = None if cost is None or ammo.street_index is None else round(cost * ammo.street_index, 2)
    market = {"availability": ammo.availability, "street_index": ammo.street_index, "street_price": street}
    return {"ammo": ammo.name, "rounds": count, "kg": kg, "cost": cost, **market}


def _regular_grams(arm: Arm, context: ToolContext) -> int | None:
    """Ten regular rounds' weight, from the weapon itself or the nearest row of the calibre table."""
    table: list[Any] = [arm.item]
    if not (arm.item and arm.item.grams):
        table = [item for item in context.rule_set.base.stock.items("weapon") if item.origin == "article"]
    codes = {item: read_code("damage", item.damage) for item in table if item.grams}
    gun = "light-pistol" if arm.gun == "machine-pistol" else arm.gun
    if len(codes) == 1:
        near = list(codes)
    else:
        near = [
            item for item, code in codes.items() if (item.gun == gun if gun else code[:2] == arm.code[:2])
        ]
    if arm.code.flechette:  # the table's (f) codes are all scatter shells
        near = [item for item in near if item.gun == "shotgun"] or near
    if not near or (gun is None and len(near) > 1):
        context.warn(
            "the weight is unknown: no one row of the calibre table fits. Name the weapon or its gun class."
        )
        return None
    row = min(near, key=lambda item: abs(codes[item].power - arm.code.power))
    if codes[row].power != arm.code.power or gun != arm.gun:
        context.assume(f"the calibre table has no such weapon, so the weight is that of its {row.noun}")
    context.dice.note(
        CALIBRE, "{}: ten regular rounds weigh {} kg", row.calibre or row.label, row.grams / 1000
    )
    return int(row.grams)
