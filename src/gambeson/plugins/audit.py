"""Checks on a stranger's steps. One that rolls its own dice would give wrong odds without a sound."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.dice.rolls import Roll
from gambeson.errors import GambesonError, RuleError
from gambeson.model.game import Game

T = TypeVar("T")

STEPS = ("plan", "roll", "land", "down", "fire", "after_volley", "end_turn", "recover")

# A hidden die can repeat itself by luck, so a step's first calls are replayed many times.
_FIRST_CALLS, _FIRST_REPLAYS = 16, 40


class _Strayed(Exception):
    """A replay asked for something that the first run did not."""


class _Tape(Dice):
    """Passes a step's requests to the real dice and records the answers, or plays them back."""

    listening = True  # so that no part of the step is skipped as remembered

    def __init__(self, real: Any) -> None:
        self.remarks = getattr(real, "remarks", {})
        self.real = real
        self.tape: list[tuple[Any, Any]] = []
        self.place: int | None = None

    def _through(self, method: str, *request: Any) -> Any:
        if self.place is None:
            answer = getattr(self.real, method)(*request)
            self.tape.append(((method, request), answer))
            return answer
        if self.place >= len(self.tape) or self.tape[self.place][0] != (method, request):
            raise _Strayed
        self.place += 1
        return self.tape[self.place - 1][1]

    def ask(self, name: str, roll: Roll) -> Any:
        return self._through("ask", name, roll)

    def called(self, name: str) -> Any:
        return self._through("called", name)

    def run(self, step: Callable[..., T], *args: Any) -> T:
        return self._through("run", step, *args) if is_ours(step) else step(*args, self)

    def note(self, rule: Rule, text: str, *values: object) -> None:
        if self.place is None:
            self.real.note(rule, text, *values)

    def warn(self, text: str) -> None:
        self.real.warn(text)

    def assume(self, text: str) -> None:
        self.real.assume(text)

    def needs(self, field: str, why: str) -> None:
        self.real.needs(field, why)


def is_ours(step: object) -> bool:
    return getattr(step, "__module__", "").startswith("gambeson.")


def _check_effect(game: Game, effect: Any, name: str) -> None:
    if type(effect) is tuple and not any(isinstance(item, str | int) for item in effect):
        return  # the blows and further dice of a volley
    for part in ("outcome", *(part for part in game.measures if game.measures[part].in_effect)):
        if not hasattr(effect, part):
            raise RuleError(name, f"must return an effect with its {part}, such as Effect('hit', 3).")


def audited(game: Game, kind: str, step: Callable[..., Any], name: str) -> Callable[..., Any]:
    """`step`, refused as soon as it answers differently for the same arguments and dice."""
    calls = 0

    def replayed(*args: Any) -> Any:
        nonlocal calls
        calls += 1
        tape = _Tape(args[-1])
        if isinstance(args[-1], Notes):
            args = (*args[:-1], tape)
        try:
            result = step(*args)
            hash(result)
            if kind == "roll":
                _check_effect(game, result, name)
            for _ in range(_FIRST_REPLAYS if calls <= _FIRST_CALLS else 1):
                tape.place = 0
                if step(*args) != result or tape.place != len(tape.tape):
                    raise _Strayed
        except _Strayed:
            tip = "Ask `dice` for every roll, and keep nothing between calls"
            raise RuleError(name, f"answered differently when replayed with the same dice. {tip}.") from None
        except GambesonError:
            raise
        except Exception as fault:
            if is_ours(type(fault)):
                raise
            raise RuleError(name, f"failed with {type(fault).__name__}: {fault}") from fault
        return result

    return replayed


def with_audit(game: Game) -> Game:
    """The game, with every step that Gambeson's own tests do not cover audited."""
    steps: dict[str, Any] = {
        name: audited(game, name, step, f"{game.id}.{name}")
        for name in STEPS
        if (step := getattr(game, name)) and not is_ours(step)
    }
    return replace(game, **steps) if steps else game
