"""The one family of errors that Gambeson raises."""


class GambesonError(Exception):
    """Something the user can put right. `field` names the input at fault, when there is one."""

    def __init__(self, field: str | None, cause: str) -> None:
        super().__init__(field, cause)
        self.field = field
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause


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
