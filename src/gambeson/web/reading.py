"""From a request to the library's keywords. Only what a question's shape lists gets through."""

from collections.abc import Mapping
from math import isfinite
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from gambeson.dice.entries import TotalOrFaces
from gambeson.errors import InputError, LimitError
from gambeson.inputs.files import decode, parse_json
from gambeson.model.fields import Fields, Spec, specs, spelled
from gambeson.names import OPTION, OPTIONS_GIVEN, naming, quoted
from gambeson.web.routes import Refusal, Request

LONGEST_QUERY, DEEPEST = 16_000, 8

Values = dict[str, Any]

# Keywords that hold a table of their own, by the prefix that spells their entries in a URL.
PREFIXES = {"rules": "rule", "rolls": "roll"}
DICE = ("rolls", "faces")
BLOCKS = ("attacker", "target", "a", "b")  # each may name a stat block, give one, or name one and change it
LIKE, BOX = "like", "dice"
# The library reads files from these, or needs them for itself, whatever a game calls its fields.
_NEVER = ("profile", "gear", "file", "files", "block", "roster", "progress")


class Shape(NamedTuple):
    """All that one kind of request may hold."""

    help: str
    fields: Mapping[str, Spec] = {}
    options: Mapping[str, Spec] = {}
    tables: tuple[str, ...] = ()
    blanks: bool = False  # whether an empty value means "remove it", and not "not given"


def picked(model: type[Fields], names: str) -> dict[str, Spec]:
    return {name: specs(model)[name] for name in names.split()}


def query_values(request: Request) -> Values:
    if len(request.query) > LONGEST_QUERY:
        raise Refusal(None, f"the address is longer than {LONGEST_QUERY:,} characters. Use POST.", 414)
    values: Values = {}
    for name, value in parse_qsl(request.query, keep_blank_values=True):
        if name in ("vary", f"{OPTION}vary"):
            values.setdefault(name, []).append(value)
        elif name in values:
            raise InputError(name[:60], "is given twice. Keep one.")
        else:
            values[name] = value
    return values


def values_of(request: Request) -> Values:
    """The query's values and, in a POST, those of a JSON object."""
    values = query_values(request)
    if request.method != "POST" or not request.body:
        return values
    sent = parse_json("body", "the body", decode("body", "the body", request.body))
    if not isinstance(sent, dict):
        raise InputError("body", "must be a JSON object of fields.")
    check_plain("body", sent)
    if twice := values.keys() & sent.keys():
        raise InputError(min(twice)[:60], "is in both the address and the body. Keep one.")
    return values | sent


def check_plain(field: str, value: Any, depth: int = 0) -> None:
    """Refuse what JSON can spell but no field can hold."""
    if depth > DEEPEST:
        raise LimitError(field, "is nested too deeply.")
    if isinstance(value, dict):
        for name, each in value.items():
            check_plain(field, name)
            check_plain(field if depth else name[:60], each, depth + 1)
    elif isinstance(value, list):
        for each in value:
            check_plain(field, each, depth + 1)
    elif isinstance(value, str):
        if not value.isascii() and any("\ud800" <= letter <= "\udfff" for letter in value):
            raise InputError(field, "holds half of a Unicode character.")
    elif isinstance(value, int | float) and not (abs(value) < 1e18 and isfinite(value)):
        raise LimitError(field, "is not a number that any field can hold.")


def _unboxed(values: Values) -> Values:
    """`dice.attack` is a total or the faces, whichever suits the roll."""
    found = {name: value for name, value in values.items() if not name.startswith(f"{BOX}.")}
    for name in values.keys() - found.keys():
        roll = "roll" + name.removeprefix(BOX)
        if roll in found:
            raise InputError(roll[:60], "is given twice. Keep one.")
        found[roll] = None if values[name] is None else TotalOrFaces(values[name])
    return found


def keywords(shape: Shape, values: Values, what: str) -> Values:
    singles: Values = {}
    tables: Values = {}
    prefixes = {prefix: name for name in shape.tables for prefix in (name, PREFIXES.get(name, name))}
    if "rolls" in shape.tables:
        values = _unboxed(values)
    # A game's field keeps its name, and an option that shares it is option_NAME. Inside, the field is NAME_.
    shared = shape.fields.keys() & {*shape.options, *prefixes, *_NEVER}
    inside = {OPTION + name: name for name in (*shape.options, *prefixes)} | {n: f"{n}_" for n in shared}
    for typed, value in values.items():
        name = inside.get(typed, typed)
        if (
            typed == "vary" and typed in shape.fields and isinstance(value, list) and len(value) == 1
        ):  # an address may repeat this name
            (value,) = value
        if name != typed and name in values and name not in shared:
            raise InputError(name, "is given twice. Keep one.")
        prefix, dot, key = name.partition(".")
        if value is None and shape.blanks and prefix not in prefixes:
            singles[name] = ""
        elif value is None or (value == "" and (prefix in prefixes or not shape.blanks)):
            continue
        elif name == "vary" and name in prefixes:
            tables[name] = _axes(value)
        elif prefix in prefixes and prefix != "vary":
            if not dot and name in BLOCKS and isinstance(value, str):
                value = {LIKE: value}
            if not dot and not isinstance(value, dict):
                raise InputError(name, f"give each entry by name, as {PREFIXES.get(name, name)}.NAME=VALUE.")
            table = tables.setdefault(prefixes[prefix], {})
            for entry, each in ({key: value} if dot else value).items():
                if entry in table:
                    raise InputError(f"{prefix}.{entry}"[:60], "is given twice. Keep one.")
                table[entry] = each
        else:
            singles[name] = value
    known = {inside.get(name, name): spec for name, spec in shape.fields.items()}
    known |= {name: spec for name, spec in shape.options.items() if name not in _NEVER}
    singles = spelled(singles, known, f"a field of {what}", said=naming().label)
    for name, value in singles.items():
        if isinstance(value, list) or (isinstance(value, dict) and not known[name].traits.file):
            raise InputError(name, f"needs one value, not {quoted(value)}.")
    return singles | tables | ({OPTIONS_GIVEN: shared} if shared else {})


def fields_among(fields: Mapping[str, Spec], given: Values) -> Values:
    """A game's own fields, out of what `keywords` gave."""
    keys = {name: f"{name}_" if name in given.get(OPTIONS_GIVEN, ()) else name for name in fields}
    return {name: given[key] for name, key in keys.items() if key in given}


def _axes(vary: Any) -> Any:
    lists = vary.values() if isinstance(vary, dict) else [vary]
    for values in lists:
        if any(isinstance(each, list | dict) for each in (values if isinstance(values, list) else [values])):
            raise InputError("vary", 'give each field a list of plain values, as in {"body": [3, 5]}.')
    return vary
