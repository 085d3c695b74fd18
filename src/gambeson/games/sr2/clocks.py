"""What time does: burning rounds each turn, overflow by the minute, mercury by the hour."""

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.codes import TRACK
from gambeson.games.sr2.effects import Effects, tidy
from gambeson.games.sr2.fields import MOST_BOXES
from gambeson.games.sr2.ignite import against_fire, fire_turn
from gambeson.games.sr2.payloads import BURNING, MERCURY, endure
from gambeson.games.sr2.target import Target
from gambeson.games.sr2.worn import worn_down
from gambeson.games.sr2.wounds import bleeds, dead, tell_boxes

EATS_BODY = Rule("Burning", "assumed", "burn_eats_body", "the article gives no rate, so Body burns 1 a turn")
OVERFLOW = Rule("Overflow", "base")

SECONDS_A_BOX = 600


def end_turn(target: Target, dice: Dice) -> Target:
    effects = target.effects
    if not (effects and (effects.burns or effects.fire)):
        return target
    build, armour, physical, body_lost = target.build, target.armour, target.physical, target.body_lost
    for code, turns, in_armour in effects.burns:
        body = (build.body or 0) - body_lost
        physical += dice.run(endure, BURNING, "burn", code.power, code.level, body - build.dermal)
        if in_armour and armour.ballistic:
            armour = worn_down(armour, 1, 1)
            dice.note(BURNING, "the armour burns down to {}", armour.ballistic)
        if build.rules.burn_eats_body and not build.alive and body:
            body_lost += 1
            dice.note(EATS_BODY, "the Body burns down to {}", body - 1)
        if turns == 1:
            dice.note(BURNING, "the round burns out")
    fire = effects.fire
    if fire:
        boxes, fire = fire_turn(fire, build.body or 0, against_fire(armour.impact, build.rules), dice)
        physical += boxes
    burns = tuple(burn._replace(turns=burn.turns - 1) for burn in effects.burns if burn.turns > 1)
    after = target._replace(
        armour=armour,
        physical=min(MOST_BOXES, physical),
        effects=tidy(effects._replace(burns=burns, fire=fire)),
        body_lost=body_lost,
    )
    dice.explain(tell_boxes, target, after)
    return after


def slow_clock(target: Target, seconds: int, notes: Notes) -> Target:
    if dead(target):
        return target
    effects = target.effects or Effects()
    if bleeds(target):
        lived = min(seconds, effects.mercury or seconds)
        boxes, rest = divmod(effects.bleeding + lived, SECONDS_A_BOX)
        overflow = target.build.overflow
        most = TRACK + overflow + 1 if overflow else MOST_BOXES
        before, target = target, target._replace(physical=min(most, target.physical + boxes))
        effects = effects._replace(bleeding=0 if dead(target) else rest)
        if boxes:
            notes.note(OVERFLOW, "untreated, a box every 10 minutes")
            tell_boxes(before, target, notes)
    if effects.mercury and not dead(target):
        left = max(0, effects.mercury - seconds)
        effects = effects._replace(mercury=left, dead=not left)
        if not left:
            notes.note(MERCURY, "the poison was not treated in time: dead")
    return target._replace(effects=tidy(effects))
