"""Rows of gear from CSV files and spreadsheets, as people really save them."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from gambeson.engine.fields import Fields, specs
from gambeson.engine.files import LARGEST_FILE, decode
from gambeson.errors import InputError, LimitError
from gambeson.names import quoted, squash

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")

Rows = Sequence[Sequence[Any]]

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mär|mai|okt|dez"
_DATE = re.compile(
    rf"\d{{1,2}}[-. ]+({_MONTH})\w*\.?([- ]\d+)?|({_MONTH})[- ]\d{{1,2}}"
    r"|\d{4}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{4}",
    re.IGNORECASE,
)
_COMMA_DECIMAL = re.compile(r"[+-]?\d+,\d+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def sheet_rows(name: str, data: bytes) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Where each row is, the name of its sheet or file, and its filled cells by heading."""
    found = False
    for sheet, rows in (
        _workbook(name, data) if name.lower().endswith(".xlsx") else [(None, _csv(name, data))]
    ):
        top = _heading_row(rows)
        place = f"sheet {sheet}, " if sheet else ""
        if top is None:
            if any(_cell(cell) is not None for row in rows for cell in row):
                raise InputError("gear", f"{name}: {place}no row of headings has a column called name.")
            continue
        found = True
        headings = [str(_cell(cell) or "") for cell in rows[top]]
        keys = [squash(heading) for heading in headings if heading]
        if twice := next((key for key in keys if keys.count(key) > 1), None):
            raise InputError("gear", f"{name}: {place}two columns are headed {twice}.")
        for number, row in enumerate(rows[top + 1 :], top + 2):
            cells = {column: value for column, cell in enumerate(row) if (value := _cell(cell)) is not None}
            if stray := [
                value for column, value in cells.items() if not "".join(headings[column : column + 1])
            ]:
                raise InputError(
                    "gear", f"{name}, {place}row {number}: {quoted(stray[0])} is under no heading."
                )
            if cells and [str(value) for value in cells.values()] != [each for each in headings if each]:
                values = {headings[column]: value for column, value in cells.items()}
                yield f"{place}row {number}", sheet or Path(name).stem, values
    if not found:
        raise InputError("gear", f"{name} is empty.")


def _heading_row(rows: Rows) -> int | None:
    return next(
        (number for number, row in enumerate(rows[:50]) if "name" in [squash(str(cell)) for cell in row]),
        None,
    )


def _cell(cell: Any) -> Any:
    if isinstance(cell, str):
        # An export puts an apostrophe before text that a spreadsheet would take for a date or a formula.
        return cell.strip().removeprefix("'") or None
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _csv(name: str, data: bytes) -> Rows:
    text = decode("gear", name, data)
    try:
        readings = [
            list(csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=mark != "\t"))
            for mark in ",;\t|"
        ]
    except csv.Error as fault:
        raise InputError("gear", f"{name} is not valid CSV: {fault}.") from None
    return max(readings, key=lambda rows: 0 if (top := _heading_row(rows)) is None else len(rows[top]))


def _workbook(name: str, data: bytes) -> list[tuple[str | None, Rows]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 10 * LARGEST_FILE:
            raise LimitError("gear", f"{name} unpacks to more than {LARGEST_FILE // 100_000} MB.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            (sheet, book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(skip_empty_area=False))
            for sheet in book.sheet_names
        ]
    except (CalamineError, zipfile.BadZipFile) as fault:
        raise InputError("gear", f"{name} is not a readable spreadsheet: {fault}.") from None


def figures(model: type[Fields], values: dict[str, Any]) -> dict[str, Any]:
    """Undo what a spreadsheet does to numbers, and refuse what it did to ratings."""
    kinds = {squash(name): spec.kind for name, spec in specs(model).items()}
    mended = dict(values)
    for name, value in values.items():
        key = squash(name)
        written_date = isinstance(value, str) and key not in ("name", "note") and _DATE.fullmatch(value)
        if written_date or isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            tip = "Format the column as text and type it again, or type an apostrophe first: '5/3"
            raise InputError(name, f"a spreadsheet has turned this into the date {value}. {tip}")
        if kinds.get(key) in ("int", "number") and isinstance(value, str) and _COMMA_DECIMAL.fullmatch(value):
            if _THOUSANDS.fullmatch(value):
                readings = f"{value.replace(',', '')} or {value.replace(',', '.')}"
                raise InputError(name, f"{value} could be {readings}. Write the one that you mean.")
            mended[name] = value.replace(",", ".")
    return mended
