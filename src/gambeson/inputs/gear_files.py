"""The user's gear files: TOML, CSV and spreadsheets, read into a catalogue."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from gambeson.errors import InputError, LimitError
from gambeson.inputs.files import Source, decode, home, parse_table, read_bytes, take
from gambeson.inputs.sheets import SHEET_SUFFIXES, figures, sheet_rows
from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.model.gear import Catalogue
from gambeson.names import choose, squash, suggestion

SUFFIXES = (".toml", *SHEET_SUFFIXES)
MOST_ITEMS = 20_000


class Entry(NamedTuple):
    """One item as a file gives it."""

    where: str
    game: Any
    kind: Any
    values: dict[str, Any]
    sheet: str = ""  # a sheet or file called `weapons` needs no `type` column


class Loaded(NamedTuple):
    catalogue: Catalogue
    added: list[tuple[str, str]]  # kind, name
    faults: list[str]


def config_files() -> list[Path]:
    """Gear files in the config folder. Hidden files and a spreadsheet's lock files are not gear."""
    found = home("config").rglob("*")
    return sorted(path for path in found if path.suffix.lower() in SUFFIXES and path.name[0] not in ".~")


def with_gear(
    game: Game, catalogue: Catalogue, files: Iterable[Source], games: list[str], shared: bool = False
) -> Catalogue:
    loaded = load_gear(
        game, catalogue, [(str(file), read_bytes("gear", file)) for file in files], games, shared
    )
    if loaded.faults:
        more = f" ({len(loaded.faults) - 1} more: run gambeson gear check)" if loaded.faults[1:] else ""
        raise InputError("gear", loaded.faults[0] + more)
    return loaded.catalogue


def load_gear(
    game: Game, catalogue: Catalogue, files: list[tuple[str, bytes]], games: list[str], shared: bool = False
) -> Loaded:
    """Add each file's items, and list every fault. A `shared` file must say which game an item is for."""
    loaded = Loaded(catalogue.copy(), [], [])
    for name, data in files:
        try:
            entries = read_entries(name, data)
        except InputError as fault:
            loaded.faults.append(fault.cause)
            continue
        folder = Path(name).parent.name
        usual = folder if folder in games else None if shared else game.id
        mine = 0
        for entry in entries:
            try:
                if (entry.game or usual) is None:
                    raise InputError("game", f"is needed, or move the file into a folder named {game.id}.")
                if choose("game", str(entry.game or usual), games, "a game here") == game.id:
                    mine += 1
                    loaded.added.append(_add(game, loaded.catalogue, entry))
            except InputError as fault:
                if not (shared and fault.field == "game" and entry.game):  # a plugin's gear may sit there
                    loaded.faults.append(f"{name}, {entry.where}: {fault}")
        if not mine and not shared and not loaded.faults:
            loaded.faults.append(f"{name} holds no gear for {game.id}.")
    return loaded


def gear_kind(game: Game, text: str) -> str:
    """`weapon`, from `Weapons`."""
    return choose(
        "type", text if squash(text) in game.gear else text.rstrip("sS"), game.gear, "a kind of gear"
    )


def _add(game: Game, catalogue: Catalogue, entry: Entry) -> tuple[str, str]:
    named = [kind for kind in game.gear if kind in squash(entry.sheet)]
    if entry.kind is None and len(named) != 1:
        raise InputError("type", f"is needed, as a column or in the sheet's name: {', '.join(game.gear)}.")
    kind = gear_kind(game, str(entry.kind or named[0]))
    known = {squash(name) for name in (*specs(game.gear[kind]), "extends")}
    if entry.sheet and (stray := next((name for name in entry.values if squash(name) not in known), None)):
        near = suggestion(stray, specs(game.gear[kind]))
        raise InputError(stray, f"not a field of a {kind}.{near} Head a column of your own with #.")
    return kind, catalogue.add(kind, figures(game.gear[kind], entry.values)).name


def read_entries(name: str, data: bytes) -> list[Entry]:
    suffix = Path(name).suffix.lower()
    if suffix in SHEET_SUFFIXES:
        entries = [
            Entry(where, take(row, "game"), take(row, "type"), row, sheet)
            for where, sheet, row in sheet_rows(name, data)
        ]
    elif suffix == ".toml":
        entries = list(_toml_entries(name, parse_table("gear", name, decode("gear", name, data))))
    else:
        raise InputError("gear", f"{name} is not a gear file. Use one of {', '.join(SUFFIXES)}.")
    if len(entries) > MOST_ITEMS:
        raise LimitError("gear", f"{name} has more than {MOST_ITEMS} items.")
    return entries


def _toml_entries(name: str, table: dict[str, Any]) -> Iterator[Entry]:
    game = take(table, "game")
    for kind, items in table.items():
        if isinstance(items, dict) and all(isinstance(item, dict) for item in items.values()):
            items = [{"name": called, **item} for called, item in items.items()]
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise InputError("gear", f'{name}: {kind} is not gear. Head each item like [weapon."its name"].')
        for number, item in enumerate(items, 1):
            yield Entry(f"{kind} {item.get('name', number)}", game, kind, item)
