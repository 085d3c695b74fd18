"""A plugin keeps its speed, its hidden dice are caught, and a broken one stops nothing else."""

import random
import subprocess
import sys
from math import comb

import pytest

import gambeson
from gambeson import Effect, Fields, Game, Measure, field


class Toss(Fields):
    coins: int = field(1, "")


class Pot(Fields):
    won: int = field(0, "", state=True)


def add(pot, effect, notes):
    return pot.but(won=pot.won + effect.damage)


def register(roll, land=add, **more):
    gambeson.register(
        Game(
            "toss",
            "Toss",
            Toss,
            Pot,
            lambda toss, *_: toss.coins,
            roll,
            land,
            lambda pot: pot.won >= 9,
            **more,
        )
    )


def coin(dice):
    return int(dice.roll("coin", "1d20") > 10)


def test_a_stage_is_worked_out_once():
    calls = []

    def roll(coins, dice):
        calls.append(1)
        return Effect("hit", sum(dice.run(coin) for _ in range(coins)))

    register(roll)
    odds = gambeson.odds("toss", coins=8)
    assert odds.measures["damage"].distribution == pytest.approx({k: comb(8, k) / 256 for k in range(9)})
    assert len(calls) < 2 * 2**8


def _rare(coins, dice):
    return Effect("hit", random.randint(1, 6) if dice.roll("luck", "3d20") == 60 else 0)


def _hidden(dice):
    return random.randint(0, 1)


def _late(pot, effect, notes):
    return pot.but(won=pot.won + 1 + (pot.won == 2) * random.randint(0, 10**6))


def _fair(coins, dice):
    return Effect("hit", coin(dice))


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ({"roll": _rare}, "roll: answered differently"),
        ({"roll": lambda _, dice: Effect("hit", dice.run(_hidden))}, "roll: answered differently"),
        ({"roll": _fair, "land": _late}, "land: answered differently"),
        (
            {"roll": _fair, "measures": {"damage": Measure("", lambda *args: _hidden(0))}},
            "damage: answered differently",
        ),
        ({"roll": lambda _, dice: Effect("hit", dice.then(coin))}, "roll: changes what `dice.then` gave"),
        ({"roll": lambda _, dice: Effect("hit", 1) if coin(dice) else None}, "roll: must return an effect"),
    ],
)
def test_a_step_that_breaks_the_contract_is_refused_every_time(steps, message):
    register(**steps)
    for _ in range(2):
        gambeson.clear_caches()
        with pytest.raises(gambeson.RuleError, match=f"toss.{message}"):
            gambeson.odds("toss", attacks=5)


def test_a_house_rule_sees_the_result_of_a_step_that_ends_in_then():
    register(lambda coins, dice: dice.then(_fair, coins))

    @gambeson.house_rule("toss", "roll")
    def doubled(usual, plan, dice):
        return Effect("hit", 2 * usual(plan, dice).damage)

    assert gambeson.odds("toss", rules={"doubled": True}).measures["damage"].distribution == pytest.approx(
        {0: 0.5, 2: 0.5}
    )


def test_a_broken_package_stops_no_other_game(tmp_path):
    (tmp_path / "leaves.py").write_text("raise SystemExit(3)")
    (tmp_path / "odd.py").write_text("GAME = 7")
    info = tmp_path / "broken-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    games = "[gambeson.games]\ngone = not_there:GAME\nodd = odd:GAME\nd20 = not_there:GAME\n"
    (info / "entry_points.txt").write_text(f"{games}[gambeson.house_rules]\nleaves = leaves\n")
    script = """
from gambeson.cli.main import execute
from gambeson.web.app import respond
from gambeson.web.routes import Request
from gambeson.web.site import Site
print([execute(["odds", game, "1d4"]) for game in ("d20", "gone", "odd")])
print([respond(Site(), Request("GET", path)).status for path in ("/api/games", "/attack/d20", "/openapi.json")])
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert ran.stdout.splitlines()[-2:] == ["[0, 2, 2]", "[200, 200, 200]"]
    assert all(cause in ran.stderr for cause in ("leaves failed to load", "not_there", "must be a Game"))
