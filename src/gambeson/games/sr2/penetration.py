"""What the target has to resist once armour has had its say."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.ammo import Ammo, armour_rule
from gambeson.games.sr2.codes import LETTERS, LIGHT, Number, Sum, divided, read_scale
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Build
from gambeson.games.sr2.worn import Worn

FLECHETTE = Rule("Armour", "article", "flechette", section="Flechette")
BOOK_FLECHETTE = Rule("Armour", "base", "flechette")
PENETRATION = Rule("Penetration", "article", section="Critter hardened armor; Personal hardened armor")
VEHICLE = Rule("Penetration", "article", "vehicles", section="Vehicle armor, examples D3 to D4b")
POWER = Rule("Power", "base")
HARD_POWER = Rule("Power", "article", section="Examples D4, E1 and A3; Hollow Points")
LEVEL = Rule("Level", "base")
STUN = Rule("Level", "ruling", "stun_hurts_vehicles")
RESISTS = Rule("Resists", "base")
HARD_RESISTS = Rule("Resists", "article", section="Examples D4 and E1")
WORN_RESISTS = Rule("Resists", "ruling", "hardened_dice")

SOFT = 3  # the highest Ballistic rating of a soft target


class Impact(NamedTuple):
    """An attack as it reaches the armour."""

    one_round: Number  # the Power that is tested against anything hard
    power: Number  # the Power of the whole burst
    level: int
    stun: bool


class Resisted(NamedTuple):
    tn: int
    level: int
    dice: int | None


def uses_impact(ammo: Ammo, build: Build, armour: Worn, rules: Switches) -> bool:
    """Whether the Impact rating, and not the Ballistic, is the one that meets this attack."""
    if ammo.meets == "flechette":
        weight = 2 if rules.flechette == "book" else 1
        return not build.hardened and weight * armour.impact > armour.ballistic
    return ammo.meets in ("impact", "half-impact") or (
        ammo.meets == "higher" and armour.impact > armour.ballistic
    )


def resistance(
    hit: Impact, ammo: Ammo, build: Build, armour: Worn, body: int | None, rules: Switches, notes: Notes
) -> Resisted | None:
    """The target's resistance test, or None if the attack bounces."""
    impact = uses_impact(ammo, build, armour, rules)
    rating = armour.impact if impact else armour.ballistic
    if build.hardened:
        stops = _hardened(hit, ammo, build, rating, rules, notes)
        if stops is None:
            return None
    else:
        stops = _soft(ammo, rating, impact, rules, notes)

    tn = Sum(hit.power)
    if halved := ammo.hard_halves and armour.ballistic > SOFT:
        tn.add(hit.power // 2 - hit.power, "halved on a hard target")
    tn.add(-stops, "armour")
    if build.one_rating and body is not None:
        return _as_vehicle(hit, tn, ammo, build, rating, body, rules, notes)
    notes.note(HARD_POWER if build.hardened or halved else POWER, "{}", tn.as_tn())
    extra = rating // 2 if build.hardened and rules.hardened_dice else 0
    return _resists(
        WORN_RESISTS if build.hardened else RESISTS, tn.tn, hit.level, hit.stun, body, extra, notes
    )


def _soft(ammo: Ammo, rating: int, impact: bool, rules: Switches, notes: Notes) -> int:
    name = "Impact" if impact else "Ballistic"
    if rating and ammo.guess:
        notes.assume(f"{ammo.label}: {ammo.guess}")
    whole = ammo.delivery == "manipulation" and rules.manipulations == "impact"
    if rating and ammo.meets in ("half-ballistic", "half-impact") and not whole:
        notes.note(armour_rule(ammo), "{} {} is halved to {}", name, rating, rating // 2)
        return rating // 2
    if rating and ammo.meets == "flechette" and (impact or rules.flechette == "article"):
        rule = FLECHETTE if rules.flechette == "article" else BOOK_FLECHETTE
        notes.note(rule, "{} {} is doubled to {}", name, rating, 2 * rating)
        return 2 * rating
    if rating and ammo.meets != "ballistic":
        notes.note(armour_rule(ammo), "it meets {} {}", name, rating)
    return rating


def _hardened(
    hit: Impact, ammo: Ammo, build: Build, rating: int, rules: Switches, notes: Notes
) -> Number | None:
    """The effective rating, if one round's Power beats it."""
    rule = VEHICLE if build.kind == "vehicle" else PENETRATION
    if _by_the_book(build, rules):
        scale = read_scale("penetration", "/2" if ammo.piercing else "x1")
        effective: Number = scale.of(rating) // 1
    elif ammo.stopped_by and rating >= ammo.stopped_by:
        notes.note(
            rule, "{} never passes a rating of {}, so it bounces off {}", ammo.noun, ammo.stopped_by, rating
        )
        return None
    else:
        scale = read_scale("penetration", ammo.penetration)
        effective = scale.of(rating)
    passes = hit.one_round > effective
    whose = "Power" if hit.one_round == hit.power else "one round's Power"
    verdict = "gets through" if passes else "bounces off"
    notes.note(rule, "armour {} {} = {}; {} {} {}", rating, scale, effective, whose, hit.one_round, verdict)
    return effective if passes else None


def _by_the_book(build: Build, rules: Switches) -> bool:
    return build.kind == "vehicle" and rules.vehicles == "book-2"


def shrugs_off(hit: Impact, ammo: Ammo, build: Build, rules: Switches, notes: Notes) -> bool:
    """Whether a vehicle or hardened critter is proof against this attack, whatever its Power."""
    if hit.stun and build.kind == "vehicle" and not rules.stun_hurts_vehicles:
        notes.note(STUN, "Stun damage does nothing to a vehicle")
        return True
    if ammo.vehicle_level(hit.level) < LIGHT:
        notes.note(LEVEL, "{} drops to nothing against a {}", LETTERS[hit.level], build.kind)
        return True
    return False


def _as_vehicle(
    hit: Impact, tn: Sum, ammo: Ammo, build: Build, rating: int, body: int, rules: Switches, notes: Notes
) -> Resisted:
    if not ammo.ignores_body:
        half = body // 2 if _by_the_book(build, rules) else divided(body, 2)
        tn.add(-half if ammo.piercing else -body, "half Body" if ammo.piercing else "Body")
    level = ammo.vehicle_level(hit.level)
    change = "stays" if ammo.keeps_level else "drops to"
    notes.note(HARD_POWER, "{}; level {} {} {}", tn.as_tn(), LETTERS[hit.level], change, LETTERS[level])
    return _resists(HARD_RESISTS, tn.tn, level, hit.stun and build.alive, body, rating // 2, notes)


def _resists(
    rule: Rule, tn: int, level: int, stun: bool, body: int | None, extra: int, notes: Notes
) -> Resisted:
    code = (tn, LETTERS[level], " Stun" if stun else "")
    if body is None:
        notes.note(rule, "{}{}{} with Body" + (" + {:die/dice}" if extra else ""), *code, extra)
        return Resisted(tn, level, None)
    working = " (Body {} + {} for half the armour)" if extra else ""
    notes.note(rule, "{}{}{} with {:die/dice}" + working, *code, body + extra, body, extra)
    return Resisted(tn, level, body + extra)
