"""How combatants stand, and whose action it is."""

from gambeson.errors import InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import Block, goes_with_weapon, weapon_in_use
from gambeson.model.answers import Record
from gambeson.model.game import Game
from gambeson.model.wording import value_text, words
from gambeson.names import spoken_value
from gambeson.table.durations import time_left
from gambeson.table.play import attacker_of, target_of
from gambeson.table.reports import Place, Standing, TurnOrder, Weapon
from gambeson.table.state import Combatant, State


def standing(rule_set: RuleSet, who: Combatant, seconds: int) -> Standing:
    """A stat block that cannot be read is shown with its fault, so that the rest of the fight still opens."""
    game, noted = rule_set.game, conditions_of(rule_set, who, seconds)
    shown = Standing(who.name, who.side, None, [], [], Record(who.block), conditions=noted, hidden=who.hidden)
    try:
        target = target_of(rule_set, who)
        shown.down, shown.tracks = game.down(target), list(game.tracks(target))
        shown.left = {track.name: max(0, track.size - track.harm - track.light) for track in shown.tracks}
        shown.armour = game.combat.worn(target) or _text(who.block.get("armour"))
        shown.condition = [*game.condition(target), *map(condition_text, noted)]
        if who.hidden:
            shown.condition.insert(0, "hidden")
        for name in who.weapons_in_order:
            shown.condition += _counts(rule_set, who, name)
            shown.weapons += _weapon(rule_set, who, name)
    except InputError as fault:
        shown.fault = str(fault)
        shown.condition.append("stat block needs mending")
    return shown


def standings(rule_set: RuleSet, state: State) -> list[Standing]:
    return [standing(rule_set, who, state.seconds) for who in state.combatants]


def conditions_of(rule_set: RuleSet, who: Combatant, seconds: int) -> list[Record]:
    """Each condition's `text`, how much longer it `lasts` at this time, and whether it is `hidden`."""
    turn = rule_set.base.turn_seconds
    return [
        Record(text=text, lasts=until and time_left(until - seconds, turn), hidden=hidden)
        for text, until, hidden in who.conditions
    ]


def condition_text(noted: Record) -> str:
    """`blinded (3 turns)`."""
    return f"{noted.text} ({noted.lasts})" if noted.lasts else noted.text


def _text(value: object) -> str | None:
    return None if value is None else spoken_value(value)


def _counts(rule_set: RuleSet, who: Combatant, weapon: str | None) -> list[str]:
    game, held = rule_set.base, who.holding(rule_set.base, weapon)
    called = value_text(weapon) if weapon in who.spares else weapon or ""  # a spare goes by its gear's name
    return weapon_counts(game, held, called)


def weapon_counts(game: Game, held: Block, called: str) -> list[str]:
    """What has changed in the weapon that is `held`, such as its rounds."""
    return [
        f"{called} {words(name)} {value_text(value)}".strip()
        for name, spec in game.fields.items()
        if (value := held.get(name, spec.default)) != spec.default
        and spec.traits.state
        and goes_with_weapon(game, name)
    ]


def _weapon(rule_set: RuleSet, who: Combatant, name: str | None) -> list[Weapon]:
    game, held = rule_set.game, who.holding(rule_set.base, name)
    if (attacker := attacker_of(rule_set, who, name)) is None:
        return []
    left, full = game.combat.rounds(attacker) or (None, None)
    in_hand = name == weapon_in_use(who.block)
    return [Weapon(name, _text(held.get("weapon")), _text(held.get("ammo")), left, full, in_hand)]


def turn_order(rule_set: RuleSet, state: State, fallen: set[str]) -> TurnOrder:
    """Who has acted in this turn and who is yet to, without the `fallen`."""
    game, sides = rule_set.game, {who.name: who.side for who in state.combatants}
    label = game.order.label if game.order else str
    over, coming, now = list[Place](), list[Place](), state.now
    for number, slot in enumerate(state.order):
        acts = number >= state.acting and slot in now
        if slot.name not in fallen or (acts and slot.name not in state.fallen):
            said = "" if slot.initiative is None else label(slot.initiative)
            place = Place(slot.name, sides[slot.name], slot.initiative, said, acts)
            (over if number < state.acting else coming).append(place)
    return TurnOrder(game.id, state.turn, coming, over)
