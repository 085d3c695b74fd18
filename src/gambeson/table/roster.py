"""A roster file: the game, its switches, and a stat block for each combatant."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.blocks import own_name, tidy_block
from gambeson.inputs.fighters import read_roles
from gambeson.inputs.files import take
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import Fields, field, validate
from gambeson.names import short_name
from gambeson.table.state import MOST_COMBATANTS, Combatant


class Joining(Fields):
    side: str | None = field(None, "Whom it fights for. Leave out for scenery.", common=True)
    count: int = field(1, "How many alike, numbered from 1.", 1, MOST_COMBATANTS, common=True)


class Roster(NamedTuple):
    game: Any
    rules: Any
    blocks: list[tuple[Any, dict[str, Any]]]


def read_roster(source: Mapping[str, Any]) -> Roster:
    """Blocks are headed `[kat]`, `[combatants.kat]`, or `[[combatants]]` with a `name`."""
    table = dict(source)
    game, rules = take(table, "game"), take(table, "rules", {})
    listed = take(table, "combatants") or take(table, "combatant") or {}
    entries = [
        *(listed.items() if isinstance(listed, Mapping) else ((None, each) for each in _many(listed))),
        *table.items(),
    ]
    blocks = []
    for heading, block in entries:
        if not isinstance(block, Mapping):
            raise InputError(
                str(heading or "combatants")[:60], "is not a stat block. Head each one like [kat]."
            )
        block = dict(block)
        blocks.append((take(block, "name", heading), block))
    return Roster(game, rules, blocks)


def _many(listed: Any) -> list[Any]:
    return listed if isinstance(listed, list) else [listed]


def recruits(rule_set: RuleSet, name: object, values: Mapping[str, Any], folder: Path) -> list[Combatant]:
    """The combatants that one stat block stands for, checked."""
    if name is None:
        raise InputError("name", "is needed for each combatant.")
    name, values = short_name("name", name), dict(values)
    try:
        joining = validate(Joining, {key: take(values, key) for key in ("side", "count")})
        block = tidy_block(rule_set, values, folder)
    except InputError as fault:
        raise InputError(fault.field, f"{fault.cause} (for {name})") from None
    for side in read_roles(rule_set, name, block).sides:
        # Text from a command line is kept as the number or flag that it stands for.
        for key, value in side.typed().items():
            block |= {own: value for own in (key, own_name(key)) if own in block}
    names = [name] if joining.count == 1 else [f"{name}{number}" for number in range(1, joining.count + 1)]
    return [Combatant(each, joining.side, dict(block)) for each in names]
