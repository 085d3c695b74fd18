"""From fields to a target, and back again."""

from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.games.sla.body import (
    CRIPPLED,
    SEVERED,
    UNHURT,
    UNKNOWN,
    Body,
    Pool,
    Sheet,
    collapsed,
    hits_by_place,
)
from gambeson.games.sla.fields import Target
from gambeson.games.sla.injury import filled, passed_on
from gambeson.games.sla.notation import read_ids, read_places, read_points, read_taken
from gambeson.games.sla.places import CRITICAL, PLACES, TOTAL
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.wording import words

_FRESH = (UNHURT,) * len(PLACES)
_USUAL_FIELDS = frozenset(("armour", "hits", "phys", "dex"))


def read_target(fields: Target, reading: Reading) -> Body:
    rules = reading.rules
    pv = 0 if fields.armour.lower() == "none" else read_points("armour", fields.armour, "a PV")
    if pv is None:
        armour = reading.find("armour", fields.armour, "armour", "a PV")
        ids, name = armour.ids, armour.label
        pvs = tuple([armour.pv if covered else 0 for covered in ids])
        vehicle = armour.vehicle or (rules.shock_exempt and armour.name == "Shock")
    else:
        pvs, ids, vehicle, name = (pv,) * TOTAL, (UNKNOWN if pv else 0,) * TOTAL, False, ""
    sizes = hits_by_place(fields.hits) if fields.hits else ()
    sheet = Sheet(
        sizes,
        pvs,
        ids,
        vehicle,
        fields.phys,
        fields.regen,
        fields.regen_every or 1,
        rules,
        rules.tracks == "shared",
        fields.dex,
        name,
    )
    if fields.model_fields_set <= _USUAL_FIELDS:
        return Body(sheet, _FRESH, ids)

    if not sizes:
        refuse(fields, ("crippled", "severed", "dead"), f"this needs the target's {words('hits')}")
    if not fields.regen:
        refuse(fields, ("regen_every",), "there is no regeneration")
    pools = _pools(fields, sheet)
    dead = fields.dead or any(pools[place].injury == SEVERED for place in CRITICAL)
    clock = fields.bleed_clock if fields.wounds else 0
    body = Body(
        sheet, pools, _ids(fields.armour_id, ids), fields.wounds, clock, fields.regen_clock, dead=dead
    )
    if collapsed(body):
        return body._replace(dying_for=fields.dying_for, resuscitated=fields.resuscitated)
    refuse(fields, ("dying_for", "resuscitated"), "no critical location is crippled")
    return body


def _pools(fields: Target, sheet: Sheet) -> tuple[Pool, ...]:
    """Unless it is listed, Total Hits holds what the locations passed on to it."""
    pools, total = list(_FRESH), UNHURT
    taken = read_taken(fields.taken or "")
    for place, lethal, blunt in taken:
        pools[place], turned = filled(sheet, place, UNHURT, lethal, blunt)
        total, _ = filled(sheet, TOTAL, total, *passed_on(sheet, place, lethal, blunt, turned, Notes()))
    if all(place != TOTAL for place, _, _ in taken):
        pools[TOTAL] = total
    for name, injury in (("crippled", CRIPPLED), ("severed", SEVERED)):
        for place in read_places(name, getattr(fields, name) or ""):
            pools[place] = pools[place]._replace(injury=injury)
    return tuple(pools)


def _ids(text: str | None, new: tuple[int, ...]) -> tuple[int, ...]:
    if not text:
        return new
    if not any(new):
        raise InputError("armour_id", "there is no armour. Leave it out.")
    everywhere = read_points("armour_id", text, "an ID")
    covered = [place for place in range(TOTAL) if new[place]]
    ids = list(new)
    for place, points in read_ids(text) if everywhere is None else [(each, everywhere) for each in covered]:
        if points > new[place] != UNKNOWN:
            has = f"has ID {new[place]} when new on" if new[place] else "does not cover"
            raise InputError("armour_id", f"{points} is too high. This armour {has} the {PLACES[place]}.")
        ids[place] = points
    return tuple(ids)


def target_fields(body: Body) -> dict[str, int | str | None]:
    named = list(zip(PLACES, body.pools, strict=True))
    taken = [f"{name} {damage_text(pool)}" for name, pool in named[:TOTAL] if pool.lethal or pool.blunt]
    if taken or body.pools[TOTAL].lethal or body.pools[TOTAL].blunt:
        taken.append(f"total {damage_text(body.pools[TOTAL])}")
    worn = zip(PLACES, body.ids, body.sheet.ids, strict=False)
    return {
        "taken": ", ".join(taken) or None,
        "wounds": body.wounds,
        "armour_id": ", ".join(f"{name} {left}" for name, left, new in worn if left != new) or None,
        "crippled": ", ".join(name for name, pool in named if pool.injury == CRIPPLED) or None,
        "severed": ", ".join(name for name, pool in named if pool.injury == SEVERED) or None,
        "bleed_clock": body.bleed_clock or None,
        "regen_clock": body.regen_clock or None,
        "dying_for": body.dying_for or None,
        "resuscitated": body.resuscitated or None,
        "dead": body.dead or None,
    }


def damage_text(pool: Pool) -> str:
    return " ".join(f"{points}{kind}" for points, kind in zip(pool, "LB", strict=False) if points) or "0L"
