"""What a table's headings mean: the kind of gear, and the field that each column fills."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache

from gambeson.inputs.entries import CHARACTER, Column, kinds_of, meant_kind
from gambeson.inputs.sheets.tables import Row, Table
from gambeson.inputs.wording_file import read_form_words, read_wording
from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.names import choose, option_name, squash, with_article

NOTE, SKIP = "note", "skip"
_NOTES = ("note", "notes", "remarks", "comment", "comments", "description")
_GUNS = ("gun", "firearm")
_NAMES = ("model", "item", "itemname", "gear", "equipment", *_GUNS)
_ASIDES = ("source", "book", "page", "weight")  # too usual to be misspellings
_UNIT = re.compile(r"(?<=\S)\s*[(\[].*[)\]]$")  # as in `Cost (¥)`


def heading_key(heading: str) -> str:
    """The form in which two spellings of a heading are equal."""
    return squash(re.sub(r"[.:*†]", "", heading))


def fields_of(game: Game, kind: str) -> list[str]:
    """The fields that a table of this kind can fill."""
    if kind == CHARACTER:
        return ["name", *game.fields, "weapons", "notes", option_name(game.fields, "side")]
    return [*specs(game.gear[kind]), "extends"]


@cache
def meanings(game: Game, kind: str) -> dict[str, str]:
    """Each heading that a table of this kind may have, and what it stands for."""
    books = (
        {} if kind == CHARACTER else {"price": "cost", "avail": "availability", **game.gear[kind].headings}
    )
    fields = {name: name for name in fields_of(game, kind)}
    words = read_form_words(game, kind)
    labels = {**(read_wording(game).get("labels", {}) if kind == CHARACTER else {}), **words.labels}
    known = {**{labels[name]: name for name in fields if name in labels}, **fields, **books, **words.headings}
    return {heading_key(name): use for name, use in known.items()} | dict.fromkeys(_NOTES, NOTE)


def _meaning(game: Game, kind: str, heading: str) -> str | None:
    known = meanings(game, kind)
    if kind == CHARACTER and "." in heading.strip("."):
        return heading
    return known.get(heading_key(heading)) or known.get(heading_key(_UNIT.sub("", heading)))


def _heads_names(game: Game, kind: str, heading: str) -> bool:
    """In a table of characters, a column of gear is what they carry."""
    key = heading_key(heading)
    named = meant_kind(game, key.removesuffix("name"))
    return named == CHARACTER if kind == CHARACTER else key in _NAMES or named is not None


@cache
def _all_headings(game: Game) -> frozenset[str]:
    kinds = kinds_of(game)
    return frozenset(
        {"game", "type", *_NAMES, *kinds, *(key for kind in game.gear for key in meanings(game, kind))}
    )


def is_heading(game: Game, chosen: Mapping[str, str], cell: str) -> bool:
    """Whether a cell could head a column: in this game, or by the `chosen` meanings."""
    key = heading_key(cell[:60])
    return key in _all_headings(game) or key in chosen


def kind_of_table(game: Game, table: Table, file: str) -> str | None:
    """From the heading of the names, else the sheet's or the file's name, else the other headings."""
    first = next(iter(table.headings.values()))
    if "name" not in map(heading_key, table.headings.values()) and (kind := meant_kind(game, first)):
        return kind
    named = [kind for kind in kinds_of(game) if kind in squash(table.sheet)]
    named = named or [kind for kind in kinds_of(game) if kind in squash(file)]
    fits = {
        kind: sum(_meaning(game, kind, heading) is not None for heading in table.headings.values())
        for kind in named or kinds_of(game)
    }
    best = [kind for kind in fits if fits[kind] == max(fits.values())]
    if best[1:] and not named:  # a stat block has many of the fields that gear has
        best = [kind for kind in best if kind != CHARACTER]
    return best[0] if len(best) == 1 else None


def read_columns(game: Game, kind: str, headings: Row, chosen: Mapping[str, str]) -> dict[int, Column]:
    """`chosen` is the user's own word on what some headings mean, by `heading_key`."""
    known = meanings(game, kind)
    choices = list(dict.fromkeys([*fields_of(game, kind), *known.values(), SKIP]))
    # A party's `Gun` is what each carries, unless another column says that.
    given = [chosen.get(heading_key(each)) or each for each in headings.values()]
    unarmed = kind == CHARACTER and "weapon" in game.fields
    unarmed = unarmed and not any(heading_key(each).startswith("weapon") for each in given)
    uses: dict[int, str | None] = {}
    for column, heading in headings.items():
        if use := chosen.get(heading_key(heading)):
            uses[column] = known.get(heading_key(use)) or choose(
                heading, use, choices, f"a field of {with_article(kind)}"
            )
        elif unarmed and heading_key(heading) in _GUNS:
            uses[column] = "weapon"
        else:
            uses[column] = SKIP if heading.startswith("#") else _meaning(game, kind, heading)
    if "name" not in uses.values():
        # Books put the names first, under the kind of gear or the title of the section.
        free = [column for column in uses if uses[column] is None]
        titled = [column for column in free if _heads_names(game, kind, headings[column])]
        first = next((column for column in uses if uses[column] != SKIP), None)
        if titled or first in free or (first and _heads_names(game, kind, headings[first])):
            uses[titled[0] if titled else first or 1] = "name"
    unused = {key: use for key, use in known.items() if use not in uses.values()}
    columns = {}
    for column, heading in headings.items():
        near = "" if uses[column] else _misspelling_of(heading_key(heading), unused)
        columns[column] = Column(heading, kind, uses[column] or ("" if near else NOTE), near, choices)
    return columns


def is_plain_note(heading: str) -> bool:
    """Whether a column's text goes into the note as it is, without its heading."""
    return heading_key(heading) in _NOTES


def _misspelling_of(key: str, known: Mapping[str, str]) -> str:
    if key in _ASIDES:
        return ""
    consonants = {name[:1] + re.sub("[aeiou]", "", name[1:]): name for name in known}
    near = [
        *get_close_matches(key, known, 1, 0.8),
        *(name for name in known if sorted(name) == sorted(key)),
        *([consonants[key]] if len(key) > 2 and key in consonants else []),
    ]
    return known[near[0]] if near else ""
