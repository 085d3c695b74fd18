"""The Your data page, and its API."""

from gambeson.errors import InputError
from gambeson.inputs.files import home
from gambeson.inputs.library.paths import config_files, library_path
from gambeson.plugins.registry import working_games
from gambeson.web.frame import page
from gambeson.web.reading import query_values, values_of
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.site import Site, known_game

LARGEST = 200_000_000  # bytes in a backup, packed or unpacked

routes = Routes()


@routes.at("/storage")
@routes.at("/storage/{game}")
def storage(site: Site, request: Request, game: str = "") -> Reply:
    return page(site, "storage", "storage", known_game(game or working_games()[0]), folder=home("data"))


@routes.at("/api/stored")
def stored(site: Site, request: Request) -> Reply:
    return as_json({"fights": len(site.fights()), "library": library_path().exists() or bool(config_files())})


@routes.at("/api/backup", "GET POST", "question")
def download(site: Site, request: Request) -> Reply:
    """The body may give each game's switches, which only the browser knows."""
    from gambeson.web.backup import everything

    switches = values_of(request)
    if not all(
        isinstance(each, dict) and all(isinstance(one, str) for one in each.values())
        for each in switches.values()
    ):
        raise InputError("body", "must hold, for each game, a table of switches as text.")
    return Reply(everything(switches), "application/zip")


@routes.at("/api/restore", "POST", "change", LARGEST)
def upload(site: Site, request: Request) -> Reply:
    from gambeson.web.backup import take_in

    if not (name := query_values(request).get("name")):
        raise InputError("name", "is needed: what the file was called, such as gambeson.zip.")
    done, faults, switches = take_in(name, request.body, LARGEST)
    return as_json({"done": done, "faults": faults, "switches": switches})
