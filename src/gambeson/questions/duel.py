"""Two combatants fight: who wins, and how soon?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

from gambeson.inputs.blocks import BlockSource, tidy_block
from gambeson.inputs.files import Source
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Answer, Method, Progress, Record, Spread
from gambeson.model.fields import refuse, validate
from gambeson.model.wording import control
from gambeson.plugins.keywords import fields_first
from gambeson.questions.axes import Axis, Vary, read_axes
from gambeson.questions.duellists import Duellists, Terms
from gambeson.questions.fight_study import DRAW, LENGTH, FightStudy, FightSweep, Gauge
from gambeson.questions.fight_verdict import fight_verdict
from gambeson.questions.findings import Scale
from gambeson.questions.labels import Label
from gambeson.questions.odds import seed_of
from gambeson.questions.opening import GearFiles, open_rule_set
from gambeson.solve.duels import FightSolver, sure_outcome
from gambeson.solve.fallback import interval
from gambeson.solve.fight_rules import Outcome

if TYPE_CHECKING:
    from gambeson.solve.batch.simulation import Simulation

FIRST_RUNS = 400  # for each simulated cell of a sweep


@dataclass
class Duel(Answer):
    """`win` and `loss` are the first combatant's. `draw` includes `unfinished`."""

    verdict: str
    names: list[str]
    method: Method
    win: float
    loss: float
    draw: float
    unfinished: float
    length: Spread
    intervals: dict[str, tuple[float, float]] | None = None  # at 95%, when simulated
    runs: int | None = None
    seed: int | None = None


@overload
def duel(
    game: str | RuleSet, a: BlockSource, b: BlockSource, *, vary: None = None, **options: Any
) -> Duel: ...
@overload
def duel(
    game: str | RuleSet, a: BlockSource, b: BlockSource, *, vary: Vary, **options: Any
) -> FightStudy: ...
@fields_first
def duel(
    game: str | RuleSet,
    a: BlockSource,
    b: BlockSource,
    *,
    vary: Vary | None = None,
    first: str | None = None,
    turns: int | str | None = None,
    using: str | Mapping[str, str] | None = None,
    measure: str | None = None,
    level: float | str | None = None,
    rules: Mapping[str, object] | None = None,
    seed: int | str | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
    progress: Progress | None = None,
    **fields: object,
) -> Duel | FightStudy:
    """Stat blocks `a` and `b` fight until one is out. Other fields, such as a range, go to both.

    `vary` gives a study of many duels. Its axes are as in `compare`, and `a.FIELD` is one side's field.
    """
    rule_set = open_rule_set(game, rules, profile, gear)
    if isinstance(using, Mapping):
        using = ",".join(f"{who}={name}" for who, name in using.items())
    options = {
        "first": first,
        "turns": turns,
        "seed": seed,
        "using": using,
        "measure": measure,
        "level": level,
    }
    duellists = Duellists(rule_set, (a, b), validate(Terms, options), tidy_block(rule_set, fields))
    if vary is not None:
        return _study(duellists, read_axes(rule_set, vary, duellists.find), progress)
    refuse(duellists.terms, ("measure", "level"), "needs something to vary")
    return _one_duel(duellists, progress)


def _one_duel(duellists: Duellists, progress: Progress | None) -> Duel:
    solver = FightSolver(duellists.rule_set, duellists.notes, seed_of(duellists.terms))
    found = solver.exact_or_simulation(duellists.lineup(solver, {}))
    outcome = found if isinstance(found, Outcome) else sure_outcome(found, progress)
    (win, loss), length, runs = outcome.wins, Spread.of(outcome.lengths), outcome.runs
    chances = {"win": win, "loss": loss, "draw": outcome.draw, "unfinished": outcome.unfinished}
    question, defaults = duellists.understood()
    claim = fight_verdict(
        dict(zip(duellists.names, outcome.wins, strict=True)),
        outcome.draw,
        length.mean,
        runs,
    )
    answer = Duel(
        duellists.rule_set.base.id,
        question,
        defaults,
        *duellists.notes.said(),
        f"{claim} {duellists.settings(question)}.",
        duellists.names,
        "exact",
        win,
        loss,
        outcome.draw,
        outcome.unfinished,
        length,
    )
    if runs:
        answer.method, answer.runs, answer.seed = "simulated", runs, solver.seed
        answer.intervals = {name: interval(round(chance * runs), runs) for name, chance in chances.items()}
        answer.intervals["length"] = (
            length.mean - length.margin(runs),
            length.mean + length.margin(runs),
        )
    return answer


def _study(duellists: Duellists, axes: list[Axis], progress: Progress | None) -> FightStudy:
    # One whose whole design is varied has no one name.
    replaced = {axis.owner for axis in axes if axis.key in duellists.rule_set.base.file_fields}
    a, b = (
        f"the {place} duellist" if role in replaced else name
        for role, place, name in zip("ab", ("first", "second"), duellists.names, strict=True)
    )
    gauge = {
        "win": Gauge(
            "win", Scale(f"chance that {a} beats {b}", True), lambda outcome: outcome.wins[0], "b".__eq__
        ),
        "loss": Gauge(
            "loss", Scale(f"chance that {b} beats {a}", True), lambda outcome: outcome.wins[1], "a".__eq__
        ),
        "draw": DRAW,
        "length": LENGTH,
    }[duellists.terms.measure]
    for axis in axes:
        if axis.name in duellists.shared or (
            axis.part == "terms" and axis.key in duellists.terms.model_fields_set
        ):
            duellists.notes.warn(f"{control(axis.name)} is varied, so its single value is not used.")
    sweep = FightSweep(
        duellists.rule_set,
        axes,
        gauge,
        duellists.names,
        duellists.notes,
        seed_of(duellists.terms),
        {"a": a, "b": b}.__getitem__,
    )

    first, turns = duellists.options
    orders = {"a": f"{a} first", "b": f"{b} first", "both": "both at once", "initiative": "initiative"}
    own = {first: Label("firing order", titles=orders), turns: Label("turn limit", "turn")}
    sweep.labels |= {name: label for name, label in own.items() if name in sweep.labels}

    def fight(solver: FightSolver, at: Record) -> "Outcome | Simulation":
        # Once one duel has proved too large, its neighbours get only a short try at being exact.
        return solver.exact_or_simulation(duellists.lineup(solver, at), brief=bool(sweep.simulations))

    grid = sweep.play(fight, FIRST_RUNS, duellists.terms.level, progress)
    question, defaults = duellists.understood(axes)
    in_force = duellists.settings(question, [axis.name for axis in axes])
    who = f"a is {a} and b is {b}" if duellists.names != ["a", "b"] else ""
    policy = "; ".join(filter(None, [who, "" if first in sweep.labels else duellists.order()]))
    return sweep.answer(grid, question, defaults, in_force, policy and f"In each duel, {policy}.")
