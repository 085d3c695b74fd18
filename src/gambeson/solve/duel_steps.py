"""Where each step of a duel can lead from one state of both fighters, with the chances."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from gambeson.inputs.fighters import after_acting, after_harm
from gambeson.model.fighter import Fighter
from gambeson.solve.exact import MOST_STATES
from gambeson.solve.fight_rules import STANDING, FightRules, Lineup
from gambeson.solve.markov import Numbering
from gambeson.solve.turns import may_attack

State = tuple[Any, ...]  # each fighter's number, and then anything pending
Actors = tuple[int, ...]
Branches = Iterable[tuple[State, float]]


class DuelSteps:
    """`afford(work)` raises TooMany if that much more work is past the budget."""

    def __init__(self, rules: FightRules, lineup: Lineup, afford: Callable[[int], None]) -> None:
        self.rules, self.game, self.lineup, self._afford = rules, rules.game, lineup, afford
        self.fighters, self.most_attacks = Numbering(MOST_STATES), 1
        self.opened, self.facing = cache(self._opened), cache(rules.facing)
        self.attack, self.status = cache(self._attack), cache(self._status)
        self.fired, self.struck = cache(self._fired), cache(self._struck)
        self.changed, self.rested = cache(self._changed), cache(self._rested)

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
        return bool(may_attack(made, attacks, STANDING, self.status(state[1 - shooter])))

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

    def fire(self, shooter: int, made: int, state: State) -> Branches:
        firing = self.fighters.states[state[shooter]].attacker if self._fires(state, shooter, made) else None
        for attacker, enemy, chance in self._shot(state, shooter, firing):
            me, them = (
                self.fired(state[shooter], attacker),
                self.fired(enemy, self.fighters.states[enemy].attacker),
            )
            yield (them, me) if shooter else (me, them), chance

    def fire_at_once(self, made: int, state: State) -> Branches:
        """The first half of two shots at once. No hit tells yet, so the state holds what is pending."""
        pair = [self.fighters.states[each] for each in state]
        firing = [pair[each].attacker if self._fires(state, each, made) else None for each in (0, 1)]
        first, second = (
            None if firing[each] is None else self.facing(pair[each], firing[1 - each]) for each in (0, 1)
        )
        shots = self._shot(state, 0, first)
        return (((state[0], enemy, attacker, second), chance) for attacker, enemy, chance in shots)

    def fire_back(self, state: State) -> Branches:
        for attacker, enemy, chance in self._shot(state, 1, state[3]):
            yield (self.fired(enemy, state[2]), self.fired(state[1], attacker)), chance

    def _changed(self, change: Callable[..., Fighter], number: int) -> int:
        return self.fighters.id(change(self.game, self.fighters.states[number], self.rules.notes))

    def change(self, change: Callable[..., Fighter], actors: Actors, state: State) -> Branches:
        first, second = (self.changed(change, n) if each in actors else n for each, n in enumerate(state))
        return [((first, second), 1.0)]

    def _opened(self, number: int) -> list[tuple[int, float]]:
        after = self.rules.step(self.rules.opened, self.fighters.states[number])
        return [(self.fighters.id(fighter), chance) for fighter, chance in after]

    def open(self, actor: int, state: State) -> Branches:
        return (((state[0], n) if actor else (n, state[1]), p) for n, p in self.opened(state[actor]))

    def _rested(self, number: int, ranked: bool) -> list[tuple[int, float]]:
        ended = self.rules.step(self.rules.after_turn, self.fighters.states[number], ranked)
        return [(self.fighters.id(fighter), chance) for fighter, chance in ended]

    def between_turns(self, state: State) -> Branches:
        first, second = map(self.rested, state, self.lineup.ranked)
        return (((one, other), p * q) for one, p in first for other, q in second)
