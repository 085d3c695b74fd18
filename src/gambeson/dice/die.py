"""One die, with its re-rolls and explosions."""

import operator
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from gambeson.dice.weights import Weights

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
FUDGE = 0  # in place of a number of sides


class Comparison(NamedTuple):
    sign: str
    number: int

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    def passes(self, value: int) -> int:
        return int(COMPARISONS[self.sign](value, self.number))


class Die(NamedTuple):
    """A re-roll replaces a throw, and applies to the further throws of an explosion too."""

    sides: int
    reroll: Comparison | None = None
    once: bool = False  # whether a re-roll stands, whatever it shows
    explode: Comparison | None = None
    compounds: bool = False  # whether further throws add onto this die, or are dice of their own

    def __str__(self) -> str:
        text = "dF" if self.sides == FUDGE else f"d{self.sides}"
        if self.reroll:
            text += ("ro" if self.once else "rr") + str(self.reroll).removeprefix("=")
        if self.explode:
            text += "!!" if self.compounds else "!"
            text += "" if self.explode == ("=", self.sides) else str(self.explode).removeprefix("=")
        return text

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.sides == FUDGE else range(1, self.sides + 1)

    def standing(self) -> Weights:
        """The odds of one throw, after any re-rolls."""
        faces = self.faces
        if not self.reroll:
            return Weights(dict.fromkeys(faces, 1 / len(faces)))
        stand = [face for face in faces if not self.reroll.passes(face)]
        if not self.once:
            return Weights(dict.fromkeys(stand, 1 / len(stand)))
        size, again = len(faces), len(faces) - len(stand)
        return Weights(dict.fromkeys(faces, again / size**2) | dict.fromkeys(stand, (size + again) / size**2))

    def split(self) -> tuple[Weights, Weights]:
        """`standing`, parted into the faces that explode and those that do not."""
        again, stop = Weights({}), Weights({})
        for face, chance in self.standing().chances.items():
            (again if self.explode and self.explode.passes(face) else stop).chances[face] = chance
        return again, stop

    def follows(self, face: int, before: str) -> str:
        """What comes after a face: `r` for a re-roll, `+` for a further throw, or nothing."""
        if self.reroll and self.reroll.passes(face) and not (self.once and before == "r"):
            return "r"
        return "+" if self.explode and self.explode.passes(face) else ""

    def throw(self, random: Random) -> tuple[int, ...]:
        faces, shown, mark = self.faces, [], "+"
        while mark:
            shown.append(random.randint(faces[0], faces[-1]))
            mark = self.follows(shown[-1], mark)
        return tuple(shown)

    def marks(self, shown: tuple[int, ...]) -> list[str]:
        """What follows each face. Raises ValueError for faces that this die cannot show in this order."""
        marks = ["+"]
        for face in shown:
            if not marks[-1]:
                raise ValueError(f"a {self} is not rolled again there: separate dice with commas")
            if face not in self.faces:
                raise ValueError(f"a {self} cannot show {face}")
            marks.append(self.follows(face, marks[-1]))
        if marks[-1]:
            raise ValueError(
                f"a {self} is rolled again on {shown[-1]}: type both, as in {shown[-1]}{marks[-1]}1"
            )
        return marks[1:]

    def read(self, shown: tuple[int, ...]) -> list[int]:
        """The dice that these faces leave on the table."""
        stand = [face for face, mark in zip(shown, self.marks(shown), strict=True) if mark != "r"]
        return [sum(stand)] if self.compounds else stand

    def written(self, shown: tuple[int, ...]) -> str:
        return "".join(f"{face}{mark}" for face, mark in zip(shown, self.marks(shown), strict=True))
