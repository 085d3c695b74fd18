"""A volley's transition matrix, applied to every state of a chain at once."""

from collections.abc import Callable

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.model.aliases import AnyAttacker, AnyTarget
from gambeson.model.volley import UNROLLED, Volley
from gambeson.solve.boxes import BoxMatrices
from gambeson.solve.exact import MOST_STATES, Exact
from gambeson.solve.landings import Landings, Pair
from gambeson.solve.markov import Ids, Lookup, Numbering, Vector, by_row, padded, summed
from gambeson.solve.volley import AfterVolley

_MOST_CELLS = 4_000_000  # groups times states of the boxes


class VolleyMatrix:
    """States that differ only in their boxes form a group, which fires one volley."""

    def __init__(self, exact: Exact, index: Numbering, row: Callable[[Landings], dict[int, float]]) -> None:
        """`index` numbers the chain's states, and `row` gives the chance of each among some landings."""
        self.exact, self.index, self.row = exact, index, row
        self.matrices = exact.shared(BoxMatrices)
        self.groups: dict[Pair, int] = {}
        # For each group: the attacker before and after it fires, and one of its targets.
        self.fired: list[tuple[AnyAttacker, AnyAttacker, AnyTarget]] = []
        self.volleys: dict[Volley, list[int]] = {}  # the groups that fire each
        self.group = Lookup(self._group)
        self.boxes = Lookup(lambda each: self.matrices.index.id(index.states[each][1].boxes))
        self.struck = Numbering(2 * MOST_STATES)  # (group, boxes) between the hits and the check
        self.struck_ids = np.zeros((0, 0), np.intp)
        self.after_volley = AfterVolley(self.exact)
        self.check = by_row(self.struck, self._check)

    def _group(self, state: int) -> int:
        attacker, target = self.index.states[state]
        key = attacker, target._replace(boxes=None)
        if (group := self.groups.get(key)) is None:
            group = self.groups[key] = len(self.fired)
            self.fired.append((attacker, self.exact.game.fire(attacker, UNROLLED, self.exact.notes), target))
            self.volleys.setdefault(self.exact.plan(attacker, target), []).append(group)
        return group

    def _check(self, struck: tuple[int, int]) -> dict[int, float]:
        before, attacker, target = self.fired[struck[0]]
        target = target._replace(boxes=self.matrices.index.states[struck[1]])
        attacker, target = self.exact.game.settle(before, attacker, target)
        checked = self.after_volley(target)
        return self.row([((attacker, after), chance) for after, chance in checked])

    def _extent(self) -> tuple[int, int]:
        groups, boxes = len(self.fired), len(self.matrices.index)
        if groups * boxes > _MOST_CELLS:
            raise TooMany
        return groups, boxes

    def _struck(self, groups: Ids, boxes: Ids) -> Ids:
        known = self.struck_ids
        if known.shape != self._extent():
            self.struck_ids = np.full(self._extent(), -1, np.intp)
            self.struck_ids[: known.shape[0], : known.shape[1]] = known
        ids: Ids = self.struck_ids[groups, boxes]
        if len(new := (ids < 0).nonzero()[0]):
            pairs = zip(groups[new].tolist(), boxes[new].tolist(), strict=True)
            self.struck_ids[groups[new], boxes[new]] = ids[new] = [self.struck.id(pair) for pair in pairs]
        return ids

    def __call__(self, chances: Vector) -> Vector:
        live = chances[1:].nonzero()[0] + 1
        if not len(live):
            return chances
        groups, boxes = self.group(live), self.boxes(live)
        by_group = np.zeros(self._extent())
        by_group[groups, boxes] = chances[live]
        present, struck, weights = set(groups.tolist()), [], []
        for volley, members in self.volleys.items():
            if len(rows := np.array([group for group in members if group in present], np.intp)):
                after = self.matrices.fire(volley, by_group[rows])
                row, reached = after.nonzero()
                struck.append(self._struck(rows[row], reached))
                weights.append(after[row, reached])
        checked = self.check(summed(np.concatenate(struck), np.concatenate(weights)))
        checked = padded(checked[: len(self.index)], 1)
        checked[0] += chances[0]  # the absorbing state
        return checked
