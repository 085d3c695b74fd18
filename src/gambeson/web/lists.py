"""A text field that holds a list, which a page shows as rows. static/lists.js reads and writes the rows."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from gambeson.model.fields import Spec
from gambeson.model.gear import spellings
from gambeson.web.wording import Wording

Entries = Mapping[str, Mapping[str, Mapping[str, object]]]  # the catalogue, by kind and then by name


class Part(TypedDict, total=False):
    """One control of a row, as `wording.toml` gives it."""

    kind: str  # name, number or ring
    label: str
    hint: str
    choices: list[str]  # of a ring, clockwise from the top left
    when: dict[str, object]  # the figures of the items that have this part
    reads: str  # a regular expression that finds it in a row's text
    writes: str


class Layout(NamedTuple):
    fields: dict[str, str]  # by field: what one of its rows is called
    parts: list[Part]
    gear: str = ""  # the kind that its rows name
    between: str = ", "
    splits: str = ","  # a regular expression
    none: str = ""  # an empty list, where no text at all would mean that of whoever is picked


class Name(NamedTuple):
    value: str
    label: str
    aliases: str
    parts: str  # those that only some items have, and this one does


class Rows(NamedTuple):
    each: str  # what one row is called
    layout: Layout
    choices: dict[str, str]  # their labels
    groups: dict[str, list[Name]]  # by heading
    held: str  # the list of whoever is picked, which holds until a row is changed


def name_of(words: Wording, name: str, entry: Mapping[str, object] | None = None) -> str:
    return words.item(name, entry) if entry else words.roll(name)


def rows_of(
    words: Wording, spec: Spec, entries: Entries, offered: Sequence[str] | None, value: str, held: str
) -> Rows | None:
    """The rows offer what the game has `offered`, or else all the gear of their kind."""
    layout = next((Layout(**each) for each in words.lists if spec.name in each["fields"]), None)
    if layout is None or spec.kind != "text":
        return None
    gear = entries.get(layout.gear, {})
    if offered is None:
        offered = sorted(gear, key=lambda name: name_of(words, name, gear[name]).casefold())
    # A link may name an item that is not offered, and it still has its label.
    listed = [name for name in re.split(r"\s*(?:[,;]|\b\d+x )\s*", f"{value},{held}") if name in gear]
    groups: dict[str, list[Name]] = {"Your library": [], "Others": []}
    for name in dict.fromkeys([*offered, *listed]):
        entry = gear.get(name, {})
        has = [part["label"] for part in layout.parts if _only_for(part, entry)]
        groups["Your library" if entry and entry.get("origin", "user") == "user" else "Others"].append(
            Name(name, name_of(words, name, entry), ";".join(spellings(name, entry)[1:]), ";".join(has))
        )
    return Rows(
        layout.fields[spec.name],
        layout,
        {each: words.choice(each) for part in layout.parts for each in part.get("choices", ())},
        {title: names for title, names in groups.items() if names},
        held,
    )


def _only_for(part: Part, entry: Mapping[str, object]) -> bool:
    return "when" in part and part["when"].items() <= entry.items()
