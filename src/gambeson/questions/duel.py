"""Two combatants shoot at each other: who wins, and how soon?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from gambeson.dice.enumerator import TooMany
from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.inputs.blocks import (
    Block,
    BlockSource,
    read_block,
    tidy_block,
)
from gambeson.inputs.fighters import Roles, must_end, read_roles
from gambeson.inputs.files import Source
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Answer, Method, Record, Spread
from gambeson.model.fields import defaults_of, field, validate
from gambeson.model.game import Fighter
from gambeson.questions.hit import Seeded
from gambeson.questions.odds import seed_of
from gambeson.questions.opening import GearFiles, open_rule_set
from gambeson.questions.sweep import Progress
from gambeson.solve.fallback import interval
from gambeson.solve.skirmish import DRAW, UNFINISHED, Skirmish

MOST_RUNS = 10_000


class Terms(Seeded):
    first: Literal["both", "a", "b"] = field("both", "Who fires first each turn: a, b, or both at once.")
    turns: int = field(100, "Turns after which it is called a draw.", 1, 1000)


@dataclass
class Duel(Answer):
    """`win` and `loss` are the first combatant's. `draw` includes `unfinished`."""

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


def duel(
    game: str | RuleSet,
    a: BlockSource,
    b: BlockSource,
    *,
    first: str | None = None,
    turns: int | str | None = None,
    rules: Mapping[str, Any] | None = None,
    seed: int | str | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
    progress: Progress | None = None,
    **fields: Any,
) -> Duel:
    """Stat blocks `a` and `b` attack each other once a turn. Other fields, such as a range, go to both."""
    rule_set, notes = open_rule_set(game, rules, profile, gear), Notes()
    options = {"first": first, "turns": turns, "seed": seed}
    terms = validate(Terms, options)
    shared = tidy_block(rule_set, fields)
    blocks = [read_block(rule_set, source, role) for source, role in ((a, "a"), (b, "b"))]
    names = [each.name for each in blocks] if blocks[0].name != blocks[1].name else ["a", "b"]
    roles = [
        _duellist(rule_set, name, each.block | shared, notes)
        for name, each in zip(names, blocks, strict=True)
    ]
    fighters = [each.fighter for each in roles]
    if not any(fighter.attacker is not None for fighter in fighters):
        raise InputError("weapon", "neither stat block has one.")
    chances, length, runs = _fought(
        rule_set, fighters[::-1] if terms.first == "b" else fighters, terms, notes, progress
    )
    if terms.first == "b":
        chances["win"], chances["loss"] = chances["loss"], chances["win"]
    question = Record(a=blocks[0].block, b=blocks[1].block, **shared, first=terms.first, turns=terms.turns)
    defaults = Record({name: value for name, value in defaults_of(Terms).items() if options[name] is None})
    question["rules"], defaults["rules"] = Record(rule_set.switches), Record(rule_set.default_switches)
    for key, each in zip("ab", roles, strict=True):
        defaults[key] = Record(item for side in each.sides for item in side.untyped().items())
    win, loss, draw, unfinished = (chances[name] for name in ("win", "loss", "draw", "unfinished"))
    answer = Duel(
        rule_set.base.id,
        question,
        defaults,
        *notes.said(),
        names,
        "exact",
        win,
        loss,
        draw,
        unfinished,
        length,
    )
    if runs:
        answer.method, answer.runs, answer.seed = "simulated", runs, seed_of(terms)
        answer.intervals = {name: interval(round(chance * runs), runs) for name, chance in chances.items()}
        answer.intervals["length"] = (length.mean - length.margin(runs), length.mean + length.margin(runs))
    return answer


def _duellist(rule_set: RuleSet, name: str, block: Block, notes: Notes) -> Roles:
    roles = read_roles(rule_set, name, block, notes)
    if must_end(rule_set.game, roles.target.start, name):
        raise InputError(None, f"{name} is out of the fight before it starts.")
    return roles


def _fought(
    rule_set: RuleSet, fighters: list[Fighter], terms: Terms, notes: Notes, progress: Progress | None
) -> tuple[dict[str, float], Spread, int | None]:
    from gambeson.solve.exchange import Exchange

    together, runs = terms.first == "both", None
    try:
        (win, loss, draw), lengths = Exchange(rule_set, notes, together).fight(
            fighters[0], fighters[1], terms.turns
        )
        unfinished, length = round(max(0.0, 1 - win - loss - draw), 12), Spread.of(lengths)
    except TooMany:
        skirmish = Skirmish(rule_set, fighters, [0, 1], together, "focus", seed_of(terms))
        runs, winners, counts, _ = skirmish.tally(MOST_RUNS, terms.turns, notes, progress)
        win, loss, draw, unfinished = (winners[each] / runs for each in (0, 1, DRAW, UNFINISHED))
        length = Spread.counted(counts, runs)
    return {"win": win, "loss": loss, "draw": draw + unfinished, "unfinished": unfinished}, length, runs
