"""Shadowrun in icepool, written from the rules. It shares no code or data with Gambeson.

Levels are 1 to 4 for Light to Deadly. A state is (physical, stun, ballistic, impact, burns),
where each burn is (turns left, whether it sits in a vehicle's armour).
"""

from fractions import Fraction
from functools import cache
from math import ceil, floor
from typing import NamedTuple

import icepool

BOXES = (0, 1, 3, 6, 10)
DOWN = (10, 0, 0, 0, ())
HALF = Fraction(1, 2)

POWER = {"explosive": 1, "ex-explosive": 2, "gel": -2, "apdu": 2, "mercury": 2, "double-dense": 1}
TO_PASS = {"explosive": 2, "ex-explosive": 2, "cannon": 2, "flechette": 2, "apds": HALF, "apdu": HALF}
TO_BREAK = {"explosive": HALF, "ex-explosive": HALF, "cannon": HALF, "apds": 3, "apdu": 3}
KNOCKBACK = {"gel": 2, "apds": HALF, "apdu": Fraction(3, 4), "squash-head": 1.5, "wadcutter": 1.5}
THROWING = ("explosive", "ex-explosive", "gel", "squash-head", "wadcutter")
PIERCING = ("apds", "apdu")


class Question(NamedTuple):
    power: int
    level: int
    skill: int
    body: int
    ballistic: int = 0
    impact: int = 0
    ammo: str = "regular"
    tn: int = 4
    rounds: int = 1
    dodge: int = 0
    kind: str = "person"
    hardened: bool = False
    gel_packs: bool = False
    wear: str = "both"
    share: str = "split"


