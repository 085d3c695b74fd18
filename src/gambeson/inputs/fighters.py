"""A combatant who both gives and takes hits. Its wounds are the same in both roles."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.inputs.blocks import as_attacker, can_attack
from gambeson.inputs.question import Side, as_defender, read_attack, read_target
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import WEAPONS, Block
from gambeson.model.aliases import AnyAttacker, AnyTarget
from gambeson.model.fields import checked
from gambeson.model.fighter import Fighter
from gambeson.model.game import Game, changed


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


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """Say whose stat block a fault is in."""
    try:
        yield
    except InputError as fault:
        raise type(fault)(fault.field, f"{fault.cause} (for {name})") from None


def read_roles(rule_set: RuleSet, name: str, block: Block, notes: Notes | None = None) -> Roles:
    """Read a block as attacker and as target. Errors name its owner, and remarks go to `notes`."""
    game = rule_set.base
    with blamed_on(name):
        attack = read_attack(rule_set, as_attacker(game, block)) if can_attack(game, block) else None
        if attack is None:
            _check_personal(game, block)
        target = read_target(rule_set, as_defender(rule_set, block))
    roles = Roles(attack, target)
    if notes:
        for side in roles.sides:
            notes.add_remarks(side.reading.remarks)
    return roles


def _check_personal(game: Game, block: Block) -> None:
    """The attack fields of someone with no weapon wait for one, and must be sound when it comes."""
    if own := {name: v for name, v in as_attacker(game, block).items() if game.fields[name].traits.personal}:
        checked(game.attack, own | {"weapon": game.example["weapon"]})


def check_block(rule_set: RuleSet, name: str, block: Block, admitting: bool = True) -> None:
    """Refuse a block if any of its weapons cannot be read; and, when `admitting`, if it could not be played."""
    game, attackers = rule_set.game, {}
    for weapon in block.get(WEAPONS, ()):
        with blamed_on(whose := f"{weapon}, of {name}"):
            attackers[whose] = read_attack(rule_set, as_attacker(game, block, weapon)).start
    attacker, target = read_roles(rule_set, name, block).fighter
    playing = {name: None if attackers else attacker} | attackers
    for whose, each in playing.items() if admitting else ():
        with blamed_on(whose):
            game.combat.admit(Fighter(each, target))


def after_acting(game: Game, fighter: Fighter, attacker: AnyAttacker) -> Fighter:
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
    """The fighter with its wounds and other shared state copied to its attacker, unless that holds None."""
    if fighter.attacker is None:
        return fighter
    changes = {
        mine: value
        for mine, shared in game.shared_state
        if (had := getattr(fighter.attacker, mine)) is not None
        and (value := getattr(fighter.target, shared)) != had
    }
    return Fighter(changed(fighter.attacker, changes), fighter.target) if changes else fighter


def refreshed(game: Game, fighter: Fighter) -> Fighter:
    """The fighter with its pools refilled for a new turn."""
    if fighter.attacker is not None:
        fighter = after_acting(game, fighter, game.recover(fighter.attacker))
    target = game.refill(fighter.target)
    return fighter if target is fighter.target else after_harm(game, Fighter(fighter.attacker, target))


def enters(game: Game, fighter: Fighter, notes: Notes) -> Fighter:
    """A fighter with initiative, as it joins the order of play."""
    return after_harm(game, game.order.enter(fighter, notes)) if game.order else fighter


def action_begins(game: Game, fighter: Fighter, notes: Notes) -> Fighter:
    """A fighter with initiative, as one of its actions begins."""
    if game.order is None:
        return fighter
    ready = refreshed(game, fighter) if game.order.recover_at_action else fighter
    return after_harm(game, game.order.begin(ready, notes))


def action_ends(game: Game, fighter: Fighter, notes: Notes) -> Fighter:
    """A fighter with initiative, as one of its actions ends or is passed over."""
    return after_harm(game, game.order.end(fighter, notes)) if game.order else fighter


def turn_ends(game: Game, fighter: Fighter, has_initiative: bool) -> Fighter:
    """A fighter at the end of a turn, before its clocks run."""
    waits = has_initiative and game.order is not None and game.order.recover_at_action
    return fighter if waits else refreshed(game, fighter)


def must_end(game: Game, target: AnyTarget, name: str = "the target") -> bool:
    """Whether a target is down, for a question that cannot go on unless it can be."""
    down = game.down(target)
    if down is None:
        raise InputError(game.size, f"is needed for {name}, to learn when it goes down.")
    return down
