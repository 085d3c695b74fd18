"""What fires, and with how many dice. None of this depends on the target."""

from collections import Counter
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import LimitError
from gambeson.games.ft.attacker import Attacker
from gambeson.games.ft.firing import Firing, firing, group_sizes
from gambeson.games.ft.notation import written
from gambeson.games.ft.weapons import Quarry, Weapon
from gambeson.model.volley import MOST_DICE
from gambeson.names import counted

RANGE = Rule("Range", "base")
LONGER = Rule("Longer range", "assumed", "torpedo_range", "the article suggests it and gives no figure")


class Group(NamedTuple):
    """Every weapon of one name that fires, whatever its arcs."""

    weapon: Weapon
    names: tuple[str, ...]  # of each one's rolls
    band: int
    dice: int
    fighters: tuple[tuple[str, int], ...]  # for each fighter group: its mount, and its size
    words: str


class Groups(NamedTuple):
    groups: tuple[Group, ...]
    threats: tuple[Quarry, ...]  # each marker and fighter group that point defence is rolled against


def firing_groups(attacker: Attacker, notes: Notes) -> Groups:
    if not attacker.battery.mounts:
        notes.warn("The firing ship has no weapon that is modelled, so it fires nothing.")
    mounts = firing(attacker)
    _note_held(mounts, notes)
    alike: dict[str, list[Firing]] = {}
    for each in mounts:
        if each.number:
            alike.setdefault(each.weapon.name, []).append(each)
            _note_guesses(each, attacker, notes)
    groups = tuple([_group(same, attacker) for same in alike.values()])
    if sum([len(group.names) * group.dice for group in groups]) > MOST_DICE:
        raise LimitError("weapon", f"this volley is past the limit of {MOST_DICE} dice.")
    threats = [group.weapon.quarry for group in groups if group.weapon.quarry for _ in group.names]
    return Groups(groups, () if attacker.orders.shot_down else tuple(threats))


@cached(4096)
def threats_of(attacker: Attacker) -> tuple[Quarry, ...]:
    return firing_groups(attacker, Notes()).threats


def _group(same: list[Firing], attacker: Attacker) -> Group:
    weapon, band, dice = same[0].weapon, same[0].band, same[0].dice
    number = sum([each.number for each in same])
    names = _numbered(weapon.name, number)
    words = "{1}x {0:name} at {2} MU: {3:die/dice} each" if number > 1 else "{0:name} at {2} MU: {3:die/dice}"
    if weapon.endurance:
        sizes = [
            (each.mount.label, size)
            for each in same
            for size in group_sizes(attacker, each.mount)[: each.number]
        ]
        fighters = sum(size for _, size in sizes)
        return Group(
            weapon,
            names,
            band,
            dice,
            tuple(sizes),
            f"{words.partition(': ')[0]}: {counted(fighters, 'fighter')}",
        )
    if weapon.damage and not weapon.to_hit and weapon.family != "multi-point":
        words = words.replace("die/dice", "salvo/salvoes" if weapon.salvo else "hit/hits")
    if weapon.marker and attacker.orders.shot_down and not weapon.salvo:
        dice, words = max(0, dice - attacker.orders.shot_down), words + " after point defence"
    return Group(weapon, names, band, dice, (), words)


@cached(256)
def _numbered(name: str, number: int) -> tuple[str, ...]:
    return tuple(f"{name}#{place}" for place in range(1, number + 1)) if number > 1 else (name,)


def _note_held(mounts: tuple[Firing, ...], notes: Notes) -> None:
    held: dict[str, Counter[Weapon]] = {}
    for each in mounts:
        if each.held:
            held.setdefault(each.held, Counter())[each.weapon] += each.mount.number
    for why, weapons in held.items():
        notes.note(
            RANGE, "{}: {:name}", why, written((each.name, number) for each, number in weapons.items())
        )
        if why == "out of range" or (why == "out of arc" and all(each.held for each in mounts)):
            notes.warn(
                f"{why.capitalize()}: {written((each.label, number) for each, number in weapons.items())}."
            )


def _note_guesses(each: Firing, attacker: Attacker, notes: Notes) -> None:
    weapon, arcs, orders = each.weapon, each.mount.arcs, attacker.orders
    if arcs and len(arcs) < 6 and not orders.arcs:
        notes.assume(
            "Arcs: every weapon bears on the target; give the target's arc to fire only those that do"
        )
    if weapon.repriced == "torpedo" and orders.torpedo_range != 100:
        notes.note(LONGER, "{:name} has {}% of its usual range", each.mount.label, orders.torpedo_range)
    if weapon.origin == "assumed":
        notes.assume(f"{weapon.label}: {weapon.note or 'its figures are not from a source'}")
    if weapon.marker:
        notes.assume("Markers: each one is placed within reach of the target")
    if weapon.endurance:
        notes.assume("Fighters: they are in flight, and reach the target")
    if weapon.endurance and each.mount.number > 1:
        notes.assume("Fighters: groups of one kind share their losses and their endurance evenly")
    if weapon.supply == "magazine" and not orders.magazines:
        notes.assume("Magazines: launchers never run dry; give the number of salvoes to count them")
