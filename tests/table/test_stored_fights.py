"""Fights saved in format 1. Beside each `evening` file is what version 0.1 showed for it."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from gambeson import Fight, FightError, InputError
from gambeson.model.fields import specs
from gambeson.table.storage.store import FORMAT, address
from tests.support import GAMES

FIXTURES = Path(__file__).parent / "fixtures"


def old_fight(game, folder):
    shown = json.loads((FIXTURES / f"{game}-evening-v1.json").read_text("utf-8"))
    return Fight(shutil.copy(FIXTURES / f"{game}-evening-v1.fight", folder)), shown


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


@pytest.mark.parametrize("game", GAMES)
def test_it_opens_whole_and_reading_leaves_it_as_it_is(game, tmp_path):
    fight, shown = old_fight(game, tmp_path)
    status = fight.status()
    assert [entry.text for entry in fight.log().entries] == shown["log"]
    assert [(who.name, who.down, who.fields) for who in status.combatants] == [
        (who["name"], who["down"], who["fields"]) for who in shown["combatants"]
    ]
    assert (status.warnings, status.order) == ([], [])
    assert fight.log().to_markdown() and fight.players_view().log and fight.export()
    assert fight.file.read_bytes() == (FIXTURES / fight.file.name).read_bytes()


@pytest.mark.parametrize("game", GAMES)
def test_it_keeps_its_switches_and_gear_so_its_odds_are_the_same(game, tmp_path):
    fight, shown = old_fight(game, tmp_path)
    rules = fight.status().rules
    assert {name: rules[name] for name in shown["rules"]} == shown["rules"]
    for name, spec in specs(fight.rule_set.base.switches).items():
        if name not in shown["rules"] and spec.traits.earlier is not None:
            assert rules[name] == spec.traits.earlier
    for attacker, target, fields, mean in shown["odds"]:
        assert fight.odds(attacker, target, **fields).measures["damage"].mean == pytest.approx(mean)


@pytest.mark.parametrize("game", GAMES)
def test_the_first_change_upgrades_it_and_keeps_a_copy(game, tmp_path):
    fight, shown = old_fight(game, tmp_path)
    copy = fight.file.with_name(fight.file.name + ".v1")
    with pytest.raises(InputError):
        fight.remove("nobody")
    assert not copy.exists()
    assert fight.redo().text == "Redone: cop1 leaves"
    assert copy.read_bytes() == (FIXTURES / fight.file.name).read_bytes()
    assert sql(fight.file, "PRAGMA user_version") == [(FORMAT,)]
    fight.undo()
    attacker, target, fields, _ = shown["odds"][0]
    assert fight.attack(attacker, target, key="tap00", **fields).number == 1  # the reply that was stored
    fight.next(), fight.attack(attacker, target, **fields)
    for _ in range(len(shown["log"]) + 1):
        fight.undo()
    assert (fight.status().turn, fight.status().can_undo) == (1, False)


@pytest.mark.parametrize("game", GAMES)
def test_its_survivors_start_the_next_fight(game, tmp_path):
    fight, _ = old_fight(game, tmp_path)
    if game == "sr2":  # this one has no Body, and could not join a new fight
        fight.set("Lookout", loaded=1), fight.remove("Lookout")
    crew = Fight.start(from_fight=fight, side="crew", file=tmp_path / "next.fight").status()
    for who in crew.combatants:
        assert who.tracks == fight.status()[who.name].tracks
    assert [who.name for who in crew.combatants] == ["Mara", "Tick"]


@pytest.mark.parametrize("bit", range(4))
@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE fight SET head = (head | {0}) - (head & {0})",
        "UPDATE actions SET parent = (parent | {0}) - (parent & {0}) WHERE id = 12",
        "UPDATE actions SET setup = (setup | {0}) - (setup & {0}) WHERE id = 13",
    ],
)
def test_a_flipped_bit_in_a_link_is_found(spoil, bit, start):
    fight = start({"game": "d20", "a": {"weapon": "1"}, "b": {"hp": 99}})
    for _ in range(14):
        fight.attack("a", "b")
    fight.undo(), fight.undo()
    sql(fight.file, spoil.format(1 << bit))
    with pytest.raises(FightError, match="damaged"):
        Fight(fight.file).log()


@pytest.mark.parametrize(
    "spoil", ["UPDATE fight SET head = head - 2", "UPDATE actions SET parent = 1 WHERE id = 4"]
)
def test_so_is_one_in_format_1(spoil, tmp_path):
    fight, _ = old_fight("d20", tmp_path)
    sql(fight.file, spoil)
    with pytest.raises(FightError, match="damaged"):
        Fight(fight.file)


def test_a_network_path_has_no_host_in_its_address(tmp_path):
    assert (
        address(PureWindowsPath(r"\\nas\games\a b.fight"), "rw") == "file:////nas/games/a%20b.fight?mode=rw"
    )
    assert address(PureWindowsPath(r"C:\a.fight"), "rw") == "file:///C:/a.fight?mode=rw"
    sqlite3.connect(f"file:///{tmp_path.as_posix()}/a?mode=rwc", uri=True).close()  # SQLite takes that form


PLUGIN = """
from gambeson import Effect, Fields, Game, Track, field, register

class Attack(Fields):
    power: int = field(1, "Power.")

class Target(Fields):
    {harm}: int = field(0, "Harm.", 0, state=True)

register(Game("jousts", "Jousts", Attack, Target, lambda a, t, r, n: a.power, lambda plan, dice: Effect("hit", plan),
    lambda t, e, n: t.but({harm}=t.{harm} + e.damage), tracks=lambda t: [Track("Harm", 9, t.{harm})]))
"""


def test_a_fight_names_its_plugin_and_any_field_that_the_plugin_has_dropped(tmp_path):
    plugin, file = tmp_path / "jousts.py", tmp_path / "f.fight"
    (tmp_path / "r.toml").write_text('game = "jousts"\n[a]\npower = 3\n[b]\n')

    def run(*words):
        return shell("fight", *words, "--file", file)

    plugin.write_text(PLUGIN.format(harm="dents"))
    run("start", tmp_path / "r.toml", "--plugin", plugin), run("attack", "a", "b", "--plugin", plugin)
    assert f"--plugin {plugin}" in run("status").stderr
    plugin.write_text(PLUGIN.format(harm="bruising"))
    status = run("status", "--plugin", plugin).stdout
    assert "dents: is stored, but" in status and "0/9" not in status.splitlines()[2]
    assert "dents" in run("attack", "a", "b", "--plugin", plugin).stderr
    assert "3/9" in run("set", "b", "dents=", "bruising=3", "--plugin", plugin).stdout


def shell(*words):
    return subprocess.run(
        [sys.executable, "-m", "gambeson", *map(str, words)], capture_output=True, text=True
    )
