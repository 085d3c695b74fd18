"""Rows of gear from CSV files and spreadsheets, as people really save them."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from gambeson.errors import InputError, LimitError
from gambeson.inputs.files import LARGEST_FILE, decode
from gambeson.model.fields import Fields, specs
from gambeson.names import quoted, squash

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")

Rows = Sequence[Sequence[Any]]

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mär|mai|okt|dez"
_DATE = re.compile(
    rf"\d{{1,2}}[-. ]+({_MONTH})\w*\.?([- ]\d+)?|({_MONTH})[- ]\d{{1,2}}"
    r"|\d{4}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{4}",
    re.IGNORECASE,
)
_NOTES = ("note", "notes", "remarks", "comment", "comments", "description")
_DECIMAL = re.compile(r"[+-]?\d+[.,]\d+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def sheet_rows(name: str, data: bytes) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Where each row is, the name of its sheet or file, and its filled cells by heading."""
    sheets = _workbook(name, data) if name.lower().endswith(".xlsx") else [(None, _csv(name, data))]
    if all(_heading_row(rows) is None for _, rows in sheets):
        empty = not any(_filled(row) for _, rows in sheets for row in rows)
        raise InputError("gear", f"{name} {'is empty' if empty else 'has no column headed name'}.")
    for sheet, rows in sheets:
        place = f"sheet {sheet}, " if sheet else ""
        if (top := _heading_row(rows)) is not None:
            for number, values in _records(f"{name}, {place}", rows, top):
                yield f"{place}row {number}", sheet or Path(name).stem, values
        elif any(
            len(_filled(row)) > 1 for row in rows
        ):  # a sheet of plain prose is only a note to the reader
            raise InputError("gear", f"{name}, {place}has no column headed name.")


def _filled(row: Sequence[Any]) -> dict[int, Any]:
    return {column: value for column, cell in enumerate(row) if (value := _cell(cell)) is not None}


def _records(where: str, rows: Rows, top: int) -> Iterator[tuple[int, dict[str, Any]]]:
    headings = {column: str(heading) for column, heading in _filled(rows[top]).items()}
    keys = [squash(heading) for heading in headings.values()]
    if twice := next((key for key in keys if keys.count(key) > 1), None):
        raise InputError("gear", f"{where}row {top + 1}: two columns are headed {twice}.")
    for number, row in enumerate(rows[top + 1 :], top + 2):
        cells = _filled(row)
        if stray := [value for column, value in cells.items() if column not in headings]:
            raise InputError("gear", f"{where}row {number}: {quoted(stray[0])} is under no heading.")
        values = {headings[column]: value for column, value in cells.items() if headings[column][0] != "#"}
        if notes := [str(values.pop(heading)) for heading in list(values) if squash(heading) in _NOTES]:
            values["note"] = " ".join(notes)
        if values and cells != headings:
            yield number, values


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
        sheets = [book.get_sheet_by_name(sheet, load_merged_cells=False) for sheet in book.sheet_names]
        return [
            (sheet.name, sheet.to_python(skip_empty_area=False, preserve_errors=True)) for sheet in sheets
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
        if kinds.get(key) in ("int", "number") and isinstance(value, str) and _DECIMAL.fullmatch(value):
            if _THOUSANDS.fullmatch(value):
                readings = f"{re.sub('[.,]', '', value)} or {value.replace(',', '.')}0"
                raise InputError(name, f"{value} could be {readings}. Write the one that you mean.")
            mended[name] = value.replace(",", ".")
    return mended
