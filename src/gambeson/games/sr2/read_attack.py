"""Reading an attacker from its fields, with what its weapon brings."""

from gambeson.errors import InputError
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.attacker import Attacker, Kit, Method
from gambeson.games.sr2.barriers import half_metres, read_barrier
from gambeson.games.sr2.codes import USUAL_TN
from gambeson.games.sr2.effects import read_effects
from gambeson.games.sr2.fields import AttackFields, TargetFields, with_defaults
from gambeson.games.sr2.guns import GUNS
from gambeson.games.sr2.load import shared_load
from gambeson.games.sr2.loading import Arm, check_kind, read_ammo, read_weapon, trust_fit
from gambeson.games.sr2.modes import MODES, Mode, modes_for, read_modes, usual_rounds
from gambeson.games.sr2.read_target import read_target
from gambeson.games.sr2.target import Target
from gambeson.games.sr2.weapons import Weapon
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.wording import choice_text, control

_GUNS_ONLY = ("rounds", "mode", "recoil_comp", "handload", "custom", "second_gun")
_SIGHTED = ("gun", "range", "sight", "scope")
_STRUCK = ("kind", "body", "armour", "armour_full", "hardened", "gel_packs", "plate", "prone")


def read_attack(fields: AttackFields, reading: Reading) -> Attacker:
    arm = read_weapon(fields.weapon, fields.gun, reading)
    ammo = read_ammo(fields.ammo, arm, reading)
    if fields.ammo and (arm.item or arm.gun):
        check_kind(ammo, arm, reading)
    modes, typed_clip = _modes(arm), fields.clip
    if arm.item or fields.mode:
        fields = with_defaults(fields, _own_figures(fields, arm.item, modes, reading), reading)
    method = _method(arm, ammo, reading)
    _check(fields, arm, ammo, method)
    if arm.gun is None and (ammo.fits or ammo.bursts_guns):
        trust_fit(ammo, arm.code, reading)
    if fields.tn is None and fields.range is None and ammo.delivery != "combat-spell":
        reading.defaults["tn"] = USUAL_TN
    if method == "grenade" and fields.blast_distance and fields.bearing is None:
        reading.defaults["bearing"] = 1
    clip = fields.clip or fields.loaded or None
    loaded = clip if fields.loaded is None else fields.loaded
    if clip and loaded and loaded > clip:
        raise InputError("loaded", f"{loaded} is more than the clip holds, which is {clip}.")
    barrier = None if fields.through is None else read_barrier("through", fields.through, reading)
    strength = None
    if ammo.delivery == "melee" or arm.adds_to == "strength" or (arm.gun and GUNS[arm.gun].by_strength):
        strength = (arm.item and arm.item.strength_minimum) or fields.strength
    shot = (fields.range, fields.choke, fields.in_front, fields.called, fields.wall_behind)
    code = arm.wielded(strength, fields.force)
    load = shared_load(code, ammo, strength, arm.gun, *shot, fields.blast_distance)
    struck = _as_struck(fields, reading) if method == "melee" else None
    kit = Kit(
        fields,
        reading.rules,
        method,
        load,
        arm.item,
        modes,
        _mode(fields, modes),
        clip,
        fields.clip != typed_clip,
        barrier,
        struck.build if struck else None,
    )
    harm = (fields.attacker_physical, fields.attacker_stun, fields.attacker_pool_spent)
    through = (barrier.rating, half_metres("through_hole", fields.through_hole)) if barrier else (0, 0)
    effects = read_effects(fields.attacker_effects) if fields.attacker_effects else None
    exposed = (struck.armour, struck.plate, struck.prone) if struck else ()
    return Attacker(
        kit, *harm, loaded, fields.fired, *through, fields.gun_ruined, fields.spare_clips, effects, *exposed
    )


def _method(arm: Arm, ammo: Ammo, reading: Reading) -> Method:
    if ammo.delivery == "bullet":
        return "shot"
    if ammo.delivery == "blast" and arm.gun and GUNS[arm.gun].scatter and reading.rules.scatter:
        return "grenade"
    return "spell" if ammo.spell else "melee" if ammo.delivery == "melee" else "shot"


