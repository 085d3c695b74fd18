"""Pages for one attack: its explanation and its odds."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from math import ceil

from gambeson.dice.notes import Step
from gambeson.inputs.weapons import own_name
from gambeson.model.answers import Hit, Odds, Spread
from gambeson.model.wording import listed, words
from gambeson.names import choose, naming
from gambeson.views.footnotes import footnotes, heading
from gambeson.views.page import Bar, Entry, Figure, Line, Part, Table, Title, mean, percent

_MOST_ROWS, _TAIL = 24, 0.0005


def step_rows(steps: Iterable[Step]) -> list[list[Entry]]:
    rows: list[list[Entry]] = []
    last = None
    for step in steps:
        rows.append(["" if step.rule == last else step.rule, step.text])
        last = step.rule
    return rows


def result_details(result: Mapping[str, object]) -> str:
    """The figures of a result that its outcome leaves out."""
    said = ("outcome", "damage", "down", "attacker", "target", *naming().outcome(result)[1])
    return listed({name: value for name, value in result.items() if value and name not in said})


def result_line(result: Mapping[str, object], brief: bool = False) -> str:
    more = "" if brief else result_details(result)
    outcome, said = naming().outcome(result)
    down = "; out of the fight" if result.get("down") and "down" not in said else ""
    return f"{outcome}{f' ({more})' if more else ''}{down}"


def hit_page(hit: Hit) -> list[Part]:
    rows = step_rows(hit.steps)
    rows.append(["Result", result_line({**hit.result, "down": hit.down})])
    for role, after in (("Target", hit.target), ("Attacker", hit.attacker)):
        # A field that was not in the question and is now 0 or empty has not changed.
        if changes := {
            name: now for name, now in after.items() if now != hit.question.get(name, now and None)
        }:
            rows.append([f"{role} now", listed({own_name(name): now for name, now in changes.items()})])
    seed = [Line(f"Seed: {hit.seed}", "quiet")] if any("rolled " in step.text for step in hit.steps) else []
    return [heading(hit), Table((), rows), *footnotes(hit, (step.switch for step in hit.steps)), *seed]


def grouped(spread: Spread, most: int = _MOST_ROWS) -> list[tuple[str, float]]:
    """A distribution in few enough rows to read. The far tails are folded into the end rows."""
    chances = spread.distribution
    values = list(chances)
    if len(values) <= _MOST_ROWS // 2:
        return [(str(value), chance) for value, chance in chances.items()]
    below = dict(zip(values, accumulate(chances.values()), strict=True))
    low = next(value for value in values if below[value] > _TAIL)
    high = next((value for value in values if below[value] > 1 - _TAIL), values[-1])
    step = (
        1 if sum(low <= value <= high for value in values) <= most else ceil((high - low) / (_MOST_ROWS - 1))
    )
    rows: dict[int, list[int]] = {}
    for value in values:
        # The lowest value, which is usually a miss, keeps a row to itself.
        rows.setdefault(ceil((min(high, max(low, value)) - low) / step), []).append(value)
    return [
        (
            str(row[0]) if len(row) == 1 else f"{row[0]}+" if row[-1] > high else _span(row[0], row[-1]),
            sum(chances[value] for value in row),
        )
        for row in rows.values()
    ]


def levelled(odds: Odds, measure: str) -> tuple[str, list[tuple[str, float]]] | None:
    """A title, and every level of harm with its chance, if each amount that can be done has a name."""
    title, levels = naming().levels(odds.question)
    chances = {str(amount): chance for amount, chance in odds.measures[measure].distribution.items()}
    if measure != "damage" or chances.keys() - levels.keys():
        return None
    return title, [(name, chances.get(amount, 0.0)) for amount, name in levels.items()]


def _span(low: int, high: int) -> str:
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"


def spread_table(name: str, spread: Spread, most: int = _MOST_ROWS) -> Table:
    rows = grouped(spread, most)
    longest = max(chance for _, chance in rows)
    at_least = [*accumulate(chance for _, chance in reversed(rows))][::-1]
    return Table(
        (words(name), "chance", "at least", ""),
        [
            [Figure(label), percent(chance), percent(total), Bar(chance / longest)]
            for (label, chance), total in zip(rows, at_least, strict=True)
        ],
    )


def method_line(runs: int | None, error: float | None, seed: int | None) -> Line:
    if runs is None:
        return Line("Exact.", "quiet")
    margin = f" Each chance is within {error:.1%}, at 95% confidence." if error else ""
    return Line(f"Simulated, not exact: {runs:,} runs from seed {seed}.{margin}", "warning")


def chosen_measure(odds: Odds, measure: str | None) -> str:
    return choose("measure", measure or "damage", odds.measures, "a measure of this answer")


def odds_page(odds: Odds, measure: str | None = None) -> list[Part]:
    return [heading(odds), *odds_figures(odds, chosen_measure(odds, measure)), *odds_notes(odds)]


def odds_notes(odds: Odds) -> list[Part]:
    return [method_line(odds.runs, odds.error, odds.seed), *footnotes(odds)]


def odds_figures(odds: Odds, measure: str) -> list[Part]:
    page: list[Part] = [spread_table(measure, odds.measures[measure])]
    others = {
        name: spread
        for name, spread in odds.measures.items()
        if name == measure or (spread.mean and (name != "total_damage" or spread != odds.measures["damage"]))
    }
    called = naming().label if naming().for_people else words
    rows = [[called(name), mean(each.mean), percent(each.at_least(1))] for name, each in others.items()]
    page.append(Table(("measure", "mean", "1 or more"), rows))
    if odds.down_by and len(odds.down_by) == 1:
        page.append(Line(f"Out of the fight after this attack: {percent(odds.down_by[1])}"))
    elif odds.down_by:
        last = len(odds.down_by)
        sure = next((made for made, chance in odds.down_by.items() if chance > 1 - _TAIL), last)
        step = ceil(sure / _MOST_ROWS)
        made = sorted({1, *range(step, sure, step), sure, last})
        drops: list[list[Entry]] = [[Figure(n), percent(odds.down_by[n]), Bar(odds.down_by[n])] for n in made]
        page += [Title("Out of the fight by each attack"), Table(("attack", "chance", ""), drops)]
    return page
