"""One ship's fire at one target, worked out as far as it can be without dice."""

from collections import Counter
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import LimitError
from gambeson.games.ft.attacker import Aim, Attacker, Firing, firing
from gambeson.games.ft.families import FAMILIES, Facing
from gambeson.games.ft.notation import written
from gambeson.games.ft.scale import screen_level
from gambeson.games.ft.ship import Ship
from gambeson.games.ft.switches import Switches
from gambeson.games.ft.weapons import Weapon
from gambeson.model.volley import MOST_DICE, Shot, Volley

RANGE = Rule("Range", "base")
SIX_LEVELS = Rule(
    "Six levels", "assumed", "scale", "the article gives no table, accuracy or MASS for this scale"
)
LONGER = Rule("Longer range", "assumed", "torpedo_range", "the article suggests it and gives no figure")


class Group(NamedTuple):
    """Every weapon of one name that fires, whatever its arcs."""

    weapon: Weapon
    names: tuple[str, ...]  # of each one's rolls
    band: int
    dice: int
    shot_down: int
    words: str


def plan(attacker: Attacker, ship: Ship, rules: Switches, notes: Notes) -> Volley:
    groups = notes.once(_muster, attacker)
    if rules.scale == "six":
        notes.note(SIX_LEVELS, "beam dice use the six-level table, and rolls to hit gain {}", rules.accuracy)
    screens, layers = screen_level(ship.screens, rules), len(ship.build.armour)
    shots: list[Shot] = []
    for weapon, names, band, dice, shot_down, words in groups:
        notes.note(RANGE, words, weapon.name, len(names), attacker.aim.range, dice)
        if dice:
            facing = Facing(
                ship.integral, screens if weapon.screened else 0, layers, band, dice, shot_down, rules
            )
            die = FAMILIES[weapon.family](weapon, facing, notes)
            count = 1 if weapon.family == "heavy-beam" else dice  # a projector's dice are one hit
            shots += [Shot(name, die, count) for name in names]
    return Volley(tuple(shots))


def _muster(attacker: Attacker, notes: Notes) -> tuple[Group, ...]:
    """What fires, and with how many dice. None of this depends on the target."""
    if not attacker.battery.mounts:
        notes.warn("attacker_ship: it has no weapon that is modelled, so it fires nothing.")
    aim, mounts = attacker.aim, list(firing(attacker))
    _note_held(mounts, notes)
    alike: dict[str, list[Firing]] = {}
    for each in mounts:
        if each.number:
            alike.setdefault(each.weapon.name, []).append(each)
            _note_guesses(each, aim, notes)
    groups = tuple([_group(same, aim) for same in alike.values()])
    if sum([len(group.names) * group.dice for group in groups]) > MOST_DICE:
        raise LimitError("weapon", f"this volley is past the limit of {MOST_DICE} dice.")
    return groups


def _group(same: list[Firing], aim: Aim) -> Group:
    weapon, band, dice = same[0].weapon, same[0].band, same[0].dice
    number = sum([each.number for each in same])
    words = "{1}x {0} at {2} MU: {3:die/dice} each" if number > 1 else "{0} at {2} MU: {3:die/dice}"
    if weapon.damage and not weapon.to_hit and weapon.family != "multi-point":
        words = words.replace("die/dice", "salvo/salvoes" if weapon.salvo else "hit/hits")
    shot_down = aim.shot_down if weapon.marker else 0
    if shot_down and not weapon.salvo:
        dice, words = max(0, dice - shot_down), words + " after point defence"
    return Group(weapon, _numbered(weapon.name, number), band, dice, shot_down, words)


@cached(256)
def _numbered(name: str, number: int) -> tuple[str, ...]:
    return tuple(f"{name}#{place}" for place in range(1, number + 1)) if number > 1 else (name,)


def _note_held(mounts: list[Firing], notes: Notes) -> None:
    held: dict[str, Counter[str]] = {}
    for each in mounts:
        if each.held:
            held.setdefault(each.held, Counter())[each.weapon.name] += each.mount.number
    for why, weapons in held.items():
        notes.note(RANGE, "{}: {}", why, written(weapons.items()))
        if why == "out of range" or (why == "out of arc" and all(each.held for each in mounts)):
            notes.warn(f"{why}: {written(weapons.items())}.")


def _note_guesses(each: Firing, aim: Aim, notes: Notes) -> None:
    weapon, arcs = each.weapon, each.mount.arcs
    if arcs and len(arcs) < 6 and not aim.arc:
        notes.assume("Arcs: every weapon bears on the target; give arc to fire only those that do")
    if weapon.repriced == "torpedo" and aim.torpedo_range != 100:
        notes.note(LONGER, "{} has {}% of its usual range", each.mount.label, aim.torpedo_range)
    if weapon.origin == "assumed":
        notes.assume(f"{weapon.name}: {weapon.note or 'its figures are not from a source'}")
    if weapon.marker and not aim.shot_down:
        notes.assume("Markers: each one reaches the target, and point defence stops nothing; see shot_down")
    if weapon.supply == "magazine" and aim.salvoes is None:
        notes.assume("Magazines: launchers never run dry; give salvoes to count them")
