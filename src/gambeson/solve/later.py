"""Choosing the solver for the attacks after the first."""

from typing import Protocol

from gambeson.solve.attack import Landings, Pair
from gambeson.solve.chain import Chain
from gambeson.solve.convolution import Convolution
from gambeson.solve.exact import Exact


class Solver(Protocol):
    def advance(self) -> float:
        """Make one more attack, and give the chance that the target is down after it. May raise TooMany."""

    def standing(self) -> Landings:
        """After TooMany: the states from which a simulation can go on."""


def solver(exact: Exact, start: Pair, landed: Landings, per_turn: int, pinned: bool) -> Solver:
    attacker, target = start
    if capacity := exact.game.shortcuts.capacity(target, attacker):
        return Convolution(exact, start, capacity, landed, pinned)
    return Chain(exact, landed, per_turn)
