"""The fights in the user's data folder, and which one is being played."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from gambeson.errors import FightError, InputError
from gambeson.inputs.files import home, write_file
from gambeson.model.answers import Record
from gambeson.names import choose, meant, quoted, short_name
from gambeson.table.reports import FightList, Listed
from gambeson.table.storage.store import transaction

SUFFIX = ".fight"
LONGEST_TITLE = 120
# Files that each hold the path of a fight.
CURRENT = "current"  # the one being played
SHOWN = "shown"  # the one on the players' screens
LAST_DELETED = "last-deleted"


def folder() -> Path:
    return home("data") / "fights"


def bin_folder() -> Path:
    """Where deleted fights are kept."""
    return folder() / "deleted"


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise FightError("file", f"cannot make {path}: {fault.strerror}.") from None


def saved(deleted: bool = False) -> dict[str, Path]:
    """By name, the last played first."""
    files = (bin_folder() if deleted else folder()).glob(f"*{SUFFIX}")
    return {
        path.stem: path
        for path in sorted(files, key=lambda path: -path.stat().st_mtime)
        if path.stat().st_size
    }


def new_paths(title: str, inside: Path | None = None) -> Iterator[Path]:
    """Unused files for a fight: ambush.fight, ambush-2.fight, ..."""
    make_folder(inside := inside or folder())
    paths = (inside / f"{_stem(title)}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return (path for path in paths if not path.exists())


def _stem(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "fight"


def title_of(path: Path) -> str:
    """As it was typed, while the file is still named after that; otherwise the file's name."""
    with suppress(FightError), transaction(path) as store:
        title = store.title()
        if title and (found := re.fullmatch(rf"{_stem(title)}((?:-copy|-\d+)*)", path.stem)):
            return title + (f" ({found[1].replace('-', ' ').strip()})" if found[1] else "")
    return path.stem


def set_title(path: Path, title: str) -> None:
    """Keep the capitals and punctuation that the file's name cannot."""
    title = " ".join(title.removesuffix(SUFFIX).split())
    if title != title_of(path) and title.isprintable():
        with suppress(FightError), transaction(path, write=True) as store:  # a damaged one goes by its file
            store.set_title(title[:LONGEST_TITLE])


def find(name: str) -> Path:
    """A path, or the name of a fight in the data folder."""
    if Path(name).is_file():
        return Path(name)
    fights = saved()
    return fights.get(name) or fights.get(meant(name, fights) or "", Path(name))


def pointed(pointer: str) -> Path | None:
    """The path that CURRENT, SHOWN or LAST_DELETED holds, if any."""
    with suppress(OSError, ValueError):
        return Path((folder() / pointer).read_text("utf-8"))
    return None


def point(pointer: str, path: Path | None) -> None:
    """Set what `pointed` gives. None clears it."""
    make_folder(folder())
    if path is None:
        (folder() / pointer).unlink(missing_ok=True)
    else:
        write_file("file", folder() / pointer, str(path.resolve()).encode())


def current() -> Path:
    """The fight being played. It is an error if there is none."""
    if (path := pointed(CURRENT)) is None:
        raise FightError(None, "no fight is open. Run gambeson fight start, or give --file.")
    return path


def make_current(path: Path) -> None:
    point(CURRENT, path)


def listing(deleted: bool = False) -> FightList:
    """A file that cannot be read is listed with its fault."""
    entries, playing = [], pointed(CURRENT)
    for name, path in saved(deleted).items():
        played = datetime.fromtimestamp(path.stat().st_mtime).astimezone().isoformat(timespec="seconds")
        each = Listed(
            name, title_of(path), str(path), None, None, played, None, [], path.resolve() == playing
        )
        entries.append(each)
        try:
            with transaction(path) as store:
                state = store.action(store.head).state
                each.started = store.action(1).entry.get("at")
                each.game, each.turn = store.game, state["turn"]
                each.combatants = [Record(name=who["name"], side=who["side"]) for who in state["combatants"]]
        except FightError as fault:
            each.fault = fault.cause
    return FightList(str(bin_folder() if deleted else folder()), entries)


def _unused(name: str, inside: Path, own: Path | None = None) -> Path:
    make_folder(inside)
    path = inside / f"{_stem(short_name('name', name).removesuffix(SUFFIX))}{SUFFIX}"
    if path.exists() and path != own:
        raise InputError("name", f"there is already a fight called {quoted(path.stem)}. Choose another name.")
    return path


def _move(path: Path, new: Path, follow: bool) -> Path:
    """A damaged fight can be moved too. One that a crash left half written is first rolled back."""
    if not path.is_file():
        raise FightError("file", f"there is no fight at {path}.")
    with suppress(FightError), transaction(path, write=True):
        pass
    pointers = [pointer for pointer in (CURRENT, SHOWN) if pointed(pointer) == path.resolve()]
    try:
        shutil.move(path, new)
    except OSError as fault:
        raise FightError("file", f"cannot move {path}: {fault.strerror}. Nothing was changed.") from None
    for pointer in pointers:
        point(pointer, new if follow else None)
    return new


def rename(path: Path, name: str) -> Path:
    """Give a fight another name in its folder, and return its new path."""
    new = _move(path, _unused(name, path.parent, path), True)
    played = new.stat().st_mtime
    set_title(new, name)
    if new != path:
        os.utime(new, (played, played))
    return new


def copy(path: Path, name: str | None = None) -> Path:
    """Into the data folder, with its whole history."""
    with transaction(path) as store:
        new = next(new_paths(f"{path.stem}-copy")) if name is None else _unused(name, folder())
        write_file("file", new, store.db.serialize())
    if name is not None:
        set_title(new, name)
    return new


def delete(path: Path) -> Path:
    """It goes to a folder from which `restore` brings it back."""
    if path.is_file() and path.suffix != SUFFIX:
        with transaction(path):  # which refuses a file that is no fight
            pass
    new = _move(path, next(new_paths(path.stem, bin_folder())), False)
    point(LAST_DELETED, new)
    return new


def restore(name: str | None = None) -> Path:
    """Bring back a deleted fight: the one named, or else the last to be deleted."""
    deleted, last = saved(deleted=True), pointed(LAST_DELETED)
    if not deleted:
        raise InputError(None, "no fight has been deleted.")
    if name is None:
        name = last.stem if last and last.stem in deleted else next(iter(deleted))
    path = deleted[choose("fight", name, deleted, "a deleted fight")]
    return _move(path, next(new_paths(path.stem)), False)
