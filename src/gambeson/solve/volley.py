"""A volley, as every solver sees it: many dice, whose hits land in order."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, cast

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import TooMany
from gambeson.dice.pinned import Pinned
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Typed
from gambeson.model.aliases import AnyAttacker, AnyTarget
from gambeson.model.answers import Effect
from gambeson.model.game import Game
from gambeson.model.volley import REROLL, UNROLLED, Blow, Shot, Volley
from gambeson.solve.attack import Attack, Resolved
from gambeson.solve.landings import Landings

if TYPE_CHECKING:
    from gambeson.solve.exact import Exact

MOST_LANDINGS = 100_000

Results = tuple[Hashable, ...]  # blows and further dice


class AfterVolley:
    """`after_volley`, worked out once for all the targets that it cannot tell apart."""

    def __init__(self, exact: "Exact", typed: Typed | None = None) -> None:
        self.step = partial(exact.step, exact.game.after_volley, typed=typed)
        self.reads = exact.game.shortcuts.check_reads
        self.known: dict[Hashable, Chances | None] = {}

    def __call__(self, target: AnyTarget) -> Iterable[tuple[Any, float]]:
        if self.reads is None:
            return self.step(target)
        if (key := self.reads(target)) not in self.known:
            found = self.step(target)
            self.known[key] = None if found == ((target, 1.0),) else found
        if (known := self.known[key]) is None:
            return ((target, 1.0),)
        boxes = target.boxes
        return [(after._replace(boxes=boxes), p) for after, p in known]


class VolleyAttack(Attack):
    draw_cost = 3  # nearly every die also lands a hit on a new state

    def prepare(self, typed: Typed) -> None:
        typed.split_rerolls(REROLL)

    def resolve(
        self, game: Game, plan: Volley, attacker: AnyAttacker, target: AnyTarget, dice: Dice
    ) -> Resolved:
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

        def roll_if_typed(name: str, die: Hashable) -> Results | None:
            nonlocal places
            dice = Pinned(exact.skips, typed, name, places)
            chances = exact.recorded(dice.walk(exact.game.roll, (die,)))
            if len(chances) > 1:
                return None
            places = dice.places()
            return chances[0][0]  # type: ignore[no-any-return]

        for name, die, count in plan.shots:
            for item in _all_played([die] * count, partial(roll_if_typed, name)):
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
        def of_die(die: Hashable) -> float:
            effects = self.effects(exact, Volley((Shot("", die, 1),)), None)
            return sum([effect.damage * p for effect, p in effects], 0.0)

        return lambda plan: sum([count * of_die(die) for _, die, count in plan.shots], 0.0)

    def landings(
        self, exact: "Exact", plan: Volley, attacker: AnyAttacker, target: AnyTarget, typed: Typed | None
    ) -> Landings:
        from gambeson.solve.boxes import BoxMatrices

        game, check, found = exact.game, AfterVolley(exact, typed), []
        fired = game.fire(attacker, UNROLLED, exact.notes)
        for boxes, chance in exact.shared(BoxMatrices).after(plan, target.boxes):
            settled, struck = game.settle(attacker, fired, target._replace(boxes=boxes))
            found += [((settled, after), chance * p) for after, p in check(struck)]
            if len(found) > MOST_LANDINGS:
                raise TooMany
        exact.work += 3 * len(found)
        return found


def _fire(game: Game, volley: Volley, boxes: Hashable, dice: Dice) -> tuple[Effect, Hashable]:
    damage, outcome, roll = 0, "miss" if volley.shots else "no shot", partial(dice.run, game.roll)
    for dice.shot, plan, count in volley.shots:
        for _ in range(count):
            for blow in cast("tuple[Blow, ...]", _played(plan, roll)):  # `roll` leaves no die
                damage, outcome = damage + blow.damage, "bounced"
                boxes = game.land(boxes, blow, dice)
    dice.shot = ""
    return Effect("damaged" if damage else outcome, damage), boxes


def _played(die: Hashable, roll: Callable[[Hashable], Results | None]) -> Results:
    """The blows that a die comes to, in the order that they land, with any die that `roll` leaves."""
    later: Results = ()
    while not isinstance(die, Blow) and (results := roll(die)) is not None:
        if not results:
            return later
        die, *rest = results
        if rest and die == rest[-1]:  # hits that are alike roll in the order that they land
            return _all_played(results, roll) + later
        # A die's own hits roll their damage before its re-roll is made, though they land after it.
        later = _all_played(rest, roll) + later if rest else later
    return (die, *later)


def _all_played(items: Sequence[Hashable], roll: Callable[[Hashable], Results | None]) -> Results:
    return tuple([blow for item in items for blow in _played(item, roll)])
