"""Checks on a plugin's steps. One that rolls its own dice would give wrong odds unnoticed.

The real call gets the real dice, and so runs as fast as a built-in step. Beside it the step is tried
with dice of the audit's own, and tried again with the same ones: often at first, then only now and then.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from typing import Any, TypeVar

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import Outcomes
from gambeson.dice.notes import Notes, Rule
from gambeson.dice.rolls import Roll, any_result
from gambeson.errors import GambesonError, RuleError
from gambeson.model.game import Game

T = TypeVar("T")
Step = Callable[..., Any]

STEPS = ("plan", "roll", "land", "down", "fire", "after_volley", "end_turn", "recover")

# A hidden die can repeat itself by luck. The nth new set of arguments is tried _FIRST_TRIES / n times.
_FIRST_TRIES, _MOST_ARGUMENTS, _WATCHED_CALLS, _THEN_EVERY = 60, 100, 2000, 127
_NOTHING = object()


class _Broken(Exception):
    """A step broke the contract, in the way that the argument says."""


_IMPURE = (
    "answered differently when replayed with the same dice. "
    "Ask `dice` for every roll, and keep nothing between calls."
)


class _Trial(Dice):
    """Makes up the results of a step's rolls, and then gives the same ones again."""

    def __init__(self, random: Random) -> None:
        super().__init__()
        self.random = random
        self.recorded: list[tuple[str, Roll, int]] = []
        self.place = 0
        self.replaying = False
        self.last: object = _NOTHING  # what `then` gave

    def ask(self, name: str, roll: Roll) -> int:
        if not self.replaying:
            self.recorded.append((name, roll, any_result(roll, self.random, self.place)))
        if self.place >= len(self.recorded) or self.recorded[self.place][:2] != (name, roll):
            raise _Broken(_IMPURE)
        self.place += 1
        return self.recorded[self.place - 1][2]

    def note(self, rule: Rule, text: str, *values: object) -> None:
        pass

    def run(self, step: Callable[..., T], *args: object) -> T:
        result = step(*args, self)
        last, self.last = self.last, _NOTHING
        if last is not _NOTHING and last is not result:
            raise _Broken("changes what `dice.then` gave. Return that untouched, or use `dice.run`.")
        return result

    def then(self, step: Callable[..., T], *args: object) -> T:
        self.last = result = self.run(step, *args)
        return result

    def play(self, step: Step, args: tuple[object, ...], takes_dice: bool) -> object:
        self.place, self.last = 0, _NOTHING
        try:
            return self.run(step, *args) if takes_dice else step(*args)
        except GambesonError as refusal:
            return _Refused(str(refusal))


class _Refused(str):
    """The step raised an error for the user, which it may do."""


def is_ours(step: object) -> bool:
    """Whether a function or class is defined in Gambeson itself."""
    return getattr(step, "__module__", "").startswith("gambeson.")


def _check_result(result: object, parts: Iterable[str]) -> None:
    """An effect has `parts`. The blows and further dice of a volley come as a plain tuple instead."""
    if type(result) in (Outcomes, _Refused):
        return
    hash(result)
    if type(result) is not tuple or any(isinstance(item, str | int) for item in result):
        for part in parts:
            if not hasattr(result, part):
                raise _Broken(f"must return an effect with its {part}, such as Effect('hit', 3).")


def audited(game: Game, kind: str, step: Step, name: str) -> Step:
    """`step`, refused as soon as it answers differently for the same arguments and dice."""
    in_effect = [part for part, measure in game.measures.items() if measure.in_effect]
    parts = ["outcome", *in_effect] if kind == "roll" else []
    random, calls = Random(0), 0
    tried: set[int] = set()
    kinds: set[type] = set()

    def try_out(args: tuple[object, ...], takes_dice: bool, times: int) -> None:
        for _ in range(times):
            trial = _Trial(random)
            result = trial.play(step, args, takes_dice)
            _check_result(result, parts)
            trial.replaying = True
            if trial.play(step, args, takes_dice) != result or trial.place != len(trial.recorded):
                raise _Broken(_IMPURE)

    def checked(*args: object) -> Any:
        nonlocal calls
        calls += 1
        try:
            if calls < _WATCHED_CALLS or not calls % _THEN_EVERY:
                takes_dice = Notes in type(args[-1]).__mro__
                own = args[:-1] if takes_dice else args
                if (mark := hash(own)) not in tried and len(tried) < _MOST_ARGUMENTS:
                    try_out(own, takes_dice, max(1, _FIRST_TRIES // (len(tried) + 1)))
                    tried.add(mark)
                elif not calls % _THEN_EVERY:
                    try_out(own, takes_dice, 1)
            result = step(*args)
            if type(result) not in kinds:
                _check_result(result, parts)
                kinds.add(type(result))
            return result
        except _Broken as fault:
            calls, cause = 0, str(fault)
            tried.clear()  # so that the next question is refused too
            raise RuleError(name, cause) from None
        except Exception as fault:
            if is_ours(type(fault)):
                raise
            raise RuleError(name, f"failed with {type(fault).__name__}: {fault}") from fault

    return checked


def with_audit(game: Game) -> Game:
    """The game, with every step that Gambeson's own tests do not cover audited."""

    def watched(kind: str, step: Step | None) -> Any:
        return step if step is None or is_ours(step) else audited(game, kind, step, f"{game.id}.{kind}")

    steps = {name: watched(name, getattr(game, name)) for name in STEPS}
    measures = {
        name: measure._replace(after=watched(name, measure.after), of=watched(name, measure.of))
        for name, measure in game.measures.items()
    }
    same = measures == game.measures and all(step is getattr(game, name) for name, step in steps.items())
    return game if same else replace(game, measures=measures, **steps)
