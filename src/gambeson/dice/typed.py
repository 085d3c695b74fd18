"""Dice that were rolled at the table and typed in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gambeson.dice.rolls import FUMBLE, Faces, Roll
from gambeson.errors import InputError
from gambeson.names import choose, counted, plain_dashes, quoted, squash, suggestion

Called = Mapping[str, int | str | Sequence[int | str]]

_NUMBER = re.compile(r"[+-]?\d{1,6}", re.ASCII)
_DIE = re.compile(r"\d{1,3}(\+\d{1,3})*", re.ASCII)
_FIRST = re.compile(r"#1(?!\d)")


def _key(name: str) -> str:
    return squash(_FIRST.sub("", name))


def _entries(field: str, value: object) -> list[str]:
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    entries = re.sub(r"\s*\+\s*", "+", plain_dashes(text)).replace(",", " ").split()
    if not entries:
        raise InputError(field, "no dice are given.")
    return entries


def _numbers(field: str, value: object) -> list[int]:
    numbers = []
    for entry in _entries(field, value):
        if entry.lower() == "fumble":
            numbers.append(FUMBLE)
        elif _NUMBER.fullmatch(entry):
            numbers.append(int(entry))
        else:
            raise InputError(field, f"{quoted(entry)} is not a whole number. Type single dice as faces.")
    return numbers


def _faces(field: str, value: object) -> Faces:
    entries = _entries(field, value)
    if not all(_DIE.fullmatch(entry) for entry in entries):
        raise InputError(field, f"{quoted(value)} is not a list of dice. Write it like 6+3,5,2,1.")
    return [tuple(map(int, entry.split("+"))) for entry in entries]


class Typed:
    """Each name holds a queue of called numbers or of faces. The reader keeps its own place in it."""

    def __init__(self, rolls: Called | None, faces: Called | None, known: Iterable[str] = ()) -> None:
        self.queues: dict[str, tuple[str, list[Any]]] = {}
        self.used: dict[str, int] = {}
        self.asked: dict[str, None] = {}
        for prefix, given, read in (("roll", rolls, _numbers), ("faces", faces, _faces)):
            if not isinstance(given or {}, Mapping):
                raise InputError(prefix, "give each roll by name, as in {'attack': 3}.")
            for name, value in (given or {}).items():
                field = f"{prefix}.{name}"
                if known:
                    choose(field, str(name), known, "a roll in this game")
                if _key(str(name)) in self.queues:
                    raise InputError(field, "this roll is typed twice. Keep one.")
                self.queues[_key(str(name))] = (field, list(read(field, value)))

    def __bool__(self) -> bool:
        return bool(self.queues)

    def peek(self, name: str, place: int) -> Any:
        self.asked[name] = None
        _, queue = self.queues.get(_key(name), ("", []))
        return queue[place] if place < len(queue) else None

    def spend(self, name: str, upto: int) -> None:
        self.used[_key(name)] = max(upto, self.used.get(_key(name), 0))

    def called(self, name: str) -> int | None:
        number = self.peek(name, 0)
        if not isinstance(number, int):
            return None
        if number < FUMBLE or number > 100:
            raise InputError(f"roll.{name}", f"{number} is not a number of successes from 0 to 100.")
        self.spend(name, 1)
        return number

    def take(self, name: str, place: int, roll: Roll) -> tuple[int, int, Faces, int] | None:
        """The useful result, the called number, any faces and the next place; None if nothing is typed."""
        entry = self.peek(name, place)
        if entry is None:
            return None
        field, queue = self.queues[_key(name)]
        faces: Faces = []
        try:
            if isinstance(entry, int):
                called, place = entry, place + 1
            else:
                size = roll.size()
                faces, place = queue[place : place + size], place + size
                if len(faces) < size:
                    raise ValueError(f"this roll takes {counted(size, 'die', 'dice')}, not {len(faces)}")
                called = roll.read(faces)
            self.spend(name, place)
            return roll.result(called), called, faces, place
        except ValueError as fault:
            raise InputError(field, f"{fault}.") from None

    def split_rerolls(self, suffix: str) -> None:
        """Where each die is its own roll, `6+4` is a 6 here and a 4 for the name with `suffix`."""
        for key, (field, queue) in list(self.queues.items()):
            again = [(face,) for die in queue if isinstance(die, tuple) for face in die[1:]]
            if not again:
                continue
            if any(face != 6 for die in queue for face in die[:-1]):
                raise InputError(field, "only a 6 is rolled again, as in 6+4.")
            if any(die[-1] == 6 for die in queue):
                raise InputError(field, "type the re-roll of every 6, as in 6+4,6+1, or of none.")
            if key + suffix in self.queues:
                raise InputError(field, "its re-rolls are typed twice. Keep one.")
            self.queues[key] = (field, [die[:1] for die in queue])
            self.queues[key + suffix] = (field + suffix, list(again))

    def leftovers(self) -> list[str]:
        """A warning for each roll that was never used. Too many dice for one that was is an error."""
        warnings = []
        for key, (field, queue) in self.queues.items():
            used = self.used.get(key, 0)
            if not used:
                name = field.partition(".")[2]
                asked = any(_key(each) == key for each in self.asked)
                warnings.append(f"{field} was never used.{'' if asked else suggestion(name, self.asked)}")
            elif used < len(queue):
                raise InputError(field, f"this roll takes {used}, but {len(queue)} were typed.")
        return warnings
