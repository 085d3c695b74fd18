"""What odds may leave out: the threshold rolls of systems that nothing later reads, and the box within a row."""

from bisect import bisect
from collections.abc import Collection, Hashable
from dataclasses import replace
from itertools import groupby
from math import ceil

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes
from gambeson.games.ft.attacker import Attacker, Distance
from gambeson.games.ft.firing import Firing, firing, reach
from gambeson.games.ft.groups import firing_groups
from gambeson.games.ft.notation import ARCS
from gambeson.games.ft.point_defence import Interception, ready_guards
from gambeson.games.ft.quick_check import CHECK, feeds
from gambeson.games.ft.quick_hull import hull_of
from gambeson.games.ft.ship import Ship, screen_levels, working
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
from gambeson.model.shortcuts import DUEL, SERIES, Shortcuts, Stage, VolleyReads
from gambeson.model.volley import Volley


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


def _fire_reads(attacker: Attacker, notes: Notes) -> Hashable:
    return attacker.orders, notes.once(firing_groups, attacker)


def _settles(volley: Volley) -> bool:
    return any(isinstance(shot.plan, Interception) or shot.plan.system for shot in volley.shots)


def _defence_reads(ship: Ship) -> Hashable:
    return ship.build, ship.integral, screen_levels(ship), ready_guards(ship)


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
    hull=hull_of,
    volleys=VolleyReads(_fire_reads, _defence_reads, _settles),
    stays_down=lambda ship: True,
)
