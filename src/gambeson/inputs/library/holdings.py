"""All that the user keeps for a game: the files in the config folder, and the library's file over them."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from gambeson.errors import InputError
from gambeson.inputs.entries import Contents, Entry, Key, Values, kinds_of, listed_faults
from gambeson.inputs.files import home, read_bytes
from gambeson.inputs.gear_files import read_contents
from gambeson.inputs.library.database import LibraryFile, Saved, opened
from gambeson.inputs.library.paths import config_files, library_path
from gambeson.inputs.merging import merge
from gambeson.model.game import Game
from gambeson.model.gear import Catalogue
from gambeson.names import squash


def config_contents(game: Game, games: Sequence[str]) -> Contents:
    """What all the gear files in the config folder hold for a game."""
    contents = Contents()
    for path in map(Path, config_files()):
        name = path.relative_to(home("config")).as_posix()
        try:
            read = read_contents(game, games, name, read_bytes("gear", path), shared=True)
        except InputError as fault:
            read = Contents(faults=[fault.cause])
        contents.entries += read.entries
        contents.faults += read.faults
        contents.remarks += read.remarks
    return contents


class Holdings:
    """The user's entries as they now stand, and the means to change them."""

    def __init__(self, game: Game, config: Contents, file: LibraryFile) -> None:
        self.file, self.faults = file, list(config.faults)
        self._in_files: dict[Key, list[Entry]] = {}
        for entry in config.entries:
            self._in_files.setdefault(entry.key, []).append(entry)
        self._entries = dict(self._in_files)
        for saved in file.saved():
            if saved.kind in kinds_of(game):
                self._apply(saved)
            elif saved.values is not None:
                self.faults.append(f"{saved.kind} {saved.name}: {game.id} no longer has gear of this kind.")

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in self._entries.values() for entry in group]

    def get(self, key: Key) -> Entry | None:
        return next(iter(self._entries.get(key, ())), None)

    def save(self, entry: Entry) -> None:
        """Whatever this overwrites goes into the history."""
        if (old := self.get(entry.key)) and old.values != entry.values:
            self.file.add_overwritten(old)
        self.file.save(Saved(entry.kind, entry.name, entry.values, self._in_file(entry.key)))

    def delete(self, entry: Entry) -> None:
        """A config file is never rewritten: its entry is hidden."""
        if entry.key in self._in_files:
            self.file.save(Saved(entry.kind, entry.name, None, self._in_file(entry.key)))
        else:
            self.file.delete(entry)

    def _in_file(self, key: Key) -> Values | None:
        if key not in self._in_files:
            return None
        values: Values = json.loads(json.dumps(self._in_files[key][0].values, default=str))
        return values

    def _apply(self, saved: Saved) -> None:
        """Where a file and the library both speak of an entry, the later edit of each field wins."""
        key = saved.kind, squash(saved.name)
        then, now = saved.in_file or {}, self._in_file(key) or {}
        edited = now and now != then
        if saved.values is None:
            if not edited:
                self._entries.pop(key, None)
        elif not edited:
            self._entries[key] = [Entry(saved.kind, saved.name, saved.values)]
        else:
            changes = {name: now.get(name) for name in then | now if then.get(name) != now.get(name)}
            replaced = set(map(squash, changes))
            values = {name: value for name, value in saved.values.items() if squash(name) not in replaced}
            values |= {name: value for name, value in changes.items() if value is not None}
            self._entries[key] = [self._in_files[key][0]._replace(name=saved.name, values=values)]


def read_library(game: Game, games: Sequence[str]) -> Catalogue:
    """The stock with all the user's entries. Whatever is faulty is set aside and named."""
    config = config_contents(game, games)
    try:
        with opened(library_path(), game.id) as file:
            holdings = Holdings(game, config, file)
        entries, faults = holdings.entries, holdings.faults
    except InputError as fault:
        entries, faults = config.entries, [fault.cause, *config.faults]
    merged = merge(game.stock, entries)
    merged.catalogue.set_aside = [*faults, *listed_faults(merged.faulty)]
    return merged.catalogue


def with_files(
    game: Game, games: Sequence[str], catalogue: Catalogue, files: Iterable[tuple[str, bytes]]
) -> tuple[Catalogue, Contents]:
    """The catalogue with these files' entries over it; and what joined it, with every fault and remark."""
    read = [read_contents(game, games, name, data) for name, data in files]
    merged = merge(catalogue, [entry for each in read for entry in each.entries])
    return merged.catalogue, Contents(
        entries=list(merged.entries.values()),
        faults=[*(fault for each in read for fault in each.faults), *listed_faults(merged.faulty)],
        remarks=[remark for each in read for remark in each.remarks],
    )
