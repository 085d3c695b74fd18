"""What may be asked of a fight, and what each request may hold."""

from collections.abc import Mapping
from functools import lru_cache

from gambeson.errors import InputError
from gambeson.inputs.conditions import Lasting
from gambeson.inputs.weapons import WEAPONS
from gambeson.model.fields import Fields, Spec, checked, field, specs
from gambeson.model.game import Game
from gambeson.names import quoted
from gambeson.questions.hit import Seeded
from gambeson.questions.odds import Series
from gambeson.table.forecast import Outlook
from gambeson.table.roster import Joining
from gambeson.table.viewing import Recent
from gambeson.web.reading import DICE, Shape, Values, keywords, picked

LONGEST_KEY = 200


class Words(Seeded):
    attacker: str | None = field(None, "Who attacks.")
    target: str | None = field(None, "Who is attacked.")
    who: str | None = field(None, "A combatant's name.")
    defended_by: str | None = field(None, "Who joins in the target's defence.")
    by: str | None = field(None, "Who does it.")
    using: str | None = field(None, "Which of its named weapons; the one in hand unless told.")
    name: str | None = field(None, "What to call it.", common=True)
    like: str | None = field(None, "A character, sample or ship of the library to start from.")
    side: str | None = field(None, "Everyone on this side.")
    from_fight: str | None = field(None, "A fight whose combatants come along, as they stand.")
    game: str | None = field(None, "The game, if the roster does not say.")
    time: str | None = field(None, "How long: 5 turns, 10m, 2h 30m.", common=True, example="10m")
    as_new: bool = field(False, "Without their wounds and wear, and with full clips.")
    hidden: bool = field(False, "Keep it off the players' screens.")
    key: str | None = field(None, "Any text. A request sent again with the same key applies once.")


class BlockWords(Fields):
    using: str | None = field(None, "The weapon in hand.")
    notes: str | None = field(None, "Anything else worth knowing.")


START = Shape(
    "Start a fight: empty, from a `roster` (TOML text, an object, or a list of them), or from another fight."
    " `attached` holds the text of each file that a roster names, by the file's name.",
    options=picked(Words, "name game from_fight side seed key"),
    tables=("rules", *DICE),
)
RESTORE = Shape("Bring back a deleted fight.", options=picked(Words, "key"))
ROLLING = ("attack", "harm", "done", "next", "initiative", "wait", "add")  # and every kind of care

# The words that may name several combatants: as text, a list, or an object that gives each its own fields.
_SEVERAL = {
    "attacker": ("attack",),
    "target": ("attack", "retarget"),
    "defended_by": ("attack", "odds", "rank"),
    "who": ("harm", "condition", "clear", "initiative", "remove", "reveal", "export", "save"),
}
_NEEDED = ("attacker", "target", "who", "time", "text")
_ANYONE = ("status", "initiative", "export", "save")  # these do without a `who`


def takes_several(command: str, name: str) -> bool:
    return command in _SEVERAL.get(name, ())


def _pair(game: Game) -> dict[str, Spec]:
    return picked(Words, "attacker target using" + " defended_by" * bool(game.combat.escort))


@lru_cache(32)
def queries(game: Game) -> dict[str, Shape]:
    series = _pair(game) | specs(Series)
    return {
        "status": Shape("Everyone at a glance, or one combatant.", options=picked(Words, "who")),
        "order": Shape("Who acts now, and who follows."),
        "log": Shape("What has happened.", options=specs(Recent)),
        "odds": Shape("The odds of an attack as things stand.", game.fields, series, DICE, True),
        "rank": Shape("The attacker's weapons and rounds, the best first.", game.fields, series, (), True),
        "forecast": Shape("Simulate the rest of the fight.", game.fields, specs(Outlook), ("vary",)),
        "export": Shape("A roster with all harm and wear.", options=picked(Words, "who side")),
    }


