"""Phases and whole fights, in the tracker and in duels."""

import re

import pytest

import gambeson
from gambeson import Fight
from gambeson.games.sla import GAME
from gambeson.inputs.characters import samples
from tests.support import EXAMPLES

pytestmark = pytest.mark.usefixtures("home")


def start(**blocks):
    return Fight.start({"game": "sla", **blocks}, seed=1)


def order(fight):
    return [(place.label, place.name) for place in fight.order().order]


def test_an_evening_in_the_darknight_cell():
    fight = Fight.start(EXAMPLES / "fights" / "sla.toml", seed=3)
    assert [name for _, name in order(fight)[:4]] == ["brick", "vesper", "agent", "shade"]

    # DMG 6 + 4 less PV 7 - PEN 4 is 7 blunt.
    fight.attack("brick", "agent", rolls={"attack": 4})
    assert fight.status()["agent"].fields.taken == "torso 7B, total 7B"
    fight.done()

    # The second roll needs 11 - 3 - 3, so a 7 lands two AP rounds of 5 lethal: all of a convert's Hits.
    fight.attack("vesper", "convert1", rounds=3, rolls={"attack": 5, "burst": 7})
    assert fight.status()["convert1"].condition[:2] == ["dying (5:00 left)", "2 Wounds (-2)"]
    fight.attack("agent", "vesper", rolls={"attack": 6})
    assert fight.status()["vesper"].fields.taken == "torso 5L, total 5L"

    # A grenade: DMG 12 less PV 3 - PEN 1 is 10 blunt for each.
    fight.harm(["convert2", "convert3", "convert4"], "12/1/2")
    fight.next()
    assert not any(name.startswith("convert") for _, name in order(fight))

    # Her Wound makes the knife need 11 - 4 + 1.
    assert fight.attack("vesper", "agent", using="knife", rolls={"attack": 7}).result.outcome == "miss"
    fight.attack("brick", "agent", rolls={"attack": 4})
    fight.attack("shade", "agent", rolls={"attack": 6})
    assert all(each.down for each in fight.status().combatants if each.side == "darknight")

    fight.wait("4 turns")
    assert fight.status()["vesper"].fields.taken == "torso 5L, total 5L 1B"
    fight.care("kick-start", "vesper")
    vesper = fight.status()["vesper"].fields
    assert (vesper.taken, vesper.get("wounds", 0), vesper.weapons["pistol"]["fired"]) == (
        "torso 3L, total 3L",
        0,
        3,
    )


@pytest.mark.parametrize(
    ("dexes", "phases"),
    [((1, 3), "3"), ((4, 6), "24"), ((7, 9), "135"), ((10, 12), "1245"), ((13, 30), "12345")],
)
def test_dex_gives_the_phases(dexes, phases):
    for dex in dexes:
        assert order(start(kat={"hits": 10, "dex": dex})) == [(f"phase {each}", "kat") for each in phases]


def test_a_second_attack_in_a_phase_is_overruled():
    fight = start(kat={"weapon": "1/0/0", "dex": 9}, wall={"hits": 99})
    assert "overrules" not in str(fight.attack("kat", "wall"))
    assert "overrules" in str(fight.attack("kat", "wall"))
    fight.done()
    assert "overrules" not in str(fight.attack("kat", "wall"))


@pytest.mark.parametrize(("hits", "win"), [(12, 1), (13, 0)])
def test_in_a_duel_the_quick_strike_three_times_before_the_slow(hits, win):
    quick = {"weapon": "4/0/0", "hits": 10, "dex": 13}
    assert gambeson.duel("sla", quick, {"weapon": "20/0/0", "hits": hits, "dex": 3}).win == win


def test_in_a_duel_each_round_of_a_burst_counts():
    # 55% to hit, and then 2d10 + 2 must reach 13 for both rounds to land.
    gunner = {"weapon": "5/0/0", "skill": 0, "rounds": 2, "hits": 10, "dex": 3}
    answer = gambeson.duel("sla", gunner, {"weapon": "20/0/0", "hits": 10, "dex": 2})
    assert answer.win == pytest.approx(0.55 * 0.55)


@pytest.mark.parametrize(
    ("amount", "taken", "wounds"),
    [("3 blunt", "3B", 0), ("2 lethal 1B", "2L 1B", 1), ("6/3/1", "4B", 0), ("2/5", "2L", 1)],
)
def test_harm_with_no_attacker(amount, taken, wounds):
    fight = start(kat={"hits": 14, "armour": "Body Armour"})
    fight.harm("kat", amount, location="random", rolls={"location": 9})
    fields = fight.status()["kat"].fields
    assert (fields.taken, fields.get("wounds", 0)) == (f"left leg {taken}, total {taken}", wounds)


@pytest.mark.parametrize("amount", ["3", "0 blunt", "ouch", "3/"])
def test_harm_must_say_its_kind(amount):
    with pytest.raises(gambeson.InputError) as fault:
        start(kat={"hits": 14}).harm("kat", amount)
    assert fault.value.field == "amount"


def test_new_armour_has_none_of_the_old_suits_damage():
    fight = start(kat={"hits": 30, "armour": "Body Armour"}, foe={"weapon": "1/0/14"})
    fight.attack("foe", "kat")
    assert fight.status()["kat"].armour == "Body Armour PV 5 (gone: torso)"
    fight.set("kat", armour="HARD")
    assert fight.attack("foe", "kat").result.lethal == 0
    assert fight.status()["kat"].fields.armour_id == "torso 36"


def test_another_suit_for_an_earlier_answers_target_is_new():
    first = gambeson.hit("sla", "1/0/14", armour="Body Armour", hits=30)
    assert gambeson.hit("sla", "1/0/14", target=first, armour="HARD").target.armour_id == "torso 36"


def test_a_ranking_lists_each_round_once():
    fight = start(kat={"weapon": "FEN 603", "ammo": "AP"}, foe={"hits": 10})
    assert len(fight.rank("kat", "foe").entries) == 5


def test_a_round_that_does_not_fit_is_refused_on_joining():
    with pytest.raises(gambeson.InputError, match="cannot be loaded"):
        start(kat={"weapon": "FEN AR", "ammo": "10mm AP"})


def test_every_sample_adds_up_and_can_fight_with_every_weapon():
    blocks = samples(GAME)
    assert len(blocks) == 8
    for name, block in blocks.items():
        strength = int(re.match(r"STR (\d+)", block["notes"])[1])
        phys = (strength + block["dex"] + 1) // 2
        assert (block["phys"], block["hits"]) == (phys, strength + phys)
        fight = start(one={"like": name}, other={"like": "Ganger"})
        for weapon in block["weapons"]:
            assert fight.odds("one", "other", using=weapon).measures["damage"].mean > 0
