"""An answer in the form that the end of its address asks for."""

import json
from typing import Any, NamedTuple

from starlette.responses import Response

from gambeson.errors import InputError
from gambeson.model.answers import Shown
from gambeson.questions.reference import GearList
from gambeson.views.gear_sheets import gear_sheet
from gambeson.views.plots import image
from gambeson.views.render import rendered
from gambeson.web.pieces import piece

VIEW = "view"  # a piece of a page
IMAGES = ("png", "svg")
MEDIA = {
    "json": "application/json",
    "txt": "text/plain",
    "md": "text/markdown",
    "csv": "text/csv",
    "png": "image/png",
    "svg": "image/svg+xml",
    "toml": "application/toml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_TEXTS = {"txt": "text", "md": "markdown", "csv": "csv"}


class Reply(NamedTuple):
    """Plain data, so that a worker process can hand it back."""

    body: bytes
    form: str = "json"

    def response(self, status: int = 200) -> Response:
        return Response(self.body, status, media_type=MEDIA[self.form])


def split_form(name: str) -> tuple[str, str]:
    """`sr2.csv` is `sr2`, as CSV."""
    stem, dot, form = name.rpartition(".")
    return (stem, form) if dot and (form in MEDIA or form == VIEW) else (name, "json")


def as_json(value: Any) -> Reply:
    return Reply(json.dumps(value, separators=(",", ":")).encode())


def reply(answer: Shown, form: str, **options: Any) -> Reply:
    """`options` are those of the answer's page, such as the measure to draw."""
    if form == "json":
        return as_json(answer.as_dict())
    if form == VIEW:
        return as_json({"html": piece(answer, **options)})
    if form in IMAGES:
        return Reply(image(answer, form, **options), form)
    if isinstance(answer, GearList) and answer.items and form in ("csv", "toml", "xlsx"):
        return Reply(gear_sheet(answer, f".{form}"), form)
    if form not in _TEXTS:
        raise InputError(None, f"only a list of gear, with something in it, comes as .{form}.")
    return Reply(rendered(answer, _TEXTS[form], **options).encode(errors="replace"), form)
