"""What odds may leave out: the threshold rolls of systems that nothing later reads, and the box within a row."""

from bisect import bisect
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import groupby, product
from math import ceil, prod

from gambeson.caches import cached
from gambeson.dice.dice import Dice
from gambeson.games.ft.attacker import Attacker, Distance
from gambeson.games.ft.damage import Loss
from gambeson.games.ft.firing import Firing, firing, reach
from gambeson.games.ft.notation import ARCS, added
from gambeson.games.ft.quick_check import CHECK, feeds
from gambeson.games.ft.ship import Boxes, Ship, working
from gambeson.games.ft.systems import PDS, SHROUD, System
from gambeson.games.ft.thresholds import (
    MEASURES,
    check_armament,
    check_defences,
    check_others,
    fails_on,
    failures,
    weapons_lost,
)
from gambeson.model.fighter import Fighter
from gambeson.model.shortcuts import DUEL, SERIES, Hull, Shortcuts, Stage
from gambeson.model.volley import Blow, Volley

_MOST_ARMOURS = 100  # states; a shell with more is followed die by die


def _unchecked(ship: Ship, need: int, dice: Dice) -> Ship:
    return ship


def _systems(ship: Ship) -> tuple[object, ...]:
    """All of its state but its boxes."""
    return ship[2:]


def _trimmed(ship: Ship, own: Attacker | None, enemies: Collection[Attacker]) -> Ship:
    """Point defence matters only against markers and fighters, and a weapon only if it can reach."""
    build = ship.build
    if build.guards and not any(mount.weapon.quarry for each in enemies for mount in each.battery.mounts):
        build = replace(build, guards=())
    idle = [SHROUD] if SHROUD in build.numbers and not ship.shrouded else []
    if own and own.orders.range is not None:
        idle += [each.mount.label for each in firing(own) if each.held in ("out of range", "out of arc")]
    if idle:
        build = replace(build, idle=tuple(idle))
    if own:
        # A lone enemy fires once a turn, and a PDS has no other use.
        lone = len(enemies) == 1 and all(guard.system.label == PDS for guard in build.guards)
        build = replace(build, feeds=feeds(own, build), marks_defence=not lone)
    return ship if build is ship.build else ship._replace(build=build)


def _simplified(fighter: Fighter, enemies: Collection[Attacker]) -> Fighter:
    own, ship = _pooled(fighter, enemies)
    return Fighter(own and _banded(own), ship)


def _banded(own: Attacker) -> Attacker:
    """At the least whole range that leaves each weapon in its band, so that ranges which fire alike are one."""
    orders = own.orders
    if orders.range is None:
        return own
    weapons = {*(mount.weapon for mount in own.battery.mounts), orders.pulser} - {None}

    def reaches(distance: Distance) -> list[object]:
        return [found if (found := reach(each, distance, orders))[1] else None for each in weapons if each]

    least, now = orders.range, reaches(orders.range)
    for whole in range(ceil(least), -1, -1):
        if reaches(whole) != now:
            break
        least = whole
    return own._replace(orders=orders._replace(range=least))


def _pooled(fighter: Fighter, enemies: Collection[Attacker]) -> Fighter:
    """Neighbouring mounts of one weapon that all bear become one: it matters only how many of them are lost."""
    own, ship = fighter
    if not own or own.orders.range is None or own.orders.only or any(e.orders.needle_target for e in enemies):
        return fighter
    systems = {each.label: each for each in ship.build.systems}
    singled_out = {label for label, _ in (*ship.lost, *own.spent, *own.fired)}
    singled_out |= {each.label for each in ship.build.defences}

    def kind(each: Firing) -> object:
        label, weapon, number, _, magazine = each.mount
        plain = weapon.supply != "one-shot" and not (weapon.recharge or weapon.endurance or each.held)
        whole = label in systems and systems[label].number == number and label not in singled_out
        return (weapon, magazine) if plain and whole else label

    mounts = []
    for _, same in groupby(firing(own), kind):
        # The narrowest stands for them all, so that an answer still says what it assumes about arcs.
        first, *rest = sorted((each.mount for each in same), key=lambda mount: len(mount.arcs or ARCS))
        mounts.append(first._replace(number=first.number + sum(each.number for each in rest)))
        for each in rest:
            del systems[each.label]
            systems[first.label] = systems[first.label]._replace(number=mounts[-1].number)
    build = replace(ship.build, systems=tuple(systems.values()))
    return Fighter(
        own._replace(battery=replace(own.battery, mounts=tuple(mounts))), ship._replace(build=build)
    )


