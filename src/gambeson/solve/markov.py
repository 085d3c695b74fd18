"""States found as they are reached, and the sparse transition matrices between them."""

from collections.abc import Callable, Hashable
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from gambeson.dice.enumerator import TooMany

S = TypeVar("S", bound=Hashable, default=Any)
N = TypeVar("N", bound=np.generic)

Vector = NDArray[np.float64]
Ids = NDArray[np.intp]
Entries = tuple[Ids, Ids, Vector]  # from, to, chance


class Numbering(Generic[S]):
    """Numbers each new state. There are too many once it passes `limit`."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.ids: dict[S, int] = {}
        self.states: list[S] = []

    def __len__(self) -> int:
        return len(self.states)

    def id(self, state: S) -> int:
        number = self.ids.get(state)
        if number is None:
            number = self.ids[state] = len(self.states)
            if number >= self.limit:
                raise TooMany
            self.states.append(state)
        return number


def padded(array: NDArray[N], size: int, fill: int = 0) -> NDArray[N]:
    if len(array) >= size:
        return array
    longer = np.full(size, fill, array.dtype) if fill else np.zeros(size, array.dtype)
    longer[: len(array)] = array
    return longer


def joined(parts: list[Entries]) -> Entries:
    sources, targets, chances = zip(*parts, strict=True)
    return np.concatenate(sources), np.concatenate(targets), np.concatenate(chances)


def summed(ids: Ids, chances: Vector, size: int = 0) -> Vector:
    """The total chance of each id."""
    return np.bincount(ids, chances, size)  # type: ignore[return-value]


class Lookup:
    """A function of state ids, worked out once for each id that it is asked about."""

    def __init__(self, work_out: Callable[[int], int]) -> None:
        self.work_out = work_out
        self.known: Ids = np.full(0, -1, np.intp)

    def __call__(self, ids: Ids) -> Ids:
        try:
            found = self.known[ids]
        except IndexError:
            self.known = padded(self.known, 2 * int(ids.max()) + 64, -1)
            found = self.known[ids]
        if len(unknown := ids[found < 0]):
            new = list(dict.fromkeys(unknown.tolist()))
            self.known[new] = [self.work_out(each) for each in new]
            found = self.known[ids]
        return found


class TransitionMatrix:
    """A sparse matrix whose rows are built when probability first reaches them."""

    def __init__(self, index: Numbering, rows: Callable[[Ids], Entries], eager: int = 0) -> None:
        """Up to `eager` states, each build takes in every known state, which makes for fewer builds."""
        self.eager = eager
        self.index = index
        self.rows = rows
        self.built = np.zeros(0, bool)
        self.unbuilt: Ids = np.zeros(0, np.intp)
        self.entries: Entries = (np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))

    def build(self, new: Ids) -> None:
        self.entries = joined([self.entries, self.rows(new)])
        self.built[new] = True
        self.unbuilt = (~self.built).nonzero()[0]

    def missing(self) -> Ids:
        """The known states that have no row yet."""
        if len(self.built) < len(self.index):
            self.built = padded(self.built, len(self.index))
            self.unbuilt = (~self.built).nonzero()[0]
        return self.unbuilt

    def fixed_states(self) -> Ids:
        """Those of the built states that lead only to themselves."""
        sources, targets, _ = self.entries
        fixed: Ids = sources[(sources == targets) & (np.bincount(sources)[sources] == 1)]
        return fixed

    def __call__(self, chances: Vector) -> Vector:
        states = self.index.states
        if len(self.unbuilt) or not len(chances) == len(self.built) == len(states):
            chances = padded(chances, len(states))
            if len(missing := self.missing()) and len(new := missing[chances[missing] > 0]):
                self.build(missing if len(chances) <= self.eager else new)
        sources, targets, weights = self.entries
        return summed(targets, weights * chances[sources], len(states))


def by_row(index: Numbering[S], row: Callable[[S], dict[int, float]]) -> TransitionMatrix:
    """A matrix from a function that gives one state's successors, with their chances."""

    def rows(ids: Ids) -> Entries:
        sizes: list[int] = []
        targets: list[int] = []
        chances: list[float] = []
        for each in ids.tolist():
            found = row(index.states[each])
            sizes.append(len(found))
            targets += found
            chances += found.values()
        return np.repeat(ids, sizes), np.array(targets, np.intp), np.array(chances)

    return TransitionMatrix(index, rows)
