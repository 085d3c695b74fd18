"""Find the command, load only what it needs, and turn errors into a line and an exit code."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import gambeson
from gambeson.cli.parser import Given, Parser, Run, values_of
from gambeson.errors import GambesonError
from gambeson.names import choose

COMMANDS = {
    "hit": ("questions", "Resolve one attack and explain it."),
    "odds": ("questions", "The exact odds of an attack, or of several in a row."),
    "chances": ("chances", "The exact odds of any roll, such as 4d6kh3."),
    "compare": ("questions", "Rank, map or contrast any fields and switches."),
    "duel": ("questions", "Two stat blocks shoot at each other: who wins?"),
    "fight": ("fight", "Track an encounter, with undo."),
    "workshop": ("questions", "A game's own calculators: handloads, ship sheets, fair prices."),
    "library": ("library", "Keep your own gear, characters and ships."),
    "gear": ("reference", "List, search, export and check gear."),
    "rules": ("reference", "A game's switches, their reasons, and its errata."),
    "serve": ("serve", "Open the web app and the HTTP API."),
    "completion": ("reference", "Print the script that completes these commands in your shell."),
}
BAD_INPUT, INTERRUPTED = 2, 130


def _top_level() -> tuple[Parser, Run]:
    parser = Parser("gambeson", "What gets through the armour?")
    parser.usage = "gambeson COMMAND [GAME] [options]"
    parser.word("command", "One of those below.", lambda: COMMANDS, nargs="?")
    parser.option("version", "Print the version.", action="store_true")
    listing = "".join(f"\n  {name:12}{help}" for name, (_, help) in COMMANDS.items())
    example = "gambeson hit sr2 18D --ammo cannon --kind vehicle --armour 6 --body 3 --skill 5"
    parser.epilog = f"commands:{listing}\n\ntry:\n  {example}\n  gambeson odds d20 --help"

    def run(given: Given) -> None:
        from importlib.metadata import version

        print(f"gambeson {version('gambeson')}" if "version" in given else parser.format_help())

    return parser, run


def _without_plugins(words: Sequence[str]) -> list[str]:
    """`--plugin` may stand anywhere, since it decides which games there are."""
    flags = [word.lower() for word in words]
    return [
        word
        for word, flag, before in zip(words, flags, ["", *flags], strict=False)
        if before != "--plugin"
        and not flag.startswith("--plugin=")
        and (flag != "--plugin" or word is words[-1])
    ]


def prepare(words: Sequence[str]) -> tuple[Parser, Run, list[str]]:
    """The parser of the command that `words` name, what runs it, and the words left for it to read."""
    if not words or words[0].startswith("-"):
        return *_top_level(), list(words)
    command = choose("command", words[0], COMMANDS, "a command")
    module, help = COMMANDS[command]
    parser = Parser(f"gambeson {command}", help)
    run = getattr(import_module(f"gambeson.cli.{module}"), command)(parser, words[1:])
    parser.option("plugin", "A Python file that adds a game or a house rule. Repeatable.", metavar="FILE")
    return parser, run, list(words[1:])


def execute(words: Sequence[str]) -> int:
    """Run one command line, and give its exit code."""
    try:
        for plugin in values_of(words, "--plugin"):
            gambeson.load_plugin(plugin)
        parser, run, rest = prepare(_without_plugins(words))
        run(parser.read(rest))
    except GambesonError as fault:
        from gambeson.views.text import inert

        print(f"gambeson: {inert(str(fault))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("\ngambeson: stopped.", file=sys.stderr)
        return INTERRUPTED
    except SystemExit as helped:
        return int(helped.code or 0)
    return 0


def _complete() -> None:
    """Answer the shell. The parser is built from the words that are already whole."""
    import argcomplete
    from argcomplete.lexers import split_line

    whole = split_line(os.environ["COMP_LINE"], int(os.environ["COMP_POINT"]))[3][1:]
    try:
        parser = prepare(whole)[0]
    except GambesonError:
        sys.exit(1)
    if whole:
        os.environ["_ARGCOMPLETE"] = "2"  # the command's own name is not one of its arguments
    argcomplete.autocomplete(parser, always_complete_options=False)


def main() -> int:
    # Looking through every installed package for pydantic's plugins is a tenth of a hit's time.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # The matrices are too small to repay a pool of threads, and imports make no garbage worth looking for.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    if "_ARGCOMPLETE" in os.environ:
        _complete()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return execute(sys.argv[1:])
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    finally:
        gc.freeze()  # so that Python does not sweep every object on the way out
