"""JSON Schema for the answers, from their typed attributes, in the shape that `plain` gives them."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from gambeson.model.answers import Result

Schema = dict[str, Any]

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}


def reference(kind: type) -> Schema:
    return {"$ref": f"#/components/schemas/{kind.__name__}"}


def _attributes(kind: type) -> list[str]:
    if issubclass(kind, Result):
        return list(get_type_hints(kind))
    return [each.name for each in fields(kind)] if is_dataclass(kind) else list(getattr(kind, "_fields", ()))


def _schema(hint: object, found: dict[str, Schema]) -> Schema:
    kind, inside = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return {"anyOf": [_schema(each, found) for each in inside]}
    if isinstance(kind, TypeVar):
        return _schema(kind.__bound__, found)
    if kind is Literal:
        return {"enum": list(inside)}
    if kind is Any or not isinstance(kind, type):
        return {}
    if names := _attributes(kind):
        if kind.__name__ not in found:
            entry = found[kind.__name__] = {
                "type": "object",
                "required": list(Result.__annotations__) if issubclass(kind, Result) else names,
            }
            hints = get_type_hints(kind)
            entry["properties"] = {name: _schema(hints[name], found) for name in names}
        return reference(kind)
    for scalar, name in _SCALARS.items():
        if issubclass(kind, scalar):
            return {"type": name}
    if issubclass(kind, Mapping):
        return {"type": "object", "additionalProperties": _schema(inside[1], found) if inside[1:] else {}}
    alike = len(set(inside) - {...}) == 1
    return {"type": "array", "items": _schema(inside[0], found) if alike else {}} if inside else {}


def definitions(answers: Iterable[type]) -> dict[str, Schema]:
    """By name, the schema of each answer and of every type inside one."""
    found: dict[str, Schema] = {}
    for each in answers:
        _schema(each, found)
    return found
