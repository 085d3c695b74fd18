"""What odds may leave out: the threshold rolls of systems that nothing later reads."""

from collections.abc import Collection
from dataclasses import replace

from gambeson.dice.dice import Dice
from gambeson.games.ft.attacker import Attacker
from gambeson.games.ft.firing import firing
from gambeson.games.ft.ship import Ship, working
from gambeson.games.ft.systems import System
from gambeson.games.ft.thresholds import (
    check_armament,
    check_defences,
    check_others,
    fails_on,
    failures,
    weapons_lost,
)
from gambeson.model.shortcuts import DUEL, SERIES, Shortcuts, Stage
from gambeson.model.volley import Volley


def _unchecked(ship: Ship, need: int, dice: Dice) -> Ship:
    return ship


def _trimmed(ship: Ship, own: Attacker | None, enemies: Collection[Attacker]) -> Ship:
    """Point defence matters only against markers and fighters, and a weapon only if it can reach."""
    build = ship.build
    if build.guards and not any(mount.weapon.quarry for each in enemies for mount in each.battery.mounts):
        build = replace(build, guards=())
    if own and own.orders.range is not None:
        idle = [each.mount.label for each in firing(own) if each.held in ("out of range", "out of arc")]
        build = replace(build, idle=tuple(idle))
    return ship if build is ship.build else ship._replace(build=build)


def _weapons_lost(before: Ship, after: Ship, dice: Dice) -> int:
    """Rolls for the weapons that were left unchecked, counting them without listing which."""
    lost = weapons_lost(before, after, dice)
    need = fails_on(before.checked, after.checked, len(after.build.rows))
    if not need:
        return lost
    unchecked = [each for each in after.build.weapons if each not in after.build.defences]
    return lost + dice.run(_count, tuple([(each, working(after, each)) for each in unchecked]), need)


def _count(weapons: tuple[tuple[System, int], ...], need: int, dice: Dice) -> int:
    if len(weapons) > 1:
        half = len(weapons) // 2
        return dice.run(_count, weapons[:half], need) + dice.run(_count, weapons[half:], need)
    return sum(failures(system, number, need, dice) for system, number in weapons if number)


SHORTCUTS: Shortcuts[Attacker, Ship, Volley] = Shortcuts(
    stages={
        check_defences: Stage({SERIES, "weapons_lost"}, _unchecked),
        check_armament: Stage({DUEL}, _unchecked),
        check_others: Stage((), _unchecked),
    },
    after={"weapons_lost": _weapons_lost},
    trim=_trimmed,
    plan_ignores_boxes=True,
    stays_down=lambda ship: True,
)
