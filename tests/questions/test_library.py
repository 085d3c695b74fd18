import itertools
import os
import sqlite3
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gambeson
from gambeson import Fight, InputError, Library
from gambeson.inputs.entries import Entry
from gambeson.questions.gear_sheets import gear_sheet
from tests.support import EXAMPLES, GAMES, run

KAT = {
    "hp": 20,
    "notes": "Owes money.\n=Lots, of it.",
    "weapons": {"zap .45": {"weapon": "zapper", "attack_bonus": 3}, "club": {"weapon": "2"}},
}


@pytest.fixture
def library(home):
    library = Library("d20")
    library.add("weapon", "Zapper", {"damage": "7", "cost": 1500})
    return library


def damage(weapon, **more):
    return gambeson.hit("d20", weapon, **more).result.damage


def own(library):
    return {entry.name: entry.values for entry in library.entries().entries}


def write(home, name, text):
    (path := home / "config" / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def program(code):
    return subprocess.Popen(
        [sys.executable, "-c", f"import os, gambeson\nlibrary = gambeson.Library('d20')\n{code}"]
    )


def test_add_edit_rename_remove_and_restore_in_the_shell(home):
    assert run("library", "add", "d20", "weapon", "Big Iron", "damage=4", "drp=1").code == 0
    assert "already have" in run("library", "add", "d20", "weapons", "big-iron", "damage=5").err
    assert "damage 4 to 6" in run("library", "edit", "d20", "big iron", "damage=6", "drp=").out
    assert run("library", "rename", "d20", "big iron", "Old Iron").code == 0
    assert run("library", "show", "d20", "old", "iron", "--json").json["values"] == {"damage": "6"}
    assert damage("old iron") == 6
    assert run("library", "remove", "d20", "old iron").code == 0
    assert "Old Iron" not in run("library", "d20").out
    assert "Old Iron" in run("library", "list", "d20", "--removed").out
    assert run("library", "restore", "d20").code == 0
    assert damage("old iron") == 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda it: it.edit("zapper", {"damage": "much"}), "damage"),
        (lambda it: it.edit("zapper", {"damge": "4"}), "Did you mean damage"),
        (lambda it: it.edit("zapper", {"extends": "nothing"}), "not a known weapon"),
        (lambda it: it.add("character", "Kat", {"weapons": {"a": "zapper", "b": "zipper"}}), "zipper"),
        (lambda it: it.add("weapon", " ", {"damage": "1"}), "name: is needed"),
        (lambda it: it.rename("zapper", ""), "name: is needed"),
        (lambda it: it.remove("boltgun"), "is stock"),
        (lambda it: it.restore(), "nothing has been removed"),
    ],
)
def test_a_refused_change_changes_nothing(library, change, cause):
    with pytest.raises(InputError, match=cause):
        change(library)
    assert own(library) == {"Zapper": {"damage": "7", "cost": 1500}}


def test_an_entry_replaces_stock_says_so_and_gives_way_when_removed(library):
    library.add("armour", "Light Carapace", {"rating": "1/+1"})
    answer = gambeson.hit("d20", "7", armour="light-carapace")
    assert answer.result.damage == 6
    assert "Light Carapace is your own armour, in place of the stock one." in answer.warnings
    cells = gambeson.compare("d20", "7", vary="armour").cells
    assert [cell.value for cell in cells if "light-carapace" in cell.at.values()] == [pytest.approx(6)]
    library.remove("light-carapace")
    assert not [text for text in gambeson.hit("d20", "7", armour="light-carapace").warnings if "own" in text]
    assert library.show("light carapace").values["rating"] == "10/+3"


def test_editing_stock_makes_a_copy_that_what_extends_it_follows(library):
    library.add("weapon", "Relic", {"extends": "boltgun"})
    library.edit("boltgun", {"damage": "9"})
    assert (damage("relic"), library.show("boltgun").values["drp"]) == (9, 2)


