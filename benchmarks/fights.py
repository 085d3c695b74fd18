"""Duels and forecasts beside release 0.1: python -m benchmarks.fights [FOLDER]

FOLDER holds ftLibShip files, and every two of its cruisers fight. Without it, the ships below do.
Sweeps and refit searches are counted in single duels of the same pair.
Each case runs in a process of its own, after a small duel has paid for the imports. Times are CPU seconds.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from itertools import combinations_with_replacement
from pathlib import Path
from statistics import mean, median

ROOT, RELEASE = Path(__file__).parent.parent, "054d45e"
CRUISER_MASS = range(50, 121)
SHIPS = {
    "beams": {
        "weapon": "beam-3@FP-FS, 3x beam-2, 2x beam-1",
        "mass": 90,
        "hull": 26,
        "armour": "4",
        "screens": 1,
    },
    "k-guns": {"weapon": "2x k-gun-4, 2x k-gun-1, 2x scattergun", "mass": 90, "hull": 28, "integral": 1},
    "torpedoes": {"weapon": "2x pulse-torpedo, 2x beam-2, beam-1", "mass": 80, "hull": 24, "armour": "6"},
}


def armies(count, **block):
    return {
        "game": "d20",
        **{side: {"side": side, "count": count, "weapon": "1d4", **block} for side in "xy"},
    }


ROSTERS = {
    "200 who take long to fall": (armies(100, hp=500, armour="2/+1"), 100),
    "12 who cannot be hurt, for 1,000 turns": (armies(6, hp=20, armour="10/+3"), 1000),
    "160 who miss, and roll criticals": (armies(80, hp=90, attack_bonus=2, defense=14), 100),
    "4 runners against 8 guards": (
        {
            "game": "sr2",
            "runner": {"side": "x", "count": 4, "weapon": "9M", "skill": 6, "body": 6, "armour": "5/3"},
            "guard": {"side": "y", "count": 8, "weapon": "9M", "skill": 3, "body": 4, "armour": "4/2"},
        },
        100,
    ),
}

TIMED = """
import json, resource, sys, time, gambeson
from pathlib import Path
kind, arguments, options = json.loads(sys.argv[1])
small = {"weapon": "beam-1", "hull": 2}
gambeson.duel("ft", small, small, range=1)
ask = getattr(gambeson, kind, None) or gambeson.Fight.start(arguments.pop(), file=Path("a.fight")).forecast
start = time.process_time()
answer = ask(*arguments, **options)
seconds = time.process_time() - start
runs = sum(getattr(each, "runs", 0) or 0 for each in getattr(answer, "cells", [answer]))
megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 1024)
print(json.dumps([seconds, runs, megabytes]))
"""


def timed(source, kind, *arguments, **options):
    """Seconds, runs and megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {
            "PYTHONPATH": str(source),
            "GAMBESON_HOME": folder,
            "OPENBLAS_NUM_THREADS": "1",
        }
        command = [sys.executable, "-c", TIMED, json.dumps([kind, arguments, options])]
        return json.loads(subprocess.check_output(command, cwd=folder, env=environment))


def ships():
    if not sys.argv[1:]:
        return SHIPS
    files = {path: json.loads(path.read_text("utf-8")) for path in sorted(Path(sys.argv[1]).glob("*.json"))}
    return {
        path.stem: str(path.resolve()) for path, ship in files.items() if ship.get("mass") in CRUISER_MASS
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
        tarfile.open(fileobj=io.BytesIO(archive)).extractall(folder, filter="data")  # noqa: SIM115
        old, new = Path(folder, "src"), ROOT / "src"

        def row(name, *case, **options):
            (was, old_runs, _), (now, runs, megabytes) = (
                timed(each, *case, **options) for each in (old, new)
            )
            times = f"{was:.2f} s, {old_runs:,} runs | {now:.2f} s, {runs:,} runs"
            print(f"| {name} | {times} | {was / now:.1f}x | {megabytes:.0f} MB |", flush=True)
            return was / now, now

        print(f"| Case | {RELEASE} | Now | Faster | Memory |\n|---|--:|--:|--:|--:|")
        for name, (roster, turns) in ROSTERS.items():
            row(f"forecast: {name}", "forecast", roster, turns=turns)
        pairs = list(combinations_with_replacement(ships().items(), 2))
        duels = [
            row(f"duel: {a} against {b}", "duel", "ft", one, other, range=15)
            for (a, one), (b, other) in pairs
        ]
        print(f"\nThe median duel is {median(gain for gain, _ in duels):.1f}x faster.")

        print("\n| Study | Time | In single duels | Memory |\n|---|--:|--:|--:|")

        def study(name, single, *case, **options):
            seconds, _, megabytes = timed(new, *case, **options)
            print(f"| {name} | {seconds:.2f} s | {seconds / single:.1f} | {megabytes:.0f} MB |", flush=True)

        for ((a, one), (b, other)), (_, at_15) in zip(pairs, duels, strict=True):
            duel = "duel", "ft", one, other
            single = mean(timed(new, *duel, range=each)[0] for each in (4, 12, 20))
            study(f"ranges 2 to 24: {a} against {b}", single, *duel, vary="range=2..24..2")
            ship, against = (
                each | {"name": name} if isinstance(each, dict) else each
                for name, each in ((a, one), (b, other))
            )
            search = "workshop", "ft", "refit"
            study(f"refit search: {a} against {b}", at_15, *search, ship=ship, against=against, range=15)


if __name__ == "__main__":
    main()
