"""Which weapons bear, which are ready, and what firing uses up."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.games.ft.attacker import Attacker, Distance, Orders
from gambeson.games.ft.battery import Mount
from gambeson.games.ft.notation import added, count_of
from gambeson.games.ft.systems import FIRE_CONTROL, magazine_label
from gambeson.games.ft.weapons import Weapon


class Firing(NamedTuple):
    """`number` weapons of one mount, with the dice and the band that the range gives them."""

    mount: Mount
    weapon: Weapon
    number: int
    band: int
    dice: int
    held: str  # why none fires, if none does


def band_of(distance: Distance, width: Distance) -> int:
    """Counted from 0. The edge of a band belongs to the nearer one."""
    return max(0, -(-distance // width) - 1)


def reach(weapon: Weapon, distance: Distance, orders: Orders) -> tuple[int, int]:
    """The range band, and the dice that the weapon has there: none if it is out of range."""
    dice, width = weapon.dice_by_band(), weapon.band
    if weapon.family == "heavy-beam":
        band = distance // width  # only a full band counts
        return band, dice[0] if band < 6 else 0
    longer = weapon.repriced == "torpedo" and orders.torpedo_range != 100
    band = band_of(distance, Fraction(width * orders.torpedo_range, 100) if longer else width)
    if weapon.blast:
        step = band_of(orders.burst, weapon.blast)
        return band, dice[step] if band == 0 and step < len(dice) else 0
    if band >= len(weapon.needs_by_band() or dice) or distance < weapon.nearest:
        return band, 0
    return band, dice[min(band, len(dice) - 1)]


def group_sizes(attacker: Attacker, mount: Mount) -> list[int]:
    """The fighters in each group that is in flight. Groups of one kind share their losses evenly."""
    left = mount.fighters - count_of(attacker.attacker_fighters_lost, mount.label)
    away = count_of(attacker.attacker_lost, mount.label) + count_of(attacker.attacker_aboard, mount.label)
    return [
        size
        for group in range(mount.number - away)
        if (size := left // mount.number + (group < left % mount.number))
    ]


def salvoes_left(attacker: Attacker) -> list[int]:
    """In each magazine. One that is knocked out gives none."""
    left = list(attacker.orders.magazines)
    for mount in attacker.battery.mounts if left else ():
        if mount.weapon.supply == "magazine":
            left[magazine_of(mount, left)] -= count_of(attacker.spent, mount.label)
    return [
        0 if count_of(attacker.attacker_lost, magazine_label(place, len(left))) else max(0, salvoes)
        for place, salvoes in enumerate(left, 1)
    ]


def magazine_of(mount: Mount, magazines: Sequence[int]) -> int:
    return min(max(1, mount.magazine), len(magazines)) - 1


def controls_working(attacker: Attacker) -> int | None:
    controls = attacker.orders.fire_controls
    return None if controls is None else max(0, controls - count_of(attacker.attacker_lost, FIRE_CONTROL))


def control_of(weapon: Weapon, orders: Orders) -> str:
    """Weapons with the same answer share one fire control at one target. Markers keep none tied up."""
    if weapon.quarry:
        return ""
    if weapon.family == "needle":
        return "needles"
    return "torpedoes" if orders.torpedo_control and weapon.repriced == "torpedo" else "guns"


@cached(4096)
def firing(attacker: Attacker) -> tuple[Firing, ...]:
    """Each mount that is told to fire, and how many of its weapons can."""
    orders = attacker.orders
    if orders.range is None:
        raise InputError("range", "is needed: the MU to the target, such as 10.")
    allowed, salvoes, controls = dict(orders.only or ()), salvoes_left(attacker), controls_working(attacker)
    controlled: set[str] = set()
    found = []
    for mount in attacker.battery.mounts:
        weapon = mount.weapon
        key = mount.label if mount.label in allowed else weapon.name
        if orders.only and not allowed.get(key):
            continue
        weapon = orders.pulser if orders.pulser and weapon.name == "pulser" else weapon
        band, dice = reach(weapon, orders.range, orders)
        ready, held = _ready(attacker, mount)
        loaded = weapon.supply == "magazine" and bool(salvoes)
        if loaded and not held and not (ready := min(ready, salvoes[magazine_of(mount, salvoes)])):
            held = "no salvoes left"
        control = control_of(weapon, orders)
        if not dice:
            held = "out of range"
        elif orders.arcs and mount.arcs and not set(orders.arcs) & set(mount.arcs):
            held = "out of arc"
        elif not weapon.against_ships:
            held = "cannot attack ships"
        elif not held and not weapon.endurance:
            if attacker.attacker_shrouded:
                held = "under the shroud"
            elif controls is not None and max(1, len((controlled | {control}) - {""})) > controls:
                held = "no fire control"
            else:
                controlled.add(control)
        number = 0 if held else min(ready, allowed.get(key, ready))
        if orders.only:
            allowed[key] -= number
        if loaded:
            salvoes[magazine_of(mount, salvoes)] -= number
        found.append(Firing(mount, weapon, number, band, dice, held))
    return tuple(found)


def _ready(attacker: Attacker, mount: Mount) -> tuple[int, str]:
    """How many of a mount's weapons can fire, or why none can."""
    label, weapon, spent = mount.label, mount.weapon, count_of(attacker.spent, mount.label)
    ready = mount.number - count_of(attacker.attacker_lost, label)
    if ready <= 0:
        return 0, "knocked out"
    if weapon.endurance:
        if not (groups := len(group_sizes(attacker, mount))):
            return 0, "aboard" if count_of(attacker.attacker_aboard, label) else "shot down"
        if (ready := min(ready, groups, mount.number * weapon.endurance - spent)) <= 0:
            return 0, "out of endurance"
    if weapon.supply == "one-shot":  # being spent, these are already out of the count for this turn
        return (ready - spent, "") if ready > spent else (0, "spent")
    if weapon.recharge:  # and so are these
        ready -= sum(many for waiting, many in attacker.recharging if waiting.partition(":")[0] == label)
        return (ready, "") if ready > 0 else (0, "recharging")
    if (ready := ready - count_of(attacker.attacker_used, label)) <= 0:
        return 0, "used in defence"
    ready -= count_of(attacker.fired, label)
    return (ready, "") if ready > 0 else (0, "already fired this turn")


def fire(attacker: Attacker, effect: object, notes: Notes) -> Attacker:
    spent, recharging = [], []
    for mount, weapon, number, *_ in firing(attacker):
        counted = weapon.supply == "magazine" and attacker.orders.magazines
        if number and (weapon.supply == "one-shot" or counted or weapon.endurance):
            spent.append((mount.label, number))
        if number and weapon.recharge:
            recharging.append((f"{mount.label}:{weapon.recharge + 1}", number))
    if not spent and not recharging:
        return attacker
    return attacker._replace(
        spent=added(attacker.spent, spent), recharging=added(attacker.recharging, recharging)
    )


def recover(attacker: Attacker) -> Attacker:
    """The end of a turn frees every weapon, and brings each that is recharging one turn nearer."""
    if not (attacker.recharging or attacker.fired or attacker.attacker_used):
        return attacker
    waits = [(waiting.split(":"), number) for waiting, number in attacker.recharging]
    left = [(f"{label}:{int(turns) - 1}", number) for (label, turns), number in waits if turns != "1"]
    return attacker._replace(recharging=added((), left), fired=(), attacker_used=())
