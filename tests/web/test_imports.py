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
