"""The pickers that choose what a study varies."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gambeson.errors import InputError, UnknownError
from gambeson.inputs.question import read_attack, read_target
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import USING
from gambeson.model.fields import Spec, Traits, specs
from gambeson.model.game import Game
from gambeson.names import meant, option_name, plain_dashes
from gambeson.questions.duellists import Terms
from gambeson.questions.odds import Series
from gambeson.web.forms import Control, Form, Option, block_fields
from gambeson.web.sides import Side
from gambeson.web.starters import span_of
from gambeson.web.wording import wording_of

Axes = Mapping[str, Mapping[str, Spec | None]]  # by heading, then by name; a roll has no spec
Figures = Mapping[str, object]

_WHOLE = re.compile(r"\s*[+-]?\d{1,9}\s*", re.ASCII)


class AxisRow(NamedTuple):
    name: str = ""
    span: tuple[str, ...] = ()  # from, to and step
    options: tuple[Option, ...] = ()
    ticked: tuple[str, ...] = ()
    typed: str = ""  # values that are neither a span nor among the options
    separator: str = ","
    example: str = ""
    lists: tuple[Control, ...] = ()  # in place of `typed`, where each value is a list; the last is a blank


def _prefixed(prefix: str, known: Mapping[str, Spec]) -> dict[str, Spec]:
    return {prefix + name: spec for name, spec in known.items()}


def _options(game: Game, known: Mapping[str, Spec], *names: str) -> dict[str, Spec]:
    return {option_name(game.fields, name): known[name] for name in names}


def _own_weapons(side: Side | None) -> dict[str, Spec]:
    if not side or len(side.weapons) < 2:
        return {}
    return {
        side.using: Spec(USING, "", "choice", None, False, tuple(dict(side.weapons)), None, None, Traits())
    }


def attack_axes(game: Game, attacker: Side | None = None) -> Axes:
    return {
        "The attack": _own_weapons(attacker) | specs(game.attack),
        "The target": specs(game.target),
        "Several attacks": _options(game, specs(Series), "attacks", "per_turn"),
        "Switches": _prefixed("rule.", specs(game.switches)),
        "Rolls": dict.fromkeys(f"roll.{name}" for name in game.rolls),
    }


def duel_axes(game: Game, sides: Mapping[str, Side]) -> Axes:
    words, fields = wording_of(game), block_fields(game)
    moment = {name: fields.pop(name) for name in words.situation if name in fields}
    return {
        **{words.label(who): _own_weapons(sides.get(who)) | _prefixed(f"{who}.", fields) for who in "ab"},
        "The terms": moment | _options(game, specs(Terms), "first", "turns"),
        "Switches": _prefixed("rule.", specs(game.switches)),
    }


def _given(vary: Sequence[str], axes: Axes) -> list[tuple[str, Spec | None, list[str]]]:
    """Each axis with its spec and its values. A name given twice is one axis."""
    known = {name: spec for group in axes.values() for name, spec in group.items()}
    given: dict[str, list[str]] = {}
    for each in vary:
        name, _, text = each.partition("=")
        name = meant(name, known) or name
        whole = (spec := known.get(name)) and spec.traits.commas
        given.setdefault(name, []).extend(filter(None, map(str.strip, [text] if whole else text.split(","))))
    return [(name, known.get(name), values) for name, values in given.items()]


def _span(values: list[str]) -> tuple[str, ...]:
    """From, to and step, as they were typed, if the values are one span."""
    parts = values[0].split("..") if len(values) == 1 else []
    return (*parts, "")[:3] if len(parts) in (2, 3) else ()


def axis_rows(form: Form, vary: Sequence[str], axes: Axes, figures: Figures) -> list[AxisRow]:
    """A row for each axis of a link. A number with no values yet spans those around its own, among the `figures`."""
    return [_row(form, name, spec, values, figures) for name, spec, values in _given(vary, axes)]


def _row(form: Form, name: str, spec: Spec | None, values: list[str], figures: Figures) -> AxisRow:
    commas = spec is not None and spec.traits.commas
    options: dict[str, str] = {}
    if spec and spec.kind in ("int", "number"):
        if span := _span(values or [span_of(spec, figures.get(name))]):
            return AxisRow(name, span)
    elif spec:
        gear = form.rule_set.gear.entries.get(spec.traits.gear or "", {})
        options = {
            each: form.words.choice(each) for each in (("off", "on") if spec.kind == "flag" else spec.choices)
        }
        options |= {each: form.words.item(each, entry) for each, entry in gear.items()}
    others = [each for each in values if not meant(each, options)]
    return AxisRow(
        name,
        options=tuple(options.items()),
        ticked=tuple(found for each in values if (found := meant(each, options))),
        typed=("; " if commas else ", ").join(others),
        separator=";" if commas else ",",
        example=form.words.as_typed(spec.traits.example) if spec else "1..6",
        lists=_lists(form, name, spec, others, figures) if spec else (),
    )


def _lists(form: Form, name: str, spec: Spec, values: list[str], figures: Figures) -> tuple[Control, ...]:
    """The rows of each value, if the field has rows. They offer what its owner has."""
    game, owner = form.rule_set.base, name.removesuffix(spec.name)
    role = next((specs(each) for each in (game.attack, game.target) if spec.name in specs(each)), {})
    about = {key.removeprefix(owner): value for key, value in figures.items() if key.startswith(owner)}
    if not owner and spec.name not in form.words.situation:
        about = {key: value for key, value in about.items() if key in role}
    offered = form.offered(spec, about)
    controls = [form.control(spec, "tried.", value, offered=offered) for value in (*values, "")]
    return tuple(each._replace(name="", help="") for each in controls if each.rows)


def axis_faults(rule_set: RuleSet, vary: Sequence[str], axes: Axes) -> list[InputError]:
    """What is wrong with each row as it stands, under the name of its axis."""
    known = {name for group in axes.values() for name in group}
    causes = {
        name: _fault(spec, values) or _unknown(rule_set, spec, values)
        for name, spec, values in _given(vary, axes)
        if name in known
    }
    return [InputError(name, cause) for name, cause in causes.items() if cause]


def _unknown(rule_set: RuleSet, spec: Spec | None, values: list[str]) -> str:
    """Why the first name that is not among the gear is refused."""
    if not (spec and spec.traits.gear) or spec.traits.file:
        return ""
    game = rule_set.base
    attacking = spec.name in specs(game.attack)
    weapon = {name: value for name, value in game.example.items() if name == "weapon" and attacking}
    for value in (each for each in values if ".." not in each):
        try:
            (read_attack if attacking else read_target)(rule_set, weapon | {spec.name: value})
        except InputError as fault:
            if isinstance(fault, UnknownError) and fault.field == spec.name:
                return fault.cause
    return ""


def _fault(spec: Spec | None, values: list[str]) -> str:
    if not values:
        listable = spec and (spec.choices or spec.kind == "flag" or spec.traits.gear)
        return "" if listable else "needs some values to try."
    if not (spec and spec.kind in ("int", "number") and (span := _span(values))):
        return ""
    texts = [plain_dashes(each) for each in (*span[:2], span[2] or "1")]
    if not all(map(_WHOLE.fullmatch, texts)):
        return "needs whole numbers under From, To and Step."
    low, high, step = map(int, texts)
    if high < low or step < 1:
        return "must count upwards: To cannot be less than From, nor Step less than 1."
    if spec.low is not None and low < spec.low:
        return f"cannot be less than {spec.low:g}."
    return f"cannot be more than {spec.high:,.0f}." if spec.high is not None and high > spec.high else ""
