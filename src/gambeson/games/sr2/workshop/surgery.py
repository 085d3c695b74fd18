"""The odds of a treatment, before anyone picks up the forceps."""

from typing import Literal

from gambeson.dice.enumerator import outcomes
from gambeson.dice.notes import NO_SKIPS
from gambeson.games.sr2.codes import WOUNDS
from gambeson.games.sr2.effects import Effects
from gambeson.games.sr2.treatment import TreatFields, cuts_medic, plan_treatment
from gambeson.games.sr2.workshop.tasks import chance_of_success
from gambeson.inputs.rule_set import ToolContext
from gambeson.model.answers import Record, Report
from gambeson.model.fields import field
from gambeson.model.wording import percent_text
from gambeson.names import counted


class SurgeryFields(TreatFields):
    wound: Literal["light", "moderate", "serious", "deadly"] = field(
        ..., "How bad the wound is.", common=True, example="serious"
    )
    ammo: str = field("regular", "The round that made it.", common=True, gear="ammo", example="talon")


def surgery(fields: SurgeryFields, context: ToolContext) -> Report:
    ammo = context.find("ammo", fields.ammo, "ammo")
    effects = Effects(mercury=ammo.mercury_hours is not None, talon=ammo.barbed)
    job = plan_treatment(WOUNDS.index(fields.wound.title()), effects, 0, fields, context.dice)
    medic_cut = dict(outcomes(cuts_medic, (job,), NO_SKIPS).chances).get(True, 0.0)
    result = Record(tn=job.tn, patient_light_wounds=job.cuts, medic_wound_chance=medic_cut)
    if fields.skill:
        result["chance"] = chance_of_success(fields.skill, job.tn)
    else:
        context.dice.needs("skill", "give the medic's skill for the chance of success")
    odds = (
        f"succeeds {percent_text(result.chance)} of the time"
        if fields.skill
        else f"has target number {job.tn}"
    )
    risks = ""
    if job.risky:
        cuts = f"{fields.minutes} careless minutes give the patient {counted(job.cuts, 'Light wound')}"
        risks = f"; {cuts}, and cut the medic {percent_text(medic_cut)} of the time"
    return Report(
        result, verdict=f"Treating a {fields.wound.title()} wound from {ammo.noun} ammunition {odds}{risks}."
    )
