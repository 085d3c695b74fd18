"""Reading a target from its fields."""

from gambeson.errors import InputError
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.barriers import Barrier, half_metres, read_barrier
from gambeson.games.sr2.effects import read_effects
from gambeson.games.sr2.fields import Kind, TargetFields, with_defaults
from gambeson.games.sr2.gear import Vehicle
from gambeson.games.sr2.load import shared_load
from gambeson.games.sr2.loading import read_weapon, usual_ammo, usual_blow
from gambeson.games.sr2.target import UNGUARDED, Build, Guard, Target
from gambeson.games.sr2.worn import Piece, Worn, as_worn_from, read_worn, wearing
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.wording import control, value_text

_MELEE = (
    "parry",
    "parry_pool",
    "parry_weapon",
    "parry_ammo",
    "parry_strength",
    "parry_reach",
    "full_defence",
)
_LIVING = (*_MELEE, "dermal", "stun", "prone", "willpower")
_NOT_A_BARRIERS = (
    *_LIVING,
    "body",
    "hardened",
    "dodge",
    "combat_pool",
    "pool_spent",
    "physical",
    "effects",
    "reaction",
    "spell_defence",
)


def read_target(fields: TargetFields, reading: Reading) -> Target:
    if fields.vehicle is not None:
        fields = _as_vehicle(fields, fields.vehicle, reading)
    _check(fields)
    kind = fields.kind
    armour, hardened, barrier = _read_armour(fields, "armour", fields.armour, reading)
    full, full_text = armour, fields.armour
    if fields.armour_full is not None:
        new, was_hardened, was_barrier = _read_armour(fields, "armour_full", fields.armour_full, reading)
        if fields.armour[:1].isdigit() and (worn := as_worn_from(new, armour)):
            armour, full, full_text = worn, new, fields.armour_full
            hardened, barrier = was_hardened, was_barrier
        elif new != armour:
            now, was = value_text(fields.armour), value_text(fields.armour_full)
            reading.warn(f"armour {now} is not a worn {was}, so it counts as new.")
    build = Build(
        kind,
        fields.body,
        fields.dermal,
        hardened or fields.hardened or fields.gel_packs or not (kind == "person" or kind == "critter"),
        fields.gel_packs,
        fields.dodge,
        _read_guard(fields, reading),
        fields.combat_pool,
        full,
        full_text,
        barrier,
        fields,
        reading.rules,
    )
    if build.one_rating and not barrier:
        for name, worn in (("armour", armour), ("armour_full", full)):
            if len(worn.pieces) > 1 or worn.ballistic != worn.impact:
                raise InputError(name, f"a {_called(kind)} has one rating, such as {worn.ballistic}.")
        if fields.body is None:
            raise InputError("body", f"is needed: a {_called(kind)}'s Body counts as armour.")
    effects = read_effects(fields.effects) if fields.effects else None
    if effects and (effects.burns or effects.fire) and fields.body is None:
        raise InputError("body", "is needed to resist burning.")
    if effects and not build.alive and any(effects[1:]):
        raise InputError("effects", "a vehicle can only have burning rounds.")
    plate = None if fields.plate is None else read_barrier("plate", fields.plate, reading).rating
    state = (fields.physical, fields.stun, effects, fields.pool_spent, plate, fields.body_lost)
    return Target(build, armour, *state, half_metres("hole", fields.hole), fields.prone)


def _read_guard(fields: TargetFields, reading: Reading) -> Guard:
    if fields.model_fields_set.isdisjoint(_MELEE):
        return UNGUARDED
    if fields.parry_pool > fields.parry:
        raise InputError("parry_pool", "cannot be more than the parry skill.")
    weapon, strength = fields.parry_weapon, fields.parry_strength
    if weapon is None and strength:
        weapon = reading.defaults["parry_weapon"] = "Unarmed"
    reach, load = fields.parry_reach, None
    if weapon is None:
        refuse(fields, ("parry_ammo",), f"needs {control('parry_weapon')}")
    else:
        arm = read_weapon(weapon, None, reading, "parry_weapon")
        kind = fields.parry_ammo or (usual_ammo(arm) if arm.item else usual_blow(arm.code))
        ammo: Ammo = reading.find("ammo", kind, "parry_ammo")
        if ammo.delivery != "melee" or arm.adds_to == "force":
            raise InputError("parry_ammo" if fields.parry_ammo else "parry_weapon", "is not for melee.")
        load = shared_load(arm.wielded(strength, None, "parry_strength"), ammo, strength)
        reach += arm.item.reach if arm.item else 0
    return Guard(
        fields.parry, 0 if fields.full_defence else fields.parry_pool, reach, load, fields.full_defence
    )


def _as_vehicle(fields: TargetFields, name: str, reading: Reading) -> TargetFields:
    """The vehicle's own figures, wherever none are typed."""
    vehicle: Vehicle = reading.find("vehicle", name, "vehicle")
    if "kind" in fields.model_fields_set and fields.kind != "vehicle":
        raise InputError("kind", f"{vehicle.label} is a vehicle. Leave it out.")
    own = {"kind": "vehicle", "body": vehicle.body, "armour": str(vehicle.armour)}
    return with_defaults(fields, own, reading)


def _called(kind: Kind) -> str:
    return "hardened critter" if kind == "critter" else kind


def _read_armour(
    fields: TargetFields, field: str, text: str, reading: Reading
) -> tuple[Worn, bool, Barrier | None]:
    if fields.kind != "barrier":
        return (*read_worn(field, text, reading), None)
    barrier = read_barrier(field, text, reading)
    return wearing(Piece(barrier.rating, barrier.rating)), False, barrier


def _check(fields: TargetFields) -> None:
    kind = fields.kind
    if kind != "person":
        refuse(fields, ("gel_packs", "plate"), f"is worn by a person, not a {kind}")
    if kind == "barrier":
        refuse(fields, (*_NOT_A_BARRIERS, "body_lost"), "does not apply to a barrier")
        if "armour" not in fields.model_fields_set:
            raise InputError("armour", "is needed: a barrier's rating or material, such as 8 or concrete.")
    elif kind == "vehicle":
        refuse(fields, _LIVING, "does not apply to a vehicle")
    elif fields.hole or fields.body_lost:
        refuse(fields, ("hole", "body_lost"), f"does not apply to a {kind}")
    if fields.dermal and fields.dermal >= (fields.body or 0):
        raise InputError("dermal", "is part of the Body, so give a Body that is higher.")
    if fields.body_lost > (fields.body or 0):
        raise InputError("body_lost", "is more than the Body.")
    if fields.reaction is None and (fields.natural_reaction or fields.initiative_dice):
        raise InputError("reaction", "is needed for initiative.")
    if fields.combat_pool is None and fields.pool_spent:
        raise InputError("pool_spent", f"needs {control('combat_pool')}, the size of the whole pool.")
