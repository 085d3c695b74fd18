"""Gear sheets and ships, sent as content and saved in the config folder."""

import json
import re
from itertools import count
from pathlib import PurePosixPath

from gambeson.errors import InputError
from gambeson.inputs.files import LARGEST_FILE, decode, home, write_file
from gambeson.inputs.gear_files import SUFFIXES, load_gear
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import Fields, Spec, field, specs
from gambeson.model.game import Game
from gambeson.plugins.registry import game_ids
from gambeson.web.reading import Shape, keywords, query_values
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.site import Site

_MOST_FAULTS = 10

routes = Routes()


class Upload(Fields):
    name: str = field(..., "What the file was called, such as weapons.csv. Its ending says how to read it.")
    part: str = field("", "In a file of several designs, the name of the one to take.")


IMPORT = Shape("Add gear. The body is the file itself.", options=specs(Upload))


def design_field(game: Game) -> Spec | None:
    """The field that reads a design file, such as a ship's, into an item of gear."""
    return next((spec for spec in game.fields.values() if spec.traits.file and spec.traits.gear), None)


def _design_as_gear(spec: Spec, name: str, data: bytes, part: str) -> bytes:
    try:
        design = spec.traits.file(decode("name", name, data), part)
    except InputError as fault:
        raise InputError("body", f"{name}: {fault}") from None
    entries = {"name": PurePosixPath(name).stem, **design}.items()
    lines = [
        f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in entries if value is not None
    ]
    return "\n".join([f"[[{spec.traits.gear}]]", *lines, ""]).encode(errors="replace")


def _checked(
    rule_set: RuleSet, name: str, part: str, data: bytes
) -> tuple[str, bytes, list[tuple[str, str]]]:
    """A harmless name for the file, what to save in it, and the items that it adds."""
    sent = PurePosixPath(name.replace("\\", "/"))
    stem, suffix = (
        re.sub(r"[\W_]+", "-", sent.stem, flags=re.ASCII).strip("-")[:40] or "gear",
        sent.suffix.lower(),
    )
    if suffix not in SUFFIXES and (spec := design_field(rule_set.base)):
        data, suffix = _design_as_gear(spec, sent.name, data, part), ".toml"
    elif part:
        raise InputError("part", "applies only to a file of designs. Leave it out.")
    loaded = load_gear(rule_set.base, rule_set.gear, [(stem + suffix, data)], game_ids())
    if loaded.faults:
        more = [f"And {len(loaded.faults) - _MOST_FAULTS} more."] if loaded.faults[_MOST_FAULTS:] else []
        raise InputError("body", "\n".join(["nothing was imported.", *loaded.faults[:_MOST_FAULTS], *more]))
    return stem + suffix, data, [each for each in loaded.added if rule_set.gear.get(*each) is None]


def _save(game: str, name: str, data: bytes) -> None:
    folder = home("config") / game
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise InputError(None, f"cannot make the config folder: {fault.strerror}.") from None
    # Files load in the order of their names, so a number in front lets each extend those before it.
    numbers = (each for each in count(1) if not any(folder.glob(f"web-{each:03}-*")))
    write_file("body", folder / f"web-{next(numbers):03}-{name}", data)


@routes.at("/api/gear/{game}/import", "POST", "change", LARGEST_FILE)
def take_in(site: Site, request: Request, game: str) -> Reply:
    rule_set = site.rule_set(game)
    given = keywords(IMPORT, query_values(request), "import")
    if "name" not in given:
        raise InputError("name", f"is needed. {specs(Upload)['name'].help}")
    name, data, added = _checked(rule_set, given["name"], given.get("part", ""), request.body)
    if added:
        _save(rule_set.base.id, name, data)
    return as_json({"items": [{"type": kind, "name": name} for kind, name in added]})
