"""d20 Modern's full attacks, autofire and initiative in icepool, written from the rules alone."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from icepool import Die, d, d20


def passes(bonus, needed):
    return d20.map(lambda face: face == 20 or (face > 1 and face + bonus >= needed))


@cache
def attack(bonus, defense, dice, sides, reduction, threat=20):
    """Damage after the DR."""
    roll = dice @ d(sides)

    def rolled(face):
        if face == 1 or (face < 20 and face + bonus < defense):
            return 0
        return passes(bonus, defense).if_else(2 @ roll, roll) if face >= threat else roll

    return d20.map(rolled).map(lambda total: max(0, total - reduction))


def bonuses(bonus, base_attack):
    return [bonus - 5 * n for n in range(1 + sum(base_attack >= step for step in (6, 11, 16)))]


def full_attack(attacks, hp, con, fort):
    """(damage dealt, whether the target is down), stopping when it falls."""
    state = Die([(0, False)])
    for damage in attacks:

        def struck(so_far, down, damage=damage):
            return (so_far, down) if down else damage.map(lambda more: landed(so_far, more))

        def landed(so_far, more):
            if so_far + more >= hp:
                return so_far + more, True
            return passes(fort, 15).map(lambda saved: (so_far + more, more > con and not saved))

        state = state.map(struck, star=True)
    return state


def autofire(bonus, dice, sides, reduction, reflex):
    damage = (dice @ d(sides)).map(lambda total: max(0, total - reduction))
    return passes(bonus, 10).if_else(passes(reflex, 15).if_else(0, damage), 0)


class Hero(NamedTuple):
    initiative: int
    attack_bonus: int
    base_attack: int
    sides: int
    hp: int
    defense: int
    dex_bonus: int
    con: int
    fort: int
    nonlethal: bool = False


def goes_first(mine, theirs):
    lead = d20 + mine - d20 - theirs
    tie = 0.5 if mine == theirs else mine > theirs
    return float(lead.probability(">", 0)) + tie * float(lead.probability(0))


def duel(a, b, turns):
    """The chance that a wins. Whoever goes second is flat-footed for the first action."""
    pair = (a, b)

    @cache
    def play(first, step, nth, hp, dazed):
        if step == 2 * turns:
            return 0.0
        who = (first + step) % 2
        me, foe = pair[who], pair[1 - who]
        rolls = bonuses(me.attack_bonus, me.base_attack)
        if nth == len(rolls) or dazed == who:
            return play(first, step + 1, 0, hp, None if dazed == who else dazed)
        damage = attack(rolls[nth], foe.defense - foe.dex_bonus * (step == 0), 1, me.sides, 0)
        saves = float(passes(foe.fort, 15).probability(True))
        won = 0.0
        for dealt, count in damage.items():
            left = hp[1 - who] - (0 if me.nonlethal else dealt)
            tested = dealt >= foe.con if me.nonlethal else dealt > foe.con
            stands = 0 if left <= 0 else saves if tested else 1
            after = (left, hp[1]) if who else (hp[0], left)
            reeling = 1 - who if tested and me.nonlethal else dazed
            goes_on = play(first, step, nth + 1, after, reeling) if stands else 0
            won += count / damage.denominator() * (stands * goes_on + (1 - stands) * (who == 0))
        return won

    lead = goes_first(a.initiative, b.initiative)
    return sum(p * play(first, 0, 0, (a.hp, b.hp), None) for first, p in enumerate((lead, 1 - lead)))


def down_by(attacks, loaded, hp, con, fort, rounds):
    """Full attacks, one a round and one bullet each, until the gun is empty."""
    saves, lost, curve = float(passes(fort, 15).probability(True)), {0: 1.0}, []
    for _ in range(rounds):
        for damage in attacks[:loaded]:
            after = Counter()
            for (so_far, p), (more, count) in product(lost.items(), damage.items()):
                if so_far + more < hp:
                    after[so_far + more] += p * count / damage.denominator() * (saves if more > con else 1)
            lost, loaded = after, loaded - 1
        curve.append(1 - sum(lost.values()))
    return curve
