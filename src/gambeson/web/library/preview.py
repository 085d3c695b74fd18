"""An import as a page shows it: each column with its match and its fault, and each row."""

from functools import partial
from typing import NamedTuple

from gambeson.inputs.entries import Column
from gambeson.inputs.weapons import WEAPONS, own_name
from gambeson.inputs.wording_file import read_form_words
from gambeson.model.game import Game
from gambeson.names import sentence
from gambeson.questions.library.imports import Imported, ImportedRow
from gambeson.web.form_words import words_for
from gambeson.web.forms import Form, Option
from gambeson.web.library.briefs import brief_of
from gambeson.web.templating import filled

_NO_FIELD = {"note": "Keep as a note", "skip": "Leave out"}


class Match(NamedTuple):
    column: Column
    uses: dict[str, list[Option]]  # by heading
    fault: str


def _uses(game: Game, column: Column) -> dict[str, list[Option]]:
    """What a column may be matched to. A character's `attacker_body` is only its `body` again."""
    words, form = words_for(game, column.type), read_form_words(game, column.type)
    twins = {WEAPONS, *(name for name in game.fields if own_name(name) in game.fields.keys() - {name})}
    choices = [name for name in column.choices if name not in twins]
    fields = {name: words.label(name) for name in (column.use, *choices) if name and name not in _NO_FIELD}
    usual = [
        (name, fields.pop(name)) for name in ("name", *form.first, *form.first_of_weapon) if name in fields
    ]
    return {
        "Not a figure": list(_NO_FIELD.items()),
        "Usual": usual,
        "Others": sorted(fields.items(), key=lambda pair: pair[1].casefold()),
    }


def _cause(row: ImportedRow) -> str:
    return row.cause.removesuffix(f" (for {row.name})")


def _is_blamed(column: Column, row: ImportedRow) -> bool:
    return row.type == column.type and bool(row.field) and row.field in (column.use, column.heading)


def _why(game: Game, columns: list[Column], row: ImportedRow) -> str:
    """A row's fault, under the heading that the user gave its column."""
    label = row.field and words_for(game, row.type).label(row.field)
    heading = next((each.heading for each in columns if _is_blamed(each, row)), label)
    return f"{heading}: {_cause(row)}" if heading else sentence(_cause(row))


def _match(game: Game, skipped: list[ImportedRow], column: Column) -> Match:
    fault, blamed = "", [row for row in skipped if column.use and _is_blamed(column, row)]
    if blamed:
        more = f" and {len(blamed) - 1} more" if blamed[1:] else ""
        fault = f"{blamed[0].name or sentence(blamed[0].where)}{more}: {_cause(blamed[0])}"
    return Match(column, _uses(game, column), fault)


def preview_html(form: Form, imported: Imported) -> str:
    game = form.rule_set.base
    skipped = [row for row in imported.rows if row.action == "skip"]
    columns = [] if imported.kept else list({each.heading: each for each in imported.columns}.values())
    listed = tuple(row.where + end for row in skipped if row.name for end in (":", " and "))
    return filled(
        "library/imported.html",
        imported=imported,
        matches=[_match(game, skipped, column) for column in columns],
        faults=[sentence(text) for text in imported.faults if not text.startswith(listed)],
        words=partial(words_for, game),
        brief=partial(brief_of, form),
        why=partial(_why, game, imported.columns),
    )
