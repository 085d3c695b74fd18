"""The gear and switches of a fight, kept in its file so that no later edit or release changes them."""

from dataclasses import replace
from typing import NotRequired, TypedDict

from gambeson.errors import FightError, InputError
from gambeson.inputs.fight_gear import FightGear
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import specs, validate
from gambeson.model.game import Game
from gambeson.model.gear import Catalogue, Entries
from gambeson.plugins.registry import find_game, plugin_files
from gambeson.questions.opening import open_rule_set


class Setup(TypedDict):
    rules: dict[str, object]
    gear: Entries
    plugins: NotRequired[list[str]]


def snapshot(rule_set: RuleSet, earlier: Setup | None = None) -> Setup:
    """What a fight's file keeps of a rule set."""
    gear = rule_set.gear
    return {
        "rules": rule_set.switches,
        "gear": gear.to_keep() if isinstance(gear, FightGear) else gear.entries,
        "plugins": [str(path) for path in plugin_files] or (earlier.get("plugins", []) if earlier else []),
    }


def with_current_gear(rule_set: RuleSet, today: Catalogue) -> RuleSet:
    """A fight's rule set with today's figures. Of the library it keeps only what it has used."""
    kept = rule_set.gear.to_keep() if isinstance(rule_set.gear, FightGear) else {}
    return replace(rule_set, gear=FightGear.of(rule_set.base, today, library_of(rule_set.base.id), kept))


def library_of(game_id: str) -> Catalogue:
    """A game's stock with the user's stored gear."""
    return open_rule_set(game_id).gear


def has_grown(rule_set: RuleSet) -> bool:
    """Whether the fight has used an item of the library that its file does not keep yet."""
    return isinstance(rule_set.gear, FightGear) and bool(rule_set.gear.taken)


def _needs_plugin(what: str, setup: Setup) -> FightError:
    how = " ".join(f"--plugin {file}" for file in setup.get("plugins", ())) or "--plugin"
    return FightError("plugin", f"this fight uses {what}. Give {how} to load it.")


def stored_game(game_id: str, setup: Setup) -> Game:
    """A fight's game, or an error that names the plugin it needs."""
    try:
        return find_game(game_id)
    except InputError:
        raise _needs_plugin(f"the game {game_id}", setup) from None


def restored(game: Game, setup: Setup, files: bool) -> RuleSet:
    """A switch that is newer than the fight takes its `earlier` value, so the fight plays as it did."""
    known = specs(game.switches)
    if missing := [name for name, value in setup["rules"].items() if name not in known and value]:
        raise _needs_plugin(f"the house rule {missing[0]}", setup)
    earlier = {name: spec.traits.earlier for name, spec in known.items() if spec.traits.earlier is not None}
    rules = earlier | setup["rules"]
    changed = {name: value for name, value in rules.items() if name in known and value != known[name].default}
    return RuleSet(
        game, validate(game.switches, changed), FightGear(library_of(game.id), setup["gear"]), files
    )
