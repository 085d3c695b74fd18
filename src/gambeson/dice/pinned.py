"""Exact odds when some of the rolls were typed."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import Enumerator, Outcomes
from gambeson.dice.notes import Skips
from gambeson.dice.roller import shot_roll
from gambeson.dice.rolls import Roll
from gambeson.dice.typed import Typed

T = TypeVar("T")
Places = tuple[tuple[str, int], ...]  # how far each name's typed dice have been read


class Pinned(Enumerator):
    """An enumerator for which the typed rolls have already happened."""

    # Without the enumerator's short cuts, so that every roll comes to `ask` and every stage to `run`.
    roll, successes, reaches, then = Dice.roll, Dice.successes, Dice.reaches, Dice.then
    failures = Dice.failures

    def __init__(
        self, skips: Skips, typed: Typed, shot: str = "", places: dict[str, int] | None = None
    ) -> None:
        super().__init__(skips)
        self.typed = typed
        self.shot = shot
        self.start = places or {}
        self._places = dict(self.start)
        self._stages: dict[object, Outcomes] = {}

    def places(self) -> dict[str, int]:
        return self._places

    def walk(self, step: Callable[..., Any], args: tuple[object, ...]) -> Outcomes:
        def from_the_start(*args: object) -> object:
            self._places = dict(self.start)
            return step(*args)

        return super().walk(from_the_start, args)

    def ask(self, name: str, roll: Roll) -> Any:
        whole = shot_roll(self.shot, name)
        if (taken := self.typed.take(whole, self._places.get(whole, 0), roll)) is None:
            return super().ask(name, roll)
        self._places[whole] = taken.place
        return taken.result

    def called(self, name: str) -> int | None:
        return self.typed.called(name)

    def run(self, step: Callable[..., T], *args: object) -> T:
        """A stage reads on from where its caller had got to, and the caller from where the stage stopped."""
        if step in self.skips:
            return super().run(step, *args)
        result: T
        if self.depth < len(self.path):
            result, places = self.path[self.depth]
            self.depth += 1
        else:
            key = step, args, tuple(self._places.items())
            if key not in self._stages:
                inner = Pinned(self.skips, self.typed, self.shot, self._places)
                inner._stages = self._stages
                self._stages[key] = inner.walk(partial(_with_places, step, args), ())
            result, places = self.branch(self._recorded(self._stages[key]))
        self._places = dict(places)
        return result


def _with_places(step: Callable[..., T], args: tuple[object, ...], dice: Pinned) -> tuple[T, Places]:
    return step(*args, dice), tuple(dice.places().items())
