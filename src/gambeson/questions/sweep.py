"""One measure at every point of some axes. Most cells share a side or a plan, and each is worked out once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from operator import itemgetter
from typing import Any

from gambeson.dice.enumerator import NOTHING, TooMany
from gambeson.dice.notes import Notes
from gambeson.dice.typed import Called, Typed
from gambeson.errors import InputError, LimitError, UnknownError
from gambeson.inputs.blocks import with_files_read
from gambeson.inputs.fighters import must_end
from gambeson.inputs.question import Question, Side, split
from gambeson.inputs.rule_set import Reading, RuleSet
from gambeson.model.answers import Method, Record, Spread
from gambeson.model.fields import checked
from gambeson.model.volley import Shot, Volley
from gambeson.questions.axes import Axis
from gambeson.questions.odds import MOST_ATTACKS, Series, first_effects, first_landings, seed_of, work_out
from gambeson.solve.exact import Exact
from gambeson.solve.simulate import simulate, worst_error

DOWN_BY, NEEDED = "down_by", "attacks_needed"
SERIES_MEASURES = {
    DOWN_BY: "The chance that the target is out of the fight within `attacks` attacks.",
    NEEDED: "The mean number of attacks that it takes, at one a turn.",
}
_REMEMBERED = 20_000

Progress = Callable[[int, int], None]
Finding = tuple[Method, float | None, str | None, float | None]
Places = tuple[int, ...]


@dataclass(slots=True)
class Cell:
    at: Record
    method: Method
    value: float | None
    reason: str | None = None
    error: float | None = None  # the 95% margin of a simulated value


class _Memo(dict[Any, Any]):
    """Works out what it lacks, and forgets everything rather than grow without bound."""

    def __init__(self, work_out: Callable[[Any], Any]) -> None:
        self.work_out = work_out

    def __missing__(self, key: Any) -> Any:
        if len(self) > _REMEMBERED:
            self.clear()
        self[key] = found = self.work_out(key)
        return found


class Sweep:
    def __init__(
        self,
        rule_set: RuleSet,
        fields: dict[str, Any],
        axes: list[Axis],
        measure: str,
        series: Series,
        dice: tuple[Called | None, Called | None],
        versus: RuleSet | None,
    ) -> None:
        self.rule_set, self.axes, self.series, self.versus = rule_set, axes, series, versus
        self.rolls, self.faces = dice
        self.measure = (
            measure if measure in rule_set.base.measures or measure in SERIES_MEASURES else "damage"
        )
        self.wanted = frozenset([self.measure])
        self.notes = Notes()
        self.fault: InputError | None = None  # why the first marked cell was marked
        self.unused: dict[str, None] | None = None  # typed rolls that no cell has used
        self.fixed = dict(zip(("attack", "target"), split(rule_set, fields), strict=True))
        self.inputs = [
            [with_files_read(rule_set, {axis.name: value})[axis.name] for value in axis.values]
            if axis.name in rule_set.base.file_fields
            else axis.values
            for axis in axes
        ]
        self.rule_sets = _Memo(self._rule_set)
        self.sides = {part: _Memo(lambda key, part=part: self._side(part, key)) for part in self.fixed}  # type: ignore[misc]
        self.means = _Memo(self._mean)
        self.numbers = {
            part: [number for number, axis in enumerate(axes) if axis.part in ("rule", "versus", part)]
            for part in ("rule", "attack", "target")
        }
        self.keys = {part: _picker(numbers) for part, numbers in self.numbers.items()}

    def cells(self, progress: Progress | None) -> Iterator[Cell]:
        names, total = [axis.name for axis in self.axes], prod(len(axis.values) for axis in self.axes)
        quick = self.measure not in SERIES_MEASURES and self.measure not in self.rule_set.base.kept
        quick = quick and not (self.rolls or self.faces or any(axis.part == "roll" for axis in self.axes))
        rule_sets, attacks, targets, means = (
            self.rule_sets,
            self.sides["attack"],
            self.sides["target"],
            self.means,
        )
        rule_set_key, attack_key, target_key = self.keys.values()
        # These plans are never landed, so they may leave out what the measure does not read.
        planning = Notes()
        planning.remarks, planning.only = self.notes.remarks, self.measure
        points = product(*[range(len(axis.values)) for axis in self.axes])
        labels = product(*[axis.values for axis in self.axes])
        for done, (places, values) in enumerate(zip(points, labels, strict=True)):
            if progress:
                progress(done, total)
            exact = rule_sets[rule_set_key(places)][1]
            attack, target = attacks[attack_key(places)], targets[target_key(places)]
            known = None
            try:
                if type(attack) is not Side or type(target) is not Side:
                    raise (target if type(attack) is Side else attack).with_traceback(None)
                if quick:
                    known = means[exact, exact.game.plan(attack.start, target.start, exact.rules, planning)]
                found: Finding = known or self._slowly(places)
            except InputError as fault:
                self.fault = self.fault or fault
                found = ("exact", None, str(fault), None)
            yield Cell(Record(zip(names, values, strict=True)), *found)

    def question(self, places: Places) -> Question:
        attack, target = (self.sides[part][self.keys[part](places)] for part in self.fixed)
        return Question(self.rule_sets[self.keys["rule"](places)][0], attack, target)

    def _chosen(self, part: str, numbers: Any, places: Places) -> dict[str, Any]:
        pairs = zip(numbers, places, strict=True)
        return {self.axes[n].key: self.inputs[n][place] for n, place in pairs if self.axes[n].part == part}

    def _rule_set(self, key: Places) -> tuple[RuleSet, Exact]:
        second = any(
            self.axes[n].part == "versus" and place
            for n, place in zip(self.numbers["rule"], key, strict=True)
        )
        rule_set = self.versus if second and self.versus else self.rule_set
        rule_set = rule_set.switched(self._chosen("rule", self.numbers["rule"], key))
        return rule_set, Exact(rule_set, self.notes)

    def _side(self, part: str, key: Places) -> Side | InputError:
        """A value that cannot be read stops the run. One that only does not fit marks its cells."""
        numbers = self.numbers[part]
        rule_set = self.rule_sets[
            tuple([p for n, p in zip(numbers, key, strict=True) if n in self.numbers["rule"]])
        ][0]
        values = self.fixed[part] | self._chosen(part, numbers, key)
        fields = checked(getattr(rule_set.base, part), {n: v for n, v in values.items() if v is not None})
        reading = Reading(rule_set)
        try:
            start = (rule_set.game.read_attack if part == "attack" else rule_set.game.read_target)(
                fields, reading
            )
        except (UnknownError, LimitError):
            raise
        except InputError as fault:
            return fault
        self.notes.add_remarks(reading.remarks)
        return Side(fields, start, reading)

    def _mean(self, key: tuple[Exact, Any]) -> Finding | None:
        exact, plan = key
        if not isinstance(plan, Volley):
            try:
                effects = exact.effects(plan, self.wanted)
            except TooMany:
                return None
            return "exact", sum([getattr(effect, self.measure) * p for effect, p in effects], 0.0), None, None
        if len(plan.shots) == 1 and plan.shots[0] == ("", plan.shots[0].plan, 1):
            measures: dict[str, Any] = {}
            first_effects(exact, plan, self.wanted, None, measures)
            return "exact", measures[self.measure].mean, None, None
        # Means add, so a volley needs only the mean of each kind of die.
        each = [count * self.means[exact, Volley((Shot("", die, 1),))][1] for _, die, count in plan.shots]
        return "exact", sum(each, 0.0), None, None

    def _slowly(self, places: Places) -> Finding:
        question, every = self.question(places), range(len(self.axes))
        rolls = {**(self.rolls or {}), **self._chosen("roll", every, places)}
        typed = Typed(rolls, self.faces, question.rule_set.game.rolls) if rolls or self.faces else None
        series = self.series
        if timing := self._chosen("series", every, places):
            series = checked(Series, series.model_dump(exclude_unset=True) | timing)
        if self.measure in (*SERIES_MEASURES, *self.rule_set.base.kept):
            must_end(question.rule_set.game, question.target.start)
        finding = (
            self._needed(question, typed)
            if self.measure == NEEDED
            else self._measured(question, series, typed)
        )
        if typed:
            unused = typed.leftovers()
            self.unused = dict.fromkeys(each for each in unused if self.unused is None or each in self.unused)
        return finding

    def _measured(self, question: Question, series: Series, typed: Typed | None) -> Finding:
        if self.measure == DOWN_BY:
            _, down_by, _, runs = work_out(question, NOTHING, series, typed, self.notes)
            chance = (down_by or {})[series.attacks]
            return ("simulated", chance, None, worst_error(runs)) if runs else ("exact", chance, None, None)
        measures, _, _, runs = work_out(question, self.wanted, None, typed, self.notes)
        spread = measures[self.measure]
        return (
            ("simulated", spread.mean, None, spread.margin(runs))
            if runs
            else ("exact", spread.mean, None, None)
        )

    def _needed(self, question: Question, typed: Typed | None) -> Finding:
        from gambeson.solve.chain import Chain

        exact = Exact(question.rule_set, self.notes)
        plan = exact.plan(question.attack.start, question.target.start, typed)
        try:
            landed = first_landings(
                exact, question, plan, first_effects(exact, plan, NOTHING, typed, {}), typed
            )
            mean = Chain(exact, landed, isinstance(plan, Volley), 1).expected_attacks()
        except TooMany:
            runs, _, down_at = simulate(
                question, plan, NOTHING, MOST_ATTACKS, 1, typed, seed_of(self.series), self.notes
            )
            if down_at.total() < runs:
                return "simulated", None, f"never, or not always within {MOST_ATTACKS} attacks", None
            spread = Spread.counted(down_at, runs)
            return "simulated", spread.mean, None, spread.margin(runs)
        return "exact", mean, "never" if mean is None else None, None


def _picker(numbers: list[int]) -> Callable[[Places], Any]:
    """The part of a point that one side depends on, always as a tuple."""
    if not numbers or numbers[-1] - numbers[0] == len(numbers) - 1:
        return itemgetter(slice(numbers[0], numbers[-1] + 1) if numbers else slice(0))
    return itemgetter(*numbers)
