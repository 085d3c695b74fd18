"""How one table plays a game: its switches and its gear."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from gambeson.dice.notes import Notes
from gambeson.engine.fields import Fields, checked, specs, spelled
from gambeson.engine.files import Source, home, read_table, take
from gambeson.engine.game import Game
from gambeson.engine.gear import Catalogue
from gambeson.engine.registry import find_game, game_ids, with_house_rules
from gambeson.errors import InputError
from gambeson.names import quoted, squash

GearFiles = Source | Iterable[Source] | None


@dataclass(frozen=True, eq=False)
class House:
    base: Game
    rules: Fields
    gear: Catalogue
    files: bool = True  # whether a field may name a file

    @cached_property
    def game(self) -> Game:
        """The game with the house rules that are switched on."""
        chosen = tuple(rule for rule in self.base.house_rules if getattr(self.rules, rule.name))
        return with_house_rules(self.base, chosen)

    @cached_property
    def switches(self) -> dict[str, Any]:
        return dict(self.rules.__dict__)

    @cached_property
    def default_switches(self) -> dict[str, Any]:
        return {
            name: value for name, value in self.switches.items() if name not in self.rules.model_fields_set
        }

    def switched(self, rules: Mapping[str, Any] | None) -> "House":
        if not rules:
            return self
        model = self.base.switches
        typed = spelled(rules, specs(model), f"a switch of {self.base.id}", "rule.")
        kept = {name: self.switches[name] for name in self.rules.model_fields_set}
        return House(self.base, checked(model, kept | typed, "rule."), self.gear, self.files)


class Reading(Notes):
    """What a game is given while it reads its fields."""

    def __init__(self, house: House) -> None:
        self.remarks = {}
        self.house = house
        self.rules: Any = house.rules
        self.defaults: dict[str, Any] = {}

    def find(self, kind: str, name: str, field: str, notation: str = "") -> Any:
        """An item from the catalogue. An answer that rests on an assumed one says so."""
        item = self.house.gear.find(kind, name, field, notation)
        if item.origin == "assumed":
            self.assume(f"{item.name}: {item.note or 'its figures are not from a source'}")
        return item


def open_house(
    game: str | House,
    rules: Mapping[str, Any] | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
) -> House:
    house = game if isinstance(game, House) else _usual_house(find_game(game))
    if gear:
        from gambeson.engine.gear_files import with_gear

        files = gear if isinstance(gear, Iterable) and not isinstance(gear, str | os.PathLike) else [gear]
        house = House(house.base, house.rules, with_gear(house.base, house.gear, files), house.files)
    return (house if profile is None else with_profile(house, profile)).switched(rules)


def with_profile(house: House, profile: Source) -> House:
    try:
        return house.switched(_profile(house.base, profile))
    except InputError as fault:
        raise InputError(
            "profile", fault.cause if fault.field == "profile" else f"{profile}: {fault}"
        ) from None


@cache
def _usual_house(game: Game) -> House:
    """Default switches, with the stock gear and whatever is in the user's config folder."""
    gear = game.stock
    if home("config").is_dir():
        from gambeson.engine.gear_files import config_files, with_gear

        gear = with_gear(game, gear, config_files(), shared=True)
    return House(game, game.switches(), gear)


def reload_config() -> None:
    """Read the config folder again at the next question."""
    _usual_house.cache_clear()


def same_game(field: str, game: Game, named: object, source: object) -> None:
    if named is not None and squash(str(named)) != squash(game.id):
        raise InputError(field, f"{source} is for {quoted(named)}, not {game.id}.")


def _profile(game: Game, source: Source) -> dict[str, Any]:
    """Switches at the top of the file, under `[rules]`, or under one table for each game."""
    table = read_table("profile", source)
    same_game("profile", game, take(table, "game"), source)
    sections = {each: take(table, each, {}) for each in ("rules", *game_ids())}
    for name, section in sections.items():
        if not isinstance(section, dict):
            raise InputError(name, "must be a table of switches.")
    return {**table, **sections["rules"], **sections[game.id]}
