"""Design tools: what Integral Armor weighs and costs, a ship repriced, and its sheet."""

from typing import Any

from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.ft.battery import read_battery
from gambeson.games.ft.costs import TORPEDO_POINTS, bill, discounted, integral_mass, misfit, points, repriced
from gambeson.games.ft.designs import MOST_MASS, find_design, read_armour
from gambeson.games.ft.fields import Design, Target, ship_field
from gambeson.games.ft.notation import slashed, written
from gambeson.games.ft.price import Price, price
from gambeson.games.ft.refit import Refit, refit
from gambeson.games.ft.scale import check_level, top_level
from gambeson.games.ft.sheet import draw
from gambeson.games.ft.ship import screen_levels
from gambeson.games.ft.target import read_target
from gambeson.inputs.rule_set import ToolContext
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field
from gambeson.model.game import Tool
from gambeson.model.wording import value_text
from gambeson.names import counted

MASS = Rule("MASS", "article", section="Class 1 to Class 3")
POINTS = Rule("Points", "article", "points_per_mass", section="PV")
SIX_LEVELS = "Six levels: the article gives no MASS for this scale, so each class is still 5%"


class Fit(Fields):
    mass: int = field(..., "The ship's total MASS.", 1, MOST_MASS, common=True, example="80")
    integral: int | None = field(None, "The class to work out. Without it, every class.", 1, 5, common=True)


class Reprice(Fields):
    ship: Design = ship_field("The ship: a name, or an ftLibShip file (fleet.json#Name).", ...)
    integral: int | None = field(
        None, "The class to give it. Without it, the class it has.", 0, 5, common=True
    )


def fit(fields: Fit, context: ToolContext) -> Report:
    levels = [fields.integral] if fields.integral else range(1, top_level(context.rules) + 1)
    rows: list[dict[str, Any]] = []
    for level in levels:
        if fault := misfit(level, fields.mass, 0):
            if fields.integral or level == 1:
                raise InputError("mass", fault)
            context.warn(f"MASS: {fault}")
            continue
        mass, cost = _weigh(level, fields.mass, context)
        rows.append({"integral": level, "mass": mass, "points": cost})
    costs = [f"{row['mass']} MASS and {row['points']} points for class {row['integral']}" for row in rows]
    verdict = f"On a ship of {fields.mass} MASS, Integral Armor takes {', '.join(costs)}."
    return (
        Report(Record(rows[0]), verdict=verdict)
        if fields.integral
        else Report(Record(), rows, verdict=verdict)
    )


def _weigh(level: int, ship_mass: int, context: ToolContext) -> tuple[int, int]:
    check_level("integral", level, context.rules)
    if context.rules.scale == "six":
        context.assume(SIX_LEVELS)
    mass, rate = integral_mass(level, ship_mass), context.rules.points_per_mass
    context.dice.note(
        MASS, "class {}: {}% of {}, and at least {} = {} MASS", level, 5 * level, ship_mass, 4 * level, mass
    )
    context.dice.note(POINTS, "class {}: {} MASS x {:g} = {} points", level, mass, rate, points(mass, rate))
    return mass, points(mass, rate)


def reprice(fields: Reprice, context: ToolContext) -> Report:
    """The design's own points, with each system that the options touch taken out and put back."""
    design, rules = find_design("ship", fields.ship or "", context, listed=False), context.rules
    level = design.integral if fields.integral is None else fields.integral
    rows: list[dict[str, Any]] = []
    room = 0
    if level or design.integral:
        if design.mass is None:
            raise InputError(
                "ship", f"{value_text(design.name)} has no MASS, which Integral Armor's cost is a share of."
            )
        if fault := misfit(level, design.mass, design.hull + sum(read_armour("armour", design.armour))):
            raise InputError("integral", fault)
        mass, cost = _weigh(level, design.mass, context) if level else (0, 0)
        had = integral_mass(design.integral, design.mass)
        room = mass - had
        rows.append({"system": f"Integral Armor {level}", "mass": mass, "was": points(had, 5), "now": cost})
    mounts = read_battery("ship", design.weapon, context).mounts
    for mount in mounts:
        if figures := repriced(mount, rules):
            mass, was, now = (mount.number * each for each in figures)
            rows.append(
                {
                    "system": value_text(written([(mount.label, mount.number)])),
                    "mass": mass,
                    "was": was,
                    "now": now,
                }
            )
    if mass := sum(line.mass for line in bill(design, mounts, rules) if line.system == "magazines"):
        was, now = points(mass, TORPEDO_POINTS), points(mass, rules.torpedo_points)
        rows.append({"system": f"magazines of {slashed(design.loads)}", "mass": mass, "was": was, "now": now})
    change = discounted(design, sum(row["now"] - row["was"] for row in rows))
    result = Record(ship=value_text(design.name), change=change, mass_to_free=max(0, room))
    if design.cost is not None:
        result.update(points_before=round(design.cost), points_after=round(design.cost) + change)
    if room > 0:
        context.warn(
            f"the ship must give up {room} MASS of other systems to make room. Take their points off."
        )
    price = f"{counted(abs(change), 'point')} {'more' if change > 0 else 'less'}" if change else "the same"
    fitted = f"With Integral Armor {level}" if level else "With no Integral Armor"
    freed = f", before it gives up {room} MASS of other systems to make room" if room > 0 else ""
    total = f", {result.points_after} in all" if design.cost is not None else ""
    return Report(
        result,
        rows,
        verdict=f"{fitted} and these prices, {value_text(design.name)} costs {price}{total}{freed}.",
    )


def sheet(fields: Target, context: ToolContext) -> Report:
    ship = read_target(fields, context)
    build = ship.build
    if not build.rows:
        raise InputError("hull", "is needed to draw a sheet; or give a ship.")
    result = Record(integral=ship.integral, screens=screen_levels(ship), hull_rows=slashed(build.rows))
    result.update(
        hull_left=sum(build.rows) - ship.boxes.hull_damage, armour_left=slashed(ship.boxes.armour) or "0"
    )
    name, hull = value_text(build.name) or "The ship", sum(build.rows)
    left = f"has {result.hull_left} of its {hull} hull boxes" if result.hull_left else "is destroyed"
    return Report(result, svg=draw(ship), verdict=f"{name} {left}.")


TOOLS = {
    "refit": Tool("Change a ship, or search for its best refit against an opponent.", Refit, refit),
    "fit": Tool("The MASS and points of Integral Armor for a hull.", Fit, fit),
    "reprice": Tool(
        "A ship's points with Integral Armor, and with its screen-skippers repriced.", Reprice, reprice
    ),
    "sheet": Tool("A ship's damage sheet, to print or to mark.", Target, sheet),
    "price": Tool(
        "The points a MASS at which Integral Armor is as good a buy as hull or screens.", Price, price
    ),
}
