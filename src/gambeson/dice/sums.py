"""A whole roll in players' notation: its parts added up, and a flat modifier."""

from functools import reduce
from random import Random
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.dice.die import Die
from gambeson.dice.parts import Part, Pool, Shown, weights_of
from gambeson.dice.rolls import Distribution, Faces, Terms
from gambeson.dice.weights import TooLarge, Weights, added, mapped, sure
from gambeson.errors import LimitError

_FAR_TAIL = 1e-9  # past a value this rare, a missing one may only have been cut


class Sum(NamedTuple):
    """The number that a player calls out is the natural total: the dice, without `flat`."""

    parts: tuple[tuple[int, Part], ...]  # each with its sign, 1 or -1
    flat: int = 0

    def __str__(self) -> str:
        text = "".join(f"{'+' if sign > 0 else '-'}{part}" for sign, part in self.parts)
        if text.startswith("-") and "/" in text:  # the division comes before the minus
            text = f"0{text}"
        return (f"{text}{self.flat:+}" if self.flat or not text else text).removeprefix("+")

    def plus(self, other: "Sum", sign: int = 1) -> "Sum":
        parts = other.parts if sign > 0 else tuple([(-each, part) for each, part in other.parts])
        return Sum(self.parts + parts, self.flat + sign * other.flat)

    def times(self, times: int) -> "Sum":
        """This roll made several times over, modifier and all."""
        parts: list[tuple[int, Part]] = []
        for sign, part in self.parts:
            if isinstance(part, Pool) and not part.keeps:
                parts.append((sign, Pool(part.number * times, *part[1:])))
            else:
                parts += [(sign, part)] * times
        return Sum(tuple(parts), self.flat * times)

    def with_more_dice(self, extra: int) -> "Sum | None":
        """With more of its first dice, if those are simply added up."""
        sign, first = self.parts[0] if self.parts else (0, None)
        if sign < 0 or not isinstance(first, Pool) or first.keeps:
            return None
        return Sum(((sign, Pool(first.number + extra, *first[1:])), *self.parts[1:]), self.flat)

    def dice(self) -> list[Die]:
        return [die for _, part in self.parts for die in part.dice()]

    def value(self, shown: Shown) -> int:
        return sum(sign * part.value(shown) for sign, part in self.parts) + self.flat

    def weights(self) -> Weights:
        each = [
            weights_of(part) if sign > 0 else mapped(weights_of(part), int.__neg__)
            for sign, part in self.parts
        ]
        return reduce(added, [*each, sure(self.flat)] if self.flat or not each else each)

    @cached(1024)
    def distribution(self) -> Distribution:
        try:
            chances, omitted = self.weights()
        except TooLarge as fault:
            cause, part, *_ = (*fault.args, self)
            where = f"{part} in {self}" if str(part) != str(self) else str(self)
            raise LimitError(None, f"{where} {cause}. Use fewer or smaller dice.") from None
        return Distribution(
            tuple([(value, p) for value in sorted(chances) if (p := chances[value])]), omitted
        )

    def size(self) -> int:
        return len(self.dice())

    def throw(self, random: Random) -> Faces:
        return [die.throw(random) for die in self.dice()]

    def read(self, faces: Faces) -> int:
        return self.value(iter(faces)) - self.flat

    def written(self, faces: Faces) -> list[str]:
        return [die.written(shown) for die, shown in zip(self.dice(), faces, strict=False)]

    def check(self, called: int) -> None:
        natural = Sum(self.parts)
        chances, omitted = natural.distribution()
        nearest, chance = min(chances, key=lambda pair: abs(pair[0] - called))
        if nearest == called or (omitted and chance < _FAR_TAIL):
            return
        (low, first), (high, last) = chances[0], chances[-1]
        if low < called < high:
            raise ValueError(f"{natural} cannot give {called}, before any modifier")
        endless = [bool(omitted) and end < _FAR_TAIL for end in (first, last)]
        span = f"{high} or less" if endless[0] else f"{low} or more" if endless[1] else f"{low} to {high}"
        raise ValueError(f"{natural} gives {span}, before any modifier")

    def result(self, called: int) -> int:
        return called + self.flat


@cached(1024)
def plain_dice(terms: Terms) -> Sum:
    """The sum of ordinary dice, from (count, sides) pairs."""
    return Sum(tuple([(-1 if count < 0 else 1, Pool(abs(count), Die(sides))) for count, sides in terms]))
