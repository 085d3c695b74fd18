"""The settings that an answer rests on, in the words that close its verdict."""

from collections.abc import Mapping

from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Record
from gambeson.model.fields import Spec, defaults_of
from gambeson.model.game import Game
from gambeson.model.wording import listed, switches_text
from gambeson.names import OPTION, option_name

_UNSAID = ("rules", "attacks", "per_turn", "a", "b")


def _worth_saying(spec: Spec, value: object) -> bool:
    """Every number that was filled in, but not the flags and choices that only say "nothing special"."""
    if spec.kind in ("flag", "choice"):
        return value != spec.default or (spec.traits.common and value is not False)
    return bool(value) or spec.traits.common


def notable_defaults(game: Game, defaults: Mapping[str, object]) -> dict[str, object]:
    known = game.fields
    return {
        name: value
        for name, value in defaults.items()
        if (
            _worth_saying(known[name], value)
            if name in known
            else value and name.removeprefix(OPTION) not in _UNSAID
        )
    }


def fields_in_force(rule_set: RuleSet, question: Record, defaults: Record) -> str:
    """What was typed, then what was filled in."""
    game = rule_set.base
    unsaid = {"rules", *(option_name(game.fields, name) for name in ("measure", "level", "seed"))}
    given = {
        name: question[name]
        for name in (*game.fields, *question)
        if name in question and name not in defaults and name not in unsaid
    }
    for kind in ("rolls", "faces"):
        dice = given.pop(kind, {})
        given |= (
            {f"{name} rolled": value for name, value in dice.items()} if isinstance(dice, Mapping) else {}
        )
    given |= notable_defaults(game, defaults)
    for name, value in given.items():
        gear = game.fields[name].traits.gear if name in game.fields else None
        if gear and isinstance(value, str) and (item := rule_set.gear.get(gear, value)):
            given[name] = item.title or value
    return listed(given)


def settings(game: Game, switches: Mapping[str, object], assumed: bool, *clauses: str) -> str:
    """`(Full Thrust; range 10; screens=none; some figures assumed)`. Only changed switches are named."""
    usual = defaults_of(game.switches)
    changed = {name: value for name, value in switches.items() if value != usual.get(name)}
    parts = [game.title, *clauses, switches_text(changed), "some figures assumed" if assumed else ""]
    return f"({'; '.join(filter(None, parts))})"
