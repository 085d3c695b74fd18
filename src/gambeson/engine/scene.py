"""A question, read: the attacker and the target that its fields describe."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gambeson.dice.notes import Notes
from gambeson.engine.answers import Record
from gambeson.engine.blocks import BlockSource, as_attacker, as_target, read_block, with_files_read
from gambeson.engine.fields import Fields, checked, defaults_of, specs, spelled
from gambeson.engine.house import House, Reading


class Side(NamedTuple):
    """One side's validated fields, and what the game made of them."""

    fields: Fields
    start: Any
    reading: Reading

    def typed(self) -> dict[str, Any]:
        given = self.fields.__pydantic_fields_set__
        return {name: value for name, value in self.fields.__dict__.items() if name in given}

    def untyped(self) -> dict[str, Any]:
        defaults = defaults_of(type(self.fields)).copy()
        for name in self.fields.__pydantic_fields_set__:
            defaults.pop(name, None)
        return defaults | self.reading.defaults


class Scene(NamedTuple):
    house: House
    attack: Side
    target: Side

    def heard_by(self, notes: Notes) -> None:
        notes.hear(self.attack.reading.remarks)
        notes.hear(self.target.reading.remarks)

    def understood(self) -> tuple[Record, Record]:
        """The whole question, and the part of it that was not typed."""
        defaults = Record(self.attack.untyped() | self.target.untyped())
        question = Record(self.attack.typed() | self.target.typed() | defaults)
        question["rules"] = Record(self.house.switches)
        defaults["rules"] = Record(self.house.default_switches)
        return question, defaults


def gather(
    house: House,
    values: Mapping[str, Any],
    attacker: BlockSource | None = None,
    target: BlockSource | None = None,
) -> dict[str, Any]:
    """A question's fields under their proper names. Those typed win over those in a stat block."""
    game = house.base
    fields = with_files_read(house, spelled(values, game.fields, f"a field of {game.id}"))
    if attacker is not None:
        fields = as_attacker(game, read_block(house, attacker, "attacker").block) | fields
    if target is not None:
        fields = as_target(game, read_block(house, target, "target").block) | fields
    return fields


def split(house: House, fields: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    attacking = specs(house.base.attack)
    attack: dict[str, Any] = {}
    target: dict[str, Any] = {}
    for name, value in fields.items():
        (attack if name in attacking else target)[name] = value
    return attack, target


def read_attack(house: House, values: dict[str, Any]) -> Side:
    fields, reading = checked(house.base.attack, values), Reading(house)
    return Side(fields, house.game.read_attack(fields, reading), reading)


def read_target(house: House, values: dict[str, Any]) -> Side:
    fields, reading = checked(house.base.target, values), Reading(house)
    return Side(fields, house.game.read_target(fields, reading), reading)


def read_scene(house: House, fields: Mapping[str, Any]) -> Scene:
    attack, target = split(house, fields)
    return Scene(house, read_attack(house, attack), read_target(house, target))
