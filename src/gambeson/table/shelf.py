"""The fights in the user's data folder, and which one is being played."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from gambeson.errors import FightError
from gambeson.inputs.files import home, write_file

SUFFIX = ".fight"


def folder() -> Path:
    return home("data") / "fights"


def make_folder() -> None:
    try:
        folder().mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise FightError("file", f"cannot make {folder()}: {fault.strerror}.") from None


def saved() -> dict[str, Path]:
    """By name, the last played first."""
    files = sorted(folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
    return {path.stem: path for path in files if path.stat().st_size}


def new_paths(title: str) -> Iterator[Path]:
    """Unused files for a fight: ambush.fight, ambush-2.fight, ..."""
    make_folder()
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "fight"
    paths = (folder() / f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return (path for path in paths if not path.exists())


def find(name: str) -> Path:
    """A path, or the name of a fight in the data folder."""
    return Path(name) if Path(name).exists() else saved().get(name, Path(name))


def current() -> Path:
    try:
        return Path((folder() / "current").read_text("utf-8"))
    except (OSError, ValueError):
        raise FightError(None, "no fight is open. Run gambeson fight start, or give --file.") from None


def make_current(path: Path) -> None:
    make_folder()
    write_file("file", folder() / "current", str(path.resolve()).encode())
