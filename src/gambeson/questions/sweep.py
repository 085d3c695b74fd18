"""One measure at every point of some axes. Most cells share a side or a plan, and each is worked out once."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import product, repeat
from math import prod
from operator import itemgetter
from typing import Any, NamedTuple

from gambeson.caches import collector_paused
from gambeson.dice.notes import Notes
from gambeson.dice.roller import Unused
from gambeson.dice.typed import Called, Typed
from gambeson.errors import InputError, LimitError, UnknownError
from gambeson.inputs.blocks import with_files_read
from gambeson.inputs.fighters import must_end
from gambeson.inputs.question import Question, Side, split, with_mean_size
from gambeson.inputs.rule_set import Reading, RuleSet
from gambeson.model.answers import Method, Record
from gambeson.model.fields import checked
from gambeson.questions.axes import Axis
from gambeson.questions.hit import played
from gambeson.questions.odds import MOST_ATTACKS, Series, timing_of
from gambeson.solve.exact import Exact
from gambeson.solve.fallback import worst_error
from gambeson.solve.means import means
from gambeson.solve.series import Solution
from gambeson.solve.simulate import Timing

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


class _Solver(NamedTuple):
    """What the cells of one rule set share."""

    mean: Callable[[Any, Any], float | None]  # of an attacker and a target
    rule_set: RuleSet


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
        self.notes = Notes()
        self.fault: InputError | None = None  # why the first marked cell was marked
        self.unused = Unused()
        self.fixed = dict(zip(("attack", "target"), split(rule_set, fields), strict=True))
        self.inputs = [
            [with_files_read(rule_set, {axis.name: value})[axis.name] for value in axis.values]
            if axis.name in rule_set.base.file_fields
            else axis.values
            for axis in axes
        ]
        self.rule_sets = _Memo(self._rule_set)
        self.sides = {part: _Memo(lambda key, part=part: self._side(part, key)) for part in self.fixed}  # type: ignore[misc]
        self.numbers = {
            part: [number for number, axis in enumerate(axes) if axis.part in ("rule", "versus", part)]
            for part in ("rule", "attack", "target")
        }
        self.keys = {part: _picker(numbers) for part, numbers in self.numbers.items()}

    def cells(self, progress: Progress | None) -> list[Cell]:
        names, total = [axis.name for axis in self.axes], prod(len(axis.values) for axis in self.axes)
        measure = self.rule_set.base.measures.get(self.measure)
        typed = self.rolls or self.faces or any(axis.part == "roll" for axis in self.axes)
        quick = measure is not None and measure.in_effect and not typed
        solvers, attacks, targets = self.rule_sets, self.sides["attack"], self.sides["target"]
        rule_key, attack_key, target_key = self.keys.values()
        points = product(*[range(len(axis.values)) for axis in self.axes])
        labels = map(Record, map(zip, repeat(names), product(*[axis.values for axis in self.axes])))
        cells = []
        # Only quick cells leave no cycles behind them.
        with collector_paused() if quick else nullcontext():
            for done, (places, at) in enumerate(zip(points, labels, strict=True)):
                if progress:
                    progress(done, total)
                attack, target = attacks[attack_key(places)], targets[target_key(places)]
                try:
                    if type(attack) is not Side or type(target) is not Side:
                        raise (target if type(attack) is Side else attack).with_traceback(None)
                    if (
                        quick
                        and (mean := solvers[rule_key(places)].mean(attack.start, target.start)) is not None
                    ):
                        cells.append(Cell(at, "exact", mean))
                    else:
                        cells.append(Cell(at, *self._slowly(places)))
                except InputError as fault:
                    self.fault = self.fault or fault
                    cells.append(Cell(at, "exact", None, str(fault)))
            solvers.clear()  # so that the collector need not look through them
        return cells

    def question(self, places: Places) -> Question:
        attack, target = (self.sides[part][self.keys[part](places)] for part in self.fixed)
        return Question(self.rule_sets[self.keys["rule"](places)].rule_set, attack, target)

    def _chosen(self, part: str, numbers: Any, places: Places) -> dict[str, Any]:
        pairs = zip(numbers, places, strict=True)
        return {self.axes[n].key: self.inputs[n][place] for n, place in pairs if self.axes[n].part == part}

    def _rule_set(self, key: Places) -> _Solver:
        second = any(
            self.axes[n].part == "versus" and place
            for n, place in zip(self.numbers["rule"], key, strict=True)
        )
        rule_set = self.versus if second and self.versus else self.rule_set
        rule_set = rule_set.switched(self._chosen("rule", self.numbers["rule"], key))
        return _Solver(means(Exact(rule_set, self.notes, [self.measure]), self.measure), rule_set)

    def _side(self, part: str, key: Places) -> Side | InputError:
        """A value that cannot be read stops the run. One that only does not fit marks its cells."""
        numbers = self.numbers[part]
        rule_set = self.rule_sets[
            tuple([p for n, p in zip(numbers, key, strict=True) if n in self.numbers["rule"]])
        ].rule_set
        values = self.fixed[part] | self._chosen(part, numbers, key)
        for axis in self.axes:
            if axis.stand_for and axis.part == part:
                values = axis.stand_for[values.pop(axis.key)] | values
        reading = Reading(rule_set)
        values = with_mean_size(rule_set.base, {n: v for n, v in values.items() if v is not None}, reading)
        fields = checked(getattr(rule_set.base, part), values)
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

    def _slowly(self, places: Places) -> Finding:
        question, every = self.question(places), range(len(self.axes))
        rolls = {**(self.rolls or {}), **self._chosen("roll", every, places)}
        typed = Typed(rolls, self.faces, question.rule_set.game.rolls) if rolls or self.faces else None
        series = self.series
        if timing := self._chosen("series", every, places):
            series = checked(Series, series.model_dump(exclude_unset=True) | timing)
        if self.measure in (*SERIES_MEASURES, *self.rule_set.base.after_measures):
            must_end(question.rule_set.game, question.target.start)
        finding = self._finding(question, timing_of(series), typed)
        if typed:
            self.unused.add(typed, partial(played, question))
        return finding

    def _finding(self, question: Question, timing: Timing, typed: Typed | None) -> Finding:
        if self.measure == NEEDED:
            timing = timing._replace(attacks=MOST_ATTACKS)
            value, runs, margin = Solution(question, (), timing, True, typed, self.notes).attacks_needed()
            never = f"never, or not always within {MOST_ATTACKS} attacks" if runs else "never"
            return "simulated" if runs else "exact", value, never if value is None else None, margin
        if self.measure == DOWN_BY:
            _, down_by, _, runs = Solution(question, (), timing, True, typed, self.notes).odds()
            value, margin = (down_by or {})[timing.attacks], runs and worst_error(runs)
        else:
            measures, _, _, runs = Solution(question, [self.measure], timing, False, typed, self.notes).odds()
            value, margin = measures[self.measure].mean, runs and measures[self.measure].margin(runs)
        return "simulated" if runs else "exact", value, None, margin


def _picker(numbers: list[int]) -> Callable[[Places], Any]:
    """The part of a point that one side depends on, always as a tuple."""
    if not numbers or numbers[-1] - numbers[0] == len(numbers) - 1:
        return itemgetter(slice(numbers[0], numbers[-1] + 1) if numbers else slice(0))
    return itemgetter(*numbers)
