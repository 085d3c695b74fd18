"""What a beam die scores at each level of screens or Integral Armor."""

import re

from gambeson.caches import cached
from gambeson.errors import InputError
from gambeson.games.ft.switches import SAMPLE_TABLE, Switches
from gambeson.model.wording import switches_text

Table = tuple[tuple[int, ...], ...]  # [level][face - 1]

FOUR_LEVELS: Table = (
    (0, 0, 0, 1, 1, 2),
    (0, 0, 0, 0, 1, 2),
    (0, 0, 0, 0, 1, 1),
    (0, 0, 0, 0, 0, 1),
)


def beam_table(rules: Switches) -> Table:
    if rules.scale == "six":
        return _six_levels(rules.beam_table)
    if rules.beam_table != SAMPLE_TABLE or rules.accuracy != 1:
        name = "beam_table" if rules.beam_table != SAMPLE_TABLE else "accuracy"
        raise InputError(f"rule.{name}", f"is part of the six-level scale. Add the rule {_six()}.")
    return FOUR_LEVELS


def _six() -> str:
    return switches_text({"scale": "six"})


def top_level(rules: Switches) -> int:
    return len(beam_table(rules)) - 1


def check_level(name: str, level: int, rules: Switches) -> None:
    if level > top_level(rules):
        raise InputError(name, f"{level} is too high. The most is 3, or 5 with the rule {_six()}.")


def screen_level(levels: int, rules: Switches) -> int:
    """The level that counts, of those that a ship's generators give."""
    top = 0 if rules.screens == "none" else 2 if rules.screens == "two" else top_level(rules)
    return min(levels, top)


@cached(16)
def _six_levels(text: str) -> Table:
    rows = text.replace(" ", "").split("/")
    if len(rows) != 6 or not all(re.fullmatch("[0-3]{6}", row) for row in rows):
        raise InputError(
            "rule.beam_table", f"needs six rows of six scores from 0 to 3, as in {SAMPLE_TABLE}."
        )
    return tuple(tuple(map(int, row)) for row in rows)
