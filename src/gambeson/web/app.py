"""From any request to its reply."""

from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from gambeson.errors import GambesonError
from gambeson.names import named_by
from gambeson.web import block_forms, carrying, editor, pages, questions, schema, storage
from gambeson.web.library import api as library_api
from gambeson.web.library import imports
from gambeson.web.library import pages as library_pages
from gambeson.web.naming import naming_for
from gambeson.web.refusals import refused
from gambeson.web.replies import IMAGES
from gambeson.web.routes import LARGEST_JSON, MEDIA, Refusal, Reply, Request, Route, Routes, Work
from gambeson.web.site import Site
from gambeson.web.table import api as fight_api
from gambeson.web.table import board, fight_list, panels
from gambeson.web.table import pages as table_pages

_STATIC = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8", "svg": MEDIA["svg"]}

routes = Routes()


@routes.at("/static/{name}", work="file")
def static(site: Site, request: Request, name: str) -> Reply:
    for file in files("gambeson.web").joinpath("static").iterdir():
        if file.name == name:
            return Reply(file.read_bytes(), _STATIC[name.rpartition(".")[2]])
    raise Refusal(None, "there is nothing here.")


# The first that fits answers.
_API = (schema, carrying, storage, fight_list, fight_api, library_api, imports, board, questions)
_PAGES = (pages, table_pages, panels, library_pages, block_forms, editor)
ROUTES = [*routes, *(route for module in (*_API, *_PAGES) for route in module.routes)]


class Needs(NamedTuple):
    """What a host must know before it reads a request's body."""

    work: Work
    queue: str = ""  # changes with the same queue must not overlap
    largest_body: int = LARGEST_JSON


@lru_cache(256)
def _route(method: str, path: str) -> tuple[Route, dict[str, str]]:
    steps, _ = Request(method, path).parts
    fitting = [(route, names) for route in ROUTES if (names := route.names_in(steps)) is not None]
    for route, names in fitting:
        if method in route.methods:
            return route, names
    if fitting:
        raise Refusal(None, f"this address takes no {method}.", 405)
    raise Refusal(None, "there is nothing here.")


def needs(request: Request) -> Needs:
    try:
        route, names = _route(request.method, request.path)
    except Refusal:
        return Needs("page")
    drawn = request.form in IMAGES and route.work != "change"
    return Needs("study" if drawn else route.work, names.get("fight", ""), route.largest_body)


def respond(site: Site, request: Request) -> Reply:
    """Any fault of the user's is a reply too."""
    try:
        route, names = _route(request.method, request.path)
        if len(request.body) > route.largest_body:
            raise Refusal("body", f"is larger than {route.largest_body // 1_000_000} MB.", 413)
        if "own=" in request.query and "game" in names and route.work != "change":
            site, request = carrying.opened(site, request, names["game"])
        with named_by(naming_for(site, request, names)):
            return route.handler(site, request, **names)
    except GambesonError as fault:
        return refused(site, request, fault)
