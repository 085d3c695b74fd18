"""Dice that were rolled at the table and typed in. Each is used, or the action is refused."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gambeson.dice.entries import TotalOrFaces, called_number, read_either, read_faces, read_numbers
from gambeson.dice.rolls import FUMBLE, Faces, Roll
from gambeson.errors import InputError
from gambeson.names import naming, quoted, squash, suggestion

Called = Mapping[str, int | str | Sequence[int | str]]

MOST_CALLED = 100  # successes, for a roll whose dice the rule does not know
_FIRST = re.compile(r"#1(?!\d)")


def _key(name: str) -> str:
    """A lone weapon's dice may also be typed as its #1."""
    return squash(_FIRST.sub("", name))


class Taken(NamedTuple):
    result: int
    called: int
    faces: Faces
    place: int  # where the next roll of this name begins


@dataclass
class _Queue:
    field: str
    entries: list[int] | Faces
    undecided: str = ""  # a total or faces, until its roll is known
    used: int = 0
    asked_as: str = ""

    @property
    def name(self) -> str:
        return self.field.partition(".")[2]


class Typed:
    """Each name holds a queue of called numbers or of faces. The reader keeps its own place in it.

    `known` are rolls that the game's attacks make, whether or not this one can come to them.
    """

    def __init__(self, rolls: Called | None, faces: Called | None, known: Iterable[str] = ()) -> None:
        self.queues: dict[str, _Queue] = {}
        self.known = dict.fromkeys(known)
        self.asked: dict[str, None] = {}
        self._reroll = ""
        for prefix, given, read in (("roll", rolls, read_numbers), ("faces", faces, read_faces)):
            if not isinstance(given or {}, Mapping):
                raise InputError(prefix, "give each roll by name, as in {'attack': 3}.")
            for name, value in (given or {}).items():
                field, key = f"{prefix}.{name}"[:100], _key(str(name))
                if name is None or not key:
                    raise InputError(
                        prefix, f"say which roll {quoted(value)} is for.{suggestion('', self.known)}"
                    )
                if key in self.queues:
                    raise InputError(field, "this roll is typed twice. Keep one.")
                undecided = isinstance(value, TotalOrFaces) and value.strip()
                self.queues[key] = (
                    _Queue(field, [], undecided) if undecided else _Queue(field, read(field, value))
                )

    def __bool__(self) -> bool:
        return bool(self.queues)

    def _queue(self, name: str, roll: Roll | None) -> _Queue | None:
        self.asked[name] = None
        if (queue := self.queues.get(_key(name))) is None:
            return None
        if queue.asked_as != name:
            if queue.asked_as:
                raise InputError(queue.field, f"may mean {queue.asked_as} or {name}. Rename one of them.")
            if _FIRST.search(name) and not _FIRST.search(queue.name):
                raise InputError(queue.field, f"may mean {name} or {_FIRST.sub('#2', name)}. Say which.")
            queue.asked_as = name
        if queue.undecided:
            queue.entries, queue.undecided = read_either(queue.field, queue.undecided, roll), ""
            if self._reroll:
                self.split_rerolls(self._reroll)
        return queue

    def called(self, name: str) -> int | None:
        """The number typed for a roll whose dice the rule does not know."""
        if (queue := self._queue(name, None)) is None:
            return None
        number = queue.entries[0]
        if not isinstance(number, int):
            raise InputError(
                queue.field, "the dice of this roll are not known. Give them, or type its successes."
            )
        if not FUMBLE <= number <= MOST_CALLED:
            raise InputError(queue.field, f"{number} is not a number of successes from 0 to {MOST_CALLED}.")
        queue.used = max(queue.used, 1)
        return number

    def take(self, name: str, place: int, roll: Roll) -> Taken | None:
        """The roll that is typed at this place in the name's queue, if any."""
        queue = self._queue(name, roll)
        if queue is None or place >= len(queue.entries):
            return None
        called, faces = queue.entries[place], []
        try:
            if isinstance(called, int):
                roll.check(called)
                place += 1
            else:
                faces = [die for die in queue.entries[place : place + roll.size()] if isinstance(die, tuple)]
                called, place = called_number(roll, faces), place + len(faces)
        except InputError:
            raise
        except ValueError as fault:
            raise InputError(queue.field, f"{fault}.") from None
        queue.used = max(queue.used, place)
        return Taken(roll.result(called), called, faces, place)

    def split_rerolls(self, suffix: str) -> None:
        """Where each die is its own roll, `6+4` is a 6 here and a 4 for the name with `suffix`."""
        self._reroll = suffix
        for key, queue in list(self.queues.items()):
            dice = [die for die in queue.entries if isinstance(die, tuple)]
            again: Faces = [(face,) for die in dice for face in die[1:]]
            if not again:
                continue
            if any(face != 6 for die in dice for face in die[:-1]):
                raise InputError(queue.field, "only a 6 is rolled again, as in 6+4.")
            if any(die[-1] == 6 for die in dice):
                raise InputError(queue.field, "type the re-roll of every 6, as in 6+4,6+1, or of none.")
            if key + suffix in self.queues:
                raise InputError(queue.field, "its re-rolls are typed twice. Keep one.")
            queue.entries = [die[:1] for die in dice]
            self.queues[key + suffix] = _Queue(queue.field + suffix, again)

    def unknown(self, possible: Iterable[str] = ()) -> list[str]:
        """The fields of the typed rolls that are none of those asked for, known or `possible`."""
        keys = {_key(name) for name in (*self.asked, *self.known, *possible)}
        return [queue.field for key, queue in self.queues.items() if key not in keys]

    def leftovers(self, possible: Iterable[str] = ()) -> list[str]:
        """A warning for each typed roll that the action never reached, of those known or `possible`.

        Any other die that was not used is an error.
        """
        names = list({**self.asked, **dict.fromkeys(possible), **self.known})
        for field in self.unknown(names):
            name = _key(field.partition(".")[2])
            if len(longer := [each for each in names if _key(each).endswith(f".{name}")]) > 1:
                raise InputError(field, f"may mean {' or '.join(map(naming().roll, longer[:6]))}. Say which.")
            tip = suggestion(name, longer or names, naming().roll) if names else " No dice are rolled here."
            raise InputError(field, f"is not a roll that is made here.{tip}")
        for queue in self.queues.values():
            if queue.asked_as and queue.used < len(queue.entries):
                raise InputError(
                    queue.field, f"this roll takes {queue.used}, but {len(queue.entries)} were typed."
                )
        return [
            f"{naming().control(queue.field)} was never used: that roll was not reached."
            for queue in self.queues.values()
            if not queue.used
        ]
