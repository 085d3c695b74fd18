"""The target: what never changes in a fight, and what does."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gambeson.errors import InputError
from gambeson.games.sr2.barriers import Barrier, half_metres, read_barrier
from gambeson.games.sr2.effects import Effects, read_effects
from gambeson.games.sr2.fields import Kind, TargetFields, with_defaults
from gambeson.games.sr2.gear import Vehicle
from gambeson.games.sr2.worn import Piece, Worn, as_worn_from, read_worn, wearing
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse

_LIVING = ("dermal", "parry", "stun")
_NOT_A_BARRIERS = (*_LIVING, "body", "hardened", "dodge", "combat_pool", "pool_spent", "physical", "effects")


@dataclass(eq=False, slots=True)
class Build:
    """The fixed part of a target. It hashes by identity, so that states are cheap to look up."""

    kind: Kind
    body: int | None
    dermal: int
    hardened: bool
    gel_packs: bool
    dodge: int
    parry: int
    combat_pool: int | None
    full: Worn
    full_text: str
    barrier: Barrier | None
    burn_eats_body: bool

    @property
    def one_rating(self) -> bool:
        """Vehicles and hardened critters share their rules, and have one rating."""
        return self.hardened and self.kind != "person"

    @property
    def alive(self) -> bool:
        return self.kind in ("person", "critter")

    @property
    def overflow(self) -> int | None:
        """The boxes past a full track that it can survive: its natural Body, if that is known."""
        return self.body and self.body - self.dermal


class Defence(NamedTuple):
    """All of a target that decides what a hit does to it. Its wounds do not."""

    build: Build
    armour: Worn
    body: int | None
    dodge: int
    plate: int | None


class Target(NamedTuple):
    build: Build
    armour: Worn
    physical: int = 0
    stun: int = 0
    effects: Effects | None = None
    pool_spent: int = 0
    plate: int | None = None
    body_lost: int = 0
    hole: int = 0  # in half metres

    @property
    def body(self) -> int | None:
        return self.build.body and self.build.body - self.body_lost

    @property
    def dodge(self) -> int:
        """The pool dice that it can put into its next resistance test."""
        build = self.build
        if build.combat_pool is None:
            return build.dodge
        return max(0, min(build.dodge, build.combat_pool - self.pool_spent))


def defence_of(target: Target) -> Defence:
    return Defence(target.build, target.armour, target.body, target.dodge, target.plate)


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
            reading.warn(f"armour {fields.armour} is not a worn {fields.armour_full}, so it counts as new.")
    build = Build(
        kind,
        fields.body,
        fields.dermal,
        hardened or fields.hardened or fields.gel_packs or not (kind == "person" or kind == "critter"),
        fields.gel_packs,
        fields.dodge,
        fields.parry,
        fields.combat_pool,
        full,
        full_text,
        barrier,
        reading.rules.burn_eats_body,
    )
    if build.one_rating and not barrier:
        if len(armour.pieces) > 1 or armour.ballistic != armour.impact:
            raise InputError("armour", f"a {_called(kind)} has one rating, such as {armour.ballistic}.")
        if fields.body is None:
            raise InputError("body", f"is needed: a {_called(kind)}'s Body counts as armour.")
    effects = read_effects(fields.effects) if fields.effects else None
    if effects and effects.burns and fields.body is None:
        raise InputError("body", "is needed to resist a burning round.")
    if effects and not build.alive and any(effects[1:]):
        raise InputError("effects", "a vehicle can only have burning rounds.")
    plate = None if fields.plate is None else read_barrier("plate", fields.plate, reading).rating
    state = (fields.physical, fields.stun, effects, fields.pool_spent, plate, fields.body_lost)
    return Target(build, armour, *state, half_metres("hole", fields.hole))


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
        raise InputError("dermal", "is part of the body, so give a body that is higher.")
    if fields.body_lost > (fields.body or 0):
        raise InputError("body_lost", "is more than the body.")
    if fields.combat_pool is None and fields.pool_spent:
        raise InputError("pool_spent", "needs combat_pool, the size of the whole pool.")


def ratings(build: Build, armour: Worn) -> str:
    """Armour as the `armour` field takes it."""
    if build.barrier:
        return build.barrier.written(armour.ballistic)
    if build.one_rating:
        return str(armour.ballistic)
    return " + ".join(f"{piece.ballistic}/{piece.impact}" for piece in armour.pieces)


def target_fields(target: Target) -> dict[str, Any]:
    build = target.build
    # A barrier always keeps its first rating apart, since shots through it write only to `armour`.
    worn = target.armour != build.full or build.barrier is not None
    return {
        "armour": ratings(build, target.armour) if worn else build.full_text,
        "armour_full": build.full_text if worn else None,
        "physical": None if build.barrier else target.physical,
        "stun": target.stun if build.alive else None,
        "effects": ", ".join(target.effects.words()) if target.effects else None,
        "pool_spent": target.pool_spent or None,
        "plate": None if target.plate is None else str(target.plate),
        "body_lost": target.body_lost or None,
        "hole": target.hole / 2 or None,
    }


def refill(target: Target) -> Target:
    return target._replace(pool_spent=0) if target.pool_spent else target
