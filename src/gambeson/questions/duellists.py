"""The two sides of a duel and its terms: read once, and set up for each point of a study."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal

from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.inputs.blocks import BlockSource, Named, read_block, tidy_block
from gambeson.inputs.fighters import Roles, must_end, read_roles
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import USING, WEAPONS, Block, armed, weapon_in_use
from gambeson.model.answers import Record
from gambeson.model.fields import Spec, field, specs, validate
from gambeson.model.wording import listed, value_text
from gambeson.names import choose, counted, meant, option_name
from gambeson.questions.axes import Axis, Part
from gambeson.questions.fight_fields import changed_block, chosen_weapons, owned_field
from gambeson.questions.hit import Seeded
from gambeson.questions.settings import settings
from gambeson.solve.duels import FightSolver
from gambeson.solve.fight_rules import Lineup


class Terms(Seeded):
    first: Literal["initiative", "both", "a", "b"] = field(
        "initiative",
        "Who fires first: by initiative (at once, if neither has figures), both at once, a, or b.",
    )
    turns: int = field(100, "Turns after which it is called a draw.", 1, 1000)
    using: str | None = field(None, "Named weapons to attack with: smg, or a=smg,b=sword.")
    measure: Literal["win", "loss", "draw", "length"] = field("win", "With vary: what to report, for a.")
    level: float | None = field(
        None, "With vary: say where the result crosses this. For a chance: 0.5 unless told."
    )


def _title(rule_set: RuleSet, read: Named, source: BlockSource) -> str:
    """A file in the game's own format holds a better name than its own."""
    if not (isinstance(source, str | PathLike) and read.name == Path(source).stem and len(read.block) == 1):
        return read.name
    ((name, design),) = read.block.items()
    named = name in rule_set.base.file_fields and isinstance(design, Mapping) and design.get("name")
    return str(named or read.name)


class Duellists:
    def __init__(
        self, rule_set: RuleSet, sources: Sequence[BlockSource], terms: Terms, shared: Block
    ) -> None:
        self.rule_set, self.terms, self.shared, self.notes = rule_set, terms, shared, Notes()
        read = [read_block(rule_set, source, role) for source, role in zip(sources, "ab", strict=True)]
        first, second = (_title(rule_set, each, source) for each, source in zip(read, sources, strict=True))
        self.names = [first, second] if first != second else [f"{first} A", f"{second} B"]
        self.owners = {each.name: role for each, role in zip(read, "ab", strict=True) if first != second}
        named = [((role, name), each.block) for role, name, each in zip("ab", self.names, read, strict=True)]
        self.blocks = chosen_weapons(terms.using, named)
        # The terms that can be varied, by the names that their axes have.
        self.options = {option_name(rule_set.base.fields, key): key for key in ("first", "turns")}
        self.roles: list[Roles] = []  # of the duel that was set up last
        self.ranked = False  # whether any duel went by initiative

    def find(self, name: str) -> tuple[str, Part, Spec]:
        if option := meant(name, self.options):
            return option, "terms", specs(Terms)[self.options[option]]
        owner, _, key = name.rpartition(".")
        roles = self.owners | dict(zip([*self.names, "a", "b"], "abab", strict=True))
        found = owned_field(self.rule_set, owner and roles[choose("vary", owner, roles, "in this duel")], key)
        if found[1] == "count":
            raise InputError("vary", "a duel is one against one. Vary a head count with fight forecast.")
        if owner and found[2].name == USING:
            weapons = self.blocks["ab".index(found[0][0])].get(WEAPONS, ())
            return found[0], found[1], replace(found[2], choices=tuple(weapons))
        return found

    def lineup(self, solver: FightSolver, at: Mapping[str, object]) -> Lineup:
        rule_set, self.roles = solver.rules.rule_set, []
        fields = [
            (*name.rpartition(".")[::2], value) for name, value in at.items() if name not in self.options
        ]
        for role, name, block in zip("ab", self.names, self.blocks, strict=True):
            varied = {key: value for whose in ("", role) for owner, key, value in fields if owner == whose}
            block = changed_block(rule_set, block, self.shared | tidy_block(rule_set, varied))
            roles = read_roles(rule_set, name, block, self.notes)
            must_end(rule_set.game, roles.target.start, name)
            if rule_set.game.down(roles.target.start):
                raise InputError(None, f"{name} is out of the fight before it starts.")
            if not roles.attack:
                self.notes.warn(f"{name} has no weapon, and never attacks.")
            self.roles.append(roles)
        if not any(roles.attack for roles in self.roles):
            raise InputError("weapon", "neither stat block has one.")
        terms = validate(
            Terms, {key: at.get(name, getattr(self.terms, key)) for name, key in self.options.items()}
        )
        lineup = solver.duel([roles.fighter for roles in self.roles], terms.first, terms.turns)
        self.ranked |= any(lineup.ranked)
        return lineup

    def understood(self, axes: Sequence[Axis] = ()) -> tuple[Record, Record]:
        terms, rule_set, varied = self.terms, self.rule_set, {axis.name for axis in axes}
        first = "both" if terms.first == "initiative" and not self.ranked else terms.first
        shared = {name: value for name, value in self.shared.items() if name not in varied}
        held = {"first": first, "turns": terms.turns}
        options = {name: held[key] for name, key in self.options.items() if name not in varied}
        question = Record(a=self.blocks[0], b=self.blocks[1], **shared, **options)
        defaults = Record({n: options[n] for n in options if self.options[n] not in terms.model_fields_set})
        for record, switches in ((question, rule_set.switches), (defaults, rule_set.default_switches)):
            record["rules"] = Record({n: value for n, value in switches.items() if f"rule.{n}" not in varied})
        for role, roles in zip("ab", self.roles, strict=False):
            # What was filled in for one cell need not hold in the others.
            defaults[role] = Record(
                item for side in roles.sides for item in side.untyped().items() if not axes
            )
        return question, defaults

    def order(self) -> str:
        if self.terms.first in ("a", "b"):
            return f"{self.names['ab'.index(self.terms.first)]} fires first"
        return "by initiative" if self.ranked else "both fire at once"

    def _weapon(self, block: Block, held: str) -> str:
        """The name of the item in hand, or else what its owner calls it."""
        kind = self.rule_set.base.fields["weapon"].traits.gear
        name = self.shared.get("weapon") or armed(block).get("weapon")
        item = kind and isinstance(name, str) and self.rule_set.gear.get(kind, name)
        return item.title or value_text(item.name) if item else value_text(self.shared.get("weapon", held))

    def settings(self, question: Record, varied: Collection[str] = ()) -> str:
        fixed = [key for name, key in self.options.items() if name not in varied]
        weapons = [
            f"{name} with {self._weapon(block, held)}"
            for role, name, block in zip("ab", self.names, self.blocks, strict=True)
            if (held := weapon_in_use(block))
            and not {USING, "weapon", f"{role}.{USING}", f"{role}.weapon"} & {*varied}
        ]
        shared = listed({name: value for name, value in self.shared.items() if name in question})
        limited = "turns" in fixed and "turns" in self.terms.model_fields_set
        limit = f"at most {counted(self.terms.turns, 'turn')}" if limited else ""
        clauses = ", ".join(weapons), shared, self.order() if "first" in fixed else "", limit
        return settings(self.rule_set.base, question.rules, bool(self.notes.said()[0]), *clauses)
