import json

import pytest

from gambeson.cli.main import execute

SHOT = "weapon=2d10&drp=2&armour=10/%2B3"
LINES = [
    (
        f"hit/d20?{SHOT}&roll.damage=11&seed=4",
        "hit d20 2d10 --drp 2 --armour 10/+3 --roll damage=11 --seed 4",
    ),
    (
        "odds/sr2?weapon=9M&ammo=apds&armor=5/3&body=5&skill=6&attacks=3&rule.wear=none",
        "odds sr2 9M --ammo apds --armour 5/3 --body 5 --skill 6 --attacks 3 --rule wear=none",
    ),
    (
        "compare/sr2?weapon=9M&skill=6&vary=ammo=apds,gel&vary=body=3..5",
        "compare sr2 9M --skill 6 --vary ammo=apds,gel --vary body=3..5",
    ),
    (
        "compare/ft?weapon=beam-3&integral=2&vary=range=6,18&versus.rerolls=hits",
        "compare ft beam-3 --integral 2 --vary range=6,18 --versus rerolls=hits",
    ),
    ("workshop/ft/fit?mass=80&integral=2", "workshop ft fit --mass 80 --integral 2"),
    ("gear/sla?kind=armour", "gear list sla armour"),
    ("rules/ft?rule.rerolls=hits", "rules ft --rule rerolls=hits"),
]


@pytest.mark.parametrize(("address", "line"), LINES)
def test_the_json_is_the_command_lines(api, capsys, address, line):
    assert execute([*line.split(), "--json"]) == 0
    assert api.get(f"/api/{address}").json() == json.loads(capsys.readouterr().out)


def test_a_post_takes_tables_and_an_earlier_answer(api):
    shot = {"weapon": "2d10", "drp": 2, "rolls": {"damage": 11}}
    first = api.post("/api/hit/d20", json=shot | {"armour": "10/+3", "hp": 30}).json()
    second = api.post("/api/hit/d20", json=shot | {"target": first}).json()
    assert (first["result"]["damage"], second["target"]["hp_lost"]) == (7, 14)


def test_a_duel_of_equals_is_even(api):
    block = {"weapon": "1d6", "hp": 5}
    posted = api.post("/api/duel/d20", json={"a": block, "b": block}).json()
    linked = api.get("/api/duel/d20?a.weapon=1d6&a.hp=5&b.weapon=1d6&b.hp=5").json()
    assert posted["win"] == pytest.approx(posted["loss"]) == linked["win"]


def test_a_named_stat_block_keeps_its_figures_but_for_those_given(api):
    roster = '[Ute]\nhp = 7\nweapons.club = { weapon = "1d6" }\nweapons.axe = { weapon = "1d12" }'
    api.post("/api/gear/d20/import?name=ute.toml", content=roster)
    odds = api.get("/api/odds/d20?attacker=Ute&using=axe&target=Ute&target.hp=10").json()
    assert odds["down_by"]["1"] == pytest.approx(3 / 12)
    duel = api.get("/api/duel/d20?a=Ute&a.using=axe&a.weapon=7&b=Ute&b.name=Twin&first=a").json()
    assert (duel["names"], duel["win"]) == (["Ute", "Twin"], 1)


def test_a_page_is_told_every_fault_in_its_own_words(api):
    errors = api.get("/api/odds/ft.view?weapon=beem&range=x&hull=0&rule.points_per_mass=-1&attacks=0").json()[
        "errors"
    ]
    assert {each["label"] for each in errors} == {
        "Weapons",
        "Range (MU)",
        "Hull",
        "Points for each MASS",
        "Attacks in a row",
    }


@pytest.mark.parametrize(("natural", "damage"), [("1", "2d8"), ("20&dice.confirm=20", "4d8")])
def test_a_rolls_box_says_what_to_pick_up(api, natural, damage):
    boxes = api.get(f"/api/hit/d20.view?weapon=2d8&attack_bonus=0&defense=5&dice.attack={natural}").json()[
        "dice"
    ]
    assert {box["label"]: box["dice"] for box in boxes}["Damage"] == damage


def test_a_huge_body_with_a_repeated_key_is_refused(api):
    body = "{" + ",".join(f'"k{min(n, 29_998)}":1' for n in range(30_000)) + "}"
    assert "twice" in api.post("/api/hit/d20", content=body, timeout=5).json()["error"]["cause"]


@pytest.mark.parametrize(
    ("address", "status", "field", "words"),
    [
        ("odds/d20?weapon=2d10&drpp=2", 400, "drpp", "Did you mean drp"),
        ("odds/d20?weapon=2d10&hp=lots", 400, "hp", "whole number"),
        ("odds/d20?weapon=2d10&hp=1&hp=2", 400, "hp", "twice"),
        ("odds/d20?weapon=2d10&attacks=99999", 400, "attacks", "too high"),
        ("odds/d20?weapon=2d10&rule.nope=1", 400, "rule.nope", "not a switch"),
        ("odds/d20?weapon=2d10+3", 400, "weapon", "%2B"),
        ("compare/d20?vary=weapon=2d10+3,1d6+1", 400, "weapon", "%2B"),
        ("odds/chess", 404, "game", "not a game"),
        ("compare/d20?weapon=2d10", 400, "vary", "is needed"),
        ("duel/d20?a.weapon=1d6", 400, "b", "is needed"),
        ("workshop/ft", 404, "tool", "price"),
    ],
)
def test_bad_input_names_the_field(api, address, status, field, words):
    reply = api.get(f"/api/{address}")
    assert (reply.status_code, reply.json()["error"]["field"]) == (status, field)
    assert words in reply.json()["error"]["cause"]


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b'{"hp": NaN}', b'{"weapon": "\\ud800"}', b'{"hp": [1]}', b"\xff"]
)
def test_a_bad_body_is_refused(api, body):
    assert api.post("/api/hit/d20?drp=1", content=body).status_code == 400


@pytest.mark.parametrize(
    ("form", "opening"),
    [("png", b"\x89PNG"), ("svg", b"<svg"), ("csv", b"measure,value"), ("md", b"### d20")],
)
def test_an_ending_chooses_the_form(api, form, opening):
    assert api.get(f"/api/odds/d20.{form}?{SHOT}").content.startswith(opening)


def test_a_plugins_game_is_answered_here_and_by_the_workers(api):
    # One die lands on 3 or more, and nothing pads it.
    assert api.get("/api/odds/padded?dice=1").json()["measures"]["damage"]["mean"] == pytest.approx(2 / 3)
    cells = api.get("/api/compare/padded?vary=dice=1,3").json()["cells"]
    assert [cell["value"] for cell in cells] == pytest.approx([2 / 3, 2])


def test_the_schema_lists_each_games_fields_and_only_real_addresses(api, start):
    paths, fight = api.get("/openapi.json").json()["paths"], start()
    assert {"ammo", "rule.wear", "roll.attack", "attacks"} <= {
        each["name"] for each in paths["/api/odds/sr2"]["get"]["parameters"]
    }
    body = paths["/api/hit/padded"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert body["properties"]["dice"]["maximum"] == 20
    assert "post" in paths["/api/fights/{fight}/kick-start"]
    for path in [path for path, item in paths.items() if "get" in item]:
        assert api.get(path.replace("{fight}", fight).replace("{game}", "d20")).status_code in (200, 400), (
            path
        )
