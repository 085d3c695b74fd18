"""What makes d20's odds quick. No rule is here."""

from collections.abc import Callable

from gambeson.dice.enumerator import outcomes
from gambeson.dice.notes import NO_SKIPS
from gambeson.games.d20.attack import injure, to_hit
from gambeson.games.d20.defender import Defender
from gambeson.games.d20.health import down, hp_left
from gambeson.games.d20.plan import AnyPlan, Plan
from gambeson.games.d20.shooter import Shooter
from gambeson.model.shortcuts import MeanOf, Shortcuts


def _capacity(defender: Defender, shooter: Shooter) -> int | None:
    """Damage simply adds up, unless the weapon can run dry or the first attack differs from the rest."""
    if shooter.loaded is not None or shooter.attacker_dazed or defender.flat_footed or down(defender):
        return None
    return hp_left(defender)


def _means(mean_of: MeanOf) -> Callable[[AnyPlan], float | None]:
    """Defense changes only how likely a hit and a critical are, so a sweep shares what each of them does."""

    def mean(plan: AnyPlan) -> float | None:
        if not isinstance(plan, Plan) or plan.needs is None or plan.reflex_needs is not None:
            return None
        total = 0.0
        for outcome, chance in outcomes(
            to_hit, (plan.needs, plan.threat, plan.miss_tenths), NO_SKIPS
        ).chances:
            if outcome != "miss":
                total += chance * mean_of(
                    injure, outcome, plan.critical if outcome == "critical" else plan.hit
                )
        return total

    return mean


SHORTCUTS: Shortcuts[Shooter, Defender, AnyPlan] = Shortcuts(capacity=_capacity, means=_means)
