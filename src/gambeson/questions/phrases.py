"""A study's figures and crossings, as they read in a sentence."""

from gambeson.names import spoken_value
from gambeson.questions.findings import BreakEven, Scale
from gambeson.questions.labels import Labels
from gambeson.questions.sweep import Cell


def level_text(scale: Scale, level: float) -> str:
    return f"{100 * level:.10g}%" if scale.chance else spoken_value(level)


def figure_text(scale: Scale, cell: Cell, more_places: int = 0) -> str:
    error = f" ± {scale.text(cell.error)}" if cell.error else ""
    return scale.text(cell.value, cell.reason, more_places) + error


def told_apart(scale: Scale, one: Cell, other: Cell) -> list[str]:
    """Two figures, with as many places as it takes to tell them apart."""
    places = next(
        (n for n in range(8) if len({scale.text(c.value, c.reason, n) for c in (one, other)}) > 1), 0
    )
    return [figure_text(scale, cell, places) for cell in (one, other)]


def change_of_lead(labels: Labels, turn: BreakEven) -> str:
    ahead, label = turn.ahead or [], labels[turn.among or ""]
    return (
        f"{label.all(ahead)} {'overtakes' if len(ahead) == 1 else 'overtake'} {label.all(turn.behind or [])}"
    )


def passing(turn: BreakEven) -> str:
    return "rises past" if turn.rising else "falls below"


def between(labels: Labels, turn: BreakEven) -> str:
    return "between " + labels[turn.field].at(f"{spoken_value(turn.before)} and {spoken_value(turn.after)}")
