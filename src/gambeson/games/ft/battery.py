"""A ship's weapons, and the lists that pick some of them out: lost, spent, firing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.games.ft.notation import ARCS, Counts, Listed, added, label_of, read_list
from gambeson.games.ft.weapons import Weapon
from gambeson.inputs.rule_set import Reading
from gambeson.model.wording import advice, control, value_text
from gambeson.names import meant, quoted, squash, suggestion


class Mount(NamedTuple):
    """Identical weapons that cover the same arcs."""

    label: str
    weapon: Weapon
    number: int
    arcs: tuple[str, ...] | None  # None if they were not given, and then it always bears
    magazine: int = 0  # which of several feeds it, counted from 1

    @property
    def fighters(self) -> int:
        """In all its groups, at full strength."""
        return self.number * self.weapon.dice_by_band()[0] if self.weapon.endurance else 0


@dataclass(frozen=True)
class Battery:
    text: str
    mounts: tuple[Mount, ...] = field(hash=False)  # a fight hashes its states often, and the text is enough


def read_battery(name: str, text: str, reading: Reading) -> Battery:
    mounts: dict[str, Mount] = {}
    for called, number, arcs, magazine in read_list(name, text):
        if squash(called) == "pds":
            raise InputError(name, f"a PDS cannot fire at ships. Give their number as {control('pds')}.")
        weapon = reading.rule_set.gear.find("weapon", called, name)
        if magazine and weapon.supply != "magazine":
            raise InputError(name, f"{value_text(weapon.name)} has no magazine.")
        label = label_of(weapon.name, arcs, magazine)
        before = mounts[label].number if label in mounts else 0
        mounts[label] = Mount(label, weapon, before + (number or 1), arcs, magazine)
    return Battery(text, tuple(mounts.values()))


def mounts_named(
    name: str, listed: Listed, battery: Battery, reading: Reading, others: Mapping[str, int] = {}
) -> list[Mount]:
    """The mounts that one entry of a list means. Without arcs, it means that weapon in any arc."""
    item = reading.rule_set.gear.get("weapon", listed.name)
    wanted = squash(item.name if item else listed.name)
    found = [
        mount
        for mount in battery.mounts
        if squash(mount.weapon.name) == wanted
        and listed.arcs in (None, mount.arcs or ARCS)
        and listed.magazine in (0, mount.magazine)
    ]
    if not found:
        label = label_of(listed.name, listed.arcs, listed.magazine)
        near = suggestion(label, [*(mount.label for mount in battery.mounts), *others], value_text)
        what = "systems" if others else "weapons"
        raise InputError(
            name, f"{advice(quoted(label), value_text(label))} is not one of this ship's {what}.{near}"
        )
    # A bare name is first of all the label of a mount that covers every arc.
    return sorted(found, key=lambda mount: mount.label != mount.weapon.name)


def read_counts(
    name: str, text: str | None, battery: Battery, reading: Reading, others: Mapping[str, int] = {}
) -> Counts:
    """How many of each mount a list names, and of the `others`, which are systems that are not weapons."""
    if not text:
        return ()
    counts: dict[str, int] = {}
    for listed in read_list(name, text):
        left = listed.number or 1
        if label := meant(listed.name, others):
            limits = [(label, others[label])]
        else:
            mounts = mounts_named(name, listed, battery, reading, others)
            limits = [(mount.label, most_listed(name, mount)) for mount in mounts]
        for label, most in limits:
            taken = min(left, most - counts.get(label, 0))
            counts[label], left = counts.get(label, 0) + taken, left - taken
        if left:
            raise InputError(name, f"lists more of {value_text(listed.name)} than this ship has.")
    return added((), counts.items())


def most_listed(name: str, mount: Mount) -> int:
    """A list counts weapons, except that it counts salvoes and turns of combat spent, and fighters lost."""
    if name.endswith("fighters_lost"):
        return mount.fighters
    if name.endswith("spent") and mount.weapon.supply == "magazine":
        return 1000
    if name.endswith("spent") and mount.weapon.endurance:
        return mount.number * mount.weapon.endurance
    return mount.number
