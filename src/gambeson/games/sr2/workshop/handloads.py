"""Handloads: the formula, the batch, the price, and the roll that the player does not see."""

from typing import Literal

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.codes import MOST_DICE, Sum, shortened
from gambeson.games.sr2.guns import gun_called
from gambeson.games.sr2.loading import check_fit, read_ammo, read_firearm
from gambeson.games.sr2.workshop.tasks import attempt, chance_of_success, minutes_text, nuyen, on_success
from gambeson.inputs.rule_set import ToolContext
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field, refuse
from gambeson.model.wording import percent_text
from gambeson.names import counted

FORMULA = Rule("Formula", "article", section="Handloads")
TARGET_NUMBER = Rule("Target number", "article", "handload_rounding", section="Handloads")
TIME = Rule("Time", "article", section="Handloads")
PRICE = Rule("Price", "article", section="Handloads")
ELECTRONICS = Rule("Electronics", "assumed", guess="the roll has the batch's own target number")
BATCHES = Rule("Time", "ruling")
HIDDEN = Rule("Hidden roll", "article", section="Handloads")
CHECK = Rule("Own check", "article", section="Handloads")
VERDICT = Rule("The batch", "article", section="Handloads")

VERDICTS = ("faulty", "good")
BATCH, MOST_ROLLED = 10, 20  # rounds in a batch; batches that are rolled one by one
FORMULA_TN, FORMULA_DAYS, BATCH_MINUTES, WAGE = 6, 7, 25, 25


class HandloadFields(Fields):
    weapon: str = field(..., "The weapon's damage code or name.", common=True, gear="weapon", example="9M")
    ammo: str | None = field(None, "The round to make.", common=True, gear="ammo", example="apds")
    rounds: int = field(BATCH, "How many to make, in batches of ten.", 1, 1_000_000, common=True)
    skill: int | None = field(None, "Firearms B/R dice.", 1, MOST_DICE, common=True)
    electronics: int | None = field(None, "Electronics B/R dice, for a round with a circuit.", 1, MOST_DICE)
    workplace: Literal["shop", "facility", "kit"] = field("shop", "Where the work is done.", common=True)
    research: bool = field(False, "The formula has to be worked out first.")
    theory: int | None = field(None, "Firearms Theory dice, to work out the formula.", 1, MOST_DICE)
    firing_range: bool = field(True, "There is a range on which to test a new formula.")
    materials: float | None = field(None, "The cost of materials for ten, if not the list price.", 0, 1e9)
    markup: float = field(0, "The armourer's markup, in percent.", 0, 100_000)


