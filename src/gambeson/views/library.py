"""Pages for the user's library."""

from collections import Counter
from datetime import datetime

from gambeson.inputs.entries import flattened
from gambeson.model.wording import listed, words
from gambeson.names import spoken_value
from gambeson.questions.library.entries import Changed, History, LibraryEntry, Listing, Reverted
from gambeson.questions.library.imports import Imported
from gambeson.views.page import Line, Part, Table, Title

_MOST_ROWS = 200
_UNLISTED = ("note", "notes", "aliases", "title", "origin", "weapons", "conditions")
_DONE = {"add": "added", "change": "changed", "same": "unchanged", "skip": "skipped"}
_TO_DO = {"add": "to add", "change": "to change", "same": "unchanged", "skip": "to skip"}


def in_brief(entry: LibraryEntry) -> str:
    if entry.fault:
        return "set aside"
    figures = listed({name: value for name, value in entry.values.items() if name not in _UNLISTED})
    weapons = entry.values.get("weapons")
    return entry.summary or "; ".join(
        filter(None, [figures, ", ".join(weapons) if isinstance(weapons, dict) else ""])
    )


def _source(entry: LibraryEntry) -> str:
    source = entry.origin if entry.source == "stock" else entry.source
    return f"{source}, replaces stock" if entry.replaces else source


def listing_page(listing: Listing) -> list[Part]:
    page: list[Part] = []
    for kind in dict.fromkeys(entry.type for entry in listing.entries):
        rows = [
            [str(each.values.get("title", each.name)), _source(each), in_brief(each)]
            for each in listing.entries
            if each.type == kind
        ]
        page.append(Table((kind, "from", "what it is"), rows))
    return [
        *(page or [Line("No entries.")]),
        *(Line(f"Set aside: {fault}", "warning") for fault in listing.set_aside),
    ]


def entry_page(entry: LibraryEntry) -> list[Part]:
    rows = [[words(name), spoken_value(value)] for name, value in flattened(entry.values).items()]
    page: list[Part] = [Title(f"{entry.name} ({entry.type}; {_source(entry)})"), Table((), rows)]
    return [*page, Line(f"Set aside: {entry.fault}", "warning")] if entry.fault else page


def changed_page(changed: Changed) -> list[Part]:
    verb = "Renamed to" if changed.action == "renamed" else changed.action.capitalize()
    return [Line(f"{verb} the {changed.entry.type} {changed.entry.name}."), *map(Line, changed.remarks)]


def history_page(history: History) -> list[Part]:
    rows = [
        [
            str(each.change),
            f"{datetime.fromisoformat(each.when).astimezone():%Y-%m-%d %H:%M}",
            f"{each.type} {each.name}",
            in_brief(each),
        ]
        for each in history.entries[:_MOST_ROWS]
    ]
    if not rows:
        return [Line("Nothing has been overwritten.")]
    return [Table(("change", "when", "entry", "what it was before"), rows), *_more(len(history.entries))]


def reverted_page(reverted: Reverted) -> list[Part]:
    lines = [line for each in reverted.changes[:_MOST_ROWS] for line in changed_page(each)]
    return [*lines, *_more(len(reverted.changes))]


def _more(rows: int) -> list[Part]:
    more = rows - _MOST_ROWS
    return [Line(f"And {more} more; the JSON lists them all.", "quiet")] if more > 0 else []


def imported_page(imported: Imported) -> list[Part]:
    shown = [row for row in imported.rows if row.action != "same"]
    rows = [
        [row.action, row.type, row.name, row.where if row.action == "skip" else row.detail] for row in shown
    ]
    page: list[Part] = [Table((), rows[:_MOST_ROWS])] if rows else []
    page += _more(len(rows))
    page += [Line(text, "quiet") for text in imported.remarks]
    page += [Line(text, "warning") for text in imported.faults]
    counts, verbs = Counter[str](row.action for row in imported.rows), _DONE if imported.kept else _TO_DO
    totals = ", ".join(f"{counts[action]} {verb}" for action, verb in verbs.items() if counts[action])
    return [*page, Line(f"{totals or 'Nothing to import'}.")]
