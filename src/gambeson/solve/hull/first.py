"""The measures of one volley. All but the hull damage itself depend only on the row that it ends in."""

from collections.abc import Callable, Hashable, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gambeson.caches import cached
from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import Enumerator, Outcomes
from gambeson.dice.notes import Skips
from gambeson.model.answers import Spread
from gambeson.model.shortcuts import Hull
from gambeson.model.volley import UNROLLED, Volley
from gambeson.solve.exact import Exact
from gambeson.solve.hull.damage import fits, volley_matrix
from gambeson.solve.landings import Pair
from gambeson.solve.markov import Vector

After = Callable[[Hashable, Hashable, Dice], int]


class FirstVolley(NamedTuple):
    measures: dict[str, Spread]
    down: float


def first_volley(
    exact: Exact, hull: Hull, start: Pair, volley: Volley, afters: Mapping[str, After]
) -> FirstVolley:
    chances: list[float] = _struck(exact, hull, volley).sum(0).tolist()
    measures = {}
    if hull.measure in afters:
        measures[hull.measure] = Spread.of({damage: p for damage, p in enumerate(chances) if p})
    game, (attacker, before) = exact.game, start
    parts: dict[str, list[tuple[int, float]]] = {name: [] for name in afters if name != hull.measure}
    steps = tuple([afters[name] for name in parts])
    _, settled = game.settle(attacker, game.fire(attacker, UNROLLED, exact.notes), before)
    for first, end in pairwise((0, *hull.row_ends, hull.left + 1)) if parts else ():
        if chance := sum(chances[first:end]):
            struck = hull.join(settled, hull.armour, 0, first)
            found = _measured(game.after_volley, steps, before, struck, exact.skips)
            for part, values in zip(parts.values(), found, strict=True):
                part += [(value, chance * p) for value, p in exact.recorded(values)]
    measures |= {name: Spread.summed(part) for name, part in parts.items()}
    return FirstVolley(measures, min(1.0, sum(chances[hull.left :], 0.0)))


def _struck(exact: Exact, hull: Hull, volley: Volley) -> Vector:
    """The chances afterwards, by state of the armour and hull damage."""
    if fits(hull):
        return volley_matrix(exact, hull, volley, 1)[0, :, :].T
    from gambeson.solve.hull.cells import Cells

    return Cells(exact, hull).fire(volley, [np.ones((1, 1))], 0)[0]


@cached(1024)
def _measured(
    after_volley: Callable[..., Hashable],
    steps: tuple[After, ...],
    before: Hashable,
    struck: Hashable,
    skips: Skips,
) -> list[Outcomes]:
    """Each measure, over the rolls that follow a volley."""
    checked, found = Enumerator(skips).walk(after_volley, (struck,)), []
    for step in steps:
        totals: dict[int, float] = {}
        remarks, omitted = dict.fromkeys(checked.remarks), checked.omitted
        for after, chance in checked.chances:
            values = Enumerator(skips).walk(step, (before, after))
            remarks.update(dict.fromkeys(values.remarks))
            omitted += chance * values.omitted
            for value, p in values.chances:
                totals[value] = totals.get(value, 0.0) + chance * p
        found.append(Outcomes(tuple(totals.items()), tuple(remarks), omitted))
    return found
