"""Custom weapons: one perfect gun from the best parts of several."""

from fractions import Fraction
from typing import Literal, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.sr2.codes import LOWEST_TN, MOST_DICE, Number, Sum, shortened
from gambeson.games.sr2.guns import GUNS, GunName, gun_called
from gambeson.games.sr2.loading import read_firearm
from gambeson.games.sr2.workshop.tasks import (
    attempt,
    chance_of_success,
    minutes_text,
    nuyen,
    on_success,
    successes,
)
from gambeson.inputs.rule_set import ToolContext
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field, refuse
from gambeson.model.wording import control, percent_text

TARGET_NUMBER = Rule("Target number", "article", section="Custom Weapons")
SMARTLINK = Rule("Smartlink", "article", section="Custom Weapons")
TIME = Rule("Time", "article", section="Custom Weapons")
COST = Rule("Cost", "article", section="Custom Weapons")
WORK = Rule("Firearms B/R", "article", section="Custom Weapons")
VERDICT = Rule("The gun", "article", "failed_build", section="Custom Weapons")

FRAMES = {"pistol": (2, 10), "rifle": (3, 20)}  # base target number and minutes
DEAREST, CHEAPEST = 8, 3
FAILURES = {"standard": "a standard weapon", "unusable": "unusable until it is rebuilt"}


class BuildFields(Fields):
    weapon: str = field(..., "Its damage code or name.", common=True, gear="weapon", example="colt-manhunter")
    gun: GunName | None = field(None, "The class of a weapon that is given by its code.")
    automatic: bool | None = field(None, "It can fire bursts.")
    smartlink: bool = field(False, "It has a smartlink, which adds to the target number.", common=True)
    skill: int | None = field(None, "Firearms B/R dice.", 1, MOST_DICE, common=True)
    electronics: int | None = field(None, "Electronics B/R dice, for the smartlink.", 1, MOST_DICE)
    workplace: Literal["shop", "facility"] = field("shop", "Where the work is done.")
    price: float | None = field(None, "The weapon's list price.", 0, 1e9, common=True)
    on_cost: int = field(5, "The most extra successes to spend on cost. The rest save time.", 0, 5)
    base_tn: int | None = field(None, "The base target number, if it is no pistol, SMG or rifle.", 1, 20)
    base_minutes: int | None = field(None, "The base minutes, if it is no pistol, SMG or rifle.", 1, 1000)


class Spent(NamedTuple):
    multiplier: int
    minutes: int


def _spend(count: int, on_cost: int, minutes: Number) -> Spent:
    """Each success after the first takes 1 off the cost multiplier or goes to the time, never both."""
    saved = min(max(0, count - 1), on_cost)
    return Spent(DEAREST - saved, shortened(minutes, max(1, count - saved)))


