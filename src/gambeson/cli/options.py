"""Options that several commands share."""

from collections.abc import Callable, Iterable, Sequence

from gambeson.cli.parser import Given, Parser, pairs
from gambeson.errors import InputError
from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.plugins.registry import find_game, game_ids
from gambeson.questions.opening import open_rule_set


def game_argument(parser: Parser, words: Sequence[str]) -> Game | None:
    """The first word names the game, which decides the other options."""
    parser.word("game", f"One of {', '.join(game_ids())}. Put it before --help to see its fields.", game_ids)
    if words and not words[0].startswith("-"):
        return find_game(words[0])
    if words and not {"-h", "--help"} & set(words):
        parser.error(f"name the game first: {', '.join(game_ids())}")
    return None


def gear_names(game: Game) -> Callable[[str], Iterable[str]]:
    return lambda kind: open_rule_set(game.id).gear.entries.get(kind, ())


def game_fields(parser: Parser, game: Game) -> None:
    parser.fields("the attack", specs(game.attack), gear_names(game))
    parser.fields("the target", specs(game.target), gear_names(game))


def vary_option(parser: Parser, help: str, offers: Callable[[], Iterable[str]] | None = None) -> None:
    parser.option("vary", help, offers, action="append", metavar="FIELD[=VALUES]")


def series_options(parser: Parser) -> None:
    from gambeson.questions.odds import Series

    parser.fields("a series of attacks", {name: specs(Series)[name] for name in ("attacks", "per_turn")})


def gear_option(parser: Parser) -> None:
    parser.option("gear", "Your own gear, as TOML, CSV or xlsx. Repeatable.", action="append", metavar="FILE")


def rule_options(parser: Parser, game: Game | None) -> None:
    def settings() -> list[str]:
        known = specs(game.switches) if game else {}
        return [f"{name}={value}" for name, spec in known.items() for value in spec.choices or ("on", "off")]

    help = "Set a switch; gambeson rules lists them. Repeatable."
    parser.option("rule", help, settings, action="append", metavar="NAME=VALUE")
    parser.option("profile", "A TOML file of your table's switches.", metavar="FILE")


def seed_option(parser: Parser) -> None:
    parser.option("seed", "Makes the dice repeatable.", metavar="N")


def dice_options(parser: Parser, rolls: Sequence[str] = ()) -> None:
    names = f" Names: {', '.join(rolls)}." if rolls else ""
    for name, shape, help in (
        ("roll", "NAME=N", f"A roll made at the table: its successes, or its natural total.{names}"),
        ("faces", "NAME=6+3,5,2", "A roll made at the table, die by die."),
    ):
        parser.option(name, help, lambda: [f"{roll}=" for roll in rolls], action="append", metavar=shape)
    seed_option(parser)


def keywords(given: Given) -> Given:
    """What was typed, as the library's keywords."""
    for option, keyword in (("rule", "rules"), ("roll", "rolls"), ("faces", "faces")):
        if option in given:
            given[keyword] = pairs(option, given.pop(option), join=option != "rule")
    if "weapon_" in given:
        if "weapon" in given:
            raise InputError("weapon", "is given twice. Put a value that has spaces in quotes.")
        given["weapon"] = given.pop("weapon_")
    return given
