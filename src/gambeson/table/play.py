"""What each action does to the state of a fight. Nothing here touches the file."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from gambeson.dice.notes import Rule
from gambeson.dice.roller import Roller
from gambeson.errors import InputError
from gambeson.inputs.blocks import Named, own_name, read_block, tidy_block
from gambeson.inputs.fighters import after_acting, after_harm, read_roles
from gambeson.inputs.files import Source, take
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Record
from gambeson.model.fields import validate
from gambeson.model.game import Fighter
from gambeson.names import choose, spoken_value
from gambeson.questions.hit import played
from gambeson.table.aim import Aim, Loan, no_barrier, tied_to
from gambeson.table.roster import recruits
from gambeson.table.state import Combatant, State

OVERRIDE = Rule("Game master")


class Play:
    """One action in progress. Each verb changes `state`, and returns its line for the log."""

    def __init__(self, rule_set: RuleSet, state: State, dice: Roller) -> None:
        self.rule_set, self.game, self.state, self.dice = rule_set, rule_set.game, state, dice
        self.result: Record | None = None

    def fighter(self, who: Combatant) -> Fighter:
        return read_roles(self.rule_set, who.name, who.block).fighter

    def keep(self, who: Combatant, before: Fighter, after: Fighter, unkept: Collection[str] = ()) -> None:
        """Write what has changed into a stat block. State that both roles hold is the target's."""
        after = after_harm(self.game, after)
        roles: tuple[Callable[[Any], dict[str, Any]], ...] = (
            self.game.attacker_fields,
            self.game.target_fields,
        )
        for fields_of, was, now in zip(roles, before, after, strict=True):
            if was != now:
                # What the block only implied, such as armour before its first wear, is written down too.
                implied = {n: v for n, v in fields_of(now).items() if v and own_name(n) not in who.block}
                changes = implied | _changes(fields_of(was), fields_of(now))
                who.write({own_name(name): value for name, value in changes.items() if name not in unkept})

    def add(self, name: object, values: Mapping[str, Any], folder: Path = Path()) -> str:
        joined = recruits(self.rule_set, name, values, folder)
        for each in joined:
            self.state.join(each)
        return f"{', '.join(each.name for each in joined)} {'joins' if len(joined) == 1 else 'join'}"

    def add_from(self, name: object, source: Source | None, values: Mapping[str, Any]) -> str:
        _, block, side = Named("", {}) if source is None else read_block(self.rule_set, source, "target")
        values = dict(values)
        joining = {"side": take(values, "side", side), "count": take(values, "count")}
        return self.add(name, block | tidy_block(self.rule_set, values) | joining)

    def remove(self, name: object) -> str:
        who = self.state.find("who", name)
        self.state.combatants.remove(who)
        return f"{who.name} leaves"

    def override(self, name: object, values: Mapping[str, Any]) -> str:
        who, values = self.state.find("who", name), {n: "" if v is None else v for n, v in values.items()}
        if not values:
            raise InputError(None, f"name a field of {who.name} and its new value.")
        before = {**who.block, "side": who.side}
        if (side := take(values, "side")) is not None:
            who.side = self.state.side_called(side)
        changes = tidy_block(self.rule_set, values)
        who.write(dict.fromkeys(map(own_name, tied_to(self.game, who.block, changes))) | changes)
        who.block = recruits(self.rule_set, who.name, who.block, Path())[0].block
        self._overridden(before, {**who.block, "side": who.side})
        return f"The game master overrides {who.name}"

    def switch(self, rules: Mapping[str, Any]) -> str:
        if not rules:
            raise InputError("rule", "name a switch and its value, as in NAME=VALUE.")
        before = self.rule_set.switches
        self.move_to(self.rule_set.switched(rules))
        self._overridden(before, self.rule_set.switches)
        return "The game master changes the rules"

    def move_to(self, rule_set: RuleSet) -> None:
        """Everyone must still make sense under new rules or gear."""
        self.rule_set = rule_set
        for who in self.state.combatants:
            self.fighter(who)

    def _overridden(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        for name, value in _changes(before, after).items():
            old, new = ("unset" if each is None else spoken_value(each) for each in (before.get(name), value))
            self.dice.note(OVERRIDE, "{}: {} becomes {}", name, old, new)

    def _give_back(self, loan: Loan, worn: Mapping[str, Any]) -> None:
        lender = loan.lender
        if changes := {theirs: worn[ours] for ours, theirs in loan.fields.items() if ours in worn}:
            implied = self.game.target_fields(self.fighter(lender).target)
            lender.write({n: v for n, v in implied.items() if v} | lender.block | changes)
            try:
                self.fighter(lender)
            except InputError:
                raise no_barrier(loan.named_by, lender) from None

    def attack(self, attacker: object, target: object, values: Mapping[str, Any]) -> str:
        aim = Aim(self.rule_set, self.state, attacker, target, values)
        mine = Fighter(aim.question.attack.start, self.fighter(aim.shooter).target)
        theirs = Fighter(None, aim.question.target.start)
        for who, fighter in ((aim.shooter, mine), (aim.struck, theirs)):
            if self.game.down(fighter.target):
                self.dice.warn(f"{who.name} was already out of the fight.")
        result, fired, struck = played(aim.question, self.dice)
        self.result = Record(result, down=self.game.down(struck))
        self.keep(aim.shooter, mine, after_acting(self.game, mine, fired), aim.unkept)
        self.keep(aim.struck, theirs, Fighter(None, struck), aim.unkept)
        worn = _changes(self.game.attacker_fields(mine.attacker), self.game.attacker_fields(fired))
        for loan in aim.loans:
            self._give_back(loan, worn)
        for who in (aim.shooter, aim.struck) if aim.once else ():
            try:
                self.fighter(who)
            except InputError as fault:
                cause = (
                    f"what this attack does would not fit the {fault.field} in the stat block of {who.name}"
                )
                raise InputError(", ".join(aim.once), f"{cause}. Use set for a lasting change.") from None
        once = ", ".join(f"{name} {spoken_value(value)}" for name, value in aim.once.items() if value != "")
        return f"{aim.shooter.name} attacks {aim.struck.name}" + (f" ({once})" if once else "")

    def care(self, action: str, name: object, by: object, values: Mapping[str, Any]) -> str:
        action = choose("action", action, self.game.care, f"an action in {self.game.id}")
        who, helper = self.state.find("who", name), None if by is None else self.state.find("by", by)
        _, model, run = self.game.care[action]
        fields = validate(model, values, f"a field of {action}")
        before = self.fighter(who), self.fighter(helper) if helper else None
        after = run(*before, fields, self.dice)
        if helper and before[1] and after[1]:
            self.keep(helper, before[1], after[1])
        self.keep(who, before[0], after[0])
        return f"{action.capitalize()}: {who.name}" + (f", by {helper.name}" if helper else "")


def _changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    return {name: after.get(name) for name in {**before, **after} if before.get(name) != after.get(name)}
