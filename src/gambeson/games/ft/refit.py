"""Refit a ship by hand, or search its refits for the best against one opponent."""

from typing import ClassVar, Literal

from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.games.ft import refit_options, refit_search
from gambeson.games.ft.battery import Mount, read_battery, read_counts
from gambeson.games.ft.costs import weapon_line
from gambeson.games.ft.designs import MOST_HULL, MOST_SYSTEMS, ShipDesign, find_design, read_armour
from gambeson.games.ft.fields import Design, ship_field
from gambeson.games.ft.notation import count_of, slashed
from gambeson.games.ft.scale import check_level, screen_level
from gambeson.games.ft.yard import UNCHANGED, Refitted, Yard, changes
from gambeson.inputs.fighters import read_roles
from gambeson.inputs.rule_set import ToolContext
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field, refuse
from gambeson.model.fighter import Fighter
from gambeson.model.wording import advice, choice_text, control, value_text

_FIGURES = ("integral", "screens", "armour", "hull", "pds", "salvoes")


class Refit(Fields):
    makes: ClassVar = "ship"

    ship: Design = ship_field("The ship: a name, or an ftLibShip file (fleet.json#Name).", ...)
    integral: int | None = field(None, "Its new class of Integral Armor.", 0, 5, common=True)
    screens: int | None = field(None, "Its new level of screens.", 0, 5, common=True)
    armour: str | None = field(
        None, "Its new armour boxes, outermost layer first.", common=True, example="6/3"
    )
    hull: int | None = field(None, "Its new hull boxes.", 1, MOST_HULL, common=True)
    pds: int | None = field(None, "Its new number of point defence systems.", 0, MOST_SYSTEMS)
    salvoes: int | None = field(None, "The salvoes in its new magazine.", 0, 1000)
    add: str | None = field(
        None,
        "Weapons to add, each with the arcs that it covers.",
        common=True,
        gear="weapon",
        commas=True,
        example="beam-2@FP-FS",
    )
    remove: str | None = field(
        None, "Weapons to take off the ship.", common=True, gear="weapon", commas=True, example="2x beam-1"
    )
    against: Design = ship_field(
        "An opponent: search the refits that cost no more. Your own changes are kept."
    )
    range: float | None = field(None, "MU to the opponent, for a search.", 0, 1000, common=True, example="10")
    arc: Literal["F", "FS", "AS", "A", "AP", "FP"] | None = field(None, "The arc that each has the other in.")
    leave_out: str | None = field(None, "Go on without these weapons, which have no rules here.", commas=True)


def refit(fields: Refit, context: ToolContext) -> Report:
    design = find_design("ship", fields.ship or "", context)
    name, figures = value_text(design.name), _typed_figures(fields, design, context)
    yard = Yard(design, context)
    own, mounts = yard.refit(yard.mounts), _rearmed(fields, yard, context)
    if own.points != own.design.cost:
        context.assume(f"Points: at this table's rates {name} costs {own.points}, not {own.design.cost:g}")
    if fields.against is not None:
        return _search(fields, yard, own, mounts, figures, context)
    refuse(fields, ("range", "arc", "leave_out"), f"is for a search, which needs {control('against')}")
    new = yard.refit(mounts, **figures)
    if new.free_mass < 0:
        raise InputError(
            None, f"this is {-new.free_mass} MASS too much. Remove hull, armour, screens or weapons."
        )
    if new.design.hull < min(yard.least_hull, design.hull):
        raise InputError("hull", f"needs at least {yard.least_hull} boxes, a tenth of the ship's MASS.")
    change, fits = changes(own, new), f"{yard.mass - new.free_mass} of its {yard.mass} MASS"
    verdict = f"{name} as it is uses {fits}, and costs {own.points} points."
    if change != UNCHANGED:
        was = f"against {own.points} before" if new.points != own.points else "as before"
        costs = f"it uses {fits}, and costs {new.points} points, {was}"
        verdict = f"The refit of {name} ({change}) is legal: {costs}."
    return Report(
        _result(own, new),
        [line._asdict() | {"system": value_text(line.system)} for line in new.lines],
        verdict=verdict,
    )


def _typed_figures(fields: Refit, design: ShipDesign, context: ToolContext) -> dict[str, object]:
    check_level("integral", fields.integral or 0, context.rules)
    if screen_level(fields.screens or 0, context.rules) < (fields.screens or 0):
        raise InputError("screens", f"{fields.screens} is more than the rules in use allow.")
    if design.magazines:
        refuse(fields, ("salvoes",), "this ship has several magazines")
    figures = {name: getattr(fields, name) for name in _FIGURES if getattr(fields, name) is not None}
    if "armour" in figures:
        layers = read_armour("armour", fields.armour)
        figures["armour"] = slashed(layers) if any(layers) else ""
    return figures


