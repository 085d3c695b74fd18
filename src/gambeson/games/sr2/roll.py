"""The dice of one attack, from the attack test to knockdown."""

from typing import Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.games.sr2.aiming import Aim
from gambeson.games.sr2.barriers import UNMARKED, Gap
from gambeson.games.sr2.codes import BOXES, LETTERS, UNHURT, WOUNDS
from gambeson.games.sr2.contest import HIT, UNROLLED, Test, Verdict, contest
from gambeson.games.sr2.effects import Effects
from gambeson.games.sr2.fumbles import burst_gun, fumble
from gambeson.games.sr2.knockdown import PRONE, knockdown
from gambeson.games.sr2.payloads import at_once, burn_out, left_behind, poisons
from gambeson.games.sr2.plan import Plan
from gambeson.games.sr2.strike import Blow
from gambeson.games.sr2.wear import NO_LOSS, Loss, armour_loss


class Result(NamedTuple):
    outcome: str
    damage: int = 0
    physical: int = 0
    stun: int = 0
    wound: int = UNHURT
    loss: Loss = NO_LOSS
    hole: int = 0
    plate_loss: int = 0
    gap: Gap = UNMARKED
    effects: Effects | None = None
    dodged: bool = False  # the target's pool dice were used
    poisoned: bool = False
    backfire: int = 0  # boxes for the firer
    later: int = 0  # boxes from a round that burns on
    knocked: str | None = None

    @property
    def total_damage(self) -> int:
        return self.damage + self.later

    @property
    def knockdown(self) -> bool:
        return self.knocked == PRONE

    @property
    def armour_wear(self) -> int:
        return max(self.loss)


def roll(plan: Plan, dice: Dice) -> Result:
    aim, (blow, test, knock), parry = plan
    if aim is None or aim.bursts_gun:
        return Result(blow.outcome, backfire=burst_gun(aim, dice) if aim else 0)
    if not (dice.wants("knockdown") or dice.wants("total_damage")):
        return dice.then(_attack, aim, parry, test, blow)

    result = dice.run(_attack, aim, parry, test, blow)
    later, knocked = 0, None
    if knock and knock.follows(result.outcome, result.wound) and dice.wants("knockdown"):
        knocked = dice.run(knockdown, knock, result.wound)
    if result.effects and result.effects.burns and (payload := blow.payload):
        code, turns, _ = result.effects.burns[0]
        later = dice.ahead("total_damage", burn_out, code, turns, payload.body, payload.eats_body)
    return Result._make((*result[:-2], later, knocked)) if later or knocked else result


def _attack(aim: Aim, parry: tuple[int, int] | None, test: Test | None, blow: Blow, dice: Dice) -> Result:
    verdict = dice.run(contest, aim.dice, aim.tn, parry, test)
    if verdict[0] == "fumble":
        return dice.then(_fumble, aim)
    return dice.then(_follow_through, blow, verdict, test is not None and test.dodge > 0)


def _fumble(aim: Aim, dice: Dice) -> Result:
    outcome, backfire = fumble(aim, dice)
    return Result(outcome, backfire=backfire)


def _follow_through(blow: Blow, verdict: Verdict, dodges: bool, dice: Dice) -> Result:
    outcome, gap, plate_loss, wear, payload, stuns = blow
    ended, wound, over, past_deadly = verdict
    if ended not in (HIT, UNROLLED):
        # Even a miss has gone through whatever stood in the way.
        return Result(ended, gap=gap, dodged=ended == "clean miss")
    open_ended = ended == UNROLLED and outcome == "soaked"
    boxes = BOXES[wound] + over
    physical, stun = (0, boxes) if stuns else (boxes, 0)
    loss = armour_loss(wear, wound, past_deadly, dice) if wear else NO_LOSS
    effects, poisoned = None, False
    if payload and not open_ended:
        physical += at_once(payload, wound, dice)
        if not stuns:
            effects, poisoned = left_behind(payload, wound, dice), poisons(payload, wound)
    return Result(
        HIT if open_ended else "wounded" if physical or stun else outcome,
        loss[0] if outcome == "damaged" else physical + stun,
        physical,
        stun,
        wound,
        loss,
        wear.hole if wear else 0,
        plate_loss,
        gap,
        effects,
        dodges and not open_ended,
        poisoned,
    )


def report(plan: Plan, result: Result) -> dict[str, Any]:
    test = plan.strike.test
    found: dict[str, Any] = {
        "resists": f"{test.tn}{LETTERS[test.level]}" if test else None,
        "resist_dice": test.dice + test.dodge if test and test.dice is not None else None,
        "wound": WOUNDS[result.wound] if result.wound else None,
        "physical": result.physical,
        "stun": result.stun,
        "knockdown": result.knocked,
    }
    if result.outcome == HIT:  # the input stops short of the dice that would say
        found.update(damage=None, physical=None, stun=None)
    return found
