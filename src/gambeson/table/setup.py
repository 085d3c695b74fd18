"""The gear and switches of a fight, kept in its file so that no later edit or release changes them."""

from dataclasses import replace
from typing import Any

from gambeson.errors import FightError
from gambeson.inputs.fight_gear import FightGear
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import specs, validate
from gambeson.model.gear import Catalogue
from gambeson.plugins.registry import find_game
from gambeson.questions.opening import open_rule_set


def snapshot(rule_set: RuleSet) -> dict[str, Any]:
    gear = rule_set.gear
    return {
        "rules": rule_set.switches,
        "gear": gear.to_keep() if isinstance(gear, FightGear) else gear.entries,
    }


def stocked(rule_set: RuleSet, today: Catalogue) -> RuleSet:
    """A fight's rule set with today's figures. Of the library it keeps only what it has used."""
    kept = rule_set.gear.to_keep() if isinstance(rule_set.gear, FightGear) else {}
    return replace(rule_set, gear=FightGear.of(rule_set.base, today, library_of(rule_set.base.id), kept))


def library_of(game_id: str) -> Catalogue:
    return open_rule_set(game_id).gear


def has_grown(rule_set: RuleSet) -> bool:
    """Whether the fight has used an item of the library that its file does not keep yet."""
    return isinstance(rule_set.gear, FightGear) and bool(rule_set.gear.taken)


def restored(game_id: str, body: dict[str, Any], files: bool) -> RuleSet:
    game = find_game(game_id)
    known = specs(game.switches)
    if missing := [name for name, value in body["rules"].items() if name not in known and value]:
        raise FightError("plugin", f"this fight uses the house rule {missing[0]}. Give --plugin to load it.")
    changed = {
        name: value for name, value in body["rules"].items() if name in known and value != known[name].default
    }
    return RuleSet(
        game, validate(game.switches, changed), FightGear(library_of(game_id), body["gear"]), files
    )
