"""The fight's part of the API. A fight is chosen by its name, never by a path."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gambeson.errors import InputError
from gambeson.inputs.files import parse_table, write_file
from gambeson.model.answers import Shown
from gambeson.names import quoted, suggestion
from gambeson.plugins.registry import find_game
from gambeson.table import shelf
from gambeson.table.fight import Fight
from gambeson.table.roster import read_roster
from gambeson.web.commands import START, actions, command_keywords, queries
from gambeson.web.reading import Values, check_plain, values_of
from gambeson.web.replies import as_json, reply
from gambeson.web.routes import VIEW, Refusal, Reply, Request, Routes, Work
from gambeson.web.site import Site

_QUERIES: dict[str, Work] = {"status": "page", "log": "page", "odds": "question", "forecast": "study"}
_KEYS_KEPT = 50

routes = Routes()


@routes.at("/api/fights")
def listing(site: Site, request: Request) -> Reply:
    return as_json({"fights": list(site.fights()), "current": site.current(), "shown": site.showing()})


def _started() -> dict[str, str]:
    """The fight that each of the latest keys began."""
    with suppress(OSError, ValueError):
        return dict(json.loads((shelf.folder() / "started").read_bytes()))
    return {}


@routes.at("/api/fights", "POST", "change")
def start(site: Site, request: Request) -> Reply:
    values = values_of(request)
    roster = values.pop("roster", None) or {}
    if not isinstance(roster, dict):
        roster = parse_table("roster", "the roster", str(roster))
        check_plain("roster", roster)
    given = command_keywords("start", START, values)
    game, key = given.pop("game", None) or read_roster(roster).game, given.pop("key", None)
    if game is None:
        raise InputError("game", 'is needed, here or in a line like game = "sr2" at the top of the roster.')
    rule_set, started = site.rule_set(find_game(str(game)).id), _started()
    if (name := started.get(key)) not in site.fights():
        path = next(shelf.new_paths(given.pop("name", None) or rule_set.base.id))
        shelf.make_current(Fight.start(roster, game=rule_set, file=path, **given).file)
        name = path.stem
        if key is not None:
            latest = [*started.items(), (key, name)][-_KEYS_KEPT:]
            write_file("key", shelf.folder() / "started", json.dumps(latest).encode())
    return as_json({"name": name, **site.fight(str(name)).status().as_dict()})


@routes.at("/api/fights/{fight}")
def query(site: Site, request: Request, fight: str, command: str = "status") -> Reply:
    found = site.fight(fight)
    given = command_keywords(command, queries(found.rule_set.base)[command], values_of(request))
    if command == "forecast":
        given["progress"] = request.progress
    return reply(getattr(found, command)(**given), request.form)


for _command, _work in _QUERIES.items():
    routes.at(f"/api/fights/{{fight}}/{_command}", "GET POST", _work)(partial(query, command=_command))


@routes.at("/api/fights/{fight}/{command}", "GET POST", "change")
def act(site: Site, request: Request, fight: str, command: str) -> Reply:
    found = site.fight(fight)
    game = found.rule_set.base
    if command not in (shapes := actions(game)):
        known = [*shapes, *_QUERIES]
        raise Refusal(
            "command", f"{quoted(command)} is not a command of this fight.{suggestion(command, known)}"
        )
    if request.method != "POST":
        raise Refusal(None, f"{command} changes the fight, so it needs a POST.", 405)
    if request.form not in ("json", "txt", "md", VIEW):  # refused before anything is changed
        raise InputError(None, f"an action does not come as .{request.form}.")
    given = command_keywords(command, shapes[command], values_of(request))
    return reply(_acted(site, found, command, given), request.form)


def _acted(site: Site, fight: Fight, name: str, given: Values) -> Shown:
    if name in fight.rule_set.base.care:
        return fight.care(name, **given)
    if name == "use":
        site.show(fight.file)
        return fight.status()
    if name == "gear":
        return fight.gear(site.gear_files(fight.game), **given)
    action: Callable[..., Shown] = getattr(fight, name)
    return action(**({"rules": {}} if name == "rule" else {}) | given)
