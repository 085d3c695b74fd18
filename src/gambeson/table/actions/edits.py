"""Changing a stat block: its fields, its weapons, and whatever goes with them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from gambeson.errors import InputError
from gambeson.inputs.blocks import as_attacker, tidy_block, tied_to
from gambeson.inputs.files import take
from gambeson.inputs.rule_set import Reading
from gambeson.inputs.weapons import USING, WEAPONS, Block, armed, own_name, written
from gambeson.model.game import Game
from gambeson.model.wording import listed
from gambeson.names import choose, meant, plain_dashes
from gambeson.table.play import Play
from gambeson.table.state import Combatant

_SIGNED = re.compile(r"[+-]\s*\d{1,9}(\.\d+)?", re.ASCII)


def edited(play: Play, name: str, block: Block, values: Mapping[str, object], folder: Path = Path()) -> Block:
    """`weapons.smg.ammo` reaches into a weapon. Empty text removes a field, or a whole weapon."""
    game, plain, by_weapon = play.game, dict[str, Any](), dict[str, Block]()
    for key, value in values.items():
        head, dot, rest = str(key).partition(".")
        if dot and meant(head, [WEAPONS]):
            weapon, dot, field = rest.rpartition(".")
            if not dot or meant(rest, block.get(WEAPONS, ())):
                weapon, field = rest, "weapon"
            by_weapon.setdefault(meant(weapon, block.get(WEAPONS, ())) or weapon, {})[field] = value
        elif value == "" and key in armed(block).keys() - game.fields:  # a field that the game no longer has
            block = written(game, block, {key: None})
        else:
            plain[key] = value
    for weapon, changes in by_weapon.items():
        block = _with_weapon(play, Combatant(name, None, block), weapon, changes, folder)
    for key in (WEAPONS, USING):
        if (value := take(plain, key)) is not None:
            block = {each: held for each, held in (block | {key: value}).items() if held != ""}
            block = tidy_block(play.rule_set, block, folder)
    return _changed(play, Combatant(name, None, block), plain, None, folder)


def _with_weapon(play: Play, who: Combatant, weapon: str, changes: Block, folder: Path) -> Block:
    """The block with one weapon added, changed or removed."""
    block, weapons = who.block, who.block.get(WEAPONS, {})
    if weapon not in weapons and changes.get("weapon"):
        return tidy_block(play.rule_set, block | {WEAPONS: weapons | {weapon: changes}}, folder)
    weapon = choose(WEAPONS, weapon, weapons, "one of its weapons")
    if changes.get("weapon") != "":
        return _changed(play, who, changes, weapon, folder)
    rest = {name: value for name, value in block.items() if (name, value) != (USING, weapon)}
    return rest | {WEAPONS: {name: each for name, each in weapons.items() if name != weapon}}


def _changed(play: Play, who: Combatant, values: Block, weapon: str | None, folder: Path) -> Block:
    game, block, held = play.game, who.block, armed(who.block, weapon)
    changes = tidy_block(play.rule_set, {name.rstrip("+- "): value for name, value in values.items()}, folder)
    for key, value in values.items():
        name = own_name(meant(key.rstrip("+- "), game.fields) or "")
        if name in changes and (step := _step(game, name, key.rstrip(), value)) is not None:
            changes[name] = _present(play, who, weapon, name) + step
    cleared = [name for name in map(own_name, tied_to(game, held, changes)) if name not in changes]
    if cleared and "weapon" in changes:
        with suppress(InputError):  # a fault in the new list is named when the block is checked
            changes = {**game.combat.rearmed(held, held | changes, Reading(play.rule_set)), **changes}
        cleared = [name for name in cleared if name not in changes]
    if lost := {name: held[name] for name in cleared if name in held}:
        play.dice.warn(f"Cleared for {who.name}, with what was replaced: {listed(lost)}.")
    if cleared and "weapon" in changes:
        its = as_attacker(game, held).keys() & held.keys() - {*cleared, *changes}
        if kept := {name: held[name] for name in held if name in its}:
            play.dice.warn(f"Kept for {who.name}, with the new weapon: {listed(kept)}.")
    if weapon is not None:  # each field goes into the weapon that was named
        own = dict.fromkeys([name for name, value in changes.items() if value != ""], "")
        block = block | {WEAPONS: block[WEAPONS] | {weapon: own | block[WEAPONS][weapon]}}
    return written(game, block, dict.fromkeys(cleared) | changes, weapon)


def _step(game: Game, name: str, key: str, value: object) -> float | None:
    """`stun+=2` adds to any number. So does `stun=+2`, unless the field can be negative, as a bonus can."""
    spec, text = game.fields[name], plain_dashes(str(value)).strip()
    sign = key[-1] if key[-1] in "+-" else ""
    numeric = spec.kind in ("int", "number")
    if sign and not (numeric and _SIGNED.fullmatch(sign + text)):
        raise InputError(name, f"{sign}= needs a number, and a field that is one.")
    counts = numeric and isinstance(value, str) and spec.low is not None and spec.low >= 0
    if not sign and not (counts and _SIGNED.fullmatch(text)):
        return None
    step = float((sign + text).replace(" ", ""))
    return int(step) if step.is_integer() else step


def _present(play: Play, who: Combatant, weapon: str | None, name: str) -> Any:
    game, held = play.game, armed(who.block, weapon)
    if name in held:
        return held[name]
    attacker, target = play.bystander(who, weapon)
    implied = (game.attacker_fields(attacker) if attacker else {}) | game.target_fields(target)
    value = game.fields[name].default if implied.get(name) is None else implied[name]
    if value is None:
        raise InputError(name, f"{who.name} has none to add to. Give the number without a sign.")
    return value
