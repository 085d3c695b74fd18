"""Rolls as immutable values. Each knows its odds, how it is thrown, and how its faces are read."""

from bisect import bisect
from math import comb
from random import Random
from typing import Any, NamedTuple, Protocol

from gambeson.caches import cached
from gambeson.names import counted

Chances = tuple[tuple[Any, float], ...]
Faces = list[tuple[int, ...]]  # one entry a die: its face, then its re-rolls
Terms = tuple[tuple[int, int], ...]  # (count, sides); a negative count subtracts

FUMBLE = -1
_MOST_BIASED = 200  # rolls in one action that `any_result` makes up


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

    def written(self, faces: Faces) -> list[str]:
        """Each die as it would be typed."""

    def check(self, called: int) -> None:
        """Raise ValueError if the dice cannot give this number."""

    def result(self, called: int) -> int:
        """The useful result of a called number."""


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

    def written(self, faces: Faces) -> list[str]:
        return ["+".join(map(str, die)) for die in faces]

    def check(self, called: int) -> None:
        if not (FUMBLE if self.fumbles else 0) <= called <= self.dice:
            raise ValueError(f"{counted(self.dice, 'die', 'dice')} can give 0 to {self.dice} successes")

    def result(self, called: int) -> int:
        return called


class Failures(Successes):
    """The same dice, where each that reaches the number is something lost."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{counted(self.dice, 'die', 'dice')}, failing on {self.tn}{'+' * (self.tn < 6)}"

    def check(self, called: int) -> None:
        if not 0 <= called <= self.dice:
            raise ValueError(f"{counted(self.dice, 'die', 'dice')} can give 0 to {self.dice} failures")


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

    def written(self, faces: Faces) -> list[str]:
        return self.roll.written(faces)

    def check(self, called: int) -> None:
        self.roll.check(called)

    def result(self, called: int) -> int:
        total = self.roll.result(called)
        return sum(total >= need for need in self.needs)


def any_result(roll: Roll, random: Random, made: int) -> int:
    """A rare result as often as a common one, to try every branch of a rule. `made` rolls came before it."""
    if made >= _MOST_BIASED:  # or a rule that rolls on at a rare result might never end
        return roll.result(roll.read(roll.throw(random)))
    chances = roll.distribution().chances
    return int(random.choice((chances[0], chances[-1], random.choice(chances)))[0])
