"""DMG and PEN against PV: how much gets through, and of which kind."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule

PENETRATION = Rule("Penetration", "article")
BARE_SKIN = Rule("Penetration", "article", "negative_pen")
DAMAGE = Rule("Damage", "article", "damage")
STANDARD = Rule(
    "Standard damage", "assumed", "damage", "one kind of damage, with a Wound for each hit that does any"
)
BRUISE = Rule("Bruise", "article", "bruise")
VEHICLE = Rule("Bruise", "article")


class Ratings(NamedTuple):
    dmg: int
    pen: int
    ad: int | None


class Options(NamedTuple):
    """The switches that bear on penetration."""

    standard: bool
    extra_bruise: bool
    pen_needs_armour: bool


class Blow(NamedTuple):
    """`lethal` and `blunt` are as they come through the armour, before any overflow."""

    outcome: str
    damage: int = 0
    lethal: int = 0
    blunt: int = 0
    wounds: int = 0
    place: int | None = None
    ad: int = 0


def strike(place: int, ratings: Ratings, pv: int, vehicle: bool, options: Options, notes: Notes) -> Blow:
    dmg, pen, ad = ratings
    modified = modified_pv(pv, pen, options, notes)
    through = max(0, dmg - modified)
    lethal, blunt = (0, through) if modified and not options.standard else (through, 0)
    outcome = "wounded" if lethal else "battered" if blunt else "bounced"
    rule = STANDARD if options.standard else DAMAGE
    if through:
        notes.note(rule, "DMG {} - {} = {} {}", dmg, modified, through, "lethal" if lethal else "blunt")
    else:
        notes.note(rule, "DMG {} - {} leaves nothing", dmg, modified)

    if not options.standard and (not through or options.extra_bruise):
        if pen < 0:
            notes.note(BRUISE, "none, as PEN is below 0")
        elif vehicle and pv:
            notes.note(VEHICLE, "none, as this armour is a vehicle")
        else:
            notes.note(BRUISE, "1 blunt, as PEN is 0 or more")
            blunt, outcome = blunt + 1, outcome if through else "bruised"
    return Blow(outcome, lethal + blunt, lethal, blunt, 1 if lethal else 0, place, ad or 0)


def modified_pv(pv: int, pen: int, options: Options, notes: Notes) -> int:
    if pen >= pv:
        notes.note(PENETRATION, "PEN {} against PV {}: {}", pen, pv, "breached" if pv else "no armour")
        return 0
    if not pv and options.pen_needs_armour:
        notes.note(BARE_SKIN, "PEN {} counts for nothing on bare skin", pen)
        return 0
    text = "PV {} - PEN {} = {}: not breached" if pen >= 0 else "PV {} - PEN ({}) = {}: not breached"
    notes.note(PENETRATION, text, pv, pen, pv - pen)
    return pv - pen
