"""The firing ship, between its fields and its state."""

from fractions import Fraction
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.games.ft.battery import Battery, Mount, mounts_named, read_battery, read_counts
from gambeson.games.ft.designs import ShipDesign, find_design, note_overrides
from gambeson.games.ft.fields import Attack
from gambeson.games.ft.notation import ARCS, Counts, added, is_none, label_of, plainly, read_list, written
from gambeson.games.ft.systems import other_systems
from gambeson.games.ft.weapons import Weapon
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.wording import advice, choice_text, control, value_text
from gambeson.names import squash

Distance = int | Fraction


class Orders(NamedTuple):
    """What stays the same from one volley to the next."""

    range: Distance | None
    arcs: tuple[str, ...]  # the ship's arcs that the target lies in; none if that was not given
    only: Counts | None
    pulser: Weapon | None  # what a pulser with no setting fires as
    burst: Distance
    shot_down: int
    needle_target: str
    magazines: tuple[int, ...]  # the salvoes in each when full; none if they are not counted
    fire_controls: int | None
    torpedo_range: int
    torpedo_control: bool
    once_a_turn: bool


class Attacker(NamedTuple):
    battery: Battery
    orders: Orders
    attacker_lost: Counts = ()
    spent: Counts = ()
    recharging: Counts = ()  # each label ends in a colon and the turn ends still to wait
    fired: Counts = ()
    attacker_used: Counts = ()
    attacker_fighters_lost: Counts = ()
    attacker_shrouded: bool = False
    attacker_aboard: Counts = ()


_LISTS = (
    "attacker_lost",
    "spent",
    "recharging",
    "fired",
    "attacker_used",
    "attacker_fighters_lost",
    "attacker_aboard",
)


def read_attack(fields: Attack, reading: Reading) -> Attacker:
    design = (
        None if fields.attacker_ship is None else find_design("attacker_ship", fields.attacker_ship, reading)
    )
    own = design if fields.weapon is None else None  # the design, if it is its weapons that fire
    if design and fields.weapon and read_list("weapon", fields.weapon):
        reading.warn(
            f"These weapons stand in for all of {value_text(design.name)}'s. "
            f"To fire some of its own, use {control('only')}."
        )
    battery = read_battery(
        "attacker_ship" if own else "weapon", own.weapon if own else fields.weapon or "", reading
    )
    if not battery.mounts and design is None and not is_none(fields.weapon):
        raise InputError(
            "weapon",
            advice(
                "is needed, such as '2x beam-3, k-gun-4'; or give an attacker_ship.",
                "add a weapon, or pick a ship.",
            ),
        )
    for mount in battery.mounts:
        if mount.weapon.origin == "user":
            reading.get("weapon", mount.weapon.name)  # which says so if it replaces a stock weapon
    _refuse_idle_fields(fields, battery.mounts)
    _leave_out(fields, own, reading)
    controls = fields.attacker_fire_controls
    if design:
        note_overrides(design, {"salvoes": fields.salvoes}, reading)
        controls = design.fire_controls if controls is None else controls
    launches = design and (own or any(mount.weapon.supply == "magazine" for mount in battery.mounts))
    loads = design.loads if design and launches else ()
    orders = Orders(
        range=None if fields.range is None else exactly(fields.range),
        arcs=_read_arcs(fields, design, reading),
        only=None if fields.only is None else _read_only(fields.only, battery, reading),
        pulser=fields.pulsers and reading.rule_set.gear.get("weapon", f"pulser-{fields.pulsers}"),
        burst=exactly(fields.burst),
        shot_down=fields.shot_down,
        needle_target=fields.needle_target or "",
        magazines=loads if fields.salvoes is None else (fields.salvoes,),
        fire_controls=controls,
        torpedo_range=reading.rules.torpedo_range,
        torpedo_control=reading.rules.torpedo_control,
        once_a_turn=reading.rules.once_a_turn,
    )
    others = other_systems(design) if fields.attacker_lost or fields.attacker_used else {}
    return Attacker(
        battery,
        orders,
        read_counts("attacker_lost", fields.attacker_lost, battery, reading, others),
        _read_spent(fields.spent, battery, reading),
        _read_recharging(fields.recharging, battery, reading),
        read_counts("fired", fields.fired, battery, reading),
        read_counts("attacker_used", fields.attacker_used, battery, reading, others),
        read_counts("attacker_fighters_lost", fields.attacker_fighters_lost, battery, reading),
        fields.attacker_shrouded,
        read_counts("attacker_aboard", fields.attacker_aboard, battery, reading),
    )


def exactly(number: float) -> Distance:
    return int(number) if number == int(number) else Fraction(str(number))


