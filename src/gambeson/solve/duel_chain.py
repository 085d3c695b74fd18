"""An exact duel: a Markov chain over the states of both fighters, played in every order that can be rolled."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from itertools import product

import numpy as np

from gambeson.caches import collector_paused
from gambeson.dice.enumerator import TooMany
from gambeson.dice.rolls import Chances
from gambeson.inputs.fighters import action_begins, action_ends
from gambeson.model.order import phases
from gambeson.solve.duel_steps import Actors, Branches, DuelSteps, State
from gambeson.solve.exact import MOST_STATES
from gambeson.solve.fight_rules import OUT, FightRules, Lineup, Outcome, Turn
from gambeson.solve.markov import Ids, Lookup, Numbering, TransitionMatrix, Vector, by_row, padded
from gambeson.solve.turns import play_phase, play_turns

WIN, LOSS, DRAW = range(3)  # the absorbing states
_ENDS, _NEGLIGIBLE = 3, 1e-13
MOST_WORK, _MOST_APPLIED, _TRIAL = 300_000, 500_000_000, 40

Schedule = tuple[Actors, ...]


class DuelChain:
    """Raises TooMany once it passes its budget of work, or is sure to."""

    def __init__(self, rules: FightRules, lineup: Lineup, most_work: int = MOST_WORK) -> None:
        self.rules, self.game, self.lineup = rules, rules.game, rules.trimmed(lineup)
        self.steps = DuelSteps(rules, lineup, self._afford)
        self.fighters, self.status = self.steps.fighters, self.steps.status
        self.states, self.rolls = Numbering(MOST_STATES), Numbering(MOST_STATES)
        for end in range(_ENDS):
            self.states.id(end)
        self.work, self.most_work, self.applied = -rules.work, most_work, 0
        self.openers = rules.openers(lineup)
        self.moves: dict[object, TransitionMatrix] = {}
        self.initiative, self.schedules = cache(self._initiative), cache(self._schedules)
        self.rolls_of = Lookup(lambda n: self.rolls.id(tuple(map(self.initiative, self.states.states[n]))))

    @collector_paused()
    def outcome(self) -> Outcome:
        lineup = self.lineup
        self.states.id(tuple(map(self.fighters.id, lineup.fighters)))
        self.going: dict[Schedule, Vector] = {_schedule(lineup.order or ()): np.array([0.0] * _ENDS + [1.0])}
        self.ends, self.lengths, self.left = np.zeros(_ENDS), dict[int, float](), 1.0
        play_turns(self, lineup, self.game.order)
        if self.left:
            self.lengths[lineup.turns] = self.lengths.get(lineup.turns, 0.0) + self.left
        win, loss, draw = self.ends.tolist()
        fallen = [loss + draw, win + draw]
        return Outcome([win, loss], round(self.left, 12), self.lengths, fallen, fallen)

    def begin_turn(self, turn: int) -> None:
        """A state holds all that a turn starts from."""

    def roll_order(self) -> None:
        self.going = self._rolled(self.going[()])

    def play_phases(self, resumed: bool) -> None:
        if self.lineup.order is None and self.game.order and self.game.order.each_turn:
            self.going = {(): self._play(self.going)}
        else:
            self.going = {key: self._play({key: chances}) for key, chances in self.going.items()}

    def end_turn(self) -> None:
        self.going = {
            key: self.apply(chances, self.steps.between_turns) for key, chances in self.going.items()
        }

    def settle(self, turn: int) -> bool:
        for chances in self.going.values():
            if ended := float(chances[:_ENDS].sum()):
                self.lengths[turn] = self.lengths.get(turn, 0.0) + ended
            self.ends += chances[:_ENDS]
            chances[:_ENDS] = 0.0
        left = sum(float(chances.sum()) for chances in self.going.values())
        self.left = left if left >= _NEGLIGIBLE else 0.0
        return self.left > 0

    def _rolled(self, chances: Vector) -> dict[Schedule, Vector]:
        """The states' chances, shared out among the orders that their initiative can give."""
        reached = chances.nonzero()[0]
        rolls = self.rolls_of(reached)
        shares: dict[Schedule, Vector] = defaultdict(lambda: np.zeros(len(self.rolls)))
        for each in set(rolls.tolist()):
            for schedule, chance in self.schedules(*self.rolls.states[each]).items():
                shares[schedule][each] = chance
        going = {schedule: np.zeros(len(chances)) for schedule in shares}
        for schedule, share in shares.items():
            going[schedule][reached] = chances[reached] * share[rolls]
        return going

    def _initiative(self, number: int) -> Chances:
        return self.rules.step(self.rules.initiative, self.fighters.states[number], most=5000)

    def _schedules(self, first: Chances, second: Chances) -> dict[Schedule, float]:
        found: dict[Schedule, float] = defaultdict(float)
        for (one, p), (other, q) in product(first, second):
            for turn, chance in self.rules.step(phases, self.game.order, (one, other), (0, 1)):
                found[_schedule(turn)] += p * q * chance
        return found

    def _play(self, going: dict[Schedule, Vector]) -> Vector:
        """One turn. Orders that end alike are played out together."""
        while schedule := max(going, key=len):
            play_phase(actions := _Actions(self, schedule[0], going.pop(schedule)))
            chances, rest = actions.chances, schedule[1:]
            going[rest] = chances + padded(going.get(rest, np.zeros(0)), len(chances))
        return going[()]

    def apply(self, chances: Vector, step: Callable[..., Branches], *args: object) -> Vector:
        if (step, args) not in self.moves:
            self.moves[step, args] = by_row(self.states, partial(self._row, partial(step, *args)))
        move, chances = self.moves[step, args], padded(chances, len(self.states))
        new: Ids = move.missing()[chances[move.missing()] > 0]
        if len(new) > 4 * _TRIAL:
            # A few rows are enough to tell whether the rest are past the budget.
            before = self.work
            move.build(trial := new[:: len(new) // _TRIAL])
            self._afford((self.work - before) * (len(new) // len(trial) - 1))
        chances = move(chances)
        self.applied += len(move.entries[0]) + 2000
        if self.applied > _MOST_APPLIED:
            raise TooMany
        return chances

    def _afford(self, more: int) -> None:
        if self.work + self.rules.work + more > self.most_work:
            raise TooMany

    def _row(self, step: Callable[[State], Branches], state: State | int) -> dict[int, float]:
        if isinstance(state, int):
            return {state: 1.0}
        found: dict[int, float] = {}
        for after, chance in step(state):
            lost, won = self.status(after[0]) == OUT, self.status(after[1]) == OUT
            over = (lost or won) and len(after) == 2
            number = self.states.id(after) if not over else DRAW if lost and won else LOSS if lost else WIN
            found[number] = found.get(number, 0.0) + chance
            self.work += 1
        self._afford(0)
        return found


class _Actions:
    """One phase, played on the chances of all the states."""

    def __init__(self, chain: DuelChain, actors: Actors, chances: Vector) -> None:
        self.chain, self.steps, self.actors, self.chances = chain, chain.steps, actors, chances
        self.ranked = tuple(each for each in actors if chain.lineup.ranked[each])

    def _apply(self, step: Callable[..., Branches], *args: object) -> None:
        self.chances = self.chain.apply(self.chances, step, *args)

    def begin(self) -> None:
        if self.ranked:
            self._apply(self.steps.change, action_begins, self.ranked)

    def open(self) -> None:
        for each in self.actors:
            if self.chain.openers[each]:
                self._apply(self.steps.open, each)

    def attack(self, made: int) -> bool:
        if len(self.actors) == 2:
            self._apply(self.steps.fire_at_once, made)
            self._apply(self.steps.fire_back)
        else:
            self._apply(self.steps.fire, self.actors[0], made)
        return made + 1 < self.steps.most_attacks

    def end(self) -> None:
        if self.ranked:
            self._apply(self.steps.change, action_ends, self.ranked)


def _schedule(turn: Turn) -> Schedule:
    return tuple(phase.actors for phase in turn)
