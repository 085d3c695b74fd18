"""The attacker: the weapon and its load, and what firing it uses up."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from gambeson.games.sr2.barriers import Barrier
from gambeson.games.sr2.effects import Effects
from gambeson.games.sr2.fields import MOST_ROUNDS, AttackFields
from gambeson.games.sr2.load import Load
from gambeson.games.sr2.modes import Mode
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Build, Target, target_fields
from gambeson.games.sr2.weapons import Weapon
from gambeson.games.sr2.worn import Worn

Method = Literal["shot", "melee", "spell", "grenade"]


@dataclass(eq=False, slots=True)
class Kit:
    """The fixed part of an attacker. It hashes by identity, so that states are cheap to look up."""

    given: AttackFields  # with the weapon's own figures filled in
    rules: Switches
    method: Method
    load: Load
    item: Weapon | None
    modes: tuple[Mode, ...]  # all that the weapon can fire in
    mode: Mode
    clip: int | None
    own_clip: bool  # the clip is the weapon's own figure, and was not typed
    barrier: Barrier | None
    build: Build | None  # in melee, the attacker as the target of a defender's blow

    @property
    def reach(self) -> int:
        return self.given.reach + (self.item.reach if self.item else 0)

    @property
    def covers_area(self) -> bool:
        return self.load.ammo.delivery == "blast" or bool(self.item and self.item.area)


class Attacker(NamedTuple):
    kit: Kit
    attacker_physical: int = 0
    attacker_stun: int = 0
    attacker_pool_spent: int = 0
    loaded: int | None = None
    fired: int = 0
    through: int = 0
    through_hole: int = 0  # in half metres
    gun_ruined: bool = False
    spare_clips: int | None = None
    attacker_effects: Effects | None = None
    # These are None except in melee, where the attacker may be struck.
    attacker_armour: Worn | None = None
    attacker_plate: int | None = None
    attacker_prone: bool | None = None
    rising: bool = False  # in a duel or forecast: standing up has taken half of this action

    @property
    def attacker_armour_full(self) -> None:
        """No attack changes it."""

    @property
    def as_target(self) -> Target | None:
        """In melee, the attacker as a defender's blow finds it."""
        if self.kit.build is None or self.attacker_armour is None:
            return None
        return Target(
            self.kit.build, self.attacker_armour, plate=self.attacker_plate, prone=bool(self.attacker_prone)
        )

    @property
    def can_reload(self) -> bool:
        if self.spare_clips is None:
            return self.kit.own_clip and self.kit.rules.built_in
        return self.spare_clips > 0

    @property
    def rounds(self) -> int:
        """The rounds that its next attack fires."""
        wanted = self.kit.given.rounds
        return wanted if self.loaded is None else min(wanted, self.loaded)

    @property
    def pool(self) -> int:
        """The pool dice that it can put into its next attack."""
        given = self.kit.given
        if given.attacker_combat_pool is None or self.kit.method == "spell":
            return given.pool
        return max(0, min(given.pool, given.attacker_combat_pool - self.attacker_pool_spent))

    @property
    def fired_before(self) -> int:
        """Earlier rounds that add to the recoil. A burst too long for this action opens the next."""
        return self.fired if self.fired + self.rounds <= MOST_ROUNDS else 0

    @property
    def fired_after(self) -> int:
        """The recoil that its next attack leaves. Two attacks end an action, unless it is on full auto."""
        if self.kit.mode == "FA":
            return min(MOST_ROUNDS, self.fired_before + self.rounds)
        return 0 if self.fired_before else self.rounds


def attacker_fields(attacker: Attacker) -> dict[str, object]:
    kit, struck = attacker.kit, attacker.as_target
    own = target_fields(struck) if struck else {}
    return {
        **{f"attacker_{name}": own[name] for name in ("armour", "armour_full", "plate", "prone") if own},
        "attacker_physical": attacker.attacker_physical,
        "attacker_stun": attacker.attacker_stun,
        "attacker_effects": attacker.attacker_effects and ", ".join(attacker.attacker_effects.words()),
        "attacker_pool_spent": attacker.attacker_pool_spent or None,
        "clip": None if kit.own_clip else kit.clip,
        "spare_clips": attacker.spare_clips,
        "loaded": None if kit.own_clip and attacker.loaded == kit.clip else attacker.loaded,
        "fired": attacker.fired or None,
        "through": kit.barrier.written(attacker.through) if kit.barrier else None,
        "through_hole": attacker.through_hole / 2 or None,
        "gun_ruined": attacker.gun_ruined or None,
    }


def recover(attacker: Attacker) -> Attacker:
    """A new action: the pool refills and the recoil is gone."""
    if attacker.attacker_pool_spent or attacker.fired or attacker.rising:
        return attacker._replace(attacker_pool_spent=0, fired=0, rising=False)
    return attacker
