"""Treating a wound, and what talons and mercury add to the job."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sr2.codes import DEADLY, LIGHT, MOST_DICE, WOUNDS, Sum
from gambeson.games.sr2.effects import Effects
from gambeson.games.sr2.payloads import MERCURY, TALON
from gambeson.model.fields import Fields, field

TREATMENT = Rule("Treatment", "base")
HARDER = Rule("Treatment", "article", section="Talons; Mercury Tipped")
USUAL_TN = Rule(
    "Treatment", "assumed", guess="the target number is 4, 6, 8 or 10 for a Light to Deadly wound"
)

CUT_EVERY = 5  # minutes


class TreatFields(Fields):
    skill: int | None = field(None, "The medic's Biotech dice.", 1, MOST_DICE, common=True)
    tn: int | None = field(None, "The wound's own target number, before talons and wounds.", 2, 50)
    modifier: int = field(0, "Any other change to the target number.", -20, 50)
    careless: bool = field(False, "Skip the +2 for a talon, and risk both patient and medic.", common=True)
    minutes: int = field(5, "Minutes of careless work on a talon.", 1, 600)


class Job(NamedTuple):
    tn: int
    cuts: int  # Light wounds that the patient is sure to take
    risky: bool


def plan_treatment(wound: int, effects: Effects, medic_wounds: int, fields: TreatFields, notes: Notes) -> Job:
    if fields.careless and not effects.talon:
        raise InputError("careless", "matters only with a talon in the wound. Leave it out.")
    if "minutes" in fields.model_fields_set and not fields.careless:
        raise InputError("minutes", "matters only for careless work on a talon. Leave it out.")
    counts_as = max(LIGHT, wound)
    if effects.mercury and counts_as < DEADLY:
        counts_as += 1
        notes.note(MERCURY, "the wound is treated as {}", WOUNDS[counts_as])
    if fields.tn is None:
        notes.note(USUAL_TN, "a {} wound has TN {}", WOUNDS[counts_as], 2 + 2 * counts_as)
    tn = Sum(fields.tn or 2 + 2 * counts_as)
    tn.add(3 * bool(effects.mercury and wound == DEADLY), "mercury")
    tn.add(2 * (effects.talon and not fields.careless), "talon")
    tn.add(medic_wounds, "wounds")
    tn.add(fields.modifier, "modifier")
    if len(tn.terms) > 1:
        notes.note(HARDER if effects.talon or effects.mercury else TREATMENT, "TN {}", tn.as_tn())
    cuts = fields.minutes // CUT_EVERY if fields.careless else 0
    if fields.careless:
        notes.note(
            TALON, "{} careless minutes give the patient {:Light wound/Light wounds}", fields.minutes, cuts
        )
    return Job(tn.tn, cuts, fields.careless)


def cuts_medic(job: Job, dice: Dice) -> bool:
    if not job.risky:
        return False
    cut = not dice.reaches("medic", 1, 6, 3)
    dice.note(TALON, "a 1 or 2 cuts the medic: {}", "a Light wound" if cut else "unharmed")
    return cut
