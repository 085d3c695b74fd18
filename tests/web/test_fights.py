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


def test_a_damaged_file_is_a_conflict_and_the_list_still_opens(api, start, server):
    name = start()
    (server[1] / f"data/fights/{name}.fight").write_text("not a fight")
    assert api.get(f"/api/fights/{name}").status_code == 409
    assert "damaged" in api.get("/table/d20").text
    assert str(server[1]) not in api.get("/api/watch").text


def test_a_ships_sheet_is_drawn_for_the_game_master_only(api, start):
    name = start({"hulk": {"side": "red", "weapon": "k-gun-4", "hull": 8}}, "ft")
    assert "k-gun-4</text>" in api.get(f"/fight/{name}/panel/sheet.view?who=hulk").json()["html"].lower()
    players = api.get("/api/watch.view").json()["pieces"]["board"]
    assert "<b>8</b> of 8" in players and "k-gun" not in players.lower()


PARTY = {
    "ada": {"side": "red", "hp": 20, "initiative": 30, "weapons": {"club": "1d4", "maul": {"weapon": "2d6"}}},
    "rat": {"side": "blue", "count": 2, "hp": 9, "initiative": 0, "weapon": "1d3"},
}


def test_order_weapons_several_targets_harm_and_conditions(api, start):
    fight = f"/api/fights/{start(PARTY)}"

    def act(command, **body):
        reply = api.post(f"{fight}/{command}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def left():
        return [next(iter(who["left"].values())) for who in api.get(fight).json()["combatants"]]

    act("initiative", rolls={"rat1.initiative": 2, "rat2.initiative": 9})
    assert [each["name"] for each in api.get(f"{fight}/order").json()["order"]] == ["ada", "rat2", "rat1"]
    both = {"attacker": "ada", "target": ["rat1", "rat2"], "using": "maul"}
    assert act("attack/rolls", **both)["rolls"] == {"rat1.damage": "2d6", "rat2.damage": "2d6"}
    act("attack", **both, rolls={"rat1.damage": 3, "rat2.damage": 4})
    act("attack", attacker="ada", target={"rat1": {"damage_bonus": 1}}, rolls={"damage": 1})
    assert left() == [20, 4, 5]
    act("retarget", target="rat2")
    act("harm", who=["ada", "rat1"], amount=2)
    assert left() == [18, 4, 3]
    assert "blinded" in act("condition", who="ada", text="blinded", lasts="2 turns")["text"]
    act("clear", who="ada", text="blinded")
    assert "rat2" in act("done")["text"]
    act("set", who="ada", name="Ada", using="maul", **{"weapons.club": "", "weapons.axe.weapon": "1d8"})
    ranked = api.get(f"{fight}/rank?attacker=Ada&target=rat1").json()["entries"]
    assert [(each["using"], each["damage"]) for each in ranked] == [
        ("maul", pytest.approx(7)),
        ("axe", pytest.approx(4.5)),
    ]
    assert len(api.get(f"{fight}/forecast?vary=rat.count=1..3&runs=10").json()["cells"]) == 3
    assert api.post(f"{fight}/attack", json={"attacker": "Ada", "target": {"rat1": 3}}).status_code == 400


def test_a_party_goes_on_by_the_library_a_roster_or_its_side(api, start):
    name = start({"Hurt Hal": {"side": "red", "hp": 20, "hp_lost": 6}, "foe": {"side": "blue", "hp": 1}})
    assert api.post(f"/api/fights/{name}/save", json={"side": "red"}).json()["saved"][0]["action"] == "added"
    roster = api.get(f"/api/fights/{name}/export.toml?side=red").text
    for way in ({"from_fight": name, "side": "red"}, {"roster": roster}):
        (hal,) = api.post("/api/fights", json=way).json()["combatants"]
        assert hal["fields"]["hp_lost"] == 6
    for way in ({"like": "Hurt Hal"}, {"roster": roster}):
        (hal,) = api.post(f"/api/fights/{start({})}/add", json=way).json()["changed"]
        assert (hal["name"], hal["fields"]["hp_lost"]) == ("Hurt Hal", 6)


def test_a_fight_is_renamed_copied_deleted_and_restored_and_its_screen_follows(api, start):
    def post(fight, command, **body):
        return api.post(f"/api/fights/{fight}/{command}", json=body).json().get("name")

    assert post(start(), "rename", name="Old Mill") == api.get("/api/fights").json()["shown"] == "old-mill"
    assert [post("old-mill", "copy", key="copy once") for _ in "ab"] == ["old-mill-copy"] * 2
    post("old-mill", "delete")
    listed = api.get("/api/fights").json()
    assert listed["shown"] is None and [each["name"] for each in listed["deleted"]] == ["old-mill"]
    assert post("old-mill", "restore") == "old-mill"
    post("old-mill", "use")
    assert api.get("/api/watch").status_code == 200
    post("old-mill-copy", "conceal")
    assert api.get("/api/watch").status_code == 404


def test_every_command_is_in_the_schema(api):
    paths = api.get("/openapi.json").json()["paths"]
    methods = {name for name in dir(Fight) if callable(getattr(Fight, name)) and not name.startswith("_")}
    apart = {"start", "list", "care", "knows", "players_view", "possible_rolls", "rehearsal"}
    apart |= {
        "bands",
        "draw_and_attack",
        "free_name",
        "previews",
        "try_out",
    }  # which serve the forms of the Table
    assert {name for name in methods - apart if f"/api/fights/{{fight}}/{name}" not in paths} == set()
    for command in ("add", "edit", "rename", "remove", "restore", "revert", "import", "preview", "export"):
        assert f"/api/library/{{game}}/{command}" in paths
