"""The form of a whole stat block with its named weapons, for the library and for a fight."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gambeson.errors import GambesonError, InputError
from gambeson.inputs.blocks import as_attacker, as_target, can_attack
from gambeson.inputs.entries import CHARACTER, nested
from gambeson.inputs.question import read_attack, read_target
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import NOTES, WEAPONS, Block, goes_with_weapon, own_name
from gambeson.inputs.wording_file import read_form_words
from gambeson.model.fields import Spec, specs
from gambeson.model.fighter import Fighter
from gambeson.model.game import Game
from gambeson.web.faults import all_faults
from gambeson.web.form_words import led_by, words_for
from gambeson.web.forms import Form, Group, block_fields
from gambeson.web.reading import Values, query_values
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.sides import figures_of_designs, with_fitting_offers
from gambeson.web.site import Site
from gambeson.web.templating import filled
from gambeson.web.wording import wording_of

NEW = "#"  # begins the name of a weapon that is not saved yet, which the page's script then replaces

routes = Routes()


class WeaponForm(NamedTuple):
    name: str
    new: bool
    fields: Group


class BlockForm(NamedTuple):
    body: Group
    weapons: list[WeaponForm] | None  # None where one field lists all the weapons, as for a ship
    notes: str
    ties: dict[str, tuple[str, bool]]  # by field: the field that it belongs to, and whether it is wear


def _names_gear(spec: Spec) -> bool:
    """Whether its box shows gear by people's names. A list has rows for that, and keeps its own spelling."""
    return bool(spec.traits.gear) and not spec.traits.commas


def _group(form: Form, known: Mapping[str, Spec], prefix: str, held: Block, first: Sequence[str]) -> Group:
    shown = {
        name: form.words.as_typed(value) if name in known and _names_gear(known[name]) else value
        for name, value in held.items()
    }
    # A choice that is not given may follow from the gear, as a gun's sight does, so its default is not shown.
    known = {
        name: replace(spec, default=None) if spec.kind == "choice" else spec for name, spec in known.items()
    }
    designs = {name: form.about.get(name) for name in form.rule_set.base.file_fields}
    designed = figures_of_designs(form.rule_set, {**form.rule_set.base.fields, **known}, designs)
    controls = with_fitting_offers(form.rule_set, form.controls(known, prefix, shown, designed), held)
    return led_by(controls, first or [name for name, spec in known.items() if spec.traits.common], held)


def _weapon_fields(game: Game) -> dict[str, Spec]:
    """Those that a named weapon may have."""
    weapon, words = game.fields.get("weapon"), wording_of(game)
    if weapon is None or weapon.traits.commas:
        return {}
    return {
        name: spec
        for name, spec in specs(game.attack).items()
        if name == own_name(name) and name not in words.situation
    }


def _weapon_form(form: Form, name: str, held: Block) -> WeaponForm:
    game = form.rule_set.base
    known = _weapon_fields(game) | {each: game.fields[each] for each in held if each in game.fields}
    first = read_form_words(game, CHARACTER).first_of_weapon
    return WeaponForm(name, name.startswith(NEW), _group(form, known, f"{WEAPONS}.{name}.", held, first))


def block_form(rule_set: RuleSet, block: Block, spare_weapon: bool = False) -> BlockForm:
    """Each control shows what the block holds, and sends only a change. A `spare_weapon` is an empty one."""
    game, form = rule_set.base, Form(rule_set, {})
    arms, form.about, form.words = _weapon_fields(game), block, words_for(game, CHARACTER)
    # A design that came from a file has no name to show, so it stays as it is.
    held = {name: value for name, value in block.items() if not isinstance(value, dict)}
    known = {
        name: spec
        for name, spec in block_fields(game).items()
        if name in held
        or not (
            name in block
            or (
                name in arms and "weapon" not in held and (spec.traits.common or goes_with_weapon(game, name))
            )
            or (name in form.words.situation)
        )
    }
    named = block.get(WEAPONS, {}) or ({f"{NEW}1": {}} if spare_weapon else {})
    weapons = [_weapon_form(form, name, fields) for name, fields in named.items()]
    return BlockForm(
        _group(form, known, "", held, read_form_words(game, CHARACTER).first),
        weapons if arms or block.get(WEAPONS) else None,
        block.get(NOTES, ""),
        {
            name: (spec.traits.tied, spec.traits.state)
            for name, spec in game.fields.items()
            if spec.traits.tied and not game.fields[spec.traits.tied].traits.commas  # which a list keeps
        },
    )


@routes.at("/weapon-form/{game}")
def weapon_form(site: Site, request: Request, game: str) -> Reply:
    """The fields of one more weapon, with the rounds that fit it."""
    rule_set, asked = site.rule_set(game), query_values(request)
    name = str(asked.get("name", NEW))
    form = Form(rule_set, {f"{WEAPONS}.{name}.weapon": asked.get("weapon", "")})
    return as_json({"html": filled("weapon.html", weapon=_weapon_form(form, name, {}))})


def _faults_of_parts(rule_set: RuleSet, block: Block) -> Iterable[InputError]:
    game = rule_set.base
    spare = {
        name: game.example[name]
        for name, spec in game.fields.items()
        if spec.required and name in game.example
    }
    target = {
        name: value
        for name, value in as_target(game, block).items()
        if name != game.size or str(value).isdigit()
    }

    def admit(values: Values) -> None:
        rule_set.game.combat.admit(Fighter(None, read_target(rule_set, values).start))

    for fault in all_faults(admit, target):
        yield InputError(fault.field, fault.cause)
    for name in block.get(WEAPONS) or [None] * can_attack(game, block):
        its = block[WEAPONS][name] if name else {}
        for fault in all_faults(
            lambda values: read_attack(rule_set, values), as_attacker(game, block, name), spare
        ):
            field = own_name(fault.field or "")
            in_weapon = name and (field in its or (field not in block and field in _weapon_fields(game)))
            yield InputError(f"{WEAPONS}.{name}.{field}" if in_weapon else field, fault.cause)


def block_faults(
    rule_set: RuleSet, block: Block, changes: Values, first: GambesonError
) -> list[GambesonError]:
    """Every fault of a block with `changes`, each under its control's name. `first` is what refused them."""
    fields = {
        name: value
        for name, value in changes.items()
        if name in rule_set.base.fields or name.startswith(f"{WEAPONS}.")
    }
    try:
        whole = nested(fields, block)
        whole[WEAPONS] = {
            name: each for name, each in whole.get(WEAPONS, {}).items() if isinstance(each, dict)
        }
        whole.pop("using", None)
        found: list[GambesonError] = [
            *{each.field: each for each in _faults_of_parts(rule_set, whole)}.values()
        ]
    except GambesonError:
        return [first]
    found = [each for each in found if not str(changes.get(each.field or "", "")).startswith("+")]  # +2 adds
    told = any(str(each.field).rpartition(".")[2] == str(first.field).rpartition(".")[2] for each in found)
    return found if told else [first, *found]
