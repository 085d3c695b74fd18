"""Verdicts and footnotes in the names that a page's controls have."""

import re

from gambeson.model.fields import specs
from gambeson.model.wording import Naming
from gambeson.web.wording import Wording

_UNIT = re.compile(r"(.+) \((.+)\)")
# Where these read better than a control's label.
_IN_A_SENTENCE = {"damage": "damage", "first": "firing order", "using": "weapon", "weapon": "weapon"}


def lowered(label: str) -> str:
    """For the middle of a sentence. A name with other capitals, such as Combat Pool, keeps them all."""
    rest = label.partition("(")[0][1:]
    return label[:1].lower() + label[1:] if rest == rest.lower() else label


class PageNaming(Naming):
    def __init__(self, words: Wording) -> None:
        self.words = words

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
        return lowered(words.label(f"rule.{name}" if switch else name))

    def value(self, value: object) -> str:
        text = self.words.value(value)
        of_switch = any(text in spec.choices for spec in specs(self.words.game.switches).values())
        return self.words.choice(text) if of_switch else text

    def pair(self, name: str, value: object) -> str:
        if name.startswith("rule."):
            return self.switch(name.removeprefix("rule."), value)
        if unit := _UNIT.fullmatch(self.field(name)):
            return f"{unit[1]} {self.value(value)} {unit[2]}"
        return super().pair(name, value)

    def switch(self, name: str, value: object) -> str:
        shown = f"“{self.words.choice(value)}”" if isinstance(value, str) else self.value(value)
        return f"{self.field(f'rule.{name}')} {shown}"
