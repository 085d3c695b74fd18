"""What a round does after it has wounded: heat, fire, a timed blast, poison."""

from functools import cache
from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.aiming import range_band
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.codes import (
    BOXES,
    LETTERS,
    LIGHT,
    LOWEST_TN,
    MODERATE,
    UNHURT,
    WOUNDS,
    Code,
    read_code,
)
from gambeson.games.sr2.effects import Burn, Effects, tidy
from gambeson.games.sr2.guns import EXTREME
from gambeson.games.sr2.load import Load
from gambeson.games.sr2.penetration import Impact, Resisted, resistance, shrugs_off
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Build
from gambeson.games.sr2.worn import Worn

HEAT = Rule("Heat", "article", section="APDU")
BURNING = Rule("Burning", "article", section="APDU")
BLAST = Rule("Timed blast", "article", "short_fuse", section="Timed Explosive")
MERCURY = Rule("Mercury", "article", section="Mercury Tipped")
TALON = Rule("Talon", "article", section="Talons")
TOXIN = Rule("Toxin", "article", "toxin_from", section="Toxic Rounds")

HEAVY_ARMOUR = 2  # Ballistic / 3

# Where the blast goes off, by the wound from the bullet: none, L, M, S, D.
LODGES = ("on the surface", "on the surface", "inside", "inside", "inside")
OVERSHOOTS = ("on the surface", "on the surface", "past the target", "inside", "inside")
TOO_SOON = ("on the surface",) * 5


class Blast(NamedTuple):
    code: Code
    where: tuple[str, ...]
    surface: Resisted | None


class Payload(NamedTuple):
    body: int  # without dermal armour, which is no help against what is already inside
    alive: bool
    heat: Code | None
    burn: Burn | None
    eats_body: bool
    blast: Blast | None
    mercury_hours: int | None
    barbed: bool
    toxin_from: int | None


def plan_payload(
    load: Load, build: Build, armour: Worn, body: int, rules: Switches, notes: Notes
) -> Payload | None:
    ammo, alive = load.ammo, build.alive
    if not (
        ammo.heat or ammo.burn or ammo.blast or ammo.barbed or ammo.toxic or ammo.mercury_hours is not None
    ):
        return None
    toxin_from = None
    if ammo.toxic and alive:
        if (reached := range_band(load)) and reached[0] == EXTREME:
            notes.warn("at extreme range the wax melts in flight, so the round carries no toxin.")
        else:
            toxin_from = LIGHT if rules.toxin_from == "light" else MODERATE
    can_lodge = not alive and armour.ballistic > 0
    return Payload(
        body - build.dermal,
        alive,
        read_code("heat", ammo.heat) if ammo.heat and alive else None,
        Burn(read_code("burn", ammo.burn), ammo.burn_turns, can_lodge) if ammo.burn else None,
        rules.burn_eats_body and not alive,
        _plan_blast(read_code("blast", ammo.blast), ammo, build, armour, body, rules) if ammo.blast else None,
        ammo.mercury_hours if alive else None,
        ammo.barbed and alive,
        toxin_from,
    )


@cache
def _plain_blast() -> Ammo:
    return Ammo.model_construct(name="blast", delivery="blast", meets="impact")


def _plan_blast(code: Code, ammo: Ammo, build: Build, armour: Worn, body: int, rules: Switches) -> Blast:
    heavy = armour.ballistic // 3 >= HEAVY_ARMOUR
    if ammo.fuse == "long":
        where = LODGES if heavy else OVERSHOOTS
    else:
        where = TOO_SOON if heavy and rules.short_fuse == "surface" else LODGES
    hit, unheard = Impact(code.power, code.power, code.level, False), Notes()
    if build.one_rating and shrugs_off(hit, _plain_blast(), build, rules, unheard):
        return Blast(code, where, None)
    return Blast(code, where, resistance(hit, _plain_blast(), build, armour, body, rules, unheard))


def endure(rule: Rule, name: str, tn: int, level: int, count: int, dice: Dice) -> int:
    """The boxes from damage that nobody aimed: every two successes take a level off."""
    tn = max(LOWEST_TN, tn)
    successes = dice.successes(name, count, tn)
    wound = max(UNHURT, level - successes // 2)
    text = "resists {}{} with {:die/dice}: {:success/successes}, {}"
    dice.note(rule, text, tn, LETTERS[level], count, successes, WOUNDS[wound])
    return BOXES[wound]


def at_once(payload: Payload, wound: int, dice: Dice) -> int:
    """Physical boxes from a flash of heat or a timed blast."""
    boxes = 0
    if payload.heat and wound == MODERATE:
        boxes += dice.run(endure, HEAT, "heat", payload.heat.power, payload.heat.level, payload.body)
    if blast := payload.blast:
        where = blast.where[wound]
        test = Resisted(*blast.code[:2], payload.body) if where == "inside" else blast.surface
        if test is None or where == "past the target":
            dice.note(BLAST, "{} goes off {} and does nothing", blast.code, where)
        else:
            dice.note(BLAST, "{} goes off {}", blast.code, where)
            boxes += dice.run(endure, BLAST, "blast", *test)
    return boxes


def poisons(payload: Payload, wound: int) -> bool:
    return _has_mercury(payload, wound) or _has_toxin(payload, wound)


def _has_mercury(payload: Payload, wound: int) -> bool:
    return payload.mercury_hours is not None and wound >= LIGHT


def _has_toxin(payload: Payload, wound: int) -> bool:
    return payload.toxin_from is not None and wound >= payload.toxin_from


def left_behind(payload: Payload, wound: int, dice: Dice) -> Effects | None:
    """What a Physical wound from this round leaves in the target."""
    burns: tuple[Burn, ...] = ()
    if payload.burn and wound >= MODERATE + payload.alive:
        burn = Burn(payload.burn.code, payload.burn.turns, payload.burn.in_armour and wound == MODERATE)
        where = "in the armour" if burn.in_armour else "inside"
        dice.note(BURNING, "the round sticks {}: {} a turn for {:turn/turns}", where, burn.code, burn.turns)
        burns = (burn,)
    return dice.stage(lingering, payload, wound, Effects(burns))


def lingering(payload: Payload, wound: int, effects: Effects, dice: Dice) -> Effects | None:
    """`effects`, and those that tell only once the fight is over."""
    hours = 0
    if _has_mercury(payload, wound):
        hours = (payload.mercury_hours or 0) + dice.total("mercury", 2)
        dice.note(MERCURY, "untreated, it kills in {} + 2D6 = {} hours", payload.mercury_hours, hours)
    if talon := payload.barbed and wound >= LIGHT:
        dice.note(TALON, "it lodges: treatment is at +2, or risks patient and medic")
    if toxin := _has_toxin(payload, wound):
        dice.note(TOXIN, "the target is exposed to the toxin")
    if cauterised := payload.heat is not None and wound == MODERATE:
        dice.note(HEAT, "the wound is cauterised and does not bleed")
    return tidy(effects._replace(mercury=3600 * hours, talon=talon, toxin=toxin, cauterised=cauterised))


def burn_out(code: Code, turns: int, body: int, eats_body: bool, dice: Dice) -> int:
    """The boxes from all the turns of a burning round that nobody pulls out."""
    boxes = dice.run(endure, BURNING, "burn", code.power, code.level, body)
    return boxes + (
        dice.run(burn_out, code, turns - 1, max(0, body - eats_body), eats_body) if turns > 1 else 0
    )
