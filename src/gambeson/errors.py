"""The one family of errors that Gambeson raises."""

from collections.abc import Callable
from contextvars import ContextVar

# How a field and its fault read together. `names.named_by` sets it.
FAULT_TEXT: ContextVar[Callable[[str, str], str]] = ContextVar("fault_text", default="{}: {}".format)


class GambesonError(Exception):
    """Something the user can put right. `field` names the input at fault, when there is one."""

    def __init__(self, field: str | None, cause: str) -> None:
        super().__init__(field, cause)
        self.field = field
        self.cause = cause

    def __str__(self) -> str:
        return FAULT_TEXT.get()(self.field, self.cause) if self.field else self.cause


class InputError(GambesonError, ValueError):
    """A field, switch, roll or file that cannot be used."""


class UnknownError(InputError):
    """A name that is not in the catalogue."""


class LimitError(InputError):
    """A question past one of the stated limits."""


class RuleError(GambesonError):
    """A plugin's rule that breaks the engine's contract."""


class FightError(GambesonError):
    """A fight file that cannot be read or written."""
