"""What a fight tells its game master, as data."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from gambeson.dice.notes import Step
from gambeson.model.answers import Record, Shown
from gambeson.model.game import Track
from gambeson.names import naming

WORDED = "worded"  # marks an entry of the log that was written in people's names


@dataclass
class Weapon:
    """One of a combatant's weapons."""

    name: str | None  # what `using` takes; None in a stat block without named weapons
    weapon: str | None
    ammo: str | None
    rounds: int | None  # left in it, if they are counted
    clip: int | None
    in_hand: bool


@dataclass
class Standing:
    """How one combatant stands."""

    name: str
    side: str | None
    down: bool | None
    tracks: list[Track]
    condition: list[str]
    fields: Record
    left: dict[str, int] = field(default_factory=dict)  # the clear boxes of each track
    armour: str | None = None  # as worn now
    weapons: list[Weapon] = field(default_factory=list)
    conditions: list[Record] = field(default_factory=list)  # the game master's own: text, lasts, hidden
    fault: str | None = None  # why its stat block cannot be read, if it cannot
    hidden: bool = False  # off the players' screens

    def besides_rounds(self) -> list[str]:
        """Its condition, less the counts that the rounds of its weapons already give."""
        counts = [
            f"{called} {naming().field(count)}".strip()
            for each in self.weapons
            if each.rounds is not None
            for called in (each.name or "", naming().value(each.name or ""))
            for count in ("loaded", "fired")
        ]
        return [each for each in self.condition if re.sub(r" \d+$", "", each) not in counts]

    @classmethod
    def of(cls, saved: dict[str, Any]) -> "Standing":
        each = cls(**saved)
        each.tracks, each.fields = [Track(**track) for track in saved["tracks"]], Record(each.fields)
        each.weapons = [Weapon(**weapon) for weapon in saved.get("weapons", ())]
        each.conditions = [Record(condition) for condition in each.conditions]
        return each


@dataclass
class Place:
    """One action in the order of play."""

    name: str
    side: str | None
    initiative: int | None
    label: str  # the initiative as players say it
    now: bool = False


@dataclass
class TurnOrder(Shown):
    """`order` is who acts now and who follows in this turn, and `done` who has acted. Both leave out the fallen."""

    game: str
    turn: int
    order: list[Place]
    done: list[Place]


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
    order: list[Place] = field(default_factory=list)  # who acts now and who follows
    plugins: list[str] = field(default_factory=list)  # the files that were loaded when it was played
    warnings: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> Standing:
        return {each.name: each for each in self.combatants}[name]


@dataclass
class Action(Shown):
    number: int
    turn: int
    command: str
    text: str
    hidden: bool = False
    result: Record | None = None  # of its attack, or of the first of several
    steps: list[Step] = field(default_factory=list)
    rolls: dict[str, Any] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    changed: list[Standing] = field(default_factory=list)
    results: list[Record] = field(default_factory=list)  # of several attacks, each with attacker and target

    @classmethod
    def of(cls, saved: dict[str, Any]) -> "Action":
        action = cls(**{name: value for name, value in saved.items() if name in cls.__dataclass_fields__})
        action.result = saved["result"] and Record(saved["result"])
        action.results = [Record(result) for result in action.results]
        action.steps = [Step(**step) for step in saved["steps"]]
        action.changed = [Standing.of(each) for each in saved["changed"]]
        if naming().for_people and not saved.get(WORDED):
            action.text = reworded(saved, action.text)
            action.steps = [replace(step, text=reworded(saved, step.text)) for step in action.steps]
            action.assumed = [reworded(saved, text) for text in action.assumed]
            for who in action.changed:
                who.armour = who.armour and reworded(saved, who.armour)
        return action


def reworded(entry: dict[str, Any], text: str) -> str:
    """A line of a log's entry, for whoever is reading now."""
    if entry.get(WORDED) or entry["command"] in ("condition", "clear"):  # whose text is the user's
        return text
    own = [each[key] for each in entry["changed"] for key in ("name", "side")]
    return naming().stored(text, [*own, *(entry.get("players") or {}).get("without", ())])


@dataclass
class Log(Shown):
    game: str
    entries: list[Action]
    title: str = ""
    roster: list[Standing] = field(default_factory=list)  # each as it joined; only in a whole log
    final: list[Standing] = field(default_factory=list)


@dataclass
class Listed:
    """A fight in the data folder."""

    name: str
    title: str
    file: str
    game: str | None
    started: str | None  # in ISO 8601, local time
    played: str
    turn: int | None
    combatants: list[Record]  # name, side
    current: bool
    fault: str | None = None


@dataclass
class FightList(Shown):
    folder: str
    entries: list[Listed]
