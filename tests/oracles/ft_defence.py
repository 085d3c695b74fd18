"""Full Thrust's point defence, fighters and thresholds in icepool, written from the rules alone."""

from functools import cache

from icepool import Die, d6

from tests.oracles import ft

BEAM = [(0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1), (0, 0, 0, 0, 0, 1)]
DEPTH = 16


def rerolling(first, later):
    """A die that scores by face, and is rolled again on a 6."""
    tail = Die([0])
    for _ in range(DEPTH):
        tail = Die([*later[:5], tail + later[5]])
    return Die([*first[:5], tail + first[5]])


def kills(system, heavy=False):
    if system == "scattergun":
        return (d6 + 1) // 2 if heavy else d6
    if system == "pds":
        return rerolling(BEAM[heavy], BEAM[0])
    return rerolling(BEAM[2], BEAM[2]) if system == "beam-1" else Die(BEAM[2])


def left(strength, defenders, heavy=False):
    alive = Die([0]) + strength
    for system in defenders:
        alive = (alive - kills(system, heavy)).clip(0, None)
    return alive


def less(die, integral):
    return (die - integral).clip(0, None)


def salvo(defenders, integral):
    return left(d6, defenders) @ less(d6, integral)


def missile(dice, killed_on, pds, integral):
    return (pds @ (d6 >= killed_on) > 0).if_else(0, less(dice @ d6, integral))


def plasma_bolt(size, pds, scatterguns, screens, integral):
    strength = (size - pds @ (d6 == 6) - scatterguns @ Die(BEAM[0])).clip(0, None)
    return strength @ less(d6.map(lambda face: face if face <= 6 - screens else 0), integral)


def fighters(kind, defenders, screens, integral):
    row = BEAM[max(screens, integral)]
    if kind == "torpedo":
        each = less(d6.map(lambda face: face if face >= 4 else 0), integral)
    elif kind == "attack":
        each = rerolling((*row[1:], row[5]), (*BEAM[0][1:], 2))
    else:
        each = rerolling(row, BEAM[0])
    return left(6, defenders, kind == "heavy") @ each


def systems_lost(damage, hull, before, systems):
    """How many of these systems fail, on a ship that the damage cannot destroy."""
    ends = [sum(hull // 4 + (row < hull % 4) for row in range(rows)) for rows in (1, 2, 3)]

    def check(dealt):
        was, now = (sum(boxes >= end for end in ends) for boxes in (before, before + dealt))
        return systems @ (d6 + (now - was - 1) >= 7 - now).if_else(1, 0) if now > was else 0

    return damage.map(check)


def salvoes_down_by(pds, integral, hull, attacks):
    """A salvo a turn at a bare hull. Each PDS is lost at a threshold as a screen generator would be."""
    salvoes = cache(lambda pds, integral: salvo(["pds"] * pds, integral))
    return ft.worn_down(lambda integral, pds: salvoes(pds, integral), integral, pds, hull, attacks)
