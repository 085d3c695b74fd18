"""Form controls, from the same models that give the command line its flags."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from gambeson.inputs.rule_set import Reading, RuleSet
from gambeson.inputs.weapons import own_name
from gambeson.model.fields import Spec, specs
from gambeson.model.game import Game
from gambeson.names import meant, spoken_value, squash
from gambeson.web.lists import Rows, name_of, rows_of
from gambeson.web.reading import Values
from gambeson.web.wording import wording_of

_YES, _NO = ("on", "yes", "true", "1", "y", "t"), ("off", "no", "false", "0", "n", "f")
_DICE = ("dice", "roll", "faces")
_SHORT = 4  # a form of so few fields is not folded

Option = tuple[str, str]  # a value, and what it is called


class Control(NamedTuple):
    name: str
    spec: Spec
    label: str
    help: str
    value: str
    usual: str  # the value at which a form leaves it out
    hint: str  # what holds while it is empty
    options: list[Option]  # of a choice
    offers: list[str]  # names to pick from, for a text
    joiner: str  # between the names, where a text holds several
    own: bool = False  # whether the hint is a figure of whoever is picked
    rows: Rows | None = None  # where it is a list


class Group(NamedTuple):
    first: list[Control]
    folded: list[Control]


def text_of(value: object) -> str:
    return "" if value is None else spoken_value(value)


def block_fields(game: Game) -> dict[str, Spec]:
    """A stat block has `wounds` and `weapon`, which stand for `attacker_wounds` and the target's `systems`."""
    return {
        name: spec
        for name, spec in game.fields.items()
        if not spec.traits.own and (own_name(name) == name or own_name(name) not in game.fields)
    }


def grouped(controls: list[Control]) -> Group:
    """The common fields and those that are filled come first."""
    group = Group([], [])
    for each in controls:
        shown = (
            each.spec.traits.common or each.spec.traits.file or each.spec.required or each.value != each.usual
        )
        (group.first if shown or len(controls) <= _SHORT else group.folded).append(each)
    return group


