"""The settings that an answer rests on, in the words that close its verdict."""

from collections.abc import Collection, Mapping

from gambeson.inputs.blocks import BlockSource, read_block
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.wording_file import read_wording
from gambeson.model.answers import Record
from gambeson.model.fields import Spec, defaults_of, specs
from gambeson.model.game import Game
from gambeson.model.wording import joined, listed, switches_text, value_text
from gambeson.names import OPTION, option_name

_UNSAID = ("rules", "attacks", "per_turn", "a", "b")


def _worth_saying(spec: Spec, value: object) -> bool:
    """Every number that was filled in, but not the flags and choices that only say "nothing special"."""
    if spec.kind in ("flag", "choice"):
        return value != spec.default or (spec.traits.common and value is not False)
    return bool(value) or spec.traits.common


def notable_defaults(
    game: Game, defaults: Mapping[str, object], question: Mapping[str, object]
) -> dict[str, object]:
    """The figures of a design that the `question` names, such as a ship's hull, are its own and no defaults."""
    known = game.fields
    kinds = [
        spec.traits.gear
        for name, spec in specs(game.target).items()
        if spec.traits.file and question.get(name)
    ]
    own = {name for kind in kinds if kind for name in specs(game.gear[kind])}
    return {
        name: value
        for name, value in defaults.items()
        if name not in own
        and (
            _worth_saying(known[name], value)
            if name in known
            else value and name.removeprefix(OPTION) not in _UNSAID
        )
    }


def fields_in_force(
    rule_set: RuleSet,
    question: Record,
    defaults: Record,
    attacker: BlockSource | None,
    target: BlockSource | None,
    typed: Collection[str],
    varied: Collection[str],
) -> list[str]:
    """Who attacks whom with what, then the situation and the study's own options."""
    game, situation = rule_set.base, read_wording(rule_set.base).get("situation", ())
    unsaid = {"rules", *(option_name(game.fields, name) for name in ("measure", "level", "seed"))}
    said = question.keys() - defaults.keys() - unsaid
    # A choice left at its default only says "nothing special".
    said |= {
        name
        for name, value in notable_defaults(game, defaults, question).items()
        if not (spec := game.fields.get(name)) or spec.kind != "choice" or value != spec.default
    }
    values = {
        name: (defaults | question)[name] for name in (*game.fields, *question, *defaults) if name in said
    }
    for kind in ("rolls", "faces"):
        dice = values.pop(kind, {})
        values |= {f"{name} rolled": each for name, each in dice.items()} if isinstance(dice, Mapping) else {}

    def side(role: str, nobody: str, source: BlockSource | None, known: Mapping[str, Spec]) -> str:
        own = {name: values.pop(name) for name in known if name in values and name not in situation}
        replaced = any(known[n].traits.file for n in varied if n in known)  # as when each ship is tried
        name = role if source is None or replaced else read_block(rule_set, source, role).name
        if name != role:  # a name stands for the lesser figures
            own = {
                n: v for n, v in own.items() if n in typed or (known[n].traits.common and n not in defaults)
            }
        things = [_thing(rule_set, known[n], value) for n, value in own.items()]
        who = nobody if name == role else value_text(name)
        things = [each for each in things if each != who]
        return f"{who} with {joined(things, len(things))}" if things else who

    sides = (
        side("attacker", "an attacker", attacker, specs(game.attack)),
        side("target", "a target", target, specs(game.target)),
    )
    told = [
        each for each in (sides[0], f"against {sides[1]}") if each not in ("an attacker", "against a target")
    ]
    return [" ".join(told), listed(values)]


def _thing(rule_set: RuleSet, spec: Spec, value: object) -> str:
    """An item goes by its name alone."""
    item = spec.traits.gear and isinstance(value, str) and rule_set.gear.get(spec.traits.gear, value)
    return item.title or value_text(item.name) if item else listed({spec.name: value})


def settings(game: Game, switches: Mapping[str, object], assumed: bool, *clauses: str) -> str:
    """`(Full Thrust; range 10; screens=none; some figures assumed)`. Only changed switches are named."""
    usual = defaults_of(game.switches)
    changed = {name: value for name, value in switches.items() if value != usual.get(name)}
    parts = [game.title, *clauses, switches_text(changed), "some figures assumed" if assumed else ""]
    return f"({'; '.join(filter(None, parts))})"
