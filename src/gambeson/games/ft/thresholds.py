"""The check that follows an attack which finishes a hull row."""

from bisect import bisect

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.games.ft.notation import Slashed, added, count_of
from gambeson.games.ft.ship import Ship, knock_out, parties, working
from gambeson.games.ft.systems import DOUBLE_SCREEN, HANGAR, System
from gambeson.model.game import Measure

DAMAGE = Rule("Damage", "base")
THRESHOLD = Rule("Threshold", "base")
FULL_HANGAR = Rule("Hangar", "assumed", None, "fighters are lost with their bay; no source confirms it")
CREW = Rule("Crew", "base")
INTEGRAL = Rule("Threshold", "article", "integral_check", section="Threshold Rolls")


def fails_on(checked: int, finished: int, rows: int) -> int | None:
    """6 for the first row, 5 for the second and so on; one less for each extra row in the same attack.

    There is no check without a newly finished row, and none for the last row, which destroys the ship.
    """
    if finished in (checked, rows):
        return None
    return max(1, 7 - finished - (finished - checked - 1))


def after_volley(ship: Ship, dice: Dice) -> Ship:
    build = ship.build
    dice.explain(_note_boxes, ship)
    finished = bisect(build.row_ends, ship.boxes.hull_damage)
    if finished == ship.checked:
        return ship
    need = fails_on(ship.checked, finished, len(build.rows))
    if need is None:
        return ship._replace(checked=finished)
    if extra := finished - ship.checked - 1:
        text = "row {} is finished: {}+, less {} for more rows at once = a system fails on {}+"
        dice.note(THRESHOLD, text, finished, 7 - finished, extra, need)
    else:
        dice.note(THRESHOLD, "row {} is finished: a system fails on {}+", finished, need)
    integral, screens = ship.integral, ship.screens
    if integral:  # one roll, whatever the class
        if dice.reaches("integral", 1, 6, need + build.core_integral):
            integral -= 1
            dice.note(INTEGRAL, "Integral Armor drops from class {} to {}", ship.integral, integral)
        else:
            dice.note(INTEGRAL, "Integral Armor holds at class {}", integral)
    for _ in range(ship.screens):
        failed = dice.reaches("screen", 1, 6, need)
        screens -= failed
        dice.note(THRESHOLD, "a screen generator {}", "is knocked out" if failed else "holds")
    ship = ship._replace(integral=integral, screens=screens, checked=finished)
    ship = _check(ship, build.shields, need, dice)
    ship = dice.stage(check_defences, ship, need)
    ship = dice.stage(check_armament, ship, need)
    return dice.stage(check_others, ship, need)


def check_defences(ship: Ship, need: int, dice: Dice) -> Ship:
    return _check(ship, ship.build.defences, need, dice)


def check_armament(ship: Ship, need: int, dice: Dice) -> Ship:
    return _check(ship, ship.build.armament, need, dice)


def check_others(ship: Ship, need: int, dice: Dice) -> Ship:
    return _check(ship, ship.build.others, need, dice)


def _check(ship: Ship, systems: tuple[System, ...], need: int, dice: Dice) -> Ship:
    for system in systems:
        number = working(ship, system)
        if system.label == HANGAR and ship.aboard:
            number -= sum(groups for _, groups in ship.aboard)
            ship = _check_full_hangars(ship, need, dice)
        if number and (failed := failures(system, number, need, dice)):
            ship = knock_out(ship, system.label, failed)
            if system.name == "wave-gun":
                dice.note(THRESHOLD, "any charge in it damages its own ship. Mark that as harm")
    return ship


def _check_full_hangars(ship: Ship, need: int, dice: Dice) -> Ship:
    for group, number in ship.aboard:
        failed = dice.failures(f"threshold.{group}", number, need)
        dice.note(FULL_HANGAR, "{:name} in its hangar: {} of {} lost with it", group, failed, number)
        ship = knock_out(knock_out(ship, HANGAR, failed), group, failed)
        ship = ship._replace(aboard=added(ship.aboard, [(group, -failed)]))
    return ship


def failures(system: System, number: int, need: int, dice: Dice) -> int:
    """One die for each that works. A drive has one, and a core system needs a pip more."""
    label = system.label
    if system.kind == "drive":
        failed = dice.failures(f"threshold.{label}", 1, need)
        dice.note(
            THRESHOLD,
            "the drive {}",
            ("is halved" if number > 1 else "is knocked out") if failed else "holds",
        )
        return failed
    if (need := need + (system.kind == "core")) > 6:
        return 0
    failed = dice.failures(f"threshold.{label}", number, need)
    dice.note(THRESHOLD, "{:name}: {} of {} knocked out", label, failed, number)
    return failed


def _note_boxes(ship: Ship, notes: Notes) -> None:
    build, (armour, damage, hull, _) = ship.build, ship.boxes
    if build.armour:
        notes.note(DAMAGE, "armour has {} of {} boxes left", Slashed(armour), Slashed(build.armour))
    if hull is None:
        notes.note(DAMAGE, "{:box/boxes} of hull crossed off in all", damage)
    elif damage >= hull:
        notes.note(DAMAGE, "all {} hull boxes are gone: destroyed", hull)
    else:
        notes.note(DAMAGE, "hull has {} of {} boxes left", hull - damage, hull)
        if build.crew and (left := parties(ship) or 0) < build.crew + build.parties:
            notes.note(CREW, "{:damage control party/damage control parties} left", left)


def weapons_lost(before: Ship, after: Ship, dice: Dice) -> int:
    if before.lost == after.lost:
        return 0
    return sum(
        count_of(after.lost, each.label) - count_of(before.lost, each.label) for each in after.build.weapons
    )


def _screens_lost(before: Ship, after: Ship, dice: Dice) -> int:
    doubles = count_of(after.lost, DOUBLE_SCREEN) - count_of(before.lost, DOUBLE_SCREEN)
    return before.screens - after.screens + doubles


def _system_fails(before: Ship, after: Ship, dice: Dice) -> int:
    need = fails_on(before.checked, after.checked, len(after.build.rows))
    return dice.failures("threshold", 1, need) if need else 0


MEASURES = {
    "damage": Measure("Damage points after screens and Integral Armor."),
    "hull_damage": Measure(
        "Hull boxes that the attack crosses off.",
        lambda before, after, _: after.boxes.hull_damage - before.boxes.hull_damage,
    ),
    "thresholds": Measure(
        "Hull rows finished afterwards. The last row destroys the ship.", lambda _, after, __: after.checked
    ),
    "integral_lost": Measure(
        "Classes of Integral Armor lost.", lambda before, after, _: before.integral - after.integral
    ),
    "screens_lost": Measure("Screen generators knocked out.", _screens_lost),
    "weapons_lost": Measure("Weapons knocked out. A ship that is destroyed counts none.", weapons_lost),
    "system_fails": Measure("Whether any one given system is knocked out.", _system_fails),
}
