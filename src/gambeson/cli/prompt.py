"""The fight's own prompt."""

import shlex
import sys
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import DynamicCompleter, WordCompleter

from gambeson.cli.fight_words import COMMANDS
from gambeson.cli.main import execute
from gambeson.table.fight import Fight
from gambeson.views.text import inert

_LEAVE = ("quit", "exit", "q")


def _lines(fight: Fight) -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from sys.stdin
        return

    def completer() -> WordCompleter:
        game = fight.rule_set.base
        flags = [
            f"--{name.replace('_', '-')}" for name in (*game.fields, "roll", "faces", "hidden", "by", "using")
        ]
        names = [shlex.quote(each.name) for each in fight.status().combatants]
        return WordCompleter(
            [*names, *COMMANDS, *game.care, "help", "quit", *flags], ignore_case=True, WORD=True
        )

    session: PromptSession[str] = PromptSession(
        completer=DynamicCompleter(completer), complete_while_typing=False
    )
    print("Type two names to attack, or help, or quit. Tab completes. Everything is saved as you go.")
    while True:
        try:
            status = fight.status()
            acting = "".join(f", {inert(place.name)}" for place in status.order if place.now)
            yield session.prompt(f"turn {status.turn}{acting}> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def play(fight: Fight) -> None:
    file = ["--file", str(fight.file)]
    execute(["fight", "status", *file])
    for line in _lines(fight):
        reader = shlex.shlex(line, posix=True)
        reader.whitespace_split, reader.commenters = True, ""
        reader.escape = ""  # a Windows path has backslashes
        try:
            words = list(reader)
        except ValueError:
            print("gambeson: a quote is not closed.", file=sys.stderr)
            continue
        first = words[0].lower() if words else ""
        if first in _LEAVE:
            return
        if first in ("help", "?"):
            execute(["fight", *words[1:], "--help", *file])
        elif first in ("start", "use", "play", "rename", "delete"):
            print(f"gambeson: quit first, then run gambeson fight {first}.", file=sys.stderr)
        elif words:
            named = first not in (*COMMANDS, *fight.rule_set.base.care) and (
                fight.knows(first) or bool({*first} & {*",:*"})
            )
            execute(["fight", *(["attack"] if named else []), *words, *file])
