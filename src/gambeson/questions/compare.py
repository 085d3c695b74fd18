"""Which is better, where, and by how much?"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import prod
from typing import Any

from gambeson.dice.notes import Notes
from gambeson.dice.typed import Called
from gambeson.errors import InputError, LimitError
from gambeson.inputs.blocks import BlockSource
from gambeson.inputs.files import Source
from gambeson.inputs.question import Side, gather
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import USING
from gambeson.model.answers import Progress, Record
from gambeson.model.fields import field, validate
from gambeson.model.wording import control, switches_text, value_text, words
from gambeson.names import choose, counted, option_name
from gambeson.plugins.keywords import fields_first
from gambeson.questions.axes import MOST_CELLS, Axis, Vary, in_hand, read_attack_axes
from gambeson.questions.filters import affordable, fits, fitting
from gambeson.questions.findings import Comparison, Scale
from gambeson.questions.grid import Grid, rule_sets
from gambeson.questions.labels import Label, label_of
from gambeson.questions.odds import Series
from gambeson.questions.opening import GearFiles, open_rule_set, with_profile
from gambeson.questions.ranking import explained
from gambeson.questions.settings import fields_in_force, settings
from gambeson.questions.sweep import DOWN_BY, NEEDED, SERIES_MEASURES, Sweep
from gambeson.questions.verdicts import verdict

MOST_FIGHT_CELLS = 5000
_MOST_TRIED = 400  # cells of each measure, to find the one in which two rule sets differ most


class Study(Series):
    measure: str | None = field(
        None, "What to report: damage (or down_by, given attacks), attacks_needed, ..."
    )
    level: float | None = field(None, "Say where the result crosses this. For a chance: 0.5 unless told.")
    max_cost: float | None = field(None, "Leave out gear that costs more.", 0)
    max_availability: int | None = field(None, "Leave out gear whose availability number is higher.", 0)


@fields_first
def compare(
    game: str | RuleSet,
    weapon: Any = None,
    *,
    vary: Vary = (),
    measure: str | None = None,
    versus: Mapping[str, Any] | Source | None = None,
    attacks: int | str | None = None,
    per_turn: int | str | None = None,
    level: float | str | None = None,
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
    `level` asks where the result crosses it, along a numeric axis.
    `progress` is called with the cells done and the cells in all.
    """
    rule_set = open_rule_set(game, rules, profile, gear)
    if weapon is not None:
        fields["weapon"] = weapon
    options: dict[str, Any] = {"measure": measure, "attacks": attacks, "per_turn": per_turn, "seed": seed}
    options |= {"level": level, "max_cost": max_cost, "max_availability": max_availability}
    study = validate(Study, options)
    notes = Notes()
    axes = read_attack_axes(rule_set, vary, attacker) if vary or not versus else []
    axes = affordable(rule_set, axes, study, notes)
    second = _second_rule_set(rule_set, versus, axes) if versus else None
    varied = [axis.name for axis in axes]
    if USING in varied and "weapon" in (*varied, *fields):
        raise InputError("weapon", "cannot go with varying using, which picks the weapon.")
    axes = [in_hand(rule_set, axis, attacker, fields.get(USING)) for axis in axes]
    if any(axis.stand_for for axis in axes):  # each of its values brings the attacker's fields
        fixed = gather(
            rule_set, {name: v for name, v in fields.items() if name != USING}, None, target, varied
        )
    else:
        fixed = gather(rule_set, fields, attacker, target, varied)

    series = Series(**study.model_dump(include={*Series.model_fields}, exclude_unset=True))

    def sweep_of(axes: list[Axis], measure: str) -> Sweep:
        return Sweep(rule_set, fixed, axes, measure, series, (rolls, faces), second)

    measure = _measure(rule_set, study, axes, sweep_of)
    sweep = sweep_of(axes, measure)
    for axis in axes:
        if axis.name in fields or (axis.part == "rule" and axis.key in (rules or {})):
            notes.warn(f"{control(axis.name)} is varied, so its single value is not used.")
    cells = sweep.cells(progress)
    sample = next((number for number, cell in enumerate(cells) if fits(cell)), None)
    if sample is None and sweep.fault:
        if any(axis.name == sweep.fault.field and not axis.listed for axis in axes):
            raise InputError(
                sweep.fault.field, f"has no choice that fits, so vary something else. {sweep.fault.cause}"
            )
        raise sweep.fault
    question, defaults = _understood(sweep, sample or 0, study)
    for name, given in ("measure", measure), ("rolls", rolls), ("faces", faces):
        if given:
            question[option_name(rule_set.base.fields, name)] = given
    if sweep.fault:
        axes, cells = fitting(axes, cells, notes)
    notes.add_remarks(sweep.notes.remarks)
    for warning in sweep.unused.warnings(sweep.fault):
        notes.warn(warning)
    assumed, warnings = notes.said()
    labels = {axis.name: label_of(rule_set, axis) for axis in axes}
    if second:
        labels[axes[-1].name] = _versus_label(rule_set, second, axes[-1])
    grid = Grid(axes, cells, _scale(measure, study, axes), study.level, labels)
    # The second rule set's switches are named in the verdict itself.
    shared = {n: v for n, v in question.rules.items() if not second or second.switches[n] == v}
    in_force = fields_in_force(rule_set, question, defaults, attacker, target, fields, varied)
    return Comparison(
        rule_set.base.id,
        question,
        defaults,
        assumed,
        warnings,
        verdict=verdict(grid, settings(rule_set.base, shared, bool(assumed), *in_force)),
        measure=measure,
        scale=grid.scale,
        axes={axis.name: axis.values for axis in axes},
        labels=labels,
        cells=cells,
        level=grid.level,
        break_even=grid.break_even,
        ranking=explained(sweep, axes[0], grid.ranking) if len(axes) == 1 else None,
        rule_sets=grid.sets.name if grid.sets else None,
        differences=grid.differences,
        flips=grid.flips,
    )


