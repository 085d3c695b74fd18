"""Tables in CSV files, pasted rows and spreadsheets, as people really save them."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.files import decode
from gambeson.inputs.sheets.workbooks import Rows, Sheet, read_workbook
from gambeson.names import squash

Row = dict[int, str]
IsHeading = Callable[[str], bool]

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_RULED = re.compile(r":?-{3,}:?")  # the line under the headings of a Markdown table


class Table(NamedTuple):
    sheet: str  # empty unless the file is a workbook
    top: int  # the row of the headings
    headings: Row
    rows: Rows
    separator: str
    title: str  # a row of one cell just above the headings


def read_tables(name: str, data: bytes | str, is_heading: IsHeading) -> list[Table]:
    """Every table in a file. A row of new headings starts another."""
    if isinstance(data, bytes) and name.lower().endswith((".xlsx", ".ods")):
        sheets, separator = read_workbook(name, data), ""
    else:
        text = data.removeprefix("\ufeff") if isinstance(data, str) else decode("gear", name, data)
        lines = list(io.StringIO(text, newline=""))
        separator = max(_SEPARATORS, key=lambda mark: _fit(name, lines, mark, is_heading))
        sheets = [Sheet("", dict(_csv_rows(name, lines, separator, checked=True)))]
    if not any(sheet.rows for sheet in sheets):
        raise InputError("gear", f"{name} is empty.")
    tables: list[Table] = []
    for sheet in sheets:
        top = _first_headings(sheet.rows, is_heading)
        if top is None and any(len(row) > 1 for row in sheet.rows.values()):  # plain prose is only a note
            place = f"{name}, sheet {sheet.name}," if sheet.name else name
            raise InputError("gear", f"{place} has no column headed name.")
        for (_, above), (number, row) in pairwise([(0, {}), *sheet.rows.items()] if top else ()):
            if number == top or (top and number > top and _starts_table(row, tables[-1], is_heading)):
                title = "".join(above.values()) if len(above) == 1 else ""
                tables.append(Table(sheet.name, number, row, {}, separator, title))
            elif top and number > top and not all(map(_RULED.fullmatch, row.values())):
                tables[-1].rows[number] = row
    if not tables:
        raise InputError("gear", f"{name} has no column headed name. Part columns by commas or tabs.")
    return tables


def _known(row: Row, is_heading: IsHeading) -> int:
    return sum(map(is_heading, set(row.values())))


def _only_headings(row: Row, is_heading: IsHeading) -> bool:
    if any(cell.lstrip("'(+-")[:1].isdigit() for cell in row.values()):
        return False
    return _known(row, is_heading) > max(1, len(row) // 2)


def _starts_table(row: Row, current: Table, is_heading: IsHeading) -> bool:
    """Under a `name` column, a row such as `ammo, dart, impact` is an item, though its words are headings."""
    if not _only_headings(row, is_heading):
        return False
    return "name" in map(squash, row.values()) or "name" not in map(squash, current.headings.values())


def _first_headings(rows: Rows, is_heading: IsHeading) -> int | None:
    """The first row that is mostly headings, or else the one with the most."""
    first = [number for number in islice(rows, _TITLE_ROWS) if len(rows[number]) > 1]
    best = max(first, key=lambda number: _known(rows[number], is_heading), default=None)
    if best is None or not _known(rows[best], is_heading):
        return None
    return next(number for number in first if number == best or _only_headings(rows[number], is_heading))


def _fit(name: str, lines: list[str], separator: str, is_heading: IsHeading) -> int:
    rows = islice(_csv_rows(name, lines, separator, checked=False), _TITLE_ROWS)
    return max((_known(row, is_heading) for _, row in rows if len(row) > 1), default=0)


def _csv_rows(name: str, lines: list[str], separator: str, checked: bool) -> Iterator[tuple[int, Row]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start, number = 0, 1
    try:
        for cells in reader:
            # A quote that is never closed takes in the rows after it.
            if checked and (reader.line_num > start + 1 or reader.line_num == len(lines)):
                record = re.sub(f'" +(?=[{separator}\r\n]|$)', '"', "".join(lines[start : reader.line_num]))
                if reader.line_num > start + 1 or record.count('"') % 2:
                    list(csv.reader([record], reader.dialect, strict=True))
            if row := {column: text for column, cell in enumerate(cells, 1) if (text := cell.strip())}:
                yield number, row
            start, number = reader.line_num, number + 1
    except csv.Error:
        if checked:
            raise InputError("gear", f'{name}, row {number}: a quote (") opens and is not closed.') from None
