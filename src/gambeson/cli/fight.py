"""gambeson fight: each of its commands is the method of that name on a Fight."""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from gambeson.cli import options
from gambeson.cli.main import Run
from gambeson.cli.output import Output, output_options, progress_bar, say
from gambeson.cli.parser import Parser, field_keyword, pairs, values_of
from gambeson.cli.questions import series_options
from gambeson.errors import FightError, InputError
from gambeson.model.answers import plain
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
    "start": ("roster*", "Start a fight from TOML rosters, from another fight, or empty from a game's id."),
    "status": ("who?", "Everyone at a glance, or one combatant in full."),
    "order": ("", "Who acts now, and who follows."),
    "attack": ("attacker target+", "One or several attack one or several. Flags hold for this attack only."),
    "odds": (
        "attacker target",
        "The odds of that attack as things stand. --rank tries every weapon and round.",
    ),
    "retarget": ("target+", "Turn the last attack on the right target, with the same dice."),
    "harm": ("who amount*", "Harm with no attacker, such as a fall."),
    "condition": ("who text+", "Note a condition in your own words, for a time or until it is cleared."),
    "clear": ("who text+", "End a condition."),
    "done": ("", "Pass to the next in the order of play."),
    "next": ("", "End the turn, and run every clock."),
    "initiative": ("who?", "Roll initiative again, or type it with --roll NAME.initiative=N."),
    "wait": ("time+", "Let time pass: 5 turns, 10m, 2h 30m."),
    "add": ("name block?", "Add a roster, or a combatant from the library, a stat block file or flags."),
    "remove": ("who", "Take combatants out of the fight."),
    "set": ("who values*", "Override any field or the name, as NAME=VALUE or flags. NAME= removes one."),
    "rule": ("values*", "Change switches from here on, as NAME=VALUE."),
    "gear": ("files*", "Take in today's gear, and any gear files."),
    "undo": ("", "Take back the last action, dice and clocks included."),
    "redo": ("", "Bring back what was undone."),
    "log": ("", "What has happened. Add --markdown to export it."),
    "forecast": ("", "Simulate the rest of the fight."),
    "export": ("who?", "Print a roster, with all harm and wear, that start and add read."),
    "save": ("who?", "Put combatants in the library, as they stand or as new."),
    "play": ("", "A prompt for these commands, with name completion."),
    "list": ("", "The fights in your data folder."),
    "use": ("fight", "Make another fight the current one, by name or path."),
    "rename": ("fight? new", "Rename a fight: the current one, unless another is named first."),
    "copy": ("fight? new", "Copy a fight, with its history."),
    "delete": ("fight", "Delete a fight. Restore brings it back."),
    "restore": ("fight?", "Bring back a deleted fight: the last, unless one is named."),
}
SHELF_COMMANDS = ("start", "list", "use", "rename", "copy", "delete", "restore")  # these need no open fight
_ROLLING = ("start", "attack", "odds", "harm", "done", "next", "initiative", "wait", "add", "set")
_WORDS = {
    "roster": "TOML files of stat blocks, or a game's id.",
    "time": "How long.",
    "amount": "How much, in the game's own terms.",
    "text": "The condition.",
    "name": "What to call it; or a roster, or a name from the library.",
    "block": "A TOML stat block, or a name from the library.",
    "values": "NAME=VALUE. NAME=+2 adds to a count, and weapons.NAME.FIELD reaches into a weapon.",
    "files": "Gear files.",
    "fight": "A name from the list, or a path.",
    "new": "The new name.",
}
_SEVERAL = "A name; several, as in kat,brick or guard*; or one with fields, as in guard1:range=20."
_FLAG = {"action": "store_true"}
# Options that are no fields: the commands that take each, its help, and its form.
_OPTIONS: dict[str, tuple[tuple[str, ...], str, dict[str, Any]]] = {
    "using": (("attack", "odds", "add", "set", "care"), "Which of its named weapons.", {"metavar": "NAME"}),
    "hidden": (("attack", "harm", "condition", "set", "care"), "Keep it off the players' screens.", _FLAG),
    "rank": (("odds",), "Rank each of the attacker's weapons, with each round that fits.", _FLAG),
    "lasts": (("condition",), "How long: 3 turns, 10m.", {"metavar": "TIME"}),
    "side": (("start", "export", "save"), "Only those of this side.", {"metavar": "NAME"}),
    "as_new": (("save",), "Without its harm and wear, and with full weapons.", _FLAG),
    "name": (("save", "set"), "A new name for it.", {"metavar": "NAME"}),
    "notes": (("add", "set"), "Any text of your own.", {"metavar": "TEXT"}),
    "deleted": (("list",), "List the deleted fights.", _FLAG),
    "roll": (("retarget",), "A roll to change.", {"action": "append", "metavar": "NAME=N"}),
    "faces": (
        ("retarget",),
        "A roll to change, die by die.",
        {"action": "append", "metavar": "NAME=6+3,5,2"},
    ),
}


