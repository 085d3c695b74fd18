"""Fighters against fighters: both groups fire at once, a point defence die for each fighter."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.ft.battery import Mount
from gambeson.games.ft.firing import group_sizes
from gambeson.games.ft.notation import added, count_of
from gambeson.games.ft.point_defence import KILLS, SIX
from gambeson.model.fields import Fields, field
from gambeson.model.fighter import Fighter
from gambeson.model.wording import value_text
from gambeson.names import choose

DOGFIGHT = Rule("Dogfight", "base")


class Dogfight(Fields):
    group: str | None = field(None, "Its group, if it has several kinds.", example="interceptor-group")
    against: str | None = field(None, "The other's group, if it has several kinds.", example="fighter-group")


class Group(NamedTuple):
    mount: Mount
    size: int
    exhausted: bool


def dogfight(who: Fighter, by: Fighter | None, fields: Dogfight, dice: Dice) -> tuple[Fighter, Fighter]:
    if by is None or by is who:
        raise InputError("by", "is needed: the ship whose fighters are the other side of the dogfight.")
    ours, theirs = _group(who, "group", fields.group), _group(by, "against", fields.against)
    dealt, taken = _kills("group", ours, theirs, dice), _kills("against", theirs, ours, dice)
    return _after(who, ours, taken), _after(by, theirs, dealt)


def _group(fighter: Fighter, field_name: str, name: str | None) -> Group:
    attacker = fighter.attacker
    mounts = attacker.battery.mounts if attacker else ()
    flying = {mount.label: mount for mount in mounts if group_sizes(attacker, mount)}
    if not flying:
        raise InputError(field_name, "that ship has no fighters.")
    if name is None and len(flying) > 1:
        raise InputError(field_name, f"is needed. Choose from {', '.join(map(value_text, flying))}.")
    mount = flying[choose(field_name, name or next(iter(flying)), flying, "a group of that ship", value_text)]
    exhausted = count_of(attacker.spent, mount.label) >= mount.number * (mount.weapon.endurance or 0)
    return Group(mount, group_sizes(attacker, mount)[0], exhausted)


def _kills(roll: str, group: Group, enemy: Group, dice: Dice) -> int:
    """Interceptors add 1 to each die. Attack and torpedo fighters, and the exhausted, kill only on a 6."""
    weapon = group.mount.weapon
    faces, reroll = KILLS[enemy.mount.weapon.quarry or "fighter"]["pds"]
    if group.exhausted or weapon.dogfight == "poor":
        faces, reroll = SIX, ()
    bonus, kills = weapon.dogfight == "good", 0
    for _ in range(group.size):
        face = dice.total(roll, 1)
        kills += faces[min(6, face + bonus) - 1]
        while face == 6 and reroll:
            face = dice.total(f"{roll}.reroll", 1)
            kills += reroll[min(6, face + bonus) - 1]
    kills = min(kills, enemy.size)
    dice.note(DOGFIGHT, "{:name} of {} shoots down {} of {}", weapon.name, group.size, kills, enemy.size)
    return kills


def _after(fighter: Fighter, group: Group, lost: int) -> Fighter:
    """A torpedo group's endurance is its one attack, which a dogfight does not use."""
    ship, label = fighter.target, group.mount.label
    tired = not (group.exhausted or group.mount.weapon.face_damage)
    spent = added(ship.target_spent, [(label, int(tired))])
    return Fighter(
        fighter.attacker,
        ship._replace(target_spent=spent, fighters_lost=added(ship.fighters_lost, [(label, lost)])),
    )
