"""The mean time until a Markov chain is absorbed, by eliminating its states one at a time.

Nothing is subtracted (Grassmann, Taksar and Heyman's method), so a wait of 1e17 is as accurate as one of 10.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import inf

from gambeson.dice.enumerator import TooMany
from gambeson.solve.markov import TransitionMatrix, Vector

Node = tuple[int, int]  # the matrix that comes next, and the state
Rows = dict[Node, dict[Node, float]]

_START, _ABSORBED = (-1, 0), (-2, 0)
_MOST_WORK = 5_000_000  # additions


def mean_rounds(matrices: list[TransitionMatrix], start: Vector) -> float | None:
    """How many rounds of `matrices` begin before state 0 is reached. None if it may never be."""
    rows = _rows(matrices, start)
    waits = {node: float(node[0] == 0) for node in rows}
    sources: defaultdict[Node, set[Node]] = defaultdict(set)
    for node, row in rows.items():
        for later in row:
            sources[later].add(node)
    work = 0
    for node in list(_deepest_first(rows))[:-1]:
        row = rows.pop(node)
        row.pop(node, None)
        leaves = sum(row.values())
        if not leaves:
            return None
        for source in sources.pop(node) & rows.keys():
            earlier = rows[source]
            visits = earlier.pop(node) / leaves
            waits[source] += visits * waits[node]
            for later, chance in row.items():
                earlier[later] = earlier.get(later, 0.0) + visits * chance
                sources[later].add(source)
            if (work := work + len(row)) > _MOST_WORK:
                raise TooMany
    return waits[_START] if waits[_START] < inf else None


def _rows(matrices: list[TransitionMatrix], start: Vector) -> Rows:
    while unfinished := [matrix for matrix in matrices if len(matrix.missing())]:
        unfinished[0].build(unfinished[0].missing())
    rows: Rows = defaultdict(dict)
    rows[_START] = {(0, state): chance for state, chance in enumerate(start.tolist()) if state and chance}
    for number, matrix in enumerate(matrices):
        following = (number + 1) % len(matrices)
        for source, target, chance in zip(*(part.tolist() for part in matrix.entries), strict=True):
            if source and chance:
                rows[number, source][(following, target) if target else _ABSORBED] = chance
    return dict(rows)


def _deepest_first(rows: Rows) -> Iterator[Node]:
    """Each node after those that it leads to, where no cycle prevents it, which keeps the rows short."""
    seen, path = {_START, _ABSORBED}, [(_START, iter(rows[_START]))]
    while path:
        later = next((each for each in path[-1][1] if each not in seen), None)
        if later is None:
            yield path.pop()[0]
        else:
            seen.add(later)
            path.append((later, iter(rows[later])))
