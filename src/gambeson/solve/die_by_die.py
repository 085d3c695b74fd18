"""Chances carried through blows and dice, in the order that they land. The boxes' states are only numbers here."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from functools import cache

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.errors import RuleError
from gambeson.model.volley import MOST_DICE, Blow, Volley
from gambeson.solve.exact import Exact
from gambeson.solve.markov import Entries, Ids, Vector, joined, summed
from gambeson.solve.totals import NEGLIGIBLE

MOST_CARRIED = 600_000_000  # entries, which is a second or two of work
_SORTED, _OVERHEAD = 20, 1000  # what it costs to sort an entry, and to handle an array, in entries carried
_FEW_PAIRS = 5000

Branches = list[tuple[tuple[Hashable, ...], float]]


class DieByDie(ABC):
    def __init__(self, exact: Exact) -> None:
        self.exact, self.land, self.work = exact, cache(self.landing), 0
        self._branches: dict[Hashable, Branches] = {}

    @abstractmethod
    def __len__(self) -> int:
        """The states that are known so far."""

    @abstractmethod
    def landing(self, blow: Blow) -> Callable[[Ids], Ids]:
        """The function from states to those that the blow leaves, which may be new."""

    def carried(self, volley: Volley, chances: Vector) -> Vector:
        """From the chance of each state to the same afterwards."""
        live = chances.nonzero()[0]
        dice = [shot.plan for shot in volley.shots for _ in range(shot.count)]
        _, reached, weights = self.through(dice, (0 * live, live, chances[live]))
        return summed(reached, weights, len(self))

    def through(self, items: Iterable[Hashable], entries: Entries, size: int = 0) -> Entries:
        """Entries that have grown past `size` are merged before each die."""
        size = size or len(entries[0])
        for item in items:
            if isinstance(item, Blow):
                entries = entries[0], self.land(item)(entries[1]), entries[2]
            else:
                if len(entries[0]) > size:
                    size = len((entries := self.merged(entries))[0])
                outcomes = self._outcomes(item)
                repeats = any(items[:1] == (item,) for items, _ in outcomes)
                entries = self.chained(item, entries) if repeats else self._either(outcomes, entries)
        return entries

    def merged(self, entries: Entries) -> Entries:
        sources, targets, chances = entries
        size = len(self)
        pairs = sources * size + targets if (last := sources.max(initial=0)) else targets
        if (last + 1) * size <= _FEW_PAIRS + 30 * len(pairs):
            totals = summed(pairs, chances)
            self.charge(len(totals) // 2)
            totals = totals[pairs := (totals > 0).nonzero()[0]]
        else:
            self.charge(_SORTED * len(pairs))
            pairs, where = np.unique(pairs, return_inverse=True)
            totals = summed(where, chances)
        return (*np.divmod(pairs, size), totals) if last else (0 * pairs, pairs, totals)

    def charge(self, entries: int) -> None:
        self.work += entries + _OVERHEAD
        if self.work > MOST_CARRIED:
            raise TooMany

    def blows(self, item: Hashable) -> set[Blow]:
        """All that a die can come to."""
        if isinstance(item, Blow):
            return {item}
        onward = {each for items, _ in self._outcomes(item) for each in items} - {item}
        return {blow for each in onward for blow in self.blows(each)}

    def _outcomes(self, plan: Hashable) -> Branches:
        """What a die comes to. One that only leads on to another die is followed through."""
        if plan not in self._branches:
            found: dict[tuple[Hashable, ...], float] = {}
            for items, chance in self.exact.effects(plan):
                if plan in items[1:]:
                    raise RuleError(
                        f"{self.exact.game.id}.roll", "must put a die's own re-roll first, and once."
                    )
                onward = len(items) == 1 and not isinstance(items[0], Blow) and items[0] != plan
                if onward and not any(items[0] in later for later, _ in self._outcomes(items[0])):
                    for later, p in self._outcomes(items[0]):
                        found[later] = found.get(later, 0.0) + chance * p
                else:
                    found[items] = found.get(items, 0.0) + chance
            self._branches[plan] = list(found.items())
        return self._branches[plan]

    def chained(self, plan: Hashable, entries: Entries) -> Entries:
        """The last die of a re-roll chain lands first, and then the hits of each die that led to it."""
        outcomes = self._outcomes(plan)
        repeats = [(items[1:], chance) for items, chance in outcomes if items and items[0] == plan]
        chain = self._either([each for each in outcomes if not each[0] or each[0][0] != plan], entries)
        again = left = sum(chance for _, chance in repeats)
        parts = [chain := self.merged(chain)]
        while left > NEGLIGIBLE:
            longer = self._either(repeats, chain)
            if len(longer[1]) > len(chain[1]):
                longer = self.merged(longer)
            elif len(longer[1]) == len(chain[1]) and not np.count_nonzero(longer[1] != chain[1]):
                # Further hits change nothing, so all the longer chains are counted at once.
                return joined([*parts, (longer[0], longer[1], longer[2] / (1 - again))])
            parts.append(chain := longer)
            left *= again
        self.exact.omitted = max(self.exact.omitted, left * MOST_DICE)
        return joined(parts)

    def _either(self, branches: Branches, entries: Entries) -> Entries:
        """Branches that end alike share their last step, so one to six hits cost six steps and not 21."""
        by_last: dict[tuple[Hashable, ...], Branches] = {}
        for items, chance in branches:
            by_last.setdefault(items[-1:], []).append((items[:-1], chance))
        sources, targets, chances = entries
        parts = [
            self.through(last, self._either(earlier, entries), len(sources))
            if last
            else (sources, targets, chances * earlier[0][1])
            for last, earlier in by_last.items()
        ]
        self.charge(sum([len(part[0]) for part in parts]))
        return joined(parts) if parts[1:] else parts[0]
