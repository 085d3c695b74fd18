"""Healing, first aid and a doctor's care."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.sr2.codes import BOXES, DEADLY, LIGHT, TRACK, UNHURT, wound_modifier, wound_of
from gambeson.games.sr2.contest import ROLLED
from gambeson.games.sr2.effects import Effects, tidy
from gambeson.games.sr2.fields import MOST_BOXES
from gambeson.games.sr2.payloads import BURNING
from gambeson.games.sr2.recovery import DOCTOR, mended
from gambeson.games.sr2.roll import Result
from gambeson.games.sr2.target import Target
from gambeson.games.sr2.treatment import TREATMENT, TreatFields, cuts_medic, plan_treatment
from gambeson.games.sr2.wounds import bleeds, dead, land
from gambeson.model.fields import Fields, field
from gambeson.model.fighter import Fighter
from gambeson.model.game import Both
from gambeson.model.wording import control

FIRST_AID = Rule(
    "First aid", "assumed", guess="a success takes off one wound level, or stabilises a Deadly wound"
)
HEALING = Rule("Healing", "base")


class HealFields(Fields):
    physical: int = field(0, "Physical boxes to clear.", 0, MOST_BOXES, common=True)
    stun: int = field(0, "Stun boxes to clear.", 0, TRACK, common=True)


def patient(who: Fighter, action: str) -> Target:
    target: Target = who.target
    if not target.build.alive:
        raise InputError(action, f"is for the living. A {target.build.kind} needs repair.")
    if dead(target):
        raise InputError(action, "comes too late: the patient is dead.")
    return target


def heal(who: Fighter, by: Fighter | None, fields: HealFields, dice: Dice) -> Both:
    target = patient(who, "heal")
    if not (fields.physical or fields.stun):
        raise InputError("physical", f"is needed, or else {control('stun')}: how many boxes are healed?")
    physical, stun = max(0, target.physical - fields.physical), max(0, target.stun - fields.stun)
    if (physical, stun) == (target.physical, target.stun):
        raise InputError("heal", "there are no such boxes to clear.")
    for name, was, now in (("Physical", target.physical, physical), ("Stun", target.stun, stun)):
        if was != now:
            dice.note(HEALING, "{} goes from {} to {}", name, was, now)
    effects = target.effects
    if effects and physical <= TRACK:
        effects = effects._replace(bleeding=0, resting=effects.resting * (stun > 0))
        if physical != target.physical:
            effects = effects._replace(healing=0, needs_doctor=False)
        effects = tidy(effects if physical else mended(effects))
    return who._replace(target=target._replace(physical=physical, stun=stun, effects=effects)), by


def treat(who: Fighter, by: Fighter | None, fields: TreatFields, dice: Dice) -> Both:
    target = patient(who, "treat")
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
        raise InputError("skill", f"is needed, unless you type the roll. The target number is {job.tn}.")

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
        physical, effects = BOXES[wound - 1], effects._replace(healing=0, needs_doctor=False)
        dice.note(FIRST_AID, "Physical goes from {} to {}", target.physical, physical)
    effects = effects._replace(mercury=0, talon=False, toxin=False, bleeding=0, treated=physical > 0)
    return target._replace(physical=physical, effects=tidy(effects))


def extract(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    target: Target = who.target
    if target.effects and target.effects.fire:
        dice.note(BURNING, "the fire is put out")
        return who._replace(target=target._replace(effects=tidy(target.effects._replace(fire=None)))), by
    if not (target.effects and target.effects.burns):
        raise InputError("extract", "no round is burning there.")
    *rest, last = target.effects.burns
    dice.note(BURNING, "the round is pulled out with {:turn/turns} left to burn", last.turns)
    return who._replace(target=target._replace(effects=tidy(target.effects._replace(burns=tuple(rest))))), by


def doctor(who: Fighter, by: Fighter | None, fields: Fields, dice: Dice) -> Both:
    target = patient(who, "doctor")
    effects = target.effects or Effects()
    if effects.under_doctor or not target.physical:
        raise InputError("doctor", "is already there." if target.physical else "there is no wound.")
    if bleeds(target):
        raise InputError("doctor", "the patient is dying. Give first aid first.")
    dice.note(DOCTOR, "the wound can now heal with time")
    return who._replace(
        target=target._replace(effects=effects._replace(needs_doctor=False, under_doctor=True))
    ), by
