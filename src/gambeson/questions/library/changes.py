"""What a library would be after a change, and what the change would break."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from gambeson.errors import InputError
from gambeson.inputs.blocks import read_block, tidy_block
from gambeson.inputs.entries import CHARACTER, FLAGS, Entry, Key, Values, flattened
from gambeson.inputs.fighters import check_block
from gambeson.inputs.files import take
from gambeson.inputs.merging import merge
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import Spec, specs
from gambeson.model.game import Game
from gambeson.model.gear import Catalogue, spellings
from gambeson.model.wording import label_text, value_text
from gambeson.names import meant, option_name, short_name, spoken_value, squash


class Checked:
    """A library: its sound entries in their proper form, and the fault of each of the others.

    Those in `apart` are only looked up, which keeps a change to one entry quick in a large library.
    """

    def __init__(
        self, game: Game, entries: Iterable[Entry], folder: Path | None = None, apart: Catalogue | None = None
    ) -> None:
        self.game, self.given, self.apart = game, list(entries), apart
        self.catalogue, self.sound, self.names, self.faulty = merge(apart or game.stock, self.given)
        rule_set = RuleSet(game, game.switches(), self.catalogue, files=folder is not None)
        for key, entry in list(self.sound.items()):
            if entry.kind == CHARACTER:
                try:
                    self.sound[key] = entry._replace(values=_stat_block(rule_set, entry, folder or Path()))
                except InputError as fault:
                    self.faulty.append(self.sound.pop(key)._replace(error=fault))

    def after(
        self, saved: Iterable[Entry], gone: Iterable[Key] = (), folder: Path | None = None
    ) -> "Checked":
        """With `folder`, a stat block may name a file there."""
        saved = list(saved)
        dropped = {*gone, *(entry.key for entry in saved)}
        kept = [each for each in self.given if each.key not in dropped]
        return Checked(self.game, [*kept, *saved], folder, self.apart)

    def broken_in(self, later: "Checked") -> list[Entry]:
        return [entry for entry in later.faulty if entry.key in self.sound]


def checked_near(game: Game, entries: list[Entry], names: Iterable[str]) -> Checked:
    """Checks all that a change to the entries of these names could touch."""
    wanted = {squash(name) for name in names}
    claimed: set[str] = set()
    linked, plain = list[Entry](), list[Entry]()
    for entry in entries:
        if _stands_alone(game, entry):
            plain.append(entry)
        else:
            linked.append(entry)
            own = {*map(squash, spellings(entry.name, {squash(n): v for n, v in entry.values.items()}))}
            claimed |= own
            if own & wanted:
                wanted |= own
    apart = game.stock.copy()
    for entry in plain:
        key, written = (
            entry.key[1],
            squash(" ".join(each for each in entry.values.values() if type(each) is str)),
        )
        if key in wanted or key in claimed or any(name in written for name in wanted):
            linked.append(entry)
        else:
            apart.entries[entry.kind][entry.name] = entry.values
    return Checked(game, linked, apart=apart)


def _stands_alone(game: Game, entry: Entry) -> bool:
    """Gear that was checked when it was saved, has one name, and neither extends nor replaces an item."""
    return (
        entry.kind != CHARACTER
        and not entry.source
        and entry.values.keys().isdisjoint(("extends", "aliases", "title"))
        and entry.key[1] not in game.stock.keys(entry.kind)
    )


def with_steps(game: Game, block: Values, changes: Mapping[str, object]) -> Values:
    """`body=+1` adds, as it does in a fight, unless the field can be negative."""
    stepped, present = dict(changes), flattened(block)
    for path, value in changes.items():
        spec = game.fields.get(meant(path.rpartition(".")[2], game.fields) or "")
        counts = spec and spec.kind == "int" and spec.low is not None and spec.low >= 0
        if spec and counts and isinstance(value, str) and re.fullmatch(r"[+-][0-9]{1,9}", value):
            start = present.get(meant(path, present) or "", spec.default)
            if not isinstance(start, int):
                raise InputError(path, "there is no number to add to. Give it without a sign.")
            stepped[path] = start + int(value)
    return stepped


def _stat_block(rule_set: RuleSet, entry: Entry, folder: Path) -> Values:
    values = dict(entry.values)
    side_key, like_key = (option_name(rule_set.base.fields, key) for key in ("side", "like"))
    side = take(values, side_key)
    if (like := take(values, like_key)) is not None:
        values = read_block(replace(rule_set, files=False), str(like), "like").block | values
    block = tidy_block(rule_set, values, folder)
    check_block(rule_set, short_name("name", entry.name), block)
    typed = _typed(rule_set.base, rule_set.base.fields, block)
    return typed if side is None else {side_key: short_name("side", side), **typed}


def _typed(game: Game, known: Mapping[str, Spec], block: Values) -> Values:
    """Text from a sheet or a command line, as the number or flag that it stands for."""
    typed: dict[str, Any] = {}
    for name, value in block.items():
        kind = known[name].kind if name in known else None
        if name == "weapons":
            value = {label: _typed(game, known, fields) for label, fields in value.items()}
        elif isinstance(value, dict) and (design := known[name].traits.gear if kind else None):
            value = _typed(game, specs(game.gear[design]), value)
        elif kind == "flag" and isinstance(value, str):
            value = FLAGS.get(value.lower(), value)
        elif kind == "choice" and isinstance(value, str):
            value = meant(value, known[name].choices) or value
        elif kind in ("int", "number") and isinstance(value, str):
            with suppress(ValueError):
                value = int(value) if kind == "int" else float(value)
        elif kind == "text" and type(value) in (int, float):
            value = str(value)
        typed[name] = value
    return typed


def differences(before: Values, after: Values) -> str:
    """`damage 9M to 10M, clip 12 to none`."""
    old, new = flattened(before), flattened(after)

    def said(name: str, values: Values) -> str:
        own = name in ("title", "aliases", "note", "notes", "side")
        return (spoken_value if own else value_text)(values[name]) if name in values else "none"

    return ", ".join(
        f"{label_text(name)} {said(name, old)} to {said(name, new)}"
        for name in old | new
        if old.get(name) != new.get(name)
    )


def named(entries: list[Entry]) -> str:
    """`the weapon Hellgun, the character Kat`."""
    more = f" and {len(entries) - 10} more" if entries[10:] else ""
    return ", ".join(f"the {entry.kind} {entry.name}" for entry in entries[:10]) + more
