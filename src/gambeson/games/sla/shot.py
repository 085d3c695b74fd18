"""The dice of a single shot or blow: whether it hits, and where."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.games.sla.penetration import Blow, Impact, strike
from gambeson.games.sla.places import PLACES, LocationTable

TO_HIT = Rule("To hit", "assumed", guess="2d10 + skill + modifiers hits on 11 or more")

SUCCESS = 11
MISS = Blow("miss")


class Shot(NamedTuple):
    need: int | None  # on 2d10; None for a plain hit
    aim: LocationTable
    impacts: tuple[Impact, ...]  # on each place in `aim`


def roll_shot(shot: Shot, dice: Dice) -> Blow:
    need, aim, impacts = shot
    if not hits(need, dice):
        return MISS
    return dice.then(_scatter, aim, impacts) if len(impacts) > 1 else _scatter(aim, impacts, dice)


def hits(need: int | None, dice: Dice) -> int:
    if need is None:
        return 1
    hit = dice.reaches("attack", 2, 10, need)
    dice.note(TO_HIT, "hits" if hit else "misses")
    return hit


def located(aim: LocationTable, dice: Dice) -> int:
    """Which of the aim's places is hit."""
    places, faces, table = aim
    row = dice.reaches("location", 1, faces[-1], *[top + 1 for top in faces]) if len(places) > 1 else 0
    dice.note(table, PLACES[places[row]])
    return row


def _scatter(aim: LocationTable, impacts: tuple[Impact, ...], dice: Dice) -> Blow:
    row = located(aim, dice)
    return strike(aim.places[row], impacts[row], dice)
