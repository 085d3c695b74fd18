"""Seeded simulation, for questions with too many states to work out exactly."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

from gambeson.dice.notes import Notes
from gambeson.dice.sampler import PinnedSampler, Sampler
from gambeson.dice.typed import Typed
from gambeson.inputs.question import Question
from gambeson.model.attack import resolve
from gambeson.model.game import Game
from gambeson.model.volley import Volley

USUAL_SEED = 1
MOST_RUNS, FEWEST_RUNS, MOST_DRAWS = 20_000, 200, 1_200_000
_MOST_REMEMBERED = 100_000
_NEW_STEP = 8  # working a step out costs about as much as this many draws


def remembering(game: Game) -> Game:
    """The game with its dice-free steps cached for the length of one simulation."""
    steps: dict[str, Any] = {
        name: lru_cache(_MOST_REMEMBERED)(getattr(game, name))
        for name in ("plan", "land", "fire", "down", "recover")
    }
    return replace(game, **steps)


def runs_within_budget(dice: Sampler, most: int = MOST_RUNS) -> Iterator[int]:
    """Count runs from 1, stopping early when they are long. The same seed stops at the same run."""
    for run in range(1, most + 1):
        yield run
        if dice.draws > MOST_DRAWS and run >= FEWEST_RUNS:
            return


def worst_error(runs: int) -> float:
    """The 95% margin of a simulated chance, at its widest."""
    return 0.98 / sqrt(runs)


def interval(hits: int, runs: int) -> tuple[float, float]:
    """Wilson's 95% interval for a simulated chance."""
    z2 = 1.96**2
    middle = (hits + z2 / 2) / (runs + z2)
    half = 1.96 * sqrt(hits * (runs - hits) / runs + z2 / 4) / (runs + z2)
    return max(0.0, middle - half), min(1.0, middle + half)


class Simulated(NamedTuple):
    runs: int
    measures: dict[str, Counter[int]]
    down_at: Counter[int]  # the attack after which the target was first down


@dataclass(eq=False, slots=True)
class _State:
    """An attacker and a target, with links to where they have been seen to lead."""

    attacker: Any
    target: Any
    down: bool
    plan: Any = None
    landed: dict[Any, "_State"] = field(default_factory=dict)  # by effect
    refreshed: "_State | None" = None


class _Walk:
    """Steps from state to state. Runs retread the same ground, so each dice-free step is worked out once."""

    def __init__(self, game: Game, rules: Any, dice: Sampler) -> None:
        self.game, self.rules, self.dice = game, rules, dice
        self.states: dict[tuple[Any, Any], _State] = {}
        self.fallen = _State(None, None, True)

    def state(self, attacker: Any, target: Any) -> _State:
        if self.game.down(target):
            return self.fallen
        pair = attacker, self.game.shortcuts.merge(target, attacker)
        found = self.states.get(pair)
        if found is None:
            found = _State(*pair, False)
            if self.has_room():
                self.states[pair] = found
        return found

    def has_room(self) -> bool:
        return len(self.states) < _MOST_REMEMBERED

    def attack(self, now: _State) -> _State:
        game, dice = self.game, self.dice
        dice.draws += 1
        if now.plan is None:
            now.plan = game.plan(now.attacker, now.target, self.rules, dice)
        if isinstance(now.plan, Volley):
            return self.state(*resolve(game, now.plan, now.attacker, now.target, dice)[1:])
        effect = dice.run(game.roll, now.plan)
        after = now.landed.get(effect)
        if after is None:
            dice.draws += _NEW_STEP
            after = self.state(game.fire(now.attacker, effect, dice), game.land(now.target, effect, dice))
            if self.has_room():
                now.landed[effect] = after
        return after

    def end_turn(self, now: _State) -> _State:
        if now.refreshed:
            return now.refreshed
        game, dice, draws = self.game, self.dice, self.dice.draws
        target = game.end_turn(now.target, dice) if game.end_turn else now.target
        after = self.state(game.recover(now.attacker), target)
        if dice.draws == draws and self.has_room():
            now.refreshed = after
        dice.draws += _NEW_STEP
        return after


def simulate(
    question: Question,
    plan: Any,
    wanted: Set[str],
    attacks: int,
    per_turn: int,
    typed: Typed | None,
    seed: int,
    notes: Notes,
) -> Simulated:
    """Fight `attacks` attacks many times over, starting with `plan`."""
    game, dice = remembering(question.rule_set.game), Sampler(seed)
    # Only a volley lands on small parts that are worth caching apart from the whole state.
    walk = _Walk(game if isinstance(plan, Volley) else question.rule_set.game, question.rule_set.rules, dice)
    wanted = frozenset(wanted)
    first = PinnedSampler(seed + 1, wanted, typed) if typed else Sampler(seed + 1, wanted)
    tallies: dict[str, Counter[int]] = {name: Counter() for name in wanted}
    down_at: Counter[int] = Counter()
    runs = 0
    for runs in runs_within_budget(dice):  # noqa: B007
        if isinstance(first, PinnedSampler):
            first.places.clear()
        effect, attacker, target = resolve(game, plan, question.attack.start, question.target.start, first)
        for name, tally in tallies.items():
            after = game.measures[name].after
            tally[after(question.target.start, target, first) if after else getattr(effect, name)] += 1
        dice.draws, first.draws = dice.draws + first.draws, 0
        made, now = 1, walk.state(attacker, target)
        while not now.down and made < attacks:
            if made % per_turn == 0:
                now = walk.end_turn(now)
            made += 1
            if not now.down:
                now = walk.attack(now)
        if now.down:
            down_at[made] += 1
    notes.add_remarks(first.remarks | dice.remarks)
    return Simulated(runs, tallies, down_at)
