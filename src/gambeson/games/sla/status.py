"""A target at a glance: its tracks, and a few words on its condition."""

from gambeson.games.sla.body import CRIPPLED, SEVERED, Body, collapsed, down, dying, out_of_action
from gambeson.games.sla.clocks import bleeding_rate
from gambeson.games.sla.places import LIMBS, PLACES, TOTAL
from gambeson.model.game import Track
from gambeson.names import counted


def tracks(body: Body) -> list[Track]:
    """Total Hits and each hurt location. Separate lethal and blunt tracks are a row each."""
    sheet, rows = body.sheet, []
    one_row = sheet.shared_track or sheet.rules.damage == "standard"
    for place in (TOTAL, *range(TOTAL)) if sheet.sizes else ():
        name, size, (lethal, blunt, _) = PLACES[place], sheet.sizes[place], body.pools[place]
        if one_row:
            if lethal or blunt or place == TOTAL:
                rows.append(Track(name, size, lethal, blunt))
            continue
        where = "" if place == TOTAL else f"{name} "
        if lethal or place == TOTAL:
            rows.append(Track(f"{where}lethal", size, lethal))
        if blunt or place == TOTAL:
            rows.append(Track(f"{where}blunt", size, 0, blunt))
    return rows


def place_state(body: Body, place: int) -> str:
    """Empty for a place that works."""
    lasting = {CRIPPLED: "crippled", SEVERED: "severed"}.get(body.pools[place].injury)
    return lasting or ("not working" if body.sheet.sizes and out_of_action(body, (place,)) else "")


def condition(body: Body) -> list[str]:
    if body.dead:
        return ["dead"]
    words = []
    if dying(body):
        phys = body.sheet.phys
        left = max(0, 60 * (phys or 0) - body.dying_for)
        words.append(f"dying ({left // 60}:{left % 60:02} left)" if phys else "dying")
    elif down(body):
        words.append("needs treatment" if collapsed(body) else "unconscious")
    words += [f"{PLACES[place]} {state}" for place in LIMBS if (state := place_state(body, place))]
    if body.wounds:
        words.append(f"{counted(body.wounds, 'Wound')} (-{body.wounds})")
    if body.wounds and not dying(body):
        hits, every = bleeding_rate(body.wounds)
        turn = body.sheet.rules.turn
        words.append(f"bleeds {hits} a {turn}" if every == 1 else f"bleeds {hits} in {every} {turn}s")
    for name, left, new in zip(PLACES, body.ids, body.sheet.ids, strict=False):
        if left != new:
            words.append(f"{name} ID {left}" if left else f"{name} armour gone")
    return words


def armour_now(body: Body) -> str | None:
    sheet = body.sheet
    if not any(sheet.pvs):
        return None
    gone = [name for name, left, pv in zip(PLACES, body.ids, sheet.pvs, strict=False) if pv and not left]
    rating = f"{sheet.armour} PV {max(sheet.pvs)}".lstrip()
    return f"{rating} (gone: {', '.join(gone)})" if gone else rating
