"""From a game's name to the rule set that a question is asked under."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from gambeson.errors import InputError
from gambeson.inputs.files import Source, read_bytes, read_table, take
from gambeson.inputs.library.stored_gear import stored_gear
from gambeson.inputs.rule_set import RuleSet, same_game
from gambeson.model.game import Game
from gambeson.model.gear import Catalogue
from gambeson.plugins.registry import find_game, game_ids

if TYPE_CHECKING:
    from gambeson.inputs.entries import Contents

GearFiles = Source | Iterable[Source] | None


def open_rule_set(
    game: str | RuleSet,
    rules: Mapping[str, object] | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
) -> RuleSet:
    """A game with the user's stored gear, then `gear`; its switches are the profile's, then `rules`."""
    if isinstance(game, RuleSet):
        rule_set = game
    else:
        found = find_game(game)
        rule_set = _usual_rule_set(found, stored_gear(found, game_ids))
    if gear:
        files = gear if isinstance(gear, Iterable) and not isinstance(gear, str | os.PathLike) else [gear]
        catalogue, read = with_gear_files(rule_set, files)
        if read.faults:
            more = f" ({len(read.faults) - 1} more: run gambeson gear check)" if read.faults[1:] else ""
            raise InputError("gear", read.faults[0] + more)
        rule_set = replace(rule_set, gear=catalogue)
    return (rule_set if profile is None else with_profile(rule_set, profile)).switched(rules)


def with_profile(rule_set: RuleSet, profile: Source) -> RuleSet:
    try:
        return rule_set.switched(_profile(rule_set.base, profile))
    except InputError as fault:
        raise InputError(
            "profile", fault.cause if fault.field == "profile" else f"{profile}: {fault}"
        ) from None


def with_gear_files(rule_set: RuleSet, files: Iterable[Source]) -> tuple[Catalogue, "Contents"]:
    """The gear with these files' sound entries over it; and those entries, with every fault and remark."""
    from gambeson.inputs.library.holdings import with_files

    contents = [(str(file), read_bytes("gear", file)) for file in files]
    return with_files(rule_set.base, game_ids(), rule_set.gear, contents)


@lru_cache(16)
def _usual_rule_set(game: Game, gear: Catalogue) -> RuleSet:
    return RuleSet(game, game.switches(), gear)


def _profile(game: Game, source: Source) -> dict[str, Any]:
    """Switches at the top of the file, under `[rules]`, or under one table for each game."""
    table = read_table("profile", source)
    same_game("profile", game, take(table, "game"), source)
    sections = {each: take(table, each, {}) for each in ("rules", *game_ids())}
    for name, section in sections.items():
        if not isinstance(section, dict):
            raise InputError(name, "must be a table of switches.")
    return {**table, **sections["rules"], **sections[game.id]}
