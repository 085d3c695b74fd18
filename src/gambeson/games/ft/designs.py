"""A ship's design, as the catalogue, a gear file or a ship file gives it."""

from typing import Any

from gambeson.errors import InputError
from gambeson.games.ft.notation import read_list, read_numbers
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import field, validate
from gambeson.model.gear import Item

MOST_HULL, MOST_MASS, MOST_LAYERS, MOST_BOXES = 1000, 10_000, 6, 200


class ShipDesign(Item):
    hull: int = field(..., "Hull boxes.", 1, MOST_HULL)
    rows: int = field(4, "Rows of hull boxes.", 1, 6)
    mass: int | None = field(None, "Total MASS.", 1, MOST_MASS)
    integral: int = field(0, "The class of Integral Armor.", 0, 5)
    screens: int = field(0, "Screen generators.", 0, 20)
    armour: str = field("", "Armour boxes, outermost layer first.", example="6/3")
    weapon: str = field("", "Its weapons, with any arcs.", example="2x beam-3@FP-FS, mkp")
    salvoes: int | None = field(None, "Salvoes that its magazines hold.", 0, 1000)
    unmodelled: str = field("", "Its other systems, which every answer lists as left out.")

    def check(self) -> None:
        read_armour("armour", self.armour)
        read_list("weapon", self.weapon)


def read_armour(name: str, text: str | None) -> tuple[int, ...]:
    if not text or text.lower() == "none":
        return ()
    return read_numbers(name, text, "6/3", MOST_LAYERS, MOST_BOXES)


def find_design(name: str, given: str | dict[str, Any], reading: Reading, listed: bool = True) -> ShipDesign:
    """The design. If `listed`, the answer names the systems that no rule here reads."""
    design: ShipDesign
    if isinstance(given, str):
        if not reading.rule_set.files and ".json" in given.lower():
            raise InputError(name, "cannot name a file here. Import the ship as gear, then give its name.")
        design = reading.find("ship", given, name, "a .json file" if reading.rule_set.files else "")
    else:
        try:
            design = validate(ShipDesign, {"name": "ship", **given}, "a field of a ship")
            design.check()
        except InputError as fault:
            raise InputError(name, str(fault)) from None
    if listed and design.unmodelled:
        reading.warn(f"{design.name} has systems that are not modelled: {design.unmodelled}.")
    return design
