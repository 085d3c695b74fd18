"""A fight of several: initiative, autofire's shared rolls, harm with no attacker, and what the cards show."""

from collections.abc import Iterator

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.d20.armour import protection
from gambeson.games.d20.attack import ATTACK, injure
from gambeson.games.d20.care import RELOAD
from gambeson.games.d20.defender import Defender
from gambeson.games.d20.fields import Attack, Switches
from gambeson.games.d20.health import land
from gambeson.games.d20.plan import AMMUNITION, TO_HIT, injury, require_fort
from gambeson.games.d20.shooter import Shooter, read_attack
from gambeson.inputs.rule_set import Reading
from gambeson.model.combat import Combat, Earlier, Harm, Limit, Rounds
from gambeson.model.fields import Fields, field
from gambeson.model.fighter import Fighter
from gambeson.model.order import Initiative, Order

INITIATIVE = Rule("Initiative", "base")
FLAT_FOOTED = Rule("Flat-footed", "base")
DAZED = Rule("Dazed", "base")
ACTIONS = Rule("Attacks a round", "base")


def _initiative(fighter: Fighter, rules: Switches, dice: Dice) -> Initiative | None:
    modifier = fighter.target.initiative
    if modifier is None:
        return None
    total = dice.total("initiative", 1, 20) + modifier
    dice.note(INITIATIVE, "d20 {:+} = {}", modifier, total)
    return Initiative((total,), (modifier,))


def _enter(fighter: Fighter, notes: Notes) -> Fighter:
    return fighter._replace(target=fighter.target._replace(flat_footed=True))


def _begin(fighter: Fighter, notes: Notes) -> Fighter:
    if fighter.target.dazed:
        notes.note(DAZED, "loses this action")
    if not fighter.target.flat_footed:
        return fighter
    notes.note(FLAT_FOOTED, "no longer, now that a first turn has come")
    return fighter._replace(target=fighter.target._replace(flat_footed=False))


def _end(fighter: Fighter, notes: Notes) -> Fighter:
    return fighter._replace(target=fighter.target._replace(dazed=0)) if fighter.target.dazed else fighter


def _limits(fighter: Fighter, target: Defender, rules: Switches, earlier: Earlier) -> Iterator[Limit]:
    if fighter.target.initiative is not None and earlier.attacks >= fighter.attacker.attacks[0]:
        yield Limit(
            ACTIONS, "a further attack in a round is part of a full attack, so say which attack of it this is"
        )


def _nth_target(shooter: Shooter, number: int) -> dict[str, int]:
    """A full attack on several targets gives each the next of its rolls."""
    return {"iterative": min(number, len(shooter.attacks))} if shooter.attacks[1:] else {}


def _admit(fighter: Fighter) -> None:
    require_fort(fighter.target)


def _rounds(shooter: Shooter) -> Rounds | None:
    return (
        Rounds(shooter.loaded, shooter.magazine) if shooter.magazine or shooter.loaded is not None else None
    )


def _worn(defender: Defender) -> str | None:
    pieces = [f"DR {dr}/+{drt}" for dr, drt in defender.ratings]
    bonuses = (("armour", defender.armour_bonus), *defender.shields)
    return ", ".join(pieces + [f"{name} {points:+}" for name, points in bonuses if points]) or None


class HarmFields(Fields):
    amount: str = field(..., "The damage, as dice or a number.", example="3d6")
    drp: int | None = field(None, "Give it, even as 0, if DR counts. A fall passes all DR.", 0, 100)
    energy: bool = field(False, "Fire or other energy, which a Tough hero's DR does not stop.")
    nonlethal: bool = field(False, "Dazes or knocks out, and takes no hit points.")


def _harm(defender: Defender, fields: HarmFields, reading: Reading, dice: Dice) -> Defender:
    attack = Attack(weapon=fields.amount, drp=fields.drp, energy=fields.energy, nonlethal=fields.nonlethal)
    try:
        cause = read_attack(attack, reading)
    except InputError as fault:
        raise type(fault)("amount", fault.cause) from None
    reduction = 0 if fields.drp is None else protection(cause, defender, reading.rules, dice)[1]
    return land(defender, injure("hit", injury(cause, defender, reduction, reading.rules, dice), dice), dice)


ORDER = Order(_initiative, each_turn=False, roll_off=True, enter=_enter, begin=_begin, end=_end)
COMBAT = Combat(
    admit=_admit,
    unseen=(AMMUNITION, RELOAD, INITIATIVE),
    limits=_limits,
    nth_target=_nth_target,
    shared_rolls=lambda shooter: ("attack", "damage") if shooter.autofire else (),
    said_once=(TO_HIT, ATTACK, AMMUNITION),
    harm=Harm("A fall, a fire or any other harm with no attacker.", HarmFields, _harm),
    beaten=lambda defender: True,  # the knocked-out can be tied up, and no one else gets up unaided
    rounds=_rounds,
    worn=_worn,
)
