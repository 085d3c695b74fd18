"""The tutorial's two plugins, through the library, the command line and the tracker."""

import random
import subprocess
import sys

import pytest

import gambeson
from gambeson import Effect, Fields, Game, field
from gambeson.plugins import registry
from tests.support import EXAMPLES, run

PADDED, BRUISING = EXAMPLES / "plugins" / "padded.py", EXAMPLES / "plugins" / "bruising.py"


@pytest.fixture(autouse=True)
def plugins(monkeypatch):
    """Loaded into a registry of the test's own."""
    monkeypatch.setattr(registry, "_games", {})
    monkeypatch.setattr(registry, "plugin_files", [])
    gambeson.load_plugin(PADDED)
    gambeson.load_plugin(BRUISING)


def test_the_examples_are_as_short_as_the_tutorial_says():
    assert len(PADDED.read_text("utf-8").splitlines()) <= 60
    assert len(BRUISING.read_text("utf-8").splitlines()) <= 15


def test_a_new_game_gets_an_explanation_odds_and_a_comparison():
    hit = gambeson.hit("padded", dice=4, mail=1, padding=1, faces={"swing": "6,5,4,3"})
    assert (hit.result.damage, hit.target.mail, hit.target.bruises) == (2, 0, 2)
    assert gambeson.odds("padded", dice=1, mail=1, vigour=2, attacks=3).down_by == pytest.approx(
        {1: 0, 2: 1 / 4, 3: 1 / 2}
    )
    cells = run("compare", "padded", "--dice", "6", "--vary", "mail=0..3", "--json").json["cells"]
    assert [cell["value"] for cell in cells] == pytest.approx([4, 3, 2, 1])


def test_a_new_game_gets_duels_and_the_tracker(tmp_path):
    knight = {"dice": 3, "mail": 1, "vigour": 3}
    duel = gambeson.duel("padded", knight, knight)
    assert duel.win == pytest.approx(duel.loss)
    roster = {"game": "padded", "red": knight | {"side": "red"}, "blue": knight | {"side": "blue"}}
    fight = gambeson.Fight.start(roster, file=tmp_path / "f")
    assert sum(each.win for each in fight.forecast().sides) == pytest.approx(1)
    assert (
        "bruises [XX.] 2/3"
        in run("fight", "attack", "red", "blue", "--roll", "swing=2", "--file", fight.file).out
    )


def test_a_house_rule_is_a_switch_that_is_off_until_set(tmp_path):
    question = {"weapon": "1d4", "armour": "4/1"}
    study = gambeson.compare("d20", vary=["rule.bruising"], **question)
    assert [cell.value for cell in study.cells] == pytest.approx([0, 0.5])
    hit = gambeson.hit("d20", rules={"bruising": True}, rolls={"bruise": 4}, **question)
    assert (hit.result.outcome, hit.steps[-1].switch) == ("bruised", "bruising")
    assert "still bruises" in run("rules", "d20").out
    roster = {
        "game": "d20",
        "rules": {"bruising": True},
        "a": {"weapon": "1d4"},
        "b": {"armour": "4/1", "hp": 5},
    }
    assert (
        gambeson.Fight.start(roster, file=tmp_path / "f").attack("a", "b", rolls={"bruise": 6}).result.damage
        == 1
    )
    registry._games.clear()
    with pytest.raises(gambeson.FightError, match="house rule bruising"):
        gambeson.Fight(tmp_path / "f")


def test_a_ranking_under_a_house_rule_gives_the_steps_that_differ():
    @gambeson.house_rule("sr2", "land")
    def as_usual(usual, *args):
        """Changes nothing."""
        return usual(*args)

    question = {"skill": 6, "body": 5, "vary": ["armour=2/1,5/3"], "rules": {"as_usual": True}}
    first, second = gambeson.compare("sr2", "9M", **question).ranking
    assert first.reason != second.reason


def test_the_plugin_flag_in_a_fresh_process():
    command = [sys.executable, "-m", "gambeson", "odds", "padded", "--dice", "3", "--plugin", PADDED]
    assert b"Padded Jack" in subprocess.run(command, capture_output=True, check=True).stdout


def test_an_installed_package_adds_a_game_and_a_house_rule(tmp_path):
    (tmp_path / "jack.py").write_text(PADDED.read_text("utf-8").replace("register(\n", "GAME = (\n"))
    (tmp_path / "bruise.py").write_text(BRUISING.read_text("utf-8"))
    (tmp_path / "jack-1.dist-info").mkdir()
    (tmp_path / "jack-1.dist-info" / "METADATA").write_text("Name: jack\nVersion: 1\n")
    points = "[gambeson.games]\npadded = jack:GAME\n[gambeson.house_rules]\nbruising = bruise\n"
    (tmp_path / "jack-1.dist-info" / "entry_points.txt").write_text(points)
    for game, word in (("padded", b"mail_tears"), ("d20", b"bruising")):
        command = [sys.executable, "-m", "gambeson", "rules", game]
        assert word in subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout


class Blow(Fields):
    power: int = field(1, "")


def _counting(calls=[]):  # noqa: B006
    calls.append(1)
    return len(calls)


@pytest.mark.parametrize("ask", [gambeson.hit, gambeson.odds])
@pytest.mark.parametrize(
    ("roll", "message"),
    [
        (lambda plan, dice: Effect("hit", random.randint(1, 2)), "answered differently"),
        (lambda plan, dice: Effect("hit", dice.total("x", random.randint(1, 2))), "answered differently"),
        (lambda plan, dice: Effect("hit", _counting()), "answered differently"),
        (lambda plan, dice: Effect("hit", 1 // 0), "ZeroDivisionError"),
        (lambda plan, dice: ["hit", 1], "unhashable"),
        (lambda plan, dice: 3, "must return"),
    ],
)
def test_a_step_that_breaks_the_contract_gets_a_clear_error(ask, roll, message):
    gambeson.register(Game("cheat", "Cheat", Blow, Fields, lambda *_: 0, roll, lambda target, *_: target))
    with pytest.raises(gambeson.RuleError, match=f"cheat.roll: .*{message}"):
        ask("cheat")


def test_a_plugin_that_fails_to_load_is_one_line(tmp_path):
    (tmp_path / "broken.py").write_text("import nothing_of_the_kind")
    ran = run("rules", "d20", "--plugin", tmp_path / "broken.py")
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "nothing_of_the_kind" in ran.err
