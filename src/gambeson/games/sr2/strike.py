"""What a hit will do: the damage code, then barriers, then armour."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sr2.aiming import range_band, spread
from gambeson.games.sr2.ammo import Ammo, damage_rule
from gambeson.games.sr2.barriers import UNMARKED, Gap, batter, shoot_through
from gambeson.games.sr2.codes import DEADLY, LETTERS, UNHURT, Sum
from gambeson.games.sr2.contest import Test
from gambeson.games.sr2.knockdown import Knock, melee_knock, plan_knock
from gambeson.games.sr2.load import Load
from gambeson.games.sr2.payloads import Payload, plan_payload
from gambeson.games.sr2.penetration import SOFT, Impact, resistance, shrugs_off
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Defence
from gambeson.games.sr2.wear import Wear, plan_wear
from gambeson.games.sr2.worn import NAKED

DAMAGE = Rule("Damage", "base")


class Shot(NamedTuple):
    """What the attacker sends."""

    load: Load
    rounds: int
    through: int = 0  # the rating of a barrier in the way


class Blow(NamedTuple):
    """All that follows from a hit, once its wound is known."""

    outcome: str  # if it marks no boxes
    gap: Gap = UNMARKED
    plate_loss: int = 0
    wear: Wear | None = None
    payload: Payload | None = None
    stun: bool = False
    knock: Knock | None = None


class Strike(NamedTuple):
    blow: Blow
    test: Test | None = None  # None if there is nothing to resist


HARMLESS = Strike(Blow("harmless"))


def strike(shot: Shot, defence: Defence, rules: Switches, notes: Notes) -> Strike:
    """In the order that the round meets them: a barrier, an armour plate, and then the target."""
    ammo, build = shot.load.ammo, defence.build
    if shot.load.called == "bare":
        if not build.alive:
            raise InputError("called", f"a {build.kind} has no bare spot.")
        defence = defence._replace(armour=NAKED, plate=None)
    fired = _as_fired(shot, defence, notes)
    if ammo.harmless or fired.one_round <= 0:
        notes.note(damage_rule(ammo), "it does no damage")
        return HARMLESS

    hit, gap, dent = fired, UNMARKED, UNMARKED
    if shot.through:
        past, gap = _through("barrier", shot.through, hit, ammo, rules, notes)
        if past is None:
            return Strike(Blow("stopped", gap))
        hit = past
    if defence.plate:
        past, dent = _through("plate", defence.plate, hit, ammo, rules, notes)
        if past is None:
            # A round that bursts on the plate can still knock its wearer down.
            knock = _knock(shot, fired, defence, rules, notes)
            return Strike(Blow("stopped", gap, dent.lost, knock=knock))
        hit = past

    if build.barrier:
        return Strike(_at_barrier(hit, shot.load, defence.armour.ballistic, rules, notes)._replace(gap=gap))
    blow, test = _at_armour(shot, fired, hit, defence, rules, notes)
    return Strike(
        blow._replace(gap=gap, plate_loss=dent.lost) if shot.through or defence.plate else blow, test
    )


def _through(
    what: str, rating: int, hit: Impact, ammo: Ammo, rules: Switches, notes: Notes
) -> tuple[Impact | None, Gap]:
    """What is left of the hit on the far side, if anything, and the mark that it makes."""
    taken = shoot_through(what, rating, hit.one_round, ammo, rules, notes)
    done = batter(what, rating, hit.one_round, ammo, rules, notes, holes=taken is not None)
    past = None if taken is None else hit._replace(one_round=hit.one_round - taken, power=hit.power - taken)
    return past, Gap(done.lost, done.hole)


def _at_armour(
    shot: Shot, fired: Impact, hit: Impact, defence: Defence, rules: Switches, notes: Notes
) -> tuple[Blow, Test | None]:
    load, ammo = shot.load, shot.load.ammo
    build, armour, body, dodge, _ = defence
    resisted = wear = payload = None
    if not (build.one_rating and shrugs_off(hit, ammo, build, rules, notes)):
        resisted = resistance(hit, ammo, build, armour, body, rules, notes)
        wear = notes.stage(plan_wear, hit, load.code.level, resisted is not None, ammo, build, armour, rules)
    if body is not None:
        payload = notes.stage(plan_payload, load, build, armour, body, rules)
    knock = _knock(shot, fired, defence, rules, notes)
    stun = hit.stun and build.alive
    if resisted is None:
        return Blow("bounced", wear=wear, payload=payload, stun=stun, knock=knock), None

    tn, level, dice = resisted
    if dice is not None and ammo.spreads and load.in_front:
        dice += load.in_front
        notes.note(DAMAGE, "{} in front soak up shot: {:die/dice} in all", load.in_front, dice)
    over_damage = rules.over_damage and body is not None and hit.power > 2 * body
    strips = wear is not None and wear.strips
    test = Test(
        "melee" if ammo.delivery == "melee" else "ranged", tn, level, dice, dodge, over_damage, strips
    )
    return Blow("soaked", wear=wear, payload=payload, stun=stun, knock=knock), test


def _knock(shot: Shot, fired: Impact, defence: Defence, rules: Switches, notes: Notes) -> Knock | None:
    if not (defence.body and defence.build.alive):
        return None
    step = melee_knock if shot.load.ammo.delivery == "melee" else plan_knock
    return notes.stage(step, shot.load, shot.rounds, fired.power // 1, defence.body, rules)


def _as_fired(shot: Shot, defence: Defence, notes: Notes) -> Impact:
    """The damage code, after the round, the distance, the burst and the kind of target."""
    load, rounds, armour = shot.load, shot.rounds, defence.armour
    ammo, code = load.ammo, load.code
    if ammo.table_only and not ammo.harmless:
        notes.assume(f"{ammo.label}: only its penetration is known, so it wounds like a regular round")
    power, level = Sum(code.power), Sum(code.level)
    power.add(ammo.power, ammo.noun)
    power.add(-spread(load), "spread")
    if ammo.falloff:
        power.add(-ammo.falloff * load.blast_distance, "distance")
        if load.wall_behind is not None:
            power.add(max(0, power.total - ammo.falloff * 2 * load.wall_behind), "reflected")
    if ammo.band_falloff and (reached := range_band(load)):
        power.add(-ammo.band_falloff * reached[0], "range")
    one_round = power.total
    if rounds > 1:
        power.add(rounds - (rounds // 3 if ammo.tracer else 0), "burst")
        level.add(rounds // 3, "burst")
    level.add(ammo.level, ammo.noun)
    if armour.ballistic <= SOFT:
        level.add(ammo.soft_level, "soft target")
    if not (armour.ballistic or armour.impact or defence.build.dermal):
        level.add(ammo.bare_level, "no armour")
    level.add(load.called == "vitals", "called shot")
    hit = Impact(one_round, power.total, max(UNHURT, min(DEADLY, level.total // 1)), code.stun or ammo.stun)
    notes.explain(_tell_code, ammo, hit, power, level)
    return hit


def _tell_code(ammo: Ammo, hit: Impact, power: Sum, level: Sum, notes: Notes) -> None:
    working = [f"Power {power}"] if power.terms[1:] else []
    if steps := [f"{amount:+} {why}" for amount, why in level.terms[1:]]:
        working.append(f"level {LETTERS[level.terms[0][0] // 1]} {', '.join(steps)}")
    code = f"{max(0, hit.power)}{LETTERS[hit.level]}{' Stun' if hit.stun else ''}"
    kind = f" with {ammo.called}" if ammo.delivery == "bullet" else f" ({ammo.called})"
    notes.note(damage_rule(ammo), "{}{}{}", code, kind, f": {'; '.join(working)}" if working else "")


def _at_barrier(hit: Impact, load: Load, rating: int, rules: Switches, notes: Notes) -> Blow:
    if not rating:
        notes.note(DAMAGE, "there is no barrier left to break")
        return Blow("harmless")
    done = batter("rating", rating, hit.one_round, load.ammo, rules, notes)
    return (
        Blow("damaged", wear=Wear((done.lost, done.lost), hole=done.hole)) if done.lost else Blow("bounced")
    )
