"""The fights' part of the OpenAPI schema."""

from gambeson.model.answers import Odds
from gambeson.model.game import Game
from gambeson.table.forecast import Forecast
from gambeson.table.players import PlayersView
from gambeson.table.ranking import Ranking
from gambeson.table.reports import Action, Log, Status, TurnOrder
from gambeson.web.answer_schemas import Schema
from gambeson.web.operations import operation_of, path_parameter, properties_of
from gambeson.web.reading import Shape
from gambeson.web.table.commands import KEEPING, RESTORE, ROLLING, START, actions, queries, takes_several

_REPORTS = {
    **dict.fromkeys(("status", "use", "conceal"), Status),
    "order": TurnOrder,
    "log": Log,
    "odds": Odds,
    "rank": Ranking,
    "forecast": Forecast,
}
FIGHT_ANSWERS = [*_REPORTS.values(), Action, PlayersView]
_ROSTER = {
    "roster": {"type": ["string", "object", "array"]},
    "attached": {"type": "object", "additionalProperties": {"type": "string"}},
}


def _taken(command: str, shape: Shape, game: Game | None, post: bool) -> Schema:
    found = properties_of(shape, game, flat=not post)
    for name in shape.options if post else ():
        if takes_several(command, name):
            found[name] = found[name] | {"type": ["string", "array", "object"]}
    return found | (_ROSTER if command in ("start", "add") else {})


def _path(command: str, help: str, answer: type | None, ways: list[Schema], post: bool) -> Schema:
    operation = operation_of(f"fight_{command.replace('/', '_')}", "fights", help, answer, *ways, post=post)
    item = {"parameters": [path_parameter("fight")], "post" if post else "get": operation}
    return {f"/api/fights/{{fight}}/{command}": item}


def fight_paths(games: list[Game]) -> Schema:
    paths: Schema = {
        "/api/fights": {
            "get": operation_of("fights", "fights", "The saved and the deleted fights.", None),
            "post": operation_of(
                "fights", "fights", START.help, Status, _taken("start", START, None, True), post=True
            ),
        },
        "/api/watch": {
            "get": operation_of(
                "watch", "fights", "The fight that is shown, as the players see it.", PlayersView
            )
        },
    }
    for post, shapes_of in ((False, queries), (True, actions)):
        for name in dict.fromkeys(name for game in games for name in shapes_of(game)):
            shapes = [(shapes_of(game)[name], game) for game in games if name in shapes_of(game)]
            ways = [_taken(name, shape, game, post) for shape, game in shapes]
            paths |= _path(name, shapes[0][0].help, Action if post else _REPORTS.get(name), ways, post)
            if name in ROLLING or any(name in game.care for game in games):
                help = f"The rolls that `{name}` may make. It takes the same body, and changes nothing."
                paths |= _path(f"{name}/rolls", help, None, [{}], True)
    for name, shape in (KEEPING | {"restore": RESTORE}).items():
        paths |= _path(name, shape.help, _REPORTS.get(name), [_taken(name, shape, None, True)], True)
    return paths
