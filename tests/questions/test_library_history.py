"""Nothing in the library is overwritten for good, and a change checks all that it could break."""

import json
import random

import pytest

import gambeson
from gambeson import Fight, InputError, Library
from gambeson.inputs.entries import Entry
from gambeson.questions.library.changes import Checked, checked_near
from gambeson.web.app import respond
from gambeson.web.routes import Request
from gambeson.web.site import Site
from tests.support import run

pytestmark = pytest.mark.usefixtures("home")


def damages(library):
    return [entry.values["damage"] for entry in library.entries("weapon").entries]


def test_an_import_is_reverted_whole_or_by_name_and_so_is_a_revert():
    library = Library("d20")
    for first, second in ("12", "34"):
        library.add_file(f"Weapon,Damage\nAwl,{first}\nBat,{second}\nCog,9\n")
    assert [(each.change, each.name) for each in library.history().entries] == [(1, "Awl"), (1, "Bat")]
    library.revert()
    assert damages(library) == ["1", "2", "9"]
    library.revert("bat")
    assert damages(library) == ["1", "4", "9"]
    assert gambeson.hit("d20", "bat").result.damage == 4


def test_any_earlier_version_comes_back_in_the_shell():
    library = Library("d20")
    for damage in "567":
        library.save("weapon", "Awl", {"damage": damage})
    library.edit("awl", {"damage": "8"})
    assert run("library", "history", "d20", "awl").out.count("weapon Awl") == 3
    assert "use revert" in run("library", "restore", "d20", "awl").err
    assert "damage 8 to 5" in run("library", "revert", "d20", "awl", "--change", 1).out
    for words in (["--change", 9], ["--change", "x"], ["cog"]):
        assert run("library", "revert", "d20", *words).code == 2
    assert damages(library) == ["5"]


def test_over_http():
    library = Library("d20")
    for damage in "567":
        library.save("weapon", "Awl", {"damage": damage})
    history = json.loads(respond(Site(), Request("GET", "/api/library/d20/history", "name=awl")).body)
    assert [(each["change"], each["values"]["damage"]) for each in history["entries"]] == [(2, "6"), (1, "5")]
    assert respond(Site(), Request("POST", "/api/library/d20/revert", "change=1")).status == 200
    assert damages(library) == ["5"]


def test_a_revert_that_would_break_an_entry_is_refused():
    library = Library("d20")
    library.add("weapon", "Awl", {"damage": "1"})
    library.edit("awl", {"aliases": "spike"})
    library.add("character", "Kat", {"hp": 5, "weapon": "spike"})
    with pytest.raises(InputError, match="break the character Kat"):
        library.revert()


def test_a_saved_party_keeps_its_side_and_is_one_change(tmp_path):
    library = Library("d20")
    for name in ("Ann", "Bo"):
        library.add("character", name, {"side": "us", "hp": 20, "weapon": "3"})
    fight = Fight.start({"game": "d20", "Ann": {}, "Bo": {}}, file=tmp_path / "f")
    fight.attack("ann", "bo")
    fight.attack("bo", "ann")
    fight.save(side="us")

    def party():
        return [(each.values["side"], each.values.get("hp_lost")) for each in library.entries().entries]

    assert party() == [("us", 3)] * 2
    library.revert()
    assert party() == [("us", None)] * 2


def test_saving_several_keeps_all_or_none():
    library = Library("d20")
    with pytest.raises(InputError):
        library.save_all([("weapon", "Awl", {"damage": "1"}), ("weapon", "Bat", {})])
    assert damages(library) == []


def test_a_signed_count_adds_as_in_a_fight():
    library = Library("d20")
    library.add("character", "Kat", {"hp": 20, "hp_lost": 5, "weapons": {"gun": {"weapon": "boltgun"}}})
    changes = {"hp lost": "+2", "weapons.gun.attack_bonus": "-1"}
    values = library.edit("kat", changes).entry.values
    assert (values["hp_lost"], values["weapons"]["gun"]["attack_bonus"]) == (7, -1)


def test_checking_only_near_a_name_finds_all_that_its_removal_breaks():
    game, pick = Library("sr2").game, random.Random(1).choice
    ammo, guns = [f"load {each}" for each in "abcd"], [f"gun {each}" for each in "abcdef"]
    for _ in range(20):
        entries = [Entry("ammo", name, pick([{}, {"aliases": f"old {name[-1]}"}])) for name in ammo]
        rounds = [each.values.get("aliases", each.name).upper() for each in entries]
        for number, name in enumerate(guns):
            figures = [{"damage": "6L"}, {"damage": "6L", "ammo": pick(rounds)}]
            entries.append(
                Entry("weapon", name, pick(figures + [{"extends": each} for each in guns[:number]]))
            )
        entries.append(Entry("character", "kat", {"body": 3, "weapon": pick(guns)}))
        for gone in entries:
            whole, near = Checked(game, entries), checked_near(game, entries, [gone.name])
            broken = [{each.key for each in it.broken_in(it.after([], [gone.key]))} for it in (whole, near)]
            assert broken[0] == broken[1]
