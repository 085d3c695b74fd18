"""A fight's title, and the names of several alike."""

import os

import pytest

from gambeson import Fight

pytestmark = pytest.mark.usefixtures("home")


def test_a_title_follows_a_fight_through_renaming_copying_and_deleting():
    fight = Fight.start(game="d20")
    os.utime(fight.file, (10**9, 10**9))
    fight.rename("Zoë's Gate: II")
    assert (fight.file.stem, fight.file.stat().st_mtime) == ("zoë-s-gate-ii", 10**9)
    assert fight.log().title == "Zoë's Gate: II"
    assert fight.rename("ZOË'S GATE, II").title == "ZOË'S GATE, II"
    assert fight.copy().title == "ZOË'S GATE, II (copy)"
    assert fight.copy("The Sequel?").title == "The Sequel?"
    fight.delete()
    assert [each.title for each in Fight.list(deleted=True).entries] == ["ZOË'S GATE, II"]
    back = Fight.restore()
    assert Fight(back.file.rename(back.file.with_stem("by-hand"))).title == "by-hand"


def test_a_number_stands_apart_from_a_name_of_several_words_or_one_that_ends_in_a_digit():
    block = {"count": 2, "hp": 5}
    fight = Fight.start({"City Guard": block, "T-800": block, "orc": block}, game="d20")
    names = [who.name for who in fight.status().combatants]
    assert names == ["City Guard 1", "City Guard 2", "T-800 1", "T-800 2", "orc1", "orc2"]
    assert fight.status("City Guard2").combatants[0].name == "City Guard 2"
