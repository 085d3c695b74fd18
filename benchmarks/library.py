"""What a large library adds to a whole `hit`: python -m benchmarks.library"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

HIT = ("hit", "d20", "boltgun", "--armour", "light-carapace")
GOALS = {1000: 0.5, 10_000: 5.0}  # the most that so many items may add, as a share of a hit's time


def seconds(home, *words):
    """Processor time of one command."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "gambeson", *words]
    subprocess.run(command, env=os.environ | {"GAMBESON_HOME": str(home)}, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    print(
        "| Items | Kept in | Importing | First hit | Later hits | Added | Goal |\n|--:|---|--:|--:|--:|--:|--:|"
    )
    for items, goal in GOALS.items():
        for place in ("the library", "a config file"):
            with tempfile.TemporaryDirectory() as folder:
                home, empty = Path(folder, "home"), Path(folder, "empty")
                sheet = (
                    Path(folder, "weapons.csv") if place == "the library" else home / "config/d20/weapons.csv"
                )
                sheet.parent.mkdir(parents=True, exist_ok=True)
                rows = (f"Gun {n},{n % 4 + 1}d6,{n % 5},{n},Made by forge {n % 97}.\n" for n in range(items))
                sheet.write_text("name,damage,drp,cost,note\n" + "".join(rows))
                importing = ""
                if place == "the library":
                    importing = f"{seconds(home, 'library', 'import', 'd20', sheet, '--yes'):.2f} s"
                first = seconds(home, *HIT)
                pairs = [(seconds(home, *HIT), seconds(empty, *HIT)) for _ in range(9)]
                full, bare = map(median, zip(*pairs, strict=True))
                times = f"{first:.2f} s | {full:.2f} s | {full / bare - 1:.0%} | {goal:.0%}"
                print(f"| {items:,} | {place} | {importing} | {times} |", flush=True)


if __name__ == "__main__":
    main()
