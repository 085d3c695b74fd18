"""Every way that one attack, or the end of one turn, can leave an attacker and a target."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from gambeson.dice.enumerator import Enumerator, Outcomes, outcomes
from gambeson.dice.notes import Notes
from gambeson.dice.pinned import Pinned
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Typed
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.aliases import AnyAttacker, AnyPlan, AnyTarget
from gambeson.model.shortcuts import SERIES
from gambeson.solve.landings import Fired, Landings

S = TypeVar("S")

MOST_STATES = 50_000


class _Rolled(Exception):
    """The step has dice after all."""


class _NoDice(Enumerator):
    """Tries a step without walking it. Most states call for no roll."""

    def __init__(self, notes: Notes) -> None:
        super().__init__(notes.skips)
        self.remarks, self.walking = notes.remarks, True

    def branch(self, chances: Chances) -> Any:
        raise _Rolled


class Exact:
    """Works out one question for its `readers`, and keeps count of what it assumed and what it omitted."""

    def __init__(self, rule_set: RuleSet, notes: Notes, readers: Collection[str] = (SERIES,)) -> None:
        self.rule_set, self.game, self.rules = rule_set, rule_set.game, rule_set.rules
        self.skips = self.game.shortcuts.skipping(readers)
        self.notes = Notes(self.skips, notes)
        self.omitted = 0.0  # the most probability that any one step left out
        self.work = 0  # counted in landings, so that a budget does not depend on the machine
        self._no_dice = _NoDice(self.notes)
        self.fired: dict[object, Fired] = {}  # many targets meet one attacker with one plan
        self._pinned: dict[Any, Chances] = {}
        self._shared: dict[object, Any] = {}

    def shared(self, make: Callable[["Exact"], S]) -> S:
        """`make(self)`, made once for all the solvers that work on this question."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: S = self._shared[make]
        return made

    def recorded(self, found: Outcomes) -> Chances:
        if found.remarks:
            self.notes.add_remarks(found.remarks)
        if found.omitted > self.omitted:
            self.omitted = found.omitted
        return found.chances

    def plan(self, attacker: AnyAttacker, target: AnyTarget) -> AnyPlan:
        return self.game.plan(attacker, target, self.rules, self.notes)

    def outcomes(self, step: Callable[..., Any], args: tuple[Any, ...]) -> Chances:
        """A step on small values, whose results other questions can share."""
        return self.recorded(outcomes(step, args, self.skips))

    def mean(self, measure: str, step: Callable[..., Any], *args: Any) -> float:
        """The mean of one attribute of the effects that a step gives."""
        return sum([getattr(effect, measure) * p for effect, p in self.outcomes(step, args)], 0.0)

    def effects(self, plan: AnyPlan, typed: Typed | None = None) -> Chances:
        if not typed:
            return self.outcomes(self.game.roll, (plan,))
        if (plan, typed) not in self._pinned:
            self._pinned[plan, typed] = self.step(self.game.roll, plan, typed=typed)
        return self._pinned[plan, typed]

    def step(self, step: Callable[..., Any], *args: Any, typed: Typed | None = None) -> Chances:
        """A step on a whole target, which no other question will share."""
        if not typed:
            try:
                result = step(*args, self._no_dice)
                return self.recorded(result) if type(result) is Outcomes else ((result, 1.0),)
            except _Rolled:
                pass
        dice = Pinned(self.skips, typed) if typed else Enumerator(self.skips)
        return self.recorded(dice.walk(step, args))

    def end_turn(self, attacker: AnyAttacker, target: AnyTarget) -> Landings:
        attacker, target = self.game.recover(attacker), self.game.refill(target)
        if self.game.end_turn is None:
            return [((attacker, target), 1.0)]
        return [((attacker, after), p) for after, p in self.step(self.game.end_turn, target)]
