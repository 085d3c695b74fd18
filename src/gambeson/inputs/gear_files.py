"""The entries in a file of the user's: TOML, a table, or a design in a game's own format."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePath

from gambeson.errors import InputError, LimitError
from gambeson.inputs.entries import CHARACTER, MOST_ENTRIES, Contents, Entry, Values, choose_kind, meant_kind
from gambeson.inputs.files import check_size, decode, parse_json, parse_table, take
from gambeson.model.game import Game
from gambeson.names import choose, meant, option_name, quoted

TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")
SUFFIXES = (".toml", ".json", *TABLES)
PASTED = "the pasted text"


def read_contents(
    game: Game,
    games: Sequence[str],
    file: str,
    data: bytes | str,
    *,
    shared: bool = False,
    kind: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Contents:
    """What a file holds for `game`. A `shared` file must name its game, or lie in a folder that does."""
    contents, folder = Contents(), meant(PurePath(file).parent.name, games)
    usual = folder or (None if shared else game.id)
    others: dict[str, None] = {}

    def is_ours(named: object) -> bool:
        if (named or usual) is None:
            raise InputError("game", f"is needed, or move the file into a folder named {game.id}.")
        owner = str(named or usual)
        if shared and usual != game.id:  # it may be for a plug-in that is not loaded
            return meant(owner, games) == game.id
        if (owner := choose("game", owner, games, "a game here")) != game.id:
            others[owner] = None
        return owner == game.id

    try:
        check_size("gear", file, data)
        _read(game, file, data, contents, is_ours, kind and choose_kind(game, kind), columns or {})
        if len(contents.entries) > MOST_ENTRIES:
            raise LimitError("gear", f"{file} has more than {MOST_ENTRIES} items.")
    except InputError as fault:
        cause = fault.cause if fault.field == "gear" else f"{file}: {fault}"
        return Contents(faults=[] if shared and usual not in (None, game.id) else [cause])
    titles = [quoted(title) for title in contents.titles]
    if len(titles) > 8:
        titles[8:] = ["..."]
    count = option_name(game.fields, "count")
    copies = [each.name for each in contents.entries if each.kind == CHARACTER and take(each.values, count)]
    for names, remark in (
        (contents.noted, "kept in the notes, as no rule reads them"),
        (titles, "rows of one cell were read as titles"),
        (others, "what it holds for other games is left out"),
        (copies, "the library keeps one of each, and no count"),
    ):
        if names:
            contents.remarks.append(f"{file}: {remark}: {', '.join(names)}.")
    if not contents.entries and not shared:
        contents.faults.append(f"{file} holds no gear for {game.called}.")
    return contents


def _suffix(file: str, data: bytes | str) -> str:
    """Pasted text has no file name to tell its format."""
    if (suffix := PurePath(file).suffix.lower()) or file != PASTED:
        return suffix
    text = data if isinstance(data, str) else decode("gear", file, data)
    first = next((line for line in map(str.strip, text.splitlines()) if line and line[0] not in "#`"), "")
    if first.startswith(("{", "[{")) or first == "[":
        return ".json"
    return ".toml" if re.match(r"\[|[\w.-]+\s*=\s*[\"'\d{]", first) else ".csv"


def _read(
    game: Game,
    file: str,
    data: bytes | str,
    contents: Contents,
    is_ours: Callable[[object], bool],
    kind: str | None,
    columns: Mapping[str, str],
) -> None:
    suffix = _suffix(file, data)
    if suffix not in SUFFIXES:
        raise InputError("gear", f"{file} is not a gear file. Use one of {', '.join(SUFFIXES)}.")
    if suffix in TABLES:
        from gambeson.inputs.sheets.book_tables import read_rows
        from gambeson.inputs.sheets.columns import heading_key, is_heading
        from gambeson.inputs.sheets.tables import read_tables

        chosen = {heading_key(heading): use for heading, use in columns.items() if use}
        tables = read_tables(file, data, partial(is_heading, game, chosen))
        headings = {heading_key(heading) for table in tables for heading in table.headings.values()}
        if absent := [each for each in columns if heading_key(each) not in headings]:
            raise InputError("columns", f"none is headed {quoted(absent[0])}.")
        for table in tables:
            read_rows(game, file, table, contents, is_ours, kind, chosen)
        return
    if columns:
        raise InputError("columns", "apply only to a table. Leave them out.")
    text = data.removeprefix("\ufeff") if isinstance(data, str) else decode("gear", file, data)
    if suffix == ".json" and (designs := list(_designs(game, file, text))):
        contents.entries += designs if is_ours(None) else []
        return
    document = parse_table("gear", file, text)
    if is_ours(take(document, "game")):
        if take(document, "rules") is not None:
            contents.remarks.append(f"{file}: its switches are left out. A profile keeps switches.")
        contents.entries += _entries(game, file, document, kind)


def _designs(game: Game, file: str, text: str) -> Iterator[Entry]:
    """Each ship of a fleet. Ships that share a name but differ are numbered."""
    saved = parse_json("gear", file, text)
    if isinstance(saved, dict) and (
        saved.get("game") == game.id or not any(isinstance(each, list) for each in saved.values())
    ):
        return
    for kind, model in game.gear.items():
        alike: dict[str, list[object]] = {}
        for number, (name, design) in enumerate(model.from_file(text), 1):
            name = name or PurePath(file).stem
            if design not in (earlier := alike.setdefault(name.casefold(), [])):
                earlier.append(design)
                entry = Entry(
                    kind, f"{name} {len(earlier)}" if earlier[1:] else name, {}, file, f"{kind} {number}"
                )
                if isinstance(design, InputError):
                    yield entry._replace(error=design)
                else:
                    yield entry._replace(values={key: design[key] for key in design if key != "name"})


def _entries(game: Game, file: str, document: Values, kind: str | None) -> Iterator[Entry]:
    """Tables of gear, the stat blocks of a roster, or one stat block."""

    def entry(kind: str, name: object, values: Values) -> Entry:
        values = dict(values)
        name = str(take(values, option_name(game.fields if kind == CHARACTER else (), "name"), name)).strip()
        return Entry(kind, name, values, file, f"{kind} {name}".strip())

    if stray := next((key for key, each in document.items() if not isinstance(each, dict | list)), None):
        if any(_is_gear_table(each) for key, each in document.items() if not meant(key, ["weapons"])):
            raise InputError("gear", f'{file}: {stray} is not gear. Head each item like [weapon."its name"].')
        yield entry(kind or CHARACTER, "" if file == PASTED else PurePath(file).stem, document)
        return
    for heading, items in document.items():
        own = CHARACTER if meant(heading, ("combatant", "combatants")) else meant_kind(game, heading)
        if isinstance(items, list) and all(isinstance(item, dict) for item in items):
            yield from (entry(own or choose_kind(game, heading), "", item) for item in items)
        elif isinstance(items, dict) and own is None and not _is_gear_table(items):
            yield entry(kind or CHARACTER, heading, items)
        elif isinstance(items, dict) and all(isinstance(item, dict) for item in items.values()):
            yield from (entry(own or choose_kind(game, heading), *item) for item in items.items())
        else:
            raise InputError(
                "gear", f'{file}: {heading} is not gear. Head each item like [weapon."its name"].'
            )


def _is_gear_table(items: object) -> bool:
    """Whether it holds only named tables, and is no stat block that has only `weapons`."""
    if isinstance(items, dict):
        items = [] if meant("weapons", items) else list(items.values())
    return isinstance(items, list) and bool(items) and all(isinstance(item, dict) for item in items)