def test_a_removal_names_what_it_would_break_and_a_rename_breaks_nothing(library):
    library.add("weapon", "Twin", {"extends": "zapper"})
    library.add("character", "Kat", KAT)
    with pytest.raises(InputError, match="would break the weapon Twin, the character Kat"):
        library.remove("zapper")
    library.rename("zapper", "Sparker")
    assert damage("twin") == damage("sparker") == 7
    library.remove("sparker", force=True)
    assert len(library.entries().set_aside) == 2
    library.restore("sparker")
    assert not library.entries().set_aside


def test_a_character_works_by_name(library):
    library.add("character", "Kat", KAT)
    library.edit("kat", {"weapons.club.weapon": "3"})
    assert gambeson.hit("d20", attacker="kat", using="club").result.damage == 3
    assert gambeson.hit("d20", "25", target="KAT").down


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
def test_an_export_imports_as_it_was_and_one_edit_changes_one_item(library, suffix, monkeypatch, tmp_path):
    library.add("character", "Abe", {"weapons": {"club": "2", "zap .45": "zapper"}})
    library.add("character", "Kat", KAT)
    library.add("armour", "=Mesh", {"rating": "5/+3", "note": "'tis -1"})
    before, data = own(library), library.export(suffix)
    assert {row.action for row in library.add_file(data, f"a{suffix}").rows} == {"same"}
    if suffix != ".xlsx":
        rows = library.add_file(data.replace(b"5/+3", b"6/+3"), f"a{suffix}").rows
        assert [(row.name, row.detail) for row in rows if row.action != "same"] == [
            ("=Mesh", "rating 5/+3 to 6/+3")
        ]
    monkeypatch.setenv("GAMBESON_HOME", str(tmp_path / "elsewhere"))
    library.add_file(data, f"a{suffix}")
    assert own(library) == before
    assert list(own(library)["Kat"]["weapons"]) == ["zap .45", "club"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
@pytest.mark.parametrize("game", GAMES)
def test_all_stock_and_samples_come_through_an_export_whole(home, game, suffix):
    library = Library(game)
    names = [(entry.type, entry.name, entry.values) for entry in library.entries(stock=True).entries]
    data = gear_sheet(library.game, [Entry(*each) for each in names], ".toml")
    library.add_file(data, "all.toml")
    assert len(library.entries().entries) == len(names)
    rows = library.add_file(library.export(suffix), f"all{suffix}", preview=True).rows
    assert [row for row in rows if row.action != "same"] == []


def test_importing_again_updates_only_the_columns_that_the_table_has(library):
    library.edit("zapper", {"drp": 2})
    report = library.add_file("Weapon,Damage,DRP\nZapper,8,\nNew,1,1\n", preview=True)
    assert [(row.action, row.detail) for row in report.rows] == [
        ("change", "damage 7 to 8, drp 2 to none"),
        ("add", ""),
    ]
    assert damage("zapper") == 7
    library.add_file("Weapon,Damage,DRP\nZapper,8,\n")
    assert own(library) == {"Zapper": {"damage": "8", "cost": 1500}}


def test_an_import_that_would_break_an_entry_says_which(library):
    library.edit("zapper", {"aliases": "zap"})
    library.add("character", "Kat", {"weapon": "zap"})
    report = library.add_file('[weapon.Zapper]\ndamage = "8"', preview=True)
    assert "would break the character Kat" in report.faults[0]


def test_a_roster_brings_its_characters_and_a_fleet_all_its_ships(home):
    Library("d20").add_file(
        'game = "d20"\n[ann]\nhp = 9\nside = "crew"\n[bob]\nhp = 4\ncount = 2', "party.toml"
    )
    assert own(Library("d20")) == {"ann": {"side": "crew", "hp": 9}, "bob": {"hp": 4}}
    fleet = EXAMPLES / "ships/raiders.json"
    assert len(run("library", "import", "ft", fleet, "--json").json["rows"]) == fleet.read_text().count(
        '"hull"'
    )
    by_name, by_file = (gambeson.odds("ft", attacker=each, range=10) for each in ("flint", f"{fleet}#Flint"))
    assert by_name.measures == by_file.measures


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
def test_a_character_keeps_the_ship_file_that_it_names(home, suffix):
    assert run("library", "import", "ft", EXAMPLES / "fights/ft.toml").code == 0
    library = Library("ft")
    assert {row.action for row in library.add_file(library.export(suffix), f"a{suffix}").rows} == {"same"}
    with pytest.raises(InputError):  # without a folder, as over HTTP, no file is opened
        library.add("character", "Spy", {"ship": str(EXAMPLES / "ships/lantern.json")})


def test_one_item_in_two_config_files_loads_if_they_agree(home):
    write(home, "d20/a.toml", '[weapon.pike]\ndamage = "3"\ncost = 12.5\nfirearm = true')
    write(home, "d20/weapons.csv", "name,damage,cost,firearm\nPike,3,12.50,yes\n")
    assert damage("pike") == 3


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_any_table_is_imported_or_refused_in_words(game, data):
    library = Library(game)
    fields = [name for model in library.game.gear.values() for name in (*model.model_fields, *model.headings)]
    odd = [
        "Name",
        "type",
        "game",
        "extends",
        "weapons.a.b",
        "weapons",
        "-",
        "2d6",
        "9M",
        "5/3",
        "7",
        '"',
        "1,000",
        "",
        game,
    ]
    cells = st.sampled_from(odd) | st.sampled_from(fields + library.kinds) | st.text(max_size=3)
    rows = data.draw(st.lists(st.lists(cells, min_size=2, max_size=4), min_size=1, max_size=4))
    report = library.add_file("name," + "\n".join(map(",".join, rows)), preview=True)
    assert report.rows or report.faults
    assert str(report)


def test_a_ship_with_an_unknown_weapon_is_refused(home):
    with pytest.raises(InputError, match="beem-2"):
        Library("ft").add("ship", "Typo", {"hull": 10, "weapon": "2x beem-2"})


@pytest.mark.parametrize("names", list(itertools.permutations("abc")))
def test_config_files_load_in_any_order(home, names):
    texts = ['[weapon.one]\ndamage = "5"', '[weapon.two]\nextends = "one"', '[weapon.three]\nextends = "two"']
    for name, text in zip(names, texts, strict=True):
        write(home, f"d20/{name}.toml", text)
    assert damage("three") == 5


def test_a_faulty_config_file_is_set_aside_and_named(home):
    write(home, "d20/broken.toml", "[weapon")
    write(home, "d20/ring.toml", '[weapon.a]\nextends = "b"\n[weapon.b]\nextends = "a"')
    write(home, "mixed.csv", "game,type,name,damage\nd20,weapon,good,4\nsr2,weapon,bad,nine\n")
    assert damage("good") == 4
    assert "d20/broken.toml is not valid TOML" in gambeson.hit("d20", "good").warnings[0]
    assert "circle" in Library("d20").entries().set_aside[1]
    assert not gambeson.hit("ft", "beam-1", range=3).warnings
    assert "mixed.csv, row 3" in gambeson.hit("sr2", "9M", skill=4, body=4).warnings[0]
    Library("sr2").edit("bad", {"damage": "9M"})
    assert not Library("sr2").entries().set_aside


def test_a_config_entry_is_changed_by_hand_or_through_the_library_and_the_later_wins(home):
    library, text = Library("d20"), '[weapon.pike]\ndamage = "{}"\ndrp = {}'
    path = write(home, "d20/a.toml", text.format(3, 1))
    assert damage("pike") == 3
    path.write_text(text.format(4, 1))
    assert damage("pike") == 4
    library.edit("pike", {"damage": "5"})
    assert (damage("pike"), path.read_text()) == (5, text.format(4, 1))
    path.write_text(text.format(4, 2))
    assert own(library)["pike"] == {"damage": "5", "drp": 2}
    library.remove("pike")
    assert own(library) == {}
    library.restore()
    path.write_text(text.format(6, 2))
    assert damage("pike") == 6


def test_correcting_a_faulty_row_keeps_its_other_cells(home):
    write(home, "d20/armour.csv", "name,rating,max_dex,cost\nMesh,3-May,4,90\n")
    Library("d20").edit("mesh", {"rating": "5/3"})
    assert own(Library("d20")) == {"Mesh": {"rating": "5/3", "max_dex": 4, "cost": 90}}


def test_gear_from_an_earlier_release_keeps_its_names_when_the_stock_gains_them(home):
    write(home, "d20/a.toml", '[weapon.mine]\ndamage = "3"\naliases = "boltgun"')
    assert damage("boltgun") == 3


@pytest.mark.parametrize("file", ["cache/gear-d20.json", "data/library.sqlite"])
def test_a_damaged_file_stops_no_question_and_is_not_overwritten(library, home, file):
    assert damage("zapper") == 7
    (home / file).write_bytes(b"rubbish" * 40)
    if file.startswith("cache"):
        assert program("assert gambeson.hit('d20', 'zapper').result.damage == 7").wait() == 0
        return
    assert "library.sqlite" in gambeson.hit("d20", "3").warnings[0]
    with pytest.raises(InputError, match="cannot use"):
        library.add("weapon", "x", {"damage": "1"})
    assert (home / file).read_bytes() == b"rubbish" * 40


def test_two_programs_lose_nothing_and_each_sees_the_other(library):
    assert damage("zapper") == 7
    code = """
for n in range(25):
    library.add('weapon', f'{0}{{n}}', dict(damage=n + 1))
    library.edit('zapper', dict({0}=n + 1))
"""
    rivals = [program(code.format(field)) for field in ("drp", "magazine")]
    assert [each.wait() for each in rivals] == [0, 0]
    assert len(own(library)) == 51
    assert own(library)["Zapper"] == {"damage": "7", "cost": 1500, "drp": 25, "magazine": 25}
    assert damage("drp24") == 25


def test_a_kill_during_an_import_loses_nothing(library, home):
    code = """
from gambeson.inputs.library.database import LibraryFile
save = LibraryFile.save
def dying(self, saved):
    save(self, saved)
    if saved.name == 'g1900':
        os._exit(9)
LibraryFile.save = dying
library.add_file('Weapon,Damage,Note\\nZapper,1,\\n' + ''.join(f'g{n},2,{"x" * 1900}\\n' for n in range(2000)))
"""
    assert program(code).wait() == 9
    assert (home / "data/library.sqlite").stat().st_size > 1_000_000  # it died with the file half written
    assert damage("zapper") == 7
    assert list(own(library)) == ["Zapper"]


def test_a_library_from_a_later_release_is_left_alone(library, home):
    connection = sqlite3.connect(home / "data/library.sqlite")
    connection.execute("PRAGMA user_version = 2")
    connection.close()
    with pytest.raises(InputError, match="later Gambeson"):
        library.remove("zapper")


def test_a_fight_keeps_what_it_uses_of_the_library_and_no_more(library, tmp_path, monkeypatch):
    library.add_file("Weapon,Damage\nUnused heirloom,2\n")
    fight = Fight.start({"game": "d20", "a": {"weapon": "zapper"}, "b": {"hp": 99}}, file=tmp_path / "f")
    library.edit("zapper", {"damage": "8"})
    library.add("weapon", "Late", {"damage": "4"})
    assert fight.attack("a", "b").result.damage == 7
    fight.gear()
    assert fight.attack("a", "b").result.damage == 8
    fight.add("c", weapon="late")
    monkeypatch.setenv("GAMBESON_HOME", os.fspath(tmp_path / "elsewhere"))
    assert Fight(tmp_path / "f").attack("c", "b").result.damage == 4
    assert b"heirloom" not in (tmp_path / "f").read_bytes()
