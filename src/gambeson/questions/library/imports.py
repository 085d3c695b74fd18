"""What importing a file would add, change and skip."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gambeson.inputs.entries import Column, Contents, Entry, Key, Values, listed_faults
from gambeson.model.answers import Shown
from gambeson.names import squash
from gambeson.questions.library.changes import Checked, differences, named


@dataclass
class ImportedRow:
    action: Literal["add", "change", "same", "skip"]
    type: str
    name: str
    where: str
    detail: str  # what changes, what it replaces, or why it is skipped
    field: str | None = None  # of a skipped row, as in an error
    cause: str = ""
    values: Values | None = None  # of a row that is added


@dataclass
class Imported(Shown):
    game: str
    kept: bool
    rows: list[ImportedRow]
    columns: list[Column]
    faults: list[str]
    remarks: list[str]


def planned(now: Checked, contents: Contents, folder: Path | None) -> tuple[Imported, list[Entry]]:
    """The report, and the entries to save."""
    offered = [_updated(now, entry) for entry in contents.entries]
    entries, skipped = offered, dict[int, Entry]()
    # Skipping a row leaves the library's own entry in its place, which may mend or break other rows.
    while True:
        later = now.after(entries, folder=folder)
        faults = {(each.key, each.where): each for each in later.faulty}
        found = {
            number: faults[entry.key, entry.where]
            for number, entry in enumerate(offered)
            if number not in skipped and (entry.key, entry.where) in faults
        }
        if not found and (broken := now.broken_in(later)):
            found = _to_blame(now, later, offered, skipped, broken)
        if not found:
            break
        skipped |= found
        entries = [entry for number, entry in enumerate(offered) if number not in skipped]
    rows = []
    changed: dict[Key, Entry] = {}
    for number, entry in enumerate(offered):
        row = ImportedRow("same", entry.kind, entry.name, entry.where, "")
        if number in skipped and (error := skipped[number].error):
            row.action, row.detail, row.field, row.cause = "skip", str(error), error.field, error.cause
        elif entry.key not in changed:
            new, old = later.sound[entry.key], now.sound.get(entry.key)
            if old is None:
                replaces = now.game.stock.proper(entry.kind, entry.name)
                row.action, row.detail = "add", f"replaces the stock {replaces}" if replaces else ""
                row.values = new.values
            elif detail := differences(old.values, new.values):
                row.action, row.detail = "change", detail
            if row.action != "same":
                changed[entry.key] = new
        rows.append(row)
    all_faults = contents.faults + listed_faults([skipped[number] for number in sorted(skipped)])
    report = Imported(now.game.id, False, rows, contents.columns, all_faults, contents.remarks)
    return report, list(changed.values())


def _updated(now: Checked, entry: Entry) -> Entry:
    """A row says nothing of the fields that its table has no column for, so they stay."""
    old = now.sound.get(entry.key)
    if old is None or entry.columns is None:
        return entry
    kept = {name: value for name, value in old.values.items() if name not in entry.columns}
    return entry._replace(values=kept | entry.values)


def _to_blame(
    now: Checked, later: Checked, offered: list[Entry], skipped: dict[int, Entry], broken: list[Entry]
) -> dict[int, Entry]:
    """The rows that stored entries name and would no longer work with; failing that, all that differ."""
    differing = {
        number: entry
        for number, entry in enumerate(offered)
        if number not in skipped
        and later.sound[entry.key].values != now.sound.get(entry.key, entry._replace(values={})).values
    }
    written = squash(str([entry.values for entry in broken]))
    blamed = {number: entry for number, entry in differing.items() if entry.key[1] in written} or differing
    fault = f"would break {named(broken)}: {broken[0].fault}"
    return {number: entry.refused(None, fault) for number, entry in blamed.items()}
