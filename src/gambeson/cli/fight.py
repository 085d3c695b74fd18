"""gambeson fight: each of its commands is the method of that name on a Fight."""

import json
import sys
from collections.abc import Callable, Sequence

from gambeson.cli import options
from gambeson.cli.fight_files import file_command
from gambeson.cli.fight_words import COMMANDS, FILE_COMMANDS, OPTIONS, ROLLING, SEVERAL, WORDS
from gambeson.cli.output import Output, output_options, progress_bar, say
from gambeson.cli.parser import Given, Parser, Run, field_keyword, pairs, values_of
from gambeson.errors import FightError, InputError
from gambeson.model.fields import specs
from gambeson.names import choose
from gambeson.plugins.registry import game_ids
from gambeson.table.fight import Fight
from gambeson.table.forecast import Outlook
from gambeson.table.roster import Joining
from gambeson.table.storage import saved_fights
from gambeson.table.viewing import Recent


def fight(parser: Parser, words: Sequence[str]) -> Run:
    file = next(iter(values_of(words, "--file")), None)
    bare = [
        word
        for word, before in zip(words, ["", *words], strict=False)
        if word[:1] != "-" and before != "--file"
    ]
    helping = bool({"-h", "--help"} & set(words))
    opened = None
    if not bare or bare[0].lower() not in FILE_COMMANDS:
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
    one_or_more = SEVERAL if several else "A combatant's name."
    for word in shape.split():
        name = word.rstrip("?*+")
        offers = None if name in WORDS else names
        parser.word(name, WORDS.get(name, one_or_more), offers, nargs=word[len(name) :] or None)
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
        parser.option(
            "from", "Bring everyone from this fight, as they stand.", saved_fights.saved, metavar="FIGHT"
        )
        options.rule_options(parser, None)
        options.gear_option(parser)
    if care or command in ROLLING:
        options.dice_options(parser, game.rolls if game and command in ("attack", "odds") else ())
    for name, (commands, help, how) in OPTIONS.items():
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
        options.series_options(parser)
    own = {
        "add": specs(Joining),
        "set": {"side": specs(Joining)["side"]},
        "forecast": specs(Outlook),
        "log": specs(Recent),
    }
    if command == "forecast":
        help = "An axis, as in compare: guard.count=1..8, kat.skill=3..6, a field of all, or rule.NAME. Repeatable."
        options.vary_option(parser, help)
    if command in own:
        parser.fields(command, own[command])
    if opened and parser.game_fields:
        parser.fields(
            "fields", parser.game_fields, lambda kind: [*opened.rule_set.gear.entries.get(kind, ())]
        )


def _run(command: str, opened: Fight | None, given: Given) -> None:
    output, file = Output(given), given.pop("file", None)
    given.pop("command", None)
    given = options.keywords(given)
    if opened is None:
        return file_command(command, file, given, output)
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
