"""How one table plays a game: its switches and its gear."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gambeson.dice.notes import Notes
from gambeson.dice.roller import Roller
from gambeson.errors import InputError
from gambeson.model.aliases import AnySwitches
from gambeson.model.answers import Progress
from gambeson.model.fields import Fields, checked, specs, spelled
from gambeson.model.game import Game, with_house_rules
from gambeson.model.gear import Catalogue
from gambeson.model.wording import advice
from gambeson.names import quoted, squash


@dataclass(frozen=True, eq=False)
class RuleSet:
    """A game with its switches and gear. `base` is the game without house rules."""

    base: Game
    rules: Fields
    gear: Catalogue
    files: bool = True  # whether a field may name a file

    @cached_property
    def game(self) -> Game:
        """The game with the house rules that are switched on."""
        chosen = tuple(rule for rule in self.base.house_rules if getattr(self.rules, rule.name))
        return with_house_rules(self.base, chosen)

    @cached_property
    def switches(self) -> dict[str, Any]:
        return dict(self.rules.__dict__)

    @cached_property
    def default_switches(self) -> dict[str, Any]:
        return {
            name: value for name, value in self.switches.items() if name not in self.rules.model_fields_set
        }

    def switched(self, rules: Mapping[str, object] | None) -> "RuleSet":
        """A copy with these switches changed."""
        if not rules:
            return self
        model = self.base.switches
        typed = spelled(rules, specs(model), f"a switch of {self.base.called}", "rule.")
        kept = {name: self.switches[name] for name in self.rules.model_fields_set}
        return RuleSet(self.base, checked(model, kept | typed, "rule."), self.gear, self.files)


class Reading(Notes):
    """What a game is given while it reads its fields."""

    def __init__(self, rule_set: RuleSet) -> None:
        self.remarks = {}
        self.rule_set = rule_set
        self.rules: AnySwitches = rule_set.rules
        self.defaults: dict[str, Any] = {}
        if faults := rule_set.gear.set_aside:
            where = advice(f"run gambeson gear check {rule_set.base.id}", "see the Library")
            more = f" For {len(faults) - 1} more, {where}."
            self.warn(f"Some stored gear is set aside: {faults[0]}{more if faults[1:] else ''}")

    def get(self, kind: str, name: str) -> Any:
        """An item from the catalogue, or None. An answer says if it is assumed, or replaces a stock one."""
        item = self.rule_set.gear.get(kind, name)
        if item and item.origin == "assumed":
            self.assume(f"{item.label}: {item.note or 'its figures are not from a source'}")
        elif item and item.origin == "user" and self.rule_set.base.stock.proper(kind, name):
            self.warn(f"{item.label} is your own {kind}, in place of the stock one.")
        return item

    def find(self, kind: str, name: str, field: str, notation: str = "") -> Any:
        """As `get`, but an unknown name is an error."""
        return self.get(kind, name) or self.rule_set.gear.find(kind, name, field, notation)


class ToolContext(Reading):
    """What a tool is given: the gear and switches, dice that keep its explanation, and where to report progress."""

    def __init__(self, rule_set: RuleSet, dice: Roller, progress: Progress | None = None) -> None:
        super().__init__(rule_set)
        self.dice = dice
        self.progress: Progress = progress or (lambda done, total: None)
        self.remarks = dice.remarks


def same_game(field: str, game: Game, named: object, source: object) -> None:
    """Refuse a `source` that names another game."""
    if named is not None and squash(str(named)) != squash(game.id):
        raise InputError(field, f"{source} is for {quoted(named)}, not {game.id}.")
