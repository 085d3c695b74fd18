import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gambeson import Fight

SHOT = {"attacker": "ada", "target": "bo", "rolls": {"attack": 15, "damage": 11}}  # 7 get through


@pytest.fixture
def fight(start):
    return f"/api/fights/{start()}"


def lost(api, fight):
    return api.get(f"{fight}/status?who=bo").json()["combatants"][0]["fields"].get("hp_lost", 0)


def test_attack_heal_undo_redo(api, fight):
    seen = []
    for action, body in [("attack", SHOT), ("heal", {"who": "bo", "points": 3}), ("undo", {}), ("redo", {})]:
        assert api.post(f"{fight}/{action}", json=body).status_code == 200
        seen.append(lost(api, fight))
    assert seen == [7, 4, 7, 4]


def test_every_other_command(api, fight):
    for action, body in [
        ("add", {"name": "rat", "count": 2, "side": "blue", "hp": 3}),
        ("remove", {"who": "rat1"}),
        ("set", {"who": "bo", "hp": 50, "armour": None}),
        ("rule", {"rule.tough_stacks": "on"}),
        ("gear", {}),
        ("next", {}),
        ("wait", {"time": "2 turns"}),
    ]:
        assert api.post(f"{fight}/{action}", json=body).json()["command"] == action
    status = api.get(fight).json()
    assert [who["name"] for who in status["combatants"]] == ["ada", "bo", "rat2"]
    assert (status["turn"], status["rules"]["tough_stacks"]) == (4, True)
    odds = api.get(f"{fight}/odds?attacker=ada&target=bo&roll.attack=15&attacks=2").json()
    assert odds["measures"]["damage"]["mean"] == pytest.approx(11)  # 2d10, with the armour gone
    assert api.get(f"{fight}/forecast?runs=20").json()["runs"] == 20
    assert "rat1 leaves" in api.get(f"{fight}/log.md").text


def test_it_is_the_command_lines_file(api, fight):
    status = api.get(fight).json()
    same = Fight(status["file"])
    assert status == json.loads(same.status().to_json())
    same.set("bo", hp_lost=9)
    assert lost(api, fight) == 9


def test_a_resent_action_applies_once_and_no_other_is_lost(api, fight):
    keys = [f"tap {number % 4}" for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda key: api.post(f"{fight}/attack", json=SHOT | {"key": key}), keys))
    assert sorted({reply.json()["number"] for reply in replies}) == [1, 2, 3, 4]
    assert lost(api, fight) == 28


def test_a_resent_start_makes_one_fight(api):
    body = {"name": "twice", "game": "d20", "key": "k"}
    assert [api.post("/api/fights", json=body).json()["name"] for _ in "ab"] == ["twice", "twice"]
    assert api.get("/api/fights").json()["current"] == "twice"


def test_a_roster_can_be_toml_text(api):
    roster = (Path(__file__).parents[2] / "examples/fights/sla.toml").read_text()
    assert api.post("/api/fights", json={"roster": roster}).json()["game"] == "sla"


@pytest.mark.parametrize(
    ("method", "address", "status", "field"),
    [
        ("GET", "next", 405, None),
        ("POST", "attack?attacker=ada", 400, "target"),
        ("POST", "attack?attacker=ada&target=boo", 400, "target"),
        ("POST", "next.png", 400, None),
        ("POST", "undo", 400, None),
        ("POST", "dance", 404, "command"),
        ("POST", "add?name=x&block=kat.toml", 400, "block"),
        ("POST", "gear?files=gear.csv", 400, "files"),
    ],
)
def test_a_refused_action_changes_nothing(api, fight, method, address, status, field):
    before = api.get(fight).json()
    reply = api.request(method, f"{fight}/{address}")
    assert (reply.status_code, reply.json()["error"]["field"]) == (status, field)
    assert api.get(fight).json() == before


def test_a_damaged_file_is_a_conflict_and_the_shelf_still_opens(api, start, server):
    name = start()
    (server[1] / f"data/fights/{name}.fight").write_text("not a fight")
    assert api.get(f"/api/fights/{name}").status_code == 409
    assert "damaged" in api.get("/table/d20").text
    assert str(server[1]) not in api.get("/api/watch").text


def test_a_ships_sheet_is_drawn_for_the_game_master_only(api, start):
    name = start({"hulk": {"side": "red", "weapon": "k-gun-4", "hull": 8}}, "ft")
    assert "k-gun-4</text>" in api.get(f"/fight/{name}/panel/sheet.view?who=hulk").json()["html"]
    players = api.get("/api/watch.view").json()["pieces"]["board"]
    assert "<b>8</b> of 8" in players and "k-gun" not in players.lower()
