"""One target to stand for all that will go down alike, so that long fights stay exact.

Only what cannot change the moment at which the target drops is forgotten. What a blow does is asked of the
rules; when a track is full must agree with `out_of_action`.
"""

from typing import NamedTuple

from gambeson.caches import cached
from gambeson.dice.notes import Notes
from gambeson.games.sla.attacker import Attacker, Kit
from gambeson.games.sla.body import UNHURT, UNKNOWN, Body, Pool, Sheet
from gambeson.games.sla.injury import passed_on
from gambeson.games.sla.penetration import impact, strike
from gambeson.games.sla.places import LIMBS, TOTAL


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
        return body._replace(ids=tuple(ids))

    shared = sheet.shared_track
    total = body.pools[TOTAL]
    lethal_room = sheet.sizes[TOTAL] - total.lethal - (total.blunt if shared else 0)
    blunt_room = lethal_room if shared else sheet.sizes[TOTAL] - total.blunt
    pools = [UNHURT] * TOTAL + [total]
    for place, size, limb, blunt_matters, ad, lethal_blow, blunt_blow in exposures:
        lethal, blunt, _ = body.pools[place]
        if shared:
            lethal, blunt = 0, lethal + blunt
        # A track that cannot fill before Total Hits does is as good as empty.
        fills_first = blunt_matters and size - blunt < blunt_room
        if not fills_first:
            blunt = 0
        if limb or size - lethal >= lethal_room:
            lethal = 0
        if lethal or blunt:
            pools[place] = Pool(lethal, blunt)

        left = body.ids[place]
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
        ids[place] = left

    for group in twins:
        for place, state in zip(group, sorted([(pools[each], ids[each]) for each in group]), strict=True):
            pools[place], ids[place] = state
    return Body(sheet, tuple(pools), tuple(ids), body.wounds, body.bleed_clock)
