"""Fighters as numbers, and a game's steps as functions on arrays of them."""

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import TooMany
from gambeson.dice.rolls import Successes
from gambeson.dice.sampler import Sampler, lottery
from gambeson.model.game import Fighter
from gambeson.solve.batch.reads import Unreadable, Views, Watched
from gambeson.solve.batch.tables import (
    BITS,
    MASK,
    TRY_AGAIN,
    UNLISTED,
    Luck,
    Memo,
    Numbers,
    Transitions,
    packed,
    unpacked,
)
from gambeson.solve.fight_rules import FightRules, has_boxes
from gambeson.solve.markov import Index

_MOST_LISTED = 16  # results of one step on one state; listing more costs more than rolling for each run
_MISUSED = (Unreadable, TypeError)  # what a stand-in causes; a rule's own fault recurs with the real thing


class Fighters(NamedTuple):
    """A ship's boxes are numbered apart from the rest of it: they change far more often, and little reads them."""

    attackers: Numbers
    targets: Numbers
    boxes: Numbers


def numbering() -> Index:
    """0 stands for none, or for no change."""
    index = Index(MASK)
    index.id(None)
    return index


class _Rolled(Exception):
    pass


class _NoDice(Dice):
    listening = False

    def ask(self, name: str, roll: object) -> int:
        raise _Rolled


class _QuickSampler(Sampler):
    """A threshold check makes this roll for every system of every run, so its table is found by its figures."""

    def successes(self, name: str, count: int, tn: int, fumbles: bool = False) -> int:
        tickets = self._lotteries.get((count, tn, fumbles))
        if tickets is None:
            chances = Successes(count, tn, fumbles).distribution().chances
            tickets = self._lotteries[count, tn, fumbles] = lottery(chances)
        return tickets[0][bisect(tickets[1], self.random())]  # type: ignore[no-any-return]


class States:
    def __init__(self, rules: FightRules, example: Any, seed: int) -> None:
        self.rules = rules
        self.attackers, self.targets, self.boxes = numbering(), numbering(), numbering()
        self.watchable = hasattr(example, "_fields")
        self.split = has_boxes(example)
        self.dice, self.no_dice = _QuickSampler(seed, rules.skips), _NoDice()
        self.no_dice.skips = rules.skips
        self.dice.remarks = self.no_dice.remarks = rules.notes.remarks
        self.work = 0  # the times that a rule has run
        self._at = example._fields.index("boxes") if self.split else 0

    def _with_boxes(self, target: Any, boxes: object) -> Any:
        return tuple.__new__(type(target), (*target[: self._at], boxes, *target[self._at + 1 :]))

    def target(self, number: int, boxes: int, read: set[str] | None = None) -> Any:
        """Given `read`, its boxes are watched."""
        if not self.split:
            return self.targets.states[number]
        real = self.boxes.states[boxes]
        return self._with_boxes(self.targets.states[number], real if read is None else Watched(real, read))

    def key(self, fighter: Fighter) -> int:
        attacker, target = self.attackers.id(fighter.attacker), fighter.target
        if type(target) is Watched:
            return packed(attacker, 0, 0)
        if not self.split:
            return packed(attacker, self.targets.id(target), 0)
        boxes = 0 if type(target.boxes) is Watched else self.boxes.id(target.boxes)
        return packed(attacker, self.targets.id(self._with_boxes(target, None)), boxes)

    def after(self, keys: Numbers, before: Fighters) -> Fighters:
        """The fighters that a step's keys stand for."""
        attackers, targets, boxes = unpacked(keys)
        if not self.split:
            return Fighters(attackers, targets, before.boxes)
        return Fighters(
            attackers, np.where(targets, targets, before.targets), np.where(boxes, boxes, before.boxes)
        )


