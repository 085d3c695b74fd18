"""Finding games and house rules: installed entry points, and plugin files."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, TypeVar

from pydantic import create_model

from gambeson.errors import GambesonError, InputError, RuleError
from gambeson.model.fields import specs, switch
from gambeson.model.game import Conversions, Game, HouseRule, state_of
from gambeson.names import choose
from gambeson.plugins.audit import STEPS, audited, with_audit

F = TypeVar("F", bound=Callable[..., Any])

# The names that no field can have: what each already means, and a name to use instead.
RESERVED = {
    "file": ("is the fight's file", "files"),
    "game": ("says which game a file is for", "quarry"),
    "help": ("lists a game's fields", "helpers"),
    "notes": ("is every stat block's free text", "remarks"),
    "plugin": ("loads a plugin", "module"),
    "rules": ("holds the switches in every answer", "special_rules"),
    "using": ("picks a stat block's weapon", "wielding"),
    "weapons": ("holds every stat block's weapons", "weapon_count"),
}

_WITH_DICE = ("roll", "after_volley", "end_turn")
GAMES, HOUSE_RULES = "gambeson.games", "gambeson.house_rules"

_games: dict[str, Game] = {}
broken: dict[str, GambesonError] = {}  # installed plugins that did not load
plugin_files: list[Path] = []  # in the order that they were loaded


@cache
def _entry_points() -> Callable[..., Iterable[EntryPoint]]:
    """What selects from them. Finding them is slow, so it is done once."""
    return entry_points().select


@cache
def _installed() -> dict[str, EntryPoint]:
    points: dict[str, EntryPoint] = {}
    for point in _entry_points()(group=GAMES):
        if point.name not in points or _is_built_in(point):
            points[point.name] = point
    return points


def _is_built_in(point: EntryPoint) -> bool:
    return point.value.startswith("gambeson.")


def _set_aside(name: str, fault: GambesonError) -> None:
    """One broken package stops nothing else. It is named once, on standard error."""
    from logging import getLogger

    broken[name] = fault
    getLogger("gambeson").warning("gambeson: set aside, %s", fault)


_house_rules_loaded = False


def _load_house_rules() -> None:
    global _house_rules_loaded
    if not _house_rules_loaded:
        _house_rules_loaded = True
        for point in _entry_points()(group=HOUSE_RULES):
            try:
                _run(point.name, point.load)
            except GambesonError as fault:
                _set_aside(f"house rule {point.name}", fault)


def _run(name: str, load: Callable[[], object]) -> object:
    try:
        return load()
    except GambesonError:
        raise
    except (Exception, SystemExit) as fault:
        raise RuleError("plugin", f"{name} failed to load, with {type(fault).__name__}: {fault}") from fault


def game_ids() -> list[str]:
    """The games that are said to be here, without loading any."""
    return list(_installed() | _games)


def working_games() -> list[str]:
    """The ids of the games that load."""
    for name, point in _installed().items():
        if name not in broken and not _is_built_in(point):
            try:
                find_game(name)
            except GambesonError as fault:
                _set_aside(name, fault)
    return [name for name in game_ids() if name in _games or name not in broken]


def find_game(name: str) -> Game:
    """The game of this id, in any spelling. It is loaded when first asked for."""
    _load_house_rules()
    if not isinstance(name, str) or name not in _games:
        name = choose("game", str(name), game_ids(), "a game here (a plugin's game needs --plugin)")
        if name not in _games:
            game = _run(name, _installed()[name].load)
            if name not in _games:
                if not isinstance(game, Game) or game.id != name:
                    raise RuleError("plugin", f"the entry point {name} must be a Game whose id is {name!r}.")
                _add(game)
    return _games[name]


def register(game: Game) -> Game:
    """Add a game, as an entry point in the group `gambeson.games` does."""
    point = _installed().get(game.id)
    if game.id in _games or (point and _is_built_in(point)):
        raise RuleError("plugin", f"there is already a game called {game.id}. Choose another id.")
    return _add(game)


def _add(game: Game) -> Game:
    if taken := min(RESERVED.keys() & game.fields.keys(), default=None):
        use, other = RESERVED[taken]
        raise RuleError(f"{game.id}.{taken}", f"already {use}. Give the field another name, such as {other}.")
    if both := min(specs(game.attack).keys() & specs(game.target).keys(), default=None):
        cause = f"is in both the attack and the target. Call the attack's attacker_{both}."
        raise RuleError(f"{game.id}.{both}", cause)
    _games[game.id] = with_audit(_with_state_fields(game))
    return game


def _with_state_fields(game: Game) -> Game:
    """A game's own attacker and target need only attributes named as its state fields are."""
    usual = Conversions[object, object]()
    if game.read_attack is not usual.read_attack and game.attacker_fields is usual.attacker_fields:
        game = replace(game, attacker_fields=partial(state_of, game.attack))
    if game.read_target is not usual.read_target and game.target_fields is usual.target_fields:
        game = replace(game, target_fields=partial(state_of, game.target))
    return game


def house_rule(game: str, step: str) -> Callable[[F], F]:
    """Make a function a switch, off by default, that replaces one step of a game.

    The function's name is the switch's, and its docstring is the reason shown for it.
    It is called with the usual step, then that step's own arguments.
    """

    def add(function: F) -> F:
        known, name = find_game(game), function.__name__
        if step not in STEPS or getattr(known, step) is None:
            raise RuleError(name, f"{game} has no step called {step!r}. Steps are {', '.join(STEPS)}.")
        if name in specs(known.switches):
            raise RuleError(name, f"{game} already has a switch of this name.")
        added: dict[str, Any] = {name: (bool, switch(False, (function.__doc__ or "").strip()))}
        run = audited(known, step, partial(_around, function) if step in _WITH_DICE else function, name)
        _games[known.id] = replace(
            known,
            switches=create_model("Switches", __base__=known.switches, **added),
            house_rules=(*known.house_rules, HouseRule(name, step, run)),
        )
        return function

    return add


def _around(function: Callable[..., object], usual: Callable[..., object], *args: object) -> object:
    """The usual step is a stage: it is worked out once, and gives its result even if it ends in `dice.then`."""
    return function(lambda *given: given[-1].run(usual, *given[:-1]), *args)


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file that calls `register` or `house_rule`."""
    file = Path(path).resolve()
    if file in plugin_files:
        return
    spec = spec_from_file_location(f"gambeson_plugin_{len(plugin_files)}_{file.stem}", file)
    if not file.is_file() or spec is None or spec.loader is None:
        raise InputError("plugin", f"{path} is not a Python file.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    _run(str(path), partial(spec.loader.exec_module, module))
    plugin_files.append(file)
