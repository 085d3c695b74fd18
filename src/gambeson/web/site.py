"""What a host gives the app. It never changes, so any process can answer any request."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gambeson.errors import GambesonError, InputError
from gambeson.inputs.files import home, read_bytes, write_file
from gambeson.inputs.gear_files import load_gear
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.game import Game
from gambeson.names import quoted, suggestion
from gambeson.plugins.registry import find_game, game_ids
from gambeson.questions.opening import open_rule_set, reload_config
from gambeson.table import shelf
from gambeson.table.fight import Fight
from gambeson.web.routes import Refusal

GearFiles = tuple[tuple[str, str], ...]  # a game's id, and a file that holds gear for it


def known_game(name: str) -> Game:
    try:
        return find_game(name)
    except InputError as fault:
        raise Refusal(fault.field, fault.cause) from None


def gear_by_game(files: list[str]) -> GearFiles:
    """Give each file to the games that can read all of it."""
    pairs = []
    for file in files:
        data = [(file, read_bytes("gear", file))]
        rule_sets = {game: open_rule_set(game) for game in game_ids()}
        loads = {
            game: load_gear(rule_set.base, rule_set.gear, data, game_ids())
            for game, rule_set in rule_sets.items()
        }
        fitting = [(game, file) for game, loaded in loads.items() if not loaded.faults]
        if not fitting:
            nearest = max(loads.values(), key=lambda each: (len(each.added), "no gear" not in each.faults[0]))
            raise InputError("gear", nearest.faults[0])
        pairs += fitting
    return tuple(pairs)


def _stamps(game: str) -> tuple[object, ...]:
    """Changes whenever a file of the config folder does, whichever program wrote it."""
    found: list[object] = [config := str(home("config"))]
    for folder in (config, f"{config}/{game}"):
        with suppress(OSError), os.scandir(folder) as entries:
            found += [(each.name, (seen := each.stat()).st_mtime_ns, seen.st_size) for each in entries]
    return tuple(found)


@lru_cache(16)
def _rule_set(game: Game, files: tuple[str, ...], stamps: tuple[object, ...]) -> RuleSet:
    reload_config()
    return replace(open_rule_set(game.id, gear=files), files=False)


@lru_cache(16)
def _fight_at(path: Path, inode: int) -> Fight:
    """Kept, since a Fight remembers its gear between calls."""
    return Fight(path, files=False)


class Site(NamedTuple):
    """What is stored lives in the user's config and data folders, which GAMBESON_HOME moves."""

    gear: GearFiles = ()
    file: Path | None = None  # a fight from outside the data folder
    players_link: str = ""  # when the table is shared
    base: str = "/"  # where the site stands on its host; every link is relative to it

    def gear_files(self, game: str) -> tuple[str, ...]:
        return tuple(file for owner, file in self.gear if owner == game)

    def rule_set(self, game: str) -> RuleSet:
        """A game under its usual switches with today's gear, in which no field may name a file."""
        found = known_game(game)
        return _rule_set(found, self.gear_files(found.id), _stamps(found.id))

    def fights(self) -> dict[str, Path]:
        saved = shelf.saved()
        if self.file is None or any(self.file == path.resolve() for path in saved.values()):
            return saved
        return {self.file.stem + (" (file)" if self.file.stem in saved else ""): self.file, **saved}

    def fight(self, name: str) -> Fight:
        fights = self.fights()
        if name not in fights:
            raise Refusal("fight", f"{quoted(name)} is not a saved fight.{suggestion(name, fights)}")
        return _fight_at(fights[name], fights[name].stat().st_ino)

    def name_of(self, file: Path | None) -> str | None:
        return next((name for name, path in self.fights().items() if path.resolve() == file), None)

    def current(self) -> str | None:
        """The fight that the command line plays."""
        with suppress(GambesonError):
            return self.name_of(shelf.current())
        return None

    def show(self, path: Path) -> None:
        """Put a fight on the players' screens, and make it the current one."""
        shelf.make_current(path)
        write_file("file", shelf.folder() / "shown", str(path.resolve()).encode())

    def showing(self) -> str | None:
        """The fight on the players' screens. There is none until the game master chooses it."""
        with suppress(OSError, ValueError):
            return self.name_of(Path((shelf.folder() / "shown").read_text("utf-8")))
        return None
