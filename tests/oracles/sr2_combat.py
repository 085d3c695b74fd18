"""Shadowrun's base combat rules in icepool, written from the rules alone."""

import math
from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from icepool import Die, d6
from icepool import map as combine

L, M, S, D = 1, 2, 3, 4


def boxes(level):
    return (0, 1, 3, 6, 10)[max(0, min(D, level))]


def penalty(marked):
    return (marked >= 1) + (marked >= 3) + (marked >= 6)


@cache
def successes(dice, tn):
    sixes, rest = divmod(max(2, tn) - 1, 6)
    return dice @ Die({1: 6 - rest, 0: 6 ** (sixes + 1) - 6 + rest})


def fumbling(dice, tn):
    """Successes, or -1 when every die shows a 1."""
    counts = dict(successes(dice, tn).items())
    all_ones = sum(counts.values()) // 6**dice
    return Die({**counts, 0: counts[0] - all_ones, -1: all_ones})


def staged(level, net):
    return boxes(level + int(net / 2))


@cache
def shot(dice, tn, power, level, body, dodge=0):
    """Boxes from one ranged attack, whose Power is already less the armour."""

    def wound(attack, dodged, resisted):
        return 0 if attack == 0 or dodged > attack else staged(level, attack - dodged - resisted)

    return combine(wound, successes(dice, tn), successes(dodge, power), successes(body, power))


