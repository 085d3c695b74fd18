"""The fighters of many runs of one fight, in flat arrays. A place is `run * fighters + fighter`."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from gambeson.solve.batch.fight_steps import Change, FightSteps
from gambeson.solve.batch.states import Fighters
from gambeson.solve.batch.tables import Luck, Numbers, forked, luck_of, unpacked
from gambeson.solve.fight_rules import Lineup

N = TypeVar("N", bound=np.generic)

INITIATIVE, ORDER, CLOCKS, ACTIONS = range(4)  # what a fighter's luck in one turn is used for


class Lineups:
    def __init__(self, steps: FightSteps, lineup: Lineup, seed: int, runs: range) -> None:
        self.steps, self.lineup, self.size = steps, lineup, len(lineup.fighters)
        first = Fighters(*unpacked(np.array([steps.states.key(each) for each in lineup.fighters])))
        self.all = Fighters(*(np.tile(column, len(runs)) for column in first))
        self.status = np.tile(steps.status(first), len(runs)).astype(np.int8)
        self.luck = np.stack([luck_of(seed, name, runs) for name in lineup.names], axis=1).reshape(-1)
        self.sides, self.ranked = np.array(lineup.sides), np.array(lineup.ranked)
        self.openers = np.array(steps.rules.openers(lineup))
        self.hostile = self.sides[:, None] != self.sides
        self.enemy_count = self.hostile.sum(axis=1)
        self.enemies = (~self.hostile).argsort(axis=1, kind="stable")
        self.attacks_made = 0

    def begin_turn(self, turn: int) -> None:
        self.turn, self.turn_luck = turn, forked(self.luck, turn)
        self.acted = np.zeros(len(self.status), np.int64)

    def rows(self, column: NDArray[N]) -> NDArray[N]:
        """By run and fighter."""
        return column.reshape(-1, self.size)

    def get(self, places: Numbers) -> Fighters:
        attackers, targets, boxes = self.all
        return Fighters(attackers[places], targets[places], boxes[places])

    def put(self, places: Numbers, fighters: Fighters) -> None:
        attackers, targets, boxes = self.all
        attackers[places], targets[places], boxes[places] = fighters
        self.status[places] = self.steps.status(fighters)

    def change(self, change: Change, places: Numbers, luck: Luck | None = None) -> None:
        if len(places):
            self.put(places, change(self.get(places), luck))
