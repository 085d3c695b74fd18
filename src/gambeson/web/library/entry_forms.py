"""The form of one piece of gear, and the faults of any entry's form."""

from contextlib import suppress
from dataclasses import replace

from gambeson.errors import GambesonError
from gambeson.inputs.entries import CHARACTER
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.wording_file import read_form_words
from gambeson.model.fields import specs, validate
from gambeson.model.gear import Item
from gambeson.questions.library import Library
from gambeson.web.block_forms import block_faults
from gambeson.web.faults import all_faults
from gambeson.web.form_words import led_by, words_for
from gambeson.web.forms import Form, Group
from gambeson.web.reading import Values

_UNASKED = ("name", "title", "origin")


def gear_form(rule_set: RuleSet, kind: str, held: Values) -> Group:
    """First come the figures that the game leads with, or else all of its own, and any that this item has."""
    game = rule_set.base
    known = {name: spec for name, spec in specs(game.gear[kind]).items() if name not in _UNASKED}
    # The game's own figures, then what every item has. One that names other gear gets its picker.
    ordered = {
        name: replace(spec, traits=game.fields[name].traits)
        if name in game.gear and name in game.fields and spec.kind == "text"
        else spec
        for name, spec in sorted(known.items(), key=lambda pair: pair[0] in specs(Item))
    }
    form = Form(rule_set, {})
    form.words = words_for(game, kind)
    first = read_form_words(game, kind).first or [name for name in known if name not in specs(Item)]
    return led_by(form.controls(ordered, usual=held), first, held)


def entry_faults(rule_set: RuleSet, asked: Values, first: GambesonError) -> list[GambesonError]:
    """The fault that refused an entry, and any others in its form."""
    game, kind, changes = rule_set.base, str(asked.get("kind")), asked.get("values")
    if not isinstance(changes, dict):
        return [first]
    held: Values = {}
    with suppress(GambesonError):  # it is new
        held = Library(game.id).show(str(asked.get("name")), kind).values
    if kind == CHARACTER:
        return block_faults(rule_set, held, changes, first)
    if kind not in game.gear:
        return [first]
    values = {name: value for name, value in (held | changes).items() if value != ""} | {"name": "it"}
    spare = next(iter(game.stock.entries[kind].values()), {})
    needed = {
        name: spare[name] for name, spec in specs(game.gear[kind]).items() if spec.required and name in spare
    }
    found = all_faults(lambda values: validate(game.gear[kind], values).check(), values, needed)
    # With its sort unknown, such as a weapon's family, nobody can say which figures suit it.
    if any(each.field in needed and specs(game.gear[kind])[each.field].choices for each in found):
        found = all_faults(lambda values: validate(game.gear[kind], values), values, needed)
    return [
        first,
        *(each for each in found if each.field != first.field and each.field in {*changes, *needed}),
    ]
