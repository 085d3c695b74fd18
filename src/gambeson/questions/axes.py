"""What a comparison varies: fields, switches and rolls, each with its values."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Literal, NamedTuple

from gambeson.errors import InputError, LimitError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import Spec, specs, spelled
from gambeson.model.gear import Item
from gambeson.names import choose, plain_dashes, quoted, squash
from gambeson.questions.odds import Series

MOST_CELLS = 250_000

Vary = Mapping[str, Any] | Iterable[str] | str
Part = Literal["attack", "target", "rule", "roll", "series", "versus"]

_SPAN = re.compile(r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})(?:\s*\.\.\s*(\d{1,9}))?", re.ASCII)
_WHOLE = re.compile(r"[+-]?\d{1,9}", re.ASCII)


class Axis(NamedTuple):
    name: str  # as in `at`: `ammo`, `rule.wear`
    part: Part
    values: list[Any]
    gear: str | None = None
    listed: bool = True  # false for "every one that fits"

    @property
    def key(self) -> str:
        return self.name.rpartition(".")[2]

    def item(self, rule_set: RuleSet, value: Any) -> Item | None:
        return rule_set.gear.get(self.gear, value) if self.gear and isinstance(value, str) else None


def read_axes(rule_set: RuleSet, vary: Vary) -> list[Axis]:
    """A mapping of names to values, or texts like `body=1..10`. A name given twice extends its axis."""
    if isinstance(vary, Mapping):
        given = list(vary.items())
    elif isinstance(vary, Iterable):
        given = [str(each).partition("=")[::2] for each in ([vary] if isinstance(vary, str) else vary)]
    else:
        given = []
    if not given:
        raise InputError("vary", "is needed: name a field, as in ammo, or give values, as in body=1..10.")
    axes: dict[str, Axis] = {}
    for name, values in given:
        axis = _axis(rule_set, str(name).strip(), values)
        before = axes[axis.name].values if axis.name in axes else []
        distinct = {repr(value): value for value in before + axis.values}
        axes[axis.name] = axis._replace(values=list(distinct.values()))
    return list(axes.values())


def _axis(rule_set: RuleSet, name: str, values: Any) -> Axis:
    game = rule_set.game
    prefix, _, rest = name.partition(".")
    if squash(prefix) in ("roll", "rolls") and rest:
        name = "roll." + (choose("vary", rest, game.rolls, "a roll in this game") if game.rolls else rest)
        return Axis(name, "roll", _values(name, values, True, False))
    part: Part
    if squash(prefix) in ("rule", "rules") and rest:
        (key,) = spelled({rest: 0}, specs(game.switches), f"a switch of {game.id}", "rule.")
        name, part, spec = f"rule.{key}", "rule", specs(game.switches)[key]
    else:
        timing = {key: specs(Series)[key] for key in ("attacks", "per_turn")}
        switches = {f"rule.{key}": spec for key, spec in specs(game.switches).items()}
        known = game.fields | timing | switches
        (name,) = spelled({name: 0}, known, f"a field of {game.id}")
        spec = known[name]
        part = "series" if name in timing else "attack" if name in specs(game.attack) else "target"
    if values is None or values is True or values is ... or (isinstance(values, str) and not values.strip()):
        return Axis(name, part, _every(rule_set, name, spec), spec.traits.gear, listed=False)
    return Axis(
        name,
        part,
        _values(name, values, spec.kind in ("int", "number"), spec.traits.commas),
        spec.traits.gear,
    )


def _every(rule_set: RuleSet, name: str, spec: Spec) -> list[Any]:
    if spec.traits.gear and (
        items := [item.name for item in rule_set.gear.items(spec.traits.gear) if item.compared]
    ):
        return items
    if spec.choices or spec.kind == "flag":
        return list(spec.choices) or [False, True]
    raise InputError("vary", f"{name} needs values, as in {name}={spec.traits.example or '1..10'}.")


def _values(name: str, values: Any, numbers: bool, commas: bool) -> list[Any]:
    if isinstance(values, str):
        texts = [values] if commas else values.split(",")
        found = (value for text in texts if text.strip() for value in _spread(name, text.strip(), numbers))
        listed = list(islice(found, MOST_CELLS + 1))
    elif isinstance(values, Iterable) and not isinstance(values, Mapping):
        listed = [
            getattr(each, "item", lambda value=each: value)() for each in islice(values, MOST_CELLS + 1)
        ]
    else:
        listed = [values]
    if not listed:
        raise InputError("vary", f"{name} has no values.")
    if len(listed) > MOST_CELLS:
        raise LimitError("vary", f"{name} has more values than the limit of {MOST_CELLS:,} cells.")
    return listed


def _spread(name: str, text: str, numbers: bool) -> Iterable[Any]:
    """`3`, `1..10`, or `0..30..6` in steps of six."""
    tidy = plain_dashes(text)
    if span := _SPAN.fullmatch(tidy):
        low, high, step = int(span[1]), int(span[2]), int(span[3] or 1)
        if high < low or not step:
            raise InputError(
                "vary", f"{name}={quoted(text)} is empty. Count upwards, as in 1..10 or 0..30..6."
            )
        return range(low, high + 1, step)
    return [int(tidy) if numbers and _WHOLE.fullmatch(tidy) else text]
