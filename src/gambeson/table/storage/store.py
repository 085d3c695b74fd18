"""A fight's SQLite file. Each action is one transaction, and stores the whole state that it led to."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from gambeson.errors import FightError, InputError
from gambeson.inputs.files import write_file

FORMAT = 2
APPLICATION = int.from_bytes(b"Gamb")
_TIMEOUT = 30  # seconds to wait for another writer

_FORMAT_1 = (
    # `head` is the action in force; undo and redo move it. `revision` counts every change.
    "CREATE TABLE fight (game TEXT NOT NULL, head INTEGER NOT NULL, revision INTEGER NOT NULL)",
    "CREATE TABLE setups (id INTEGER PRIMARY KEY, body TEXT NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE actions (id INTEGER PRIMARY KEY, parent INTEGER, setup INTEGER NOT NULL,"
    " entry TEXT NOT NULL, entry_crc INTEGER NOT NULL, state TEXT NOT NULL, state_crc INTEGER NOT NULL)",
    "CREATE INDEX children ON actions (parent)",
    "CREATE TABLE requests (key TEXT PRIMARY KEY, reply TEXT NOT NULL, crc INTEGER NOT NULL) WITHOUT ROWID",
    f"PRAGMA application_id = {APPLICATION}",
)
_TO_FORMAT_2 = (
    "ALTER TABLE fight ADD COLUMN crc INTEGER",
    "ALTER TABLE actions ADD COLUMN link_crc INTEGER",
    "UPDATE actions SET link_crc = checksum(id, parent, setup)",
    "PRAGMA user_version = 2",
)


Document = dict[str, Any]  # as JSON holds it


class Saved(NamedTuple):
    id: int
    parent: int | None
    setup: int
    entry: Document
    state: Document


def _checksum(*values: object) -> int:
    return zlib.crc32(repr(values).encode())


def _packed(value: object) -> tuple[str, int]:
    text = json.dumps(value, separators=(",", ":"))
    return text, zlib.crc32(text.encode())


def _require(holds: bool) -> None:
    if not holds:
        raise sqlite3.DatabaseError("a record fails its checksum")


def _unpacked(text: Any, crc: int) -> Any:
    _require(isinstance(text, str) and zlib.crc32(text.encode()) == crc)
    return json.loads(text)


class Store:
    """The file, for the length of one transaction. One in format 1 is read as it is, and upgraded by a write."""

    def __init__(self, db: sqlite3.Connection, path: Path, version: int) -> None:
        self.db, self.path, self.version = db, path, version
        self.game, self.head, self.revision, *crc = self._one("SELECT * FROM fight")
        if version == FORMAT:
            _require(crc == [_checksum(self.game, self.head, self.revision)])
        else:
            self._check_format_1()

    def _one(self, query: str, *values: object) -> Any:
        row = self.db.execute(query, values).fetchone()
        if row is None:
            raise sqlite3.DatabaseError("a record is missing")
        return row

    def _check_format_1(self) -> None:
        """Format 1 has no checksum on its links, but they must fit the actions' numbers and the count of changes."""
        depth = "CAST(substr({}.entry, 11, 10) AS INTEGER)".format  # each begins {"number":
        query = f"SELECT count(*), sum({depth('a')} IS NOT ifnull({depth('p')} + 1, 0) OR p.id >= a.id) FROM actions a"
        actions, misfits = self._one(f"{query} LEFT JOIN actions p ON p.id = a.parent")
        _require(not misfits and isinstance(self.revision, int))
        undos, odd = divmod(self.revision - 1 - self.action(self.head).entry["number"], 2)
        _require(not odd and 0 <= undos <= self.revision - actions)

    def _linked(self, number: int, columns: str) -> Any:
        link = "link_crc" if self.version == FORMAT else "checksum(id, parent, setup)"
        crc, parent, setup, *rest = self._one(
            f"SELECT {link}, parent, setup, {columns} FROM actions WHERE id = ?", number
        )
        _require(crc == _checksum(number, parent, setup))
        return parent, setup, *rest

    def action(self, number: int) -> Saved:
        parent, setup, *packed = self._linked(number, "entry, entry_crc, state, state_crc")
        return Saved(number, parent, setup, _unpacked(*packed[:2]), _unpacked(*packed[2:]))

    def undone(self) -> int | None:
        """The action that redo would bring back."""
        number: int | None = self._one("SELECT max(id) FROM actions WHERE parent = ?", self.head)[0]
        _require(number is None or self._linked(number, "id")[0] == self.head)
        return number

    def history(self) -> Iterator[tuple[int, Document]]:
        """The id and entry of each action in force, the latest first."""
        number = self.head
        while number is not None:
            parent, _, *packed = self._linked(number, "entry, entry_crc")
            yield number, _unpacked(*packed)
            number = parent

    def setup_mark(self, number: int) -> object:
        return self._one("SELECT crc FROM setups WHERE id = ?", number)[0]

    def setup(self, number: int) -> Any:
        return _unpacked(*self._one("SELECT body, crc FROM setups WHERE id = ?", number))

    def _write(self, query: str, *values: object) -> int:
        if self.version < FORMAT:
            _keep_copy(self.path, self.db.serialize())
            for statement in _TO_FORMAT_2:
                self.db.execute(statement)
            self.version = FORMAT
        return self.db.execute(query, values).lastrowid or 0

    def add_setup(self, body: object) -> int:
        return self._write("INSERT INTO setups (body, crc) VALUES (?, ?)", *_packed(body))

    def add_action(self, parent: int | None, setup: int, entry: Document, state: Document) -> None:
        number = self._one("SELECT ifnull(max(id), 0) + 1 FROM actions")[0]
        row = (number, parent, setup, *_packed(entry), *_packed(state), _checksum(number, parent, setup))
        self.move(self._write("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row))

    def move(self, head: int) -> None:
        self.head, self.revision = head, self.revision + 1
        crc = _checksum(self.game, self.head, self.revision)
        self._write("UPDATE fight SET head = ?, revision = ?, crc = ?", self.head, self.revision, crc)

    def title(self) -> str:
        """As the user typed it. It is no part of the history, and a file need not have one."""
        if not self.db.execute("SELECT 1 FROM sqlite_master WHERE name = 'title'").fetchone():
            return ""
        return str(self._one("SELECT text FROM title")[0])

    def set_title(self, title: str) -> None:
        self.db.execute("CREATE TABLE IF NOT EXISTS title (id INTEGER PRIMARY KEY, text TEXT NOT NULL)")
        self.db.execute("REPLACE INTO title VALUES (1, ?)", (title,))

    def reply(self, key: str) -> Any:
        row = self.db.execute("SELECT reply, crc FROM requests WHERE key = ?", (key,)).fetchone()
        return row and _unpacked(*row)

    def remember(self, key: str, reply: Document) -> None:
        self._write("INSERT INTO requests VALUES (?, ?, ?)", key, *_packed(reply))


def _keep_copy(path: Path, data: bytes) -> None:
    """Beside the fight, as NAME.fight.v1. An earlier copy that differs is left alone."""
    copies = (path.with_name(f"{path.name}.v1{f'-{n}' if n > 1 else ''}") for n in count(1))
    try:
        write_file(
            "file", next(each for each in copies if not each.exists() or each.read_bytes() == data), data
        )
    except (InputError, OSError) as fault:
        raise FightError("file", f"cannot keep a copy of {path}, so it was left as it is: {fault}") from None


def address(path: PurePath, mode: str) -> str:
    """SQLite takes no host in a URI, so a network path goes whole into the URI's path."""
    uri = path.as_uri()
    return f"{uri if uri.startswith('file:///') else uri.replace('file://', 'file:////', 1)}?mode={mode}"


@contextmanager
def transaction(path: Path, write: bool = False, new_game: str | None = None) -> Iterator[Store]:
    """All of the block is saved, or none of it. `new_game` starts a fight where there is none yet."""
    if not new_game and not path.is_file():
        raise FightError("file", f"there is no fight at {path}.")
    try:
        uri = address(path.resolve(), "rwc" if new_game else "rw")
        with closing(sqlite3.connect(uri, timeout=_TIMEOUT, isolation_level=None, uri=True)) as db:
            db.create_function("checksum", 3, _checksum)
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves a commit in the drive's cache
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if new_game:
                _create(db, path, new_game)
            yield Store(db, path, _format(db, path))
            db.execute("COMMIT")
    except (sqlite3.Error, UnicodeDecodeError) as fault:
        raise FightError("file", _cause(path, fault)) from None


def _create(db: sqlite3.Connection, path: Path, game: str) -> None:
    if path.stat().st_size:
        raise FightError("file", f"{path} already exists, and was left as it is. Choose another name.")
    for statement in (*_FORMAT_1, *_TO_FORMAT_2):
        db.execute(statement)
    db.execute("INSERT INTO fight VALUES (?, 0, 0, ?)", (game, _checksum(game, 0, 0)))


def _format(db: sqlite3.Connection, path: Path) -> int:
    application, version = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
    )
    if application != APPLICATION or version < 1:
        raise FightError("file", f"{path} is not a Gambeson fight. It was left as it is.")
    if version > FORMAT:
        cause = f"is in format {version}, from a newer Gambeson; this one reads up to {FORMAT}"
        raise FightError("file", f"{path} {cause}. Upgrade to open it. It was left as it is.")
    return int(version)


def _cause(path: Path, fault: Exception) -> str:
    code = getattr(fault, "sqlite_errorname", "")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"{path} is held by another program. Nothing was changed: try again."
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return f"cannot write {path}: {fault}. Nothing was changed."
    return f"{path} is damaged or is not a fight ({fault}). It was left as it is."
