"""A target: six locations and Total Hits, each with a lethal and a blunt track."""

from dataclasses import dataclass
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.games.sla.fields import Switches
from gambeson.games.sla.places import CRITICAL, HEAD, TORSO, TOTAL

WHOLE, CRIPPLED, SEVERED = 0, 1, 2
UNKNOWN = -1  # the ID of armour given as a bare PV, which never wears out

ROUND_SECONDS, PHASES = 3, 5


class Pool(NamedTuple):
    """The harm to one location, or to Total Hits. `injury` outlasts healing."""

    lethal: int = 0
    blunt: int = 0
    injury: int = WHOLE

    def __str__(self) -> str:
        kinds = ((self.lethal, "lethal"), (self.blunt, "blunt"))
        return " and ".join(f"{points} {kind}" for points, kind in kinds if points) or "unhurt"


UNHURT = Pool()


@dataclass(eq=False, slots=True)
class Sheet:
    """What a fight does not change."""

    sizes: tuple[int, ...]  # Hits by place; empty when they were not given
    pvs: tuple[int, ...]
    ids: tuple[int, ...]  # of new armour
    vehicle: bool
    phys: int | None
    regen: int
    regen_every: int
    rules: Switches
    shared_track: bool
    dex: int | None
    armour: str  # its name, if it has one


class Body(NamedTuple):
    sheet: Sheet
    pools: tuple[Pool, ...]
    ids: tuple[int, ...]
    wounds: int = 0
    bleed_clock: int = 0
    regen_clock: int = 0
    dying_for: int = 0
    resuscitated: bool = False
    dead: bool = False


@cached(256)
def hits_by_place(total: int) -> tuple[int, ...]:
    head, arm, leg = -(-total // 3), total // 2, -(-total // 2)
    return head, total, arm, arm, leg, leg, total


def out_of_action(body: Body, places: tuple[int, ...]) -> bool:
    """Whether any of these places is crippled, severed, or shut down by blunt trauma."""
    sheet, pools = body.sheet, body.pools
    for place in places:
        lethal, blunt, injury = pools[place]
        if injury or (lethal + blunt if sheet.shared_track else blunt) >= sheet.sizes[place]:
            return True
    return False


def collapsed(body: Body) -> bool:
    pools = body.pools
    return bool(pools[TOTAL].injury or pools[HEAD].injury or pools[TORSO].injury)


def dying(body: Body) -> bool:
    return collapsed(body) and not body.resuscitated and not body.dead


def down(body: Body) -> bool | None:
    """Unconscious, collapsed or dead. A useless limb does not end a fight."""
    if not body.sheet.sizes:
        return None
    return body.dead or out_of_action(body, CRITICAL)
