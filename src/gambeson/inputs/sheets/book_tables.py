"""A table's rows as entries, whether they were typed as fields or copied from a book."""

from collections.abc import Callable, Mapping
from pathlib import PurePath

from gambeson.errors import InputError
from gambeson.inputs.entries import Contents, Entry, choose_kind, kinds_of, meant_kind
from gambeson.inputs.sheets.columns import heading_key, kind_of_table
from gambeson.inputs.sheets.rows import RowReader
from gambeson.inputs.sheets.tables import Table
from gambeson.model.game import Game


def read_rows(
    game: Game,
    file: str,
    table: Table,
    contents: Contents,
    is_ours: Callable[[str | None], bool],
    kind: str | None,
    chosen: Mapping[str, str],
) -> None:
    """Add to `contents` the rows whose `game` cell, if there is one, passes `is_ours`."""
    source = f"{file}, sheet {table.sheet}" if table.sheet else file
    headed = {heading_key(text): column for column, text in table.headings.items()}
    game_column = 0 if "game" in chosen else headed.get("game", 0)
    # A book's `Type` is the class of a weapon. Ours is the kind of gear.
    typed = [column for column, text in table.headings.items() if heading_key(text) == "type"]
    of_kinds = [
        column
        for column in typed
        if any(meant_kind(game, row.get(column, "")) for row in table.rows.values())
    ]
    type_column = of_kinds[0] if of_kinds and "type" not in chosen else 0
    headings = {
        column: text for column, text in table.headings.items() if column not in (game_column, type_column)
    }
    if 1 not in table.headings and "name" not in headed and all(1 in row for row in table.rows.values()):
        headings = {1: "name", **headings}
    kind = kind or kind_of_table(game, table, PurePath(file).stem)
    readers: dict[str, RowReader] = {}

    def reader_of(kind: str) -> RowReader:
        if kind not in readers:
            readers[kind] = RowReader(game, kind, table, headings, chosen)
        return readers[kind]

    entries, titles, section = [], [], table.title or next(iter(table.headings.values()))
    for number, row in table.rows.items():
        entry = Entry(kind or "", "", {}, source, f"row {number}")
        try:
            lone = len(row) == 1 and (len(table.headings) > 2 or not row.keys() <= headings.keys())
            if lone and not (kind and "name" in headed and reader_of(kind).is_whole_item(row)):
                titles.append(section := next(iter(row.values())))
                continue
            if not is_ours(row.get(game_column)):
                continue
            own = choose_kind(game, row[type_column]) if type_column in row else kind
            if own is None:
                kinds = " or ".join(kinds_of(game))
                raise InputError(
                    None, f"the headings do not say what the rows are. Give their type: {kinds}."
                )
            cells = {column: cell for column, cell in row.items() if column not in (game_column, type_column)}
            entries.append(reader_of(own).entry(entry, cells, section))
        except InputError as fault:
            entries.append(entry._replace(error=fault))
    given = {kind: frozenset(reader.given) for kind, reader in readers.items()}
    contents.entries += [entry._replace(columns=given.get(entry.kind)) for entry in entries]
    for reader in readers.values():
        # In a table of several kinds, each has only the columns that its rows fill.
        used = [each for place, each in reader.columns.items() if place in reader.filled or not type_column]
        contents.columns += [each for each in used if each not in contents.columns]
        contents.noted |= reader.noted
    contents.titles += titles if entries else []
