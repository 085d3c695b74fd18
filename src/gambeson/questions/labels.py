"""A study's axes and their values, as people say them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import USING
from gambeson.model.wording import joined, value_text, words
from gambeson.names import spoken_value
from gambeson.questions.axes import Axis

_PLURALS = (("s$", "s"), ("(?<!hu)man$", "men"), ("(x|z|ch|sh)$", r"\1es"), ("(?<=[^aeiou])y$", "ies"))


@dataclass(frozen=True)
class Label:
    name: str  # `kat's skill`, for `a.skill`
    group: str = ""  # who is counted, if it is a head count
    titles: dict[str, str] = field(default_factory=dict)  # gear that people write otherwise: `APDS`

    def title(self, value: object) -> str:
        return self.titles.get(spoken_value(value)) or value_text(value)

    def all(self, values: Sequence[object]) -> str:
        return joined([self.title(value) for value in values])

    def at(self, amount: str) -> str:
        """`range 6 to 12`, but `6 to 12 guards`."""
        if not self.group:
            return f"{self.name} {amount}"
        return f"{amount} {self.group if amount == '1' else _plural(self.group)}"


Labels = Mapping[str, Label]


def _plural(name: str) -> str:
    return next((re.sub(end, new, name) for end, new in _PLURALS if re.search(end, name)), f"{name}s")


def point(labels: Labels, at: Mapping[str, object]) -> str:
    """`6 guards, ammo APDS`."""
    return ", ".join(labels[name].at(labels[name].title(value)) for name, value in at.items())


def label_of(rule_set: RuleSet, axis: Axis, owner_name: Callable[[str], str] = str) -> Label:
    owner, name = axis.name.rpartition(".")[0], "weapon" if axis.key == USING else words(axis.key)
    if axis.part == "count":
        return Label(f"number of {_plural(owner)}", owner)
    if axis.part in ("rule", "roll"):
        name = name if name.endswith(axis.part) else f"{name} {axis.part}"
    elif owner:
        owner = owner_name(owner)
        name = f"{owner}'{'' if owner.endswith('s') else 's'} {name}"
    items = {
        value: axis.item(rule_set, value) for value in axis.values if axis.gear and isinstance(value, str)
    }
    return Label(name, titles={value: item.title for value, item in items.items() if item and item.title})
