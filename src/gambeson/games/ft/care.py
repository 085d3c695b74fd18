"""Damage control in battle, and the yard after it."""

from typing import Literal

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.ft.notation import added, written
from gambeson.games.ft.ship import Boxes, Ship, destroyed
from gambeson.model.fields import Fields, field
from gambeson.model.game import Care, Fighter
from gambeson.names import choose, squash

DAMAGE_CONTROL = Rule("Damage control", "base")
YARD = Rule("Yard", "article")
RELOAD = Rule("Reload", "base")

Both = tuple[Fighter, Fighter | None]


class Repair(Fields):
    system: str = field(..., "A knocked-out weapon, or screen.", example="beam-3")
    parties: int = field(1, "Damage control parties working on it.", 1, 3)


class Yard(Fields):
    work: Literal["all", "integral"] = field("all", "Mend everything, or only the Integral Armor.")


def repair(who: Fighter, by: Fighter | None, fields: Repair, dice: Dice) -> Both:
    ship = _afloat(who)
    wanted = squash(fields.system)
    if wanted in ("ia", "integral", "integralarmour"):
        raise InputError(
            "system", "damage control cannot repair Integral Armor. It needs a yard or repair ship."
        )
    broken = [label for label, _ in ship.lost] + ["screen"] * (ship.screens < ship.build.screens)
    if not broken:
        raise InputError("system", "this ship has no knocked-out weapon or screen.")
    in_any_arc = [
        label for label in broken if wanted in (squash(label.partition("@")[0]), squash(label) + "s")
    ]
    system = min(in_any_arc, default=None) or choose("system", fields.system, broken, "knocked out")
    mended = dice.total("repair", 1) <= fields.parties
    text = "{:party/parties} need {} or less: {} {}"
    dice.note(
        DAMAGE_CONTROL, text, fields.parties, fields.parties, system, "works again" if mended else "stays out"
    )
    if mended and system == "screen":
        ship = ship._replace(screens=ship.screens + 1)
    elif mended:
        ship = ship._replace(lost=added(ship.lost, [(system, -1)]))
    return _with(who, ship), by


def yard(who: Fighter, by: Fighter | None, fields: Yard, dice: Dice) -> Both:
    ship = _afloat(who)
    build = ship.build
    mended = ship._replace(integral=build.integral)
    if fields.work == "all":
        mended = Ship(build, Boxes(build.armour, 0, ship.boxes.hull), build.integral, build.screens, 0, ())
    if mended == ship:
        raise InputError("work", "there is nothing to mend.")
    if ship.integral < build.integral:
        dice.note(YARD, "Integral Armor goes from class {} back to {}", ship.integral, build.integral)
    if fields.work == "all":
        dice.note(YARD, "every box and system is made good")
    return _with(who, mended), by


def reload(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    _afloat(who)
    if who.attacker is None or not who.attacker.spent:
        raise InputError(None, "this ship has spent nothing.")
    dice.note(RELOAD, "takes on {}", written(who.attacker.spent))
    return who._replace(attacker=who.attacker._replace(spent=())), by


def _afloat(who: Fighter) -> Ship:
    ship: Ship = who.target
    if destroyed(ship):
        raise InputError(None, "this ship is destroyed.")
    return ship


def _with(who: Fighter, ship: Ship) -> Fighter:
    return Fighter(who.attacker and who.attacker._replace(attacker_lost=ship.lost), ship)


CARE = {
    "repair": Care("Damage control on a weapon or screen. It cannot mend Integral Armor.", Repair, repair),
    "yard": Care("A yard or repair ship, between battles: the only way to mend Integral Armor.", Yard, yard),
    "reload": Care("Restock one-shot weapons and magazines, between battles.", Fields, reload),
}
