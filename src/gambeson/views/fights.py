"""Pages for a tracked fight."""

from collections.abc import Iterable

from gambeson.plugins.registry import find_game
from gambeson.table.clock import duration_text
from gambeson.table.forecast import Forecast
from gambeson.table.reports import Action, Log, Standing, Status
from gambeson.views.attacks import method_line, result_line, step_rows
from gambeson.views.duels import chance_rows
from gambeson.views.footnotes import listed, remarks
from gambeson.views.page import Drawn, Entry, Line, Part, Table, Title, mean
from gambeson.views.text import boxes

_FEW, _ACROSS = 8, 62  # with more tracks than a few, those that are untouched are left out


def _standings(combatants: Iterable[Standing], every_track: bool = False) -> Table:
    rows: list[list[Entry]] = []
    for each in combatants:
        tracks = each.tracks
        if len(tracks) > _FEW and not every_track:
            tracks = tracks[:2] + [track for track in tracks[2:] if track.harm or track.light]
        lines = [""]
        for drawn in map(boxes, tracks):
            if lines[-1] and len(lines[-1]) + len(drawn) > _ACROSS:
                lines.append("")
            lines[-1] = f"{lines[-1]}  {drawn}".strip()
        condition = ", ".join([*(["OUT"] if each.down else []), *each.condition])
        rows.append([each.name, each.side or "", Drawn(lines[0]), condition])
        rows += [["", "", Drawn(line), ""] for line in lines[1:]]
    filled = [column for column in zip(*rows, strict=True) if any(column)]
    return Table((), list(zip(*filled, strict=True)))


def status_page(status: Status) -> list[Part]:
    clock = f", {duration_text(status.seconds)} in" if status.seconds else ""
    title = Title(f"{find_game(status.game).title}: turn {status.turn}{clock}")
    if len(status.combatants) == 1:
        return [
            title,
            _standings(status.combatants, every_track=True),
            Line(listed(status.combatants[0].fields)),
        ]
    return [title, _standings(status.combatants) if status.combatants else Line("Nobody is here yet.")]


def _told(action: Action) -> list[Part]:
    rows = step_rows(action.steps) + ([["Result", result_line(action.result)]] if action.result else [])
    return [Table((), rows)] if rows else []


def action_page(action: Action) -> list[Part]:
    changed = [_standings(action.changed)] if action.changed else []
    return [Title(action.text), *_told(action), *changed, *remarks(action.assumed, action.warnings)]


def log_page(log: Log) -> list[Part]:
    page: list[Part] = []
    for action in log.entries:
        hidden = ", hidden" if action.hidden else ""
        page += [Title(f"{action.number}. {action.text} (turn {action.turn}{hidden})"), *_told(action)]
    return page + remarks(dict.fromkeys(text for action in log.entries for text in action.assumed), ())


def forecast_page(forecast: Forecast) -> list[Part]:
    ends = [(f"{each.side} win", each.win, each.interval) for each in forecast.sides]
    return [
        Title("Who wins"),
        chance_rows([*ends, ("draw", forecast.draw.chance, forecast.draw.interval)]),
        Title("Who falls"),
        chance_rows([(each.name, each.down, each.interval) for each in forecast.combatants]),
        Line(f"It lasts {mean(forecast.length.mean)} more turns on average."),
        Line(forecast.policy, "quiet"),
        method_line(forecast.runs, None, forecast.seed),
        *remarks(forecast.assumed, forecast.warnings),
    ]
