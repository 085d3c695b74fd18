"""Aces High: dice that ace, or roll again and add, against Toughness. Every 4 over is a raise."""

from collections import namedtuple
from pathlib import Path
from typing import Literal

from gambeson import Fields, Game, Item, Measure, Notation, Rule, Track, field, register, switch

TRAIT, TOUGHNESS, SPIRIT = Rule("Attack"), Rule("Toughness"), Rule("Spirit")
DAMAGE, RAISE = Rule("Damage", switch="wound_cap"), 4


class Weapon(Item):
    damage: Notation = field(..., "Its damage roll.", example="2d6!")
    piercing: int = field(0, "Points of armour that it ignores.", 0, 50)


class Armour(Item):
    points: int = field(..., "Added to Toughness.", 0, 50)


class Attack(Fields):
    weapon: str = field("sabre", "A weapon's name.", common=True, gear="weapon")
    damage: Notation | None = field(None, "A damage roll in place of the weapon's.", example="2d8!+1")
    skill: Literal["d4", "d6", "d8", "d10", "d12"] = field("d6", "The die that attacks.", common=True)
    hero: bool = field(True, "Rolls a d6 too, and keeps the higher.")
    attacker_wounds: int = field(0, "Each takes 1 off the attack.", 0, 100, state=True)


class Target(Fields):
    parry: int = field(4, "The roll that hits.", 1, 30, common=True)
    toughness: int = field(5, "The damage that shakes it, before armour.", 1, 50, common=True)
    armour: str = field("none", "An armour's name.", common=True, gear="armour")
    grit: int = field(4, "Wounds that put it out of the fight.", 1, 10, size=True)
    wounds: int = field(0, "Wounds so far.", 0, 100, state=True)
    shaken: bool = field(False, "To be shaken again is a wound.", state=True)


class Switches(Fields):
    wound_cap: int = switch(4, "The most wounds from one blow.", low=1, high=20)


Attacker = namedtuple("Attacker", "trait damage piercing attacker_wounds")
Defender = namedtuple("Defender", Target.model_fields)  # with the armour as its points
Blow = namedtuple("Blow", "outcome damage shakes", defaults=(0, False))  # damage is in wounds


def read_attack(fields, reading):
    weapon = reading.find("weapon", fields.weapon, "weapon")
    trait = f"{{1{fields.skill}!!, 1d6!!}}kh1" if fields.hero else f"1{fields.skill}!!"
    return Attacker(trait, fields.damage or weapon.damage, weapon.piercing, fields.attacker_wounds)


def read_target(fields, reading):
    return Defender(**dict(fields) | {"armour": reading.find("armour", fields.armour, "armour").points})


def plan(attacker, target, rules, notes):
    toughness = target.toughness + max(0, target.armour - attacker.piercing)
    notes.note(TOUGHNESS, "{} with armour {} less {} = {}", *target[1:3], attacker.piercing, toughness)
    needs = target.parry + attacker.attacker_wounds
    return attacker.trait, needs, attacker.damage, toughness, target.shaken, rules.wound_cap


def roll(plan, dice):
    trait, needs, damage, toughness, shaken, cap = plan
    hits = dice.check("attack", trait, needs, needs + RAISE)
    dice.note(TRAIT, "needs {}: {}", needs, ("a miss", "a hit", "a raise, for another d6")[hits])
    if not hits:
        return Blow("miss")
    needs = range(toughness, toughness + RAISE * cap + 1, RAISE)
    raises = dice.check("damage", damage if hits == 1 else f"{damage}+1d6!", *needs) - 1
    if raises < 0:
        dice.note(DAMAGE, "under {}: no harm", toughness)
        return Blow("bounced")
    wounds = max(raises, int(shaken))
    dice.note(DAMAGE, "{:raise/raises} over {}: shaken, and {:wound/wounds}", raises, toughness, wounds)
    return Blow("wounded" if wounds else "shaken", wounds, True)


def land(target, blow, notes):
    return target._replace(wounds=target.wounds + blow.damage, shaken=target.shaken or blow.shakes)


def end_turn(target, dice):
    if not target.shaken:
        return target
    rallies = dice.check("spirit", "1d6!!", 4 + target.wounds)
    dice.note(SPIRIT, "needs {}: {}", 4 + target.wounds, "rallies" if rallies else "still shaken")
    return target._replace(shaken=not rallies)


register(
    Game(
        "aces", "Aces High", Attack, Target, plan, roll, land, lambda target: target.wounds >= target.grit,
        read_attack=read_attack, read_target=read_target, end_turn=end_turn, switches=Switches,
        gear={"weapon": Weapon, "armour": Armour}, gear_folder=Path(__file__).with_name("aces"),
        measures={"damage": Measure("Wounds."), "shakes": Measure("Whether the blow shakes the target.")},
        tracks=lambda target: [Track("wounds", target.grit, target.wounds)],
        condition=lambda target: ["shaken"] * target.shaken,
        example={"weapon": "carbine", "skill": "d8", "armour": "mail", "toughness": 6},
    )
)  # fmt: skip
