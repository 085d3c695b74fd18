"""Pages for a tracked fight."""

from collections.abc import Iterable

from gambeson.inputs.weapons import NOTES, WEAPONS
from gambeson.model.wording import advice, listed, value_text, words
from gambeson.names import counted, sentence
from gambeson.plugins.registry import find_game
from gambeson.table.durations import duration_text
from gambeson.table.ranking import Ranking
from gambeson.table.reports import Action, FightList, Log, Place, Standing, Status, TurnOrder
from gambeson.views.attacks import result_line, step_rows
from gambeson.views.footnotes import remarks
from gambeson.views.page import Drawn, Entry, Line, Part, Table, Title, mean, percent
from gambeson.views.text import boxes

_BEST = 12  # rounds to list in a ranking, besides those that are loaded
_MOST_TRACKS = 8  # with more, those that are untouched are left out
_TRACKS_WIDTH = 62


def _standings(combatants: Iterable[Standing], every_track: bool = False) -> Table:
    rows: list[list[Entry]] = []
    for each in combatants:
        tracks = each.tracks
        if len(tracks) > _MOST_TRACKS and not every_track:
            tracks = tracks[:2] + [track for track in tracks[2:] if track.harm or track.light]
        lines = [""]
        for drawn in map(boxes, tracks):
            if lines[-1] and len(lines[-1]) + len(drawn) > _TRACKS_WIDTH:
                lines.append("")
            lines[-1] = f"{lines[-1]}  {drawn}".strip()
        condition = ", ".join([*(["OUT"] if each.down else []), *each.condition])
        rows.append([each.name, each.side or "", Drawn(lines[0]), condition])
        rows += [["", "", Drawn(line), ""] for line in lines[1:]]
    filled = [column for column in zip(*rows, strict=True) if any(column)]
    return Table((), list(zip(*filled, strict=True)))


def _sheet(who: Standing) -> list[Part]:
    """One stat block in full."""
    fields = dict(who.fields)
    weapons, notes = fields.pop(WEAPONS, {}), fields.pop(NOTES, "")
    in_hand = [each.name for each in who.weapons if each.in_hand]
    rows = [[f"{name} (in hand)" if name in in_hand else name, listed(own)] for name, own in weapons.items()]
    return [Line(listed(fields)), *([Table((), rows)] if rows else []), *map(Line, notes.splitlines())]


def _called(place: Place) -> str:
    return f"{place.name} ({place.label})" if place.label else place.name


def status_page(status: Status) -> list[Part]:
    clock = f", {duration_text(status.seconds)} in" if status.seconds else ""
    page: list[Part] = [Title(f"{find_game(status.game).title}: turn {status.turn}{clock}")]
    if len(status.combatants) == 1:
        page += [_standings(status.combatants, every_track=True), *_sheet(status.combatants[0])]
    else:
        page.append(_standings(status.combatants) if status.combatants else Line("Nobody is here yet."))
        if status.order:
            then = [_called(place) for place in status.order if not place.now]
            now = " and ".join(_called(place) for place in status.order if place.now)
            more = f" Then {', '.join(then[:4])}{', ...' if then[4:] else '.'}" if then else ""
            page.append(Line(f"Now: {now}.{more}"))
    return page + remarks((), status.warnings)


def order_page(order: TurnOrder) -> list[Part]:
    rows = [
        [mark or ("now" if place.now else ""), place.label, place.name, place.side or ""]
        for mark, places in (("done", order.done), ("", order.order))
        for place in places
    ]
    body = (
        Table((), rows) if rows else Line("Nobody has initiative, so anyone may act. End the turn with next.")
    )
    return [Title(f"Order of play: turn {order.turn}"), body]


def _told(action: Action) -> list[Part]:
    rows = step_rows(action.steps)
    for number, result in enumerate(action.results):
        rows.append(
            ["" if number else "Results", f"{result.attacker} on {result.target}: {result_line(result)}"]
        )
    if action.result and not action.results:
        rows.append(["Result", result_line(action.result)])
    return [Table((), rows)] if rows else []


