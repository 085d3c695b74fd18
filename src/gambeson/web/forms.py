"""Form controls, from the same models that give the command line its flags."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.blocks import own_name
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import Spec, specs
from gambeson.model.game import Game
from gambeson.names import meant, spoken_value, squash
from gambeson.web.reading import Values

_YES, _NO = ("on", "yes", "true", "1", "y", "t"), ("off", "no", "false", "0", "n", "f")
_DICE = ("roll", "faces")


class Control(NamedTuple):
    name: str
    spec: Spec
    value: str
    usual: str  # the value at which a form leaves it out
    offers: list[str]  # names to pick from

    @property
    def options(self) -> list[str]:
        """A choice's options. A link may hold a value that is not among them, and gets its error."""
        blank = [""] if self.spec.default is None or not self.usual else []
        return list(dict.fromkeys([*blank, *self.spec.choices, self.usual, self.value]))


class Group(NamedTuple):
    first: list[Control]
    folded: list[Control]


def text_of(value: Any) -> str:
    return "" if value is None else spoken_value(value)


def _with_blank(spec: Spec) -> Spec:
    """A box can only be on or off, so a flag that may be left unsaid becomes a choice."""
    return replace(spec, kind="choice", choices=("on", "off")) if spec.kind == "flag" else spec


def block_fields(game: Game) -> dict[str, Spec]:
    """A stat block has `wounds` and `weapon`, which stand for `attacker_wounds` and the target's `systems`."""
    return {
        name: spec
        for name, spec in game.fields.items()
        if not spec.traits.own and (own_name(name) == name or own_name(name) not in game.fields)
    }


class Form:
    """Hands out controls, filled from the values of a link. `left` is whatever none of them took."""

    def __init__(self, rule_set: RuleSet, values: Values, names: list[str] | None = None) -> None:
        self.rule_set, self.names = rule_set, names or []
        self.left = {squash(name): (name, value) for name, value in values.items()}
        if len(self.left) < len(values):
            raise InputError(None, "this link gives one field twice, in two spellings.")

    def take(self, name: str, usual: Any = None) -> Any:
        return self.left.pop(squash(name), (name, usual))[1]

    def control(self, spec: Spec, prefix: str = "", usual: Any = None) -> Control:
        """`usual` is what holds unless the form says otherwise."""
        if usual is None and spec.kind in ("flag", "choice"):
            usual = spec.default
        name = prefix + spec.name
        value = text_of(self.take(name)) or text_of(usual)
        if spec.kind == "choice":
            value = meant(value, spec.choices) or value
        elif spec.kind == "flag" and value:
            if value.lower() not in _YES + _NO:
                raise InputError(name, "is neither yes nor no in this link.")
            value = text_of(value.lower() in _YES)
        offers = [*self.rule_set.gear.entries.get(spec.traits.gear or "", ())]
        shown = _with_blank(spec) if spec.default is None else spec
        return Control(
            name, shown, value, text_of(usual), (self.names if spec.traits.borrows else []) + offers
        )

    def measure(self, known: Iterable[str]) -> tuple[str, list[str]]:
        """The link's measure and the list to pick from. An unknown one is listed too, and gets its error."""
        asked, names = self.take("measure", ""), list(known)
        picked = meant(asked, names) or asked
        return picked, names if picked in ("", *names) else [*names, picked]

    def controls(
        self, known: Mapping[str, Spec], prefix: str = "", usual: Values | None = None
    ) -> list[Control]:
        return [self.control(spec, prefix, (usual or {}).get(name)) for name, spec in known.items()]

    def group(self, known: Mapping[str, Spec], prefix: str = "", usual: Values | None = None) -> Group:
        """The common fields and those that a link fills come first. A short form is not folded at all."""
        group = Group([], [])
        for each in self.controls(known, prefix, usual):
            shown = (
                each.spec.traits.common or each.spec.required or each.value != each.usual or len(known) <= 4
            )
            (group.first if shown else group.folded).append(each)
        return group

    def switches(self) -> list[Control]:
        return self.controls(specs(self.rule_set.base.switches), "rule.", self.rule_set.switches)

    def rivals(self) -> list[Control]:
        """A second rule set's switches, each blank where it follows the first."""
        return [
            Control(f"versus.{name}", _with_blank(spec), text_of(self.take(f"versus.{name}")), "", [])
            for name, spec in specs(self.rule_set.base.switches).items()
        ]

    def dice(self) -> list[tuple[str, str, str]]:
        """Each typed roll: how it is typed, its name, and its dice."""
        typed = [name for name, _ in self.left.values() if name.partition(".")[0] in _DICE]
        return [(*name.partition(".")[::2], self.take(name)) for name in typed]

    def strays(self) -> list[tuple[str, str]]:
        """A link's unknown fields stay in the form, so that the answer names them."""
        return [
            (name, each)
            for name, value in self.left.values()
            for each in (value if isinstance(value, list) else [value])
        ]
