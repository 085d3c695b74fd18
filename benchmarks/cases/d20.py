"""d20 Modern: one attack, sweeps of guns against armour, and fights with massive damage."""

from itertools import product

import gambeson
from benchmarks.case import Case
from tests.oracles import d20 as oracle


def question(weapon, armour, **fields):
    count, sides = map(int, weapon.split("d"))
    dr, drt = map(int, armour.split("/"))
    return oracle.Question(count, sides, dr=dr, drt=drt, **fields)


def attack(title, weapon, armour, **fields):
    return Case(
        "attack",
        f"{weapon} at {armour}, {title}",
        lambda: [gambeson.odds("d20", weapon, armour=armour, **fields).measures["damage"].mean],
        lambda: [float(oracle.damage(question(weapon, armour, **fields)).mean())],
    )


def sweep(**vary):
    cells = [dict(zip(vary, values, strict=True)) for values in product(*vary.values())]
    return Case(
        "sweep",
        f"{len(cells):,} cells",
        lambda: [
            cell.value for cell in gambeson.compare("d20", vary=vary, measure="damage", attack_bonus=5).cells
        ],
        lambda: [float(oracle.damage(question(**cell, attack_bonus=5)).mean()) for cell in cells],
    )


def fight(weapon, armour, attacks, **fields):
    fields |= {"attack_bonus": 5, "defense": 15, "con": 12, "fort": 6}
    return Case(
        "fight",
        f"{attacks} x {weapon} at {armour}, {fields['hp']} hp",
        lambda: list(gambeson.odds("d20", weapon, armour=armour, attacks=attacks, **fields).down_by.values()),
        lambda: oracle.down_by(question(weapon, armour, **fields), attacks),
    )


WEAPONS = ["2d4", "2d6", "2d8", "2d10", "2d12"]
ARMOURS = ["1/+1", "4/+1", "7/+1", "8/+2", "10/+2", "10/+3", "14/+3", "12/+4", "18/+4", "25/+5"]

CASES = [
    attack("one plain hit", "2d10", "10/+3", drp=2),
    attack("to hit and criticals", "2d10", "10/+3", drp=2, attack_bonus=5, defense=15),
    attack("to hit and criticals", "10d6", "20/+4", drp=3, attack_bonus=5, defense=15),
    sweep(weapon=WEAPONS, armour=ARMOURS, drp=[0, 1, 2, 3, 4], defense=[12, 14, 16, 18]),
    sweep(weapon=WEAPONS, armour=ARMOURS, drp=[0, 1, 2, 3, 4], defense=list(range(6, 26))),
    fight("2d10", "10/+3", 20, drp=2, hp=40),
    fight("2d10", "10/+3", 60, drp=2, hp=150),
    fight("4d12", "20/+4", 60, drp=1, hp=400),
]
