"""Figures and fields as they read in a sentence."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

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


class Naming:
    """What a sentence calls fields, values and switches. This one calls them as they are typed."""

    def field(self, name: str) -> str:
        return name.replace("_", " ")

    def value(self, value: object) -> str:
        return spoken_value(value)

    def pair(self, name: str, value: object) -> str:
        return self.field(name) if value is True else f"{self.field(name)} {self.value(value)}"

    def switch(self, name: str, value: object) -> str:
        return f"{name}={spoken_value(value)}"


_NAMING = ContextVar("naming", default=Naming())  # noqa: B039 - it holds no state


@contextmanager
def named_by(naming: Naming) -> Iterator[None]:
    """Like a locale: the sentences made within it use these names."""
    token = _NAMING.set(naming)
    try:
        yield
    finally:
        _NAMING.reset(token)


def words(name: str) -> str:
    return _NAMING.get().field(name)


def value_text(value: object) -> str:
    return _NAMING.get().value(value)


def switches_text(switches: Mapping[str, object]) -> str:
    """`wear=none, scatter=off`."""
    return ", ".join(_NAMING.get().switch(name, value) for name, value in switches.items())


def listed(values: Mapping[str, object]) -> str:
    """`body 5, hardened, armour 5/3`."""
    return ", ".join(_NAMING.get().pair(name, value) for name, value in values.items())


def joined(values: Sequence[object], most: int = 3) -> str:
    """`a, b and c`, or `a, b, c and 4 more`."""
    texts = [value_text(value) for value in values]
    if len(texts) > most + 1:
        texts[most:] = [f"{len(texts) - most} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))
