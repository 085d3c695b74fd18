"""Functions of whole numbers, worked out once for each key and then applied to arrays."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from itertools import accumulate
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Luck = NDArray[np.uint64]
N = TypeVar("N", int, Numbers)

BITS = 21  # for each of the three numbers in a key
MASK = (1 << BITS) - 1
TRY_AGAIN, UNLISTED = -1, -2  # the key says too little; the results are too many to list

_GAMMA, _MIX = 0x9E3779B97F4A7C15, (np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB))
_SHIFTS = [np.uint64(bits) for bits in (30, 27, 31, 32)]


def packed(first: N, second: N, third: N | int) -> N:
    return (first << BITS | second) << BITS | third


def unpacked(key: N) -> tuple[N, N, N]:
    return key >> 2 * BITS, key >> BITS & MASK, key & MASK


def luck_of(seed: int, name: str, runs: range) -> Luck:
    """A random number for each run of one fighter, from which all its others follow."""
    start = int.from_bytes(blake2b(f"{seed} {name}".encode("utf-8", "replace"), digest_size=8).digest())
    return forked(np.full(len(runs), start, np.uint64), np.arange(runs.start, runs.stop))


def forked(luck: Luck, place: int | Numbers) -> Luck:
    """SplitMix64, which gives any place in a sequence at once.

    A roll's number thus depends only on whose it is and when it comes, and fights that differ in one
    figure can be compared on the same rolls. NumPy's generators can only be read in order.
    """
    if isinstance(place, int):
        mixed = luck + np.uint64((place + 1) * _GAMMA % 2**64)
    else:
        mixed = luck + (place + 1).astype(np.uint64) * np.uint64(_GAMMA)
    for shift, factor in zip(_SHIFTS, _MIX, strict=False):
        mixed ^= mixed >> shift
        mixed *= factor
    mixed ^= mixed >> _SHIFTS[2]
    return mixed


def share(luck: Luck) -> NDArray[np.float64]:
    """Uniform from 0 up to 1, from the upper half of the bits."""
    return (luck >> _SHIFTS[3]) * 2.0**-32


class Memo:
    def __init__(self, work_out: Callable[[int], int]) -> None:
        self.work_out = work_out
        self.keys: Numbers = np.array([2**63 - 1])  # sorted; the last is above every real one
        self.values: Numbers = np.zeros(1, np.int64)

    def __call__(self, keys: Numbers, cases: Numbers | None = None) -> Numbers:
        """Where a key stands for many `cases`, one of those that came with it is worked out."""
        places = self.keys.searchsorted(keys)
        found, missing = self.values[places], (self.keys[places] != keys).nonzero()[0]
        if len(missing):
            unknown = keys[missing]
            examples = dict(
                zip(unknown.tolist(), (keys if cases is None else cases)[missing].tolist(), strict=True)
            )
            new = sorted(examples)
            values = np.concatenate([self.values, [self.work_out(examples[key]) for key in new]])
            merged = np.concatenate([self.keys, new])
            order = merged.argsort(kind="stable")
            self.keys, self.values = merged[order], values[order]
            found[missing] = self.values[self.keys.searchsorted(unknown)]
        return found


class Rows:
    """Numbered lists of numbers, padded with 0 to one length."""

    def __init__(self) -> None:
        self.table = np.zeros((0, 0), np.int64)
        self.new: list[list[int]] = []

    def __len__(self) -> int:
        return len(self.table) + len(self.new)

    def add(self, row: list[int]) -> int:
        self.new.append(row)
        return len(self) - 1

    def __call__(self, numbers: Numbers) -> Numbers:
        if self.new:
            known, width = self.table.shape
            table = np.zeros((len(self), max(width, *map(len, self.new))), np.int64)
            table[:known, :width] = self.table
            table[known:] = [row + [0] * (table.shape[1] - len(row)) for row in self.new]
            self.table, self.new = table, []
        return self.table[numbers]


class Transitions:
    """A random function. `work_out` lists a key's results with their chances, or says why it cannot."""

    def __init__(
        self, work_out: Callable[[int], Sequence[tuple[int, float]] | int], sample: Callable[[int], int]
    ) -> None:
        self.work_out, self.sample = work_out, sample
        self.memo = Memo(self._entry)
        self.rows, self.unlisted = 0, False
        # Every row's running chances, each raised by its row's number so that one search serves them all.
        self.bounds, self.results = np.zeros(0), np.zeros(0, np.int64)
        self.new_bounds: list[float] = []
        self.new_results: list[int] = []

    def _entry(self, key: int) -> int:
        found = self.work_out(key)
        if isinstance(found, int):
            self.unlisted |= found == UNLISTED
            return found
        if len(found) == 1:
            return found[0][0]
        running = [*accumulate(chance for _, chance in found)]
        self.new_bounds += [self.rows + each / running[-1] for each in running]
        self.new_results += [result for result, _ in found]
        self.rows += 1
        return UNLISTED - self.rows

    def __call__(self, keys: Numbers, luck: Luck | None = None, cases: Numbers | None = None) -> Numbers:
        found = self.memo(keys, cases)
        if self.new_bounds:
            self.bounds = np.concatenate([self.bounds, self.new_bounds])
            self.results = np.concatenate([self.results, self.new_results])
            self.new_bounds, self.new_results = [], []
        if self.rows:
            assert luck is not None
            rolled = (found < UNLISTED).nonzero()[0]
            drawn = share(luck[rolled]) + (UNLISTED - 1 - found[rolled])
            found[rolled] = self.results[self.bounds.searchsorted(drawn, "right")]
        if self.unlisted and len(each := (found == UNLISTED).nonzero()[0]):
            found[each] = [self.sample(key) for key in keys[each].tolist()]
        return found
