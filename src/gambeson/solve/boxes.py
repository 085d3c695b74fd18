"""Where a volley's hits land, box by box. This assumes nothing about the boxes; `solve.hull` is quicker."""

from collections.abc import Hashable
from itertools import groupby

import numpy as np

from gambeson.model.volley import Blow, Volley
from gambeson.solve.die_by_die import DieByDie
from gambeson.solve.exact import Exact
from gambeson.solve.markov import Entries, Ids, Lookup, Numbering, TransitionMatrix, Vector

MOST_BOXES = 25_000
_FEW = 64  # up to this many states, a row is built for each of them at once


class BoxMatrices(DieByDie):
    """A volley's first target is followed die by die. For later ones, each kind of die becomes a matrix."""

    def __init__(self, exact: Exact) -> None:
        super().__init__(exact)
        self.index = Numbering(MOST_BOXES)
        self._matrices: dict[Hashable, TransitionMatrix] = {}

    def __len__(self) -> int:
        return len(self.index)

    def after(self, volley: Volley, boxes: Hashable) -> list[tuple[Hashable, float]]:
        first, start = not self.index, self.index.id(boxes)
        chances: Vector = np.eye(1, len(self.index), start)[0]
        chances = self.carried(volley, chances) if first else self._by_matrices(volley, chances)
        reached, states = chances.nonzero()[0], self.index.states
        return [
            (states[each], p) for each, p in zip(reached.tolist(), chances[reached].tolist(), strict=True)
        ]

    def _by_matrices(self, volley: Volley, chances: Vector) -> Vector:
        for plan, shots in groupby(volley.shots, lambda shot: shot.plan):
            matrix = self._matrix(plan)
            for _ in range(sum(shot.count for shot in shots)):
                chances = matrix(chances)
                self.charge(len(matrix.entries[0]) // 2)
        return chances

    def _matrix(self, plan: Hashable) -> TransitionMatrix:
        def rows(ids: Ids) -> Entries:
            return self.merged(self.through((plan,), (ids, ids, np.ones(len(ids)))))

        if plan not in self._matrices:
            self._matrices[plan] = TransitionMatrix(self.index, rows, eager=_FEW)
        return self._matrices[plan]

    def landing(self, blow: Blow) -> Lookup:
        number, states, land, notes = self.index.id, self.index.states, self.exact.game.land, self.exact.notes
        return Lookup(lambda each: number(land(states[each], blow, notes)))
