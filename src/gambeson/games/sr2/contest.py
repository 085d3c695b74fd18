"""The attacker's successes against the target's, and the wound that they stage to."""

from typing import Literal, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.dice.rolls import FUMBLE
from gambeson.games.sr2.codes import DEADLY, LETTERS, UNHURT, WOUNDS

ATTACK = Rule("Attack", "base")
DODGE = Rule("Combat Pool", "base")
RESISTANCE = Rule("Resistance", "base")
STAGING = Rule("Staging", "base")
OVER_DAMAGE = Rule("Over-damage", "base", "over_damage")

ROLLED = "{:die/dice} at TN {}: {:success/successes}"
HIT = "hit"


class Test(NamedTuple):
    """A damage resistance test."""

    style: Literal["ranged", "blast", "melee", "full defence", "spell", "spell at a vehicle"]
    tn: int
    level: int
    dice: int | None
    dodge: int = 0
    over_damage: bool = False
    counts_pairs: bool = False  # whether the attacker's successes past Deadly strip armour


class Verdict(NamedTuple):
    """How the two sides' tests came out."""

    ended: str
    wound: int = UNHURT
    over_damage: int = 0  # boxes
    past_deadly: int = 0  # the attacker's own pairs of successes beyond a Deadly wound
    dodged: bool = False  # the target's pool dice were used


MISS, FUMBLED, UNRESISTED = Verdict("miss"), Verdict("fumble"), Verdict(HIT)
CLEAN_MISS = Verdict("clean miss", dodged=True)
UNROLLED = Verdict("unrolled")  # the input stops short of the dice


def contest(count: int | None, tn: int, test: Test | None, dice: Dice) -> Verdict:
    successes = attack_test(count, tn, dice)
    if successes is None:
        return UNROLLED
    if successes <= 0:
        return FUMBLED if successes == FUMBLE else MISS
    return dice.then(resist, successes, test)


def attack_test(count: int | None, tn: int, dice: Dice, failure: str = "a miss") -> int | None:
    """The attacker's successes, or FUMBLE. None with no skill and no typed roll."""
    if count is not None:
        successes = dice.successes("attack", count, tn, True)
        dice.note(
            ATTACK,
            ROLLED if successes > 0 else "{:die/dice} at TN {}: {}",
            count,
            tn,
            successes if successes > 0 else failure,
        )
        return successes
    called = dice.called("attack")
    if called is None:
        dice.needs("skill", "give the attacker's skill, or the attack roll, to go on from a plain hit")
    else:
        dice.note(ATTACK, "{:success/successes}" if called > 0 else failure, called)
    return called


def resist(successes: int, test: Test | None, dice: Dice) -> Verdict:
    """The target rolls its pool dice, and then its Body."""
    if test is None:
        return UNRESISTED
    if test.dice is None:
        dice.needs("body", "give the target's Body to roll its resistance")
        return UNROLLED
    if test.dodge:
        saved = dice.run(_dodge_and_resist, min(successes, test.dodge), test)
        if saved is None:
            return CLEAN_MISS
    else:
        saved = _body_test(test, dice)

    level = _STAGING[test.style](test.level, successes, saved, dice)
    over = level - DEADLY if test.over_damage and level > DEADLY else 0
    if over:
        dice.note(OVER_DAMAGE, "{:box/boxes} more", over)
    pairs = max(0, test.level + successes // 2 - DEADLY) if test.counts_pairs else 0
    return Verdict(HIT, _wound(level), over, pairs, test.dodge > 0)


def _dodge_and_resist(to_beat: int, test: Test, dice: Dice) -> int | None:
    """The successes of both tests. None for a clean miss, when the pool dice alone beat the attack."""
    dodged = dice.successes("dodge", test.dodge, test.tn)
    clean = dodged > to_beat and test.style in ("ranged", "full defence")
    text = ROLLED + ", more than the attack: a clean miss" if clean else ROLLED
    dice.note(DODGE, text, test.dodge, test.tn, dodged)
    return None if clean else dodged + _body_test(test, dice)


def _body_test(test: Test, dice: Dice) -> int:
    resisted = dice.successes("resist", test.dice or 0, test.tn)
    dice.note(RESISTANCE, ROLLED, test.dice, test.tn, resisted)
    return resisted


def _wound(level: int) -> int:
    return UNHURT if level < UNHURT else DEADLY if level > DEADLY else level


def _stage_by_net(level: int, successes: int, saved: int, notes: Notes) -> int:
    """The level that the net successes stage to, which may be past Deadly."""
    net = successes - saved
    staged = level + (net // 2 if net > 0 else -(-net // 2))
    text = "{} - {} = {} net, a level for every 2: {} gives {}"
    notes.note(STAGING, text, successes, saved, net, LETTERS[level], WOUNDS[_wound(staged)])
    return staged


def _stage_in_turn(level: int, successes: int, saved: int, notes: Notes) -> int:
    """In melee each side stages on its own, the attacker first."""
    raised = min(DEADLY, level + successes // 2)
    wound = _wound(raised - saved // 2)
    text = "{} net takes {} to {}; {} resisting leaves {}"
    notes.note(STAGING, text, successes, LETTERS[level], LETTERS[raised], saved, WOUNDS[wound])
    return level + successes // 2 - saved // 2 if wound == DEADLY else wound


def _stage_spell(level: int, successes: int, saved: int, notes: Notes) -> int:
    if successes >= saved:
        return _stage_by_net(level, successes, saved, notes)
    notes.note(STAGING, "{} against {}: the target has more, so the spell fails", successes, saved)
    return UNHURT


def _stage_spell_at_vehicle(level: int, successes: int, saved: int, notes: Notes) -> int:
    if successes > saved:
        return _stage_by_net(level, successes, saved, notes)
    notes.note(STAGING, "{} against {}: the caster needs more, so the spell fails", successes, saved)
    return UNHURT


_STAGING = {
    "ranged": _stage_by_net,
    "blast": _stage_by_net,
    "melee": _stage_in_turn,
    "full defence": _stage_in_turn,
    "spell": _stage_spell,
    "spell at a vehicle": _stage_spell_at_vehicle,
}
