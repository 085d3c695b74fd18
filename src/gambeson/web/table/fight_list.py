"""Listing, starting and keeping fights. A fight is chosen by its name, never by a path."""

import json
from contextlib import suppress

from gambeson.errors import GambesonError, InputError
from gambeson.inputs.files import write_file
from gambeson.model.answers import plain
from gambeson.names import quoted
from gambeson.plugins.registry import find_game
from gambeson.table.fight import Fight
from gambeson.table.roster import read_roster
from gambeson.table.storage import saved_fights
from gambeson.web.faults import faults_reply
from gambeson.web.reading import Values, values_of
from gambeson.web.replies import as_json
from gambeson.web.routes import VIEW, Refusal, Reply, Request, Routes
from gambeson.web.site import Site
from gambeson.web.table.commands import KEEPING, RESTORE, START, command_keywords
from gambeson.web.table.rosters import take_rosters, with_attached
from gambeson.web.wording import wording_of

_KEYS_KEPT = 50

routes = Routes()


@routes.at("/api/fights")
def listing(site: Site, request: Request) -> Reply:
    names = {"fights": list(site.fights()), "current": site.current(), "shown": site.showing()}
    entries = {"entries": Fight.list().entries, "deleted": Fight.list(deleted=True).entries}
    return as_json(names | plain(entries))


def _made() -> dict[str, str]:
    """The fight that each of the latest keys made."""
    with suppress(OSError, ValueError):
        return dict(json.loads((saved_fights.folder() / "started").read_bytes()))
    return {}


def _remember(key: str | None, name: str) -> str:
    if key is not None:
        latest = [*_made().items(), (key, name)][-_KEYS_KEPT:]
        write_file("key", saved_fights.folder() / "started", json.dumps(latest).encode())
    return name


@routes.at("/api/fights", "POST", "change")
def start(site: Site, request: Request) -> Reply:
    values = values_of(request)
    rosters, attached = take_rosters(values)
    given = command_keywords("start", START, values)
    if "from_fight" in given:
        given["from_fight"] = site.fight(given["from_fight"])
    games = [given.pop("game", None), *(read_roster(each).game for each in rosters)]
    named = next(filter(None, games), None) or ("from_fight" in given and given["from_fight"].game)
    if not named:
        raise InputError("game", 'is needed, here or in a line like game = "sr2" at the top of the roster.')
    rule_set, key = site.rule_set(find_game(str(named)).id), given.pop("key", None)
    if (name := _made().get(key, "")) not in site.fights():
        title = given.pop("name", None) or rule_set.base.id
        path = next(saved_fights.new_paths(title))
        try:
            whole = [with_attached(rule_set.base, each, attached) for each in rosters]
            saved_fights.make_current(Fight.start([*whole], game=rule_set, file=path, **given).file)
        except GambesonError as fault:
            if request.form != VIEW:
                raise
            return faults_reply(wording_of(rule_set.base), [fault])
        saved_fights.set_title(path, title)
        name = _remember(key, path.stem)
    return as_json({"name": name, **site.fight(name).status().as_dict()})


@routes.at("/api/fights/{fight}/restore", "POST", "change")
def restore(site: Site, request: Request, fight: str) -> Reply:
    command_keywords("restore", RESTORE, values_of(request))
    return as_json({"name": saved_fights.restore(fight).stem})


def kept(site: Site, fight: str, command: str, values: Values) -> str:
    """Rename, copy or delete a fight, even a damaged one. Gives the name that it has then."""
    given = command_keywords(command, KEEPING[command], values)
    key = given.get("key")
    if key in (made := _made()):
        return made[key]
    if (path := site.fights().get(fight)) is None:
        raise Refusal("fight", f"{quoted(fight)} is not a saved fight.")
    if command == "copy":
        return _remember(key, saved_fights.copy(path, given.get("name")).stem)
    if path == site.file:
        raise InputError("fight", "is the file that this server was started with, so it stays where it is.")
    return _remember(
        key,
        (saved_fights.rename(path, given["name"]) if command == "rename" else saved_fights.delete(path)).stem,
    )


def _keep(site: Site, request: Request, fight: str) -> Reply:
    return as_json({"name": kept(site, fight, request.parts[0][-1], values_of(request))})


for _command in ("rename", "copy", "delete"):
    routes.at(f"/api/fights/{{fight}}/{_command}", "POST", "change")(_keep)
