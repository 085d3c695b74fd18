"""All that is stored, out as one zip of the command line's own files, and in again without replacing anything."""

import io
import json
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path, PurePosixPath

from gambeson.errors import GambesonError, InputError, LimitError
from gambeson.inputs.files import decode, home, parse_table, read_bytes, write_file
from gambeson.inputs.library.database import opened
from gambeson.inputs.library.paths import config_files, library_path
from gambeson.names import counted, quoted, squash
from gambeson.plugins.registry import working_games
from gambeson.table.storage import saved_fights
from gambeson.table.storage.store import address, transaction

PROFILE = "profile.toml"
_GEAR_ENDINGS = (".toml", ".csv", ".tsv", ".xlsx", ".ods")

Switches = dict[str, dict[str, object]]  # by game


def _snapshot(path: Path) -> bytes:
    """Whole, even if another program is writing. A damaged file goes as it is."""
    try:
        with closing(sqlite3.connect(address(path.resolve(), "rw"), uri=True)) as db:
            db.execute("BEGIN")
            db.execute("SELECT count(*) FROM sqlite_master")
            return db.serialize()
    except sqlite3.Error:
        return path.read_bytes()


def everything(switches: Switches) -> bytes:
    """Laid out as GAMBESON_HOME is, with the browser's switches as a profile."""
    import tomli_w

    fights = [*saved_fights.saved().values(), *saved_fights.saved(deleted=True).values()]
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in filter(Path.exists, [*fights, library_path()]):
            archive.writestr(f"data/{path.relative_to(home('data')).as_posix()}", _snapshot(path))
        for path in map(Path, config_files()):
            archive.writestr(
                f"config/{path.relative_to(home('config')).as_posix()}", read_bytes("gear", path)
            )
        archive.writestr(PROFILE, tomli_w.dumps(switches))
    return data.getvalue()


def _members(name: str, data: bytes, largest: int) -> Iterator[tuple[PurePosixPath, bytes]]:
    if not name.lower().endswith(".zip"):
        yield PurePosixPath(name.replace("\\", "/").rpartition("/")[2]), data
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > largest:
                raise LimitError(None, f"{name} unpacks to more than {largest // 1_000_000} MB.")
            for each in archive.infolist():
                path = PurePosixPath(each.filename.replace("\\", "/"))
                if not (each.is_dir() or path.name.startswith(".") or "__MACOSX" in path.parts):
                    yield path, archive.read(each)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as fault:
        raise InputError(None, f"{name} is not a zip file that can be read: {fault}.") from None


def take_in(name: str, data: bytes, largest: int) -> tuple[list[str], list[str], Switches]:
    """From a zip, or one file of it: what was done, what could not be, and the switches for the page to save."""
    done: list[str] = []
    faults: list[str] = []
    switches: Switches = {}
    with tempfile.TemporaryDirectory() as scratch:
        for number, (path, content) in enumerate(list(_members(name, data, largest))):
            (copy := Path(scratch, str(number))).write_bytes(content)
            try:
                if path.suffix.lower() == saved_fights.SUFFIX:
                    done.append(_add_fight(path, copy))
                elif path.suffix.lower() == ".sqlite":
                    done += _add_library(copy)
                elif "config" in path.parts and path.suffix.lower() in _GEAR_ENDINGS:
                    done.append(_add_config(path, content))
                elif path.name == PROFILE:
                    switches = _switches(content)
                elif (
                    path.suffix or "fights" not in path.parts
                ):  # those there with no ending only point to a fight
                    faults.append(
                        f"{path} is not a fight, a library or a profile. Gear sheets go in the Library."
                    )
            except GambesonError as fault:
                faults.append(fault.cause.replace(str(copy), str(path)))
    return done, faults, switches


def _switches(content: bytes) -> Switches:
    text = decode("file", PROFILE, content)
    table = parse_table("file", PROFILE, text) if text.strip() else {}
    if not all(isinstance(each, dict) for each in table.values()):
        raise InputError(None, f"{PROFILE} needs a table of switches for each game, under the game's id.")
    switches: Switches = json.loads(json.dumps(table, default=str))
    return switches


def _history(path: Path) -> object:
    with transaction(path) as store:
        return store.game, store.revision, store.action(store.head), list(store.history())


def _add_fight(name: PurePosixPath, copy: Path) -> str:
    history, deleted = _history(copy), name.parent.name == saved_fights.bin_folder().name
    for known, path in saved_fights.saved(deleted).items():
        try:
            if _history(path) == history:
                return f"The fight {quoted(known)} is here already."
        except GambesonError:
            continue
    new = next(saved_fights.new_paths(name.stem, saved_fights.bin_folder() if deleted else None))
    write_file("file", new, copy.read_bytes())
    return f"Added the {'deleted ' * deleted}fight {quoted(new.stem)}."


def _games_in(copy: Path) -> list[str]:
    try:
        with closing(sqlite3.connect(copy)) as db:
            return [str(game) for (game,) in db.execute("SELECT DISTINCT game FROM entries")]
    except sqlite3.Error:
        raise InputError(None, f"{copy} is damaged, or is not a Gambeson library.") from None


def _add_library(copy: Path) -> Iterator[str]:
    """Where both have an entry of one name, the one here stays."""
    for game in _games_in(copy):
        with opened(copy, game) as theirs:
            arriving = theirs.saved()
        if not all(isinstance(each.name, str) and isinstance(each.values, dict | None) for each in arriving):
            raise InputError(None, f"{copy} is damaged.")
        with opened(library_path(), game, writing=True) as mine:
            here = {(each.kind, squash(each.name)): each.values for each in mine.saved()}
            new = [each for each in arriving if (each.kind, squash(each.name)) not in here]
            for each in new:
                mine.save(each)
        absent = "" if game in working_games() else ", a game that is not here"
        yield f"Added {counted(len(new), 'entry', 'entries')} to the library of {game}{absent}."
        for each in arriving:
            if here.get((each.kind, squash(each.name)), each.values) != each.values:
                yield f"Kept your {each.kind} {quoted(each.name)}, which differs from the one in the file."


def _add_config(name: PurePosixPath, content: bytes) -> str:
    steps = name.parts[name.parts.index("config") + 1 :]
    path = home("config").joinpath(*steps)
    if ".." in steps or any(":" in step for step in steps):
        raise InputError(None, f"{name} leads out of the config folder.")
    if path.exists():
        same = read_bytes("gear", path) == content
        return (
            f"{path.name} is here already."
            if same
            else f"Kept your {path.name}, which differs from the one in the file."
        )
    saved_fights.make_folder(path.parent)
    write_file("file", path, content)
    return f"Added the gear file {path.name}."