def _refuse_idle_fields(fields: Attack, mounts: tuple[Mount, ...]) -> None:
    if fields.pulsers and not any(mount.weapon.name == "pulser" for mount in mounts):
        refuse(fields, ("pulsers",), "there is no pulser without a setting")
    if fields.burst and not any(mount.weapon.blast for mount in mounts):
        refuse(fields, ("burst",), "no weapon here bursts from a marker")
    if fields.shot_down and not any(mount.weapon.quarry for mount in mounts):
        refuse(fields, ("shot_down",), "point defence can stop none of these weapons")
    if fields.salvoes is not None and not any(mount.weapon.supply == "magazine" for mount in mounts):
        refuse(fields, ("salvoes",), "no weapon here has a magazine")
    if fields.needle_target and not any(mount.weapon.family == "needle" for mount in mounts):
        refuse(fields, ("needle_target",), "there is no needle beam")


def _leave_out(fields: Attack, design: ShipDesign | None, reading: Reading) -> None:
    """A ship does not fire without a weapon that has no rules here, unless the user says that it may."""
    if design is None or not design.unknown_weapons or fields.only:
        return
    unknown = [each.name for each in read_list("unknown_weapons", design.unknown_weapons)]
    if squash(fields.leave_out or "") != "all":
        named = {squash(each.name) for each in read_list("leave_out", fields.leave_out or "")}
        if left := [name for name in unknown if squash(name) not in named]:
            tip = f"To go on without, give {control('leave_out')} with the names, or all"
            raise InputError(
                "attacker_ship",
                f"{value_text(design.name)} has weapons with no rules here: {plainly(', '.join(left))}. {tip}.",
            )
    reading.warn(f"{value_text(design.name)} fires without {plainly(design.unknown_weapons)}.")


def _read_arcs(fields: Attack, design: ShipDesign | None, reading: Reading) -> tuple[str, ...]:
    """A beta ship's arcs are turned 30 degrees clockwise, so that each usual arc is half in two of them."""
    beta = design is not None and design.orientation == "beta"
    if fields.bearing is not None:
        refuse(fields, ("arc",), "the bearing gives the arc")
        return (ARCS[int(fields.bearing + (0 if beta else 30)) // 60 % 6],)
    if fields.arc and beta:
        reading.assume(
            f"Arcs: they are turned 30 degrees, and all that cover half of {choice_text(fields.arc)} bear; "
            f"see {control('bearing')}"
        )
        return ARCS[ARCS.index(fields.arc) - 1], fields.arc
    return (fields.arc,) if fields.arc else ()


def _read_only(text: str, battery: Battery, reading: Reading) -> Counts:
    """The most that may fire, by mount or by weapon. A name with no count means all of them."""
    most = []
    for listed in read_list("only", text):
        mounts = mounts_named("only", listed, battery, reading)
        aboard = sum(mount.number for mount in mounts)
        if (listed.number or 0) > aboard:
            raise InputError("only", f"lists more of {value_text(listed.name)} than this ship has.")
        most.append((label_of(mounts[0].weapon.name, listed.arcs, listed.magazine), listed.number or aboard))
    if not most:
        raise InputError("only", "names no weapon.")
    return added((), most)


def _read_spent(text: str | None, battery: Battery, reading: Reading) -> Counts:
    spent = read_counts("spent", text, battery, reading)
    for label, weapon, *_ in battery.mounts if spent else ():
        if weapon.supply == "endless" and not weapon.endurance and label in dict(spent):
            raise InputError("spent", f"{value_text(label)} never runs out.")
    return spent


def _read_recharging(text: str | None, battery: Battery, reading: Reading) -> Counts:
    waiting: Counts = ()
    for entry in filter(str.strip, text.split(",")) if text else ():
        listed, _, turns = entry.partition(":")
        for label, number in read_counts("recharging", listed, battery, reading):
            longest = next(mount.weapon.recharge for mount in battery.mounts if mount.label == label)
            if not longest:
                raise InputError("recharging", f"{value_text(label)} fires every turn.")
            if (turns := turns.strip() or "1") not in map(str, range(1, longest + 2)):
                raise InputError(
                    "recharging",
                    f"{value_text(label)} waits 1 to {longest + 1} turn ends{advice(f', as in {label}:1')}.",
                )
            waiting = added(waiting, [(f"{label}:{turns}", number)])
    # Taken together, the entries must not list more than the ship has.
    read_counts("recharging", written((each.partition(":")[0], n) for each, n in waiting), battery, reading)
    return waiting


def attacker_fields(attacker: Attacker) -> dict[str, object]:
    lists: dict[str, object] = {name: written(getattr(attacker, name)) or None for name in _LISTS}
    return lists | {"attacker_shrouded": attacker.attacker_shrouded or None}
