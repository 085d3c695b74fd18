"""One cell of a table: what books print in it, and what spreadsheets do to it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from unicodedata import normalize

from gambeson.errors import InputError
from gambeson.inputs.sheets.workbooks import Number, Unsaved
from gambeson.names import plain_dashes, spoken_value

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mär|mai|okt|dez"
_DATE = re.compile(
    rf"\d{{1,2}}[-. ]+({_MONTH})[a-z]*\.?([- ]\d+)?|({_MONTH})[- ]\d{{1,2}}"
    r"|\d{4}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{4}|\d\d/\d\d/\d\d|\d\d?:\d\d:\d\d.*",
    re.IGNORECASE,
)
_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!)|Err:\d+|#{3,}")
# A spreadsheet runs what starts like a formula, and makes a date of what starts with a digit, such as 5/3.
_MISREAD = re.compile(r"\s*[=+\-@']|\d+\s*[-/.:]")
_NOTHING = re.compile(r"-+|n/a|n\.a\.|NA", re.IGNORECASE)
_DECIMAL = re.compile(r"[+-]?\d+[.,]\d+")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
CURRENCY = re.compile(r"[$£€¥￥]|nuyen|(?<![a-z])(?:credits?|cr?|pts?|points?)\.?$", re.IGNORECASE)


def cell_text(heading: str, cell: str, prose: bool) -> str:
    """What the cell says; empty for a dash. `prose` is a name or a note, which is kept as it was written."""
    if isinstance(cell, Number):
        return cell
    if isinstance(cell, Unsaved):
        tip = "Open the file in a spreadsheet and save it, or type the value"
        raise InputError(heading, f"the formula {cell} has no saved value. {tip}.")
    if _ERROR.fullmatch(cell := cell.strip()):
        raise InputError(heading, f"holds the spreadsheet error {cell}.")
    # An export puts an apostrophe before text that a spreadsheet would take for a date or a formula.
    text = cell.removeprefix("'")
    if _NOTHING.fullmatch(plain_dashes(cell)):
        return ""
    if prose:
        return text
    if _DATE.fullmatch(cell):
        tip = "Format the column as text and type it again, or type an apostrophe first: '5/3"
        raise InputError(heading, f"a spreadsheet has turned this into the date {text}. {tip}")
    return " ".join(plain_dashes(normalize("NFKC", text)).split())


def plain_number(field: str, text: str, grouped: bool = False) -> str:
    """`12.5` from `12,5`. With `grouped`, the table is known to write `1,500` for 1500."""
    if found := _GROUPED.fullmatch(text):
        whole = re.sub(r"\D", "", text[: found.start(2)] if found[2] else text)
        if _DECIMAL.fullmatch(text) and not grouped:
            readings = f"{whole} or {text.replace(',', '.')}0"
            raise InputError(field, f"{text} could be {readings}. Write the one that you mean.")
        return f"{whole}.{found[2]}" if found[2] else whole
    return re.sub(r"\.0+$", "", text.replace(",", ".")) if _DECIMAL.fullmatch(text) else text


def csv_text(rows: Iterable[Mapping[str, object]], names: Iterable[str], tidy: Callable[[str], str]) -> str:
    """Rows in which text stays text in a spreadsheet. `names` are the first columns."""

    def cell(value: object) -> object:
        if value is None or (isinstance(value, int | float) and not isinstance(value, bool)):
            return value
        text = tidy(spoken_value(value))
        return f"'{text}" if _MISREAD.match(text) else text

    rows = list(rows)
    names = list(dict.fromkeys([*names, *(name for row in rows for name in row)]))
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(cell, names))
    writer.writerows([cell(row.get(name)) for name in names] for row in rows)
    return out.getvalue()
