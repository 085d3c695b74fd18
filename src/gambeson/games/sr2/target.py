"""The target: what never changes in a fight, and what does."""

from dataclasses import dataclass
from typing import NamedTuple

from gambeson.games.sr2.barriers import Barrier
from gambeson.games.sr2.effects import Effects
from gambeson.games.sr2.fields import Kind, TargetFields
from gambeson.games.sr2.load import Load
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.worn import Worn


class Guard(NamedTuple):
    """How a target defends itself in melee."""

    skill: int = 0
    pool: int = 0
    reach: int = 0
    load: Load | None = None  # its own blow, if that is known
    full_defence: bool = False


UNGUARDED = Guard()


@dataclass(eq=False, slots=True)
class Build:
    """The fixed part of a target. It hashes by identity, so that states are cheap to look up."""

    kind: Kind
    body: int | None
    dermal: int
    hardened: bool
    gel_packs: bool
    dodge: int
    guard: Guard
    combat_pool: int | None
    full: Worn
    full_text: str
    barrier: Barrier | None
    given: TargetFields
    rules: Switches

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
    prone: bool = False

    @property
    def body(self) -> int | None:
        return self.build.body and self.build.body - self.body_lost

    @property
    def dodge(self) -> int:
        """The pool dice that it can put into its next resistance test."""
        return self.from_pool(self.build.dodge)

    def from_pool(self, wanted: int) -> int:
        """As many of these dice as its Combat Pool still holds."""
        pool = self.build.combat_pool
        return wanted if pool is None else max(0, min(wanted, pool - self.pool_spent))


def defence_of(target: Target) -> Defence:
    return Defence(target.build, target.armour, target.body, target.dodge, target.plate)


def ratings(build: Build, armour: Worn) -> str:
    """Armour as the `armour` field takes it."""
    if build.barrier:
        return build.barrier.written(armour.ballistic)
    if build.one_rating:
        return str(armour.ballistic)
    return " + ".join(f"{piece.ballistic}/{piece.impact}" for piece in armour.pieces)


def target_fields(target: Target) -> dict[str, object]:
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
        "prone": target.prone or None,
    }


def refill(target: Target) -> Target:
    return target._replace(pool_spent=0) if target.pool_spent else target
