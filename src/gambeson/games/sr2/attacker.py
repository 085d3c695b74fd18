"""The attacker: the weapon and its load, and what firing it uses up."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gambeson.caches import cached
from gambeson.errors import InputError
from gambeson.games.sr2.ammo import Ammo, gun_classes
from gambeson.games.sr2.barriers import Barrier, half_metres, read_barrier
from gambeson.games.sr2.codes import LETTERS, USUAL_TN, Code, read_code
from gambeson.games.sr2.fields import MOST_ROUNDS, AttackFields
from gambeson.games.sr2.gear import Weapon
from gambeson.games.sr2.guns import GUNS
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse

_GUNS_ONLY = ("rounds", "recoil_comp", "handload", "custom", "second_gun", "fired")
_SIGHTED = ("gun", "range", "sight", "scope")


class Arm(NamedTuple):
    """A weapon, however it was given."""

    code: Code
    gun: str | None
    item: Weapon | None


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
    strength: int | None


_shared_load = cached(4096)(Load)


@dataclass(eq=False, slots=True)
class Kit:
    """The fixed part of an attacker. It hashes by identity, so that states are cheap to look up."""

    given: AttackFields
    load: Load
    automatic: bool | None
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


def read_weapon(text: str, gun: str | None, reading: Reading) -> Arm:
    if text[:1].isdigit() and not (len(text) > 3 and reading.rule_set.gear.get("weapon", text)):
        return Arm(read_code("weapon", text), gun, None)
    item = reading.find("weapon", text, "weapon", "a damage code like 9M")
    if gun and item.gun and gun != item.gun:
        raise InputError("gun", f"{item.name} is of the class {item.gun}. Leave it out.")
    return Arm(read_code("weapon", item.damage), item.gun or gun, item)


def read_ammo(text: str | None, arm: Arm, reading: Reading) -> Ammo:
    if text is None:
        darts = "shot" if arm.gun == "shotgun" else "flechette"
        text = (arm.item and arm.item.ammo) or (darts if arm.code.flechette else "regular")
        reading.defaults["ammo"] = text
    if "+" not in text or reading.rule_set.gear.get("ammo", text):
        return reading.find("ammo", text, "ammo")  # type: ignore[no-any-return]
    parts: list[Ammo] = [reading.find("ammo", part.strip(), "ammo") for part in text.split("+")]
    dense = [part for part in parts if part.dense]
    if len(parts) != 2 or len(dense) != 1:
        raise InputError("ammo", "a gun loads one kind of round. Define a mixed one in a gear file.")
    if special := [part.name for part in parts if part.special]:
        raise InputError("ammo", f"{special[0]} is a special round, so it cannot be double dense.")
    if own := [part.name for part in parts if not (part.dense or part.regular)]:
        raise InputError("ammo", f"{own[0]} has effects of its own. Define its dense form in a gear file.")
    return dense[0]


def check_fit(ammo: Ammo, gun: str | None) -> None:
    """Refuse what cannot be loaded. A weapon of no stated class takes anything."""
    if gun is None:
        return
    fits = gun_classes("fits", ammo.fits)
    if fits and gun not in fits:
        raise InputError("ammo", f"{ammo.name} cannot be loaded: it fits only the class {' or '.join(fits)}.")
    bullet = ammo.delivery == "bullet"
    if bullet != GUNS[gun].bullets and not (gun == "taser" and bullet and not ammo.special):
        raise InputError("ammo", f"{ammo.name} cannot be loaded in the class {gun}.")


def _trust_fit(ammo: Ammo, code: Code, reading: Reading) -> None:
    """A bare code loads anything. Say so where the calibre table gives that code to a gun that could not."""
    fits = gun_classes("fits", ammo.fits)
    written = f"{code.power}{LETTERS[code.level]}"
    guns = [
        each.get("gun")
        for each in reading.rule_set.gear.entries["weapon"].values()
        if each["damage"] == written
    ]
    if fits and not set(fits) & set(guns):
        reading.assume(
            f"{ammo.name} fits only a {' or '.join(fits)}, so this {written} is one. Give gun to be sure"
        )
    elif small := next(filter(ammo.bursts, guns), None):
        reading.assume(f"this {written} is not a {small}, which {ammo.name} would burst. Give gun to be sure")


def read_attack(fields: AttackFields, reading: Reading) -> Attacker:
    arm = read_weapon(fields.weapon, fields.gun, reading)
    ammo = read_ammo(fields.ammo, arm, reading)
    _check(fields, ammo)
    if arm.gun is None and (ammo.fits or ammo.bursts_guns):
        _trust_fit(ammo, arm.code, reading)
    if fields.tn is None and fields.range is None and ammo.delivery != "combat-spell":
        reading.defaults["tn"] = USUAL_TN
    clip = fields.clip or (arm.item and arm.item.clip) or fields.loaded or None
    loaded = clip if fields.loaded is None else fields.loaded
    if clip and loaded and loaded > clip:
        raise InputError("loaded", f"{loaded} is more than the clip holds, which is {clip}.")
    barrier = None if fields.through is None else read_barrier("through", fields.through, reading)
    shot = (
        fields.range,
        fields.choke,
        fields.in_front,
        fields.blast_distance,
        fields.called,
        fields.strength,
    )
    load = _shared_load(arm.code, arm.gun, ammo, *shot)
    kit = Kit(fields, load, arm.item.automatic if arm.item else None, clip, barrier)
    harm = (fields.attacker_physical, fields.attacker_stun, fields.attacker_pool_spent)
    through = (barrier.rating, half_metres("through_hole", fields.through_hole)) if barrier else (0, 0)
    return Attacker(kit, *harm, loaded, fields.fired, *through, fields.gun_ruined)


def _check(fields: AttackFields, ammo: Ammo) -> None:
    delivery = ammo.delivery
    if delivery != "bullet":
        refuse(fields, _GUNS_ONLY, f"is for guns, not {ammo.name}")
        if delivery not in ("rocket", "blast"):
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
