"""The ship that is hit: how it was built, and what it has left."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.games.ft.notation import Counts, added, count_of
from gambeson.games.ft.systems import DOUBLE_SCREEN, DRIVE, PDS, SHROUD, System
from gambeson.games.ft.weapons import Defence


class Guard(NamedTuple):
    """Systems of one kind that are told to fire as point defence."""

    system: System
    most: int | None  # None for a scattergun that is left to fire one at each threat
    escort: bool = False  # they are another ship's

    @property
    def defends_as(self) -> Defence:
        return self.system.defends_as or "pds"


class Feed(NamedTuple):
    """A ship's fire controls or one magazine, and the weapons that cannot fire without it."""

    label: str
    weapons: tuple[str, ...]
    salvoes: int | None  # in a full magazine


@dataclass(frozen=True)
class Build:
    """The ship as it left the yard, with its standing orders for point defence."""

    name: str
    mass: int | None
    rows: tuple[int, ...]  # boxes in each hull row; none if the hull was not given
    armour: tuple[int, ...]
    integral: int
    screens: int  # their level; generators beyond it are spares
    generators: int  # those of one level
    systems: tuple[System, ...]
    guards: tuple[Guard, ...]
    allocation: tuple[int, ...] | None
    thrust: int | None
    crew: int | None
    parties: int  # damage control parties beyond the crew's
    core_integral: bool
    idle: tuple[str, ...] = ()  # systems that do nothing in the question at hand
    feeds: tuple[Feed, ...] = ()  # known only in a fight
    marks_defence: bool = True  # False if nothing in the question can read which PDS have fired this turn

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """A fight hashes its states often."""
        return hash((self.name, self.rows, self.armour, self.integral, self.screens, self.systems))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {each.label: each.number for each in self.systems}

    @cached_property
    def weapons(self) -> tuple[System, ...]:
        return tuple(each for each in self.systems if each.kind in ("weapon", "one-shot"))

    # Each system that rolls at a threshold is in one of the next four, by what its loss changes.

    @cached_property
    def shields(self) -> tuple[System, ...]:
        return tuple(each for each in self.systems if each.label in {DOUBLE_SCREEN, SHROUD} - {*self.idle})

    @cached_property
    def defences(self) -> tuple[System, ...]:
        return tuple(dict.fromkeys(guard.system for guard in self.guards if not guard.escort))

    @cached_property
    def armament(self) -> tuple[System, ...]:
        firing = [each for each in self.systems if each.kind in ("weapon", "one-shot", "control")]
        return tuple(each for each in firing if each not in self.defences and each.label not in self.idle)

    @cached_property
    def others(self) -> tuple[System, ...]:
        listed = (*self.shields, *self.defences, *self.armament)
        return tuple(each for each in self.systems if each not in listed and each.kind != "fighters")

    @cached_property
    def fighting(self) -> dict[str, System]:
        """The defences and the armament, by label."""
        return {each.label: each for each in (*self.defences, *self.armament)}

    @cached_property
    def row_ends(self) -> tuple[int, ...]:
        return tuple(accumulate(self.rows))


class Boxes(NamedTuple):
    armour: tuple[int, ...]  # boxes left, outermost layer first
    hull_damage: int
    hull: int | None
    losses: Counts = ()  # during a volley: its fighters that are shot down, and systems that its needles hit


class Ship(NamedTuple):
    build: Build
    boxes: Boxes
    integral: int
    screens: int  # working generators of one level
    pds: int  # working
    checked: int  # hull rows whose threshold check has been made
    lost: Counts = ()
    target_spent: Counts = ()
    used: Counts = ()  # this turn
    fighters_lost: Counts = ()
    shrouded: bool = False
    aboard: Counts = ()  # fighter groups, one to a hangar


@cached(1024)
def hull_rows(boxes: int, rows: int) -> tuple[int, ...]:
    """Spare boxes go to the upper rows."""
    return tuple(boxes // rows + (row < boxes % rows) for row in range(rows))


def working(ship: Ship, system: System) -> int:
    """Those that are neither knocked out nor, if they fire only once, spent."""
    if system.label == PDS:
        return ship.pds
    spent = count_of(ship.target_spent, system.label) if system.kind == "one-shot" else 0
    return max(0, system.number - count_of(ship.lost, system.label) - spent)


def working_count(ship: Ship, label: str) -> int:
    """Of a system that is not a weapon."""
    number = ship.build.numbers.get(label, 0)
    return number and working(ship, System(label, number))


def knock_out(ship: Ship, label: str, number: int) -> Ship:
    """As many as there are to lose. A negative number mends them."""
    if not number:
        return ship
    if label == "screen":
        return ship._replace(screens=max(0, ship.screens - number))
    if label == PDS:
        return ship._replace(pds=max(0, ship.pds - number))
    number = min(number, ship.build.numbers[label] - count_of(ship.lost, label))
    return ship._replace(lost=added(ship.lost, [(label, number)]))


def knocked_out(ship: Ship) -> Counts:
    """All that damage control could mend."""
    build = ship.build
    groups = [each.label for each in build.systems if each.kind == "fighters"]
    return added(
        tuple(each for each in ship.lost if each[0] not in groups),
        [("screen", build.generators - ship.screens), (PDS, build.numbers.get(PDS, 0) - ship.pds)],
    )


def thrust(ship: Ship) -> int:
    """A drive's first failure halves it, and its second stops it."""
    full = ship.build.thrust or 0
    return (full, full // 2, 0)[count_of(ship.lost, DRIVE)]


def screen_levels(ship: Ship) -> int:
    generated = min(ship.build.screens, ship.screens + 2 * working_count(ship, DOUBLE_SCREEN))
    return max(2, generated) if ship.shrouded and working_count(ship, SHROUD) else generated


def crew_boxes(build: Build) -> list[int]:
    """The hull box with which each crew factor is lost. The last goes with the ship."""
    if not (build.crew and build.rows):
        return []
    hull = build.row_ends[-1]
    step = -(-hull // build.crew)
    return [min(hull, step * place) for place in range(1, build.crew)] + [hull]


def parties(ship: Ship) -> int | None:
    """One for each crew factor that is left. None if the crew is not known."""
    if not (boxes := crew_boxes(ship.build)):
        return None
    return ship.build.parties + sum(box > ship.boxes.hull_damage for box in boxes)


def destroyed(ship: Ship) -> bool | None:
    boxes = ship.boxes
    return None if boxes.hull is None else boxes.hull_damage >= boxes.hull
