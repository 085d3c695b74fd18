"""A game's catalogue: its stock items, and the user's beside them."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from gambeson.dice.notes import Origin
from gambeson.errors import InputError, UnknownError
from gambeson.model.fields import Fields, field, validate
from gambeson.names import naming, quoted, spaced, squash, suggestion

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
    # Those names under which a dash means more than an empty cell. `from_book` gets it as "".
    dashes: ClassVar[tuple[str, ...]] = ()
    # The column from which `from_book` makes a name, in a table that has none.
    named_from: ClassVar[str] = "name"

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        """A table's row as fields. Whatever is left under another name is kept in the item's note."""
        return row

    @classmethod
    def from_section(cls, title: str) -> Mapping[str, str]:
        """The cells that a title such as `Heavy Pistols` stands for, in the rows under it that lack them."""
        return {}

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
        """What people call it, in a list or at the start of a sentence."""
        return _label(self.name, self.title, self.origin)

    @property
    def noun(self) -> str:
        """Its label for the middle of a sentence: `hollow point`, but `APDS`."""
        return self.label if self.title else self.name[:1] + self.label[1:]

    @property
    def summary(self) -> str:
        """What it does in words, where its figures would not say it well."""
        return ""

    @property
    def compared(self) -> bool:
        """Whether a comparison of every item of this kind includes it."""
        return True

    def outdates(self, sample: "Item") -> bool:
        """Whether this item of the user's takes an assumed one out of such a comparison."""
        return False


class Catalogue:
    """Items by kind and name. Each is validated when first asked for, to keep start-up short."""

    def __init__(
        self,
        models: Mapping[str, type[Item]],
        entries: Entries,
        characters: Mapping[str, dict[str, Any]] | None = None,
        set_aside: Iterable[str] = (),
    ) -> None:
        self.models = models
        self.entries = {kind: dict(entries.get(kind, {})) for kind in models}
        self.characters = dict(characters or {})  # the user's stat blocks, by name
        self.set_aside = list(set_aside)  # the faults that keep stored entries out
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

    @cached_property
    def own_names(self) -> set[str]:
        """Those of the user's characters and gear."""
        items = (each for kind in self.entries.values() for each in kind.items())
        return {*self.characters, *(name for name, entry in items if entry.get("origin", "user") == "user")}

    def copy(self) -> "Catalogue":
        return Catalogue(self.models, self.entries, self.characters, self.set_aside)

    def keys(self, kind: str) -> dict[str, str]:
        """The item that each spelling means. Of two that share one, the later wins."""
        if kind not in self._keys:
            self._keys[kind] = {
                squash(spelling): name
                for name, entry in self.entries[kind].items()
                for spelling in spellings(name, entry)
            }
        return self._keys[kind]

    def proper(self, kind: str, name: str) -> str | None:
        """The name under which the item is listed, if there is one."""
        return self.keys(kind).get(squash(name)) if kind in self.models else None

    def get(self, kind: str, name: str) -> Any:
        """The item, or None."""
        proper = self.keys(kind).get(squash(name))
        return None if proper is None else self.item(kind, proper)

    def item(self, kind: str, proper: str) -> Item:
        if (kind, proper) not in self._items:
            values = {**self.entries[kind][proper], "name": proper}
            self._items[kind, proper] = validate(self.models[kind], values)
        return self._items[kind, proper]

    def find(self, kind: str, name: str, field: str, notation: str = "") -> Any:
        """The item, or an error that suggests the nearest name or the field's own `notation`."""
        item = self.get(kind, name)
        if item is None:
            neither = f"is neither {notation} nor" if notation else "is not"
            near = suggestion(name, self.entries[kind], naming().value)
            aside = f" Some stored gear is set aside: {self.set_aside[0]}" if self.set_aside else ""
            noun = "round" if kind == "ammo" else kind
            raise UnknownError(field, f"{quoted(name)} {neither} a known {noun}.{near}{aside}")
        return item

    def items(self, kind: str) -> Iterator[Item]:
        return (self.item(kind, name) for name in self.entries[kind])

    def compared(self, kind: str) -> list[str]:
        """The names for a comparison of every item of a kind."""
        items = [item for item in self.items(kind) if item.compared]
        own = [item for item in items if item.origin == "user"]
        return [
            item.name
            for item in items
            if item.origin != "assumed" or not any(each.outdates(item) for each in own)
        ]

    def put(self, kind: str, name: str, figures: dict[str, Any]) -> None:
        """Add an item or replace one. Its spellings win over those of the others."""
        self.keys(kind).update(dict.fromkeys(map(squash, spellings(name, figures)), name))
        self._items.pop((kind, name), None)
        vars(self).pop("own_names", None)
        self.entries[kind].pop(name, None)
        self.entries[kind][name] = figures


def _label(name: str, title: object, origin: object) -> str:
    """A user's own item keeps the name that they gave it."""
    return str(title or (name if origin == "user" else spaced(name)))


def gear_label(name: str, entry: Mapping[str, object]) -> str:
    """As `Item.label`, for an entry that has not been read."""
    return _label(name, entry.get("title"), entry.get("origin", "user"))


def spellings(name: str, entry: Mapping[str, object]) -> list[str]:
    """An item's name, then its title and aliases."""
    others = [str(entry.get("title", "")), *str(entry.get("aliases", "")).split(";")]
    return [name, *filter(str.strip, others)]
