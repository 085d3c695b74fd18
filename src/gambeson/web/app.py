"""From any request to its reply."""

from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from gambeson.errors import GambesonError
from gambeson.names import Naming, meant, named_by, naming
from gambeson.web import block_forms, carrying, editor, pages, questions, schema, storage
from gambeson.web.form_words import words_for
from gambeson.web.library import api as library_api
from gambeson.web.library import imports
from gambeson.web.library import pages as library_pages
from gambeson.web.naming import PageNaming
from gambeson.web.refusals import refused
from gambeson.web.replies import IMAGES
from gambeson.web.routes import LARGEST_JSON, MEDIA, VIEW, Refusal, Reply, Request, Route, Routes, Work
from gambeson.web.site import Site, known_game
from gambeson.web.table import api as fight_api
from gambeson.web.table import board, fight_list, panels
from gambeson.web.table import pages as table_pages
from gambeson.web.wording import wording_of

_STATIC = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8", "svg": MEDIA["svg"]}
_FOR_PEOPLE = (VIEW, "png", "svg", "txt", "md")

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


def _naming_for(site: Site, request: Request, names: Mapping[str, str]) -> Naming:
    """People's names for whatever people read. JSON, CSV and files keep the names that programs read."""
    if request.path.startswith("/api/") and request.form not in _FOR_PEOPLE:
        return naming()
    try:
        if name := site.showing() if request.path.startswith("/api/watch") else names.get("fight"):
            fight = site.fight(name)
            return PageNaming(wording_of(known_game(fight.game)), lambda: fight.rule_set, fight)
        if "game" in names:
            words = (words_for if "/library/" in request.path else wording_of)(known_game(names["game"]))
            tool = meant(names.get("tool", ""), words.game.tools) or ""
            return PageNaming(words.at(tool), lambda: site.rule_set(names["game"]))
    except GambesonError:  # the handler meets it too, and says it
        pass
    return naming()


def respond(site: Site, request: Request) -> Reply:
    """Any fault of the user's is a reply too."""
    try:
        route, names = _route(request.method, request.path)
        if len(request.body) > route.largest_body:
            raise Refusal("body", f"is larger than {route.largest_body // 1_000_000} MB.", 413)
        if "own=" in request.query and "game" in names and route.work != "change":
            site, request = carrying.opened(site, request, names["game"])
    except GambesonError as fault:
        return refused(site, request, fault)
    with named_by(_naming_for(site, request, names)):
        try:
            return route.handler(site, request, **names)
        except GambesonError as fault:
            return refused(site, request, fault)
