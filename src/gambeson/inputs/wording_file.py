"""A game's `wording.toml` and `forms.toml`, which hold people's names for its fields."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from gambeson.model.game import Game
from gambeson.names import spaced


class FormWords(NamedTuple):
    """A table of `forms.toml`, named for a kind of gear or `character`. All of it is optional."""

    first: Sequence[str] = ()  # the fields that its form leads with, in order
    first_of_weapon: Sequence[str] = ()  # likewise for each of a character's weapons
    labels: Mapping[str, str] = {}  # where they differ from those of `wording.toml`
    help: Mapping[str, str] = {}
    headings: Mapping[str, str] = {}  # a spreadsheet's heading, and the field that it fills


@cache
def wording_in(folder: Path | None, name: str = "wording.toml") -> dict[str, Any]:
    path = folder and folder / name
    return tomllib.loads(path.read_text("utf-8")) if path and path.exists() else {}


def read_wording(game: Game) -> dict[str, Any]:
    return wording_in(game.gear_folder)


def read_out(notation: Mapping[str, str], choices: Mapping[str, str], text: str) -> str:
    """A text with the game's notation in words."""

    def read(form: str, found: re.Match[str]) -> str:
        return form.format(*((choices.get(group) or spaced(group)).lower() for group in found.groups()))

    for pattern, form in notation.items():
        text = re.sub(pattern, partial(read, form), text)
    return text


def read_form_words(game: Game, kind: str) -> FormWords:
    return FormWords(**wording_in(game.gear_folder, "forms.toml").get(kind, {}))
