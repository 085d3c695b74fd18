"""Which is better, where, and by how much?"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from typing import Any

from gambeson.caches import collector_paused
from gambeson.dice.notes import Notes
from gambeson.dice.typed import Called
from gambeson.errors import InputError, LimitError
from gambeson.inputs.blocks import BlockSource
from gambeson.inputs.files import Source
from gambeson.inputs.question import gather
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Answer, Record
from gambeson.model.fields import field, validate
from gambeson.model.gear import Item
from gambeson.names import choose, spoken_value
from gambeson.questions import verdicts
from gambeson.questions.axes import MOST_CELLS, Axis, Vary, read_axes
from gambeson.questions.odds import Series
from gambeson.questions.opening import GearFiles, open_rule_set, with_profile
from gambeson.questions.sweep import DOWN_BY, SERIES_MEASURES, Cell, Progress, Sweep

MOST_FIGHT_CELLS = 5000


class Study(Series):
    measure: str | None = field(
        None, "What to report: damage (or down_by, given attacks), attacks_needed, ..."
    )
    max_cost: float | None = field(None, "Leave out gear that costs more.", 0)
    max_availability: int | None = field(None, "Leave out gear whose availability number is higher.", 0)


@dataclass
class Comparison(Answer):
    measure: str
    axes: dict[str, list[Any]]
    cells: list[Cell]
    ranking: list[Record] | None  # with one axis
    rule_sets: str | None  # the axis that holds two rule sets, if any; then also:
    differences: list[Record] | None
    flips: list[Record] | None


def compare(
    game: str | RuleSet,
    weapon: Any = None,
    *,
    vary: Vary = (),
    measure: str | None = None,
    versus: Mapping[str, Any] | Source | None = None,
    attacks: int | str | None = None,
    per_turn: int | str | None = None,
    max_cost: float | str | None = None,
    max_availability: int | str | None = None,
    rules: Mapping[str, Any] | None = None,
    rolls: Called | None = None,
    faces: Called | None = None,
    seed: int | str | None = None,
    attacker: BlockSource | None = None,
    target: BlockSource | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
    progress: Progress | None = None,
    **fields: Any,
) -> Comparison:
    """The mean of one measure at every combination of the varied values.

    `versus` is a second rule set: the switches that differ, or a profile.
    `progress` is called with the cells done and the cells in all.
    """
    rule_set = open_rule_set(game, rules, profile, gear)
    if weapon is not None:
        fields["weapon"] = weapon
    options: dict[str, Any] = {"measure": measure, "attacks": attacks, "per_turn": per_turn, "seed": seed}
    options |= {"max_cost": max_cost, "max_availability": max_availability}
    study = validate(Study, options)
    notes = Notes()
    axes = _affordable(rule_set, read_axes(rule_set, vary), study, notes)
    second = _second_rule_set(rule_set, versus, axes) if versus else None
    measure = _measure(rule_set, study, axes)
    sweep = Sweep(
        rule_set, gather(rule_set, fields, attacker, target), axes, measure, study, (rolls, faces), second
    )
    for axis in axes:
        if axis.name in fields or (axis.part == "rule" and axis.key in (rules or {})):
            notes.warn(f"{axis.name} is varied, so its single value is not used.")
    with collector_paused():
        cells = list(sweep.cells(progress))
    sample = next((number for number, cell in enumerate(cells) if _fits(cell)), None)
    if sample is None and sweep.fault:
        raise sweep.fault
    question, defaults = _understood(sweep, sample or 0, study)
    question.update(
        measure=measure, **{name: dice for name, dice in (("rolls", rolls), ("faces", faces)) if dice}
    )
    if sweep.fault:
        axes, cells = _fitting(axes, cells, notes)
    notes.add_remarks(sweep.notes.remarks)
    for warning in sweep.unused or ():
        notes.warn(warning)
    sets = verdicts.rule_sets(axes)
    return Comparison(
        rule_set.base.id,
        question,
        defaults,
        *notes.said(),
        measure=measure,
        axes={axis.name: axis.values for axis in axes},
        cells=cells,
        ranking=verdicts.ranking(sweep, axes[0], cells) if len(axes) == 1 else None,
        rule_sets=sets.name if sets else None,
        differences=verdicts.differences(sets, cells) if sets else None,
        flips=verdicts.flips(sweep, sets, cells) if sets else None,
    )


def _measure(rule_set: RuleSet, study: Study, axes: list[Axis]) -> str:
    timed = sorted(
        study.model_fields_set & {"attacks", "per_turn"} | {a.name for a in axes if a.part == "series"}
    )
    known = [*rule_set.base.all_measures, *SERIES_MEASURES]
    measure = choose("measure", study.measure or (DOWN_BY if timed else "damage"), known, "a measure")
    if timed and measure != DOWN_BY:
        raise InputError(timed[0], f"applies only to the measure {DOWN_BY}, not to {measure}.")
    cells = prod(len(axis.values) for axis in axes)
    most = MOST_FIGHT_CELLS if measure in SERIES_MEASURES or measure in rule_set.base.kept else MOST_CELLS
    if cells > most:
        raise LimitError("vary", f"{cells:,} cells is past the limit of {most:,} for {measure}.")
    return measure


def _second_rule_set(rule_set: RuleSet, versus: Mapping[str, Any] | Source, axes: list[Axis]) -> RuleSet:
    """The other rule set, whose axis is added to `axes`."""
    if not isinstance(versus, Mapping) and not rule_set.files:
        raise InputError("versus", "give the switches themselves. A request cannot name a file.")
    second = rule_set.switched(versus) if isinstance(versus, Mapping) else with_profile(rule_set, versus)
    differing = [name for name, value in second.switches.items() if value != rule_set.switches[name]]
    if not differing:
        raise InputError("versus", "is the same as the first rule set. Change a switch.")
    labels = [
        ", ".join(f"{n}={spoken_value(each.switches[n])}" for n in differing) for each in (rule_set, second)
    ]
    axes.append(Axis("rules", "versus", labels))
    return second


def _availability(item: Item) -> float | None:
    number = re.match(r"\d+", item.availability or "")
    return int(number[0]) if number else 0 if item.availability == "always" else None


def _affordable(rule_set: RuleSet, axes: list[Axis], study: Study, notes: Notes) -> list[Axis]:
    for name, figure in (("max_cost", lambda item: item.cost), ("max_availability", _availability)):
        cap = getattr(study, name)
        if cap is None:
            continue
        for number, axis in enumerate(axes):
            figures = [
                item and figure(item) for item in (axis.item(rule_set, value) for value in axis.values)
            ]
            if any(each is not None for each in figures):
                pairs = list(zip(axis.values, figures, strict=True))
                axes[number] = axis._replace(
                    values=[v for v, each in pairs if each is not None and each <= cap]
                )
                if unknown := [str(value) for value, each in pairs if each is None]:
                    notes.warn(f"Left out, with no known {name[4:]}: {', '.join(unknown)}.")
                if not axes[number].values:
                    raise InputError(name, f"leaves no {axis.name} to compare. Raise it.")
                break
        else:
            raise InputError(name, f"needs a varied field whose gear has a known {name[4:]}.")
    return axes


def _fits(cell: Cell) -> bool:
    return cell.reason is None or cell.reason.startswith("never")


def _fitting(axes: list[Axis], cells: list[Cell], notes: Notes) -> tuple[list[Axis], list[Cell]]:
    """Where the values were not listed, drop those that fit nowhere."""
    kept = []
    for axis in axes:
        if not axis.listed:
            fit = {cell.at[axis.name] for cell in cells if _fits(cell)}
            if unfit := [str(value) for value in axis.values if value not in fit]:
                notes.warn(f"Left out, as they cannot be used here: {', '.join(unfit)}.")
                cells = [cell for cell in cells if cell.at[axis.name] in fit]
                axis = axis._replace(values=[value for value in axis.values if value in fit])
        kept.append(axis)
    return kept, cells


def _understood(sweep: Sweep, number: int, study: Study) -> tuple[Record, Record]:
    """The part of the question that every cell shares."""
    places: list[int] = []
    for axis in reversed(sweep.axes):
        number, place = divmod(number, len(axis.values))
        places.insert(0, place)
    question = sweep.question(tuple(places))
    understood, defaults = question.understood()
    varied = {axis.part for axis in sweep.axes}
    for record in (understood, defaults):
        for axis in sweep.axes:
            if axis.part == "rule":
                record["rules"].pop(axis.key, None)
            elif axis.part != "versus":
                record.pop(axis.name, None)
        # A figure that was filled in from varied gear is not the same in every cell.
        for part, side in (("attack", question.attack), ("target", question.target)):
            for name in side.reading.defaults if part in varied and any(a.gear for a in sweep.axes) else ():
                record.pop(name, None)
    understood.update(study.model_dump(exclude_unset=True))
    return understood, defaults
