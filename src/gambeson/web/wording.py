"""People's names for a game's fields, rolls and gear, and the questions that its pages offer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any

from gambeson.inputs.wording_file import read_wording
from gambeson.model.fields import Spec, specs
from gambeson.model.game import Game
from gambeson.names import OPTION, option_name, spoken_value

Question = Mapping[str, Any]  # as in an address

# What every game shares.
_LABELS = {
    "a": "First duellist",
    "b": "Second duellist",
    "attacks": "Attacks in a row",
    "attacks_needed": "Attacks needed to drop",
    "down_by": "Chance to drop",
    "first": "Who fires first",
    "level": "Break-even level",
    "max_availability": "Highest availability",
    "measure": "What to measure",
    "max_cost": "Highest cost",
    "per_turn": "Attacks in each turn",
    "total_damage": "Damage with what follows",
    "turns": "A draw after (turns)",
    "using": "With",
    "vary": "What to vary",
    "versus": "The second rule set",
}
_CHOICES = {"a": "The first", "b": "The second"}
_HELP = {
    "first": "Without initiative figures, both fire at once.",
    "level": "The answer says where the result crosses this. For a chance it is 0.5 unless given.",
    "measure": "For the first duellist.",
}
_WHOSE = re.compile(r"(?:^|(?<= ))([ab])\.(?=[a-z]{2})")
_SLUG = re.compile(r"'[^' ][^']*'(?!\w)|(?<![\w.-])(?:rule\.)?[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*(?![\w-])")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(name: str) -> str:
    """`anti-vehicle-rocket` as `Anti vehicle rocket`, and `beam-2` as `Beam-2`. Both still spell the name."""
    return sentence(re.sub(r"_|(?<=[a-z0-9]{2})-(?=[a-z]|\d+-)", " ", name))


def gear_label(name: str, entry: Mapping[str, Any]) -> str:
    """A user's own item keeps the name that they gave it."""
    return str(entry.get("title") or (name if entry.get("origin", "user") == "user" else spaced(name)))


