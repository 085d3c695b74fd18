"""The end of a round: bleeding, regeneration, and the minutes left to the dying."""

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sla.body import PHASES, ROUND_SECONDS, Body, dying
from gambeson.games.sla.healing import healed, hurt
from gambeson.games.sla.injury import filled, relapsed, tell_injuries
from gambeson.games.sla.places import TOTAL

BLEEDING = Rule("Bleeding", "article", "turn", section="Wounds")
REGENERATION = Rule("Regeneration", "ruling", "healing")
DYING = Rule("Dying", "article", section="Lethal Damage")


def end_turn(body: Body, notes: Notes) -> Body:
    if body.dead:
        return body
    if dying(body):
        return fade(body, notes)
    if body.wounds:
        body = bleed(body, notes)
    if body.sheet.regen and not dying(body):
        body = regenerate(body, notes)
    return body


def bleeding_rate(wounds: int) -> tuple[int, int]:
    """So many Hits, every so many Turns."""
    return max(1, wounds - 4), max(1, 6 - wounds)


def bleed(body: Body, notes: Notes) -> Body:
    sheet, clock, lost = body.sheet, body.bleed_clock, 0
    hits, every = bleeding_rate(body.wounds)
    for _ in range(PHASES if sheet.rules.turn == "phase" else 1):
        clock += 1
        if clock >= every:
            clock, lost = 0, lost + hits
    if not lost:
        return body._replace(bleed_clock=clock)
    total, _ = filled(sheet, TOTAL, body.pools[TOTAL], 0, lost)
    notes.note(BLEEDING, "{:Hit/Hits} from {:Wound/Wounds}: total now {}", lost, body.wounds, total)
    resuscitated = body.resuscitated and not relapsed(sheet, TOTAL, body.pools[TOTAL], total)
    after = body._replace(pools=(*body.pools[:TOTAL], total), bleed_clock=clock, resuscitated=resuscitated)
    if sheet.sizes:
        tell_injuries(body, after, TOTAL, notes)
    return after


def regenerate(body: Body, notes: Notes) -> Body:
    clock = body.regen_clock + 1 if hurt(body) else 0
    if clock < body.sheet.regen_every:
        return body._replace(regen_clock=clock)
    return healed(body._replace(regen_clock=0), body.sheet.regen, None, REGENERATION, notes)


def fade(body: Body, notes: Notes) -> Body:
    """The dying are as good as dead, so they neither bleed nor regenerate."""
    phys = body.sheet.phys
    if phys is None:
        notes.warn("Give PHYS to count down the minutes that the dying have left.")
        return body
    seconds = body.dying_for + ROUND_SECONDS
    if seconds < 60 * phys:
        return body._replace(dying_for=seconds)
    notes.note(DYING, "not resuscitated in {:minute/minutes}: dead", phys)
    return body._replace(dying_for=0, dead=True)
