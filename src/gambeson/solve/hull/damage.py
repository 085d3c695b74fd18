"""What a volley does to armour and hull, as matrices of polynomials.

`matrix[before, n, after]` is the chance of going from one state of the armour to another with n hull damage.
Their product keeps the order of the hits. Each depends only on its arguments, so questions share them.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import reduce
from itertools import groupby

import numpy as np

from gambeson.caches import cached
from gambeson.dice.enumerator import outcomes
from gambeson.dice.notes import NO_SKIPS, Notes
from gambeson.model.shortcuts import Hull
from gambeson.model.volley import Blow, Volley
from gambeson.solve.exact import Exact
from gambeson.solve.markov import Vector
from gambeson.solve.totals import NEGLIGIBLE, volley_totals

Matrix = Vector  # with three axes

_SIZE_STEP = 8  # hulls of about the same size share their matrices
_MOST_CELLS, _MOST_SIDE = 70_000, 2_500  # of a matrix; and armour states times damage
_BLOCK = 60_000  # cells copied at a time, so that they stay in the processor's cache


@dataclass(frozen=True, eq=False)
class _Armour:
    """Every state of some armour, and the rules that strike it. Damage past `cap` counts as `cap`."""

    roll: Callable[..., object]
    land: Callable[..., Hashable]
    split: Callable[..., tuple[Hashable, int]]
    states: tuple[Hashable, ...]
    cap: int


_armour = cached(256)(_Armour)


def _cap(hull: Hull) -> int:
    return -(-hull.left // _SIZE_STEP) * _SIZE_STEP


def fits(hull: Hull) -> bool:
    """Whether its matrices are small enough."""
    size = len(hull.armours)
    return size > 0 and size * size * _cap(hull) <= _MOST_CELLS and size * _cap(hull) <= _MOST_SIDE


def volley_matrix(exact: Exact, hull: Hull, volley: Volley, starts: int) -> Matrix:
    """The matrix's rows for the first `starts` states of the armour."""
    game, size = exact.game, len(hull.armours)
    totals = volley_totals(game.roll, volley)
    exact.notes.add_remarks(totals.remarks)
    exact.omitted = max(exact.omitted, totals.omitted)
    if size == 1:
        return _capped(totals.chances[None, :, None], hull.left)
    armour = _armour(game.roll, game.land, hull.split, hull.armours, _cap(hull))
    first, *others = [
        _dice(armour, plan, sum([shot.count for shot in shots]))
        for plan, shots in groupby(volley.shots, lambda shot: shot.plan)
    ] or [_unchanged(size)]
    matrix = first[:starts]
    for other in others:
        matrix = product(matrix, other, hull.left)
    return _capped(matrix, hull.left)


def _unchanged(size: int) -> Matrix:
    return np.eye(size)[:, None, :]


def _capped(matrix: Matrix, cap: int) -> Matrix:
    if matrix.shape[1] <= cap + 1:
        return matrix
    capped = matrix[:, : cap + 1].copy()
    capped[:, cap] = matrix[:, cap:].sum(1)
    return capped


def product(first: Matrix, then: Matrix, cap: int) -> Matrix:
    """A convolution along the damage axis, done as a plain matrix product over sliding windows."""
    (rows, length, size), width = first.shape, then.shape[1]
    total = length + width - 1
    padded = np.zeros((rows, total + width - 1, size))
    padded[:, width - 1 : total] = first
    windows: Matrix = np.ndarray((rows, total, width * size), float, padded, 0, padded.strides)
    backwards = then[:, ::-1].transpose(1, 0, 2).reshape(-1, size)
    result, step = np.empty((rows, total, size)), 1 + _BLOCK // windows[0].size
    for row in range(0, rows, step):
        np.matmul(windows[row : row + step].copy(), backwards, result[row : row + step])
    return _capped(result, cap)


def _sum(parts: list[tuple[Matrix, float]]) -> Matrix:
    size = len(parts[0][0])
    total = np.zeros((size, max([matrix.shape[1] for matrix, _ in parts]), size))
    for matrix, chance in parts:
        total[:, : matrix.shape[1]] += chance * matrix
    return total


def _blow(armour: _Armour, blow: Blow) -> Matrix:
    numbers, notes = {state: number for number, state in enumerate(armour.states)}, Notes()
    states, damage = zip(*[armour.split(armour.land(state, blow, notes)) for state in numbers], strict=True)
    matrix = np.zeros((len(numbers), max(damage) + 1, len(numbers)))
    matrix[range(len(numbers)), damage, [numbers[state] for state in states]] = 1.0
    return _capped(matrix, armour.cap)


def _in_order(armour: _Armour, items: tuple[Hashable, ...]) -> Matrix:
    parts = [_dice(armour, item, len(list(same))) for item, same in groupby(items)]
    return reduce(lambda a, b: product(a, b, armour.cap), parts) if parts else _unchanged(len(armour.states))


@cached(256)
def _dice(armour: _Armour, plan: Hashable, count: int) -> Matrix:
    """`count` of one die, or of one blow."""
    cap = armour.cap
    if count > 1:
        return product(_dice(armour, plan, count // 2), _dice(armour, plan, count - count // 2), cap)
    if isinstance(plan, Blow):
        return _blow(armour, plan)
    stops, repeats = [], []
    for items, chance in outcomes(armour.roll, (plan,), NO_SKIPS).chances:
        if items[:1] == (plan,):
            repeats.append((_in_order(armour, items[1:]), chance))
        else:
            stops.append((_in_order(armour, items), chance))
    matrix = _sum(stops)
    if repeats:
        # The last die of a re-roll chain lands first. Each pass doubles the length of the chains that are counted.
        again, run = sum([chance for _, chance in repeats]), _sum(repeats)
        while True:
            matrix = _sum([(matrix, 1.0), (product(matrix, run, cap), 1.0)])
            if (again := again * again) < NEGLIGIBLE:
                break
            run = product(run, run, cap)
    return matrix