def _scale(measure: str, study: Study, axes: list[Axis]) -> Scale:
    if measure == NEEDED:
        return Scale(
            "average number of attacks to drop the target",
            False,
            True,
            "needs the fewest attacks to drop the target",
        )
    if measure != DOWN_BY:
        best = f"does the most {words(measure)}" if words(measure).endswith("damage") else ""
        return Scale(f"average {words(measure)}", best=best)
    within = (
        ""
        if any(axis.part == "series" and axis.key == "attacks" for axis in axes)
        else f" in {counted(study.attacks, 'attack')}"
    )
    name = f"chance to drop the target{within}"
    return Scale(name, chance=True, best=f"gives the best {name}")


def _most_changed(
    rule_set: RuleSet, axes: list[Axis], sets: Axis, sweep_of: Callable[[list[Axis], str], Sweep]
) -> str:
    """The measure of one attack that two rule sets change by the largest share."""
    while prod(len(axis.values) for axis in axes) > _MOST_TRIED:
        longest = max(axes, key=lambda axis: len(axis.values) * (axis is not sets))
        axes = [replace(axis, values=axis.values[::2]) if axis is longest else axis for axis in axes]

    def change(measure: str) -> float:
        grid = Grid(axes, list(sweep_of(axes, measure).cells(None)), Scale(measure), None)
        pairs = [
            (a.value, b.value) for a, b in grid.lines(sets) if a.value is not None and b.value is not None
        ]
        # A hundredth is added so that a change in something that hardly ever happens counts for little.
        size = sum(max(map(abs, pair)) + 0.01 for pair in pairs)
        return round(sum(abs(first - second) for first, second in pairs) / (size or 1), 6)

    return max(rule_set.base.measures, key=change)


def _measure(
    rule_set: RuleSet, study: Study, axes: list[Axis], sweep_of: Callable[[list[Axis], str], Sweep]
) -> str:
    timed = sorted(
        study.model_fields_set & {"attacks", "per_turn"} | {a.name for a in axes if a.part == "series"}
    )
    known = [*rule_set.base.all_measures, *SERIES_MEASURES]
    fields = rule_set.base.fields
    telling = [fields[axis.name].traits.measure for axis in axes if axis.name in fields]
    usual = DOWN_BY if timed else next(filter(None, telling), "damage")
    measure = choose("measure", study.measure or usual, known, "a measure")
    if timed and measure != DOWN_BY:
        raise InputError(timed[0], f"applies only to the measure {DOWN_BY}, not to {measure}.")
    if not study.measure and not timed and study.level is None and (sets := rule_sets(axes)):
        measure = _most_changed(rule_set, axes, sets, sweep_of)
    cells = prod(len(axis.values) for axis in axes)
    most = (
        MOST_FIGHT_CELLS
        if measure in SERIES_MEASURES or measure in rule_set.base.after_measures
        else MOST_CELLS
    )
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
    labels = [switches_text({n: each.switches[n] for n in differing}) for each in (rule_set, second)]
    axes.append(Axis("rules", "versus", labels))
    return second


def _versus_label(first: RuleSet, second: RuleSet, axis: Axis) -> Label:
    """Rule sets that differ in one switch go by its values."""
    name, *more = (name for name, value in second.switches.items() if value != first.switches[name])
    if more:
        return Label("rules")
    titles = {
        text: value_text(each.switches[name]) for text, each in zip(axis.values, (first, second), strict=True)
    }
    return replace(label_of(first, Axis(f"rule.{name}", "rule", [])), titles=titles)


def _understood(sweep: Sweep, number: int, study: Study) -> tuple[Record, Record]:
    """The part of the question that every cell shares."""
    places: list[int] = []
    for axis in reversed(sweep.axes):
        number, place = divmod(number, len(axis.values))
        places.insert(0, place)
    question = sweep.question(tuple(places))
    understood, defaults = question.understood()
    # A figure that was filled in, as from varied gear, need not be the same in every cell.
    uneven: set[str] = set()
    for part, sample in (("attack", question.attack), ("target", question.target)):
        filled = sample.reading.defaults
        for side in sweep.sides[part].values():
            if isinstance(side, Side) and (other := side.reading.defaults) != filled:
                uneven.update(name for name in filled | other if filled.get(name) != other.get(name))
    for weapons in filter(None, (axis.stand_for for axis in sweep.axes)):
        first, *others = weapons.values()
        uneven.update(name for each in others for name in first | each if first.get(name) != each.get(name))
        uneven -= sweep.fixed["attack"].keys()
    for record in (understood, defaults):
        for axis in sweep.axes:
            if axis.part == "rule":
                record["rules"].pop(axis.key, None)
            elif axis.part != "versus":
                record.pop(axis.name, None)
        for name in uneven:
            record.pop(name, None)
    fields = sweep.rule_set.base.fields
    understood.update(
        {option_name(fields, n): value for n, value in study.model_dump(exclude_unset=True).items()}
    )
    return understood, defaults
