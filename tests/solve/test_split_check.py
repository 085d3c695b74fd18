"""Duels of missile ships come out the same with the shortcuts for fights as with none."""

from dataclasses import replace
from functools import cache

import pytest

import gambeson
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.shortcuts import NO_SHORTCUTS
from gambeson.questions.opening import open_rule_set
from gambeson.solve import duels
from gambeson.solve.batch.tables import Rows

DESIGNS = """
[ship.archer]
hull = 9
rows = 2
weapon = "salvo-launcher, beam-1"
salvoes = 2
fire_controls = 1

[ship.picket]
hull = 8
rows = 2
weapon = "beam-1"
pds = 1
fire_controls = 1

[ship.raider]
hull = 4
rows = 2
weapon = "scattergun, beam-1"
integral = 1
"""


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    path = tmp_path_factory.mktemp("gear") / "ships.toml"
    path.write_text(DESIGNS, "utf-8")
    usual = open_rule_set("ft", {"rerolls": "off"}, None, [path])
    check = usual.base.shortcuts.check

    def split_check(ship, dice):
        if not (due := check.due(ship)):
            return ship
        results = [step(*arguments, dice) for step, *arguments in check.rolls(ship, due)]
        return check.join(*results)._replace(boxes=ship.boxes)

    changes = {"none": {"shortcuts": NO_SHORTCUTS}, "usual": {}, "split": {"after_volley": split_check}}

    @cache
    def play(shortcuts, enemy, first, exactly):
        rule_set = RuleSet(replace(usual.base, **changes[shortcuts]), usual.rules, usual.gear)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(duels, "_MOST_SEEN", 10**9 if exactly else 0)
            answer = gambeson.duel(rule_set, "archer", enemy, range=5, first=first, turns=4)
        assert answer.method == ("exact" if exactly else "simulated")
        return answer.win, answer.loss, answer.draw

    return play


FIGHTS = [("picket", "initiative"), ("picket", "both"), ("raider", "b"), ("raider", "both")]


@pytest.mark.parametrize(("enemy", "first"), FIGHTS)
def test_the_split_check_changes_no_chance(duel, enemy, first):
    assert duel("split", enemy, first, True) == pytest.approx(duel("none", enemy, first, True), abs=1e-9)


@pytest.mark.parametrize("shortcuts", ["usual", "none"])
@pytest.mark.parametrize(("enemy", "first"), FIGHTS)
def test_a_simulation_agrees_with_the_exact_duel(duel, enemy, first, shortcuts):
    assert duel(shortcuts, enemy, first, False) == pytest.approx(duel("none", enemy, first, True), abs=0.02)


@pytest.mark.parametrize(
    "own",
    [
        {"weapon": "2x salvo-launcher, beam-1", "salvoes": 3},
        {"weapon": "fighters, beam-2"},
        {"weapon": "fighters, beam-2", "shot_down": 1},
        {"weapon": "3x needle-beam, beam-2", "needle_target": "screen"},
    ],
)
def test_ships_that_fire_alike_share_a_plan_and_no_run_changes(own, monkeypatch):
    monkeypatch.setattr(duels, "_MOST_SEEN", 0)
    enemy = {"weapon": "2x scattergun, 2x beam-2", "hull": 12, "pds": 1, "screens": 1, "integral": 1}
    usual = open_rule_set("ft")
    plain = replace(usual.base, shortcuts=replace(usual.base.shortcuts, volleys=None))
    quick, slow = (
        gambeson.duel(each, own | {"hull": 14}, enemy, range=5, turns=6)
        for each in (usual, RuleSet(plain, usual.rules, usual.gear))
    )
    assert (quick.win, quick.loss, quick.runs) == (slow.win, slow.loss, slow.runs)
    assert sorted(quick.assumed) == sorted(slow.assumed)
    assert 0 < quick.win < 1


def test_rows_are_padded_as_longer_ones_come():
    rows = Rows()
    short = rows.add([4])
    assert rows([short]).tolist() == [[4]]
    assert rows([rows.add([5, 6]), short]).tolist() == [[5, 6], [4, 0]]
