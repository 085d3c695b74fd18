"""The attack's dice and target number: range, modifiers and recoil."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sr2.attacker import Attacker, Kit
from gambeson.games.sr2.codes import USUAL_TN, Code, Sum, wound_modifier
from gambeson.games.sr2.guns import BAND_TNS, BANDS, GUNS, LONG, gun_called
from gambeson.games.sr2.load import Load
from gambeson.games.sr2.loading import check_fit
from gambeson.games.sr2.modes import check_mode
from gambeson.games.sr2.switches import Switches
from gambeson.model.wording import control
from gambeson.names import with_article

RANGE = Rule("Range", "base")
LONG_THROW = Rule("Range", "ruling", "grenade_long")
RECOIL = Rule("Recoil", "base")
TARGET_NUMBER = Rule("Target number", "base")

LASER_METRES = 50
COVER = {"none": 0, "partial": 4, "blind": 8}
MOVING = {"no": 0, "walking": 1, "walking-rough": 2, "running": 4, "running-rough": 6}
TARGET_MOVING = {"usual": 0, "stationary": -1, "running": 2}
SIGHTS = {"none": 0, "laser": -1, "goggles": -1, "smartlink": -2}


class Aim(NamedTuple):
    dice: int | None
    tn: int
    maker: int | None  # the skill that a fumble is verified against
    misfire: Code | None  # what the firer resists if the round goes off in the gun
    body: int | None  # and the dice to resist it with
    bursts_gun: bool


class Opposed(NamedTuple):
    """The part of a target number that the target sets, each figure with its reason."""

    start: tuple[int, str] | None = None
    modifiers: tuple[tuple[int, str], ...] = ()


UNOPPOSED = Opposed()


def range_band(load: Load) -> tuple[int, int] | None:
    """The band that the target is in and its far edge, if the range and the class are known."""
    metres = load.range
    if metres is None or load.gun is None:
        return None
    gun = GUNS[load.gun]
    if metres < gun.nearest:
        raise InputError("range", f"{metres} m is too close: the least is {gun.nearest} m.")
    times = load.strength if gun.by_strength else 1
    if times is None:
        return None
    edges = [edge * times * load.ammo.range_percent // 100 for edge in gun.ranges]
    for band, edge in enumerate(edges):
        if metres <= edge:
            return band, edge
    raise InputError(
        "range", f"{metres} m is out of reach: with {load.ammo.called}, this weapon carries {edges[-1]} m."
    )


def spread(load: Load) -> int:
    """How many times shot has spread. Each step takes 1 off the Power and 1 off the target number."""
    return (load.range - 1) // load.choke if load.ammo.spreads and load.choke and load.range else 0


def take_aim(attacker: Attacker, rules: Switches, opposed: Opposed, notes: Notes) -> Aim:
    kit = attacker.kit
    given, ammo = kit.given, kit.load.ammo
    _check(kit, rules, notes)
    tn = Sum(*opposed.start) if opposed.start and given.tn is None else _base(kit, rules, notes)
    for amount, why in opposed.modifiers:
        tn.add(amount, why)
    # A grenade's barrier stands between the blast and the target, not in the thrower's way.
    hidden = attacker.through and kit.barrier and not kit.barrier.clear and kit.method != "grenade"
    cover = "blind" if hidden else given.cover
    tn.add(COVER[cover], "blind fire" if cover == "blind" else "cover")
    tn.add(MOVING[given.moving], given.moving)
    tn.add(TARGET_MOVING[given.target_moving], f"target {given.target_moving}")
    tn.add(2 * given.earlier_targets, "more targets")
    tn.add(2 * given.melee_opponents, "in melee")
    tn.add(2 * given.second_gun, "second gun")
    tn.add(_sight(kit), given.sight)
    tn.add(-given.aim, "aiming")
    tn.add(4 * (given.called != "no"), "called shot")
    tn.add(-spread(kit.load), "spread")
    tn.add(_recoil(attacker, notes), "recoil")
    tn.add(wound_modifier(attacker.attacker_physical, attacker.attacker_stun), "wounds")
    tn.add(-bool(given.handload), "handloads")
    tn.add(-bool(given.custom and (rules.bonuses_stack or not given.handload)), "custom gun")
    tn.add(2 * given.sustained, "sustained spells")
    tn.add(given.modifier, "modifier")
    if len(tn.terms) > 1 or opposed.start:
        notes.note(TARGET_NUMBER, "{}", tn.as_tn())

    maker = max(given.handload or 0, given.custom or 0) or None
    bursts_gun = ammo.bursts(kit.load.gun)
    dice = given.skill and given.skill + attacker.pool
    if ammo.misfires or bursts_gun:
        return Aim(dice, tn.tn, maker, Code(*kit.load.code[:2]), given.attacker_body, bursts_gun)
    return Aim(dice, tn.tn, maker, None, None, False)


def _check(kit: Kit, rules: Switches, notes: Notes) -> None:
    given, ammo = kit.given, kit.load.ammo
    check_fit(ammo, kit.load.gun)
    if rules.fire_modes and ammo.delivery == "bullet":
        name = kit.item.label if kit.item else f"the class {gun_called(kit.load.gun)}"
        check_mode(name, kit.modes, kit.mode, given.rounds, given.mode is not None)
    if not ammo.spreads and (given.choke or given.in_front):
        field = "choke" if given.choke else "in_front"
        if kit.load.gun != "shotgun":
            raise InputError(field, f"is for shot, not {ammo.called}. Leave it out.")
        notes.warn(
            f"{field.replace('in_front', 'anyone in front')} does nothing to a round that does not spread."
        )
    if ammo.spreads and given.range and not given.choke:
        notes.warn("no choke is given, so the shot does not spread.")


def _base(kit: Kit, rules: Switches, notes: Notes) -> Sum:
    given, reached = kit.given, range_band(kit.load)
    if given.tn is not None:
        return Sum(given.tn)
    if given.range is None:
        return Sum(USUAL_TN)
    if kit.load.gun is None:
        raise InputError(
            "range",
            f"needs the weapon's class. Name the weapon, or give {control('gun')} or {control('tn')} as well.",
        )
    if reached is None:
        raise InputError(
            "strength", f"is needed: the ranges of {with_article(gun_called(kit.load.gun))} go by it."
        )
    gun = GUNS[kit.load.gun]
    if gun.guess:
        notes.assume(gun.guess)
    band, edge = reached
    seen = max(0, band - given.scope)
    scoped = f", {BANDS[seen]} through the scope" if seen < band else ""
    rule, tn = (
        (LONG_THROW, int(rules.grenade_long)) if gun.scatter and seen == LONG else (RANGE, BAND_TNS[seen])
    )
    notes.note(rule, "{} m is {} (up to {} m){}: TN {}", given.range, BANDS[band], edge, scoped, tn)
    return Sum(tn)


def _sight(kit: Kit) -> int:
    given = kit.given
    if given.second_gun or (given.sight == "laser" and (given.range or 0) > LASER_METRES):
        return 0
    return max(-1, SIGHTS[given.sight]) if kit.load.ammo.spreads else SIGHTS[given.sight]


def _recoil(attacker: Attacker, notes: Notes) -> int:
    kit, earlier = attacker.kit, attacker.fired_before
    automatic = kit.given.rounds > 1
    kick = earlier + attacker.rounds if automatic else min(1, earlier)
    if not kick or kit.load.ammo.recoilless or kit.load.ammo.delivery != "bullet":
        return 0
    left = max(0, kick - kit.given.recoil_comp)
    heavy = (
        (automatic and kit.load.ammo.heavy_recoil)
        or (kit.item and kit.item.heavy_recoil)
        or (kit.load.gun is not None and GUNS[kit.load.gun].heavy_recoil)
    )
    if heavy or kit.given.recoil_comp:
        text = "{} less {} compensation leaves {}" + (", doubled as heavy recoil" if heavy and left else "")
        notes.note(RECOIL, text, kick, kit.given.recoil_comp, left)
    return 2 * left if heavy else left
