"""The check that follows an attack which finishes a hull row."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.games.ft.notation import Slashed, added
from gambeson.games.ft.ship import Ship, rows_finished
from gambeson.model.game import Measure
from gambeson.model.shortcuts import DUEL, Shortcuts, Stage

DAMAGE = Rule("Damage", "base")
THRESHOLD = Rule("Threshold", "base")
INTEGRAL = Rule("Threshold", "article", "integral_check")


def fails_on(checked: int, finished: int, rows: int) -> int | None:
    """6 for the first row, 5 for the second and so on; one less for each extra row in the same attack.

    There is no check without a newly finished row, and none for the last row, which destroys the ship.
    """
    if finished in (checked, rows):
        return None
    return max(1, 7 - finished - (finished - checked - 1))


def after_volley(ship: Ship, dice: Dice) -> Ship:
    build, (armour, damage, hull) = ship.build, ship.boxes
    if build.armour:
        dice.note(DAMAGE, "armour has {} of {} boxes left", Slashed(armour), Slashed(build.armour))
    if hull is None:
        dice.note(DAMAGE, "{:box/boxes} of hull crossed off in all", damage)
        return ship
    if damage < hull:
        dice.note(DAMAGE, "hull has {} of {} boxes left", hull - damage, hull)
    else:
        dice.note(DAMAGE, "all {} hull boxes are gone: destroyed", hull)
    finished = rows_finished(build.rows, damage)
    need = fails_on(ship.checked, finished, len(build.rows))
    if need is None:
        return ship if finished == ship.checked else ship._replace(checked=finished)
    extra = finished - ship.checked - 1
    if extra:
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
    return Ship(build, ship.boxes, integral, screens, finished, dice.stage(check_weapons, ship, need))


def check_weapons(ship: Ship, need: int, dice: Dice) -> tuple[tuple[str, int], ...]:
    lost = ship.lost
    for label, number in working(ship):
        failed = dice.successes(f"threshold.{label}", number, need)
        lost = added(lost, [(label, failed)])
        dice.note(THRESHOLD, "{}: {} of {} knocked out", label, failed, number)
    return lost


def working(ship: Ship) -> list[tuple[str, int]]:
    lost = dict(ship.lost)
    return [(label, left) for label, number in ship.build.weapons if (left := number - lost.get(label, 0))]


def _failures(before: Ship, after: Ship, systems: int, dice: Dice) -> int:
    """No later attack on a ship reads its weapons, so odds roll for them here, outside the state."""
    need = fails_on(before.checked, after.checked, len(after.build.rows))
    return dice.successes("threshold", systems, need) if systems and need else 0


def _working(ship: Ship) -> int:
    return sum(number for _, number in working(ship))


def _weapons_lost(before: Ship, after: Ship, dice: Dice) -> int:
    return _failures(before, after, _working(before), dice)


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
    "screens_lost": Measure(
        "Screen generators knocked out.", lambda before, after, _: before.screens - after.screens
    ),
    "weapons_lost": Measure(
        "Weapons knocked out.", lambda before, after, _: _working(before) - _working(after)
    ),
    "system_fails": Measure(
        "Whether any one given system is knocked out.",
        lambda before, after, dice: _failures(before, after, 1, dice),
    ),
}

SHORTCUTS: Shortcuts = Shortcuts(
    stages={check_weapons: Stage({DUEL}, lambda ship, need, dice: ship.lost)},
    after={"weapons_lost": _weapons_lost},
    plan_ignores_boxes=True,
)
