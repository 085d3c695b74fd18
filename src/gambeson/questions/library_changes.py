"""What a library would be after a change, and what the change would break."""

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
from gambeson.names import meant, option_name, short_name, spoken_value


class Checked:
    """A whole library: its sound entries in their proper form, and the fault of each of the others."""

    def __init__(self, game: Game, entries: Iterable[Entry], folder: Path | None = None) -> None:
        self.game, self.given = game, list(entries)
        self.catalogue, self.sound, self.names, self.faulty = merge(game.stock, self.given)
        rule_set = RuleSet(game, game.switches(), self.catalogue, files=folder is not None)
        for key, entry in list(self.sound.items()):
            if entry.kind == CHARACTER:
                try:
                    self.sound[key] = entry._replace(values=_stat_block(rule_set, entry, folder or Path()))
                except InputError as fault:
                    self.faulty.append(self.sound.pop(key)._replace(fault=str(fault)))

    def after(
        self, saved: Iterable[Entry], gone: Iterable[Key] = (), folder: Path | None = None
    ) -> "Checked":
        """With `folder`, a stat block may name a file there."""
        saved = list(saved)
        dropped = {*gone, *(entry.key for entry in saved)}
        return Checked(self.game, [*(each for each in self.given if each.key not in dropped), *saved], folder)

    def broken_in(self, later: "Checked") -> list[Entry]:
        return [entry for entry in later.faulty if entry.key in self.sound]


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
    return ", ".join(
        f"{name} {spoken_value(old.get(name, 'none'))} to {spoken_value(new.get(name, 'none'))}"
        for name in old | new
        if old.get(name) != new.get(name)
    )


def named(entries: list[Entry]) -> str:
    """`the weapon Hellgun, the character Kat`."""
    more = f" and {len(entries) - 10} more" if entries[10:] else ""
    return ", ".join(f"the {entry.kind} {entry.name}" for entry in entries[:10]) + more
