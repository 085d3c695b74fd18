"""Stat blocks: one combatant's fields, both those it attacks with and those it is hit in."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gambeson.errors import InputError, LimitError
from gambeson.inputs.characters import block_names, named_block
from gambeson.inputs.conditions import numbered_conditions
from gambeson.inputs.files import Source, decode, parse_json, read_bytes, read_table, take
from gambeson.inputs.rule_set import RuleSet, same_game
from gambeson.inputs.weapons import (
    CONDITIONS,
    MOST_WEAPONS,
    NOTES,
    USING,
    WEAPONS,
    Block,
    armed,
    goes_with_weapon,
    own_name,
    weapon_in_use,
)
from gambeson.model.answers import Answer
from gambeson.model.fields import LONGEST_TEXT, Spec, specs, spelled
from gambeson.model.game import Game
from gambeson.names import meant, option_name, quoted, short_name, spoken_value, squash, suggestion

BlockSource = Source | Mapping[str, object] | Answer


class Named(NamedTuple):
    name: str
    block: Block
    side: Any = None


def as_attacker(game: Game, block: Block, using: object = None) -> Block:
    """A block's attack fields, with the weapon that `using` names in hand."""
    block = armed(block, using)
    return {
        name: block[key]
        for name in specs(game.attack)
        if (key := name if name in block else own_name(name)) in block
    }


def as_target(game: Game, block: Block) -> Block:
    """A block's target fields."""
    block = armed(block)
    return {
        name: block[key]
        for name, spec in specs(game.target).items()
        if (key := name if name in block else spec.traits.own) in block
    }


def same_value(one: object, other: object) -> bool:
    """Whether two values of a field are equal, or are spellings of one name."""
    return one == other or squash(str(one)) == squash(str(other))


def tied_to(game: Game, block: Mapping[str, object], changes: Mapping[str, object]) -> list[str]:
    """The fields that no longer hold once `changes` are made, such as the rounds in another gun."""
    return [
        name
        for name, spec in game.fields.items()
        if (owner := spec.traits.tied or "") in changes
        and not same_value(changes[owner], block.get(owner))
        and name not in changes
    ]


def can_attack(game: Game, block: Block) -> bool:
    """Whether a block has a weapon, or anything else that is of no use without one."""
    block, fields = armed(block), specs(game.attack)
    return any(
        (name in block or name in game.file_fields) and not fields[name].traits.personal
        for name in as_attacker(game, block)
    )


def tidy_block(rule_set: RuleSet, values: Mapping[str, object], folder: Path = Path()) -> Block:
    """A block under its proper names, with any file that it names read in."""
    game = rule_set.base
    known = {**game.fields, WEAPONS: None, USING: None, NOTES: None, CONDITIONS: None}
    block = with_files_read(rule_set, spelled(values, known, f"a field of {game.called}"), folder)
    for name in [name for name in block if name != own_name(name) and own_name(name) in game.fields]:
        if block.setdefault(own_name(name), block[name]) != block.pop(name):
            raise InputError(name, f"differs from {own_name(name)}. A stat block needs only that one.")
    if CONDITIONS not in game.fields and (noted := numbered_conditions(block.pop(CONDITIONS, None))):
        block[CONDITIONS] = noted
    if NOTES in block and (not isinstance(block[NOTES], str) or len(block[NOTES]) > 5 * LONGEST_TEXT):
        raise InputError(NOTES, f"needs text of at most {5 * LONGEST_TEXT:,} characters.")
    if weapons := _tidy_weapons(rule_set, block.pop(WEAPONS, {}), folder):
        if "weapon" in block:  # the block's own weapon comes first, and keeps what goes with it
            own = {name: block.pop(name) for name in list(block) if goes_with_weapon(game, name)}
            label = spoken_value(own["weapon"])
            weapons = {"own" if meant(label, weapons) else label: own} | weapons
        block[WEAPONS] = weapons
        if USING in block:
            block[USING] = weapon_in_use(block)
    return block


