"""A fight as a file: opening it, and keeping it among the others in the data folder."""

from typing import Self

from gambeson.inputs.files import Source
from gambeson.inputs.rule_set import RuleSet
from gambeson.table.reports import FightList
from gambeson.table.storage import saved_fights
from gambeson.table.storage.recorder import Recorder


class FightFile:
    def __init__(self, file: Source | None = None, *, files: bool = True) -> None:
        self.file = saved_fights.current() if file is None else saved_fights.find(str(file))
        self._recorder = Recorder(self.file, files)
        self.game = self.rule_set.base.id

    @property
    def rule_set(self) -> RuleSet:
        """The fight's own gear and switches, which any question can be asked under."""
        with self._recorder.now() as (_, _saved, rule_set):
            return rule_set

    @property
    def title(self) -> str:
        return saved_fights.title_of(self.file)

    @staticmethod
    def list(deleted: bool = False) -> FightList:
        """The fights in the data folder, the last played first; or those that were deleted."""
        return saved_fights.listing(deleted)

    def rename(self, name: str) -> Self:
        self.file = self._recorder.path = saved_fights.rename(self.file, name)
        return self

    def copy(self, name: str | None = None) -> Self:
        return type(self)(saved_fights.copy(self.file, name), files=self._recorder.files)

    def delete(self) -> None:
        """`Fight.restore` brings it back."""
        saved_fights.delete(self.file)

    @classmethod
    def restore(cls, name: str | None = None) -> Self:
        """Bring back a deleted fight: the one named, or else the last to be deleted."""
        return cls(saved_fights.restore(name))
