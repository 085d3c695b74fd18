"""What follows a volley, for a game that can split it into independent rolls. Each is made for all runs at once."""

from functools import cache

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.model.fighter import Fighter
from gambeson.model.shortcuts import Check
from gambeson.solve.batch.states import Fighters, States, numbering
from gambeson.solve.batch.step import Step
from gambeson.solve.batch.tables import (
    UNLISTED,
    Luck,
    Memo,
    Numbers,
    Rows,
    Transitions,
    forked,
    packed,
    unpacked,
)


class Checks:
    def __init__(self, states: States, check: Check) -> None:
        self.states, self.check = states, check
        self.rolls, self.results, self.rows = numbering(), numbering(), Rows()
        self.due = Step(states, states.attackers, lambda _, target, __: check.due(target), int, watched=True)
        self.row = Memo(self._row)
        self.roll = Transitions(self._listed, self._rolled)
        self.target = cache(self._target)

    def __call__(self, struck: Fighters, luck: Luck) -> Numbers:
        """The targets afterwards, as a step's keys."""
        after, due = np.zeros(len(luck), np.int64), self.due(struck)
        if len(some := due.nonzero()[0]):
            keys = packed(due[some], struck.targets[some], 0)
            rolls = self.rows(self.row(keys, keys | struck.boxes[some]))
            lucks = forked(forked(luck[some], -5)[:, None], np.arange(rolls.shape[1]))
            results = self.roll(rolls.reshape(-1), lucks.reshape(-1)).reshape(rolls.shape)
            after[some] = list(map(self.target, *[each.tolist() for each in results.T]))
        return packed(0 * after, after, 0)

    def _row(self, key: int) -> int:
        due, target, boxes = unpacked(key)
        self.states.work += 1
        return self.rows.add([*map(self.rolls.id, self.check.rolls(self.states.target(target, boxes), due))])

    def _listed(self, roll: int) -> list[tuple[int, float]] | int:
        if not roll:
            return 0
        try:
            listed = self.states.rules.step(*self.rolls.states[roll])
        except TooMany:
            return UNLISTED
        self.states.work += len(listed)
        return [(self.results.id(result), chance) for result, chance in listed]

    def _rolled(self, roll: int) -> int:
        step, *arguments = self.rolls.states[roll]
        self.states.work += 2
        return self.results.id(step(*arguments, self.states.dice))

    def _target(self, *results: int) -> int:
        self.states.work += 1
        target = self.check.join(*[self.results.states[each] for each in results if each])
        return unpacked(self.states.key(Fighter(None, target)))[1]
