"""Lengths of time, as the game master types and reads them."""

import re

from gambeson.errors import InputError, LimitError
from gambeson.names import counted, quoted

LONGEST_WAIT = 365 * 86_400

_UNITS = {"days": 86_400, "hours": 3600, "hrs": 3600, "minutes": 60, "mins": 60, "seconds": 1, "secs": 1}
_SPAN = re.compile(r"(\d{1,9})\s*([a-z]+)[\s,]*", re.ASCII)


def read_duration(text: object, turn: int, field: str = "time") -> int:
    """`10m`, `2 hours`, `1h 30m` or `5 turns`, in seconds."""
    tidy, units = str(text).strip().lower(), _UNITS | {"turns": turn, "rounds": turn}
    spans = [
        (int(number), next((size for name, size in units.items() if name.startswith(unit)), 0))
        for number, unit in _SPAN.findall(tidy)
    ]
    seconds = sum(number * size for number, size in spans)
    if _SPAN.sub("", tidy) or not seconds or not all(size for _, size in spans):
        raise InputError(
            field, f"{quoted(text)} is not a length of time. Write it like 5 turns, 10m or 2h 30m."
        )
    if seconds > LONGEST_WAIT:
        raise LimitError(field, "is longer than the limit of 365 days.")
    return seconds


def duration_text(seconds: int) -> str:
    """`1 hour 30 minutes`, from 5400."""
    parts = []
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        number, seconds = divmod(seconds, size)
        parts += [counted(number, unit)] if number else []
    return " ".join(parts)


def time_left(seconds: int, turn: int) -> str:
    """In turns while they are few, as a duration that can be read back."""
    turns, over = divmod(seconds, turn)
    return counted(turns, "turn") if turns <= 20 and not over else duration_text(seconds)
