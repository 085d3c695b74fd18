"""A simulated fight, to which more runs can be added."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from gambeson.caches import collector_paused
from gambeson.dice.enumerator import TooMany
from gambeson.errors import LimitError
from gambeson.solve.batch.fight_steps import FightSteps
from gambeson.solve.batch.runs import Runs
from gambeson.solve.fallback import FEWEST_RUNS
from gambeson.solve.fight_rules import OUT, STANDING, Lineup, Outcome

# A simulation stops at either, which bounds it without reading a clock. Each is a few seconds of work.
MOST_ATTACKS, MOST_STEPS = 3_000_000, 400_000
_MOST_PLACES = 40_000  # fighters in all the runs that are played at once


class Simulation:
    def __init__(self, steps: Callable[[], FightSteps], lineup: Lineup, seed: int) -> None:
        self.steps, self.lineup, self.seed = steps, lineup, seed
        self.runs = self.unfinished = 0
        self.spent = 0.0  # the share of the budget
        self.seen: list[set[int]] = []  # each fighter's states, in the first runs
        self.lengths: Counter[int] = Counter()
        self.members = np.array(lineup.sides) == np.arange(lineup.side_count)[:, None]
        self.wins, self.loses_someone = np.zeros((2, len(self.members)), int)
        self.fallen = np.zeros(len(lineup.sides), int)

    @property
    def exhausted(self) -> bool:
        return self.spent > 0.9

    def extend(self, runs: int, progress: Callable[[float], None]) -> None:
        """Go on to `runs` in all, or as far as the budget allows. `progress` is told the runs done."""
        while self.runs < runs and not self.exhausted:
            affordable = (
                int(self.runs * (1 - self.spent) / (self.spent or 1e-9)) if self.runs else FEWEST_RUNS
            )
            more = min(
                runs - self.runs, max(1, affordable), max(FEWEST_RUNS, _MOST_PLACES // len(self.fallen))
            )
            try:
                with collector_paused():
                    self._add(more, progress)
            except TooMany:
                raise LimitError(
                    "turns", "this fight has too many states to play out. Ask for fewer."
                ) from None

    def _add(self, more: int, progress: Callable[[float], None]) -> None:
        steps = self.steps()
        work, dice = steps.states.work, steps.states.dice.draws
        runs = Runs(steps, self.lineup, self.seed, range(self.runs, self.runs + more))
        runs.play(lambda share: progress(self.runs + share * more))
        attacks = runs.attacks_made + (steps.states.dice.draws - dice) / 4
        self.spent += max(attacks / MOST_ATTACKS, (steps.states.work - work) / MOST_STEPS)
        status = runs.rows(runs.status)
        left = (status != OUT) @ self.members.T
        self.seen = self.seen or runs.seen
        self.runs += more
        self.unfinished += int((left.sum(axis=1) > 1).sum())
        self.wins += left[left.sum(axis=1) == 1].sum(axis=0)
        self.fallen += (status != STANDING).sum(axis=0)
        self.loses_someone += ((status != STANDING) @ self.members.T).sum(axis=0)
        self.lengths.update(runs.lengths.tolist())

    def outcome(self) -> Outcome:
        wins, fallen, loses_someone = (
            (times / self.runs).tolist() for times in (self.wins, self.fallen, self.loses_someone)
        )
        lengths = {length: times / self.runs for length, times in self.lengths.items()}
        return Outcome(wins, self.unfinished / self.runs, lengths, fallen, loses_someone, self.runs)
