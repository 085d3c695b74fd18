"""Reading the user's files, with errors that name the file."""

import json
import os
import sys
import tomllib
from pathlib import Path
from typing import Any

from gambeson.errors import InputError, LimitError

Source = str | os.PathLike[str]

LARGEST_FILE = 5_000_000


def home(purpose: str) -> Path:
    """The user's `config` or `data` folder. GAMBESON_HOME moves both."""
    if chosen := os.environ.get("GAMBESON_HOME"):
        return Path(chosen, purpose)
    import platformdirs

    find = platformdirs.user_config_path if purpose == "config" else platformdirs.user_data_path
    return find("gambeson", appauthor=False)


def read_bytes(field: str, source: Source) -> bytes:
    """A file's contents; `-` is standard input."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(field, "expected the name of a file.")
    try:
        if source == "-":
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        else:
            with Path(source).open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as fault:
        raise InputError(
            field, f"cannot read {source}: {getattr(fault, 'strerror', None) or fault}."
        ) from None
    if len(data) > LARGEST_FILE:
        raise LimitError(field, f"{source} is larger than {LARGEST_FILE // 1_000_000} MB.")
    return data


def decode(field: str, name: object, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(
            field, f"{name} is not UTF-8 text. Save it as UTF-8 (in Excel, CSV UTF-8)."
        ) from None


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        names = [name for name, _ in pairs]
        raise ValueError(f"{next(name for name in table if names.count(name) > 1)!r} is given twice")
    return table


def parse_json(field: str, name: object, text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_no_repeats)
    except (ValueError, RecursionError) as fault:
        raise InputError(field, f"{name} is not valid JSON: {fault}.") from None


def parse_table(field: str, name: object, text: str) -> dict[str, Any]:
    """TOML, or a JSON object."""
    if not text.strip():
        raise InputError(field, f"{name} is empty.")
    if text.lstrip().startswith("{") or str(name).lower().endswith(".json"):
        if not isinstance(table := parse_json(field, name, text), dict):
            raise InputError(field, f"{name} must hold one JSON object.")
        return table
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as fault:
        tip = 'Text needs straight quotes, as in armour = "5/3"'
        raise InputError(field, f"{name} is not valid TOML: {fault}. {tip}.") from None


def read_table(field: str, source: Source) -> dict[str, Any]:
    name = "standard input" if source == "-" else source
    return parse_table(field, name, decode(field, name, read_bytes(field, source)))


def take(table: dict[str, Any], key: str, default: Any = None) -> Any:
    """Remove and return the entry called `key` in any letter case."""
    name = next((each for each in table if str(each).strip().lower() == key), None)
    return default if name is None else table.pop(name)


def write_file(field: str, path: Source, data: bytes) -> None:
    """Write the whole file or none of it."""
    final = Path(path)
    try:
        draft = final.with_name(f".{final.name}.{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as fault:
        raise InputError(
            field, f"cannot write {path}: {getattr(fault, 'strerror', None) or fault}."
        ) from None
