"""Volleys fired at tables of chances, with a row for each state of the armour and a column for each hull box."""

from collections.abc import Callable, Hashable
from functools import cache

import numpy as np

from gambeson.model.shortcuts import Hull
from gambeson.model.volley import Blow, Shot, Volley
from gambeson.solve.die_by_die import DieByDie
from gambeson.solve.exact import Exact
from gambeson.solve.hull.damage import fits, product, volley_matrix
from gambeson.solve.markov import Entries, Ids, Lookup, Numbering, Vector, padded, summed

_MOST_CELLS = 2_000_000


class Cells(DieByDie):
    """A shell has too many states for a matrix, so they are numbered as the dice reach them."""

    def __init__(self, exact: Exact, hull: Hull) -> None:
        super().__init__(exact)
        self.hull, self.width = hull, hull.left + 1
        self.armours = Numbering(_MOST_CELLS // self.width)
        for armour in hull.armours or [hull.armour]:
            self.armours.id(armour)
        self._matrix = cache(lambda volley: volley_matrix(exact, hull, volley, len(hull.armours)))
        self._on_hull = cache(self._hull_matrix)

    def __len__(self) -> int:
        return len(self.armours) * self.width

    def blank(self) -> Vector:
        return np.zeros((len(self.armours), self.width))

    def fire(self, volley: Volley, tables: list[Vector], first: int) -> list[Vector]:
        """The columns of `tables` start at `first` hull damage. Those of the results start at none."""
        if not (tables and fits(self.hull)):
            return [self._die_by_die(volley, table, first) for table in tables]
        matrix = self._matrix(volley)
        struck = product(np.array(tables).transpose(0, 2, 1), matrix, self.hull.left - first)
        self.charge(struck.size * matrix[0].size // 20)
        whole = np.zeros((len(tables), len(self.armours), self.width))
        whole[:, :, first : first + struck.shape[1]] = struck.transpose(0, 2, 1)
        return list(whole)

    def _die_by_die(self, volley: Volley, table: Vector, first: int) -> Vector:
        whole = self.blank()
        whole[: len(table), first : first + table.shape[1]] = table
        return self.carried(volley, whole.ravel()).reshape(-1, self.width)

    def landing(self, blow: Blow) -> Callable[[Ids], Ids]:
        """The rules run once for each state of the armour."""
        exact, width, known = self.exact, self.width, np.zeros(0, np.intp)

        def on_whole_hull(armour: int) -> int:
            left, damage = self.hull.split(exact.game.land(self.armours.states[armour], blow, exact.notes))
            return self.armours.id(left) * width + min(damage, width - 1)

        def landed(cells: Ids) -> Ids:
            nonlocal known
            if len(known) < len(self):
                known = padded(known, 2 * len(self), -1)
            if (found := known[cells]).min(initial=0) < 0:
                armour, had = np.divmod(new := cells[found < 0], width)
                left, damage = np.divmod(moves(armour), width)
                known[new] = left * width + np.minimum(had + damage, width - 1)
                found = known[cells]
            return found

        moves = Lookup(on_whole_hull)
        return landed

    def chained(self, plan: Hashable, entries: Entries) -> Entries:
        """Re-rolls that pass all the armour only add hull damage, which takes one product for the whole chain."""
        table = summed(entries[1], entries[2], len(self)).reshape(-1, self.width)
        whole = (live := np.flatnonzero(table.any(1))) * self.width
        for blow in self.blows(plan):
            if (self.land(blow)(whole) != whole + min(blow.damage, self.hull.left)).any():
                return super().chained(plan, entries)
        cells = (whole[:, None] + np.arange(self.width)).ravel()
        self.charge(len(self) + len(cells) * self.width // 20)
        return 0 * cells, cells, (table[live] @ self._on_hull(plan)).ravel()

    def _hull_matrix(self, plan: Hashable) -> Vector:
        """From each amount of hull damage to each other, for a die at a bare hull."""
        bare = self.hull._replace(armours=(None,))
        one = volley_matrix(self.exact, bare, Volley((Shot("", plan, 1),)), 1)
        return product(np.eye(self.width)[:, :, None], one, self.hull.left)[:, :, 0]
