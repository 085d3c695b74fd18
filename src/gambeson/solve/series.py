"""One attack and those that follow it: exact as far as the budget goes, and simulated from there."""

from collections.abc import Callable, Collection, Hashable, Mapping
from itertools import accumulate
from operator import attrgetter
from typing import Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Typed
from gambeson.inputs.question import Question
from gambeson.model.answers import Spread
from gambeson.model.shortcuts import SERIES
from gambeson.solve.attack import fire_each, land_each
from gambeson.solve.exact import Exact
from gambeson.solve.fallback import solved
from gambeson.solve.kinds import kind_of
from gambeson.solve.landings import Landings, Pair
from gambeson.solve.simulate import Timing, first_attack, later_attacks


class Found(NamedTuple):
    measures: dict[str, Spread]
    down_by: dict[int, float] | None
    omitted: float
    runs: int | None  # if any of it was simulated


class Mean(NamedTuple):
    value: float | None
    runs: int | None = None
    margin: float | None = None


class Solution:
    """Works out `measures` of the first attack and, if the target can go `down`, when it does."""

    def __init__(
        self,
        question: Question,
        measures: Collection[str],
        timing: Timing,
        down: bool,
        typed: Typed | None,
        notes: Notes,
    ) -> None:
        self.question, self.wanted, self.timing, self.typed = question, measures, timing, typed
        attacker, trim = question.attack.start, question.rule_set.game.shortcuts.trim
        self.start = attacker, trim(question.target.start, None, [attacker])
        self.exact = Exact(question.rule_set, notes, [*measures, SERIES] if down else measures)
        plan = self.exact.plan(*self.start)
        self.plan = kind_of(plan).pinned(self.exact, plan, typed) if typed else plan
        self.measures: dict[str, Spread] = {}
        self.down_by: dict[int, float] | None = {} if down else None
        self.landed: Landings = []  # after the first attack
        self.runs: int | None = None

    def odds(self) -> Found:
        solved(self._exactly, self._simulated)
        measures = {name: self.measures[name] for name in self.exact.game.measures if name in self.wanted}
        return Found(measures, self.down_by, self.exact.omitted * self.timing.attacks, self.runs)

    def attacks_needed(self) -> Mean:
        """None if the target may never go down, or not within the attacks that a simulation makes."""
        from gambeson.solve.later import expected_attacks

        def exactly() -> Mean:
            return Mean(expected_attacks(self.exact, self.start, self.plan, self.typed))

        def simulated() -> Mean:
            self._simulated()
            curve, runs = [0.0, *(self.down_by or {}).values()], self.runs or 1
            if curve[-1] < 1 - 1e-9:
                return Mean(None, runs)
            spread = Spread.of({made: curve[made] - curve[made - 1] for made in range(1, len(curve))})
            return Mean(spread.mean, runs, spread.margin(runs))

        return solved(exactly, simulated)

    def _first(self, last: bool = False) -> None:
        exact, kind, game = self.exact, kind_of(self.plan), self.exact.game
        afters = {name: after for name, after in game.after_measures.items() if name in self.wanted}
        names = [name for name in self.wanted if name not in afters]
        last_effects = (
            None if self.typed else game.shortcuts.last_effects(self.plan, self.start[1], exact.notes)
        )
        effects = last_effects or (kind.effects(exact, self.plan, self.typed) if names else ())
        results, chances = zip(*effects, strict=True) if effects else ((), ())
        for name in names:
            if of := game.measures[name].of:
                self.measures[name] = _mixed(
                    [(exact.step(of, self.plan, effect), p) for effect, p in effects]
                )
            else:
                self.measures[name] = Spread.summed(zip(map(attrgetter(name), results), chances, strict=True))
        if (self.down_by is None and not afters) or solved(lambda: self._by_hull(afters), lambda: False):
            return
        if not (last or afters) and self._by_capacity():
            return
        if last_effects and last and not afters:
            landed = land_each(exact, fire_each(exact, last_effects, self.start[0]), self.start[1])
        else:
            landed = kind.landings(exact, self.plan, *self.start, self.typed)
        alike: dict[object, list[tuple[Any, float]]] = {}
        for name, after in afters.items():
            reads = game.shortcuts.after_reads.get(name)
            targets = alike.get(reads) or alike.setdefault(reads, _grouped(landed, reads))
            self.measures[name] = _mixed(
                [(exact.step(after, self.start[1], target, typed=self.typed), p) for target, p in targets]
            )
        if self.down_by is not None:
            self.down_by[1] = min(1.0, sum([p for (_, target), p in landed if game.down(target)], 0.0))
            self.landed = landed

    def _by_capacity(self) -> bool:
        """Work out when the target goes down, if harm simply adds up."""
        attacker, target = self.start
        if not (capacity := self.exact.game.shortcuts.capacity(target, attacker)):
            return False
        from gambeson.solve.convolution import Convolution

        sums = Convolution(self.exact, self.start, capacity, self.plan, self.typed)
        self.down_by = dict(enumerate(sums.down_by(self.timing.attacks), 1))
        return True

    def _by_hull(self, afters: Mapping[str, Callable[[Any, Any, Dice], int]]) -> bool:
        """Work out the first attack from the target's `Hull`, if it has one."""
        attacker, target = self.start
        if self.typed or not (hull := self.exact.game.shortcuts.hull(target, attacker, False)):
            return False
        from gambeson.solve.hull.first import first_volley

        measures, down = first_volley(self.exact, hull, self.start, self.plan, afters)
        if self.down_by is not None:
            self.down_by[1] = down
        self.measures |= measures
        return True

    def _exactly(self) -> None:
        self._first(last=self.timing.attacks == 1)
        if self.down_by is None or len(self.down_by) == self.timing.attacks:
            return
        from gambeson.solve.later import follow

        later = Exact(self.question.rule_set, self.exact.notes)
        curve, standing = follow(later, self.start, self.landed, self.timing, bool(self.typed))
        self.exact.omitted = max(self.exact.omitted, later.omitted)
        self.down_by.update(enumerate(curve, 2))
        if standing:
            self._go_on(standing, len(self.down_by), self.down_by[len(self.down_by)])

    def _simulated(self) -> None:
        left = [name for name in self.wanted if name not in self.measures]
        measures, pairs = first_attack(
            self.question, self.plan, left, self.typed, self.timing.seed, self.exact.notes
        )
        self.measures |= measures
        self.runs = len(pairs)
        self._go_on(pairs, 1, 0.0)

    def _go_on(self, starts: list[Pair], made: int, fallen: float) -> None:
        """Simulate the rest, given the chance that the target has `fallen` before any of `starts`."""
        if self.down_by is None:
            return
        self.runs, down_at = later_attacks(
            self.question.rule_set, starts, made, self.timing, self.exact.notes
        )
        numbers = range(made, self.timing.attacks + 1)
        for number, times in zip(numbers, accumulate(down_at[each] for each in numbers), strict=True):
            self.down_by[number] = fallen + (1 - fallen) * times / self.runs


def _grouped(landed: Landings, reads: Callable[[Any], Hashable] | None) -> list[tuple[Any, float]]:
    """One target, with the chance of them all, for each value that `reads` gives."""
    if reads is None:
        return [(target, p) for (_, target), p in landed]
    groups: dict[Hashable, tuple[Any, float]] = {}
    for (_, target), p in landed:
        key = reads(target)
        groups[key] = target, p + groups[key][1] if key in groups else p
    return list(groups.values())


def _mixed(parts: list[tuple[Chances, float]]) -> Spread:
    return Spread.summed([(value, chance * p) for chances, chance in parts for value, p in chances])
