"""All of an attack that can be worked out before any die is rolled."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sr2.aiming import Aim, spread, take_aim
from gambeson.games.sr2.attacker import Attacker, Kit
from gambeson.games.sr2.barriers import batter, shoot_through
from gambeson.games.sr2.codes import DEADLY, LETTERS, LOWEST_TN, TRACK, UNHURT, Sum, wound_modifier
from gambeson.games.sr2.contest import Test
from gambeson.games.sr2.knockdown import Knock, plan_knock
from gambeson.games.sr2.payloads import Payload, plan_payload
from gambeson.games.sr2.penetration import SOFT, Impact, resistance, shrugs_off
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Build, Target
from gambeson.games.sr2.wear import Wear, plan_wear
from gambeson.games.sr2.worn import NAKED, Worn

DAMAGE = Rule("Damage", "base")
ROUND = Rule("Damage", "article")
IDLE = Rule("No attack", "base")
SPELL = Rule("Combat spell", "base")

PARRY_TN = 4


class Strike(NamedTuple):
    """What a hit will do. With no `test`, it ends as `outcome`."""

    outcome: str = ""
    test: Test | None = None
    stun: bool = False
    wear: Wear | None = None
    payload: Payload | None = None
    knock: Knock | None = None
    through_loss: int = 0
    plate_loss: int = 0


class Plan(NamedTuple):
    aim: Aim | None  # None if the attacker cannot attack just now
    strike: Strike
    parry: tuple[int, int] | None = None  # the defender's dice and target number


def plan(attacker: Attacker, target: Target, rules: Switches, notes: Notes) -> Plan:
    kit, build = attacker.kit, target.build
    if idle := _idle(attacker):
        notes.note(IDLE, idle)
        return Plan(None, Strike("no attack"))
    aim = notes.once(take_aim, attacker, rules)
    if aim.bursts_gun:
        notes.warn(f"{kit.ammo.name} explodes in the class {kit.gun}.")
        return Plan(aim, Strike("gun bursts"))
    shot = (kit, attacker.rounds, attacker.through)
    strike = notes.once(_strike, *shot, build, target.armour, target.body, target.dodge, target.plate, rules)
    if build.parry and kit.ammo.delivery == "melee":
        return Plan(aim, strike, (build.parry, PARRY_TN + wound_modifier(target.physical, target.stun)))
    return Plan(aim, strike)


def _idle(attacker: Attacker) -> str:
    if attacker.attacker_physical >= TRACK or attacker.attacker_stun >= TRACK:
        return "the attacker is out of the fight"
    if attacker.kit.ammo.delivery in ("melee", "manipulation", "combat-spell"):
        return ""
    return "the gun is ruined" if attacker.gun_ruined else "the gun is empty" if attacker.loaded == 0 else ""


def _strike(
    kit: Kit,
    rounds: int,
    through: int,
    build: Build,
    armour: Worn,
    body: int | None,
    dodge: int,
    plate: int | None,
    rules: Switches,
    notes: Notes,
) -> Strike:
    ammo, given = kit.ammo, kit.given
    if given.called == "bare":
        if not build.alive:
            raise InputError("called", f"a {build.kind} has no bare spot.")
        armour, plate = NAKED, None
    fired = hit = _as_fired(kit, rounds, build, armour, notes)
    if ammo.harmless or hit.one_round <= 0:
        notes.note(ROUND, "it does no damage")
        return Strike("harmless")

    losses = [0, 0]
    for place, (what, rating) in enumerate(
        (("barrier", through), ("plate", plate)) if through or plate else ()
    ):
        if rating:
            taken = shoot_through(what, rating, hit.one_round, ammo, rules, notes)
            losses[place] = batter(what, rating, hit.one_round, ammo, rules, notes).lost
            if taken is None:
                return Strike("stopped", through_loss=losses[0], plate_loss=losses[1])
            hit = hit._replace(one_round=hit.one_round - taken, power=hit.power - taken)
    through_loss, plate_loss = losses

    if build.barrier:
        return _at_barrier(hit, kit, armour.ballistic, rules, notes)._replace(through_loss=through_loss)
    if ammo.delivery == "combat-spell":
        return _spell(hit, build, armour, body or 0, notes)
    shrugged = build.one_rating and shrugs_off(hit, ammo, build, rules, notes)
    resisted = None if shrugged else resistance(hit, ammo, build, armour, body, rules, notes)
    passes = resisted is not None
    wear = None if shrugged else plan_wear(hit, kit.code.level, passes, ammo, build, armour, rules, notes)
    payload = None if body is None else plan_payload(kit, build, armour, body, rules, notes)
    if resisted is None:
        return Strike("bounced", None, False, wear, payload, None, through_loss, plate_loss)

    tn, level, dice = resisted
    if dice is not None and ammo.spreads:
        dice += given.in_front
    over = rules.over_damage and body is not None and hit.power > 2 * body
    strips = wear is not None and wear.strips
    test = Test("melee" if ammo.delivery == "melee" else "ranged", tn, level, dice, dodge, over, strips)
    knock = plan_knock(kit, rounds, fired.power // 1, body, rules, notes) if build.alive and body else None
    return Strike("", test, hit.stun and build.alive, wear, payload, knock, through_loss, plate_loss)


def _as_fired(kit: Kit, rounds: int, build: Build, armour: Worn, notes: Notes) -> Impact:
    """The damage code, after the round, the distance, the burst and the kind of target."""
    ammo, given, code = kit.ammo, kit.given, kit.code
    if ammo.table_only and not ammo.harmless:
        notes.assume(f"{ammo.name}: only its penetration is known, so it wounds like a regular round")
    power, level = Sum(code.power), Sum(code.level)
    power.add(ammo.power, ammo.name)
    power.add(-spread(kit), "spread")
    power.add(-ammo.falloff * given.blast_distance, "distance")
    one_round = power.total
    if rounds > 1:
        power.add(rounds - (rounds // 3 if ammo.tracer else 0), "burst")
        level.add(rounds // 3, "burst")
    level.add(ammo.level, ammo.name)
    if armour.ballistic <= SOFT:
        level.add(ammo.soft_level, "soft target")
    if not (armour.ballistic or armour.impact or build.dermal):
        level.add(ammo.bare_level, "no armour")
    level.add(given.called == "vitals", "called shot")
    hit = Impact(one_round, power.total, max(UNHURT, min(DEADLY, level.total // 1)), code.stun or ammo.stun)
    if notes.listening:
        working = [f"Power {power}"] if power.terms[1:] else []
        if steps := [f"{amount:+} {why}" for amount, why in level.terms[1:]]:
            working.append(f"level {LETTERS[code.level]} {', '.join(steps)}")
        code_text = f"{max(0, hit.power)}{LETTERS[hit.level]}{' Stun' * hit.stun}"
        rule = ROUND if ammo.origin == "article" else DAMAGE
        notes.note(rule, "{}, {}{}", code_text, ammo.name, f": {'; '.join(working)}" if working else "")
    return hit


def _at_barrier(hit: Impact, kit: Kit, rating: int, rules: Switches, notes: Notes) -> Strike:
    if not rating:
        notes.note(ROUND, "there is no barrier left to break")
        return Strike("harmless")
    done = batter("rating", rating, hit.one_round, kit.ammo, rules, notes)
    if not done.lost:
        return Strike("bounced")
    return Strike("damaged", wear=Wear((done.lost, done.lost), hole=done.hole))


def _spell(hit: Impact, build: Build, armour: Worn, body: int, notes: Notes) -> Strike:
    if build.kind != "vehicle":
        raise InputError(
            "ammo", "combat spells ignore armour, and are covered only against vehicles and barriers."
        )
    if hit.stun:
        notes.note(SPELL, "a Stun spell does nothing to a vehicle")
        return Strike("harmless")
    force, dice = max(LOWEST_TN, hit.power // 1), body + armour.ballistic // 2
    notes.note(
        SPELL, "the vehicle resists Force {} with {:die/dice}: Body {} + half its armour", force, dice, body
    )
    return Strike("", Test("spell", force, hit.level, dice))
