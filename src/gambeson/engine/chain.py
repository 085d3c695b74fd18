"""Attack after attack as a Markov chain: when does the target go down?"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.engine.exact import MOST_STATES, Exact, Pair
from gambeson.engine.markov import Index, Lookup, Move, Vector, by_row, padded, summed
from gambeson.engine.volley import UNROLLED, Volley

DOWN = 0  # the one state for every way of being out of the fight
MOST_WORK = 1_500_000  # landings
_SETTLED, _PATIENCE = 1e-13, 120


class Chain:
    def __init__(self, exact: Exact, landed: list[tuple[Pair, float]], volleys: bool, per_turn: int) -> None:
        """Start from where the first attack left things."""
        self.exact, self.game, self.per_turn = exact, exact.game, per_turn
        self.index = Index(MOST_STATES)
        self.index.id(None)
        self._settled: dict[Pair, int] = {}
        first = self._row(landed)
        self.chances: Vector = summed(np.array(list(first)), np.array(list(first.values())))
        self.attack = self._move(exact.attack)
        self._attack = _Volleys(self) if volleys else self.attack
        self.end_turn = self._move(exact.end_turn)
        self.made = 1

    def _row(self, landed: Iterable[tuple[Pair, float]]) -> dict[int, float]:
        row: dict[int, float] = {}
        settled, game = self._settled, self.game
        for pair, chance in landed:
            state = settled.get(pair)
            if state is None:
                down = game.down(pair[1])
                state = settled[pair] = (
                    DOWN if down else self.index.id((pair[0], game.merge(pair[1], pair[0])))
                )
            row[state] = row.get(state, 0.0) + chance
        if self.exact.work > MOST_WORK:
            raise TooMany
        return row

    def _move(self, step: Callable[[Any, Any], Iterable[tuple[Pair, float]]]) -> Move:
        return by_row(self.index, lambda pair: {DOWN: 1.0} if pair is None else self._row(step(*pair)))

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
        states = chain.index.states
        self.groups, self.struck = Index(MOST_STATES), Index(2 * MOST_STATES)
        self.group = Lookup(
            lambda each: self.groups.id((states[each][0], states[each][1]._replace(boxes=None)))
        )
        self.boxes = Lookup(lambda each: self.exact.boxes.index.id(states[each][1].boxes))
        self.plans: dict[int, tuple[Volley, Lookup]] = {}
        self.check = by_row(self.struck, self._check)

    def _check(self, pair: Pair) -> dict[int, float]:
        checked = self.exact.step(self.chain.game.after_volley, pair[1])
        return self.chain._row(((pair[0], after), chance) for after, chance in checked)

    def _plan(self, group: int, member: int) -> tuple[Volley, Lookup]:
        if group not in self.plans:
            attacker, target = self.chain.index.states[member]
            fired = self.chain.game.fire(attacker, UNROLLED, self.exact.notes)
            boxes = self.exact.boxes.index.states
            struck = Lookup(lambda each: self.struck.id((fired, target._replace(boxes=boxes[each]))))
            self.plans[group] = self.exact.plan(attacker, target), struck
        return self.plans[group]

    def __call__(self, chances: Vector) -> Vector:
        live = np.flatnonzero(chances[1:]) + 1
        if not len(live):
            return chances
        groups, boxes = self.group(live), self.boxes(live)
        ids, weights = [], []
        for group in set(groups.tolist()):
            members = groups == group
            volley, struck = self._plan(group, int(live[members][0]))
            before = np.zeros(len(self.exact.boxes.index))
            before[boxes[members]] = chances[live[members]]
            after = self.exact.boxes.fire(volley, before)
            if len(reached := np.flatnonzero(after)):
                ids.append(struck(reached))
                weights.append(after[reached])
        if not ids:
            return chances[:1]
        checked = self.check(summed(np.concatenate(ids), np.concatenate(weights)))
        checked = checked[: len(self.chain.index)]
        checked[DOWN] += chances[DOWN]
        return checked
