"""What a rule sees of the dice. It never knows who is rolling."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from gambeson.dice.notation import read_roll
from gambeson.dice.notes import Notes
from gambeson.dice.rolls import Failures, Reaches, Roll, Successes
from gambeson.dice.sums import plain_dice

T = TypeVar("T")


class Dice(Notes, ABC):
    """Named rolls, asked for by their useful result."""

    listening = True
    shot = ""  # in a volley, the weapon whose dice are being rolled

    @abstractmethod
    def ask(self, name: str, roll: Roll) -> int:
        """Make one roll of any kind."""

    def roll(self, name: str, notation: str) -> int:
        """Any roll, in players' notation, such as `4d6kh3`."""
        return self.ask(name, read_roll(name, notation, False))

    def check(self, name: str, notation: str, *needs: int) -> int:
        """How many of `needs` a roll reaches. It has fewer results than `roll`, so its odds are quicker."""
        return self.ask(name, Reaches(read_roll(name, notation, False), needs))

    def successes(self, name: str, count: int, tn: int, fumbles: bool = False) -> int:
        """How many of `count` d6 reach `tn`. With `fumbles`, all ones gives FUMBLE."""
        return self.ask(name, Successes(count, tn, fumbles))

    def failures(self, name: str, count: int, tn: int) -> int:
        """How many of `count` d6 show `tn` or more, where that is bad."""
        return self.ask(name, Failures(count, tn))

    def total(self, name: str, count: int, sides: int = 6) -> int:
        """The sum of `count` dice."""
        return self.ask(name, plain_dice(((count, sides),)))

    def reaches(self, name: str, count: int, sides: int, *needs: int) -> int:
        """How many of `needs` the sum of the dice reaches: 0 or 1 for a plain check."""
        return self.ask(name, Reaches(plain_dice(((count, sides),)), needs))

    def called(self, name: str) -> int | None:
        """A roll that the rule has no dice for: the number typed from the table, if any."""
        return None

    def run(self, step: Callable[..., T], *args: object) -> T:
        """`step(*args, dice)`. Odds work a step out once and count only its distinct results."""
        return step(*args, self)

    def then(self, step: Callable[..., T], *args: object) -> T:
        """`run`, for a result that is returned untouched: `return dice.then(...)`. It saves the replays."""
        return self.run(step, *args)
