"""Armour wear: the barrier article's rule, the ammunition article's, and that of Fields of Fire."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.barriers import batter, breach
from gambeson.games.sr2.codes import DEADLY, LETTERS, LIGHT, MODERATE, SERIOUS
from gambeson.games.sr2.penetration import SOFT, Impact, uses_impact
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Build
from gambeson.games.sr2.worn import Worn

WEAR = Rule("Armour wear", "article", "wear", section="Armor degradation; APDS")
LIGHT_WEAR = Rule("Armour wear", "base", "wear")  # the rulebook's barrier tier that costs 1
SHARE = Rule("Armour wear", "article", "wear_share", section="Armor degradation, examples D6a to D6c")
FIELDS_OF_FIRE = Rule("Armour wear", "base", "wear")
GEL_PACKS = Rule("Gel packs", "article", section="Gel packs")

LEVEL_FACTORS = {LIGHT: 8, MODERATE: 4, SERIOUS: 2, DEADLY: 1}

Loss = tuple[int, int]  # Ballistic, Impact
NO_LOSS = (0, 0)


class Wear(NamedTuple):
    """What a hit will cost the armour."""

    on_hit: Loss = NO_LOSS
    on_wound: Loss = NO_LOSS  # after a Moderate wound or worse
    strips: bool = False
    gel_packs: bool = False
    hole: int = 0


def plan_wear(
    hit: Impact,
    level: int,
    passes: bool,
    ammo: Ammo,
    build: Build,
    armour: Worn,
    rules: Switches,
    notes: Notes,
) -> Wear | None:
    """`level` is that of the weapon's own code. None if the armour will lose nothing."""
    if not (armour.ballistic or armour.impact):
        return None
    on_hit, on_wound, hole = NO_LOSS, NO_LOSS, 0
    if rules.wear in ("both", "barrier") and _degrades(build, rules):
        if build.kind == "vehicle" and rules.vehicles == "book-1":
            holes = rules.vehicle_holes and passes
            done = batter("armour", armour.ballistic, hit.one_round, ammo, rules, notes, holes)
            on_hit, hole = (done.lost, done.lost), done.hole
        else:
            on_hit = _degradation(hit, level, ammo, build, armour, rules, notes)
    elif rules.wear == "fields-of-fire" and build.kind != "critter" and not hit.stun:
        impact = uses_impact(ammo, build, armour, rules)
        rating = armour.impact if impact else armour.ballistic
        points = hit.power // rating if rating else 0
        on_wound = (points, points) if build.one_rating else (0, points) if impact else (points, 0)
    strips = passes and ammo.strips_armour and build.kind == "person" and rules.wear in ("both", "ammunition")
    gel_packs = passes and build.gel_packs
    if on_hit == on_wound == NO_LOSS and not (strips or gel_packs):
        return None
    return Wear(on_hit, on_wound, strips, gel_packs, hole)


def _degrades(build: Build, rules: Switches) -> bool:
    if build.kind == "critter":
        return rules.hardened_critter_wear if build.hardened else rules.critter_wear
    return build.kind == "person" or rules.vehicles != "book-2"


def _degradation(
    hit: Impact, level: int, ammo: Ammo, build: Build, armour: Worn, rules: Switches, notes: Notes
) -> Loss:
    if build.one_rating:
        own = ammo.level + ammo.soft_level * (armour.ballistic <= SOFT)
        level = ammo.vehicle_level(min(DEADLY, level + own))
    level = max(LIGHT, level)
    factor = LEVEL_FACTORS[level]
    if build.one_rating and not rules.doubled_rating:
        rating, working = armour.ballistic, "{0}"
    else:
        rating, working = armour.ballistic + armour.impact, "({0} + {1})"
    done = breach(rating * factor, hit.one_round, ammo, rules, notes)
    lost = done.lost
    text = working + " x {2} for {3} = {4}: " + ("a hit costs {5}" if lost else "no wear")
    rule = LIGHT_WEAR if lost and not done.beaten else WEAR
    notes.note(rule, text, armour.ballistic, armour.impact, factor, LETTERS[level], done, lost)
    if build.one_rating or not lost:
        return lost, lost
    shares = {"split": (lost - lost // 2, lost // 2), "both": (lost, lost), "used": (lost, 0)}
    used, other = shares[rules.wear_share]
    loss = (other, used) if uses_impact(ammo, build, armour, rules) else (used, other)
    notes.note(SHARE, "{} off Ballistic and {} off Impact", *loss)
    return loss


def armour_loss(wear: Wear, wound: int, past_deadly: int, notes: Notes) -> Loss:
    """`past_deadly` counts the attacker's own pairs of successes beyond those that make a Deadly wound."""
    ballistic, impact = wear.on_hit
    if wound >= MODERATE and wear.on_wound != NO_LOSS:
        ballistic, impact = wear.on_wound
        notes.note(FIELDS_OF_FIRE, "the wound costs the rating used Power / rating = {}", max(wear.on_wound))
    if wear.strips and (points := max(0, wound - MODERATE) + past_deadly):
        text = "{} for the wound + {} for successes past Deadly: the round strips {}/{}"
        notes.note(WEAR, text, points - past_deadly, past_deadly, points, points)
        ballistic, impact = max(ballistic, points), max(impact, points)
    if wear.gel_packs:
        notes.note(GEL_PACKS, "penetrated, so they lose 1/1")
        ballistic, impact = ballistic + 1, impact + 1
    return ballistic, impact
