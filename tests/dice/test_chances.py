"""The odds of a roll, in Python, in the shell and over HTTP, and a roll as a field."""

import json

import pytest

import gambeson
from gambeson.web.app import respond
from gambeson.web.routes import Request
from gambeson.web.site import Site
from tests.support import run


def test_in_python():
    answer = gambeson.chances("4D6 k3")
    assert (answer.roll, answer.omitted) == ("4d6kh3", 0)
    assert answer.mean == pytest.approx(15869 / 1296)
    assert (answer.distribution[3], answer.at_least(18)) == pytest.approx((1 / 1296, 21 / 1296))
    assert 0 < gambeson.chances("1d6!").omitted < 1e-12


@pytest.mark.parametrize("roll", [None, "", ["2d6"], "1d1!", "500d100kh250"])
def test_a_fault_names_the_roll(roll):
    with pytest.raises(gambeson.InputError, match=r"^roll: "):
        gambeson.chances(roll)


def test_in_the_shell(tmp_path):
    assert run("chances", "1d2", "+", "1", "--json").json == {
        "mean": 2.5,
        "distribution": {"2": 0.5, "3": 0.5},
        "roll": "1d2+1",
        "omitted": 0,
    }
    assert run("chances", "1d2", "--csv").out == "value,chance\n1,0.5\n2,0.5\n"
    assert "| 2 | 50.0% | 50.0% |" in run("chances", "1d2", "--markdown").out
    assert "   37    1.0%     64.0%" in run("chances", "d%", "--plot", tmp_path / "d.svg").out
    assert "1d100" in (tmp_path / "d.svg").read_text("utf-8")
    refused = run("chances", "2d6r1")
    assert (refused.code, "character 4" in refused.err) == (2, True)


def test_over_http():
    def ask(query, method="GET", body=b""):
        reply = respond(Site(), Request(method, "/api/chances", query, body))
        return reply.status, json.loads(reply.body)

    assert ask("roll=2d6%2B1")[1]["mean"] == pytest.approx(8)
    assert ask("", "POST", b'{"roll": "2d20kl1"}')[1]["mean"] == pytest.approx(7.175)
    for query, cause in ("roll=2+d6", "%2B"), ("", "is needed"), ("roll=d6&seed=1", "not a field"):
        status, body = ask(query)
        assert (status // 100, cause in body["error"]["cause"]) == (4, True)


def test_d20_damage_takes_any_roll():
    assert gambeson.hit("d20", "1d20+-5", faces={"damage": "11"}).result.damage == 6
    assert gambeson.hit("d20", "2d6+3", rolls={"damage": 7}).result.damage == 10
    assert gambeson.odds("d20", "2d6ro<=2").measures["damage"].mean == pytest.approx(25 / 3)
    assert 0 < gambeson.odds("d20", "1d6!").omitted < 1e-12


def test_a_d20_critical_rolls_the_whole_roll_again():
    typed = {"rolls": {"attack": 20, "confirm": 20}, "faces": {"damage": "6,5,2,1"}}
    assert gambeson.hit("d20", "2d6kh1+1", attack_bonus=0, defense=10, **typed).result.damage == 6 + 2 + 2
    assert gambeson.hit("d20", "1d6!+1d4", fire="double-tap", faces={"damage": "6+1,5,4"}).result.damage == 16
    for weapon in ("2d6kh1", "5", "5-1d4", "1d6*2"):
        with pytest.raises(gambeson.InputError, match="double-tap"):
            gambeson.hit("d20", weapon, fire="double-tap")


def test_a_roll_with_commas_can_be_varied():
    study = gambeson.compare("d20", vary="weapon={1d2, 1d2}kh1,1d4,{1,2}")
    assert [cell.value for cell in study.cells] == pytest.approx([1.75, 2.5, 3])