@dataclass(frozen=True, eq=False)
class Wording:
    """What `wording.toml`, beside a game's gear, may hold. All of it is optional."""

    game: Game
    harm: str = "to do damage"  # follows a chance: 97% to wound
    drop: str = "to drop"
    situation: list[str] = field(default_factory=list)  # fields of the moment, not of either combatant
    joiners: Mapping[str, str] = field(default_factory=dict)  # by field: what stands between its items
    picks_from: Mapping[str, str] = field(default_factory=dict)  # the list that a care action's field offers
    levels: Mapping[str, str] = field(default_factory=dict)  # names for amounts of damage
    no_levels_for: Question = field(default_factory=dict)
    ordinary: Question = field(default_factory=dict)  # what the Attack page opens on
    figures: Question = field(default_factory=dict)  # what the Lab varies, if not the game's example
    duel: Question = field(default_factory=dict)
    examples: Mapping[str, Question] = field(default_factory=dict)  # by title
    openings: Mapping[str, Question] = field(default_factory=dict)  # by tool
    labels: Mapping[str, str] = field(default_factory=dict)  # fields, measures, and the results of tools
    tools: Mapping[str, str] = field(default_factory=dict)
    tool_labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    short: list[str] = field(default_factory=list)  # fields whose names are not words, and need their labels
    capitals: list[str] = field(default_factory=list)  # abbreviations in the names of gear
    switches: Mapping[str, str] = field(default_factory=dict)
    rolls: Mapping[str, str] = field(default_factory=dict)
    choices: Mapping[str, str] = field(default_factory=dict)
    help: Mapping[str, str] = field(default_factory=dict)  # where a field's own speaks of files
    notation: Mapping[str, str] = field(default_factory=dict)  # how each pattern reads

    def label(self, name: str) -> str:
        """For a name as an address spells it: `tn`, `a.tn`, `rule.wear`, `roll.attack`."""
        prefix, dot, rest = name.partition(".")
        if dot and prefix in ("rule", "versus"):
            return self.switches.get(rest) or spaced(rest)
        if dot and prefix in ("dice", "roll", "faces"):
            return self.roll(rest)
        name = name.rpartition(".")[2]
        if (option := name.removeprefix(OPTION)) != name:
            return _LABELS.get(option) or spaced(option)
        if (own := name.removeprefix("attacker_")) != name and name not in self.labels:
            return f"{self.label(own)} (attacker's)"
        shared = None if name in self.game.fields else _LABELS.get(name.removeprefix(OPTION))
        return self.labels.get(name) or shared or spaced(name)

    def item(self, name: str, entry: Mapping[str, Any]) -> str:
        """What an item of the catalogue is called."""
        if entry.get("title") or entry.get("origin", "user") == "user":
            return gear_label(name, entry)
        return " ".join(
            word.upper() if word.lower() in self.capitals else word for word in spaced(name).split()
        )

    def owner(self, name: str) -> str:
        """Whose field `a.skill` or `guard.count` is."""
        return f"the {_LABELS[name].lower()}" if name in ("a", "b") else name

    def at(self, tool: str) -> "Wording":
        """The wording of one tool, whose fields and results may have labels of their own."""
        return _at(self, tool)

    def option(self, name: str) -> str:
        """What an option's control is called, beside the game's own fields."""
        return option_name(self.game.fields, name)

    def axis(self, name: str) -> str:
        """A label that also says whose field it is."""
        whose = name.partition(".")[0]
        return f"{self.label(name)} ({_LABELS[whose].lower()})" if whose in ("a", "b") else self.label(name)

    def tool(self, name: str) -> str:
        return self.tools.get(name) or spaced(name)

    def about(self, spec: Spec) -> str:
        """A field's help, where the command line's would not do."""
        shared = None if spec.name in self.game.fields else _HELP.get(spec.name.removeprefix(OPTION))
        return self.as_typed(self.help.get(spec.name) or shared or spec.help)

    def roll(self, name: str) -> str:
        """`kat.fort` is `Kat: Fortitude save`."""
        parts = (self.rolls.get(part) or self._gear.get(part) or spaced(part) for part in name.split("."))
        return self._read_out(": ".join(parts))

    def value(self, value: object) -> str:
        text = spoken_value(value)
        return self.choices.get(text) or self._gear.get(text) or text

    def choice(self, value: str) -> str:
        return self.choices.get(value) or _CHOICES.get(value) or spaced(value)

    def prose(self, text: str) -> str:
        """A sentence with people's names in place of slugs and of the game's notation."""
        return self._read_out(self.as_typed(text))

    def as_typed(self, text: str) -> str:
        """With people's names, but still fit to type. What it quotes is the user's, and stays."""
        text = _WHOSE.sub(lambda found: f"{self.owner(found[1])}'s ", text)
        return _SLUG.sub(lambda found: self._slugs.get(found[0], found[0]), text)

    def _read_out(self, text: str) -> str:
        def read(form: str, found: re.Match[str]) -> str:
            return form.format(*(self.choice(group).lower() for group in found.groups()))

        for pattern, form in self.notation.items():
            text = re.sub(pattern, partial(read, form), text)
        return text

    def listed(self, values: Mapping[str, object]) -> str:
        return ", ".join(
            self.label(name) if value is True else f"{self.label(name)} {self.prose(self.value(value))}"
            for name, value in values.items()
        )

    def levels_in(self, question: Question) -> Mapping[str, str]:
        excepted = any(question.get(name) == value for name, value in self.no_levels_for.items())
        return {} if excepted else self.levels

    @cached_property
    def _gear(self) -> dict[str, str]:
        entries = self.game.stock.entries.values()
        return {name: self.item(name, entry) for kind in entries for name, entry in kind.items()}

    @cached_property
    def _slugs(self) -> dict[str, str]:
        tools = [name for tool in self.game.tools.values() for name in specs(tool.fields)]
        found = {
            name: self.label(name) for name in (*self.game.fields, *self.game.measures, *tools, *_LABELS)
        }
        for name in specs(self.game.switches):
            found[name] = found[f"rule.{name}"] = self.label(f"rule.{name}")
        found = {name: label for name, label in found.items() if not name.isalnum() or name in self.short}
        return found | {
            name: label for name, label in self._gear.items() if "-" in name or name in self.short
        }


@cache
def _at(words: Wording, tool: str) -> Wording:
    return replace(words, labels={**words.labels, **words.tool_labels.get(tool, {})})


@cache
def wording_of(game: Game) -> Wording:
    return Wording(game, **read_wording(game))
