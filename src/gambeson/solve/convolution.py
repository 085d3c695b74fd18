"""Attack after attack when harm simply adds: no chain is needed, only one attack convolved with itself."""

import numpy as np

from gambeson.dice.typed import Typed
from gambeson.model.aliases import AnyEffect, AnyPlan
from gambeson.solve.exact import Exact
from gambeson.solve.landings import Pair
from gambeson.solve.markov import Vector

_CERTAIN = 1 - 1e-13


class Convolution:
    """For a target with a `capacity`. `typed` dice pin the first attack."""

    def __init__(self, exact: Exact, start: Pair, capacity: int, plan: AnyPlan, typed: Typed | None) -> None:
        self.exact, self.start, self.capacity = exact, start, capacity
        self.harmed, self.down = first = self._harm(plan, typed)
        self.each, self.drops = self._harm(plan, None) if typed else first

    def _harm(self, plan: AnyPlan, typed: Typed | None) -> tuple[Vector, float]:
        """The chance of each amount of harm that leaves the target standing, and the chance of a drop."""
        harm_of, chances, down = self.exact.game.shortcuts.harm or self._landed, {0: 0.0}, 0.0
        for effect, chance in self.exact.effects(plan, typed):
            if (harm := harm_of(effect)) is None or harm >= self.capacity:
                down += chance
            else:
                chances[harm] = chances.get(harm, 0.0) + chance
        return np.bincount([*chances], [*chances.values()]), min(1.0, down)  # type: ignore[return-value]

    def _landed(self, effect: AnyEffect) -> int | None:
        game, (attacker, target) = self.exact.game, self.start
        target = game.land(target, effect, self.exact.notes)
        return None if game.down(target) else self.capacity - (game.shortcuts.capacity(target, attacker) or 0)

    def down_by(self, attacks: int) -> list[float]:
        """The chance that the target is down by the first attack, the second and so on."""
        harmed, backwards, down, curve = self.harmed, self.each[::-1].copy(), self.down, [self.down]
        # By harm already taken, the chance that the next attack is the last.
        risk = np.full(self.capacity, self.drops)
        risk[self.capacity - len(backwards) + 1 :] += backwards[:-1].cumsum()
        while len(curve) < attacks and down < _CERTAIN:
            curve.append(down := min(1.0, down + float(harmed.dot(risk[: len(harmed)]))))
            harmed = np.correlate(harmed, backwards, "full")[: self.capacity]
        return curve + [down] * (attacks - len(curve))

    def expected_attacks(self) -> float | None:
        """The mean number that it takes. None if it may never happen."""
        if not self.harmed.any():
            return 1.0
        moves = self.each[1:]
        if not (changes := self.drops + float(moves.sum())):
            return None
        more = np.zeros(self.capacity + len(moves))  # by harm already taken, the mean of the attacks to come
        for harm in reversed(range(self.capacity)):
            more[harm] = (1 + moves.dot(more[harm + 1 : harm + len(self.each)])) / changes
        return 1 + float(self.harmed.dot(more[: len(self.harmed)]))
