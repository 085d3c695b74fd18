"""The odds of a roll, apart from any game."""

from dataclasses import dataclass

from gambeson.dice.notation import read_roll
from gambeson.errors import InputError, LimitError
from gambeson.model.answers import Shown, Spread


@dataclass
class Chances(Spread, Shown):
    roll: str  # as understood
    omitted: float  # the chance that was cut from dice that can explode without end


def chances(roll: str) -> Chances:
    """The exact odds of any roll in players' notation, such as `4d6kh3`."""
    if not isinstance(roll, str | int) or roll == "":
        raise InputError("roll", "is needed, as text such as 4d6kh3.")
    read = read_roll("roll", str(roll))
    try:
        found, omitted = read.distribution()
    except LimitError as fault:
        raise LimitError("roll", fault.cause) from None
    return Chances(sum([value * chance for value, chance in found]), dict(found), str(read), omitted)
