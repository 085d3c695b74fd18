"""A whole fight at every point of some axes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from pydantic import create_model

from gambeson.dice.notes import Notes
from gambeson.errors import InputError, LimitError, UnknownError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Progress, Record, Spread
from gambeson.model.fields import Fields, checked
from gambeson.names import counted
from gambeson.questions.axes import Axis
from gambeson.questions.duellists import Terms
from gambeson.questions.fight_fields import Extras
from gambeson.questions.filters import fitting
from gambeson.questions.findings import Comparison, Scale
from gambeson.questions.grid import Grid, side_of
from gambeson.questions.labels import at_point, label_of, point
from gambeson.questions.sweep import Cell
from gambeson.questions.verdicts import verdict
from gambeson.solve.duels import MOST_KEPT, FightSolver
from gambeson.solve.fallback import margin
from gambeson.solve.fight_rules import Outcome

if TYPE_CHECKING:
    from gambeson.solve.batch.simulation import Simulation

MOST_FIGHTS = 500
_CLOSER, _CLOSEST, _SPARE = 4, 16, 32  # times the first runs: beside a crossing, at one, and for all that are


@dataclass(slots=True)
class FightCell(Cell):
    runs: int | None = None
    wins: dict[str, float] | None = None  # by side, or by duellist
    draw: float | None = None
    length: float | None = None  # the mean, in turns


@dataclass
class FightStudy(Comparison):
    policy: str = ""
    seed: int | None = None  # if any cell is simulated


class Gauge(NamedTuple):
    """One number from a fight's outcome. Without `chance` it is the mean length."""

    measure: str
    scale: Scale
    chance: Callable[[Outcome], float] | None
    enemy: Callable[[str], bool] = lambda owner: (
        False
    )  # whether the owner of a field fights the side measured


LENGTH = Gauge("length", Scale("average length in turns", less_is_better=True), None)
DRAW = Gauge("draw", Scale("chance of a draw", chance=True), lambda outcome: outcome.draw)


