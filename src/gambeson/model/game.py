"""What a game is: its fields, its steps, and what it offers the front ends."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache, cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self

from typing_extensions import TypeVar

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes
from gambeson.model.aliases import AnyEffect, AnyFields, AnyPlan, AnyReading, AnySwitches, AnyTarget
from gambeson.model.answers import Effect, Report, Result
from gambeson.model.combat import Combat
from gambeson.model.fields import Fields, Spec, specs
from gambeson.model.fighter import Fighter
from gambeson.model.gear import Catalogue, Item
from gambeson.model.order import Order
from gambeson.model.shortcuts import NO_SHORTCUTS, Shortcuts
from gambeson.model.volley import Blow, Volley
from gambeson.model.wording import advice

# A bare `Game` is any game.
A = TypeVar("A", default=Any)
T = TypeVar("T", default=Any)
P = TypeVar("P", default=Any)
E = TypeVar("E", default=Any)
D = TypeVar("D", default=Any)
B = TypeVar("B", default=Any)


class Measure(NamedTuple):
    """A number to get the odds of. It is the effect's attribute of that name, unless a function gives it."""

    help: str
    after: Callable[[AnyTarget, AnyTarget, Dice], int] | None = None  # the target before, and after
    of: Callable[[AnyPlan, AnyEffect, Dice], int] | None = None

    @property
    def in_effect(self) -> bool:
        return not (self.after or self.of)


class Erratum(NamedTuple):
    """A place where an article is wrong, and what is done instead."""

    where: str
    says: str
    ruling: str


class Tool(NamedTuple):
    """A workshop calculator: `run(fields, reading)` gives a Report."""

    help: str
    fields: type[Fields]
    run: Callable[[AnyFields, AnyReading], Report]


class ToolsIn(Mapping[str, Tool]):
    """A module's `TOOLS`. It is imported only when they are wanted, so that an attack starts sooner."""

    def __init__(self, module: str) -> None:
        self._tools: Callable[[], dict[str, Tool]] = lambda: import_module(module).TOOLS

    def __getitem__(self, name: str) -> Tool:
        return self._tools()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tools())

    def __len__(self) -> int:
        return len(self._tools())


Both = tuple[Fighter, Fighter | None]  # the one who is cared for, and any helper


class Care(NamedTuple):
    """Something done to a combatant: `run(who, by, fields, dice)` gives both afterwards."""

    help: str
    fields: type[Fields]
    run: Callable[[Fighter, Fighter | None, AnyFields, Dice], Both]
    title: str = ""  # what it is called, where its name alone would not say
    helper: str = ""  # what `by` is called, if the rule reads it
    of_weapon: bool = False  # whether it is done to a weapon, so that a page asks which


class Track(NamedTuple):
    """A row of boxes to draw: `harm` are crossed off, and `light` more are only struck through."""

    name: str
    size: int
    harm: int
    light: int = 0


def _as_given(fields: AnyFields, reading: AnyReading) -> AnyFields:
    return fields


def _same(thing: T, *_: object) -> T:
    return thing


def _nothing(*_: object) -> Any:
    return ()


def _unknown(*_: object) -> None:
    return None


def changed(thing: Any, changes: Mapping[str, object]) -> Any:
    """A copy of an attacker or a target, whether it is a model or a named tuple."""
    return thing.but(**changes) if isinstance(thing, Fields) else thing._replace(**changes)


def state_of(model: type[Fields], thing: object) -> dict[str, object]:
    """The attributes of an attacker or a target that `model` marks as state."""
    return {name: getattr(thing, name) for name, spec in specs(model).items() if spec.traits.state}