def _as_struck(fields: AttackFields, reading: Reading) -> Target | None:
    """The attacker as a target, if its Body is known."""
    if fields.attacker_body is None:
        return None
    try:
        own = {name: value for name in _STRUCK if (value := getattr(fields, f"attacker_{name}")) is not None}
        return read_target(TargetFields(**own), reading)
    except InputError as fault:
        raise type(fault)(f"attacker_{fault.field}", fault.cause) from None


def _modes(arm: Arm) -> tuple[Mode, ...]:
    item = arm.item
    if item and item.modes:
        return read_modes("modes", item.modes)
    if item and item.automatic is False:
        return ("SS", "SA")
    modes = read_modes("modes", GUNS[arm.gun].modes) if arm.gun else MODES
    return (*modes, "BF") if item and item.automatic and "BF" not in modes else modes


def _mode(fields: AttackFields, modes: tuple[Mode, ...]) -> Mode:
    fitting = modes_for(fields.rounds)
    if fields.mode is None:
        return next((mode for mode in fitting if mode in modes), fitting[0])
    if fields.mode not in fitting:
        raise InputError(
            "rounds",
            f"{fields.rounds} needs the mode {' or '.join(map(choice_text, fitting))}, not {choice_text(fields.mode)}.",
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


def _check(fields: AttackFields, arm: Arm, ammo: Ammo, method: Method) -> None:
    delivery, area = ammo.delivery, arm.item is not None and arm.item.area
    if delivery != "bullet":
        refuse(fields, _GUNS_ONLY, f"is for guns, not {ammo.called}")
        if not ammo.uses_gun:
            refuse(fields, _SIGHTED, f"does not apply to {ammo.noun}")
        if delivery in ("blast", "combat-spell"):
            refuse(fields, ("called",), f"{ammo.label} cannot pick its spot")
        if delivery == "combat-spell":
            refuse(fields, ("through",), "a combat spell is not shot through a barrier")
    if arm.adds_to == "force" and method != "spell":
        raise InputError("ammo", f"{ammo.label} is not a kind of spell.")
    if fields.force and arm.adds_to != "force":
        raise InputError("force", "is for a spell by name, or one written like (F)S. Leave it out.")
    if fields.radius is not None and not area:
        raise InputError("radius", "is for an area spell. Leave it out.")
    if fields.friends and method != "melee":
        raise InputError("friends", f"is for melee, not {ammo.called}. Leave it out.")
    if fields.bearing and method != "grenade":
        raise InputError("bearing", "is for a grenade that can scatter. Leave it out.")
    if fields.wall_behind is not None and not ammo.falloff:
        raise InputError("wall_behind", f"is for a blast, not {ammo.called}. Leave it out.")
    if fields.blast_distance and not (ammo.falloff or area):
        raise InputError(
            "blast_distance", f"is for a blast or an area spell, not {ammo.called}. Leave it out."
        )
    if fields.spare_clips is not None and not (fields.clip or fields.loaded):
        raise InputError("spare_clips", f"needs {control('clip')}, the rounds that the gun holds.")
    if fields.through_hole and fields.through is None:
        raise InputError("through_hole", f"needs {control('through')}, the barrier that it is in.")
    if fields.range is None and (fields.scope or fields.choke):
        raise InputError("scope" if fields.scope else "choke", "needs the range.")
    if fields.pool > (fields.skill or 0):
        raise InputError("pool", "cannot be more than the skill." if fields.skill else "needs the skill.")
    if fields.called != "no" and (fields.rounds > 3 or fields.mode == "FA"):
        raise InputError("called", "cannot be used on full auto. Fire a burst or a single round.")
    if fields.attacker_combat_pool is None and fields.attacker_pool_spent:
        raise InputError(
            "attacker_pool_spent", f"needs {control('attacker_combat_pool')}, the size of the whole pool."
        )
