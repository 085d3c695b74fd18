"""A burst: how many rounds hit, and then each with its own location, bruise and wear.

The book's rule for automatic fire was not found, so how many hit is assumed, or typed.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.games.sla.penetration import Blow, Impact, strike
from gambeson.games.sla.places import PLACES, LocationTable
from gambeson.games.sla.shot import MISS, hits, located

SECOND_ROLL = Rule(
    "Burst",
    "assumed",
    "burst",
    "after a hit, 2d10 + Auto/Support + rounds lands one round at 11, and one more for each 2 above",
)
EACH_ROLLS = Rule("Burst", "assumed", "burst", "each round rolls to hit")
ALL_HIT = Rule("Burst", "assumed", "burst", "one roll to hit serves every round")
AS_GIVEN = Rule("Burst", "user")
ROUND = Rule("Round", "ruling")

POINTS_A_ROUND = 2
OUTCOMES = ("bounced", "bruised", "battered", "wounded")  # a burst is summed up by its worst


class Burst(NamedTuple):
    need: int | None  # on 2d10; None for a plain hit
    rounds: int  # that can hit
    rule: Rule  # for how many of them do
    second_need: int  # on the second 2d10, for the first round
    aim: LocationTable
    impacts: tuple[Impact, ...]  # on each place in `aim`
    lasts: tuple[int, ...]  # how many of these rounds the armour there meets before its ID is gone
    bare: Impact


def roll_burst(burst: Burst, dice: Dice) -> Blow:
    landed = dice.run(rounds_that_hit, burst.need, burst.rounds, burst.rule, burst.second_need)
    return dice.then(_strike_each, landed, *burst[-4:]) if landed else MISS


def rounds_that_hit(need: int | None, rounds: int, rule: Rule, second_need: int, dice: Dice) -> int:
    if rule is EACH_ROLLS:
        landed = dice.run(_roll_for_each, need, rounds)
    elif not hits(need, dice):
        return 0
    elif rule is SECOND_ROLL:
        landed = dice.reaches(
            "burst", 2, 10, *[second_need + POINTS_A_ROUND * more for more in range(rounds)]
        )
        dice.note(rule, "one round lands on {} or more, and one more for each 2 above", second_need)
    else:
        landed = rounds
    dice.note(rule, "{:round hits/rounds hit}", landed)
    return landed


def _roll_for_each(need: int | None, rounds: int, dice: Dice) -> int:
    return (dice.run(_roll_for_each, need, rounds - 1) if rounds > 1 else 0) + hits(need, dice)


def locate(aim: LocationTable, rounds: int, dice: Dice) -> tuple[int, ...]:
    return dice.run(_locate_each, aim, rounds) if len(aim.places) > 1 else (0,) * rounds


def _locate_each(aim: LocationTable, rounds: int, dice: Dice) -> tuple[int, ...]:
    """The rounds arrive together, so they are counted in the table's order and not as rolled."""
    earlier = dice.run(_locate_each, aim, rounds - 1) if rounds > 1 else ()
    return tuple(sorted((*earlier, located(aim, dice))))


def _strike_each(
    rounds: int,
    aim: LocationTable,
    impacts: tuple[Impact, ...],
    lasts: tuple[int, ...],
    bare: Impact,
    dice: Dice,
) -> Blow:
    return summed(strikes(dice.stage(locate, aim, rounds), aim, impacts, lasts, bare, dice))


def strikes(
    rows: Sequence[int],
    aim: LocationTable,
    impacts: tuple[Impact, ...],
    lasts: tuple[int, ...],
    bare: Impact,
    notes: Notes,
) -> list[Blow]:
    """A blow for each round, given its row of the table."""
    blows, struck = [], [0] * len(PLACES)
    for number, row in enumerate(rows, 1):
        place = aim.places[row]
        armoured = struck[place] < lasts[row]
        struck[place] += 1
        text = "{} of {}: {}" if armoured else "{} of {}: {}, whose armour has just failed"
        notes.note(ROUND, text, number, len(rows), PLACES[place])
        blows.append(strike(place, impacts[row] if armoured else bare, notes))
    return blows


def summed(blows: Sequence[Blow]) -> Blow:
    if not blows:
        return MISS
    outcome = max([blow.outcome for blow in blows], key=OUTCOMES.index)
    damage, lethal, blunt, wounds = map(sum, zip(*[blow[1:5] for blow in blows], strict=True))
    return Blow(outcome, damage, lethal, blunt, wounds, rounds=tuple(blows))
