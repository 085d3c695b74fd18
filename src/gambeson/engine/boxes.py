"""Where a volley's hits land. Order matters, so each kind of die is a matrix, applied in turn."""

from collections import Counter
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.engine.markov import Entries, Ids, Index, Lookup, Move, Vector, padded
from gambeson.engine.totals import NEGLIGIBLE
from gambeson.engine.volley import MOST_DICE, Blow, Volley

if TYPE_CHECKING:
    from gambeson.engine.exact import Exact

MOST_BOXES = 25_000
MOST_BUILT, MOST_APPLIED = 20_000_000, 600_000_000  # matrix entries: each is a second or two of work
_DENSE = 320  # up to this many states, a volley that is fired often becomes one dense matrix


class Boxes:
    def __init__(self, exact: "Exact") -> None:
        self.exact = exact
        self.index = Index(MOST_BOXES)
        self.built = self.applied = 0
        self._blows: dict[Blow, Lookup] = {}
        self._moves: dict[Any, Move] = {}
        self._fired: Counter[Volley] = Counter()
        self._dense: dict[Volley, Any] = {}

    def after(self, volley: Volley, boxes: Any) -> list[tuple[Any, float]]:
        start = self.index.id(boxes)
        chances = np.zeros(len(self.index))
        chances[start] = 1.0
        ended = self.fire(volley, chances).tolist()
        return [(boxes, chance) for boxes, chance in zip(self.index.states, ended, strict=False) if chance]

    def fire(self, volley: Volley, chances: Vector) -> Vector:
        fired = self._fired[volley] = self._fired[volley] + 1
        if fired > 2 and len(self.index) <= _DENSE:
            if len(self._dense.get(volley, ())) < len(self.index):
                self._densify(volley)
            if len(self._dense.get(volley, ())) == len(self.index):
                return padded(chances, len(self.index)) @ self._dense[volley]  # type: ignore[no-any-return]
        for move, count in self._dice(volley):
            for _ in range(count):
                chances = move(chances)
            self.applied += count * (len(move.entries[0]) + 2000)
            if self.applied > MOST_APPLIED:
                raise TooMany
        return chances

    def _dice(self, volley: Volley) -> list[tuple[Move, int]]:
        return [
            (self._move(plan), sum(shot.count for shot in shots))
            for plan, shots in groupby(volley.shots, lambda shot: shot.plan)
        ]

    def _densify(self, volley: Volley) -> None:
        dice = self._dice(volley)
        while unfinished := [move for move, _ in dice if len(move.missing())]:
            if len(self.index) > _DENSE:
                return
            unfinished[0].build(unfinished[0].missing())
        whole = np.eye(len(self.index))
        for move, count in dice:
            sources, targets, chances = move.entries
            one = np.zeros_like(whole)
            one[sources, targets] = chances
            whole = whole @ np.linalg.matrix_power(one, count)
        self._dense[volley] = whole

    def _move(self, plan: Any) -> Move:
        def rows(ids: Ids) -> Entries:
            return self._merged(self._push(plan, (ids, ids, np.ones(len(ids))), 1.0))

        if plan not in self._moves:
            self._moves[plan] = Move(self.index, rows)
        return self._moves[plan]

    def _land(self, blow: Blow) -> Lookup:
        if blow not in self._blows:
            index, land, notes = self.index, self.exact.game.land, self.exact.notes
            self._blows[blow] = Lookup(lambda each: index.id(land(index.states[each], blow, notes)))
        return self._blows[blow]

    def _push(self, item: Any, entries: Entries, reach: float) -> Entries:
        """Carry every entry through one blow or one die. `reach` is the chance of a re-roll chain so far."""
        sources, targets, chances = entries
        if isinstance(item, Blow):
            return sources, self._land(item)(targets), chances
        parts = []
        for items, chance in self.exact.effects(item):
            if item in items and reach * chance < NEGLIGIBLE:
                self.exact.cut = max(self.exact.cut, reach * chance * MOST_DICE)
                continue
            part = (sources, targets, chances * chance)
            for each in items:
                if len(part[0]) > 2 * len(sources) and not isinstance(each, Blow):
                    part = self._merged(part)
                part = self._push(each, part, reach * chance if each == item else 1.0)
            parts.append(part)
        sources, targets, chances = map(np.concatenate, zip(*parts, strict=True))
        self.built += len(sources) // 8
        if self.built > MOST_BUILT:
            raise TooMany
        return sources, targets, chances

    def _merged(self, entries: Entries) -> Entries:
        sources, targets, chances = entries
        self.built += len(sources)
        pairs, where = np.unique(sources * MOST_BOXES + targets, return_inverse=True)
        return pairs // MOST_BOXES, pairs % MOST_BOXES, np.bincount(where, chances)  # type: ignore[return-value]