class Form:
    """Hands out controls, filled from the values of a link. `left` is whatever none of them took."""

    def __init__(self, rule_set: RuleSet, values: Values, names: list[str] | None = None) -> None:
        self.rule_set, self.names = rule_set, names or []
        self.words = wording_of(rule_set.base)
        self.left, self._given = dict(values), values
        self.about: Values = {}  # whoever it is about, for the pickers that offer only what they have
        self._spellings = {squash(name): name for name in values}

    def take(self, name: str, usual: Any = None) -> Any:
        return self.left.pop(self._spellings.get(squash(name), name), usual)

    def control(
        self,
        spec: Spec,
        prefix: str = "",
        usual: object = None,
        inherited: object = None,
        offered: list[str] | None = None,
    ) -> Control:
        """It shows `usual` and sends only a change. An `inherited` value is only hinted at, in an empty control."""
        name, words = prefix + spec.name, self.words
        if usual is None and inherited is None and spec.kind in ("flag", "choice"):
            usual = spec.default
        given = self.take(name)
        # An address gives a list for `vary`, even where that is one of the game's fields.
        value = text_of(given[-1] if isinstance(given, list) else given) or text_of(usual)
        if spec.kind == "flag":
            value = "on" if value.lower() in _YES else "off" if value.lower() in _NO else value
            if usual is None or value not in ("on", "off"):  # a box has no third state
                spec = replace(spec, kind="choice", choices=("on", "off"))
        entries = self.rule_set.gear.entries
        gear = entries.get(spec.traits.gear or "", {})
        rows = rows_of(words, spec, entries, offered, value, text_of(inherited))
        if rows:  # a line break parts its items too, but an input cannot hold one
            value, usual = (text_of(each).strip().replace("\n", ",") for each in (value, usual))
        elif offered is not None and gear:  # any other name, or figures, can still be typed
            gear, offered = {each: gear[each] for each in offered if each in gear}, None
        elif offered is not None:
            spec = replace(spec, kind="choice", choices=tuple(offered))
        hint = self._hint(spec, inherited)
        if offered is not None and not rows and inherited is None:
            hint = "Choose…" if offered else "None to choose"
        options: dict[str, str] = {}
        if spec.kind == "choice":
            value = meant(value, spec.choices) or value
            options = {"": hint} if usual is None or spec.default is None else {}
            # A link may hold a value that is not among the choices, and gets its error.
            called = words.choice if offered is None else partial(name_of, words)
            options |= {each: called(each) for each in (*spec.choices, text_of(usual), value) if each}
        offers = {each: words.item(each, entry) for each, entry in gear.items()}
        if gear and not rows:
            value, usual = words.as_typed(value), words.as_typed(text_of(usual))
        return Control(
            name,
            spec,
            words.label(name),
            words.about(spec),
            value,
            text_of(usual),
            hint,
            list(options.items()),
            offered
            or [*(self.names if spec.traits.borrows else []), *sorted(offers.values(), key=str.casefold)],
            words.joiners.get(spec.name, ", " if spec.traits.commas else "") if gear else "",
            bool(inherited),
            rows,
        )

    def _hint(self, spec: Spec, inherited: object) -> str:
        if spec.kind == "choice":
            return "Not given" if inherited is None else f"As it is: {self.words.choice(text_of(inherited))}"
        if inherited is not None:
            gear = spec.traits.gear and self.rule_set.gear.proper(spec.traits.gear, str(inherited))
            return self.words.as_typed(gear or inherited)
        if spec.default is not None:
            return text_of(spec.default)
        return spec.traits.example and f"e.g. {self.words.as_typed(spec.traits.example)}"

    def controls(
        self,
        known: Mapping[str, Spec],
        prefix: str = "",
        usual: Values | None = None,
        inherited: Values | None = None,
    ) -> list[Control]:
        usual, inherited = usual or {}, inherited or {}
        # A side's fields are about that side alone, and those of the moment are about both.
        asked = self._given if known.keys() <= {*self.words.situation} else known
        typed = {name: self._given[prefix + name] for name in asked if prefix + name in self._given}
        about = {**inherited, **self.about, **usual, **typed}
        return [
            self.control(spec, prefix, usual.get(name), inherited.get(name), self.offered(spec, about))
            for name, spec in known.items()
        ]

    def offered(self, spec: Spec, about: Values) -> list[str] | None:
        offers = self.rule_set.base.offers
        if offers is None or spec.kind != "text" or spec.traits.file:
            return None
        return offers(spec.name, about, Reading(self.rule_set))

    def options(self, known: Mapping[str, Spec]) -> list[Control]:
        return [self.control(replace(spec, name=self.words.option(name))) for name, spec in known.items()]

    def group(self, known: Mapping[str, Spec], prefix: str = "", usual: Values | None = None) -> Group:
        return grouped(self.controls(known, prefix, usual))

    def choice(self, name: str, known: Iterable[str]) -> tuple[str, list[Option]]:
        """The link's value and the names to pick from. An unknown one is listed too, and gets its error."""
        asked, names = self.take(name, ""), list(known)
        picked = meant(asked, names) or asked
        return picked, [(each, self.words.label(each)) for each in dict.fromkeys([*names, picked]) if each]

    def switches(self) -> list[Control]:
        return self.controls(specs(self.rule_set.base.switches), "rule.", self.rule_set.switches)

    def rivals(self) -> list[Control]:
        """A second rule set's switches, each blank where it follows the first."""
        controls = self.controls(
            specs(self.rule_set.base.switches), "versus.", inherited=self.rule_set.switches
        )
        same = "The same"
        return [each._replace(hint=same, options=[("", same), *each.options[1:]]) for each in controls]

    def dice(self) -> list[dict[str, str]]:
        """The box of each roll that the link types."""
        return [
            {"way": way, "name": roll, "label": self.words.roll(roll), "value": self.left.pop(name)}
            for name in list(self.left)
            for way, dot, roll in [name.partition(".")]
            if dot and way in _DICE
        ]

    def strays(self) -> list[tuple[str, str]]:
        """A link's unknown fields stay in the form, so that the answer names them."""
        return [
            (name, each)
            for name, value in self.left.items()
            for each in (value if isinstance(value, list) else [value])
        ]
