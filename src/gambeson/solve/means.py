"""For a sweep: one measure's mean in each cell. Most cells share their plan with others."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from gambeson.dice.enumerator import TooMany
from gambeson.model.aliases import AnyAttacker, AnyTarget
from gambeson.solve.exact import Exact
from gambeson.solve.fallback import solved
from gambeson.solve.kinds import kind_of

_REMEMBERED = 20_000


def means(exact: Exact, measure: str) -> Callable[[Any, Any], float | None]:
    """The mean for an attacker and a target. None if the attack has too many results to list."""
    plan, rules, notes, shortcut = exact.game.plan, exact.rules, exact.notes, exact.game.shortcuts.means
    of_kind = cache(lambda kind: kind.means(exact, measure))

    @lru_cache(_REMEMBERED)
    def of_plan(planned: Any) -> float | None:
        return solved(partial(of_kind(kind_of(planned)), planned), _unlisted)

    def mean(attacker: AnyAttacker, target: AnyTarget) -> float | None:
        return of_plan(plan(attacker, target, rules, notes))

    if shortcut is None:
        return mean
    quickly = shortcut(cache(partial(exact.mean, measure)), rules, notes)

    def either(attacker: AnyAttacker, target: AnyTarget) -> float | None:
        try:
            found = quickly(attacker, target)
        except TooMany:
            return None
        return of_plan(plan(attacker, target, rules, notes)) if found is None else found

    return either


def _unlisted() -> None:
    return None
