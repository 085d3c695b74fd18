"""Stat blocks by name: the user's characters and ships, and a game's samples."""

import tomllib
from copy import deepcopy
from functools import cache

from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import Block
from gambeson.model.game import Game
from gambeson.names import meant, option_name

Blocks = dict[str, Block]


@cache
def samples(game: Game) -> Blocks:
    """The ready opponents in `samples.toml`, beside the game's gear."""
    path = game.gear_folder and game.gear_folder / "samples.toml"
    return tomllib.loads(path.read_text("utf-8")) if path and path.exists() else {}


def _design_fields(game: Game) -> dict[str, str]:
    """The kinds of gear that are whole combatants, such as ships, and the field that names one."""
    traits = {name: spec.traits for name, spec in game.fields.items() if not name.startswith("attacker_")}
    return {each.gear: name for name, each in traits.items() if each.gear and (each.file or each.whole)}


def block_names(rule_set: RuleSet) -> list[str]:
    """Every name that `named_block` knows."""
    designs = [name for kind in _design_fields(rule_set.base) for name in rule_set.gear.entries[kind]]
    return list(dict.fromkeys([*rule_set.gear.characters, *samples(rule_set.base), *designs]))


def named_block(rule_set: RuleSet, name: str) -> Block | None:
    """The stat block of that name as a file would give it, with its `name`; None if there is none."""
    for blocks in (rule_set.gear.characters, samples(rule_set.base)):
        if found := meant(name, blocks):
            return {**deepcopy(blocks[found]), option_name(rule_set.base.fields, "name"): found}
    for kind, field in _design_fields(rule_set.base).items():
        if item := rule_set.gear.get(kind, name):
            return {field: item.name, "name": item.name}
    return None
