"""The sequence of play that exact duels and simulated fights both follow. `model/order.py` says who acts when."""

from typing import Any, Protocol

from gambeson.model.order import Order
from gambeson.solve.fight_rules import STANDING, Lineup


class Turns(Protocol):
    """Every way that a fight can go, or many runs of it."""

    def begin_turn(self, turn: int) -> None: ...
    def roll_order(self) -> None: ...
    def play_phases(self, resumed: bool) -> None: ...
    def end_turn(self) -> None: ...
    def settle(self, turn: int) -> bool:
        """Set aside what has ended. True if anything goes on."""


class Actions(Protocol):
    """The actions of those who share one phase."""

    def begin(self) -> None: ...
    def open(self) -> None: ...
    def attack(self, made: int) -> bool:
        """All who still may attack do so, and only then do the hits tell. True if any may attack again."""

    def end(self) -> None: ...


def play_turns(fight: Turns, lineup: Lineup, order: Order | None) -> None:
    """In a fight that is under way, the first turn is what is left of the present one."""
    first_whole = 1 if lineup.present is None else 2
    fixed = lineup.order or lineup.settled
    for turn in range(1, lineup.turns + 1):
        fight.begin_turn(turn)
        if order and not fixed and (turn == first_whole or (turn > first_whole and order.each_turn)):
            fight.roll_order()
        fight.play_phases(resumed=turn < first_whole)
        if turn < lineup.turns:
            fight.end_turn()
        if not fight.settle(turn):
            return


def play_phase(actions: Actions, begun: bool = False) -> None:
    if not begun:
        actions.begin()
    actions.open()
    made = 0
    while actions.attack(made):
        made += 1
    actions.end()


def may_attack(made: int, allowed: Any, own: Any, enemy: Any) -> Any:
    """From statuses, or arrays of them. All the attacks of one action go at one target, until it falls."""
    return (allowed > made) & (own == STANDING) & ((enemy == STANDING) | (made == 0))
