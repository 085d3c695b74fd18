"""A battle of several ships: initiative, what a ship may do in one turn, escorts, and harm with no attacker."""

import re
from dataclasses import replace
from typing import Literal

from gambeson.dice.dice import Dice
from gambeson.dice.notation import read_roll
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError, LimitError
from gambeson.games.ft.armament import armament, rearmed
from gambeson.games.ft.attacker import Attacker
from gambeson.games.ft.bands import range_bands
from gambeson.games.ft.care import RELOAD
from gambeson.games.ft.damage import PAST_ARMOUR, Landing, land
from gambeson.games.ft.firing import control_of, controls_working, firing, salvoes_left
from gambeson.games.ft.groups import RANGE, threats_of
from gambeson.games.ft.notation import added, count_of, slashed, written
from gambeson.games.ft.point_defence import allocate, ready_guards, spend_defence
from gambeson.games.ft.ship import Guard, Ship, working_count
from gambeson.games.ft.switches import Switches
from gambeson.games.ft.systems import ADFC
from gambeson.games.ft.thresholds import after_volley
from gambeson.games.ft.weapons import Quarry
from gambeson.inputs.rule_set import Reading
from gambeson.model.combat import Combat, Earlier, Escorted, Harm, Limit, Rounds
from gambeson.model.fields import Fields, field
from gambeson.model.fighter import Fighter
from gambeson.model.order import Initiative, Order
from gambeson.model.volley import Blow
from gambeson.names import counted

INITIATIVE = Rule("Initiative", "base", "initiative")
FIRE_CONTROL = Rule("Fire control", "base")
ONCE_A_TURN = Rule("Once a turn", "base", "once_a_turn")
AREA_DEFENCE = Rule("Area defence", "base")
HARM = Rule("Harm", "ruling")
MOST_HARM = 10_000


def initiative(fighter: Fighter, rules: Switches, dice: Dice) -> Initiative | None:
    if not rules.initiative:
        return None
    face = dice.total("initiative", 1)
    dice.note(INITIATIVE, "{}", face)
    return Initiative((face,))


def end_turn(ship: Ship, dice: Dice) -> Ship:
    return ship._replace(used=()) if ship.used else ship


def mark_fired(before: Attacker, after: Attacker) -> Attacker:
    """Each weapon fires once a turn. Those that are spent or recharge need no mark."""
    if not before.orders.once_a_turn:
        return after
    unmarked = {
        mount.label: mount.number - count_of(after.fired, mount.label) for mount in after.battery.mounts
    }
    fired = [
        (mount.label, min(number, unmarked[mount.label]))
        for mount, weapon, number, *_ in firing(before)
        if weapon.supply != "one-shot" and not weapon.recharge
    ]
    return after._replace(fired=added(after.fired, fired))


def limits(fighter: Fighter, target: Ship, rules: Switches, earlier: Earlier) -> list[Limit]:
    attacker: Attacker = fighter.attacker
    broken, mounts = [], firing(attacker)
    if attacker.fired and not any(each.number for each in mounts):
        lifted = attacker._replace(fired=())
        mounts = firing(lifted)
        if any(each.number for each in mounts):
            broken.append(Limit(ONCE_A_TURN, "each weapon fires once a turn", lifted))
    controls = controls_working(attacker)
    aimed = any(each.number and control_of(each.weapon, attacker.orders) for each in mounts)
    if aimed and controls is not None and earlier.other_targets >= controls:
        text = f"{counted(controls, 'working fire control')} can engage {counted(controls, 'target')} a turn"
        broken.append(Limit(FIRE_CONTROL, text))
    return broken


