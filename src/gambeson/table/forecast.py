"""How the rest of a fight is likely to go."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gambeson.dice.notes import Notes
from gambeson.inputs.blocks import tidy_block
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Progress, Record, Shown, Spread
from gambeson.model.fields import field, refuse
from gambeson.model.wording import control, listed
from gambeson.names import choose, counted
from gambeson.questions.axes import Vary, read_axes
from gambeson.questions.fight_study import DRAW, LENGTH, FightStudy, FightSweep, Gauge
from gambeson.questions.fight_verdict import conjugated, fight_verdict
from gambeson.questions.findings import Scale
from gambeson.questions.hit import Seeded
from gambeson.questions.odds import seed_of
from gambeson.questions.settings import settings
from gambeson.solve.duels import FightSolver
from gambeson.solve.fallback import interval
from gambeson.table.lineup import Participants
from gambeson.table.state import State

if TYPE_CHECKING:
    from gambeson.solve.batch.simulation import Simulation

POLICIES = {
    "random": "a standing enemy at random",
    "focus": "the first standing enemy in the roster",
}
Interval = tuple[float, float]  # at 95%


class Outlook(Seeded):
    runs: int = field(1000, "How many times to play it out.", 10, 100_000)
    pick: Literal["random", "focus"] = field(
        "random", "Targets: at random, or the first enemy still standing."
    )
    turns: int = field(100, "Turns after which it is called a draw.", 1, 1000)
    using: str | None = field(None, "Named weapons to attack with: smg, or kat=smg,guard=baton.")
    order: Literal["keep", "roll"] = field(
        "keep", "Initiative: go on from what was rolled, or roll afresh in each run."
    )
    measure: Literal["win", "loses_someone", "draw", "length"] = field("win", "With vary: what to report.")
    side: str | None = field(None, "With vary: whose chance to report. The first side unless told.")
    level: float | None = field(
        None, "With vary: say where the result crosses this. For a chance: 0.5 unless told."
    )


@dataclass
class SideOdds:
    side: str
    win: float
    interval: Interval
    loses_someone: float  # that one of its members ends the fight down


@dataclass
class DrawOdds:
    chance: float
    interval: Interval


@dataclass
class CombatantOdds:
    name: str
    side: str
    down: float
    interval: Interval


@dataclass
class Forecast(Shown):
    game: str
    verdict: str
    method: str
    policy: str
    runs: int
    seed: int
    sides: list[SideOdds]
    draw: DrawOdds
    length: Spread
    combatants: list[CombatantOdds]
    assumed: list[str]
    warnings: list[str]


def forecast(
    rule_set: RuleSet,
    state: State,
    outlook: Outlook,
    values: Mapping[str, object],
    progress: Progress | None,
    vary: Vary | None = None,
) -> Forecast | FightStudy:
    """Simulate the rest of a fight. `values` go to everyone, and `vary` makes it a study."""
    participants = Participants(rule_set, state, tidy_block(rule_set, values), outlook.using, Notes())
    if vary is not None:
        with participants.naming_faults():
            return _study(participants, outlook, vary, progress)
    refuse(outlook, ("measure", "side", "level"), "needs something to vary")
    simulation = _simulation(
        participants, FightSolver(rule_set, participants.notes, seed_of(outlook)), outlook, {}
    )
    with participants.naming_faults():
        simulation.extend(outlook.runs, lambda done: progress(int(done), outlook.runs) if progress else None)
    outcome, runs, lineup = simulation.outcome(), simulation.runs, simulation.lineup
    notes = participants.notes
    if runs < outlook.runs:
        notes.warn(f"These fights are long, so it stopped at {runs:,} runs.")
    if unfinished := simulation.unfinished:
        notes.warn(f"{unfinished:,} runs had no winner after {outlook.turns} turns, and count as draws.")

    def odds(chance: float) -> tuple[float, Interval]:
        return chance, interval(round(chance * runs), runs)

    length = Spread.of(outcome.lengths)
    sides = [
        SideOdds(participants.sides[n], *odds(outcome.wins[n]), outcome.loses_someone[n])
        for n in sorted({*lineup.sides})
    ]
    claim = fight_verdict(
        {each.side: each.win for each in sides},
        outcome.draw,
        length.mean,
        runs,
        sides=True,
    )
    return Forecast(
        rule_set.base.id,
        f"{claim} {_settings(participants, outlook, rule_set.switches)}.",
        "simulated",
        _policy(participants, outlook),
        runs,
        seed_of(outlook),
        sides,
        DrawOdds(*odds(outcome.draw)),
        length,
        [
            CombatantOdds(name, participants.sides[side], *odds(down))
            for name, side, down in zip(lineup.names, lineup.sides, outcome.fallen, strict=True)
        ],
        *notes.said(),
    )


def _simulation(
    participants: Participants, solver: FightSolver, outlook: Outlook, at: Mapping[str, object]
) -> "Simulation":
    # What is varied may change the order, so a study always rolls for it.
    lineup = participants.lineup(solver.rules, at, resume=outlook.order == "keep" and not at)
    return solver.simulation(lineup._replace(turns=outlook.turns, focus=outlook.pick == "focus"))


def _order(participants: Participants) -> str:
    rolled = "going on from the initiative that was rolled" if participants.resumed else "by initiative"
    return rolled if participants.resumed or participants.ranked else "in roster order"


def _policy(participants: Participants, outlook: Outlook) -> str:
    acts = "attacks" if participants.ranked else "makes one attack on"
    policy = f"Each turn, {_order(participants)}, everyone standing {acts} {POLICIES[outlook.pick]}."
    return f"{policy} Nobody moves, heals or changes weapon."


def _settings(participants: Participants, outlook: Outlook, switches: Mapping[str, object]) -> str:
    clauses = (
        f"from turn {participants.state.turn}",
        listed(participants.shared | ({"using": outlook.using} if outlook.using else {})),
        _order(participants),
        "targets at random" if outlook.pick == "random" else "targets in roster order",
        f"at most {counted(outlook.turns, 'turn')}" if "turns" in outlook.model_fields_set else "",
    )
    return settings(participants.rule_set.base, switches, bool(participants.notes.said()[0]), *clauses)


def _study(participants: Participants, outlook: Outlook, vary: Vary, progress: Progress | None) -> FightStudy:
    rule_set, axes = participants.rule_set, read_axes(participants.rule_set, vary, participants.find)
    side = choose("side", outlook.side or participants.sides[0], participants.sides, "a side in this fight")
    place = participants.sides.index(side)

    def enemy(owner: str) -> bool:
        return side not in participants.sides_of(owner)

    gauge = {
        "win": Gauge(
            "win",
            Scale(f"chance that {side} {conjugated(side, 'win')}", True),
            lambda outcome: outcome.wins[place],
            enemy,
        ),
        "loses_someone": Gauge(
            "loses_someone",
            Scale(f"chance that {side} {conjugated(side, 'lose')} someone", True, True),
            lambda outcome: outcome.loses_someone[place],
            enemy,
        ),
        "draw": DRAW,
        "length": LENGTH,
    }[outlook.measure]
    for name in [axis.name for axis in axes if axis.name in participants.shared]:
        participants.notes.warn(f"{control(name)} is varied, so its single value is not used.")
        del participants.shared[name]
    sweep = FightSweep(rule_set, axes, gauge, participants.sides, participants.notes, seed_of(outlook))
    grid = sweep.play(
        lambda solver, at: _simulation(participants, solver, outlook, at),
        outlook.runs,
        outlook.level,
        progress,
    )
    fixed = Record({n: v for n, v in rule_set.switches.items() if f"rule.{n}" not in {a.name for a in axes}})
    question = Record(participants.shared | outlook.model_dump(exclude_unset=True), rules=fixed)
    defaults = Record(rules=Record(rule_set.default_switches))
    return sweep.answer(
        grid, question, defaults, _settings(participants, outlook, fixed), _policy(participants, outlook)
    )
