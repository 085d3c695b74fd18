"""The attacker: the weapon and its load, and what firing it uses up."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gambeson.caches import cached
from gambeson.errors import InputError
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.barriers import Barrier, half_metres, read_barrier
from gambeson.games.sr2.codes import USUAL_TN, Code
from gambeson.games.sr2.fields import MOST_ROUNDS, AttackFields, with_defaults
from gambeson.games.sr2.guns import GUNS
from gambeson.games.sr2.loading import Arm, read_ammo, read_weapon, trust_fit
from gambeson.games.sr2.modes import MODES, Mode, modes_for, read_modes, usual_rounds
from gambeson.games.sr2.weapons import Weapon
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse

_GUNS_ONLY = ("rounds", "mode", "recoil_comp", "handload", "custom", "second_gun")
_SIGHTED = ("gun", "range", "sight", "scope")


@dataclass(eq=False, slots=True)
class Load:
    """All that decides what a hit does. Attackers who differ only in their aim share one."""

    code: Code
    gun: str | None
    ammo: Ammo
    range: int | None
    choke: int | None
    in_front: int
    blast_distance: int
    called: str
    strength: int | None  # only where it matters: in melee, and for ranges that go by it


_shared_load = cached(4096)(Load)


@dataclass(eq=False, slots=True)
class Kit:
    """The fixed part of an attacker. It hashes by identity, so that states are cheap to look up."""

    given: AttackFields  # with the weapon's own figures filled in
    load: Load
    item: Weapon | None
    modes: tuple[Mode, ...]  # all that the weapon can fire in
    mode: Mode
    clip: int | None
    barrier: Barrier | None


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

    @property
    def rounds(self) -> int:
        """The rounds that its next attack fires."""
        wanted = self.kit.given.rounds
        return wanted if self.loaded is None else min(wanted, self.loaded)

    @property
    def pool(self) -> int:
        """The pool dice that it can put into its next attack."""
        given = self.kit.given
        if given.attacker_combat_pool is None:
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


def read_attack(fields: AttackFields, reading: Reading) -> Attacker:
    arm = read_weapon(fields.weapon, fields.gun, reading)
    ammo = read_ammo(fields.ammo, arm, reading)
    modes = _modes(arm)
    if arm.item or fields.mode:
        fields = with_defaults(fields, _own_figures(fields, arm.item, modes, reading), reading)
    _check(fields, arm, ammo)
    if arm.gun is None and (ammo.fits or ammo.bursts_guns):
        trust_fit(ammo, arm.code, reading)
    if fields.tn is None and fields.range is None and ammo.delivery != "combat-spell":
        reading.defaults["tn"] = USUAL_TN
    clip = fields.clip or fields.loaded or None
    loaded = clip if fields.loaded is None else fields.loaded
    if clip and loaded and loaded > clip:
        raise InputError("loaded", f"{loaded} is more than the clip holds, which is {clip}.")
    barrier = None if fields.through is None else read_barrier("through", fields.through, reading)
    strength = None
    if ammo.delivery == "melee" or arm.adds_to == "strength" or (arm.gun and GUNS[arm.gun].by_strength):
        strength = (arm.item and arm.item.strength_minimum) or fields.strength
    shot = (fields.range, fields.choke, fields.in_front, fields.blast_distance, fields.called, strength)
    load = _shared_load(arm.wielded(strength, fields.force), arm.gun, ammo, *shot)
    kit = Kit(fields, load, arm.item, modes, _mode(fields, modes), clip, barrier)
    harm = (fields.attacker_physical, fields.attacker_stun, fields.attacker_pool_spent)
    through = (barrier.rating, half_metres("through_hole", fields.through_hole)) if barrier else (0, 0)
    return Attacker(kit, *harm, loaded, fields.fired, *through, fields.gun_ruined)


def _modes(arm: Arm) -> tuple[Mode, ...]:
    item = arm.item
    if item and item.modes:
        return read_modes("modes", item.modes)
    modes = read_modes("modes", GUNS[arm.gun].modes) if arm.gun else MODES
    if item is None or item.automatic is None:
        return modes
    return (*modes, "BF") if item.automatic and "BF" not in modes else modes if item.automatic else MODES[:2]


def _mode(fields: AttackFields, modes: tuple[Mode, ...]) -> Mode:
    fitting = modes_for(fields.rounds)
    if fields.mode is None:
        return next((mode for mode in fitting if mode in modes), fitting[0])
    if fields.mode not in fitting:
        raise InputError(
            "rounds", f"{fields.rounds} needs the mode {' or '.join(fitting)}, not {fields.mode}."
        )
    return fields.mode


def _own_figures(
    fields: AttackFields, item: Weapon | None, modes: tuple[Mode, ...], reading: Reading
) -> dict[str, object]:
    """What the weapon brings: the rounds of its slowest mode, its clip, its sight and its compensation."""
    own: dict[str, object] = {}
    if (fields.mode or reading.rules.fire_modes) and (rounds := usual_rounds(fields.mode or modes[0])) > 1:
        own["rounds"] = rounds
    if item is None:
        return own
    if item.rate:
        refuse(fields, ("rounds",), f"{item.label} always fires {item.rate}")
        own["rounds"] = item.rate
    if reading.rules.built_in or item.origin == "user":
        figures = {"clip": item.clip, "sight": item.sight, "recoil_comp": item.recoil_comp}
        own |= {name: value for name, value in figures.items() if value not in (None, "none", 0)}
    return own


def _check(fields: AttackFields, arm: Arm, ammo: Ammo) -> None:
    if arm.adds_to != "force":
        refuse(fields, ("force",), "is for a spell by name, or one written like (F)S")
    delivery = ammo.delivery
    if delivery != "bullet":
        refuse(fields, _GUNS_ONLY, f"is for guns, not {ammo.name}")
        if delivery not in ("rocket", "blast", "projectile"):
            refuse(fields, _SIGHTED, f"does not apply to {ammo.name}")
        if delivery in ("blast", "combat-spell"):
            refuse(fields, ("called",), f"{ammo.name} cannot pick its spot")
        if delivery == "combat-spell":
            refuse(fields, ("through",), "a combat spell is not shot through a barrier")
    if fields.blast_distance and not ammo.falloff:
        raise InputError("blast_distance", f"is for a blast, not {ammo.name}. Leave it out.")
    if fields.through_hole and fields.through is None:
        raise InputError("through_hole", "needs through, the barrier that it is in.")
    if fields.range is None and (fields.scope or fields.choke):
        raise InputError("scope" if fields.scope else "choke", "needs the range.")
    if fields.pool > (fields.skill or 0):
        raise InputError("pool", "cannot be more than the skill." if fields.skill else "needs the skill.")
    if fields.called != "no" and fields.rounds > 3:
        raise InputError("called", "cannot be used on full auto. Fire 3 rounds or fewer.")
    if fields.attacker_combat_pool is None and fields.attacker_pool_spent:
        raise InputError("attacker_pool_spent", "needs attacker_combat_pool, the size of the whole pool.")


def attacker_fields(attacker: Attacker) -> dict[str, Any]:
    kit = attacker.kit
    return {
        "attacker_physical": attacker.attacker_physical,
        "attacker_stun": attacker.attacker_stun,
        "attacker_pool_spent": attacker.attacker_pool_spent or None,
        "clip": kit.clip,
        "loaded": attacker.loaded,
        "fired": attacker.fired or None,
        "through": kit.barrier.written(attacker.through) if kit.barrier else None,
        "through_hole": attacker.through_hole / 2 or None,
        "gun_ruined": attacker.gun_ruined or None,
    }


def recover(attacker: Attacker) -> Attacker:
    """A new action: the pool refills and the recoil is gone."""
    kit, physical, stun, _, loaded, _, through, hole, ruined = attacker
    return Attacker(kit, physical, stun, 0, loaded, 0, through, hole, ruined)
