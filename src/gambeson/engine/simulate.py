"""Seeded simulation, for questions with too many states to work out exactly."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

from gambeson.dice.enumerator import Wanted
from gambeson.dice.notes import Notes
from gambeson.dice.sampler import PinnedSampler, Sampler
from gambeson.dice.typed import Typed
from gambeson.engine.attack import resolve
from gambeson.engine.game import Game
from gambeson.engine.scene import Scene

USUAL_SEED = 1
MOST_RUNS, FEWEST_RUNS, MOST_DRAWS = 20_000, 200, 1_200_000


def remembering(game: Game) -> Game:
    """The game with its dice-free steps cached for the length of one simulation."""
    steps: dict[str, Any] = {
        name: lru_cache(100_000)(getattr(game, name)) for name in ("plan", "land", "fire", "down", "recover")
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


def simulate(
    scene: Scene,
    plan: Any,
    wanted: Wanted,
    attacks: int,
    per_turn: int,
    typed: Typed | None,
    seed: int,
    notes: Notes,
) -> Simulated:
    """Fight `attacks` attacks many times over, starting with `plan`."""
    game, rules = remembering(scene.house.game), scene.house.rules
    dice = Sampler(seed)
    first = PinnedSampler(seed + 1, wanted, typed) if typed else Sampler(seed + 1, wanted)
    tallies: dict[str, Counter[int]] = {name: Counter() for name in wanted}
    down_at: Counter[int] = Counter()
    runs = 0
    for runs in runs_within_budget(dice):  # noqa: B007
        if isinstance(first, PinnedSampler):
            first.places.clear()
        effect, attacker, target = resolve(game, plan, scene.attack.start, scene.target.start, first)
        for name, tally in tallies.items():
            after = game.measures[name].after
            tally[after(scene.target.start, target, first) if after else getattr(effect, name)] += 1
        dice.draws, first.draws = dice.draws + first.draws, 0
        made = 1
        while not game.down(target) and made < attacks:
            if made % per_turn == 0:
                attacker = game.recover(attacker)
                target = game.end_turn(target, dice) if game.end_turn else target
            made += 1
            dice.draws += 1
            if not game.down(target):
                _, attacker, target = resolve(
                    game, game.plan(attacker, target, rules, dice), attacker, target, dice
                )
        if game.down(target):
            down_at[made] += 1
    notes.hear(first.remarks | dice.remarks)
    return Simulated(runs, tallies, down_at)
