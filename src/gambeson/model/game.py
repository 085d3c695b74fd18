"""What a game is: its fields, its steps, and what it offers the front ends."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes
from gambeson.model.fields import Fields, Spec, specs
from gambeson.model.gear import Catalogue, Item


class Measure(NamedTuple):
    """A number to get the odds of: an attribute of the effect, or `after(before, after, dice)`."""

    help: str
    after: Callable[[Any, Any, Dice], int] | None = None


class Erratum(NamedTuple):
    """A place where an article is wrong, and what is done instead."""

    where: str
    says: str
    ruling: str


class Tool(NamedTuple):
    """A workshop calculator: `run(fields, reading)` gives a Report."""

    help: str
    fields: type[Fields]
    run: Callable[[Any, Any], Any]


class Fighter(NamedTuple):
    """One combatant in both roles. `attacker` is None for something that cannot attack."""

    attacker: Any
    target: Any


class Care(NamedTuple):
    """Something done to a combatant: `run(who, by, fields, dice)` gives both afterwards."""

    help: str
    fields: type[Fields]
    run: Callable[[Fighter, Fighter | None, Any, Dice], tuple[Fighter, Fighter | None]]


class Track(NamedTuple):
    """A row of boxes to draw: `harm` are crossed off, and `light` more are only struck through."""

    name: str
    size: int
    harm: int
    light: int = 0


def _as_given(fields: Any, reading: Any) -> Any:
    return fields


def _same(thing: Any, *_: Any) -> Any:
    return thing


def _nothing(*_: Any) -> Any:
    return ()


def _unknown(*_: Any) -> None:
    return None


def changed(thing: Any, changes: Mapping[str, Any]) -> Any:
    """A copy of an attacker or a target, whether it is a model or a named tuple."""
    return thing.but(**changes) if isinstance(thing, Fields) else thing._replace(**changes)


def _state_fields(thing: Fields) -> dict[str, Any]:
    return {name: getattr(thing, name) for name, spec in specs(type(thing)).items() if spec.traits.state}


@dataclass(frozen=True, eq=False)
class Game:
    """A game's rules as pure steps over immutable, hashable values. The first seven fields are required."""

    id: str
    title: str
    attack: type[Fields]
    target: type[Fields]
    plan: Callable[[Any, Any, Any, Notes], Any]  # (attacker, target, switches, notes) -> plan
    roll: Callable[[Any, Dice], Any]  # (plan, dice) -> effect, with `outcome` and `damage`
    land: Callable[[Any, Any, Notes], Any]  # (target, effect, notes) -> target
    down: Callable[[Any], bool | None] = _unknown  # out of the fight? None if the input cannot say

    # The attacker and the target are the two field models, unless these turn them into something else.
    read_attack: Callable[[Any, Any], Any] = _as_given
    read_target: Callable[[Any, Any], Any] = _as_given
    attacker_fields: Callable[[Any], dict[str, Any]] = _state_fields
    target_fields: Callable[[Any], dict[str, Any]] = _state_fields

    fire: Callable[[Any, Any, Notes], Any] = _same  # (attacker, effect, notes) -> attacker
    after_volley: Callable[[Any, Dice], Any] = _same  # (target, dice) -> target, once its hits have landed
    end_turn: Callable[[Any, Dice], Any] | None = None  # (target, dice) -> target: bleeding, burning
    recover: Callable[[Any], Any] = _same  # the attacker, at the end of a turn
    slow_clock: Callable[[Any, int, Notes], Any] = _same  # (target, seconds, notes), in the tracker only
    merge: Callable[[Any, Any], Any] = _same  # (target, attacker) -> one target for all that go down alike
    # (target, attacker) -> the harm that it can still take, if every attack is alike and harm simply adds
    room: Callable[[Any, Any], int | None] = _unknown
    turn_seconds: int = 6

    switches: type[Fields] = Fields
    measures: Mapping[str, Measure] = field(default_factory=lambda: {"damage": Measure("Damage done.")})
    report: Callable[[Any, Any], Mapping[str, Any]] = _nothing  # (plan, effect) -> more for `result`
    gist: Callable[[Any], str] | None = None  # a plan in a few words: a ranking's reason for a place
    rolls: tuple[str, ...] = ()
    gear: Mapping[str, type[Item]] = field(default_factory=dict)
    gear_folder: Path | None = None
    tools: Mapping[str, Tool] = field(default_factory=dict)
    care: Mapping[str, Care] = field(default_factory=dict)
    tracks: Callable[[Any], list[Track]] = _nothing
    condition: Callable[[Any], list[str]] = _nothing
    draw: Callable[[Any], str] | None = None  # the target as SVG, for the web table
    credit: str = ""
    errata: tuple[Erratum, ...] = ()
    example: Mapping[str, Any] = field(default_factory=dict)
    house_rules: tuple["HouseRule", ...] = ()

    def with_step(self, name: str, step: Callable[..., Any]) -> "Game":
        """The game with one step replaced. Its shortcuts may no longer hold, and it may make new rolls."""
        changes: dict[str, Any] = {name: step, "merge": _same, "room": _unknown, "gist": None, "rolls": ()}
        return replace(self, **changes)

    @cached_property
    def fields(self) -> dict[str, Spec]:
        return specs(self.attack) | specs(self.target)

    @cached_property
    def stock(self) -> Catalogue:
        return Catalogue.stock(self.gear, self.gear_folder)

    @cached_property
    def file_fields(self) -> tuple[str, ...]:
        return tuple(name for name, spec in self.fields.items() if spec.traits.file)

    @cached_property
    def all_measures(self) -> dict[str, Measure]:
        later = Measure("Damage with all that follows from it; in this game the same as damage.")
        return {**self.measures, "total_damage": self.measures.get("total_damage", later)}

    @cached_property
    def size(self) -> str:
        """The field that says how much a target can take."""
        return next((name for name, spec in self.fields.items() if spec.traits.size), "size")

    @cached_property
    def kept(self) -> frozenset[str]:
        """The measures that read a target's state: a fight that runs both ways keeps all that they read."""
        return frozenset(name for name, measure in self.measures.items() if measure.after)

    @cached_property
    def shared_state(self) -> tuple[tuple[str, str], ...]:
        """(`attacker_X`, `X`) for each state that a combatant has in both roles, such as its wounds."""
        return tuple(
            (f"attacker_{name}", name)
            for name, spec in specs(self.target).items()
            if spec.traits.state and f"attacker_{name}" in specs(self.attack)
        )


class HouseRule(NamedTuple):
    """A switch that replaces one step of a game. `run` is given the usual step, then its arguments."""

    name: str
    step: str
    run: Callable[..., Any]


@cache
def with_house_rules(game: Game, chosen: tuple[HouseRule, ...]) -> Game:
    for rule in chosen:
        game = game.with_step(rule.step, partial(rule.run, getattr(game, rule.step)))
    return game
