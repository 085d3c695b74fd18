"""Whole commands and large jobs, timed: python -m benchmarks.commands"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import gambeson

ROOT = Path(__file__).parent.parent
GAMBESON = Path(sys.executable).with_name("gambeson")

QUICK = (  # each has a goal of at most 4x the time that importing icepool takes
    "hit sr2 18D --ammo cannon --kind vehicle --armour 6 --body 3 --skill 5",
    "odds sr2 9M --ammo apdu --armour 5/3 --body 5 --skill 6",
    "hit d20 boltgun --armour light-carapace",
    "odds d20 boltgun --armour light-carapace --defense 15 --attack-bonus 5",
    "hit sla 5/4/3 --armour 5 --hits 15",
    "odds sla 5/4/3 --armour 5 --hits 15 --skill 3",
    "hit ft '6x beam-2, k-gun-4' --range 10 --integral 2 --hull 30",
    "odds ft '6x beam-2, k-gun-4' --range 10 --integral 2 --hull 30",
)
LONGER = (
    "odds sr2 9M --ammo apds --armour 5/3 --body 5 --skill 6 --attacks 1000",
    "odds ft '500x beam-2' --range 10 --integral 2 --hull 300 --attacks 5",
    "odds ft '4x fighters' --range 3 --hull 36 --armour 5 --screens 1 --pds 3 --attacks 6",
    "odds ft '2x salvo-launcher, 10x beam-2' --range 10 --hull 42 --armour 6/8/10/16 --attacks 6",
    "odds sla 5/0/5 --armour body-armour --hits 24 --skill 3 --location random --attacks 30",
    "odds d20 2d10 --hp 30 --attacks 10 --plot odds.png",
    "compare sr2 9M --body 5 --skill 6 --armour 5/3 --vary ammo",
    "compare sr2 9M --vary ammo --vary skill=1..10 --vary body=1..10 --vary armour=0/0,3/0,4/2,5/3,8/6 --csv",
    "compare sr2 9M --vary ammo --vary skill=1..10 --vary body=1..10 --vary armour=0/0,3/0,4/2,5/3,8/6 --csv"
    " --vary tn=2..11",
    "compare d20 2d10 --vary hp=1..9000 --vary drp=0..99",
    f"duel sr2 {ROOT}/examples/blocks/kat.toml {ROOT}/examples/blocks/guard.toml",
    f"duel ft {ROOT}/examples/ships/lantern.json {ROOT}/examples/ships/raiders.json#Flint --range 10",
    f"fight start {ROOT}/examples/fights/sr2.toml",
    "fight status",
    "fight forecast",
    "workshop ft price '4x beam-2, 2x k-gun-4' --range 12 --mass 80 --hull 24 --integral 2",
    "gear list sr2",
)


def once(command, folder):
    """Seconds, and the most megabytes in use."""
    start = perf_counter()
    environment = os.environ | {"GAMBESON_HOME": folder}
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    return perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status)


def main():
    with tempfile.TemporaryDirectory() as folder:
        print("| Command | Time | Of importing icepool |\n|---|--:|--:|")
        for line in QUICK:
            commands = ([GAMBESON, *shlex.split(line)], [sys.executable, "-c", "import icepool"])
            ours, theirs = map(
                median, zip(*([once(each, folder)[0] for each in commands] for _ in range(15)), strict=True)
            )
            print(f"| `{line}` | {ours * 1000:.0f} ms | {ours / theirs:.1f}x |", flush=True)
        print("\n| Command | Time | Memory |\n|---|--:|--:|")
        for line in LONGER:
            seconds, megabytes, code = sorted(once([GAMBESON, *shlex.split(line)], folder) for _ in range(3))[
                1
            ]
            shown = line.replace(f"{ROOT}/", "")
            print(
                f"| `{shown}`{' (refused)' if code else ''} | {seconds:.2f} s | {megabytes:.0f} MB |",
                flush=True,
            )
        fight = gambeson.Fight.start(
            {"game": "d20", "a": {"weapon": "2d6"}, "b": {}}, file=Path(folder, "long.fight")
        )
        times = []
        for _ in range(10_100):
            start = perf_counter()
            fight.attack("a", "b")
            times.append(perf_counter() - start)
        early, late = median(times[10:110]) * 1000, median(times[10_000:]) * 1000
        print(f"\nA saved attack takes {early:.1f} ms after ten actions, and {late:.1f} ms after 10,000.")


if __name__ == "__main__":
    main()
