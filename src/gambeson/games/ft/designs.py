"""A ship's design, as the catalogue, a gear file or a ship file gives it."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal

from gambeson.errors import InputError
from gambeson.games.ft.ftlibship import read_every_ship, read_one_ship
from gambeson.games.ft.notation import read_list, read_numbers
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import field, validate
from gambeson.model.gear import Item
from gambeson.model.wording import advice, control, value_text, words

MOST_HULL, MOST_MASS, MOST_LAYERS, MOST_BOXES = 1000, 10_000, 6, 200
MOST_SYSTEMS = 60


class ShipDesign(Item):
    hull: int = field(..., "Hull boxes.", 1, MOST_HULL)
    rows: int = field(4, "Rows of hull boxes.", 1, 6)
    mass: int | None = field(None, "Total MASS.", 1, MOST_MASS)
    integral: int = field(0, "The class of Integral Armor.", 0, 5)
    screens: int = field(0, "The level of its screens.", 0, 20)
    armour: str = field("", "Boxes in each layer, outermost layer first.", example="6/3")
    weapon: str = field("", "Its weapons, in the order that they fire.", example="2x beam-3@FP-FS, mkp")
    salvoes: int | None = field(None, "Salvoes that its magazines hold.", 0, 1000)
    magazines: str = field("", "In place of salvoes: what each of several magazines holds.", example="2/6")
    generators: str = field("", "Each screen generator's level, if not one for each level.", example="2/1")
    pds: int = field(0, "Point defence systems.", 0, MOST_SYSTEMS)
    fire_controls: int | None = field(None, "Fire controls. Not counted unless given.", 0, MOST_SYSTEMS)
    adfc: int = field(0, "Area defence fire controls.", 0, MOST_SYSTEMS)
    thrust: int | None = field(None, "Its drive's rating.", 0, 20)
    fittings: str = field("", "Other systems that roll at thresholds.", example="ftl, shroud, 2x hangar")
    crew: int | None = field(None, "Crew factors: one for each 20 MASS or part, unless given.", 1, 500)
    parties: int = field(0, "Damage control parties beyond its crew's.", 0, 500)
    orientation: Literal["alpha", "beta"] = field("alpha", "Beta turns every arc 30 degrees clockwise.")
    flawed: bool = field(False, "A flawed design costs 20% less.")
    unknown_weapons: str = field("", "Weapons with no rules here. It fires only once told to leave them out.")
    unmodelled: str = field("", "Anything else with no rules here, which every answer lists.")

    headings: ClassVar = {
        "TMF": "mass",
        "Points": "cost",
        "NPV": "cost",
        "Hull boxes": "hull",
        "Weapons": "weapon",
        "IA": "integral",
        "Integral Armor": "integral",
        "Screen": "screens",
        "FireCon": "fire_controls",
        "FireCons": "fire_controls",
    }

    @classmethod
    def from_file(cls, text: str) -> Iterable[tuple[str, Mapping[str, object] | InputError]]:
        return read_every_ship(text, checked_design)

    def check(self) -> None:
        read_armour("armour", self.armour)
        for name in ("fittings", "unknown_weapons"):
            read_list(name, getattr(self, name))
        if self.magazines and self.salvoes is not None:
            raise InputError("magazines", "takes the place of salvoes. Give only one of them.")
        for each in read_list("weapon", self.weapon):
            if each.magazine > len(self.loads):
                raise InputError(
                    "weapon",
                    f"{value_text(each.name)} names a magazine that the ship does not have. "
                    f"The salvoes that it carries go under {control('salvoes')}.",
                )
        if not set(self.generator_levels) <= {1, 2} or sum(self.generator_levels) < self.screens:
            raise InputError("generators", f"needs levels of 1 or 2 that come to {self.screens} or more.")

    def needs(self) -> Iterable[tuple[str, str]]:
        return [("weapon", each.name) for each in read_list("weapon", self.weapon)]

    @property
    def loads(self) -> tuple[int, ...]:
        """The salvoes in each magazine."""
        if self.magazines:
            return read_numbers("magazines", self.magazines, "2/6", 20, 1000)
        return () if self.salvoes is None else (self.salvoes,)

    @property
    def generator_levels(self) -> tuple[int, ...]:
        if self.generators:
            return read_numbers("generators", self.generators, "2/1", 20, 9)
        return (1,) * self.screens


def checked_design(values: Mapping[str, object]) -> ShipDesign:
    design = validate(ShipDesign, {"name": "ship", **values}, "a field of a ship")
    design.check()
    return design


def read_ship_file(text: str, part: str) -> dict[str, object]:
    """The fields of one design. In a fleet, `part` is the ship's name, class or number."""
    values = read_one_ship(text, part)
    checked_design(values)
    return values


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
            design = checked_design(given)
        except InputError as fault:
            raise InputError(name, str(fault)) from None
    if listed and design.unmodelled:
        systems = advice(design.unmodelled, design.unmodelled.replace("-", " "))
        reading.warn(f"{value_text(design.name)} has systems that are not modelled: {systems}.")
    return design


def note_overrides(design: ShipDesign, typed: Mapping[str, object], reading: Reading) -> None:
    """Say which of a ship's own figures the user has typed over."""
    changes = [
        f"{words(name)} {value_text(value or 'none')} in place of {value_text(getattr(design, name) or 'none')}"
        for name, value in typed.items()
        if value is not None and (value or None) != (getattr(design, name) or None)
    ]
    if changes:
        reading.warn(f"{value_text(design.name)} has {'; '.join(changes)}.")
