"""A battle at the table: lost systems, damage control, and the yard."""

from pathlib import Path

import pytest

import gambeson
from gambeson import InputError

ROSTER = Path(__file__).parents[3] / "examples/fights/ft.toml"


@pytest.fixture
def fight(tmp_path):
    """The escort has lost a row of hull, a class of Integral Armor, its screen and one big beam."""
    fight = gambeson.Fight.start(ROSTER, file=tmp_path / "convoy.fight")
    checks = {"beam-3@FP-FS": 1, "beam-2@AP-F": 0, "beam-2@F-AS": 0, "pulse-torpedo@F": 0}
    checks |= dict.fromkeys(["pds", "fire-control", "drive", "ftl"], 0)
    rolls = {"k-gun-4": 6, "k-gun-4.double": 1, "mkp": 5, "integral": 6, "screen": 6}
    rolls |= {f"threshold.{label}": lost for label, lost in checks.items()}
    fight.attack("flint", "lantern", range=6, only="1x k-gun-4, 1x mkp", rolls=rolls)
    return fight


def condition(fight):
    return fight.status()["lantern"].condition


def test_the_tracker_shows_what_was_lost(fight):
    assert condition(fight) == ["integral 1 of 2", "screens 0 of 1", "check at 12", "lost beam-3@FP-FS"]
    assert [tuple(track)[:3] for track in fight.status()["lantern"].tracks] == [
        ("hull", 24, 6),
        ("armour", 4, 2),
    ]
    assert fight.odds("lantern", "freighter", range=36).measures["damage"].mean == pytest.approx(4 / 5)


def test_damage_control_mends_a_weapon_or_a_screen_on_a_low_roll(fight):
    fight.repair("lantern", system="beam-3", parties=2, rolls={"repair": 3})
    assert "lost beam-3@FP-FS" in condition(fight)
    fight.repair("lantern", system="beam-3", parties=2, rolls={"repair": 2})
    fight.repair("lantern", system="screens", rolls={"repair": 1})
    assert condition(fight) == ["integral 1 of 2", "screens 1", "check at 12", "used 3x party"]
    assert fight.odds("lantern", "freighter", range=36).measures["damage"].mean == pytest.approx(8 / 5)


def test_only_a_yard_mends_integral_armor(fight):
    with pytest.raises(InputError, match="cannot repair Integral Armor"):
        fight.repair("lantern", system="Integral Armor")
    fight.yard("lantern", work="integral")
    assert condition(fight)[:2] == ["integral 2", "screens 0 of 1"]
    fight.yard("lantern")
    assert condition(fight) == ["integral 2", "screens 1", "check at 6"]
    with pytest.raises(InputError, match="nothing to mend"):
        fight.yard("lantern")


def test_a_spent_pack_stays_spent_until_it_is_reloaded(fight):
    def packs():
        return fight.odds("flint", "freighter", range=6, only="mkp").measures["damage"].mean / (8 / 3)

    assert packs() == pytest.approx(1)
    fight.reload("flint")
    assert packs() == pytest.approx(2)
    with pytest.raises(InputError, match="spent nothing"):
        fight.reload("flint")


def test_a_bolt_is_ready_again_after_two_turn_ends(fight):
    fight.attack("whelk", "picket1", range=30, seed=1)
    ready = []
    for _ in range(2):
        fight.next()
        ready.append(fight.odds("whelk", "freighter", range=30).measures["damage"].mean)
    assert ready == pytest.approx([0, 7])


def test_another_weapon_for_one_attack_leaves_the_ships_own_state_alone(fight):
    before = fight.status()["lantern"].fields
    fight.attack("lantern", "freighter", weapon="fighter", range=3, seed=1)
    assert fight.status()["lantern"].fields == before


def test_a_wreck_is_past_help(fight):
    fight.set("lantern", hull_damage=24)
    with pytest.raises(InputError, match="destroyed"):
        fight.yard("lantern")


ARMED = "2x beam-2@F, beam-2@A, 3x mkp@F, plasma-bolt-1"


@pytest.fixture
def worn(tmp_path):
    ship = {"hull": 20, "fire_controls": 2, "weapon": ARMED, "recharging": "plasma-bolt-1:2"}
    ship |= {"lost": "2x beam-2@F, fire-control", "spent": "2x mkp@F"}
    return gambeson.Fight.start({"heron": ship}, game="ft", file=tmp_path / "worn.fight")


@pytest.mark.parametrize(
    ("weapon", "lost", "spent", "recharging"),
    [
        (f"{ARMED}, beam-1", "2x beam-2@F, fire-control", "2x mkp@F", "plasma-bolt-1:2"),
        ("beam-2@F, mkp@F", "beam-2@F, fire-control", "mkp@F", None),
        ("2x beam-2@FP-FS, 3x mkp@A", "2x beam-2@FP-FS, fire-control", "2x mkp@A", None),
        ("beam-2@A, plasma-bolt-1@F", "fire-control", None, "plasma-bolt-1@F:2"),
        ("none", "fire-control", None, None),
    ],
)
def test_changing_a_ships_weapons_mends_and_restocks_nothing(worn, weapon, lost, spent, recharging):
    worn.set("heron", weapon=weapon)
    fields = worn.status()["heron"].fields
    assert [fields.get(name) for name in ("lost", "spent", "recharging")] == [lost, spent, recharging]


def test_a_ship_whose_weapons_are_changed_keeps_its_magazine(tmp_path):
    ships = {"dart": {"ship": "sample-missile-destroyer"}, "hulk": {"hull": 900}}
    fight = gambeson.Fight.start(ships, game="ft", file=tmp_path / "salvoes.fight")
    fight.attack("dart", "hulk", range=20)
    fight.set("dart", weapon="salvo-launcher@FP-FS, beam-1")
    assert fight.status()["dart"].weapons[0].rounds == 2  # of 3


def test_a_range_given_as_its_band_is_logged_so(fight):
    done = fight.attack("flint", "lantern", range="up to 12", only="1x k-gun-4")
    assert "range up to 12" in done.text
    assert any("needs 3+" in step.text for step in done.steps)
    assert "range up to 12" in fight.undo().text


@pytest.mark.parametrize("count", ["1.5", "-1", "3/2"])
def test_a_count_that_is_not_whole_is_refused(count):
    with pytest.raises(InputError, match="beam-2 needs a count of 1 or more"):
        gambeson.odds("ft", weapon=f"{count}x beam-2", range=6)
