"""The parts of a roll: like dice, a group of rolls, and a product.

Each lists its `dice`, gives its `value` from their faces in that order, and works out its `weights`.
"""

import operator
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, Protocol

from gambeson.caches import cached
from gambeson.dice.die import Comparison, Die
from gambeson.dice.keeping import MOST_KEPT_FROM, Keep, Score, kept_ranks, kept_total
from gambeson.dice.weights import (
    CUT,
    TooLarge,
    Weights,
    added,
    chained,
    combined,
    fair_dice,
    mapped,
    mixture,
    repeated,
    trimmed,
)

Shown = Iterator[tuple[int, ...]]

_OPERATIONS = {"*": operator.mul, "/": operator.floordiv}


class Part(Protocol):
    def dice(self) -> list[Die]: ...
    def value(self, shown: Shown) -> int: ...
    def weights(self) -> Weights: ...


@cached(1024)
def weights_of(part: Part) -> Weights:
    """A part's distribution. If it is too large, the error carries the part."""
    try:
        return part.weights()
    except TooLarge as fault:
        raise TooLarge(*fault.args, part) from None


def _score(success: Comparison | None) -> Score:
    return success.passes if success else int


def _total(values: list[int], keeps: tuple[Keep, ...], success: Comparison | None) -> int:
    values.sort()
    return sum(_score(success)(values[rank]) for rank in kept_ranks(keeps, len(values)))


@cached(256)
def _one_die(die: Die, success: Comparison | None) -> Weights:
    """What one die scores, with all that it explodes into."""
    if not (die.explode or success):
        return die.standing()
    (again, stop), score = die.split(), _score(success)
    if not again.chances:
        return mapped(stop, score)
    if die.compounds or not success:
        return mapped(chained(again, stop), score)
    return chained(mapped(again, score), mapped(stop, score))


class Pool(NamedTuple):
    """Like dice: the sum of those that are kept, or how many of them succeed."""

    number: int
    die: Die
    keeps: tuple[Keep, ...] = ()
    success: Comparison | None = None

    def __str__(self) -> str:
        text = f"{self.number}{self.die}{''.join(map(str, self.keeps))}"
        return f"{text}{'cs' if text.endswith('!') else ''}{self.success}" if self.success else text

    def dice(self) -> list[Die]:
        return [self.die] * self.number

    def value(self, shown: Shown) -> int:
        values = [value for die in self.dice() for value in die.read(next(shown))]
        return _total(values, self.keeps, self.success)

    def weights(self) -> Weights:
        number, die, keeps, success = self
        if not (keeps or success or die.reroll or die.explode):
            return fair_dice(number, die.faces)
        if not keeps:
            return repeated(_one_die(die, success), number)
        again, stop = die.split()
        if again.chances and not die.compounds:
            return self._kept_with_further_dice(again, stop)
        return trimmed(
            kept_total([(_one_die(die, None), number)], kept_ranks(keeps, number), _score(success))
        )

    def _kept_with_further_dice(self, again: Weights, stop: Weights) -> Weights:
        """The table ends with `number` dice that did not explode, and some that did, all higher or all lower."""
        explodes = sum(again.chances.values())
        again, stop = mixture([(1 / explodes, again)]), mixture([(1 / (1 - explodes), stop)])
        shares, share = [], (1 - explodes) ** self.number
        for extra in count(1):
            shares.append(share)
            ratio = explodes * (self.number + extra - 1) / extra
            share *= ratio
            if ratio < 1 and share / (1 - ratio) <= CUT:
                break
            if extra * len(again.chances) > MOST_KEPT_FROM:
                raise TooLarge("explodes too often to keep or drop dice")
        parts, on_top = [], min(again.chances) > min(stop.chances)
        known: dict[tuple[bool, int, range], Weights] = {}
        for extra, chance in enumerate(shares):
            ranks, halves = kept_ranks(self.keeps, self.number + extra), []
            for exploded, size, start in (
                (True, extra, self.number * on_top),
                (False, self.number, extra * (not on_top)),
            ):
                key = exploded, size, range(max(0, ranks.start - start), min(size, ranks.stop - start))
                if key not in known:
                    known[key] = kept_total(
                        [(again if exploded else stop, size)], key[2], _score(self.success)
                    )
                halves.append(known[key])
            parts.append((chance, added(*halves)))
        return Weights(mixture(parts).chances, share / (1 - ratio))


class Group(NamedTuple):
    """Several rolls: the sum of those that are kept, or how many of them succeed."""

    rolls: tuple[Part, ...]
    keeps: tuple[Keep, ...] = ()
    success: Comparison | None = None

    def __str__(self) -> str:
        rolls = ", ".join(map(str, self.rolls))
        rolls = f"{{{rolls}}}" if self.rolls[1:] else f"({rolls})"
        return f"{rolls}{''.join(map(str, self.keeps))}{self.success or ''}"

    def dice(self) -> list[Die]:
        return [die for roll in self.rolls for die in roll.dice()]

    def value(self, shown: Shown) -> int:
        return _total([roll.value(shown) for roll in self.rolls], self.keeps, self.success)

    def weights(self) -> Weights:
        kinds = [(weights_of(roll), number) for roll, number in Counter(self.rolls).items()]
        return kept_total(kinds, kept_ranks(self.keeps, len(self.rolls)), _score(self.success))


class Product(NamedTuple):
    """One roll times another, or divided by it and rounded down."""

    left: Part
    sign: str
    right: Part

    def __str__(self) -> str:
        sides = map(str, (self.left, self.right))
        return self.sign.join(side if side.isalnum() else f"({side})" for side in sides)

    def dice(self) -> list[Die]:
        return self.left.dice() + self.right.dice()

    def value(self, shown: Shown) -> int:
        return int(_OPERATIONS[self.sign](self.left.value(shown), self.right.value(shown)))

    def weights(self) -> Weights:
        return combined(weights_of(self.left), weights_of(self.right), _OPERATIONS[self.sign])
