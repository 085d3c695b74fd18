"""What a blow does to a location, to Total Hits and to the armour."""

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sla.body import CRIPPLED, SEVERED, Body, Pool, Sheet, down, dying, out_of_action
from gambeson.games.sla.penetration import Blow
from gambeson.games.sla.places import CRITICAL, LIMBS, PLACES, TOTAL

HITS = Rule("Hits", "article", section="Lethal Damage; Blunt Trauma Damage")
TOTAL_HITS = Rule("Total Hits", "assumed", guess="a hit comes off both its location and Total Hits")
OVERFLOW = Rule("Overflow", "article", "overflow", section="Blunt Trauma Damage")
SHARED = Rule("Shared track", "assumed", "tracks", "past a full track, each point turns a blunt box lethal")
LIMB_CAP = Rule("Limb cap", "ruling", "limb_cap")
INJURY = Rule("Injury", "article", section="Lethal Damage; Blunt Trauma Damage")
WOUND = Rule("Wound", "article", section="Wounds")
WEAR = Rule("Armour wear", "assumed", "wear", "every hit takes its AD off ID, and at ID 0 the PV is gone")


def land(body: Body, blow: Blow, notes: Notes) -> Body:
    place = blow.place
    if place is None:
        for one_round in blow.rounds:
            body = land(body, one_round, notes)
        return body
    sheet, before, ids, wounds, bleed_clock, regen_clock, dying_for, resuscitated, dead = body
    rules, pools = sheet.rules, list(before)
    if blow.damage:
        lethal, blunt = blow.lethal, blow.blunt
        pools[place], turned = struck(sheet, place, before[place], lethal, blunt, notes)
        lethal, blunt = passed_on(sheet, place, lethal, blunt, turned, notes)
        pools[TOTAL], _ = struck(sheet, TOTAL, before[TOTAL], lethal, blunt, notes)
        for each in (place, TOTAL):
            if pools[each].injury and each in CRITICAL:
                dead = dead or pools[each].injury == SEVERED
                resuscitated = resuscitated and not relapsed(sheet, each, before[each], pools[each])
    if blow.wounds:
        wounds += blow.wounds
        bleed_clock = 0 if rules.bleed_timer == "reset" else bleed_clock
        notes.note(WOUND, "{:Wound/Wounds} now: -{} to every task, and bleeding", wounds, wounds)
    if blow.ad and ids[place] > 0 and rules.wear:
        ids = worn(ids, place, blow.ad, notes)
    after = Body(sheet, tuple(pools), ids, wounds, bleed_clock, regen_clock, dying_for, resuscitated, dead)
    if blow.damage and sheet.sizes:
        tell_injuries(body, after, place, notes)
    return after


def filled(sheet: Sheet, place: int, pool: Pool, lethal: int, blunt: int) -> tuple[Pool, int]:
    """A pool with more damage on it, and how much blunt damage that turned lethal."""
    if sheet.rules.damage == "standard":
        lethal, blunt = lethal + blunt, 0
    lethal, blunt, injury = pool.lethal + lethal, pool.blunt + blunt, pool.injury
    if not sheet.sizes:
        return Pool(lethal, blunt, injury), 0
    size, turned = sheet.sizes[place], 0
    if sheet.shared_track:
        if lethal + blunt > size:
            turned = min(blunt, lethal + blunt - size)
            blunt = max(0, size - lethal - turned)
    elif blunt > size:
        turned, blunt = blunt - size, size
    lethal += turned
    return Pool(lethal, blunt, injury or (CRIPPLED if lethal >= size else injury)), turned


def struck(sheet: Sheet, place: int, pool: Pool, lethal: int, blunt: int, notes: Notes) -> tuple[Pool, int]:
    """Like `filled`, for a single blow, which can sever."""
    pool, turned = filled(sheet, place, pool, lethal, blunt)
    if not sheet.sizes:
        return pool, turned
    size, name = sheet.sizes[place], PLACES[place]
    if turned:
        rule = SHARED if sheet.shared_track else OVERFLOW
        notes.note(rule, "the {} is full, so {} blunt turns lethal, with no Wound", name, turned)
    rule = TOTAL_HITS if place == TOTAL else HITS
    notes.note(rule, "{} now {}, against {:Hit/Hits}", name, pool, size)
    if lethal + (turned if sheet.rules.overflow_severs else 0) >= size:
        pool = Pool(pool.lethal, pool.blunt, SEVERED)
    return pool, turned


def passed_on(
    sheet: Sheet, place: int, lethal: int, blunt: int, turned: int, notes: Notes
) -> tuple[int, int]:
    """The lethal and blunt damage that reach Total Hits."""
    rules = sheet.rules
    if sheet.shared_track:
        # Old boxes turn lethal too, and Total Hits already holds those: it converts for itself.
        notes.add_remarks((SHARED,))
    elif rules.overflow == "carried":
        lethal, blunt = lethal + turned, blunt - turned
    if rules.limb_cap and sheet.sizes and place in LIMBS and max(lethal, blunt) > (cap := sheet.sizes[place]):
        notes.note(LIMB_CAP, "at most {} of each kind reaches Total Hits", cap)
        return min(lethal, cap), min(blunt, cap)
    return lethal, blunt


def relapsed(sheet: Sheet, place: int, before: Pool, after: Pool) -> bool:
    """Whether new lethal damage has crippled a critical location over again."""
    return after.lethal > before.lethal and after.lethal >= sheet.sizes[place]


def worn(ids: tuple[int, ...], place: int, ad: int, notes: Notes) -> tuple[int, ...]:
    left = max(0, ids[place] - ad)
    text = "{} ID {} - AD {} = {}" if left else "{} ID {} - AD {} leaves nothing: PV 0 from now on"
    notes.note(WEAR, text, PLACES[place], ids[place], ad, left)
    return (*ids[:place], left, *ids[place + 1 :])


def tell_injuries(before: Body, after: Body, place: int, notes: Notes) -> None:
    """Say what has just become of a limb, and of the whole person."""
    if place in LIMBS and out_of_action(after, (place,)):
        injury, name = after.pools[place].injury, PLACES[place]
        if injury > before.pools[place].injury:
            how = "in one blow: severed" if injury == SEVERED else "in all: crippled"
            size = after.sheet.sizes[place]
            notes.note(INJURY, "the {} has taken its {:Hit/Hits} in lethal damage {}", name, size, how)
        elif not out_of_action(before, (place,)):
            notes.note(INJURY, "the {} is full, and stops working", name)
    if not down(after) or before.dead:
        return
    if after.dead:
        notes.note(INJURY, "one blow has done a critical location's Hits in lethal damage: dead")
    elif dying(after) and not dying(before):
        minutes = after.sheet.phys or "PHYS"
        notes.note(INJURY, "a critical location is crippled: dying, with {:minute/minutes} to live", minutes)
    elif not down(before):
        notes.note(INJURY, "a critical location is full: unconscious")
