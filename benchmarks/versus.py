"""Gambeson beside icepool, caches cold: python -m benchmarks.versus [GAME ...] [WORK ...]"""

import functools
import gc
import sys
from importlib import import_module
from statistics import median
from time import process_time

import icepool

import gambeson
from benchmarks.case import GOALS

GAMES = ("sr2", "ft", "sla", "d20", "examples", "dice")
SECONDS_EACH, MOST_RUNS = 1.5, 201


def forget_icepool():
    """Return a function that empties every cache in icepool and in the models written with it."""
    caches = [
        each
        for each in gc.get_objects()
        if isinstance(each, functools._lru_cache_wrapper)
        and each.__module__.startswith(("icepool", "tests.oracles", "benchmarks"))
    ]
    evaluators = [each for each in gc.get_objects() if isinstance(each, icepool.MultisetEvaluator)]

    def forget():
        for cache in caches:
            cache.cache_clear()
        for evaluator in evaluators:  # each keeps what it has worked out for pools
            vars(evaluator).pop("_cache", None)

    return forget


def cold(work, forget):
    """The answer, and the median processor time. An untimed first run pays for imports, unless it is long."""
    times = []
    while len(times) < MOST_RUNS and (not times or sum(times) < SECONDS_EACH):
        forget()
        start = process_time()
        answer = list(work())
        times.append(process_time() - start)
    return answer, median(times[1:] or times)


def main(words):
    print("| Game | Work | Question | Gambeson | icepool | Ratio | Goal |\n|---|---|---|--:|--:|--:|--:|")
    for game in [game for game in GAMES if game in words] or GAMES:
        for case in import_module(f"benchmarks.cases.{game}").CASES:
            if GOALS.keys() & words and case.work not in words:
                continue
            ours, our_time = cold(case.ours, gambeson.clear_caches)
            theirs, their_time = cold(case.theirs, forget_icepool())
            gap = max(abs(one - other) for one, other in zip(ours, theirs, strict=True))
            if gap > 1e-9:
                raise SystemExit(f"{game}, {case.title}: the answers differ by {gap:.1e}")
            ratio, goal = their_time / our_time, GOALS[case.work]
            times = f"{our_time * 1000:,.2f} ms | {their_time * 1000:,.2f} ms"
            verdict = f"{goal}x" if ratio >= goal else f"{goal}x, missed"
            print(f"| {game} | {case.work} | {case.title} | {times} | {ratio:.1f}x | {verdict} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
