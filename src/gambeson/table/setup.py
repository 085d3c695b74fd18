"""The gear and switches of a fight, kept in its file so that no later edit or release changes them."""

from typing import Any

from gambeson.engine.fields import specs, validate
from gambeson.engine.gear import Catalogue
from gambeson.engine.house import House
from gambeson.engine.registry import find_game
from gambeson.errors import FightError


def snapshot(house: House) -> dict[str, Any]:
    return {"rules": house.switches, "gear": house.gear.entries}


def restored(game_id: str, body: dict[str, Any], files: bool) -> House:
    game = find_game(game_id)
    known = specs(game.switches)
    if missing := [name for name, value in body["rules"].items() if name not in known and value]:
        raise FightError("plugin", f"this fight uses the house rule {missing[0]}. Give --plugin to load it.")
    changed = {
        name: value for name, value in body["rules"].items() if name in known and value != known[name].default
    }
    return House(game, validate(game.switches, changed), Catalogue(game.gear, body["gear"]), files)
