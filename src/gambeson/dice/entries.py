"""Reading the text of a typed roll: called numbers, or faces."""

import re

from gambeson.dice.rolls import FUMBLE, Faces, Roll
from gambeson.errors import InputError
from gambeson.names import counted, plain_dashes, quoted

_NUMBER = re.compile(r"[+-]?\d{1,10}", re.ASCII)
_DIE = re.compile(r"[+-]?\d{1,4}([+r]-?\d{1,4})*", re.ASCII)
_LABELLED = re.compile(r"\s*(?:(total|successes)|faces?)\b[\s:=]*(.*)", re.IGNORECASE | re.DOTALL)
_FUDGE = {"+": "1", "-": "-1"}


class TotalOrFaces(str):
    """What was typed in one box, for `rolls=`: the roll that it is for decides which it is."""


def _entries(field: str, value: object) -> list[str]:
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    entries = re.sub(r"(?<=\d)\s*([+r])\s*(?=\d)", r"\1", plain_dashes(text).lower())
    if found := entries.replace(",", " ").replace(";", " ").split():
        return found
    raise InputError(field, "no dice are given.")


def read_numbers(field: str, value: object) -> list[int]:
    """The results that were typed for a roll, as whole numbers. `field` is named in any error."""
    numbers = []
    for entry in _entries(field, value):
        if entry == "fumble":
            numbers.append(FUMBLE)
        elif _NUMBER.fullmatch(entry):
            numbers.append(int(entry))
        else:
            raise InputError(field, f"{quoted(entry)} is not a whole number. Type single dice as faces.")
    return numbers


def read_faces(field: str, value: object) -> Faces:
    """Dice as they were typed, such as `6+3,5,2`: the faces of each die."""
    entries = [_FUDGE.get(entry, entry) for entry in _entries(field, value)]
    if not all(_DIE.fullmatch(entry) for entry in entries):
        raise InputError(field, f"{quoted(value)} is not a list of dice. Write it like 6+3,5,2,1.")
    return [tuple(map(int, re.findall(r"-?\d+", entry))) for entry in entries]


def read_either(field: str, text: str, roll: Roll | None) -> list[int] | Faces:
    """One number is a total and several are faces, unless the text begins with `total` or `faces`."""
    if labelled := _LABELLED.fullmatch(text):
        return (read_numbers if labelled[1] else read_faces)(field, labelled[2])
    first, *others = _entries(field, text)
    if others or not (first == "fumble" or _NUMBER.fullmatch(first)):
        return read_faces(field, text)
    if roll is None or first == "fumble":
        return read_numbers(field, text)
    number = int(first)
    face: Faces = [(number,)]
    try:
        as_face = roll.read(face) if roll.size() == 1 else None
    except ValueError:
        as_face = None
    if as_face is None:
        return [number]
    try:
        roll.check(number)
    except ValueError:
        return face
    if as_face != number:
        raise InputError(
            field, f"{number} may be the total or the face. Type total {number}, or face {number}."
        )
    return face


def called_number(roll: Roll, faces: Faces) -> int:
    """What typed faces come to. Raises ValueError unless they are just the dice of this roll."""
    if len(faces) != roll.size():
        raise ValueError(f"this roll takes {counted(roll.size(), 'die', 'dice')}, not {len(faces)}")
    return roll.read(faces)
