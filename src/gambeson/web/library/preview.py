"""An import as a page shows it: each column with its match and its fault, and each row."""

from functools import partial
from typing import NamedTuple

from gambeson.inputs.entries import Column
from gambeson.inputs.weapons import own_name
from gambeson.inputs.wording_file import read_form_words
from gambeson.model.game import Game
from gambeson.names import sentence
from gambeson.questions.library.imports import Imported, ImportedRow
from gambeson.web.form_words import words_for
from gambeson.web.forms import Option
from gambeson.web.templating import filled

_NO_FIELD = {"note": "Keep as a note", "skip": "Leave out"}


class Match(NamedTuple):
    column: Column
    uses: dict[str, list[Option]]  # by heading
    fault: str


def _uses(game: Game, column: Column) -> dict[str, list[Option]]:
    """What a column may be matched to. A character's `attacker_body` is only its `body` again."""
    words, form = words_for(game, column.type), read_form_words(game, column.type)
    choices = [name for name in column.choices if name == own_name(name) or own_name(name) not in game.fields]
    fields = {name: words.label(name) for name in (column.use, *choices) if name and name not in _NO_FIELD}
    usual = [
        (name, fields.pop(name)) for name in ("name", *form.first, *form.first_of_weapon) if name in fields
    ]
    return {
        "Not a figure": list(_NO_FIELD.items()),
        "Usual": usual,
        "Others": sorted(fields.items(), key=lambda pair: pair[1].casefold()),
    }


def _cause(row: ImportedRow) -> tuple[str, str]:
    """The field or heading that a skipped row's fault names, if any, and the rest of it."""
    field, colon, cause = row.detail.removesuffix(f" (for {row.name})").partition(": ")
    return (field, cause) if colon else ("", field)


def _why(game: Game, columns: list[Column], row: ImportedRow) -> str:
    field, cause = _cause(row)
    headings = [each.heading for each in columns if field in (each.use, each.heading)]
    words = words_for(game, row.type)
    label = headings[0] if headings else words.label(field) if field.isidentifier() else field
    return f"{label}: {cause}" if field else sentence(cause)


def _match(game: Game, skipped: list[ImportedRow], column: Column) -> Match:
    causes = [(row, *_cause(row)) for row in skipped if row.type == column.type]
    faults = [(row, cause) for row, field, cause in causes if field and field in (column.use, column.heading)]
    fault = ""
    if faults and column.use:
        (row, cause), more = faults[0], f" and {len(faults) - 1} more" * (len(faults) > 1)
        fault = f"{row.name or sentence(row.where)}{more}: {cause}"
    return Match(column, _uses(game, column), fault)


def preview_html(game: Game, imported: Imported) -> str:
    skipped = [row for row in imported.rows if row.action == "skip"]
    columns = [] if imported.kept else list({each.heading: each for each in imported.columns}.values())
    listed = tuple(row.where + end for row in skipped if row.name for end in (":", " and "))
    return filled(
        "library/imported.html",
        imported=imported,
        matches=[_match(game, skipped, column) for column in columns],
        faults=[sentence(text) for text in imported.faults if not text.startswith(listed)],
        words=partial(words_for, game),
        why=partial(_why, game, imported.columns),
    )
