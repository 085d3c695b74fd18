"""The OpenAPI schema, from the same shapes that read the requests."""

from gambeson.model.answers import Hit, Odds, Worked
from gambeson.model.game import Game
from gambeson.plugins.registry import find_game, working_games
from gambeson.questions.chances import Chances
from gambeson.questions.duel import Duel
from gambeson.questions.findings import Comparison
from gambeson.questions.reference import GearList, RuleBook
from gambeson.web.answer_schemas import Schema, definitions, reference
from gambeson.web.library.schema import LIBRARY_ANSWERS, library_paths
from gambeson.web.operations import json_content, operation_of, properties_of
from gambeson.web.questions import KINDS
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.shapes import CHANCES, shape_of
from gambeson.web.site import Site
from gambeson.web.table.schema import FIGHT_ANSWERS, fight_paths

_ANSWERS = dict(
    zip((*KINDS, "workshop"), (Hit, Odds, Comparison, Duel, GearList, RuleBook, Worked), strict=True)
)

routes = Routes()


def _question_paths(game: Game) -> Schema:
    paths = {}
    for kind, tool in [*((kind, "") for kind in KINDS), *(("workshop", tool) for tool in game.tools)]:
        shape, parts = shape_of(game, kind, tool), [kind, game.id, *([tool] if tool else [])]
        about = ("_".join(parts), game.id, shape.help, _ANSWERS[kind])
        paths["/api/" + "/".join(parts)] = {
            "get": operation_of(*about, properties_of(shape, game, flat=True)),
            "post": operation_of(*about, properties_of(shape, game, flat=False), post=True),
        }
    for operation in paths[f"/api/hit/{game.id}"].values():
        answer = {"allOf": [reference(Hit), {"properties": {"result": reference(game.result)}}]}
        operation["responses"]["200"] |= json_content(answer)
    return paths


@routes.at("/openapi.json")
def openapi(site: Site, request: Request) -> Reply:
    from importlib.metadata import version

    games = [find_game(each) for each in working_games()]
    paths = {path: item for game in games for path, item in _question_paths(game).items()}
    rolling = ("chances", "dice", CHANCES.help, Chances, properties_of(CHANCES, None, flat=True))
    paths["/api/chances"] = {"get": operation_of(*rolling), "post": operation_of(*rolling, post=True)}
    paths["/api/games"] = {
        "get": operation_of("games", "games", "Each game's title, example and tools.", None)
    }
    paths["/api/ping"] = {"get": operation_of("ping", "games", "Answers if the server is up.", None)}
    schema = {
        "openapi": "3.1.0",
        "info": {"title": "Gambeson", "version": version("gambeson")},
        "paths": paths | fight_paths(games) | library_paths(games),
        "components": {
            "schemas": definitions(
                [
                    *_ANSWERS.values(),
                    *FIGHT_ANSWERS,
                    *LIBRARY_ANSWERS,
                    Chances,
                    *(game.result for game in games),
                ]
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
