"""Damage control in battle, and the yard after it."""

from typing import Literal

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.ft.dogfight import Dogfight, dogfight
from gambeson.games.ft.notation import added, count_of, written
from gambeson.games.ft.ship import Boxes, Ship, destroyed, knock_out, knocked_out, parties
from gambeson.games.ft.systems import PARTY, PDS
from gambeson.model.fields import Fields, field
from gambeson.model.fighter import Fighter
from gambeson.model.game import Both, Care
from gambeson.model.wording import value_text
from gambeson.names import choose, counted, squash

DAMAGE_CONTROL = Rule("Damage control", "base")
YARD = Rule("Yard", "article", section="Threshold Rolls")
OVERHAUL = Rule("Yard", "ruling")
RELOAD = Rule("Reload", "ruling")


class Repair(Fields):
    system: str | None = field(None, "Needed if several are knocked out.", example="beam-3")
    parties: int = field(1, "Damage control parties working on it.", 1, 3)


class Yard(Fields):
    work: Literal["all", "integral"] = field("all", "Mend everything, or only the Integral Armor.")


def repair(who: Fighter, by: Fighter | None, fields: Repair, dice: Dice) -> Both:
    ship = _surviving_ship(who)
    system = _broken(ship, fields.system)
    if (aboard := parties(ship)) is not None:
        free = max(0, aboard - count_of(ship.used, PARTY))
        if fields.parties > free:
            text = (
                f"The game master overrules: the ship has {counted(free, 'party', 'parties')} free this turn"
            )
            dice.note(DAMAGE_CONTROL, text)
            dice.warn(f"{text}.")
        ship = ship._replace(used=added(ship.used, [(PARTY, min(free, fields.parties))]))
    mended = dice.total("repair", 1) <= fields.parties
    text = "{:party/parties} must roll {} or less: {:name} {}"
    dice.note(
        DAMAGE_CONTROL, text, fields.parties, fields.parties, system, "works again" if mended else "stays out"
    )
    return Fighter(who.attacker, knock_out(ship, system, -mended)), by


def _broken(ship: Ship, name: str | None) -> str:
    wanted = squash(name or "")
    if wanted in ("ia", "integral", "integralarmour"):
        raise InputError(
            "system", "damage control cannot repair Integral Armor. It needs a yard or repair ship."
        )
    broken = [label for label, _ in knocked_out(ship)]
    if not broken:
        raise InputError("system", "this ship has nothing that is knocked out.")
    if not name and broken[1:]:
        raise InputError("system", f"is needed. Choose from {', '.join(map(value_text, broken))}.")
    in_any_arc = [
        label for label in broken if wanted in ("", squash(label.partition("@")[0]), squash(label) + "s")
    ]
    return min(in_any_arc, default=None) or choose("system", name or "", broken, "knocked out", value_text)


def yard(who: Fighter, by: Fighter | None, fields: Yard, dice: Dice) -> Both:
    ship = _surviving_ship(who)
    build = ship.build
    mended = ship._replace(integral=build.integral)
    if fields.work == "all":
        boxes, pds = Boxes(build.armour, 0, ship.boxes.hull), build.numbers.get(PDS, 0)
        mended = mended._replace(boxes=boxes, screens=build.generators, pds=pds, checked=0, lost=())
    if mended == ship:
        raise InputError("work", "there is nothing to mend.")
    if ship.integral < build.integral:
        dice.note(YARD, "Integral Armor goes from class {} back to {}", ship.integral, build.integral)
    if fields.work == "all":
        dice.note(OVERHAUL, "every box and system is made good")
    return Fighter(who.attacker, mended), by


def reload(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    ship = _surviving_ship(who)
    if not (ship.target_spent or ship.fighters_lost):
        raise InputError(None, "this ship has spent nothing.")
    if ship.target_spent:
        dice.note(RELOAD, "takes on {:name}", written(ship.target_spent))
    if ship.fighters_lost:
        dice.note(RELOAD, "its fighter groups are back at full strength")
    return Fighter(who.attacker, ship._replace(target_spent=(), fighters_lost=())), by


def _surviving_ship(who: Fighter) -> Ship:
    ship: Ship = who.target
    if destroyed(ship):
        raise InputError(None, "this ship is destroyed.")
    return ship


CARE = {
    "repair": Care(
        "Damage control on one system. It cannot mend Integral Armor.", Repair, repair, "Repair a system"
    ),
    "dogfight": Care(
        "One of its fighter groups and one of another ship's fire at each other.",
        Dogfight,
        dogfight,
        helper="Against the fighters of",
    ),
    "yard": Care(
        "A yard or repair ship, between battles: the only way to mend Integral Armor.",
        Yard,
        yard,
        "Repair in a yard",
    ),
    "reload": Care(
        "Restock one-shot weapons, magazines and fighters, between battles.",
        Fields,
        reload,
        "Restock",
        of_weapon=True,
    ),
}
