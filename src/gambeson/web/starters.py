"""Questions for the pages to open on, found by trying a game's own example."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import gambeson
from gambeson.errors import GambesonError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import Spec, specs
from gambeson.web.forms import text_of
from gambeson.web.reading import Values

_SPAN, _SEEDS = 8, 20


def example_of(rule_set: RuleSet) -> Values:
    return {name: text_of(value) for name, value in rule_set.base.example.items()}


def _axis(spec: Spec, example: Any) -> str | None:
    """Every item or choice, or a few whole numbers around the example's."""
    if spec.kind in ("int", "number") or str(example).isdigit():
        middle = int(float(example or 0))
        step = 1 + middle // 12
        low = int(max(spec.low or 0, middle - step * _SPAN // 2))
        high = int(min(low + step * _SPAN, 10**6 if spec.high is None else spec.high))
        return f"{spec.name}={low}..{high}" + (f"..{step}" if step > 1 else "")
    return spec.name if spec.choices or spec.traits.gear else None


def _fixed(rule_set: RuleSet, vary: list[str]) -> Values:
    """The example without what is varied. Another weapon would not take the example's ammunition either."""
    game, varied = rule_set.base, [each.partition("=")[0] for each in vary]
    return {
        name: value
        for name, value in example_of(rule_set).items()
        if name not in varied
        and not ("weapon" in varied and name in specs(game.attack) and game.fields[name].traits.gear)
    }


def _values(rule_set: RuleSet, vary: list[str], **more: Any) -> list[float | None]:
    try:
        return [
            cell.value
            for cell in gambeson.compare(rule_set, vary=vary, **_fixed(rule_set, vary), **more).cells
        ]
    except GambesonError:
        return []


@lru_cache(16)
def telling_seed(rule_set: RuleSet) -> int:
    """Dice with which the example gets through, since a miss explains little."""
    with suppress(GambesonError):
        for seed in range(1, _SEEDS):
            if gambeson.hit(rule_set, seed=seed, **example_of(rule_set)).result.damage:
                return seed
    return 1


def _rivals(rule_set: RuleSet) -> Iterator[tuple[str, Any]]:
    for name, spec in specs(rule_set.base.switches).items():
        others = spec.choices or ((True, False) if spec.kind == "flag" else ())
        yield from ((name, each) for each in others if each != spec.default)


@lru_cache(16)
def starters(rule_set: RuleSet) -> dict[str, Values]:
    """By title, a question of each kind that the example gives a telling answer to."""
    game, example = rule_set.base, example_of(rule_set)
    axes = [
        axis
        for name, spec in game.fields.items()
        if (spec.traits.common or name in example) and (axis := _axis(spec, example.get(name)))
    ]
    variety = {axis: len(set(_values(rule_set, [axis])) - {None}) for axis in axes}
    axes = sorted((axis for axis in axes if variety[axis] > 1), key=lambda axis: -variety[axis])
    numbers = [axis for axis in axes if "=" in axis]
    named = [axis for axis in axes if "=" not in axis]
    geared = [axis for axis in named if game.fields[axis].traits.gear]

    def study(vary: list[str]) -> Values:
        return {"vary": vary, **_fixed(rule_set, vary)}

    found = {}
    if axes:
        found["Ranking"] = study([min(geared, key=lambda axis: variety[axis]) if geared else axes[0]])
    if axes[1:]:
        found["Heat map"] = study([*dict.fromkeys([*numbers, *geared[::-1], *axes])][:2])
    for axis in [*numbers[::-1], *named]:
        for name, value in _rivals(rule_set):
            values = _values(rule_set, [axis], versus={name: value})
            if any(
                None not in pair and pair[0] != pair[1]
                for pair in zip(values[::2], values[1::2], strict=True)
            ):
                return found | {"Two rule sets": study([axis]) | {f"versus.{name}": text_of(value)}}
    return found
