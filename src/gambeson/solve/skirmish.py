"""Sides shooting at each other until one is left, simulated."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple

from gambeson.dice.notes import Notes
from gambeson.dice.sampler import Sampler
from gambeson.inputs.fighters import after_acting, after_harm, refreshed
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.game import Fighter
from gambeson.model.shortcuts import BOTH_WAYS
from gambeson.solve.attack import resolve
from gambeson.solve.fallback import runs_within_budget
from gambeson.solve.simulate import remembering

Pick = Literal["random", "focus"]
DRAW, UNFINISHED = -1, -2


class Tally(NamedTuple):
    runs: int
    winners: Counter[int]  # a side's number, DRAW or UNFINISHED
    lengths: Counter[int]
    fallen: Counter[int]  # by fighter


class Skirmish:
    """Each turn, everyone standing attacks once, in order. With `together`, no hit tells until all have fired."""

    def __init__(
        self,
        rule_set: RuleSet,
        fighters: list[Fighter],
        sides: list[int],
        together: bool,
        pick: Pick,
        seed: int,
    ) -> None:
        self.game, self.rules = remembering(rule_set.game), rule_set.rules
        self.fighters, self.sides, self.together, self.pick = fighters, sides, together, pick
        self.dice = Sampler(seed, rule_set.game.shortcuts.skipping(BOTH_WAYS))
        self.after_harm, self.refreshed = (
            lru_cache(50_000)(partial(step, rule_set.game)) for step in (after_harm, refreshed)
        )

    def tally(
        self, most_runs: int, turns: int, notes: Notes, progress: Callable[[int, int], None] | None
    ) -> Tally:
        winners: Counter[int] = Counter()
        lengths: Counter[int] = Counter()
        fallen: Counter[int] = Counter()
        for run in runs_within_budget(self.dice, most_runs):
            standing, length = self._fight(turns)
            left = {self.sides[each] for each in standing}
            winners[UNFINISHED if len(left) > 1 else min(left, default=DRAW)] += 1
            lengths[length] += 1
            fallen.update(each for each in range(len(self.sides)) if each not in standing)
            if progress:
                progress(run, most_runs)
        notes.add_remarks(self.dice.remarks)
        return Tally(lengths.total(), winners, lengths, fallen)

    def _fight(self, turns: int) -> tuple[list[int], int]:
        fighters, down = list(self.fighters), self.game.down
        standing = [each for each, fighter in enumerate(fighters) if not down(fighter.target)]
        for turn in range(turns):
            if turn:
                for each in standing:
                    fighters[each] = self._between_turns(fighters[each])
                standing = [each for each in standing if not down(fighters[each].target)]
            if len({self.sides[each] for each in standing}) < 2:
                return standing, turn
            waiting: dict[int, Any] = {}
            for each in standing:
                if fighters[each].attacker is not None and each in standing:
                    struck = self._attack(fighters, each, standing, waiting)
                    if not self.together and (down(fighters[struck].target) or down(fighters[each].target)):
                        standing = [other for other in standing if not down(fighters[other].target)]
            for each, attacker in waiting.items():
                fighters[each] = after_acting(self.game, fighters[each], attacker)
            if self.together:
                standing = [each for each in standing if not down(fighters[each].target)]
            if len({self.sides[each] for each in standing}) < 2:
                return standing, turn + 1
        return standing, turns

    def _between_turns(self, fighter: Fighter) -> Fighter:
        self.dice.draws += 1
        fighter = self.refreshed(self.after_harm(fighter))
        if self.game.end_turn:
            return self.after_harm(Fighter(fighter.attacker, self.game.end_turn(fighter.target, self.dice)))
        return fighter

    def _attack(
        self, fighters: list[Fighter], shooter: int, standing: list[int], waiting: dict[int, Any]
    ) -> int:
        """Make one attack, and say who took it. When all fire at once, the shooter's new state is left `waiting`."""
        game, dice, sides = self.game, self.dice, self.sides
        enemies = [each for each in standing if sides[each] != sides[shooter]]
        if not enemies:
            return shooter
        struck = enemies[0 if self.pick == "focus" else int(dice.random() * len(enemies))]
        mine, theirs = fighters[shooter], fighters[struck]
        plan = game.plan(mine.attacker, theirs.target, self.rules, dice)
        _, attacker, target = resolve(game, plan, mine.attacker, theirs.target, dice)
        theirs = Fighter(theirs.attacker, target)
        if self.together:
            waiting[shooter], fighters[struck] = attacker, theirs
        else:
            fighters[shooter], fighters[struck] = after_acting(game, mine, attacker), self.after_harm(theirs)
        return struck
