"""Combatants on their way out of a fight: as a roster, or as stat blocks for the library."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gambeson.errors import InputError
from gambeson.inputs.conditions import numbered_conditions
from gambeson.inputs.fighters import check_block
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import CONDITIONS, WEAPONS, Block, armed, written
from gambeson.model.fields import specs
from gambeson.model.gear import Catalogue, Entries, Item
from gambeson.model.wording import advice
from gambeson.names import option_name
from gambeson.questions.opening import open_rule_set
from gambeson.table.play import attacker_of
from gambeson.table.roster import SECTIONS, Exported
from gambeson.table.standings import conditions_of
from gambeson.table.state import Combatant, State

if TYPE_CHECKING:
    from gambeson.questions.library.entries import Changed


class _UsedGear(Catalogue):
    """Gear that notes which items are looked up."""

    def __init__(self, gear: Catalogue) -> None:
        super().__init__(gear.models, gear.entries)
        self.used: dict[tuple[str, str], None] = {}

    def item(self, kind: str, proper: str) -> Item:
        self.used[kind, proper] = None
        return super().item(kind, proper)


def as_it_stands(rule_set: RuleSet, who: Combatant, names: Sequence[str]) -> Block:
    """Its stat block, with any spare weapon as one of its own. A wall that is left behind is out of its way."""
    block = dict(who.block)
    if who.spares and ("weapon" in block or WEAPONS in block):  # or a spare would stand in for a ship's guns
        block[WEAPONS] = block.get(WEAPONS, {}) | who.spares
    held = armed(block)
    borrowed = [name for name, spec in rule_set.base.fields.items() if spec.traits.borrows and name in held]
    return written(rule_set.base, block, {name: None for name in borrowed if held[name] in names})


def as_new(rule_set: RuleSet, who: Combatant, joined: Combatant) -> Block:
    """Its stat block without harm or wear, and with full weapons. `joined` is how it came into the fight."""
    game = rule_set.base

    def mended(fields: Block, first: Block) -> Block:
        kept = {}
        for name, value in fields.items():
            traits = game.fields[name].traits if name in game.fields else None
            if not (traits and traits.state):
                kept[name] = value
            elif traits.gear:  # armour, which is never simply taken off
                kept[name] = fields.get(f"{name}_full") or (
                    value if traits.common else first.get(name, value)
                )
        return kept

    block = mended(who.block, joined.block)
    if WEAPONS in block:
        block[WEAPONS] = {name: mended(fields, {}) for name, fields in block[WEAPONS].items()}
    for weapon in block.get(WEAPONS) or [None]:
        # With no clip size to fill it from, a weapon holds what it held at first.
        if _counts_rounds(rule_set, who, weapon) and not _counts_rounds(
            rule_set, Combatant(who.name, None, block), weapon
        ):
            first = joined if weapon is None or weapon in joined.weapons else who
            counts = first.holding(game, weapon).items()
            tied = {n: v for n, v in counts if n in game.fields and game.fields[n].traits.tied == "weapon"}
            block = written(
                game, block, {n: v for n, v in tied.items() if game.fields[n].traits.state}, weapon
            )
    return block


def _counts_rounds(rule_set: RuleSet, who: Combatant, weapon: str | None) -> bool:
    attacker = attacker_of(rule_set, who, weapon)
    rounds = None if attacker is None else rule_set.game.combat.rounds(attacker)
    return rounds is not None and rounds.left is not None


def _conditions(rule_set: RuleSet, state: State, who: Combatant) -> list[dict[str, object]]:
    noted = conditions_of(rule_set, who, state.seconds)
    return [{name: value for name, value in each.items() if value} for each in noted]


def exported(rule_set: RuleSet, state: State, leaving: Sequence[Combatant]) -> Exported:
    """A roster of those `leaving`, with the switches and gear that they need."""
    import tomli_w

    game = rule_set.base
    left_behind = [who.name for who in state.combatants if who not in leaving]
    stat_blocks = {who.name: as_it_stands(rule_set, who, left_behind) for who in leaving}
    blocks = {}
    for who in leaving:
        block = stat_blocks[who.name]
        side, noted, hidden = (option_name(game.fields, key) for key in ("side", CONDITIONS, "hidden"))
        conditions = _conditions(rule_set, state, who)
        blocks[who.name] = {side: who.side, **block, noted: conditions or None, hidden: who.hidden or None}
    known = specs(game.switches)
    rules = {name: value for name, value in rule_set.switches.items() if value != known[name].default}
    nested = any(name.strip().lower() in SECTIONS for name in blocks)
    roster = {"game": game.id, "rules": rules or None, **({"combatants": blocks} if nested else blocks)}
    return Exported(tomli_w.dumps(_without_none(roster | {"gear": _own_gear(rule_set, stat_blocks) or None})))


def to_library(
    rule_set: RuleSet,
    state: State,
    saving: Sequence[Combatant],
    joined: Mapping[str, Combatant],
    name: str | None,
) -> list["Changed"]:
    """Those in `joined` are saved as new. Gear that the library lacks goes with them."""
    from gambeson.questions.library import Library

    library, everyone = Library(rule_set.base.id), [who.name for who in state.combatants]
    blocks, characters = {}, []
    for who in saving:
        standing = Combatant(who.name, None, as_it_stands(rule_set, who, everyone))
        block = as_new(rule_set, standing, joined[who.name]) if joined else standing.block
        check_block(rule_set, who.name, block)
        blocks[name or who.name] = block
        if who.conditions and not joined:
            if CONDITIONS in rule_set.base.fields:
                raise InputError(
                    CONDITIONS,
                    f"the library cannot keep those of {who.name}. {advice('Use export', 'Download a roster')}.",
                )
            block = block | {CONDITIONS: numbered_conditions(_conditions(rule_set, state, who))}
        side = {option_name(rule_set.base.fields, "side"): who.side}
        characters.append(("character", name or who.name, side | block))
    today = open_rule_set(rule_set.base.id).gear
    gear = [
        (kind, item, figures)
        for kind, items in _own_gear(rule_set, blocks).items()
        for item, figures in items.items()
        if today.proper(kind, item) is None
    ]
    return library.save_all([*gear, *characters])


def _own_gear(rule_set: RuleSet, blocks: Mapping[str, Block]) -> Entries:
    """The user's items that these blocks name, unless the library has them as they are."""
    game, today = rule_set.base, open_rule_set(rule_set.base.id).gear.entries
    tracked = _UsedGear(rule_set.gear)
    for name, block in blocks.items():
        with suppress(InputError):
            check_block(replace(rule_set, gear=tracked), name, block)
    gear: Entries = {}
    for kind, name in tracked.used:
        entry = rule_set.gear.entries[kind][name]
        own = entry.get("origin", "user") == "user" or name not in game.stock.entries[kind]
        if own and entry != today[kind].get(name):
            gear.setdefault(kind, {})[name] = entry
    return gear


def _without_none(value: Any) -> Any:
    """TOML has no way to write None."""
    if isinstance(value, Mapping):
        return {name: _without_none(each) for name, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_without_none(each) for each in value if each is not None]
    return value
