"""A game's gear as a file to start your own from."""

import io
import json
from typing import Any

from gambeson.errors import InputError
from gambeson.model.fields import specs
from gambeson.model.gear import Item
from gambeson.plugins.registry import find_game
from gambeson.questions.reference import GearList
from gambeson.views.sheets import Rows, as_csv
from gambeson.views.text import inert

_SHARED = ("cost", "availability", "aliases", "note")


def gear_sheet(found: GearList, suffix: str) -> bytes:
    """Each item under a new name that extends it, so that the file loads as it is and can then be edited."""
    kinds: dict[str, Rows] = {}
    for item in found.items:
        figures = {
            key: value
            for key, value in item.items()
            if key not in ("type", "name", "title", "origin", "summary", "aliases")
        }
        kinds.setdefault(item.type, []).append({"name": f"my {item.name}", "extends": item.name, **figures})
    models = find_game(found.game).gear
    names = {
        kind: [
            "name",
            "extends",
            *(name for name in specs(models[kind]) if name not in specs(Item)),
            *_SHARED,
        ]
        for kind in kinds
    }
    match suffix.lower():
        case ".csv":
            rows = [{"game": found.game, "type": kind, **row} for kind, rows in kinds.items() for row in rows]
            return as_csv(rows, ["game", "type", *(n for each in names.values() for n in each)]).encode(
                "utf-8-sig"
            )
        case ".xlsx":
            return _workbook(found.game, kinds, names)
        case ".toml":
            tables = [
                f"[[{kind}]]\n" + "".join(f"{key} = {_toml(value)}\n" for key, value in row.items())
                for kind, rows in kinds.items()
                for row in rows
            ]
            return "\n".join([f"game = {_toml(found.game)}\n", *tables]).encode()
    raise InputError("file", "must end in .xlsx, .csv or .toml.")


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    return (
        f"[{', '.join(map(_toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False)
    )


def _workbook(game: str, kinds: dict[str, Rows], names: dict[str, list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for kind, rows in kinds.items():
        sheet, known = book.create_sheet(kind), specs(find_game(game).gear[kind])
        sheet.freeze_panes = "B2"
        for column, name in enumerate([*names[kind], "game"], 1):
            text = name not in known or known[name].kind in ("text", "choice")
            shape = sheet.column_dimensions[get_column_letter(column)]
            # Whole columns are formatted as text, so that a new row's 5/3 stays as typed too.
            shape.width, shape.number_format = 24 if text else len(name) + 3, "@" if text else "General"
            for number, value in enumerate([name, *({"game": game, **row}.get(name) for row in rows)], 1):
                cell = sheet.cell(number, column, inert(value) if isinstance(value, str) else value)
                cell.number_format = shape.number_format
                if isinstance(value, str):
                    cell.data_type = "s"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
