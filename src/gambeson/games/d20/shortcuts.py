"""What makes d20's odds quick. No rule is here."""

from collections.abc import Callable, Collection
from functools import cache

from gambeson.dice.enumerator import outcomes
from gambeson.dice.notes import NO_SKIPS, Notes
from gambeson.games.d20.attack import Result, injure, roll, to_hit, together
from gambeson.games.d20.defender import Defender
from gambeson.games.d20.fields import Switches
from gambeson.games.d20.health import down, hp_left
from gambeson.games.d20.plan import AnyPlan, Plan, plan, stops_after
from gambeson.games.d20.shooter import Shooter
from gambeson.model.fighter import Fighter
from gambeson.model.shortcuts import MeanOf, Shortcuts, Stage

NEXT_TARGET = "a fight with counted rounds and more than one target"


def _capacity(defender: Defender, shooter: Shooter) -> int | None:
    """Damage simply adds up, unless the weapon can run dry or the first attack differs from the rest."""
    if shooter.loaded is not None or shooter.attacker_dazed or defender.flat_footed or down(defender):
        return None
    return hp_left(defender)


def _means(mean_of: MeanOf, rules: Switches, notes: Notes) -> Callable[[Shooter, Defender], float | None]:
    """Defense changes only how likely a hit and a critical are, so a sweep shares what each of them does."""

    @cache
    def mean(planned: AnyPlan) -> float:
        if not isinstance(planned, Plan) or planned.needs is None or planned.reflex_needs is not None:
            return mean_of(roll, planned)
        hits = outcomes(to_hit, (planned.needs, planned.threat, planned.miss_tenths), NO_SKIPS).chances
        injuries = {"hit": planned.hit, "critical": planned.critical}
        return sum(
            [p * mean_of(injure, outcome, injuries[outcome]) for outcome, p in hits if outcome != "miss"], 0.0
        )

    return lambda shooter, defender: mean(plan(shooter, defender, rules, notes))  # type: ignore[arg-type]


def _harm_alone(before: Result, now: Result, notes: Notes) -> Result:
    """Later attacks read neither how the damage was done, nor how much of it came with a failed save."""
    whole = together(before, now, notes)
    if not whole.damage:
        return whole
    return (
        Result("hit", 1, dropped=True)
        if whole.dropped
        else Result("hit", whole.damage, attacks=whole.attacks)
    )


def _readers(fighters: Collection[Fighter]) -> tuple[str, ...]:
    counted = any(each.attacker and each.attacker.loaded is not None for each in fighters)
    return (NEXT_TARGET,) if counted and len(fighters) > 2 else ()


SHORTCUTS: Shortcuts[Shooter, Defender, AnyPlan] = Shortcuts(
    stages={
        # Rounds saved on the fallen matter only to another target. Without one, all attacks share a plan.
        stops_after: Stage({NEXT_TARGET}, lambda defender, notes: defender.hp_at_first),
        together: Stage({"damage", "total_damage", "massive", "dropped", NEXT_TARGET}, _harm_alone),
    },
    readers=_readers,
    capacity=_capacity,
    harm=lambda result: None if result.dropped else result.damage,
    means=_means,
)
