"""Where the user's gear is stored: files in the config folder, and the library's database."""

import os
from functools import cache
from pathlib import Path

from gambeson.inputs.files import home

_SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".ods")


@cache
def _places(chosen_home: str | None) -> tuple[str, str]:
    """The config folder and the database. The argument is only the key of the cache."""
    return str(home("config")), str(home("data") / "library.sqlite")


def library_path() -> Path:
    return Path(_places(os.environ.get("GAMBESON_HOME"))[1])


def config_files() -> list[str]:
    """Gear files in the config folder. Hidden files and a spreadsheet's lock files are not gear."""
    config = _places(os.environ.get("GAMBESON_HOME"))[0]
    return sorted(
        f"{folder}{os.sep}{name}"
        for folder, _, names in os.walk(config)
        for name in names
        if name.lower().endswith(_SUFFIXES) and name[0] not in ".~"
    )


def stored_files() -> list[str]:
    """The config files, and the database if there is one yet."""
    config, library = _places(os.environ.get("GAMBESON_HOME"))
    files = config_files() if os.access(config, os.F_OK) else []
    return [*files, library] if os.access(library, os.F_OK) else files
