"""Figures and fields as they read in a sentence."""

from collections.abc import Mapping, Sequence

from gambeson.names import spoken_value

_TIE = 1e-11  # an exact half rounds up, whichever side of it the floats fall


def percent_text(chance: float, places: int = 1) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    least = 0.1 ** (places + 2)
    if 0 < chance < least / 2:
        return f"<{least:.{places}%}"
    return (
        f">{1 - least:.{places}%}" if 1 - least / 2 <= chance < 1 - 1e-12 else f"{chance + _TIE:.{places}%}"
    )


def mean_text(value: float, places: int = 2) -> str:
    """A vast number gets only the digits that mean something."""
    return f"{value:.{places}e}".replace("e+", "e") if abs(value) >= 1e9 else f"{value + _TIE:,.{places}f}"


def words(name: str) -> str:
    return name.replace("_", " ")


def listed(values: Mapping[str, object]) -> str:
    """`body 5, hardened, armour 5/3`."""
    return ", ".join(
        words(name) if value is True else f"{words(name)} {spoken_value(value)}"
        for name, value in values.items()
    )


def joined(values: Sequence[object], most: int = 3) -> str:
    """`a, b and c`, or `a, b, c and 4 more`."""
    texts = [spoken_value(value) for value in values]
    if len(texts) > most + 1:
        texts[most:] = [f"{len(texts) - most} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))