@lru_cache(32)
def actions(game: Game) -> dict[str, Shape]:
    def words(names: str = "") -> dict[str, Spec]:
        return picked(Words, f"{names} key")

    rules = {
        name: Shape(each.help, specs(each.fields), words("who by using hidden seed"), DICE)
        for name, each in game.care.items()
    }
    if harm := game.combat.harm:
        rules["harm"] = Shape(harm.help, specs(harm.fields), words("who hidden seed"), DICE)
    block = game.fields | specs(BlockWords)
    return rules | {
        "attack": Shape(
            "One or several attack. Fields hold for this attack only.",
            game.fields,
            _pair(game) | words("hidden seed"),
            DICE,
            blanks=True,
        ),
        "retarget": Shape(
            "Turn the last attack on another target, with its dice.", {}, words("target"), DICE
        ),
        "condition": Shape("Note a condition.", picked(Lasting, "text lasts"), words("who hidden")),
        "clear": Shape("End a condition.", picked(Lasting, "text"), words("who")),
        "done": Shape("Pass to the next in the order of play.", {}, words("seed"), DICE),
        "next": Shape("End the turn, and run every clock.", {}, words("seed"), DICE),
        "initiative": Shape("Roll or type initiative again.", {}, words("who seed"), DICE),
        "wait": Shape("Let time pass.", {}, words("time seed"), DICE),
        "add": Shape(
            "Add a combatant, or a `roster` as when a fight starts.",
            block | specs(Joining),
            words("name like seed hidden"),
            (*DICE, WEAPONS),
        ),
        "remove": Shape("Take combatants out of the fight.", {}, words("who")),
        "reveal": Shape("Put hidden combatants on the players' screens.", {}, words("who")),
        "set": Shape(
            "Override fields. An empty value removes one.",
            block | picked(Joining, "side"),
            words("who name hidden"),
            (WEAPONS,),
            blanks=True,
        ),
        "rule": Shape("Change switches from here on.", {}, words(), ("rules",)),
        "gear": Shape("Take in today's gear.", {}, words()),
        "undo": Shape("Take back the last action.", {}, words()),
        "redo": Shape("Bring back what was undone.", {}, words()),
    }


# These leave what has happened in the fight as it is.
KEEPING = {
    name: Shape(help, options=picked(Words, f"{words} key"))
    for name, (help, words) in {
        "use": ("Put this fight on the players' screens, and make it the current one.", ""),
        "conceal": ("Show nothing on the players' screens.", ""),
        "save": ("Put combatants in the library.", "who side as_new name"),
        "rename": ("Rename the fight.", "name"),
        "copy": ("Copy the fight, with its history.", "name"),
        "delete": ("Delete the fight. It can be restored.", ""),
    }.items()
}


def _weapon_fields(values: Values) -> Values:
    """Take out `weapons.smg.ammo` and the like, in which an empty value counts."""
    found = {name: values.pop(name) for name in list(values) if name.startswith(f"{WEAPONS}.")}
    weapons = values.pop(WEAPONS, None) or {}
    if not isinstance(weapons, Mapping):
        raise InputError(WEAPONS, "give each field by name, as weapons.NAME.FIELD=VALUE.")
    for name, given in weapons.items():
        fields = given if isinstance(given, Mapping) else {"weapon": given}
        found |= {f"{WEAPONS}.{name}.{each}": value for each, value in fields.items()}
    return found


def _names(field: str, given: object) -> object:
    if isinstance(given, dict) and not all(isinstance(own, dict) for own in given.values()):
        raise InputError(field, f"needs an object of fields for each name, not {quoted(given)}.")
    return given


def command_keywords(command: str, shape: Shape, values: Values) -> Values:
    values = dict(values)
    whole = _weapon_fields(values) if WEAPONS in shape.tables else {}
    for name in list(values):
        if name in shape.options and takes_several(command, name) and isinstance(values[name], list | dict):
            whole[name] = _names(name, values.pop(name))
    given = keywords(shape, values, command)
    mine = [name for name in given if name in shape.options and shape.options[name] is specs(Words).get(name)]
    words = checked(Words, {name: value for name in mine if (value := given.pop(name)) != ""})
    if len(words.key or "") > LONGEST_KEY:
        raise InputError("key", f"is longer than {LONGEST_KEY} characters.")
    given |= words.model_dump(exclude_unset=True) | whole
    known = {**shape.options, **(shape.fields if command in ("condition", "clear") else {})}
    for name in ("name",) if command == "rename" else () if command in _ANYONE else _NEEDED:
        if name in known and name not in given:
            raise InputError(name, f"is needed. {known[name].help}")
    return given
