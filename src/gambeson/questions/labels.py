"""A study's axes and their values, as people say them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import USING
from gambeson.model.wording import choice_text, joined, value_text, words
from gambeson.names import spoken_value
from gambeson.questions.axes import Axis

_UNIT = re.compile(r"(.+) \((.+)\)")  # as in `range (m)`
_PLURALS = (("s$", "s"), ("(?<!hu)man$", "men"), ("(x|z|ch|sh)$", r"\1es"), ("(?<=[^aeiou])y$", "ies"))


@dataclass(frozen=True)
class Label:
    name: str  # `kat's skill`, for `a.skill`
    group: str = ""  # what is counted, if it is a count: `guard`, `turn`
    titles: dict[str, str] = field(default_factory=dict)  # values that people write otherwise: `APDS`
    gear: bool = False  # whether those are items, whose names say what they are

    def title(self, value: object) -> str:
        return self.titles.get(spoken_value(value)) or value_text(value)

    def all(self, values: Sequence[object]) -> str:
        return joined([self.title(value) for value in values])

    def are_items(self, values: Sequence[object]) -> bool:
        return self.gear and all(spoken_value(value) in self.titles for value in values)

    def said(self, values: Sequence[object]) -> str:
        """`APDS and gel`, but `armour 4/2 and 5/3`."""
        return self.all(values) if self.are_items(values) else self.at(self.all(values))

    def at(self, amount: str) -> str:
        """`range 6 to 12 m`, but `6 to 12 guards`."""
        if unit := _UNIT.fullmatch(self.name):
            return f"{unit[1]} {amount} {unit[2]}"
        if not self.group:
            return f"{self.name} {amount}"
        return f"{amount} {self.group if amount == '1' else _plural(self.group)}"


Labels = Mapping[str, Label]


def _plural(name: str) -> str:
    return next((re.sub(end, new, name) for end, new in _PLURALS if re.search(end, name)), f"{name}s")


def point(labels: Labels, at: Mapping[str, object]) -> str:
    """`6 guards, APDS, range 10`."""
    return ", ".join(labels[name].said([value]) for name, value in at.items())


def at_point(labels: Labels, at: Mapping[str, object]) -> str:
    """`at range 10`, but `with APDS`."""
    name, value = next(iter(at.items()))
    named = (labels[name].gear or labels[name].titles) and not str(value).isdecimal()
    return f"{'with' if named else 'at'} {point(labels, at)}"


def label_of(rule_set: RuleSet, axis: Axis, owner_name: Callable[[str], str] = str) -> Label:
    owner, name = axis.owner, "weapon" if axis.key == USING else words(axis.key)
    if axis.part == "count":
        return Label(f"number of {_plural(owner)}", owner)
    if axis.part == "series" and axis.key == "attacks":
        return Label(name, "attack")
    if axis.part in ("rule", "roll"):
        name = name if name.endswith(axis.part) else f"{name} {axis.part}"
    elif owner:
        owner = owner_name(owner)
        name = f"{owner}'{'' if owner.endswith('s') else 's'} {name}"
    items = {
        value: axis.item(rule_set, value) for value in axis.values if axis.gear and isinstance(value, str)
    }
    titles = {value: item.title or value_text(item.name) for value, item in items.items() if item}
    spec = rule_set.base.fields.get(axis.key) if axis.part in ("attack", "target", "block") else None
    titles |= {value: choice_text(value) for value in axis.values if spec and value in spec.choices}
    if axis.key == USING:
        titles = {value: value_text(value) for value in axis.values}
    # In a fight, an item's name does not say whose it is.
    return Label(name, titles=titles, gear=not owner and bool(axis.gear or axis.key == USING))
