"""Armour as damage reduction in icepool, written from the article and sharing no code with Gambeson."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

import icepool
from icepool import d, d20


class Question(NamedTuple):
    count: int
    sides: int
    flat: int = 0
    drp: int = 0
    dr: int = 0
    drt: int = 1
    attack_bonus: int | None = None
    defense: int | None = None
    threat: int = 20
    multiplier: int = 2
    fire: str = "single"
    miss_percent: int = 0
    tough: int = 0
    hp: int | None = None
    con: int | None = None
    fort: int | None = None
    armour_rule: str = "article"
    armour_bonus: int = 0
    extra_dice_multiply: bool = False
    tough_stacks: bool = True


def succeeds(natural, bonus, target):
    return natural == 20 or (natural != 1 and natural + bonus >= target)


def damage(q):
    penalty, extra = {"single": (0, 0), "double-tap": (2, 1), "burst": (4, 2)}[q.fire]
    if q.armour_rule == "article":
        armour, harder = max(0, q.dr - q.dr * Fraction(q.drp, q.drt)), 0
    else:
        armour = q.armour_bonus // 2 if q.armour_rule == "unearthed-arcana" else 0
        harder = q.armour_bonus - armour
    # Damage rounds down, so whole damage less this whole number is the same thing.
    off = -floor(-(armour + q.tough if q.tough_stacks else max(armour, q.tough)))

    def rolled(times):
        count = q.count * times + extra * (times if q.extra_dice_multiply else 1)
        return (count @ d(q.sides)).map(lambda total: max(0, max(1, total + q.flat * times) - off))

    ordinary = rolled(1)
    if q.defense is None:
        return ordinary

    def lands(natural):
        return succeeds(natural, q.attack_bonus - penalty, q.defense + harder)

    threatened = d20.map(lands).if_else(rolled(q.multiplier), ordinary) if q.multiplier > 1 else ordinary
    done = d20.map(lambda natural: (threatened if natural >= q.threat else ordinary) if lands(natural) else 0)
    return (d(100) > q.miss_percent).if_else(done, 0) if q.miss_percent else done


def saves(q):
    return d20.map(lambda natural: succeeds(natural, q.fort, 15))


def massive(q, blow):
    """Whether a save is called for: a great blow that leaves the target standing."""
    return blow.map(lambda points: q.con is not None and q.con < points < (q.hp or points + 1))


def down_by(q, attacks):
    blow = damage(q)
    if q.con is not None:
        save = saves(q)
        blow = blow.map(lambda points: save.if_else(points, q.hp) if points > q.con else points)
    lost, curve = icepool.Die([0]), []
    for _ in range(attacks):
        lost = (lost + blow).clip(None, q.hp)
        curve.append(float(lost.probability(q.hp)))
    return curve
