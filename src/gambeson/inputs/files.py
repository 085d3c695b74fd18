"""Reading the user's files, with errors that name the file."""

import json
import math
import os
import re
import sys
import tomllib
from pathlib import Path
from typing import Any

from gambeson.errors import InputError, LimitError
from gambeson.names import quoted

Source = str | os.PathLike[str]

LARGEST_FILE = 5_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def home(purpose: str) -> Path:
    """The user's `config`, `data` or `cache` folder. GAMBESON_HOME moves all three."""
    if chosen := os.environ.get("GAMBESON_HOME"):
        return Path(chosen, purpose)
    import platformdirs

    folders = platformdirs.PlatformDirs("gambeson", appauthor=False)
    return Path(getattr(folders, f"user_{purpose}_dir"))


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
    check_size(field, source, data)
    return data


def check_size(field: str, name: object, content: bytes | str) -> None:
    """Refuse content that is larger than LARGEST_FILE."""
    if len(content) > LARGEST_FILE:
        raise LimitError(field, f"{name} is larger than {LARGEST_FILE // 1_000_000} MB.")


def decode(field: str, name: object, data: bytes) -> str:
    """Bytes as text, in the encodings that editors, Excel and PowerShell save."""
    from charset_normalizer import from_bytes

    # No text is too odd to be gear, and bytes that are valid in an earlier encoding mean that one.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise InputError(field, f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))


def _as_pasted(text: str) -> str:
    """Without what a chat or a web page adds: a code fence, and no-break spaces in a margin or beside `=`."""
    text = re.sub("\r\n?", "\n", text)
    if (inner := text.strip()).startswith("```") and inner.endswith("```"):
        text = inner[:-3].partition("\n")[2]
    return re.sub("(?m)^[\xa0 ]+|\xa0?=\xa0?", lambda found: found[0].replace("\xa0", " "), text)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for name, value in pairs:
        if name in table:
            raise ValueError(f"{quoted(name)} is given twice")
        table[name] = value
    return table


def parse_json(field: str, name: object, text: str) -> Any:
    """JSON, in which a repeated key is an error. `field` and `name` are for the message."""
    try:
        return json.loads(_as_pasted(text), object_pairs_hook=_no_repeats)
    except (ValueError, RecursionError) as fault:
        raise InputError(field, f"{name} is not valid JSON: {fault}.") from None


def parse_table(field: str, name: object, text: str) -> dict[str, Any]:
    """TOML, or a JSON object."""
    if not text.strip():
        raise InputError(field, f"{name} is empty.")
    if _as_pasted(text).lstrip().startswith("{") or str(name).lower().endswith(".json"):
        if not isinstance(table := parse_json(field, name, text), dict):
            raise InputError(field, f"{name} must hold one JSON object.")
        return table
    try:
        return tomllib.loads(_as_pasted(text))
    except (ValueError, RecursionError) as fault:
        tip = 'Text needs straight quotes, as in armour = "5/3"'
        raise InputError(field, f"{name} is not valid TOML: {fault}. {tip}.") from None


def read_table(field: str, source: Source) -> dict[str, Any]:
    """A TOML or JSON file as a dict. `field` is named in any error."""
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
        draft = final.with_name(f".{final.name}.{os.urandom(6).hex()}.part")
        try:
            draft.write_bytes(data)
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as fault:
        raise InputError(
            field, f"cannot write {path}: {getattr(fault, 'strerror', None) or fault}."
        ) from None
