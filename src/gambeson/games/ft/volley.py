"""One ship's fire at one target, worked out as far as it can be without dice."""

from collections import Counter

from gambeson.dice.notes import Notes, Rule
from gambeson.engine.volley import MOST_DICE, Shot, Volley
from gambeson.errors import InputError, LimitError
from gambeson.games.ft.attacker import Aim, Attacker, Firing, firing
from gambeson.games.ft.families import FAMILIES, Facing
from gambeson.games.ft.notation import written
from gambeson.games.ft.scale import screen_level
from gambeson.games.ft.ship import Ship
from gambeson.games.ft.switches import Switches

RANGE = Rule("Range", "base")
SIX_LEVELS = Rule(
    "Six levels", "assumed", "scale", "the article gives no table, accuracy or MASS for this scale"
)
LONGER = Rule("Longer range", "assumed", "torpedo_range", "the article suggests it and gives no figure")


def plan(attacker: Attacker, ship: Ship, rules: Switches, notes: Notes) -> Volley:
    if not attacker.battery.mounts:
        raise InputError("attacker_ship", "has no weapon that is modelled, so it cannot attack.")
    aim, mounts = attacker.aim, list(firing(attacker))
    if rules.scale == "six":
        notes.note(SIX_LEVELS, "beam dice use the six-level table, and rolls to hit gain {}", rules.accuracy)
    screens = screen_level(ship.screens, rules)
    _note_held(mounts, notes)
    # One weapon in several arcs is explained once, and its rolls are numbered straight through.
    numbers: Counter[str] = Counter()
    fired: dict[str, Firing] = {}
    for each in mounts:
        if each.number:
            numbers[each.weapon.name] += each.number
            fired.setdefault(each.weapon.name, each)
            if each.mount.arcs and len(each.mount.arcs) < 6 and not aim.arc:
                notes.assume("Arcs: every weapon bears on the target; give arc to fire only those that do")
    shots: list[Shot] = []
    for name, (_, weapon, _, band, dice, _) in fired.items():
        number = numbers[name]
        shot_down = aim.shot_down if weapon.marker else 0
        if not weapon.salvo:
            dice = max(0, dice - shot_down)
        _note_fire(fired[name], number, dice, aim, notes)
        if not dice:
            continue
        facing = Facing(
            ship.integral,
            screens if weapon.screened else 0,
            len(ship.build.armour),
            band,
            dice,
            shot_down,
            rules,
        )
        die = FAMILIES[weapon.family](weapon, facing, notes)
        count = 1 if weapon.family == "heavy-beam" else dice  # a projector's dice are one hit
        shots += [
            Shot(f"{name}#{place}" if number > 1 else name, die, count) for place in range(1, number + 1)
        ]
    if sum([shot.count for shot in shots]) > MOST_DICE:
        raise LimitError("weapon", f"this volley is past the limit of {MOST_DICE} dice.")
    return Volley(tuple(shots))


def _note_held(mounts: list[Firing], notes: Notes) -> None:
    held: dict[str, Counter[str]] = {}
    for each in mounts:
        if each.held:
            held.setdefault(each.held, Counter())[each.weapon.name] += each.mount.number
    for why, weapons in held.items():
        notes.note(RANGE, "{}: {}", why, written(weapons.items()))
        if why == "out of range" or (why == "out of arc" and all(each.held for each in mounts)):
            notes.warn(f"{why}: {written(weapons.items())}.")


def _note_fire(each: Firing, number: int, dice: int, aim: Aim, notes: Notes) -> None:
    weapon = each.weapon
    text = "{1}x {0} at {2} MU: {3:die/dice} each" if number > 1 else "{0} at {2} MU: {3:die/dice}"
    if weapon.damage and not weapon.to_hit and weapon.family != "multi-point":
        text = text.replace("die/dice", "salvo/salvoes" if weapon.salvo else "hit/hits")
    notes.note(
        RANGE,
        text + (" after point defence" if dice < each.dice else ""),
        weapon.name,
        number,
        aim.range,
        dice,
    )
    if weapon.repriced == "torpedo" and aim.torpedo_range != 100:
        notes.note(LONGER, "its range is {}% of the usual", aim.torpedo_range)
    if weapon.origin == "assumed":
        notes.assume(f"{weapon.name}: {weapon.note or 'its figures are not from a source'}")
    if weapon.marker and not aim.shot_down:
        notes.assume("Markers: each one reaches the target, and point defence stops nothing; see shot_down")
    if weapon.supply == "magazine" and aim.salvoes is None:
        notes.assume("Magazines: launchers never run dry; give salvoes to count them")
