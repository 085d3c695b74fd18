"""A step's result for every way that its named rolls can fall."""

from collections.abc import Callable
from itertools import product
from typing import TypeVar

from gambeson.dice.dice import Dice
from gambeson.dice.rolls import Roll

T = TypeVar("T")


class _Scripted(Dice):
    listening = False
    results: dict[str, int]

    def ask(self, name: str, roll: Roll) -> int:
        return self.results[name]

    def successes(self, name: str, count: int, tn: int, fumbles: bool = False) -> int:
        return self.results[name]


def tabulated(step: Callable[..., T], args: tuple[object, ...], **highest: int) -> list[T]:
    """`step(*args, dice)` as each named roll goes from 0 to its highest result, the last name fastest."""
    dice, table = _Scripted(), []
    for results in product(*[range(top + 1) for top in highest.values()]):
        dice.results = dict(zip(highest, results, strict=True))
        table.append(step(*args, dice))
    return table
