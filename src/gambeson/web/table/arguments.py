"""A request for an action as the keywords of the fight's own method, and every fault of its form."""

from functools import partial

from gambeson.errors import GambesonError, InputError
from gambeson.inputs.entries import nested
from gambeson.table.fight import Fight
from gambeson.web.block_forms import block_faults
from gambeson.web.faults import all_faults
from gambeson.web.reading import DICE, LIKE, Values
from gambeson.web.table.commands import KEEPING, ROLLING, actions, command_keywords
from gambeson.web.table.rosters import take_rosters, with_attached

OWN = "own."  # an attack's form names one target's own range `own.NAME.range`


def arguments(fight: Fight, command: str, values: Values) -> Values:
    game, values = fight.rule_set.base, _by_target(values) if command == "attack" else dict(values)
    rosters, attached = take_rosters(values) if command == "add" else ([], {})
    given = command_keywords(command, (KEEPING | actions(game))[command], values)
    if command != "add":
        return ({"rules": {}} if command == "rule" else {}) | given
    if rosters[1:] or (rosters and given.keys() & {"name", LIKE}):
        raise InputError("roster", "is added one at a time, and has its own names.")
    like = given.pop(LIKE, None)
    name = with_attached(game, rosters[0], attached) if rosters else given.pop("name", like)
    if name is None:
        raise InputError("name", "is needed, unless you pick someone from the library.")
    dice = {way: given.pop(way) for way in DICE if way in given}
    return nested(given) | dice | {"name": name, "block": like}


def _by_target(values: Values) -> Values:
    """Each target's own fields go under its name. Any that is nobody's stays, to be refused."""
    values, targets = dict(values), values.get("target")
    own: dict[str, Values] = {str(name): {} for name in targets} if isinstance(targets, list) else {}
    for key in list(values):
        name, _, field = key.removeprefix(OWN).rpartition(".")
        if key.startswith(OWN) and name in own:
            own[name][field] = values.pop(key)
    return values | {"target": own} if any(own.values()) else values


def _fault_in(fight: Fight, command: str, values: Values) -> GambesonError | None:
    try:
        fight.try_out(command, **arguments(fight, command, values))
    except GambesonError as fault:
        return fault
    return None


def _check(fight: Fight, command: str, values: Values) -> None:
    """A fault in a field that several targets have is laid on the first whose value brings it about."""
    if (fault := _fault_in(fight, command, values)) is None:
        return
    suspects = [key for key in values if key.startswith(OWN) and key.endswith(f".{fault.field}")]
    trial = {key: value for key, value in values.items() if key not in suspects}
    for key in [fault.field, *suspects] if suspects else ():
        trial |= {key: values[key]} if key in suspects else {}
        if str(_fault_in(fight, command, trial)) == str(fault):
            raise InputError(key, fault.cause)
    raise fault


def _name_faults(fight: Fight, values: Values) -> list[GambesonError]:
    """Several who join together are numbered, so their name may be taken."""
    try:
        if values.get("name") and not values.get("count"):
            fight.free_name(values["name"], values.get("who"))
    except GambesonError as fault:
        return [fault]
    return []


def form_faults(fight: Fight, command: str, values: Values, first: GambesonError) -> list[GambesonError]:
    """The `first` fault stopped the action. Any others are found by trying it without what was refused."""
    rule_set = fight.rule_set
    if command in ("add", "set"):
        known = command == "set" and isinstance(values.get("who"), str) and fight.knows(values["who"])
        block = fight.status(values["who"]).combatants[0].fields if known else {}
        faults = block_faults(rule_set, block, values, first)
        return (
            faults if any(each.field == "name" for each in faults) else _name_faults(fight, values) + faults
        )
    if command not in (*ROLLING, *rule_set.base.care):
        return [first]
    return all_faults(partial(_check, fight, command), values) or [first]
