"""Handloads: the formula, the batch, the price, and the roll that the player does not see."""

from typing import TYPE_CHECKING, Literal

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.codes import MOST_DICE, Sum, shortened
from gambeson.games.sr2.loading import check_fit, read_ammo, read_firearm
from gambeson.games.sr2.workshop.tasks import attempt, chance_of_success, on_success
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field, refuse

if TYPE_CHECKING:
    from gambeson.inputs.rule_set import Bench

FORMULA = Rule("Formula", "article")
TARGET_NUMBER = Rule("Target number", "article", "handload_rounding")
TIME = Rule("Time", "article")
PRICE = Rule("Price", "article")
ELECTRONICS = Rule("Electronics", "assumed", guess="the roll has the batch's own target number")
HIDDEN = Rule("Hidden roll", "article")
CHECK = Rule("Own check", "article")
VERDICT = Rule("The batch", "article")

VERDICTS = ("faulty", "good")
FORMULA_TN, FORMULA_DAYS, BATCH_MINUTES, WAGE = 6, 7, 25, 25


class HandloadFields(Fields):
    weapon: str = field(..., "The weapon's damage code or name.", common=True, gear="weapon", example="9M")
    ammo: str | None = field(None, "The round to make.", common=True, gear="ammo", example="apds")
    skill: int | None = field(None, "Firearms B/R dice.", 1, MOST_DICE, common=True)
    electronics: int | None = field(None, "Electronics B/R dice, for a round with a circuit.", 1, MOST_DICE)
    workplace: Literal["shop", "facility", "kit"] = field("shop", "Where the work is done.", common=True)
    research: bool = field(False, "The formula has to be worked out first.")
    theory: int | None = field(None, "Firearms Theory dice, to work out the formula.", 1, MOST_DICE)
    firing_range: bool = field(True, "There is a range on which to test a new formula.")
    materials: float | None = field(None, "The cost of materials for ten, if not the list price.", 0, 1e9)
    markup: float = field(0, "The armourer's markup, in percent.", 0, 100_000)


def handload(fields: HandloadFields, bench: "Bench") -> Report:
    dice = bench.dice
    arm = read_firearm(fields.weapon, None, bench)
    ammo = read_ammo(fields.ammo, arm, bench)
    check_fit(ammo, arm.gun)
    if ammo.delivery != "bullet":
        raise InputError("ammo", f"{ammo.name} is not a round that can be handloaded.")
    if ammo.bursts(arm.gun):
        dice.warn(f"{ammo.name} bursts a weapon of the class {arm.gun} when it is fired.")
    if not ammo.electronic:
        refuse(fields, ("electronics",), f"{ammo.name} has no electronics")
    result = Record()
    if fields.research or fields.theory:
        result.update(_formula(fields, dice))
    else:
        refuse(fields, ("firing_range",), "matters only when a formula is researched")
    if fields.workplace == "kit":
        if not result:
            raise InputError("workplace", "rounds need a shop. A kit is only enough to research a formula.")
        dice.warn("rounds need a shop, so only the formula is answered.")
        return Report(result)

    power = arm.code.power + max(0, ammo.power)
    tn = Sum((power + (bench.rules.handload_rounding == "up")) // 2, f"for half of Power {power}")
    minutes = Sum(BATCH_MINUTES)
    for involved, why in ((ammo.explosive, "explosive"), (ammo.electronic, "electronics")):
        tn.add(involved, why)
        minutes.add(5 * involved, why)
    tn.add(ammo.multi_part, "multi-part")
    minutes.add(minutes.total * ammo.multi_part, "multi-part")
    tn.add(-2 * (fields.workplace == "facility"), "facility")
    dice.note(TARGET_NUMBER, "{}", tn.as_tn())
    dice.note(TIME, "{} minutes for ten rounds, divided by the successes", minutes)
    base = int(minutes.total)
    materials = ammo.cost if fields.materials is None else fields.materials
    result.update(tn=tn.tn, minutes=base, materials=materials)
    if ammo.electronic:
        dice.note(ELECTRONICS, "a second roll, also at TN {}", tn.tn)
        result.update(electronics_tn=tn.tn)
    if fields.skill is None:
        dice.needs("skill", "give the Firearms B/R skill for the odds, the labour and the rolls")
        return Report(result)
    result.update(_price(fields, fields.skill, base, materials, dice))
    if ammo.electronic and fields.electronics is None:
        dice.needs("electronics", "give the Electronics B/R skill for the odds and the rolls")
        return Report(result)
    result.update(_odds(fields.skill, fields.electronics, tn.tn, base))
    result.update(_batch(ammo, fields.skill, fields.electronics, tn.tn, base, dice))
    return Report(result)


def _formula(fields: HandloadFields, dice: Dice) -> Record:
    tn = Sum(FORMULA_TN)
    tn.add(2 * (fields.workplace == "kit"), "no shop")
    tn.add(2 * (not fields.firing_range), "no range")
    dice.note(FORMULA, "Firearms Theory at TN {}, with a base time of {} days", tn, FORMULA_DAYS)
    found = Record(formula_tn=tn.tn, formula_days=FORMULA_DAYS)
    if fields.theory:
        found["formula_chance"] = chance_of_success(fields.theory, tn.tn)
        found["formula_expected_days"] = on_success(
            fields.theory, tn.tn, lambda n: shortened(FORMULA_DAYS, n)
        )
    return found


def _price(fields: HandloadFields, skill: int, minutes: int, materials: float | None, dice: Dice) -> Record:
    labour = round(WAGE * skill * minutes / 60, 2)
    dice.note(PRICE, "labour is {} x skill {} x {} / 60 hours = {:g}", WAGE, skill, minutes, labour)
    if materials is None:
        dice.warn("materials: no source gives this round's price. Give it to get the whole price.")
        return Record(labour=labour, price=None)
    return Record(labour=labour, price=round((labour + materials) * (100 + fields.markup) / 100, 2))


def _odds(skill: int, electronics: int | None, tn: int, minutes: int) -> Record:
    one_test = chance_of_success(skill, tn)
    good = one_test * (chance_of_success(electronics, tn) if electronics else 1)
    return Record(
        chance=good,
        unnoticed_failure_chance=(1 - good) * (1 - one_test),
        expected_minutes=on_success(skill, tn, lambda count: shortened(minutes, count)),
    )


def _batch(ammo: Ammo, skill: int, electronics: int | None, tn: int, minutes: int, dice: Dice) -> Record:
    work = attempt(HIDDEN, "work", skill, tn, dice)
    wired = attempt(HIDDEN, "electronics", electronics, tn, dice) if electronics else 1
    checked = attempt(CHECK, "check", skill, tn, dice)
    good = bool(work and wired)
    # A failure is timed as if it had two successes, so that the clock gives nothing away.
    told = shortened(minutes, work or 2)
    truth = (
        "good" if good else "faulty, and the player finds out" if checked else "faulty, unknown to the player"
    )
    dice.note(VERDICT, "{} is {}; say that it took {} minutes", ammo.name, truth, told)
    return Record(batch=VERDICTS[good], player_believes=VERDICTS[good or not checked], minutes_told=told)
