"""Looking things up: a game's gear, and its switches and errata."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gambeson.engine.answers import Record, Shown
from gambeson.engine.fields import specs
from gambeson.engine.files import Source
from gambeson.engine.game import Game
from gambeson.engine.gear import Item
from gambeson.engine.house import GearFiles, House, open_house
from gambeson.errors import InputError
from gambeson.names import choose, quoted, squash, suggestion


@dataclass
class GearList(Shown):
    game: str
    items: list[Record]


@dataclass
class RuleBook(Shown):
    game: str
    title: str
    credit: str
    switches: list[Record]
    measures: dict[str, str]
    rolls: list[str]
    errata: list[Record]


def gear_kind(game: Game, text: str) -> str:
    """`weapon`, from `Weapons`."""
    return choose(
        "type", text if squash(text) in game.gear else text.rstrip("sS"), game.gear, "a kind of gear"
    )


def gear(
    game: str | House,
    kind: str | None = None,
    *,
    name: str | None = None,
    search: str | None = None,
    gear: GearFiles = None,
) -> GearList:
    """A game's gear: all of it, one `kind`, the item of one `name`, or what holds every word of `search`."""
    house = open_house(game, gear=gear)
    kinds = [gear_kind(house.base, kind)] if kind else list(house.gear.entries)
    if name is None:
        items = [_listed(kind, item) for kind in kinds for item in house.gear.items(kind)]
    else:
        items = [_listed(kind, item) for kind in kinds if (item := house.gear.get(kind, name))]
        if not items:
            near = suggestion(name, [each for kind in kinds for each in house.gear.entries[kind]])
            raise InputError("name", f"{quoted(name)} is not known gear.{near}")
    words = [squash(word) for word in (search or "").split()]
    found = [item for item in items if all(word in _searchable(item) for word in words)]
    return GearList(house.base.id, found)


def _listed(kind: str, item: Item) -> Record:
    return Record(type=kind, name=item.name, origin=item.origin, summary=item.summary, **_figures(item))


def _figures(item: Item) -> dict[str, Any]:
    figures = item.model_dump(exclude_unset=True, exclude_none=True, exclude={"name", "origin"})
    return dict(sorted(figures.items(), key=lambda each: each[0] in specs(Item)))


def _searchable(item: Record) -> str:
    return "|".join(squash(name if value is True else str(value)) for name, value in item.items())


def rules(
    game: str | House, *, rules: Mapping[str, Any] | None = None, profile: Source | None = None
) -> RuleBook:
    """A game's switches with their reasons, its measures and rolls, and its articles' errata."""
    house = open_house(game, rules, profile)
    known = house.base
    switches = [
        Record(
            name=name,
            value=house.switches[name],
            default=spec.default,
            choices=list(spec.choices),
            reason=spec.help,
            origin=spec.traits.origin or "user",
        )
        for name, spec in specs(known.switches).items()
    ]
    measures = {name: measure.help for name, measure in known.all_measures.items()}
    errata = [Record(each._asdict()) for each in known.errata]
    return RuleBook(known.id, known.title, known.credit, switches, measures, list(known.rolls), errata)
