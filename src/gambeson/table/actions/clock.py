"""Time passing: the end of a turn, or minutes and hours."""

from collections import Counter
from dataclasses import replace

from gambeson.dice.notes import Rule, Step
from gambeson.errors import LimitError
from gambeson.inputs.fighters import blamed_on, refreshed, turn_ends
from gambeson.model.fighter import Fighter
from gambeson.table.actions import turns
from gambeson.table.durations import duration_text, read_duration
from gambeson.table.play import Play
from gambeson.table.state import Combatant

CONDITION, HIDDEN_CONDITION = Rule("Condition"), Rule("Hidden condition")

MOST_TICKS, _MOST_ALIKE = 100_000, 6


def next_turn(play: Play) -> str:
    """End the turn, run every clock, and begin the next."""
    _let_pass(play, play.game.turn_seconds)
    play.told = f"Turn {play.state.turn} begins"
    return play.told + (f": {turns.acts(play)}" if play.state.order else "")


def done(play: Play) -> str:
    """Pass to the next in the order, and after the last to the next turn."""
    state = play.state
    if not state.order:
        raise turns.no_order(play)
    finished = [state.find("who", slot.name) for slot in state.now[:1]]
    turns.end_action(play)
    following = f"Now {turns.acts(play)}" if state.now else next_turn(play)
    if (
        play.told is None
        and play.game.order
        and [who.name for who in finished] == [s.name for s in state.now]
    ):
        following += f" again ({play.game.order.label(state.now[0].initiative or 0)})"
    seen = [f"{who.name} is done" for who in finished if not who.hidden]
    play.told = ". ".join(filter(None, [*seen, play.told]))
    return ". ".join([*(f"{who.name} is done" for who in finished), following])


def wait(play: Play, time: object) -> str:
    """Let a length of time pass, such as `10m`, during which everyone rests."""
    seconds = read_duration(time, play.game.turn_seconds)
    _let_pass(play, seconds, resting=True)
    return f"Time passes: {duration_text(seconds)}"


def _folded(steps: list[Step]) -> list[Step]:
    """Of a rule that is noted turn after turn, keep only the first and the last line."""
    times, seen = Counter(step.rule for step in steps), Counter[str]()
    kept = []
    for step in steps:
        seen[step.rule] += 1
        if times[step.rule] <= _MOST_ALIKE or seen[step.rule] in (1, times[step.rule]):
            kept.append(step)
        elif seen[step.rule] == 2:
            kept.append(replace(step, text=f"and so on, {times[step.rule] - 2} more times"))
    return kept


def _let_pass(play: Play, seconds: int, resting: bool = False) -> None:
    state, dice, length = play.state, play.dice, play.game.turn_seconds
    ends = (state.seconds + seconds) // length - state.seconds // length
    while ends and state.now:
        turns.end_action(play)
    ticks = 0
    for who in state.combatants:
        first, before = len(dice.steps), play.bystander(who)
        with dice.owned(who.name), blamed_on(who.name):
            after, ticks = _run_clocks(play, before, who.initiative is not None, seconds, ends, ticks)
            if resting:
                after = Fighter(after.attacker, play.game.rest(after.target, seconds, dice))
            play.keep(who, before, after)
            _expire(play, who, state.seconds + seconds)
        if ends > 1 or (
            ends and not (who.initiative and play.game.order and play.game.order.recover_at_action)
        ):
            play.refresh_stowed(who, ends)
        dice.steps[first:] = _folded(dice.steps[first:])
    state.turn, state.seconds = state.turn + ends, state.seconds + seconds
    if ends:
        turns.open_turn(play)


def _run_clocks(
    play: Play, fighter: Fighter, has_initiative: bool, seconds: int, ends: int, ticks: int
) -> tuple[Fighter, int]:
    """A fighter after `seconds`, in which `ends` turns end; and the turns played out so far, for everyone."""
    game, dice = play.game, play.dice
    attacker, target = turn_ends(game, fighter, has_initiative and ends == 1) if ends else fighter
    for turn in range(ends):
        mark = (attacker, target, len(dice.steps))
        if turn:
            attacker, target = refreshed(game, Fighter(attacker, target))
        if game.end_turn:
            target = game.end_turn(target, dice)
        if turn and mark == (attacker, target, len(dice.steps)):
            break  # nothing more happens turn by turn
        tick = min(seconds, game.turn_seconds)
        target, seconds, ticks = game.slow_clock(target, tick, dice), seconds - tick, ticks + 1
        if ticks > MOST_TICKS:
            raise LimitError(
                "time", f"would take over {MOST_TICKS:,} turns to play out. Wait less at a time."
            )
    return Fighter(attacker, game.slow_clock(target, seconds, dice) if seconds else target), ticks


def _expire(play: Play, who: Combatant, now: int) -> None:
    over = [each for each in who.conditions if each.until is not None and each.until <= now]
    for each in over:
        play.dice.note(HIDDEN_CONDITION if each.hidden else CONDITION, "{} ends", each.text)
    who.conditions = [each for each in who.conditions if each not in over]
