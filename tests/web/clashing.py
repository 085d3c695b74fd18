"""A game whose fields have the names of the pages' own controls. It does 1d6 + seed + 10 x vary."""

from collections import namedtuple

from gambeson import Fields, Game, Measure, field, register


class Attack(Fields):
    weapon: str = field("hoe", "What is swung.")
    seed: int = field(0, "Added to the damage.", 0, 9, common=True)
    vary: int = field(0, "Tens that are added.", 0, 9, common=True)


class Target(Fields):
    life: int = field(200, "Damage that drops it.", 1, 500, common=True, size=True)
    hurt: int = field(0, "Damage so far.", 0, 10_000, state=True)


Blow = namedtuple("Blow", "outcome damage")

register(
    Game(
        "clashing",
        "Clashing",
        Attack,
        Target,
        lambda attack, target, rules, notes: attack.seed + 10 * attack.vary,
        lambda bonus, dice: Blow("hit", dice.roll("damage", "1d6") + bonus),
        lambda target, blow, notes: target.but(hurt=target.hurt + blow.damage),
        lambda target: target.hurt >= target.life,
        measures={"damage": Measure("Damage.")},
        example={"weapon": "hoe", "seed": 1},
    )
)
