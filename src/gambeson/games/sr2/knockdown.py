"""Knockdown, with each round's own knockback."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.codes import DEADLY, LOWEST_TN, read_scale
from gambeson.games.sr2.load import Load
from gambeson.games.sr2.switches import Switches

# Each round's knockback is from its own section of the ammunition article.
KNOCKDOWN = Rule("Knockdown", "base", "knockback")
THROWN = Rule("Knockdown", "ruling", "knockback_unhurt")

STANDS, PUSHED, PRONE = "stays up", "pushed back 1 m", "prone"


class Knock(NamedTuple):
    body: int
    tn: int
    soaked_too: bool
    bounced_too: bool

    def follows(self, outcome: str, wound: int) -> bool:
        """Whether an attack that ended so calls for the test."""
        if outcome in ("bounced", "stopped", "wounded"):  # a timed blast can wound where its bullet did not
            return wound > 0 or self.bounced_too
        return outcome == "soaked" and self.soaked_too


def plan_knock(load: Load, rounds: int, power: int, body: int, rules: Switches, notes: Notes) -> Knock:
    ammo, throws = load.ammo, False
    if rules.knockback == "book":
        tn = power if ammo.stun else power // 2
    else:
        knockback = read_scale("knockback", ammo.knockback).of(power) + rounds * ammo.knockback_per_round
        tn, throws = knockback // 2, knockback > power and rules.knockback_unhurt
    return Knock(body, max(LOWEST_TN, tn), rules.knockdown_unhurt or throws, throws)


def melee_knock(load: Load, rounds: int, power: int, body: int, rules: Switches, notes: Notes) -> Knock:
    if load.strength is None:
        notes.assume("Knockdown: with no Strength given, the blow's Power stands in for it")
    return Knock(body, max(LOWEST_TN, load.strength or power), rules.knockdown_unhurt, False)


def knockdown(knock: Knock, wound: int, dice: Dice) -> str:
    if wound == DEADLY:
        dice.note(KNOCKDOWN, "a Deadly wound always drops the target")
        return PRONE
    # The threshold is 1, 2 or 3 for a Light, Moderate or Serious wound, and has to be beaten.
    successes = dice.successes("knockdown", knock.body, knock.tn)
    result = STANDS if successes > wound else PUSHED if successes else PRONE
    text = "Body {} at TN {} needs {}: {:success/successes}, {}"
    dice.note(
        THROWN if knock.bounced_too and not wound else KNOCKDOWN,
        text,
        knock.body,
        knock.tn,
        wound + 1,
        successes,
        result,
    )
    return result
