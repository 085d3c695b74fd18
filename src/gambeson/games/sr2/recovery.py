"""Rest: Stun comes back a box at a time, and a Physical wound heals a level at a time."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.games.sr2.codes import BOXES, DEADLY, LIGHT, MODERATE, SERIOUS, WOUNDS, wound_modifier, wound_of
from gambeson.games.sr2.contest import ROLLED
from gambeson.games.sr2.effects import DAY, Effects, span, tidy
from gambeson.games.sr2.target import Target
from gambeson.games.sr2.wounds import bleeds, dead

REST = Rule("Rest", "base", "recovery")
DOCTOR = Rule("Doctor", "base", "recovery")
HEALING = Rule("Healing", "base", "recovery")

MINUTE, HOUR = 60, 3600
REST_TN = 2


class Healing(NamedTuple):
    unaided_tn: int | None  # to need no doctor; None if one is always needed
    tn: int
    base: int  # seconds
    least: int
    lifestyle: str


HEALING_TABLE = {
    DEADLY: Healing(None, 10, 30 * DAY, 3 * DAY, "a hospital"),
    SERIOUS: Healing(6, 8, 20 * DAY, 2 * DAY, "a High lifestyle"),
    MODERATE: Healing(4, 6, 10 * DAY, DAY, "a Middle lifestyle"),
    LIGHT: Healing(2, 4, DAY, 2 * HOUR, "a Low lifestyle"),
}


def rest(target: Target, seconds: int, dice: Dice) -> Target:
    """A wait of under a minute is part of a fight, and is no rest."""
    build, body = target.build, target.build.overflow
    if (
        seconds < MINUTE
        or not (build.rules.recovery and build.alive and body)
        or dead(target)
        or bleeds(target)
    ):
        return target
    effects, physical, stun = target.effects or Effects(), target.physical, target.stun
    if physical and not (effects.healing or effects.needs_doctor or effects.under_doctor):
        effects = effects._replace(needs_doctor=_needs_doctor(wound_of(physical), body, dice))
    heals = effects.under_doctor or not effects.needs_doctor
    resting, healing = effects.resting, effects.healing

    while True:
        resting = stun and (resting or _stun_time(target._replace(physical=physical, stun=stun), body, dice))
        healing = (healing or _healing_time(wound_of(physical), body, dice)) if heals and physical else 0
        if not (seconds and (resting or healing)):
            break
        passed = min(filter(None, (seconds, resting, healing)))
        if resting == passed:
            stun -= 1
        if healing == passed:
            physical = BOXES[wound_of(physical) - 1]
        seconds, resting, healing = seconds - passed, max(0, resting - passed), max(0, healing - passed)

    for rule, track, was, now in (
        (REST, "Stun", target.stun, stun),
        (HEALING, "Physical", target.physical, physical),
    ):
        if now != was:
            dice.note(rule, "{} goes from {} to {}", track, was, now)
    effects = effects._replace(resting=resting, healing=healing)
    return target._replace(
        physical=physical, stun=stun, effects=tidy(effects if physical else mended(effects))
    )


def mended(effects: Effects) -> Effects:
    """Without all that belongs to an open wound."""
    return effects._replace(treated=False, cauterised=False, needs_doctor=False, under_doctor=False)


def _needs_doctor(wound: int, body: int, dice: Dice) -> bool:
    tn = HEALING_TABLE[wound].unaided_tn
    if tn is None:
        dice.note(DOCTOR, "a Deadly wound heals only under a doctor")
        return True
    successes = dice.successes("doctor", body, tn)
    verdict = "it heals without one" if successes else "it will not heal without one"
    dice.note(DOCTOR, "a {} wound, " + ROLLED + ", so {}", WOUNDS[wound], body, tn, successes, verdict)
    return not successes


def _stun_time(target: Target, body: int, dice: Dice) -> int:
    willpower = target.build.given.willpower
    if willpower is None:
        dice.assume("Rest: with no Willpower given, Body is rolled")
    count = max(target.body or body, willpower or 0)
    tn = REST_TN + wound_modifier(target.physical, target.stun)
    return _time_taken(REST, "rest", count, tn, dice, base=HOUR, least=1, goal="a box of Stun comes back")


def _healing_time(wound: int, body: int, dice: Dice) -> int:
    row = HEALING_TABLE[wound]
    goal = f"with {row.lifestyle}, the {WOUNDS[wound]} wound drops a level"
    return _time_taken(HEALING, "heal", body, row.tn, dice, base=row.base, least=row.least, goal=goal)


def _time_taken(
    rule: Rule, name: str, count: int, tn: int, dice: Dice, *, base: int, least: int, goal: str
) -> int:
    """The base time over the successes. A roll with none wastes the base time, and is made again."""
    wasted = 0
    while not (successes := dice.successes(name, count, tn)):
        dice.note(rule, ROLLED + ", so {} is lost", count, tn, successes, span(base))
        wasted += base
    seconds = max(least, base // successes)
    dice.note(rule, ROLLED + ": {} in {}", count, tn, successes, goal, span(seconds))
    return wasted + seconds
