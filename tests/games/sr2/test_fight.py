"""Shadowrun at the table: pools, clips, barriers, clocks and care."""

from pathlib import Path

import pytest

from gambeson import Fight, InputError, duel

EXAMPLE = Path(__file__).parents[3] / "examples" / "fights" / "sr2.toml"
ROSTER = {
    "game": "sr2",
    "kat": {"weapon": "9M", "skill": 6, "pool": 2, "combat_pool": 5, "dodge": 4, "clip": 3, "body": 4},
    "guard": {"armour": "plated-vest + helmet", "body": 4, "dermal": 1},
    "car": {"kind": "vehicle", "armour": "6", "body": 3},
    "window": {"kind": "barrier", "armour": "reinforced-glass"},
}
EVEN = {"attack": 2, "resist": 2}


@pytest.fixture
def fight(tmp_path):
    return Fight.start(ROSTER, file=tmp_path / "run.fight", seed=1)


def standing(fight, name):
    return next(each for each in fight.status().combatants if each.name == name)


def fields(fight, name):
    return standing(fight, name).fields


def test_one_pool_serves_attack_and_defence_until_the_turn_ends(fight):
    fight.attack("kat", "guard", rolls={"attack": 0})
    back = fight.attack("guard", "kat", weapon="6L", rolls={"attack": 1, "dodge": 2})
    assert (back.result.outcome, back.result.resist_dice) == ("clean miss", 4 + 3)
    assert "pool 0 of 5" in standing(fight, "kat").condition
    fight.next()
    assert not fields(fight, "kat").get("pool_spent")


def test_a_second_action_refills_the_pool_and_clears_recoil(fight):
    fight.attack("kat", "guard", rolls={"attack": 0})
    fight.refresh("kat")
    assert fight.attack("kat", "guard", rolls={"attack": 0}).steps[-2].text.startswith("8 dice at TN 4")


def test_a_gun_runs_dry_and_is_reloaded(fight):
    outcomes = [fight.attack("kat", "guard", rolls={"attack": 0}).result.outcome for _ in range(4)]
    assert outcomes == ["miss", "miss", "miss", "no attack"]
    fight.reload("kat", rounds=1)
    assert fields(fight, "kat").loaded == 1
    fight.reload("kat")
    assert fields(fight, "kat").loaded == 3


def test_a_window_wears_as_it_is_shot_through_and_can_be_replaced(fight):
    for left in ("7 clear", "6 clear"):
        fight.attack("kat", "guard", through="window", rolls={"attack": 0})
        assert fields(fight, "window").armour == left
    assert tuple(standing(fight, "window").tracks[0][1:3]) == (8, 2)
    fight.repair("window")
    assert fields(fight, "window").armour == "8 clear"


def test_armour_wears_by_the_piece_and_is_repaired(fight):
    fight.attack("kat", "guard", ammo="apds", rolls={"attack": 2, "resist": 0})
    assert fields(fight, "guard").armour == "3/2 + 1/1"
    fight.repair("guard")
    assert (fields(fight, "guard").armour, fields(fight, "guard").physical) == ("plated-vest + helmet", 6)


def test_a_round_burns_for_five_turns_against_natural_body(fight):
    fight.set("guard", body=9, effects="burning 10S 5 turns")
    for turn in range(1, 6):
        ended = fight.next(rolls={"guard.burn": 4})
        assert "with 8 dice" in ended.steps[0].text
        assert fields(fight, "guard").physical == turn
    assert not fight.next().steps


def test_a_burning_round_can_be_pulled_out(fight):
    fight.attack("kat", "guard", ammo="apdu", rolls={"attack": 2, "resist": 0})
    fight.extract("guard")
    fight.next()
    assert fields(fight, "guard").physical == 6


@pytest.mark.parametrize(("eats", "body_lost"), [(False, None), (True, 1)])
def test_a_round_burns_in_a_vehicles_armour(fight, eats, body_lost):
    fight.rule({"burn_eats_body": eats})
    fight.attack("kat", "car", ammo="apdu", rolls=EVEN)
    fight.next(rolls={"car.burn": 2})
    car = fields(fight, "car")
    assert (car.armour, car.physical, car.get("body_lost")) == ("5", 3 + 3, body_lost)
    fight.repair("car", boxes=2)
    assert (fields(fight, "car").armour, fields(fight, "car").physical) == ("5", 4)


