"""What stands around every answer: the question, what was not typed, what is assumed."""

from collections.abc import Iterable, Mapping
from typing import Any

from gambeson.model.answers import Answer
from gambeson.model.fields import Spec
from gambeson.names import spoken_value
from gambeson.plugins.registry import find_game
from gambeson.views.page import Line, Part, Title, words

_UNSAID = ("rules", "attacks", "per_turn", "a", "b")


def listed(values: Mapping[str, Any]) -> str:
    """`body 5, hardened, armour 5/3`."""
    return ", ".join(
        words(name) if value is True else f"{words(name)} {spoken_value(value)}"
        for name, value in values.items()
    )


def heading(answer: Answer) -> Title:
    game = find_game(answer.game)
    typed = {
        name: answer.question[name]
        for name in (*game.fields, *answer.question)
        if name in answer.question
        and name not in answer.defaults
        and not name.startswith(("rules", "rolls", "faces"))
    }
    weapon = [spoken_value(typed.pop("weapon"))] if "weapon" in typed else []
    typed.pop("measure", None)
    return Title(f"{game.title}: {', '.join([*weapon, *filter(None, [listed(typed)])])}".rstrip(": "))


def remarks(assumed: Iterable[str], warnings: Iterable[str]) -> list[Part]:
    return [
        *(Line(f"Assumed: {text}", "assumed") for text in assumed),
        *(Line(f"Note: {text}", "warning") for text in warnings),
    ]


def _worth_saying(spec: Spec, value: Any) -> bool:
    """Every number that was filled in, but not the flags and choices that only say "nothing special"."""
    if spec.kind in ("flag", "choice"):
        return value != spec.default or (spec.traits.common and value is not False)
    return bool(value) or spec.traits.common


def _defaults_line(game: str, title: str, defaults: Mapping[str, Any]) -> list[Part]:
    known = find_game(game).fields
    said = {
        name: value
        for name, value in defaults.items()
        if (_worth_saying(known[name], value) if name in known else value and name not in _UNSAID)
    }
    return [Line(f"{title}: {listed(said)}", "quiet")] if said else []


def footnotes(answer: Answer, switches_used: Iterable[str | None] = ()) -> list[Part]:
    usual, used = answer.defaults["rules"], set(switches_used)
    switches = [
        f"{name}={spoken_value(value)}"
        for name, value in answer.question["rules"].items()
        if name not in usual or name in used
    ]
    lines = _defaults_line(answer.game, "Defaults", answer.defaults)
    for role, name in zip("ab", getattr(answer, "names", ()), strict=False):
        lines += _defaults_line(answer.game, f"Defaults for {name}", answer.defaults[role])
    if switches:
        lines.append(Line(f"Switches: {', '.join(switches)}", "quiet"))
    return lines + remarks(answer.assumed, answer.warnings)
