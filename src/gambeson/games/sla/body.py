"""A target: six locations and Total Hits, each with a lethal and a blunt track."""

from dataclasses import dataclass
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.games.sla.fields import Switches

PLACES = ("head", "torso", "left arm", "right arm", "left leg", "right leg", "total")
HEAD, TORSO, TOTAL = 0, 1, 6
LIMBS = (2, 3, 4, 5)
CRITICAL = (HEAD, TORSO, TOTAL)

WHOLE, CRIPPLED, SEVERED = 0, 1, 2
UNKNOWN = -1  # the ID of armour given as a bare PV, which never wears out

ROUND_SECONDS, PHASES = 3, 5


class Pool(NamedTuple):
    """The harm to one location, or to Total Hits. `injury` outlasts healing."""

    lethal: int = 0
    blunt: int = 0
    injury: int = WHOLE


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


def stopped(body: Body, place: int) -> bool:
    """Whether blunt trauma has shut a location down."""
    lethal, blunt, _ = body.pools[place]
    return blunt + (lethal if body.sheet.rules.tracks == "shared" else 0) >= body.sheet.sizes[place]


def collapsed(body: Body) -> bool:
    pools = body.pools
    return bool(pools[TOTAL].injury or pools[HEAD].injury or pools[TORSO].injury)


def dying(body: Body) -> bool:
    return collapsed(body) and not body.resuscitated and not body.dead


def down(body: Body) -> bool | None:
    """Unconscious, collapsed or dead. A useless limb does not end a fight."""
    if not body.sheet.sizes:
        return None
    return body.dead or collapsed(body) or stopped(body, TOTAL) or stopped(body, HEAD) or stopped(body, TORSO)
