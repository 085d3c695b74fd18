"""Massed Ranks: a squad rolls to hit, then to wound, and its target rolls to save."""

from collections import namedtuple
from pathlib import Path
from typing import Literal

from gambeson import Fields, Game, Item, Measure, Rule, Track, field, register

HIT, WOUND, SAVE, LOSSES = Rule("To hit"), Rule("To wound"), Rule("Failed saves"), Rule("Losses")
Reroll = Literal["none", "ones", "failures"]


class Weapon(Item):
    strength: int = field(..., "Set against Toughness.", 1, 30)
    piercing: int = field(0, "Added to the number that a save needs.", 0, 6)


class Attack(Fields):
    weapon: str = field("rifle", "A weapon's name.", common=True, gear="weapon")
    attacker_models: int = field(5, "Models in the attacking squad at full strength.", 1, 30, common=True)
    attacks: int = field(1, "Dice for each model.", 1, 6, common=True)
    skill: int = field(4, "Each die needs this to hit.", 2, 6, common=True)
    reroll_hits: Reroll = field("none", "Dice to hit that are rolled again, once.")
    reroll_wounds: Reroll = field("none", "Dice to wound that are rolled again, once.")
    attacker_lost: int = field(0, "Its own models lost.", 0, 30, state=True)


class Target(Fields):
    models: int = field(5, "Models in the squad at full strength.", 1, 30, common=True, size=True)
    toughness: int = field(4, "Set against Strength.", 1, 30, common=True)
    save: int = field(4, "Each wound is saved on this; 7 for no armour.", 2, 7, common=True)
    lost: int = field(0, "Models lost so far.", 0, 30, state=True)


Squad = namedtuple("Squad", "fields weapon attacker_lost")
Plan = namedtuple("Plan", "dice to_hit to_wound save")
Volley = namedtuple("Volley", "outcome damage")  # damage is the wounds not saved


def read_attack(fields, reading):
    return Squad(fields, reading.find("weapon", fields.weapon, "weapon"), fields.attacker_lost)


def die(needs, reroll):
    """One die in players' notation, such as d6ro1>=3."""
    again = {"none": "", "ones": "ro1", "failures": f"ro<{needs}"}[reroll]
    return f"d6{again}>={needs}"


def wound_needs(strength, toughness):
    """4 when they are equal; 3 or 5 when one is higher; 2 or 6 when it is double."""
    ahead = (strength > toughness) + (strength >= 2 * toughness)
    behind = (toughness > strength) + (toughness >= 2 * strength)
    return 4 - ahead + behind


def plan(squad, target, rules, notes):
    fields, weapon = squad.fields, squad.weapon
    needs = wound_needs(weapon.strength, target.toughness)
    notes.note(WOUND, "Strength {} against Toughness {} needs {}", weapon.strength, target.toughness, needs)
    dice = max(0, fields.attacker_models - squad.attacker_lost) * fields.attacks
    to_hit, to_wound = die(fields.skill, fields.reroll_hits), die(needs, fields.reroll_wounds)
    return Plan(dice, to_hit, to_wound, target.save + weapon.piercing)


def roll(plan, dice):
    # Each stage is worked out once for each number of dice that can reach it.
    unsaved = dice.run(fail_saves, plan)
    return Volley("losses" if unsaved else "no losses", unsaved)


def fail_saves(plan, dice):
    return dice.then(count, SAVE, "unsaved", f"{dice.run(wound, plan)}d6<{plan.save}")


def wound(plan, dice):
    hits = dice.run(count, HIT, "hit", f"{plan.dice}{plan.to_hit}")
    return dice.then(count, WOUND, "wound", f"{hits}{plan.to_wound}")


def count(rule, name, notation, dice):
    passed = dice.roll(name, notation)
    dice.note(rule, "{} gives {}", notation, passed)
    return passed


def land(target, volley, notes):
    lost = min(target.models, target.lost + volley.damage)
    notes.note(LOSSES, "{} of {} are left", target.models - lost, target.models)
    return target.but(lost=lost)


def breaks(before, after, dice):
    return 2 * before.lost < before.models <= 2 * after.lost


register(
    Game(
        "ranks", "Massed Ranks", Attack, Target, plan, roll, land, lambda target: target.lost >= target.models,
        read_attack=read_attack, gear={"weapon": Weapon}, gear_folder=Path(__file__).with_name("ranks"),
        measures={"damage": Measure("Wounds not saved."), "breaks": Measure("Falls to half strength.", breaks)},
        tracks=lambda target: [Track("models", target.models, target.lost)],
        example={"attacker_models": 10, "attacks": 2, "reroll_hits": "ones", "models": 10},
    )
)  # fmt: skip
