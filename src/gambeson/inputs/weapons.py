"""A stat block's named weapons. Each has attack fields of its own, which win over the block's."""

from collections.abc import Mapping
from typing import Any

from gambeson.errors import InputError
from gambeson.model.game import Game
from gambeson.names import choose, meant, quoted

Block = dict[str, Any]
WEAPONS, USING, NOTES, CONDITIONS = "weapons", "using", "notes", "conditions"
MOST_WEAPONS = 50


def own_name(name: str) -> str:
    """In its own stat block, a combatant's `attacker_wounds` are its `wounds`."""
    return name.removeprefix("attacker_")


def goes_with_weapon(game: Game, name: str) -> bool:
    """Whether a field is part of a weapon, as its rounds are. What a whole body or ship suffers is not."""
    spec = game.fields.get(name)
    return name == "weapon" or (spec is not None and spec.traits.tied == "weapon" and name == own_name(name))


def weapon_in_use(block: Mapping[str, Any], using: object = None) -> str | None:
    """The weapon that `using` names, else the block's own choice, else its first. None if it names none."""
    weapons, chosen = block.get(WEAPONS), block.get(USING) if using is None else using
    if not weapons:
        if chosen is not None:
            raise InputError(USING, f"{quoted(chosen)} needs a stat block with named weapons.")
        return None
    return (
        next(iter(weapons)) if chosen is None else choose(USING, str(chosen), weapons, "one of its weapons")
    )


def weapon_names(block: Mapping[str, Any]) -> list[str | None]:
    """The weapon in hand, then the others. None is the weapon of a block that names none."""
    return list(dict.fromkeys([weapon_in_use(block), *block.get(WEAPONS, ())]))


def weapon_called(block: Mapping[str, Any], text: object) -> str | None:
    """The named weapon that goes by this name, or that is this weapon. The one in hand comes first."""
    for name in weapon_names(block):
        if name and meant(str(text), [name, str(block[WEAPONS][name].get("weapon"))]):
            return name
    return None


def armed(block: Mapping[str, Any], using: object = None) -> Block:
    """A block of plain fields only, with one weapon in hand."""
    name = weapon_in_use(block, using)
    plain = {key: value for key, value in block.items() if key not in (WEAPONS, USING, NOTES)}
    if isinstance(plain.get(CONDITIONS), Mapping):  # and so not a game's own field of that name
        del plain[CONDITIONS]
    return plain if name is None else plain | block[WEAPONS][name]


def written(game: Game, block: Block, changes: Mapping[str, Any], using: object = None) -> Block:
    """A copy with `changes`, each in the weapon or in the block as it belongs. None or "" removes a field."""
    if name := weapon_in_use(block, using):
        weapon = block[WEAPONS][name]
        its = {key: value for key, value in changes.items() if key in weapon or goes_with_weapon(game, key)}
        # A field that the weapon has lost must not show through from the block.
        for key in [key for key, value in its.items() if value in (None, "") and key in block]:
            shared = {each: {key: block[key]} | fields for each, fields in block[WEAPONS].items()}
            block = _filled(block | {key: None, WEAPONS: shared})
        rest = {key: value for key, value in changes.items() if key not in its}
        changes = rest | {WEAPONS: block[WEAPONS] | {name: _filled(block[WEAPONS][name] | its)}}
    return _filled({**block, **changes})


def _filled(values: Block) -> Block:
    return {name: value for name, value in values.items() if value not in (None, "")}
