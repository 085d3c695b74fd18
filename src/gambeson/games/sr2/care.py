"""What can be done for a combatant between attacks."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.sr2.attacker import recover
from gambeson.games.sr2.codes import BOXES, DEADLY, LIGHT, TRACK, UNHURT, wound_modifier, wound_of
from gambeson.games.sr2.contest import ROLLED
from gambeson.games.sr2.effects import Effects, tidy
from gambeson.games.sr2.fields import MOST_BOXES
from gambeson.games.sr2.payloads import BURNING
from gambeson.games.sr2.roll import Result
from gambeson.games.sr2.target import Target, ratings
from gambeson.games.sr2.treatment import TREATMENT, TreatFields, cuts_medic, plan_treatment
from gambeson.games.sr2.wounds import AMMUNITION, dead, land
from gambeson.model.fields import Fields, field
from gambeson.model.game import Care, Fighter

FIRST_AID = Rule(
    "First aid", "assumed", guess="a success takes off one wound level, or stabilises a Deadly wound"
)
HEALING = Rule("Healing", "base")
REPAIR = Rule("Repair", "base")
NEW_ACTION = Rule("New action", "base")

Both = tuple[Fighter, Fighter | None]


class HealFields(Fields):
    physical: int = field(0, "Physical boxes to clear.", 0, MOST_BOXES, common=True)
    stun: int = field(0, "Stun boxes to clear.", 0, TRACK, common=True)


class RepairFields(Fields):
    boxes: int | None = field(
        None, "Mend only this many of a vehicle's boxes, and not its armour.", 1, MOST_BOXES
    )


class ReloadFields(Fields):
    rounds: int | None = field(None, "Rounds to put in, if not a full clip.", 1, 1000)


def _patient(who: Fighter, action: str) -> Target:
    target: Target = who.target
    if not target.build.alive:
        raise InputError(action, f"is for the living. A {target.build.kind} needs repair.")
    if dead(target):
        raise InputError(action, "comes too late: the patient is dead.")
    return target


def heal(who: Fighter, by: Fighter | None, fields: HealFields, dice: Dice) -> Both:
    target = _patient(who, "heal")
    if not (fields.physical or fields.stun):
        raise InputError("physical", "or stun is needed: how many boxes are healed?")
    physical, stun = max(0, target.physical - fields.physical), max(0, target.stun - fields.stun)
    if (physical, stun) == (target.physical, target.stun):
        raise InputError("heal", "there are no such boxes to clear.")
    for name, was, now in (("Physical", target.physical, physical), ("Stun", target.stun, stun)):
        if was != now:
            dice.note(HEALING, "{} goes from {} to {}", name, was, now)
    effects = target.effects
    if effects and physical <= TRACK:
        closed = {} if physical else {"treated": False, "cauterised": False}
        effects = tidy(effects._replace(bleeding=0, **closed))  # type: ignore[arg-type]
    return who._replace(target=target._replace(physical=physical, stun=stun, effects=effects)), by


def treat(who: Fighter, by: Fighter | None, fields: TreatFields, dice: Dice) -> Both:
    target = _patient(who, "treat")
    effects = target.effects or Effects()
    mends = target.physical > 0 and not effects.treated
    if not (mends or effects.mercury or effects.talon or effects.toxin):
        raise InputError(
            "treat", "these wounds have had their first aid." if target.physical else "there is no wound."
        )
    medic_wounds = wound_modifier(by.target.physical, by.target.stun) if by else 0
    wound = wound_of(target.physical)
    job = plan_treatment(wound, effects, medic_wounds, fields, dice)
    if fields.skill:
        successes = dice.successes("treat", fields.skill, job.tn)
        dice.note(TREATMENT, ROLLED, fields.skill, job.tn, successes)
    elif (called := dice.called("treat")) is not None:
        successes = max(0, called)
        dice.note(TREATMENT, "{:success/successes} at TN {}", successes, job.tn)
    else:
        raise InputError("skill", f"is needed, or the roll as treat=N. The target number is {job.tn}.")

    if successes:
        target = _treated(target, wound if mends else UNHURT, dice)
    if job.cuts:
        # The cuts are part of this treatment, so they do not call for another.
        target = _cut(target, job.cuts, dice)._replace(effects=target.effects)
    if cuts_medic(job, dice) and by:
        by = by._replace(target=_cut(by.target, 1, dice))
    return who._replace(target=target), by


def _cut(target: Target, cuts: int, dice: Dice) -> Target:
    return land(target, Result("wounded", physical=cuts * BOXES[LIGHT]), dice)


def _treated(target: Target, wound: int, dice: Dice) -> Target:
    effects, physical = target.effects or Effects(), target.physical
    if cleared := [name for name in ("mercury", "talon", "toxin") if getattr(effects, name)]:
        dice.note(TREATMENT, "the {} is out", " and the ".join(cleared))
    if wound == DEADLY:
        dice.note(FIRST_AID, "the patient is stable")
    elif wound:
        physical = BOXES[wound - 1]
        dice.note(FIRST_AID, "Physical goes from {} to {}", target.physical, physical)
    effects = effects._replace(mercury=0, talon=False, toxin=False, bleeding=0, treated=physical > 0)
    return target._replace(physical=physical, effects=tidy(effects))


def extract(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    target: Target = who.target
    if not (target.effects and target.effects.burns):
        raise InputError("extract", "no round is burning there.")
    *rest, last = target.effects.burns
    dice.note(BURNING, "the round is pulled out with {:turn/turns} left to burn", last.turns)
    return who._replace(target=target._replace(effects=tidy(target.effects._replace(burns=tuple(rest))))), by


def repair(who: Fighter, by: Fighter | None, fields: RepairFields, dice: Dice) -> Both:
    target: Target = who.target
    build = target.build
    if fields.boxes:
        if build.kind != "vehicle":
            raise InputError("boxes", f"is for a vehicle, not a {build.kind}. Leave it out.")
        mended = target._replace(physical=max(0, target.physical - fields.boxes))
    else:
        physical = target.physical if build.alive else 0
        mended = target._replace(armour=build.full, hole=0, body_lost=0, physical=physical)
    gun = who.attacker is not None and who.attacker.gun_ruined and not fields.boxes
    if mended == target and not gun:
        raise InputError("repair", "there is nothing to mend.")
    if mended.armour != target.armour:
        dice.note(REPAIR, "the rating is {} again", ratings(build, mended.armour))
    if mended.physical != target.physical:
        dice.note(REPAIR, "damage goes from {} to {}", target.physical, mended.physical)
    if (mended.hole, mended.body_lost) != (target.hole, target.body_lost):
        dice.note(REPAIR, "the structure is whole again")
    if gun:
        dice.note(REPAIR, "the gun is replaced")
    return Fighter(who.attacker._replace(gun_ruined=False) if gun else who.attacker, mended), by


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
    loaded = attacker.loaded + (fields.rounds or room)
    dice.note(AMMUNITION, "{} of {} loaded", loaded, clip)
    return who._replace(attacker=attacker._replace(loaded=loaded)), by


def refresh(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    dice.note(NEW_ACTION, "the Combat Pool refills and recoil starts again")
    return Fighter(who.attacker and recover(who.attacker), who.target._replace(pool_spent=0)), by


CARE = {
    "heal": Care("Clear boxes, as magic or rest does.", HealFields, heal),
    "treat": Care("Give first aid, and take out a talon, mercury or a toxin.", TreatFields, treat),
    "extract": Care("Pull out the newest burning round.", Fields, extract),
    "repair": Care("Mend armour, a barrier, a vehicle or a ruined gun.", RepairFields, repair),
    "reload": Care("Fill the gun.", ReloadFields, reload),
    "refresh": Care("Start a second action in one turn: the Combat Pool refills.", Fields, refresh),
}
