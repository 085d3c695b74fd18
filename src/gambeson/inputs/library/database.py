"""The library's SQLite file. A change is one transaction, so a kill or a rival program loses nothing."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.entries import Entry, Values
from gambeson.names import squash

FORMAT = 1
_TIMEOUT = 60  # seconds to wait for another program's change
_TABLES = (
    "entries (game TEXT, type TEXT, key TEXT, name TEXT, fields TEXT, in_file TEXT, PRIMARY KEY (game, type, key))",
    "removed (number INTEGER PRIMARY KEY, game TEXT, type TEXT, name TEXT, fields TEXT)",
    "history (change INTEGER, game TEXT, saved TEXT, type TEXT, name TEXT, fields TEXT)",
    "editions (game TEXT PRIMARY KEY, token TEXT)",
)


class Saved(NamedTuple):
    kind: str
    name: str
    values: Values | None  # None hides the entry of a config file
    in_file: Values | None  # what a config file said under this name when this was saved


class Overwritten(NamedTuple):
    change: int  # all that one action overwrote has one number
    when: str
    entry: Entry


class LibraryFile:
    """One game's part of the file, within one transaction."""

    def __init__(self, connection: sqlite3.Connection, game: str) -> None:
        self._run, self._game = connection.execute, game
        self._change = 0

    def edition(self) -> str:
        """Differs after every change."""
        return str(self._run("SELECT token FROM editions WHERE game = ?", [self._game]).fetchone())

    def saved(self) -> list[Saved]:
        query = "SELECT type, name, fields, in_file FROM entries WHERE game = ? ORDER BY rowid"
        return [
            Saved(kind, name, json.loads(values), json.loads(in_file))
            for kind, name, values, in_file in self._run(query, [self._game])
        ]

    def save(self, saved: Saved) -> None:
        kind, name, values, in_file = saved
        row = [self._game, kind, squash(name), name, _as_json(values), _as_json(in_file)]
        update = "name = excluded.name, fields = excluded.fields, in_file = excluded.in_file"
        self._run(
            f"INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (game, type, key) DO UPDATE SET {update}",
            row,
        )

    def delete(self, entry: Entry) -> None:
        self._run("DELETE FROM entries WHERE game = ? AND type = ? AND key = ?", [self._game, *entry.key])

    def removed(self) -> dict[int, Entry]:
        """By number, the latest first."""
        query = "SELECT number, type, name, fields FROM removed WHERE game = ? ORDER BY number DESC"
        return {row[0]: Entry(row[1], row[2], json.loads(row[3])) for row in self._run(query, [self._game])}

    def add_removed(self, entry: Entry) -> None:
        row = [self._game, entry.kind, entry.name, _as_json(entry.values)]
        self._run("INSERT INTO removed VALUES (NULL, ?, ?, ?, ?)", row)

    def history(self) -> list[Overwritten]:
        """The latest change first."""
        query = (
            "SELECT change, saved, type, name, fields FROM history WHERE game = ? ORDER BY change DESC, rowid"
        )
        return [
            Overwritten(change, when, Entry(kind, name, json.loads(values)))
            for change, when, kind, name, values in self._run(query, [self._game])
        ]

    def add_overwritten(self, entry: Entry) -> None:
        query = "SELECT coalesce(max(change), 0) + 1 FROM history WHERE game = ?"
        self._change = self._change or self._run(query, [self._game]).fetchone()[0]
        when = datetime.now(UTC).isoformat(timespec="seconds")
        row = [self._change, self._game, when, entry.kind, entry.name, _as_json(entry.values)]
        self._run("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?)", row)

    def forget_removed(self, number: int) -> None:
        self._run("DELETE FROM removed WHERE number = ?", [number])


def _as_json(values: Values | None) -> str:
    return json.dumps(values, default=str)


@contextmanager
def opened(path: Path, game: str, writing: bool = False) -> Iterator[LibraryFile]:
    """Other writers wait until the block ends. An error in it undoes all of it."""
    try:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        place = path if writing or path.exists() else ":memory:"
        with closing(sqlite3.connect(place, timeout=_TIMEOUT, isolation_level=None)) as connection:
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise InputError("library", f"{path} was saved by a later Gambeson. Upgrade to use it.")
            if writing or not version:
                for table in _TABLES:
                    connection.execute(f"CREATE {'' if writing else 'TEMP'} TABLE IF NOT EXISTS {table}")
                if writing:
                    connection.execute(f"PRAGMA user_version = {FORMAT}")
            yield LibraryFile(connection, game)
            if connection.total_changes:
                connection.execute("REPLACE INTO editions VALUES (?, ?)", [game, os.urandom(8).hex()])
                connection.execute("COMMIT")
    except (sqlite3.Error, OSError, json.JSONDecodeError) as fault:
        raise InputError("library", f"cannot use {path}: {fault}.") from None
