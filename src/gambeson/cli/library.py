"""library: the user's own gear, characters and ships."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gambeson.cli.output import Output, output_options, say
from gambeson.cli.parser import Given, Parser, Run, pairs
from gambeson.errors import InputError
from gambeson.inputs.entries import CHARACTER, meant_kind
from gambeson.inputs.files import read_bytes, read_table, take, write_file
from gambeson.inputs.rule_set import same_game
from gambeson.model.answers import Shown
from gambeson.names import choose, meant, quoted
from gambeson.plugins.registry import game_ids
from gambeson.questions.library import Library
from gambeson.views.text import inert


def _list(library: Library, words: list[str], given: Given, output: Output) -> Shown:
    if given.get("removed"):
        return library.removed()
    kind = given.get("type") or (words.pop(0) if words and meant_kind(library.game, words[0]) else None)
    return library.entries(kind, " ".join(words), given.get("stock", False))


def _show(library: Library, words: list[str], given: Given, output: Output) -> Shown:
    return library.show(" ".join(words), given.get("type"))


def _add(library: Library, words: list[str], given: Given, output: Output) -> Shown:
    kind, name, *fields = words
    values = read_table("from", given["from"]) if "from" in given else {}
    same_game("from", library.game, take(values, "game"), given.get("from"))
    if "from" in given:
        library = Library(library.game.id, Path(given["from"]).parent)
    return library.add(kind, name, values | pairs("field", fields))


def _edit(library: Library, words: list[str], given: Given, output: Output) -> Shown:
    return library.edit(words[0], pairs("field", words[1:]), given.get("type"))


def _rename(library: Library, words: list[str], given: Given, output: Output) -> Shown:
    if words[2:]:
        raise InputError(None, f"{quoted(words[2])} was not expected. Put a name that has spaces in quotes.")
    return library.rename(words[0], words[1], given.get("type"))


def _remove(library: Library, words: list[str], given: Given, output: Output) -> Shown:
    return library.remove(" ".join(words), given.get("type"), given.get("force", False))


def _restore(library: Library, words: list[str], given: Given, output: Output) -> Shown:
    return library.restore(" ".join(words), given.get("type"))


def _history(library: Library, words: list[str], given: Given, output: Output) -> Shown:
    return library.history(" ".join(words), given.get("type"))


def _revert(library: Library, words: list[str], given: Given, output: Output) -> Shown:
    change = str(given.get("change", ""))
    if "change" in given and not re.fullmatch("[0-9]{1,9}", change):
        raise InputError("change", f"{quoted(change)} is not a number from library history.")
    return library.revert(" ".join(words), given.get("type"), int(change) if change else None)


def _agrees(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").lower() in ("y", "yes")
    except EOFError:
        return False


def _import(library: Library, words: list[str], given: Given, output: Output) -> Shown | None:
    file = " ".join(words)
    run = partial(
        Library(library.game.id, Path(file).parent).add_file,
        read_bytes("file", file),
        "" if file == "-" else file,
        kind=given.get("type"),
        columns=pairs("column", given.get("column", ())),
    )
    good_rows = given.get("good_rows", False)
    report = run(preview=True)
    if given.get("preview"):
        return report
    sound = any(row.action != "skip" for row in report.rows)
    asking = sys.stdin.isatty() and output.form == "text" and not given.get("yes")
    if asking and any(row.action in ("add", "change") for row in report.rows):
        output.show(report)
        if agreed := _agrees(f"Keep {'the good rows' if report.faults else 'this'}?"):
            run(good_rows=True)
        say("Imported." if agreed else "Nothing was imported.")
        return None
    if report.faults and not (good_rows and sound):
        output.show(report)
        tip = " Mend the file, or give --good-rows to take the rest." if sound else ""
        if not all(each.use for each in report.columns):
            tip += " --column HEADING=FIELD, or =note, says what a column is."
        raise InputError("file", f"nothing was imported.{tip}")
    return run(good_rows=good_rows)


def _export(library: Library, words: list[str], given: Given, output: Output) -> None:
    path = Path(words[0])
    if path.exists() and not given.get("force"):
        raise InputError("file", f"{path} exists. Choose another name, or give --force.")
    write_file("file", path, library.export(path.suffix, given.get("type"), words[1:]))
    say(inert(f"Wrote {path}."))


class _Action(NamedTuple):
    run: Callable[[Library, list[str], Given, Output], Shown | None]
    words: str  # those in brackets may be left out
    help: str
    options: tuple[str, ...] = ("type",)


_ACTIONS = {
    "list": _Action(
        _list, "[TYPE] [WORD...]", "your entries, or those that hold every word", ("type", "stock", "removed")
    ),
    "show": _Action(_show, "NAME", "one entry"),
    "add": _Action(_add, "TYPE NAME [FIELD=VALUE...]", f"a new item or {CHARACTER}", ("from",)),
    "edit": _Action(_edit, "NAME FIELD=VALUE...", "change fields; FIELD= clears one"),
    "rename": _Action(_rename, "NAME NEW-NAME", "give an entry another name"),
    "remove": _Action(_remove, "NAME", "take an entry out", ("type", "force")),
    "restore": _Action(_restore, "[NAME]", "undo a removal"),
    "history": _Action(_history, "[NAME]", "what edits, saves and imports have overwritten"),
    "revert": _Action(_revert, "[NAME]", "put back what the latest of them overwrote", ("type", "change")),
    "import": _Action(
        _import,
        "FILE",
        "a table, roster, stat block or fleet; - reads pasted rows",
        ("type", "column", "good_rows", "preview", "yes"),
    ),
    "export": _Action(_export, "FILE [NAME...]", "as .toml, .csv or .xlsx", ("type", "force")),
}
_FLAGS = {
    "stock": "list: the stock gear and samples too.",
    "removed": "list: what restore can bring back.",
    "force": "remove: even if others need it. export: over an existing file.",
    "good_rows": "import: take the sound rows, and list the rest.",
    "preview": "import: show what it would do, and keep nothing.",
    "yes": "import: do not ask first.",
}


def library(parser: Parser, words: Sequence[str]) -> Run:
    parser.usage = "".join(
        f"\n  gambeson library {name:7} GAME {action.words:27} {action.help}"
        for name, action in _ACTIONS.items()
    )
    parser.word(
        "words", "The action, the game, and what follows them.", lambda: [*_ACTIONS, *game_ids()], nargs="*"
    )
    parser.option("type", f"A kind of gear, or {CHARACTER}, where the name or the file leaves it open.")
    parser.option("change", "revert: an earlier change, by its number in the history.", metavar="N")
    parser.option("from", "add: a stat block to start from.", metavar="FILE")
    parser.option(
        "column", "import: what a column is: a field, note or skip.", action="append", metavar="HEADING=FIELD"
    )
    for name, help in _FLAGS.items():
        parser.option(name, help, action="store_true")
    output_options(parser)
    return _library


def _library(given: Given) -> None:
    output, words = Output(given), list(given.pop("words", []))
    typed = next((word for word in words[:2] if meant(word, _ACTIONS)), None)
    if typed:
        words.remove(typed)
    elif words[1:] and not meant(words[0], game_ids()):
        choose("action", words[0], _ACTIONS, "an action of the library")
    if not words:
        raise InputError("game", f"name one of {', '.join(game_ids())}, as in gambeson library list GAME.")
    name = (typed or "list").lower()
    action, opened = _ACTIONS[name], Library(words.pop(0), Path())
    if stray := [option for option in given if option not in action.options]:
        raise InputError(stray[0], f"is not an option of library {name}.")
    if len(words) < sum(word[0] != "[" for word in action.words.split()):
        raise InputError(None, f"write gambeson library {name} {opened.game.id} {action.words}")
    if answer := action.run(opened, words, given, output):
        output.show(answer)
