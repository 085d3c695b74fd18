"""The gear and switches of a fight, kept in its file so that no later edit or release changes them."""

from typing import Any

from gambeson.errors import FightError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import specs, validate
from gambeson.model.gear import Catalogue
from gambeson.plugins.registry import find_game


def snapshot(rule_set: RuleSet) -> dict[str, Any]:
    return {"rules": rule_set.switches, "gear": rule_set.gear.entries}


def restored(game_id: str, body: dict[str, Any], files: bool) -> RuleSet:
    game = find_game(game_id)
    known = specs(game.switches)
    if missing := [name for name, value in body["rules"].items() if name not in known and value]:
        raise FightError("plugin", f"this fight uses the house rule {missing[0]}. Give --plugin to load it.")
    changed = {
        name: value for name, value in body["rules"].items() if name in known and value != known[name].default
    }
    return RuleSet(game, validate(game.switches, changed), Catalogue(game.gear, body["gear"]), files)
