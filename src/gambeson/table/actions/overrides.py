"""What the game master changes by hand: fields, names, sides, switches and gear."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gambeson.dice.roller import Roller
from gambeson.errors import InputError
from gambeson.inputs.fighters import check_block
from gambeson.inputs.files import take
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import CONDITIONS, WEAPONS, armed
from gambeson.model.game import Game
from gambeson.model.wording import advice, label_text, value_text
from gambeson.names import meant, option_name, spoken_value, squash
from gambeson.table.actions.edits import edited
from gambeson.table.actions.joining import checked_block
from gambeson.table.play import GAME_MASTER, Play, differences
from gambeson.table.secrets import note_override
from gambeson.table.state import Combatant


def override(play: Play, name: object, values: Mapping[str, object]) -> str:
    """Set a combatant's fields, side or name. None or empty text removes a field."""
    who = play.involve(play.state.find("who", name))
    values = {field: "" if value is None else value for field, value in values.items()}
    if not values:
        raise InputError(
            None, advice(f"name a field of {who.name} and its new value.", "nothing was changed.")
        )
    if any(
        meant(str(field).partition(".")[0], [option_name(play.game.fields, CONDITIONS)]) for field in values
    ):
        raise InputError(CONDITIONS, "are changed with condition and clear.")
    before, was = _listed(play.game, who), replace(who)
    side, new_name = (take(values, option_name(play.game.fields, key)) for key in ("side", "name"))
    if values:
        who.block = checked_block(
            play, who.name, edited(play, who.name, who.block, values), _admissible(play, who)
        )
    if new_name is not None:
        _rename(play, who, play.state.free_name(new_name, who))
    if side is not None:
        who.side = play.state.side_called(side)
    after = _listed(play.game, who)
    _report(play, before, after)
    note_override(play.rule_set, was, who, differences(before, after), play.hidden)
    if _rolls_otherwise(play, was, who):
        again = advice(f"run: initiative {who.name}", f"roll initiative again for {who.name}.")
        play.dice.warn(f"The order of play stands until you {again}")
    if not values and who.side == was.side and who.name != was.name:
        return f"{was.name} is now called {who.name}"
    return f"The game master overrides {who.name}"


def _rolls_otherwise(play: Play, was: Combatant, who: Combatant) -> bool:
    """Whether its initiative has changed, in a game that will not roll it again unasked."""
    if (order := play.game.order) is None or order.each_turn:
        return False
    try:
        old, new = (order.roll(play.bystander(each), play.rule_set.rules, Roller(0)) for each in (was, who))
    except InputError:  # the old stat block could not be read
        return False
    return old != new


def _admissible(play: Play, who: Combatant) -> bool:
    """One from an older fight, who could not join today, can still be changed."""
    try:
        check_block(play.rule_set, who.name, who.block)
    except InputError:
        return False
    return True


def _rename(play: Play, who: Combatant, name: str) -> None:
    state, old = play.state, who.name
    borrowing = [field for field, spec in play.game.fields.items() if spec.traits.borrows]
    state.order = [slot._replace(name=name) if slot.name == old else slot for slot in state.order]
    state.fallen = [name if each == old else each for each in state.fallen]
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


def switch(play: Play, rules: Mapping[str, object]) -> str:
    """Change switches from here on."""
    if not rules:
        raise InputError(
            "rule", advice("name a switch and its value, as in NAME=VALUE.", "change a switch first.")
        )
    before = play.rule_set.switches
    move_to(play, play.rule_set.switched(rules))
    _report(play, before, play.rule_set.switches, "rule.")
    return "The game master changes the rules"


def move_to(play: Play, rule_set: RuleSet) -> None:
    """Change the rule set. It is refused if a stat block that could be read no longer can."""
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


def _report(play: Play, before: Mapping[str, object], after: Mapping[str, object], prefix: str = "") -> None:
    for name, value in differences(before, after).items():
        said = value_text if prefix or name.rpartition(".")[2] in play.game.fields else spoken_value
        old, new = ("unset" if each is None else said(each) for each in (before.get(name), value))
        change = f"{old} becomes {new}"
        if value is None or before.get(name) is None:
            change = advice(change, f"{old} is cleared" if value is None else f"now {new}")
        weapon, _, field = name.rpartition(".")
        label = label_text(prefix + field) + (f" ({weapon})" if weapon else "")
        play.dice.note(GAME_MASTER, "{}: {}", advice(name, label), change)
