"""How many volleys a ship lasts, and the extra hull that would last as long. A ship that never falls lasts `inf`."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from math import inf

from gambeson.dice.enumerator import TooMany
from gambeson.errors import LimitError
from gambeson.games.ft.attacker import Attacker
from gambeson.games.ft.fields import Target
from gambeson.games.ft.target import read_target
from gambeson.inputs.rule_set import Reading, ToolContext
from gambeson.solve.exact import Exact


def mean_volleys(enemy: Attacker, target: Target, context: ToolContext) -> float:
    """The mean number that destroy the ship, with its threshold losses."""
    from gambeson.solve.later import expected_attacks

    exact = Exact(context.rule_set, context)
    ship = exact.game.shortcuts.trim(read_target(target, Reading(context.rule_set)), None, [enemy])
    try:
        return expected_attacks(exact, (enemy, ship), exact.plan(enemy, ship)) or inf
    except TooMany:
        raise LimitError(
            "weapon", "this mix and ship are too large to price exactly. Use fewer dice."
        ) from None


class Hull(ABC):
    """One ship without Integral Armor, at each size of hull."""

    most_added: int

    @abstractmethod
    def volleys(self, boxes: int) -> float: ...

    def worth(self, volleys: float, hull: int) -> float | None:
        """The fewest boxes to add to `hull` for it to last this long, read between whole numbers."""
        if volleys == inf:
            return None
        least, low, high = volleys - 1e-9, 0, 0
        while self.volleys(hull + high) < least:
            if high > self.most_added:
                return None
            low, high = high, 2 * high + 4
        more = bisect_left(range(high), least, low, key=lambda more: self.volleys(hull + more))
        if not more:
            return 0.0
        longer, shorter = self.volleys(hull + more), self.volleys(hull + more - 1)
        return more - (longer - volleys) / (longer - shorter)


class BareHull(Hull):
    """With nothing to lose on the way, the mean for each size follows from those of the smaller."""

    most_added = 20_000

    def __init__(self, enemy: Attacker, context: ToolContext) -> None:
        from gambeson.solve.totals import volley_totals

        exact = Exact(context.rule_set, context)
        ship = read_target(Target(), Reading(context.rule_set))
        self.chances = volley_totals(exact.game.roll, exact.plan(enemy, ship)).chances
        self.means = [0.0]

    def volleys(self, boxes: int) -> float:
        if len(self.chances) == 1:
            return inf
        while len(self.means) <= boxes:
            smaller = self.means[: -len(self.chances) : -1]
            rest = self.chances[1 : len(smaller) + 1] @ smaller
            self.means.append(float((1 + rest) / (1 - self.chances[0])))
        return self.means[boxes]


class DefendedHull(Hull):
    """With armour, screens or point defence, each size is a chain of its own."""

    most_added = 500

    def __init__(self, enemy: Attacker, target: Target, context: ToolContext) -> None:
        self.enemy, self.target, self.context = enemy, target, context
        self.means: dict[int, float] = {}

    def volleys(self, boxes: int) -> float:
        if boxes not in self.means:
            self.means[boxes] = mean_volleys(self.enemy, self.target.but(hull=boxes), self.context)
        return self.means[boxes]