def _tidy_weapons(rule_set: RuleSet, weapons: object, folder: Path) -> dict[str, Block]:
    """`katana = { skill = 5 }` and `sword = "katana"` both name a katana."""
    game, tidy = rule_set.base, dict[str, Block]()
    if not isinstance(weapons, Mapping):
        raise InputError(WEAPONS, 'needs a name for each, as in weapons.pistol = { weapon = "..." }.')
    if len(weapons) > MOST_WEAPONS:
        raise LimitError(WEAPONS, f"a stat block holds at most {MOST_WEAPONS}.")
    for label, given in weapons.items():
        name = short_name(WEAPONS, label)
        where = f"{WEAPONS}.{name}."
        if meant(name, tidy):
            raise InputError(where[:-1], "given twice, in two spellings. Keep one.")
        fields = spelled(
            {"weapon": given} if isinstance(given, str) else given, game.fields, "a field", where
        )
        for field in fields:
            if field not in specs(game.attack) or field != own_name(field):
                raise InputError(where + field, "belongs to the combatant, not to a weapon. Move it up.")
        named = {"weapon": name} if "weapon" in game.fields else {}
        tidy[name] = with_files_read(rule_set, named | fields, folder)
    return tidy


def with_files_read(
    rule_set: RuleSet, values: Block, folder: Path = Path(), known: Mapping[str, Spec] | None = None
) -> Block:
    """Replace `ship = "fleet.json#Name"` by what the file holds, so that an answer stands by itself."""
    for name in known or rule_set.base.file_fields:
        value, traits = values.get(name), (known or rule_set.base.fields)[name].traits
        if traits.file is None or not isinstance(value, str | os.PathLike):
            continue
        if traits.gear and rule_set.gear.get(traits.gear, str(value)):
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


def _is_file(rule_set: RuleSet, source: str) -> bool:
    """Unlike `Path.exists`, this takes any text, however long."""
    return rule_set.files and (
        source == "-" or os.access(source.partition("#")[0].replace("\0", ""), os.F_OK)
    )


def _from_library(rule_set: RuleSet, name: str, role: str) -> Block:
    if (block := named_block(rule_set, name)) is not None:
        return block
    like_a_file = Path(name).suffix.removeprefix(".").isalnum() or os.sep in name
    if not rule_set.files:
        cause = "is not in the library" + ", and a request cannot name a file" * like_a_file
    elif like_a_file:
        return _file_block(rule_set.base, name, role)  # which says why it cannot be read
    else:
        cause = "is neither a file nor in the library"
    raise InputError(role, f"{quoted(name)} {cause}.{suggestion(name, block_names(rule_set))}")


def read_block(rule_set: RuleSet, source: BlockSource, role: str) -> Named:
    """A stat block: a table, a file, a name from the library, or the `target` or `attacker` of an earlier answer."""
    folder, where = Path(), "this stat block"
    if isinstance(source, Answer):
        table = source.as_dict()
    elif isinstance(source, Mapping):
        table = dict(source)
    elif isinstance(source, str) and not _is_file(rule_set, source):
        table, where = _from_library(rule_set, source, role), source
    elif rule_set.files:
        table, folder, where = _file_block(rule_set.base, source, role), Path(source).parent, str(source)
    else:
        raise InputError(role, "give the stat block itself. A request cannot name a file.")
    same_game(role, rule_set.base, take(table, "game"), where)
    if "question" in table:
        if not isinstance(table.get(role), Mapping):
            raise InputError(role, f"this answer holds no {role}. Use the JSON of a hit.")
        table = dict(table[role])
    name = take(table, option_name(rule_set.base.fields, "name")) or (
        Path(source).stem if isinstance(source, str | os.PathLike) else role
    )
    side = take(table, option_name(rule_set.base.fields, "side"))
    try:
        return Named(str(name), tidy_block(rule_set, table, folder), side)
    except InputError as fault:
        raise InputError(fault.field, f"{fault.cause} (in {where})") from None
