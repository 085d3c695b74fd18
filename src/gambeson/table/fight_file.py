"""A fight as a file: opening it, and keeping it among the others in the data folder."""

from typing import Self

from gambeson.inputs.files import Source
from gambeson.inputs.rule_set import RuleSet
from gambeson.table import shelf
from gambeson.table.ledger import Ledger
from gambeson.table.reports import Shelf


class FightFile:
    def __init__(self, file: Source | None = None, *, files: bool = True) -> None:
        self.file = shelf.current() if file is None else shelf.find(str(file))
        self._ledger = Ledger(self.file, files)
        self.game = self.rule_set.base.id

    @property
    def rule_set(self) -> RuleSet:
        """The fight's own gear and switches, which any question can be asked under."""
        with self._ledger.now() as (_, _saved, rule_set):
            return rule_set

    @staticmethod
    def list(deleted: bool = False) -> Shelf:
        """The fights in the data folder, the last played first; or those that were deleted."""
        return shelf.listing(deleted)

    def rename(self, name: str) -> Self:
        self.file = self._ledger.path = shelf.rename(self.file, name)
        return self

    def copy(self, name: str | None = None) -> Self:
        return type(self)(shelf.copy(self.file, name), files=self._ledger.files)

    def delete(self) -> None:
        """`Fight.restore` brings it back."""
        shelf.delete(self.file)

    @classmethod
    def restore(cls, name: str | None = None) -> Self:
        """Bring back a deleted fight: the one named, or else the last to be deleted."""
        return cls(shelf.restore(name))