def escort(attacker: Attacker, ship: Ship, helper: Fighter, rules: Switches, notes: Notes) -> Escorted:
    """An ADFC lends its ship's point defence to one other ship. Scatterguns need none."""
    own: Ship = helper.target
    if not (threats := threats_of(attacker)):
        raise InputError("defended_by", "this attack has nothing that point defence is rolled against.")
    # Try the escort as it is. If it can add nothing, free its ADFC and then its PDS, each of which breaks a limit.
    unlinked = own._replace(used=tuple(each for each in own.used if each[0] != ADFC))
    for able, broken in (
        (own, ""),
        (unlinked, "ADFC serves once a turn"),
        (own._replace(used=()), "PDS fire once a turn"),
    ):
        if any(given := _area_defence(able, threats)):
            limits = (Limit(AREA_DEFENCE, f"its escort's {broken}"),) if broken else ()
            break
    else:
        raise InputError("defended_by", "it needs a scattergun, or a working ADFC and PDS.")
    lent = [guard for guards in given for guard in guards]
    spent = spend_defence(able, given)
    if any(guard.defends_as == "pds" for guard in lent):
        spent = spent._replace(used=added(spent.used, [(ADFC, 1)]))
    # Nothing is marked as used more often than the ship has it.
    more = [(label, max(0, number - count_of(own.used, label))) for label, number in spent.used]
    own = spent._replace(used=added(own.used, more))
    guards = [
        guard._replace(system=guard.system._replace(number=lent.count(guard)), escort=True)
        for guard in dict.fromkeys(lent)
    ]
    notes.note(
        AREA_DEFENCE,
        "an escort adds {:name}",
        written((each.system.name, each.system.number) for each in guards),
    )
    covered = ship._replace(build=replace(ship.build, guards=(*ship.build.guards, *guards)))
    return Escorted(attacker, covered, Fighter(helper.attacker, own), limits)


def _area_defence(ship: Ship, threats: tuple[Quarry, ...]) -> tuple[tuple[Guard, ...], ...]:
    linked = working_count(ship, ADFC) > count_of(ship.used, ADFC)
    able = ("pds", "scattergun") if linked else ("scattergun",)
    ready = [each for each in ready_guards(ship) if each[0].defends_as in able and not each[0].escort]
    return allocate(threats, tuple(ready), None)


def holds_back(fighter: Fighter, enemy: Attacker) -> Attacker:
    """Point defence comes before ships fire, so a scattergun or beam that defends does not also attack."""
    own: Attacker = fighter.attacker
    ship: Ship = fighter.target
    if not any(guard.system.kind != "other" for guard in ship.build.guards):
        return own
    ship = spend_defence(ship, allocate(threats_of(enemy), ready_guards(ship), ship.build.allocation))
    return own._replace(spent=ship.target_spent, attacker_used=ship.used)


class Damage(Fields):
    amount: str = field(
        ..., "Damage points, or dice. Screens and Integral Armor do not help.", example="3 boxes"
    )
    lands: Literal["standard", "half", "piercing", "hull"] = field("standard", "How it meets armour boxes.")


def harm(ship: Ship, fields: Damage, reading: Reading, dice: Dice) -> Ship:
    """A collision, a mine or an explosion aboard. It is one attack, so a finished row is checked."""
    amount = re.sub(r"(?i)\s*(box(es)?|points?|dp|damage)$", "", fields.amount)
    if re.fullmatch("[0-9]{1,9}", amount):
        points = int(amount)
    else:
        points = dice.ask("damage", read_roll("amount", amount, strict=False))
    if not 0 <= points <= MOST_HARM:
        raise LimitError("amount", f"needs 0 to {MOST_HARM} points of damage.")
    dice.note(HARM, "{} damage", points)
    landing = Landing(depth=PAST_ARMOUR) if fields.lands == "hull" else Landing(fields.lands)
    return after_volley(ship._replace(boxes=land(ship.boxes, Blow(points, landing), dice)), dice)


def parts(attacker: Attacker) -> dict[str, dict[str, object]]:
    """Each kind of weapon that can fire, if there are several."""
    ready = added((), [(each.mount.weapon.name, each.number) for each in firing(attacker)])
    return {label: {"only": label} for each in ready if ready[1:] and (label := written([each]))}


def rounds(attacker: Attacker) -> Rounds | None:
    full = sum(attacker.orders.magazines)
    return Rounds(sum(salvoes_left(attacker)), full) if full else None


def worn(ship: Ship) -> str | None:
    left, had = slashed(ship.boxes.armour), slashed(ship.build.armour)
    return (f"{left} boxes" if left == had else f"{left} boxes (was {had})") if had else None


ORDER = Order(initiative, by_side=True)
COMBAT = Combat(
    limits=limits,
    spend=mark_fired,
    holds_back=holds_back,
    escort=escort,
    harm=Harm("Damage with no attacker, such as 3 boxes or 2d6.", Damage, harm),
    parts=parts,
    rounds=rounds,
    worn=worn,
    armament=armament,
    rearmed=rearmed,
    unseen=(RANGE, RELOAD),
    bands=range_bands,
)
