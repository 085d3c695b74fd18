"""A question, read: the attacker and the target that its fields describe."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from gambeson.dice.notation import read_damage
from gambeson.dice.notes import Notes
from gambeson.dice.sums import Sum
from gambeson.inputs.blocks import BlockSource, as_attacker, as_target, read_block, tied_to, with_files_read
from gambeson.inputs.rule_set import Reading, RuleSet
from gambeson.inputs.weapons import USING, WEAPONS, Block, armed, weapon_called, weapon_names
from gambeson.model.aliases import AnyAttacker, AnyTarget
from gambeson.model.answers import Record
from gambeson.model.fields import Fields, checked, defaults_of, specs, spelled
from gambeson.model.game import Game
from gambeson.model.wording import words

_DICE = re.compile(r"d\s*[\d%]", re.IGNORECASE)


class Side(NamedTuple):
    """One side's validated fields, and what the game made of them."""

    fields: Fields
    start: AnyAttacker | AnyTarget
    reading: Reading

    def typed(self) -> Block:
        given = self.fields.__pydantic_fields_set__
        return {name: value for name, value in self.fields.__dict__.items() if name in given}

    def untyped(self) -> Block:
        defaults = defaults_of(type(self.fields)).copy()
        for name in self.fields.__pydantic_fields_set__:
            defaults.pop(name, None)
        return defaults | self.reading.defaults


class Question(NamedTuple):
    rule_set: RuleSet
    attack: Side
    target: Side

    def copy_remarks_to(self, notes: Notes) -> None:
        notes.add_remarks(self.attack.reading.remarks)
        notes.add_remarks(self.target.reading.remarks)

    def understood(self) -> tuple[Record, Record]:
        """The whole question, and the part of it that was not typed."""
        defaults = Record(self.attack.untyped() | self.target.untyped())
        question = Record(self.attack.typed() | self.target.typed() | defaults)
        question["rules"] = Record(self.rule_set.switches)
        defaults["rules"] = Record(self.rule_set.default_switches)
        return question, defaults


def gather(
    rule_set: RuleSet,
    values: Mapping[str, object],
    attacker: BlockSource | None = None,
    target: BlockSource | None = None,
    varied: Collection[str] = (),
) -> Block:
    """A question's fields under their proper names. Those typed win over those in a stat block."""
    game = rule_set.base
    fields = with_files_read(
        rule_set, spelled(values, game.fields | {USING: None}, f"a field of {game.called}")
    )
    using = fields.pop(USING, None)
    if attacker is not None or using is not None:
        block = {} if attacker is None else read_block(rule_set, attacker, "attacker").block
        fields = _attacking(game, block, using, fields)
    if target is not None:
        block = as_defender(rule_set, read_block(rule_set, target, "target").block)
        # Other armour has none of the old suit's damage.
        wear = [
            name
            for name in tied_to(game, block, fields | dict.fromkeys(varied))
            if game.fields[name].traits.state
        ]
        fields = {name: value for name, value in block.items() if name not in wear} | fields
    return fields


def _attacking(game: Game, block: Block, using: object, fields: Block) -> Block:
    """A typed weapon picks the named one that it matches. Any other gets no rounds or sight from those."""
    if WEAPONS not in block or "weapon" not in fields:
        return as_attacker(game, block, using) | fields
    if using is None and (using := weapon_called(block, fields["weapon"])):
        fields = {name: value for name, value in fields.items() if name != "weapon"}
    held = as_attacker(game, block, using)
    aside = tied_to(game, held, fields)
    return {name: value for name, value in held.items() if name not in aside} | fields


def as_defender(rule_set: RuleSet, block: Block) -> Block:
    """A block's target fields. In melee it parries with the weapon in hand, or else the first that serves."""
    game = rule_set.game
    fields, defends = as_target(game, block), game.combat.melee_defence
    if defends is None or "weapon" not in armed(block):
        return fields
    for name in weapon_names(block):
        if (defence := defends(read_attack(rule_set, as_attacker(game, block, name)).start)) is not None:
            return {**defence, **fields}
    return fields


def split(rule_set: RuleSet, fields: Mapping[str, object]) -> tuple[Block, Block]:
    """Fields parted into the attack's and the target's."""
    attacking = specs(rule_set.base.attack)
    attack: Block = {}
    target: Block = {}
    for name, value in fields.items():
        (attack if name in attacking else target)[name] = value
    return attack, target


def read_attack(rule_set: RuleSet, values: Block) -> Side:
    """Validate properly named attack fields, and make the game's attacker of them."""
    fields, reading = checked(rule_set.base.attack, values), Reading(rule_set)
    return Side(fields, rule_set.game.read_attack(fields, reading), reading)


def size_dice(game: Game, values: Mapping[str, object]) -> Sum | None:
    """The dice that a target's hit points are given as, if they are."""
    size = values.get(game.size)
    return read_damage(game.size, size) if isinstance(size, str) and _DICE.search(size) else None


def with_mean_size(game: Game, values: Block, reading: Reading) -> Block:
    """Outside a fight, hit points that are given as dice are their average."""
    if game.size in values and (dice := size_dice(game, values)):
        mean = sum(total * chance for total, chance in dice.distribution().chances)
        values = values | {game.size: max(int(mean + 1e-9), int(game.fields[game.size].low or 1))}
        reading.assume(
            f"{words(game.size)} {dice} is taken as its average, {values[game.size]}. A fight rolls it"
        )
    return values


def read_target(rule_set: RuleSet, values: Block) -> Side:
    """As `read_attack`. Hit points that are given as dice count as their average."""
    game, reading = rule_set.base, Reading(rule_set)
    fields = checked(game.target, with_mean_size(game, values, reading))
    return Side(fields, rule_set.game.read_target(fields, reading), reading)


def read_question(rule_set: RuleSet, fields: Mapping[str, object]) -> Question:
    """Read the fields that `gather` gives."""
    attack, target = split(rule_set, fields)
    return Question(rule_set, read_attack(rule_set, attack), read_target(rule_set, target))
