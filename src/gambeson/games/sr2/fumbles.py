"""The Rule of One, its verification for handloads and custom guns, and guns that blow up."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.games.sr2.aiming import Aim
from gambeson.games.sr2.codes import BOXES, LOWEST_TN, Code
from gambeson.games.sr2.contest import Test, resist

RULE_OF_ONE = Rule("Rule of One", "base")
VERIFY = Rule("Rule of One", "article", section="Handloads; Custom Weapons")
MISFIRE = Rule("Misfire", "base")
BURST_GUN = Rule("Gun bursts", "assumed", guess="the article gives no damage, so it is an explosive misfire")


def fumble(aim: Aim, dice: Dice) -> tuple[str, int]:
    """Every die shows 1. What comes of it, and the boxes that the firer takes."""
    if aim.maker:
        limit = 12 - aim.maker
        escapes = dice.reaches("verify", 2, 6, limit + 1)
        verdict = "is over it: only a jam or a dud" if escapes else "is not over it: the fumble stands"
        dice.note(VERIFY, "all ones; 12 - skill {} = {}, and 2D6 {}", aim.maker, limit, verdict)
        if escapes:
            return "dud", 0
    if aim.misfire is None:
        dice.note(RULE_OF_ONE, "all ones: a fumble, of the game master's choosing")
        return "fumble", 0
    dice.note(MISFIRE, "all ones: a round goes off in the gun")
    return "misfire", _backfire(aim.misfire, aim.body, dice)


def burst_gun(aim: Aim, dice: Dice) -> int:
    dice.note(BURST_GUN, "the round is too heavy for the gun, which explodes in the hand")
    return _backfire(aim.misfire, aim.body, dice) if aim.misfire else 0


def _backfire(code: Code, body: int | None, dice: Dice) -> int:
    if body is None:
        dice.note(
            MISFIRE, "the firer resists {} against 1D6 successes: give the attacker's Body to roll it", code
        )
        return 0
    dice.assume("Misfire: the firer's armour is no help")
    successes = dice.total("misfire", 1)
    dice.note(MISFIRE, "the firer resists {} against {:success/successes}", code, successes)
    test = Test("ranged", max(LOWEST_TN, code.power), code.level, body)
    return BOXES[dice.run(resist, successes, test).wound]
