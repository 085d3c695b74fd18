"""What can be done for someone in a fight, or after it."""

from collections.abc import Callable
from typing import Literal, TypeVar

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sla.body import CRIPPLED, SEVERED, UNHURT, UNKNOWN, WHOLE, Body, collapsed, dying
from gambeson.games.sla.healing import closed, healed, hurt
from gambeson.games.sla.places import LIMBS, PLACE_OF, PLACES, TOTAL, Location
from gambeson.model.fields import Fields, field
from gambeson.model.fighter import Fighter
from gambeson.model.game import Both, Care

KICK_START = Rule("Kick Start", "base", "healing")
FLUX = Rule("Flux", "base", "healing")
HEALING = Rule("Healing", "user", "healing")
TREATMENT = Rule("Treatment", "article", section="Lethal Damage")
RESUSCITATION = Rule("Resuscitation", "article", section="Lethal Damage")
REGROWTH = Rule("Regrowth", "base")
REPAIR = Rule("Repair", "user")
RELOAD = Rule("Reload", "base")

F = TypeVar("F", bound=Fields)

DOSES = {"plain": (2, 2), "plus": (4, 2), "solo": (4, 2)}  # Hits, Wounds
HITS_RANKS = (2, 4, 6, 7, 8, 9)  # each rank reached heals one more Hit for a point of Flux
WOUNDS_RANKS, ALL_WOUNDS_RANK = (1, 3, 5), 10


class Healing(Fields):
    location: Location | None = field(None, "The location to heal first. Otherwise from the head down.")


class Dose(Healing):
    dose: Literal["plain", "plus", "solo"] = field("plain", "Kick Start, Kick Start+ or Kick Start Solo.")


class Flux(Healing):
    rank: int = field(..., "The healer's rank in Healing.", 1, 20, example="4")
    points: int = field(1, "Flux spent.", 1, 100)
    mend: Literal["hits", "wounds"] = field("hits", "What the Flux is spent on.")


class Amount(Healing):
    hits: int = field(0, "Hits healed.", 0, 1000)
    wounds: int = field(0, "Wounds closed.", 0, 1000)


class Treatment(Fields):
    location: Literal[Location, "total"] | None = field(None, "The location to treat. Otherwise all of them.")


class Regrowth(Fields):
    location: Location = field(..., "The severed limb.", example="left-arm")


class Repair(Fields):
    location: Location | None = field(None, "The piece to repair. Otherwise all of them.")
    points: int | None = field(None, "ID restored to each piece. Otherwise all of it.", 1, 1000)


def mend(body: Body, hits: int, wounds: int, where: str | None, rule: Rule, notes: Notes) -> Body:
    hits, wounds = hits if hurt(body) else 0, min(wounds, body.wounds)
    if not hits and not wounds:
        raise InputError(None, "there is nothing here for this to heal.")
    if hits:
        body = healed(body, hits, PLACE_OF[where] if where else None, rule, notes)
    return closed(body, wounds, rule, notes) if wounds else body


def kick_start(body: Body, fields: Dose, notes: Notes) -> Body:
    return mend(body, *DOSES[fields.dose], fields.location, KICK_START, notes)


def flux(body: Body, fields: Flux, notes: Notes) -> Body:
    if fields.mend == "wounds":
        if fields.location:
            raise InputError("location", "Wounds have no location. Leave it out.")
        each = body.wounds if fields.rank >= ALL_WOUNDS_RANK else sum(fields.rank >= n for n in WOUNDS_RANKS)
        return mend(body, 0, each * fields.points, None, FLUX, notes)
    if fields.rank < HITS_RANKS[0]:
        raise InputError("rank", f"healing Hits takes rank {HITS_RANKS[0]}. Below it, only Wounds close.")
    each = sum(fields.rank >= rank for rank in HITS_RANKS)
    return mend(body, each * fields.points, 0, fields.location, FLUX, notes)


def heal(body: Body, fields: Amount, notes: Notes) -> Body:
    if not fields.hits and not fields.wounds:
        raise InputError("hits", "give the Hits healed, the Wounds closed, or both.")
    return mend(body, fields.hits, fields.wounds, fields.location, HEALING, notes)


