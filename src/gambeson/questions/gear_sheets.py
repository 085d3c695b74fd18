"""Entries as a file that can be edited and read again."""

import io
import re
from collections.abc import Sequence

from gambeson.errors import InputError
from gambeson.inputs.entries import CHARACTER, Entry, Values, flattened
from gambeson.inputs.sheets.cells import csv_text
from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.model.gear import Item
from gambeson.plugins.registry import find_game
from gambeson.questions.reference import GearList

_SHARED = ("cost", "availability", "aliases", "note")
_NOT_COPIED = ("type", "name", "title", "origin", "summary", "aliases")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a note keeps its lines


def starter_sheet(found: GearList, suffix: str) -> bytes:
    """Each item under a new name that extends it, so that the file loads as it is and can then be edited."""
    copies = [
        Entry(
            item.type,
            f"my {item.name}",
            {"extends": item.name} | {key: item[key] for key in item if key not in _NOT_COPIED},
        )
        for item in found.items
    ]
    return gear_sheet(find_game(found.game), copies, suffix)


def gear_sheet(game: Game, entries: Sequence[Entry], suffix: str) -> bytes:
    suffix = suffix.lower().lstrip(".")
    if suffix == "toml":
        import tomli_w

        tables: dict[str, Values] = {}
        for entry in entries:
            tables.setdefault(entry.kind, {})[entry.name] = _without_none(entry.values)
        return tomli_w.dumps({"game": game.id, **tables}).encode(errors="replace")
    kinds: dict[str, list[Values]] = {}
    for entry in entries:
        if "name" in entry.values:
            raise InputError(
                "file", f"{entry.name} has a field called name, which a sheet cannot hold. Use .toml."
            )
        kinds.setdefault(entry.kind, []).append({"game": game.id, "name": entry.name, **_cells(entry)})
    headings = {kind: _headings(game, kind, rows) for kind, rows in kinds.items()}
    if suffix == "csv":
        rows = [{"type": kind, **row} for kind, rows in kinds.items() for row in rows]
        names = ["game", "type", *(name for each in headings.values() for name in each)]
        return csv_text(rows, names, _tidy).encode("utf-8-sig", "replace")
    if suffix == "xlsx":
        return _workbook(game, kinds, headings)
    raise InputError("file", "must end in .xlsx, .csv or .toml.")


def _tidy(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _without_none(values: Values) -> Values:
    return {
        name: _without_none(value) if isinstance(value, dict) else value
        for name, value in values.items()
        if value is not None
    }


def _cells(entry: Entry) -> Values:
    weapons = entry.values.get("weapons") if entry.kind == CHARACTER else None
    cells: Values = {"weapons": "; ".join(weapons)} if isinstance(weapons, dict) else {}
    for name, value in flattened(entry.values).items():
        cells[_heading(name)] = int(value) if isinstance(value, float) and value.is_integer() else value
    return cells


def _heading(field: str) -> str:
    """The column `type` holds the kind of gear."""
    return "type_" if field == "type" else field


def _headings(game: Game, kind: str, rows: list[Values]) -> list[str]:
    own = (
        []
        if kind == CHARACTER
        else [_heading(name) for name in specs(game.gear[kind]) if name not in specs(Item)]
    )
    usual = ["extends", *own, *_SHARED] if own else []
    used = [name for row in rows for name in row if name != "game"]
    return list(dict.fromkeys(["name", *usual, *used, "game"]))


def _workbook(game: Game, kinds: dict[str, list[Values]], headings: dict[str, list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for kind, rows in kinds.items():
        sheet, known = book.create_sheet(kind), game.fields if kind == CHARACTER else specs(game.gear[kind])
        sheet.freeze_panes = "B2"
        for column, name in enumerate(headings[kind], 1):
            spec = known.get(name.rpartition(".")[2])
            text = spec is None or spec.kind in ("text", "choice")
            shape = sheet.column_dimensions[get_column_letter(column)]
            # Whole columns are formatted as text, so that a new row's 5/3 stays as typed too.
            shape.width, shape.number_format = 24 if text else len(name) + 3, "@" if text else "General"
            for number, value in enumerate([name, *(row.get(name) for row in rows)], 1):
                cell = sheet.cell(number, column)
                cell.number_format = shape.number_format
                if value is None or isinstance(value, int | float):
                    cell.value = value
                else:
                    cell.value = "'" * str(value).startswith("'") + _tidy(str(value))
                    cell.data_type = "s"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
