"""Questions for the pages to open on, found by trying a game's most ordinary attack."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import gambeson
from gambeson.errors import GambesonError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import Spec, specs
from gambeson.web.forms import Form, block_fields, text_of
from gambeson.web.reading import Values
from gambeson.web.sides import side
from gambeson.web.wording import wording_of

_SPAN = 8


def example_of(rule_set: RuleSet) -> Values:
    """An ordinary attack, given in figures."""
    return _texts(rule_set.base.example)


def ordinary(rule_set: RuleSet) -> Values:
    """The game's most ordinary attack."""
    return _texts(wording_of(rule_set.base).ordinary) or example_of(rule_set)


def ordinary_duel(rule_set: RuleSet) -> Values:
    words = wording_of(rule_set.base)
    return _texts(words.duel) or {
        name if name in words.situation else f"{side}.{name}": value
        for side in "ab"
        for name, value in example_of(rule_set).items()
        if name in block_fields(rule_set.base)
    }


def ordinary_work(rule_set: RuleSet, tool: str) -> Values:
    """Only what a tool cannot do without is filled in, so that nothing overrides what is then picked."""
    known, example = specs(rule_set.base.tools[tool].fields), example_of(rule_set)
    needed = {
        name: spec.traits.example or example.get(name, "") for name, spec in known.items() if spec.required
    }
    return _texts(wording_of(rule_set.base).openings.get(tool, {})) or needed


def _texts(question: Mapping[str, object]) -> Values:
    return {name: text_of(value) for name, value in question.items()}


def span_of(spec: Spec, example: object) -> str:
    """A few whole numbers around an example. With none, they run up from nothing, past the field's own."""
    if example is None and spec.low == 0 and spec.traits.example.isdecimal():
        step = max(1, 2 * int(spec.traits.example) // _SPAN)
        return f"0..{int(min(step * _SPAN, spec.high or 10**6))}..{step}"
    middle = int(str(example)) if str(example).isdecimal() and len(str(example)) < 9 else 0
    step = 1 + middle // 12
    low = int(max(spec.low or 0, min(0, middle), middle - step * _SPAN // 2))
    high = int(min(low + step * _SPAN, 10**6 if spec.high is None else spec.high))
    return f"{low}..{high}" + (f"..{step}" if step > 1 else "")


def _axis(spec: Spec, example: object) -> str | None:
    if spec.kind in ("int", "number") or str(example).isdigit():
        return f"{spec.name}={span_of(spec, example)}"
    return spec.name if spec.choices or (spec.traits.gear and not spec.traits.file) else None


def _fixed(rule_set: RuleSet, vary: list[str]) -> Values:
    """The ordinary attack without what is varied. Another weapon would not take its ammunition either."""
    game, varied = rule_set.base, [each.partition("=")[0] for each in vary]
    return {
        name: value
        for name, value in ordinary(rule_set).items()
        if name not in varied
        and not ("weapon" in varied and name in specs(game.attack) and game.fields[name].traits.gear)
    }


def _values(rule_set: RuleSet, vary: list[str], **more: Any) -> list[float | None]:
    try:
        return [
            cell.value
            for cell in gambeson.compare(rule_set, option_vary=vary, **_fixed(rule_set, vary), **more).cells
        ]
    except GambesonError:
        return []


def _playable(rule_set: RuleSet, axis: str) -> str:
    """A span of numbers, less those at either end that the rules refuse."""
    name, _, span = axis.partition("=")
    if not span:
        return axis
    low, high, step, *_ = map(int, f"{span}..1".split(".."))
    cells = zip(range(low, high + 1, step), _values(rule_set, [axis]), strict=False)
    good = [number for number, value in cells if value is not None]
    return f"{name}={good[0]}..{good[-1]}" + (f"..{step}" if step > 1 else "") if good else axis


def _rivals(rule_set: RuleSet) -> Iterator[tuple[str, Any]]:
    for name, spec in specs(rule_set.base.switches).items():
        others = spec.choices or ((True, False) if spec.kind == "flag" else ())
        yield from ((name, each) for each in others if each != spec.default)


def _differs(rule_set: RuleSet, axis: str, **more: Any) -> bool:
    values = _values(rule_set, [axis], **more)
    return any(
        None not in pair and pair[0] != pair[1] for pair in zip(values[::2], values[1::2], strict=True)
    )


@lru_cache(16)
def starters(rule_set: RuleSet) -> dict[str, Values]:
    """By title, a question of each kind that the ordinary attack gives a telling answer to."""
    game, form = rule_set.base, Form(rule_set, ordinary(rule_set))
    example = side(form, "attacker", "attacker").own | side(form, "target", "target").own | ordinary(rule_set)
    axes = [
        axis
        for name, spec in game.fields.items()
        if (spec.traits.common or name in game.example) and (axis := _axis(spec, example.get(name)))
    ]
    axes = [_playable(rule_set, axis) for axis in axes]
    variety = {axis: len(set(_values(rule_set, [axis])) - {None}) for axis in axes}
    axes = sorted((axis for axis in axes if variety[axis] > 1), key=lambda axis: -variety[axis])
    numbers = [axis for axis in axes if "=" in axis]
    named = [axis for axis in axes if "=" not in axis]
    geared = [axis for axis in named if game.fields[axis].traits.gear]
    chosen = [axis for axis in geared if axis in specs(game.attack)]  # the most harm is the best of these

    def study(vary: list[str]) -> Values:
        return {wording_of(game).option("vary"): vary, **_fixed(rule_set, vary)}

    found = {}
    if axes:
        first = min(chosen or geared, key=variety.__getitem__) if geared else axes[0]
        found["Ranking"] = study([first])
        # What is fired against what stops it, where the game has such a pair.
        stopping = [axis for axis in [*geared, *numbers] if axis.partition("=")[0] in specs(game.target)]
        if others := [axis for axis in [*stopping, *axes] if axis != first]:
            found["Heat map"] = study([first, others[0]])
    for axis in [*numbers[::-1], *named]:
        for name, value in _rivals(rule_set):
            if _differs(rule_set, axis, versus={name: value}):
                rivalry = study([axis]) | {f"versus.{name}": text_of(value)}
                # What changes most may be a side effect, which makes a poor first example.
                if _differs(rule_set, axis, versus={name: value}, option_measure="damage"):
                    rivalry[wording_of(game).option("measure")] = "damage"
                return found | {"Two rule sets": rivalry}
    return found
