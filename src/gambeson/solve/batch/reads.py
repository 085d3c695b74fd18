"""Stand-ins that tell what a step reads, so that its result can serve every state that agrees in that."""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, NoReturn

import numpy as np

from gambeson.solve.batch.tables import Numbers
from gambeson.solve.markov import Lookup, Numbering


class Unreadable(Exception):
    """The step did more with a stand-in than can be followed, and needs the real thing."""


def is_watchable(state: object) -> bool:
    return hasattr(state, "_fields")


class Watched:
    """In place of a named tuple. It can be passed along, or give its fields by name, and it keeps the names."""

    __slots__ = ("_read", "_real")

    def __init__(self, real: object, read: set[str]) -> None:
        self._real, self._read = real, read

    def __getattr__(self, name: str) -> object:
        if name not in getattr(self._real, "_fields", ()):
            raise Unreadable
        self._read.add(name)
        return getattr(self._real, name)

    def _refuse(self, *_: object) -> NoReturn:
        raise Unreadable

    __getitem__ = __iter__ = __len__ = __bool__ = __hash__ = __eq__ = __repr__ = _refuse
    __class__ = property(_refuse)


def first_alike(index: Numbering, reads: Callable[[Any], Hashable]) -> Callable[[Numbers], Numbers]:
    """Maps each state to the first of which `reads` gave the same."""
    first: dict[Hashable, int] = {}
    lookup = Lookup(lambda number: first.setdefault(reads(index.states[number]), number))
    return lambda numbers: lookup(numbers).astype(np.int64, copy=False)  # keys need 64 bits on any machine


class Views:
    """Maps each state to the first that agreed with it in every field read so far."""

    def __init__(self, index: Numbering) -> None:
        self.index = index
        self.read: set[str] = set()
        self.fields: list[str] = []
        self._regroup()

    def _regroup(self) -> None:
        fields = attrgetter("__class__", *self.fields)
        self.alike = first_alike(self.index, lambda state: fields(state) if is_watchable(state) else state)

    def grown(self) -> bool:
        """Whether more has been read since the last time. If so, what was keyed by the old views is void."""
        if len(self.read) == len(self.fields):
            return False
        self.fields = sorted(self.read)
        self._regroup()
        return True
