"""Initiative and whole fights, in the tracker and in duels."""

import pytest

import gambeson
from gambeson import Fight
from gambeson.games.d20 import GAME
from gambeson.inputs.characters import samples
from tests.support import EXAMPLES

pytestmark = pytest.mark.usefixtures("home")

KILLER = {"weapon": "30", "hp": 10}


def start(**blocks):
    return Fight.start({"game": "d20", **blocks}, seed=1)


def order(fight):
    return [place.name for place in fight.order().order]


def test_an_evening_in_the_chapel():
    fight = Fight.start(EXAMPLES / "fights" / "d20.toml", seed=3)
    cultists = [f"cultist{number}" for number in range(1, 6)]
    naturals = {"sergeant": 20, "acolyte": 13, "magus": 17, "crusader": 10}
    naturals |= {name: 6 - number for number, name in enumerate(cultists)}
    fight.initiative(rolls={f"{name}.initiative": natural for name, natural in naturals.items()})
    assert order(fight) == ["sergeant", "acolyte", "magus", "crusader", *cultists]

    # +7 - 4 hits the square on a 7. The one roll of 12 passes DR 2/+1, and two of the three fail to dodge.
    saves = {"cultist1.reflex": 13, "cultist2.reflex": 14, "cultist3.reflex": 2}
    fight.attack("sergeant", cultists[:3], fire="autofire", rolls={"attack": 7, "damage": 12, **saves})
    status = fight.status()
    assert [status[name].fields.get("hp_lost", 0) for name in cultists[:3]] == [12, 0, 12]
    assert status["sergeant"].fields.loaded == 10
    fight.done()

    # The magus has yet to act, so is Defense 14 - 2. Mastercraft makes it +5, and the vest takes off 4.
    assert fight.attack("acolyte", "magus", rolls={"attack": 7, "damage": 10}).result.damage == 6
    fight.done()
    assert "flat-footed" not in fight.status()["magus"].condition

    # Flat-footed, the crusader keeps the shield: Defense 15 - 1 + 2.
    assert fight.attack("magus", "crusader", rolls={"attack": 10}).result.outcome == "miss"
    fight.done()

    # 8 + 4 - DR 2 is not over Con 10, but it is all of a cultist's hit points.
    fight.attack("crusader", "cultist2", rolls={"attack": 12, "damage": 8})
    assert fight.status()["cultist2"].condition[0] == "disabled at 0 hp"
    fight.harm(["cultist4", "cultist5"], "20")
    fight.next(rolls={"cultist1.fort": 19, "cultist3.fort": 18})
    status = fight.status()
    assert [status[name].condition[0] for name in ("cultist1", "cultist3")] == [
        "stable at -2 hp",
        "dying at -3 hp",
    ]
    assert order(fight) == ["sergeant", "acolyte", "magus", "crusader"]

    # A full attack at +7 and +2. The second hit is over Con 13, and the save fails.
    fight.attack("sergeant", "magus", rolls={"attack": [7, 12], "damage": [5, 14], "fort": 10})
    status = fight.status()
    assert (status["magus"].condition[0], status["sergeant"].fields.loaded) == ("dying at -1 hp", 8)
    assert all(each.down for each in status.combatants if each.side == "cult")


def test_autofire_has_one_roll_of_damage_even_if_the_first_target_dodges():
    fight = start(gunner={"weapon": "9d100", "attack_bonus": 5}, mob={"count": 3, "reflex": 0})
    saves = {"mob1.reflex": 20, "mob2.reflex": 1, "mob3.reflex": 1}
    action = fight.attack("gunner", ["mob1", "mob2", "mob3"], fire="autofire", rolls={"attack": 9, **saves})
    first, second, third = (each.damage for each in action.results)
    assert first == 0 < second == third


def test_a_tie_goes_to_the_higher_modifier_and_the_order_lasts():
    fight = start(slow={**KILLER, "initiative": 1}, quick={**KILLER, "initiative": 4})
    fight.initiative(rolls={"slow.initiative": 13, "quick.initiative": 10})
    for _ in range(5):
        assert order(fight) == ["quick", "slow"]
        fight.next()


def test_the_dazed_lose_their_next_action_and_the_knocked_out_come_round():
    thug = {"weapon": "1", "hp": 9, "con": 10, "fort": 0, "initiative": 50}
    fight = start(thug=thug, cop={"weapon": "10", "nonlethal": True, "hp": 9, "initiative": -50})
    fight.done()
    fight.attack("cop", "thug", rolls={"fort": 15})
    fight.done()
    assert fight.attack("thug", "cop").result.outcome == "lost action"
    fight.done()
    assert fight.status()["thug"].condition == []
    fight.attack("cop", "thug", rolls={"fort": 14, "out": 1})
    fight.next()
    assert fight.status()["thug"].down
    fight.next()
    assert not fight.status()["thug"].down


def test_a_second_attack_is_overruled_unless_it_is_iterative():
    hero = {"weapon": "1", "attack_bonus": 6, "base_attack": 6, "initiative": 50}
    fight = start(hero=hero, wall={"hp": 99, "defense": 5})
    fight.attack("hero", "wall", iterative=1)
    assert not fight.attack("hero", "wall", iterative=2).warnings
    assert "overrules" in str(fight.attack("hero", "wall", iterative=2))


@pytest.mark.parametrize(("fields", "lost"), [({}, 11), ({"drp": 0}, 5), ({"drp": 0, "energy": True}, 7)])
def test_a_fall_passes_all_dr_unless_told(fields, lost):
    fight = start(kat={"hp": 30, "armour": "4/+1", "tough": 2})
    fight.harm("kat", "3d6", **fields, rolls={"damage": 11})
    assert fight.status()["kat"].fields.hp_lost == lost


def test_a_fall_can_be_massive():
    fight = start(kat={"hp": 30, "con": 10, "fort": 1})
    fight.harm("kat", "3d6", rolls={"damage": 11, "fort": 13})
    assert fight.status()["kat"].condition == ["dying at -1 hp"]
    with pytest.raises(gambeson.InputError) as fault:
        fight.harm("kat", "lots")
    assert fault.value.field == "amount"


def test_a_duel_goes_to_whoever_wins_initiative():
    # The other needs to roll 6 or more higher: 14 + 13 + ... + 1 of 400 pairs.
    answer = gambeson.duel("d20", {**KILLER, "initiative": 5}, {**KILLER, "initiative": 0})
    assert answer.win == pytest.approx(1 - 105 / 400)


def test_in_a_duel_the_slower_is_flat_footed():
    quick = {**KILLER, "attack_bonus": 0, "initiative": 50}
    slow = {**KILLER, "defense": 15, "dex_bonus": 5, "initiative": 0}
    assert gambeson.duel("d20", quick, slow).win == pytest.approx(0.55)


def test_in_a_duel_the_dazed_do_not_strike_back():
    cop = {"weapon": "10", "nonlethal": True, "hp": 10, "initiative": 50}
    answer = gambeson.duel("d20", cop, {**KILLER, "con": 10, "fort": 4, "initiative": 0}, turns=3)
    assert (answer.win, answer.loss) == pytest.approx((1 - 0.5**3, 0))


def test_every_sample_can_fight_with_every_weapon():
    blocks = samples(GAME)
    assert len(blocks) == 8
    for name, block in blocks.items():
        fight = start(one={"like": name}, other={"like": "Trooper"})
        for weapon in block["weapons"]:
            assert fight.odds("one", "other", using=weapon).method == "exact"
