"""One die at a time. Each step makes one roll, and gives the hits and the further dice that come of it."""

from collections.abc import Callable
from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.dice.sums import Sum
from gambeson.games.ft.damage import Landing, Loss
from gambeson.model.volley import Blow

BEAM_DIE = Rule("Beam die", "base")
REROLL = Rule("Re-roll", "base", "rerolls")
TO_HIT = Rule("To hit", "base")
SALVO = Rule("Salvo", "base")
HIT = Rule("Hit", "base")
ARMOURED_HIT = Rule("Hit", "article", section="Game effects")
NEEDLE = Rule("Needle", "ruling")


class Die(NamedTuple):
    step: Callable[["Die", Dice], "Results"]
    roll: str = ""  # its name after the weapon's; the weapon's first roll has none
    landing: Landing = Landing()
    integral: int = 0  # the class that comes off its damage
    number: int = 0  # the roll that it needs, or what comes off its face
    scores: tuple[int, ...] = ()  # for each face of a beam die
    unscreened: tuple[int, ...] = ()  # and at level 0, which tells a die that is stopped from a miss
    damage: Sum = Sum(())
    then: "Die | None" = None  # what each hit goes on to roll
    rerolls: bool = False
    again: "Die | None" = None  # the re-roll, unless that is this same die
    system: str = ""  # what a needle is aimed at


Results = tuple[Die | Blow, ...]


def _less_integral(die: Die, damage: int, dice: Dice, how: str = "") -> Results:
    """No hit goes below 0."""
    through = max(0, damage - die.integral)
    if die.integral:
        dice.note(ARMOURED_HIT, "{}{} - Integral Armor {} = {} damage", how, damage, die.integral, through)
    else:
        dice.note(HIT, "{}{} damage", how, damage)
    return (Blow(through, die.landing),)


def beam_die(die: Die, dice: Dice) -> Results:
    face = dice.total(die.roll, 1)
    score = die.scores[face - 1]
    # The re-roll goes first, so that its layer is counted before the 6 itself strips any boxes.
    again = (die.again or die,) if face == 6 and die.rerolls else ()
    rule, more = REROLL if die.roll else BEAM_DIE, ", and a re-roll" if again else ""
    if not score:
        stopped = die.unscreened[face - 1]
        dice.note(rule, "{}{}", "stopped" if stopped else "miss", more)
        return (*again, Blow(0)) if stopped else again
    if die.then:
        dice.note(rule, "{:hit/hits}{}", score, more)
        return again + (die.then,) * score
    dice.note(rule, "{} damage{}", score, more)
    return (*again, Blow(score, die.landing))


def to_hit(die: Die, dice: Dice) -> Results:
    hits = dice.reaches(die.roll, 1, 6, die.number)
    dice.note(TO_HIT, "needs {}+: {}", die.number, "hit" if hits else "miss")
    return (die.then,) if hits and die.then else ()


def face_hit(die: Die, dice: Dice) -> Results:
    """One die both hits and gives the damage."""
    face = dice.total(die.roll, 1)
    if face < die.number:
        dice.note(TO_HIT, "needs {}+: miss", die.number)
        return ()
    return _less_integral(die, face, dice)


def needle_die(die: Die, dice: Dice) -> Results:
    result = dice.reaches(die.roll, 1, 6, 5, 6)
    if result == 2 and die.system:
        dice.note(NEEDLE, "1 damage, and it hits the {:name}", die.system)
        return Blow(1, die.landing), Blow(0, Loss(die.system))
    dice.note(NEEDLE, "1 damage" if result else "miss")
    return (Blow(1, die.landing),) if result else ()


def salvo(die: Die, dice: Dice) -> Results:
    on_target = dice.total(die.roll, 1)
    hits = max(0, on_target - die.number)
    dice.note(SALVO, "{} on target - {} shot down = {:hit/hits}", on_target, die.number, hits)
    return (die.then,) * hits if die.then else ()


def full_hit(die: Die, dice: Dice) -> Results:
    """The class comes off once, however many dice the hit rolls."""
    damage = dice.ask(die.roll, die.damage) if die.damage.parts else die.damage.flat
    return _less_integral(die, damage, dice)


def k_gun_hit(die: Die, dice: Dice) -> Results:
    if dice.reaches(die.roll, 1, 6, die.number + 1):
        return _less_integral(die, die.damage.flat, dice, f"over {die.number}, not doubled: ")
    return _less_integral(die, 2 * die.damage.flat, dice, f"{die.number} or less, doubled: ")


def area_die(die: Die, dice: Dice) -> Results:
    """Screens void the highest faces, one for each level. Then the class comes off this one die."""
    face = dice.total(die.roll, 1)
    if face > 6 - die.number:
        dice.note(HIT, "screens void a {}", face)
        return (Blow(0),)
    return _less_integral(die, face, dice)


def heavy_beam_die(die: Die, dice: Dice) -> Results:
    """Each die fades with range. `then` is the next die, and `damage` the sum of those before."""
    total = die.damage.flat
    face = dice.total(die.roll, 1)
    faded = max(0, face - die.number)
    dice.note(HIT, "{} - {} for range = {}", face, die.number, faded)
    if die.then:
        return (die.then._replace(damage=Sum((), total + faded)),)
    return _less_integral(die, total + faded, dice, "in all ") if total + faded else ()


def plain_die(die: Die, dice: Dice) -> Results:
    """The face is a number of one-point hits."""
    face = dice.total(die.roll, 1)
    if die.then:
        dice.note(HIT, "{:hit/hits}", face)
        return (die.then,) * face
    return _less_integral(die, face, dice)
