"""Running a game's own calculators."""

from collections.abc import Mapping
from typing import Any

from gambeson.dice.roller import Roller
from gambeson.dice.typed import Called, Typed
from gambeson.engine.answers import Record, Worked
from gambeson.engine.blocks import with_files_read
from gambeson.engine.fields import checked, defaults_of, specs, spelled
from gambeson.engine.files import Source
from gambeson.engine.game import Game, Tool
from gambeson.engine.hit import read_seed
from gambeson.engine.house import GearFiles, House, Reading, open_house
from gambeson.errors import InputError
from gambeson.names import choose


class Bench(Reading):
    """What a tool is given: the gear and switches, and dice that keep its explanation."""

    def __init__(self, house: House, dice: Roller) -> None:
        super().__init__(house)
        self.dice = dice
        self.remarks = dice.remarks


def find_tool(game: Game, name: str) -> tuple[str, Tool]:
    if not game.tools:
        raise InputError("tool", f"{game.id} has no workshop.")
    name = choose("tool", str(name), game.tools, f"a tool of {game.id}")
    return name, game.tools[name]


def workshop(
    game: str | House,
    tool: str,
    *,
    rules: Mapping[str, Any] | None = None,
    rolls: Called | None = None,
    faces: Called | None = None,
    seed: int | str | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
    **fields: Any,
) -> Worked:
    """Run one of a game's workshop tools."""
    house = open_house(game, rules, profile, gear)
    name, (_, model, run) = find_tool(house.base, tool)
    typed = with_files_read(house, spelled(fields, specs(model), f"a field of {name}"))
    question = checked(model, typed)
    bench = Bench(house, Roller(read_seed(seed), Typed(rolls, faces)))
    report = run(question, bench)
    bench.dice.finish()
    defaults = {
        key: value for key, value in (defaults_of(model) | bench.defaults).items() if key not in typed
    }
    return Worked(
        house.base.id,
        Record(question.model_dump(exclude_none=True), **bench.defaults, rules=house.switches),
        Record(defaults, rules=house.default_switches),
        *bench.said(),
        tool=name,
        result=report.result,
        rows=report.rows,
        steps=bench.dice.steps,
        svg=report.svg,
        seed=bench.dice.seed if bench.dice.rolls else None,
    )
