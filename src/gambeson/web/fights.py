"""The fight's part of the API. A fight is chosen by its name, never by a path."""

from functools import partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from gambeson.errors import InputError
from gambeson.inputs.files import parse_table
from gambeson.names import quoted, suggestion
from gambeson.questions.opening import reload_config
from gambeson.table import shelf
from gambeson.table.fight import Fight
from gambeson.table.roster import read_roster
from gambeson.web.commands import START, actions, command_keywords, queries
from gambeson.web.questions import is_long
from gambeson.web.reading import Values, check_plain, values_of
from gambeson.web.refusals import Refusal
from gambeson.web.replies import IMAGES, Reply, as_json, reply, split_form
from gambeson.web.site import Site, fight_at, site_of

router = APIRouter()


@router.get("/api/fights")
def listing(request: Request) -> Response:
    site = site_of(request)
    return as_json({"fights": list(site.fights()), "current": site.showing()}).response()


@router.post("/api/fights")
@router.post("/api/fights.view")
async def start(request: Request) -> Response:
    return (await run_in_threadpool(_start, site_of(request), await values_of(request))).response()


def _start(site: Site, values: Values) -> Reply:
    roster = values.pop("roster", None) or {}
    if not isinstance(roster, dict):
        roster = parse_table("roster", "the roster", str(roster))
        check_plain("roster", roster)
    given = command_keywords("start", START, values)
    game, key = given.pop("game", None) or read_roster(roster).game, given.pop("key", None)
    if game is None:
        raise InputError("game", 'is needed, here or in a line like game = "sr2" at the top of the roster.')
    rule_set = site.armoury.rule_set(str(game))
    with site.starting:
        if (name := site.started.get(key)) is None:
            path = next(shelf.new_paths(given.pop("name", None) or rule_set.base.id))
            site.show(Fight.start(roster, game=rule_set, file=path, **given).file)
            name = path.stem
            if key is not None:
                site.started[key] = name
    return as_json({"name": name, **site.fight(name).status().as_dict()})


@router.get("/api/fights/{fight}")
@router.api_route("/api/fights/{fight}/{command}", methods=["GET", "POST"])
async def command(request: Request) -> Response:
    site, values = site_of(request), await values_of(request)
    name, form = split_form(request.path_params.get("command", "status"))
    fight, given = await run_in_threadpool(_read, site, request, name, form, values)
    if name == "forecast" or is_long(given, form):
        found = await site.workers.run(
            partial(_queried, fight.file, name, given, form), request.is_disconnected
        )
    elif name in ("status", "log", "odds"):
        found = await run_in_threadpool(_queried, fight.file, name, given, form)
    else:
        async with site.acting[fight.file]:
            found = await run_in_threadpool(_acted, site, fight, name, given, form)
    return found.response()


def _read(site: Site, request: Request, name: str, form: str, values: Values) -> tuple[Fight, Values]:
    fight = site.fight(request.path_params["fight"])
    game = fight.rule_set.base
    shapes = actions(game) | queries(game)
    if name not in shapes:
        raise Refusal("command", f"{quoted(name)} is not a command of this fight.{suggestion(name, shapes)}")
    if name not in queries(game):
        if request.method != "POST":
            raise Refusal(None, f"{name} changes the fight, so it needs a POST.", 405)
        if form in (*IMAGES, "toml", "xlsx", "csv"):  # refused before anything is changed
            raise InputError(None, f"an action does not come as .{form}.")
    return fight, command_keywords(name, shapes[name], values)


def _queried(path: Path, name: str, given: Values, form: str) -> Reply:
    return reply(getattr(fight_at(path), name)(**given), form)


def _acted(site: Site, fight: Fight, name: str, given: Values, form: str) -> Reply:
    answer: Any
    if name in fight.rule_set.base.care:
        answer = fight.care(name, **given)
    elif name == "use":
        site.show(fight.file)
        answer = fight.status()
    elif name == "gear":
        reload_config()
        answer = fight.gear(site.armoury.files_for(fight.game), **given)
    else:
        answer = getattr(fight, name)(**({"rules": {}} if name == "rule" else {}) | given)
    return reply(answer, form)
