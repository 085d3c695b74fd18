"""Shadowrun: one shot, sweeps of rounds against armour, and fights in which the armour wears."""

from itertools import product

import gambeson
from benchmarks.case import Case
from tests.oracles import sr2 as oracle


def question(weapon, armour, **fields):
    ballistic, _, impact = armour.partition("/")
    power, level = int(weapon[:-1]), " LMSD".index(weapon[-1])
    return oracle.Question(power, level, ballistic=int(ballistic), impact=int(impact or ballistic), **fields)


def title(weapon, armour, fields):
    return f"{weapon} {fields['ammo']} at {armour}, {fields['skill']} dice against Body {fields['body']}"


def attack(weapon, armour, **fields):
    """`odds` always works out seven measures. icepool is asked for the three that take dice of their own."""

    def ours():
        measures = gambeson.odds("sr2", weapon, armour=armour, **fields).measures
        return [measures[name].mean for name in ("damage", "total_damage", "knockdown")]

    def theirs():
        q = question(weapon, armour, **fields)
        damage = oracle.damage(q)
        total = oracle.damage(q, with_burns=True) if q.ammo == "apdu" else damage
        return [float(die.mean()) for die in (damage, total, oracle.knockdown(q))]

    return Case("attack", title(weapon, armour, fields), ours, theirs)


def sweep(by_hand=False, **vary):
    """icepool keeps its pools of dice. `by_hand` also has it keep each contest, as a tuned script might."""
    contest = oracle.remembered_contest if by_hand else oracle.contest
    cells = [dict(zip(vary, values, strict=True)) for values in product(*vary.values())]
    return Case(
        "sweep",
        f"{len(cells):,} cells"
        + ", with Combat Pool" * ("dodge" in vary)
        + ", icepool memoised by hand" * by_hand,
        lambda: [cell.value for cell in gambeson.compare("sr2", vary=vary, measure="damage").cells],
        lambda: [float(oracle.damage(question(**cell), contest=contest).mean()) for cell in cells],
    )


def fight(attacks, weapon, armour, **fields):
    return Case(
        "fight",
        f"{attacks} x {title(weapon, armour, fields)}",
        lambda: list(gambeson.odds("sr2", weapon, armour=armour, attacks=attacks, **fields).down_by.values()),
        lambda: oracle.down_by(question(weapon, armour, **fields), attacks),
    )


ROUNDS = ["regular", "explosive", "flechette", "gel", "apds", "apdu", "squash-head", "talon", "hollow-point"]
ROUNDS += ["mercury", "timed-explosive"]
ARMOURS = ["0/0", "2/1", "3/0", "4/2", "4/3", "5/3", "6/4", "8/6"]
WEAPONS = ["6L", "7M", "9M", "14S"]
GRID = {"ammo": ROUNDS, "armour": ARMOURS, "body": [2, 3, 4, 5, 6, 8], "skill": [3, 4, 6, 8, 10]}

CASES = [
    attack("9M", "5/3", ammo="regular", skill=6, body=5),
    attack("9M", "5/3", ammo="apdu", skill=6, body=5),
    attack("9M", "5/3", ammo="apds", skill=12, body=8, dodge=4),
    sweep(weapon=["9M"], **GRID),
    sweep(weapon=WEAPONS, **GRID),
    sweep(weapon=WEAPONS, **GRID, dodge=[3]),
    sweep(weapon=WEAPONS, **GRID, by_hand=True),
    fight(20, "9M", "8/6", ammo="apds", skill=6, body=9),
    fight(40, "14S", "12", ammo="apds", skill=4, body=8, kind="vehicle", tn=6),
    fight(60, "9M", "12/8", ammo="apds", skill=8, body=12, dodge=4, gel_packs=True),
]
