"""The dice of one attack, from the attack test to knockdown."""

from typing import Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.games.sr2.codes import BOXES, LETTERS, UNHURT, WOUNDS
from gambeson.games.sr2.contest import HIT, UNROLLED, contest
from gambeson.games.sr2.effects import Effects
from gambeson.games.sr2.fumbles import burst_gun, fumble
from gambeson.games.sr2.knockdown import PRONE, knockdown
from gambeson.games.sr2.payloads import at_once, burn_out, left_behind, poisons
from gambeson.games.sr2.plan import Plan, Strike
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
    through_loss: int = 0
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
    aim, strike, parry = plan
    if aim is None:
        return Result(strike.outcome)
    if aim.bursts_gun:
        return Result(strike.outcome, backfire=burst_gun(aim, dice))
    verdict, wound, over, past_deadly = dice.run(contest, aim.dice, aim.tn, parry, strike.test)
    if verdict == "fumble":
        outcome, backfire = dice.run(fumble, aim)
        return Result(outcome, backfire=backfire)
    if verdict not in (HIT, UNROLLED):
        # Even a miss has gone through whatever stood in the way.
        return Result(verdict, through_loss=strike.through_loss, dodged=verdict == "clean miss")

    result = dice.run(_hit, strike._replace(knock=None), verdict == HIT, wound, over, past_deadly)
    later, knocked = 0, None
    if result.effects and result.effects.burns and (payload := strike.payload):
        code, turns, _ = result.effects.burns[0]
        later = dice.ahead("total_damage", burn_out, code, turns, payload.body, payload.eats_body)
    knock = strike.knock
    if knock and verdict == HIT and (wound or knock.unhurt_too) and dice.wants("knockdown"):
        knocked = dice.run(knockdown, knock, wound)
    return Result(*result[:-2], later, knocked) if later or knocked else result


def _hit(strike: Strike, rolled: bool, wound: int, over: int, past_deadly: int, dice: Dice) -> Result:
    outcome, test, stuns, wear, payload, _, through_loss, plate_loss = strike
    boxes = BOXES[wound] + over
    physical, stun = (0, boxes) if stuns else (boxes, 0)
    loss = armour_loss(wear, wound, past_deadly, dice) if wear else NO_LOSS
    effects, poisoned = None, False
    if payload and (rolled or test is None):
        physical += at_once(payload, wound, dice)
        if not stuns:
            effects, poisoned = left_behind(payload, wound, dice), poisons(payload, wound)
    damage = loss[0] if outcome == "damaged" else physical + stun
    if test and not rolled:
        outcome = HIT
    elif physical or stun:
        outcome = "wounded"
    return Result(
        outcome or "soaked",
        damage,
        physical,
        stun,
        wound,
        loss,
        wear.hole if wear else 0,
        plate_loss,
        through_loss,
        effects,
        rolled and test is not None and test.dodge > 0,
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
