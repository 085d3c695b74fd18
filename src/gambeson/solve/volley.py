"""A volley, as every solver sees it: many dice, whose hits land in order."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import TooMany
from gambeson.dice.pinned import Pinned
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Typed
from gambeson.model.answers import Effect
from gambeson.model.game import Game
from gambeson.model.volley import REROLL, UNROLLED, Blow, Shot, Volley
from gambeson.solve.attack import Attack, Landings, Resolved

if TYPE_CHECKING:
    from gambeson.solve.exact import Exact

MOST_LANDINGS = 100_000

Results = tuple[Any, ...]  # blows and further dice


class VolleyAttack(Attack):
    def prepare(self, typed: Typed) -> None:
        typed.split_rerolls(REROLL)

    def resolve(self, game: Game, plan: Volley, attacker: Any, target: Any, dice: Dice) -> Resolved:
        effect, boxes = _fire(game, plan, target.boxes, dice)
        fired = game.fire(attacker, UNROLLED, dice)
        fired, target = game.settle(attacker, fired, target._replace(boxes=boxes))
        # Not through dice.run: listing every set of lost systems costs more than rolling for them.
        return Resolved(effect, fired, game.after_volley(target, dice))

    def pinned(self, exact: "Exact", plan: Volley, typed: Typed) -> Volley:
        """The blows that the typed dice dealt, and the dice still to roll."""
        self.prepare(typed)
        shots: list[Shot] = []
        places: dict[str, int] = {}

        def roll_if_typed(name: str, die: Any) -> Results | None:
            nonlocal places
            dice = Pinned(exact.skips, typed, name, places)
            chances = exact.recorded(dice.walk(exact.game.roll, (die,)))
            if len(chances) > 1:
                return None
            places = dice.places()
            return chances[0][0]  # type: ignore[no-any-return]

        for name, die, count in plan.shots:
            for item in _played([die] * count, partial(roll_if_typed, name)):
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
        game, found = exact.game, []
        fired = game.fire(attacker, UNROLLED, exact.notes)
        for boxes, chance in exact.boxes.after(plan, target.boxes):
            settled, struck = game.settle(attacker, fired, target._replace(boxes=boxes))
            checked = exact.step(game.after_volley, struck, typed=typed)
            found += [((settled, after), chance * p) for after, p in checked]
            if len(found) > MOST_LANDINGS:
                raise TooMany
        exact.work += 3 * len(found)
        return found


def _fire(game: Game, volley: Volley, boxes: Any, dice: Dice) -> tuple[Effect, Any]:
    damage, outcome, roll = 0, "miss" if volley.shots else "no shot", partial(dice.run, game.roll)
    for dice.shot, plan, count in volley.shots:
        for blow in _played([plan] * count, roll):
            damage, outcome = damage + blow.damage, "bounced"
            boxes = game.land(boxes, blow, dice)
    dice.shot = ""
    return Effect("damaged" if damage else outcome, damage), boxes


def _played(items: Sequence[Any], roll: Callable[[Any], Results | None]) -> Iterator[Any]:
    """The blows that some dice come to, in the order that they land, with any die that `roll` leaves."""
    pending = [(item, isinstance(item, Blow)) for item in reversed(items)]
    while pending:
        item, done = pending.pop()
        if done or (results := roll(item)) is None:
            yield item
        elif len(results) > 1 and not isinstance(results[-1], Blow) and results[0] != results[-1]:
            # A die's own hits roll their damage before its re-roll is made, though they land after it.
            pending += [(each, True) for each in reversed([*_played(results[1:], roll)])]
            pending.append((results[0], isinstance(results[0], Blow)))
        else:
            pending += [(each, isinstance(each, Blow)) for each in reversed(results)]