class Step:
    """`run(first, target, dice)` for arrays, where `first` is one of `firsts` and `number` numbers the result.

    The step is run once for as many targets as is safe. If it is `watched`, that is all that agree in the fields
    that it reads. Failing that, it is all that differ only in parts of their boxes that it does not read.
    With `most` 0, what is not shared in the first way is played for each run, and nothing is listed.
    """

    def __init__(
        self,
        states: States,
        firsts: Index,
        run: Callable[[Any, Any, Dice], Any],
        number: Callable[[Any], int],
        watched: bool = False,
        most: int = _MOST_LISTED,
    ) -> None:
        self.states, self.firsts, self.run, self.number, self.most = states, firsts, run, number, most
        self.watched = watched and states.watchable
        self.targets, self.boxes = Views(states.targets), Views(states.boxes)
        self.whole = Transitions(self._results, self._sample)
        self._forget()

    def _forget(self) -> None:
        self.by_fields, self.by_boxes = (
            Memo(self._watched_result),
            Transitions(self._boxes_results, self._sample),
        )

    def __call__(self, of: Fighters, luck: Luck | None = None) -> Numbers:
        if not self.watched:
            return self.unwatched(of, luck)
        found = self.shared(of)
        if len(rest := (found == TRY_AGAIN).nonzero()[0]):
            found[rest] = self.unwatched(Fighters(*(each[rest] for each in of)), _some(luck, rest))
        return found

    def shared(self, of: Fighters) -> Numbers:
        """The results that need no dice and only some fields. The others are TRY_AGAIN."""
        while True:
            boxes = self.boxes(of.boxes) if self.states.split else 0
            found = self.by_fields(packed(of.attackers, self.targets(of.targets), boxes), packed(*of))
            if not self.targets.grown() | self.boxes.grown():
                return found
            self._forget()

    def unwatched(self, of: Fighters, luck: Luck | None) -> Numbers:
        keys = packed(of.attackers, of.targets, 0)
        if not self.most:
            return np.array([self._sample(key) for key in (keys | of.boxes).tolist()])
        if not self.states.split:
            return self.whole(keys, luck)
        while True:
            found = self.by_boxes(keys | self.boxes(of.boxes), luck, keys | of.boxes)
            if not self.boxes.grown():
                break
            self._forget()
        if len(rest := (found == TRY_AGAIN).nonzero()[0]):
            found[rest] = self.whole(keys[rest] | of.boxes[rest], _some(luck, rest))
        return found

    def _arguments(self, key: int, read: set[str] | None = None) -> tuple[Any, Any]:
        self.states.work += 1
        return self.firsts.states[key >> 2 * BITS], self.states.target(key >> BITS & MASK, key & MASK, read)

    def _watched_result(self, key: int) -> int:
        (first, target), read = self._arguments(key, self.boxes.read), set[str]()
        try:
            result = self.number(self.run(first, Watched(target, read), self.states.no_dice))
        except (_Rolled, *_MISUSED):
            return TRY_AGAIN
        self.targets.read |= read
        return result

    def _boxes_results(self, key: int) -> Sequence[tuple[int, float]] | int:
        try:
            found = self._results(key, self.boxes.read)
        except _MISUSED:
            return TRY_AGAIN
        return TRY_AGAIN if found == UNLISTED else found

    def _results(self, key: int, read: set[str] | None = None) -> Sequence[tuple[int, float]] | int:
        states, arguments = self.states, self._arguments(key, read)
        try:
            return self.number(self.run(*arguments, states.no_dice))
        except _Rolled:
            pass
        try:
            listed = states.rules.step(self.run, *arguments, most=self.most)
        except TooMany:
            return UNLISTED
        states.work += len(listed)
        return [(self.number(result), chance) for result, chance in listed]

    def _sample(self, key: int) -> int:
        self.states.work += 2
        return self.number(self.run(*self._arguments(key), self.states.dice))


def _some(luck: Luck | None, which: Numbers) -> Luck | None:
    return None if luck is None else luck[which]
