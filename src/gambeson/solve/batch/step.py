"""One of a game's steps, as a function on arrays of fighters."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import TooMany
from gambeson.solve.batch.reads import Unreadable, Views, Watched, is_watchable
from gambeson.solve.batch.roll_tree import Replay, RollTrees
from gambeson.solve.batch.states import Fighters, Rolled, States
from gambeson.solve.batch.tables import (
    BITS,
    MASK,
    TRY_AGAIN,
    UNLISTED,
    Luck,
    Numbers,
    Transitions,
    packed,
)
from gambeson.solve.markov import Numbering

_MOST_LISTED = 16  # results of one step on one state; listing more costs more than rolling for each run
_MISUSED = (Unreadable, TypeError)  # what a stand-in causes; a rule's own fault recurs with the real thing

Results = Sequence[tuple[int, float]] | int


class Step:
    """`run(first, target, dice)` for arrays, where `first` is one of `firsts` and `number` numbers the result.

    The step is run once for as many targets as is safe. If it is `watched`, that is all that agree in the fields
    that it reads. Failing that, it is all that differ only in parts of their boxes that it does not read.
    With `both`, `first` is watched too.
    With `most` 0 its results are never listed, but are remembered by how the rolls fell.
    """

    def __init__(
        self,
        states: States,
        firsts: Numbering,
        run: Callable[[Any, Any, Dice], Any],
        number: Callable[[Any], int],
        watched: bool = False,
        most: int = _MOST_LISTED,
        both: bool = False,
    ) -> None:
        self.states, self.firsts, self.run, self.number, self.most = states, firsts, run, number, most
        self.watched = watched and states.watchable
        self.targets, self.boxes = Views(states.targets), Views(states.boxes)
        self.first_views = Views(firsts) if both else None
        self.whole = Transitions(lambda key: self._listed(*self._arguments(key)), self._sample)
        self._forget()

    def _forget(self) -> None:
        self.by_rolls = RollTrees(self._replayed, self.states.replay)
        self.by_fields = Transitions(self._watched_results, self._sample)
        self.by_boxes = Transitions(self._boxes_results, self._sample)

    def __call__(self, of: Fighters, luck: Luck | None = None) -> Numbers:
        if not self.watched:
            return self.unwatched(of, luck)
        found = self.shared(of, luck)
        if len(rest := (found == TRY_AGAIN).nonzero()[0]):
            found[rest] = self.unwatched(Fighters(*(each[rest] for each in of)), _some(luck, rest))
        return found

    def shared(self, of: Fighters, luck: Luck | None) -> Numbers:
        """The results that need only some fields. The others are TRY_AGAIN."""
        while True:
            firsts = self.first_views.alike(of.attackers) if self.first_views else of.attackers
            boxes = self.boxes.alike(of.boxes) if self.states.split else 0
            found = self.by_fields(packed(firsts, self.targets.alike(of.targets), boxes), luck, packed(*of))
            if not any(views.grown() for views in (self.first_views, self.targets, self.boxes) if views):
                return found
            self._forget()

    def unwatched(self, of: Fighters, luck: Luck | None) -> Numbers:
        keys = packed(of.attackers, of.targets, 0)
        if not self.states.split:
            return self.whole(keys, luck)
        cases = keys | of.boxes
        if not self.most:
            found = np.array(self.by_rolls((keys | self.boxes.alike(of.boxes)).tolist(), cases.tolist()))
            if self.boxes.grown():
                self._forget()
            return found
        while True:
            found = self.by_boxes(keys | self.boxes.alike(of.boxes), luck, cases)
            if not self.boxes.grown():
                break
            self._forget()
        if len(rest := (found == TRY_AGAIN).nonzero()[0]):
            found[rest] = self.whole(cases[rest], _some(luck, rest))
        return found

    def _arguments(self, key: int, read: set[str] | None = None) -> tuple[Any, Any]:
        self.states.work += 1
        return self.firsts.states[key >> 2 * BITS], self.states.target(key >> BITS & MASK, key & MASK, read)

    def _watched_results(self, key: int) -> Results:
        first, target = self._arguments(key, self.boxes.read)
        read, read_first = set[str](), set[str]()
        if self.first_views and is_watchable(first):
            first = Watched(first, read_first)
        if (found := self._tried(first, Watched(target, read))) != TRY_AGAIN:
            self.targets.read |= read
            if self.first_views:
                self.first_views.read |= read_first
        return found

    def _boxes_results(self, key: int) -> Results:
        return self._tried(*self._arguments(key, self.boxes.read))

    def _tried(self, first: Any, stand_in: Any) -> Results:
        try:
            found = self._listed(first, stand_in)
        except _MISUSED:
            return TRY_AGAIN
        return TRY_AGAIN if found == UNLISTED else found

    def _listed(self, first: Any, target: Any) -> Results:
        states = self.states
        try:
            return self.number(self.run(first, target, states.no_dice))
        except Rolled:
            if not self.most:
                return UNLISTED
        try:
            listed = states.rules.step(self.run, first, target, most=self.most)
        except TooMany:
            return UNLISTED
        states.work += len(listed)
        return [(self.number(result), chance) for result, chance in listed]

    def _replayed(self, key: int, dice: Replay) -> tuple[int, bool]:
        for read in (self.boxes.read, None):
            dice.rolls = []
            try:
                result = self.number(self.run(*self._arguments(key, read), dice))
                break
            except _MISUSED:
                if read is None:
                    raise
        # If it has read more of the boxes than the key tells, the trees are about to be thrown away.
        return result, read is not None and len(read) == len(self.boxes.fields)

    def _sample(self, key: int) -> int:
        self.states.work += 2
        return self.number(self.run(*self._arguments(key), self.states.dice))


def _some(luck: Luck | None, which: Numbers) -> Luck | None:
    return None if luck is None else luck[which]
