"""Changing the stat blocks of a duel or a forecast for one question."""

from collections.abc import Mapping, Sequence

from gambeson.errors import InputError
from gambeson.inputs.blocks import can_attack, tidy_block
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import USING, WEAPONS, Block, written
from gambeson.model.fields import Fields, Spec, field, specs, spelled
from gambeson.names import meant, option_name, quoted
from gambeson.questions.axes import Part


class Extras(Fields):
    """What can be varied besides the game's own fields."""

    using: str | None = field(None, "The weapon to attack with.", example="pistol,sword")
    count: int | None = field(None, "How many there are.", 0, 200, example="1..8")


def owned_field(rule_set: RuleSet, owner: str, name: str) -> tuple[str, Part, Spec]:
    """An axis over one field of `owner`'s stat block, or of everyone's."""
    fields = rule_set.game.fields
    known = fields | {option_name(fields, key): spec for key, spec in specs(Extras).items()}
    (key,) = spelled({name: 0}, known, f"a field of {rule_set.base.called}", owner and f"{owner}.")
    return (
        f"{owner}.{key}".lstrip("."),
        "count" if key == option_name(fields, "count") else "block",
        known[key],
    )


def changed_block(rule_set: RuleSet, block: Block, changes: Mapping[str, object]) -> Block:
    """A field goes to the weapon in hand if that has its own. The terms of an attack pass over one who is unarmed."""
    game, tidy = rule_set.base, tidy_block(rule_set, changes)
    if not can_attack(game, block) and not tidy.keys() & {"weapon", WEAPONS, *game.file_fields}:
        terms = {name for name, spec in specs(game.attack).items() if not spec.traits.personal}
        tidy = {name: value for name, value in tidy.items() if name not in terms - {*specs(game.target)}}
    block = block | {name: tidy.pop(name) for name in (WEAPONS, USING) if name in tidy}
    return written(rule_set.base, block, tidy)


def chosen_weapons(using: object, blocks: Sequence[tuple[Sequence[str], Block]]) -> list[Block]:
    """`smg` is for all who have one, and `a=smg,b=sword` says whose. Each block comes with its names."""
    entries = [f"{who}={name}" for who, name in using.items()] if isinstance(using, Mapping) else using
    texts = entries if isinstance(entries, list | tuple) else str(entries or "").split(",")
    chosen: dict[int, str] = {}
    for who, _, name in (str(text).strip().rpartition("=") for text in texts if str(text).strip()):
        found = {
            number: weapon
            for number, (names, block) in enumerate(blocks)
            if (not who or meant(who, names)) and (weapon := meant(name, block.get(WEAPONS, ())))
        }
        if not found:
            carried = ", ".join(
                f"{names[0]}={each}" for names, block in blocks for each in block.get(WEAPONS, ())
            )
            hint = f"Choose from {carried[:300]}." if carried else "Nobody here has named weapons."
            raise InputError(
                USING,
                f"{quoted(who) if who else 'nobody'} has {'no' if who else 'a'} weapon called {quoted(name)}. {hint}",
            )
        if twice := found.keys() & chosen.keys():
            raise InputError(
                USING, f"names two weapons of {blocks[min(twice)][0][0]}. Say whose, as in NAME={name}."
            )
        chosen |= found
    return [block | {USING: chosen[n]} if n in chosen else block for n, (_, block) in enumerate(blocks)]
