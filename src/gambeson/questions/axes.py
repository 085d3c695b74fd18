"""What a study varies: fields, switches and rolls, each with its values."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, Literal

from gambeson.errors import InputError, LimitError
from gambeson.inputs.blocks import BlockSource, as_attacker, read_block
from gambeson.inputs.question import gather
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import USING, WEAPONS, Block, weapon_in_use
from gambeson.model.fields import Spec, Traits, specs, spelled
from gambeson.model.gear import Item
from gambeson.model.wording import advice, control, value_text
from gambeson.names import OPTION, choose, option_name, plain_dashes, quoted, squash
from gambeson.questions.odds import Series

MOST_CELLS = 250_000

Vary = Mapping[str, object] | Iterable[str] | str
Part = Literal["attack", "target", "rule", "roll", "series", "versus", "block", "count", "terms"]

_SPAN = re.compile(r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})(?:\s*\.\.\s*(\d{1,9}))?", re.ASCII)
_WHOLE = re.compile(r"[+-]?\d{1,9}", re.ASCII)
_NUMBER = re.compile(r"[+-]?(\d{1,9}\.?\d{0,9}|\.\d{1,9})", re.ASCII)
_ROLL = Spec("roll", "", "int", None, False, (), None, None, Traits())


@dataclass(frozen=True, eq=False)
class Axis:
    name: str  # as in `at`: `ammo`, `rule.wear`, `guard.count`
    part: Part
    values: list[Any]
    gear: str | None = None
    listed: bool = True  # false for "every one that fits"
    chosen: bool = False  # whether an attacker picks among its values
    opposing: bool = False  # whether it belongs to the side that wants the opposite of the measure
    stand_for: Mapping[str, dict[str, Any]] | None = None  # for each weapon: the attack fields with it

    @property
    def owner(self) -> str:
        """Whose field it is in a fight: `guard`, for `guard.count`."""
        return self.name.rpartition(".")[0] if self.part in ("block", "count") else ""

    @property
    def key(self) -> str:
        key = self.name.rpartition(".")[2]
        return key.removeprefix(OPTION) if self.part in ("series", "terms") else key

    @cached_property
    def numbers(self) -> list[float] | None:
        """The values as numbers, if there are several and all are numbers."""
        if len(self.values) < 2 or not all(
            type(v) in (int, float) or _NUMBER.fullmatch(str(v)) for v in self.values
        ):
            return None
        return [value if type(value) is int else float(value) for value in self.values]

    def item(self, rule_set: RuleSet, value: object) -> Item | None:
        return rule_set.gear.get(self.gear, value) if self.gear and isinstance(value, str) else None


Finder = Callable[[str], tuple[str, Part, Spec]]  # a typed name -> its proper name, and what it is


def read_axes(rule_set: RuleSet, vary: Vary, find: Finder | None = None) -> list[Axis]:
    """A mapping of names to values, or texts like `body=1..10`. A name given twice extends its axis."""
    if isinstance(vary, Mapping):
        given = list(vary.items())
    elif isinstance(vary, Iterable):
        given = [str(each).partition("=")[::2] for each in ([vary] if isinstance(vary, str) else vary)]
    else:
        given = []
    if not given:
        how = advice(
            "name a field, as in ammo, or give values, as in body=1..10.", "pick something to compare."
        )
        raise InputError("vary", f"is needed: {how}")
    find = find or partial(_attack_field, rule_set)
    found = [
        (find_switch(rule_set, name) or find(name), values)
        for name, values in ((str(n).strip(), v) for n, v in given)
    ]
    times = Counter(name for (name, _, _), _ in found)
    axes: dict[str, Axis] = {}
    for (name, part, spec), values in found:
        axis = _axis(rule_set, name, part, spec, values, repeated=times[name] > 1)
        before = axes[name].values if name in axes else []
        axes[name] = replace(
            axis, values=list({repr(value): value for value in before + axis.values}.values())
        )
    return list(axes.values())


def read_attack_axes(rule_set: RuleSet, vary: Vary, attacker: BlockSource | None) -> list[Axis]:
    """As `read_axes`, and `using` goes through the attacker's named weapons."""
    block: Block = {}

    def find(name: str) -> tuple[str, Part, Spec]:
        if squash(name) != USING:
            return _attack_field(rule_set, name)
        block.update({} if attacker is None else read_block(rule_set, attacker, "attacker").block)
        if WEAPONS not in block:
            raise InputError("vary", "using needs an attacker with named weapons.")
        return (
            USING,
            "attack",
            Spec(USING, "", "choice", None, False, tuple(block[WEAPONS]), None, None, Traits()),
        )

    def armed(axis: Axis) -> Axis:
        weapons = {
            str(weapon_in_use(block, each)): as_attacker(rule_set.base, block, each) for each in axis.values
        }
        return replace(axis, values=[*weapons], chosen=True, stand_for=weapons)

    return [armed(axis) if axis.name == USING else axis for axis in read_axes(rule_set, vary, find)]


