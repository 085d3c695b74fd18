"""Which of some refits wins most duels, and whether it beats the ship as it is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.games.ft.yard import Refitted, changes
from gambeson.inputs.rule_set import ToolContext
from gambeson.model.fighter import Fighter
from gambeson.model.wording import percent_text, value_text
from gambeson.names import counted

SEARCH = Rule("Search", "ruling")
_FIRST_RUNS, _FINAL_RUNS, _FINALISTS = 200, 3000, 6


class Trial(NamedTuple):
    ship: Refitted
    win: float
    draw: float
    interval: tuple[float, float]  # of the chance to win, at 95%

    @property
    def margin(self) -> float:
        return max(abs(end - self.win) for end in self.interval)

    @property
    def chance(self) -> str:
        return percent_text(self.win) + (f" ± {percent_text(self.margin)}" if self.margin else "")


def rank(trial: Trial) -> tuple[float, float, int]:
    """The most wins first, then the fewest losses, then the cheapest."""
    return -trial.win, -trial.draw, trial.ship.points


def trials(
    own: Refitted,
    candidates: list[Refitted],
    pair: Callable[[Refitted], Sequence[Fighter]],
    context: ToolContext,
) -> tuple[Trial, list[Trial]]:
    """Every candidate fights a few duels. The best then fight many, on fresh dice so that luck is not counted twice."""
    from gambeson.solve.duels import duels

    steps = len(candidates) + 3 * (_FINALISTS + 1)

    def fought(ships: list[Refitted], runs: int, seed: int, start: int, weight: int) -> list[Trial]:
        found = duels(
            context.rule_set,
            [pair(ship) for ship in ships],
            Notes(),
            runs,
            seed=seed,
            progress=lambda done, _: context.progress(start + weight * done, steps),
        )
        return [
            Trial(ship, duel.win, duel.draw, duel.interval("win"))
            for ship, duel in zip(ships, found, strict=True)
        ]

    best = [each.ship for each in sorted(fought(candidates, _FIRST_RUNS, 1, 0, 1), key=rank)[:_FINALISTS]]
    before, *others = fought([own, *best], _FINAL_RUNS, 2, len(candidates), 3)
    context.progress(steps, steps)
    if candidates:
        text = "{:refit/refits} tried in {} duels each, and the best {} in up to {:,} more"
        context.dice.note(SEARCH, text, len(candidates), _FIRST_RUNS, len(best), _FINAL_RUNS)
    return before, sorted(others, key=rank)


def verdict(before: Trial, others: list[Trial], opponent: str) -> str:
    own, (best, *rest) = before.ship, others or [before]
    name, refit = value_text(own.design.name), f"{changes(own, best.ship)} ({best.ship.points} points)"
    if best.interval[0] > before.interval[1]:
        level = sum(each.interval[1] >= best.interval[0] for each in rest)
        close = f"; {counted(level, 'other does', 'others do')} about as well" if level else ""
        return (
            f"Against {opponent}, the best refit found for {name} is {refit}: "
            f"it wins {best.chance} of duels, up from {before.chance} at {own.points} points{close}."
        )
    drawn = ", and draws most" if before.draw > 0.5 else ""
    stays = f"{name} as it is, which wins {before.chance} of duels at {own.points} points{drawn}"
    if best is before:
        return f"Against {opponent}, no refit was found that fits and costs no more than {stays}."
    return (
        f"Against {opponent}, no refit found is clearly better than {stays}; "
        f"the best other is {refit}, with {best.chance}."
    )
