"""Answers as rows for a spreadsheet, where text stays text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from gambeson.model.answers import plain
from gambeson.names import spoken_value
from gambeson.views.text import inert

Rows = list[dict[str, Any]]

# A spreadsheet runs what starts like a formula, and makes a date of what starts with a digit, such as 5/3.
_MISREAD = re.compile(r"\s*[=+\-@']|\d+\s*[-/.:]")


def _safe(value: Any) -> Any:
    if value is None or (isinstance(value, int | float) and not isinstance(value, bool)):
        return value
    text = inert(spoken_value(value))
    return f"'{text}" if _MISREAD.match(text) else text


def as_csv(rows: Iterable[Mapping[str, Any]], names: Iterable[str] = ()) -> str:
    rows = list(rows)
    names = list(dict.fromkeys([*names, *(name for row in rows for name in row)]))
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_safe, names))
    writer.writerows([_safe(row.get(name)) for name in names] for row in rows)
    return out.getvalue()


def rows_of(answer: Any) -> Rows:
    """The heart of an answer, a row for each figure."""
    match type(answer).__name__:
        case "Odds":
            spreads = {name: spread.distribution for name, spread in answer.measures.items()}
            return [
                {"measure": name, "value": value, "chance": chance, "method": answer.method}
                for name, chances in (spreads | {"down_by": answer.down_by or {}}).items()
                for value, chance in chances.items()
            ]
        case "Comparison":
            return [
                {**cell.at, answer.measure: cell.value, "method": cell.method, "reason": cell.reason}
                for cell in answer.cells
            ]
        case "Duel":
            ends = {name: getattr(answer, name) for name in ("win", "loss", "draw")}
            ends |= {f"ends in turn {turn}": chance for turn, chance in answer.length.distribution.items()}
            return [
                {"result": name, "chance": chance, "method": answer.method} for name, chance in ends.items()
            ]
        case "Worked":
            return answer.rows or [answer.result]
        case "Forecast":
            chances = [
                *((f"{each.side} win", each.win, each.interval) for each in answer.sides),
                ("draw", answer.draw.chance, answer.draw.interval),
                *((f"{each.name} falls", each.down, each.interval) for each in answer.combatants),
            ]
            return [
                {"result": name, "chance": p, "low": low, "high": high} for name, p, (low, high) in chances
            ]
    name = next(
        name for name in ("steps", "switches", "items", "entries", "combatants") if hasattr(answer, name)
    )
    rows: Rows = plain(getattr(answer, name))
    return [
        {key: json.dumps(v) if isinstance(v, list | dict) else v for key, v in row.items()} for row in rows
    ]
