"""What a type checker catches in a user's program."""

import re
from typing import get_type_hints

import pytest
from mypy import api

import gambeson
from gambeson.plugins.registry import find_game
from tests.support import GAMES, ROOT

PROGRAM = """
import gambeson
from gambeson.games import d20, sr2

gambeson.hit("sr2", "9M", seed=1).result.resists
gambeson.hit("sla", "5/4/3").result.lethal + gambeson.hit("d20", "2d6").result.damage
gambeson.hit("plugin", "2d6").result.anything
gambeson.hit("d20", "2d6").result.damge  # wrong
gambeson.hit("sr2", "9M").result.lethal  # wrong
gambeson.hit("sr2", "9M", seed=[]).seed  # wrong
gambeson.odds("d20", "2d6").down_bye  # wrong
gambeson.compare("d20", vary="hp=1..2").cells[0].valeu  # wrong
gambeson.hti  # wrong
one, other = d20.GAME, sr2.GAME
gambeson.Game("x", "X", one.attack, one.target, one.plan, one.roll, one.land)
gambeson.Game("x", "X", one.attack, one.target, one.plan, other.roll, other.land)  # wrong
"""


def test_mypy_rejects_misspelt_results_and_mismatched_steps(monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(ROOT / "src"))
    printed = api.run(["--config-file=", "--strict", "--follow-imports=silent", "-c", PROGRAM])[0]
    wrong = {number for number, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")}
    assert {int(line) for line in re.findall(r"<string>:(\d+): error", printed)} == wrong, printed


@pytest.mark.parametrize("name", GAMES)
def test_a_result_holds_only_what_its_game_declares(name):
    game = find_game(name)
    for seed in range(10):
        result = gambeson.hit(name, **game.example, seed=seed).result
        assert result.keys() <= get_type_hints(game.result).keys()
        assert all(getattr(result, each) == result.get(each) for each in get_type_hints(game.result))
