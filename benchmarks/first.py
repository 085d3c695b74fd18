"""One attack timed once, in a fresh process that has answered an unrelated one: python -m benchmarks.first"""

import subprocess
import sys
from statistics import median
from time import process_time

from benchmarks.cases import sr2

PROCESSES = 11
UNRELATED = sr2.attack("6L", "2/1", ammo="gel", skill=3, body=3)
CASES = [case for case in sr2.CASES if case.work == "attack"]


def once(number, side):
    getattr(UNRELATED, side)()
    work = getattr(CASES[int(number)], side)
    start = process_time()
    work()
    print(process_time() - start)


def fresh(number, side):
    command = [sys.executable, "-m", "benchmarks.first", str(number), side]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def main():
    print("| Question | Gambeson | icepool | Ratio |\n|---|--:|--:|--:|")
    for number, case in enumerate(CASES):
        times = [(fresh(number, "ours"), fresh(number, "theirs")) for _ in range(PROCESSES)]
        ours, theirs = map(median, zip(*times, strict=True))
        print(f"| {case.title} | {ours * 1000:.2f} ms | {theirs * 1000:.2f} ms | {theirs / ours:.1f}x |")


if __name__ == "__main__":
    once(*sys.argv[1:]) if sys.argv[1:] else main()
