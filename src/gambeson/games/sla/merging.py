"""One target to stand for all that will go down alike, so that long fights stay exact.

Only what cannot change the moment at which the target drops is forgotten. What a blow does is asked of the
rules; when a track is full must agree with `out_of_action`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.dice.notes import Notes
from gambeson.games.sla.attacker import Attacker, Kit
from gambeson.games.sla.body import UNHURT, UNKNOWN, Body, Pool, Sheet, down
from gambeson.games.sla.injury import passed_on
from gambeson.games.sla.penetration import impact, strike
from gambeson.games.sla.places import LIMBS, TOTAL
from gambeson.model.shortcuts import Parts

Place = tuple[Pool, int]  # its harm, and the ID that its armour has left
Core = tuple[Pool, int, int]  # Total Hits, Wounds, and the Turns since the last bleeding
BLANK: Place = (UNHURT, UNKNOWN)


class Exposure(NamedTuple):
    """What this attacker's blows do to one place while its armour lasts."""

    place: int
    size: int
    limb: bool
    blunt_matters: bool  # a full blunt track drops the target, or sends lethal damage on to Total Hits
    ad: int  # 0 if losing the armour would change nothing
    lethal: int  # of each blow, as it reaches Total Hits
    blunt: int


@cached(256)
def _exposures(kit: Kit, sheet: Sheet) -> tuple[list[Exposure], list[list[int]]]:
    """Each place that can be hit, and the groups of limbs that can be swapped for one another."""
    found, twins = [], dict[tuple[int, int, int], list[int]]()
    quiet = Notes()
    for place, top, below in zip(kit.aim.places, kit.aim.faces, (0, *kit.aim.faces), strict=False):
        size, limb = sheet.sizes[place], place in LIMBS
        armoured, bare = (
            strike(place, impact(kit.ratings, pv, sheet, quiet), quiet) for pv in (sheet.pvs[place], 0)
        )
        ad = armoured.ad if armoured != bare and sheet.rules.wear else 0
        lethal, blunt = passed_on(sheet, place, armoured.lethal, armoured.blunt, turned=0, notes=quiet)
        carried, _ = passed_on(sheet, place, lethal=0, blunt=1, turned=1, notes=quiet)
        found.append(Exposure(place, size, limb, carried > 0 or not limb, ad, lethal, blunt))
        if limb:
            twins.setdefault((size, sheet.pvs[place], top - below), []).append(place)
    return found, [group for group in twins.values() if len(group) > 1]


def merge(body: Body, attacker: Attacker) -> Body:
    sheet = body.sheet
    exposures, twins = _exposures(attacker.kit, sheet)
    ids = [UNKNOWN] * TOTAL
    if sheet.regen:
        # Healing reaches every location in a set order, and can undo any amount of harm.
        for each in exposures:
            if each.ad or not body.ids[each.place]:
                ids[each.place] = body.ids[each.place]
        return body._replace(pools=body.pools if sheet.shared_track else _limbs_pooled(body), ids=tuple(ids))

    total = body.pools[TOTAL]
    places = [BLANK] * TOTAL
    for each in exposures:
        places[each.place] = _merged(sheet, each, total, body.pools[each.place], body.ids[each.place])
    for group in twins:
        for place, state in zip(group, sorted([places[each] for each in group]), strict=True):
            places[place] = state
    pools, left = zip(*places, strict=True)
    return Body(sheet, (*pools, total), left, body.wounds, body.bleed_clock)


def _limbs_pooled(body: Body) -> tuple[Pool, ...]:
    """The limbs' lethal damage only uses up healing, so it is all put on the first."""
    pools, lethal = list(body.pools), sum([body.pools[limb].lethal for limb in LIMBS])
    for limb in LIMBS:
        pools[limb], lethal = Pool(lethal, pools[limb].blunt), 0
    return tuple(pools)


def _merged(sheet: Sheet, exposure: Exposure, total: Pool, pool: Pool, left: int) -> Place:
    _, size, limb, blunt_matters, ad, lethal_blow, blunt_blow = exposure
    shared = sheet.shared_track
    lethal_room = sheet.sizes[TOTAL] - total.lethal - (total.blunt if shared else 0)
    blunt_room = lethal_room if shared else sheet.sizes[TOTAL] - total.blunt
    lethal, blunt = (0, pool.lethal + pool.blunt) if shared else (pool.lethal, pool.blunt)
    # A track that cannot fill before Total Hits does is as good as empty.
    fills_first = blunt_matters and size - blunt < blunt_room
    if not fills_first:
        blunt = 0
    if limb or size - lethal >= lethal_room:
        lethal = 0
    if left > 0:
        # Armour that will outlast its wearer is as good as armour that never wears.
        if lethal_blow:
            blow, room = lethal_blow, lethal_room if limb else min(lethal_room, size - lethal)
        elif limb:
            blow, room = blunt_blow, size - blunt + lethal_room if fills_first else blunt_room
        else:
            blow, room = blunt_blow, min(blunt_room, size - blunt)
        if not ad or -(-left // ad) * blow >= room:
            left = UNKNOWN
    return Pool(lethal, blunt) if lethal or blunt else UNHURT, left


def capacity(body: Body, attacker: Attacker) -> int | None:
    """Blunt damage simply adds up, if it is aimed at a critical place whose armour will outlast its wearer."""
    sheet, kit = body.sheet, attacker.kit
    if len(kit.aim.places) > 1 or kit.clip or body.wounds or sheet.regen or down(body):
        return None
    (hit,), _ = _exposures(kit, sheet)
    left, ad = body.ids[hit.place], kit.ratings.ad if sheet.rules.wear else 0
    if hit.limb or hit.lethal or not left:
        return None
    room = min(
        sheet.sizes[place] - body.pools[place].blunt - (body.pools[place].lethal if sheet.shared_track else 0)
        for place in (hit.place, TOTAL)
    )
    return room if left == UNKNOWN or not ad or -(-left // ad) * hit.blunt >= room else None


def parts(body: Body, attacker: Attacker) -> Parts | None:
    """The locations, for single blows that fall at random on a target that does not regenerate."""
    sheet, kit = body.sheet, attacker.kit
    if (
        sheet.regen
        or kit.rounds > 1
        or len(kit.aim.places) < 2
        or len({*kit.aim.places}) < len(kit.aim.places)
    ):
        return None
    exposures, twins = _exposures(kit, sheet)
    exposed = {each.place: each for each in exposures}

    def split(body: Body) -> tuple[Core, list[Place]]:
        return (body.pools[TOTAL], body.wounds, body.bleed_clock), list(
            zip(body.pools, body.ids, strict=False)
        )

    def join(core: Core, places: Sequence[Place]) -> Body:
        pools, ids = zip(*places, strict=True)
        return Body(sheet, (*pools, core[0]), ids, core[1], core[2])

    def merged(core: Core, place: int, state: Place) -> Place:
        return _merged(sheet, exposed[place], core[0], *state) if place in exposed else BLANK

    return Parts((BLANK,) * TOTAL, split, join, lambda blow: blow.place, merged, twins)
