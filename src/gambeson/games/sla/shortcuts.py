"""What makes SLA's odds quick. No rule is here.

Twenty rounds can fall on six locations in 53,130 ways, so a burst is worked out one location at a time.
"""

from collections.abc import Callable, Hashable
from math import comb, factorial

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import Enumerator, TooMany, outcomes
from gambeson.dice.notes import Notes
from gambeson.dice.rolls import Chances
from gambeson.games.sla import attack, merging
from gambeson.games.sla.attack import Plan
from gambeson.games.sla.attacker import Attacker
from gambeson.games.sla.body import Body, down
from gambeson.games.sla.burst import Burst, locate, rounds_that_hit, strikes, summed
from gambeson.games.sla.fields import Switches
from gambeson.games.sla.injury import land
from gambeson.games.sla.penetration import Blow
from gambeson.games.sla.places import TOTAL, LocationTable
from gambeson.games.sla.shot import MISS, located
from gambeson.model.shortcuts import MeanOf, Shortcuts, Stage

_MOST_SPREADS = 462  # the ways for a burst to fall that are worth listing: 6 rounds on the stock table


def _locate(aim: LocationTable, rounds: int, dice: Dice) -> tuple[int, ...]:
    """Too many spreads to list are simulated, die by die."""
    if comb(rounds + len(aim.places) - 1, rounds) <= _MOST_SPREADS:
        return locate(aim, rounds, dice)
    if isinstance(dice, Enumerator):
        raise TooMany
    return tuple(sorted([located(aim, dice) for _ in range(rounds)]))


def _scattered(plan: Plan) -> Burst | None:
    """The plan, if it is a burst over several places that each have one row of the table."""
    return plan if isinstance(plan, Burst) and 1 < len({*plan.aim.places}) == len(plan.aim.places) else None


def _last_effects(plan: Plan, body: Body, notes: Notes) -> Chances | None:
    if not (burst := _scattered(plan)):
        return None
    landed = outcomes(rounds_that_hit, burst[:4], notes.skips)
    rows = outcomes(located, (burst.aim,), notes.skips)
    notes.add_remarks(landed.remarks + rows.remarks)
    # The chance of a spread of n rounds is n! times the product of p^k / k!, for the k that strike each place.
    spreads: list[tuple[Blow, Body, float]] = [(MISS, body, 1.0)]
    for row, chance in sorted(rows.chances):
        blows = strikes([row] * burst.rounds, *burst[-4:], notes)
        found: dict[Hashable, tuple[Blow, Body, float]] = {}
        for before, after, weight in spreads:
            lethal, blunt, wounds, earlier = before.lethal, before.blunt, before.wounds, before.rounds
            for count in range(burst.rounds - len(earlier) + 1):
                if count:
                    blow = blows[count - 1]
                    lethal, blunt, wounds = lethal + blow.lethal, blunt + blow.blunt, wounds + blow.wounds
                    after = after if down(after) else land(after, blow, notes)
                    weight = weight * chance / count
                key = len(earlier) + count, lethal, blunt, wounds, down(after) or after.pools[TOTAL]
                one, state, so_far = found.get(key) or (summed([*earlier, *blows[:count]]), after, 0.0)
                found[key] = one, state, so_far + weight
        spreads = list(found.values())
    hits = dict(landed.chances)
    return tuple(
        [
            (blow, hits[n] * factorial(n) * weight)
            for blow, _, weight in spreads
            if (n := len(blow.rounds)) in hits
        ]
    )


def _rounds_on(aim: LocationTable, row: int, rounds: int, dice: Dice) -> int:
    return dice.run(_rounds_on, aim, row, rounds - 1) + (located(aim, dice) == row) if rounds else 0


def _on_one_place(burst: Burst, row: int, dice: Dice) -> Blow:
    count = dice.run(_rounds_on, burst.aim, row, dice.run(rounds_that_hit, *burst[:4]))
    return summed(strikes([row] * count, *burst[-4:], dice))


def _means(mean_of: MeanOf, rules: Switches, notes: Notes) -> Callable[[Attacker, Body], float | None]:
    """Every measure adds up over the places."""

    def mean(attacker: Attacker, body: Body) -> float | None:
        if attacker.kit.rounds == 1 or not (burst := _scattered(attack.plan(attacker, body, rules, notes))):
            return None
        return sum([mean_of(_on_one_place, burst, row) for row in range(len(burst.aim.places))])

    return mean


SHORTCUTS: Shortcuts[Attacker, Body, Plan] = Shortcuts(
    stages={locate: Stage((), _locate)},
    means=_means,
    last_effects=_last_effects,
    blows=lambda plan: 2 * plan.rounds if isinstance(plan, Burst) else 1,
    merge=merging.merge,
    capacity=merging.capacity,
    parts=merging.parts,
    stays_down=lambda body: not body.sheet.regen,
)
