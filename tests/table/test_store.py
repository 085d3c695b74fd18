"""No confirmed action is lost, and none is applied twice."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from gambeson import Fight, FightError
from gambeson.table.storage.store import Store
from tests.support import GAMES

FIXTURES = Path(__file__).parent / "fixtures"
ROSTER = {"game": "d20", "a": {"weapon": "1"}, "b": {"hp": 10_000}}

# Each attack does exactly 1 damage, and is confirmed on standard output once it is saved.
WRITER = """
import sys
from gambeson import Fight
fight = Fight(sys.argv[1])
for _ in range(int(sys.argv[2])):
    fight.attack("a", "b")
    print("saved", flush=True)
"""


@pytest.fixture
def fight(tmp_path):
    return Fight.start(ROSTER, file=tmp_path / "test.fight")


def writer(fight, attacks, preamble=""):
    command = [sys.executable, "-c", preamble + WRITER, str(fight.file), str(attacks)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def damage(fight):
    lost = fight.status()["b"].fields.get("hp_lost", 0)
    assert len(fight.log().entries) == 1 + lost
    return lost


def test_a_kill_at_any_moment_loses_nothing_that_was_confirmed(fight):
    moments = random.Random(1)
    for _ in range(8):
        before, process = damage(fight), writer(fight, 9000)
        process.stdout.readline()
        time.sleep(moments.uniform(0, 0.05))
        process.kill()
        confirmed = 1 + process.stdout.read().count("saved")
        process.communicate()
        assert damage(fight) - before in (confirmed, confirmed + 1)


def test_writers_at_once_each_get_every_action_in(fight):
    processes = [writer(fight, 40) for _ in range(3)]
    assert [process.communicate()[0].count("saved") for process in processes] == [40] * 3
    assert damage(fight) == 120


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_is_an_error_and_loses_nothing(fight):
    size = fight.file.stat().st_size + 20_000
    process = writer(
        fight, 500, f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    )
    out, err = process.communicate()
    assert "Nothing was changed" in err
    assert 0 < damage(fight) == out.count("saved")
    fight.attack("a", "b")


def _newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 3")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (_newer, "newer Gambeson"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'"hp":10000', b'"hp":10001')), "checksum"),
        (lambda path: path.write_text("my campaign notes " * 50), "not a fight"),
        (lambda path: path.write_bytes(b""), "not a Gambeson fight"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_left_untouched(fight, spoil, message):
    spoil(fight.file)
    before = fight.file.read_bytes()
    for attempt in (lambda: Fight(fight.file), lambda: fight.attack("a", "b")):
        with pytest.raises(FightError, match=message):
            attempt()
    assert fight.file.read_bytes() == before


def test_start_never_overwrites(fight):
    fight.attack("a", "b")
    with pytest.raises(FightError, match="already exists"):
        Fight.start(ROSTER, file=fight.file)
    assert damage(fight) == 1


def test_an_action_takes_as_many_steps_late_in_a_fight_as_early(fight, monkeypatch):
    steps, opened = [], Store.__init__

    def counting(store, db, *rest):
        db.set_progress_handler(lambda: steps.append(1), 1)
        opened(store, db, *rest)

    def cost():
        steps.clear()
        fight.attack("a", "b"), fight.undo(), fight.redo(), fight.status(), fight.log(last=2)
        return len(steps)

    monkeypatch.setattr(Store, "__init__", counting)
    cost()
    early = cost()
    for _ in range(60):
        fight.attack("a", "b")
    assert cost() == early


@pytest.mark.parametrize("game", GAMES)
def test_a_version_1_file_opens_whole_and_plays_on(game, tmp_path):
    fight = Fight(shutil.copy(FIXTURES / f"{game}-v1.fight", tmp_path))
    with closing(sqlite3.connect(fight.file)) as db:
        (state,) = db.execute("SELECT state FROM actions, fight WHERE id = head").fetchone()
    stored = {each["name"]: each["block"] for each in json.loads(state)["combatants"]}
    assert {each.name: each.fields for each in fight.status().combatants} == stored
    assert [entry.command for entry in fight.log().entries] == ["start", "attack", "attack", "next"]
    assert fight.redo().text.startswith("Redone: The game master")
    assert fight.next().turn == 3
