"""gambeson fight: each of its commands is the method of that name on a Fight."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from gambeson.cli import options
from gambeson.cli.main import Run
from gambeson.cli.output import Output, output_options, progress_bar, say
from gambeson.cli.parser import Parser, pairs, values_of
from gambeson.cli.questions import series_options
from gambeson.errors import FightError, InputError
from gambeson.model.fields import specs
from gambeson.names import choose
from gambeson.plugins.registry import game_ids
from gambeson.table import shelf
from gambeson.table.fight import Fight, Recent
from gambeson.table.forecast import Outlook
from gambeson.table.roster import Joining
from gambeson.views.text import inert

# Each command's positional arguments, and what it does.
COMMANDS = {
    "start": ("roster?", "Start a fight from a TOML roster, or an empty one from a game's id."),
    "status": ("who?", "Everyone at a glance, or one combatant in full."),
    "attack": ("attacker target", "One attacks another. Flags hold for this attack only."),
    "odds": ("attacker target", "The odds of that attack as things stand."),
    "next": ("", "End the turn, and run every clock."),
    "wait": ("time+", "Let time pass: 5 turns, 10m, 2h 30m."),
    "add": ("name block?", "Add a combatant from flags, a stat block file, or both."),
    "remove": ("who", "Take a combatant out of the fight."),
    "set": ("who values*", "Override any field, as NAME=VALUE or flags. NAME= removes one."),
    "rule": ("values*", "Change switches from here on, as NAME=VALUE."),
    "gear": ("files*", "Take in today's gear, and any gear files."),
    "undo": ("", "Take back the last action, dice and clocks included."),
    "redo": ("", "Bring back what was undone."),
    "log": ("", "What has happened. Add --markdown to export it."),
    "forecast": ("", "Simulate the rest of the fight."),
    "play": ("", "A prompt for these commands, with name completion."),
    "list": ("", "The fights in your data folder."),
    "use": ("fight", "Make another fight the current one, by name or path."),
}
_NEED_NO_FIGHT = ("start", "list", "use")
_WORDS = {
    "roster": "A TOML file of stat blocks, or a game's id.",
    "time": "How long.",
    "name": "What to call it.",
    "block": "A TOML stat block.",
    "values": "NAME=VALUE.",
    "files": "Gear files.",
    "fight": "A name from the list, or a path.",
}


def fight(parser: Parser, words: Sequence[str]) -> Run:
    file = next(iter(values_of(words, "--file")), None)
    plain = [
        word
        for word, before in zip(words, ["", *words], strict=False)
        if word[:1] != "-" and before != "--file"
    ]
    helping = bool({"-h", "--help"} & set(words))
    opened = None
    if not plain or plain[0].lower() not in _NEED_NO_FIGHT:
        try:
            opened = Fight(file)
        except FightError:
            if file or (plain and not helping):
                raise
    care = opened.rule_set.base.care if opened else {}
    commands = COMMANDS | {name: ("who", each.help) for name, each in care.items()}
    parser.word(
        "command",
        "One of those below." if not plain else plain[0],
        lambda: commands,
        nargs=None if plain else "?",
    )
    parser.option("file", "The fight's file. Without it, the one last started or used.", metavar="FILE")
    if not plain:
        listing = "".join(f"\n  {name:12}{help}" for name, (_, help) in commands.items())
        parser.epilog = f"commands:{listing}" + (
            "" if care else "\nA game adds its own, such as heal and reload."
        )
        return lambda given: _run("play", opened, given) if opened else say(parser.format_help())
    command = choose("command", plain[0], commands, "a fight command")
    shape, parser.description = commands[command]
    parser.usage = f"{parser.prog} {command} {shape.upper().translate(dict.fromkeys(b'?*+'))} [options]"

    def names() -> list[str]:
        return [each.name for each in opened.status().combatants] if opened else []

    for word in shape.split():
        name = word.rstrip("?*+")
        offers = None if name in _WORDS else names
        parser.word(name, _WORDS.get(name, "A combatant's name."), offers, nargs=word[len(name) :] or None)
    _options(parser, command, opened, names)
    output_options(parser, plot=command == "odds")
    return lambda given: _run(command, opened, given)


def _options(parser: Parser, command: str, opened: Fight | None, names: Callable[[], list[str]]) -> None:
    game = opened.rule_set.base if opened else None
    care = game.care.get(command) if game else None
    if command == "start":
        parser.option("game", "The game, if the roster does not say.", game_ids, metavar="ID")
        options.rule_options(parser, None)
        options.gear_option(parser)
    if care or command in ("attack", "odds", "next"):
        options.dice_options(parser, game.rolls if game and command in ("attack", "odds") else ())
    elif command in ("start", "wait"):
        options.seed_option(parser)
    if care or command in ("attack", "set"):
        parser.option("hidden", "Keep it off the players' screens.", action="store_true")
    if care:
        parser.option("by", "Who does it.", names, metavar="NAME")
        parser.fields(command, specs(care.fields))
    if command == "odds":
        series_options(parser)
    own = {
        "add": specs(Joining),
        "set": {"side": specs(Joining)["side"]},
        "forecast": specs(Outlook),
        "log": specs(Recent),
    }
    if command in own:
        parser.fields(command, own[command])
    if opened and game and command in ("attack", "odds", "add", "set", "forecast"):
        parser.fields("fields", game.fields, lambda kind: [*opened.rule_set.gear.entries.get(kind, ())])


def _run(command: str, opened: Fight | None, given: dict[str, Any]) -> None:
    output, file = Output(given), given.pop("file", None)
    given.pop("command", None)
    given = options.keywords(given)
    if command == "list":
        return _list(output)
    if opened is None:
        opened = Fight(given["fight"]) if command == "use" else _start(file, given)
        shelf.make_current(opened.file)
        return output.show(opened.status())
    if command == "play":
        from gambeson.cli.prompt import play

        return play(opened)
    if command == "forecast":
        with progress_bar("Simulating") as progress:
            answer = opened.forecast(progress=progress, **given)
        return output.show(answer)
    if command == "wait":
        given["time"] = " ".join(given["time"])
    values = pairs(command, given.pop("values", []))
    if twice := values.keys() & {*given, "key", "hidden"}:
        raise InputError(min(twice), "is given twice, or is not a field.")
    given |= {"rules": values} if command == "rule" else values
    return output.show(getattr(opened, command)(**given))


def _start(file: str | None, given: dict[str, Any]) -> Fight:
    roster = given.get("roster")
    if roster and roster.lower() in game_ids() and not Path(roster).is_file():
        given["game"] = given.pop("roster")
    return Fight.start(file=file, **given)


def _list(output: Output) -> None:
    saved = {name: str(path) for name, path in shelf.saved().items()}
    if output.form == "json":
        say(json.dumps(saved, indent=2))
    else:
        say("\n".join(map(inert, [f"{len(saved) or 'No'} saved in {shelf.folder()}", *saved])))