def build(fields: BuildFields, context: ToolContext) -> Report:
    dice = context.dice
    arm = read_firearm(fields.weapon, fields.gun, context)
    if not fields.smartlink:
        refuse(fields, ("electronics",), "is rolled only for a smartlink")
    base_tn, base_minutes = _frame(fields, arm.gun)
    automatic = fields.automatic
    if automatic is None:
        automatic = context.defaults["automatic"] = bool(arm.item and arm.item.bursts)
    power, facility = arm.code.power, fields.workplace == "facility"

    tn, each = Sum(base_tn), Sum(base_minutes)
    tn.add(automatic, "automatic")
    tn.add(-(-power // 2), f"for half of Power {power}")
    tn.add(fields.smartlink, "smartlink")
    tn.add(-facility, "facility")
    each.add(5 * automatic, "automatic")
    each.add(10 * fields.smartlink, "smartlink")
    thirds = -(-power // 3)
    minutes = each.total * thirds * (Fraction(4, 5) if facility else 1)
    dice.note(TARGET_NUMBER, "{}", tn.as_tn())
    dice.note(TIME, "{}, x {} for Power{} = {} minutes", each, thirds, ", x 0.8" if facility else "", minutes)
    dice.note(COST, "list price x {}, less 1 for each extra success, down to x {}", DEAREST, CHEAPEST)

    price = arm.item.cost if fields.price is None and arm.item else fields.price
    failure = FAILURES[context.rules.failed_build]
    result = Record(
        tn=tn.tn, minutes=shortened(minutes, 1), base_cost=_times(price, DEAREST), on_failure=failure
    )
    wiring_tn = max(LOWEST_TN, -(-tn.tn // 2))
    if fields.smartlink:
        dice.note(SMARTLINK, "an Electronics B/R roll at half the target number: {}", wiring_tn)
        result.update(electronics_tn=wiring_tn)
    name = arm.item.label if arm.item else fields.weapon
    if fields.skill is None:
        dice.needs("skill", "give the Firearms B/R skill for the odds and the rolls")
        return Report(result, verdict=_verdict(name, result, price))
    rows = [_row(count, chance, fields, minutes, price) for count, chance in successes(fields.skill, tn.tn)]
    if fields.smartlink and fields.electronics is None:
        dice.needs("electronics", "give the Electronics B/R skill for the odds and the rolls")
        return Report(result, rows, verdict=_verdict(name, result, price))
    wiring = chance_of_success(fields.electronics, wiring_tn) if fields.electronics else 1
    result.update(
        chance=chance_of_success(fields.skill, tn.tn) * wiring,
        expected_multiplier=on_success(fields.skill, tn.tn, lambda n: _spend(n, fields.on_cost, minutes)[0]),
        expected_minutes=on_success(fields.skill, tn.tn, lambda n: _spend(n, fields.on_cost, minutes)[1]),
    )
    result.update(
        _one_try(fields, fields.skill, (tn.tn, wiring_tn), minutes, dice, price=price, failure=failure)
    )
    return Report(result, rows, verdict=_verdict(name, result, price))


def _verdict(name: str, result: Record, price: float | None) -> str:
    times = result.get("expected_multiplier", DEAREST)
    cost = f"{times:.2g} times its list price" if price is None else nuyen(round(price * times))
    if "chance" not in result:
        work = f"has target number {result.tn}, and takes up to {minutes_text(result.minutes)} and {cost}"
    else:
        time = minutes_text(result.expected_minutes)
        work = f"succeeds {percent_text(result.chance)} of the time, and then takes about {time} and {cost}"
    return f"Building a custom {name} {work}."


def _frame(fields: BuildFields, gun: str | None) -> tuple[int, int]:
    if frame := gun and GUNS[gun].frame:
        tn, minutes = FRAMES[frame]
        return fields.base_tn or tn, fields.base_minutes or minutes
    if fields.base_tn and fields.base_minutes:
        return fields.base_tn, fields.base_minutes
    if gun is None:
        raise InputError("gun", "is needed: pistols and SMGs are easier to build than rifles.")
    raise InputError(
        "base_tn",
        f"is needed, and so is {control('base_minutes')}: the article has none for the class {gun_called(gun)}.",
    )


def _times(price: float | None, multiplier: int) -> float | None:
    return None if price is None else price * multiplier


def _row(
    count: int, chance: float, fields: BuildFields, base: Number, price: float | None
) -> dict[str, object]:
    multiplier, minutes = _spend(count, fields.on_cost, base)
    spent = {"multiplier": multiplier, "cost": _times(price, multiplier), "spare_guns": multiplier - 1}
    return {"successes": count, "chance": chance, "minutes": minutes, **spent}


def _one_try(
    fields: BuildFields,
    skill: int,
    tns: tuple[int, int],
    base: Number,
    dice: Dice,
    *,
    price: float | None,
    failure: str,
) -> Record:
    count = attempt(WORK, "work", skill, tns[0], dice)
    wired = attempt(SMARTLINK, "electronics", fields.electronics, tns[1], dice) if fields.electronics else 1
    multiplier, minutes = _spend(count, fields.on_cost, base)
    made = "a custom weapon" if count and wired else failure
    text = "{}, after {} minutes, at x {}, with parts for {:spare gun/spare guns}"
    dice.note(VERDICT, text, made, minutes, multiplier, multiplier - 1)
    cost = _times(price, multiplier)
    return Record(
        built=made, minutes_taken=minutes, multiplier=multiplier, cost=cost, spare_guns=multiplier - 1
    )
