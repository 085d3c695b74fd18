"""For type checkers only: `hit`, with the result of each built-in game."""

from collections.abc import Callable
from typing import Concatenate, Literal, ParamSpec, Protocol, overload

from gambeson.games.sla.result import SlaResult
from gambeson.games.sr2.result import ShadowrunResult
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Hit, Result
from gambeson.questions.hit import hit as _hit

_P = ParamSpec("_P")

class _ByGame(Protocol[_P]):
    @overload
    def __call__(self, game: Literal["sr2"], *args: _P.args, **fields: _P.kwargs) -> Hit[ShadowrunResult]: ...
    @overload
    def __call__(self, game: Literal["sla"], *args: _P.args, **fields: _P.kwargs) -> Hit[SlaResult]: ...
    @overload
    def __call__(self, game: Literal["ft", "d20"], *args: _P.args, **fields: _P.kwargs) -> Hit[Result]: ...
    @overload
    def __call__(self, game: str | RuleSet, *args: _P.args, **fields: _P.kwargs) -> Hit: ...

def _by_game(function: Callable[Concatenate[str | RuleSet, _P], Hit]) -> _ByGame[_P]: ...

hit = _by_game(_hit)  # type: ignore[arg-type]  # mypy wants `game` to be positional only
