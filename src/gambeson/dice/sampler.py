"""Seeded dice for simulation: no faces and no explanation, one draw for a whole step."""

from bisect import bisect
from collections.abc import Callable
from itertools import accumulate
from random import Random
from typing import Any, TypeVar

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import TooMany, outcomes
from gambeson.dice.notes import NO_SKIPS, Skips
from gambeson.dice.roller import shot_roll
from gambeson.dice.rolls import Chances, Roll
from gambeson.dice.typed import Typed

T = TypeVar("T")
Lottery = tuple[list[Any], list[float]]


def lottery(chances: Chances) -> Lottery:
    """Results and their running chances, ready to draw from."""
    return [value for value, _ in chances], list(accumulate(chance for _, chance in chances))[:-1]


class Sampler(Dice):
    listening = False

    def __init__(self, seed: int, skips: Skips = NO_SKIPS) -> None:
        super().__init__()
        self.random = Random(seed).random
        self.skips = skips
        self.draws = 0  # the work done so far, which bounds a simulation without reading a clock
        self._lotteries: dict[object, Lottery | None] = {}

    def draw(self, tickets: Lottery) -> Any:
        self.draws += 1
        return tickets[0][bisect(tickets[1], self.random())]

    def ask(self, name: str, roll: Roll) -> Any:
        tickets = self._lotteries.get(roll)
        if tickets is None:
            tickets = self._lotteries[roll] = lottery(roll.distribution().chances)
        return self.draw(tickets)

    def run(self, step: Callable[..., T], *args: object) -> T:
        try:
            tickets = self._lotteries[step, args]
        except KeyError:
            tickets = self._lotteries[step, args] = self._work_out(step, args)
        return self.draw(tickets) if tickets else step(*args, self)

    def _work_out(self, step: Callable[..., Any], args: tuple[object, ...]) -> Lottery | None:
        try:
            found = outcomes(step, args, self.skips)
        except TooMany:
            return None
        self.add_remarks(found.remarks)
        return lottery(found.chances)


class PinnedSampler(Sampler):
    """A sampler for a first attack, some of whose rolls were typed."""

    def __init__(self, seed: int, skips: Skips, typed: Typed) -> None:
        super().__init__(seed, skips)
        self.typed = typed
        self.places: dict[str, int] = {}

    def ask(self, name: str, roll: Roll) -> Any:
        name = shot_roll(self.shot, name)
        taken = self.typed.take(name, self.places.get(name, 0), roll)
        if taken is None:
            return super().ask(name, roll)
        self.places[name] = taken.place
        return taken.result

    def called(self, name: str) -> int | None:
        return self.typed.called(name)

    def run(self, step: Callable[..., T], *args: object) -> T:
        return step(*args, self)
