"""A fight played to its end through the tracker's own actions, with a die for every roll."""

from collections import Counter
from random import Random

from gambeson.dice.roller import Roller
from gambeson.table.actions import attacking, clock, joining, turns
from gambeson.table.play import Play
from gambeson.table.rolling import TableDice
from gambeson.table.roster import open_rosters
from gambeson.table.state import State


def played(rule_set, roster, runs, most_turns=100):
    """How often each side won (None for a draw), and the length of each fight."""
    winners, lengths, luck = Counter(), [], Random(5)
    for run in range(runs):
        play = Play(rule_set, State([], run), TableDice(Roller(run)))
        joining.join_rosters(play, open_rosters(roster))
        turns.open_turn(play)
        length = _fight(play, luck, most_turns)
        sides = {who.side for who in _standing(play)}
        winners[sides.pop() if len(sides) == 1 else None] += 1
        lengths.append(length)
    return winners, lengths


def _standing(play):
    return [who for who in play.state.combatants if not play.down(who)]


def _over(play):
    return len({who.side for who in _standing(play)}) < 2


def _fight(play, luck, most_turns):
    state = play.state
    for turn in range(1, most_turns + 1):
        for who in [] if state.order else state.combatants:
            _phase(play, [who], luck)
        while state.now and not _over(play):
            phase = state.now[0].phase
            _phase(play, [state.find("who", slot.name) for slot in state.now], luck)
            while state.now and state.now[0].phase == phase:
                turns.end_action(play)
        if not _over(play) and turn < most_turns:
            clock.next_turn(play)
        if _over(play):
            break
    return turn


def _phase(play, actors, luck):
    """The tracker takes one attack at a time, so the tests avoid ties that would be played at once."""
    for who in actors:
        enemies = [each for each in _standing(play) if each.side != who.side]
        attacker = play.fighter(who).attacker
        if not enemies or attacker is None:
            continue
        target = luck.choice(enemies)
        for _ in range(play.game.combat.attacks(attacker, play.rule_set.rules) if who.initiative else 1):
            if not (play.down(who) or play.down(target)):
                attacking.attack(play, who.name, target.name, {})
