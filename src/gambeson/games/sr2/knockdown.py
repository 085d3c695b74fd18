"""Knockdown, with each round's own knockback."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.attacker import Load
from gambeson.games.sr2.codes import DEADLY, LOWEST_TN, read_scale
from gambeson.games.sr2.switches import Switches

KNOCKDOWN = Rule("Knockdown", "base", "knockback")

STANDS, PUSHED, PRONE = "stays up", "pushed back 1 m", "prone"


class Knock(NamedTuple):
    body: int
    tn: int
    unhurt_too: bool


def plan_knock(load: Load, rounds: int, power: int, body: int, rules: Switches, notes: Notes) -> Knock:
    ammo = load.ammo
    if ammo.delivery == "melee":
        if load.strength is None:
            notes.assume("Knockdown: with no strength given, the blow's Power stands in for it")
        tn = load.strength or power
    elif rules.knockback == "book":
        tn = power if ammo.stun else power // 2
    else:
        tn = (read_scale("knockback", ammo.knockback).of(power) + rounds * ammo.knockback_per_round) // 2
    return Knock(body, max(LOWEST_TN, tn), rules.knockdown_unhurt)


def knockdown(knock: Knock, wound: int, dice: Dice) -> str:
    if wound == DEADLY:
        dice.note(KNOCKDOWN, "a Deadly wound always drops the target")
        return PRONE
    # The threshold is 1, 2 or 3 for a Light, Moderate or Serious wound, and has to be beaten.
    successes = dice.successes("knockdown", knock.body, knock.tn)
    result = STANDS if successes > wound else PUSHED if successes else PRONE
    text = "Body {} at TN {} needs {}: {:success/successes}, {}"
    dice.note(KNOCKDOWN, text, knock.body, knock.tn, wound + 1, successes, result)
    return result if result == PRONE or dice.listening else ""  # odds count only the falls
