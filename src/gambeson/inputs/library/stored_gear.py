"""The user's stored gear, always current, and read and checked only when it has changed."""

import json
import sys
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from gambeson.errors import InputError
from gambeson.inputs.files import home, read_bytes, write_file
from gambeson.inputs.library.paths import stored_files
from gambeson.model.game import Game
from gambeson.model.gear import Catalogue
from gambeson.names import Naming, named_by

_CLOCK_STEP = 2.0  # seconds: on some disks, two writes this close get the same time

Status = tuple[str, int, float, float]  # a file's path, size, and times of change

_known: dict[Game, tuple[list[Status] | None, str, Catalogue]] = {}


def stored_gear(game: Game, game_ids: Callable[[], Sequence[str]]) -> Catalogue:
    """The same object for as long as nothing has changed."""
    files = stored_files()
    if not files:
        return game.stock
    statuses = [_status(file) for file in files]
    seen, edition, catalogue = _known.get(game, (None, "", game.stock))
    if statuses != seen:
        games = game_ids()
        settled = all(time.time() - status[3] > _CLOCK_STEP for status in statuses)
        now = repr([_program(game, games), *((file, _content(game, file)) for file in files)])
        if now != edition:
            catalogue = _cached(game, now) or _read(game, games, now)
        _known[game] = statuses if settled else None, now, catalogue
    return catalogue


def _status(file: str) -> Status:
    try:
        status = Path(file).stat()
    except OSError:
        return file, 0, 0, 0
    return file, status.st_size, status.st_mtime, max(status.st_mtime, status.st_ctime)


def _content(game: Game, file: str) -> object:
    try:
        if not file.endswith(".sqlite"):
            return zlib.crc32(read_bytes("gear", file))
        from gambeson.inputs.library.database import opened

        with opened(Path(file), game.id) as library:
            return library.edition()
    except InputError as fault:
        return fault.cause


def _program(game: Game, games: Sequence[str]) -> object:
    """Differs after an upgrade, or an edit of a plug-in, either of which may read the same files anew."""
    modules = {__name__, *(model.__module__ for model in game.gear.values())}
    sources = sorted(getattr(sys.modules.get(name), "__file__", None) or "" for name in modules)
    fields = [list(model.model_fields) for model in game.gear.values()]
    return [*map(_status, sources)], zlib.crc32(ascii((games, fields, game.stock.entries)).encode())


def _cache_path(game: Game) -> Path:
    return home("cache") / f"gear-{game.id}.json"


def _cached(game: Game, edition: str) -> Catalogue | None:
    try:
        saved = json.loads(_cache_path(game).read_bytes())
        if saved["edition"] == edition:
            return Catalogue(game.gear, saved["entries"], saved["characters"], saved["set_aside"])
    except (OSError, ValueError, LookupError, TypeError):
        pass
    return None


def _read(game: Game, games: Sequence[str], edition: str) -> Catalogue:
    from gambeson.inputs.library.holdings import read_library

    with named_by(Naming()):  # what is set aside is kept as text, for whoever asks next
        catalogue = read_library(game, games)
    saved = {name: getattr(catalogue, name) for name in ("entries", "characters", "set_aside")}
    with suppress(OSError, InputError):  # without its cache the program is only slower
        _cache_path(game).parent.mkdir(parents=True, exist_ok=True)
        write_file(
            "cache", _cache_path(game), json.dumps({"edition": edition, **saved}, default=str).encode()
        )
    return catalogue
