"""SLA Industries: one blow, sweeps of weapons against armour, and fights with wear and bleeding."""

from itertools import product

import gambeson
from benchmarks.case import Case
from tests.oracles import sla as oracle

ARMOURS = {
    "Padquil Flak": (3, (0, 8, 0, 0, 0, 0)),
    "Body Armour": (5, (8, 14, 10, 10, 12, 12)),
    "HARD": (10, (20, 50, 40, 40, 45, 45)),
}


def question(weapon, armour, **fields):
    return oracle.Question(*map(int, weapon.split("/")), *ARMOURS.get(armour, (armour, None)), **fields)


def attack(weapon, armour, **fields):
    def ours():
        measures = gambeson.odds("sla", weapon, armour=armour, **fields).measures
        return [measures[name].mean for name in ("damage", "lethal", "blunt", "wounds")]

    def theirs():
        blow = oracle.attack(question(weapon, armour, **fields))
        lethal, blunt = blow.marginals[0], blow.marginals[1]
        return [float(die.mean()) for die in (blow.map(sum, star=False), lethal, blunt, lethal > 0)]

    return Case("attack", f"{weapon} at {armour}, {fields['location']}", ours, theirs)


def sweep(weapons, pvs, skills, location):
    def ours():
        vary = {"weapon": weapons, "armour": list(pvs), "skill": list(skills)}
        return [
            cell.value
            for cell in gambeson.compare("sla", vary=vary, measure="damage", location=location).cells
        ]

    def theirs():
        return [
            float(oracle.damage(question(weapon, pv, skill=skill, location=location)).mean())
            for weapon, pv, skill in product(weapons, pvs, skills)
        ]

    return Case("sweep", f"{len(weapons) * len(pvs) * len(skills):,} cells, {location}", ours, theirs)


def fight(weapon, armour, attacks, **fields):
    return Case(
        "fight",
        f"{attacks} x {weapon} at {armour}, {fields['hits']} Hits, {fields['location']}",
        lambda: list(gambeson.odds("sla", weapon, armour=armour, attacks=attacks, **fields).down_by.values()),
        lambda: oracle.down_by(question(weapon, armour, **fields), attacks),
    )


def ratings(dmgs, pens):
    return [f"{dmg}/{pen}/2" for dmg in dmgs for pen in pens]


CASES = [
    attack("8/4/2", "Body Armour", skill=5, location="torso"),
    attack("5/1/1", "Padquil Flak", skill=5, location="random"),
    sweep(ratings((4, 8, 12), (0, 4, 8)), range(1, 17), range(1, 9), "torso"),
    sweep(ratings(range(3, 16, 3), range(0, 10, 2)), range(1, 21), range(1, 11), "random"),
    fight("4/1/1", "HARD", 60, hits=24, skill=3, location="torso"),
    fight("8/4/2", "Body Armour", 20, hits=24, skill=3, location="random"),
    fight("5/0/5", "Body Armour", 20, hits=9, skill=3, location="random"),
    fight("2/1/2", "Padquil Flak", 30, hits=10, skill=2, location="random"),
]
