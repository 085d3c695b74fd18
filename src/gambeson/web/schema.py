"""The OpenAPI schema, from the same shapes that read the requests."""

from gambeson.model.answers import Hit, Odds, Worked
from gambeson.model.fields import Spec, specs
from gambeson.model.game import Game
from gambeson.names import option_name
from gambeson.plugins.registry import find_game, working_games
from gambeson.questions.chances import Chances
from gambeson.questions.duel import Duel
from gambeson.questions.findings import Comparison
from gambeson.questions.reference import GearList, RuleBook
from gambeson.table.forecast import Forecast
from gambeson.table.reports import Action, Log, Status
from gambeson.web.answer_schemas import Schema, definitions, reference
from gambeson.web.commands import START, actions, queries
from gambeson.web.imports import IMPORT
from gambeson.web.questions import KINDS
from gambeson.web.reading import DICE, PREFIXES, Shape
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.shapes import CHANCES, shape_of
from gambeson.web.site import Site

_TYPES = {"int": "integer", "number": "number", "flag": "boolean"}
_ANSWERS = dict(
    zip((*KINDS, "workshop"), (Hit, Odds, Comparison, Duel, GearList, RuleBook, Worked), strict=True)
)
_REPORTS = {"status": Status, "use": Status, "log": Log, "odds": Odds, "forecast": Forecast}
_TEXT = {"type": "string"}
_ERROR = {"type": "object", "properties": {"field": {"type": ["string", "null"]}, "cause": _TEXT}}
_FIGHT = {"name": "fight", "in": "path", "required": True, "schema": _TEXT}

routes = Routes()


def _json(schema: Schema) -> Schema:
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
    if game is None:
        return {}
    if table in DICE:
        told = "its successes, or its natural total" if table == "rolls" else "die by die, as in 6+3,5,2"
        return {name: {"description": f"A roll made at the table: {told}.", **_TEXT} for name in game.rolls}
    known = specs(game.switches) if table in ("rules", "versus") else game.fields
    return {name: _property(spec) for name, spec in known.items()}


def _properties(shape: Shape, game: Game | None, flat: bool) -> Schema:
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


def _operation(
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
                **_json(reference(answer) if answer else {"type": "object"}),
            },
            "4XX": {
                "description": "Bad input.",
                **_json({"type": "object", "properties": {"error": _ERROR}}),
            },
        },
    }
    if post:
        bodies = [{"type": "object", "properties": each} for each in ways]
        return operation | {"requestBody": _json({"anyOf": bodies} if bodies[1:] else bodies[0])}
    every: dict[str, list[Schema]] = {}
    for key, schema in (pair for way in ways for pair in way.items()):
        if schema not in every.setdefault(key, []):
            every[key].append(schema)
    parameters = [
        {"name": key, "in": "query", "schema": {"anyOf": each} if each[1:] else each[0]}
        for key, each in every.items()
    ]
    return operation | {"parameters": parameters}


def _question_paths(game: Game) -> Schema:
    paths = {}
    for kind, tool in [*((kind, "") for kind in KINDS), *(("workshop", tool) for tool in game.tools)]:
        shape, parts = shape_of(game, kind, tool), [kind, game.id, *([tool] if tool else [])]
        about = ("_".join(parts), game.id, shape.help, _ANSWERS[kind])
        paths["/api/" + "/".join(parts)] = {
            "get": _operation(*about, _properties(shape, game, flat=True)),
            "post": _operation(*about, _properties(shape, game, flat=False), post=True),
        }
    for operation in paths[f"/api/hit/{game.id}"].values():
        answer = {"allOf": [reference(Hit), {"properties": {"result": reference(game.result)}}]}
        operation["responses"]["200"] |= _json(answer)
    upload = _operation(f"import_{game.id}", game.id, IMPORT.help, None, _properties(IMPORT, game, flat=True))
    upload |= {
        "operationId": f"import_{game.id}",
        "requestBody": {"content": {"application/octet-stream": {}}},
    }
    return paths | {f"/api/gear/{game.id}/import": {"post": upload}}


def _fight_paths(games: list[Game]) -> Schema:
    starting = _properties(START, None, flat=False) | {"roster": {"type": ["string", "object"]}}
    paths: Schema = {
        "/api/fights": {
            "get": _operation("fights", "fights", "The saved fights, by name.", None),
            "post": _operation("fights", "fights", START.help, Status, starting, post=True),
        },
        "/api/watch": {
            "get": _operation("watch", "fights", "The current fight, as the players see it.", None)
        },
    }
    for method, shapes_of in (("get", queries), ("post", actions)):
        for name in dict.fromkeys(name for game in games for name in shapes_of(game)):
            shapes = [(shapes_of(game)[name], game) for game in games if name in shapes_of(game)]
            ways = [_properties(shape, game, flat=method == "get") for shape, game in shapes]
            about = (f"fight_{name}", "fights", shapes[0][0].help, _REPORTS.get(name, Action))
            operation = _operation(*about, *ways, post=method == "post")
            paths[f"/api/fights/{{fight}}/{name}"] = {"parameters": [_FIGHT], method: operation}
    return paths


@routes.at("/openapi.json")
def openapi(site: Site, request: Request) -> Reply:
    from importlib.metadata import version

    games = [find_game(each) for each in working_games()]
    paths = {path: item for game in games for path, item in _question_paths(game).items()}
    rolling = ("chances", "dice", CHANCES.help, Chances, _properties(CHANCES, None, flat=True))
    paths["/api/chances"] = {"get": _operation(*rolling), "post": _operation(*rolling, post=True)}
    paths["/api/games"] = {"get": _operation("games", "games", "Each game's title, example and tools.", None)}
    paths["/api/ping"] = {"get": _operation("ping", "games", "Answers if the server is up.", None)}
    schema = {
        "openapi": "3.1.0",
        "info": {"title": "Gambeson", "version": version("gambeson")},
        "paths": paths | _fight_paths(games),
        "components": {
            "schemas": definitions(
                [*_ANSWERS.values(), *_REPORTS.values(), Action, Chances, *(game.result for game in games)]
            ),
            "securitySchemes": {"shared": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{}, {"shared": []}],
    }
    return as_json(schema)


@routes.at("/api/ping")
def ping(site: Site, request: Request) -> Reply:
    return as_json({})


@routes.at("/api/games")
def games(site: Site, request: Request) -> Reply:
    found = [find_game(each) for each in working_games()]
    return as_json(
        {
            each.id: {"title": each.title, "example": dict(each.example), "tools": list(each.tools)}
            for each in found
        }
    )
