"""A table's rows as entries, whether they were typed as fields or copied from a book."""

import re
from collections.abc import Callable, Mapping
from pathlib import PurePath

from gambeson.errors import InputError
from gambeson.inputs.cells import CURRENCY, cell_text, plain_number
from gambeson.inputs.columns import (
    NOTE,
    SKIP,
    fields_of,
    heading_key,
    is_plain_note,
    kind_of_table,
    meanings,
    read_columns,
)
from gambeson.inputs.entries import (
    CHARACTER,
    Column,
    Contents,
    Entry,
    Values,
    choose_kind,
    meant_kind,
    nested,
)
from gambeson.inputs.sheets import Row, Table
from gambeson.inputs.workbooks import Number
from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.names import quoted

_PROSE = ("name", "title", "aliases", "extends", "availability", NOTE)
_FIGURE = re.compile(r"[+-]?[\d.]+(e[+-]?\d+)?")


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
    type_column = 0 if "type" in chosen else headed.get("type", 0)
    # A book's `Type` is the class of a weapon. Ours is the kind of gear.
    if not any(meant_kind(game, row.get(type_column, "")) for row in table.rows.values()):
        type_column = 0
    headings = {
        column: text for column, text in table.headings.items() if column not in (game_column, type_column)
    }
    if 1 not in table.headings and "name" not in headed and all(1 in row for row in table.rows.values()):
        headings = {1: "name", **headings}
    kind = kind or kind_of_table(game, table, PurePath(file).stem)
    readers: dict[str, _RowReader] = {}
    entries, titles, section = [], [], ""
    for number, row in table.rows.items():
        entry = Entry(kind or "", "", {}, source, f"row {number}")
        if len(row) == 1 and (len(table.headings) > 2 or not row.keys() <= headings.keys()):
            titles.append(section := next(iter(row.values())))
            continue
        try:
            if not is_ours(row.get(game_column)):
                continue
            own = choose_kind(game, row[type_column]) if type_column in row else kind
            if own is None:
                raise InputError(
                    "type", f"is needed, as a column or in the sheet's name: {', '.join(game.gear)}."
                )
            if own not in readers:
                readers[own] = _RowReader(game, own, table, headings, chosen)
            cells = {column: cell for column, cell in row.items() if column not in (game_column, type_column)}
            entry = entry._replace(kind=own, name=" ".join(readers[own].name(cells).split()))
            values = readers[own].values(cells, section)
            name = " ".join(str(values.pop("name", "")).split())
            entries.append(entry._replace(name=name or entry.name, values=values))
        except InputError as fault:
            entries.append(entry._replace(fault=str(fault)))
    given = {kind: frozenset(reader.given) for kind, reader in readers.items()}
    contents.entries += [entry._replace(columns=given.get(entry.kind)) for entry in entries]
    for reader in readers.values():
        contents.columns += [each for each in reader.used_columns() if each not in contents.columns]
        if reader.noted:
            contents.remarks.append(
                f"{source}: kept in the notes, as no rule reads them: {', '.join(reader.noted)}."
            )
    if titles and entries:
        some = ", ".join(map(quoted, titles[:8])) + (", ..." if titles[8:] else "")
        contents.remarks.append(f"{source}: rows of one cell were read as titles: {some}.")


class _RowReader:
    """Reads the rows of one kind in one table, and remembers what it met."""

    def __init__(self, game: Game, kind: str, table: Table, headings: Row, chosen: Mapping[str, str]) -> None:
        self.game, self.kind = game, kind
        self.columns = read_columns(game, kind, headings, chosen)
        self.fields = set(fields_of(game, kind))
        self.given = {column.use for column in self.columns.values()} | (
            {"notes"} if kind == CHARACTER else set()
        )
        self.noted: dict[str, None] = {}
        self.filled: set[int] = set()
        self.mixed = "type" in map(heading_key, set(table.headings.values()) - set(headings.values()))
        prices = [
            row.get(column, "")
            for column in self.columns
            if self.columns[column].use == "cost"
            for row in (headings, *table.rows.values())
        ]
        self.money = any(map(CURRENCY.search, prices))  # which has no thousandths
        self.commas = table.separator == ","  # so they are not decimal commas

    def used_columns(self) -> list[Column]:
        return [each for column, each in self.columns.items() if column in self.filled or not self.mixed]

    def name(self, cells: Row) -> str:
        names = [
            cell
            for column, cell in cells.items()
            if column in self.columns and self.columns[column].use == "name"
        ]
        if names and re.search(r"[,;\t].*[\r\n]", names[0]):
            raise InputError("name", 'runs over several rows. Look for a quote (") that is not closed.')
        return cell_text("name", names[0], prose=True) if names else ""

    def values(self, cells: Row, section: str) -> Values:
        self.filled.update(cells)
        row: dict[str, str] = {}
        notes = []
        for place, cell in cells.items():
            if place not in self.columns:
                raise InputError(None, f"{quoted(cell)} is under no heading.")
            heading, use = self.columns[place].heading, self.columns[place].use
            if use == SKIP:
                continue
            if not (text := cell_text(heading, cell, use in _PROSE)):
                if self.kind != CHARACTER and use in self.game.gear[self.kind].dashes:
                    row.setdefault(use, "")
                continue
            if not use:
                tip = "Mend the heading, or say that the column is a note"
                raise InputError(
                    heading, f"is no field. Did you mean {self.columns[place].suggestion}? {tip}."
                )
            if use == NOTE:
                notes.append(text if is_plain_note(heading) else self._noted(heading, text))
            elif row.setdefault(use, text) != text:
                raise InputError(heading, f"two columns give {use}, and they differ.")
        if self.kind == CHARACTER:
            # The `weapons` column only keeps their order, since the first is the one in hand.
            order: Values = {name.strip(): {} for name in row.pop("weapons", "").split(";") if name.strip()}
            values = nested(row, {"weapons": order} if order else {})
        else:
            if section and "section" in meanings(self.game, self.kind):
                row.setdefault(meanings(self.game, self.kind)["section"], section)
            values = self._figures(row, notes)
        if notes:
            values["notes" if self.kind == CHARACTER else NOTE] = " ".join(dict.fromkeys(notes))
        self.given.update(values)
        return values

    def _noted(self, heading: str, value: object) -> str:
        self.noted[heading] = None
        return f"{heading}: {str(value).rstrip('.')}."

    def _figures(self, row: dict[str, str], notes: list[str]) -> Values:
        model = self.game.gear[self.kind]
        if "cost" in row and not isinstance(price := row["cost"], Number):
            grouped = self.money or (self.commas and "," in price)
            row["cost"] = plain_number("cost", CURRENCY.sub("", price).strip(), grouped)
            if not _FIGURE.fullmatch(row["cost"]):
                del row["cost"]
                notes.append(self._noted("Cost in words", price))
        values: Values = {}
        for name, value in model.from_book(row).items():
            if name == NOTE:
                notes.append(str(value))
            elif name not in self.fields:
                notes.append(self._noted(name.replace("_", " ").capitalize(), value))
            elif isinstance(value, str):
                number = name not in ("extends", "cost") and specs(model)[name].kind in ("int", "number")
                values[name] = str(
                    plain_number(name, value, self.commas and "," in value) if number else value
                )
            elif value is not None:
                values[name] = value
        return values
