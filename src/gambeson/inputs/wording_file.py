"""A game's `wording.toml` and `forms.toml`, which hold people's names for its fields."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from gambeson.model.game import Game


class FormWords(NamedTuple):
    """A table of `forms.toml`, named for a kind of gear or `character`. All of it is optional."""

    first: Sequence[str] = ()  # the fields that its form leads with, in order
    first_of_weapon: Sequence[str] = ()  # likewise for each of a character's weapons
    labels: Mapping[str, str] = {}  # where they differ from those of `wording.toml`
    help: Mapping[str, str] = {}
    headings: Mapping[str, str] = {}  # a spreadsheet's heading, and the field that it fills


@cache
def _read(game: Game, name: str) -> dict[str, Any]:
    path = game.gear_folder and game.gear_folder / name
    return tomllib.loads(path.read_text("utf-8")) if path and path.exists() else {}


def read_wording(game: Game) -> dict[str, Any]:
    return _read(game, "wording.toml")


def read_form_words(game: Game, kind: str) -> FormWords:
    return FormWords(**_read(game, "forms.toml").get(kind, {}))
