"""Fighters as numbers."""

from typing import Any, NamedTuple

import numpy as np

from gambeson.dice.dice import Dice
from gambeson.dice.sampler import Sampler
from gambeson.model.fighter import Fighter
from gambeson.solve.batch.reads import Watched, is_watchable
from gambeson.solve.batch.roll_tree import Replay
from gambeson.solve.batch.tables import (
    MASK,
    Numbers,
    packed,
    unpacked,
)
from gambeson.solve.fight_rules import FightRules, has_boxes
from gambeson.solve.markov import Numbering


class Fighters(NamedTuple):
    """A ship's boxes are numbered apart from the rest of it: they change far more often, and little reads them."""

    attackers: Numbers
    targets: Numbers
    boxes: Numbers


def numbering() -> Numbering:
    """0 stands for none, or for no change."""
    index = Numbering(MASK)
    index.id(None)
    return index


class Rolled(Exception):
    """The step has dice after all."""


class _NoDice(Dice):
    listening = False

    def ask(self, name: str, roll: object) -> int:
        raise Rolled


class States:
    def __init__(self, rules: FightRules, example: Any, seed: int) -> None:
        self.rules = rules
        self.attackers, self.targets, self.boxes = numbering(), numbering(), numbering()
        self.watchable = is_watchable(example)
        self.split = has_boxes(example)
        self.dice, self.no_dice = Sampler(seed, rules.skips), _NoDice()
        self.no_dice.skips = rules.skips
        self.replay = Replay(seed + 1, rules.skips)
        self.replay.remarks = self.dice.remarks = self.no_dice.remarks = rules.notes.remarks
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
