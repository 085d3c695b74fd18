"""What can be done for a combatant between attacks."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.sr2.attacker import recover
from gambeson.games.sr2.codes import wound_modifier
from gambeson.games.sr2.fields import MOST_BOXES
from gambeson.games.sr2.medicine import HealFields, doctor, extract, heal, patient, treat
from gambeson.games.sr2.spending import AMMUNITION, reloaded
from gambeson.games.sr2.target import Target, ratings
from gambeson.games.sr2.treatment import TreatFields
from gambeson.games.sr2.wounds import down
from gambeson.model.fields import Fields, field
from gambeson.model.fighter import Fighter
from gambeson.model.game import Both, Care

REPAIR = Rule("Repair", "base")
STANCE = Rule("Stance", "base")
NEW_ACTION = Rule("New action", "base")

STANDING_TN = 2


class RepairFields(Fields):
    boxes: int | None = field(
        None, "Mend only this many of a vehicle's boxes, and not its armour.", 1, MOST_BOXES
    )


class ReloadFields(Fields):
    rounds: int | None = field(None, "Rounds to put in, if not a full clip.", 1, 1000)


def repair(who: Fighter, by: Fighter | None, fields: RepairFields, dice: Dice) -> Both:
    target: Target = who.target
    build = target.build
    if fields.boxes:
        if build.kind != "vehicle":
            raise InputError("boxes", f"is for a vehicle, not a {build.kind}. Leave it out.")
        whole = target._replace(physical=max(0, target.physical - fields.boxes))
    else:
        physical = target.physical if build.alive else 0
        whole = target._replace(armour=build.full, hole=0, body_lost=0, physical=physical)
    gun = who.attacker is not None and who.attacker.gun_ruined and not fields.boxes
    if whole == target and not gun:
        raise InputError("repair", "there is nothing to mend.")
    if whole.armour != target.armour:
        dice.note(REPAIR, "the rating is {} again", ratings(build, whole.armour))
    if whole.physical != target.physical:
        dice.note(REPAIR, "damage goes from {} to {}", target.physical, whole.physical)
    if (whole.hole, whole.body_lost) != (target.hole, target.body_lost):
        dice.note(REPAIR, "the structure is whole again")
    if gun:
        dice.note(REPAIR, "the gun is replaced")
    return Fighter(who.attacker._replace(gun_ruined=False) if gun else who.attacker, whole), by


def reload(who: Fighter, by: Fighter | None, fields: ReloadFields, dice: Dice) -> Both:
    attacker = who.attacker
    if attacker is None or attacker.kit.clip is None:
        raise InputError("reload", "no rounds are being counted. Give this combatant a weapon and a clip.")
    clip = attacker.kit.clip
    room = clip - attacker.loaded
    if not room:
        raise InputError("reload", f"the gun is full, with {clip}.")
    if (fields.rounds or 0) > room:
        raise InputError("rounds", f"there is room for only {room}.")
    if attacker.spare_clips == 0 and not fields.rounds:
        dice.warn("there was no spare clip left.")
    attacker = (
        attacker._replace(loaded=attacker.loaded + fields.rounds) if fields.rounds else reloaded(attacker)
    )
    dice.note(AMMUNITION, "{} of {} loaded", attacker.loaded, clip)
    return who._replace(attacker=attacker), by


def drop(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    target = patient(who, "drop")
    if target.prone:
        raise InputError("drop", "this combatant is already prone.")
    dice.note(STANCE, "drops prone")
    return who._replace(target=target._replace(prone=True)), by


def stand(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    target = patient(who, "stand")
    if down(target) or not target.prone:
        raise InputError("stand", f"this combatant is {'unconscious' if down(target) else 'not prone'}.")
    if modifier := wound_modifier(target.physical, target.stun):
        tn, willpower = STANDING_TN + modifier, target.build.given.willpower
        successes = dice.successes("stand", willpower, tn) if willpower else dice.called("stand")
        if successes is None:
            raise InputError(
                "willpower", f"is needed to stand up wounded, unless you type the roll, at TN {tn}."
            )
        dice.note(STANCE, "wounded, so Willpower at TN {}: {:success/successes}", tn, max(0, successes))
        if successes <= 0:
            dice.note(STANCE, "stays prone")
            return who, by
    dice.note(STANCE, "stands up")
    return who._replace(target=target._replace(prone=False)), by


def refresh(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    dice.note(NEW_ACTION, "the Combat Pool refills and recoil starts again")
    return Fighter(who.attacker and recover(who.attacker), who.target._replace(pool_spent=0)), by


CARE = {
    "heal": Care("Clear boxes, as magic or rest does.", HealFields, heal),
    "treat": Care(
        "Give first aid, and take out a talon, mercury or a toxin.", TreatFields, treat, "First aid", "Medic"
    ),
    "extract": Care(
        "Put out a fire, or pull out the newest burning round.", Fields, extract, "Stop the burning"
    ),
    "repair": Care(
        "Mend armour, a barrier, a vehicle or a ruined gun.", RepairFields, repair, of_weapon=True
    ),
    "reload": Care("Fill the gun.", ReloadFields, reload, of_weapon=True),
    "stand": Care("Get up from prone.", Fields, stand, "Stand up"),
    "drop": Care("Lie flat, until it stands up again.", Fields, drop, "Drop prone"),
    "doctor": Care("Put a patient under a doctor, so that any wound heals.", Fields, doctor, "See a doctor"),
    "refresh": Care(
        "Start a second action in one turn: the Combat Pool refills.",
        Fields,
        refresh,
        "Refill the Combat Pool",
    ),
}