def treat(body: Body, fields: Treatment, notes: Notes) -> Body:
    if dying(body):
        raise InputError(None, "the dying must be resuscitated before they are treated.")
    pools = list(body.pools)
    places = [PLACE_OF[fields.location]] if fields.location else range(len(PLACES))
    crippled = [place for place in places if pools[place].injury == CRIPPLED]
    if not crippled:
        raise InputError("location" if fields.location else None, "there is nothing crippled to treat.")
    for place in crippled:
        lethal, size = pools[place].lethal, body.sheet.sizes[place]
        if lethal >= size:
            cause = f"the {PLACES[place]} still has {lethal} lethal damage. Heal it below {size} first."
            raise InputError("location", cause)
        pools[place] = pools[place]._replace(injury=WHOLE)
        notes.note(TREATMENT, "the {} is no longer crippled", PLACES[place])
    body = body._replace(pools=tuple(pools))
    return body._replace(resuscitated=collapsed(body))


def resuscitate(body: Body, fields: Fields, notes: Notes) -> Body:
    if not dying(body):
        raise InputError(None, "only the dying can be resuscitated.")
    notes.note(RESUSCITATION, "no longer dying, but out of the fight until healed and treated")
    return body._replace(resuscitated=True, dying_for=0)


def regrow(body: Body, fields: Regrowth, notes: Notes) -> Body:
    place = PLACE_OF[fields.location]
    if place not in LIMBS or body.pools[place].injury != SEVERED:
        raise InputError("location", f"the {PLACES[place]} is not a severed limb.")
    notes.note(REGROWTH, "a new {}, which costs an Ebon {} Flux", PLACES[place], body.sheet.sizes[place])
    return body._replace(pools=(*body.pools[:place], UNHURT, *body.pools[place + 1 :]))


def repair(who: Fighter, by: Fighter | None, fields: Repair, dice: Dice) -> Both:
    ids, new = list(who.target.ids), who.target.sheet.ids
    for place in [PLACE_OF[fields.location]] if fields.location else range(TOTAL):
        if new[place] == UNKNOWN != ids[place]:
            if fields.points is None:
                raise InputError("points", "is needed, as a bare PV does not say what ID the armour had new.")
            ids[place] += fields.points
        elif ids[place] < new[place]:
            ids[place] = min(new[place], ids[place] + (fields.points or new[place]))
        else:
            continue
        dice.note(REPAIR, "{} ID {} back to {}", PLACES[place], who.target.ids[place], ids[place])
    if tuple(ids) == who.target.ids:
        raise InputError("location" if fields.location else None, "there is no damaged armour to repair.")
    return who._replace(target=who.target._replace(ids=tuple(ids))), by


def reload(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    if who.attacker is None or who.attacker.kit.clip is None:
        raise InputError("clip", "is not given, so rounds are not counted and there is nothing to reload.")
    if not who.attacker.fired:
        raise InputError(None, "the clip is already full.")
    dice.note(RELOAD, "a full clip of {}", who.attacker.kit.clip)
    return who._replace(attacker=who.attacker._replace(fired=0)), by


def _for_the_living(
    help: str, model: type[F], give: Callable[[Body, F, Notes], Body], title: str = ""
) -> Care:
    def run(who: Fighter, by: Fighter | None, fields: F, dice: Dice) -> Both:
        if who.target.dead:
            raise InputError(None, "it is too late: the dead cannot be helped.")
        return who._replace(target=give(who.target, fields, dice)), by

    return Care(help, model, run, title)


CARE = {
    "kick-start": _for_the_living(
        "Inject Kick Start, to heal Hits and close Wounds.", Dose, kick_start, "Inject Kick Start"
    ),
    "flux": _for_the_living("Spend Flux to heal Hits or close Wounds.", Flux, flux, "Heal with Flux"),
    "heal": _for_the_living("Heal Hits or close Wounds by other means, such as first aid.", Amount, heal),
    "resuscitate": _for_the_living("Bring back someone who is dying.", Fields, resuscitate),
    "treat": _for_the_living(
        "Give a crippled location proper medical treatment.", Treatment, treat, "Treat a crippling injury"
    ),
    "regrow": _for_the_living("Regrow or replace a severed limb.", Regrowth, regrow, "Regrow a limb"),
    "repair": Care("Restore the ID of armour.", Repair, repair, "Repair armour"),
    "reload": Care("Put in a full clip.", Fields, reload, of_weapon=True),
}
