"""One ship's fire at one target, worked out as far as it can be without dice."""

from collections import Counter

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.ft.attacker import Attacker
from gambeson.games.ft.families import FAMILIES, Facing
from gambeson.games.ft.groups import RANGE, Group, firing_groups, threats_of
from gambeson.games.ft.notation import added, count_of, written
from gambeson.games.ft.point_defence import (
    POINT_DEFENCE,
    Interception,
    Results,
    allocate,
    defenders,
    intercept,
    ready_guards,
    spend_defence,
)
from gambeson.games.ft.rolls import Die
from gambeson.games.ft.scale import screen_level
from gambeson.games.ft.ship import Build, Guard, Ship, knock_out, screen_levels
from gambeson.games.ft.switches import Switches
from gambeson.games.ft.weapons import Quarry
from gambeson.model.volley import Shot, Volley
from gambeson.model.wording import value_text
from gambeson.names import choose, squash

SIX_LEVELS = Rule(
    "Six levels", "assumed", "scale", "the article gives no table, accuracy or MASS for this scale"
)
ALLOCATION = Rule("Allocation", "ruling")


def plan(attacker: Attacker, ship: Ship, rules: Switches, notes: Notes) -> Volley:
    groups, threats = notes.once(firing_groups, attacker)
    orders = attacker.orders
    if rules.scale == "six":
        notes.note(SIX_LEVELS, "beam dice use the six-level table, and rolls to hit gain {}", rules.accuracy)
    screens, layers = screen_level(screen_levels(ship), rules), len(ship.build.armour)
    system = _aimed_at(orders.needle_target, ship.build) if orders.needle_target else ""
    guards = iter(_allocation(threats, ship, notes) if threats else ())
    shots: list[Shot] = []
    for group in groups:
        weapon = group.weapon
        notes.note(RANGE, group.words, weapon.name, len(group.names), orders.range, group.dice)
        if not group.dice:
            continue
        met = screens if weapon.screened else 0
        facing = Facing(ship.integral, met, layers, group.band, group.dice, orders.shot_down, rules, system)
        die = FAMILIES[weapon.family](weapon, facing, notes)
        count = 1 if weapon.family == "heavy-beam" else group.dice  # a projector's dice are one hit
        if not weapon.quarry:
            shots += [Shot(name, die, count) for name in group.names]
            continue
        for place in range(len(group.names)):
            shots += _defended(
                group, place, Shot("", die, count), next(guards, ()), orders.shot_down, rules, notes
            )
    return Volley(tuple(shots))


def roll(die: Die | Interception, dice: Dice) -> Results:
    return die.step(die, dice)  # type: ignore[arg-type]


def _aimed_at(name: str, build: Build) -> str:
    if squash(name) in ("ia", "integral", "integralarmour"):
        raise InputError("needle_target", "a needle cannot aim at Integral Armor.")
    systems = [each for each in build.systems if each.kind not in ("fighters", "core")]
    labels = {each.name: each.label for each in reversed(systems)}
    labels |= {each.label: each.label for each in systems}
    labels |= {"screen": "screen"} if build.generators else {}
    return labels[choose("needle_target", name, labels, "a system of the target", value_text)]


def _allocation(threats: tuple[Quarry, ...], ship: Ship, notes: Notes) -> tuple[tuple[Guard, ...], ...]:
    typed = ship.build.allocation
    given = allocate(threats, ready_guards(ship), typed)
    if not ship.build.guards:
        notes.assume(
            "Point defence: none fires at the markers and fighters; give the target some, or the number shot down"
        )
    elif not any(given):
        notes.note(POINT_DEFENCE, "none is left this turn that can stop these")
    elif typed is None and threats[1:]:
        notes.assume(
            "Point defence: it is shared out where it saves most; to choose, give the systems at each threat"
        )
    if typed and sum(typed) > sum(map(len, given)):
        notes.warn(
            "Point defence: more systems or threats are listed than there are, so some of it does not fire."
        )
    return given


def _defended(
    group: Group,
    place: int,
    shot: Shot,
    guards: tuple[Guard, ...],
    shot_down: int,
    rules: Switches,
    notes: Notes,
) -> list[Shot]:
    """One marker or fighter group, with the point defence that it must pass."""
    name, weapon = group.names[place], group.weapon
    mount, strength = group.fighters[place] if group.fighters else ("", shot.count)
    if not guards and not (mount and shot_down):
        return [Shot(name, shot.plan, strength)]
    if guards:
        said = Counter(f"escort's {each.system.name}" if each.escort else each.system.name for each in guards)
        notes.note(ALLOCATION, "{:name} at {:name}", written(said.items()), name)
    dice = defenders(guards, weapon.quarry or "salvo", rules.rerolls != "off")
    if weapon.salvo:
        others = [Shot(name, shot.plan, strength - 1)] if strength > 1 else []
        return [Shot(name, Interception(intercept, dice, shot.plan, 0), 1), *others]
    return [
        Shot(name, Interception(intercept, dice, shot.plan, strength, mount, min(strength, shot_down)), 1)
    ]


def settle(attacker: Attacker, fired: Attacker, ship: Ship) -> tuple[Attacker, Ship]:
    """What the volley has cost besides boxes: point defence used, fighters shot down, systems that needles hit."""
    if ship.build.guards and ship.build.marks_defence and (threats := threats_of(attacker)):
        ship = spend_defence(ship, allocate(threats, ready_guards(ship), ship.build.allocation))
    if not ship.boxes.losses:
        return fired, ship
    aimed_at = attacker.orders.needle_target and _aimed_at(attacker.orders.needle_target, ship.build)
    losses = ship.boxes.losses
    fighters = added(fired.attacker_fighters_lost, [each for each in losses if each[0] != aimed_at])
    ship = knock_out(
        ship._replace(boxes=ship.boxes._replace(losses=())), aimed_at, count_of(losses, aimed_at)
    )
    return fired._replace(attacker_fighters_lost=fighters), ship
