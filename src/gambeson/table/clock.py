"""Time passing: the end of a turn, or minutes and hours."""

import re
from collections import Counter
from dataclasses import replace

from gambeson.dice.notes import Step
from gambeson.errors import InputError, LimitError
from gambeson.inputs.fighters import refreshed
from gambeson.model.game import Fighter
from gambeson.names import counted, quoted
from gambeson.table.play import Play

LONGEST_WAIT = 365 * 86_400
MOST_TICKS, _MOST_ALIKE = 100_000, 6

_UNITS = {"days": 86_400, "hours": 3600, "hrs": 3600, "minutes": 60, "mins": 60, "seconds": 1, "secs": 1}
_SPAN = re.compile(r"(\d{1,9})\s*([a-z]+)[\s,]*", re.ASCII)


def read_duration(text: object, turn: int) -> int:
    """`10m`, `2 hours`, `1h 30m` or `5 turns`, in seconds."""
    tidy, units = str(text).strip().lower(), _UNITS | {"turns": turn, "rounds": turn}
    spans = [
        (int(number), next((size for name, size in units.items() if name.startswith(unit)), 0))
        for number, unit in _SPAN.findall(tidy)
    ]
    seconds = sum(number * size for number, size in spans)
    if _SPAN.sub("", tidy) or not seconds or not all(size for _, size in spans):
        raise InputError(
            "time", f"{quoted(text)} is not a length of time. Write it like 5 turns, 10m or 2h 30m."
        )
    if seconds > LONGEST_WAIT:
        raise LimitError("time", "is longer than the limit of 365 days.")
    return seconds


def duration_text(seconds: int) -> str:
    parts = []
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        number, seconds = divmod(seconds, size)
        parts += [counted(number, unit)] if number else []
    return " ".join(parts)


def next_turn(play: Play) -> str:
    _let_pass(play, play.game.turn_seconds)
    return f"Turn {play.state.turn} begins"


def wait(play: Play, time: object) -> str:
    seconds = read_duration(time, play.game.turn_seconds)
    _let_pass(play, seconds)
    return f"Time passes: {duration_text(seconds)}"


def _folded(steps: list[Step]) -> list[Step]:
    """Of a rule that speaks turn after turn, only the first and the last line."""
    times, seen = Counter(step.rule for step in steps), Counter[str]()
    kept = []
    for step in steps:
        seen[step.rule] += 1
        if times[step.rule] <= _MOST_ALIKE or seen[step.rule] in (1, times[step.rule]):
            kept.append(step)
        elif seen[step.rule] == 2:
            kept.append(replace(step, text=f"and so on, {times[step.rule] - 2} more times"))
    return kept


def _let_pass(play: Play, seconds: int) -> None:
    game, dice, state = play.game, play.dice, play.state
    turns = (state.seconds + seconds) // game.turn_seconds - state.seconds // game.turn_seconds
    ticks = 0
    for who in state.combatants:
        dice.shot, first = who.name, len(dice.steps)
        before = play.fighter(who)
        attacker, target = refreshed(game, before) if turns else before
        left = seconds
        for turn in range(turns):
            mark = (attacker, target, len(dice.steps))
            if turn:
                attacker, target = refreshed(game, Fighter(attacker, target))
            if game.end_turn:
                target = game.end_turn(target, dice)
            if turn and mark == (attacker, target, len(dice.steps)):
                break  # nothing more happens turn by turn
            tick = min(left, game.turn_seconds)
            target, left, ticks = game.slow_clock(target, tick, dice), left - tick, ticks + 1
            if ticks > MOST_TICKS:
                raise LimitError(
                    "time", f"would take over {MOST_TICKS:,} turns to play out. Wait less at a time."
                )
        if left:
            target = game.slow_clock(target, left, dice)
        play.keep(who, before, Fighter(attacker, target))
        dice.steps[first:] = _folded(dice.steps[first:])
    dice.shot = ""
    state.turn, state.seconds = state.turn + turns, state.seconds + seconds
