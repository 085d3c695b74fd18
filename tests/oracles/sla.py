"""Making Armour Work in icepool, written from the article and sharing no code with Gambeson."""

from typing import NamedTuple

import icepool
from icepool import d10

LOCATIONS = ("head", "torso", "left-arm", "right-arm", "left-leg", "right-leg")
TABLE = icepool.Die([0, 1, 2, 3, 4, 5], times=[1, 5, 1, 1, 1, 1])
MISSED, TOTAL = -1, 6
DOWN = ((-1,),)


class Question(NamedTuple):
    dmg: int
    pen: int
    ad: int
    pv: int
    ids: tuple | None = None  # by location, 0 where bare; None for armour that never wears
    hits: int = 10
    skill: int | None = None
    location: str = "torso"
    wounds: int = 0
    vehicle: bool = False
    standard: bool = False
    shared: bool = False
    carried_overflow: bool = False
    limb_cap: bool = False
    extra_bruise: bool = False
    pen_needs_armour: bool = False
    phases: bool = False
    reset_timer: bool = False


def where(q):
    """The location hit, or MISSED."""
    place = TABLE if q.location == "random" else icepool.Die([LOCATIONS.index(q.location)])
    return place if q.skill is None else (2 @ d10 + q.skill >= 11).if_else(place, MISSED)


def through(q, place, ids):
    """Lethal and blunt damage."""
    if place == MISSED:
        return 0, 0
    pv = q.pv if ids is None or ids[place] > 0 else 0
    modified = 0 if pv == 0 and q.pen_needs_armour else max(0, pv - q.pen)
    damage = max(0, q.dmg - modified)
    if q.standard:
        return damage, 0
    lethal, blunt = (0, damage) if modified > 0 else (damage, 0)
    if q.pen >= 0 and not (q.vehicle and pv > 0) and (damage == 0 or q.extra_bruise):
        blunt += 1
    return lethal, blunt


def attack(q):
    """One attack, as a die of (lethal, blunt)."""
    return where(q).map(lambda place: through(q, place, q.ids))


def damage(q):
    return where(q).map(lambda place: sum(through(q, place, q.ids)))


def down_by(q, attacks, per_turn=1):
    third, half = (q.hits + 2) // 3, q.hits // 2
    size = (third, q.hits, half, half, q.hits - half, q.hits - half, q.hits)

    def settled(lethal, blunt, ids, wounds, timer):
        for place in (0, 1, TOTAL):
            worst = lethal[place] + blunt[place] if q.shared else max(lethal[place], blunt[place])
            if worst >= size[place]:
                return DOWN
        return tuple(lethal), tuple(blunt), ids, wounds, timer

    def shoot(state, place):
        if state == DOWN or place == MISSED:
            return state
        lethal, blunt, ids, wounds, timer = list(state[0]), list(state[1]), *state[2:]
        hard, soft = through(q, place, ids or None)
        if hard:
            wounds, timer = wounds + 1, 0 if q.reset_timer else timer
        spill = 0 if q.shared else max(0, blunt[place] + soft - size[place])
        lethal[place] += hard + spill
        blunt[place] += soft - spill
        if q.carried_overflow:
            hard, soft = hard + spill, soft - spill
        if q.limb_cap and place > 1:
            hard, soft = min(hard, size[place]), min(soft, size[place])
        lethal[TOTAL] += hard
        blunt[TOTAL] += soft
        ids = tuple(max(0, left - q.ad) if each == place else left for each, left in enumerate(ids))
        return settled(lethal, blunt, ids, wounds, timer)

    def bleed(state):
        if state == DOWN or not state[3]:
            return state
        lethal, blunt, ids, wounds, timer = list(state[0]), list(state[1]), *state[2:]
        for _ in range(5 if q.phases else 1):
            timer += 1
            if timer >= 6 - wounds:
                timer = 0
                (lethal if q.standard else blunt)[TOTAL] += wounds - 4 if wounds > 5 else 1
        return settled(lethal, blunt, ids, wounds, timer)

    place = where(q)
    state = icepool.Die([((0,) * 7, (0,) * 7, q.ids or (), q.wounds, 0)])
    curve = []
    for made in range(attacks):
        if made and made % per_turn == 0:
            state = state.map(bleed, star=False)
        state = state.map(shoot, place, star=False)
        curve.append(float(state.probability(DOWN)))
    return curve
