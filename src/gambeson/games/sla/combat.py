"""A fight of several: the phases of a round, harm with no attacker, and what the cards show."""

from collections.abc import Iterator
from typing import Literal

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.sla.attack import CLIP
from gambeson.games.sla.attacker import Attacker
from gambeson.games.sla.body import Body
from gambeson.games.sla.care import RELOAD
from gambeson.games.sla.fields import Switches
from gambeson.games.sla.injury import land
from gambeson.games.sla.notation import read_damage, read_ratings
from gambeson.games.sla.penetration import Blow, impact, strike
from gambeson.games.sla.places import Location, aim_at
from gambeson.games.sla.shot import located
from gambeson.games.sla.status import armour_now
from gambeson.inputs.rule_set import Reading
from gambeson.model.combat import Combat, Earlier, Harm, Limit, Rounds
from gambeson.model.fields import Fields, field
from gambeson.model.fighter import Fighter
from gambeson.model.order import Initiative, Order
from gambeson.names import quoted

PHASES = Rule("Phases", "base")
HARM = Rule("Harm", "user")

PHASES_FROM_DEX = {13: (1, 2, 3, 4, 5), 10: (1, 2, 4, 5), 7: (1, 3, 5), 4: (2, 4), 0: (3,)}


def acting_phases(dex: int) -> tuple[int, ...]:
    return next(phases for least, phases in PHASES_FROM_DEX.items() if dex >= least)


def phases_text(dex: int) -> str:
    *first, last = acting_phases(dex)
    return f"phases {', '.join(map(str, first))} and {last}" if first else f"phase {last}"


def _initiative(fighter: Fighter, rules: Switches, dice: Dice) -> Initiative | None:
    """An order counts down, so phase 1 is -1. Within a phase the higher DEX goes first."""
    dex = fighter.target.sheet.dex
    if dex is None:
        return None
    dice.note(PHASES, "DEX {} acts in {}", dex, phases_text(dex))
    return Initiative(tuple(-phase for phase in acting_phases(dex)), (dex,))


def _limits(fighter: Fighter, target: Body, rules: Switches, earlier: Earlier) -> Iterator[Limit]:
    if earlier.attacks and fighter.target.sheet.dex is not None:
        yield Limit(PHASES, "a phase allows one attack")


def _admit(fighter: Fighter) -> None:
    if fighter.attacker and fighter.attacker.kit.misfit:
        raise InputError("ammo", fighter.attacker.kit.misfit)


def _rounds(attacker: Attacker) -> Rounds | None:
    clip = attacker.kit.clip
    return None if clip is None else Rounds(clip - attacker.fired, clip)


class HarmFields(Fields):
    amount: str = field(
        ...,
        "DMG/PEN/AD, which meets the armour; or damage that passes it, such as 3 blunt.",
        example="3 blunt",
    )
    location: Literal[Location, "random"] = field("torso", "Where it lands.")


def _harm(body: Body, fields: HarmFields, reading: Reading, dice: Dice) -> Body:
    sheet = body.sheet
    ratings = read_ratings("amount", fields.amount) if "/" in fields.amount else None
    damage = read_damage(fields.amount)
    aim = aim_at(fields.location, sheet.rules.locations)
    place = aim.places[located(aim, dice)]
    if ratings:
        blow = strike(place, impact(ratings, sheet.pvs[place] if body.ids[place] else 0, sheet, dice), dice)
    elif damage and any(damage):
        lethal, blunt = (sum(damage), 0) if sheet.rules.damage == "standard" else damage
        dice.note(HARM, "{} lethal and {} blunt, past any armour", lethal, blunt)
        blow = Blow("harmed", lethal + blunt, lethal, blunt, 1 if lethal else 0, place)
    else:
        cause = f"{quoted(fields.amount)} is not harm. Write 3 blunt, 2 lethal, or DMG/PEN/AD like 5/4/3."
        raise InputError("amount", cause)
    return land(body, blow, dice)


ORDER = Order(_initiative, label=lambda count: f"phase {-count}")
COMBAT = Combat(
    admit=_admit,
    unseen=(CLIP, RELOAD, PHASES),
    limits=_limits,
    harm=Harm("A fall, a blast or any other harm with no attacker.", HarmFields, _harm),
    rounds=_rounds,
    worn=armour_now,
)
