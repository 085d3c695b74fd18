"""The spans of range within which a ship's weapons fire alike, so that a game master can tap one."""

from collections.abc import Collection
from fractions import Fraction
from itertools import groupby, pairwise

from gambeson.games.ft.attacker import Attacker
from gambeson.games.ft.firing import reach
from gambeson.model.combat import Band, Bands

_MOST_BANDS = 20  # of one weapon
_FARTHEST = 1000  # that the range field takes


def range_bands(attackers: Collection[Attacker]) -> Bands:
    armed = {
        (weapon, each.orders._replace(burst=0))
        for each in attackers
        for weapon in (*(mount.weapon for mount in each.battery.mounts), each.orders.pulser)
        if weapon and weapon.against_ships
    }
    steps = {
        weapon.band * Fraction(share, 100)
        for weapon, orders in armed
        for share in (100, orders.torpedo_range)
    }
    edges = {step * number for step in steps for number in range(_MOST_BANDS + 1)}
    edges |= {Fraction(weapon.nearest) for weapon, _ in armed}

    def firing(span: tuple[Fraction, Fraction]) -> list[tuple[int, int] | None]:
        reaches = (reach(weapon, (span[0] + span[1]) / 2, orders) for weapon, orders in armed)
        return [(band, dice) if dice else None for band, dice in reaches]

    # An edge is a span of its own, since it belongs to the nearer band of some weapons and the farther of others.
    between = pairwise(sorted(edge for edge in edges if edge <= _FARTHEST))
    spans = [span for near, far in between for span in ((near, far), (far, far))]
    found, unbroken = [], True
    for fired, alike in groupby(spans, firing):
        if any(fired):
            found.append(_band(list(alike), unbroken))
        unbroken = any(fired)
    return Bands("range", found)


def _band(spans: list[tuple[Fraction, Fraction]], unbroken: bool) -> Band:
    """`unbroken` says that it follows on from the band before."""
    near, far = float(spans[0][0]), float(spans[-1][1])
    has_near, has_far = (first == last for first, last in (spans[0], spans[-1]))
    if near == far:
        return Band(far, f"exactly {far:g}")
    if has_far:
        return Band(far, f"up to {far:g}" if unbroken else f"{near:g} to {far:g}")
    return Band(
        near if has_near else (near + far) / 2, f"under {far:g}" if unbroken else f"{near:g} to under {far:g}"
    )
