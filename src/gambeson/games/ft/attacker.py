"""The firing ship: which weapons bear, which are ready, and what firing uses up."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.games.ft.battery import Battery, Mount, mounts_named, read_battery, read_counts
from gambeson.games.ft.designs import find_design
from gambeson.games.ft.fields import Attack
from gambeson.games.ft.notation import Counts, added, label_of, read_list, written
from gambeson.games.ft.weapons import Weapon
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.names import quoted

Distance = int | Fraction


class Aim(NamedTuple):
    """What stays the same from one volley to the next."""

    range: Distance | None
    arc: str | None
    only: Counts | None
    pulser: Weapon | None  # what a pulser with no setting fires as
    burst: Distance
    shot_down: int
    salvoes: int | None
    torpedo_range: int


class Attacker(NamedTuple):
    battery: Battery
    aim: Aim
    attacker_lost: Counts = ()
    spent: Counts = ()
    recharging: Counts = ()  # each label ends in a colon and the turn ends still to wait


class Firing(NamedTuple):
    """`number` weapons of one mount, with the dice and the band that the range gives them."""

    mount: Mount
    weapon: Weapon
    number: int
    band: int
    dice: int
    held: str  # why none fires, if none does


def read_attack(fields: Attack, reading: Reading) -> Attacker:
    text, salvoes, name = fields.weapon, fields.salvoes, "weapon"
    if fields.attacker_ship is not None:
        design = find_design("attacker_ship", fields.attacker_ship, reading)
        salvoes = design.salvoes if salvoes is None else salvoes
        if text is None:
            text, name = design.weapon, "attacker_ship"
        else:
            salvoes = fields.salvoes
            reading.warn(
                f"weapon: this stands in for all of {design.name}'s. To fire some of its own, use only."
            )
    battery = read_battery(name, text or "", reading)
    if not battery.mounts and fields.attacker_ship is None:
        raise InputError("weapon", "is needed, such as '2x beam-3, k-gun-4'; or give an attacker_ship.")
    _refuse_idle_fields(fields, battery.mounts)
    aim = Aim(
        None if fields.range is None else exactly(fields.range),
        fields.arc,
        None if fields.only is None else _read_only(fields.only, battery, reading),
        fields.pulsers and reading.rule_set.gear.get("weapon", f"pulser-{fields.pulsers}"),
        exactly(fields.burst),
        fields.shot_down,
        salvoes,
        reading.rules.torpedo_range,
    )
    lost = read_counts("attacker_lost", fields.attacker_lost, battery, reading)
    spent = read_counts("spent", fields.spent, battery, reading)
    if spent and (
        endless := [
            m.label for m in battery.mounts if m.weapon.supply == "endless" and m.label in dict(spent)
        ]
    ):
        raise InputError("spent", f"{endless[0]} never runs out.")
    return Attacker(battery, aim, lost, spent, _read_recharging(fields.recharging, battery, reading))


def exactly(number: float) -> Distance:
    return int(number) if number == int(number) else Fraction(str(number))


def _refuse_idle_fields(fields: Attack, mounts: tuple[Mount, ...]) -> None:
    if fields.pulsers and not any(mount.weapon.name == "pulser" for mount in mounts):
        refuse(fields, ("pulsers",), "there is no pulser without a setting")
    if fields.burst and not any(mount.weapon.blast for mount in mounts):
        refuse(fields, ("burst",), "no weapon here bursts from a marker")
    if fields.shot_down and not any(mount.weapon.marker for mount in mounts):
        refuse(fields, ("shot_down",), "point defence can stop none of these weapons")
    if fields.salvoes is not None and not any(mount.weapon.supply == "magazine" for mount in mounts):
        refuse(fields, ("salvoes",), "no weapon here has a magazine")


def _read_only(text: str, battery: Battery, reading: Reading) -> Counts:
    """The most that may fire, by mount or by weapon. A name with no count means all of them."""
    most = []
    for listed in read_list("only", text):
        mounts = mounts_named("only", listed, battery, reading)
        aboard = sum(mount.number for mount in mounts)
        if (listed.number or 0) > aboard:
            raise InputError("only", f"lists more of {quoted(listed.name)} than this ship has.")
        most.append((label_of(mounts[0].weapon.name, listed.arcs), listed.number or aboard))
    if not most:
        raise InputError("only", "names no weapon.")
    return added((), most)


def _read_recharging(text: str | None, battery: Battery, reading: Reading) -> Counts:
    waiting: Counts = ()
    for entry in filter(str.strip, text.split(",")) if text else ():
        listed, _, turns = entry.partition(":")
        for label, number in read_counts("recharging", listed, battery, reading):
            longest = next(mount.weapon.recharge for mount in battery.mounts if mount.label == label)
            if not longest:
                raise InputError("recharging", f"{label} fires every turn.")
            if (turns := turns.strip() or "1") not in map(str, range(1, longest + 2)):
                raise InputError(
                    "recharging", f"{label} waits 1 to {longest + 1} turn ends, as in {label}:1."
                )
            waiting = added(waiting, [(f"{label}:{turns}", number)])
    # Taken together, the entries must not list more than the ship has.
    read_counts("recharging", written((each.partition(":")[0], n) for each, n in waiting), battery, reading)
    return waiting


def attacker_fields(attacker: Attacker) -> dict[str, Any]:
    return {
        name: written(getattr(attacker, name)) or None for name in ("attacker_lost", "spent", "recharging")
    }


def band_of(distance: Distance, width: Distance) -> int:
    """Counted from 0. The edge of a band belongs to the nearer one."""
    return max(0, -(-distance // width) - 1)


def reach(weapon: Weapon, distance: Distance, aim: Aim) -> tuple[int, int]:
    """The range band, and the dice that the weapon has there: none if it is out of range."""
    dice, width = weapon.dice_by_band(), weapon.band
    if weapon.family == "heavy-beam":
        band = distance // width  # only a full band counts
        return band, dice[0] if band < 6 else 0
    longer = weapon.repriced == "torpedo" and aim.torpedo_range != 100
    band = band_of(distance, Fraction(width * aim.torpedo_range, 100) if longer else width)
    if weapon.blast:
        step = band_of(aim.burst, weapon.blast)
        return band, dice[step] if band == 0 and step < len(dice) else 0
    if band >= len(weapon.needs_by_band() or dice) or distance < weapon.nearest:
        return band, 0
    return band, dice[min(band, len(dice) - 1)]


def firing(attacker: Attacker) -> Iterator[Firing]:
    """Each mount that is told to fire, and how many of its weapons can."""
    aim, lost, spent = attacker.aim, dict(attacker.attacker_lost), dict(attacker.spent)
    if aim.range is None:
        raise InputError("range", "is needed: the MU to the target, such as 10.")
    allowed = dict(aim.only or ())
    salvoes = aim.salvoes
    if salvoes is not None:
        salvoes -= sum(
            spent.get(m.label, 0) for m in attacker.battery.mounts if m.weapon.supply == "magazine"
        )
    for mount in attacker.battery.mounts:
        label, weapon, number, arcs = mount
        key = label if label in allowed else weapon.name
        if aim.only and not allowed.get(key):
            continue
        weapon = aim.pulser if aim.pulser and weapon.name == "pulser" else weapon
        band, dice = reach(weapon, aim.range, aim)
        working = ready = number - lost.get(label, 0)
        if weapon.supply == "one-shot":
            ready -= spent.get(label, 0)
        if weapon.recharge:
            ready -= sum(many for waiting, many in attacker.recharging if waiting.partition(":")[0] == label)
        if weapon.supply == "magazine" and salvoes is not None:
            ready = min(ready, salvoes)
        held = ""
        if not dice:
            held = "out of range"
        elif aim.arc and arcs and aim.arc not in arcs:
            held = "out of arc"
        elif ready <= 0:
            held = "knocked out" if not working else "recharging" if weapon.recharge else "spent"
        number = 0 if held else min(ready, allowed.get(key, ready))
        if aim.only:
            allowed[key] -= number
        if weapon.supply == "magazine" and salvoes is not None:
            salvoes -= number
        yield Firing(mount, weapon, number, band, dice, held)


def fire(attacker: Attacker, effect: object, notes: Notes) -> Attacker:
    spent, recharging = [], []
    for mount, weapon, number, *_ in firing(attacker):
        if weapon.supply == "one-shot" or (weapon.supply == "magazine" and attacker.aim.salvoes is not None):
            spent.append((mount.label, number))
        if weapon.recharge:
            recharging.append((f"{mount.label}:{weapon.recharge + 1}", number))
    if not spent and not recharging:
        return attacker
    return attacker._replace(
        spent=added(attacker.spent, spent), recharging=added(attacker.recharging, recharging)
    )


def recover(attacker: Attacker) -> Attacker:
    """The end of a turn brings each recharging weapon one turn nearer."""
    if not attacker.recharging:
        return attacker
    waits = [(waiting.split(":"), number) for waiting, number in attacker.recharging]
    left = [(f"{label}:{int(turns) - 1}", number) for (label, turns), number in waits if turns != "1"]
    return attacker._replace(recharging=added((), left))
