"""What a page shows beside a question's fields: all its faults, and a box for each of its rolls."""

import re
from contextlib import suppress
from functools import partial

from gambeson.dice.entries import TotalOrFaces, read_either
from gambeson.dice.roller import Action, Roller
from gambeson.dice.typed import Typed
from gambeson.errors import GambesonError, InputError, LimitError, UnknownError
from gambeson.inputs.blocks import read_block
from gambeson.inputs.fighters import must_end, read_roles
from gambeson.inputs.question import Question, gather, read_question
from gambeson.inputs.rule_set import RuleSet, ToolContext
from gambeson.inputs.weapons import USING, own_name
from gambeson.model.fields import Fields, checked, specs
from gambeson.questions.compare import Study
from gambeson.questions.duellists import Terms
from gambeson.questions.hit import Seeded, hit, played, read_seed
from gambeson.questions.odds import Series
from gambeson.questions.workshop import workshop
from gambeson.web.axis_rows import attack_axes, axis_faults, duel_axes
from gambeson.web.dice_boxes import box_faults, dice_boxes
from gambeson.web.faults import all_faults
from gambeson.web.forms import block_fields
from gambeson.web.reading import Values, fields_among
from gambeson.web.shapes import question_keywords, shape_of
from gambeson.web.starters import ordinary_work
from gambeson.web.wording import wording_of

_OPTIONS: dict[str, type[Fields]] = {"hit": Seeded, "odds": Series, "compare": Study, "duel": Terms}


def _question(rule_set: RuleSet, given: Values) -> Question:
    rule_set = rule_set.switched(given.get("rules"))
    fields = fields_among(rule_set.base.fields, given) | {USING: given.get(USING)}
    return read_question(rule_set, gather(rule_set, fields, given.get("attacker"), given.get("target")))


def _check(rule_set: RuleSet, kind: str, tool: str, values: Values) -> None:
    """Read a question as its answer would, without the work of answering it."""
    given, game = question_keywords(rule_set, kind, tool, values), rule_set.base
    switched = rule_set.switched(given.get("rules"))
    model = game.tools[tool].fields if tool else _OPTIONS.get(kind, Fields)
    checked(model, {name: given[name] for name in specs(model) if name in given})
    if given.get("rules"):
        try_switches(rule_set, given["rules"])
    if isinstance(given.get("versus"), dict):
        try:
            try_switches(switched, given["versus"])
        except InputError as fault:
            raise InputError((fault.field or "").replace("rule.", "versus.", 1), fault.cause) from None
    Typed(given.get("rolls"), given.get("faces"))
    for name, text in given.get("rolls", {}).items():
        if isinstance(text, TotalOrFaces):
            read_either(f"roll.{name}", text, None)
    if kind == "duel":
        shared = fields_among(game.fields, given)
        for role in "ab":
            try:
                name, block, _ = read_block(switched, given[role], role)
                must_end(game, read_roles(switched, name, block | shared).target.start, name)
            except InputError as fault:
                whose = (
                    "" if fault.field in (None, role, *shared, *wording_of(game).situation) else f"{role}."
                )
                raise InputError(fault.field and whose + own_name(fault.field), fault.cause) from None
    elif kind in ("hit", "odds", "compare"):
        _question(rule_set, given)
    elif tool:
        try:
            _try_tool(rule_set, tool, values)
        except UnknownError:
            raise
        except GambesonError:
            pass  # it may come of a spare value: see _conflicts


def _try_tool(rule_set: RuleSet, tool: str, values: Values) -> None:
    """Only a tool's own work looks up its gear. A long one is stopped at its first report of progress."""

    def stop(done: int, total: int) -> None:
        raise LimitError(None, "is only being checked.")

    with suppress(LimitError):
        workshop(rule_set, tool, **question_keywords(rule_set, "workshop", tool, values), progress=stop)


