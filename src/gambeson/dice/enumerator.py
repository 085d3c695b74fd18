"""Exact odds: replay a step once for each result of its rolls."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from gambeson.caches import cached
from gambeson.dice.dice import Dice
from gambeson.dice.notes import Remark, Rule, Skips
from gambeson.dice.rolls import Chances, Reaches, Roll, Successes
from gambeson.dice.sums import plain_dice

T = TypeVar("T")

MOST_PATHS = 400_000
_LONG_CHAIN, _NEGLIGIBLE = 12, 1e-17


class TooMany(Exception):
    """There are too many cases to work out exactly, so the caller simulates."""


class _Cut(Exception):
    """An endless chain of re-rolls has become too unlikely to follow."""


class Outcomes(NamedTuple):
    chances: Chances
    remarks: tuple[Remark | Rule, ...]
    omitted: float


@cached(32_768)
def outcomes(step: Callable[..., Any], args: tuple[object, ...], skips: Skips) -> Outcomes:
    """Every result of `step(*args, dice)` with its chance."""
    return Enumerator(skips).walk(step, args)


@cached(4096)
def _reached(count: int, sides: int, needs: tuple[int, ...]) -> Chances:
    """Plain dice have no endless tail, so nothing is omitted."""
    return Reaches(plain_dice(((count, sides),)), needs).distribution().chances


class Enumerator(Dice):
    """Walks the tree of a step's rolls, depth first. One instance serves one walk."""

    listening = False

    def __init__(self, skips: Skips) -> None:
        self.remarks = {}
        self.skips = skips
        self.omitted = 0.0
        self.depth = 0
        self.path: list[Any] = []
        self.untried: list[Iterator[tuple[Any, float]]] = []
        self.reach = [1.0]  # the chance of each prefix of the path
        self.walking = False

    def walk(self, step: Callable[..., Any], args: tuple[object, ...]) -> Outcomes:
        found: dict[Any, float] = {}
        path, untried, reach = self.path, self.untried, self.reach
        args = (*args, self)
        self.walking = True
        for _ in range(MOST_PATHS):
            self.depth = 0
            try:
                result = step(*args)
            except _Cut:
                self.omitted += reach[-1]
            else:
                if type(result) is not Outcomes:
                    found[result] = found.get(result, 0.0) + reach[-1]
                elif not (path or self.remarks):
                    return result
                else:
                    so_far = reach[-1]
                    for value, chance in self._recorded(result):
                        found[value] = found.get(value, 0.0) + so_far * chance
            while untried:
                if option := next(untried[-1], None):
                    path[-1], chance = option
                    reach[-1] = reach[-2] * chance
                    break
                untried.pop(), path.pop(), reach.pop()
            else:
                return Outcomes(tuple(found.items()), tuple(self.remarks), self.omitted)
        raise TooMany

    def branch(self, chances: Chances) -> Any:
        """Go one roll deeper than any replay has been, taking its first result."""
        if len(self.path) > _LONG_CHAIN and self.reach[-1] < _NEGLIGIBLE:
            raise _Cut
        options = iter(chances)
        value, chance = next(options)
        self.untried.append(options)
        self.path.append(value)
        self.reach.append(self.reach[-1] * chance)
        self.depth += 1
        return value

    def ask(self, name: str, roll: Roll) -> Any:
        depth = self.depth
        if depth < len(self.path):
            self.depth = depth + 1
            return self.path[depth]
        return self.branch(self.chances_of(name, roll))

    def successes(self, name: str, count: int, tn: int, fumbles: bool = False) -> int:
        depth = self.depth  # `ask`, written out: no roll is replayed more often
        if depth < len(self.path):
            self.depth = depth + 1
            return self.path[depth]  # type: ignore[no-any-return]
        return self.branch(self.chances_of(name, Successes(count, tn, fumbles)))  # type: ignore[no-any-return]

    def failures(self, name: str, count: int, tn: int) -> int:
        return self.successes(name, count, tn)

    def roll(self, name: str, notation: str) -> int:
        depth = self.depth  # a replay need not read the notation
        if depth < len(self.path):
            self.depth = depth + 1
            return self.path[depth]  # type: ignore[no-any-return]
        return super().roll(name, notation)

    def reaches(self, name: str, count: int, sides: int, *needs: int) -> int:
        depth = self.depth  # a replay need not build the roll
        if depth < len(self.path):
            self.depth = depth + 1
            return self.path[depth]  # type: ignore[no-any-return]
        return self.branch(_reached(count, sides, needs))  # type: ignore[no-any-return]

    def run(self, step: Callable[..., T], *args: object) -> T:
        depth = self.depth
        if depth < len(self.path):
            self.depth = depth + 1
            return self.path[depth]  # type: ignore[no-any-return]
        return self.branch(self._recorded(outcomes(step, args, self.skips)))  # type: ignore[no-any-return]

    def then(self, step: Callable[..., T], *args: object) -> T:
        # The walk takes all of these results at once, in place of the one that the step returns.
        if self.walking:
            return outcomes(step, args, self.skips)  # type: ignore[return-value]
        return self.run(step, *args)

    def chances_of(self, name: str, roll: Roll) -> Chances:
        chances, omitted = roll.distribution()
        if omitted:
            self.omitted += self.reach[-1] * omitted
        return chances

    def _recorded(self, inner: Outcomes) -> Chances:
        chances, remarks, omitted = inner
        if remarks:
            self.add_remarks(remarks)
        if omitted:
            self.omitted += self.reach[-1] * omitted
        return chances
