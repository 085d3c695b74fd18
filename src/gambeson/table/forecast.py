"""How the rest of a fight is likely to go."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.inputs.blocks import tidy_block
from gambeson.inputs.fighters import must_end, read_roles
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Record, Shown, Spread
from gambeson.model.fields import field
from gambeson.questions.hit import Seeded
from gambeson.questions.odds import seed_of
from gambeson.questions.sweep import Progress
from gambeson.solve.fallback import interval
from gambeson.solve.skirmish import DRAW, UNFINISHED, Skirmish
from gambeson.table.state import State

POLICIES = {
    "random": "a standing enemy at random",
    "focus": "the first standing enemy in the roster",
}


class Outlook(Seeded):
    runs: int = field(1000, "How many times to play it out.", 10, 100_000)
    pick: Literal["random", "focus"] = field(
        "random", "Targets: at random, or the first enemy still standing."
    )
    turns: int = field(100, "Turns after which it is called a draw.", 1, 1000)


@dataclass
class Forecast(Shown):
    """Each chance comes with its 95% interval."""

    game: str
    method: str
    policy: str
    runs: int
    seed: int
    sides: list[Record]  # side, win, interval
    draw: Record  # chance, interval
    length: Spread
    combatants: list[Record]  # name, side, down, interval
    assumed: list[str]
    warnings: list[str]


def forecast(
    rule_set: RuleSet, state: State, outlook: Outlook, values: Mapping[str, Any], progress: Progress | None
) -> Forecast:
    notes, shared = Notes(), tidy_block(rule_set, values)
    sided = [
        (who, read_roles(rule_set, who.name, who.block | shared, notes).fighter)
        for who in state.combatants
        if who.side
    ]
    playing = [
        (who, fighter) for who, fighter in sided if not must_end(rule_set.game, fighter.target, who.name)
    ]
    sides = list(dict.fromkeys(who.side for who, _ in playing))
    if len(sides) < 2:
        raise InputError("side", "a forecast needs two sides with someone still standing.")
    places = [sides.index(who.side) for who, _ in playing]
    skirmish = Skirmish(
        rule_set, [fighter for _, fighter in playing], places, False, outlook.pick, seed_of(outlook)
    )
    runs, winners, lengths, fallen = skirmish.tally(outlook.runs, outlook.turns, notes, progress)
    if runs < outlook.runs:
        notes.warn(f"These fights are long, so it stopped at {runs:,} runs.")
    if winners[UNFINISHED]:
        notes.warn(
            f"{winners[UNFINISHED]:,} runs had no winner after {outlook.turns} turns, and count as draws."
        )

    def chance(name: str, times: int) -> dict[str, Any]:
        return {name: times / runs, "interval": interval(times, runs)}

    policy = f"Each turn, in roster order, everyone standing makes one attack on {POLICIES[outlook.pick]}."
    return Forecast(
        rule_set.base.id,
        "simulated",
        policy + " Nobody moves, heals or reloads.",
        runs,
        seed_of(outlook),
        [Record(side=side, **chance("win", winners[place])) for place, side in enumerate(sides)],
        Record(chance("chance", winners[DRAW] + winners[UNFINISHED])),
        Spread.counted(lengths, runs),
        [
            Record(name=who.name, side=who.side, **chance("down", fallen[n]))
            for n, (who, _) in enumerate(playing)
        ],
        *notes.said(),
    )
