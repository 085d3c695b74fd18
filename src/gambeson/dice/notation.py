"""Dice as people write them: `2d10+3`, `D8 + 1d6 - 1`."""

import re
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.dice.rolls import Terms, terms_text
from gambeson.errors import InputError, LimitError
from gambeson.names import plain_dashes, quoted

MOST_DICE, MOST_SIDES, MOST_FLAT = 50, 100, 1000

_PART = r"(?:\d{0,9}d\d{1,9}|\d{1,9})"
_WHOLE = re.compile(rf"{_PART}(?:\s*[+-]\s*{_PART})*", re.ASCII)
_TERM = re.compile(r"([+-]?)\s*(?:(\d*)d(\d+)|(\d+))")
_STARTS_LIKE_DICE = re.compile(r"[+-]?\s*(d\s*)?\d", re.IGNORECASE)


class DiceCode(NamedTuple):
    terms: Terms
    flat: int

    def __str__(self) -> str:
        if not self.terms:
            return str(self.flat)
        return terms_text(self.terms) + (f"{self.flat:+}" if self.flat else "")


def looks_like_dice(text: str) -> bool:
    return _STARTS_LIKE_DICE.match(text) is not None


@cached(1024)
def read_dice(field: str, text: str) -> DiceCode:
    """Read the whole of `text`, or refuse it."""
    tidy = plain_dashes(text).lower().strip()
    if not _WHOLE.fullmatch(tidy):
        raise InputError(field, f"{quoted(text)} is not a dice code. Write it like 2d10+3 or d8+1d6-1.")
    terms, flat = [], 0
    for sign, count, sides, number in _TERM.findall(tidy):
        if number:
            flat += int(sign + number)
        elif int(count or 1) and int(sides):
            terms.append((int(sign + (count or "1")), int(sides)))
        else:
            raise InputError(
                field, f"{quoted(text)} needs at least one die, of at least one side, as in 1d6."
            )
    if (
        sum(abs(count) for count, _ in terms) > MOST_DICE
        or any(sides > MOST_SIDES for _, sides in terms)
        or abs(flat) > MOST_FLAT
    ):
        limit = f"{MOST_DICE} dice of {MOST_SIDES} sides, plus or minus {MOST_FLAT}"
        raise LimitError(field, f"{quoted(text)} is past the limit of {limit}.")
    return DiceCode(tuple(terms), flat)
