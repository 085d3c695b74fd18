"""Drugs, Flux and regeneration heal lethal and blunt damage at the same time."""

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sla.body import Body, Pool
from gambeson.games.sla.places import TOTAL


def hurt(body: Body) -> bool:
    return any(pool.lethal or pool.blunt for pool in body.pools)


def healed(body: Body, hits: int, first: int | None, rule: Rule, notes: Notes) -> Body:
    """Take `hits` off Total Hits, and as many off the locations: `first`, then from the head down."""
    pools = list(body.pools)
    locations = sorted(range(TOTAL), key=lambda place: place != first)
    for places in (locations, [TOTAL]):
        left = hits
        for place in places:
            lethal, blunt, injury = pools[place]
            pools[place], left = Pool(max(0, lethal - left), blunt, injury), max(0, left - lethal)
        if body.sheet.rules.healing == "each":
            left = hits
        for place in places:
            lethal, blunt, injury = pools[place]
            pools[place], left = Pool(lethal, max(0, blunt - left), injury), max(0, left - blunt)
    notes.note(rule, "{:Hit/Hits}: total was {}, now {}", hits, body.pools[TOTAL], pools[TOTAL])
    return body._replace(pools=tuple(pools))


def closed(body: Body, wounds: int, rule: Rule, notes: Notes) -> Body:
    left = max(0, body.wounds - wounds)
    notes.note(rule, "closes {:Wound/Wounds}, leaving {}", body.wounds - left, left)
    kept = left and body.sheet.rules.bleed_timer == "kept"
    return body._replace(wounds=left, bleed_clock=body.bleed_clock if kept else 0)
