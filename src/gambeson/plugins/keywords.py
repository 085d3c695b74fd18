"""Keywords that are both a game's field and a function's own parameter."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from gambeson.errors import InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.names import OPTION, OPTIONS_GIVEN, option_name
from gambeson.plugins.registry import find_game

F = TypeVar("F", bound=Callable[..., Any])


def fields_first(function: F) -> F:
    """For a function of a game, a rule set or a fight, that takes `**fields` in any spelling.

    A keyword that names one of the game's fields is that field. `option_NAME` is always the option.
    """
    code = function.__code__
    parameters = {*code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]} - {"weapon"}

    @wraps(function)
    def sorting(*args: object, **given: Any) -> Any:
        of: Any = args[0] if args else given.get("game")
        fields = (of.base if isinstance(of, RuleSet) else find_game(getattr(of, "game", of))).fields
        options = given.pop(OPTIONS_GIVEN, ())
        keywords = {}
        for name, value in given.items():
            if name in options or (name.startswith(OPTION) and name not in fields):
                name = name.removeprefix(OPTION)
                name = name if name in parameters else option_name(fields, name)
            elif name in parameters:
                name = f"{name}_" if name in fields else name  # another spelling, which reaches **fields
            elif name[-1:] == "_" and name[:-1] in fields and name[:-1] not in parameters:
                name = name[:-1]
            if name in keywords:
                raise InputError(name, "given twice, in two spellings. Keep one.")
            keywords[name] = value
        return function(*args, **keywords)

    return cast(F, sorting)
