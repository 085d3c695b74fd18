"""Stock weapons and vehicles, the books' notation, and where each figure comes from."""

import pytest

from gambeson import Fight, InputError, Library, duel, hit, odds
from gambeson.games.sr2 import GAME
from gambeson.inputs.characters import samples

WEAPONS = """Dockside price list,,,,,,

Weapon,Type,Conceal,Ammo,Mode,Damage,Cost
Heron 9,Heavy Pistols,5,14 (c),SA,9M,"1,050\u00a5"
Heron Needler,Light,6,20(c),SA / BF,6M(f),500\u00a5
Mule,Submachine Gun,3,Belt,BF/FA,7M,900\u00a5
Gaff,Melee,2,-,-,(Str + 1)S,40\u00a5
Cosh,Club,8,\u2013,\u2013,(STR)M Stun,5\u00a5
"""
ARMOUR = "Name,Ballistic,Impact,Weight\nOilskin,3,2,1\nPadded Vest,-,2,1\nDock Helmet,+1,+2,1\n"


def tn_of(answer):
    return int(next(step.text for step in answer.steps if step.rule == "Attack").split()[4].rstrip(":"))


def test_every_stock_item_is_sound_and_every_weapon_can_be_used():
    for kind in GAME.gear:
        for item in GAME.stock.items(kind):
            item.check()
            assert all(GAME.stock.get(*need) for need in item.needs())
    for weapon in GAME.stock.items("weapon"):
        force = {"force": 6} if "(F)" in weapon.damage else {}
        target = {"vehicle": "Americar"} if weapon.name == "Ram" else {"body": 2, "willpower": 2}
        measures = odds("sr2", weapon.name, skill=4, strength=5, **force, **target).measures
        assert measures["total_damage"].mean > 0, weapon.name


@pytest.mark.parametrize(
    ("weapon", "fields", "tn", "resists", "left"),
    [
        ("Ares Predator", {}, 4, "9M", 14),
        ("predator II", {}, 2, "9M", 14),
        ("predator II", {"sight": "goggles", "clip": 4}, 3, "9M", 3),
        ("Uzi III", {}, 4 - 1 + 3, "9S", 21),
        ("Heckler & Koch HK227", {"mode": "bf"}, 4 - 1 + 3 - 2, "10S", 25),
        ("hk227", {"rounds": 6, "recoil_comp": 5}, 4 - 1 + 6 - 5, "13D", 22),
        ("ingram-smartgun", {"rules": {"built_in": False, "fire_modes": False}}, 4, "7M", None),
        ("vindicator", {"recoil_comp": 12}, 4 + 2 * 3, "22D", 35),
        ("Ares MP Laser", {"range": 100, "armour": "8/6", "fired": 1}, 6, "8M", 19),
        ("taser", {"armour": "5/3"}, 4, "9S", 3),
        ("bow", {"strength": 5, "range": 50, "armour": "5/3"}, 5, "4M", None),
        ("heavy crossbow", {"strength": 9, "range": 26}, 5, "8S", None),
    ],
)
def test_a_weapon_brings_its_own_figures(weapon, fields, tn, resists, left):
    answer = hit("sr2", weapon, skill=4, body=4, **fields, rolls={"attack": 0})
    assert (tn_of(answer), answer.result.resists, answer.attacker.get("loaded")) == (tn, resists, left)


@pytest.mark.parametrize(
    ("weapon", "fields"),
    [
        ("predator", {"rounds": 3}),
        ("uzi", {"rounds": 1}),
        ("uzi", {"mode": "FA"}),
        ("ak-97", {"mode": "SA", "rounds": 3}),
        ("minigun", {"rounds": 6}),
        ("katana", {"ammo": "apds", "strength": 4}),
        ("bow", {"ammo": "blast", "strength": 4}),
    ],
)
def test_a_weapon_attacks_only_in_its_own_ways(weapon, fields):
    with pytest.raises(InputError) as refusal:
        hit("sr2", weapon, **fields)
    assert refusal.value.field in fields


def test_full_auto_adds_up_its_recoil_over_three_bursts():
    answer, tns = {"weapon": "AK-97", "mode": "FA", "skill": 4}, []
    for _ in range(4):
        answer = hit("sr2", attacker=answer, body=4, rolls={"attack": 0})
        tns.append(tn_of(answer))
    assert tns == [7, 10, 13, 7]


@pytest.mark.parametrize(("spare", "reloads"), [(None, True), (1, True), (0, False)])
def test_an_empty_gun_spends_an_attack_on_a_spare_clip(spare, reloads):
    answer = hit("sr2", "predator", loaded=0, spare_clips=spare, skill=4, body=4)
    assert (answer.result.outcome, answer.attacker.get("loaded", 15)) == (
        ("reloads", 15) if reloads else ("no attack", 0)
    )
    assert not answer.attacker.get("spare_clips")


def test_a_vehicle_by_name_is_the_articles_example(tmp_path):
    assert hit("sr2", "panther", vehicle="Patrol-One").result.resists == "3S"
    assert hit("sr2", "panther", target="Patrol-One", armour=5).result.resists == "5S"
    roster = {"game": "sr2", "troll": {"weapon": "panther", "body": 9}, "car": {"vehicle": "patrol-1"}}
    fight = Fight.start(roster, file=tmp_path / "a.fight")
    shots = [fight.attack("troll", "car", rolls={"attack": 1, "resist": 5}) for _ in range(2)]
    assert [shot.result.resists for shot in shots] == ["3S", "5S"]


def test_tables_as_the_books_print_them_can_be_fired():
    library = Library("sr2")
    library.add_file(WEAPONS.encode(), "weapons.csv")
    library.add_file(ARMOUR.encode(), "armour.csv")

    def resists(weapon, **fields):
        return hit("sr2", weapon, strength=7, body=4, **fields).result.resists

    assert resists("Heron 9", armour="oilskin + dock helmet") == "5M"
    assert (resists("Heron Needler"), resists("Heron Needler", armour="padded vest")) == ("6M", "2L")
    assert (resists("Mule"), resists("Gaff", armour="padded vest"), resists("Cosh")) == ("10S", "6S", "7M")
    assert hit("sr2", "Heron 9", range=20, skill=3, body=3).attacker.loaded == 13


@pytest.mark.parametrize(
    ("ammo", "rule", "origin"),
    [
        ("gel", "Damage", "base"),
        ("gel", "Armour", "base"),
        ("mercury", "Damage", "article"),
        ("squash-head", "Armour", "article"),
        ("wadcutter", "Armour", "ruling"),
        ("explosive", "Armour wear", "base"),  # the tier that costs 1
    ],
)
def test_a_step_has_the_origin_of_the_figure_that_it_uses(ammo, rule, origin):
    steps = hit("sr2", "9M", ammo=ammo, armour="5/3").steps
    assert next(step.origin for step in steps if step.rule == rule) == origin


def test_no_article_prices_the_rulebooks_rounds():
    names = ("regular", "explosive", "flechette", "gel", "stun", "apds")
    assert {GAME.stock.get("ammo", name).origin_of("cost") for name in names} == {"base"}


@pytest.mark.parametrize("name", samples(GAME))
def test_each_sample_can_fight_with_every_weapon(name):
    for weapon in samples(GAME)[name]["weapons"]:
        assert odds("sr2", attacker=name, using=weapon, target="Ganger").measures["damage"].mean > 0
    assert duel("sr2", name, {"body": 1, "willpower": 1}, turns=3).win > 0
