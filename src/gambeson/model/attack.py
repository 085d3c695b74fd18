"""One attack from plan to landing, with whatever dice are given."""

from typing import Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.model.answers import Effect
from gambeson.model.game import Game
from gambeson.model.volley import UNROLLED, Blow, Volley


class Resolved(NamedTuple):
    effect: Any
    attacker: Any
    target: Any


def resolve(game: Game, plan: Any, attacker: Any, target: Any, dice: Dice) -> Resolved:
    if isinstance(plan, Volley):
        effect, boxes = _fire_volley(game, plan, target.boxes, dice)
        # Not through dice.run: listing every set of lost systems costs more than rolling for them.
        target = game.after_volley(target._replace(boxes=boxes), dice)
        return Resolved(effect, game.fire(attacker, UNROLLED, dice), target)
    effect = dice.run(game.roll, plan)
    target = game.land(target, effect, dice)
    return Resolved(effect, game.fire(attacker, effect, dice), target)


def _fire_volley(game: Game, volley: Volley, boxes: Any, dice: Dice) -> tuple[Effect, Any]:
    damage, outcome = 0, "miss" if volley.shots else "no shot"
    for dice.shot, plan, count in volley.shots:
        pending = [plan] * count
        while pending:
            item = pending.pop()
            if isinstance(item, Blow):
                damage, outcome = damage + item.damage, "bounced"
                boxes = game.land(boxes, item, dice)
            else:
                pending += dice.run(game.roll, item)[::-1]
    dice.shot = ""
    return Effect("damaged" if damage else outcome, damage), boxes
