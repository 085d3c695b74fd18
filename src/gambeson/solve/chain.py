"""Attack after attack as a Markov chain: when does the target go down?"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.model.volley import UNROLLED, Volley
from gambeson.solve.exact import MOST_STATES, Exact, Pair
from gambeson.solve.markov import Ids, Index, Lookup, Move, Vector, by_row, padded, summed

DOWN = 0  # the one state for every way of being out of the fight
MOST_WORK = 1_500_000  # landings
_MOST_CELLS = 4_000_000  # groups times states of the boxes
_SETTLED, _PATIENCE = 1e-13, 120


class Chain:
    def __init__(self, exact: Exact, landed: list[tuple[Pair, float]], volleys: bool, per_turn: int) -> None:
        """Start from where the first attack left things."""
        self.exact, self.game, self.per_turn = exact, exact.game, per_turn
        self.index = Index(MOST_STATES)
        self.index.id(None)
        self._settled: dict[Pair, int] = {}
        first = self.row(landed)
        self.chances: Vector = summed(np.array(list(first)), np.array(list(first.values())))
        self.attack = self._move(exact.attack)
        self._attack = _Volleys(self) if volleys else self.attack
        self.end_turn = self._move(exact.end_turn)
        self.made = 1

    def row(self, landed: Iterable[tuple[Pair, float]]) -> dict[int, float]:
        row: dict[int, float] = {}
        settled, game = self._settled, self.game
        for pair, chance in landed:
            state = settled.get(pair)
            if state is None:
                down = game.down(pair[1])
                state = settled[pair] = (
                    DOWN if down else self.index.id((pair[0], game.shortcuts.merge(pair[1], pair[0])))
                )
            row[state] = row.get(state, 0.0) + chance
        if self.exact.work > MOST_WORK:
            raise TooMany
        return row

    def _move(self, step: Callable[[Any, Any], Iterable[tuple[Pair, float]]]) -> Move:
        return by_row(self.index, lambda pair: {DOWN: 1.0} if pair is None else self.row(step(*pair)))

    def advance(self) -> float:
        """Make one more attack, and give the chance that the target is down after it."""
        if self.made % self.per_turn == 0:
            self.chances = self.end_turn(self.chances)
        self.chances = self._attack(self.chances)
        self.made += 1
        return min(1.0, float(self.chances[DOWN]))

    def standing(self) -> float:
        return float(self.chances[1:].sum())

    def expected_attacks(self) -> float | None:
        """The mean number of attacks that it takes, at one a turn. None if it may never happen."""
        total = 1.0
        for made in count(1):
            if (standing := self.standing()) < _SETTLED:
                return total
            if made >= _PATIENCE:
                break
            total += standing
            self.advance()
        rest = self._mean_wait()
        return None if rest is None else total + rest

    def _mean_wait(self) -> float | None:
        """The attacks still to come, from the whole matrix: too slow a fight to step through."""
        from scipy.sparse import csgraph, csr_array, eye_array, linalg

        moves = (self.end_turn, self.attack)
        while unfinished := [move for move in moves if len(move.missing())]:
            unfinished[0].build(unfinished[0].missing())
        size = len(self.index)
        between, attack = (csr_array((m.entries[2], m.entries[:2]), shape=(size, size)) for m in moves)
        turn = between @ attack
        can_fall = np.zeros(size, bool)
        can_fall[csgraph.breadth_first_order(turn.T, DOWN, return_predecessors=False)] = True
        chances = padded(self.chances, size)
        live = np.flatnonzero(can_fall)[1:]
        if chances[~can_fall].sum() > _SETTLED or not len(live):
            return None
        waiting = (eye_array(len(live)) - turn[live][:, live]).T.tocsc()
        visits = np.atleast_1d(linalg.spsolve(waiting, chances[live]))
        escapes = visits @ (turn[live] @ (~can_fall).astype(float))
        return float(visits.sum()) if escapes < 1e-9 and np.isfinite(visits).all() else None


class _Volleys:
    """One volley from every state at once. States that differ only in their boxes fire the same one."""

    def __init__(self, chain: Chain) -> None:
        self.chain, self.exact = chain, chain.exact
        self.groups: dict[Pair, int] = {}
        self.fired: list[Pair] = []  # for each group, the attacker once it has fired, and one of its targets
        self.volleys: dict[Volley, list[int]] = {}  # the groups that fire each
        self.group = Lookup(self._group)
        self.boxes = Lookup(lambda each: self.exact.boxes.index.id(chain.index.states[each][1].boxes))
        self.struck = Index(2 * MOST_STATES)  # (group, boxes) between the hits and the check
        self.struck_ids = np.zeros((0, 0), np.intp)
        self.check = by_row(self.struck, self._check)

    def _group(self, state: int) -> int:
        attacker, target = self.chain.index.states[state]
        key = attacker, target._replace(boxes=None)
        if (group := self.groups.get(key)) is None:
            group = self.groups[key] = len(self.fired)
            self.fired.append((self.chain.game.fire(attacker, UNROLLED, self.exact.notes), target))
            self.volleys.setdefault(self.exact.plan(attacker, target), []).append(group)
        return group

    def _check(self, struck: tuple[int, int]) -> dict[int, float]:
        attacker, target = self.fired[struck[0]]
        target = target._replace(boxes=self.exact.boxes.index.states[struck[1]])
        checked = self.exact.step(self.chain.game.after_volley, target)
        return self.chain.row([((attacker, after), chance) for after, chance in checked])

    def _extent(self) -> tuple[int, int]:
        groups, boxes = len(self.fired), len(self.exact.boxes.index)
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
        sheet = np.zeros(self._extent())
        sheet[groups, boxes] = chances[live]
        present, struck, weights = set(groups.tolist()), [], []
        for volley, members in self.volleys.items():
            if len(rows := np.array([group for group in members if group in present], np.intp)):
                after = self.exact.boxes.fire(volley, sheet[rows])
                row, reached = after.nonzero()
                struck.append(self._struck(rows[row], reached))
                weights.append(after[row, reached])
        checked = self.check(summed(np.concatenate(struck), np.concatenate(weights)))
        checked = padded(checked[: len(self.chain.index)], 1)
        checked[DOWN] += chances[DOWN]
        return checked
