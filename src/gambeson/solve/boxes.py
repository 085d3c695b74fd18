"""Where a volley's hits land, box by box. Order matters, so each kind of die is a matrix, applied in turn.

This assumes nothing about the boxes. `solve.hull` is quicker, where a game's shortcuts allow it.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import groupby

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.errors import RuleError
from gambeson.model.volley import MOST_DICE, Blow, Volley
from gambeson.solve.exact import Exact
from gambeson.solve.markov import (
    Entries,
    Ids,
    Lookup,
    Numbering,
    TransitionMatrix,
    Vector,
    joined,
    padded,
    summed,
)
from gambeson.solve.totals import NEGLIGIBLE

MOST_BOXES = 25_000
MOST_BUILT, MOST_APPLIED = 20_000_000, 600_000_000  # matrix entries: each is a second or two of work
_DENSE = 64  # up to this many states, a volley that is fired again becomes one dense matrix
_EMPTY: Vector = np.zeros((0, 0))

Branches = list[tuple[tuple[Hashable, ...], float]]


class BoxMatrices:
    def __init__(self, exact: Exact) -> None:
        self.exact = exact
        self.index = Numbering(MOST_BOXES)
        self.built = self.applied = 0
        self._blows: dict[Blow, Lookup] = {}
        self._matrices: dict[Hashable, TransitionMatrix] = {}
        self._branches: dict[Hashable, Branches] = {}
        self._fired: Counter[Volley] = Counter()
        self._dense: dict[Volley, Vector] = {}

    def after(self, volley: Volley, boxes: Hashable) -> list[tuple[Hashable, float]]:
        start = self.index.id(boxes)
        chances = np.zeros((1, len(self.index)))
        chances[0, start] = 1.0
        ended = self.fire(volley, chances)[0]
        reached, states = ended.nonzero()[0], self.index.states
        return [(states[each], p) for each, p in zip(reached.tolist(), ended[reached].tolist(), strict=True)]

    def fire(self, volley: Volley, rows: Vector) -> Vector:
        """Each row holds a chance for each state of the boxes. A new state makes the rows longer."""
        whole = self._dense.get(volley, _EMPTY)
        if len(whole) < rows.shape[1] <= _DENSE:
            self._fired[volley] += 1
            whole = self._densify(volley) if self._fired[volley] > 1 else _EMPTY
        if len(whole) >= rows.shape[1]:
            return rows @ whole[: rows.shape[1]]
        dice, ended = self._dice(volley), []
        for chances in rows:
            for matrix, count in dice:
                for _ in range(count):
                    chances = matrix(chances)
                self.applied += count * (len(matrix.entries[0]) + 2000)
                if self.applied > MOST_APPLIED:
                    raise TooMany
            ended.append(chances)
        return np.array([padded(chances, len(self.index)) for chances in ended])

    def _dice(self, volley: Volley) -> list[tuple[TransitionMatrix, int]]:
        return [
            (self._matrix(plan), sum(shot.count for shot in shots))
            for plan, shots in groupby(volley.shots, lambda shot: shot.plan)
        ]

    def _densify(self, volley: Volley) -> Vector:
        """The whole volley as one matrix; an empty one if there turn out to be too many states."""
        dice = self._dice(volley)
        while unfinished := [matrix for matrix, _ in dice if len(matrix.missing())]:
            if len(self.index) > _DENSE:
                return _EMPTY
            unfinished[0].build(unfinished[0].missing())
        whole = np.eye(len(self.index))
        for matrix, count in dice:
            sources, targets, chances = matrix.entries
            one = np.zeros_like(whole)
            one[sources, targets] = chances
            whole = whole @ np.linalg.matrix_power(one, count)
        self._dense[volley] = whole
        return whole

    def _matrix(self, plan: Hashable) -> TransitionMatrix:
        def rows(ids: Ids) -> Entries:
            return self._merged(self._through((plan,), (ids, ids, np.ones(len(ids)))))

        if plan not in self._matrices:
            self._matrices[plan] = TransitionMatrix(self.index, rows, eager=_DENSE)
        return self._matrices[plan]

    def _land(self, blow: Blow) -> Lookup:
        if blow not in self._blows:
            number, states, land, notes = (
                self.index.id,
                self.index.states,
                self.exact.game.land,
                self.exact.notes,
            )
            self._blows[blow] = Lookup(lambda each: number(land(states[each], blow, notes)))
        return self._blows[blow]

    def _outcomes(self, plan: Hashable) -> Branches:
        """What a die comes to. One that only leads on to another die is followed through."""
        if plan not in self._branches:
            found: dict[tuple[Hashable, ...], float] = {}
            for items, chance in self.exact.effects(plan):
                if plan in items[1:]:
                    raise RuleError(
                        f"{self.exact.game.id}.roll", "must put a die's own re-roll first, and once."
                    )
                onward = len(items) == 1 and not isinstance(items[0], Blow) and items[0] != plan
                if onward and not any(items[0] in later for later, _ in self._outcomes(items[0])):
                    for later, p in self._outcomes(items[0]):
                        found[later] = found.get(later, 0.0) + chance * p
                else:
                    found[items] = found.get(items, 0.0) + chance
            self._branches[plan] = list(found.items())
        return self._branches[plan]

    def _through(self, items: Iterable[Hashable], entries: Entries) -> Entries:
        """Carry every entry through some blows and dice, in order."""
        size = len(entries[0])
        for item in items:
            if isinstance(item, Blow):
                entries = entries[0], self._land(item)(entries[1]), entries[2]
            else:
                entries = self._roll(item, self._merged(entries) if len(entries[0]) > 2 * size else entries)
        return entries

    def _roll(self, plan: Hashable, entries: Entries) -> Entries:
        """The last die of a re-roll chain lands first, and then the hits of each die that led to it."""
        outcomes = self._outcomes(plan)
        repeats = [(items[1:], chance) for items, chance in outcomes if items and items[0] == plan]
        chain = self._either([each for each in outcomes if not each[0] or each[0][0] != plan], entries)
        if not repeats:
            return chain
        again = left = sum(chance for _, chance in repeats)
        parts = [chain := self._merged(chain)]
        while left > NEGLIGIBLE:
            longer = self._either(repeats, chain)
            if len(longer[1]) > len(chain[1]):
                longer = self._merged(longer)
            elif len(longer[1]) == len(chain[1]) and not np.count_nonzero(longer[1] != chain[1]):
                # Further hits change nothing, so all the longer chains are counted at once.
                return joined([*parts, (longer[0], longer[1], longer[2] / (1 - again))])
            parts.append(chain := longer)
            left *= again
        self.exact.omitted = max(self.exact.omitted, left * MOST_DICE)
        return joined(parts)

    def _either(self, branches: Branches, entries: Entries) -> Entries:
        sources, targets, chances = entries
        parts = [self._through(items, (sources, targets, chances * chance)) for items, chance in branches]
        self.built += len(sources) * len(parts) // 8
        if self.built > MOST_BUILT:
            raise TooMany
        return joined(parts) if parts[1:] else parts[0]

    def _merged(self, entries: Entries) -> Entries:
        sources, targets, chances = entries
        self.built += len(sources)
        size = len(self.index)
        if size <= _DENSE:
            totals = summed(sources * size + targets, chances)
            pairs = (totals > 0).nonzero()[0]
            return *np.divmod(pairs, size), totals[pairs]
        pairs, where = np.unique(sources * size + targets, return_inverse=True)
        return *np.divmod(pairs, size), summed(where, chances)
