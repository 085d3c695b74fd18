"""An exact duel: a Markov chain over the states of both fighters, played in every order that can be rolled."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.dice.rolls import Chances
from gambeson.inputs.fighters import action_begins, action_ends, after_acting, after_harm
from gambeson.model.fighter import Fighter
from gambeson.model.order import phases
from gambeson.solve.exact import MOST_STATES
from gambeson.solve.fight_rules import OUT, STANDING, FightRules, Lineup, Outcome, Turn
from gambeson.solve.markov import Ids, Lookup, Numbering, TransitionMatrix, Vector, by_row, padded

WIN, LOSS, DRAW = range(3)  # the absorbing states
_ENDS, _NEGLIGIBLE = 3, 1e-13
MOST_WORK, _MOST_APPLIED, _TRIAL = 300_000, 500_000_000, 40

State = tuple[Any, ...]  # each fighter's number, and then anything pending
Actors = tuple[int, ...]
Schedule = tuple[Actors, ...]
Branches = Iterable[tuple[State, float]]


class DuelChain:
    """Raises TooMany once it passes its budget of work, or is sure to."""

    def __init__(self, rules: FightRules, lineup: Lineup, most_work: int = MOST_WORK) -> None:
        self.rules, self.game, self.lineup = rules, rules.game, rules.trimmed(lineup)
        self.fighters, self.states, self.rolls = (
            Numbering(MOST_STATES),
            Numbering(MOST_STATES),
            Numbering(MOST_STATES),
        )
        for end in range(_ENDS):
            self.states.id(end)
        self.work, self.most_work, self.applied = -rules.work, most_work, 0
        self.most_attacks, self.openers = 1, rules.openers(lineup)
        self.opened, self.facing = cache(self._opened), cache(rules.facing)
        self.moves: dict[object, TransitionMatrix] = {}
        self.attack, self.status = cache(self._attack), cache(self._status)
        self.fired, self.struck = cache(self._fired), cache(self._struck)
        self.changed, self.rested = cache(self._changed), cache(self._rested)
        self.initiative, self.schedules = cache(self._initiative), cache(self._schedules)
        self.rolls_of = Lookup(lambda n: self.rolls.id(tuple(map(self.initiative, self.states.states[n]))))

    def outcome(self) -> Outcome:
        lineup, order = self.lineup, self.game.order
        self.states.id(tuple(map(self.fighters.id, lineup.fighters)))
        going: dict[Schedule, Vector] = {_schedule(lineup.order or ()): np.array([0.0] * _ENDS + [1.0])}
        ends, lengths = np.zeros(_ENDS), dict[int, float]()
        for turn in range(1, lineup.turns + 1):
            if lineup.order is None and order and order.each_turn:
                going = {(): self._play(self._rolled(going[()]))}
            else:
                going = self._rolled(going[()]) if lineup.order is None and turn == 1 else going
                going = {schedule: self._play({schedule: chances}) for schedule, chances in going.items()}
            if turn < lineup.turns:
                going = {key: self._apply(chances, self._between_turns) for key, chances in going.items()}
            for chances in going.values():
                if ended := float(chances[:_ENDS].sum()):
                    lengths[turn] = lengths.get(turn, 0.0) + ended
                ends += chances[:_ENDS]
                chances[:_ENDS] = 0.0
            if (left := sum(float(chances.sum()) for chances in going.values())) < _NEGLIGIBLE:
                left = 0.0
                break
        else:
            lengths[lineup.turns] = lengths.get(lineup.turns, 0.0) + left
        win, loss, draw = ends.tolist()
        fallen = [loss + draw, win + draw]
        return Outcome([win, loss], round(left, 12), lengths, fallen, fallen)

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
            chances, actors, rest = going.pop(schedule), schedule[0], schedule[1:]
            ranked = tuple(each for each in actors if self.lineup.ranked[each])
            if ranked:
                chances = self._apply(chances, self._change, action_begins, ranked)
            for each in actors:
                if self.openers[each]:
                    chances = self._apply(chances, self._open, each)
            made = 0
            while made < self.most_attacks:
                if len(actors) == 2:
                    chances = self._apply(self._apply(chances, self._fire_at_once, made), self._fire_back)
                else:
                    chances = self._apply(chances, self._fire, actors[0], made)
                made += 1
            if ranked:
                chances = self._apply(chances, self._change, action_ends, ranked)
            going[rest] = chances + padded(going.get(rest, np.zeros(0)), len(chances))
        return going[()]

    def _apply(self, chances: Vector, step: Callable[..., Branches], *args: object) -> Vector:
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

    def _status(self, number: int) -> int:
        return self.rules.status(self.fighters.states[number].target)

    def _attack(self, attacker: Any, target: Any) -> list[tuple[tuple[Any, Any], float]]:
        merged: dict[tuple[Any, Any], float] = {}
        for pair, chance in self.rules.attack(attacker, target):
            merged[pair] = merged.get(pair, 0.0) + chance
        return list(merged.items())

    def _fires(self, state: State, shooter: int, made: int) -> bool:
        """Whether the shooter has another attack to make in this action."""
        attacker = self.fighters.states[state[shooter]].attacker
        if attacker is None or self.status(state[shooter]) != STANDING:
            return False
        attacks = self.rules.attacks(attacker) if self.lineup.ranked[shooter] else 1
        self.most_attacks = max(self.most_attacks, attacks)
        return made < attacks and not (made and self.status(state[1 - shooter]) != STANDING)

    def _shot(self, state: State, shooter: int, firing: Any) -> list[tuple[Any, int, float]]:
        """The shooter's attacker afterwards, the enemy's number, and their chance. `firing` is None to hold fire."""
        attacker, enemy = self.fighters.states[state[shooter]].attacker, state[1 - shooter]
        return [(attacker, enemy, 1.0)] if firing is None else self.struck(firing, enemy)

    def _struck(self, attacker: Any, number: int) -> list[tuple[Any, int, float]]:
        theirs = self.fighters.states[number]
        # Each result will be attacked in its turn, so a long list shows early that the budget cannot last.
        self._afford(len(self.attack(attacker, theirs.target)) ** 2 // 100)
        return [
            (after, self.fighters.id(Fighter(theirs.attacker, target)), chance)
            for (after, target), chance in self.attack(attacker, theirs.target)
        ]

    def _fired(self, number: int, attacker: Any) -> int:
        return self.fighters.id(
            after_harm(self.game, after_acting(self.game, self.fighters.states[number], attacker))
        )

    def _fire(self, shooter: int, made: int, state: State) -> Branches:
        firing = self.fighters.states[state[shooter]].attacker if self._fires(state, shooter, made) else None
        for attacker, enemy, chance in self._shot(state, shooter, firing):
            me, them = (
                self.fired(state[shooter], attacker),
                self.fired(enemy, self.fighters.states[enemy].attacker),
            )
            yield (them, me) if shooter else (me, them), chance

    def _fire_at_once(self, made: int, state: State) -> Branches:
        """The first half of two shots at once. No hit tells yet, so the state holds what is pending."""
        pair = [self.fighters.states[each] for each in state]
        firing = [pair[each].attacker if self._fires(state, each, made) else None for each in (0, 1)]
        first, second = (
            None if firing[each] is None else self.facing(pair[each], firing[1 - each]) for each in (0, 1)
        )
        shots = self._shot(state, 0, first)
        return (((state[0], enemy, attacker, second), chance) for attacker, enemy, chance in shots)

    def _fire_back(self, state: State) -> Branches:
        for attacker, enemy, chance in self._shot(state, 1, state[3]):
            yield (self.fired(enemy, state[2]), self.fired(state[1], attacker)), chance

    def _changed(self, change: Callable[..., Fighter], number: int) -> int:
        return self.fighters.id(change(self.game, self.fighters.states[number], self.rules.notes))

    def _change(self, change: Callable[..., Fighter], actors: Actors, state: State) -> Branches:
        first, second = (self.changed(change, n) if each in actors else n for each, n in enumerate(state))
        return [((first, second), 1.0)]

    def _opened(self, number: int) -> list[tuple[int, float]]:
        after = self.rules.step(self.rules.opened, self.fighters.states[number])
        return [(self.fighters.id(fighter), chance) for fighter, chance in after]

    def _open(self, actor: int, state: State) -> Branches:
        return (((state[0], n) if actor else (n, state[1]), p) for n, p in self.opened(state[actor]))

    def _rested(self, number: int, ranked: bool) -> list[tuple[int, float]]:
        ended = self.rules.step(self.rules.after_turn, self.fighters.states[number], ranked)
        return [(self.fighters.id(fighter), chance) for fighter, chance in ended]

    def _between_turns(self, state: State) -> Branches:
        first, second = map(self.rested, state, self.lineup.ranked)
        return (((one, other), p * q) for one, p in first for other, q in second)


def _schedule(turn: Turn) -> Schedule:
    return tuple(phase.actors for phase in turn)
