"""A library's entries as they are listed and looked up."""

from collections.abc import Iterator
from dataclasses import dataclass

from gambeson.errors import InputError, UnknownError
from gambeson.inputs.characters import samples
from gambeson.inputs.entries import CHARACTER, Entry, Values, choose_kind, kinds_of
from gambeson.model.answers import Shown
from gambeson.names import meant, quoted, squash, suggestion
from gambeson.questions.library.changes import Checked


@dataclass
class LibraryEntry(Shown):
    type: str
    name: str
    origin: str  # `user`, a stock item's origin, or `sample`
    source: str  # `library`, `stock`, or a file of the config folder
    replaces: str  # the stock entry that it stands in for
    summary: str
    values: Values
    fault: str  # why it is set aside

    def as_entry(self) -> Entry:
        return Entry(self.type, self.name, self.values)


@dataclass
class Listing(Shown):
    game: str
    entries: list[LibraryEntry]
    set_aside: list[str]


@dataclass
class Changed(Shown):
    game: str
    action: str  # added, changed, renamed, removed, restored or reverted
    entry: LibraryEntry
    remarks: list[str]


@dataclass
class EarlierEntry(LibraryEntry):
    change: int
    when: str  # the time at which it was overwritten


@dataclass
class History(Shown):
    game: str
    entries: list[EarlierEntry]


@dataclass
class Reverted(Shown):
    game: str
    change: int
    changes: list[Changed]


def described(library: Checked, entry: Entry) -> LibraryEntry:
    origin, summary = "user", ""
    if entry.kind == CHARACTER:
        replaces = meant(entry.name, samples(library.game))
    else:
        replaces = library.game.stock.proper(entry.kind, entry.name)
        if not entry.fault and entry.key in library.sound:
            item = library.catalogue.item(entry.kind, library.names[entry.key])
            origin, summary = item.origin, item.summary
    source = entry.source or "library"
    return LibraryEntry(
        entry.kind, entry.name, origin, source, replaces or "", summary, entry.values, entry.fault
    )


def own_entries(library: Checked) -> list[Entry]:
    """By kind, then by name."""
    order = {kind: place for place, kind in enumerate(kinds_of(library.game))}
    entries = [*library.sound.values(), *(entry for entry in library.faulty if entry.name and entry.kind)]
    return sorted(entries, key=lambda entry: (order[entry.kind], entry.name.casefold()))


def stock_entries(library: Checked) -> Iterator[LibraryEntry]:
    """The stock items and samples that the user has not replaced."""
    taken = {(kind, squash(name)) for (kind, _), name in library.names.items()}
    for kind in library.game.gear:
        for item in library.game.stock.items(kind):
            if (kind, squash(item.name)) not in taken:
                values = item.model_dump(exclude_unset=True, exclude_none=True, exclude={"name", "origin"})
                yield LibraryEntry(kind, item.name, item.origin, "stock", "", item.summary, values, "")
    for name, block in samples(library.game).items():
        if (CHARACTER, squash(name)) not in taken:
            yield LibraryEntry(CHARACTER, name, "sample", "stock", "", "", block, "")


def find_entry(library: Checked, name: str, kind: str | None) -> LibraryEntry:
    """The user's entry of that name or alias, else the stock one."""
    kinds = [choose_kind(library.game, kind)] if kind else kinds_of(library.game)
    own = {entry.key: entry for entry in reversed(own_entries(library)) if entry.kind in kinds}
    wanted = {
        (each, library.catalogue.proper(each, name) or meant(name, samples(library.game))) for each in kinds
    }
    keys = [key for key in own if key[1] == squash(name)]
    keys = keys or [key for key in own if (key[0], library.names.get(key, "")) in wanted]
    found = [described(library, own[key]) for key in keys]
    if not found:
        stock = [each for each in stock_entries(library) if each.type in kinds]
        if not (found := [each for each in stock if (each.type, each.name) in wanted]):
            gear = [item for each in kinds for item in library.catalogue.entries.get(each, ())]
            near = suggestion(
                name, [*gear, *(each.name for each in own.values()), *(each.name for each in stock)]
            )
            raise UnknownError("name", f"{quoted(name)} is not in the library.{near}")
    if found[1:]:
        raise InputError(
            "type", f"is needed: {quoted(name)} may be {' or '.join(each.type for each in found)}."
        )
    return found[0]
