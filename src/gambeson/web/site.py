"""What a host gives the app. It never changes, so any process can answer any request."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gambeson.errors import GambesonError, InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.game import Game
from gambeson.names import quoted, suggestion
from gambeson.plugins.registry import find_game, working_games
from gambeson.questions.opening import open_rule_set, with_gear_files
from gambeson.table.fight import Fight
from gambeson.table.storage import saved_fights
from gambeson.web.links import with_carried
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
        loads = {game: with_gear_files(open_rule_set(game), [file])[1] for game in working_games()}
        fitting = [(game, file) for game, loaded in loads.items() if not loaded.faults]
        if not fitting:
            nearest = max(
                loads.values(), key=lambda each: (len(each.entries), "no gear" not in each.faults[0])
            )
            raise InputError("gear", nearest.faults[0])
        pairs += fitting
    return tuple(pairs)


@lru_cache(16)
def _rule_set(usual: RuleSet, files: tuple[str, ...]) -> RuleSet:
    return replace(open_rule_set(usual, gear=files), files=False)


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
    examples: Path | None = None  # the rule editor's; only the static site has an editor
    carried: str = ""  # for one request: the gear that its link brings

    @property
    def in_browser(self) -> bool:
        return self.examples is not None

    def gear_files(self, game: str) -> tuple[str, ...]:
        return tuple(file for owner, file in self.gear if owner == game)

    def rule_set(self, game: str) -> RuleSet:
        """A game under its usual switches with today's gear, in which no field may name a file."""
        found = known_game(game)
        usual = _rule_set(open_rule_set(found.id), self.gear_files(found.id))
        return with_carried(usual, self.carried) if self.carried else usual

    def fights(self) -> dict[str, Path]:
        saved = saved_fights.saved()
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
            return self.name_of(saved_fights.current())
        return None

    def show(self, path: Path) -> None:
        """Put a fight on the players' screens, and make it the current one."""
        saved_fights.make_current(path)
        saved_fights.point(saved_fights.SHOWN, path)

    def showing(self) -> str | None:
        """The fight on the players' screens. There is none until the game master chooses it."""
        return self.name_of(saved_fights.pointed(saved_fights.SHOWN))
