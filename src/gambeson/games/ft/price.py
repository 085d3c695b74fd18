"""A fair price for Integral Armor.

A defence is worth the extra hull boxes that would keep the ship alive for as many volleys, on average.
At a fair price, it buys that worth at the same cost as its rival does: plain hull, or screens.
"""

from math import inf
from typing import NamedTuple

from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.ft.attacker import Attacker, read_attack
from gambeson.games.ft.battery import Battery, Mount
from gambeson.games.ft.costs import HULL_BOX_POINTS, SCREEN_POINTS, integral_mass, misfit, points, screen_mass
from gambeson.games.ft.designs import find_design, note_overrides
from gambeson.games.ft.fields import Attack, Design, Target, ship_field
from gambeson.games.ft.notation import written
from gambeson.games.ft.scale import check_level, screen_level
from gambeson.games.ft.survival import BareHull, DefendedHull, mean_volleys
from gambeson.games.ft.target import read_target
from gambeson.games.ft.weapons import Weapon
from gambeson.inputs.rule_set import Reading, ToolContext
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field
from gambeson.model.wording import value_text

MODEL = Rule(
    "Value",
    "assumed",
    guess="a defence is worth the hull boxes that outlast as many volleys; the enemy reloads",
)
HULL = Rule("Against hull", "ruling")
SCREENS = Rule("Against screens", "ruling")
CARRYING = (
    "Carrying: each MASS needs 2.3 points of frame, thrust-4 drive and FTL, unless you give another figure"
)
THIRD_SCREEN = "Screens: the books price none past level 2, so each further level is 5% more MASS"

NEVER = "never"
MOST_KINDS = 12  # of weapon, that get rows of their own

Row = dict[str, float | str]


class Price(Fields):
    weapon: str | None = field(
        None,
        "The enemy's mix of weapons, fired as one volley.",
        common=True,
        gear="weapon",
        commas=True,
        example="4x beam-2, pulse-torpedo",
    )
    range: float = field(..., "MU to the enemy.", 0, 1000, common=True, example="10")
    attacker_ship: Design = ship_field("An enemy ship, whose weapons are the mix.")
    ship: Design = ship_field("The defending ship, with its hull, armour, screens and point defence.")
    mass: int | None = field(None, "The defending ship's total MASS.", 1, 1000, common=True, example="80")
    hull: int | None = field(None, "Its hull boxes.", 1, 200, common=True, example="24")
    integral: int | None = field(
        None, "The class to price: the ship's own, unless given.", 1, 5, common=True, example="2"
    )
    leave_out: str | None = field(None, "Go on without these weapons, which have no rules here.", commas=True)
    carry: float = field(2.3, "Points of frame and drives that any one MASS needs.", 0, 100)


class Subject(NamedTuple):
    """The ship and the class that are priced."""

    name: str
    target: Target  # without Integral Armor
    mass: int
    hull: int
    integral: int
    screens: int
    plain: bool  # it has no other defence


def _subject(fields: Price, context: ToolContext) -> Subject:
    design = None if fields.ship is None else find_design("ship", fields.ship, context)
    if design:
        note_overrides(design, {"mass": fields.mass, "hull": fields.hull}, context)
    figures = {}
    for name in ("mass", "hull", "integral"):
        if not (figure := getattr(fields, name) or getattr(design, name, None)):
            raise InputError(name, f"is needed{'.' if design else '; or give a ship that has it.'}")
        figures[name] = figure
        if getattr(fields, name) is None:
            context.defaults[name] = figure
    check_level("integral", figures["integral"], context.rules)
    if fault := misfit(figures["integral"], figures["mass"], figures["hull"]):
        raise InputError("integral", fault)
    target = Target(ship=fields.ship, hull=figures["hull"], integral=0)
    build = read_target(target, Reading(context.rule_set)).build
    name = (
        value_text(design.name) if design else f"a ship of MASS {figures['mass']} and hull {figures['hull']}"
    )
    return Subject(
        name,
        target,
        **figures,
        screens=build.screens,
        plain=not (build.armour or build.screens or build.guards),
    )


