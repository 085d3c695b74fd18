"""Attack after attack as a Markov chain: when does the target go down?"""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import Any

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.solve.exact import Exact
from gambeson.solve.kinds import landings_of
from gambeson.solve.landings import Landings, Pair
from gambeson.solve.markov import Numbering, TransitionMatrix, Vector, by_row, summed

DOWN = 0  # the absorbing state, for every way of being out of the fight
MOST_WORK = 1_500_000  # landings
_NEW_PAIR = 5  # numbering a new state costs about as much as this many landings
_SETTLED, _PATIENCE, _LOOK_EVERY = 1e-13, 120, 4
_NEARLY_SETTLED, _LONGEST = 1e-10, 2000


class Chain:
    def __init__(self, exact: Exact, landed: Landings, per_turn: int = 1) -> None:
        """Start from where the first attack left things."""
        self.exact, self.game, self.per_turn = exact, exact.game, per_turn
        self.index = Numbering(MOST_WORK)
        self.index.id(None)
        self._numbers: dict[Pair, int] = {}
        first = self.row(landed)
        self.chances: Vector = summed(np.array(list(first)), np.array(list(first.values())))
        self.attack = self._matrix(partial(landings_of, exact))
        self.end_turn = self._matrix(exact.end_turn)
        self.made = 1

    def row(self, landed: Iterable[tuple[Pair, float]]) -> dict[int, float]:
        row: dict[int, float] = {}
        numbers, down, merge = self._numbers, self.game.down, self.game.shortcuts.merge
        for pair, chance in landed:
            state = numbers.get(pair)
            if state is None:
                attacker, target = pair
                state = numbers[pair] = (
                    DOWN if down(target) else self.index.id((attacker, merge(target, attacker)))
                )
            row[state] = row.get(state, 0.0) + chance
        if self.exact.work + _NEW_PAIR * len(numbers) > MOST_WORK:
            raise TooMany
        return row

    def _matrix(self, step: Callable[[Any, Any], Landings]) -> TransitionMatrix:
        return by_row(self.index, lambda pair: {DOWN: 1.0} if pair is None else self.row(step(*pair)))

    def advance(self) -> float:
        """Make one more attack, and give the chance that the target is down after it. TooMany changes nothing."""
        chances = self.chances if self.made % self.per_turn else self.end_turn(self.chances)
        self.chances = self.attack(chances)
        self.made += 1
        return min(1.0, float(self.chances[DOWN]))

    def standing(self, count: int, seed: int) -> list[Pair]:
        """States in which the target is still in the fight, drawn by their chances."""
        weights = self.chances[1:].tolist()
        return Random(seed).choices(self.index.states[1 : len(weights) + 1], weights, k=count)

    def expected_attacks(self, rare: float = 0.0) -> float | None:
        """The mean number of attacks that it takes, at one a turn. None if it may never happen.

        If the chance of never is less than `rare`, it is the mean of the cases in which it does happen.
        """
        total = 1.0
        while (standing := float(self.chances[1:].sum())) >= _SETTLED:
            if self.made >= _PATIENCE:
                from gambeson.solve.absorption import mean_rounds

                rest = mean_rounds([self.end_turn, self.attack], self.chances)
                return None if rest is None else total + rest
            total += standing
            self.advance()
            # Some chance has come to rest with the target standing, as when a misfire drops the attacker.
            if self.made % _LOOK_EVERY == 0 and self._stuck() >= _SETTLED:
                return self._unless_stuck(total, rare)
        return total

    def _stuck(self) -> float:
        fixed = np.intersect1d(self.attack.fixed_states(), self.end_turn.fixed_states())
        return float(self.chances[fixed[fixed != DOWN]].sum())

    def _unless_stuck(self, total: float, rare: float) -> float | None:
        """`total` counts the attacks so far, in every case. Those that end stuck are taken out of it."""
        while (stuck := self._stuck()) < rare and self.made < _LONGEST:
            if self.chances[1:].sum() - stuck < _NEARLY_SETTLED:
                self.exact.notes.warn(
                    f"the average leaves out a chance, under {rare:.0%}, that the attacker is stopped first."
                )
                return (total - stuck * self.made) / (1 - stuck)
            for _ in range(_LOOK_EVERY):
                total += float(self.chances[1:].sum())
                self.advance()
        return None
