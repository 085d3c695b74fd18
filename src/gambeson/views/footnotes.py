"""What stands around every answer: the question, what was not typed, what is assumed."""

from collections.abc import Iterable, Mapping

from gambeson.model.answers import Answer
from gambeson.model.wording import listed, switches_text, value_text
from gambeson.names import OPTION
from gambeson.plugins.registry import find_game
from gambeson.questions.settings import notable_defaults
from gambeson.views.page import Line, Part, Title


def heading(answer: Answer) -> Title:
    """An answer's title: the game, and what was typed."""
    game = find_game(answer.game)
    typed = {
        name: answer.question[name]
        for name in (*game.fields, *answer.question)
        if name in answer.question
        and name not in answer.defaults
        and (
            name in game.fields
            or name.removeprefix(OPTION) not in ("rules", "rolls", "faces", "measure", "level")
        )
    }
    weapon = [value_text(typed.pop("weapon"))] if "weapon" in typed else []
    return Title(f"{game.title}: {', '.join([*weapon, *filter(None, [listed(typed)])])}".rstrip(": "))


def remarks(assumed: Iterable[str], warnings: Iterable[str]) -> list[Part]:
    return [
        *(Line(f"Assumed: {text}", "assumed") for text in assumed),
        *(Line(f"Note: {text}", "warning") for text in warnings),
    ]


def _defaults_line(
    game: str, title: str, defaults: Mapping[str, object], question: Mapping[str, object]
) -> list[Part]:
    said = notable_defaults(find_game(game), defaults, question)
    return [Line(f"{title}: {listed(said)}", "quiet")] if said else []


def footnotes(answer: Answer, switches_used: Iterable[str | None] = ()) -> list[Part]:
    """The defaults, the switches that were set or used, and what was assumed."""
    usual, used = answer.defaults["rules"], set(switches_used)
    switches = {
        name: value for name, value in answer.question["rules"].items() if name not in usual or name in used
    }
    lines = _defaults_line(answer.game, "Defaults", answer.defaults, answer.question)
    for role, name in zip("ab", getattr(answer, "names", ()), strict=False):
        lines += _defaults_line(
            answer.game, f"Defaults for {name}", answer.defaults[role], answer.question[role]
        )
    if switches:
        lines.append(Line(f"Switches: {switches_text(switches)}", "quiet"))
    return lines + remarks(answer.assumed, answer.warnings)
