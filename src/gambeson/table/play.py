"""One action in progress: reading combatants as the rules see them, and writing back what changed."""

import json
from collections.abc import Callable, Collection, Mapping
from typing import Any, NotRequired, TypedDict

from gambeson.caches import cached
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.inputs.blocks import as_attacker, as_target, can_attack
from gambeson.inputs.fighters import after_harm, blamed_on
from gambeson.inputs.question import read_attack, read_target
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import Block, goes_with_weapon, own_name
from gambeson.model.aliases import AnyAttacker, AnyTarget
from gambeson.model.answers import Record
from gambeson.model.fighter import Fighter
from gambeson.model.game import Game
from gambeson.model.wording import advice
from gambeson.table.rolling import TableDice
from gambeson.table.state import Combatant, State

GAME_MASTER = Rule("Game master")


def use_set() -> str:
    return advice("Use set", "Edit the combatant")


def known_fields(game: Game, who: Combatant, using: object = None) -> Block:
    """Its plain fields. One that the game no longer has is refused, or stored harm would read as none."""
    fields = who.holding(game, using)
    for name in fields.keys() - game.fields.keys():
        tip = f"Move its value with: set {who.name} {name}= NEW_FIELD={fields[name]}"
        raise InputError(name, f"is stored, but is no longer a field of {game.id}. {tip}")
    return fields


def target_of(rule_set: RuleSet, who: Combatant) -> AnyTarget:
    """A combatant as the game's own target."""
    with blamed_on(who.name):
        return _target(rule_set, json.dumps(known_fields(rule_set.base, who)))


# An action reads each stat block several times, and most are as the last action left them.
@cached(1024)
def _target(rule_set: RuleSet, fields: str) -> AnyTarget:
    return read_target(rule_set, as_target(rule_set.base, json.loads(fields))).start


@cached(1024)
def _attacker(rule_set: RuleSet, fields: str, stowed: bool) -> AnyAttacker:
    game, held = rule_set.base, json.loads(fields)
    return read_attack(rule_set, attack_fields(game, held, stowed)).start if can_attack(game, held) else None


def attack_fields(game: Game, held: Block, stowed: bool) -> Block:
    """The attack fields among those `held`. `stowed` is for a weapon that is not in hand."""
    fields = as_attacker(game, held)
    if stowed:  # the loss of a ship's own guns does not affect another weapon
        return {n: v for n, v in fields.items() if n == own_name(n) or game.fields[n].traits.tied != "weapon"}
    return fields


def attacker_of(rule_set: RuleSet, who: Combatant, using: object = None) -> AnyAttacker:
    """A combatant as the game's own attacker; None if it has no weapon."""
    with blamed_on(who.name):
        return _attacker(rule_set, json.dumps(known_fields(rule_set.base, who, using)), who.stows(using))


class Request(TypedDict):
    """An attack as it was given, to play it again. Each combatant comes with fields of its own."""

    attackers: list[tuple[str, Mapping[str, object]]]
    fields: Block
    targets: list[tuple[str, Mapping[str, object]]]
    draws: NotRequired[bool]


class Play:
    """Each verb takes one of these, changes its `state`, and returns its line for the log."""

    def __init__(self, rule_set: RuleSet, state: State, dice: TableDice, hidden: bool = False) -> None:
        self.rule_set, self.state, self.dice, self.hidden = rule_set, state, dice, hidden
        self.results: list[Record] = []
        self.request: Request | None = None
        self.told: str | None = None  # the players' line, if it is not the log's; empty for none
        self.private = False  # whether they are told only how it came out

    @property
    def game(self) -> Game:
        return self.rule_set.game

    def involve(self, who: Combatant) -> Combatant:
        """Mark the action as hidden or private, if this combatant is."""
        if who.hidden and not self.hidden:
            self.dice.warn(
                f"{who.name} is hidden, so the players do not see this. "
                + advice("Use reveal to change that.", "“Show to the players”, on its card, changes that.")
            )
        self.hidden, self.private = self.hidden or who.hidden, self.private or who.private
        return who

    def fighter(self, who: Combatant, using: object = None) -> Fighter:
        return Fighter(attacker_of(self.rule_set, who, using), target_of(self.rule_set, who))

    def bystander(self, who: Combatant, using: object = None) -> Fighter:
        """A fighter who is not attacking. A weapon that the rules now refuse reads as none, so time can still pass."""
        target = target_of(self.rule_set, who)
        try:
            return Fighter(attacker_of(self.rule_set, who, using), target)
        except InputError:
            return Fighter(None, target)

    def down(self, who: Combatant) -> bool:
        return bool(self.game.down(target_of(self.rule_set, who)))

    def keep(
        self,
        who: Combatant,
        before: Fighter,
        after: Fighter,
        using: object = None,
        unkept: Collection[str] = (),
    ) -> None:
        """Write what has changed into a stat block. State that both roles hold is the target's."""
        game = self.game
        if who.stows(using):
            # A weapon that is not in hand shares no state with a ship's own guns.
            tied = [pair for pair in game.shared_state if game.fields[pair[0]].traits.tied == "weapon"]
            unkept = {*unkept, *(name for pair in tied for name in pair if not goes_with_weapon(game, name))}
        else:
            after = after_harm(game, after)
        roles: tuple[Callable[[Any], dict[str, Any]], ...] = (game.attacker_fields, game.target_fields)
        for fields_of, was, now in zip(roles, before, after, strict=True):
            if was != now:
                # What the block only implied, such as armour before its first wear, is written down too.
                held, fields = who.holding(game, using), fields_of(now)
                implied = {name: v for name, v in fields.items() if v and self._stored(name) not in held}
                changes = implied | differences(fields_of(was), fields)
                who.write(game, {self._stored(n): v for n, v in changes.items() if n not in unkept}, using)

    def _stored(self, name: str) -> str:
        traits = self.game.fields[name].traits
        return (traits.state and traits.own) or own_name(name)

    def change(self, who: Combatant, step: Callable[[Fighter], Fighter]) -> None:
        before = self.bystander(who)
        self.keep(who, before, step(before))

    def refresh_stowed(self, who: Combatant, times: int = 1) -> None:
        """The weapons that are not in hand recover when that one does."""
        for name in filter(who.stows, who.weapons):
            before = after = self.bystander(who, name).attacker
            for _ in range(times if before else 0):
                if after == (after := self.game.recover(after)):
                    break
            if after != before:
                changes = differences(self.game.attacker_fields(before), self.game.attacker_fields(after))
                who.write(
                    self.game, {n: v for n, v in changes.items() if goes_with_weapon(self.game, n)}, name
                )
        who.forget_idle_spares()


def differences(before: Mapping[str, object], after: Mapping[str, object]) -> dict[str, Any]:
    """The new value of each field that has changed; None for one that has gone."""
    return {name: after.get(name) for name in {**before, **after} if before.get(name) != after.get(name)}
