"""The odds of an attack, and of the attacks that follow it."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from gambeson.dice.enumerator import TooMany, Wanted
from gambeson.dice.notes import Notes
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Called, Typed
from gambeson.inputs.blocks import BlockSource
from gambeson.inputs.files import Source
from gambeson.inputs.question import Question, gather, read_question
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Odds, Spread
from gambeson.model.fields import checked, field
from gambeson.model.volley import Volley
from gambeson.questions.hit import Seeded
from gambeson.questions.opening import GearFiles, open_rule_set
from gambeson.solve.exact import Exact, Pair
from gambeson.solve.simulate import USUAL_SEED, simulate, worst_error

MOST_ATTACKS = 1000


class Series(Seeded):
    attacks: int = field(1, "How many attacks in a row, with harm carried over.", 1, MOST_ATTACKS)
    per_turn: int = field(1, "Attacks in each turn. Bleeding and burning come between turns.", 1, 100)


ONE_ATTACK = Series.model_construct()


class Found(NamedTuple):
    measures: dict[str, Spread]
    down_by: dict[int, float] | None
    omitted: float
    runs: int | None = None


def odds(
    game: str | RuleSet,
    weapon: Any = None,
    *,
    attacks: int | str | None = None,
    per_turn: int | str | None = None,
    rules: Mapping[str, Any] | None = None,
    rolls: Called | None = None,
    faces: Called | None = None,
    seed: int | str | None = None,
    attacker: BlockSource | None = None,
    target: BlockSource | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
    **fields: Any,
) -> Odds:
    """Exact odds, or simulated ones past the state budget. Typed rolls pin the first attack only."""
    rule_set = open_rule_set(game, rules, profile, gear)
    if weapon is not None:
        fields["weapon"] = weapon
    question = read_question(rule_set, gather(rule_set, fields, attacker, target))
    series = read_series(attacks=attacks, per_turn=per_turn, seed=seed)
    typed = Typed(rolls, faces, rule_set.game.rolls) if rolls or faces else None
    answer = odds_of(question, series, typed)
    answer.question.update({name: given for name, given in (("rolls", rolls), ("faces", faces)) if given})
    return answer


def read_series(**options: Any) -> Series:
    typed = {name: value for name, value in options.items() if value is not None}
    return checked(Series, typed) if typed else ONE_ATTACK


def odds_of(question: Question, series: Series, typed: Typed | None) -> Odds:
    game, notes = question.rule_set.game, Notes()
    question.copy_remarks_to(notes)
    ends = game.down(question.target.start) is not None
    if series.attacks > 1 and not ends:
        notes.warn(
            f"Only the first attack is answered: give the target's {game.size} to learn when it goes down."
        )
    wanted = frozenset([name for name, measure in game.measures.items() if ends or not measure.after])
    measures, down_by, omitted, runs = work_out(question, wanted, series if ends else None, typed, notes)
    measures.setdefault("total_damage", measures["damage"])
    for warning in typed.leftovers() if typed else ():
        notes.warn(warning)
    understood, defaults = question.understood()
    for name in ("attacks", "per_turn"):
        understood[name] = getattr(series, name)
        if name not in series.model_fields_set:
            defaults[name] = understood[name]
    answer = Odds(game.id, understood, defaults, *notes.said(), "exact", measures, down_by, omitted)
    if runs:
        answer.method, answer.error, answer.runs = "simulated", worst_error(runs), runs
        answer.seed = seed_of(series)
    return answer


def seed_of(options: Seeded) -> int:
    return USUAL_SEED if options.seed is None else options.seed


def work_out(
    question: Question, wanted: Wanted, series: Series | None, typed: Typed | None, notes: Notes
) -> Found:
    """The `wanted` measures of the first attack and, given a series, the chance of a drop by each attack."""
    exact = Exact(question.rule_set, notes)
    plan = exact.plan(question.attack.start, question.target.start, typed)
    afters = {name: after for name, (_, after) in exact.game.measures.items() if after and name in wanted}
    measures: dict[str, Spread] = {}
    try:
        effects = first_effects(exact, plan, wanted, typed, measures)
        if series is None and not afters:
            return Found(measures, None, exact.cut)
        landed = first_landings(exact, question, plan, effects, typed)
        for name, after in afters.items():
            chances: dict[int, float] = {}
            for (_, target), chance in landed:
                for value, p in exact.step(after, question.target.start, target):
                    chances[value] = chances.get(value, 0.0) + chance * p
            measures[name] = Spread.of(chances)
        if series is None:
            return Found(measures, None, exact.cut)
        curve = _down_by(exact, question, landed, plan, series, bool(typed))
        return Found(measures, curve, exact.cut * series.attacks)
    except TooMany:
        timing = series or ONE_ATTACK
        left = wanted.difference(measures)
        runs, tallies, down_at = simulate(
            question, plan, left, timing.attacks, timing.per_turn, typed, seed_of(timing), notes
        )
        for name in [name for name in exact.game.measures if name in left]:
            measures[name] = Spread.counted(tallies[name], runs)
        downs = accumulate(down_at[made] for made in range(1, timing.attacks + 1))
        down_by = {made: times / runs for made, times in enumerate(downs, 1)}
        return Found(measures, down_by if series else None, 0.0, runs)


def first_effects(
    exact: Exact, plan: Any, wanted: Wanted, typed: Typed | None, measures: dict[str, Spread]
) -> Chances:
    """Enumerate the first attack, and fill in the measures that its effects hold."""
    if isinstance(plan, Volley):
        if "damage" in wanted:
            from gambeson.solve.totals import volley_totals

            totals = volley_totals(exact.game.roll, plan)
            exact.notes.add_remarks(totals.remarks)
            exact.cut = totals.omitted
            measures["damage"] = Spread.of({n: p for n, p in enumerate(totals.chances.tolist()) if p})
        return ()
    effects = exact.effects(plan, wanted, typed)
    for name, (_, after) in exact.game.measures.items():
        if name in wanted and not after:
            chances: dict[int, float] = {}
            for effect, chance in effects:
                value = getattr(effect, name)
                chances[value] = chances.get(value, 0.0) + chance
            measures[name] = Spread.of(chances)
    return effects


def first_landings(
    exact: Exact, question: Question, plan: Any, effects: Chances, typed: Typed | None
) -> list[tuple[Pair, float]]:
    if isinstance(plan, Volley):
        return exact.volley_landings(question.attack.start, question.target.start, plan, typed)
    return exact.landings(question.attack.start, question.target.start, effects)


def _down_by(
    exact: Exact,
    question: Question,
    landed: list[tuple[Pair, float]],
    plan: Any,
    series: Series,
    pinned: bool,
) -> dict[int, float]:
    down, start = exact.game.down, (question.attack.start, question.target.start)
    first = min(1.0, sum([chance for (_, target), chance in landed if down(target)], 0.0))
    if series.attacks == 1:
        return {1: first}
    from gambeson.solve.chain import Chain
    from gambeson.solve.convolution import Convolution

    room = exact.game.shortcuts.capacity(question.target.start, question.attack.start)
    if room:
        advance = Convolution(exact, start, room, landed, pinned).advance
    else:
        advance = Chain(exact, landed, isinstance(plan, Volley), series.per_turn).advance
    return {made: advance() if made > 1 else first for made in range(1, series.attacks + 1)}
