"""A duel as a Markov chain over the states of both fighters."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.dice.notes import Notes
from gambeson.inputs.fighters import after_acting, after_harm, refreshed
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.game import Fighter
from gambeson.model.shortcuts import BOTH_WAYS
from gambeson.solve.exact import MOST_STATES, Exact
from gambeson.solve.markov import Index, Move, by_row

WIN, LOSS, DRAW = range(3)
_ENDS, _MOST_WORK, _SETTLED = 3, 300_000, 1e-13

State = tuple[Any, ...]  # each fighter's number
Branches = Iterable[tuple[State, float]]


class Exchange:
    """The first fighter fires, then the second. With `together`, neither hit tells until both have fired."""

    def __init__(self, rule_set: RuleSet, notes: Notes, together: bool) -> None:
        self.game, self.together = rule_set.game, together
        self.exact = Exact(rule_set, notes, BOTH_WAYS)
        self.fighters, self.states = Index(MOST_STATES), Index(MOST_STATES)
        for end in range(_ENDS):
            self.states.id(end)
        self.attack = cache(self._attack)
        self.settle = cache(self._settle)
        self.rest = cache(self._rest)
        self.work = 0

    def fight(self, first: Fighter, second: Fighter, turns: int) -> tuple[list[float], dict[int, float]]:
        """The chances of WIN, LOSS and DRAW for the first fighter, and of ending in each turn."""
        self.states.id((self.fighters.id(first), self.fighters.id(second)))
        chances = np.zeros(_ENDS + 1)
        chances[_ENDS] = 1.0
        shots = [
            self._move(partial(self._fire, 0), not self.together),
            self._move(partial(self._fire, 1), True),
        ]
        between = self._move(self._between_turns, True)
        lengths, ended = {}, 0.0
        for turn in range(1, turns + 1):
            for move in shots if turn == turns else [*shots, between]:
                chances = move(chances)
            if (now := float(chances[:_ENDS].sum())) > ended:
                lengths[turn], ended = now - ended, now
            if chances[_ENDS:].sum() < _SETTLED:
                break
        else:
            lengths[turns] = lengths.get(turns, 0.0) + float(chances[_ENDS:].sum())
        return chances[:_ENDS].tolist(), lengths

    def _move(self, step: Callable[[State], Branches], settles: bool) -> Move:
        def row(state: Any) -> dict[int, float]:
            if isinstance(state, int):
                return {state: 1.0}
            found: dict[int, float] = {}
            for after, chance in step(state):
                number = self._settled(after) if settles else self.states.id(after)
                found[number] = found.get(number, 0.0) + chance
                self.work += 1
            if self.work + self.exact.work > _MOST_WORK:
                raise TooMany
            return found

        return by_row(self.states, row)

    def _settled(self, state: State) -> int:
        first, second = self.settle(state[0]), self.settle(state[1])
        if first is None:
            return DRAW if second is None else LOSS
        return WIN if second is None else self.states.id((first, second))

    def _settle(self, number: int) -> int | None:
        fighter = self.fighters.states[number]
        return None if self.game.down(fighter.target) else self.fighters.id(after_harm(self.game, fighter))

    def _attack(self, attacker: Any, target: Any) -> list[tuple[tuple[Any, Any], float]]:
        merged: dict[tuple[Any, Any], float] = {}
        for pair, chance in self.exact.attack(attacker, target):
            merged[pair] = merged.get(pair, 0.0) + chance
        return list(merged.items())

    def _fire(self, shooter: int, state: State) -> Branches:
        """When both fire at once, the first shooter's new attacker waits in the state until the second has fired."""
        mine, theirs = self.fighters.states[state[shooter]], self.fighters.states[state[1 - shooter]]
        waits, number = self.together and not shooter, self.fighters.id
        unarmed = [((None, theirs.target), 1.0)]
        for (attacker, target), chance in (
            unarmed if mine.attacker is None else self.attack(mine.attacker, theirs.target)
        ):
            struck = Fighter(theirs.attacker, target)
            if waits:
                yield (state[0], number(struck), attacker), chance
                continue
            if len(state) > 2:
                struck = after_acting(self.game, struck, state[2])
            fired = number(after_acting(self.game, mine, attacker))
            yield (number(struck), fired) if shooter else (fired, number(struck)), chance

    def _rest(self, number: int) -> list[tuple[int, float]]:
        attacker, target = refreshed(self.game, self.fighters.states[number])
        ended = self.exact.step(self.game.end_turn, target) if self.game.end_turn else [(target, 1.0)]
        return [(self.fighters.id(Fighter(attacker, after)), chance) for after, chance in ended]

    def _between_turns(self, state: State) -> Branches:
        return (((one, other), p * q) for one, p in self.rest(state[0]) for other, q in self.rest(state[1]))
