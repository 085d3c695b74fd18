"""Every way that one attack, or the end of one turn, can leave an attacker and a target."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gambeson.dice.enumerator import Enumerator, Outcomes, outcomes
from gambeson.dice.notes import Notes
from gambeson.dice.pinned import Pinned
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Typed
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.shortcuts import SERIES
from gambeson.solve.attack import Landings, kind_of

if TYPE_CHECKING:
    from gambeson.solve.boxes import BoxMatrices

MOST_STATES = 50_000


class _Rolled(Exception):
    """The step has dice after all."""


class _NoDice(Enumerator):
    """Tries a step without walking it. Most states call for no roll."""

    def __init__(self, notes: Notes) -> None:
        super().__init__(notes.skips)
        self.remarks = notes.remarks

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
        self._pinned: dict[Any, Chances] = {}

    @cached_property
    def boxes(self) -> "BoxMatrices":
        from gambeson.solve.boxes import BoxMatrices

        return BoxMatrices(self)

    def recorded(self, found: Outcomes) -> Chances:
        if found.remarks:
            self.notes.add_remarks(found.remarks)
        if found.omitted > self.omitted:
            self.omitted = found.omitted
        return found.chances

    def plan(self, attacker: Any, target: Any, typed: Typed | None = None) -> Any:
        plan = self.game.plan(attacker, target, self.rules, self.notes)
        return kind_of(plan).pinned(self, plan, typed) if typed else plan

    def outcomes(self, step: Callable[..., Any], args: tuple[Any, ...]) -> Chances:
        """A step on small values, whose results other questions can share."""
        return self.recorded(outcomes(step, args, self.skips))

    def mean(self, measure: str, step: Callable[..., Any], *args: Any) -> float:
        """The mean of one attribute of the effects that a step gives."""
        return sum([getattr(effect, measure) * p for effect, p in self.outcomes(step, args)], 0.0)

    def effects(self, plan: Any, typed: Typed | None = None) -> Chances:
        if not typed:
            return self.outcomes(self.game.roll, (plan,))
        if (plan, typed) not in self._pinned:
            self._pinned[plan, typed] = self.step(self.game.roll, plan, typed=typed)
        return self._pinned[plan, typed]

    def step(self, step: Callable[..., Any], *args: Any, typed: Typed | None = None) -> Chances:
        """A step on a whole target, which no other question will share."""
        if not typed:
            try:
                return ((step(*args, self._no_dice), 1.0),)
            except _Rolled:
                pass
        dice = Pinned(self.skips, typed) if typed else Enumerator(self.skips)
        return self.recorded(dice.walk(step, args))

    def attack(self, attacker: Any, target: Any) -> Landings:
        plan = self.plan(attacker, target)
        return kind_of(plan).landings(self, plan, attacker, target, None)

    def end_turn(self, attacker: Any, target: Any) -> Landings:
        attacker, target = self.game.recover(attacker), self.game.refill(target)
        if self.game.end_turn is None:
            return [((attacker, target), 1.0)]
        return [((attacker, after), p) for after, p in self.step(self.game.end_turn, target)]
