"""A ship's weapons in a fight: those that are left, and what still holds when the game master changes them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from gambeson.games.ft.attacker import Attacker
from gambeson.games.ft.battery import Battery, Mount, most_listed, read_battery, read_counts
from gambeson.games.ft.designs import find_design
from gambeson.games.ft.notation import count_of, written
from gambeson.games.ft.systems import other_systems
from gambeson.inputs.rule_set import Reading
from gambeson.model.combat import Armament
from gambeson.model.wording import value_text
from gambeson.names import counted

Block = Mapping[str, Any]

_LISTS = ("lost", "spent", "recharging", "fired", "used", "fighters_lost", "aboard")


def armament(attacker: Attacker) -> Armament:
    left = [(mount, number) for mount in attacker.battery.mounts if (number := _left(attacker, mount))]
    return Armament(
        written((mount.label, number) for mount, number in left) or "No weapons left",
        list(_remarks(attacker, left)),
    )


def _left(attacker: Attacker, mount: Mount) -> int:
    if mount.fighters and count_of(attacker.attacker_fighters_lost, mount.label) == mount.fighters:
        return 0
    spent = count_of(attacker.spent, mount.label) if mount.weapon.supply == "one-shot" else 0
    return max(0, mount.number - count_of(attacker.attacker_lost, mount.label) - spent)


def _remarks(attacker: Attacker, left: list[tuple[Mount, int]]) -> Iterator[str]:
    if attacker.fired:
        fired = sum(min(number, count_of(attacker.fired, mount.label)) for mount, number in left)
        unfired = sum(number for _, number in left) - fired
        yield f"has fired, but for {counted(unfired, 'weapon')}" if unfired else "has fired"
    for mount, _ in left:
        if mount.weapon.endurance and (spent := count_of(attacker.spent, mount.label)):
            turns = mount.weapon.endurance - spent // mount.number
            yield f"{value_text(mount.label)}: {counted(turns, 'turn')} of combat left"
    for waiting, number in attacker.recharging:
        label, _, wait = waiting.partition(":")
        yield f"{value_text(written([(label, number)]))} ready in {counted(int(wait), 'turn')}"


def rearmed(before: Block, after: Block, reading: Reading) -> dict[str, object]:
    """Losses and spent rounds stay with each weapon that the ship still has, and with its other systems."""
    design = find_design("ship", before["ship"], reading, listed=False) if before.get("ship") else None
    old, new = (
        read_battery("weapon", block.get("weapon") or (design.weapon if design else ""), reading)
        for block in (before, after)
    )
    others, successors = other_systems(design), _successors(old, new)
    kept: dict[str, object] = {}
    for name in filter(before.get, _LISTS):
        entries, taken = [], Counter[str]()
        for entry in before[name].split(","):
            listed, colon, wait = entry.partition(":")  # only a recharging weapon has a wait
            for label, number in read_counts(name, listed, old, reading, others):
                if label in others:
                    entries.append((label, number))
                elif mount := successors.get(label):
                    room = most_listed(name, mount) - taken[mount.label]
                    taken[mount.label] += min(number, room)
                    entries.append((mount.label + colon + wait, min(number, room)))
        kept[name] = written(entries)
    if any(mount.weapon.supply == "magazine" for mount in new.mounts):
        kept["salvoes"] = before.get("salvoes")
    if any(mount.weapon.name == "pulser" for mount in new.mounts):
        kept["pulsers"] = before.get("pulsers")
    return {name: value for name, value in kept.items() if value not in (None, "")}


def _successors(old: Battery, new: Battery) -> dict[str, Mount]:
    """By its old label, each mount that stays, or that has only been given other arcs."""
    found = {mount.label: mount for mount in new.mounts}
    fresh = [mount for mount in new.mounts if all(mount.label != each.label for each in old.mounts)]
    for gone in old.mounts:
        turned = [mount for mount in fresh if mount.weapon == gone.weapon]
        if gone.label not in found and turned:
            found[gone.label] = turned[0]
            fresh.remove(turned[0])
    return found
