"""A ship's weapons, and the lists that pick some of them out: lost, spent, firing."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.games.ft.notation import ARCS, Counts, Listed, added, label_of, read_list
from gambeson.games.ft.weapons import Weapon
from gambeson.inputs.rule_set import Reading
from gambeson.names import quoted, squash, suggestion


class Mount(NamedTuple):
    """Identical weapons that cover the same arcs."""

    label: str
    weapon: Weapon
    number: int
    arcs: tuple[str, ...] | None  # None if they were not given, and then it always bears


@dataclass(frozen=True)
class Battery:
    text: str
    mounts: tuple[Mount, ...] = field(hash=False)  # a fight hashes its states often, and the text is enough


def read_battery(name: str, text: str, reading: Reading) -> Battery:
    mounts: dict[str, Mount] = {}
    for called, number, arcs in read_list(name, text):
        weapon = reading.rule_set.gear.find("weapon", called, name)
        label = label_of(weapon.name, arcs)
        before = mounts[label].number if label in mounts else 0
        mounts[label] = Mount(label, weapon, before + (number or 1), arcs)
    return Battery(text, tuple(mounts.values()))


def mounts_named(name: str, listed: Listed, battery: Battery, reading: Reading) -> list[Mount]:
    """The mounts that one entry of a list means. Without arcs, it means that weapon in any arc."""
    item = reading.rule_set.gear.get("weapon", listed.name)
    wanted = squash(item.name if item else listed.name)
    found = [
        mount
        for mount in battery.mounts
        if squash(mount.weapon.name) == wanted and listed.arcs in (None, mount.arcs or ARCS)
    ]
    if not found:
        label = label_of(listed.name, listed.arcs)
        near = suggestion(label, [mount.label for mount in battery.mounts])
        raise InputError(name, f"{quoted(label)} is not one of this ship's weapons.{near}")
    # A bare name is first of all the label of a mount that covers every arc.
    return sorted(found, key=lambda mount: mount.label != mount.weapon.name)


def read_counts(name: str, text: str | None, battery: Battery, reading: Reading) -> Counts:
    """How many of each mount a list names. A launcher's spent salvoes may outnumber the launchers."""
    counts: dict[str, int] = {}
    for listed in read_list(name, text) if text else ():
        left = listed.number or 1
        for label, weapon, number, _ in mounts_named(name, listed, battery, reading):
            room = left if name == "spent" and weapon.supply == "magazine" else number - counts.get(label, 0)
            counts[label] = counts.get(label, 0) + min(left, room)
            left -= min(left, room)
        if left:
            raise InputError(name, f"lists more of {quoted(listed.name)} than this ship has.")
    return added((), counts.items())
