"""Chrome Plate: armour by location. It stops its points of damage, and loses one whenever it is pierced."""

from collections import namedtuple
from pathlib import Path
from typing import Literal

from gambeson import Fields, Game, Item, Measure, Notation, Rule, Track, field, register, switch

ATTACK, LOCATION, DAMAGE = Rule("Attack"), Rule("Location"), Rule("Damage")
ABLATION = Rule("Ablation", switch="ablation")
PLACES = ("head", "torso", "limbs")  # on a d10: 1, 2 to 5, 6 to 10


class Weapon(Item):
    damage: Notation = field(..., "Its damage roll.", example="3d6")
    piercing: bool = field(False, "Armour counts for half, rounded up.")


class Armour(Item):
    head: int = field(0, "Points over the head.", 0, 100)
    torso: int = field(0, "Points over the torso.", 0, 100)
    limbs: int = field(0, "Points over the arms and legs.", 0, 100)


class Attack(Fields):
    weapon: str = field("pistol", "A weapon's name.", common=True, gear="weapon")
    skill: int = field(10, "Added to a d10 that explodes.", 0, 30, common=True)
    aim: Literal["any", "head", "torso", "limbs"] = field("any", "To pick a location takes 4 off the attack.")


class Target(Fields):
    difficulty: int = field(15, "The attack that hits.", 1, 40, common=True)
    armour: str = field("none", "An armour's name.", common=True, gear="armour")
    health: int = field(30, "Damage that puts it out of the fight.", 1, 200, common=True, size=True)
    hurt: int = field(0, "Damage so far.", 0, 100_000, state=True)
    head_wear: int = field(0, "Points lost over the head.", 0, 100, state=True, tied="armour")
    torso_wear: int = field(0, "Points lost over the torso.", 0, 100, state=True, tied="armour")
    limbs_wear: int = field(0, "Points lost over the limbs.", 0, 100, state=True, tied="armour")


class Switches(Fields):
    ablation: bool = switch(True, "Armour that is pierced loses a point there.")


Shooter = namedtuple("Shooter", "weapon skill aim")
Body = namedtuple("Body", Target.model_fields)  # with the armour as its item
Shot = namedtuple("Shot", "outcome damage place ablated", defaults=(0, "", False))


def read_attack(fields, reading):
    return Shooter(reading.find("weapon", fields.weapon, "weapon"), fields.skill, fields.aim)


def read_target(fields, reading):
    return Body(**dict(fields) | {"armour": reading.find("armour", fields.armour, "armour")})


def plan(shooter, body, rules, notes):
    left = [max(0, getattr(body.armour, place) - getattr(body, f"{place}_wear")) for place in PLACES]
    stops = tuple((points + 1) // 2 if shooter.weapon.piercing else points for points in left)
    needs = body.difficulty - shooter.skill + (0 if shooter.aim == "any" else 4)
    return needs, shooter.aim, shooter.weapon.damage, stops, rules.ablation


def roll(plan, dice):
    needs, place, damage, stops, ablation = plan
    hits = dice.check("attack", "1d10!", needs)
    dice.note(ATTACK, "needs {}: {}", needs, "a hit" if hits else "a miss")
    if not hits:
        return Shot("miss")
    if place == "any":
        place = PLACES[dice.check("location", "1d10", 2, 6)]
        dice.note(LOCATION, "the {}", place)
    return dice.then(pierce, damage, place, stops[PLACES.index(place)], ablation)


def pierce(damage, place, stops, ablation, dice):
    through = max(0, dice.roll("damage", damage) - stops)
    dealt = 2 * through if place == "head" else through
    dice.note(DAMAGE, "{} less armour {} leaves {}: {} to the {}", damage, stops, through, dealt, place)
    return Shot("hit", dealt, place, ablation and stops > 0) if through else Shot("stopped")


def land(body, shot, notes):
    if not shot.ablated:
        return body._replace(hurt=body.hurt + shot.damage)
    notes.note(ABLATION, "the armour over the {} loses a point", shot.place)
    wear = f"{shot.place}_wear"
    return body._replace(hurt=body.hurt + shot.damage, **{wear: getattr(body, wear) + 1})


register(
    Game(
        "chrome", "Chrome Plate", Attack, Target, plan, roll, land, lambda body: body.hurt >= body.health,
        read_attack=read_attack, read_target=read_target, switches=Switches,
        gear={"weapon": Weapon, "armour": Armour}, gear_folder=Path(__file__).with_name("chrome"),
        measures={"damage": Measure("Damage through the armour."), "ablated": Measure("Points of armour lost.")},
        tracks=lambda body: [Track("health", body.health, body.hurt)],
        example={"weapon": "rifle", "armour": "riot-suit", "skill": 12},
    )
)  # fmt: skip
