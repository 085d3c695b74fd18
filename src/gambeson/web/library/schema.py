"""The library's part of the OpenAPI schema."""

from gambeson.model.game import Game
from gambeson.questions.library.entries import Changed, History, LibraryEntry, Listing, Reverted
from gambeson.questions.library.imports import Imported
from gambeson.web.answer_schemas import Schema
from gambeson.web.library.api import CHANGES, QUERIES
from gambeson.web.library.imports import IMPORT, UPLOADS
from gambeson.web.operations import operation_of, path_parameter, properties_of
from gambeson.web.reading import Shape

_LISTS = {"list": Listing, "show": LibraryEntry, "removed": Listing, "history": History}
LIBRARY_ANSWERS = [*_LISTS.values(), Changed, Imported, Reverted]


def _upload(name: str, tag: str, shape: Shape, answer: type | None) -> Schema:
    """Its options are in the address, since its body is a file."""
    operation = operation_of(name, tag, shape.help, answer, properties_of(shape, None, flat=True))
    return operation | {"operationId": name, "requestBody": {"content": {"application/octet-stream": {}}}}


def library_paths(games: list[Game]) -> Schema:
    items: dict[str, Schema] = {}
    for name, shape in QUERIES.items():
        about = (f"library_{name}", "library", shape.help, _LISTS.get(name))
        items["" if name == "list" else f"/{name}"] = {
            "get": operation_of(*about, properties_of(shape, None, flat=True))
        }
    for name, shape in CHANGES.items():
        about = (f"library_{name}", "library", shape.help, Reverted if name == "revert" else Changed)
        items[f"/{name}"] = {"post": operation_of(*about, properties_of(shape, None, flat=False), post=True)}
    for name, shape in UPLOADS.items():
        items[f"/{name}"] = {"post": _upload(f"library_{name}", "library", shape, Imported)}
    paths = {
        f"/api/library/{{game}}{end}": {"parameters": [path_parameter("game")], **item}
        for end, item in items.items()
    }
    return paths | {
        f"/api/gear/{game.id}/import": {"post": _upload(f"import_{game.id}", game.id, IMPORT, None)}
        for game in games
    }
