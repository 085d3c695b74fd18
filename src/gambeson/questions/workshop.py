"""Running a game's own calculators."""

from collections.abc import Mapping
from typing import Any

from gambeson.dice.roller import Roller
from gambeson.dice.typed import Called, Typed
from gambeson.errors import InputError
from gambeson.inputs.blocks import with_files_read
from gambeson.inputs.files import Source
from gambeson.inputs.rule_set import RuleSet, ToolContext
from gambeson.model.answers import Progress, Record, Worked
from gambeson.model.fields import checked, defaults_of, specs, spelled
from gambeson.model.game import Game, Tool
from gambeson.names import choose
from gambeson.questions.hit import read_seed
from gambeson.questions.opening import GearFiles, open_rule_set
from gambeson.questions.settings import settings


def find_tool(game: Game, name: str) -> tuple[str, Tool]:
    if not game.tools:
        raise InputError("tool", f"{game.called} has no workshop.")
    name = choose("tool", str(name), game.tools, f"a tool of {game.called}")
    return name, game.tools[name]


def _with_switches(verdict: str, rule_set: RuleSet) -> str:
    if not verdict or rule_set.switches == defaults_of(rule_set.base.switches):
        return verdict
    return f"{verdict.removesuffix('.')} {settings(rule_set.base, rule_set.switches, False)}."


def workshop(
    game: str | RuleSet,
    tool: str,
    *,
    rules: Mapping[str, Any] | None = None,
    rolls: Called | None = None,
    faces: Called | None = None,
    seed: int | str | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
    progress: Progress | None = None,
    **fields: Any,
) -> Worked:
    """Run one of a game's workshop tools. A long one calls `progress` with the work done and the work in all."""
    rule_set = open_rule_set(game, rules, profile, gear)
    name, (_, model, run) = find_tool(rule_set.base, tool)
    typed = with_files_read(rule_set, spelled(fields, specs(model), f"a field of {name}"), known=specs(model))
    question = checked(model, typed)
    context = ToolContext(rule_set, Roller(read_seed(seed), Typed(rolls, faces)), progress)
    report = run(question, context)
    context.dice.finish(lambda dice: run(question, ToolContext(rule_set, dice, None)))
    defaults = {
        key: value for key, value in (defaults_of(model) | context.defaults).items() if key not in typed
    }
    return Worked(
        rule_set.base.id,
        Record(question.model_dump(exclude_none=True), **context.defaults, rules=rule_set.switches),
        Record(defaults, rules=rule_set.default_switches),
        *context.said(),
        verdict=_with_switches(report.verdict, rule_set),
        tool=name,
        result=report.result,
        rows=report.rows,
        steps=context.dice.steps,
        svg=report.svg,
        seed=context.dice.seed if context.dice.rolls else None,
    )
