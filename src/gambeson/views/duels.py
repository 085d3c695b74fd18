"""Pages for duels and forecasts."""

from math import ceil

from gambeson.model.answers import Spread
from gambeson.names import counted
from gambeson.plugins.registry import find_game
from gambeson.questions.duel import Duel
from gambeson.questions.fight_study import FightCell, FightStudy
from gambeson.questions.fight_verdict import conjugated
from gambeson.table.forecast import Forecast
from gambeson.views.attacks import method_line, spread_table
from gambeson.views.footnotes import footnotes, remarks
from gambeson.views.page import Bar, Figure, Line, Part, Table, Title, mean, percent
from gambeson.views.studies import study_parts

_MOST_COLUMNS, _RARE = 10, 0.01


def chance_rows(chances: list[tuple[str, float, tuple[float, float] | None]]) -> Table:
    """Who wins how often, with the 95% interval of each simulated chance."""
    simulated = chances[0][2] is not None
    return Table(
        ("", "chance", *(["95% interval"] if simulated else []), ""),
        [
            [
                label,
                percent(chance),
                *([Figure(f"{span[0]:.1%} to {span[1]:.1%}")] if span else []),
                Bar(chance),
            ]
            for label, chance, span in chances
        ],
    )


def turn_columns(length: Spread) -> list[tuple[str, float]]:
    """How long a fight lasts, in a few columns. A rare stalemate must not flatten the rest."""
    last = next(turns for turns in length.distribution if length.at_least(turns + 1) < _RARE)
    step = ceil(last / _MOST_COLUMNS) or 1
    spans = [(low, low + step - 1) for low in range(min(length.distribution), last + 1, step)]
    after, end = spans[-1][1] + 1, max(length.distribution)
    columns = [
        (
            str(low) if low == min(high, end) else f"{low}-{min(high, end)}",
            sum(length.distribution.get(turns, 0) for turns in range(low, high + 1)),
        )
        for low, high in spans
    ]
    return columns + ([(f"{after}+", length.at_least(after))] if after <= end else [])


def duel_page(duel: Duel) -> list[Part]:
    a, b = duel.names
    labels = {"win": f"{a} wins", "loss": f"{b} wins", "draw": "draw"}
    spans = duel.intervals or {}
    length = f"It lasts {mean(duel.length.mean)} turns on average."
    if duel.unfinished:
        length += f" In {percent(duel.unfinished)}, both still stand after {duel.question.turns}: a draw."
    return [
        Title(f"{find_game(duel.game).title}: {a} against {b}"),
        chance_rows([(label, getattr(duel, name), spans.get(name)) for name, label in labels.items()]),
        spread_table("turns taken", duel.length),
        Line(length),
        method_line(duel.runs, None, duel.seed),
        *footnotes(duel),
    ]


def forecast_page(forecast: Forecast) -> list[Part]:
    ends = [
        (f"{each.side} {conjugated(each.side, 'win')}", each.win, each.interval) for each in forecast.sides
    ]
    losses = ", ".join(f"{each.side} {percent(each.loses_someone)}" for each in forecast.sides)
    return [
        Title("Who wins"),
        chance_rows([*ends, ("draw", forecast.draw.chance, forecast.draw.interval)]),
        Title("Who falls"),
        chance_rows([(each.name, each.down, each.interval) for each in forecast.combatants]),
        Line(f"The chance of losing someone: {losses}."),
        Line(f"It lasts {mean(forecast.length.mean)} more turns on average."),
        Line(forecast.policy, "quiet"),
        method_line(forecast.runs, None, forecast.seed),
        *remarks(forecast.assumed, forecast.warnings),
    ]


def runs_lines(study: FightStudy) -> list[Part]:
    runs = [cell.runs for cell in study.cells if isinstance(cell, FightCell) and cell.runs]
    each = " to ".join(dict.fromkeys(f"{pick(runs, default=0):,}" for pick in (min, max)))
    return [Line(f"{each} runs a cell, on the same rolls, from seed {study.seed}.", "quiet")] if runs else []


def fight_study_page(study: FightStudy) -> list[Part]:
    title = Title(f"{find_game(study.game).title}: {counted(len(study.cells), 'fight')}")
    policy = [Line(study.policy, "quiet")] if study.policy else []
    return [title, *study_parts(study), *runs_lines(study), *policy, *footnotes(study)]
