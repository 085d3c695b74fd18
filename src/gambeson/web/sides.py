"""One side of a question: who it is, from the library or the samples, and the figures that override theirs."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from gambeson.dice.notes import Notes
from gambeson.errors import GambesonError
from gambeson.inputs.blocks import as_attacker, as_target, read_block
from gambeson.inputs.characters import block_names, samples
from gambeson.inputs.question import read_attack, read_target
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import NOTES, USING, WEAPONS, Block, armed, weapon_in_use
from gambeson.model.fields import Spec, specs
from gambeson.model.wording import value_text
from gambeson.names import meant, sentence
from gambeson.web.forms import Control, Form, Group, Option, block_fields, grouped
from gambeson.web.wording import ITEMS

_MOST_TRIED = 300


class Who(NamedTuple):
    """A picker over every stat block that has a name."""

    name: str
    chosen: str
    groups: dict[str, list[Option]]  # by heading


class Side(NamedTuple):
    who: Who
    using: str  # the name of the control that picks a weapon
    weapon: str
    weapons: list[Option]
    summary: list[tuple[str, str]]
    notes: str
    front: list[Control]
    figures: Group
    own: Block


def who_picker(form: Form, name: str, armed_only: bool = False) -> Who:
    """Stock gear that can stand as a combatant, such as a car, has a heading of its own unless it is a design."""
    rule_set, game, names = form.rule_set, form.rule_set.base, block_names(form.rule_set)
    asked = str(form.take(name, ""))
    chosen = meant(asked, names) or asked
    designs = [game.fields[each].traits.gear for each in game.file_fields]
    items = {
        each: (kind, entry) for kind, held in rule_set.gear.entries.items() for each, entry in held.items()
    }
    groups: dict[str, list[Option]] = {"Your library": [], "Samples": []}
    for each in dict.fromkeys(filter(None, [*names, chosen])):
        title, label, own = "Your library", each, each in rule_set.gear.characters
        if not own and each in samples(game):
            title = "Samples"
        elif not own and each in items:
            kind, entry = items[each]
            label = form.words.item(each, entry)
            if entry.get("origin", "user") != "user":
                title = "Samples" if kind in designs else f"{sentence(kind)}s"
            if armed_only and kind not in designs and each != chosen:
                continue
        groups.setdefault(title, []).append((each, label))
    return Who(name, chosen, {title: options for title, options in groups.items() if options})


def side(form: Form, name: str, role: str = "") -> Side:
    """`name` is that of its picker. The `role` is attacker or target; with none it is both, and has a prefix."""
    game, prefix = form.rule_set.base, "" if role else f"{name}."
    who = who_picker(form, name, armed_only=role == "attacker")
    block: Block = {}
    with suppress(GambesonError):  # the answer names the fault
        block = read_block(form.rule_set, who.chosen, name).block if who.chosen else {}
    weapons = {} if role == "target" else block.get(WEAPONS, {})
    weapon = weapon_in_use(block, meant(str(form.take(prefix + USING, "")), weapons)) if weapons else None
    known, own = {
        "attacker": (specs(game.attack), as_attacker(game, block, weapon)),
        "target": (specs(game.target), as_target(game, block)),
        "": (block_fields(game), armed(block, weapon)),
    }[role]
    known = {key: spec for key, spec in known.items() if key not in form.words.situation}
    own |= figures_of_designs(form.rule_set, known, own)
    # The picker stands for a field that names a whole design, unless a link fills that field.
    controls = [
        each
        for each in form.controls(known, prefix, inherited=own)
        if each.value or not each.spec.traits.file
    ]
    if role != "target":
        controls = with_fitting_offers(form.rule_set, controls, own)
    common = {key: own[key] for key, spec in known.items() if spec.traits.common and key in own}
    front = [each for each in controls if block and _is_load(each.spec) and each.offers]
    for key in [each.spec.name for each in front] + ["weapon"] * bool(weapons):
        common.pop(key, None)
    return Side(
        who,
        prefix + USING,
        weapon or "",
        [(each, _weapon_label(form, each, fields)) for each, fields in weapons.items()],
        [(form.words.label(key), shown_value(form, key, value)) for key, value in common.items()],
        block.get(NOTES, ""),
        front,
        grouped([each for each in controls if each not in front]),
        own,
    )


def situation(form: Form, *sides: Side) -> Group:
    """The fields of the moment, such as the range."""
    fields = form.rule_set.base.fields
    own = {name: value for each in sides for name, value in each.own.items()}
    return grouped(form.controls({name: fields[name] for name in form.words.situation}, inherited=own))


def shown_value(form: Form, name: str, value: object) -> str:
    """A field's value. Gear has its full name, however the stat block spells it."""
    gear, spec = form.rule_set.gear, form.rule_set.base.fields.get(name)
    kind = spec and spec.traits.gear
    if kind and (proper := gear.proper(kind, str(value))):
        return form.words.item(proper, gear.entries[kind][proper])
    if spec and kind and spec.traits.commas:
        value = "".join(gear.proper(kind, each) or each for each in ITEMS.split(str(value)))
    return form.words.value(value)


def _weapon_label(form: Form, name: str, fields: Block) -> str:
    item = shown_value(form, "weapon", fields.get("weapon", name))
    return item if meant(name, [item, str(fields.get("weapon"))]) else f"{item} ({name})"


def figures_of_designs(rule_set: RuleSet, known: Mapping[str, Spec], own: Block) -> Block:
    """A ship chosen by name has a hull and weapons of its own."""
    found: Block = {}
    for name, spec in known.items():
        if spec.traits.file and spec.traits.gear and (entry := own.get(name)):
            if not isinstance(entry, dict):  # which is a design that came from a file
                proper = rule_set.gear.proper(spec.traits.gear, str(entry))
                entry = rule_set.gear.entries[spec.traits.gear].get(proper or "", {})
            found |= {key: value for key, value in entry.items() if key in known and key not in own}
    return found


def _is_load(spec: Spec) -> bool:
    """Whether a field names what a weapon is loaded with."""
    return bool(spec.traits.gear and spec.traits.common and spec.traits.tied == "weapon")


def with_fitting_offers(rule_set: RuleSet, controls: list[Control], own: Block) -> list[Control]:
    """Only the rounds that the weapon takes are offered, and an empty box hints at the weapon's own."""
    attack = specs(rule_set.base.attack)
    values = {name: value for name, value in own.items() if name in attack}
    values |= {
        each.spec.name: each.value
        for each in controls
        if each.spec.name in attack and each.value != each.usual
    }

    with suppress(GambesonError):
        usual = read_attack(rule_set, values).reading.defaults
        controls = [
            each._replace(hint=value_text(usual.get(each.spec.name, "")))
            if (each.spec.kind == "int" and each.spec.name in usual) or (_is_load(each.spec) and not each.own)
            else each
            for each in controls
        ]

    def fitting(control: Control) -> list[str]:
        fit = [each for each in control.offers if fires(rule_set, values | {control.spec.name: each})]
        others = {name: value for name, value in values.items() if name != control.spec.name}
        return fit if fit or fires(rule_set, others) else control.offers

    return [
        each._replace(offers=fitting(each))
        if _is_load(each.spec) and len(each.offers) <= _MOST_TRIED
        else each
        for each in controls
    ]


def fires(rule_set: RuleSet, attack: Block) -> bool:
    """Whether the rules allow this attack on a plain target."""
    try:
        attacker, target = read_attack(rule_set, attack).start, read_target(rule_set, {}).start
        rule_set.game.plan(attacker, target, rule_set.rules, Notes())
    except GambesonError:
        return False
    return True
