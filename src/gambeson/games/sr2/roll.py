"""The dice of one attack, from the attack test to knockdown."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.games.sr2.aiming import Aim
from gambeson.games.sr2.barriers import UNMARKED, Gap
from gambeson.games.sr2.codes import BOXES, LETTERS, UNHURT, WOUNDS, Code
from gambeson.games.sr2.contest import FUMBLED, HIT, UNROLLED, Verdict, contest, resist
from gambeson.games.sr2.effects import Effects
from gambeson.games.sr2.fumbles import burst_gun, fumble
from gambeson.games.sr2.knockdown import PRONE, knockdown
from gambeson.games.sr2.payloads import Payload, at_once, burn_out, left_behind, poisons
from gambeson.games.sr2.plan import Plan
from gambeson.games.sr2.strike import Blow, Strike
from gambeson.games.sr2.wear import NO_LOSS, Loss, armour_loss


class Hurt(NamedTuple):
    """What the attacker suffers: a misfire, Drain, or the blow of a defender who wins a melee."""

    physical: int = 0
    stun: int = 0
    loss: Loss = NO_LOSS
    plate_loss: int = 0
    prone: bool = False


UNHARMED = Hurt()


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
    knocked: str | None = None
    hurt: Hurt = UNHARMED
    parry_pool: int = 0  # pool dice that the target parried with
    distance: int | None = None  # metres from a grenade to the target

    @property
    def attacker_damage(self) -> int:
        return self.hurt.physical + self.hurt.stun

    @property
    def knockdown(self) -> bool:
        return self.knocked == PRONE

    @property
    def armour_wear(self) -> int:
        return max(self.loss)


def roll_shot(plan: Plan, dice: Dice) -> Result:
    aim, (blow, test) = plan
    if aim is None or aim.bursts_gun:
        return Result(blow.outcome, hurt=Hurt(burst_gun(aim, dice) if aim else 0))
    verdict = dice.run(contest, aim.dice, aim.tn, test)
    if verdict == FUMBLED:
        return dice.then(fumbled, aim)
    return dice.then(aftermath, blow, verdict)


def suffer(strike: Strike, successes: int, dice: Dice) -> Result:
    """All that follows an attack test with this many successes."""
    return dice.then(aftermath, strike.blow, dice.run(resist, successes, strike.test))


def fumbled(aim: Aim, dice: Dice) -> Result:
    outcome, backfire = fumble(aim, dice)
    return Result(outcome, hurt=Hurt(backfire))


def aftermath(blow: Blow, verdict: Verdict, dice: Dice) -> Result:
    """The wound, then the armour's wear, what the round does inside, and knockdown."""
    if verdict.ended != HIT and verdict != UNROLLED:
        # Even a miss has gone through whatever stood in the way.
        return Result(verdict.ended, gap=blow.gap, dodged=verdict.dodged)
    wound, wear, payload = verdict.wound, blow.wear, blow.payload
    loss = armour_loss(wear, wound, verdict.past_deadly, dice) if wear else NO_LOSS
    if verdict == UNROLLED and blow.outcome == "soaked":
        return Result(HIT, loss=loss, hole=wear.hole if wear else 0, plate_loss=blow.plate_loss, gap=blow.gap)

    boxes = BOXES[wound] + verdict.over_damage
    physical, stun = (0, boxes) if blow.stun else (boxes, 0)
    effects, poisoned = None, False
    if payload:
        physical += at_once(payload, wound, dice)
        if not blow.stun:
            effects, poisoned = left_behind(payload, wound, dice), poisons(payload, wound)
    outcome = "wounded" if physical or stun else blow.outcome
    falls = blow.knock if blow.knock and blow.knock.follows(outcome, wound) else None
    return Result(
        outcome,
        damage=loss[0] if outcome == "damaged" else physical + stun,  # a barrier's damage is the rating lost
        physical=physical,
        stun=stun,
        wound=wound,
        loss=loss,
        hole=wear.hole if wear else 0,
        plate_loss=blow.plate_loss,
        gap=blow.gap,
        effects=effects,
        dodged=verdict.dodged,
        poisoned=poisoned,
        knocked=dice.run(knockdown, falls, wound) if falls else None,
    )


def total_damage(strike: Strike, result: Result, dice: Dice) -> int:
    """The boxes marked at once, and those from a round that is left to burn out."""
    if not (result.effects and result.effects.burns and (payload := strike.blow.payload)):
        return result.damage
    code, turns, _ = result.effects.burns[0]
    return dice.then(_with_burning, result.damage, code, turns, payload)


def _with_burning(boxes: int, code: Code, turns: int, payload: Payload, dice: Dice) -> int:
    return boxes + dice.run(burn_out, code, turns, payload.body, payload.eats_body)


def report(strike: Strike, result: Result) -> dict[str, object]:
    test = strike.test
    found: dict[str, object] = {
        "resists": f"{test.tn}{LETTERS[test.level]}" if test else None,
        "resist_dice": test.dice + test.dodge if test and test.dice is not None else None,
        "wound": WOUNDS[result.wound] if result.wound else None,
        "physical": result.physical,
        "stun": result.stun,
        "knockdown": result.knocked,
    }
    if result.distance is not None:
        found["distance"] = result.distance
    if result.attacker_damage:
        found["attacker_damage"] = result.attacker_damage
    if result.outcome == HIT:  # the input stops short of the dice that would say
        found.update(damage=None, physical=None, stun=None)
    return found
