"""Damage codes, wound levels, and the arithmetic that the rules do on ratings."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from gambeson.caches import cached
from gambeson.errors import InputError, LimitError
from gambeson.names import plain_dashes, quoted

# The barrier article rounds down once, at the very end, so halves are carried until then.
Number = int | Fraction

UNHURT, LIGHT, MODERATE, SERIOUS, DEADLY = range(5)
LETTERS = ("L-1", "L", "M", "S", "D")
WOUNDS = ("no wound", "Light", "Moderate", "Serious", "Deadly")
BOXES = (0, 1, 3, 6, 10)
TRACK = 10
LOWEST_TN, USUAL_TN = 2, 4
MOST_POWER = MOST_RATING = 200
MOST_DICE = 50

_CODE = re.compile(r"(\d{1,9})\s*([lmsd])\s*(\(f\)|f)?\s*(stun|\(stun\))?", re.ASCII)
_DAMAGE = re.compile(
    r"\(?\s*(str\.?\s*min\.?|str|force|f)\s*(?:([+-])\s*(\d{1,2}))?\s*\)?\s*([lmsd].*)", re.ASCII
)
_DRAIN = re.compile(r"f/2([+-]\d{1,2})?([lmsd])", re.ASCII)
_SCALE = re.compile(r"([x*/+-]?)\s*(\d{1,2}(?:\.\d{1,2})?)", re.ASCII)


class Code(NamedTuple):
    power: int
    level: int
    flechette: bool = False  # marked (f); `level` is then the one without the flechette's rise
    stun: bool = False

    def __str__(self) -> str:
        letter = LETTERS[self.level + self.flechette]
        return f"{self.power}{letter}{'(f)' if self.flechette else ''}{' Stun' if self.stun else ''}"


@cached(1024)
def read_code(field: str, text: str) -> Code:
    found = _CODE.fullmatch(text.lower())
    if not found or not int(found[1]):
        raise InputError(field, f"{quoted(text)} is not a damage code. Write it like 9M, 10D(f) or 12M stun.")
    if int(found[1]) > MOST_POWER:
        raise LimitError(field, f"{quoted(text)} is past the limit of Power {MOST_POWER}.")
    flechette = bool(found[3])
    return Code(int(found[1]), LETTERS.index(found[2].upper()) - flechette, flechette, bool(found[4]))


class Damage(NamedTuple):
    """A damage code as a book prints it. With `adds_to`, the code's Power is added to that field."""

    code: Code
    adds_to: Literal["strength", "force"] | None = None


@cached(1024)
def read_damage(field: str, text: str) -> Damage | None:
    """`9M`, `(STR+3)M` or `(F)S`. None for text that does not begin as a code does."""
    if text[:1].isdigit():
        return Damage(read_code(field, text))
    found = _DAMAGE.fullmatch(plain_dashes(text).lower())
    if not found or not _CODE.fullmatch(f"1{found[4]}"):
        return None
    code = read_code(field, f"1{found[4]}")._replace(power=int(f"{found[2] or ''}{found[3] or 0}"))
    return Damage(code, "strength" if found[1].startswith("str") else "force")


class Drain(NamedTuple):
    modifier: int  # added to half the Force
    level: int


@cached(256)
def read_drain(field: str, text: str) -> Drain:
    found = _DRAIN.fullmatch(re.sub(r"[\s()\[\]]", "", plain_dashes(text).lower().replace("\u00f7", "/")))
    if not found:
        raise InputError(field, f"{quoted(text)} is not a Drain code. Write it like (F/2)S or (F/2+1)M.")
    return Drain(int(found[1] or 0), LETTERS.index(found[2].upper()))


def wound_of(boxes: int) -> int:
    """The wound level that a track with this many boxes shows."""
    return (boxes >= 1) + (boxes >= 3) + (boxes >= 6) + (boxes >= TRACK)


def wound_modifier(physical: int, stun: int) -> int:
    return min(SERIOUS, wound_of(physical)) + min(SERIOUS, wound_of(stun))


def divided(number: Number, by: int) -> Number:
    whole, rest = divmod(number, by)
    return Fraction(number, by) if rest else whole


def shortened(base: Number, count: int) -> int:
    """The base time over the successes, to the nearest unit with halves up."""
    return max(1, (Fraction(base, count) + Fraction(1, 2)) // 1)


class Scale(NamedTuple):
    """What a kind of attack does to a rating: x2, /2, +2 or -2."""

    times: int = 1
    over: int = 1
    plus: int = 0

    def of(self, rating: int) -> Number:
        # No armour stays no armour, even for a round that adds to the rating.
        return max(0, divided(rating * self.times, self.over) + self.plus) if rating else 0

    def __str__(self) -> str:
        if self.plus:
            return f"{'+' if self.plus > 0 else '-'} {abs(self.plus)}"
        return f"/ {self.over}" if self.times == 1 < self.over else f"x {self.times / self.over:g}"


@cached(256)
def read_scale(field: str, text: str) -> Scale:
    found = _SCALE.fullmatch(plain_dashes(text).lower().replace("\u00d7", "x").replace(",", "."))
    number = (Fraction if "." in found[2] else int)(found[2]) if found else 0
    if not found or not number or (found[1] in ("+", "-") and number.denominator > 1):
        raise InputError(field, f"{quoted(text)} is not a multiplier. Write it like x2, /2, x0.75, +2 or -2.")
    if found[1] in ("+", "-"):
        return Scale(plus=int(found[1] + str(number)))
    times, over = number.as_integer_ratio()
    return Scale(over, times) if found[1] == "/" else Scale(times, over)


class Sum:
    """A total that can be read out term by term: `18 - 12 armour - 3 Body = 3`."""

    __slots__ = ("terms", "total")

    def __init__(self, start: Number, why: str = "") -> None:
        self.total = start
        self.terms = [(start, why)]

    def add(self, amount: Number, why: str) -> None:
        if amount:
            self.total += amount
            self.terms.append((amount, why))

    @property
    def tn(self) -> int:
        return max(LOWEST_TN, self.total // 1)

    def __str__(self) -> str:
        first, *rest = self.terms
        words = [f"{float(first[0]):g} {first[1]}".strip()]
        words += [f"{'+' if amount > 0 else '-'} {abs(float(amount)):g} {why}" for amount, why in rest]
        return " ".join(words) + (f" = {float(self.total):g}" if rest else "")

    def as_tn(self) -> "AsTN":
        return AsTN(self)


class AsTN(NamedTuple):
    working: Sum

    def __str__(self) -> str:
        tn = self.working.tn
        return str(self.working) + ("" if tn == self.working.total else f", so {tn}")
