"""Pages for duels and forecasts."""

from gambeson.plugins.registry import find_game
from gambeson.questions.duel import Duel
from gambeson.views.attacks import method_line, spread_table
from gambeson.views.footnotes import footnotes
from gambeson.views.page import Bar, Figure, Line, Part, Table, Title, mean, percent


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
        spread_table("turns", duel.length),
        Line(length),
        method_line(duel.runs, None, duel.seed),
        *footnotes(duel),
    ]
