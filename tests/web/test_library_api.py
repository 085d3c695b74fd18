from pathlib import Path

import pytest

SHIPS = Path(__file__).parents[2] / "examples/ships"
SHEET = "type,name,extends\nweapon,{},{}\n"


def send(api, game, name, content, **more):
    return api.post(f"/api/gear/{game}/import", params={"name": name, **more}, content=content)


def test_a_sheet_is_saved_and_is_used_everywhere(api):
    first = send(api, "d20", "../my gear.csv", SHEET.format("old faithful", "boltgun"))
    assert first.json()["items"] == [{"type": "weapon", "name": "old faithful"}]
    send(api, "d20", "my gear.csv", SHEET.format("heirloom", "old faithful"))
    assert send(api, "d20", "again.csv", SHEET.format("heirloom", "old faithful")).json()["items"] == []
    assert api.get("/api/odds/d20?weapon=heirloom").status_code == 200
    cells = api.get("/api/compare/d20?vary=weapon=heirloom,boltgun").json()["cells"]
    assert cells[0]["value"] == cells[1]["value"]


def test_a_ship_becomes_gear(api):
    fleet = (SHIPS / "raiders.json").read_bytes()
    assert send(api, "ft", "raiders.json", fleet, part="Flint").json()["items"][0]["name"] == "Flint"
    assert "Flint" in api.get("/api/workshop/ft/sheet.svg?ship=flint").text


def test_an_exported_sheet_imports(api):
    sheet = api.get("/api/gear/sla.xlsx?kind=ammo").content
    assert (
        len(send(api, "sla", "ammo.xlsx", sheet).json()["items"])
        == len(api.get("/api/gear/sla?kind=ammo&search=my").json()["items"])
        >= 5
    )


@pytest.mark.parametrize(
    ("name", "content", "status"),
    [
        ("a.csv", SHEET.format("x", "nothing"), 400),
        ("a.xlsx", "PK", 400),
        ("a.py", "", 400),
        ("a.csv", "x" * 5_000_001, 413),
    ],
    ids=["a bad row", "not a workbook", "not gear", "too large"],
)
def test_a_bad_file_saves_nothing(api, name, content, status):
    assert send(api, "sr2", name, content).status_code == status
    assert api.get("/api/odds/sr2?weapon=x&skill=4&body=4").status_code == 400


def test_every_change_to_the_library_holds_at_once(api):
    def change(command, status=200, **body):
        assert api.post(f"/api/library/d20/{command}", json=body).status_code == status

    def mean():
        return api.get("/api/odds/d20?attacker=Smith").json()["measures"]["damage"]["mean"]

    change("add", kind="weapon", name="Tongs", values={"damage": "1d4"})
    change("add", 400, kind="weapon", name="tongs", values={"damage": "1d4"})
    change("add", kind="character", name="Smith", values={"hp": 9, "weapons": {"tool": "Tongs"}})
    assert mean() == pytest.approx(2.5)
    change("edit", name="Tongs", **{"values.damage": "1d8"})
    change("rename", name="Tongs", new_name="Great tongs")
    assert mean() == pytest.approx(4.5)
    change("remove", 400, name="Great tongs")  # Smith holds them
    change("copy", name="Great tongs", new_name="Poker", values={"damage": "1d2"})
    change("edit", name="Smith", values={"weapons.tool.weapon": "Poker"})
    assert mean() == pytest.approx(1.5)
    change("revert", name="Smith")
    change("remove", name="Smith")
    assert [each["name"] for each in api.get("/api/library/d20/removed").json()["entries"]] == ["Smith"]
    change("restore")
    assert mean() == pytest.approx(4.5)


def test_an_export_with_one_row_edited_changes_one_item(api):
    rows = "Name\tRating\tBns\nOld mail\t3/1\t2\nNew mail\t4/1\t3"
    preview = api.post("/api/library/d20/preview?kind=armour&columns.Bns=bonus", content=rows).json()
    assert not preview["kept"] and api.get("/api/library/d20?kind=armour").json()["entries"] == []
    api.post("/api/library/d20/import?kind=armour&columns.Bns=bonus", content=rows)
    sheet = api.get("/api/library/d20/export.csv?kind=armour").text.replace("4/1", "5/1")
    again = api.post("/api/library/d20/import?name=mail.csv", content=sheet).json()
    assert {row["name"]: row["action"] for row in again["rows"]} == {"Old mail": "same", "New mail": "change"}
    assert api.get("/api/library/d20/show?name=new mail").json()["values"]["bonus"] == 3


def test_a_weapons_damage_is_not_called_after_the_measure(api):
    form = api.get("/library/sr2/panel/entry.view?kind=weapon").json()["html"]
    assert '<label for="f-damage">Damage</label>' in form


def test_a_characters_faults_come_at_once_and_each_only_once(api):
    values = {"strength": "six", "armour": "jackt", "weapons.gun.weapon": "9M", "weapons.gun.skill": -2}
    reply = api.post("/api/library/sr2/add.view", json={"kind": "character", "name": "Vex", "values": values})
    assert sorted(each["field"] for each in reply.json()["errors"]) == [
        "armour",
        "body",
        "strength",
        "weapons.gun.skill",
    ]
