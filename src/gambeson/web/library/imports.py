"""Files and pasted rows for the library. A file is sent as its content, never named by a path."""

from functools import partial
from pathlib import PurePosixPath

from gambeson.errors import InputError
from gambeson.inputs.files import LARGEST_FILE, decode
from gambeson.model.fields import Fields, Spec, checked, field, specs
from gambeson.model.game import Game
from gambeson.questions.library import Library
from gambeson.web.forms import Form
from gambeson.web.library.preview import preview_html
from gambeson.web.reading import Shape, keywords, picked, query_values
from gambeson.web.replies import as_json, reply
from gambeson.web.routes import VIEW, Reply, Request, Routes
from gambeson.web.site import Site, known_game

routes = Routes()


class Upload(Fields):
    name: str = field(
        "", "What the file was called. Its ending says how to read it; without one, it is pasted rows."
    )
    kind: str | None = field(None, "What its rows are, if their headings do not say.")
    good_rows: bool = field(False, "Keep the good rows, though others are faulty.")
    part: str = field("", "In a file of several designs, the name of the only one to take.")


_SHEET = Shape("", options=picked(Upload, "name kind good_rows"), tables=("columns",))
UPLOADS = {
    "preview": _SHEET._replace(
        help="What an import would add, change and skip. It takes the same as `import`."
    ),
    "import": _SHEET._replace(
        help="Import the body: a file, or pasted rows. `columns.HEADING` says what a column is."
    ),
}
IMPORT = Shape(
    "Add gear, and list what came in. The body is the file itself.", options=picked(Upload, "name part")
)


def upload(site: Site, request: Request, game: str, command: str) -> Reply:
    library, given = Library(known_game(game).id), keywords(_SHEET, query_values(request), command)
    if request.form not in ("json", "txt", "md", VIEW):
        raise InputError(None, f"{command} does not come as .{request.form}.")
    columns, sent = given.pop("columns", None), checked(Upload, given)
    imported = library.add_file(
        request.body if sent.name else decode("body", "the pasted text", request.body),
        _file_name(sent.name),
        kind=sent.kind,
        columns=columns,
        good_rows=sent.good_rows,
        preview=command == "preview",
    )
    if request.form != VIEW:
        return reply(imported, request.form)
    return as_json(
        {
            "html": preview_html(Form(site.rule_set(game), {}), imported),
            "good": sum(row.action in ("add", "change") for row in imported.rows),
            "faulty": bool(imported.faults),
        }
    )


routes.at("/api/library/{game}/preview", "POST", "study", LARGEST_FILE)(partial(upload, command="preview"))
routes.at("/api/library/{game}/import", "POST", "change", LARGEST_FILE)(partial(upload, command="import"))


def _file_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name


def _design_field(game: Game) -> Spec | None:
    """The field that reads a design file, such as a ship's, into an item of gear."""
    return next((spec for spec in game.fields.values() if spec.traits.file and spec.traits.gear), None)


@routes.at("/api/gear/{game}/import", "POST", "change", LARGEST_FILE)
def take_in(site: Site, request: Request, game: str) -> Reply:
    library, given = Library(known_game(game).id), keywords(IMPORT, query_values(request), "import")
    if "name" not in given:
        raise InputError("name", f"is needed. {specs(Upload)['name'].help}")
    name = PurePosixPath(_file_name(given["name"]))
    spec = _design_field(library.game) if name.suffix.lower() == ".json" else None
    if given.get("part") and not spec:
        raise InputError("part", "applies only to a file of designs. Leave it out.")
    try:
        if spec and given.get("part"):
            design = dict(spec.traits.file(decode("name", name.name, request.body), given["part"]))
            saved = library.save(str(spec.traits.gear), design.pop("name", None) or name.stem, design).entry
            return as_json({"items": [{"type": saved.type, "name": saved.name}]})
        rows = library.add_file(request.body, name.name).rows
    except InputError as fault:
        raise InputError("body", fault.cause if fault.field == "file" else str(fault)) from None
    return as_json({"items": [{"type": row.type, "name": row.name} for row in rows if row.action != "same"]})
