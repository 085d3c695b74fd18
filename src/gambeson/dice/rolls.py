"""Rolls as immutable values. Each knows its odds, how it is thrown, and how its faces are read."""

from bisect import bisect
from itertools import accumulate
from math import comb
from random import Random
from typing import Any, NamedTuple, Protocol

from gambeson.caches import cached
from gambeson.names import counted

Chances = tuple[tuple[Any, float], ...]
Faces = list[tuple[int, ...]]  # one entry a die: its face, then its re-rolls
Terms = tuple[tuple[int, int], ...]  # (count, sides); a negative count subtracts

FUMBLE = -1


class Distribution(NamedTuple):
    """Each result with its chance, and the chance of the endless tail that was cut off."""

    chances: Chances
    omitted: float = 0.0


class Roll(Protocol):
    """Anything that a rule can ask for. It is hashable, and `str` says it in words."""

    def distribution(self) -> Distribution:
        """The odds of each useful result."""

    def size(self) -> int:
        """How many dice are picked up."""

    def throw(self, random: Random) -> Faces:
        """Roll the dice."""

    def read(self, faces: Faces) -> int:
        """The number that a player would call out. Raises ValueError for faces the dice cannot show."""

    def result(self, called: int) -> int:
        """The useful result of a called number. Raises ValueError if the dice cannot give it."""


class Successes(NamedTuple):
    """Six-sided dice against a target number; above 6, a 6 is rolled again and added."""

    dice: int
    tn: int
    fumbles: bool = False  # whether all ones gives FUMBLE

    def __str__(self) -> str:
        return f"{counted(self.dice, 'die', 'dice')} at TN {self.tn}"

    @cached(4096)
    def distribution(self) -> Distribution:
        count, tn, fumbles = self
        sixes, rest = divmod(max(tn, 1) - 1, 6)
        ways = 6 ** (sixes + 1)
        good = 6 - rest
        whole = ways**count
        weights = [(k, comb(count, k) * good**k * (ways - good) ** (count - k)) for k in range(count + 1)]
        if fumbles and count:
            ones, scored = whole // 6**count, 0 if tn > 1 else count
            weights[scored] = (scored, weights[scored][1] - ones)
            weights.insert(0, (FUMBLE, ones))
        return Distribution(tuple([(k, chance) for k, weight in weights if (chance := weight / whole)]))

    def size(self) -> int:
        return self.dice

    def throw(self, random: Random) -> Faces:
        faces = []
        for _ in range(self.dice):
            die = [random.randint(1, 6)]
            while die[-1] == 6 and sum(die) < self.tn:
                die.append(random.randint(1, 6))
            faces.append(tuple(die))
        return faces

    def read(self, faces: Faces) -> int:
        for die in faces:
            if not 1 <= die[-1] <= 6 or any(face != 6 for face in die[:-1]):
                raise ValueError("each die shows 1 to 6, and only a 6 is rolled again, as in 6+3")
            if die[-1] == 6 and sum(die) + 1 < self.tn:
                raise ValueError(f"at TN {self.tn} a 6 is rolled again: type both, as in 6+3")
        if self.fumbles and faces and all(die == (1,) for die in faces):
            return FUMBLE
        # A re-roll shows at least 1, so a bare 6 already makes TN 7.
        return sum(sum(die) + (die[-1] == 6) >= self.tn for die in faces)

    def result(self, called: int) -> int:
        if not (FUMBLE if self.fumbles else 0) <= called <= self.dice:
            raise ValueError(f"{counted(self.dice, 'die', 'dice')} can give 0 to {self.dice} successes")
        return called


class Total(NamedTuple):
    """The sum of some dice."""

    terms: Terms

    def __str__(self) -> str:
        return terms_text(self.terms)

    def distribution(self) -> Distribution:
        return Distribution(_total_chances(self.terms))

    def size(self) -> int:
        return sum(abs(count) for count, _ in self.terms)

    def throw(self, random: Random) -> Faces:
        return [(random.randint(1, sides),) for count, sides in self.terms for _ in range(abs(count))]

    def read(self, faces: Faces) -> int:
        dice = [(sides, 1 if count > 0 else -1) for count, sides in self.terms for _ in range(abs(count))]
        for (sides, _), die in zip(dice, faces, strict=True):
            if len(die) > 1:
                raise ValueError("these dice are not rolled again: separate them with commas")
            if not 1 <= die[0] <= sides:
                raise ValueError(f"a d{sides} cannot show {die[0]}")
        return sum(sign * die[0] for (_, sign), die in zip(dice, faces, strict=True))

    def result(self, called: int) -> int:
        low = sum(min(count, count * sides) for count, sides in self.terms)
        high = sum(max(count, count * sides) for count, sides in self.terms)
        if not low <= called <= high:
            raise ValueError(f"{self} gives {low} to {high}, before any modifier")
        return called


class Reaches(NamedTuple):
    """How many of some numbers a roll reaches."""

    roll: Roll
    needs: tuple[int, ...]

    def __str__(self) -> str:
        return str(self.roll)

    @cached(4096)
    def distribution(self) -> Distribution:
        chances, omitted = self.roll.distribution()
        needs = sorted(self.needs)
        shares = [0.0] * (len(needs) + 1)
        for value, chance in chances:
            shares[bisect(needs, value)] += chance
        found = [(reached, share) for reached, share in enumerate(shares) if share]
        # A sure result is exactly 1, whatever the sum was rounded to.
        return Distribution(tuple(found) if found[1:] else ((found[0][0], 1.0 - omitted),), omitted)

    def size(self) -> int:
        return self.roll.size()

    def throw(self, random: Random) -> Faces:
        return self.roll.throw(random)

    def read(self, faces: Faces) -> int:
        return self.roll.read(faces)

    def result(self, called: int) -> int:
        total = self.roll.result(called)
        return sum(total >= need for need in self.needs)


def terms_text(terms: Terms) -> str:
    return "".join(f"{count:+}d{sides}" for count, sides in terms).lstrip("+")


@cached(512)
def _total_ways(terms: Terms) -> tuple[int, list[int]]:
    """The lowest total, and the ways to roll each total from there up."""
    low, ways = 0, [1]
    for count, sides in terms:
        low += min(count, count * sides)
        pad = [0] * (sides - 1)
        for _ in range(abs(count)):
            running = [0, *pad, *accumulate(ways + pad)]
            ways = [upto - before for before, upto in zip(running, running[sides:], strict=False)]
    return low, ways


@cached(512)
def _total_chances(terms: Terms) -> Chances:
    low, ways = _total_ways(terms)
    whole = sum(ways)
    return tuple([(total, way / whole) for total, way in enumerate(ways, low)])
