"""gear, rules and completion."""

import json
from collections.abc import Sequence
from pathlib import Path

import gambeson
from gambeson.cli import options
from gambeson.cli.output import Output, output_options, say
from gambeson.cli.parser import Given, Parser, Run
from gambeson.errors import InputError
from gambeson.inputs.files import home, write_file
from gambeson.model.game import Game
from gambeson.names import counted, squash
from gambeson.plugins.registry import find_game, game_ids
from gambeson.questions.opening import open_rule_set, with_gear_files
from gambeson.questions.reference import GearList
from gambeson.views.text import inert

ACTIONS = ("list", "search", "show", "export", "check")
_GEAR_USAGE = """
  gambeson gear list   GAME [TYPE]         all gear, or one type of it
  gambeson gear search GAME WORD ...       gear whose name, figures or note hold every word
  gambeson gear show   GAME NAME           one item, with what each figure means
  gambeson gear export GAME FILE [TYPE]    a .xlsx, .csv or .toml sheet to start your own from
  gambeson gear check  GAME [FILE ...]     every fault in these files, or in your library"""


def gear(parser: Parser, words: Sequence[str]) -> Run:
    parser.usage = _GEAR_USAGE
    parser.epilog = f"Gear files in {home('config')} load by themselves."
    parser.word(
        "words", "The action, the game, and what follows them.", lambda: [*ACTIONS, *game_ids()], nargs="*"
    )
    options.gear_option(parser)
    output_options(parser)
    return _gear


def _gear(given: Given) -> None:
    output, words = Output(given), list(given.pop("words", []))
    action = next((word for word in words[:2] if word.lower() in ACTIONS), None)
    if action:
        words.remove(action)
    if not words:
        raise InputError("game", f"name one of {', '.join(game_ids())}, as in gambeson gear list sr2.")
    game, text = find_game(words[0]), " ".join(words[1:])
    action = (action or ("list" if not text or squash(text).rstrip("s") in game.gear else "search")).lower()
    if not text and action in ("search", "show", "export"):
        raise InputError(
            None, f"gear {action} needs {'a file to write' if action == 'export' else 'a name'}."
        )
    if action == "check":
        _check(game, [*given.get("gear", []), *words[1:]], output)
    elif action == "export":
        _export(gambeson.gear(game.id, " ".join(words[2:]), **given), Path(words[1]))
    else:
        keyword = {"list": "kind", "search": "search", "show": "name"}[action]
        output.show(gambeson.gear(game.id, **{keyword: text}, **given))


def _export(found: GearList, path: Path) -> None:
    from gambeson.questions.gear_sheets import starter_sheet

    if path.exists():
        raise InputError("file", f"{path} exists, and may hold your own gear. Choose another name.")
    write_file("file", path, starter_sheet(found, path.suffix))
    say(
        inert(
            f"Wrote {counted(len(found.items), 'item')} to {path}. Rename and edit those you want; delete the rest."
        )
    )


def _check(game: Game, files: list[str], output: Output) -> None:
    from gambeson.questions.library import Library

    own = Library(game.id).entries()
    items = [(each.type, each.name) for each in own.entries if not each.fault]
    faults, remarks = own.set_aside, []
    if files:
        read = with_gear_files(open_rule_set(game.id), files)[1]
        items, faults, remarks = [each[:2] for each in read.entries], faults + read.faults, read.remarks
    if output.form == "json":
        listed = [{"type": kind, "name": name} for kind, name in items]
        say(json.dumps({"items": listed, "faults": faults, "remarks": remarks}, indent=2))
    else:
        where = "" if files else f" in the library and in {home('config')}"
        say("\n".join(map(inert, [*faults, *remarks, f"{counted(len(items), 'item')} read{where}."])))
    if faults:
        raise InputError("gear", f"{counted(len(faults), 'fault')} to mend.")


def rules(parser: Parser, words: Sequence[str]) -> Run:
    options.rule_options(parser, options.game_argument(parser, words))
    output_options(parser)
    return lambda given: Output(given).show(gambeson.rules(**options.keywords(given)))


def completion(parser: Parser, words: Sequence[str]) -> Run:
    from argcomplete.shell_integration import shellcode

    parser.epilog = 'example, for ~/.bashrc:\n  eval "$(gambeson completion bash)"'
    parser.word("shell", "bash, zsh, fish or powershell.", choices=("bash", "zsh", "fish", "powershell"))
    return lambda given: say(shellcode(["gambeson"], shell=given["shell"]))
