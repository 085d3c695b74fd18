"""One row of a table as an entry."""

import re
from collections.abc import Mapping

from gambeson.errors import InputError
from gambeson.inputs.entries import (
    CHARACTER,
    Entry,
    Values,
    nested,
)
from gambeson.inputs.sheets.cells import CURRENCY, cell_text, plain_number
from gambeson.inputs.sheets.columns import (
    NOTE,
    SKIP,
    fields_of,
    is_plain_note,
    read_columns,
)
from gambeson.inputs.sheets.tables import Row, Table
from gambeson.inputs.sheets.workbooks import Number
from gambeson.model.fields import specs, validate
from gambeson.model.game import Game
from gambeson.model.wording import control
from gambeson.names import quoted

_PROSE = ("name", "title", "aliases", "extends", "availability", NOTE)
_FIGURE = re.compile(r"[+-]?[\d.]+([eE][+-]?\d+)?")


class RowReader:
    """Reads the rows of one kind in one table, and remembers what it met."""

    def __init__(self, game: Game, kind: str, table: Table, headings: Row, chosen: Mapping[str, str]) -> None:
        self.game, self.kind = game, kind
        self.columns = read_columns(game, kind, headings, chosen)
        self.fields = set(fields_of(game, kind))
        self.given = {column.use for column in self.columns.values()}
        self._named = not self.given.isdisjoint(["name", kind != CHARACTER and game.gear[kind].named_from])
        self.noted: dict[str, None] = {}  # the headings that were kept in notes
        self.filled: set[int] = set()
        prices = [
            row.get(place, "")
            for place, column in self.columns.items()
            if column.use == "cost"
            for row in (headings, *table.rows.values())
        ]
        self._money = any(map(CURRENCY.search, prices))  # which has no thousandths
        self._commas = table.separator == ","  # so they are not decimal commas

    def entry(self, blank: Entry, cells: Row, section: str) -> Entry:
        """A faulty row keeps its sound cells, so that correcting it through the library loses none."""
        self.filled.update(cells)
        if not self._named:
            raise InputError(None, "no column is headed name. Say which column has the names.")
        row: dict[str, str] = {}
        notes: list[str] = []
        faults = []
        for place, cell in cells.items():
            try:
                self._read_cell(place, cell, row, notes)
            except InputError as fault:
                faults.append(fault)
        try:
            values = _stat_block(row) if self.kind == CHARACTER else self._figures(dict(row), notes, section)
        except InputError as fault:
            faults.append(fault)
            values = {name: str(text) for name, text in row.items() if name in self.fields}
        if notes:
            values["notes" if self.kind == CHARACTER else NOTE] = " ".join(dict.fromkeys(notes))
        name = re.sub(r"[\x00-\x20]+", " ", str(values.pop("name", ""))).strip()
        self.given.update(values)
        return blank._replace(kind=self.kind, name=name, values=values, error=next(iter(faults), None))

    def is_whole_item(self, cells: Row) -> bool:
        """Whether a lone cell is a name, and gear of this kind needs nothing else."""
        uses = [column.use for place, column in self.columns.items() if place in cells]
        if self.kind == CHARACTER or uses != ["name"]:
            return False
        try:
            validate(self.game.gear[self.kind], {"name": "any"}).check()
        except InputError:
            return False
        return True

    def _read_cell(self, place: int, cell: str, row: dict[str, str], notes: list[str]) -> None:
        if place not in self.columns:
            raise InputError(None, f"{quoted(cell)} is under no heading.")
        heading, use = self.columns[place].heading, self.columns[place].use
        if use == SKIP:
            return
        if use == "name" and any(mark in cell.rpartition("\n")[0] for mark in ",;\t"):
            raise InputError(heading, 'runs over several rows. Look for a quote (") that is not closed.')
        text = cell_text(heading, cell, use in _PROSE)
        if not text and use == "name" and any(map(str.isalpha, cell)):  # an item may be called NA
            text = cell.strip()
        if not text:
            if self.kind != CHARACTER and use in self.game.gear[self.kind].dashes:
                row.setdefault(use, "")
        elif not use:
            tip = "Mend the heading, or say that the column is a note"
            raise InputError(
                heading, f"is no field. Did you mean {control(self.columns[place].suggestion)}? {tip}."
            )
        elif use == NOTE:
            notes.append(text if is_plain_note(heading) else self._note(heading, text))
        elif row.setdefault(use, text) != text:
            raise InputError(heading, f"two columns give {control(use)}, and they differ.")

    def _note(self, heading: str, value: object) -> str:
        self.noted[heading] = None
        return f"{heading}: {str(value).rstrip('.')}."

    def _figures(self, row: dict[str, str], notes: list[str], section: str) -> Values:
        model = self.game.gear[self.kind]
        row = {**model.from_section(section), **row}
        for name, text in list(row.items()):
            if (
                name in specs(model)
                and specs(model)[name].kind in ("int", "number")
                and not isinstance(text, Number)
            ):
                grouped = (self._commas and "," in text) or (self._money and name == "cost")
                row[name] = plain_number(
                    name, CURRENCY.sub("", text).strip() if name == "cost" else text, grouped
                )
                if name == "cost" and not _FIGURE.fullmatch(row[name]):
                    del row[name]
                    notes.append(self._note("Cost in words", text))
        values: Values = {}
        for name, value in model.from_book(row).items():
            if name == NOTE:
                notes.append(str(value))
            elif name not in self.fields:
                notes.append(self._note(name.replace("_", " ").capitalize(), value))
            elif value is not None:
                values[name] = str(value) if isinstance(value, Number) else value
        return values


def _stat_block(row: dict[str, str]) -> Values:
    """The `weapons` column only keeps their order, since the first is the one in hand."""
    order: Values = {name.strip(): {} for name in row.get("weapons", "").split(";") if name.strip()}
    fields = {name: str(text) for name, text in row.items() if name != "weapons"}
    return nested(fields, {"weapons": order} if order else {})
