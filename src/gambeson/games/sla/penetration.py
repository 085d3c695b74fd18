"""DMG and PEN against PV: how much gets through, and of which kind."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sla.body import Sheet

PENETRATION = Rule("Penetration", "article", section="Inflicting Damage")
BARE_SKIN = Rule("Penetration", "ruling", "negative_pen")
DAMAGE = Rule("Damage", "article", "damage", section="Inflicting Damage")
STANDARD = Rule(
    "Standard damage", "assumed", "damage", "one kind of damage, with a Wound for each hit that does any"
)
BRUISE = Rule("Bruise", "article", "bruise", section="Inflicting Damage")
EXTRA_BRUISE = Rule("Bruise", "ruling", "bruise")


class Ratings(NamedTuple):
    dmg: int
    pen: int
    ad: int | None


class Impact(NamedTuple):
    """A weapon against one PV. Many weapons and armours give the same one, so they share their odds."""

    dmg: int
    stopped: int  # how much of the DMG the Modified PV takes off
    breached: bool
    no_bruise: str  # why it cannot bruise, if it cannot
    ad: int
    standard: bool
    extra_bruise: bool


class Blow(NamedTuple):
    """`lethal` and `blunt` are as they come through the armour, before any overflow."""

    outcome: str
    damage: int = 0
    lethal: int = 0
    blunt: int = 0
    wounds: int = 0
    place: int | None = None
    ad: int = 0
    rounds: tuple["Blow", ...] = ()  # of a burst: each that hit. The figures above are then their sums


def impact(ratings: Ratings, pv: int, sheet: Sheet, notes: Notes) -> Impact:
    (dmg, pen, ad), rules = ratings, sheet.rules
    modified = max(0, pv - pen)
    if not pv and (not modified or rules.negative_pen == "armoured"):
        notes.note(BARE_SKIN if modified else PENETRATION, "where the skin is bare, there is no PV to breach")
        modified = 0
    elif not modified:
        notes.note(PENETRATION, "PEN {} against PV {}: breached", pen, pv)
    else:
        text = "PV {} - PEN {} = {}: not breached" if pen >= 0 else "PV {} - PEN ({}) = {}: not breached"
        notes.note(PENETRATION, text, pv, pen, modified)
    no_bruise = "PEN is below 0" if pen < 0 else "this armour is a vehicle" if sheet.vehicle and pv else ""
    standard, extra = rules.damage == "standard", rules.bruise == "extra"
    return Impact(dmg, min(dmg, modified), not modified, no_bruise, ad or 0, standard, extra)


def strike(place: int, impact: Impact, notes: Notes) -> Blow:
    dmg, stopped, breached, no_bruise, ad, standard, extra_bruise = impact
    through = dmg - stopped
    lethal, blunt = (through, 0) if breached or standard else (0, through)
    outcome = "wounded" if lethal else "battered" if blunt else "bounced"
    rule = STANDARD if standard else DAMAGE
    if through:
        notes.note(rule, "DMG {} - {} = {} {}", dmg, stopped, through, "lethal" if lethal else "blunt")
    else:
        notes.note(rule, "none of DMG {} gets through", dmg)

    if not standard and (not through or extra_bruise):
        if no_bruise:
            notes.note(BRUISE, "none, as {}", no_bruise)
        else:
            notes.note(EXTRA_BRUISE if through else BRUISE, "1 blunt, as PEN is 0 or more")
            blunt, outcome = blunt + 1, outcome if through else "bruised"
    return Blow(outcome, lethal + blunt, lethal, blunt, 1 if lethal else 0, place, ad)