def in_hand(rule_set: RuleSet, axis: Axis, attacker: BlockSource | None, using: object) -> Axis:
    """Each varied weapon is held as if it were typed: only one of the attacker's own has their rounds."""
    if axis.name != "weapon" or attacker is None:
        return axis
    block = read_block(rule_set, attacker, "attacker").block
    if WEAPONS not in block:
        return axis
    held = {each: gather(rule_set, {"weapon": each, USING: using}, block) for each in axis.values}
    return replace(axis, stand_for=held)


def find_switch(rule_set: RuleSet, name: str) -> tuple[str, Part, Spec] | None:
    game, (prefix, _, rest) = rule_set.game, name.partition(".")
    if squash(prefix) not in ("rule", "rules") or not rest:
        return None
    (key,) = spelled({rest: 0}, specs(game.switches), f"a switch of {game.called}", "rule.")
    return f"rule.{key}", "rule", specs(game.switches)[key]


def _attack_field(rule_set: RuleSet, name: str) -> tuple[str, Part, Spec]:
    game, (prefix, _, rest) = rule_set.game, name.partition(".")
    if squash(prefix) in ("roll", "rolls") and rest:
        roll = choose("vary", rest, game.rolls, "a roll in this game") if game.rolls else rest
        return f"roll.{roll}", "roll", _ROLL
    timing = {option_name(game.fields, key): specs(Series)[key] for key in ("attacks", "per_turn")}
    known = game.fields | timing | {f"rule.{key}": spec for key, spec in specs(game.switches).items()}
    (name,) = spelled({name: 0}, known, f"a field of {game.called}")
    return (
        name,
        "series" if name in timing else "attack" if name in specs(game.attack) else "target",
        known[name],
    )


def _axis(rule_set: RuleSet, name: str, part: Part, spec: Spec, values: object, repeated: bool) -> Axis:
    traits = spec.traits
    chosen = (
        part in ("attack", "block")
        and name.rpartition(".")[2] in specs(rule_set.game.attack)
        and (traits.chosen or name == "weapon" or bool(traits.gear and not traits.borrows))
    )
    if values is None or values is True or values is ... or (isinstance(values, str) and not values.strip()):
        return Axis(name, part, _every(rule_set, name, spec), traits.gear, False, chosen, part == "target")
    if isinstance(values, str):
        # A value that has commas of its own, such as a volley, gets a `vary` to itself or ends at a semicolon.
        mark = "," if not traits.commas else None if repeated else ";" if ";" in values else ","
        # A comma inside braces is part of a roll, as in {1d8, 1d6}kh1.
        texts = filter(None, map(str.strip, re.split(rf"{mark}(?![^{{]*}})", values) if mark else [values]))
        values = (value for text in texts for value in _spread(name, text, spec.kind in ("int", "number")))
    return Axis(name, part, _listed(name, values), traits.gear, True, chosen, part == "target")


def _every(rule_set: RuleSet, name: str, spec: Spec) -> list[Any]:
    if spec.traits.gear and (items := rule_set.gear.compared(spec.traits.gear)):
        return items
    if spec.choices or spec.kind == "flag":
        return list(spec.choices) or [False, True]
    example = advice(f"{name}=") + value_text(spec.traits.example or "1..10")
    raise InputError("vary", f"{control(name)} needs values, as in {example}.")


def _listed(name: str, values: object) -> list[Any]:
    if not isinstance(values, Iterable) or isinstance(values, Mapping):
        return [values]
    # NumPy's numbers become Python's.
    listed = [each.item() if hasattr(each, "item") else each for each in islice(values, MOST_CELLS + 1)]
    if not listed:
        raise InputError("vary", f"{control(name)} has no values.")
    if len(listed) > MOST_CELLS:
        raise LimitError("vary", f"{control(name)} has more values than the limit of {MOST_CELLS:,} cells.")
    return listed


def _spread(name: str, text: str, numbers: bool) -> Iterable[Any]:
    """`3`, `1..10`, or `0..30..6` in steps of six."""
    tidy = plain_dashes(text)
    if span := _SPAN.fullmatch(tidy):
        low, high, step = int(span[1]), int(span[2]), int(span[3] or 1)
        if high < low or not step:
            raise InputError(
                "vary",
                f"{advice(f'{name}=')}{quoted(text)} is empty. Count upwards, as in 1..10 or 0..30..6.",
            )
        return range(low, high + 1, step)
    return [int(tidy) if numbers and _WHOLE.fullmatch(tidy) else text]
