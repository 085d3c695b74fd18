"""Who acts when. The tracker, duels and forecasts all take their order of play from here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.model.aliases import AnySwitches
from gambeson.model.fighter import Fighter

TIE = Rule("Tied initiative", "ruling")


class Initiative(NamedTuple):
    """When one combatant acts in a turn. Higher goes first."""

    counts: tuple[int, ...]  # one for each action, such as (27, 17, 7); none if it cannot act
    tie: tuple[int, ...] = ()  # decides between equal counts


class Phase(NamedTuple):
    """One place in the order. If it has several actors, they act at the same time."""

    actors: tuple[int, ...]
    initiative: int | None  # None for those who have no figures


def unchanged(fighter: Fighter, notes: Notes) -> Fighter:
    return fighter


@dataclass(frozen=True)
class Order:
    """A game's order of play.

    `roll(fighter, switches, dice)` makes the roll named `initiative`. It gives None for a fighter
    who has no figures for it.
    """

    roll: Callable[[Fighter, AnySwitches, Dice], Initiative | None]
    each_turn: bool = True  # otherwise it is rolled once a fight
    by_side: bool = False  # one roll for a side, and the sides then alternate, one fighter each
    roll_off: bool = False  # a tie is settled by a die; otherwise those tied act at the same time
    recover_at_action: bool = False  # `Game.recover` comes at each own action, not at the turn's end
    label: Callable[[int], str] = str  # a count as players say it

    # Each changes a fighter who has initiative.
    enter: Callable[[Fighter, Notes], Fighter] = unchanged  # once, as it joins the order
    begin: Callable[[Fighter, Notes], Fighter] = unchanged  # as each of its actions begins
    end: Callable[[Fighter, Notes], Fighter] = unchanged  # as each ends


def rollers(order: Order | None, sides: Sequence[object]) -> list[int]:
    """For each fighter, the one whose roll it goes by: itself, or the first of its side."""
    return [sides.index(side) if order and order.by_side else each for each, side in enumerate(sides)]


def phases(
    order: Order | None, rolled: Sequence[Initiative | None], sides: Sequence[object], dice: Dice
) -> tuple[Phase, ...]:
    """A turn, from each fighter's initiative. Those with none act once, last, in the order given.

    The only dice are for a roll-off, and are named `tie`.
    """
    leaders = rollers(order, sides)
    actions = [
        ((count, *initiative.tie), each)
        for each, initiative in enumerate(rolled)
        if initiative is not None and leaders[each] == each
        for count in initiative.counts
    ]
    actions.sort(key=lambda action: action[0], reverse=True)
    turn: list[Phase] = []
    for key, group in groupby(actions, key=lambda action: action[0]):
        tied = tuple(each for _, each in group)
        if order and (order.roll_off or order.by_side):
            turn += [Phase((each,), key[0]) for each in _roll_off(list(tied), dice)]
        else:
            turn.append(Phase(tied, key[0]))
    if order and order.by_side:
        teams = [
            [Phase((each,), count) for each, leader in enumerate(leaders) if leader == actors[0]]
            for actors, count in turn
        ]
        turn = [phase for row in zip_longest(*teams) for phase in row if phase]
    return (*turn, *(Phase((each,), None) for each, leader in enumerate(leaders) if rolled[leader] is None))


def _roll_off(tied: list[int], dice: Dice) -> Iterator[int]:
    """One die among the tied gives the same chances as rolling again until someone wins."""
    while len(tied) > 1:
        winner = dice.total("tie", 1, len(tied))
        dice.note(TIE, "{} are tied, and number {} of them wins the roll-off", len(tied), winner)
        yield tied.pop(winner - 1)
    yield from tied
