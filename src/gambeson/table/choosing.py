"""Naming several combatants at once, each with fields of its own."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.names import quoted, squash
from gambeson.table.play import Play
from gambeson.table.state import Combatant

# `kat`, `guard1,guard2`, `guard*`, `guard1:range=3,cover=partial`, a list of those, or names with their fields
Names = str | Iterable[str] | Mapping[str, Mapping[str, object]]

_NEXT_FIELD = re.compile(r",\s*(?=[\w -]+=)")


class Chosen(NamedTuple):
    who: Combatant
    fields: Mapping[str, object]


def chosen(play: Play, field: str, names: Names) -> list[Chosen]:
    """The combatants that `names` stands for, each with its own fields. `field` is named in any error."""
    if isinstance(names, Mapping):
        found = [Chosen(who, own) for name, own in names.items() for who in _named(play, field, str(name))]
    elif isinstance(names, Iterable) and not isinstance(names, str):
        found = [each for name in names for each in chosen(play, field, str(name))]
    else:
        text, colon, rest = (str(names), "", "") if play.state.named(names) else str(names).partition(":")
        found = [Chosen(who, _fields(field, rest) if colon else {}) for who in _named(play, field, text)]
    if not found:
        raise InputError(field, "is needed: name someone in this fight.")
    for who, _ in found:
        play.involve(who)
    return found


def everyone(play: Play, field: str, names: Names) -> list[Combatant]:
    """Names without fields, each once."""
    found = chosen(play, field, names)
    if any(own for _, own in found):
        raise InputError(field, "takes only names here. Give fields as options.")
    return list({who.name: who for who, _ in found}.values())


def _named(play: Play, field: str, text: str) -> list[Combatant]:
    if who := play.state.named(text):
        return [who]
    if "," in text:
        return [who for part in text.split(",") if part.strip() for who in _named(play, field, part.strip())]
    if not text.endswith("*"):
        return [play.state.find(field, text)]
    alike = [who for who in play.state.combatants if squash(who.name).startswith(squash(text[:-1]))]
    if standing := [who for who in alike if not play.down(who)]:
        return standing
    raise InputError(field, f"nobody who is still standing matches {quoted(text)}.")


def _fields(field: str, text: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    for pair in _NEXT_FIELD.split(text):
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not name or not equals or name in fields:
            raise InputError(
                field, f"{quoted(pair)} needs the form guard1:FIELD=VALUE, with each field once."
            )
        fields[name] = value
    return fields
