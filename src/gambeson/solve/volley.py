"""A volley, as every solver sees it: many dice, whose hits land in order."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from gambeson.dice.dice import Dice
from gambeson.dice.pinned import Pinned
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Typed
from gambeson.model.answers import Effect
from gambeson.model.game import Game
from gambeson.model.volley import REROLL, UNROLLED, Blow, Shot, Volley
from gambeson.solve.attack import Attack, Landings, Resolved

if TYPE_CHECKING:
    from gambeson.solve.exact import Exact


class VolleyAttack(Attack):
    def prepare(self, typed: Typed) -> None:
        typed.split_rerolls(REROLL)

    def resolve(self, game: Game, plan: Volley, attacker: Any, target: Any, dice: Dice) -> Resolved:
        effect, boxes = _fire(game, plan, target.boxes, dice)
        # Not through dice.run: listing every set of lost systems costs more than rolling for them.
        target = game.after_volley(target._replace(boxes=boxes), dice)
        return Resolved(effect, game.fire(attacker, UNROLLED, dice), target)

    def pinned(self, exact: "Exact", plan: Volley, typed: Typed) -> Volley:
        """The blows that the typed dice dealt, and the dice still to roll."""
        self.prepare(typed)
        shots: list[Shot] = []
        places: dict[str, int] = {}
        for name, die, count in plan.shots:
            pending = [die] * count
            while pending:
                item = pending.pop()
                if not isinstance(item, Blow):
                    dice = Pinned(exact.skips, typed, name, places)
                    chances = exact.recorded(dice.walk(exact.game.roll, (item,)))
                    if len(chances) == 1:
                        places = dice.places()
                        pending += chances[0][0][::-1]
                        continue
                if shots and shots[-1][:2] == (name, item):
                    shots[-1] = Shot(name, item, shots[-1].count + 1)
                else:
                    shots.append(Shot(name, item, 1))
        return Volley(tuple(shots))

    def effects(self, exact: "Exact", plan: Volley, typed: Typed | None) -> Chances:
        from gambeson.solve.totals import volley_totals

        totals = volley_totals(exact.game.roll, plan)
        exact.notes.add_remarks(totals.remarks)
        exact.omitted = max(exact.omitted, totals.omitted)
        return tuple([(Effect("", damage), p) for damage, p in enumerate(totals.chances.tolist()) if p])

    def means(self, exact: "Exact", measure: str) -> Callable[[Volley], float]:
        """Means add, so a volley needs only the mean of each kind of die."""

        @cache
        def of_die(die: Any) -> float:
            effects = self.effects(exact, Volley((Shot("", die, 1),)), None)
            return sum([effect.damage * p for effect, p in effects], 0.0)

        return lambda plan: sum([count * of_die(die) for _, die, count in plan.shots], 0.0)

    def landings(
        self, exact: "Exact", plan: Volley, attacker: Any, target: Any, typed: Typed | None
    ) -> Landings:
        attacker = exact.game.fire(attacker, UNROLLED, exact.notes)
        found = [
            ((attacker, after), chance * p)
            for boxes, chance in exact.boxes.after(plan, target.boxes)
            for after, p in exact.step(exact.game.after_volley, target._replace(boxes=boxes), typed=typed)
        ]
        exact.work += 3 * len(found)
        return found


def _fire(game: Game, volley: Volley, boxes: Any, dice: Dice) -> tuple[Effect, Any]:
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
