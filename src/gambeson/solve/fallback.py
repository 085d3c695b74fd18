"""The one way from exact odds to simulation, and how sure a simulation is."""

from collections.abc import Callable, Iterator
from math import sqrt
from typing import TypeVar

from gambeson.dice.enumerator import TooMany
from gambeson.dice.sampler import Sampler

T = TypeVar("T")

USUAL_SEED = 1
MOST_RUNS, FEWEST_RUNS, MOST_DRAWS = 20_000, 200, 1_200_000


def solved(exactly: Callable[[], T], simulated: Callable[[], T]) -> T:
    """The exact answer, unless it passes its budget of work."""
    try:
        return exactly()
    except TooMany:
        return simulated()


def runs_within_budget(dice: Sampler, most: int = MOST_RUNS, draws: int = MOST_DRAWS) -> Iterator[int]:
    """Count runs from 1, stopping early when they are long. The same seed stops at the same run."""
    for run in range(1, most + 1):
        yield run
        if dice.draws > draws and run >= FEWEST_RUNS:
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


def margin(chance: float, runs: int) -> float:
    """The farther end of a simulated chance's 95% interval."""
    low, high = interval(round(chance * runs), runs)
    return max(chance - low, high - chance)
