"""A threshold check as independent rolls, one for each kind of system that a fight reads."""

from bisect import bisect

from gambeson.dice.dice import Dice
from gambeson.games.ft.attacker import Attacker
from gambeson.games.ft.firing import magazine_of
from gambeson.games.ft.notation import count_of
from gambeson.games.ft.ship import Boxes, Build, Feed, Ship, working
from gambeson.games.ft.systems import FIRE_CONTROL, PDS, System, magazine_label
from gambeson.games.ft.thresholds import after_volley, fails_on, failures
from gambeson.model.shortcuts import Check

_NEVER = 7  # what a system fails on when there is no check


def feeds(own: Attacker, build: Build) -> tuple[Feed, ...]:
    """The fire controls and magazines without which some of the ship's weapons are useless."""
    armament = {each.label: each.number for each in build.armament}
    mounts, loads, found = own.battery.mounts, own.orders.magazines, []
    if armament.get(FIRE_CONTROL, -1) == own.orders.fire_controls:
        aimed = [each.label for each in mounts if each.label in armament and not each.weapon.endurance]
        found.append(Feed(FIRE_CONTROL, tuple(aimed), None))
    for place, load in enumerate(loads):
        label = magazine_label(place + 1, len(loads))
        fed = [m for m in mounts if m.weapon.supply == "magazine" and magazine_of(m, loads) == place]
        if label in armament and all(armament.get(each.label) == each.number for each in fed):
            found.append(Feed(label, tuple(each.label for each in fed), load))
    return tuple(found)


def _due(ship: Ship) -> int:
    finished = bisect(ship.build.row_ends, ship.boxes.hull_damage)
    return 0 if finished == ship.checked else finished


def _rolls(ship: Ship, finished: int) -> list[tuple[object, ...]]:
    """The usual check on a ship that has none of these systems left, and then a roll for each of them."""
    build = ship.build
    need = fails_on(ship.checked, finished, len(build.rows)) or _NEVER
    bare = _with_working(ship, dict.fromkeys(build.fighting, 0))
    bare = Ship(build, Boxes((), build.row_ends[finished - 1], None), *bare[2:])
    return [
        (after_volley, bare),
        *[(_survivors, each, working(ship, each), need) for each in build.fighting.values()],
    ]


def _survivors(system: System, number: int, need: int, dice: Dice) -> int:
    return number and number - failures(system, number, need, dice)


def _join(ship: Ship, *survivors: int) -> Ship:
    """Whatever can never fire again counts as lost, so that ships which fight alike are one."""
    left = dict(zip(ship.build.fighting, survivors, strict=True))
    for label, weapons, salvoes in ship.build.feeds:
        if salvoes is not None and (
            not (left[label] and any(left[each] for each in weapons))
            or sum([count_of(ship.target_spent, each) for each in weapons]) >= salvoes
        ):
            left[label] = 0
            ship = ship._replace(target_spent=tuple([n for n in ship.target_spent if n[0] not in weapons]))
        if not left[label]:
            left.update(dict.fromkeys(weapons, 0))
    return _with_working(ship, left)


def _with_working(ship: Ship, left: dict[str, int]) -> Ship:
    lost = [each for each in ship.lost if each[0] not in left]
    for label, (_, number, kind, _) in ship.build.fighting.items():
        spent = count_of(ship.target_spent, label) if kind == "one-shot" else 0
        if label != PDS and (gone := number - spent - left[label]) > 0:
            lost.append((label, gone))
    return ship._replace(pds=left.get(PDS, ship.pds), lost=tuple(sorted(lost)))


CHECK = Check(_due, _rolls, _join)
