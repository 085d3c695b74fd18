"""Gear sheets and ships, sent as content and kept in the library."""

from pathlib import PurePosixPath

from gambeson.errors import InputError
from gambeson.inputs.files import LARGEST_FILE, decode
from gambeson.model.fields import Fields, Spec, field, specs
from gambeson.model.game import Game
from gambeson.questions.library import Library
from gambeson.web.reading import Shape, keywords, query_values
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.site import Site

routes = Routes()


class Upload(Fields):
    name: str = field(..., "What the file was called, such as weapons.csv. Its ending says how to read it.")
    part: str = field("", "In a file of several designs, the name of the one to take.")


IMPORT = Shape("Add gear. The body is the file itself.", options=specs(Upload))


def design_field(game: Game) -> Spec | None:
    """The field that reads a design file, such as a ship's, into an item of gear."""
    return next((spec for spec in game.fields.values() if spec.traits.file and spec.traits.gear), None)


@routes.at("/api/gear/{game}/import", "POST", "change", LARGEST_FILE)
def take_in(site: Site, request: Request, game: str) -> Reply:
    rule_set = site.rule_set(game)
    given = keywords(IMPORT, query_values(request), "import")
    if "name" not in given:
        raise InputError("name", f"is needed. {specs(Upload)['name'].help}")
    library, name = Library(rule_set.base.id), PurePosixPath(given["name"].replace("\\", "/"))
    spec = design_field(rule_set.base) if name.suffix.lower() == ".json" else None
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
