"""One operation of the OpenAPI schema, from the shape that reads its request."""

from gambeson.model.fields import Spec, specs
from gambeson.model.game import Game
from gambeson.names import option_name
from gambeson.web.answer_schemas import Schema, reference
from gambeson.web.reading import DICE, PREFIXES, Shape

_TYPES = {"int": "integer", "number": "number", "flag": "boolean"}
_TEXT = {"type": "string"}
_ERROR = {"type": "object", "properties": {"field": {"type": ["string", "null"]}, "cause": _TEXT}}


def json_content(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _property(spec: Spec) -> Schema:
    entries = {
        "type": ["string", "object"] if spec.traits.file else _TYPES.get(spec.kind, "string"),
        "description": spec.help,
        "enum": list(spec.choices) or None,
        "minimum": spec.low,
        "maximum": spec.high,
        "default": spec.default,
        "examples": [spec.traits.example] if spec.traits.example and spec.kind == "text" else None,
    }
    return {name: value for name, value in entries.items() if value is not None}


def _entries(game: Game | None, table: str) -> Schema:
    if game is None or table == "weapons":
        return {}
    if table in DICE:
        told = "its successes, or its natural total" if table == "rolls" else "die by die, as in 6+3,5,2"
        return {name: {"description": f"A roll made at the table: {told}.", **_TEXT} for name in game.rolls}
    known = specs(game.switches) if table in ("rules", "versus") else game.fields
    return {name: _property(spec) for name, spec in known.items()}


def properties_of(shape: Shape, game: Game | None, flat: bool) -> Schema:
    options = {option_name(shape.fields, name): spec for name, spec in shape.options.items()}
    found = {name: _property(spec) for name, spec in {**shape.fields, **options}.items()}
    for table in shape.tables:
        if table == "vary":
            found[option_name(shape.fields, table)] = {
                "type": "array",
                "items": _TEXT,
                "description": "Axes: ammo, or body=1..10.",
            }
        elif not flat:
            found[option_name(shape.fields, table)] = {"type": "object", "properties": _entries(game, table)}
        elif table not in ("attacker", "target"):
            prefix = PREFIXES.get(table, table)
            found |= {f"{prefix}.{name}": each for name, each in _entries(game, table).items()}
    return found


def operation_of(
    name: str, tag: str, help: str, answer: type | None, *ways: Schema, post: bool = False
) -> Schema:
    """`ways` are the properties that it takes: one set, or one for each game."""
    operation: Schema = {
        "operationId": f"{'post' if post else 'get'}_{name}",
        "summary": help,
        "tags": [tag],
        "responses": {
            "200": {
                "description": "The answer.",
                **json_content(reference(answer) if answer else {"type": "object"}),
            },
            "4XX": {
                "description": "Bad input.",
                **json_content({"type": "object", "properties": {"error": _ERROR}}),
            },
        },
    }
    if post:
        bodies = [{"type": "object", "properties": each} for each in ways]
        return operation | {"requestBody": json_content({"anyOf": bodies} if bodies[1:] else bodies[0])}
    every: dict[str, list[Schema]] = {}
    for key, schema in (pair for way in ways for pair in way.items()):
        if schema not in every.setdefault(key, []):
            every[key].append(schema)
    parameters = [
        {"name": key, "in": "query", "schema": {"anyOf": each} if each[1:] else each[0]}
        for key, each in every.items()
    ]
    return operation | {"parameters": parameters}


def path_parameter(name: str) -> Schema:
    return {"name": name, "in": "path", "required": True, "schema": _TEXT}
