"""One attack, as every solver sees it. A volley is the one other kind, and has the same methods."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Typed
from gambeson.model.game import Game
from gambeson.model.volley import Volley

if TYPE_CHECKING:
    from gambeson.solve.exact import Exact

Pair = tuple[Any, Any]  # (attacker, target)
Landings = list[tuple[Pair, float]]


class Resolved(NamedTuple):
    effect: Any
    attacker: Any
    target: Any


class Attack:
    """An attack whose `roll` gives one effect."""

    draw_cost = 1  # what one die costs a simulation, beside a plain draw

    def prepare(self, typed: Typed) -> None:
        """Put typed dice under the names that this kind of attack asks for."""

    def resolve(self, game: Game, plan: Any, attacker: Any, target: Any, dice: Dice) -> Resolved:
        """Play it once, with whatever dice are given."""
        effect = dice.run(game.roll, plan)
        target = game.land(target, effect, dice)
        return Resolved(effect, game.fire(attacker, effect, dice), target)

    def pinned(self, exact: "Exact", plan: Any, typed: Typed) -> Any:
        """The plan, once the typed dice that change it have been played."""
        return plan

    def effects(self, exact: "Exact", plan: Any, typed: Typed | None) -> Chances:
        """Each effect with its chance."""
        return exact.effects(plan, typed)

    def means(self, exact: "Exact", measure: str) -> Callable[[Any], float]:
        """For a sweep: the function from a plan to the mean of an attribute of its effects."""
        return partial(exact.mean, measure, exact.game.roll)

    def landings(
        self, exact: "Exact", plan: Any, attacker: Any, target: Any, typed: Typed | None
    ) -> Landings:
        """Every way that it can leave the attacker and the target."""
        effects = exact.effects(plan, typed)
        exact.work += len(effects) * exact.game.shortcuts.blows(plan)
        return land_each(exact, effects, attacker, target)


def land_each(exact: "Exact", effects: Chances, attacker: Any, target: Any) -> Landings:
    land, fire, notes = exact.game.land, exact.game.fire, exact.notes
    return [((fire(attacker, effect, notes), land(target, effect, notes)), p) for effect, p in effects]


@cache
def _kind(plan_type: type) -> Attack:
    if not issubclass(plan_type, Volley):
        return Attack()
    from gambeson.solve.volley import VolleyAttack

    return VolleyAttack()


def kind_of(plan: object) -> Attack:
    return _kind(type(plan))  # type: ignore[arg-type]


def resolve(game: Game, plan: Any, attacker: Any, target: Any, dice: Dice) -> Resolved:
    return kind_of(plan).resolve(game, plan, attacker, target, dice)
