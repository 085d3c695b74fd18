"""One combatant's attack on another, with whatever is different this once."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.blocks import as_attacker, as_target, can_attack, own_name, with_files_read
from gambeson.inputs.question import read_question
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import spelled
from gambeson.model.game import Game
from gambeson.table.state import Combatant, State


def tied_to(game: Game, block: Mapping[str, Any], changes: Mapping[str, Any]) -> list[str]:
    """The fields that no longer hold once `changes` are made, such as the rounds in another gun."""
    return [
        name
        for name, spec in game.fields.items()
        if (owner := spec.traits.tied or "") in changes
        and changes[owner] != block.get(owner)
        and name not in changes
    ]


class Loan(NamedTuple):
    """A third combatant whose fields an attack uses, such as a wall in the way."""

    named_by: str
    lender: Combatant
    fields: dict[str, str]  # the attack's name for each, and the lender's


def _borrowed_with(game: Game, name: str) -> dict[str, str]:
    return {
        each: each.removeprefix(f"{name}_") for each, spec in game.fields.items() if spec.traits.tied == name
    }


def no_barrier(field: str, who: Combatant) -> InputError:
    return InputError(field, f"{who.name} cannot stand in the way. Name a barrier.")


class Aim:
    def __init__(
        self, rule_set: RuleSet, state: State, attacker: object, target: object, values: Mapping[str, Any]
    ) -> None:
        game = rule_set.base
        self.shooter, self.struck = state.find("attacker", attacker), state.find("target", target)
        if self.shooter is self.struck:
            raise InputError("target", "is the attacker. Name someone else.")
        self.once = with_files_read(rule_set, spelled(values, game.fields, f"a field of {game.id}"))
        for name in self.once:
            traits = game.fields[name].traits
            if traits.state and not traits.borrows:
                raise InputError(name, "is tracked, so it cannot change for one attack. Use set.")
        if not can_attack(game, self.shooter.block | self.once):
            raise InputError("weapon", f"{self.shooter.name} has none. Name one for this attack, or use set.")
        usual = as_attacker(game, self.shooter.block) | as_target(game, self.struck.block)
        aside = tied_to(game, usual, self.once)
        fields = {
            name: value for name, value in (usual | self.once).items() if name not in aside and value != ""
        }
        self.unkept = {*aside, *self.once}
        self.loans: list[Loan] = []
        for name, value in list(fields.items()):
            if (lent := game.fields[name].traits.borrows) and (lender := state.named(value)):
                if lender in (self.shooter, self.struck) or lent not in lender.block:
                    raise no_barrier(name, lender)
                loan = Loan(name, lender, {name: lent} | _borrowed_with(game, name))
                self.loans.append(loan)
                for ours, theirs in loan.fields.items():
                    fields[ours] = lender.block.get(theirs, game.fields[ours].default)
                    self.unkept.add(own_name(ours))
        self.question = read_question(rule_set, fields)
