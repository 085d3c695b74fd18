"""Grenades: one throw, then scatter, then a blast at whatever distance that leaves."""

from math import isqrt
from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.dice.rolls import FUMBLE
from gambeson.games.sr2.aiming import UNOPPOSED, Aim
from gambeson.games.sr2.attacker import Attacker
from gambeson.games.sr2.contest import UNROLLED, attack_test
from gambeson.games.sr2.fumbles import RULE_OF_ONE
from gambeson.games.sr2.guns import GUNS, Scatter
from gambeson.games.sr2.plan import Plan, ready, unfired
from gambeson.games.sr2.roll import Result, aftermath, suffer
from gambeson.games.sr2.strike import Shot, Strike, strike
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Defence, Target, defence_of

SCATTER = Rule("Scatter", "base", "scatter")
LANDING = Rule("Scatter", "base", "scatter")

# The scatter die goes round in steps of 60 degrees.
DIRECTIONS = ("long", "long and right", "short and right", "short", "short and left", "long and left")
TWICE_COSINE = (2, 1, -1, -2, -1, 1)


class Throw(NamedTuple):
    aim: Aim
    scatter: Scatter
    bearing: int
    shot: Shot
    defence: Defence
    rules: Switches

    def blast(self, metres: int | None, notes: Notes) -> Strike:
        """What it does from this far off, or from where it is aimed. No dodge is a clean miss."""
        shot = self.shot if metres is None else self.shot._replace(load=self.shot.load.at(metres))
        blow, test = notes.once(strike, shot, self.defence, self.rules)
        return Strike(blow, test and test._replace(style="blast"))


def plan_throw(attacker: Attacker, target: Target, rules: Switches, notes: Notes) -> Throw | Plan:
    aim, shot = notes.once(ready, attacker, rules, UNOPPOSED)
    scatter = GUNS[shot.load.gun or ""].scatter
    if aim is None or scatter is None:
        return unfired(attacker)
    return Throw(aim, scatter, attacker.kit.given.bearing or 1, shot, defence_of(target), rules)


def roll_throw(plan: Throw, dice: Dice) -> Result:
    off_aim = plan.shot.load.blast_distance
    landed = dice.run(_land, plan.aim, plan.scatter, off_aim, plan.bearing)
    if landed is None:
        return dice.then(aftermath, plan.blast(None, dice).blow, UNROLLED)
    successes, metres = landed
    hit = plan.blast(metres, dice)
    return dice.run(suffer, hit, successes)._replace(distance=metres)


def _land(aim: Aim, scatter: Scatter, off_aim: int, bearing: int, dice: Dice) -> tuple[int, int] | None:
    """The thrower's successes, and the whole metres from the grenade to the target."""
    successes = attack_test(aim.dice, aim.tn, dice, "no successes")
    if successes is None:
        return None
    if successes == FUMBLE:
        dice.note(RULE_OF_ONE, "all ones: a fumble, of the game master's choosing")
        successes = 0
    rolled = dice.total("scatter", scatter.dice)
    drift = max(0, rolled - successes * scatter.per_success)
    verdict = f"{drift} m" if drift else "on target"
    dice.note(SCATTER, "{} m, less {} for each success: {}", rolled, scatter.per_success, verdict)
    if not drift:
        return successes, off_aim
    direction = dice.total("direction", 1)
    metres = isqrt(off_aim**2 + drift**2 - off_aim * drift * TWICE_COSINE[(direction - bearing) % 6])
    dice.note(LANDING, "it goes {}, and lands {} m from the target", DIRECTIONS[direction - 1], metres)
    return successes, metres
