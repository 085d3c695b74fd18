"""Seeded simulation, for questions with too many states to work out exactly."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from gambeson.caches import collector_paused
from gambeson.dice.notes import Notes
from gambeson.dice.sampler import PinnedSampler, Sampler
from gambeson.dice.typed import Typed
from gambeson.inputs.question import Question
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.aliases import AnyPlan
from gambeson.model.answers import Spread
from gambeson.model.game import Game
from gambeson.model.shortcuts import SERIES
from gambeson.solve.fallback import MOST_DRAWS, USUAL_SEED, runs_within_budget
from gambeson.solve.kinds import kind_of, resolve
from gambeson.solve.landings import Pair

_MOST_REMEMBERED = 100_000
_ONE_ATTACK = 8  # an attack's dice-free steps cost about as much as this many draws


class Timing(NamedTuple):
    attacks: int = 1
    per_turn: int = 1
    seed: int = USUAL_SEED


def remembering(game: Game) -> Game:
    """The game with its dice-free steps cached for the length of one simulation."""
    steps: dict[str, Any] = {
        name: lru_cache(_MOST_REMEMBERED)(getattr(game, name))
        for name in ("plan", "land", "fire", "down", "recover")
    }
    return replace(game, **steps)


@collector_paused()
def first_attack(
    question: Question, plan: AnyPlan, measures: Collection[str], typed: Typed | None, seed: int, notes: Notes
) -> tuple[dict[str, Spread], list[Pair]]:
    """Some measures of one attack, and where each run left the attacker and the target."""
    game, attacker, target = remembering(question.rule_set.game), question.attack.start, question.target.start
    dice = PinnedSampler(seed, notes.skips, typed) if typed else Sampler(seed, notes.skips)
    later = Sampler(seed + 1, notes.skips)  # for dice of later turns, which nobody typed
    tallies: dict[str, Counter[int]] = {name: Counter() for name in measures}
    left = []
    for _ in runs_within_budget(dice, draws=MOST_DRAWS // kind_of(plan).draw_cost):
        if isinstance(dice, PinnedSampler):
            dice.places.clear()
        effect, fired, struck = resolve(game, plan, attacker, target, dice)
        dice.draws += game.shortcuts.blows(plan) - 1
        left.append((fired, struck))
        for name, tally in tallies.items():
            after, of = game.after_measures.get(name), game.measures[name].of
            tally[
                after(target, struck, dice)
                if after
                else of(plan, effect, later)
                if of
                else getattr(effect, name)
            ] += 1
    notes.add_remarks(dice.remarks | later.remarks)
    return {name: Spread.counted(tally, len(left)) for name, tally in tallies.items()}, left


@collector_paused()
def later_attacks(
    rule_set: RuleSet, starts: Iterable[Pair], made: int, timing: Timing, notes: Notes
) -> tuple[int, Counter[int]]:
    """Go on from each of `starts`, with `made` attacks made. Gives the runs, and how many fell to each attack."""
    dice = Sampler(timing.seed + 2, rule_set.game.shortcuts.skipping([SERIES]))
    game, rules = remembering(rule_set.game), rule_set.rules
    merge = lru_cache(_MOST_REMEMBERED)(game.shortcuts.merge)
    down_at: Counter[int] = Counter()
    runs = 0
    for runs, (attacker, target) in zip(runs_within_budget(dice), starts, strict=False):  # noqa: B007
        number = made
        while not game.down(target) and number < timing.attacks:
            if number % timing.per_turn == 0:
                attacker, target = game.recover(attacker), game.refill(target)
                if game.end_turn:
                    target = game.end_turn(target, dice)
            number += 1
            dice.draws += _ONE_ATTACK
            if not game.down(target):
                target = merge(target, attacker)
                plan = game.plan(attacker, target, rules, dice)
                _, attacker, target = resolve(game, plan, attacker, target, dice)
                dice.draws += _ONE_ATTACK * (game.shortcuts.blows(plan) - 1)
        if game.down(target):
            down_at[number] += 1
    notes.add_remarks(dice.remarks)
    return runs, down_at