def action_page(action: Action) -> list[Part]:
    changed = [_standings(action.changed)] if action.changed else []
    return [Title(action.text), *_told(action), *changed, *remarks(action.assumed, action.warnings)]


def _roster_row(who: Standing) -> list[Entry]:
    weapons = [value_text(each.weapon) if each.weapon else each.name or "" for each in who.weapons]
    figures = {
        name: value for name, value in who.fields.items() if name not in (WEAPONS, NOTES, "weapon", "armour")
    }
    worn = value_text(who.armour or "")
    return [who.name, who.side or "", ", ".join(weapons), advice(worn, sentence(worn)), listed(figures)]


def _final_row(who: Standing) -> list[Entry]:
    tracks = [each for place, each in enumerate(who.tracks) if place < 2 or each.harm or each.light]
    left = [
        f"{words(each.name.removesuffix(' lost'))}: {who.left[each.name]} of {each.size}" for each in tracks
    ]
    left += [
        f"{value_text(each.weapon or 'ammunition')}: {each.rounds}"
        for each in who.weapons
        if each.rounds is not None
    ]
    condition = ["out of the fight"] * bool(who.down) + who.besides_rounds()
    return [who.name, who.side or "", "; ".join(left), ", ".join(condition)]


def log_page(log: Log) -> list[Part]:
    page: list[Part] = []
    if log.roster:
        game = find_game(log.game).title
        page += [Title(game if log.title == log.game else f"{log.title}: {game}")]
        page += [Table(("Who", "Side", "Weapons", "Armour", "Figures"), [*map(_roster_row, log.roster)])]
    for action in log.entries:
        hidden = ", hidden" if action.hidden else ""
        page += [Title(f"{action.number}. {action.text} (turn {action.turn}{hidden})"), *_told(action)]
    if log.final:
        page += [
            Title("How it stands"),
            Table(("Who", "Side", "Left", "Condition"), [*map(_final_row, log.final)]),
        ]
    return page + remarks(dict.fromkeys(text for action in log.entries for text in action.assumed), ())


def ranking_page(ranking: Ranking) -> list[Part]:
    shown = [each for place, each in enumerate(ranking.entries) if place < _BEST or each.loaded]
    down = "Down" if ranking.attacks == 1 else f"Down by {ranking.attacks}"
    columns: dict[str, list[Entry]] = {
        "Using": [each.using or "" for each in shown],
        "Weapon": [value_text(each.weapon) for each in shown],
        "Round": [
            f"{value_text(each.ammo)}{' (loaded)' if each.loaded else ''}" if each.ammo else ""
            for each in shown
        ],
        "Damage": [mean(each.damage) for each in shown],
        "Harms": [percent(each.harms) for each in shown],
        down: ["" if each.down is None else percent(each.down) for each in shown],
        "": ["" if each.method == "exact" else "simulated" for each in shown],
    }
    filled = {name: column for name, column in columns.items() if any(column)}
    rest = len(ranking.entries) - len(shown)
    return [
        Title(f"{ranking.attacker} against {ranking.target}, the best first"),
        Table([*filled], [*zip(*filled.values(), strict=True)]),
        *(
            [Line(f"{counted(rest, 'other')} did worse{advice('; --json lists all')}.", "quiet")]
            if rest
            else []
        ),
        *remarks(ranking.assumed, ranking.warnings),
    ]


def fight_list_page(fights: FightList) -> list[Part]:
    rows = []
    for each in fights.entries:
        names = [who.name for who in each.combatants]
        who = each.fault or ", ".join(names[:8]) + (f" and {len(names) - 8} more" if names[8:] else "")
        dates = [(each.started or "")[:10], each.played[:16].replace("T", " ")]
        name = f"{each.name} (current)" if each.current else each.name
        rows.append([name, each.game or "", *dates, str(each.turn or ""), who])
    table = [Table(("Fight", "Game", "Started", "Played", "Turn", "Who"), rows)] if rows else []
    return [Line(f"{counted(len(rows), 'fight') if rows else 'No fights'} in {fights.folder}"), *table]
