"""What an action costs to play and save: python benchmarks/fight.py [SRC]

SRC is the `src` folder of another checkout, such as the last release, to time beside this one.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

ACTIONS = 150
BLOCKS = {
    "sr2": {"weapon": "heavy-pistol", "skill": 4, "pool": 2, "combat_pool": 5, "body": 12, "armour": "8/6"},
    "ft": {"weapon": "4x beam-2, k-gun-4", "hull": 900, "integral": 2},
    "sla": {"weapon": "FEN 603", "skill": 4, "hits": 200, "armour": "Exo Base"},
    "d20": {"weapon": "boltgun", "attack_bonus": 5, "hp": 9000, "defense": 12, "armour": "light-carapace"},
}
INITIATIVE = {"sr2": {"reaction": 6, "initiative_dice": 2}, "sla": {"dex": 8}, "d20": {"initiative": 2}}


def measure(in_order):
    """Each game's median CPU and wall seconds for an attack and for the end of a turn, with ten combatants."""
    from gambeson import Fight

    found = {}
    for game, block in BLOCKS.items():
        block = block | {"count": 5} | (INITIATIVE.get(game, {}) if in_order else {})
        roster = {"game": game, "a": block | {"side": "x"}, "b": block | {"side": "y"}}
        fight, once = Fight.start(roster, seed=1), {"range": 10} if game == "ft" else {}
        times = {"attack": [], "next": []}
        for number in range(ACTIONS):
            for command, given in (("attack", (f"a{number % 5 + 1}", f"b{number % 5 + 1}")), ("next", ())):
                cpu, wall = process_time(), perf_counter()
                getattr(fight, command)(*given, **(once if given else {}))
                times[command].append((process_time() - cpu, perf_counter() - wall))
        for command, pairs in times.items():
            found[f"{game} {command}"] = [median(each) for each in zip(*pairs, strict=True)]
    return found


def timed(source, mode):
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"GAMBESON_HOME": home, "PYTHONPATH": str(source)}
        return json.loads(subprocess.check_output([sys.executable, __file__, mode], env=environment))


def main():
    here = Path(__file__).parent.parent / "src"
    columns = {"Other checkout": timed(sys.argv[1], "--plain")} if sys.argv[1:] else {}
    columns |= {"Here": timed(here, "--plain"), "Here, with initiative": timed(here, "--in-order")}
    print(f"| Action: CPU (wall) ms | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for case in columns["Here"]:
        cells = [f"{times[case][0] * 1000:.2f} ({times[case][1] * 1000:.2f})" for times in columns.values()]
        print(f"| {case} | {' | '.join(cells)} |")


if __name__ == "__main__":
    if sys.argv[1:] in (["--plain"], ["--in-order"]):
        print(json.dumps(measure(sys.argv[1] == "--in-order")))
    else:
        main()
