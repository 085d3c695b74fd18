"""Bounded caches for whatever depends only on its arguments."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


def cached(size: int) -> Callable[[F], F]:
    """Remember a pure function's last `size` answers."""

    def decorate(function: F) -> F:
        remembering = lru_cache(size)(function)
        _clearers.append(remembering.cache_clear)
        return cast(F, remembering)

    return decorate


def clear_caches() -> None:
    """Forget every remembered distribution and parse, as a cold benchmark must."""
    for clear in _clearers:
        clear()


@contextmanager
def collector_paused() -> Iterator[None]:
    """While caches fill with small tuples, looking through them for cycles takes a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
