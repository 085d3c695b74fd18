"""Fights under one rule set, which share their random numbers and all that has been worked out."""

from collections.abc import Sequence
from functools import partial
from math import ceil, prod
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

from gambeson.dice.enumerator import TooMany
from gambeson.dice.notes import Notes
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Progress
from gambeson.model.fighter import Fighter
from gambeson.model.order import Phase
from gambeson.solve.fallback import FEWEST_RUNS, USUAL_SEED, interval, margin, solved
from gambeson.solve.fight_rules import FightRules, Lineup, Outcome, has_boxes

if TYPE_CHECKING:  # NumPy is loaded only once there is a fight to work out
    from gambeson.solve.batch.fight_steps import FightSteps
    from gambeson.solve.batch.simulation import Simulation

MOST_RUNS, MARGIN = 10_000, 0.01  # a simulated duel goes on until each chance is this sure, at 95%
_MOST_SEEN = 3000  # pairs of states met in those runs; the whole chain then has ten times as many or more
MOST_KEPT = 300_000  # steps whose results are cached, at a few hundred bytes each

First = Literal["initiative", "both", "a", "b"]
_ORDERS = {"a": ((0,), (1,)), "b": ((1,), (0,))}


class FightSolver:
    def __init__(self, rule_set: RuleSet, notes: Notes, seed: int) -> None:
        self.rules, self.seed = FightRules(rule_set, notes), seed
        self._seeds = Random(seed)
        self._rules: dict[tuple[str, ...], FightRules] = {(): self.rules}
        self._steps: dict[FightRules, FightSteps] = {}
        self._duels: dict[Lineup, Outcome | Simulation] = {}

    def _rules_of(self, lineup: Lineup) -> FightRules:
        """They skip the stages that nobody in this fight reads."""
        readers = self.rules.game.shortcuts.readers(lineup.fighters)
        if readers not in self._rules:
            self._rules[readers] = FightRules(self.rules.rule_set, self.rules.notes, readers)
        return self._rules[readers]

    @property
    def kept(self) -> int:
        """How many results of steps are cached."""
        return sum(steps.states.work for steps in self._steps.values())

    def forget(self) -> None:
        self._steps.clear()

    def _shared_steps(self, rules: FightRules, example: Fighter) -> "FightSteps":
        from gambeson.solve.batch.fight_steps import FightSteps

        if self.kept > MOST_KEPT:
            self.forget()
        if rules not in self._steps:
            self._steps[rules] = FightSteps(rules, example, self._seeds.getrandbits(64))
        return self._steps[rules]

    def simulation(self, lineup: Lineup) -> "Simulation":
        from gambeson.solve.batch.simulation import Simulation

        rules = self._rules_of(lineup)
        return Simulation(
            partial(self._shared_steps, rules, lineup.fighters[0]), rules.trimmed(lineup), self.seed
        )

    def duel(self, pair: Sequence[Fighter], first: First, turns: int) -> Lineup:
        usual = tuple(Phase(actors, None) for actors in _ORDERS.get(first, ((0, 1),)))
        if first == "initiative":
            return self.rules.lineup(pair, (0, 1), "ab", usual)._replace(turns=turns)
        return Lineup(pair, (0, 1), "ab", usual, (False, False), turns=turns)

    def exact_or_simulation(self, duel: Lineup, brief: bool = False) -> "Outcome | Simulation":
        """Duels that differ only in what no rule reads, such as two ranges in one band, are one duel."""
        key = duel._replace(fighters=tuple(self.rules.trimmed(duel).fighters), ranked=tuple(duel.ranked))
        if key not in self._duels:
            self._duels[key] = self._solved(duel, brief)
        return self._duels[key]

    def _solved(self, duel: Lineup, brief: bool) -> "Outcome | Simulation":
        from gambeson.solve.duel_chain import MOST_WORK, DuelChain

        simulation, rules = self.simulation(duel), self._rules_of(duel)

        def exactly() -> "Outcome | Simulation":
            if has_boxes(duel.fighters[0].target):
                # Listing a volley's results is costly, so a few runs first show whether there is any hope.
                simulation.extend(FEWEST_RUNS, lambda done: None)
                if prod(map(len, simulation.seen)) > _MOST_SEEN:
                    raise TooMany
            return DuelChain(rules, duel, MOST_WORK // 30 if brief else MOST_WORK).outcome()

        return solved(exactly, lambda: simulation)


def sure_outcome(simulation: "Simulation", progress: Progress | None, most: int = MOST_RUNS) -> Outcome:
    """Add runs until every ending is within MARGIN. A lopsided fight needs far fewer than an even one."""
    wanted = min(most, 2 * FEWEST_RUNS)
    while simulation.runs < wanted:
        simulation.extend(wanted, lambda done, all=wanted: progress(int(done), all) if progress else None)  # type: ignore[misc]
        if simulation.runs < wanted:
            break
        outcome = simulation.outcome()
        widest = max(margin(chance, wanted) for chance in (*outcome.wins, outcome.draw))
        if widest > MARGIN:
            # A little over, since a further batch of a few runs costs as many turns as a large one.
            wanted = min(most, 100 * ceil(1.01 * wanted * (widest / MARGIN) ** 2 / 100))
    return simulation.outcome()


class Result(NamedTuple):
    """A duel, for the first fighter."""

    win: float
    loss: float
    draw: float
    runs: int | None  # None if exact

    def interval(self, ending: Literal["win", "loss", "draw"]) -> tuple[float, float]:
        chance: float = getattr(self, ending)
        return interval(round(chance * self.runs), self.runs) if self.runs else (chance, chance)


def duels(
    rule_set: RuleSet,
    pairs: Sequence[Sequence[Fighter]],
    notes: Notes,
    runs: int = 2000,
    turns: int = 100,
    first: First = "initiative",
    seed: int = USUAL_SEED,
    progress: Progress | None = None,
) -> list[Result]:
    """Many duels on the same rolls, each with at most `runs` runs. Only the smallest are exact."""
    solver, results = FightSolver(rule_set, notes, seed), []
    for done, pair in enumerate(pairs):
        if progress:
            progress(done, len(pairs))
        found = solver.exact_or_simulation(solver.duel(pair, first, turns), brief=True)
        outcome = found if isinstance(found, Outcome) else sure_outcome(found, None, runs)
        results.append(Result(outcome.wins[0], outcome.wins[1], outcome.draw, outcome.runs))
    return results
