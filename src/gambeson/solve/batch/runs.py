"""Many runs of one fight, played side by side, a turn at a time."""

from collections.abc import Callable
from functools import cache

import numpy as np

from gambeson.solve.batch.actions import BatchActions
from gambeson.solve.batch.fight_steps import FightSteps
from gambeson.solve.batch.lineups import CLOCKS, INITIATIVE, ORDER, Lineups
from gambeson.solve.batch.states import Fighters
from gambeson.solve.batch.tables import Numbers, forked, packed, unpacked
from gambeson.solve.batch.turn_order import TurnOrders
from gambeson.solve.fight_rules import OUT, STANDING, Lineup
from gambeson.solve.turns import play_phase, play_turns

_IDLE = 8  # turns without a change, after which a run may be checked for a stalemate


class Runs(Lineups):
    def __init__(self, steps: FightSteps, lineup: Lineup, seed: int, runs: range) -> None:
        super().__init__(steps, lineup, seed, runs)
        self.orders = TurnOrders(steps, lineup)
        self.live = np.arange(len(runs))
        self.lengths, self.idle = np.zeros((2, len(runs)), np.int64)
        self.order = np.full(len(runs), self.orders.number(lineup.order or lineup.settled or ()))
        self.seen: list[set[int]] = (
            [set() for _ in lineup.fighters] if self.size == 2 and not runs.start else []
        )
        self.stuck = cache(self._stuck)

    def play(self, tick: Callable[[float], None]) -> None:
        """`tick` is told the share that is done."""
        self.tick = tick
        play_turns(self, self.lineup, self.steps.game.order)

    def begin_turn(self, turn: int) -> None:
        super().begin_turn(turn)
        self.lengths[self.live], self.before = turn, self._keys(self.live)
        for seen, keys in zip(self.seen, self.before.T, strict=False):
            seen.update(keys.tolist())

    def roll_order(self) -> None:
        luck = self.turn_luck[places := self._places(self.live)]
        initiatives = self.steps.initiative(self.get(places), forked(luck, INITIATIVE))
        self.order[self.live] = self.orders.rolled(self.rows(initiatives), forked(luck[:: self.size], ORDER))

    def play_phases(self, resumed: bool) -> None:
        now, starts = self.order[self.live], self.live * self.size
        if resumed:
            now[:] = self.orders.number(self.lineup.present or ())
        for number, phase in enumerate(self.orders.actors(now)):
            play_phase(BatchActions(self, starts, phase), begun=resumed and not number)

    def end_turn(self) -> None:
        places = self._places(self.live[self.undecided(self.live)])
        places = places[self.status[places] != OUT]
        for ranked, change in enumerate(self.steps.after_turn):
            some = places[self.ranked[places % self.size] == ranked]
            self.change(change, some, forked(self.turn_luck[some], CLOCKS))

    def settle(self, turn: int) -> bool:
        live, idle, turns = self.live, self.idle, self.lineup.turns
        idle[live] = (idle[live] + 1) * (self._keys(live) == self.before).all(axis=1)
        live = live[self.undecided(live)]
        # Proving a stalemate is costly, so it waits until it could end a good share of the runs.
        if 4 * len(quiet := live[idle[live] >= _IDLE]) >= len(live):
            stuck = [run for run in quiet.tolist() if self._stalemate(run)]
            self.lengths[stuck], idle[quiet] = turns, 0
            live = np.setdiff1d(live, stuck, assume_unique=True)
        self.live = live
        self.tick(max(turn / turns, 1 - len(live) / len(idle)))
        return len(live) > 0

    def undecided(self, runs: Numbers) -> Numbers:
        left = self.rows(self.status)[runs] != OUT
        return (left & self.hostile[left.argmax(axis=1)]).any(axis=1)  # type: ignore[no-any-return]

    def _keys(self, runs: Numbers) -> Numbers:
        return packed(*(self.rows(column)[runs] for column in self.all))

    def _stalemate(self, run: int) -> bool:
        return self.stuck(self._keys(np.array(run)).tobytes())

    def _stuck(self, row: bytes) -> bool:
        """Whether nothing that anyone can roll will change anything."""
        now = Fighters(*unpacked(keys := np.frombuffer(row, np.int64)))
        status = self.steps.status(now)
        mine, theirs = (self.hostile & (status == STANDING)[:, None] & (status != OUT)).nonzero()
        resting = [
            (key, ranked)
            for key, ranked, s in zip(keys.tolist(), self.lineup.ranked, status, strict=True)
            if s != OUT
        ]
        return all(self.steps.at_rest(*each) for each in resting) and bool(
            self.steps.harmless(packed(now.attackers[mine], now.targets[theirs], now.boxes[theirs])).all()
        )

    def _places(self, runs: Numbers) -> Numbers:
        return (runs[:, None] * self.size + np.arange(self.size)).reshape(-1)
