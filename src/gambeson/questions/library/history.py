"""Opening a library, and getting back what was removed from it or overwritten."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gambeson.errors import InputError, UnknownError
from gambeson.inputs.entries import (
    Entry,
    choose_kind,
    kinds_of,
)
from gambeson.inputs.files import Source
from gambeson.inputs.library.database import Overwritten, opened
from gambeson.inputs.library.holdings import Holdings, config_contents
from gambeson.inputs.library.paths import library_path
from gambeson.names import quoted, squash, suggestion
from gambeson.plugins.registry import find_game, game_ids
from gambeson.questions.library.changes import Checked, checked_near, differences, named
from gambeson.questions.library.entries import (
    Changed,
    EarlierEntry,
    History,
    LibraryEntry,
    Listing,
    Reverted,
    described,
    find_entry,
)


class LibraryHistory:
    def __init__(self, game: str, folder: Source | None = None) -> None:
        self.game = find_game(game)
        self.kinds = kinds_of(self.game)
        self._folder = None if folder is None else Path(folder)

    @contextmanager
    def _opened(
        self, writing: bool = False, near: Iterable[str] | None = None
    ) -> Iterator[tuple[Holdings, Checked]]:
        """With `near`, only what bears on those names is checked."""
        config = config_contents(self.game, game_ids())
        with opened(library_path(), self.game.id, writing) as file:
            holdings = Holdings(self.game, config, file)
            if near is None:
                yield holdings, Checked(self.game, holdings.entries)
            else:
                yield holdings, checked_near(self.game, holdings.entries, near)

    def removed(self) -> Listing:
        """What `restore` can bring back, the latest first."""
        with opened(library_path(), self.game.id) as file:
            gone = file.removed().values()
        return Listing(
            self.game.id,
            [_past(each, "removed") for each in gone],
            [],
        )

    def restore(self, name: str | None = None, kind: str | None = None) -> Changed:
        """Undo the latest removal, or the latest of that name."""
        kinds = [choose_kind(self.game, kind)] if kind else self.kinds
        with self._opened(writing=True) as (holdings, now):
            gone = {number: each for number, each in holdings.file.removed().items() if each.kind in kinds}
            number = next((each for each in gone if not name or gone[each].key[1] == squash(name)), None)
            if number is None:
                near = suggestion(name or "", [each.name for each in gone.values()])
                if _named(holdings.file.history(), name, kinds):
                    near = " To undo an edit, a save or an import, use revert."
                raise UnknownError(
                    "name",
                    f"{quoted(name) if name else 'nothing'} has {'not ' if name else ''}been removed.{near}",
                )
            if holdings.get((entry := gone[number]).key):
                raise InputError(
                    "name", f"you now have another {entry.kind} {quoted(entry.name)}. Rename it first."
                )
            holdings.file.forget_removed(number)
            holdings.save(entry)
            later = now.after([entry])
        restored = find_entry(later, entry.name, entry.kind)
        return Changed(
            self.game.id,
            "restored",
            restored,
            [f"It is set aside: {restored.fault}"] if restored.fault else [],
        )

    def history(self, name: str | None = None, kind: str | None = None) -> History:
        """Entries as they were before each edit, save or import that overwrote them, the latest first."""
        kinds = [choose_kind(self.game, kind)] if kind else self.kinds
        with opened(library_path(), self.game.id) as file:
            found = _named(file.history(), name, kinds)
        return History(
            self.game.id,
            [
                EarlierEntry(**vars(_past(each.entry, "history")), change=each.change, when=each.when)
                for each in found
            ],
        )

    def revert(self, name: str | None = None, kind: str | None = None, change: int | None = None) -> Reverted:
        """Put back all that a change overwrote, or one entry of it. It is the latest change, unless told."""
        kinds = [choose_kind(self.game, kind)] if kind else self.kinds
        with self._opened(writing=True) as (holdings, now):
            found = _named(holdings.file.history(), name, kinds)
            change = found[0].change if found and change is None else change
            if change is None or not (entries := [each.entry for each in found if each.change == change]):
                which = "no change" if change is None else f"change {change} has not"
                what = quoted(name) if name else "anything"
                which += " has" if change is None else ""
                cause = f"{which} overwritten {what}. The history lists those that have."
                raise UnknownError("name" if change is None else "change", cause)
            later = now.after(entries)
            if broken := now.broken_in(later):
                raise InputError(None, f"this would break {named(broken)}: {broken[0].fault}")
            changes, faulty = [], {each.key: each for each in later.faulty}
            for entry in entries:
                present = holdings.get(entry.key)
                holdings.save(back := later.sound.get(entry.key, entry))
                remark = differences(present.values if present else {}, back.values) or "Nothing differs"
                shown = described(later, faulty.get(entry.key, back))
                changes.append(Changed(self.game.id, "reverted", shown, [f"{remark}."]))
        return Reverted(self.game.id, change, changes)


def _past(entry: Entry, source: str) -> LibraryEntry:
    return LibraryEntry(entry.kind, entry.name, "user", source, "", "", entry.values, "")


def _named(history: list[Overwritten], name: str | None, kinds: list[str]) -> list[Overwritten]:
    return [
        each
        for each in history
        if each.entry.kind in kinds and (not name or each.entry.key[1] == squash(name))
    ]
