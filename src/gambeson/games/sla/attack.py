"""An attack: what it needs to hit, what it meets at each location, and the rounds that it uses."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sla.attacker import Attacker
from gambeson.games.sla.body import Body
from gambeson.games.sla.burst import ALL_HIT, AS_GIVEN, EACH_ROLLS, SECOND_ROLL, Burst, roll_burst
from gambeson.games.sla.fields import Switches
from gambeson.games.sla.penetration import Blow, Impact, impact
from gambeson.games.sla.places import PLACES
from gambeson.games.sla.shot import SUCCESS, TO_HIT, Shot, roll_shot

STRENGTH = Rule("Weapon", "base")
CLIP = Rule("Clip", "base")

EMPTY = Blow("empty")
BURST_RULES = {"second-roll": SECOND_ROLL, "each": EACH_ROLLS, "all": ALL_HIT}

Plan = Shot | Burst | None  # None for an empty gun


def plan(attacker: Attacker, body: Body, rules: Switches, notes: Notes) -> Plan:
    kit, wounds, fired = attacker
    if kit.misfit:
        raise InputError("ammo", kit.misfit)
    if fired == kit.clip:
        notes.note(CLIP, "empty: reload first")
        return None
    sheet, ids, ratings, places = body.sheet, body.ids, kit.ratings, kit.aim.places
    if kit.source:
        notes.note(kit.source, "DMG {}, PEN {}", ratings.dmg - kit.bonus, ratings.pen)
    if kit.bonus:
        notes.note(STRENGTH, "DMG {} + {} for strength = {}", ratings.dmg - kit.bonus, kit.bonus, ratings.dmg)
    if ratings.ad is None and rules.wear and any(ids[place] > 0 for place in places):
        notes.warn("no AD was given, so the armour does not wear.")
    by_pv: dict[int, Impact] = {}
    impacts = []
    for place in places:
        pv = sheet.pvs[place] if ids[place] else 0
        if pv not in by_pv:
            by_pv[pv] = impact(ratings, pv, sheet, notes)
        impacts.append(by_pv[pv])
    need = None if kit.skill is None else _roll_needed(kit.skill, kit.modifier, wounds, notes)
    shot = Shot(need, kit.aim, tuple(impacts))
    return shot if kit.rounds == 1 else _burst(shot, attacker, body, rules, notes)


def _roll_needed(skill: int, modifier: int, wounds: int, notes: Notes) -> int:
    need, text = SUCCESS - skill - modifier + wounds, "{0} - skill {1}"
    if modifier:
        text += " - bonus {2}" if modifier > 0 else " + penalty {2}"
    if wounds:
        text += " + {3:Wound/Wounds}"
    notes.note(TO_HIT, text + " = {4} or more on 2d10", SUCCESS, skill, abs(modifier), wounds, need)
    return need


def _burst(shot: Shot, attacker: Attacker, body: Body, rules: Switches, notes: Notes) -> Shot | Burst:
    kit, rounds = attacker.kit, rounds_fired(attacker)
    if rounds < kit.rounds:
        notes.note(CLIP, "only {:round/rounds} left to fire", rounds)
    if rounds == 1:
        return shot
    rule = AS_GIVEN if kit.rounds_hit or shot.need is None else BURST_RULES[rules.burst]
    second_need = SUCCESS - kit.auto_skill - rounds + attacker.attacker_wounds if rule is SECOND_ROLL else 0
    rounds = min(rounds, kit.rounds_hit or rounds)
    ad = (kit.ratings.ad or 0) if rules.wear else 0
    ids = [body.ids[place] for place in kit.aim.places]
    lasts = tuple([min(rounds, -(-left // ad)) if ad and left > 0 else rounds for left in ids])
    bare = impact(kit.ratings, 0, body.sheet, Notes())
    return Burst(shot.need, rounds, rule, second_need, shot.aim, shot.impacts, lasts, bare)


def rounds_fired(attacker: Attacker) -> int:
    kit = attacker.kit
    return kit.rounds if kit.clip is None else min(kit.rounds, kit.clip - attacker.fired)


def roll(plan: Plan, dice: Dice) -> Blow:
    if isinstance(plan, Shot):
        return roll_shot(plan, dice)
    return EMPTY if plan is None else roll_burst(plan, dice)


def fire(attacker: Attacker, blow: Blow, notes: Notes) -> Attacker:
    kit, wounds, fired = attacker
    if kit.clip is None or fired == kit.clip:
        return attacker
    fired += rounds_fired(attacker)
    notes.note(CLIP, "{} of {:round/rounds} left", kit.clip - fired, kit.clip)
    return Attacker(kit, wounds, fired)


def report(plan: Plan, blow: Blow) -> dict[str, int | str | None]:
    places = dict.fromkeys(each.place for each in blow.rounds or (blow,))
    location = ", ".join(PLACES[place].replace(" ", "-") for place in places if place is not None) or None
    found = {"lethal": blow.lethal, "blunt": blow.blunt, "wounds": blow.wounds, "location": location}
    return {**found, "rounds_hit": len(blow.rounds)} if isinstance(plan, Burst) else {**found}