def _state_fields(thing: AnyFields) -> dict[str, object]:
    return state_of(type(thing), thing)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Conversions(Generic[A, T]):
    """The way between the two field models and the game's own attacker and target, if those differ."""

    read_attack: Callable[[AnyFields, AnyReading], A] = _as_given
    read_target: Callable[[AnyFields, AnyReading], T] = _as_given
    attacker_fields: Callable[[A], dict[str, Any]] = _state_fields
    target_fields: Callable[[T], dict[str, Any]] = _state_fields


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Turns(Generic[A, T]):
    """What happens between attacks."""

    end_turn: Callable[[T, Dice], T] | None = None  # bleeding, burning
    recover: Callable[[A], A] = _same  # the attacker, at the end of a turn
    refill: Callable[[T], T] = _same  # the target, whenever it recovers as an attacker: its pools
    rest: Callable[[T, int, Dice], T] = _same  # (target, seconds, dice), once a `wait` is over: healing
    slow_clock: Callable[[T, int, Dice], T] = _same  # (target, seconds, dice), in the tracker only
    turn_seconds: int = 6
    care: Mapping[str, Care] = field(default_factory=dict)
    order: Order | None = None  # without one, everyone acts once a turn
    combat: Combat = field(default_factory=Combat)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Display(Generic[T, P, E]):
    """What answers and pages show."""

    measures: Mapping[str, Measure] = field(default_factory=lambda: {"damage": Measure("Damage done.")})
    report: Callable[[P, E], Mapping[str, object]] = _nothing  # more for a hit's `result`
    result: type[Result] = Result  # names what `report` gives, for type checkers and the HTTP schema
    gist: Callable[[P], str] | None = None  # a plan in a few words: a ranking's reason for a place
    tracks: Callable[[T], list[Track]] = _nothing
    condition: Callable[[T], list[str]] = _nothing
    draw: Callable[[T], str] | None = None  # as SVG, for the web table
    # The names that a form offers for a text field, given the others; None leaves it to the catalogue.
    offers: Callable[[str, Mapping[str, object], AnyReading], list[str] | None] | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Reference:
    """What can be looked up."""

    switches: type[Fields] = Fields
    rolls: tuple[str, ...] = ()
    gear: Mapping[str, type[Item]] = field(default_factory=dict)
    gear_folder: Path | None = None
    tools: Mapping[str, Tool] = field(default_factory=dict)
    credit: str = ""
    errata: tuple[Erratum, ...] = ()
    example: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Game(Conversions[A, T], Turns[A, T], Display[T, P, E], Reference, Generic[A, T, P, E]):
    """A game's rules as pure steps over an immutable, hashable Attacker, Target, Plan and Effect.

    The first seven fields are required. The classes that it inherits from group the optional ones.
    """

    id: str
    title: str
    attack: type[Fields]
    target: type[Fields]
    plan: Callable[[A, T, AnySwitches, Notes], P]
    roll: Callable[[P, Dice], E]  # an effect has an `outcome` and `damage`
    land: Callable[[T, E, Notes], T]
    down: Callable[[T], bool | None] = _unknown  # out of the fight? None if the input cannot say
    _: KW_ONLY
    fire: Callable[[A, E, Notes], A] = _same  # the attacker, once it has attacked
    # (attacker before, attacker after, target with the hits landed) -> both, with the volley's other costs
    settle: Callable[[A, A, T], tuple[A, T]] = lambda attacker, fired, target: (fired, target)
    after_volley: Callable[[T, Dice], T] = _same  # the target, once a volley's hits have landed
    shortcuts: Shortcuts[A, T, P] = NO_SHORTCUTS
    house_rules: tuple["HouseRule", ...] = ()

    def with_step(self, name: str, step: Callable[..., Any]) -> Self:
        """The game with one step replaced. Its shortcuts may no longer hold, and it may make new rolls."""
        changes: dict[str, Any] = {name: step, "shortcuts": NO_SHORTCUTS, "gist": None, "rolls": ()}
        return replace(self, **changes)

    @property
    def called(self) -> str:
        """What a message calls it."""
        return advice(self.id, self.title)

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
    def after_measures(self) -> dict[str, Callable[[T, T, Dice], int]]:
        """The measures that read the target's state, each by the quickest way to it."""
        found = {name: measure.after for name, measure in self.measures.items() if measure.after}
        return found | dict(self.shortcuts.after)

    @cached_property
    def shared_state(self) -> tuple[tuple[str, str], ...]:
        """(`attacker_X`, `X`) for each state that a combatant has in both roles, such as its wounds.

        A target's field may instead name the attack's as its `own`.
        """
        return tuple(
            (mine, name)
            for name, spec in specs(self.target).items()
            if spec.traits.state and (mine := spec.traits.own or f"attacker_{name}") in specs(self.attack)
        )


@dataclass(frozen=True, eq=False)
class VolleyGame(Game[A, T, Volley, Effect], Generic[A, T, D, B]):
    """The types of a game whose plan is a Volley: `roll` takes one Die, and `land` the target's Boxes."""

    roll: Callable[[D, Dice], tuple[D | Blow, ...]]  # type: ignore[assignment]
    land: Callable[[B, Blow, Notes], B]  # type: ignore[assignment]


class HouseRule(NamedTuple):
    """A switch that replaces one step of a game. `run` is given the usual step, then its arguments."""

    name: str
    step: str
    run: Callable[..., Any]


@cache
def with_house_rules(game: Game, chosen: tuple[HouseRule, ...]) -> Game:
    """The game with the steps of these house rules in place, each around the one before."""
    for rule in chosen:
        game = game.with_step(rule.step, partial(rule.run, getattr(game, rule.step)))
    return game
