"""What one running server knows: its gear, its fights, and who may see them."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from threading import Lock

from starlette.requests import Request

from gambeson.errors import FightError, InputError
from gambeson.inputs.files import read_bytes
from gambeson.inputs.gear_files import load_gear
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.game import Game
from gambeson.names import quoted, suggestion
from gambeson.plugins.registry import find_game, game_ids
from gambeson.questions.opening import open_rule_set, reload_config
from gambeson.table import shelf
from gambeson.table.fight import Fight
from gambeson.web.refusals import Refusal
from gambeson.web.sharing import Sharing
from gambeson.web.workers import Workers


def known_game(name: str) -> Game:
    try:
        return find_game(name)
    except InputError as fault:
        raise Refusal(fault.field, fault.cause) from None


@dataclass(frozen=True)
class Armoury:
    """The gear on offer. It travels to worker processes, which read the config folder again at a new edition."""

    files: tuple[tuple[str, str], ...] = ()  # a game's id, and a file that holds gear for it
    edition: int = 0

    @classmethod
    def of(cls, files: list[str]) -> "Armoury":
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
                nearest = max(
                    loads.values(), key=lambda each: (len(each.added), "no gear" not in each.faults[0])
                )
                raise InputError("gear", nearest.faults[0])
            pairs += fitting
        return cls(tuple(pairs))

    def files_for(self, game: str) -> list[str]:
        return [file for owner, file in self.files if owner == game]

    def rule_set(self, game: str) -> RuleSet:
        """A game under its usual switches, in which no field may name a file."""
        return _rule_set(self, find_game(game))


@lru_cache(32)
def _rule_set(armoury: Armoury, game: Game) -> RuleSet:
    reload_config()
    return replace(open_rule_set(game.id, gear=armoury.files_for(game.id)), files=False)


@lru_cache(16)
def fight_at(path: Path) -> Fight:
    """Kept, since a Fight remembers its gear between calls."""
    return Fight(path, files=False)


@dataclass
class Site:
    armoury: Armoury = field(default_factory=Armoury)
    file: Path | None = None  # a fight from outside the data folder
    sharing: Sharing | None = None
    workers: Workers = field(default_factory=Workers)
    started: dict[str, str] = field(default_factory=dict)  # the fight that each request's key began
    starting: Lock = field(default_factory=Lock)
    importing: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Actions on one fight queue here in order. SQLite's own wait is a lottery, which one client can lose for seconds.
    acting: dict[Path, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))

    def __post_init__(self) -> None:
        self._showing = self.file

    def fights(self) -> dict[str, Path]:
        saved = shelf.saved()
        if self.file is None or any(self.file == path.resolve() for path in saved.values()):
            return saved
        return {self.file.stem + (" (file)" if self.file.stem in saved else ""): self.file, **saved}

    def fight(self, name: str) -> Fight:
        fights = self.fights()
        if name not in fights:
            raise Refusal("fight", f"{quoted(name)} is not a saved fight.{suggestion(name, fights)}")
        return fight_at(fights[name])

    def show(self, path: Path) -> None:
        """Make a fight the current one, for the players' screens and the command line."""
        shelf.make_current(path)
        self._showing = None

    def showing(self) -> str | None:
        """The name of the fight that the players' screens follow."""
        try:
            current = self._showing or shelf.current()
        except FightError:
            return None
        return next((name for name, path in self.fights().items() if path.resolve() == current), None)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site
