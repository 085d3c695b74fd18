"""A roster: the game, its switches, and a stat block for each combatant."""

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.fighters import blamed_on
from gambeson.inputs.files import Source, read_table, take
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import WEAPONS, Block
from gambeson.model.fields import Fields, field, validate
from gambeson.model.game import Game
from gambeson.model.gear import Entries
from gambeson.names import option_name
from gambeson.table.state import MOST_COMBATANTS

SECTIONS = ("game", "rules", "gear", "combatants", "combatant")


class Joining(Fields):
    side: str | None = field(None, "Whom it fights for. Leave out for scenery.", common=True)
    count: int = field(1, "How many alike, numbered from 1.", 1, MOST_COMBATANTS, common=True)


class Exported(str):
    """The text of a roster, which `Fight.start` and `Fight.add` take as it is."""

    def as_dict(self) -> dict[str, Any]:
        return tomllib.loads(self)

    def to_json(self) -> str:
        return json.dumps(self.as_dict(), indent=2)


RosterSource = Source | Mapping[str, object]
Rosters = RosterSource | list[RosterSource] | None


class Roster(NamedTuple):
    game: object
    rules: Mapping[str, object]
    blocks: list[tuple[object, Block]]
    gear: Entries  # the items that came with an exported fight
    folder: Path = Path()  # where the files that it names are
    title: str = ""

    def named(self, game: Game) -> list[tuple[object, Block]]:
        """Each block, with its own name or else its heading."""
        copies = [(heading, dict(block)) for heading, block in self.blocks]
        return [(take(block, option_name(game.fields, "name"), heading), block) for heading, block in copies]


def open_rosters(sources: Rosters) -> list[Roster]:
    """Read one roster or several: files, tables, or the text of an export."""
    rosters = []
    for source in many([] if sources is None else sources):
        if isinstance(source, Exported | Mapping):
            rosters.append(read_roster(source.as_dict() if isinstance(source, Exported) else source))
        else:
            table = read_table("roster", source)
            rosters.append(read_roster(table, Path(source).parent)._replace(title=Path(source).stem))
    return rosters


def is_roster(table: Mapping[str, object]) -> bool:
    """A stat block has plain fields, where a roster has only its game and tables."""
    rest = {str(name).strip().lower(): value for name, value in table.items()}
    rest.pop("game", None)
    listed = [*many(rest.pop("combatants", [])), *many(rest.pop("combatant", [])), *rest.values()]
    return bool(listed) and set(rest) != {WEAPONS} and all(isinstance(each, Mapping) for each in listed)


def read_roster(source: Mapping[str, object], folder: Path = Path()) -> Roster:
    """Blocks are headed `[kat]`, `[combatants.kat]`, or `[[combatants]]` with a `name`."""
    table: dict[str, Any] = dict(source)
    game, rules = take(table, "game"), take(table, "rules", {})
    gear = table.pop("gear") if _is_gear(table.get("gear")) else {}
    listed = take(table, "combatants") or take(table, "combatant") or {}
    entries = [
        *(listed.items() if isinstance(listed, Mapping) else ((None, each) for each in many(listed))),
        *table.items(),
    ]
    blocks = []
    for heading, block in entries:
        if not isinstance(block, Mapping):
            raise InputError(
                str(heading or "combatants")[:60], "is not a stat block. Head each one like [kat]."
            )
        blocks.append((heading, dict(block)))
    return Roster(game, rules, blocks, gear, folder)


def _is_gear(table: object) -> bool:
    """A combatant may be called gear, but its fields are not all tables."""
    return (
        isinstance(table, Mapping)
        and bool(table)
        and all(
            isinstance(items, Mapping) and all(isinstance(item, Mapping) for item in items.values())
            for items in table.values()
        )
    )


def many(listed: Any) -> list[Any]:
    """A list as it is, or anything else as a list of one."""
    return listed if isinstance(listed, list) else [listed]


def with_roster_gear(rule_set: RuleSet, roster: Roster) -> RuleSet:
    """The rule set with a roster's own items added to its gear."""
    if not roster.gear:
        return rule_set
    gear = rule_set.gear.copy()
    for kind, items in roster.gear.items():
        if kind not in gear.models:
            raise InputError(f"gear.{kind}"[:60], f"is not a kind of gear in {rule_set.base.id}.")
        for name, figures in items.items():
            with blamed_on(name):
                item = validate(gear.models[kind], {**figures, "name": name})
                item.check()
            gear.put(kind, name, item.model_dump(exclude_unset=True, exclude={"name"}))
    return RuleSet(rule_set.base, rule_set.rules, gear, rule_set.files)
