import json
import os
import shlex
import subprocess
import sys

import pytest

import gambeson
from gambeson.cli.main import COMMANDS
from tests.support import EXAMPLES, GAMES, run


def process(*words, stdin=None, **environment):
    command = [sys.executable, "-m", "gambeson", *map(str, words)]
    return subprocess.run(
        command, input=stdin, capture_output=True, env=os.environ | environment, check=False
    )


def test_json_is_the_librarys_answer():
    printed = run(
        "odds", "d20", "2d10", "--drp", "2", "--armour", "10/+3", "--hp", "20", "--attacks", "3", "--json"
    )
    answer = gambeson.odds("d20", "2d10", drp=2, armour="10/+3", hp=20, attacks=3)
    assert printed.json == json.loads(answer.to_json())


@pytest.mark.parametrize(
    "words",
    [
        "2d10 --armor 10/+3 --drp=2 --roll damage=11",
        "--DRP 2 --faces damage=6,5 boltgun --Armour light_carapace",
        "--weapon 2d10+1 --damage_bonus -1 --no-immune --armour 10/3 --drp 2 --roll damage=11",
        "--immune boltgun --ignores-armour no --armour 10/3 --roll damage=11",
    ],
)
def test_flags_are_read_as_people_type_them(words):
    assert run("hit", "d20", *words.split(), "--json").json["result"]["damage"] == 7


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("hti d20 2d6", "Did you mean hit?"),
        ("hit d21 2d6", "Did you mean d20?"),
        ("hit", "required"),
        ("hit d20", "weapon: is needed"),
        ("hit d20 2d6 --armur 3/1", "Did you mean armour?"),
        ("hit d20 2d6 --skill 5", "skill: is not an option"),
        ("hit d20 2d6 --hp 3 --hp 4", "hp: is given twice"),
        ("hit d20 2d6 + 3", "in quotes"),
        ("hit d20 2d6 --rule armour_rule", "NAME=VALUE"),
        ("hit d20 2d6 --target nowhere.toml", "cannot read nowhere.toml"),
        ("odds d20 2d6 --plot odds.gif", ".png or .svg"),
        ("odds d20 2d6 --json --csv", "Choose one"),
        ("workshop d20", "no workshop"),
        ("gear show d20 boltgnu", "Did you mean boltgun?"),
        ("fight status", "no fight is open"),
    ],
)
def test_bad_input_exits_2_with_one_line(words, message, home):
    ran = run(*words.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    assert COMMANDS[command][1] in run(command, "--help").out


@pytest.mark.parametrize("game", GAMES)
def test_the_example_in_a_games_help_runs(game):
    example = run("hit", game, "--help").out.splitlines()[-1]
    assert "Result" in run(*shlex.split(example)[1:]).out


@pytest.mark.parametrize("game", GAMES)
def test_the_example_in_the_help_of_compare_runs(game):
    example = run("compare", game, "--help").out.splitlines()[-1]
    assert len(run(*shlex.split(example)[1:], "--json").json["cells"]) > 1


def test_csv_says_what_it_assumed_beside_the_rows():
    ran = run("odds", "sla", "10mm", "--csv")
    assert ran.out.startswith("measure,value")
    assert "Assumed: 10mm" in ran.err


def test_a_hit_pipes_into_the_next():
    first = process("hit", "d20", "5", "--hp", "9", "--json").stdout
    second = json.loads(process("hit", "d20", "5", "--target", "-", "--json", stdin=first).stdout)
    assert (second["target"]["hp_lost"], second["down"]) == (10, True)


def test_a_console_without_utf8_gets_plain_bars():
    ran = process("odds", "d20", "1d4", PYTHONIOENCODING="cp1252")
    assert b"####" in ran.stdout


def test_hit_and_odds_import_nothing_heavy():
    for command in ("hit", "odds"):
        ran = process(command, "sr2", "9M", "--skill", "6", "--body", "5", PYTHONPROFILEIMPORTTIME="1")
        imported = {line.split("|")[-1].strip() for line in ran.stderr.decode().splitlines()}
        assert "pydantic" in imported
        assert not imported & {"numpy", "scipy", "rich", "uvicorn", "vl_convert", "sqlite3"}


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("gambeson od", "odds"),
        ("gambeson hit s", "sla"),
        ("gambeson hit sr2 9M --am", "--ammo"),
        ("gambeson odds sr2 --ammo apd", "apds"),
    ],
)
def test_the_shell_completes_commands_games_flags_and_gear(line, offer, tmp_path):
    offers = tmp_path / "offers"
    process(
        _ARGCOMPLETE="1", _ARGCOMPLETE_STDOUT_FILENAME=str(offers), COMP_LINE=line, COMP_POINT=str(len(line))
    )
    assert offer in offers.read_text().split()


def test_ctrl_c_is_one_line(monkeypatch):
    def interrupted(**_):
        raise KeyboardInterrupt

    monkeypatch.setattr(gambeson, "compare", interrupted)
    ran = run("compare", "d20", "2d6", "--vary", "drp=1..3")
    assert (ran.code, ran.err.strip()) == (130, "gambeson: stopped.")


def test_a_fight_from_the_shell(home):
    run("fight", "start", "d20")
    run("fight", "add", "kat", "--side", "crew", "--weapon", "boltgun")
    run("fight", "add", "guard", "--count", "2", "--hp", "10", "--armour", "10/+3")
    assert "7 damage" in run("fight", "attack", "kat", "guard2", "--roll", "damage=11").out
    run("fight", "heal", "guard2", "--points", "3")
    run("fight", "set", "guard2", "hp=12", "armour=")
    assert "self: not a field" in run("fight", "set", "guard2", "self=1").err
    assert run("fight", "status", "guard2", "--json").json["combatants"][0]["fields"] == {
        "hp": 12,
        "hp_lost": 4,
    }
    run("fight", "start", EXAMPLES / "fights" / "sla.toml")
    assert list(run("fight", "list", "--json").json) == ["sla", "d20"]
    run("fight", "use", "d20")
    assert "### 3. kat attacks guard2" in run("fight", "log", "--markdown").out


def test_the_prompt_takes_two_names_as_an_attack_and_outlives_a_mistake(tmp_path):
    roster = {"game": "d20", "kat": {"weapon": "4"}, "old guard": {"hp": 10}}
    fight = gambeson.Fight.start(roster, file=tmp_path / "f")
    lines = b'kat "old guard"\nkat nobody\n"unclosed\n\nnext\nquit\nkat "old guard"\n'
    ran = process("fight", "play", "--file", fight.file, stdin=lines)
    assert ran.stderr.count(b"gambeson: ") == 2
    assert (fight.status().turn, fight.status()["old guard"].fields.hp_lost) == (2, 4)
