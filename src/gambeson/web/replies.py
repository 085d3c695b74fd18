"""An answer in the form that the end of its address asks for."""

import json
from typing import Any

from gambeson.errors import InputError
from gambeson.model.answers import Shown
from gambeson.questions.gear_sheets import starter_sheet
from gambeson.questions.reference import GearList
from gambeson.views.plots import image
from gambeson.views.render import rendered
from gambeson.web.pieces import piece
from gambeson.web.routes import MEDIA, VIEW, Reply

IMAGES = ("png", "svg")
_TEXTS = {"txt": "text", "md": "markdown", "csv": "csv"}


def as_json(value: object) -> Reply:
    return Reply(json.dumps(value, separators=(",", ":")).encode())


def reply(answer: Shown, form: str, **options: Any) -> Reply:
    """`options` are those of the answer's page, such as the measure to draw."""
    if form == "json":
        return as_json(answer.as_dict())
    if form == VIEW:
        return as_json({"html": piece(answer, **options)})
    if form in IMAGES:
        return Reply(image(answer, form, **options), MEDIA[form])
    if isinstance(answer, GearList) and answer.items and form in ("csv", "toml", "xlsx"):
        return Reply(starter_sheet(answer, f".{form}"), MEDIA[form])
    if form not in _TEXTS:
        raise InputError(None, f"only a list of gear, with something in it, comes as .{form}.")
    return Reply(rendered(answer, _TEXTS[form], **options).encode(errors="replace"), MEDIA[form])