def _conflicts(rule_set: RuleSet, tool: str, values: Values, spare: Values) -> list[GambesonError]:
    """The faults that stand both when the other faulty fields are left out and when they have ordinary values."""
    known = specs(rule_set.base.tools[tool].fields)
    numbers = {name: max(spec.low or 0, 1) for name, spec in known.items() if spec.kind in ("int", "number")}
    check = partial(_try_tool, rule_set, tool)
    without = {(each.field, each.cause) for each in all_faults(check, values)}
    return [
        each for each in all_faults(check, values, numbers | spare) if (each.field, each.cause) in without
    ]


def _dice_faults(rule_set: RuleSet, kind: str, tool: str, values: Values) -> list[GambesonError]:
    with suppress(GambesonError):  # there are no rolls until the rest can be read
        given = question_keywords(rule_set, kind, tool, values)
        if Typed(given.get("rolls"), None):
            return list(box_faults(_action(rule_set, tool, given), given["rolls"]))
    return []


def question_faults(
    rule_set: RuleSet, kind: str, tool: str, values: Values, first: GambesonError
) -> list[GambesonError]:
    known = shape_of(rule_set.base, kind, tool).fields
    needed = {
        name: rule_set.base.example.get(name, spec.traits.example)
        for name, spec in known.items()
        if spec.required or name in rule_set.base.example
    }
    spare = {prefix + name: value for name, value in needed.items() for prefix in ("", "a.", "b.")}
    spare |= ordinary_work(rule_set, tool) if tool else {}
    found = all_faults(partial(_check, rule_set, kind, tool), values, spare)
    if kind == "compare":  # a field that is varied is not missing
        found = [each for each in found if each.field in values]
    if any(each.field in ("attacker", "target") for each in found):  # nor is what they would have brought
        theirs = {*block_fields(rule_set.base)} - {*values, *wording_of(rule_set.base).situation}
        found = [each for each in found if each.field not in theirs]
    # A fault in the second rule set is raised under the name of the first's switch.
    fields = {name for each in found for name in (each.field, (each.field or "").replace("versus.", "rule."))}
    same = first.field in fields or (found and kind == "duel")
    found = found if same else [first, *found]
    if tool:
        found += _conflicts(rule_set, tool, values, spare)
    if tool or kind == "hit":
        found += _dice_faults(rule_set, kind, tool, values)
    if kind not in ("compare", "duel"):
        fields_at_fault = [each.field for each in found]
        return [each for n, each in enumerate(found) if each.field not in fields_at_fault[:n]]
    # Each picker gets its own fault, in place of the first that the study met.
    option = wording_of(rule_set.base).option("vary")
    axes = attack_axes(rule_set.base) if kind == "compare" else duel_axes(rule_set.base, {})
    vary = values.get(option, [])
    picked = axis_faults(rule_set, [*map(str, vary)] if isinstance(vary, list) else [], axes)
    names = [each.field or "" for each in picked]
    told = {"vary", *names, *(re.sub(r"^[ab]\.", "", name) for name in names)} if picked else set()
    return [*picked, *(each for each in found if each.field not in told)]


def try_switches(rule_set: RuleSet, rules: Values | None) -> None:
    """Some switches are read only when an attack is made. That the example may not suit them is no fault of theirs."""
    try:
        hit(rule_set, rules=rules, **rule_set.base.example)
    except InputError as fault:
        if (fault.field or "").startswith("rule."):
            raise


def _action(rule_set: RuleSet, tool: str, given: Values) -> Action:
    def work(dice: Roller) -> None:
        model, run = rule_set.base.tools[tool][1:3]
        fields = checked(model, {name: given[name] for name in specs(model) if name in given})
        run(fields, ToolContext(rule_set.switched(given.get("rules")), dice))

    return work if tool else partial(played, _question(rule_set, given))


def question_boxes(rule_set: RuleSet, tool: str, given: Values) -> object:
    """A box for each roll that an attack or a tool makes."""
    typed, seed = partial(Typed, given.get("rolls"), given.get("faces")), read_seed(given.get("seed"))
    return dice_boxes(wording_of(rule_set.base), _action(rule_set, tool, given), typed, shown_seed=seed)
