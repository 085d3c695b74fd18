"""What may be asked of a fight, and what each request may hold."""

from functools import lru_cache
from typing import Any

from gambeson.errors import InputError
from gambeson.model.fields import Fields, checked, field, specs
from gambeson.model.game import Game
from gambeson.questions.hit import Seeded
from gambeson.questions.odds import Series
from gambeson.table.fight import Recent
from gambeson.table.forecast import Outlook
from gambeson.table.roster import Joining
from gambeson.web.reading import DICE, Shape, Values, keywords, picked

LONGEST_KEY = 200


class Words(Seeded):
    attacker: str | None = field(None, "Who attacks.")
    target: str | None = field(None, "Who is attacked.")
    who: str | None = field(None, "A combatant's name.")
    by: str | None = field(None, "Who does it.")
    name: str | None = field(None, "What to call it.", common=True)
    time: str | None = field(None, "How long: 5 turns, 10m, 2h 30m.", common=True, example="10m")
    hidden: bool = field(False, "Keep it off the players' screens.")
    key: str | None = field(None, "Any text. A request sent again with the same key applies once.")


class Opening(Fields):
    name: str | None = field(None, "What to call the fight.", common=True, example="ambush")
    game: str | None = field(None, "The game, if the roster does not say.")


NEEDED = ("attacker", "target", "who", "name", "time")
START = Shape(
    "Start a fight, empty or from a `roster`: the text of a TOML roster, or the same as an object.",
    options=specs(Opening) | picked(Words, "seed key"),
    tables=("rules",),
)


@lru_cache(32)
def queries(game: Game) -> dict[str, Shape]:
    pair = picked(Words, "attacker target")
    return {
        "status": Shape("Everyone at a glance, or one combatant.", options=picked(Words, "who")),
        "log": Shape("What has happened.", options=specs(Recent)),
        "odds": Shape(
            "The odds of an attack as things stand.", game.fields, pair | specs(Series), DICE, True
        ),
        "forecast": Shape("Simulate the rest of the fight.", game.fields, specs(Outlook)),
    }


@lru_cache(32)
def actions(game: Game) -> dict[str, Shape]:
    def words(names: str = "") -> dict[str, Any]:
        return picked(Words, f"{names} key")

    care = {
        name: Shape(each.help, specs(each.fields), words("who by hidden seed"), DICE)
        for name, each in game.care.items()
    }
    return care | {
        "attack": Shape(
            "One attacks another. Fields hold for this attack only.",
            game.fields,
            words("attacker target hidden seed"),
            DICE,
            blanks=True,
        ),
        "next": Shape("End the turn, and run every clock.", {}, words("seed"), DICE),
        "wait": Shape("Let time pass.", {}, words("time seed")),
        "add": Shape("Add a combatant.", game.fields, words("name") | specs(Joining)),
        "remove": Shape("Take a combatant out of the fight.", {}, words("who")),
        "set": Shape(
            "Override fields. An empty value removes one.",
            game.fields,
            words("who hidden") | picked(Joining, "side"),
            blanks=True,
        ),
        "rule": Shape("Change switches from here on.", {}, words(), ("rules",)),
        "gear": Shape("Take in today's gear.", {}, words()),
        "undo": Shape("Take back the last action.", {}, words()),
        "redo": Shape("Bring back what was undone.", {}, words()),
        "use": Shape(
            "Make this the current fight, for the players' screens and the command line.", {}, words()
        ),
    }


def command_keywords(command: str, shape: Shape, values: Values) -> Values:
    given = keywords(shape, values, command)
    mine = [name for name in shape.options if name in specs(Words) and name in given]
    words = checked(Words, {name: value for name in mine if (value := given.pop(name)) != ""})
    if len(words.key or "") > LONGEST_KEY:
        raise InputError("key", f"is longer than {LONGEST_KEY} characters.")
    given |= words.model_dump(exclude_unset=True)
    for name in NEEDED if command not in ("status", "start") else ():
        if name in shape.options and name not in given:
            raise InputError(name, f"is needed. {shape.options[name].help}")
    return given