def burst(rounds, power, level):
    return (power, level) if rounds == 1 else (power + rounds, min(D, level + rounds // 3))


def recoil(rounds, fired, compensation, heavy=False):
    kick = fired + rounds if rounds > 1 else min(fired, 1)
    return max(0, kick - compensation) * (2 if heavy else 1)


class Brawler(NamedTuple):
    dice: int
    power: int
    level: int
    reach: int
    body: int
    impact: int
    modifier: int = 0
    prone: bool = False


@cache
def melee(a, b, friends=0, full_defence=0):
    """The boxes that (the defender, the attacker) take."""
    edge = a.reach - b.reach + max(-4, min(4, friends))

    def blow(winner, loser, net, pool):
        tn = winner.power - loser.impact
        level = min(D, winner.level + net // 2)
        return combine(
            lambda body, dodged: 0 if dodged > net else boxes(level - (body + dodged) // 2),
            successes(loser.body, tn),
            successes(pool, tn),
        )

    def exchange(attack, parry):
        if attack < 0 and parry == 0:
            return 0, 0
        attack = max(0, attack)
        if attack >= parry:
            return blow(a, b, attack - parry, full_defence).map(lambda taken: (taken, 0))
        return blow(b, a, parry - attack, 0).map(lambda taken: (0, taken))

    return combine(
        exchange,
        fumbling(a.dice, 4 - edge + a.modifier - 2 * b.prone),
        successes(b.dice, 4 + edge + b.modifier - 2 * a.prone),
    )


def metres_apart(scatter, direction, distance, bearing):
    """Whole metres between two points that lie on the six lines of the scatter die."""
    twice_cosine = (2, 1, -1, -2, -1, 1)[(direction - bearing) % 6]
    return math.isqrt(scatter**2 + distance**2 - scatter * distance * twice_cosine)


def grenade(dice, tn, scatter_dice, power, level, falloff, distance, impact, body, barrier=0, wall=None):
    def thrown(throw):
        off = (scatter_dice @ d6).map(lambda m: max(0, m - throw * (2 if scatter_dice == 1 else 4)))
        apart = combine(lambda m, way: metres_apart(m, way, distance, 1), off, d6)
        return apart.map(lambda metres: blast(throw, metres))

    def blast(throw, metres):
        left = power - falloff * metres - barrier
        if left <= 0:
            return 0
        if wall is not None:
            left += max(0, left - 2 * wall * falloff)
        return successes(body, left - impact).map(lambda resisted: staged(level, throw - resisted))

    return successes(dice, tn).map(thrown)


def combat_spell(dice, tn, force, level, resist_dice):
    return combine(
        lambda cast, resisted: 0 if cast == 0 or resisted > cast else staged(level, cast - resisted),
        successes(dice, tn),
        successes(resist_dice, force),
    )


def drain(casting_dice, dice, force, modifier, level):
    all_ones = Die({2: 1, 0: 6**casting_dice - 1})
    resisted = all_ones.map(lambda more: successes(dice, force // 2 + modifier + more))
    return resisted.map(lambda count: boxes(level - count // 2))


class Gunman(NamedTuple):
    reaction: int
    initiative_dice: int
    skill: int
    power: int
    level: int
    body: int
    ballistic: int
    mode: str = "SS"
    compensation: int = 0
    combat_pool: int = 0
    pool: int = 0
    dodge: int = 0


def chances(die):
    return [(outcome, count / die.denominator()) for outcome, count in die.items()]


def phases(reaction, wounds, rolled):
    return range(reaction - wounds + rolled, 0, -10) if reaction > wounds else ()


@cache
def orders(a, b, wounds_a, wounds_b):
    """Each sequence of actions in a turn, with its chance. The two Reactions must not tie."""
    found = Counter()
    for (x, p), (y, q) in product(chances(a.initiative_dice @ d6), chances(b.initiative_dice @ d6)):
        actions = [(phase, a.reaction, 0) for phase in phases(a.reaction, wounds_a, x)]
        actions += [(phase, b.reaction, 1) for phase in phases(b.reaction, wounds_b, y)]
        found[tuple(who for *_, who in sorted(actions, reverse=True))] += p * q
    return found


def gunfight(a, b, turns):
    """The chances that a and that b has won. A state is each one's (boxes, pool dice left)."""
    pair = (a, b)

    @cache
    def action(state, who):
        me, foe = pair[who], pair[1 - who]
        rounds = 3 if me.mode == "BF" else 1
        power, level = burst(rounds, me.power, me.level)
        hurt, left = state[who][0], me.combat_pool
        foes = {state[1 - who]: 1.0}
        for earlier in range(1 if me.mode == "SS" else 2):
            pool = min(me.pool, me.skill, left)
            left -= pool
            tn = 4 + penalty(hurt) + recoil(rounds, earlier * rounds, me.compensation)
            after = Counter()
            for (marked, spare), p in foes.items():
                dodge = min(foe.dodge, spare)
                wound = shot(me.skill + pool, tn, power - foe.ballistic, level, foe.body, dodge)
                missed = float(successes(me.skill + pool, tn).probability(0))
                after[marked, spare] += p * missed
                for taken, q in chances(wound):
                    after[min(10, marked + taken), spare - dodge] += p * (q - missed * (taken == 0))
            foes = after
        return [(((hurt, left), them)[:: -1 if who else 1], p) for them, p in foes.items()]

    @cache
    def play(state, order, turns_left):
        if state[0][0] >= 10 or state[1][0] >= 10:
            return state[1][0] >= 10, state[0][0] >= 10
        if order:
            ways = [(play(after, order[1:], turns_left), p) for after, p in action(state, order[0])]
        elif turns_left:
            rolled = orders(a, b, penalty(state[0][0]), penalty(state[1][0]))
            ways = [(play(state, order, turns_left - 1), p) for order, p in rolled.items()]
        else:
            return 0, 0
        return sum(won * p for (won, _), p in ways), sum(lost * p for (_, lost), p in ways)

    return play(((0, a.combat_pool), (0, b.combat_pool)), (), turns)


def brawl(a, b, turns):
    """The chances that a and that b has won, when a strikes first each turn. Each is a (Brawler, Strength).

    A state is each one's (boxes, whether prone).
    """

    def falls(taken, body, strength):
        return float(successes(body, strength).probability(0)) if taken else 0

    @cache
    def play(step, mine, theirs):
        """For whoever attacks at this step: the chances of winning and of losing."""
        if mine[0] >= 10 or theirs[0] >= 10 or step == 2 * turns:
            return theirs[0] >= 10, mine[0] >= 10
        (me, my_strength), (foe, strength) = (b, a) if step % 2 else (a, b)
        now = [
            one._replace(modifier=penalty(hurt), prone=prone)
            for one, (hurt, prone) in ((me, mine), (foe, theirs))
        ]
        won = lost = 0
        for (dealt, taken), p in chances(melee(*now)):
            drops = falls(dealt, foe.body, my_strength) + falls(taken, me.body, strength)
            for dropped, q in ((True, drops), (False, 1 - drops)):
                after = [
                    (hurt + more, prone or (dropped and more > 0))
                    for (hurt, prone), more in ((theirs, dealt), (mine, taken))
                ]
                foe_wins, foe_loses = play(step + 1, *after)
                won, lost = won + p * q * foe_loses, lost + p * q * foe_wins
        return won, lost

    return play(0, (0, False), (0, False))