class FightSweep:
    """`fight(solver, at)` sets up the fight at one point. Each simulated one starts with `runs` runs."""

    def __init__(
        self,
        rule_set: RuleSet,
        axes: list[Axis],
        gauge: Gauge,
        sides: Sequence[str],
        notes: Notes,
        seed: int,
        owner_name: Callable[[str], str] = str,
    ) -> None:
        self.rule_set, self.gauge = rule_set, gauge
        self.axes = [replace(axis, opposing=bool(axis.owner) and gauge.enemy(axis.owner)) for axis in axes]
        self.sides, self.notes, self.seed = sides, notes, seed
        self.labels = {axis.name: label_of(rule_set, axis, owner_name) for axis in axes}
        self.first_seen: dict[str, Record] = {}  # where each warning arose
        self.solvers: dict[str, FightSolver] = {}
        if (cells := prod(len(axis.values) for axis in axes)) > MOST_FIGHTS:
            raise LimitError("vary", f"{cells:,} fights is past the limit of {MOST_FIGHTS}.")
        for axis in axes:
            self._check(axis)
        self.cells: list[FightCell] = []
        self.simulations: dict[int, Simulation] = {}

    def _check(self, axis: Axis) -> None:
        """A value that cannot be read stops the run. One that only does not fit marks its cells."""
        game = self.rule_set.base
        others: dict[str, tuple[type[Fields], ...]] = {"rule": (game.switches,), "terms": (Terms,)}
        models = others.get(axis.part, (game.attack, game.target, Extras))
        key = "count" if axis.part == "count" else axis.key
        info = next(model.model_fields[key] for model in models if key in model.model_fields)
        alone = create_model("Alone", __base__=Fields, **{axis.key: (info.annotation, info)})  # type: ignore[call-overload]
        for value in axis.values if axis.key not in game.file_fields else ():
            checked(alone, {axis.key: value}, axis.name.removesuffix(axis.key))

    def _solver(self, at: Record) -> FightSolver:
        switches = {axis.key: at[axis.name] for axis in self.axes if axis.part == "rule"}
        if sum(solver.kept for solver in self.solvers.values()) > MOST_KEPT:
            for solver in self.solvers.values():
                solver.forget()
        if repr(switches) not in self.solvers:
            self.solvers[repr(switches)] = FightSolver(
                self.rule_set.switched(switches), self.notes, self.seed
            )
        return self.solvers[repr(switches)]

    def play(
        self,
        fight: Callable[[FightSolver, Record], "Outcome | Simulation"],
        runs: int,
        level: float | None,
        progress: Progress | None,
    ) -> Grid:
        points = [
            Record(zip([a.name for a in self.axes], values, strict=True))
            for values in product(*[a.values for a in self.axes])
        ]
        Grid(self.axes, [], self.gauge.scale, level)  # refuses a level that cannot be used, before the work
        tell, faults = progress or (lambda done, total: None), []
        for number, at in enumerate(points):
            tell(number, len(points) + 1)
            try:
                found = fight(self._solver(at), at)
                if not isinstance(found, Outcome):
                    found.extend(runs, lambda _, done=number: tell(done, len(points) + 1))  # type: ignore[misc]
                    self.simulations[number], found = found, found.outcome()
                self.cells.append(self._cell(at, found))
            except (UnknownError, LimitError):
                raise
            except InputError as fault:
                faults.append(fault)
                self.cells.append(FightCell(at, "exact", None, str(fault)))
            for warning in self.notes.said()[1]:
                self.first_seen.setdefault(warning, at)
        if len(faults) == len(points):
            raise faults[0]
        spare = _SPARE * runs * max(1, len(points) // 12)
        while close := self._close_calls(Grid(self.axes, self.cells, self.gauge.scale, level), runs):
            if (spare := spare - sum(simulation.runs for simulation in close)) < 0:
                break
            for simulation in close:
                simulation.extend(2 * simulation.runs, lambda _: tell(len(points), len(points) + 1))
            for number, simulation in self.simulations.items():
                self.cells[number] = self._cell(points[number], simulation.outcome())
        axes, cells = fitting(self.axes, [*self.cells], self.notes)
        return Grid(axes, cells, self.gauge.scale, level, self.labels)

    def _close_calls(self, grid: Grid, runs: int) -> list["Simulation"]:
        """The simulations on which the verdict turns, and that may have more runs. Cells may share one."""
        unsure: list[Cell] = []
        if grid.level is not None:
            unsure += [cell for cell in grid.cells if not side_of(cell, grid.level)]
        for line in grid.lines(grid.rivals) if grid.rivals else ():
            unsure += [line[n] for best in [grid.leaders(line)] if best[1:] for n in best]
        beside = [
            cell
            for turn in grid.break_even
            for cell in grid.cells
            if turn.before <= float(cell.at[turn.field]) <= turn.after and turn.at.items() <= cell.at.items()
        ]
        for first, second in grid.lines(grid.sets) if grid.sets else ():
            beside += [] if grid.beats(first, second) or grid.beats(second, first) else [first, second]
        most = {id(cell): _CLOSER for cell in beside} | {id(cell): _CLOSEST for cell in unsure}
        wanting = [
            each
            for n, each in self.simulations.items()
            if each.runs < runs * most.get(id(self.cells[n]), 0) and not each.exhausted
        ]
        return list(dict.fromkeys(wanting))

    def _cell(self, at: Record, outcome: Outcome) -> FightCell:
        length, runs = Spread.of(outcome.lengths), outcome.runs
        value = self.gauge.chance(outcome) if self.gauge.chance else length.mean
        error = runs and (margin(value, runs) if self.gauge.chance else length.margin(runs))
        wins = dict(zip(self.sides, outcome.wins, strict=False))
        return FightCell(
            at, "simulated" if runs else "exact", value, None, error, runs, wins, outcome.draw, length.mean
        )

    def _warnings(self, warnings: list[str]) -> list[str]:
        """One that the first fight did not raise says where it began."""
        later = {text: at for text, at in self.first_seen.items() if at is not self.cells[0].at}
        return [f"First at {point(self.labels, later[w])}: {w}" if w in later else w for w in warnings]

    def _draws(self) -> str:
        """A low chance to win is no likely defeat where neither side can finish the fight."""
        drawn = [cell for cell in self.cells if (cell.draw or 0) > 0.5]
        if not drawn or self.gauge in (DRAW, LENGTH):
            return ""
        if len(drawn) == len(self.cells):
            return "most fights are drawn"
        more = f" and in {counted(len(drawn) - 1, 'more case')}" if drawn[1:] else ""
        return f"most fights are drawn {at_point(self.labels, drawn[0].at)}{more}"

    def answer(
        self, grid: Grid, question: Record, defaults: Record, settings: str, policy: str
    ) -> FightStudy:
        assumed, warnings = self.notes.said()
        return FightStudy(
            self.rule_set.base.id,
            question,
            defaults,
            assumed,
            self._warnings(warnings),
            verdict=verdict(grid, settings, self._draws()),
            measure=self.gauge.measure,
            scale=grid.scale,
            axes={axis.name: axis.values for axis in grid.axes},
            labels=self.labels,
            cells=[*grid.cells],
            level=grid.level,
            break_even=grid.break_even,
            ranking=grid.ranking if len(self.axes) == 1 else None,
            rule_sets=grid.sets.name if grid.sets else None,
            differences=grid.differences,
            flips=grid.flips,
            policy=policy,
            seed=self.seed if self.simulations else None,
        )
