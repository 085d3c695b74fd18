"""One question, asked of Gambeson and of icepool."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

GOALS = {"attack": 2, "sweep": 20, "fight": 30}


class Case(NamedTuple):
    """`ours` and `theirs` give the same numbers in the same order."""

    work: Literal["attack", "sweep", "fight"]
    title: str
    ours: Callable[[], Sequence[float]]
    theirs: Callable[[], Sequence[float]]
