"""Skill tests whose successes shorten the job."""

from collections.abc import Callable

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.dice.rolls import Chances, Successes
from gambeson.games.sr2.contest import ROLLED
from gambeson.names import counted


def successes(skill: int, tn: int) -> Chances:
    return Successes(skill, tn).distribution().chances


def chance_of_success(skill: int, tn: int) -> float:
    return min(1.0, sum(chance for count, chance in successes(skill, tn) if count))


def on_success(skill: int, tn: int, value: Callable[[int], int]) -> float:
    """The mean of `value(successes)` over the tests that succeed."""
    total = sum(value(count) * chance for count, chance in successes(skill, tn) if count)
    return total / chance_of_success(skill, tn)


def nuyen(amount: float) -> str:
    return f"{amount:,.2f}".removesuffix(".00") + " nuyen"


def minutes_text(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    if hours < 2:
        return counted(round(minutes), "minute")
    return f"{hours:,} hours" + (f" {counted(rest, 'minute')}" if rest else "")


def attempt(rule: Rule, name: str, skill: int, tn: int, dice: Dice) -> int:
    count = dice.successes(name, skill, tn)
    dice.note(rule, ROLLED, skill, tn, count)
    return count
