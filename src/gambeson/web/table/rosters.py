"""Rosters that come in a request, with the files that they name."""

from base64 import b64decode
from collections.abc import Mapping
from pathlib import PureWindowsPath

from gambeson.errors import InputError
from gambeson.inputs.files import decode, parse_table
from gambeson.model.game import Game
from gambeson.names import meant, squash
from gambeson.table.roster import many
from gambeson.web.reading import LIKE, Values, check_plain

_BYTES = "data:;base64,"


def take_rosters(values: Values) -> tuple[list[Values], dict[str, str]]:
    """Take `roster` and `attached` out of a request's values."""
    rosters = [
        each if isinstance(each, dict) else _table("the roster", _text("roster", "the roster", str(each)))
        for each in many(values.pop("roster", None) or [])
    ]
    attached = values.pop("attached", None) or {}
    if not isinstance(attached, dict) or not all(isinstance(text, str) for text in attached.values()):
        raise InputError("attached", "needs the text of each file, by the file's name.")
    return rosters, {_bare(name): _text("attached", name, text) for name, text in attached.items()}


def _text(field: str, name: str, sent: str) -> str:
    """A page sends a file's bytes as a data: address, so that they are read as the command line reads them."""
    if not sent.startswith(_BYTES):
        return sent
    try:
        data = b64decode(sent.removeprefix(_BYTES), validate=True)
    except ValueError:
        raise InputError(field, f"{name} is not in base64.") from None
    return decode(field, name, data)


def _table(name: str, text: str) -> Values:
    table = parse_table("roster", name, text)
    check_plain("roster", table)
    return table


def _bare(path: str) -> str:
    """A browser tells a file's name, but not its folder."""
    return PureWindowsPath(path).name.casefold()


def with_attached(game: Game, table: Values, attached: Mapping[str, str]) -> Values:
    """A roster in which what each named file holds stands in place of its path."""

    def read(name: str, value: object) -> object:
        if isinstance(value, dict):
            return with_attached(game, value, attached)
        if isinstance(value, list):
            return [read(name, each) for each in value]
        field = meant(name, game.file_fields)
        path, _, part = str(value).partition("#")
        if not (field or squash(name) == LIKE) or not _bare(path).endswith((".json", ".toml")):
            return value
        file = PureWindowsPath(path).name
        if _bare(path) not in attached:
            raise InputError("attached", f"the roster names the file {file}. Send that file with it.")
        try:
            text = attached[_bare(path)]
            if field:
                return game.fields[field].traits.file(text, part)
            others = {each: text for each, text in attached.items() if each != _bare(path)}
            return with_attached(game, _table(file, text), others)
        except InputError as fault:
            raise InputError("attached", f"{file}: {fault.cause}") from None

    return {name: read(name, value) for name, value in table.items()}
