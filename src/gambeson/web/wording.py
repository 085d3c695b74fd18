"""People's names for a game's fields, rolls and gear, and the questions that its pages offer."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from gambeson.inputs.wording_file import read_out, read_wording
from gambeson.model.fields import Spec, specs
from gambeson.model.game import Game
from gambeson.model.gear import gear_label as gear_label
from gambeson.names import OPTION, naming, option_name, spoken_value
from gambeson.names import sentence as sentence
from gambeson.names import spaced as spaced

Question = Mapping[str, Any]  # as in an address

# What every game shares.
_LABELS = {
    "a": "First duellist",
    "b": "Second duellist",
    "attacks": "Attacks in a row",
    "attacks_needed": "Attacks needed to drop",
    "by": "By whom",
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
_SLUG = r"(?<![\w.-])[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*(?![\w-])"
ITEMS = re.compile(r"(\s*[,+&]\s*(?:\d+x? )?|^\d+x? |[@#:].*?(?=,|$))")
_NUMBERED = re.compile(r"(?<=[\w)])#(?=\d)")  # one of several weapons that are alike


@dataclass(frozen=True, eq=False)
class Wording:
    """What `wording.toml`, beside a game's gear, may hold. All of it is optional."""

    game: Game
    harm: str = "to do damage"  # follows a chance: 97% to wound
    drop: str = "to drop"
    situation: list[str] = field(default_factory=list)  # fields of the moment, not of either combatant
    joiners: Mapping[str, str] = field(default_factory=dict)  # by field: what stands between its items
    lists: list[dict[str, Any]] = field(default_factory=list)  # the fields that are rows: see lists.py
    levels: Mapping[str, str] = field(default_factory=dict)  # names for amounts of damage
    levels_title: str = "Level of harm"
    no_levels_for: Question = field(default_factory=dict)
    ordinary: Question = field(default_factory=dict)  # what the Attack page opens on
    duel: Question = field(default_factory=dict)
    examples: Mapping[str, Question] = field(default_factory=dict)  # by title
    openings: Mapping[str, Question] = field(default_factory=dict)  # by tool
    labels: Mapping[str, str] = field(default_factory=dict)  # fields, measures, and the results of tools
    phrases: Mapping[str, str] = field(default_factory=dict)  # how a field or result reads with its value
    verdicts: Mapping[str, str] = field(default_factory=dict)  # by outcome, with the result's figures by name
    tools: Mapping[str, str] = field(default_factory=dict)
    tool_labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    proper: list[str] = field(default_factory=list)  # words of labels that keep their capital in a sentence
    short: list[str] = field(default_factory=list)  # fields whose names are not words, and need their labels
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
        care = self.game.care.get(name) if name not in self.game.fields else None
        return self.labels.get(name) or (care and care.title) or shared or spaced(name)

    item = staticmethod(gear_label)

    def owner(self, name: str) -> str:
        """Whose field `a.skill` or `guard.count` is."""
        return f"the {_LABELS[name].lower()}" if name in ("a", "b") else name

    def at(self, tool: str) -> "Wording":
        """The wording of one tool, whose fields and results may have labels of their own."""
        return _at(self, tool) if tool in self.tool_labels else self

    def option(self, name: str) -> str:
        """What an option's control is called, beside the game's own fields."""
        return option_name(self.game.fields, name)

    def axis(self, name: str) -> str:
        """A label that also says whose field it is."""
        whose = name.partition(".")[0]
        label = "Which of their weapons" if name.rpartition(".")[2] == "using" else self.label(name)
        return f"{label} ({_LABELS[whose].lower()})" if whose in ("a", "b") else label

    def tool(self, name: str) -> str:
        return self.tools.get(name) or spaced(name)

    def about(self, spec: Spec) -> str:
        """A field's help, where the command line's would not do."""
        shared = None if spec.name in self.game.fields else _HELP.get(spec.name.removeprefix(OPTION))
        return self.help.get(spec.name) or shared or spec.help

    def roll(self, name: str) -> str:
        """`kat.fort` is `kat: Fortitude save`."""
        owners = [each for each in naming().own_words if name.startswith(f"{each}.")]
        if owner := max(owners, key=len, default=""):
            return f"{owner}: {self.roll(name[len(owner) + 1 :])}"
        first, _, rest = name.partition(".")
        if rest in ("initiative", self.game.size):  # of someone who is only now joining
            return f"{first}: {self.label(rest) if rest == self.game.size else self.roll(rest)}"
        said = self.value(first)
        own = ITEMS.split(first)[0] in naming().own_gear
        label = said if own else self.rolls.get(first) or (spaced(first) if said == first else sentence(said))
        return f"{label}: {self.roll(rest)}" if rest else label

    def value(self, value: object) -> str:
        """A field's value, with the game's notation read out."""
        text = spoken_value(value)
        if type(value) is int or text in naming().own_gear:
            return text
        return self.choices.get(text) or self._read_out(self.as_typed(text))

    def choice(self, value: str) -> str:
        return self.choices.get(value) or _CHOICES.get(value) or spaced(value)

    def as_typed(self, value: object) -> str:
        """A field's value with its gear by people's names, but still fit to type."""
        text, own = spoken_value(value), naming().own_gear
        if isinstance(value, dict):
            return text
        # The items of a list stand between its separators, each after any count.
        return "".join(each if each in own else self._gear.get(each, each) for each in ITEMS.split(text))

    def reworded(self, text: str, own: Iterable[str]) -> str:
        """A line that the shell wrote in a fight's log. What it quotes stays, as do the user's `own` words."""
        present = sorted((each for each in own if each and each in text), key=len, reverse=True)
        kept = "|".join([r"'[^' ][^']*'", *map(re.escape, present)])
        parts = re.split(rf"((?<![\w-])(?:{kept})(?![\w-]))", text)
        parts[::2] = [
            self._read_out(re.sub(_SLUG, lambda found: self._slugs.get(found[0], found[0]), part))
            for part in parts[::2]
        ]
        return "".join(parts)

    def _read_out(self, text: str) -> str:
        return _NUMBERED.sub(" no. ", read_out(self.notation, self.choices, text))

    @cached_property
    def settings(self) -> set[str]:
        """The choices of all the switches."""
        return {each for spec in specs(self.game.switches).values() for each in spec.choices}

    @cached_property
    def _gear(self) -> dict[str, str]:
        entries = self.game.stock.entries.values()
        gear = {name: self.item(name, entry) for kind in entries for name, entry in kind.items()}
        models = (self.game.attack, self.game.target, *self.game.gear.values())
        choices = [each for model in models for spec in specs(model).values() for each in spec.choices]
        return {each: each.replace("-", " ") for each in choices if "-" in each} | gear

    @cached_property
    def _slugs(self) -> dict[str, str]:
        found = {name: self.label(name) for name in self.game.fields}
        found |= {name: self.label(f"rule.{name}") for name in specs(self.game.switches)}
        found = {name: label for name, label in found.items() if not name.isalnum() or name in self.short}
        plain = r"[a-z]+"  # such as `shot`, which is more often a word
        return found | {
            name: label
            for name, label in self._gear.items()
            if label.isupper() or not re.fullmatch(plain, name)
        }


@cache
def _at(words: Wording, tool: str) -> Wording:
    return replace(words, labels={**words.labels, **words.tool_labels.get(tool, {})})


@cache
def wording_of(game: Game) -> Wording:
    return Wording(game, **read_wording(game))
