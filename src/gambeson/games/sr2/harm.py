"""Harm with no attacker: so many boxes, a code to resist, or a fall."""

import re
from typing import Literal

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.sr2.codes import DEADLY, Code, Sum, read_code
from gambeson.games.sr2.knockdown import PRONE
from gambeson.games.sr2.payloads import endure
from gambeson.games.sr2.roll import Result
from gambeson.games.sr2.target import Target
from gambeson.games.sr2.wounds import land
from gambeson.inputs.rule_set import Reading
from gambeson.model.combat import Harm
from gambeson.model.fields import Fields, field, refuse
from gambeson.names import quoted

RESISTANCE = Rule("Resistance", "base")
FALL = Rule("Fall", "assumed", guess="Deadly, with a Power of half the metres, against half Impact")

_BOXES = re.compile(
    r"([1-9]\d{0,2})(?: ?box(?:es)?)?(?: (?:of )?)?(physical|stun)?(?: box(?:es)?)?", re.ASCII
)
_FALL = re.compile(r"(?:a )?(fall (?:of )?)?([1-9]\d{0,3}) ?(?:m|metres?|meters?)?( fall)?", re.ASCII)
_CODE = re.compile(r"(?:resist )?(\d+ ?[lmsd]\b.*)", re.ASCII)


class HarmFields(Fields):
    amount: str = field(
        ..., "Boxes (3, or 3 stun), a code to resist (6M), or a fall (fall 8).", common=True, example="6M"
    )
    meets: Literal["none", "ballistic", "impact", "half-impact"] = field(
        "none", "The rating of armour that comes off a code's Power.", common=True
    )


def harm(target: Target, fields: HarmFields, reading: Reading, dice: Dice) -> Target:
    text = " ".join(fields.amount.lower().split())
    if boxes := _BOXES.fullmatch(text):
        refuse(fields, ("meets",), "is for a code to resist, not for boxes")
        return land(target, _marks(target, int(boxes[1]), boxes[2] == "stun"), dice)
    if (fall := _FALL.fullmatch(text)) and (fall[1] or fall[3]):
        code = Code(int(fall[2]) // 2, DEADLY)
        dice.note(FALL, "{} m is {}", fall[2], code)
        meets = fields.meets if "meets" in fields.model_fields_set else "half-impact"
        result = _resist(target, code, meets, dice)
        return land(target, result._replace(knocked=PRONE if target.build.alive else None), dice)
    if resist := _CODE.fullmatch(text):
        return land(target, _resist(target, read_code("amount", resist[1]), fields.meets, dice), dice)
    forms = "3 boxes, 3 stun, resist 6M or fall 8"
    raise InputError("amount", f"{quoted(fields.amount)} cannot be read. Write it like {forms}.")


def _marks(target: Target, boxes: int, stun: bool) -> Result:
    if target.build.barrier:
        return Result("damaged", boxes, loss=(boxes, boxes))
    if stun and target.build.alive:
        return Result("wounded", boxes, stun=boxes)
    return Result("wounded", boxes, physical=boxes)


def _resist(target: Target, code: Code, meets: str, dice: Dice) -> Result:
    if not target.body:
        raise InputError("amount", "only something with a Body can resist. Give a number of boxes.")
    ballistic, impact, _ = target.armour
    tn = Sum(code.power)
    ratings = {"none": 0, "ballistic": ballistic, "impact": impact, "half-impact": impact // 2}
    tn.add(-ratings[meets], "armour")
    if len(tn.terms) > 1:
        dice.note(RESISTANCE, "Power {}", tn.as_tn())
    boxes = endure(RESISTANCE, "resist", tn.tn, code.level + code.flechette, target.body, dice)
    return _marks(target, boxes, code.stun)


HARM = Harm("Mark boxes, resist a damage code, or fall.", HarmFields, harm)