def price(fields: Price, context: ToolContext) -> Report:
    subject = _subject(fields, context)
    enemy = read_attack(
        Attack(
            weapon=fields.weapon,
            range=fields.range,
            attacker_ship=fields.attacker_ship,
            leave_out=fields.leave_out,
        ),
        context,
    )
    kinds: dict[str, Mount] = {}
    for mount in enemy.battery.mounts:
        name = mount.weapon.name
        number = mount.number + (kinds[name].number if name in kinds else 0)
        kinds[name] = Mount(name, _tireless(mount.weapon), number, None)
    if "carry" not in fields.model_fields_set:
        context.assume(CARRYING)
    if screen_level(subject.integral, context.rules) > 2:
        context.assume(THIRD_SCREEN)

    def against(mounts: list[Mount], explain: bool = False) -> Row:
        battery = Battery(written((mount.label, mount.number) for mount in mounts), tuple(mounts))
        return _appraise(enemy._replace(battery=battery), subject, fields.carry, context, explain)

    mix = list(kinds.values())
    whole = against(mix, explain=True)
    if whole["bare_volleys"] == NEVER:
        raise InputError("range", f"no weapon in the mix does any damage at {fields.range:g} MU.")
    if float(whole["bare_volleys"]) < 2:
        context.warn(
            "this mix destroys the bare hull in under two volleys, which says little about a defence."
        )
    rows = [{"enemy": "the whole mix", **whole}]
    if 1 < len(mix) <= MOST_KINDS:
        rows += [{"enemy": f"only {value_text(each.label)}", **against([each])} for each in mix]
    if 2 < len(mix) <= MOST_KINDS and subject.plain:
        rows += [
            {"enemy": f"no {value_text(each.label)}", **against([m for m in mix if m is not each])}
            for each in mix
        ]
    mass = integral_mass(subject.integral, subject.mass)
    result = Record(integral_mass=mass, points=points(mass, context.rules.points_per_mass), **whole)
    return Report(
        result, rows, verdict=_verdict(subject, result, f"{_named(enemy, fields)} at {fields.range:g} MU")
    )


def _tireless(weapon: Weapon) -> Weapon:
    """One that fires every turn for ever. A fighter group comes back at full strength."""
    quarry = weapon.quarry
    return weapon.but(supply="endless", recharge=0, endurance=None, marker=bool(quarry), shot_at_as=quarry)


def _named(enemy: Attacker, fields: Price) -> str:
    ship = fields.attacker_ship
    return value_text(enemy.battery.text if fields.weapon or not ship else ship)


def _verdict(subject: Subject, result: Record, enemy: str) -> str:
    opening = f"On {subject.name}, against {enemy}, Integral Armor {subject.integral} is"
    if "worth_points" not in result:
        return f"{opening} worth it: it costs {result.points} points, and the ship all but never falls."
    gap = round(result.worth_points, 1) - result.points
    judged = "worth it" if gap > 0 else "too dear" if gap else "fairly priced"
    worth = f"beside more hull it is worth {result.worth_points:.1f} points"
    return f"{opening} {judged}: it costs {result.points} points, and {worth}."


def _appraise(enemy: Attacker, subject: Subject, carry: float, context: ToolContext, explain: bool) -> Row:
    """There is no price where the ship is never destroyed, and none against screens that do nothing."""
    level, hull = subject.integral, subject.hull
    row: Row = {"bare_volleys": NEVER, "volleys": NEVER}
    bare = BareHull(enemy, context) if subject.plain else DefendedHull(enemy, subject.target, context)
    if (without := bare.volleys(hull)) == inf:
        return row
    volleys = mean_volleys(enemy, subject.target.but(integral=level), context)
    row.update(bare_volleys=without, volleys=NEVER if volleys == inf else volleys)
    if (worth := bare.worth(volleys, hull)) is None:
        if explain:
            context.dice.note(
                MODEL, "with class {} the ship all but never falls: it is worth any price", level
            )
        return row
    mass, box_cost = integral_mass(level, subject.mass), HULL_BOX_POINTS + carry
    fair = worth * box_cost / mass - carry
    row.update(worth_boxes=worth, worth_points=max(0.0, fair * mass), vs_hull=fair)
    if explain:
        text = "class {} lasts {:.2f} volleys, not {:.2f}: as long as {:.1f} more hull boxes would"
        context.dice.note(MODEL, text, level, volleys, without, worth)
        text = "{:.1f} boxes x {:g} points / {} MASS - {:g} to carry = {:.2f} a MASS"
        context.dice.note(HULL, text, worth, box_cost, mass, carry, fair)
    if not subject.screens and (screens := screen_level(level, context.rules)):
        screened = mean_volleys(enemy, subject.target.but(screens=screens), context)
        if rival := bare.worth(screened, hull):
            cost = screen_mass(screens, subject.mass) * (SCREEN_POINTS + carry)
            row["vs_screens"] = fair = worth / rival * cost / mass - carry
            if explain:
                text = "{:.1f} / {:.1f} boxes for level {} x {:g} points / {} MASS - {:g} = {:.2f} a MASS"
                context.dice.note(SCREENS, text, worth, rival, screens, cost, mass, carry, fair)
    return row
