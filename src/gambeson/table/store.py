"""A fight's SQLite file. Each action is one transaction, and stores the whole state that it led to."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from gambeson.errors import FightError

FORMAT = 1
APPLICATION = int.from_bytes(b"Gamb")
_PATIENCE = 30  # seconds to wait for another writer

_SCHEMA = (
    # `head` is the action in force; undo and redo move it. `revision` counts every change.
    "CREATE TABLE fight (game TEXT NOT NULL, head INTEGER NOT NULL, revision INTEGER NOT NULL)",
    "CREATE TABLE setups (id INTEGER PRIMARY KEY, body TEXT NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE actions (id INTEGER PRIMARY KEY, parent INTEGER, setup INTEGER NOT NULL,"
    " entry TEXT NOT NULL, entry_crc INTEGER NOT NULL, state TEXT NOT NULL, state_crc INTEGER NOT NULL)",
    "CREATE INDEX children ON actions (parent)",
    "CREATE TABLE requests (key TEXT PRIMARY KEY, reply TEXT NOT NULL, crc INTEGER NOT NULL) WITHOUT ROWID",
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)
_HISTORY = """
    WITH RECURSIVE line (id, parent, entry, entry_crc) AS (
        SELECT id, parent, entry, entry_crc FROM actions WHERE id = ?
        UNION ALL SELECT a.id, a.parent, a.entry, a.entry_crc FROM actions a, line
        WHERE a.id = line.parent AND a.id < line.id LIMIT ?
    ) SELECT entry, entry_crc FROM line ORDER BY id
"""


class Saved(NamedTuple):
    id: int
    parent: int | None
    setup: int
    entry: dict[str, Any]
    state: dict[str, Any]


def _packed(value: Any) -> tuple[str, int]:
    text = json.dumps(value, separators=(",", ":"))
    return text, zlib.crc32(text.encode())


def _unpacked(text: Any, crc: int) -> Any:
    if not isinstance(text, str) or zlib.crc32(text.encode()) != crc:
        raise sqlite3.DatabaseError("a record fails its checksum")
    return json.loads(text)


class Store:
    """The file, for the length of one transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.game, self.head, self.revision = self._one("SELECT game, head, revision FROM fight")

    def _one(self, query: str, *values: Any) -> Any:
        row = self.db.execute(query, values).fetchone()
        if row is None:
            raise sqlite3.DatabaseError("a record is missing")
        return row

    def action(self, number: int) -> Saved:
        query = "SELECT parent, setup, entry, entry_crc, state, state_crc FROM actions WHERE id = ?"
        parent, setup, *packed = self._one(query, number)
        return Saved(number, parent, setup, _unpacked(*packed[:2]), _unpacked(*packed[2:]))

    def undone(self) -> int | None:
        """The action that redo would bring back."""
        number: int | None = self._one("SELECT max(id) FROM actions WHERE parent = ?", self.head)[0]
        return number

    def history(self, last: int | None) -> list[dict[str, Any]]:
        return [_unpacked(*row) for row in self.db.execute(_HISTORY, (self.head, last or -1))]

    def setup_mark(self, number: int) -> int:
        return int(self._one("SELECT crc FROM setups WHERE id = ?", number)[0])

    def setup(self, number: int) -> Any:
        return _unpacked(*self._one("SELECT body, crc FROM setups WHERE id = ?", number))

    def add_setup(self, body: Any) -> int:
        return self.db.execute("INSERT INTO setups (body, crc) VALUES (?, ?)", _packed(body)).lastrowid or 0

    def add_action(self, setup: int, entry: Any, state: Any) -> None:
        values = (self.head or None, setup, *_packed(entry), *_packed(state))
        self.move(
            self.db.execute("INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0
        )

    def move(self, head: int) -> None:
        self.head, self.revision = head, self.revision + 1
        self.db.execute("UPDATE fight SET head = ?, revision = ?", (self.head, self.revision))

    def reply(self, key: str) -> Any:
        row = self.db.execute("SELECT reply, crc FROM requests WHERE key = ?", (key,)).fetchone()
        return row and _unpacked(*row)

    def remember(self, key: str, reply: Any) -> None:
        self.db.execute("INSERT INTO requests VALUES (?, ?, ?)", (key, *_packed(reply)))


@contextmanager
def transaction(path: Path, write: bool = False, new_game: str | None = None) -> Iterator[Store]:
    """All of the block is saved, or none of it. `new_game` starts a fight where there is none yet."""
    if not new_game and not path.is_file():
        raise FightError("file", f"there is no fight at {path}.")
    try:
        address = f"{path.resolve().as_uri()}?mode={'rwc' if new_game else 'rw'}"
        with closing(sqlite3.connect(address, timeout=_PATIENCE, isolation_level=None, uri=True)) as db:
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _create(db, path, new_game) if new_game else _check_format(db, path)
            yield Store(db)
            db.execute("COMMIT")
    except (sqlite3.Error, UnicodeDecodeError) as fault:
        raise FightError("file", _cause(path, fault)) from None


def _create(db: sqlite3.Connection, path: Path, game: str) -> None:
    if path.stat().st_size:
        raise FightError("file", f"{path} already exists, and was left as it is. Choose another name.")
    for statement in _SCHEMA:
        db.execute(statement)
    db.execute("INSERT INTO fight VALUES (?, 0, 0)", (game,))


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    application, version = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
    )
    if application != APPLICATION or version < 1:
        raise FightError("file", f"{path} is not a Gambeson fight. It was left as it is.")
    if version > FORMAT:
        cause = f"is in format {version}, from a newer Gambeson; this one reads up to {FORMAT}"
        raise FightError("file", f"{path} {cause}. Upgrade to open it. It was left as it is.")


def _cause(path: Path, fault: Exception) -> str:
    code = getattr(fault, "sqlite_errorname", "")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"{path} is held by another program. Nothing was changed: try again."
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return f"cannot write {path}: {fault}. Nothing was changed."
    return f"{path} is damaged or is not a fight ({fault}). It was left as it is."
