"""Every sentence of a page, in the names that its controls have."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from string import Formatter

from gambeson.dice.notes import spoken
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import NOTES, USING
from gambeson.names import Naming, meant, sentence, spoken_value
from gambeson.table.fight import Fight
from gambeson.web.wording import Wording

_UNIT = re.compile(r"(.+) \((.+)\)")
# Where these read better than a control's label.
_IN_A_SENTENCE = {"damage": "damage", "first": "firing order", "using": "weapon", "weapon": "weapon"}
_FREE_TEXT = ("name", "side", "title", "aliases", "note", "defended_by", NOTES, USING)
_PREDICATE = re.compile(
    r"(is|are|needs|must|cannot|has|holds|applies|differs|belongs|takes|does|comes|matters|may)\b"
)


def lowered(label: str) -> str:
    """For the middle of a sentence. A name with other capitals, such as Combat Pool, keeps them, as does K-gun."""
    rest = label.partition("(")[0][1:]
    return label[:1].lower() + label[1:] if rest == rest.lower() and rest[:1] != "-" else label


def fault_text(label: str, cause: str) -> str:
    """A fault as a sentence to stand beside its field. Only a label of one word reads well as its subject."""
    if not _PREDICATE.match(cause):
        return sentence(cause)
    return f"{label if re.fullmatch(r'[A-Za-z]+(?<!s)', label) else 'This'} {cause}"


class PageNaming(Naming):
    for_people = True

    def __init__(
        self, words: Wording, rule_set: Callable[[], RuleSet] | None = None, fight: Fight | None = None
    ) -> None:
        self.words, self._rule_set, self._fight = words, rule_set, fight

    @cached_property
    def own_gear(self) -> Collection[str]:  # type: ignore[override]
        return self._rule_set().gear.own_names if self._rule_set else ()

    @cached_property
    def own_words(self) -> Collection[str]:  # type: ignore[override]
        return self._fight.own_words if self._fight else ()

    def field(self, name: str) -> str:
        words, (owner, _, key) = self.words, name.rpartition(".")
        if owner == "roll":
            return f"{lowered(words.label(name))} roll"
        if owner not in ("", "rule"):
            return f"{words.owner(owner)}'s {self.field(key)}"
        if name.startswith("attacker_") and name not in words.labels:
            return f"attacker's {self.field(name.removeprefix('attacker_'))}"
        if name in _IN_A_SENTENCE and (name == "weapon" or name not in words.game.fields):
            return _IN_A_SENTENCE[name]
        switch = name in words.switches and name not in (*words.game.fields, *words.labels)
        label = words.label(f"rule.{name}" if switch else name)
        return label if label.split()[0] in words.proper else lowered(label)

    def label(self, name: str) -> str:
        return self.words.label(name)

    def control(self, name: str) -> str:
        return f"“{self.words.label(name)}”"

    def value(self, value: object) -> str:
        text = self.words.value(value)
        return self.words.choice(text) if text in self.words.settings and text not in self.own_gear else text

    def choice(self, value: str) -> str:
        return lowered(self.words.choice(value))

    def roll(self, name: str, owner: str = "") -> str:
        return ": ".join(filter(None, [owner, self.words.roll(name)]))

    def fault(self, field: str, cause: str) -> str:
        text = fault_text(label := self.label(field), cause)
        return text if text.startswith(label) else f"{label}: {text}"

    def stored(self, text: str, own: Iterable[str]) -> str:
        return self.words.reworded(text, {*own, *self.own_words, *self.own_gear})

    def pair(self, name: str, value: object) -> str:
        if name.startswith("rule."):
            return self.switch(name.removeprefix("rule."), value)
        spec, shown = self.words.game.fields.get(name.rpartition(".")[2]), self.value(value)
        if name in _FREE_TEXT or (spec and spec.traits.borrows and value in self.own_words):
            shown = spoken_value(value)
        elif spec and (chosen := meant(str(value), spec.choices)):
            shown = self.choice(chosen)
        phrases = self.words.phrases
        phrase = phrases.get(f"{name}.{value}", phrases.get(name))
        if phrase is not None and value is not False:
            return spoken(phrase, (value if isinstance(value, int) else shown,))
        if value is True:
            return self.field(name)
        unit = _UNIT.fullmatch(self.field(name))
        return f"{unit[1]} {shown} {unit[2]}" if unit else f"{self.field(name)} {shown}"

    def switch(self, name: str, value: object) -> str:
        shown = f"“{self.words.choice(value)}”" if isinstance(value, str) else self.value(value)
        return f"{self.field(f'rule.{name}')} {shown}"

    def advice(self, in_shell: str, on_page: str) -> str:
        return on_page

    def levels(self, question: Mapping[str, object]) -> tuple[str, Mapping[str, str]]:
        excepted = any(question.get(name) == value for name, value in self.words.no_levels_for.items())
        return self.words.levels_title, {} if excepted else self.words.levels

    def outcome(self, result: Mapping[str, object]) -> tuple[str, Collection[str]]:
        outcome, verdicts = str(result["outcome"]), self.words.verdicts
        held = [name for name, value in result.items() if value]
        for key in (*{"down"}.intersection(held), *(f"{outcome}.{name}" for name in held), outcome):
            said = [name for _, name, _, _ in Formatter().parse(verdicts.get(key, "")) if name]
            if key in verdicts and {*said} <= {*held}:
                return verdicts[key].format_map(result), [*said, key]
        return super().outcome({**result, "damage": result["damage"] or None})
