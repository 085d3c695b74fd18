"""From fields to an attacker and a target, and back again."""

from typing import Any

from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.games.sla.attack import Aim, Attacker, Kit
from gambeson.games.sla.body import (
    CRIPPLED,
    CRITICAL,
    PLACES,
    SEVERED,
    TOTAL,
    UNHURT,
    UNKNOWN,
    Body,
    Pool,
    Sheet,
    collapsed,
    hits_by_place,
)
from gambeson.games.sla.fields import Attack, Target
from gambeson.games.sla.injury import filled, passed_on
from gambeson.games.sla.notation import (
    PLACE_OF,
    read_ids,
    read_places,
    read_points,
    read_ratings,
    read_table,
    read_taken,
)
from gambeson.games.sla.penetration import Ratings
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.names import squash

_FRESH = (UNHURT,) * len(PLACES)
_AIMED = {name: Aim((place,)) for name, place in PLACE_OF.items()}
_USUAL_FIELDS = frozenset(("armour", "hits", "phys"))


def read_attack(fields: Attack, reading: Reading) -> Attacker:
    rules, clip, misfit = reading.rules, fields.clip, ""
    if typed := read_ratings("weapon", fields.weapon):
        ratings = typed
        refuse(fields, ("ammo",), "DMG/PEN/AD are already the ratings of a round")
    else:
        weapon = reading.find("weapon", fields.weapon, "weapon", "DMG/PEN/AD")
        clip = clip or weapon.clip
        if weapon.calibre:
            refuse(fields, ("damage_bonus",), "strength adds nothing to a gun")
            ratings, misfit = _load(weapon, fields.ammo, reading)
        else:
            refuse(fields, ("ammo",), f"{weapon.name} has ratings of its own")
            ratings = Ratings(weapon.dmg, weapon.pen, weapon.ad)
    if fields.damage_bonus:
        ratings = ratings._replace(dmg=ratings.dmg + fields.damage_bonus)
    if fields.skill is None:
        refuse(fields, ("modifier",), "with no skill there is no roll to hit")
    if fields.fired > (clip or 0):
        raise InputError("fired", f"is more than the clip of {clip}." if clip else "needs clip as well.")
    table = read_table(rules.locations)
    aim = table if fields.location == "random" else _AIMED[fields.location]
    kit = Kit(not typed, ratings, fields.damage_bonus, misfit, fields.skill, fields.modifier, aim, clip)
    return Attacker(kit, fields.attacker_wounds, fields.fired)


def _load(gun: Any, name: str | None, reading: Reading) -> tuple[Ratings, str]:
    """A gun's ratings with this load, and why it does not fit, if so. `AP` means its own calibre's."""
    if name is not None and (ratings := read_ratings("ammo", name)):
        return ratings, ""
    own = f"{gun.calibre} {'STD' if name is None else name}"
    if reading.rule_set.gear.get("ammo", own):
        ammo = reading.find("ammo", own, "ammo")
    elif name is None:
        raise InputError("ammo", f"is needed, as there is no {own}. Name a round, or type its DMG/PEN/AD.")
    else:
        ammo = reading.find("ammo", name, "ammo", "DMG/PEN/AD")
    if name is None:
        reading.defaults["ammo"] = ammo.name
    fits = squash(ammo.calibre) == squash(gun.calibre)
    misfit = "" if fits else f"{ammo.name} cannot be loaded in the {gun.name}, which takes {gun.calibre}."
    return Ratings(ammo.dmg, ammo.pen, ammo.ad), misfit


def read_target(fields: Target, reading: Reading) -> Body:
    rules = reading.rules
    pv = 0 if fields.armour.lower() == "none" else read_points("armour", fields.armour, "a PV")
    if pv is None:
        armour = reading.find("armour", fields.armour, "armour", "a PV")
        ids = armour.ids
        pvs = tuple([armour.pv if covered else 0 for covered in ids])
        vehicle = armour.vehicle or (rules.shock_exempt and armour.name == "Shock")
    else:
        pvs, ids, vehicle = (pv,) * TOTAL, (UNKNOWN if pv else 0,) * TOTAL, False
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
    )
    if fields.model_fields_set <= _USUAL_FIELDS:
        return Body(sheet, _FRESH, ids)

    if not sizes:
        refuse(fields, ("crippled", "severed", "dead"), "this needs the target's hits")
    if not fields.regen:
        refuse(fields, ("regen_every",), "there is no regen")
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


def attacker_fields(attacker: Attacker) -> dict[str, Any]:
    return {"attacker_wounds": attacker.attacker_wounds or None, "fired": attacker.fired or None}


def target_fields(body: Body) -> dict[str, Any]:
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
