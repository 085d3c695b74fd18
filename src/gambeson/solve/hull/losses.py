"""A volley that costs more than boxes, such as fighters shot down, as a choice between volleys that do not."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cache
from itertools import groupby

from gambeson.dice.enumerator import TooMany
from gambeson.model.shortcuts import Hull
from gambeson.model.volley import Blow, Shot, Volley
from gambeson.solve.exact import MOST_STATES, Exact
from gambeson.solve.markov import Numbering

_MOST_WAYS = 2000

Items = tuple[int, ...]  # the numbers of blows and dice, which are quicker to hash
Ways = dict[tuple[Hashable, Items], float]  # the armour with its losses, and what is still to land


class Losses:
    def __init__(self, exact: Exact, hull: Hull) -> None:
        self.exact, self.hull = exact, hull
        self.items, self.volleys = Numbering(MOST_STATES), Numbering[Volley](MOST_STATES)
        self.split, self._volley = cache(self._split), cache(self._numbered)
        self._ways, self._loses = cache(self._of), cache(self._may_lose)

    def _split(self, volley: Volley) -> list[tuple[Hashable, int, float]]:
        """Each set of losses, marked on the armour; the number of the rest of the volley; and their chance."""
        ways = self._in_order(
            self.hull.armour, [shot.plan for shot in volley.shots for _ in range(shot.count)]
        )
        return [(marked, self._volley(items), chance) for (marked, items), chance in ways.items()]

    def _numbered(self, items: Items) -> int:
        shots = [Shot("", self.items.states[item], len([*same])) for item, same in groupby(items)]
        return self.volleys.id(Volley(tuple(shots)))

    def _may_lose(self, item: Hashable) -> bool:
        if self.hull.is_loss is None:
            return False
        if isinstance(item, Blow):
            return self.hull.is_loss(item)
        return any(
            self._loses(each) for items, _ in self.exact.effects(item) for each in items if each != item
        )

    def _in_order(self, marked: Hashable, items: Iterable[Hashable]) -> Ways:
        ways: Ways = {(marked, ()): 1.0}
        for loses, some in groupby(items, self._loses):
            numbers = tuple(map(self.items.id, some))
            if not loses:
                ways = {(marked, before + numbers): chance for (marked, before), chance in ways.items()}
            for item in numbers if loses else ():
                earlier, ways = ways, defaultdict(float)
                for (marked, before), chance in earlier.items():
                    for (after, more), p in self._ways(marked, item).items():
                        ways[after, before + more] += chance * p
                if len(ways) > _MOST_WAYS:
                    raise TooMany
        return ways

    def _of(self, marked: Hashable, number: int) -> Ways:
        if isinstance(item := self.items.states[number], Blow):
            return {(self.exact.game.land(marked, item, self.exact.notes), ()): 1.0}
        ways: Ways = defaultdict(float)
        for items, chance in self.exact.effects(item):
            for way, p in self._in_order(marked, items).items():
                ways[way] += chance * p
        return ways
