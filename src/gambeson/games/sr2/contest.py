"""The attacker's successes against the target's, and the wound that they stage to."""

from typing import Literal, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.dice.rolls import FUMBLE
from gambeson.games.sr2.codes import DEADLY, LETTERS, UNHURT, WOUNDS

ATTACK = Rule("Attack", "base")
PARRY = Rule("Parry", "base")
DODGE = Rule("Combat Pool", "base")
RESISTANCE = Rule("Resistance", "base")
STAGING = Rule("Staging", "base")
OVER_DAMAGE = Rule("Over-damage", "base", "over_damage")

ROLLED = "{:die/dice} at TN {}: {:success/successes}"


class Test(NamedTuple):
    """A damage resistance test."""

    style: Literal["ranged", "melee", "spell"]
    tn: int
    level: int
    dice: int | None
    dodge: int = 0
    over_damage: bool = False
    counts_pairs: bool = False  # whether the attacker's successes past Deadly strip armour


# How it ended, the wound, boxes of over-damage, and the attacker's own pairs of successes past Deadly.
Verdict = tuple[str, int, int, int]

HIT, UNROLLED = "hit", "unrolled"


def contest(
    count: int | None, tn: int, parry: tuple[int, int] | None, test: Test | None, dice: Dice
) -> Verdict:
    if count is not None:
        successes = dice.successes("attack", count, tn, True)
        dice.note(ATTACK, ROLLED if successes > 0 else "{:die/dice} at TN {}: a miss", count, tn, successes)
    elif (called := dice.called("attack")) is not None:
        successes = called
        dice.note(ATTACK, "{:success/successes}" if successes > 0 else "a miss", successes)
    else:
        dice.needs("skill", "give the attacker's skill, or the attack roll, to go on from a plain hit")
        return UNROLLED, UNHURT, 0, 0
    if successes <= 0:
        return "fumble" if successes == FUMBLE else "miss", UNHURT, 0, 0
    if parry:
        parried = dice.successes("parry", *parry)
        dice.note(PARRY, ROLLED + (", so the defender wins" if parried > successes else ""), *parry, parried)
        if parried > successes:
            return "parried", UNHURT, 0, 0
        successes -= parried
    return dice.then(resist, successes, test) if test else (HIT, UNHURT, 0, 0)


def resist(successes: int, test: Test, dice: Dice) -> Verdict:
    style, tn, level, count, dodge, over_damage, counts_pairs = test
    if count is None:
        dice.needs("body", "give the target's body to roll its resistance")
        return UNROLLED, UNHURT, 0, 0
    saved = 0
    if dodge:
        saved = dice.successes("dodge", dodge, tn)
        clean = saved > successes and style == "ranged"
        dice.note(DODGE, ROLLED + (", more than the attack: a clean miss" if clean else ""), dodge, tn, saved)
        if clean:
            return "clean miss", UNHURT, 0, 0
    resisted = dice.successes("resist", count, tn)
    dice.note(RESISTANCE, ROLLED, count, tn, resisted)
    saved += resisted

    if style == "melee":
        # In melee each side stages on its own, the attacker first.
        raised = min(DEADLY, level + successes // 2)
        wound = max(UNHURT, raised - saved // 2)
        text = "{} net takes {} to {}; {} resisting leaves {}"
        dice.note(STAGING, text, successes, LETTERS[level], LETTERS[raised], saved, WOUNDS[wound])
        staged = level + successes // 2 - saved // 2 if wound == DEADLY else wound
    elif style == "spell" and successes <= saved:
        dice.note(STAGING, "{} against {}: the caster needs more, so the spell fails", successes, saved)
        return HIT, UNHURT, 0, 0
    else:
        net = successes - saved
        staged = level + (net // 2 if net > 0 else -(-net // 2))
        wound = UNHURT if staged < UNHURT else DEADLY if staged > DEADLY else staged
        text = "{} - {} = {} net, a level for every 2: {} gives {}"
        dice.note(STAGING, text, successes, saved, net, LETTERS[level], WOUNDS[wound])

    over = staged - DEADLY if over_damage and staged > DEADLY else 0
    if over:
        dice.note(OVER_DAMAGE, "{:box/boxes} more", over)
    return HIT, wound, over, max(0, level + successes // 2 - DEADLY) if counts_pairs else 0
