"""A fight's gear: what its file keeps, over a library from which it keeps only what it uses."""

from gambeson.model.game import Game
from gambeson.model.gear import Catalogue, Entries, Item


class FightGear(Catalogue):
    """Once an item is kept, no edit of the library changes it."""

    def __init__(self, library: Catalogue, kept: Entries) -> None:
        self.library = library
        self.kept = {kind: kept.get(kind, {}) for kind in library.models}
        self.taken: set[tuple[str, str]] = set()  # looked up in the library, and not kept yet
        entries = {
            kind: {name: entry for name, entry in library.entries[kind].items() if name not in own} | own
            for kind, own in self.kept.items()
        }
        super().__init__(library.models, entries, library.characters)

    @classmethod
    def of(cls, game: Game, today: Catalogue, library: Catalogue, kept: Entries) -> "FightGear":
        """Keeps the stock, gear from files outside the library, and today's figures for what was kept."""
        keeping = {kind: dict(kept.get(kind, {})) for kind in game.gear}
        for kind, own in keeping.items():
            for name, entry in today.entries[kind].items():
                if (
                    name in own
                    or name in game.stock.entries[kind]
                    or entry != library.entries[kind].get(name)
                ):
                    own.pop(name, None)
                    own[name] = entry
        gear = cls(library, keeping)
        gear.characters = today.characters
        return gear

    def item(self, kind: str, proper: str) -> Item:
        item = super().item(kind, proper)
        if proper not in self.kept[kind] and (kind, proper) not in self.taken:
            self.taken.add((kind, proper))
            for needed in item.needs():
                self.get(*needed)
        return item

    def to_keep(self) -> Entries:
        taken = sorted(self.taken)
        return {
            kind: {name: self.entries[kind][name] for each, name in taken if each == kind} | own
            for kind, own in self.kept.items()
        }