def _weapons_lost(before: Ship, after: Ship, dice: Dice) -> int:
    """Rolls for the weapons that were left unchecked, counting them without listing which."""
    lost = weapons_lost(before, after, dice)
    need = fails_on(before.checked, after.checked, len(after.build.rows))
    if not need:
        return lost
    unchecked = [each for each in after.build.weapons if each not in after.build.defences]
    if not unchecked:
        return lost
    return lost + dice.run(_count, tuple([(each, working(after, each)) for each in unchecked]), need)


def _count(weapons: tuple[tuple[System, int], ...], need: int, dice: Dice) -> int:
    if len(weapons) > 1:
        half = len(weapons) // 2
        return dice.run(_count, weapons[:half], need) + dice.run(_count, weapons[half:], need)
    return sum(failures(system, number, need, dice) for system, number in weapons if number)


def _hull(ship: Ship, attacker: Attacker, series: bool) -> Hull | None:
    """None for one volley with a needle, whose hit on a system shows in the measures."""
    armour, damage, _, _ = ship.boxes
    ends = tuple(dict.fromkeys([end - damage for end in ship.build.row_ends if end > damage]))
    needles = attacker.orders.needle_target
    if not ends or (needles and not series):
        return None
    shot_at = series and (ship.build.guards or attacker.orders.shot_down)
    losses = needles or (shot_at and any(mount.weapon.endurance for mount in attacker.battery.mounts))
    armours = _armours(armour) if prod([boxes + 1 for boxes in armour]) <= _MOST_ARMOURS else ()
    own, is_loss = Boxes(armour, 0, None), _is_loss if losses else None
    return Hull(own, armours, _split, partial(_join, damage), ends, "hull_damage", _grounded, is_loss)


def _grounded(attacker: Attacker) -> Attacker:
    """Fighters that will never attack again count as all shot down."""
    spent, lost = dict(attacker.spent), dict(attacker.attacker_fighters_lost)
    for mount, weapon, *_, held in firing(attacker):
        if weapon.endurance and held in ("shot down", "out of endurance"):
            spent[mount.label], lost[mount.label] = 0, mount.fighters
    return attacker._replace(spent=added((), spent.items()), attacker_fighters_lost=added((), lost.items()))


def _is_loss(blow: Blow) -> bool:
    return isinstance(blow.how, Loss)


@cached(256)
def _armours(armour: tuple[int, ...]) -> tuple[Boxes, ...]:
    return tuple([Boxes(left, 0, None) for left in product(*[range(boxes, -1, -1) for boxes in armour])])


def _split(boxes: Boxes) -> tuple[Boxes, int]:
    return Boxes(boxes.armour, 0, None), boxes.hull_damage


def _join(had: int, ship: Ship, armour: Boxes, checked: int, damage: int) -> Ship:
    boxes = Boxes(armour.armour, had + damage, ship.boxes.hull, armour.losses)
    rows = bisect(ship.build.row_ends, had + checked)
    return Ship(ship.build, boxes, ship.integral, ship.screens, ship.pds, rows, *ship[6:])


SHORTCUTS: Shortcuts[Attacker, Ship, Volley] = Shortcuts(
    stages={
        check_defences: Stage({SERIES, "weapons_lost"}, _unchecked),
        check_armament: Stage({DUEL}, _unchecked),
        check_others: Stage((), _unchecked),
    },
    after={"weapons_lost": _weapons_lost},
    after_reads=dict.fromkeys(MEASURES, _systems) | {"hull_damage": lambda ship: ship.boxes.hull_damage},
    check_reads=lambda ship: (ship.build, bisect(ship.build.row_ends, ship.boxes.hull_damage), ship[2:]),
    check=CHECK,
    trim=_trimmed,
    simplify=_simplified,
    hull=_hull,
    stays_down=lambda ship: True,
)
