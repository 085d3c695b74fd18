"""Looking things up: a game's gear, and its switches and errata."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gambeson.errors import InputError
from gambeson.inputs.entries import meant_kind
from gambeson.inputs.files import Source
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Record, Shown
from gambeson.model.fields import specs
from gambeson.model.gear import Item
from gambeson.names import choose, quoted, squash, suggestion
from gambeson.questions.opening import GearFiles, open_rule_set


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


def gear(
    game: str | RuleSet,
    kind: str | None = None,
    *,
    name: str | None = None,
    search: str | None = None,
    gear: GearFiles = None,
) -> GearList:
    """A game's gear: all of it, one `kind`, the item of one `name`, or what holds every word of `search`."""
    rule_set = open_rule_set(game, gear=gear)
    kinds = list(rule_set.gear.entries)
    if kind:
        kinds = [choose("type", meant_kind(rule_set.base, kind) or kind, kinds, "a kind of gear")]
    if name is None:
        items = [_listed(kind, item) for kind in kinds for item in rule_set.gear.items(kind)]
    else:
        items = [_listed(kind, item) for kind in kinds if (item := rule_set.gear.get(kind, name))]
        if not items:
            near = suggestion(name, [each for kind in kinds for each in rule_set.gear.entries[kind]])
            raise InputError("name", f"{quoted(name)} is not known gear.{near}")
    words = [squash(word) for word in (search or "").split()]
    found = [item for item in items if all(word in _searchable(item) for word in words)]
    return GearList(rule_set.base.id, found)


def _listed(kind: str, item: Item) -> Record:
    return Record(type=kind, name=item.name, origin=item.origin, summary=item.summary, **_figures(item))


def _figures(item: Item) -> dict[str, Any]:
    figures = item.model_dump(exclude_unset=True, exclude_none=True, exclude={"name", "origin"})
    # A figure of the game's called `type` gets another spelling, since that is the kind of gear here.
    names = sorted(figures, key=lambda name: name in specs(Item))
    return {f"{name}_" if name == "type" else name: figures[name] for name in names}


def _searchable(item: Record) -> str:
    return "|".join(squash(name if value is True else str(value)) for name, value in item.items())


def rules(
    game: str | RuleSet, *, rules: Mapping[str, object] | None = None, profile: Source | None = None
) -> RuleBook:
    """A game's switches with their reasons, its measures and rolls, and its articles' errata."""
    rule_set = open_rule_set(game, rules, profile)
    known = rule_set.base
    switches = [
        Record(
            name=name,
            value=rule_set.switches[name],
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
