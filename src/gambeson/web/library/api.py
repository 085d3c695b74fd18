"""The user's gear, characters and ships over HTTP."""

from collections.abc import Callable
from functools import partial

from gambeson.errors import GambesonError, InputError
from gambeson.inputs.entries import nested
from gambeson.model.answers import Shown
from gambeson.model.fields import Fields, checked, field
from gambeson.questions.library import Library
from gambeson.questions.library.entries import Changed, Reverted
from gambeson.web.faults import faults_reply
from gambeson.web.form_words import words_for
from gambeson.web.library.entry_forms import entry_faults
from gambeson.web.reading import Shape, Values, keywords, picked, query_values, values_of
from gambeson.web.replies import as_json, reply
from gambeson.web.routes import MEDIA, VIEW, Reply, Request, Routes
from gambeson.web.site import Site, known_game
from gambeson.web.templating import filled

routes = Routes()


class Asking(Fields):
    kind: str | None = field(
        None, "A kind of gear, or character. It may be left out where the name is unique."
    )
    name: str | None = field(None, "The entry's name.")
    new_name: str | None = field(None, "What to call it from now on.")
    search: str | None = field(None, "Only entries whose name, figures or note hold every word.")
    stock: bool = field(False, "List the stock and the samples too.")
    force: bool = field(False, "Remove it even if another entry needs it.")
    change: int | None = field(None, "A change's number in the history; the latest, unless given.", 1)


QUERIES = {
    "list": Shape("The user's entries.", options=picked(Asking, "kind search stock")),
    "show": Shape("One entry.", options=picked(Asking, "name kind")),
    "removed": Shape("What can be restored."),
    "history": Shape("What edits, saves and imports have overwritten.", options=picked(Asking, "name kind")),
    "export": Shape(
        "The user's entries, or one, as .toml, .csv or .xlsx.", options=picked(Asking, "kind name")
    ),
}
CHANGES = {
    "add": Shape("A new entry.", options=picked(Asking, "kind name"), tables=("values",)),
    "save": Shape(
        "Add an entry, or replace it whole.", options=picked(Asking, "kind name"), tables=("values",)
    ),
    "edit": Shape(
        "Change some fields. An empty value clears one.",
        options=picked(Asking, "name kind"),
        tables=("values",),
    ),
    "copy": Shape(
        "A new entry like another, with any `values` changed.",
        options=picked(Asking, "name new_name kind"),
        tables=("values",),
    ),
    "rename": Shape("Rename an entry.", options=picked(Asking, "name new_name kind")),
    "remove": Shape("Remove an entry. It can be restored.", options=picked(Asking, "name kind force")),
    "restore": Shape("Undo the latest removal, or a named one.", options=picked(Asking, "name kind")),
    "revert": Shape(
        "Put back what a change overwrote, or one entry of it.", options=picked(Asking, "name kind change")
    ),
}
_NEEDED = {
    "show": "name",
    "add": "kind name",
    "save": "kind name",
    "edit": "name",
    "remove": "name",
    "rename": "name new_name",
    "copy": "name new_name",
}


def _asked(command: str, values: Values) -> Values:
    """A request as the keywords of the library's own method."""
    shape, values = (QUERIES | CHANGES)[command], dict(values)
    figures: Values = {}
    if shape.tables:  # read apart, since an empty value counts
        figures = values.pop("values", None) or {}
        if not isinstance(figures, dict):
            raise InputError("values", "give each field by name, as values.NAME=VALUE.")
        figures |= {
            name.partition(".")[2]: values.pop(name) for name in list(values) if name.startswith("values.")
        }
    given = checked(Asking, keywords(shape, values, command)).model_dump(exclude_unset=True)
    for name in _NEEDED.get(command, "").split():
        if not given.get(name):
            raise InputError(name, "is needed.")
    return given | ({"changes" if command == "edit" else "values": figures} if shape.tables else {})


def _library(game: str) -> Library:
    return Library(known_game(game).id)


@routes.at("/api/library/{game}", work="question")
def query(site: Site, request: Request, game: str, command: str = "list") -> Reply:
    library, given = _library(game), _asked(command, query_values(request))
    if command != "export":
        method: Callable[..., Shown] = getattr(library, "entries" if command == "list" else command)
        return reply(method(**given), request.form)
    form = "toml" if request.form == "json" else request.form
    if form not in ("toml", "csv", "xlsx"):
        raise InputError(None, "a library comes as .toml, .csv or .xlsx.")
    return Reply(
        library.export(f".{form}", given.get("kind"), [given["name"]] if "name" in given else []), MEDIA[form]
    )


def _copy(library: Library, name: str, new_name: str, values: Values, kind: str | None = None) -> Changed:
    old = library.show(name, kind)
    figures = {key: value for key, value in old.values.items() if key not in ("title", "aliases")}
    return library.add(old.type, new_name, nested(values, figures))


def change(site: Site, request: Request, game: str, command: str) -> Reply:
    library, values = _library(game), values_of(request)
    if request.form not in ("json", "txt", "md", VIEW):  # refused before anything is changed
        raise InputError(None, f"{command} does not come as .{request.form}.")
    words = words_for(library.game, str(values.get("kind")))
    try:
        method = partial(_copy, library) if command == "copy" else getattr(library, command)
        changed = method(**_asked(command, values))
    except GambesonError as fault:
        if request.form != VIEW:
            raise
        return faults_reply(words, entry_faults(site.rule_set(game), values, fault))
    if request.form != VIEW:
        return reply(changed, request.form)
    changes = changed.changes if isinstance(changed, Reverted) else [changed]
    html = "".join(filled("library/changed.html", changed=each, words=words) for each in changes)
    return as_json({"name": changes[0].entry.name, "html": html})


for _name in ("show", "removed", "history", "export"):
    routes.at(f"/api/library/{{game}}/{_name}", work="question")(partial(query, command=_name))
for _name in CHANGES:
    routes.at(f"/api/library/{{game}}/{_name}", "POST", "change")(partial(change, command=_name))
