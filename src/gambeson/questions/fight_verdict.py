"""What one duel or forecast comes to, in a sentence."""

from collections.abc import Mapping
from math import sqrt

from gambeson.model.wording import mean_text, percent_text
from gambeson.questions.grid import EQUAL
from gambeson.solve.fallback import margin


def conjugated(side: str, verb: str) -> str:
    """`runners win`, but `Lone Star wins`."""
    return verb if side.lower().endswith("s") else f"{verb}s"


def fight_verdict(
    wins: Mapping[str, float], draw: float, length: float, runs: int | None, sides: bool = False
) -> str:
    """Who wins, among fighters or among `sides`."""

    def told(chance: float) -> str:
        return percent_text(chance) + (f" ± {percent_text(margin(chance, runs))}" if runs else "")

    (first, most), (second, next_most), *_ = sorted(wins.items(), key=lambda each: -each[1])
    verb = conjugated(first, "win") if sides else "wins"
    turns = f"{mean_text(length, 1)} turns on average" if length != 1 else "1 turn"
    # The difference of two shares of one sample has this variance.
    noise = 1.96 * sqrt((most + next_most - (most - next_most) ** 2) / runs) if runs else EQUAL
    drawn = f", with {told(draw)} drawn" if draw >= 0.0005 else ""
    if not most:
        return f"Nobody wins{' in any run' if runs else ''}: it is a draw after {turns}"
    if runs and most == 1:
        return f"{first} {verb} all {runs:,} simulated runs, in {turns}"
    if most - next_most <= noise:
        opening = "It is too close to call" if runs else "It is an even fight"
    elif draw > most:
        opening = "A draw is the most common ending"
    else:
        return f"{first} {verb} {told(most)} of the time against {told(next_most)} for {second}{drawn}, in {turns}"
    return f"{opening}: {first} {verb} {told(most)} of the time and {second} {told(next_most)}{drawn}, in {turns}"
