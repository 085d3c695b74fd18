"""All that a game supplies only for speed. No shortcut may change an answer, and a house rule drops them all."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from typing_extensions import TypeVar

A = TypeVar("A", default=Any)
T = TypeVar("T", default=Any)
P = TypeVar("P", default=Any)


@dataclass(frozen=True, eq=False, kw_only=True)
class Shortcuts(Generic[A, T, P]):
    # One target to stand for all that this attacker will bring down alike.
    merge: Callable[[T, A], T] = lambda target, attacker: target
    # The harm that the target can still take, if every attack is alike and harm simply adds up.
    capacity: Callable[[T, A], int | None] = lambda target, attacker: None


NO_SHORTCUTS: Shortcuts = Shortcuts()
