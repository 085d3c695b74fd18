"""Whether a plan is one attack or a volley, for code that works with either."""

from functools import cache
from typing import TYPE_CHECKING

from gambeson.dice.dice import Dice
from gambeson.model.aliases import AnyAttacker, AnyPlan, AnyTarget
from gambeson.model.game import Game
from gambeson.model.volley import Volley
from gambeson.solve.attack import Attack, Resolved
from gambeson.solve.landings import Landings

if TYPE_CHECKING:  # a single hit needs no exact odds
    from gambeson.solve.exact import Exact


@cache
def _kind(plan_type: type) -> Attack:
    if not issubclass(plan_type, Volley):
        return Attack()
    from gambeson.solve.volley import VolleyAttack

    return VolleyAttack()


def kind_of(plan: object) -> Attack:
    return _kind(type(plan))  # type: ignore[arg-type]


def resolve(game: Game, plan: AnyPlan, attacker: AnyAttacker, target: AnyTarget, dice: Dice) -> Resolved:
    return kind_of(plan).resolve(game, plan, attacker, target, dice)


def landings_of(exact: "Exact", attacker: AnyAttacker, target: AnyTarget) -> Landings:
    """Every way that one attack can leave these two."""
    plan = exact.plan(attacker, target)
    return kind_of(plan).landings(exact, plan, attacker, target, None)
