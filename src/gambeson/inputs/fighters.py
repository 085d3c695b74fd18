"""A combatant who both gives and takes hits. Its wounds are the same in both roles."""

from typing import Any, NamedTuple

from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.inputs.blocks import Block, as_attacker, as_target, can_attack
from gambeson.inputs.question import Side, read_attack, read_target
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.game import Fighter, Game, changed


class Roles(NamedTuple):
    """A stat block, read in both its roles. `attack` is None for something that cannot attack."""

    attack: Side | None
    target: Side

    @property
    def sides(self) -> list[Side]:
        return [side for side in self if side]

    @property
    def fighter(self) -> Fighter:
        return Fighter(self.attack.start if self.attack else None, self.target.start)


def read_roles(rule_set: RuleSet, name: str, block: Block, notes: Notes | None = None) -> Roles:
    game = rule_set.base
    try:
        target = read_target(rule_set, as_target(game, block))
        attack = read_attack(rule_set, as_attacker(game, block)) if can_attack(game, block) else None
    except InputError as fault:
        raise type(fault)(fault.field, f"{fault.cause} (for {name})") from None
    roles = Roles(attack, target)
    if notes:
        for side in roles.sides:
            notes.add_remarks(side.reading.remarks)
    return roles


def after_acting(game: Game, fighter: Fighter, attacker: Any) -> Fighter:
    """The fighter after its attacking role has changed, as when its own gun misfires."""
    if attacker == fighter.attacker:
        return fighter
    changes = {}
    for mine, shared in game.shared_state:
        before, after = getattr(fighter.attacker, mine), getattr(attacker, mine)
        if before != after:
            now = getattr(fighter.target, shared)
            changes[shared] = (
                now + after - before if type(now) is type(after) is type(before) is int else after
            )
    return Fighter(attacker, changed(fighter.target, changes) if changes else fighter.target)


def after_harm(game: Game, fighter: Fighter) -> Fighter:
    """The fighter once what it has suffered tells on its attacks."""
    if fighter.attacker is None:
        return fighter
    changes = {
        mine: value
        for mine, shared in game.shared_state
        if (value := getattr(fighter.target, shared)) != getattr(fighter.attacker, mine)
    }
    return Fighter(changed(fighter.attacker, changes), fighter.target) if changes else fighter


def refreshed(game: Game, fighter: Fighter) -> Fighter:
    """The fighter with its pools refilled for a new turn."""
    return (
        fighter if fighter.attacker is None else after_acting(game, fighter, game.recover(fighter.attacker))
    )


def must_end(game: Game, target: Any, name: str = "the target") -> bool:
    """Whether a target is down, for a question that cannot go on unless it can be."""
    down = game.down(target)
    if down is None:
        raise InputError(game.size, f"is needed for {name}, to learn when it goes down.")
    return down
