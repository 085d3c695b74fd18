"""A game's `wording.toml`, which holds people's names for its fields."""

import tomllib
from functools import cache
from typing import Any

from gambeson.model.game import Game


@cache
def read_wording(game: Game) -> dict[str, Any]:
    path = game.gear_folder and game.gear_folder / "wording.toml"
    return tomllib.loads(path.read_text("utf-8")) if path and path.exists() else {}
