"""The odds of an attack, and of the attacks that follow it."""

from collections.abc import Mapping
from functools import partial

from gambeson.dice.notes import Notes
from gambeson.dice.roller import unreached
from gambeson.dice.typed import Called, Typed
from gambeson.inputs.blocks import BlockSource
from gambeson.inputs.files import Source
from gambeson.inputs.question import Question, gather, read_question
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Odds
from gambeson.model.fields import checked, field
from gambeson.model.wording import words
from gambeson.names import option_name
from gambeson.plugins.keywords import fields_first
from gambeson.questions.hit import Seeded, played
from gambeson.questions.opening import GearFiles, open_rule_set
from gambeson.solve.fallback import USUAL_SEED, worst_error
from gambeson.solve.series import Solution
from gambeson.solve.simulate import Timing

MOST_ATTACKS = 1000


class Series(Seeded):
    attacks: int = field(1, "How many attacks in a row, with harm carried over.", 1, MOST_ATTACKS)
    per_turn: int = field(1, "Attacks in each turn. Bleeding and burning come between turns.", 1, 100)


ONE_ATTACK = Series.model_construct()


@fields_first
def odds(
    game: str | RuleSet,
    weapon: object = None,
    *,
    attacks: int | str | None = None,
    per_turn: int | str | None = None,
    rules: Mapping[str, object] | None = None,
    rolls: Called | None = None,
    faces: Called | None = None,
    seed: int | str | None = None,
    attacker: BlockSource | None = None,
    target: BlockSource | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
    **fields: object,
) -> Odds:
    """Exact odds, or simulated ones past the state budget. Typed rolls pin the first attack only."""
    rule_set = open_rule_set(game, rules, profile, gear)
    if weapon is not None:
        fields["weapon"] = weapon
    question = read_question(rule_set, gather(rule_set, fields, attacker, target))
    series = read_series(attacks=attacks, per_turn=per_turn, seed=seed)
    typed = Typed(rolls, faces, rule_set.game.rolls) if rolls or faces else None
    answer = odds_of(question, series, typed)
    for name, given in ("rolls", rolls), ("faces", faces):
        if given:
            answer.question[option_name(rule_set.base.fields, name)] = given
    return answer


def read_series(**options: object) -> Series:
    typed = {name: value for name, value in options.items() if value is not None}
    return checked(Series, typed) if typed else ONE_ATTACK


def odds_of(question: Question, series: Series, typed: Typed | None) -> Odds:
    """The odds of a question that has been read. `typed` dice pin its first attack."""
    game, notes = question.rule_set.game, Notes()
    question.copy_remarks_to(notes)
    ends = game.down(question.target.start) is not None
    if series.attacks > 1 and not ends:
        notes.warn(
            f"Only the first attack is answered: give the target's {words(game.size)} to learn when it goes down."
        )
    wanted = [name for name, measure in game.measures.items() if ends or not measure.after]
    measures, down_by, omitted, runs = Solution(
        question, wanted, timing_of(series), ends, typed, notes
    ).odds()
    measures.setdefault("total_damage", measures["damage"])
    for warning in unreached(typed, partial(played, question)) if typed else ():
        notes.warn(warning)
    understood, defaults = question.understood()
    for name in ("attacks", "per_turn"):
        key = option_name(game.fields, name)
        understood[key] = getattr(series, name)
        if name not in series.model_fields_set:
            defaults[key] = understood[key]
    answer = Odds(game.id, understood, defaults, *notes.said(), "exact", measures, down_by, omitted)
    if runs:
        answer.method, answer.error, answer.runs = "simulated", worst_error(runs), runs
        answer.seed = seed_of(series)
    return answer


def seed_of(options: Seeded) -> int:
    return USUAL_SEED if options.seed is None else options.seed


def timing_of(series: Series) -> Timing:
    return Timing(series.attacks, series.per_turn, seed_of(series))
