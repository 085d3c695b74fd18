"""The kinds of roll that a rule can ask for, each by its useful result."""

from abc import ABC, abstractmethod
from itertools import accumulate
from math import comb
from random import Random
from typing import Any

from gambeson.caches import cached
from gambeson.names import counted

Chances = tuple[tuple[Any, float], ...]
Faces = list[tuple[int, ...]]  # one entry a die: its face, then its re-rolls
Terms = tuple[tuple[int, int], ...]  # (count, sides); a negative count subtracts

FUMBLE = -1


class Roll(ABC):
    """How a roll is thrown and read. `shape` is whatever the rule passed to describe it."""

    @abstractmethod
    def chances(self, shape: Any) -> Chances:
        """Each useful result and its chance."""

    @abstractmethod
    def throw(self, shape: Any, random: Random) -> Faces: ...

    @abstractmethod
    def size(self, shape: Any) -> int:
        """How many dice are thrown."""

    @abstractmethod
    def read(self, shape: Any, faces: Faces) -> int:
        """The number that a player would call out. Raises ValueError for faces the dice cannot show."""

    @abstractmethod
    def result(self, shape: Any, called: int) -> int:
        """The useful result of a called number. Raises ValueError if the dice cannot give it."""


class Successes(Roll):
    """Six-sided dice against a target number; above 6, a 6 is rolled again and added."""

    def chances(self, shape: tuple[int, int, bool]) -> Chances:
        return _success_chances(*shape)

    def size(self, shape: tuple[int, int, bool]) -> int:
        return shape[0]

    def throw(self, shape: tuple[int, int, bool], random: Random) -> Faces:
        count, tn, _ = shape
        faces = []
        for _ in range(count):
            die = [random.randint(1, 6)]
            while die[-1] == 6 and sum(die) < tn:
                die.append(random.randint(1, 6))
            faces.append(tuple(die))
        return faces

    def read(self, shape: tuple[int, int, bool], faces: Faces) -> int:
        _, tn, fumbles = shape
        for die in faces:
            if not 1 <= die[-1] <= 6 or any(face != 6 for face in die[:-1]):
                raise ValueError("each die shows 1 to 6, and only a 6 is rolled again, as in 6+3")
            if die[-1] == 6 and sum(die) + 1 < tn:
                raise ValueError(f"at TN {tn} a 6 is rolled again: type both, as in 6+3")
        if fumbles and faces and all(die == (1,) for die in faces):
            return FUMBLE
        # A re-roll shows at least 1, so a bare 6 already makes TN 7.
        return sum(sum(die) + (die[-1] == 6) >= tn for die in faces)

    def result(self, shape: tuple[int, int, bool], called: int) -> int:
        count, _, fumbles = shape
        if not (FUMBLE if fumbles else 0) <= called <= count:
            raise ValueError(f"{counted(count, 'die', 'dice')} can give 0 to {count} successes")
        return called


class Total(Roll):
    """The sum of some dice."""

    def chances(self, shape: Terms) -> Chances:
        return _total_chances(shape)

    def size(self, shape: Terms) -> int:
        return sum(abs(count) for count, _ in shape)

    def throw(self, shape: Terms, random: Random) -> Faces:
        return [(random.randint(1, sides),) for count, sides in shape for _ in range(abs(count))]

    def read(self, shape: Terms, faces: Faces) -> int:
        dice = [(sides, 1 if count > 0 else -1) for count, sides in shape for _ in range(abs(count))]
        for (sides, _), die in zip(dice, faces, strict=True):
            if len(die) > 1:
                raise ValueError("these dice are not rolled again: separate them with commas")
            if not 1 <= die[0] <= sides:
                raise ValueError(f"a d{sides} cannot show {die[0]}")
        return sum(sign * die[0] for (_, sign), die in zip(dice, faces, strict=True))

    def result(self, shape: Terms, called: int) -> int:
        low = sum(min(count, count * sides) for count, sides in shape)
        high = sum(max(count, count * sides) for count, sides in shape)
        if not low <= called <= high:
            raise ValueError(f"{terms_text(shape)} gives {low} to {high}, before any modifier")
        return called


class Reaches(Roll):
    """How many of some numbers the sum of the dice reaches."""

    def chances(self, shape: tuple[Terms, tuple[int, ...]]) -> Chances:
        return _reach_chances(*shape)

    def size(self, shape: tuple[Terms, tuple[int, ...]]) -> int:
        return TOTAL.size(shape[0])

    def throw(self, shape: tuple[Terms, tuple[int, ...]], random: Random) -> Faces:
        return TOTAL.throw(shape[0], random)

    def read(self, shape: tuple[Terms, tuple[int, ...]], faces: Faces) -> int:
        return TOTAL.read(shape[0], faces)

    def result(self, shape: tuple[Terms, tuple[int, ...]], called: int) -> int:
        total = TOTAL.result(shape[0], called)
        return sum(total >= need for need in shape[1])


SUCCESSES, TOTAL, REACHES = Successes(), Total(), Reaches()


def terms_text(terms: Terms) -> str:
    return "".join(f"{count:+}d{sides}" for count, sides in terms).lstrip("+")


@cached(4096)
def _success_chances(count: int, tn: int, fumbles: bool) -> Chances:
    sixes, rest = divmod(tn - 1, 6)
    ways = 6 ** (sixes + 1)
    good = 6 - rest
    whole = ways**count
    weights = [(k, comb(count, k) * good**k * (ways - good) ** (count - k)) for k in range(count + 1)]
    if fumbles and count:
        ones = whole // 6**count
        weights[:1] = [(FUMBLE, ones), (0, weights[0][1] - ones)]
    return tuple((k, chance) for k, weight in weights if (chance := weight / whole))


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


@cached(4096)
def _reach_chances(terms: Terms, needs: tuple[int, ...]) -> Chances:
    low, ways = _total_ways(terms)
    whole = sum(ways)
    chances, start = [], 0
    for reached, need in enumerate([*sorted(needs), low + len(ways)]):
        end = max(0, need - low)
        if share := sum(ways[start:end]):
            chances.append((reached, share / whole))
        start = end
    return tuple(chances)
