"""What a sweep's cells come to: a ranking, or the difference between two rule sets."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from gambeson.dice.roller import Roller
from gambeson.model.answers import Record
from gambeson.questions.axes import Axis
from gambeson.questions.sweep import NEEDED, Cell, Sweep

MOST_EXPLAINED = 500


def _merit(sweep: Sweep, cell: Cell) -> float:
    """More is better for the attacker, except in attacks needed."""
    if cell.value is None:
        return float("-inf")
    return round(-cell.value if sweep.measure == NEEDED else cell.value, 9)


def ranking(sweep: Sweep, axis: Axis, cells: list[Cell]) -> list[Record]:
    reasons = _reasons(sweep, cells) if len(cells) <= MOST_EXPLAINED else {}
    ranked: list[Record] = []
    place, last = 0, None
    for number, cell in enumerate(sorted(cells, key=lambda cell: -_merit(sweep, cell)), 1):
        if _merit(sweep, cell) != last:
            place, last = number, _merit(sweep, cell)
        item = axis.item(sweep.rule_set, cell.at[axis.name])
        ranked.append(
            Record(
                place=None if cell.value is None else place,
                at=cell.at,
                value=cell.value,
                cost=item and item.cost,
                availability=item and item.availability,
                reason=cell.reason or reasons.get(id(cell), ""),
            )
        )
    return ranked


def _reasons(sweep: Sweep, cells: list[Cell]) -> dict[int, str]:
    """The game's gist of each cell's plan, or else the last of its steps that the others do not all share."""
    places = {repr(value): place for place, value in enumerate(sweep.axes[0].values)}
    gists: dict[int, str] = {}
    told: dict[int, list[str]] = {}
    for cell in cells:
        if cell.value is not None:
            rule_set, attack, target = sweep.question((places[repr(cell.at[sweep.axes[0].name])],))
            dice = Roller(0)
            plan = rule_set.game.plan(attack.start, target.start, rule_set.rules, dice)
            told[id(cell)] = [step.text for step in dice.steps]
            if rule_set.game.gist:
                gists[id(cell)] = rule_set.game.gist(plan)
    times = Counter(text for texts in told.values() for text in set(texts))
    return {
        cell: "; ".join([text for text in texts if times[text] < len(told)][-2:])
        for cell, texts in told.items()
    } | gists


def rule_sets(axes: list[Axis]) -> Axis | None:
    """The axis that holds two rule sets, if there is just one such."""
    found = [axis for axis in axes if axis.part == "versus"]
    found = found or [axis for axis in axes if axis.part == "rule" and len(axis.values) == 2]
    return found[0] if len(found) == 1 else None


def _grouped(cells: list[Cell], *without: str) -> list[tuple[Record, list[Cell]]]:
    groups: dict[str, tuple[Record, list[Cell]]] = {}
    for cell in cells:
        at = Record({name: value for name, value in cell.at.items() if name not in without})
        groups.setdefault(repr(at), (at, []))[1].append(cell)
    return list(groups.values())


def differences(sets: Axis, cells: list[Cell]) -> list[Record]:
    """The second rule set less the first, at each point of the other axes."""
    return [
        Record(
            at=at,
            first=first.value,
            second=second.value,
            difference=None if first.value is None or second.value is None else second.value - first.value,
        )
        for at, (first, second) in _grouped(cells, sets.name)
    ]


def rivals(axes: Mapping[str, list[Any]], sets: str) -> str:
    """The axis whose values compete to be best: a choice of gear before a number, and attack before defence."""
    return min(
        (name for name in axes if name != sets),
        key=lambda name: (type(axes[name][0]) in (int, float), name not in ("weapon", "ammo")),
        default="",
    )


def flips(sweep: Sweep, sets: Axis, cells: list[Cell]) -> list[Record]:
    """Where the best choice under one rule set is not the best under the other."""
    field = rivals({axis.name: axis.values for axis in sweep.axes}, sets.name)
    found = []
    for at, group in _grouped(cells, sets.name, field) if field else []:
        first, second = (
            _best(sweep, field, [cell for cell in group if cell.at[sets.name] == value])
            for value in sets.values
        )
        if first and second and not any(each in second for each in first):
            found.append(Record(at=at, field=field, first=first, second=second))
    return found


def _best(sweep: Sweep, name: str, cells: list[Cell]) -> list[Any]:
    top = max(_merit(sweep, cell) for cell in cells)
    return [cell.at[name] for cell in cells if cell.value is not None and _merit(sweep, cell) == top]
