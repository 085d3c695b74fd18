"""A whole battle in the tracker, with every figure worked out by hand."""

import pytest

import gambeson
from gambeson import InputError
from tests.support import EXAMPLES


@pytest.fixture
def fight(tmp_path):
    rolls = {"blue.initiative": 2, "red.initiative": 5}
    return gambeson.Fight.start(EXAMPLES / "fights/ft-carrier.toml", file=tmp_path / "b.fight", rolls=rolls)


def fields(fight, name):
    return fight.status()[name].fields


def overruled(action):
    return any("overrule" in step.text for step in action.steps)


def test_an_evening(fight):
    assert [each.name for each in fight.order().order] == ["lance", "haven", "dart", "warden"]

    # Twelve PDS meet the salvo and stop two. Three missiles are left, and class 1 comes off each.
    faces = {"salvo-launcher.pds": "4,5" + ",1" * 10, "salvo-launcher": "5", "salvo-launcher.damage": "1,3,4"}
    salvo = fight.attack("dart", "haven", range=20, only="salvo", defended_by="warden", faces=faces)
    assert salvo.result.damage == 0 + 2 + 3
    assert (fields(fight, "warden")["used"], fields(fight, "haven")["used"]) == ("adfc, 7x pds", "5x pds")

    # Two PDS shoot down two attack fighters. The other four add 1 to each die, and finish the first row of 3.
    holds = dict.fromkeys(["beam-2@FP-FS", "beam-1", "salvo-launcher@FP-FS", "ftl", "magazine", "pds"], 0)
    rolls = {f"threshold.{name}": lost for name, lost in (holds | {"fire-control": 1, "drive": 1}).items()}
    faces = {"attack-fighter-group.pds": "4,4", "attack-fighter-group": "2,3,3,5"}
    assert (
        fight.attack(
            "haven", "dart", range=20, only="attack-fighter-group", faces=faces, rolls=rolls
        ).result.damage
        == 4
    )
    assert fight.status()["dart"].condition[:3] == ["check at 6", "fire controls 0 of 1", "thrust 2 of 4"]
    assert "attack-fighter-group: 2 fighters lost" in fight.status()["haven"].condition
    assert fight.odds("dart", "haven", range=10).measures["damage"].mean == 0

    # Its two parties mend the fire control, and there is none left for the drive.
    assert not overruled(fight.repair("dart", system="fire control", parties=2, rolls={"repair": 2}))
    assert overruled(fight.repair("dart", system="drive", rolls={"repair": 4}))
    fight.next(rolls={"blue.initiative": 6, "red.initiative": 1})
    assert fight.order().order[0].name == "haven"
    assert "used" not in fields(fight, "warden")

    # The PDS have already fired at the first group, so the others attack whole.
    fight.attack(
        "haven",
        "dart",
        range=20,
        only="1x fighter-group",
        faces={"fighter-group.pds": "1,1", "fighter-group": "1,1,1,1,1,1"},
    )
    assert fight.odds("haven", "dart", range=28).measures["damage"].mean == pytest.approx(
        6 * 4 / 5 + 4 * 6 / 5
    )
    fight.harm("dart", "7 boxes")
    assert fight.status()["dart"].down
    fight.harm("lance", "2d6+24")
    assert [each.name for each in fight.status().combatants if not each.down] == ["haven", "warden"]
    fight.yard("haven")
    fight.reload("haven")
    assert fight.status()["haven"].condition[:2] == ["integral 1", "check at 8"]


def test_each_weapon_fires_once_and_each_fire_control_takes_one_target(fight):
    fight.add("hulk", hull=200)
    assert not overruled(fight.attack("lance", "hulk", range=30, only="1x beam-3"))
    assert fight.odds("lance", "hulk", range=30).measures["damage"].mean == pytest.approx(4 / 5 + 7 / 12)
    assert not overruled(fight.attack("lance", "haven", range=36, rolls={"beam-3": 1}))
    assert overruled(fight.attack("lance", "warden", range=24, only="beam-2"))
    again = fight.attack("lance", "hulk", range=36)
    assert overruled(again)
    assert {"beam-3#1", "beam-3#2"} <= set(again.rolls)
    fight.next()
    assert not overruled(fight.attack("lance", "hulk", range=36))


def test_a_beam_that_defends_does_not_fire_and_a_scattergun_is_spent_in_either_role(fight):
    fight.add("picket", weapon="2x beam-1, 2x scattergun", hull=400, defend_with="1x beam-1, 1x scattergun")
    fight.attack("dart", "picket", range=20, only="salvo")
    assert fields(fight, "picket")["spent"] == "scattergun"
    assert fight.odds("picket", "dart", range=6).measures["damage"].mean == pytest.approx(4 / 5 + 2 / 3)
    fight.attack("picket", "lance", range=6, only="scattergun")
    assert fields(fight, "picket")["spent"] == "2x scattergun"


def test_an_escort_needs_an_adfc(fight):
    with pytest.raises(InputError, match="ADFC"):
        fight.attack("dart", "warden", range=20, defended_by="haven")


def test_a_ranking_has_each_kind_of_weapon(fight):
    ranked = {each.weapon: each.damage for each in fight.rank("lance", "dart", range=12).entries}
    beams = {"2x beam-3": 6 * 4 / 5, "2x beam-2": 4 * 4 / 5}
    assert ranked == pytest.approx({"lance": 8 + 7 / 3, "pulse-torpedo": 7 / 3} | beams)


def test_a_dogfight(fight):
    fight.add("wing", weapon="interceptor-group")
    faces = {"group": "3,5,1,1,2,2", "against": "6,5,5,4,4,1"}
    fight.dogfight("wing", by="haven", against="attack-fighter-group", faces=faces)
    assert fields(fight, "haven")["fighters_lost"] == "3x attack-fighter-group"
    assert fields(fight, "wing")["fighters_lost"] == "interceptor-group"


def test_crew_is_lost_with_the_hull(fight):
    # MASS 80 has four factors, one in each sixth box of 24.
    assert (
        "Damage control parties: 4"
        in gambeson.workshop("ft", "sheet", ship="sample-cruiser", hull_damage=5).svg
    )
    assert (
        "Damage control parties: 2"
        in gambeson.workshop("ft", "sheet", ship="sample-cruiser", hull_damage=12).svg
    )


def test_every_system_rolls_but_a_spent_one_shot(fight):
    fight.add("frigate", ship="sample-frigate", spent="2x submunition-pack")
    fight.rule({"core_systems": True})
    rolled = {name.partition("threshold.")[2] for name in fight.harm("frigate", 5, lands="hull").rolls}
    usual = {"beam-2@FP-FS", "beam-1", "pds", "fire-control", "drive", "ftl"}
    assert rolled == usual | {"bridge", "life-support", "power-core"}
