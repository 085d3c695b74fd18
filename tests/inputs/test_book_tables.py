"""Tables as players copy them from their books."""

import pytest

import gambeson
from tests.support import run

pytestmark = pytest.mark.usefixtures("home")


def own(game):
    return {entry.name: entry.values for entry in gambeson.Library(game).entries().entries}


def test_pasted_rows_with_titles_dashes_prices_and_columns_of_no_use():
    text = (
        "Street armour\n\nArmor\tConceal.\tBallistic\tImpact\tWeight (kg)\tCost\n"
        "Coats\nDuster\t9\t4\t2\t1.5\t1,250¥\nWaders\t—\t—\t1\t2\t$40\nLoaner\t3\t1\t1\t1\tVaries\n"
    )
    report = gambeson.Library("sr2").add_file(text)
    found = own("sr2")
    assert [(each.get("ballistic"), each["impact"], each.get("cost")) for each in found.values()] == [
        (4, 2, 1250),
        (1, 1, None),
        (None, 1, 40),
    ]
    assert "Weight (kg): 1.5." in found["Duster"]["note"]
    assert "Varies" in found["Loaner"]["note"]
    assert "".join(report.remarks).count("Weight") == 1
    assert "'Coats'" in report.remarks[-1]


def test_one_sheet_holds_several_tables():
    gambeson.Library("d20").add_file("Weapon,Damage,DRP\nLas,2d6,1\n\nArmour,Rating,Max Dex\nMesh,4/+2,5\n")
    assert own("d20") == {"Las": {"damage": "2d6", "drp": 1}, "Mesh": {"rating": "4/+2", "max_dex": 5}}


@pytest.mark.parametrize("number", ["1200", "1200.0", "1 200", '"1,200"', "\uff11\uff12\uff10\uff10"])
def test_a_number_reads_however_it_is_printed(number):
    gambeson.Library("d20").add_file(f"Weapon,Damage,Increment,Cost\nLas,2d6,{number},{number}\n")
    assert own("d20") == {"Las": {"damage": "2d6", "increment": 1200, "cost": 1200}}


def test_a_markdown_table_reads():
    gambeson.Library("d20").add_file("| Weapon | Damage |\n|---|:---:|\n| Las | 2d6 |\n")
    assert own("d20") == {"Las": {"damage": "2d6"}}


@pytest.mark.parametrize("heading", ["DPR", "drpp"])
def test_a_misspelt_heading_is_queried_once_and_the_user_settles_it(heading):
    library = gambeson.Library("d20")
    text = f"Weapon,Damage,{heading}\n" + "".join(f"Gun {number},2d6,3\n" for number in range(40))
    report = library.add_file(text, preview=True)
    (fault,) = report.faults
    assert "row 2 and 39 more" in fault
    assert [(each.use, each.suggestion) for each in report.columns if each.heading == heading] == [
        ("", "drp")
    ]
    library.add_file(text, columns={heading: "note"})
    assert own("d20")["Gun 7"] == {"damage": "2d6", "note": f"{heading}: 3."}
    library.add_file(text, columns={heading: "drp"})
    assert own("d20")["Gun 7"]["drp"] == 3


def test_headings_in_another_language_take_a_mapping():
    columns = {"Waffe": "name", "Schaden": "damage", "Seite": "skip"}
    gambeson.Library("d20").add_file("Waffe;Schaden;Seite\nAxt;1d8;12\n", kind="weapon", columns=columns)
    assert own("d20") == {"Axt": {"damage": "1d8"}}


def test_the_good_rows_can_be_taken_and_the_rest_are_listed(tmp_path):
    (path := tmp_path / "weapons.csv").write_text("name,damage\nA,1d6\nB,lots\nC,1d8,extra\nD,1d4\n")
    refused = run("library", "import", "d20", path)
    assert (refused.code, own("d20")) == (2, {})
    report = run("library", "import", "d20", path, "--good-rows", "--json").json
    assert [row["action"] for row in report["rows"]] == ["add", "skip", "skip", "add"]
    assert "row 4: 'extra' is under no heading" in report["faults"][1]
    assert list(own("d20")) == ["A", "D"]


def test_two_rows_of_one_name_that_differ_are_both_refused():
    report = gambeson.Library("d20").add_file("Weapon,Damage\nA,1d6\nB,1d4\na,1d8\nB,1d4\n", preview=True)
    assert [row.action for row in report.rows] == ["skip", "add", "skip", "same"]


