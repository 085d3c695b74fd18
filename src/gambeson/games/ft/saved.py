"""Reading values out of ftLibShip's JSON, any of which may be missing or of the wrong kind."""

import re
from typing import Any

from gambeson.errors import InputError
from gambeson.names import quoted, squash

Entry = dict[str, Any]
_JOINERS = "\u200c\u200d"  # part of Persian words and of emoji


def entries(holder: Entry, key: str) -> list[Entry]:
    found = holder.get(key) or []
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise InputError(key, "is not a list of objects.")
    return found


def is_whole(value: object) -> bool:
    return re.fullmatch(r"[0-9]{1,9}(\.0)?", str(value)) is not None


def number(holder: Entry, key: str, default: int | None) -> int:
    value = default if holder.get(key) is None else holder[key]
    if not is_whole(value):
        cause = "is missing" if value is None else f"{quoted(value)} is not a whole number"
        raise InputError(f"{text(holder, 'name')} {key}".strip(), f"{cause}.")
    return int(float(str(value)))


def text(holder: Entry, key: str) -> str:
    """Short and printable, since it ends up in messages."""
    if (value := holder.get(key)) is None:
        return ""
    words = "".join(each if each.isprintable() or each in _JOINERS else " " for each in str(value)[:80])
    return " ".join(words.split())


def kind(entry: Entry) -> str:
    return squash(label(text(entry, "name")))


def label(*words: str) -> str:
    """`fireControl` as `fire-control`, with nothing that a list would take for a count or an arc."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", " ".join(words)).lower()
    return "-".join(re.findall(r"[^\W_]+", spaced)).lstrip("0123456789-") or "unnamed"
