"""What the game master changes by hand: fields, names, sides, switches and gear."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gambeson.errors import InputError
from gambeson.inputs.blocks import as_attacker, tidy_block, tied_to
from gambeson.inputs.files import take
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import USING, WEAPONS, Block, armed, own_name, written
from gambeson.model.game import Game
from gambeson.names import choose, meant, option_name, plain_dashes, spoken_value, squash
from gambeson.table.joining import checked_block
from gambeson.table.play import GAME_MASTER, Play, differences
from gambeson.table.state import Combatant

_SIGNED = re.compile(r"[+-]\s*\d{1,9}(\.\d+)?", re.ASCII)


def override(play: Play, name: object, values: Mapping[str, Any]) -> str:
    who, values = play.state.find("who", name), {n: "" if v is None else v for n, v in values.items()}
    if not values:
        raise InputError(None, f"name a field of {who.name} and its new value.")
    before = _listed(play.game, who)
    side, new_name = (take(values, option_name(play.game.fields, key)) for key in ("side", "name"))
    if values:
        block = with_changes(play, who, values)
        who.block = checked_block(play, who.name, block)
    if new_name is not None:
        _rename(play, who, play.state.free_name(new_name, who))
    if side is not None:
        who.side = play.state.side_called(side)
    _report(play, before, _listed(play.game, who))
    return f"The game master overrides {who.name}"


def with_changes(play: Play, who: Combatant, values: Mapping[str, Any]) -> Block:
    """Its block with new values. `weapons.smg.ammo` reaches into a weapon, and `weapons.smg=` removes it."""
    game, block = play.game, dict(who.block)
    plain: Block = {}
    by_weapon: dict[str, Block] = {}
    for key, value in values.items():
        head, dot, rest = str(key).partition(".")
        if not (dot and meant(head, [WEAPONS])):
            plain[key] = value
            continue
        weapon, dot, field = rest.rpartition(".")
        if not dot or meant(rest, block.get(WEAPONS, ())):
            weapon, field = rest, "weapon"
        weapon = meant(weapon, block.get(WEAPONS, ())) or weapon
        if field == "weapon" and value == "":
            weapon = choose(WEAPONS, weapon, block.get(WEAPONS, ()), "one of its weapons")
            block[WEAPONS] = {name: each for name, each in block[WEAPONS].items() if name != weapon}
            block = {name: each for name, each in block.items() if (name, each) != (USING, weapon)}
        else:
            by_weapon.setdefault(weapon, {})[field] = value
    for weapon, changes in by_weapon.items():
        if weapon not in block.get(WEAPONS, ()):
            if not any(meant(name, ["weapon"]) for name in changes):
                choose(WEAPONS, weapon, block.get(WEAPONS, ()), "one of its weapons")
            block = tidy_block(play.rule_set, block | {WEAPONS: block.get(WEAPONS, {}) | {weapon: changes}})
        else:
            block = _changed(play, who, block, changes, weapon)
    for key in [
        key for key, value in plain.items() if value == "" and key in armed(block).keys() - game.fields
    ]:
        block = written(game, block, {key: plain.pop(key)})  # a field that the game no longer has
    for key in (WEAPONS, USING):
        if (value := take(plain, key)) is not None:
            block = {name: each for name, each in (block | {key: value}).items() if each != ""}
            block = tidy_block(play.rule_set, block)
    return _changed(play, who, block, plain, None)


def _changed(play: Play, who: Combatant, block: Block, values: Block, weapon: str | None) -> Block:
    game, held = play.game, armed(block, weapon)
    changes = tidy_block(play.rule_set, {name.rstrip("+- "): value for name, value in values.items()}, Path())
    for key, value in values.items():
        name = own_name(meant(key.rstrip("+- "), game.fields) or "")
        if name in changes and (step := _step(game, name, key.rstrip(), value)) is not None:
            changes[name] = _present(play, who, held, name) + step
    cleared = [name for name in map(own_name, tied_to(game, held, changes)) if name not in changes]
    if lost := [f"{name} {spoken_value(held[name])}" for name in cleared if name in held]:
        play.dice.warn(f"These belonged to what was replaced, and are cleared: {', '.join(lost)}.")
    if cleared and "weapon" in changes:
        its = as_attacker(game, held).keys() & held.keys() - {*cleared, *changes}
        if kept := [f"{name} {spoken_value(held[name])}" for name in held if name in its]:
            play.dice.warn(f"These stay as they were with the new weapon: {', '.join(kept)}.")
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


def _present(play: Play, who: Combatant, held: Block, name: str) -> Any:
    game = play.game
    if name in held:
        return held[name]
    attacker, target = play.bystander(who, None)
    implied = (game.attacker_fields(attacker) if attacker else {}) | game.target_fields(target)
    value = game.fields[name].default if implied.get(name) is None else implied[name]
    if value is None:
        raise InputError(name, f"{who.name} has none to add to. Give the number without a sign.")
    return value


def _rename(play: Play, who: Combatant, name: str) -> None:
    state, old = play.state, who.name
    borrowing = [field for field, spec in play.game.fields.items() if spec.traits.borrows]
    state.order = [slot._replace(name=name) if slot.name == old else slot for slot in state.order]
    for each in state.combatants:
        each.targets = [name if target == old else target for target in each.targets]
        held = armed(each.block)
        each.write(
            play.game, {field: name for field in borrowing if squash(str(held.get(field))) == squash(old)}
        )
    who.name = name


def _listed(game: Game, who: Combatant) -> dict[str, Any]:
    weapons = who.block.get(WEAPONS, {})
    return {
        option_name(game.fields, "name"): who.name,
        option_name(game.fields, "side"): who.side,
        **{name: value for name, value in who.block.items() if name != WEAPONS},
        **{f"{weapon}.{name}": value for weapon, fields in weapons.items() for name, value in fields.items()},
    }


def switch(play: Play, rules: Mapping[str, Any]) -> str:
    if not rules:
        raise InputError("rule", "name a switch and its value, as in NAME=VALUE.")
    before = play.rule_set.switches
    move_to(play, play.rule_set.switched(rules))
    _report(play, before, play.rule_set.switches)
    return "The game master changes the rules"


def move_to(play: Play, rule_set: RuleSet) -> None:
    """Everything that made sense must still do so under new rules or gear."""
    sound = [
        (who, weapon)
        for who in play.state.combatants
        for weapon in who.block.get(WEAPONS) or [None]
        if play.bystander(who, weapon).attacker is not None
    ]
    play.rule_set = rule_set
    for who in play.state.combatants:
        play.bystander(who)
    for who, weapon in sound:
        play.fighter(who, weapon)


def _report(play: Play, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    for name, value in differences(before, after).items():
        old, new = ("unset" if each is None else spoken_value(each) for each in (before.get(name), value))
        play.dice.note(GAME_MASTER, "{}: {} becomes {}", name, old, new)
