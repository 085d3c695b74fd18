"""Stat blocks: one combatant's fields, both those it attacks with and those it is hit in."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.files import Source, decode, parse_json, read_bytes, read_table, take
from gambeson.inputs.rule_set import RuleSet, same_game
from gambeson.model.answers import Answer
from gambeson.model.fields import specs, spelled
from gambeson.model.game import Game

Block = dict[str, Any]
BlockSource = Source | Mapping[str, Any] | Answer


class Named(NamedTuple):
    name: str
    block: Block
    side: Any = None


def own_name(name: str) -> str:
    """In its own stat block, a combatant's `attacker_wounds` are its `wounds`."""
    return name.removeprefix("attacker_")


def as_attacker(game: Game, block: Block) -> Block:
    return {
        name: block[key]
        for name in specs(game.attack)
        if (key := name if name in block else own_name(name)) in block
    }


def as_target(game: Game, block: Block) -> Block:
    return {
        name: block[key]
        for name, spec in specs(game.target).items()
        if (key := name if name in block else spec.traits.own) in block
    }


def can_attack(game: Game, block: Block) -> bool:
    """Whether a block has a weapon, or anything else that only an attacker has."""
    return any(name in block or name in game.file_fields for name in as_attacker(game, block))


def tidy_block(rule_set: RuleSet, values: Mapping[str, Any], folder: Path = Path()) -> Block:
    """A block under its proper names, with any file that it names read in."""
    game = rule_set.base
    block = with_files_read(rule_set, spelled(values, game.fields, f"a field of {game.id}"), folder)
    for name in [name for name in block if name != own_name(name) and own_name(name) in game.fields]:
        if block.setdefault(own_name(name), block[name]) != block.pop(name):
            raise InputError(name, f"differs from {own_name(name)}. A stat block needs only that one.")
    return block


def with_files_read(rule_set: RuleSet, values: Block, folder: Path = Path()) -> Block:
    """Replace `ship = "fleet.json#Name"` by what the file holds, so that an answer stands by itself."""
    for name in rule_set.base.file_fields:
        value, traits = values.get(name), rule_set.base.fields[name].traits
        if not isinstance(value, str | os.PathLike) or (
            traits.gear and rule_set.gear.get(traits.gear, str(value))
        ):
            continue
        path, _, part = str(value).partition("#")
        if rule_set.files and (Path(path).suffix or os.sep in path):
            text = decode(name, path, read_bytes(name, folder / path))
            try:
                values = {**values, name: traits.file(text, part)}
            except InputError as fault:
                raise InputError(name, f"{path}: {fault}") from None
    return values


def _file_block(game: Game, source: Source, role: str) -> Block:
    """A file in the game's own format, such as a ship's JSON, is a stat block of one field."""
    own = next((name for name in game.file_fields if name == own_name(name)), None)
    path, _, part = str(source).partition("#")
    if own is None or Path(path).suffix.lower() != ".json":
        return read_table(role, source)
    table = parse_json(role, path, decode(role, path, read_bytes(role, path)))
    if isinstance(table, dict) and (
        "question" in table or not any(isinstance(each, list) for each in table.values())
    ):
        return table
    return {own: Path(path).name + (part and f"#{part}"), "name": part or Path(path).stem}


def read_block(rule_set: RuleSet, source: BlockSource, role: str) -> Named:
    """A stat block, or the `target` or `attacker` of an earlier answer."""
    folder, where = Path(), "this stat block"
    if isinstance(source, Answer):
        table = source.as_dict()
    elif isinstance(source, Mapping):
        table = dict(source)
    elif rule_set.files:
        table, folder, where = _file_block(rule_set.base, source, role), Path(source).parent, str(source)
    else:
        raise InputError(role, "give the stat block itself. A request cannot name a file.")
    same_game(role, rule_set.base, take(table, "game"), where)
    if "question" in table:
        if not isinstance(table.get(role), Mapping):
            raise InputError(role, f"this answer holds no {role}. Use the JSON of a hit.")
        table = dict(table[role])
    name = take(table, "name") or (Path(source).stem if isinstance(source, str | os.PathLike) else role)
    side = take(table, "side")
    try:
        return Named(str(name), tidy_block(rule_set, table, folder), side)
    except InputError as fault:
        raise InputError(fault.field, f"{fault.cause} (in {where})") from None
