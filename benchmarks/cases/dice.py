"""The odds of a roll in players' notation."""

import gambeson
from benchmarks.case import Case
from tests.oracles.dice import ROLLS

CASES = [
    Case(
        "attack",
        f"chances `{text}`",
        lambda text=text: [gambeson.chances(text).mean],
        lambda roll=roll: [float(roll().mean())],
    )
    for text, roll in ROLLS.items()
]
