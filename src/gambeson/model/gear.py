"""A game's catalogue: its stock items, and the user's beside them."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar

from gambeson.dice.notes import Origin
from gambeson.errors import InputError, UnknownError
from gambeson.model.fields import Fields, field, specs, spelled, validate
from gambeson.names import quoted, squash, suggestion

Entries = dict[str, dict[str, dict[str, Any]]]  # kind -> name -> fields


class Item(Fields):
    """What every piece of gear has. A game adds the figures that its rules read."""

    name: str = field(..., "What it is called.")
    title: str = field("", "Its name as people write it, if that differs.")
    aliases: str = field("", "Other names, separated by semicolons.")
    origin: Origin = field("user", "Where its figures come from.")
    note: str = field("", "Anything else worth knowing.")
    cost: float | None = field(None, "Its price.", 0)
    availability: str | None = field(None, "How hard it is to find.")

    # A book's heading -> the field that it fills, or a name that `from_book` reads.
    headings: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        """A table's row as fields. Whatever is left under another name is kept in the item's note."""
        return row

    @classmethod
    def from_file(cls, text: str) -> Iterable[tuple[str, Mapping[str, object] | InputError]]:
        """Each design in a JSON file of the game's own format: its name, and its fields or its fault."""
        return ()

    def check(self) -> None:
        """Raise InputError for figures that the rules cannot use."""

    def needs(self) -> Iterable[tuple[str, str]]:
        """The kind and name of each other item that this one names, such as a ship's weapons."""
        return ()

    @property
    def label(self) -> str:
        """What to call it in a sentence or a list."""
        return self.title or self.name

    @property
    def summary(self) -> str:
        """What it does in words, where its figures would not say it well."""
        return ""

    @property
    def compared(self) -> bool:
        """Whether a comparison of every item of this kind includes it."""
        return True


class Catalogue:
    """Items by kind and name. Each is validated when first asked for, to keep start-up short."""

    def __init__(self, models: Mapping[str, type[Item]], entries: Entries) -> None:
        self.models = models
        self.entries = {kind: dict(entries.get(kind, {})) for kind in models}
        self._keys: dict[str, dict[str, str]] = {}
        self._items: dict[tuple[str, str], Item] = {}

    @classmethod
    def stock(cls, models: Mapping[str, type[Item]], folder: Path | None) -> "Catalogue":
        """Read `KIND.toml` in `folder`. Items sit in a table named for their origin."""
        entries: Entries = {}
        for kind in models if folder else ():
            path = Path(folder or "", f"{kind}.toml")
            by_origin = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
            entries[kind] = {
                name: {"origin": origin, **item}
                for origin, items in by_origin.items()
                for name, item in items.items()
            }
        return cls(models, entries)

    def copy(self) -> "Catalogue":
        return Catalogue(self.models, self.entries)

    def overlaid(self, other: "Catalogue") -> "Catalogue":
        """These items and the other's, whose figures win."""
        return Catalogue(
            self.models, {kind: self.entries[kind] | other.entries[kind] for kind in self.models}
        )

    def keys(self, kind: str) -> dict[str, str]:
        if kind not in self._keys:
            self._keys[kind] = {
                squash(spelling): name
                for name, entry in self.entries[kind].items()
                for spelling in _spellings(name, entry)
            }
        return self._keys[kind]

    def get(self, kind: str, name: str) -> Any:
        """The item, or None."""
        proper = self.keys(kind).get(squash(name))
        if proper is None:
            return None
        if (kind, proper) not in self._items:
            self._items[kind, proper] = validate(
                self.models[kind], {**self.entries[kind][proper], "name": proper}
            )
        return self._items[kind, proper]

    def find(self, kind: str, name: str, field: str, notation: str = "") -> Any:
        """The item, or an error that suggests the nearest name or the field's own `notation`."""
        item = self.get(kind, name)
        if item is None:
            neither = f"is neither {notation} nor" if notation else "is not"
            near = suggestion(name, self.entries[kind])
            raise UnknownError(field, f"{quoted(name)} {neither} a known {kind}.{near}")
        return item

    def items(self, kind: str) -> Iterator[Item]:
        return (self.get(kind, name) for name in self.entries[kind])

    def add(self, kind: str, values: Mapping[str, Any]) -> Item:
        """Add a user's item. It may extend another under a new name, but never replace one."""
        model = self.models[kind]
        values = spelled(values, {**specs(model), "extends": None}, f"a field of a {kind}")
        if "extends" in values:
            parent = self.find(kind, str(values.pop("extends")), "extends")
            inherited = parent.model_dump(
                exclude_unset=True, exclude={"name", "title", "aliases", "origin", "note"}
            )
            guessed = {"origin": "assumed", "note": parent.note} if parent.origin == "assumed" else {}
            values = {**inherited, **guessed, **values}
        item = validate(model, values)
        if item.origin != "assumed":
            item = item.but(origin="user")
        if not squash(item.name):
            raise InputError("name", "is needed.")
        item.check()
        entry = item.model_dump(exclude_unset=True, exclude={"name"})
        if self.entries[kind].get(item.name) == entry:
            return item
        spellings = _spellings(item.name, entry)
        for spelling in spellings:
            if taken := self.keys(kind).get(squash(spelling)):
                tip = f"Give yours a new name, with extends = {taken!r} to start from it"
                raise InputError("name", f"there is already a {kind} called {quoted(taken)}. {tip}.")
        self.entries[kind][item.name] = entry
        self.keys(kind).update(dict.fromkeys(map(squash, spellings), item.name))
        return item


def _spellings(name: str, entry: Mapping[str, Any]) -> list[str]:
    return [name, *filter(str.strip, [entry.get("title", ""), *entry.get("aliases", "").split(";")])]