def test_overflow_takes_a_box_every_ten_minutes_until_death(fight):
    fight.set("guard", physical=11)
    fight.wait("9m")
    assert fields(fight, "guard").physical == 11
    fight.wait("11m")
    assert (fields(fight, "guard").physical, standing(fight, "guard").condition) == (13, ["dying"])
    fight.wait("2h")
    assert (fields(fight, "guard").physical, standing(fight, "guard").condition) == (14, ["dead"])


def test_treatment_or_cautery_stops_the_bleeding(fight):
    fight.set("guard", physical=11)
    fight.treat("guard", rolls={"treat": 1})
    fight.set("kat", physical=11, effects="cauterised")
    fight.wait("2h")
    assert fields(fight, "guard").physical == fields(fight, "kat").physical == 11


@pytest.mark.parametrize("treated", [False, True])
def test_mercury_kills_on_the_hour_unless_treated(fight, treated):
    fight.attack("kat", "guard", ammo="mercury", rolls=EVEN | {"mercury": 7})
    fight.wait("78h 59m")
    assert not standing(fight, "guard").down
    if treated:
        fight.treat("guard", rolls={"treat": 1})
    fight.wait("1m")
    assert standing(fight, "guard").down is not treated


@pytest.mark.parametrize(("die", "cut"), [(2, 1), (3, 0)])
def test_careless_work_on_a_talon_hurts_both(fight, die, cut):
    fight.attack("kat", "guard", ammo="talon", rolls=EVEN)
    fight.treat("guard", by="kat", careless=True, minutes=10, rolls={"treat": 0, "medic": die})
    assert (fields(fight, "guard").physical, fields(fight, "kat").get("physical", 0)) == (3 + 2, cut)
    assert "talon" in standing(fight, "guard").condition


def test_first_aid_works_once_for_each_set_of_wounds(fight):
    fight.set("guard", physical=7, stun=4, effects="talon")
    assert fight.treat("guard", skill=4, tn=8, rolls={"treat": 1}).steps[0].text == "TN 8 + 2 talon = 10"
    assert (fields(fight, "guard").physical, fields(fight, "guard").effects) == (3, "treated")
    with pytest.raises(InputError, match="have had their first aid"):
        fight.treat("guard", skill=4)
    fight.heal("guard", physical=9, stun=1)
    assert (standing(fight, "guard").condition, fields(fight, "guard").stun) == (["+2 TN"], 3)


def test_a_burst_gun_wounds_its_owner_until_it_is_replaced(fight):
    fight.set("kat", gun="holdout", ammo="apdu")
    fight.attack("kat", "guard", rolls={"misfire": 2, "resist": 2})
    assert (fields(fight, "kat").physical, fields(fight, "kat").gun_ruined) == (3, True)
    fight.repair("kat")
    assert not fields(fight, "kat").get("gun_ruined")


@pytest.mark.parametrize(
    ("action", "who"),
    [
        *[("heal", "car"), ("heal", "kat"), ("treat", "kat"), ("extract", "kat")],
        *[("repair", "kat"), ("reload", "kat"), ("reload", "guard")],
    ],
)
def test_care_that_cannot_apply(fight, action, who):
    with pytest.raises(InputError):
        fight.care(action, who)


def test_twins_are_evenly_matched_when_they_fire_together():
    twin = ROSTER["kat"] | {"armour": "jacket", "clip": None, "combat_pool": 6}
    answer = duel("sr2", twin, twin)
    assert answer.win == pytest.approx(answer.loss)


def test_the_example_fight_has_a_forecast(tmp_path):
    fight = Fight.start(EXAMPLE, file=tmp_path / "example.fight")
    assert len(fight.status().combatants) == 12
    assert fight.forecast(runs=200).runs == 200
