"""The chain for a target in parts, such as hit locations.

Its states multiply, but a blow reads only one part and the core. So the rules run once for each such pair,
and NumPy puts the states together from those.
"""

from functools import cache
from typing import Any

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.model.aliases import AnyAttacker
from gambeson.model.shortcuts import Parts
from gambeson.solve.chain import DOWN, Chain
from gambeson.solve.exact import Exact
from gambeson.solve.landings import Landings, Pair
from gambeson.solve.markov import Entries, Ids, Lookup, Numbering, TransitionMatrix, Vector, summed

MOST_ENTRIES, MOST_LANDINGS = 12_000_000, 120_000
_MOST_FOR_MEAN = 1_000_000  # entries; a mean that passes its budget has no use for the exact attacks so far
_FEW_STATES = 400  # up to this many, the plain chain is quicker
_CORE_BITS, _SLOT_BITS = 15, 48  # a state is packed into one 64-bit number


class PartsChain(Chain):
    """A state is a row of numbers: its core, then a slot for each part. A slot is a part with its harm."""

    def __init__(self, exact: Exact, parts: Parts, landed: Landings, per_turn: int = 1) -> None:
        super().__init__(exact, landed, per_turn)
        self.parts, self.plain, self.most_entries = parts, True, MOST_ENTRIES
        bits = min(8, _SLOT_BITS // len(parts.blank))
        self.shifts = np.array([0, *range(_CORE_BITS, _CORE_BITS + bits * len(parts.blank), bits)])
        self.cores, self.slots, self.states = (
            Numbering(2**_CORE_BITS),
            Numbering(2**bits),
            Numbering(MOST_ENTRIES),
        )
        self.cores.id(None), self.slots.id((None, None)), self.states.id(0)  # DOWN, and the slot of a miss
        self.keys: Ids = np.zeros(1, np.intp)
        self.like = {part: group[0] for group in parts.alike for part in group}
        self.landings: list[tuple[int, int]] = []  # core and slot afterwards
        self.landing_chances: list[float] = []
        self.land, self.merge, self.rest = Lookup(self._land), Lookup(self._merge), Lookup(self._rest)
        self.effect = cache(self._effect)

    def advance(self) -> float:
        if self.plain and len(self.index) >= _FEW_STATES:
            self.chances, self.plain = self._taken_over(), False
            self.attack = TransitionMatrix(self.states, self._attack_rows)
            self.end_turn = TransitionMatrix(self.states, self._turn_rows)
        return super().advance()

    def expected_attacks(self, rare: float = 0.0) -> float | None:
        self.most_entries = _MOST_FOR_MEAN
        return super().expected_attacks(rare)

    def standing(self, count: int, seed: int) -> list[Pair]:
        if self.plain:
            return super().standing(count, seed)
        weights = self.chances[1:] / self.chances[1:].sum()
        drawn = np.random.default_rng(seed).choice(len(weights), count, p=weights) + 1
        return [
            self._pair(core, [self.slots.states[each][1] for each in slots])
            for core, *slots in self._unpacked(drawn).tolist()
        ]

    def _taken_over(self) -> Vector:
        rows = [[DOWN] * len(self.shifts)]
        for attacker, target in self.index.states[1 : len(self.chances)]:
            core, harms = self.parts.split(target)
            rows.append([self.cores.id((attacker, core)), *map(self._slot, range(len(harms)), harms)])
        return summed(self._numbered(np.array(rows)), self.chances)

    def _slot(self, part: int, harm: Any) -> int:
        return self.slots.id((self.like.get(part, part), harm))

    def _pair(self, core: int, harms: list[Any]) -> Pair:
        attacker, target = self.cores.states[core]
        return attacker, self.parts.join(target, harms)

    def _with_slot(self, core: int, slot: int) -> Pair:
        part, harm = self.slots.states[slot]
        return self._pair(
            core, [harm if each == part else blank for each, blank in enumerate(self.parts.blank)]
        )

    def _effect(self, attacker: AnyAttacker, slot: int) -> tuple[Any, float]:
        """The effect that strikes this slot's part, or that misses, and its chance."""
        plan = self.exact.plan(attacker, self._with_slot(1, slot)[1])
        part = self.slots.states[slot][0]
        return next(
            (each for each in self.exact.effects(plan) if self.parts.struck(each[0]) == part), (None, 0.0)
        )

    def _land(self, key: int) -> int:
        core, slot = divmod(key, self.slots.limit)
        attacker, target = self._with_slot(core, slot)
        effect, chance = self.effect(attacker, slot)
        if chance:
            notes, part = self.exact.notes, self.slots.states[slot][0]
            attacker, target = self.game.fire(attacker, effect, notes), self.game.land(target, effect, notes)
            if self.game.down(target):
                core = DOWN
            else:
                target, harms = self.parts.split(target)
                core, slot = self.cores.id((attacker, target)), slot and self._slot(part, harms[part])
        if len(self.landings) >= MOST_LANDINGS:
            raise TooMany
        self.landings.append((core, slot))
        self.landing_chances.append(chance)
        return len(self.landings) - 1

    def _merge(self, key: int) -> int:
        core, slot = divmod(key, self.slots.limit)
        if core == DOWN:
            return 0
        part, harm = self.slots.states[slot]
        return self.slots.id((part, self.parts.merge(self.cores.states[core][1], part, harm)))

    def _rest(self, core: int) -> int:
        if core == DOWN:
            return DOWN
        (((attacker, target), _),) = self.exact.end_turn(*self._with_slot(core, 0))
        return DOWN if self.game.down(target) else self.cores.id((attacker, self.parts.split(target)[0]))

    def _unpacked(self, ids: Ids) -> Ids:
        if len(self.keys) < len(self.states):
            self.keys = np.concatenate([self.keys, self.states.states[len(self.keys) :]])
        masks = np.array([self.cores.limit] + [self.slots.limit] * len(self.parts.blank)) - 1
        rows: Ids = (self.keys[ids, None] >> self.shifts) & masks
        return rows

    def _numbered(self, rows: Ids) -> Ids:
        """Each row's state, once its parts are merged and those that are alike are in order."""
        rows[:, 1:] = self.merge((rows[:, :1] * self.slots.limit + rows[:, 1:]).ravel()).reshape(
            len(rows), -1
        )
        for group in self.parts.alike:
            columns = [part + 1 for part in group]
            rows[:, columns] = np.sort(rows[:, columns])
        keys, where = np.unique(rows @ (1 << self.shifts), return_inverse=True)
        return np.array(list(map(self.states.id, keys.tolist())))[where]

    def _attack_rows(self, ids: Ids) -> Entries:
        width = len(self.shifts)
        if len(self.attack.entries[0]) + width * len(ids) > self.most_entries:
            raise TooMany
        fallen, ids = ids[ids == DOWN], ids[ids != DOWN]
        states = self._unpacked(ids)
        # Column 0 stands for a miss, and each other for a blow to its part.
        struck = states[:, :1] * self.slots.limit + states * (np.arange(width) > 0)
        landings = self.land(struck.ravel())
        chances = np.array(self.landing_chances)[landings]
        cores, slots = np.array(self.landings, np.intp).reshape(-1, 2)[landings].T
        rows = states.repeat(width, axis=0)
        rows[np.arange(len(rows)), np.tile(np.arange(width), len(ids))] = slots
        rows[:, 0] = cores
        possible = chances > 0
        return (
            np.concatenate([fallen, ids.repeat(width)[possible]]),
            np.concatenate([fallen, self._numbered(rows[possible]) if len(ids) else ids]),
            np.concatenate([np.ones(len(fallen)), chances[possible]]),
        )

    def _turn_rows(self, ids: Ids) -> Entries:
        rows = self._unpacked(ids)
        rested, after = self.rest(rows[:, 0]), ids.copy()
        if len(changed := (rested != rows[:, 0]).nonzero()[0]):
            rows[:, 0] = rested
            after[changed] = self._numbered(rows[changed])
        return ids, after, np.ones(len(ids))
