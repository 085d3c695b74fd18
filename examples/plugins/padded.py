"""Padded Jack: a whole game. Roll a pool of d6; mail turns blows aside, and padding softens the rest."""

from typing import NamedTuple

from gambeson import Effect, Fields, Game, Rule, Track, field, register, switch

SWING, MAIL, PADDING = Rule("Swing"), Rule("Mail", switch="mail_tears"), Rule("Padding")


class Attack(Fields):
    dice: int = field(..., "Six-sided dice in the swing.", 1, 20, common=True, example="5")
    edge: int = field(0, "Points of mail that the weapon ignores.", 0, 3, common=True)


class Target(Fields):
    mail: int = field(0, "Each die needs 3 plus this to land.", 0, 3, common=True, state=True)
    padding: int = field(0, "Taken off the blows that land.", 0, 5, common=True)
    vigour: int = field(6, "Bruises that it takes to yield.", 1, 50, common=True, size=True)
    bruises: int = field(0, "Bruises so far.", 0, 1000, state=True)


class Switches(Fields):
    mail_tears: bool = switch(True, "Three blows in one swing tear a point of mail away.")


class Plan(NamedTuple):
    dice: int
    needs: int
    padding: int
    tears: bool


def plan(attack, target, rules, notes):
    needs = 3 + max(0, target.mail - attack.edge)
    notes.note(MAIL, "mail {} against edge {}: each die needs {}", target.mail, attack.edge, needs)
    return Plan(attack.dice, needs, target.padding, rules.mail_tears and target.mail > 0)


def roll(plan, dice):
    blows = dice.successes("swing", plan.dice, plan.needs)
    dice.note(SWING, "{:die lands/dice land}", blows)
    damage = max(0, blows - plan.padding)
    dice.note(PADDING, "{} - {} = {:bruise/bruises}", blows, plan.padding, damage)
    return Effect("torn" if plan.tears and blows >= 3 else "hit" if blows else "miss", damage)


def land(target, effect, notes):
    return target.but(bruises=target.bruises + effect.damage, mail=target.mail - (effect.outcome == "torn"))


register(
    Game(
        "padded", "Padded Jack", Attack, Target, plan, roll, land,
        down=lambda target: target.bruises >= target.vigour,
        tracks=lambda target: [Track("bruises", target.vigour, target.bruises)],
        switches=Switches,
        example={"dice": 5, "mail": 2, "padding": 1},
    )
)  # fmt: skip
