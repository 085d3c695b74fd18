"""Who is in a fight, and what time it is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gambeson.errors import InputError, LimitError
from gambeson.inputs.blocks import Block
from gambeson.names import choose, short_name, squash

MOST_COMBATANTS = 200


@dataclass
class Combatant:
    name: str
    side: str | None  # None for scenery, such as a wall
    block: Block

    def write(self, changes: Mapping[str, Any]) -> None:
        """None, or empty text, removes a field."""
        self.block = {
            name: value for name, value in {**self.block, **changes}.items() if value not in (None, "")
        }


@dataclass
class State:
    combatants: list[Combatant]
    seed: int  # of the next action's dice, so that undo takes the dice back too
    turn: int = 1
    seconds: int = 0

    @classmethod
    def of(cls, saved: dict[str, Any]) -> "State":
        return cls(
            [Combatant(**each) for each in saved["combatants"]],
            saved["seed"],
            saved["turn"],
            saved["seconds"],
        )

    def as_dict(self) -> dict[str, Any]:
        return {**vars(self), "combatants": [vars(each) for each in self.combatants]}

    def named(self, name: object) -> Combatant | None:
        key = squash(str(name))
        return next((each for each in self.combatants if squash(each.name) == key), None)

    def find(self, field: str, name: object) -> Combatant:
        by_name = {each.name: each for each in self.combatants}
        return by_name[choose(field, str(name), by_name, "in this fight")]

    def join(self, combatant: Combatant) -> None:
        if self.named(combatant.name):
            raise InputError("name", f"{combatant.name} is already in this fight. Choose another name.")
        if len(self.combatants) >= MOST_COMBATANTS:
            raise LimitError("name", f"a fight holds at most {MOST_COMBATANTS} combatants.")
        combatant.side = self.side_called(combatant.side)
        self.combatants.append(combatant)

    def side_called(self, name: object) -> str | None:
        """`Red Team` and `red-team` are one side, spelled as it first was."""
        if not name:
            return None
        sides = [
            each.side for each in self.combatants if each.side and squash(each.side) == squash(str(name))
        ]
        return sides[0] if sides else short_name("side", name)
