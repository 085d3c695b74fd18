"""The Ignite spell: a fire that catches after a while, and grows."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.games.sr2.codes import Code, shortened
from gambeson.games.sr2.effects import Effects, Fire
from gambeson.games.sr2.payloads import endure
from gambeson.games.sr2.roll import Result
from gambeson.games.sr2.switches import Switches

FIRE = Rule("Fire", "base")

CATCHES_IN = 10  # turns, divided by the successes


def ignite(code: Code, body: int, successes: int, dice: Dice) -> Result:
    if successes <= body:
        dice.note(FIRE, "it needs more successes than Body {}, so nothing catches", body)
        return Result("resisted")
    fire = Fire(code, dice.total("fire", 1), shortened(CATCHES_IN, successes))
    dice.note(FIRE, "it catches after {:turn/turns}, and burns for {}", fire.delay, fire.turns)
    return Result("ignited", effects=Effects(fire=fire))


def against_fire(impact: int, rules: Switches) -> int:
    """The armour that meets it, as it does any damaging manipulation."""
    return impact if rules.manipulations == "impact" else impact // 2


def fire_turn(fire: Fire, body: int, armour: int, dice: Dice) -> tuple[int, Fire | None]:
    """The boxes from one turn's end, and what is left of the fire."""
    code, turns, delay = fire
    if delay:
        return 0, Fire(code, turns, delay - 1)
    boxes = dice.run(endure, FIRE, "burn", code.power - armour, code.level, body)
    return boxes, Fire(code._replace(power=code.power + 1), turns - 1) if turns > 1 else None


def whole_fire(fire: Fire, body: int, armour: int, dice: Dice) -> int:
    """The boxes from a fire that nobody puts out."""
    boxes, left = fire_turn(fire._replace(delay=0), body, armour, dice)
    return boxes + (dice.run(whole_fire, left, body, armour) if left else 0)
