"""Who is in a fight, whose action it is, and what time it is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NotRequired, TypedDict

from gambeson.errors import InputError, LimitError
from gambeson.inputs.weapons import (
    USING,
    WEAPONS,
    Block,
    armed,
    goes_with_weapon,
    weapon_in_use,
    weapon_names,
    written,
)
from gambeson.model.game import Game
from gambeson.model.order import Initiative
from gambeson.names import choose, meant, short_name, squash

MOST_COMBATANTS = 200


class Condition(NamedTuple):
    """Something that the game master has noted on a combatant. No rule reads it."""

    text: str
    until: int | None = None  # on the fight's clock, in seconds
    hidden: bool = False


class Slot(NamedTuple):
    """One action in the order of play. Those of one `phase` happen at the same time."""

    name: str
    initiative: int | None
    phase: int


class Face(TypedDict):
    """The part of a players' card that comes from the stat block."""

    name: str
    side: str | None
    down: bool | None
    tracks: list[dict[str, Any]]
    condition: list[str]
    refilled: NotRequired[bool]  # without it, `condition` may count pool dice


@dataclass
class Combatant:
    name: str
    side: str | None  # None for scenery, such as a wall
    block: Block
    initiative: Initiative | None = None
    targets: list[str] = field(default_factory=list)  # one for each attack in its present action
    # Harm from the present phase, which is yet to tell on its attacks: by field, the value before and after.
    untold: dict[str, list[Any]] = field(default_factory=dict)
    conditions: list[Condition] = field(default_factory=list)
    spares: dict[str, Block] = field(default_factory=dict)  # weapons from outside its block, as it left them
    seen: Face | None = None  # the players' card, while a hidden action has left it out of date
    hidden: bool = False  # off the players' screens altogether
    known_as: list[str | None] | None = None  # the name and side that they know, after a hidden change
    private: bool = False  # an explanation would give away an override or a hidden action
    rebuilt: bool = False  # the figures in its conditions would give away an override
    resized: list[str] = field(default_factory=list)  # tracks whose size was overridden: players see tenths
    wielded: list[str | None] = field(default_factory=list)  # the weapon used on each of `targets`

    @classmethod
    def of(cls, saved: Mapping[str, Any]) -> "Combatant":
        who = cls(**saved)
        who.initiative = who.initiative and Initiative(*map(tuple, who.initiative))
        who.conditions = [Condition(*each) for each in who.conditions]
        return who

    def as_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value or name in ("side", "block")}

    @property
    def weapons(self) -> list[str]:
        """The names that `using` takes."""
        return list(dict.fromkeys([*self.block.get(WEAPONS, ()), *self.spares]))

    @property
    def weapons_in_order(self) -> list[str | None]:
        """As `weapon_names`, and then its spares."""
        return list(dict.fromkeys([*weapon_names(self.block), *self.spares]))

    def weapon_meant(self, using: object) -> str | None:
        """The weapon or spare that `using` names; without it, the one in hand."""
        return meant(str(using), self.weapons) or weapon_in_use(self.block, using)

    def stows(self, using: object) -> bool:
        """Whether this is a weapon other than the one in hand."""
        return using is not None and using != weapon_in_use(self.block)

    def take_in_hand(self, game: Game, using: object) -> None:
        """A spare is put away again. A ship's own guns stay in hand, since what it has lost is theirs."""
        fixed = any(game.fields[name].traits.tied == "weapon" for name, _ in game.shared_state)
        if self.stows(name := meant(str(using), self.block.get(WEAPONS, ()))) and not fixed:
            self.block = self.block | {USING: name}

    def _spare(self, using: object) -> str | None:
        if using is None or meant(str(using), self.block.get(WEAPONS, ())):
            return None
        return meant(str(using), self.spares)

    def holding(self, game: Game, using: object = None) -> Block:
        """Its plain fields, with that weapon in hand."""
        if (spare := self._spare(using)) is None:
            return armed(self.block, using)
        body = {name: value for name, value in armed(self.block).items() if not goes_with_weapon(game, name)}
        return body | self.spares[spare]

    def forget_attacks(self) -> None:
        self.targets, self.wielded = [], []

    def forget_idle_spares(self) -> None:
        self.spares = {name: fields for name, fields in self.spares.items() if fields.keys() - {"weapon"}}

    def write(self, game: Game, changes: Mapping[str, Any], using: object = None) -> None:
        """None, or empty text, removes a field."""
        if (spare := self._spare(using)) is not None:
            its = {name: value for name, value in changes.items() if goes_with_weapon(game, name)}
            self.spares = self.spares | {spare: written(game, self.spares[spare], its)}
            changes, using = {name: value for name, value in changes.items() if name not in its}, None
        self.block = written(game, self.block, changes, using)


def names_of(combatants: Iterable[Combatant]) -> str:
    """`kat, brick`."""
    return ", ".join(who.name for who in combatants)


@dataclass
class State:
    combatants: list[Combatant]
    seed: int  # of the next action's dice, so that undo takes the dice back too
    turn: int = 1
    seconds: int = 0
    order: list[Slot] = field(default_factory=list)  # this turn's; empty if nobody has initiative
    acting: int = 0  # how many of those slots are over
    fallen: list[str] = field(default_factory=list)  # who was already out as the present phase began

    @classmethod
    def of(cls, saved: Mapping[str, Any]) -> "State":
        state = cls(**saved)
        state.combatants = [Combatant.of(each) for each in saved["combatants"]]
        state.order = [Slot(*each) for each in state.order]
        return state

    def as_dict(self) -> dict[str, Any]:
        return {**vars(self), "combatants": [each.as_dict() for each in self.combatants]}

    @property
    def now(self) -> list[Slot]:
        """The slots of the present phase that are not yet over."""
        left = self.order[self.acting :]
        return [slot for slot in left if slot.phase == left[0].phase]

    def is_acting(self, who: Combatant) -> bool:
        """Whether it has an action in the present phase that is not yet over."""
        return any(slot.name == who.name for slot in self.now)

    def named(self, name: object) -> Combatant | None:
        key = squash(str(name))
        return next((each for each in self.combatants if squash(each.name) == key), None)

    def find(self, field: str, name: object) -> Combatant:
        by_name = {each.name: each for each in self.combatants}
        return by_name.get(str(name)) or by_name[choose(field, str(name), by_name, "in this fight")]

    @property
    def sides(self) -> list[str]:
        return [*dict.fromkeys(each.side for each in self.combatants if each.side)]

    def on_side(self, side: object) -> list[Combatant]:
        chosen = choose("side", str(side), self.sides, "a side in this fight")
        return [each for each in self.combatants if each.side == chosen]

    def free_name(self, name: object, but_for: Combatant | None = None) -> str:
        text = short_name("name", name)
        if (other := self.named(text)) and other is not but_for:
            raise InputError("name", f"{text} is already in this fight. Choose another name.")
        return text

    def join(self, combatant: Combatant) -> None:
        self.free_name(combatant.name)
        if len(self.combatants) >= MOST_COMBATANTS:
            raise LimitError("name", f"a fight holds at most {MOST_COMBATANTS} combatants.")
        combatant.side = self.side_called(combatant.side)
        self.combatants.append(combatant)

    def side_called(self, name: object) -> str | None:
        """`Red Team` and `red-team` are one side, spelled as it first was."""
        return (meant(str(name), self.sides) or short_name("side", name)) if name else None