def test_a_title_or_a_reach_gives_a_weapon_its_class():
    library = gambeson.Library("sr2")
    library.add_file(
        "Light Pistols\nName,Mode,Damage\nWren,SA,6L\nShotguns\nDoorman,SA,10S\nOddities\nThing,SA,5M\n"
    )
    library.add_file("Weapon,Reach,Damage\nProd,1,8S Stun\nKnuckle,0,8M Stun\n")
    guns = {name: each.get("gun") for name, each in own("sr2").items()}
    assert (guns["Wren"], guns["Doorman"], guns["Thing"]) == ("light-pistol", "shotgun", None)
    for weapon, resists in (("prod", "6S"), ("knuckle", "6M")):  # a blow meets Impact
        assert gambeson.hit("sr2", weapon, armour="5/2", body=3).result.resists == resists
    assert {row.action for row in library.add_file(library.export(".csv"), "all.csv").rows} == {"same"}


def test_a_price_in_a_smaller_coin_is_not_taken_for_the_usual_one():
    gambeson.Library("sla").add_file("Weapon,DMG,PEN,Cost\nAxe,5,3,12c\nShiv,1,0,30u\n")
    found = own("sla")
    assert (found["Axe"]["cost"], found["Shiv"].get("cost")) == (12, None)
    assert "30u" in found["Shiv"]["note"]


def test_an_untrained_rating_under_its_usual_headings():
    for heading in ("Untrained DR", "Nonprof. DR/DRT"):
        gambeson.Library("d20").add_file(f"Armour,DR,{heading}\n{heading},6/+1,2/+1\n")
    assert [each["untrained_rating"] for each in own("d20").values()] == ["2/+1"] * 2


def test_a_name_alone_is_an_item_where_its_kind_needs_no_more(home):
    (folder := home / "config" / "sr2").mkdir(parents=True)
    (folder / "ammo.csv").write_text("name,cost,note\nReloads,,\nMatch,40,\n")
    (folder / "weapons.csv").write_text("name,damage,cost\nSidearms,,\nNA,4L,40\n")
    assert list(own("sr2")) == ["NA", "Match", "Reloads"]


@pytest.mark.parametrize(
    ("game", "text", "figures"),
    [
        ("d20", "Name\tHit Points\tDefence\tWeapon\nIlse\t22\t15\t2d6", {"hp": "22", "defense": "15"}),
        ("sla", "Name;Total Hits;PHYS;DEX\nIlse;19;8;7", {"hits": "19", "dex": "7"}),
        ("sr2", "Name,Body,Armour,Weapon,Skill,Reaction\nIlse,5,jacket,9M,6,4", {"body": "5", "skill": "6"}),
    ],
)
def test_a_party_is_known_by_the_labels_that_the_pages_use(game, text, figures):
    report = gambeson.Library(game).add_file(text)
    assert [(row.type, row.name) for row in report.rows] == [("character", "Ilse")]
    assert {name: str(own(game)["Ilse"][name]) for name in figures} == figures


def test_names_may_be_headed_gun_and_a_table_without_names_still_lists_its_columns():
    library = gambeson.Library("sr2")
    library.add_file("Gun;Damage\nBoomstick;10S")
    assert list(own("sr2")) == ["Boomstick"]
    report = library.add_file("Damage,Waffe\n9M,Kestrel", kind="weapon", preview=True)
    assert [column.heading for column in report.columns] == ["Damage", "Waffe"]
    assert "which column has the names" in report.faults[0]


@pytest.mark.parametrize(
    ("game", "figure", "gun"), [("sr2", "Body", "9M"), ("sla", "Hits", "5/4/3"), ("d20", "HP", "2d6")]
)
def test_a_partys_gun_is_its_weapon_and_not_its_name(game, figure, gun):
    gambeson.Library(game).add_file(
        f"Operative\tGear\t{figure}\tGun\nVex\tRope\t7\t{gun}\n", kind="character"
    )
    assert own(game)["Vex"]["weapon"] == gun
    assert own(game)["Vex"]["notes"] == "Gear: Rope."


def test_beside_a_weapon_a_gun_is_still_its_class():
    gambeson.Library("sr2").add_file("Character,Body,Gun,Weapon\nVex,4,smg,7M\n")
    assert own("sr2")["Vex"]["gun"] == "smg"


def test_a_d20_partys_attack_is_its_bonus():
    gambeson.Library("d20").add_file("Character,HP,Weapon,Attack\nVex,9,2d6,+6\n")
    assert int(own("d20")["Vex"]["attack_bonus"]) == 6
