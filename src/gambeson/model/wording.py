"""Figures and fields as they read in a sentence.

A page names things otherwise than the shell, so a sentence made with these must not be kept in a cache.
"""

from collections.abc import Mapping, Sequence

from gambeson.names import naming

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
    """A field in the middle of a sentence: `tn`, or on a page `target number`."""
    return naming().field(name)


def label_text(name: str) -> str:
    """A field at the head of a line or a column: as it is typed, or its label."""
    return naming().label(name)


def control(name: str) -> str:
    """A field, `rule.NAME` or `roll.NAME` that the user is told to fill: as it is typed, or its label in quotes."""
    return naming().control(name)


def value_text(value: object) -> str:
    """A field's value, such as an item of gear or a list of them."""
    return naming().value(value)


def choice_text(value: str) -> str:
    """One of a field's choices, in the middle of a sentence."""
    return naming().choice(value)


def advice(in_shell: str, on_page: str = "") -> str:
    """What to do next, where that differs between a command and a page."""
    return naming().advice(in_shell, on_page)


def switches_text(switches: Mapping[str, object]) -> str:
    """`wear=none, scatter=off`."""
    return ", ".join(naming().switch(name, value) for name, value in switches.items())


def listed(values: Mapping[str, object]) -> str:
    """`body 5, hardened, armour 5/3`."""
    return ", ".join(naming().pair(name, value) for name, value in values.items())


def joined(values: Sequence[object], most: int = 3) -> str:
    """`a, b and c`, or `a, b, c and 4 more`."""
    texts = [value_text(value) for value in values]
    if len(texts) > most + 1:
        texts[most:] = [f"{len(texts) - most} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))
