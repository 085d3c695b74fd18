"""The user's gear and characters as they were written, before anything is checked."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gambeson.errors import InputError
from gambeson.model.game import Game
from gambeson.names import choose, meant, squash

CHARACTER = "character"
MOST_ENTRIES = 20_000
FLAGS = dict.fromkeys(("on", "yes", "true", "1"), True) | dict.fromkeys(("off", "no", "false", "0"), False)

Values = dict[str, Any]
Key = tuple[str, str]  # kind, squashed name


class Entry(NamedTuple):
    kind: str
    name: str
    values: Values
    source: str = ""  # the file, and its sheet
    place: str = ""  # such as `row 4`
    error: InputError | None = None  # why it could not be read
    columns: frozenset[str] | None = None  # for a row: the fields that its table gives

    @property
    def key(self) -> Key:
        return self.kind, squash(self.name)

    @property
    def fault(self) -> str:
        return str(self.error or "")

    def refused(self, field: str | None, cause: str) -> "Entry":
        return self._replace(error=InputError(field, cause))

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.source, self.place))) or f"{self.kind} {self.name}"


@dataclass
class Column:
    """How a table's column was read. `use` is a field, `note` or `skip`; empty if the user must say."""

    heading: str
    type: str
    use: str
    suggestion: str
    choices: list[str]


@dataclass
class Contents:
    """What a file holds for one game."""

    entries: list[Entry] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # those that belong to no one entry
    remarks: list[str] = field(default_factory=list)
    noted: dict[str, None] = field(default_factory=dict)  # the headings that were kept in notes
    titles: list[str] = field(default_factory=list)  # the rows of one cell


def kinds_of(game: Game) -> list[str]:
    """A game's kinds of gear, and `character`."""
    return [*game.gear, CHARACTER]


def meant_kind(game: Game, text: str) -> str | None:
    """`weapon`, from `Weapons`."""
    text = "ammo" if squash(text) == "ammunition" else text
    return meant(text, kinds_of(game)) or meant(text.rstrip("sS"), kinds_of(game))


def choose_kind(game: Game, text: str) -> str:
    """As `meant_kind`, but an unknown kind is an error."""
    return meant_kind(game, text) or choose("type", text, kinds_of(game), "a kind of gear")


def listed_faults(faulty: list[Entry]) -> list[str]:
    """A line for each fault. One that many rows share is said once."""
    alike: dict[tuple[str, str], list[Entry]] = {}
    for entry in faulty:
        alike.setdefault((entry.source, entry.fault), []).append(entry)
    return [
        f"{first.where}{f' and {len(rest)} more' if rest else ''}: {first.fault}"
        for first, *rest in alike.values()
    ]


def nested(flat: Values, onto: Values | None = None) -> Values:
    """Put `weapons.smg.skill` in its place in a copy of `onto`. None or empty text removes a field."""
    values = dict(onto or {})
    for path, value in flat.items():
        head, dot, rest = path.partition(".")
        # Only the middle part, a name of the user's, may hold dots.
        *tables, last = [head, *filter(None, rest.rsplit(".", 1))] if dot else [path]
        inside = values
        for name in tables:
            name = meant(name, inside) or name
            if not isinstance(inside.setdefault(name, {}), dict):
                raise InputError(path, f"{name} has no parts.")
            inside[name] = dict(inside[name])
            inside = inside[name]
        last = meant(last, inside) or last
        if value is None or value == "":
            inside.pop(last, None)
        else:
            inside[last] = value
    return values


def flattened(values: Values, prefix: str = "") -> Values:
    """The reverse of `nested`."""
    flat: Values = {}
    for name, value in values.items():
        flat |= flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat
