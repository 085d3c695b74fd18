"""A step with too many results to list, remembered by how its rolls fell."""

from bisect import bisect
from collections.abc import Callable
from typing import Any

from gambeson.dice.notes import Skips
from gambeson.dice.rolls import Successes
from gambeson.dice.sampler import Lottery, Sampler, lottery

# A result, or a roll: the running chances of its faces, and what each leads to. None is not yet known.
Node = int | tuple[list[float], list["Node"]] | None


class Replay(Sampler):
    """Dice that fall as `path` says for as long as it lasts, and add every later roll to it."""

    def __init__(self, seed: int, skips: Skips) -> None:
        super().__init__(seed, skips)
        self.path: list[int] = []
        self.rolls: list[list[float]] = []  # the running chances of each roll of this replay

    def draw(self, tickets: Lottery) -> Any:
        depth = len(self.rolls)
        self.rolls.append(tickets[1])
        if depth == len(self.path):
            self.path.append(bisect(tickets[1], self.random()))
        return tickets[0][self.path[depth]]

    def successes(self, name: str, count: int, tn: int, fumbles: bool = False) -> Any:
        """A threshold check makes this roll for every system, so its table is found without building it."""
        tickets = self._lotteries.get((count, tn, fumbles))
        if tickets is None:
            chances = Successes(count, tn, fumbles).distribution().chances
            tickets = self._lotteries[count, tn, fumbles] = lottery(chances)
        return self.draw(tickets)

    failures = successes


class RollTrees:
    """`play(case, dice)` gives a result, and whether it holds for every case that has the same key."""

    def __init__(self, play: Callable[[int, Replay], tuple[int, bool]], dice: Replay) -> None:
        self.play, self.dice = play, dice
        self.roots: dict[int, Node] = {}

    def __call__(self, keys: list[int], cases: list[int]) -> list[int]:
        found, roots, random = [], self.roots, self.dice.random
        for key, case in zip(keys, cases, strict=True):
            node, path = roots.get(key), []
            while type(node) is tuple:
                path.append(face := bisect(node[0], random()))
                node = node[1][face]
            found.append(node if type(node) is int else self._played(key, case, path))
        return found

    def _played(self, key: int, case: int, path: list[int]) -> int:
        dice, known = self.dice, len(path)
        dice.path = path
        result, shared = self.play(case, dice)
        if shared:
            branch: Node = result
            for bounds, face in zip(dice.rolls[known:][::-1], path[known:][::-1], strict=True):
                onward: list[Node] = [None] * (len(bounds) + 1)
                onward[face], branch = branch, (bounds, onward)
            self._graft(key, path[:known], branch)
        return result

    def _graft(self, key: int, path: list[int], branch: Node) -> None:
        node: Any = self.roots.setdefault(key, branch)
        for face in path[:-1]:
            node = node[1][face]
        if path:
            node[1][path[-1]] = branch
