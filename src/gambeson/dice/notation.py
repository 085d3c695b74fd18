"""Dice as people write them: `2d10+3`, `4d6kh3`, `{1d8!!, 1d6!!}kh1`."""

import re

from gambeson.caches import cached
from gambeson.dice.parser import Parser
from gambeson.dice.sums import Sum
from gambeson.errors import LimitError
from gambeson.names import quoted

MOST_DICE, MOST_SIDES, MOST_FLAT = 50, 100, 1000

_STARTS_LIKE_DICE = re.compile(r"[-+({\s]*(\d|d\s*[\d%]|df\b)", re.IGNORECASE)


def looks_like_dice(text: str) -> bool:
    """Whether text starts as a roll does. It may still be bad notation."""
    return _STARTS_LIKE_DICE.match(text) is not None


@cached(4096)
def read_roll(field: str | None, text: str, strict: bool = True) -> Sum:
    """Read the whole of `text`, or refuse it. A rule, which may come to 0d6, is not held `strict`."""
    return Parser(field, text, strict).whole()


def read_damage(field: str, text: str) -> Sum:
    """`read_roll`, within the smaller limits of a roll whose every total a fight has to follow."""
    roll = read_roll(field, text)
    dice = roll.dice()
    if len(dice) > MOST_DICE or any(die.sides > MOST_SIDES for die in dice) or abs(roll.flat) > MOST_FLAT:
        limit = f"{MOST_DICE} dice of {MOST_SIDES} sides, plus or minus {MOST_FLAT}"
        raise LimitError(field, f"{quoted(text)} is past the limit of {limit}.")
    return roll
