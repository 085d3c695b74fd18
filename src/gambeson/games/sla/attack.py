"""The roll to hit, where the blow lands, and the rounds that it uses."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sla.body import PLACES, Body
from gambeson.games.sla.fields import Switches
from gambeson.games.sla.penetration import Blow, Impact, Ratings, impact, strike

TO_HIT = Rule("To hit", "assumed", guess="2d10 + skill + modifiers hits on 11 or more")
ATTACK = Rule("Attack", "base")
AIMED = Rule("Location", "base")
INVENTED_TABLE = Rule("Location", "assumed", guess="the table is invented; the locations switch takes yours")
OWN_TABLE = Rule("Location", "user", "locations")
WEAPON = Rule("Weapon", "base")
CLIP = Rule("Clip", "base")

SUCCESS = 11
MISS, EMPTY = Blow("miss"), Blow("empty")


class Aim(NamedTuple):
    """The places that can be hit, and the highest face of the die for each. One place needs no die."""

    places: tuple[int, ...]
    faces: tuple[int, ...] = (1,)
    rule: Rule = AIMED


@dataclass(eq=False, slots=True)
class Kit:
    """What a fight does not change."""

    named: bool  # so its ratings are worth saying
    ratings: Ratings  # with the damage bonus
    bonus: int
    misfit: str  # why the ammunition cannot be loaded, if it cannot
    skill: int | None
    modifier: int
    aim: Aim
    clip: int | None


class Attacker(NamedTuple):
    kit: Kit
    attacker_wounds: int
    fired: int


class Shot(NamedTuple):
    need: int | None  # on 2d10; None for a plain hit
    aim: Aim
    impacts: tuple[Impact, ...]  # on each place in `aim`


def plan(attacker: Attacker, body: Body, rules: Switches, notes: Notes) -> Shot | None:
    kit, wounds, fired = attacker
    if kit.misfit:
        raise InputError("ammo", kit.misfit)
    if fired == kit.clip:
        notes.note(CLIP, "empty: reload first")
        return None
    sheet, ids, ratings, places = body.sheet, body.ids, kit.ratings, kit.aim.places
    if kit.bonus:
        notes.note(WEAPON, "DMG {} + {} for strength = {}", ratings.dmg - kit.bonus, kit.bonus, ratings.dmg)
    elif kit.named:
        notes.note(WEAPON, "DMG {}, PEN {}", ratings.dmg, ratings.pen)
    if ratings.ad is None and rules.wear and any(ids[place] > 0 for place in places):
        notes.warn("no AD was given, so the armour does not wear.")
    by_pv: dict[int, Impact] = {}
    impacts = []
    for place in places:
        pv = sheet.pvs[place] if ids[place] else 0
        if pv not in by_pv:
            by_pv[pv] = impact(ratings, pv, sheet, notes)
        impacts.append(by_pv[pv])
    need = None if kit.skill is None else roll_needed(kit.skill, kit.modifier, wounds, notes)
    return Shot(need, kit.aim, tuple(impacts))


def roll_needed(skill: int, modifier: int, wounds: int, notes: Notes) -> int:
    need, text = SUCCESS - skill - modifier + wounds, "{0} - skill {1}"
    if modifier:
        text += " - bonus {2}" if modifier > 0 else " + penalty {2}"
    if wounds:
        text += " + {3:Wound/Wounds}"
    notes.note(TO_HIT, text + " = {4} or more on 2d10", SUCCESS, skill, abs(modifier), wounds, need)
    return need


def roll(shot: Shot | None, dice: Dice) -> Blow:
    if shot is None:
        return EMPTY
    need, aim, impacts = shot
    if need is not None:
        hit = dice.reaches("attack", 2, 10, need)
        dice.note(ATTACK, "hits" if hit else "misses")
        if not hit:
            return MISS
    return dice.then(scatter, aim, impacts) if len(impacts) > 1 else scatter(aim, impacts, dice)


def scatter(aim: Aim, impacts: tuple[Impact, ...], dice: Dice) -> Blow:
    places, faces, table = aim
    row = dice.reaches("location", 1, faces[-1], *[top + 1 for top in faces]) if len(places) > 1 else 0
    dice.note(table, PLACES[places[row]])
    return strike(places[row], impacts[row], dice)


def fire(attacker: Attacker, blow: Blow, notes: Notes) -> Attacker:
    kit, wounds, fired = attacker
    if kit.clip is None or fired == kit.clip:
        return attacker
    notes.note(CLIP, "{} of {:round/rounds} left", kit.clip - fired - 1, kit.clip)
    return Attacker(kit, wounds, fired + 1)


def report(shot: Shot | None, blow: Blow) -> dict[str, Any]:
    location = None if blow.place is None else PLACES[blow.place].replace(" ", "-")
    return {"lethal": blow.lethal, "blunt": blow.blunt, "wounds": blow.wounds, "location": location}
