"""Changing a design: what it then weighs and costs, and whether it is legal."""

from collections.abc import Iterable
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.games.ft.battery import Mount, read_battery
from gambeson.games.ft.costs import Line, bill, discounted
from gambeson.games.ft.designs import ShipDesign
from gambeson.games.ft.notation import read_list, written
from gambeson.games.ft.switches import Switches
from gambeson.inputs.rule_set import Reading
from gambeson.model.wording import joined, value_text

BOOKS = Switches.model_construct(k_gun_points=4)  # the rates at which a design's own `cost` is given


class Refitted(NamedTuple):
    design: ShipDesign
    mounts: tuple[Mount, ...]
    lines: list[Line]
    free_mass: int  # less than 0 if it does not fit
    points: int  # at the table's rates


class Yard:
    """Prices each change against the ship as it is, so that parts with no known price stay as they were."""

    def __init__(self, design: ShipDesign, reading: Reading) -> None:
        if design.mass is None:
            raise InputError(
                "ship", f"{value_text(design.name)} has no MASS, which a refit has to fit within."
            )
        self.design, self.mass, self.rules = design, design.mass, reading.rules
        self.least_hull = max(1, (self.mass + 5) // 10)
        self.mounts = read_battery("ship", design.weapon, reading).mounts
        self.books = bill(design, self.mounts, BOOKS)
        used = sum(line.mass for line in self.books)
        priced = {line.system for line in self.books}
        parts = [
            *(each.name for each in read_list("fittings", design.fittings)),
            *(m.label for m in self.mounts),
        ]
        unlisted = design.thrust is None or design.unknown_weapons or design.unmodelled or design.parties
        whole = priced.issuperset(parts) and not unlisted
        self.room = max(used, self.mass) if whole else used
        if not whole:
            reading.assume(
                f"MASS: not all of {value_text(design.name)}'s systems have a known MASS, so it is taken to be full"
            )
        if design.cost is None and not whole:
            reading.assume(
                f"Points: {value_text(design.name)} has no cost, so only the systems that are listed are counted"
            )

    def refit(self, mounts: Iterable[Mount], **figures: object) -> Refitted:
        mounts = tuple(each for each in mounts if each.number)
        if figures.get("screens", self.design.screens) != self.design.screens:
            figures["generators"] = ""
        design = self.design.but(weapon=written((each.label, each.number) for each in mounts), **figures)
        lines = bill(design, mounts, self.rules)
        design = design.but(cost=self._cost(bill(design, mounts, BOOKS)))
        return Refitted(
            design, mounts, lines, self.room - sum(line.mass for line in lines), self._cost(lines)
        )

    def _cost(self, lines: list[Line]) -> int:
        total = discounted(self.design, sum(line.points for line in lines))
        if self.design.cost is None:
            return total
        return (
            round(self.design.cost) + total - discounted(self.design, sum(line.points for line in self.books))
        )


_FIGURES = {
    "integral": ("no Integral Armor", "Integral Armor {}"),
    "screens": ("no screens", "level-{} screens"),
    "armour": ("no armour", "armour {}"),
    "hull": ("", "hull {}"),
    "pds": ("no PDS", "{} PDS"),
    "salvoes": ("no salvoes", "a magazine of {}"),
}
UNCHANGED = "as it is"


def changes(before: Refitted, after: Refitted) -> str:
    """`Integral Armor 2, no screens, hull 20, dropping beam-1`."""
    words = [
        some.format(value) if value else none
        for name, (none, some) in _FIGURES.items()
        if (value := getattr(after.design, name) or 0) != (getattr(before.design, name) or 0)
    ]
    had, has = ({each.label: each.number for each in ship.mounts} for ship in (before, after))
    for word, more, fewer in (("adding", has, had), ("dropping", had, has)):
        counts = [(label, number - fewer.get(label, 0)) for label, number in more.items()]
        if listed := [written([each]) for each in counts if each[1] > 0]:
            words.append(f"{word} {joined(listed, len(listed))}")
    return ", ".join(words) or UNCHANGED
