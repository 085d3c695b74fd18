"""A ship as its armour and a count of hull damage, which is all that most volleys change."""

from bisect import bisect
from functools import partial
from itertools import product
from math import prod

from gambeson.caches import cached
from gambeson.games.ft.attacker import Attacker
from gambeson.games.ft.damage import Loss
from gambeson.games.ft.firing import firing
from gambeson.games.ft.notation import added
from gambeson.games.ft.ship import Boxes, Ship
from gambeson.model.shortcuts import Hull
from gambeson.model.volley import Blow

_MOST_ARMOURS = 100  # states; a shell with more is followed die by die


def hull_of(ship: Ship, attacker: Attacker, series: bool) -> Hull | None:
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
