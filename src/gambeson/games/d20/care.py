"""Healing, first aid and reloading."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.d20.health import hp_left, state
from gambeson.model.fields import Fields, field
from gambeson.model.fighter import Fighter
from gambeson.model.game import Both, Care

HEALING = Rule("Healing", "base")
TREAT_INJURY = Rule("Treat Injury", "base")
RELOAD = Rule("Reload", "base")

TREAT_DC = 15


class Heal(Fields):
    points: int = field(..., "Hit points regained. A night's rest gives 1 a level.", 1, 10_000, example="4")


class Treat(Fields):
    skill: int = field(..., "The medic's Treat Injury bonus.", -100, 100, example="5")


class Reload(Fields):
    rounds: int | None = field(None, "Rounds in the weapon afterwards; usually a full magazine.", 1, 10_000)


def heal(who: Fighter, by: Fighter | None, fields: Heal, dice: Dice) -> Both:
    if state(who.target) == "dead":
        raise InputError(None, "the dead cannot be healed.")
    if not who.target.hp_lost:
        raise InputError(None, "there are no hit points to regain.")
    regained = min(fields.points, who.target.hp_lost)
    healed = who.target._replace(hp_lost=who.target.hp_lost - regained)
    dice.note(HEALING, "regains {:hit point/hit points}", regained)
    return who._replace(target=healed._replace(stable=(hp_left(healed) or 0) < 0)), by


def treat(who: Fighter, by: Fighter | None, fields: Treat, dice: Dice) -> Both:
    if state(who.target) != "dying":
        raise InputError(None, f"only the dying can be stabilised, and this one is {state(who.target)}.")
    stable = bool(dice.reaches("treat", 1, 20, TREAT_DC - fields.skill))
    dice.note(
        TREAT_INJURY, "{:+} against DC {}: {}", fields.skill, TREAT_DC, "stable" if stable else "still dying"
    )
    return who._replace(target=who.target._replace(stable=stable)), by


def reload(who: Fighter, by: Fighter | None, fields: Reload, dice: Dice) -> Both:
    if who.attacker is None:
        raise InputError("weapon", "there is none to reload.")
    rounds = fields.rounds or who.attacker.magazine
    if rounds is None:
        raise InputError("rounds", "is needed, since this weapon has no magazine listed.")
    dice.note(RELOAD, "{:round/rounds} loaded", rounds)
    return who._replace(attacker=who.attacker._replace(loaded=rounds)), by


CARE = {
    "heal": Care("Regain hit points, which also stops dying.", Heal, heal),
    "treat": Care("Stabilise the dying with Treat Injury.", Treat, treat, "Stabilise"),
    "reload": Care("Fill the weapon, and count its rounds from then on.", Reload, reload, of_weapon=True),
}
