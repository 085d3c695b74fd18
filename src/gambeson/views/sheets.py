"""Answers as rows for a spreadsheet, where text stays text."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from gambeson.inputs.entries import flattened
from gambeson.inputs.sheets.cells import csv_text
from gambeson.model.answers import plain
from gambeson.views.text import inert

Rows = list[dict[str, Any]]


def as_csv(rows: Iterable[Mapping[str, object]]) -> str:
    return csv_text(rows, (), inert)


def rows_of(answer: Any) -> Rows:
    """The main table of an answer, a row for each figure."""
    match type(answer).__name__:
        case "Odds":
            spreads = {name: spread.distribution for name, spread in answer.measures.items()}
            return [
                {"measure": name, "value": value, "chance": chance, "method": answer.method}
                for name, chances in (spreads | {"down_by": answer.down_by or {}}).items()
                for value, chance in chances.items()
            ]
        case "Chances":
            return [{"value": value, "chance": chance} for value, chance in answer.distribution.items()]
        case "Comparison" | "FightStudy":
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
        case "Imported":
            return [vars(row) for row in answer.rows]
        case "LibraryEntry" | "Changed":
            entry = getattr(answer, "entry", answer)
            return [{"type": entry.type, "name": entry.name, **flattened(entry.values)}]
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
        name
        for name in ("steps", "switches", "items", "entries", "combatants", "order")
        if hasattr(answer, name)
    )
    rows: Rows = plain(getattr(answer, name))
    return [
        {key: json.dumps(v) if isinstance(v, list | dict) else v for key, v in row.items()} for row in rows
    ]
