"""Attack after attack when harm simply adds: no chain is needed, only one attack convolved with itself."""

import numpy as np

from gambeson.solve.exact import Exact
from gambeson.solve.kinds import landings_of
from gambeson.solve.landings import Landings, Pair
from gambeson.solve.markov import Vector

_CERTAIN = 1 - 1e-13


class Convolution:
    """For a target with a `capacity`. How much of it each outcome takes is read from the game's own `land`."""

    def __init__(self, exact: Exact, start: Pair, capacity: int, landed: Landings, pinned: bool) -> None:
        self.game, self.capacity = exact.game, capacity
        first = self._harm(landed)
        self.harmed, self.down = first
        self.each, drops = self._harm(landings_of(exact, *start)) if pinned else first
        # By harm already taken, the chance that the next attack is the last.
        self.risk = np.full(capacity, drops)
        self.risk[capacity - len(self.each) + 1 :] += self.each[:0:-1].cumsum()

    def _harm(self, landed: Landings) -> tuple[Vector, float]:
        """The chance of each amount of harm that leaves the target standing, and the chance of a drop."""
        chances, down = {0: 0.0}, 0.0
        for (attacker, target), chance in landed:
            if self.game.down(target):
                down += chance
            else:
                harm = self.capacity - (self.game.shortcuts.capacity(target, attacker) or 0)
                chances[harm] = chances.get(harm, 0.0) + chance
        return np.array([chances.get(harm, 0.0) for harm in range(max(chances) + 1)]), down

    def advance(self) -> float:
        """Make one more attack, and give the chance that the target is down after it."""
        if self.down < _CERTAIN:
            self.down += float(self.harmed.dot(self.risk[: len(self.harmed)]))
            self.harmed = np.convolve(self.harmed, self.each)[: self.capacity]
        return min(1.0, self.down)

    def expected_attacks(self) -> float | None:
        """The mean number that it takes. None if it may never happen."""
        if not self.harmed.any():
            return 1.0
        moves = self.each[1:]
        if not (changes := float(self.risk[0] + moves.sum())):
            return None
        more = np.zeros(self.capacity + len(moves))  # by harm already taken, the mean of the attacks to come
        for harm in reversed(range(self.capacity)):
            more[harm] = (1 + moves.dot(more[harm + 1 : harm + len(self.each)])) / changes
        return 1 + float(self.harmed.dot(more[: len(self.harmed)]))