def _rearmed(fields: Refit, yard: Yard, context: ToolContext) -> list[Mount]:
    removed = read_counts("remove", fields.remove, read_battery("ship", yard.design.weapon, context), context)
    mounts = {
        each.label: each._replace(number=each.number - count_of(removed, each.label)) for each in yard.mounts
    }
    for label, _ in removed:
        _check_priced("remove", mounts[label], context)
    for each in read_battery("add", fields.add or "", context).mounts:
        _check_priced("add", each, context)
        if each.weapon.supply == "magazine" and not (yard.design.loads or fields.salvoes):
            raise InputError(
                "add", f"{value_text(each.weapon.name)} needs a magazine. Give {control('salvoes')}."
            )
        if not each.weapon.covers(each.arcs):
            tip = advice("Write them, as in @F.", "Pick the arcs that it covers.")
            raise InputError(
                "add", f"{value_text(each.label)} has more arcs than it can be built with. {tip}"
            )
        mounts[each.label] = each._replace(
            number=each.number + (mounts[each.label].number if each.label in mounts else 0)
        )
    groups = [
        sum(each.number for each in some if each.weapon.endurance) for some in (mounts.values(), yard.mounts)
    ]
    if groups[0] > groups[1]:
        raise InputError("add", "each fighter group needs a hangar. Remove a group for each that is added.")
    return [each for each in mounts.values() if each.number]


def _check_priced(name: str, mount: Mount, context: ToolContext) -> None:
    if weapon_line(mount, context.rules) is None:
        raise InputError(name, f"{value_text(mount.weapon.name)} has no known MASS and cost.")


def _result(own: Refitted, new: Refitted) -> Record:
    return Record(
        design=_fields(new.design) | {"name": f"{value_text(own.design.name)} refit"},
        weapon=value_text(new.design.weapon) or "none",
        mass=new.design.mass,
        free_mass=new.free_mass,
        points=new.points,
        points_before=own.points,
    )


def _fields(design: ShipDesign) -> dict[str, object]:
    return design.model_dump(exclude_defaults=True, exclude={"origin", "note", "aliases", "title"})


def _search(
    fields: Refit,
    yard: Yard,
    own: Refitted,
    mounts: list[Mount],
    figures: dict[str, object],
    context: ToolContext,
) -> Report:
    if fields.range is None:
        raise InputError("range", "is needed for a search: the MU to the opponent, such as 10.")
    opponent = find_design("against", fields.against or "", context)

    def fighter(design: ShipDesign, notes: Notes | None = None) -> Fighter:
        block = {
            "ship": _fields(design),
            "range": fields.range,
            "arc": fields.arc,
            "leave_out": fields.leave_out,
        }
        given = {name: value for name, value in block.items() if value is not None}
        return read_roles(context.rule_set, design.name, given, notes).fighter

    enemy, start = fighter(opponent, context), yard.refit(mounts, **figures)
    added = {each.label for each in read_battery("add", fields.add or "", context).mounts}
    batteries = list(refit_options.batteries(mounts, added, fighter(start.design, context), enemy, context))
    batteries = batteries[:1] if fields.remove else batteries
    candidates = list(refit_options.candidates(yard, own, batteries, figures))
    if not candidates and changes(own, start) != UNCHANGED:
        raise InputError(
            None, f"no refit with these figures fits in {yard.mass} MASS and {own.points} points."
        )
    before, others = refit_search.trials(own, candidates, lambda ship: (fighter(ship.design), enemy), context)
    bearing = "" if fields.arc else ", every weapon bears"
    context.assume(f"Duels: the ships stay at {fields.range:g} MU{bearing}, and nothing is repaired")
    rows = [
        {
            "refit": changes(own, each.ship),
            "points": each.ship.points,
            "chance_to_win": each.win,
            "margin_of_chance": each.margin,
        }
        for each in sorted([before, *others], key=refit_search.rank)
    ]
    best = others[0] if others else before
    where = f"{value_text(opponent.name)} at {fields.range:g} MU" + (
        f" in arc {choice_text(fields.arc)}" if fields.arc else ""
    )
    result = _result(own, best.ship)
    result.update(chance_to_win=best.win, chance_before=before.win)
    return Report(result, rows, verdict=refit_search.verdict(before, others, where))
