"""The user's own gear, characters and ships for one game."""

from collections.abc import Iterable, Mapping

from gambeson.errors import InputError
from gambeson.inputs.entries import (
    CHARACTER,
    Entry,
    choose_kind,
    flattened,
    listed_faults,
    nested,
)
from gambeson.inputs.files import take
from gambeson.inputs.gear_files import PASTED, read_contents
from gambeson.inputs.library.holdings import Holdings
from gambeson.inputs.library.stored_gear import stored_gear
from gambeson.model.gear import spellings
from gambeson.model.wording import advice
from gambeson.names import option_name, quoted, squash
from gambeson.plugins.registry import game_ids
from gambeson.questions.gear_sheets import gear_sheet
from gambeson.questions.library.changes import Checked, differences, named, with_steps
from gambeson.questions.library.entries import (
    Changed,
    LibraryEntry,
    Listing,
    described,
    find_entry,
    own_entries,
    stock_entries,
)
from gambeson.questions.library.history import LibraryHistory
from gambeson.questions.library.imports import Imported, planned

_MOST_FAULTS = 10


class Library(LibraryHistory):
    """Each call works on what is stored now. A `kind` is a kind of gear, or `character`.

    A stat block may name a file, such as a ship's, only if there is a `folder` to look in.
    """

    def entries(self, kind: str | None = None, search: str | None = None, stock: bool = False) -> Listing:
        """The user's entries; with `stock`, the stock and samples too. Every word of `search` must occur."""
        kinds = [choose_kind(self.game, kind)] if kind else self.kinds
        with self._opened() as (holdings, now):
            found = [described(now, entry) for entry in own_entries(now)]
            found += stock_entries(now) if stock else ()
        words = [squash(word) for word in (search or "").split()]
        found = [
            each for each in found if each.type in kinds and all(word in _searchable(each) for word in words)
        ]
        return Listing(self.game.id, found, holdings.faults + listed_faults(now.faulty))

    def show(self, name: str, kind: str | None = None) -> LibraryEntry:
        with self._opened(near=[name]) as (_, now):
            return find_entry(now, name, kind)

    def add(self, kind: str, name: str, values: Mapping[str, object]) -> Changed:
        """A new entry. With a stock item's name, it stands in for that item."""
        return self.save_all([(kind, name, values)], replace=False)[0]

    def save(self, kind: str, name: str, values: Mapping[str, object]) -> Changed:
        """Add an entry, or replace the user's entry of that name. `revert` brings that one back."""
        return self.save_all([(kind, name, values)])[0]

    def save_all(
        self, given: Iterable[tuple[str, str, Mapping[str, object]]], replace: bool = True
    ) -> list[Changed]:
        """`save` for each kind, name and values, as one change: all are kept, or none."""
        entries = [
            Entry(choose_kind(self.game, kind), str(name).strip(), nested(dict(values)))
            for kind, name, values in given
        ]
        near = [name for entry in entries for name in _names(entry.name, entry.values)]
        with self._opened(True, near) as (holdings, now):
            changes = []
            for entry in entries:
                take(entry.values, option_name(self.game.fields if entry.kind == CHARACTER else (), "name"))
                if (old := holdings.get(entry.key)) and not replace:
                    cause = f"you already have the {old.kind} {quoted(old.name)}. Edit it instead."
                    raise InputError("name", cause)
                changed, now = self._keep(holdings, now, entry, "changed" if old else "added")
                changes.append(changed)
        return changes

    def edit(self, name: str, changes: Mapping[str, object], kind: str | None = None) -> Changed:
        """None or "" clears a field; `weapons.smg.skill` reaches into one. A stock entry is copied first."""
        if take(dict(changes), "name") is not None:
            raise InputError("name", "is not changed by an edit. Rename the entry.")
        with self._opened(True, _names(name, changes)) as (holdings, now):
            old, remarks = find_entry(now, name, kind), []
            values = dict(old.values)
            if old.source == "stock" and old.origin == "assumed":
                values.pop("note", None)
                remarks.append("Its other figures are still the sample's. Check them against your book.")
            given = with_steps(self.game, values, changes) if old.type == CHARACTER else dict(changes)
            changed, _ = self._keep(
                holdings, now, Entry(old.type, old.name, nested(given, values)), "changed"
            )
        changed.remarks[:0] = [f"{differences(values, changed.entry.values) or 'Nothing differs'}.", *remarks]
        return changed

    def rename(self, name: str, new_name: str, kind: str | None = None) -> Changed:
        """If other entries use the old name, it stays as an alias."""
        with self._opened(True, [name, str(new_name)]) as (holdings, now):
            old = _own(find_entry(now, name, kind), "renamed")
            new = old.as_entry()._replace(name=str(new_name).strip(), values=dict(old.values))
            if new.key != old.as_entry().key and holdings.get(new.key):
                raise InputError("name", f"you already have the {new.kind} {quoted(new.name)}.")
            remarks = (
                [f"The stock {old.replaces} is back."]
                if old.replaces and new.key != old.as_entry().key
                else []
            )
            new.values.pop("title", None)
            if new.kind != CHARACTER and (users := now.broken_in(now.after([new], [old.as_entry().key]))):
                new.values["aliases"] = "; ".join(filter(None, [new.values.get("aliases"), old.name]))
                remarks.append(f"{old.name} stays as an alias, for {named(users)}.")
            holdings.delete(old.as_entry())
            changed, _ = self._keep(holdings, now, new, "renamed", old.as_entry())
        changed.remarks += remarks
        return changed

    def remove(self, name: str, kind: str | None = None, force: bool = False) -> Changed:
        """Refused if other entries need this one, unless by `force`. `restore` undoes it."""
        with self._opened(True, [name]) as (holdings, now):
            old = _own(find_entry(now, name, kind), "removed")
            remarks = [f"The stock {old.replaces} is back."] if old.replaces else []
            if broken := now.broken_in(now.after([], [old.as_entry().key])):
                if not force:
                    raise InputError(
                        "name",
                        f"removing {old.name} would break {named(broken)}. Edit what uses it"
                        + advice(", or force it.", " first."),
                    )
                remarks.append(f"This breaks {named(broken)}.")
            holdings.delete(old.as_entry())
            holdings.file.add_removed(old.as_entry())
        return Changed(self.game.id, "removed", old, remarks)

    def _keep(
        self, holdings: Holdings, now: Checked, entry: Entry, action: str, gone: Entry | None = None
    ) -> tuple[Changed, Checked]:
        later = now.after([entry], [gone.key] if gone else [], self._folder)
        if error := next((each.error for each in later.faulty if each.key == entry.key), None):
            raise error
        if broken := now.broken_in(later):
            raise InputError(None, f"this would break {named(broken)}: {broken[0].fault}")
        holdings.save(later.sound[entry.key])
        kept = described(later, later.sound[entry.key])
        remarks = (
            [f"It replaces the stock {kept.replaces}."]
            if kept.replaces and not holdings.get(entry.key)
            else []
        )
        return Changed(self.game.id, action, kept, remarks), later

    def add_file(
        self,
        data: bytes | str,
        filename: str = "",
        *,
        kind: str | None = None,
        columns: Mapping[str, str] | None = None,
        good_rows: bool = False,
        preview: bool = False,
    ) -> Imported:
        """Import a file's content, or pasted rows. `columns` says what headings mean: a field, note or skip.

        With any fault nothing is kept, unless `good_rows` asks for the rest. A `preview` keeps nothing.
        """
        contents = read_contents(self.game, game_ids(), filename or PASTED, data, kind=kind, columns=columns)
        with self._opened(writing=not preview) as (holdings, now):
            report, entries = planned(now, contents, self._folder)
            if preview:
                return report
            if report.faults and not (good_rows and any(row.action != "skip" for row in report.rows)):
                unlisted = len(report.faults) - _MOST_FAULTS
                more = [f"And {unlisted} more."] if unlisted > 0 else []
                raise InputError(
                    "file", "\n".join(["nothing was imported.", *report.faults[:_MOST_FAULTS], *more])
                )
            for entry in entries:
                holdings.save(entry)
        stored_gear(self.game, game_ids)  # so that the next question need not check it all again
        report.kept = True
        return report

    def export(self, suffix: str = ".toml", kind: str | None = None, names: Iterable[str] = ()) -> bytes:
        """The user's entries, or those named, as a .toml, .csv or .xlsx file that `add_file` reads."""
        found = [self.show(name, kind) for name in names] or self.entries(kind).entries
        if not found:
            raise InputError(None, f"your library has nothing to export for {self.game.id}.")
        return gear_sheet(self.game, [each.as_entry() for each in found], suffix)


def _names(name: str, values: Mapping[str, object]) -> list[str]:
    return spellings(name, {squash(field): value or "" for field, value in values.items()})


def _searchable(entry: LibraryEntry) -> str:
    values = [name if value is True else value for name, value in flattened(entry.values).items()]
    return squash("|".join(map(str, [entry.type, entry.name, entry.summary, *values])))


def _own(entry: LibraryEntry, done: str) -> LibraryEntry:
    if entry.source == "stock":
        raise InputError("name", f"{quoted(entry.name)} is stock, and cannot be {done}. Only your own can.")
    return entry