def handload(fields: HandloadFields, context: ToolContext) -> Report:
    dice = context.dice
    arm = read_firearm(fields.weapon, None, context)
    ammo = read_ammo(fields.ammo, arm, context)
    check_fit(ammo, arm.gun)
    if ammo.delivery != "bullet":
        raise InputError("ammo", f"{ammo.label} is not a round that can be handloaded.")
    if ammo.bursts(arm.gun):
        dice.warn(f"{ammo.label} bursts a weapon of the class {gun_called(arm.gun)} when it is fired.")
    if not ammo.electronic:
        refuse(fields, ("electronics",), f"{ammo.label} has no electronics")
    result = Record()
    if fields.research or fields.theory:
        result.update(_formula(fields, dice))
    else:
        refuse(fields, ("firing_range",), "matters only when a formula is researched")
    if fields.workplace == "kit":
        if not result:
            raise InputError("workplace", "rounds need a shop. A kit is only enough to research a formula.")
        dice.warn("rounds need a shop, so only the formula is answered.")
        return Report(result, verdict=f"{_formula_words(result)}.")

    power = arm.code.power + max(0, ammo.power)
    tn = Sum((power + (context.rules.handload_rounding == "up")) // 2, f"for half of Power {power}")
    minutes = Sum(BATCH_MINUTES)
    for involved, why in ((ammo.explosive, "explosive"), (ammo.electronic, "electronics")):
        tn.add(involved, why)
        minutes.add(5 * involved, why)
    tn.add(ammo.multi_part, "multi-part")
    minutes.add(minutes.total * ammo.multi_part, "multi-part")
    tn.add(-2 * (fields.workplace == "facility"), "facility")
    dice.note(TARGET_NUMBER, "{}", tn.as_tn())
    dice.note(TIME, "{} minutes for ten rounds, divided by the successes", minutes)
    base, batches = int(minutes.total), -(-fields.rounds // BATCH)
    if fields.rounds != BATCH:
        text = "{:round/rounds} make {:batch/batches}, each with its own rolls and its whole time"
        dice.note(BATCHES, text, fields.rounds, batches)
    for_ten = ammo.cost if fields.materials is None else fields.materials
    materials = None if for_ten is None else round(for_ten * fields.rounds / BATCH, 2)
    result.update(tn=tn.tn, minutes=base * batches, materials=materials)
    if batches > 1:
        result.update(batches=batches)
    if ammo.electronic:
        dice.note(ELECTRONICS, "a second roll, also at TN {}", tn.tn)
        result.update(electronics_tn=tn.tn)
    if fields.skill is None:
        dice.needs("skill", "give the Firearms B/R skill for the odds, the labour and the rolls")
    else:
        result.update(_price(fields, fields.skill, base * batches, materials, dice))
        if ammo.electronic and fields.electronics is None:
            dice.needs("electronics", "give the Electronics B/R skill for the odds and the rolls")
        else:
            result.update(_odds(fields.skill, fields.electronics, tn.tn, base, batches))
            result.update(_batches(ammo, fields.skill, fields.electronics, tn.tn, base, batches, dice))
    return Report(result, verdict=_verdict(counted(fields.rounds, f"{ammo.noun} round"), result))


def _verdict(rounds: str, result: Record) -> str:
    if result.get("price") is not None:
        cost = f"{nuyen(result.price)} with labour"
    elif result.materials is not None:
        cost = f"{nuyen(result.materials)} in materials"
    else:
        cost = (
            f"{nuyen(result.labour)} in labour, besides materials" if "labour" in result else "an unknown sum"
        )
    if "chance" in result:
        odds = f"{percent_text(result.chance)} of the time"
        if "batches" in result:
            every = f"all {result.batches:,}: {percent_text(result.all_good_chance)}"
            odds = f"for {percent_text(result.chance)} of batches ({every})"
        time = minutes_text(result.expected_minutes)
        work = f"succeeds {odds}, takes about {time}"
    else:
        work = f"has target number {result.tn}, takes up to {minutes_text(result.minutes)}"
    first = f"{_formula_words(result)}; then handloading" if "formula_tn" in result else "Handloading"
    return f"{first} {rounds} {work} and costs {cost}."


def _formula_words(result: Record) -> str:
    if "formula_chance" not in result:
        return f"The formula has target number {result.formula_tn} and takes up to {FORMULA_DAYS} days"
    days = counted(round(result.formula_expected_days), "day")
    return f"The formula is found {percent_text(result.formula_chance)} of the time, in about {days}"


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
        dice.warn("No source gives this round's price. Give the cost of materials to get the whole price.")
        return Record(labour=labour, price=None)
    return Record(labour=labour, price=round((labour + materials) * (100 + fields.markup) / 100, 2))


def _odds(skill: int, electronics: int | None, tn: int, minutes: int, batches: int) -> Record:
    one_test = chance_of_success(skill, tn)
    good = one_test * (chance_of_success(electronics, tn) if electronics else 1)
    return Record(
        chance=good,
        **({"all_good_chance": good**batches} if batches > 1 else {}),
        unnoticed_failure_chance=(1 - good) * (1 - one_test),
        expected_minutes=batches * on_success(skill, tn, lambda count: shortened(minutes, count)),
    )


def _batches(
    ammo: Ammo, skill: int, electronics: int | None, tn: int, minutes: int, batches: int, dice: Dice
) -> Record:
    if batches > MOST_ROLLED:
        dice.warn(f"more than {MOST_ROLLED} batches are not rolled one by one. The odds hold for any number.")
        return Record()
    made = [_batch(ammo, skill, electronics, tn, minutes, dice) for _ in range(batches)]
    if batches == 1:
        return made[0]
    return Record(
        good_batches=sum(each.batch == "good" for each in made),
        believed_good=sum(each.player_believes == "good" for each in made),
        minutes_told=sum(each.minutes_told for each in made),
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
    dice.note(VERDICT, "the {} batch is {}; say that it took {} minutes", ammo.noun, truth, told)
    return Record(batch=VERDICTS[good], player_believes=VERDICTS[good or not checked], minutes_told=told)
