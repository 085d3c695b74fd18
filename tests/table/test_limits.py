"""Several targets or weapons in one action, and what the game master may overrule."""

import pytest

import gambeson
from gambeson import InputError
from tests.support import EXAMPLES

GUNNER = {"side": "us", "hp": 30, "initiative": 40, "weapon": "1d4", "attack_bonus": 12, "base_attack": 11}
THUGS = {"side": "them", "count": 3, "hp": 30, "defense": 15}


def test_a_full_attack_on_several_targets_shares_out_its_rolls(start):
    fight = start({"game": "d20", "ann": GUNNER, "thug": THUGS})
    action = fight.attack("ann", "thug*", rolls={f"thug{n}.attack": 8 for n in (1, 2, 3)})
    assert [each.outcome for each in action.results] == ["hit", "hit", "miss"]  # 8 + 12, 7 and 2 against 15
    assert not action.warnings
    fight.undo()
    assert "past a limit" in fight.attack("ann", "thug1,thug2,thug3,thug1").warnings[0]


def test_an_order_that_is_rolled_once_says_that_a_new_modifier_has_not_changed_it(start):
    fight = start({"game": "d20", "ann": GUNNER, "thug": THUGS})
    assert "initiative ann" in fight.set("ann", initiative=1).warnings[0]
    assert not fight.set("ann", hp=31).warnings


def test_a_ship_does_not_fire_everything_twice_for_naming_two_targets(start):
    ships = {
        "a": {"side": "x", "weapon": "beam-1, beam-2", "hull": 9},
        "b": {"side": "y", "count": 2, "hull": 9},
    }
    fight = start({"game": "ft", **ships})
    with pytest.raises(InputError, match="nothing left for b2"):
        fight.attack("a", "b1,b2", range=5)
    assert not fight.attack("a", ["b1:only=beam-1", "b2"], range=5).warnings


def test_an_escort_that_has_served_can_be_made_to_serve_again(start):
    ships = {
        "raider": {"side": "x", "weapon": "2x salvo-launcher", "hull": 9},
        "hauler": {"side": "y", "hull": 90},
        "escort": {"side": "y", "hull": 9, "pds": 2, "adfc": 1},
    }
    fight, salvo = (
        start({"game": "ft", **ships}),
        {"range": 9, "only": "1x salvo-launcher", "defended_by": "escort"},
    )
    assert not fight.attack("raider", "hauler", **salvo).warnings
    assert "PDS fire once a turn" in fight.odds("raider", "hauler", **salvo).warnings[-1]
    again = fight.attack("raider", "hauler", **salvo)
    assert "the game master overrules" in str(again) and "an escort adds 2x pds" in str(again)
    assert "used adfc, 2x pds" in fight.status()["escort"].condition
    fight.set("escort", lost="adfc")
    with pytest.raises(InputError, match="working ADFC"):
        fight.attack("raider", "hauler", **salvo)


@pytest.mark.parametrize(
    ("first", "second", "allowed"),
    [("gun", "grenade", True), ("grenade", "gun", True), ("sword", "gun", False), ("gun", "sword", False)],
)
def test_a_shadowrun_action_holds_two_simple_actions_or_one_complex(first, second, allowed, start):
    weapons = {"gun": "Ares Predator", "grenade": "offensive-grenade", "sword": "katana"}
    kat = {
        "side": "a",
        "body": 5,
        "strength": 5,
        "skill": 4,
        "reaction": 12,
        "initiative_dice": 3,
        "weapons": weapons,
    }
    fight = start({"game": "sr2", "kat": kat, "troll": {"side": "b", "body": 20, "armour": "12/12"}})
    fight.attack("kat", "troll", using=first)
    assert (
        any("past a limit" in each for each in fight.attack("kat", "troll", using=second).warnings) != allowed
    )
    assert "kat acts again" in fight.done().text


def test_fighters_aboard_cannot_attack_and_are_lost_with_their_hangar(start):
    carrier = {"side": "x", "like": "sample-carrier", "aboard": "2x fighter-group, attack-fighter-group"}
    fight = start({"game": "ft", "cv": carrier, "foe": {"side": "y", "hull": 90}})
    assert fight.odds("cv", "foe", range=28).measures["damage"].mean == 0
    fight.harm("cv", "8", faces={"threshold.fighter-group": "6,5", "threshold.attack-fighter-group": "1"})
    assert {"lost hangar", "lost fighter-group"} <= {*fight.status()["cv"].condition}
    with pytest.raises(InputError, match="system"):
        fight.repair("cv", system="fighter-group")
    fight.set("cv", aboard="attack-fighter-group")
    # Six beam dice, each of which averages 4/6 and re-rolls one time in six.
    assert fight.odds("cv", "foe", range=28).measures["damage"].mean == pytest.approx(6 * 0.8)


def test_a_plugin_has_an_order_of_play_and_limits(start):
    gambeson.load_plugin(EXAMPLES / "plugins" / "brawl.py")
    blocks = {"ann": {"side": "a", "punch": 2, "speed": 5}, "bob": {"side": "b", "punch": 3, "speed": 0}}
    fight = start({"game": "brawl", **blocks}, rolls={"ann.initiative": 3, "bob.initiative": 4})
    assert [(each.name, each.initiative) for each in fight.order().order] == [
        ("ann", 8),
        ("bob", 4),
        ("ann", 2),
    ]
    assert not fight.attack("ann", "bob").warnings and fight.attack("ann", "bob").warnings
