"""What happens to a combatant outside an attack: care, harm with no attacker, and conditions."""

from collections.abc import Mapping

from gambeson.errors import InputError, LimitError
from gambeson.inputs.conditions import MOST_CONDITIONS
from gambeson.inputs.fighters import blamed_on
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import specs, spelled, validate
from gambeson.model.fighter import Fighter
from gambeson.model.game import Game
from gambeson.model.wording import listed
from gambeson.names import choose, meant, short_name, spoken_value
from gambeson.table.choosing import Names, chosen, everyone
from gambeson.table.durations import read_duration, time_left
from gambeson.table.play import Play, use_set
from gambeson.table.state import Condition, names_of


def care_title(game: Game, action: str) -> str:
    return game.care[action].title or action.capitalize()


def care(
    play: Play, action: str, name: object, by: object, using: object, values: Mapping[str, object]
) -> str:
    """Play one of the game's own actions, such as `heal`, on `name`. `by` names any helper."""
    action = choose("action", action, play.game.care, f"an action in {play.game.id}")
    who, helper = play.state.find("who", name), None if by is None else play.state.find("by", by)
    for each in filter(None, (who, helper)):
        play.involve(each)
    using = None if using is None else who.weapon_meant(using)
    rule = play.game.care[action]
    fields = validate(rule.fields, values, f"a field of {action}")
    before = play.bystander(who, using), play.bystander(helper) if helper else None
    after = rule.run(*before, fields, play.dice)
    if helper and before[1] and after[1]:
        play.keep(helper, before[1], after[1])
    play.keep(who, before[0], after[0], using)
    weapon = "" if using is None else f" ({using})"
    return f"{care_title(play.game, action)}: {who.name}{weapon}" + (f", by {helper.name}" if helper else "")


def harm(play: Play, names: Names, values: Mapping[str, object]) -> str:
    """Harm each of those named, by the game's rule for harm with no attacker."""
    rule = play.game.combat.harm
    if rule is None:
        raise InputError(None, f"{play.game.title} has no rule for harm without an attacker. {use_set()}.")
    victims, known = chosen(play, "who", names), specs(rule.fields)
    given = spelled(values, known, "a field of harm")
    for who, own in victims:
        fields = validate(rule.fields, given | spelled(own, known, "a field of harm"))
        before, reading = play.bystander(who), Reading(play.rule_set)
        with play.dice.owned(who.name if len(victims) > 1 else ""), blamed_on(who.name):
            play.keep(
                who, before, Fighter(before.attacker, rule.run(before.target, fields, reading, play.dice))
            )
        play.dice.add_remarks(reading.remarks)
    said = [spoken_value(v) if name == "amount" else listed({name: v}) for name, v in given.items()]
    return f"Harm: {names_of(who for who, _ in victims)}" + (f" ({', '.join(said)})" if said else "")


def condition(play: Play, names: Names, text: object, lasts: object, hidden: bool) -> str:
    """Note a condition. One with the same text gives way to it."""
    bearers, new = everyone(play, "who", names), read_condition(play, text, lasts, hidden)
    for who in bearers:
        who.conditions = [*(each for each in who.conditions if not meant(each.text, [new.text])), new]
        if len(who.conditions) > MOST_CONDITIONS:
            raise LimitError("text", f"{who.name} already has {MOST_CONDITIONS} conditions.")
    line = f"{names_of(bearers)}: {new.text}"
    if new.until is None:
        return line
    return f"{line} for {time_left(new.until - play.state.seconds, play.game.turn_seconds)}"


def read_condition(play: Play, text: object, lasts: object, hidden: bool) -> Condition:
    """A condition that starts now and `lasts` for a time, or until it is cleared."""
    until = (
        None if lasts is None else play.state.seconds + read_duration(lasts, play.game.turn_seconds, "lasts")
    )
    return Condition(short_name("text", text), until, hidden)


def clear(play: Play, names: Names, text: object) -> str:
    """End the condition that has this text, for each of those named."""
    bearers = everyone(play, "who", names)
    held = {each.text: each for who in bearers for each in who.conditions}
    if not held:
        raise InputError("text", f"there is no condition to clear. {use_set()} for what the rules track.")
    gone = choose("text", str(text), held, "a condition here")
    for who in bearers:
        who.conditions = [each for each in who.conditions if not meant(each.text, [gone])]
    play.hidden |= held[gone].hidden
    return f"{names_of(bearers)}: {gone} ends"
