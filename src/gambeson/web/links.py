"""A link carries the sender's own gear and characters that its question uses, as `own=`. Nothing is stored."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from urllib.parse import parse_qsl

from gambeson.errors import InputError
from gambeson.inputs.characters import samples
from gambeson.inputs.entries import CHARACTER, Entry, kinds_of
from gambeson.inputs.merging import merge
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.game import Game
from gambeson.names import option_name, squash
from gambeson.web.reading import check_plain

OWN = "own"
LONGEST = 6_000  # letters; some hosts refuse an address of 8,000
_LARGEST = 500_000  # bytes, unpacked
_LONGEST_NAME = 12  # words
_PRIVATE = ("notes", "note")


def taken_out(query: str) -> tuple[str, str]:
    """The query without `own`, and the value of that."""
    pairs = [pair.partition("=") for pair in query.split("&")]
    rest = "&".join("".join(pair) for pair in pairs if pair[0] != OWN)
    return rest, next((value for name, _, value in pairs if name == OWN), "")


def _names_in(value: object) -> Iterator[str]:
    """Each run of words that might be a name. Games join names in their own ways, as in `jacket+helmet`."""
    if isinstance(value, Mapping):
        value = [each for name, each in value.items() if name not in _PRIVATE]
    if isinstance(value, list | tuple):
        for each in value:
            yield from _names_in(each)
    elif isinstance(value, str):
        parts = re.findall(r"[^\W\d]+|\d+|\S", value)
        for start in range(len(parts)):
            for end in range(start, min(start + _LONGEST_NAME, len(parts))):
                yield squash("".join(parts[start : end + 1]))


def _used(rule_set: RuleSet, query: str) -> list[Entry]:
    """The user's entries that the query names, and those that they name in turn."""
    game, gear = rule_set.base, rule_set.gear
    pairs = [pair for pair in parse_qsl(query) if pair[0] != "seed"]
    usual = [spec.default for spec in game.fields.values() if spec.traits.gear]
    # An axis with no values stands for every item of its kind.
    bare = [
        game.fields.get(value.rpartition(".")[2])
        for name, value in pairs
        if name == option_name(game.fields, "vary") and "=" not in value
    ]
    every = [gear.compared(spec.traits.gear) for spec in bare if spec and spec.traits.gear]
    blocks = {squash(name): (name, block) for name, block in (samples(game) | gear.characters).items()}
    waiting, seen = list(_names_in([[value for _, value in pairs], usual, every])), set()
    used: dict[tuple[str, str], Entry] = {}
    for key in waiting:
        if key in seen:
            continue
        seen.add(key)
        if key in blocks:
            name, block = blocks[key]
            waiting += _names_in(block)
            if name in gear.characters:
                shown = {field: value for field, value in block.items() if field not in _PRIVATE}
                used[CHARACTER, name] = Entry(CHARACTER, name, shown)
        for kind in gear.models:
            if found := gear.keys(kind).get(key):
                waiting += (squash(name) for _, name in gear.item(kind, found).needs())
                if (figures := gear.entries[kind][found]) != game.stock.entries[kind].get(found):
                    used[kind, found] = Entry(kind, found, figures)
    return [used[key] for key in sorted(used)]


def carried_by(rule_set: RuleSet, query: str) -> str:
    """What a link to this question must carry, as JSON; or nothing."""
    used = [] if rule_set.gear is rule_set.base.stock else _used(rule_set, query)
    return json.dumps([each[:3] for each in used], separators=(",", ":"), default=str) if used else ""


def packed(carried: str) -> str:
    return urlsafe_b64encode(zlib.compress(carried.encode(), 9)).decode().rstrip("=") if carried else ""


def _damaged() -> InputError:
    return InputError(
        None, "this link is damaged or cut short, so the gear in it cannot be read. Ask for it again."
    )


def unpacked(own: str) -> str:
    reader = zlib.decompressobj()
    try:
        text = reader.decompress(urlsafe_b64decode(f"{own}=="), _LARGEST).decode()
    except (ValueError, zlib.error):
        raise _damaged() from None
    if not reader.eof:
        raise _damaged()
    return text


def entries_in(game: Game, own: str) -> list[Entry]:
    try:
        entries = [Entry(kind, name, dict(values)) for kind, name, values in json.loads(unpacked(own))]
    except (ValueError, TypeError, RecursionError):
        raise _damaged() from None
    for entry in entries:
        check_plain(OWN, list(entry[:3]))
        if entry.kind not in list(kinds_of(game)) or not isinstance(entry.name, str):
            raise InputError(None, f"this link carries gear that {game.title} does not have.")
    return entries


@lru_cache(16)
def with_carried(usual: RuleSet, own: str) -> RuleSet:
    """The stock with the link's entries, in place of the visitor's own, which might change the answer."""
    merged = merge(usual.base.stock, entries_in(usual.base, own))
    if merged.faulty:
        raise InputError(
            None, f"this link's {merged.faulty[0].name} cannot be used: {merged.faulty[0].fault}"
        )
    return replace(usual, gear=merged.catalogue)