@cache
def successes(count, tn):
    die = icepool.d6.explode(depth=(tn - 1) // 6) if tn > 6 else icepool.d6
    return count @ (die >= tn)


def contest(skill, tn, dodge, count, resist_tn, level, strips):
    """(wound, armour stripped); a wound of -1 is a miss."""

    def staged(attack, pool, body):
        if attack == 0 or pool > attack:
            return -1, 0
        wound = max(0, min(4, level + int((attack - pool - body) / 2)))
        return wound, max(0, wound - 2) + max(0, attack // 2 - (4 - level)) if strips else 0

    return icepool.map(staged, successes(skill, tn), successes(dodge, resist_tn), successes(count, resist_tn))


remembered_contest = cache(contest)


@cache
def unaimed(count, tn, level):
    return successes(count, max(2, tn)).map(lambda rolled: BOXES[max(0, level - rolled // 2)])


def attack_tn(q):
    recoil = q.rounds if q.rounds > 1 else 0
    return q.tn + recoil * (2 if q.ammo in ("apdu", "double-dense") else 1)


def one_round(q):
    return q.power + POWER.get(q.ammo, 0)


def burst(q):
    return one_round(q) + (q.rounds if q.rounds > 1 else 0)


def is_hard(q):
    return q.hardened or q.gel_packs or q.kind == "vehicle"


def meets_impact(q, ballistic, impact):
    higher = q.ammo in ("squash-head", "wadcutter") or (q.ammo == "flechette" and not is_hard(q))
    return q.ammo == "gel" or (higher and impact > ballistic)


def damage_level(q, ballistic, impact):
    level = q.level + q.rounds // 3 - (q.ammo == "squash-head")
    level += q.ammo in ("talon", "hollow-point", "mercury") and ballistic <= 3
    level += q.ammo == "flechette" and ballistic == impact == 0
    return min(4, level) - (q.kind == "vehicle" and q.ammo != "apdu")


def resistance(q, ballistic, impact):
    """(target number, level, dice), or None if it bounces."""
    rating = impact if meets_impact(q, ballistic, impact) else ballistic
    level, power, count = damage_level(q, ballistic, impact), burst(q), q.body
    if q.ammo == "hollow-point" and ballistic >= 4:
        power //= 2
    if is_hard(q):
        effective = rating * TO_PASS.get(q.ammo, 1)
        if one_round(q) <= effective or (q.kind == "vehicle" and level < 1):
            return None
        power, count = power - effective, count + rating // 2
        if q.kind == "vehicle":
            power -= {"apds": HALF * q.body, "apdu": 0}.get(q.ammo, q.body)
    else:
        power -= rating // 2 if q.ammo in PIERCING else 2 * rating if q.ammo == "flechette" else rating
    return max(2, floor(power)), level, count


def degradation(q, ballistic, impact):
    level, rating = q.level, ballistic + impact
    if q.kind == "vehicle":
        if damage_level(q, ballistic, impact) < 1:
            return 0, 0
        level, rating = max(1, damage_level(q._replace(rounds=1), ballistic, impact)), ballistic
    rating *= 2 ** (4 - level)
    strength, power = rating * TO_BREAK.get(q.ammo, 2), one_round(q)
    if q.wear not in ("both", "barrier") or rating == 0 or 2 * power < strength:
        return 0, 0
    lost = 1 if power <= strength else max(1, ceil(Fraction(2 * (power - rating), rating)))
    if q.kind == "vehicle" or q.share == "both":
        return lost, lost
    used, other = (lost, 0) if q.share == "used" else (ceil(lost / 2), lost // 2)
    return (other, used) if meets_impact(q, ballistic, impact) else (used, other)


def bullet(q, ballistic, impact, strips=False, contest=remembered_contest):
    if test := resistance(q, ballistic, impact):
        tn, level, count = test
        return contest(q.skill, attack_tn(q), q.dodge, count, tn, level, strips)
    return successes(q.skill, attack_tn(q)).map(lambda attack: (0 if attack else -1, 0))


def follow_up(q, wound, ballistic, impact):
    """Boxes from heat or a timed blast."""
    if q.ammo == "apdu" and wound == 2 and q.kind == "person":
        return unaimed(q.body, 5, 3)
    if not q.ammo.startswith("timed") or wound < 0:
        return 0
    if q.ammo.endswith("long") and ballistic < 6 and wound == 2:
        return 0
    if wound >= 2:
        return unaimed(q.body, 5, 2)
    if not is_hard(q):
        return unaimed(q.body, 5 - impact, 2)
    if impact >= 5:
        return 0
    vehicle = q.kind == "vehicle"
    return unaimed(q.body + impact // 2, 5 - impact - q.body * vehicle, 2 - vehicle)


def sticks(q, wound):
    return q.ammo == "apdu" and wound >= (2 if q.kind == "vehicle" else 3)


def damage(q, with_burns=False, contest=remembered_contest):
    def boxes(wound, _):
        later = 5 @ unaimed(q.body, 10, 3) if with_burns and sticks(q, wound) else 0
        return BOXES[max(0, wound)] + follow_up(q, wound, q.ballistic, q.impact) + later

    return bullet(q, q.ballistic, q.impact, contest=contest).map(boxes, star=True)


def knockdown(q):
    power = floor(burst(q) * KNOCKBACK.get(q.ammo, 1)) + q.rounds * (q.ammo in ("explosive", "ex-explosive"))

    def prone(wound, _):
        if wound < (q.ammo not in THROWING) or q.kind == "vehicle":
            return False
        return wound == 4 or successes(q.body, max(2, power // 2)) == 0

    return bullet(q, q.ballistic, q.impact).map(prone, star=True)


@cache
def blow(q, ballistic, impact):
    """What one attack does: (physical, stun, Ballistic lost, Impact lost, new burns)."""
    worn = degradation(q, ballistic, impact)
    strips = q.ammo in PIERCING and q.kind == "person" and q.wear in ("both", "ammunition")
    packs = q.gel_packs and resistance(q, ballistic, impact) is not None

    def done(wound, stripped):
        if wound < 0:
            return 0, 0, 0, 0, ()
        lost = [max(each, stripped) + packs for each in worn]
        on_impact = meets_impact(q, ballistic, impact)
        rating = impact if on_impact else ballistic
        if q.wear == "fields-of-fire" and wound >= 2 and q.ammo != "gel" and rating:
            for place in (0, 1) if q.kind == "vehicle" else (on_impact,):
                lost[place] += burst(q) // rating
        burns = ((5, wound == 2 and ballistic > 0),) if sticks(q, wound) else ()
        if q.ammo == "gel" and q.kind == "person":
            return 0, BOXES[wound], *lost, burns
        more = follow_up(q, wound, ballistic, impact)
        return icepool.map(lambda extra: (BOXES[wound] + extra, 0, *lost, burns), more)

    return bullet(q, ballistic, impact, strips).map(done, star=True).simplify()


def down_by(q, attacks):
    def settled(physical, stun, ballistic, impact, burns):
        if physical >= 10 or stun >= 10:
            return DOWN
        return physical, stun, max(0, ballistic), max(0, impact), burns

    def shot(physical, stun, ballistic, impact, burns):
        def landed(hurt, stunned, lost_ballistic, lost_impact, lit):
            armour = (ballistic - lost_ballistic, impact - lost_impact)
            return settled(physical + hurt, stun + stunned, *armour, burns + lit)

        return DOWN if physical >= 10 else blow(q, ballistic, impact).map(landed, star=True)

    def turn(physical, stun, ballistic, impact, burns):
        if not burns:
            return shot(physical, stun, ballistic, impact, burns)
        eaten = sum(in_armour for _, in_armour in burns)
        left = tuple((turns - 1, in_armour) for turns, in_armour in burns if turns > 1)
        fire = len(burns) @ unaimed(q.body, 10, 3)
        return fire.map(
            lambda boxes: shot(*settled(physical + boxes, stun, ballistic - eaten, impact - eaten, left))
        )

    # One call for the whole fight, so that icepool works out each state's transitions once.
    start = icepool.Die([(0, 0, q.ballistic, q.impact, ())])
    ends = start.map_and_time(lambda state: turn(*state), time_limit=attacks)
    fell = ends.map(lambda state, time: time if state == DOWN else attacks + 1, star=True)
    return [float(fell.probability("<=", made)) for made in range(1, attacks + 1)]


def fields(q):
    """The same question in Gambeson's vocabulary."""
    return {
        "weapon": f"{q.power}{' LMSD'[q.level]}",
        "armour": str(q.ballistic) if q.kind == "vehicle" else f"{q.ballistic}/{q.impact}",
        "rules": {"wear": q.wear, "wear_share": q.share},
    } | {
        name: value
        for name in ("skill", "body", "ammo", "tn", "rounds", "dodge", "kind", "hardened", "gel_packs")
        if (value := getattr(q, name)) != q._field_defaults.get(name)
    }
