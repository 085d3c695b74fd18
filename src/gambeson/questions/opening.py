"""From a game's name to the rule set that a question is asked under."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from gambeson.errors import InputError
from gambeson.inputs.files import Source, home, read_table, take
from gambeson.inputs.rule_set import RuleSet, same_game
from gambeson.model.game import Game
from gambeson.plugins.registry import find_game, game_ids

GearFiles = Source | Iterable[Source] | None


def open_rule_set(
    game: str | RuleSet,
    rules: Mapping[str, Any] | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
) -> RuleSet:
    rule_set = game if isinstance(game, RuleSet) else _usual_rule_set(find_game(game))
    if gear:
        from gambeson.inputs.gear_files import with_gear

        files = gear if isinstance(gear, Iterable) and not isinstance(gear, str | os.PathLike) else [gear]
        rule_set = RuleSet(
            rule_set.base,
            rule_set.rules,
            with_gear(rule_set.base, rule_set.gear, files, game_ids()),
            rule_set.files,
        )
    return (rule_set if profile is None else with_profile(rule_set, profile)).switched(rules)


def with_profile(rule_set: RuleSet, profile: Source) -> RuleSet:
    try:
        return rule_set.switched(_profile(rule_set.base, profile))
    except InputError as fault:
        raise InputError(
            "profile", fault.cause if fault.field == "profile" else f"{profile}: {fault}"
        ) from None


@cache
def _usual_rule_set(game: Game) -> RuleSet:
    """Default switches, with the stock gear and whatever is in the user's config folder."""
    gear = game.stock
    if home("config").is_dir():
        from gambeson.inputs.gear_files import config_files, with_gear

        gear = with_gear(game, gear, config_files(), game_ids(), shared=True)
    return RuleSet(game, game.switches(), gear)


def reload_config() -> None:
    """Read the config folder again at the next question."""
    _usual_rule_set.cache_clear()


def _profile(game: Game, source: Source) -> dict[str, Any]:
    """Switches at the top of the file, under `[rules]`, or under one table for each game."""
    table = read_table("profile", source)
    same_game("profile", game, take(table, "game"), source)
    sections = {each: take(table, each, {}) for each in ("rules", *game_ids())}
    for name, section in sections.items():
        if not isinstance(section, dict):
            raise InputError(name, "must be a table of switches.")
    return {**table, **sections["rules"], **sections[game.id]}