def fight(parser: Parser, words: Sequence[str]) -> Run:
    file = next(iter(values_of(words, "--file")), None)
    bare = [
        word
        for word, before in zip(words, ["", *words], strict=False)
        if word[:1] != "-" and before != "--file"
    ]
    helping = bool({"-h", "--help"} & set(words))
    opened = None
    if not bare or bare[0].lower() not in SHELF_COMMANDS:
        try:
            opened = Fight(file)
        except FightError:
            if file or (bare and not helping):
                raise
    care = opened.rule_set.base.care if opened else {}
    commands = COMMANDS | {name: ("who", each.help) for name, each in care.items()}
    if opened and (harm := opened.rule_set.base.combat.harm):
        commands["harm"] = (COMMANDS["harm"][0], harm.help)
    parser.word(
        "command",
        "One of those below." if not bare else bare[0],
        lambda: commands,
        nargs=None if bare else "?",
    )
    parser.option("file", "The fight's file. Without it, the one last started or used.", metavar="FILE")
    if not bare:
        listing = "".join(f"\n  {name:12}{help}" for name, (_, help) in commands.items())
        parser.epilog = f"commands:{listing}" + (
            "" if care else "\nA game adds its own, such as heal and reload."
        )
        return lambda given: _run("play", opened, given) if opened else say(parser.format_help())
    command = choose("command", bare[0], commands, "a fight command")
    shape, parser.description = commands[command]
    parser.usage = f"{parser.prog} {command} {shape.upper().translate(dict.fromkeys(b'?*+'))} [options]"

    def names() -> list[str]:
        return [each.name for each in opened.status().combatants] if opened else []

    several = command in ("attack", "retarget", "harm")
    one_or_more = _SEVERAL if several else "A combatant's name."
    for word in shape.split():
        name = word.rstrip("?*+")
        offers = None if name in _WORDS else names
        parser.word(name, _WORDS.get(name, one_or_more), offers, nargs=word[len(name) :] or None)
    _options(parser, command, opened, names)
    output_options(parser, plot=command in ("odds", "forecast"))
    return lambda given: _run(command, opened, given)


def _options(parser: Parser, command: str, opened: Fight | None, names: Callable[[], list[str]]) -> None:
    game = opened.rule_set.base if opened else None
    care = game.care.get(command) if game else None
    if game and command in ("attack", "odds", "add", "set", "forecast"):
        parser.game_fields = game.fields
    if command == "start":
        parser.option("game", "The game, if the roster does not say.", game_ids, metavar="ID")
        parser.option("from", "Bring everyone from this fight, as they stand.", shelf.saved, metavar="FIGHT")
        options.rule_options(parser, None)
        options.gear_option(parser)
    if care or command in _ROLLING:
        options.dice_options(parser, game.rolls if game and command in ("attack", "odds") else ())
    for name, (commands, help, how) in _OPTIONS.items():
        if command in commands or (care and "care" in commands):
            parser.option(name, help, **how)
    if game and command in ("attack", "odds") and game.combat.escort:
        parser.option("defended_by", "Others who join in the target's defence.", names, metavar="NAME")
    if game and command == "harm" and game.combat.harm:
        parser.fields(
            "harm", {n: spec for n, spec in specs(game.combat.harm.fields).items() if n != "amount"}
        )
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
    if command == "forecast":
        help = "An axis, as in compare: guard.count=1..8, kat.skill=3..6, a field of all, or rule.NAME. Repeatable."
        parser.option("vary", help, action="append", metavar="FIELD[=VALUES]")
    if command in own:
        parser.fields(command, own[command])
    if opened and parser.game_fields:
        parser.fields(
            "fields", parser.game_fields, lambda kind: [*opened.rule_set.gear.entries.get(kind, ())]
        )


