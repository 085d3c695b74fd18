"""One attack, as every solver sees it. A volley is the one other kind, and has the same methods."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Typed
from gambeson.model.aliases import AnyAttacker, AnyEffect, AnyPlan, AnyTarget
from gambeson.model.game import Game
from gambeson.solve.landings import Fired, Landings

if TYPE_CHECKING:
    from gambeson.solve.exact import Exact


class Resolved(NamedTuple):
    effect: AnyEffect
    attacker: AnyAttacker
    target: AnyTarget


class Attack:
    """An attack whose `roll` gives one effect."""

    draw_cost = 1  # what one die costs a simulation, beside a plain draw

    def prepare(self, typed: Typed) -> None:
        """Put typed dice under the names that this kind of attack asks for."""

    def resolve(
        self, game: Game, plan: AnyPlan, attacker: AnyAttacker, target: AnyTarget, dice: Dice
    ) -> Resolved:
        """Play it once, with whatever dice are given."""
        effect = dice.run(game.roll, plan)
        target = game.land(target, effect, dice)
        return Resolved(effect, game.fire(attacker, effect, dice), target)

    def pinned(self, exact: "Exact", plan: AnyPlan, typed: Typed) -> Any:
        """The plan, once the typed dice that change it have been played."""
        return plan

    def effects(self, exact: "Exact", plan: AnyPlan, typed: Typed | None) -> Chances:
        """Each effect with its chance."""
        return exact.effects(plan, typed)

    def means(self, exact: "Exact", measure: str) -> Callable[[Any], float]:
        """For a sweep: the function from a plan to the mean of an attribute of its effects."""
        return partial(exact.mean, measure, exact.game.roll)

    def landings(
        self, exact: "Exact", plan: AnyPlan, attacker: AnyAttacker, target: AnyTarget, typed: Typed | None
    ) -> Landings:
        """Every way that it can leave the attacker and the target."""
        if (fired := exact.fired.get(key := (attacker, plan, typed))) is None:
            fired = exact.fired[key] = fire_each(exact, exact.effects(plan, typed), attacker)
        exact.work += len(fired) * exact.game.shortcuts.blows(plan)
        return land_each(exact, fired, target)


def fire_each(exact: "Exact", effects: Chances, attacker: AnyAttacker) -> Fired:
    fire, notes = exact.game.fire, exact.notes
    return [(fire(attacker, effect, notes), effect, p) for effect, p in effects]


def land_each(exact: "Exact", fired: Fired, target: AnyTarget) -> Landings:
    land, notes = exact.game.land, exact.notes
    return [((attacker, land(target, effect, notes)), p) for attacker, effect, p in fired]
