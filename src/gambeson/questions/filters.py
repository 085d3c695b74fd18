"""Leaving values out of a comparison: what is too dear or too rare, and what fits nowhere."""

import re
from dataclasses import replace

from gambeson.dice.notes import Notes
from gambeson.errors import InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import Fields
from gambeson.model.gear import Item
from gambeson.model.wording import value_text, words
from gambeson.questions.axes import Axis
from gambeson.questions.findings import is_never
from gambeson.questions.sweep import Cell


def _availability(item: Item) -> float | None:
    number = re.match(r"\d+", item.availability or "")
    return int(number[0]) if number else 0 if item.availability == "always" else None


def affordable(rule_set: RuleSet, axes: list[Axis], caps: Fields, notes: Notes) -> list[Axis]:
    """`caps` has the fields `max_cost` and `max_availability`."""
    for name, figure in (("max_cost", lambda item: item.cost), ("max_availability", _availability)):
        cap = getattr(caps, name)
        if cap is None:
            continue
        for number, axis in enumerate(axes):
            figures = [
                item and figure(item) for item in (axis.item(rule_set, value) for value in axis.values)
            ]
            if any(each is not None for each in figures):
                pairs = list(zip(axis.values, figures, strict=True))
                axes[number] = replace(
                    axis, values=[v for v, each in pairs if each is not None and each <= cap]
                )
                if unknown := [value_text(value) for value, each in pairs if each is None]:
                    notes.warn(f"Left out, with no known {name[4:]}: {', '.join(unknown)}.")
                if not axes[number].values:
                    raise InputError(name, f"leaves no {words(axis.name)} to compare. Raise it.")
                break
        else:
            raise InputError(name, f"needs a varied field whose gear has a known {name[4:]}.")
    return axes


def fits(cell: Cell) -> bool:
    return cell.reason is None or is_never(cell.reason)


def fitting(axes: list[Axis], cells: list[Cell], notes: Notes) -> tuple[list[Axis], list[Cell]]:
    """Where the values were not listed, drop those that fit nowhere."""
    kept = []
    for axis in axes:
        if not axis.listed:
            fit = {cell.at[axis.name] for cell in cells if fits(cell)}
            if unfit := [value_text(value) for value in axis.values if value not in fit]:
                notes.warn(f"Left out, as they cannot be used here: {', '.join(unfit)}.")
                cells = [cell for cell in cells if cell.at[axis.name] in fit]
                axis = replace(axis, values=[value for value in axis.values if value in fit])
        kept.append(axis)
    return kept, cells
