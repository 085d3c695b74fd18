"""Volley after volley where `HullChain`'s matrices would be too large: only the groups in play are kept."""

from bisect import bisect
from collections import defaultdict
from functools import cache
from itertools import compress, pairwise
from typing import TypeVar

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.model.shortcuts import Hull
from gambeson.model.volley import UNROLLED, Volley
from gambeson.solve import die_by_die
from gambeson.solve.exact import MOST_STATES, Exact
from gambeson.solve.hull.cells import Cells
from gambeson.solve.hull.chain import PATIENCE, SETTLED, Unsettled
from gambeson.solve.hull.losses import Losses
from gambeson.solve.landings import Landings, Pair
from gambeson.solve.markov import Numbering, Vector
from gambeson.solve.totals import NEGLIGIBLE

K = TypeVar("K")
Group = tuple[int, int]  # the numbers of an attacker and a target

_RULES_RUN = 5000  # what it costs to run the rules once, in entries carried
_TRIAL = 40


class WideChain:
    """A group is an attacker, and a target with its boxes as they were at first. Each has a table of `Cells`."""

    def __init__(self, exact: Exact, hull: Hull, start: Pair, landed: Landings, per_turn: int = 1) -> None:
        """Start from where the first attack left things, or make that attack if nothing has `landed`."""
        self.exact, self.game, self.hull, self.per_turn = exact, exact.game, hull, per_turn
        self.cells, self.losses = Cells(exact, hull), Losses(exact, hull)
        self.rows = list(pairwise((0, *hull.row_ends)))
        self.attackers, self.targets = Numbering(MOST_STATES), Numbering(MOST_STATES)
        self.attacker = cache(lambda attacker: self.attackers.id(hull.merge(attacker)))
        self.rested, self.fired, self.checked = cache(self._rested), cache(self._fired), cache(self._checked)
        self.groups: dict[Group, Vector] = {}
        self.seen: set[Group] = set()
        self.down, self.made = 0.0, int(bool(landed))
        self._enter(landed or [(start, 1.0)], had=hull.split(start[1].boxes)[1])
        if not landed:
            self.advance()

    def advance(self) -> float:
        """Make one more attack, and give the chance that the target is down after it. TooMany changes nothing."""
        rested = self.groups
        if self.made and self.made % self.per_turn == 0:
            rested = {}
            for group, table in self.groups.items():
                for after, chance in self.rested(group):
                    self._add(rested, after, chance * table)
        self._try_some([group for group in rested if group not in self.seen])
        firing: defaultdict[int, dict[Group, Vector]] = defaultdict(dict)
        for group, table in rested.items():
            for volley, fired, chance in self.fired(group):
                self._add(firing[volley], fired, chance * table)
        struck: dict[tuple[Group, int], Vector] = {}
        for volley, tables in firing.items():
            for row, (first, end) in enumerate(self.rows):
                parts = {
                    group: part for group, table in tables.items() if (part := table[:, first:end]).any()
                }
                results = self.cells.fire(self.losses.volleys.states[volley], [*parts.values()], first)
                for group, table in zip(parts, results, strict=True):
                    self._add(struck, (group, row), table)
        groups: dict[Group, Vector] = {}
        down, omitted = self.down, 0.0
        for ((attacker, target), was), table in struck.items():
            by_damage = table.sum(0).tolist()
            down += by_damage[-1]
            by_row = [sum(by_damage[first:end]) for first, end in self.rows]
            reached = tuple([chance > NEGLIGIBLE for chance in by_row])
            omitted += sum([chance for chance in by_row if chance <= NEGLIGIBLE])
            for checked, chances in self.checked(target, was, reached).items():
                self._add(groups, (attacker, checked), chances * table)
        self.exact.omitted = max(self.exact.omitted, omitted)
        self.groups, self.down, self.made = groups, down, self.made + 1
        return min(1.0, down)

    def expected_attacks(self) -> float | None:
        """The mean number that it takes, at one a turn. None if the attacker may be left with nothing to fire."""
        total, nothing = 1.0, self.losses.volleys.id(Volley(()))
        while (standing := sum([float(table.sum()) for table in self.groups.values()])) >= SETTLED:
            for group in self.groups:
                if self.rested(group) == [(group, 1.0)] and self.fired(group) == [(nothing, group, 1.0)]:
                    return None
            if self.made >= PATIENCE:
                raise Unsettled
            total += standing
            self.advance()
        return total

    def standing(self, count: int, seed: int) -> list[Pair]:
        """States in which the target is still in the fight, drawn by their chances."""
        groups, tables = list(self.groups), list(self.groups.values())
        weights = np.concatenate([table.ravel() for table in tables])
        drawn = np.random.default_rng(seed).choice(len(weights), count, p=weights / weights.sum())
        starts = np.cumsum([0, *[table.size for table in tables]]).tolist()

        @cache
        def state(cell: int) -> Pair:
            number = bisect(starts, cell) - 1
            armour, damage = divmod(cell - starts[number], self.cells.width)
            attacker, target = self._pair(groups[number])
            return attacker, self.hull.join(target, self.cells.armours.states[armour], damage, damage)

        return list(map(state, drawn.tolist()))

    def _try_some(self, new: list[Group]) -> None:
        """A few groups are enough to tell whether the rest are past the budget."""
        self.seen.update(new)
        before, trial = self.cells.work, new[:: 1 + len(new) // _TRIAL]
        for group in trial:
            self.fired(group)
        if trial and before + (self.cells.work - before) * len(new) // len(trial) > die_by_die.MOST_CARRIED:
            raise TooMany

    def _enter(self, landed: Landings, had: int) -> None:
        boxes = [self.hull.split(target.boxes) for (_, target), _ in landed]
        armours = [self.cells.armours.id(armour) for armour, _ in boxes]
        for (pair, chance), (_, damage), armour in zip(landed, boxes, armours, strict=True):
            if self.game.down(pair[1]):
                self.down += chance
                continue
            if (group := self._group(pair)) not in self.groups:
                self.groups[group] = self.cells.blank()
            self.groups[group][armour, damage - had] += chance

    def _add(self, tables: dict[K, Vector], key: K, table: Vector) -> None:
        """A table that was made later may have more states of the armour."""
        if (known := tables.get(key)) is not None:
            table, known = (table, known) if len(table) >= len(known) else (known, table)
            table[: len(known)] += known
        tables[key] = table
        self.cells.charge(table.size // 4)

    def _group(self, pair: Pair) -> Group:
        self.cells.charge(_RULES_RUN)
        return self.attacker(pair[0]), self._target(pair[1])

    def _target(self, target: object) -> int:
        return self.targets.id(self.hull.join(target, self.hull.armour, 0, 0))

    def _pair(self, group: Group) -> Pair:
        return self.attackers.states[group[0]], self.targets.states[group[1]]

    def _rested(self, group: Group) -> list[tuple[Group, float]]:
        return [(self._group(pair), chance) for pair, chance in self.exact.end_turn(*self._pair(group))]

    def _fired(self, group: Group) -> list[tuple[int, Group, float]]:
        """Each volley that may be left to land, the group once it has paid for the rest, and their chance."""
        game, join, (attacker, target) = self.game, self.hull.join, self._pair(group)
        fired = game.fire(attacker, UNROLLED, self.exact.notes)
        return [
            (volley, self._group(game.settle(attacker, fired, join(target, marked, 0, 0))), chance)
            for marked, volley, chance in self.losses.split(self.exact.plan(attacker, target))
        ]

    def _checked(self, target: int, was: int, reached: tuple[bool, ...]) -> dict[int, Vector]:
        """For each target that the check may leave: its chance, by the hull damage that the volley ended on."""
        hull, found = self.hull, defaultdict[int, Vector](lambda: np.zeros(self.cells.width))
        for first, end in compress(self.rows, reached):
            struck = hull.join(self.targets.states[target], hull.armour, self.rows[was][0], first)
            for after, chance in self.exact.outcomes(self.game.after_volley, (struck,)):
                found[self._target(after)][first:end] += chance
        return found
