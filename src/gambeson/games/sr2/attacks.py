"""The four ways to attack: a shot, melee, a spell and a grenade. Each has its own plan and its own dice."""

from collections.abc import Callable

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes
from gambeson.games.sr2 import plan as shots
from gambeson.games.sr2 import roll as results
from gambeson.games.sr2.attacker import Attacker, Method
from gambeson.games.sr2.grenades import Throw, plan_throw, roll_throw
from gambeson.games.sr2.ignite import whole_fire
from gambeson.games.sr2.melee import Melee, plan_melee, roll_melee
from gambeson.games.sr2.plan import Plan, plan_shot
from gambeson.games.sr2.roll import Result, roll_shot
from gambeson.games.sr2.spells import Casting, plan_spell, roll_spell
from gambeson.games.sr2.strike import Strike
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Target

AnyPlan = Plan | Melee | Casting | Throw

_PLANS: dict[Method, Callable[[Attacker, Target, Switches, Notes], AnyPlan]] = {
    "shot": plan_shot,
    "melee": plan_melee,
    "spell": plan_spell,
    "grenade": plan_throw,
}


def plan(attacker: Attacker, target: Target, rules: Switches, notes: Notes) -> AnyPlan:
    return _PLANS[attacker.kit.method](attacker, target, rules, notes)


def roll(planned: AnyPlan, dice: Dice) -> Result:
    if isinstance(planned, Plan):
        return roll_shot(planned, dice)
    if isinstance(planned, Melee):
        return roll_melee(planned, dice)
    return roll_spell(planned, dice) if isinstance(planned, Casting) else roll_throw(planned, dice)


def _strike(planned: AnyPlan, distance: int | None = None) -> Strike:
    return planned.blast(distance, Notes()) if isinstance(planned, Throw) else planned.strike


def gist(planned: AnyPlan) -> str:
    return shots.gist(planned.aim, _strike(planned))


def report(planned: AnyPlan, result: Result) -> dict[str, object]:
    return results.report(_strike(planned, result.distance), result)


def total_damage(planned: AnyPlan, result: Result, dice: Dice) -> int:
    if result.effects is None:
        return result.damage
    if result.effects.fire and isinstance(planned, Casting) and (tinder := planned.tinder):
        return dice.run(whole_fire, result.effects.fire, tinder.body, tinder.armour)
    return results.total_damage(_strike(planned, result.distance), result, dice)
