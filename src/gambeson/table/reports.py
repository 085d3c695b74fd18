"""What a fight tells its players, as data."""

from dataclasses import dataclass, field
from typing import Any

from gambeson.dice.notes import Step
from gambeson.inputs.blocks import as_target
from gambeson.inputs.question import read_target
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Record, Shown
from gambeson.model.game import Track
from gambeson.table.state import Combatant


@dataclass
class Standing:
    """How one combatant stands."""

    name: str
    side: str | None
    down: bool | None
    tracks: list[Track]
    condition: list[str]
    fields: Record


@dataclass
class Status(Shown):
    game: str
    file: str
    turn: int
    seconds: int
    revision: int  # goes up with every action, undo and redo
    can_undo: bool
    can_redo: bool
    rules: Record
    combatants: list[Standing]

    def __getitem__(self, name: str) -> Standing:
        return {each.name: each for each in self.combatants}[name]


@dataclass
class Action(Shown):
    number: int
    turn: int
    command: str
    text: str
    hidden: bool = False
    result: Record | None = None
    steps: list[Step] = field(default_factory=list)
    rolls: dict[str, Any] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    changed: list[Standing] = field(default_factory=list)

    @classmethod
    def of(cls, saved: dict[str, Any]) -> "Action":
        action = cls(**saved)
        action.result = saved["result"] and Record(saved["result"])
        action.steps = [Step(**step) for step in saved["steps"]]
        action.changed = [Standing(**each) for each in saved["changed"]]
        for each, stored in zip(action.changed, saved["changed"], strict=True):
            each.tracks, each.fields = [Track(**track) for track in stored["tracks"]], Record(each.fields)
        return action


@dataclass
class Log(Shown):
    game: str
    entries: list[Action]


def standing(rule_set: RuleSet, who: Combatant) -> Standing:
    game = rule_set.game
    target = read_target(rule_set, as_target(game, who.block)).start
    counts = [
        f"{name.replace('_', ' ')} {who.block[name]}"
        for name, spec in game.fields.items()
        if spec.traits.state
        and spec.traits.tied == "weapon"
        and who.block.get(name, spec.default) != spec.default
    ]
    condition = [*game.condition(target), *counts]
    return Standing(
        who.name, who.side, game.down(target), list(game.tracks(target)), condition, Record(who.block)
    )
