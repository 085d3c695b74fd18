"""Volley after volley as a Markov chain, with the rules run once for each row rather than for each box."""

from collections.abc import Hashable, Iterator
from itertools import accumulate, islice, pairwise

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.model.shortcuts import Hull
from gambeson.model.volley import UNROLLED, Volley
from gambeson.solve.exact import Exact
from gambeson.solve.hull.damage import Matrix, fits, volley_matrix
from gambeson.solve.landings import Landings, Pair
from gambeson.solve.markov import Ids, Numbering, Vector, summed

_MOST_GROUPS = 1000
_MOST_AT_ONCE, _MOST_WORK = 8_000_000, 400_000_000  # cells in one step, and in all
SETTLED, PATIENCE, _LONGEST = 1e-13, 400, 20_000


class Unsettled(Exception):
    """The target lasts too long for its attacks to be added up one by one."""


class HullChain:
    """A state is a group, a box of that group's hull row, and a state of the armour.

    A group is all the rest: the attacker and the target, the row, and the attacks made so far in the turn.
    """

    def __init__(self, exact: Exact, hull: Hull, start: Pair, per_turn: int = 1) -> None:
        if hull.is_loss or not fits(hull):
            raise TooMany
        self.exact, self.hull, self.per_turn = exact, hull, per_turn
        self.starts = (0, *hull.row_ends)  # of each row, and then of the wreck
        lengths = [end - first for first, end in pairwise(self.starts)]
        self.width, self.armours = max(lengths), len(hull.armours)
        # For each amount of hull damage: its row and its box in that row, as one number.
        self.places = np.array(
            [row * self.width + box for row, length in enumerate([*lengths, 1]) for box in range(length)]
        )
        self.groups: Numbering[tuple[Pair, int, int]] = Numbering(_MOST_GROUPS)
        self.groups.id((start, 0, 0))
        self.matrices: dict[Volley, Matrix] = {}
        self.planned: dict[Hashable, Matrix] = {}
        # For each group: its volley, and the attacker and the target once they have paid for it.
        self.fired: list[tuple[Matrix, Pair]] = []
        # From a group and the row that its volley ends in, as one number, to the next group.
        self.checked: set[int] = set()
        self.checks: dict[tuple[int, int], float] = {}

    def down_by(self, attacks: int) -> list[float]:
        """The chance that the target is down by the first attack, the second and so on."""
        rows = len(self.starts)
        falls = [sum(ends[rows - 1 :: rows]) for ends in islice(self._attacks(), attacks)]
        return [min(1.0, down) for down in accumulate(falls)]

    def expected_attacks(self) -> float:
        total, rows = 1.0, len(self.starts)
        for made, ends in enumerate(islice(self._attacks(), _LONGEST), 1):
            del ends[rows - 1 :: rows]
            if (standing := sum(ends)) < SETTLED:
                return total
            total += standing
            if made == PATIENCE and any(matrix.shape[1] == 1 for matrix in self.matrices.values()):
                break  # a volley that never reaches the hull may be the only one left
        raise Unsettled

    def _attacks(self) -> Iterator[list[float]]:
        """For each attack: the chance of each group and of the row that its volley ends in."""
        cells, work = self.width * self.armours, 0
        chances, ones = np.eye(1, cells), np.ones(cells)
        while True:
            if len(self.fired) < len(chances):
                matrices = self._volleys()
                targets = self._targets(matrices.shape[2] // self.armours)
                terms = np.empty((len(chances), self.width, matrices.shape[2]))
                size, check = len(chances) * len(self.starts), None
                unchecked = [each for each in range(size) if each not in self.checked]
            if (work := work + len(targets) + size * chances.size // 50) > _MOST_WORK:
                raise TooMany
            np.matmul(chances.reshape(-1, self.width, self.armours), matrices, terms)
            struck = summed(targets, terms.ravel(), size * cells).reshape(size, cells)
            ends: list[float] = struck.dot(ones).tolist()
            reached = [each for each in unchecked if ends[each]]
            yield ends
            if reached or check is None:
                check = self._check_matrix(reached, size)
                unchecked = [each for each in unchecked if each not in self.checked]
            chances = check.dot(struck)

    def _volleys(self) -> Vector:
        """For each group: its volley's matrix, with the last two axes as one."""
        exact, game, groups, armours = self.exact, self.exact.game, self.groups.states, self.armours
        for (attacker, target), _, _ in groups[len(self.fired) :]:
            if (
                matrix := self.planned.get(key := (attacker, self.hull.join(target, self.hull.armour, 0, 0)))
            ) is None:
                volley = exact.plan(attacker, target)
                if volley not in self.matrices:
                    self.matrices[volley] = volley_matrix(exact, self.hull, volley, armours)
                matrix = self.planned[key] = self.matrices[volley]
            fired = game.fire(attacker, UNROLLED, exact.notes)
            self.fired.append((matrix, game.settle(attacker, fired, target)))
        longest = max([matrix.shape[1] for matrix in self.matrices.values()])
        if len(groups) * max(self.width, armours) * longest * armours > _MOST_AT_ONCE:
            raise TooMany
        matrices = np.zeros((len(groups), armours, longest, armours))
        for number, (matrix, _) in enumerate(self.fired):
            matrices[number, :, : matrix.shape[1]] = matrix
        return matrices.reshape(len(groups), armours, -1)

    def _targets(self, longest: int) -> Ids:
        """For each group, box, further damage and state of the armour: the cell that they come to."""
        further = (np.arange(self.width)[:, None] + np.arange(longest)).ravel()
        damage = np.array([self.starts[row] for _, row, _ in self.groups.states])[:, None] + further
        each_group = len(self.starts) * self.width
        places: Ids = self.places.take(damage, mode="clip") + each_group * np.arange(len(damage))[:, None]
        if self.armours > 1:
            places = places[..., None] * self.armours + np.arange(self.armours)
        return places.ravel()

    def _check_matrix(self, reached: list[int], size: int) -> Vector:
        """All that happens between one volley's hits and the next volley."""
        exact, checks = self.exact, self.checks
        self.checked.update(reached)
        for each in reached:
            number, row = divmod(each, len(self.starts))
            if row == len(self.starts) - 1:
                continue
            (_, was, made), (_, (attacker, target)) = self.groups.states[number], self.fired[number]
            made = (made + 1) % self.per_turn
            if row != was:
                target = self.hull.join(target, self.hull.armour, self.starts[was], self.starts[row])
            for after, chance in exact.step(exact.game.after_volley, target):
                rested: Landings = [((attacker, after), 1.0)] if made else exact.end_turn(attacker, after)
                for pair, p in rested:
                    cell = self.groups.id((pair, row, made)), each
                    checks[cell] = checks.get(cell, 0.0) + chance * p
        matrix = np.zeros((len(self.groups), size))
        matrix.put([group * size + each for group, each in checks], list(checks.values()))
        return matrix
