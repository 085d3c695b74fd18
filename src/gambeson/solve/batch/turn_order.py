"""The order of one turn in each of many runs."""

from typing import NamedTuple

import numpy as np

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import TooMany
from gambeson.model.order import phases
from gambeson.solve.batch.fight_steps import FightSteps
from gambeson.solve.batch.states import numbering
from gambeson.solve.batch.tables import UNLISTED, Luck, Numbers, Transitions
from gambeson.solve.fight_rules import Lineup, Turn

NOBODY = -1


class Table(NamedTuple):
    """One turn's actors, by phase and by place in the phase. It is small, and can be a key."""

    phases: int
    width: int
    actors: bytes

    @classmethod
    def of(cls, turn: Turn) -> "Table":
        width = max((len(phase.actors) for phase in turn), default=0)
        rows = [phase.actors + (NOBODY,) * (width - len(phase.actors)) for phase in turn]
        return cls(len(rows), width, np.array(rows, np.int16).tobytes())


class TurnOrders:
    def __init__(self, steps: FightSteps, lineup: Lineup) -> None:
        self.steps, self.sides = steps, tuple(lineup.sides)
        self.rolls, self.tables = numbering(), numbering()
        self.arrange = Transitions(self._orders, self._order)

    def number(self, turn: Turn) -> int:
        return self.tables.id(Table.of(turn))

    def rolled(self, initiatives: Numbers, luck: Luck) -> Numbers:
        """From a row of initiatives for each run, to the number of its order."""
        rows = np.ascontiguousarray(initiatives, np.int32)
        distinct, which = np.unique(rows.view(f"V{rows.shape[1] * 4}").reshape(-1), return_inverse=True)
        return self.arrange(np.array([self.rolls.id(row) for row in distinct.tolist()])[which], luck)

    def actors(self, orders: Numbers) -> Numbers:
        """By phase, place and run."""
        distinct, which = np.unique(orders, return_inverse=True)
        tables = [self.tables.states[each] for each in distinct.tolist()]
        actors = np.full(
            (max(t.phases for t in tables), max(t.width for t in tables), len(tables)), NOBODY, np.int16
        )
        for number, (length, width, data) in enumerate(tables):
            actors[:length, :width, number] = np.frombuffer(data, np.int16).reshape(length, width)
        return actors[:, :, which]

    def _turn(self, number: int, dice: Dice) -> Turn:
        self.steps.states.work += 1 + len(self.sides) // 4
        rolled = np.frombuffer(self.rolls.states[number], np.int32).tolist()
        initiatives = [self.steps.initiatives.states[each] for each in rolled]
        return phases(self.steps.game.order, initiatives, self.sides, dice)

    def _orders(self, number: int) -> list[tuple[int, float]] | int:
        try:
            return [(self.number(t), p) for t, p in self.steps.rules.step(self._turn, number, most=2)]
        except TooMany:
            return UNLISTED

    def _order(self, number: int) -> int:
        return self.number(self._turn(number, self.steps.states.dice))