def _run(command: str, opened: Fight | None, given: dict[str, Any]) -> None:
    output, file = Output(given), given.pop("file", None)
    given.pop("command", None)
    given = options.keywords(given)
    if opened is None:
        return _shelf_command(command, file, given, output)
    if command in opened.rule_set.base.care:
        return output.show(opened.care(command, **given))
    if command == "play":
        from gambeson.cli.prompt import play

        return play(opened)
    if command == "forecast":
        with progress_bar("Simulating") as progress:
            answer = opened.forecast(progress=progress, **given)
        return output.show(answer)
    if command == "export":
        roster = opened.export(**given)
        return say(roster.to_json()) if output.form == "json" else _write_roster(roster, output)
    if command == "save":
        saved = opened.save(**given)
        if output.form == "json":
            return say(json.dumps([each.as_dict() for each in saved], indent=2))
        for each in saved:
            output.show(each)
        return None
    if given.pop("rank", False):
        if given.keys() & {"rolls", "faces"} or output.plot:
            raise InputError("rank", "takes no typed dice, and draws no chart.")
        command = "rank"
    given |= {name: " ".join(given[name]) or None for name in ("time", "text", "amount") if name in given}
    fields = opened.rule_set.base.fields if command == "set" else {}
    typed = pairs(command, given.pop("values", []))
    values = {field_keyword(name) if name in fields else name: value for name, value in typed.items()}
    if twice := values.keys() & {*given, "key", "hidden", "rolls", "faces", "seed"}:
        raise InputError(min(twice).rstrip("_"), "is given twice, or is not a field.")
    given |= {"rules": values} if command == "rule" else values
    return output.show(getattr(opened, command)(**given))


def _write_roster(roster: str, output: Output) -> None:
    """Always in UTF-8, as TOML must be."""
    if output.form != "text":
        raise InputError(output.form, "a roster comes as TOML, or with --json.")
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    say(roster)


def _shelf_command(command: str, file: str | None, given: dict[str, Any], output: Output) -> None:
    if command == "list":
        listing = Fight.list(**given)
        by_name = {each.name: plain(each) for each in listing.entries}
        return say(json.dumps(by_name, indent=2)) if output.form == "json" else output.show(listing)
    if command in ("start", "use"):
        opened = Fight(given["fight"]) if command == "use" else _start(file, given)
        shelf.make_current(opened.file)
        return output.show(opened.status())
    if command == "restore":
        path, did = shelf.restore(given.get("fight")), "Restored"
    else:
        old = shelf.find(named) if (named := given.get("fight", file)) else shelf.current()
        if command == "delete":
            path, did = shelf.delete(old), "Deleted, until you run fight restore"
        elif command == "rename":
            path, did = shelf.rename(old, given["new"]), f"Renamed {old.stem}"
        else:
            path, did = shelf.copy(old, given["new"]), f"Copied {old.stem}"
    told = {"name": path.stem, "file": str(path)}
    return say(json.dumps(told, indent=2) if output.form == "json" else inert(f"{did}: {path.stem}"))


def _start(file: str | None, given: dict[str, Any]) -> Fight:
    rosters = given.pop("roster", [])
    if rosters and rosters[0].lower() in game_ids() and not Path(rosters[0]).is_file():
        given["game"] = rosters.pop(0)
    return Fight.start(rosters, file=file, from_fight=given.pop("from", None), **given)
