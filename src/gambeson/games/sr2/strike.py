"""What a hit will do: the damage code, then barriers, then armour."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sr2.aiming import spread
from gambeson.games.sr2.ammo import damage_rule
from gambeson.games.sr2.attacker import Load
from gambeson.games.sr2.barriers import UNMARKED, Gap, batter, shoot_through
from gambeson.games.sr2.codes import DEADLY, LETTERS, LOWEST_TN, UNHURT, Sum
from gambeson.games.sr2.contest import Test
from gambeson.games.sr2.knockdown import Knock, plan_knock
from gambeson.games.sr2.payloads import Payload, plan_payload
from gambeson.games.sr2.penetration import SOFT, Impact, resistance, shrugs_off
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Build
from gambeson.games.sr2.wear import Wear, plan_wear
from gambeson.games.sr2.worn import NAKED, Worn

DAMAGE = Rule("Damage", "base")
SPELL = Rule("Combat spell", "base")


class Blow(NamedTuple):
    """All that follows from a hit, once its wound is known."""

    outcome: str  # if it marks no boxes
    gap: Gap = UNMARKED
    plate_loss: int = 0
    wear: Wear | None = None
    payload: Payload | None = None
    stun: bool = False


class Strike(NamedTuple):
    blow: Blow
    test: Test | None = None  # None if there is nothing to resist
    knock: Knock | None = None


def strike(
    load: Load,
    rounds: int,
    through: int,
    build: Build,
    armour: Worn,
    body: int | None,
    dodge: int,
    plate: int | None,
    rules: Switches,
    lean: bool,
    notes: Notes,
) -> Strike:
    """A `lean` strike leaves out whatever marks no boxes, so that more cells of a sweep share it."""
    ammo = load.ammo
    if load.called == "bare":
        if not build.alive:
            raise InputError("called", f"a {build.kind} has no bare spot.")
        armour, plate = NAKED, None
    if ammo.delivery == "combat-spell" and build.alive:
        raise InputError("ammo", "combat spells are covered only against vehicles and barriers.")
    fired = hit = _as_fired(load, rounds, build, armour, notes)
    if ammo.harmless or hit.one_round <= 0:
        notes.note(damage_rule(ammo), "it does no damage")
        return Strike(Blow("harmless"))

    gaps = {"barrier": UNMARKED, "plate": UNMARKED}
    for what, rating in (("barrier", through), ("plate", plate)):
        if rating:
            taken = shoot_through(what, rating, hit.one_round, ammo, rules, notes)
            done = batter(what, rating, hit.one_round, ammo, rules, notes, holes=taken is not None)
            gaps[what] = Gap(done.lost, done.hole)
            if taken is None:
                return Strike(Blow("stopped", gaps["barrier"], gaps["plate"].lost))
            hit = hit._replace(one_round=hit.one_round - taken, power=hit.power - taken)
    if build.barrier:
        return Strike(_at_barrier(hit, load, armour.ballistic, rules, notes)._replace(gap=gaps["barrier"]))
    if ammo.delivery == "combat-spell":
        return _spell(hit, armour, body or 0, notes)

    shrugged = build.one_rating and shrugs_off(hit, ammo, build, rules, notes)
    resisted = None if shrugged else resistance(hit, ammo, build, armour, body, rules, notes)
    passes = resisted is not None
    wear = payload = knock = None
    if not (shrugged or lean):
        wear = plan_wear(hit, load.code.level, passes, ammo, build, armour, rules, notes)
    if body is not None and (ammo.heat or ammo.burn or ammo.blast or not lean):
        payload = plan_payload(load, build, armour, body, rules, notes)
    stun = hit.stun and build.alive
    blow = Blow("soaked" if passes else "bounced", gaps["barrier"], gaps["plate"].lost, wear, payload, stun)
    if build.alive and body and not lean:
        knock = plan_knock(load, rounds, fired.power // 1, body, rules, notes)
    if resisted is None:
        return Strike(blow, None, knock if knock and knock.bounced_too else None)

    tn, level, dice = resisted
    if dice is not None and ammo.spreads and load.in_front:
        dice += load.in_front
        notes.note(DAMAGE, "{} in front soak up shot: {:die/dice} in all", load.in_front, dice)
    over = rules.over_damage and body is not None and hit.power > 2 * body
    strips = wear is not None and wear.strips
    test = Test("melee" if ammo.delivery == "melee" else "ranged", tn, level, dice, dodge, over, strips)
    return Strike(blow, test, knock)


def _as_fired(load: Load, rounds: int, build: Build, armour: Worn, notes: Notes) -> Impact:
    """The damage code, after the round, the distance, the burst and the kind of target."""
    ammo, code = load.ammo, load.code
    if ammo.table_only and not ammo.harmless:
        notes.assume(f"{ammo.name}: only its penetration is known, so it wounds like a regular round")
    power, level = Sum(code.power), Sum(code.level)
    power.add(ammo.power, ammo.name)
    power.add(-spread(load), "spread")
    power.add(-ammo.falloff * load.blast_distance, "distance")
    one_round = power.total
    if rounds > 1:
        power.add(rounds - (rounds // 3 if ammo.tracer else 0), "burst")
        level.add(rounds // 3, "burst")
    level.add(ammo.level, ammo.name)
    if armour.ballistic <= SOFT:
        level.add(ammo.soft_level, "soft target")
    if not (armour.ballistic or armour.impact or build.dermal):
        level.add(ammo.bare_level, "no armour")
    level.add(load.called == "vitals", "called shot")
    hit = Impact(one_round, power.total, max(UNHURT, min(DEADLY, level.total // 1)), code.stun or ammo.stun)
    if notes.listening:
        working = [f"Power {power}"] if power.terms[1:] else []
        if steps := [f"{amount:+} {why}" for amount, why in level.terms[1:]]:
            working.append(f"level {LETTERS[code.level]} {', '.join(steps)}")
        code_text = f"{max(0, hit.power)}{LETTERS[hit.level]}{' Stun' * hit.stun}"
        notes.note(
            damage_rule(ammo), "{}, {}{}", code_text, ammo.name, f": {'; '.join(working)}" if working else ""
        )
    return hit


def _at_barrier(hit: Impact, load: Load, rating: int, rules: Switches, notes: Notes) -> Blow:
    if not rating:
        notes.note(DAMAGE, "there is no barrier left to break")
        return Blow("harmless")
    done = batter("rating", rating, hit.one_round, load.ammo, rules, notes)
    return (
        Blow("damaged", wear=Wear((done.lost, done.lost), hole=done.hole)) if done.lost else Blow("bounced")
    )


def _spell(hit: Impact, armour: Worn, body: int, notes: Notes) -> Strike:
    if hit.stun:
        notes.note(SPELL, "a Stun spell does nothing to a vehicle")
        return Strike(Blow("harmless"))
    force, dice = max(LOWEST_TN, hit.power // 1), body + armour.ballistic // 2
    notes.note(
        SPELL, "the vehicle resists Force {} with {:die/dice}: Body {} + half its armour", force, dice, body
    )
    return Strike(Blow("soaked"), Test("spell", force, hit.level, dice))
