"""hit, odds, compare, duel and workshop."""

import shlex
import sys
from collections.abc import Sequence

import gambeson
from gambeson.cli import options
from gambeson.cli.output import Output, output_options, progress_bar, say
from gambeson.cli.parser import Given, Parser, Run, pairs
from gambeson.errors import InputError
from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.names import spoken_value


def _example(parser: Parser, game: Game, more: str) -> str | None:
    """The game's own example. A `--vary` takes over its last number, so that it runs in any game."""
    fields = dict(game.example)
    if more == " --vary":
        numbers = [name for name, value in fields.items() if type(value) is int]
        if not numbers:
            return None
        value = fields.pop(numbers[-1])
        more += f" {numbers[-1]}={max(value - 3, min(value, 1))}..{value}"
    flags = [f"--{name.replace('_', '-')} {shlex.quote(spoken_value(v))}" for name, v in fields.items()]
    return f"example:\n  {parser.prog} {game.id} {' '.join(flags)}{more}" if flags else None


def _question(parser: Parser, words: Sequence[str], plot: bool, more: str = "") -> Game | None:
    game = options.game_argument(parser, words)
    parser.game_fields = game.fields if game else {}
    options.dice_options(parser, game.rolls if game else ())
    options.rule_options(parser, game)
    options.gear_option(parser)
    for role in ("target", "attacker"):
        help = f"The {role}'s stat block, library name, or an earlier hit's JSON; - reads standard input."
        parser.option(role, help, metavar="FILE")
    parser.option("using", "Which of the attacker's named weapons. The first unless told.", metavar="NAME")
    if game:
        if "weapon" in game.fields:
            weapons = options.gear_names(game)
            parser.word("weapon_", "The same as --weapon.", lambda: weapons("weapon"), nargs="?")
        options.game_fields(parser, game)
        parser.usage = f"{parser.prog} {game.id} [WEAPON] [--FIELD VALUE ...] [options]"
        parser.epilog = _example(parser, game, more)
    output_options(parser, plot)
    return game


def hit(parser: Parser, words: Sequence[str]) -> Run:
    _question(parser, words, plot=False)
    return lambda given: Output(given).show(gambeson.hit(**options.keywords(given)))


def odds(parser: Parser, words: Sequence[str]) -> Run:
    game = _question(parser, words, plot=True, more=" --attacks 5")
    options.series_options(parser)
    measures = list(game.all_measures) if game else []
    parser.option(
        "measure",
        f"The one to draw: {', '.join(measures) or 'damage, ...'}.",
        lambda: measures,
        metavar="NAME",
    )

    def run(given: Given) -> None:
        output, measure = Output(given), given.pop("measure", None)
        output.show(gambeson.odds(**options.keywords(given)), measure=measure)

    return run


def compare(parser: Parser, words: Sequence[str]) -> Run:
    from gambeson.questions.compare import Study
    from gambeson.questions.sweep import SERIES_MEASURES

    game = _question(parser, words, plot=True, more=" --vary")
    names = [*game.fields, *(f"rule.{name}" for name in specs(game.switches))] if game else []
    measures = [*(game.all_measures if game else ["damage"]), *SERIES_MEASURES]
    help = "An axis: ammo (all that fit), armour=0/0,5/3, body=1..10, range=0..30..6 or rule.NAME=A,B. Repeatable."
    options.vary_option(parser, help, lambda: names)
    parser.option("measure", f"What to report: {', '.join(measures)}.", lambda: measures, metavar="NAME")
    help = "A second rule set: a switch that differs (repeatable), or a profile."
    parser.option("versus", help, action="append", metavar="NAME=VALUE|FILE")
    options.series_options(parser)
    parser.fields("break-even", {"level": specs(Study)["level"]})
    parser.fields("filters", {name: spec for name, spec in specs(Study).items() if name.startswith("max_")})

    def run(given: Given) -> None:
        output = Output(given)
        if versus := given.get("versus"):
            given["versus"] = (
                versus[0] if len(versus) == 1 and "=" not in versus[0] else pairs("versus", versus)
            )
        with progress_bar("Comparing") as progress:
            answer = gambeson.compare(**options.keywords(given), progress=progress)
        output.show(answer)

    return run


def duel(parser: Parser, words: Sequence[str]) -> Run:
    from gambeson.questions.duellists import Terms

    game = options.game_argument(parser, words)
    parser.game_fields = game.fields if game else {}
    parser.word("a", "The first stat block: a TOML file of attack and target fields.")
    parser.word("b", "The second stat block.")
    options.rule_options(parser, game)
    options.gear_option(parser)
    help = "An axis, as in compare: range=6..30..6, rule.NAME=A,B, or one side's field, a.skill=1..8. Repeatable."
    options.vary_option(parser, help)
    parser.fields("the duel", specs(Terms))
    if game:
        parser.usage = f"{parser.prog} {game.id} A B [--FIELD VALUE ...] [options]"
        parser.fields("fields given to both", game.fields, options.gear_names(game))
    output_options(parser, plot=True)

    def run(given: Given) -> None:
        output = Output(given)
        with progress_bar("Simulating") as progress:
            answer = gambeson.duel(**options.keywords(given), progress=progress)
        output.show(answer)

    return run


def workshop(parser: Parser, words: Sequence[str]) -> Run:
    from gambeson.questions.workshop import find_tool

    game = options.game_argument(parser, words)
    parser.game_fields = {}  # a tool has its own, which may share their names
    tools = game.tools if game else {}
    parser.word(
        "tool", "The calculator to run. Put it before --help to see its fields.", lambda: tools, nargs="?"
    )
    listing = "".join(f"\n  {name:10}{tool.help}" for name, tool in tools.items())
    parser.epilog = listing and f"tools:{listing}"
    if game and words[1:] and not words[1].startswith("-"):
        name, tool = find_tool(game, words[1])
        parser.description, parser.epilog = tool.help, None
        parser.usage = f"{parser.prog} {game.id} {name} [--FIELD VALUE ...] [options]"
        if "weapon" in specs(tool.fields):
            parser.word("weapon_", "The same as --weapon.", nargs="?")
        parser.fields(name, specs(tool.fields), options.gear_names(game))
        if makes := tool.fields.makes:
            parser.option("save", f"Add the {makes} to your library under this name.", metavar="NAME")
    options.dice_options(parser)
    options.rule_options(parser, game)
    options.gear_option(parser)
    output_options(parser, plot=True)

    def run(given: Given) -> None:
        if "tool" not in given:
            raise InputError(
                "tool", f"name one of {', '.join(tools)}." if tools else f"{given['game']} has no workshop."
            )
        output, save = Output(given), given.pop("save", None)
        with progress_bar("Working") as progress:
            answer = gambeson.workshop(**options.keywords(given), progress=progress)
        try:
            output.show(answer)
        finally:  # a chart that cannot be written must not lose the design
            if save is not None and (kind := tools[answer.tool].fields.makes):
                design = {name: value for name, value in answer.result.design.items() if name != "name"}
                gambeson.Library(answer.game).add(kind, save, design)
                print(
                    f"Saved in your library as {save}.",
                    file=sys.stdout if output.form == "text" else sys.stderr,
                )
        if answer.svg and output.form == "text" and not output.plot:
            say("Add --plot FILE.svg or FILE.png to save its drawing.")

    return run
