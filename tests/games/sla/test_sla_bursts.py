"""Bursts, by hand. Total Hits 20 gives head 7 and each limb 10."""

import pytest

import gambeson


def hit(weapon="6/2/3", **fields):
    return gambeson.hit("sla", weapon, **{"hits": 20, **fields})


def test_each_round_has_its_own_location():
    answer = hit(rounds=3, location="random", armour=5, rolls={"location": [7, 1, 7]})
    assert answer.target.taken == "head 3B, left arm 6B, total 9B"
    assert (answer.result.rounds_hit, answer.result.location) == (3, "head, left-arm")


def test_each_round_bruises():
    assert hit("2/0/0", rounds=4, armour="HARD").result.blunt == 4
    assert hit("2/0/0", rounds=4, armour="Dogeybone").result.damage == 0


def test_armour_can_fail_in_the_middle_of_a_burst():
    # ID 8 meets three rounds of AD 3, which do 6 - (3 - 2) blunt. The fourth meets bare skin.
    answer = hit(rounds=4, armour="Padquil Flak")
    assert (answer.result.blunt, answer.result.lethal, answer.result.wounds) == (15, 6, 1)
    assert answer.target.armour_id == "torso 0"


def test_rounds_cripple_together_but_only_one_blow_severs():
    target = hit(rounds=2, location="left-arm").target
    assert (target.crippled, target.get("severed"), target.wounds) == ("left arm", None, 2)


@pytest.mark.parametrize(("second", "landed"), [(3, 0), (4, 1), (5, 1), (6, 2), (12, 5), (20, 5)])
def test_the_second_roll_lands_one_round_at_11_and_one_more_for_each_2(second, landed):
    fields = {"rounds": 5, "skill": 4, "auto_skill": 3, "attacker_wounds": 1}
    assert hit("1/0/0", **fields, rolls={"attack": 8, "burst": second}).result.rounds_hit == landed


def test_the_mean_of_a_burst():
    # 85% to hit; then 2d10 + 3 reaches 11, 13 and 15 on 79%, 64% and 45%.
    answer = gambeson.odds("sla", "2/0/0", rounds=3, skill=4)
    assert answer.measures["wounds"].mean == pytest.approx(0.85 * (0.79 + 0.64 + 0.45))
    assert any(each.startswith("Burst") for each in answer.assumed)


def test_the_rounds_that_hit_can_be_typed():
    answer = hit(rounds=5, rounds_hit=2, skill=4, clip=12, rolls={"attack": 7})
    assert (answer.result.lethal, answer.attacker.fired) == (12, 5)
    assert not any(each.startswith("Burst") for each in answer.assumed)


def test_typed_locations_hold_in_the_odds():
    fields = {"rounds": 2, "location": "random", "armour": "Padquil Flak"}
    answer = gambeson.odds("sla", "6/2/3", **fields, rolls={"location": [3, 9]})
    assert answer.measures["damage"].distribution == {5 + 6: 1}


def test_a_burst_fires_what_is_left_in_the_clip():
    answer = hit(rounds=5, clip=12, fired=10)
    assert (answer.result.rounds_hit, answer.attacker.fired) == (2, 12)


def test_recoil_is_pointed_out_until_a_modifier_is_given():
    assert "recoil 8" in hit("FEN AR", rounds=5, skill=3).warnings[0]
    assert not hit("FEN AR", rounds=5, skill=3, modifier=-3).warnings


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"weapon": "FEN 603", "rounds": 4}, "at most 3 rounds"),
        ({"weapon": "Sword", "rounds": 2}, "no rate of fire"),
        ({"rounds": 2, "rounds_hit": 3}, "more than the 2 rounds"),
        ({"rounds": 2, "auto_skill": 3}, "no skill"),
    ],
)
def test_a_burst_that_cannot_be_fired_is_refused(fields, words):
    with pytest.raises(gambeson.InputError, match=words):
        hit(**fields)
