"""The filled cells of xlsx and ods files. Work follows the number of cells, however far apart they lie."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from gambeson.errors import InputError, LimitError
from gambeson.inputs.files import LARGEST_FILE

MOST_CELLS = 1_000_000
_EMPTY_PER_CELL = 40  # the gaps in a row that count as one cell against that limit

Rows = dict[int, dict[int, str]]  # row -> column -> text, both counted from 1
Span = tuple[int, int, int, int]  # first column, first row, last column, last row

_SHEET = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


class Number(str):
    """A cell that was saved as a number, so that its point can only be a decimal point."""


class Unsaved(str):
    """A formula whose value is not in the file."""


class Sheet(NamedTuple):
    name: str
    rows: Rows


def read_workbook(name: str, data: bytes) -> list[Sheet]:
    """The sheets of an xlsx or ods file. `name` is only for errors."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > 10 * LARGEST_FILE:
            raise LimitError("gear", f"it unpacks to more than {LARGEST_FILE // 100_000} MB.")
        ods = "content.xml" in archive.namelist()
        with warnings.catch_warnings(action="ignore"):  # openpyxl's are about styles and charts
            return list(_ods(archive.read("content.xml")) if ods else _xlsx(data))
    except LimitError as fault:
        raise LimitError("gear", f"{name}: {fault.cause}") from None
    except Exception as fault:  # a damaged file makes the zip and XML readers raise almost anything
        raise InputError("gear", f"{name} is not a readable spreadsheet: {fault}.") from None


def _number(value: float) -> Number:
    return Number(f"{value:.15g}")


def _within_limit(cells: int) -> int:
    if cells > MOST_CELLS:
        raise LimitError("gear", f"a sheet has more than {MOST_CELLS:,} cells, or they lie too far apart.")
    return cells


def _unmerged(rows: Rows, merges: list[Span]) -> Rows:
    """Each cell of a merged range has its value, except in a row that holds nothing else, such as a title."""
    used, cells = {column for row in rows.values() for column in row}, 0
    for left, top, right, bottom in merges:
        if left in rows.get(top, {}):
            numbers = range(top, bottom + 1) if bottom - top < len(rows) else rows
            columns = used.intersection(range(left, right + 1))
            cells = _within_limit(cells + len(numbers) * len(columns) + right - left)
            for number in numbers:
                if top <= number <= bottom and rows.get(number, {}).keys() - columns:
                    rows[number] |= dict.fromkeys(columns, rows[top][left])
    return {number: dict(sorted(rows[number].items())) for number in sorted(rows)}


def _xlsx(data: bytes) -> Iterator[Sheet]:
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
    reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    for sheet in reader.wb.worksheets:
        rows, merges = _formulas_and_merges(reader.archive.read(parts[sheet.title]))
        sheet.reset_dimensions()  # so that each row ends at its own last cell
        passed = 0
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            _within_limit((passed := passed + len(values) + 10) // _EMPTY_PER_CELL)
            for column, value in enumerate(values, 1):
                if value is not None and str(value).strip():
                    text = _number(float(str(value))) if type(value) in (int, float) else str(value)
                    rows.setdefault(number, {})[column] = text
        yield Sheet(sheet.title, _unmerged(rows, merges))


def _formulas_and_merges(sheet: bytes) -> tuple[Rows, list[Span]]:
    """What openpyxl's streaming reader leaves out: formulas with no saved value, and merged ranges."""
    from openpyxl.utils.cell import coordinate_to_tuple
    from openpyxl.worksheet.cell_range import CellRange

    rows: Rows = {}
    merges, number = [], 0
    for _, element in iterparse(io.BytesIO(sheet)):
        if element.tag == f"{_SHEET}mergeCell":
            merges.append(CellRange(element.attrib["ref"]).bounds)
        elif element.tag == f"{_SHEET}row":
            number, column = int(element.get("r", number + 1)), 0
            for cell in element:
                column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                formula = cell.find(f"{_SHEET}f")
                if formula is not None and not cell.findtext(f"{_SHEET}v") and cell.get("t") != "str":
                    rows.setdefault(number, {})[column] = Unsaved(f"={formula.text or '...'}")
            element.clear()
    return rows, merges


def _ods(content: bytes) -> Iterator[Sheet]:
    def times(element: Element, what: str) -> int:
        return int(element.get(f"{_TABLE}number-{what}", 1))

    for table in fromstring(content).iter(f"{_TABLE}table"):
        rows: Rows = {}
        merges, top, cells = [], 1, 0
        for row in table.iter(f"{_TABLE}table-row"):
            left, height = 1, times(row, "rows-repeated")
            for cell in row:
                width = times(cell, "columns-repeated")
                if cell.tag == f"{_TABLE}table-cell" and (text := _ods_cell(cell)).strip():
                    cells = _within_limit(cells + width * height)
                    for number in range(top, top + height):
                        rows.setdefault(number, {}).update(dict.fromkeys(range(left, left + width), text))
                    across, down = times(cell, "columns-spanned"), times(cell, "rows-spanned")
                    if across * down > 1:
                        merges.append((left, top, left + across - 1, top + down - 1))
                left += width
            top += height
        yield Sheet(table.get(f"{_TABLE}name", ""), _unmerged(rows, merges))


def _ods_cell(cell: Element) -> str:
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("float", "currency", "percentage"):
        return _number(float(cell.attrib[f"{_OFFICE}value"]))
    if kind in ("date", "boolean"):
        return cell.attrib[f"{_OFFICE}{kind}-value"]
    lines = cell.findall(f"{_TEXT}p")
    if not lines and kind is None and (formula := cell.get(f"{_TABLE}formula")):
        return Unsaved(formula.removeprefix("of:"))
    for gap in cell.iter():
        if gap.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            gap.text = " "
    return "\n".join("".join(line.itertext()) for line in lines)
