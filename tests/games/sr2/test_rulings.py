"""Rulings where the articles are silent, each against arithmetic done by hand."""

import pytest

from gambeson import InputError, hit, odds


def said(answer, rule):
    return [step for step in answer.steps if step.rule == rule]


@pytest.mark.parametrize(
    ("weapon", "ammo", "armour", "left"),
    [
        # S + 1 - 1 = S: 2 x 2 = 4, doubled 8; Power 9 beats it and takes ceil(5 / 2) = 3, so all of it.
        ("shotgun-10-gauge", "titanium-shot", 2, "0"),
        # M + 1 on soft armour - 1 = M: 2 x 4 x 2 = 16, and 9 reaches half. As L it would not.
        ("9M", "hollow-point", 2, "1"),
        # D - 1 - 1 = M: 3 x 4 x 2 = 24, and 10 is under half. As S it would reach it.
        ("10D", "squash-head", 3, "3"),
    ],
)
def test_a_vehicle_wears_by_the_level_that_it_resists(weapon, ammo, armour, left):
    assert hit("sr2", weapon, ammo=ammo, kind="vehicle", armour=armour, body=2).target.armour == left


@pytest.mark.parametrize("where", ["through", "plate"])
def test_power_equal_to_a_barrier_is_stopped(where):
    shot = {where: 7, "body": 3, "rolls": {"attack": 2, "resist": 2}}
    assert hit("sr2", "7M", **shot).result.outcome == "stopped"
    assert hit("sr2", "7M", **shot, rules={"barrier_ties": "pass"}).result.damage == 3


@pytest.mark.parametrize(
    ("weapon", "ammo", "rating", "metres"),
    [("14S", "regular", 2, 1), ("9M", "regular", 4, 1.5), ("9M", "explosive", 6, None)],
)
def test_a_hole_is_half_a_metre_for_each_point_lost_and_needs_a_way_through(weapon, ammo, rating, metres):
    assert hit("sr2", weapon, ammo=ammo, through=rating, body=3).attacker.get("through_hole") == metres


def test_a_round_that_bounces_off_a_vehicle_opens_no_hole():
    rules = {"vehicles": "book-1", "vehicle_holes": True}
    car = hit("sr2", "18D", ammo="cannon", kind="vehicle", armour=10, body=3, rules=rules).target
    assert (car.armour, car.get("hole")) == ("8", None)


@pytest.mark.parametrize(
    ("ammo", "tn"), [("explosive", 7), ("gel", 9), ("wadcutter", 8), ("regular", None), ("apds", None)]
)
def test_raised_knockback_throws_a_target_whose_armour_holds(ammo, tn):
    # A burst of three from 8M has Power 11; explosive makes it 12 + 3, gel 9 x 2, wadcutters 16.5.
    burst = {"ammo": ammo, "rounds": 3, "armour": "16/16", "hardened": True, "body": 2}
    fall = {7: (5 / 6) ** 2, 8: (31 / 36) ** 2, 9: (8 / 9) ** 2, None: 0}[tn]
    assert odds("sr2", "8M", **burst, rolls={"attack": 1}).measures["knockdown"].mean == pytest.approx(fall)
    off = odds("sr2", "8M", **burst, rolls={"attack": 1}, rules={"knockback_unhurt": False})
    assert off.measures["knockdown"].mean == 0


def test_one_success_keeps_an_unhurt_target_up():
    rolls = {"attack": 1, "resist": 6, "knockdown": 1}
    assert hit("sr2", "6M", ammo="explosive", body=6, rolls=rolls).result.knockdown == "stays up"


@pytest.mark.parametrize(
    ("weapon", "rounds"), [("light-pistol", 4), ("holdout", 3), ("shotgun", 6), ("sniper-rifle", 3)]
)
def test_no_gun_fires_faster_than_its_class(weapon, rounds):
    with pytest.raises(InputError, match=r"full auto|burst"):
        hit("sr2", weapon, rounds=rounds, body=3)
    assert hit("sr2", weapon, rounds=rounds, body=3, rules={"fire_modes": False}).result.resists


def test_a_round_that_bursts_on_a_worn_plate_shoves_too():
    shot = {"ammo": "explosive", "body": 3, "rolls": {"attack": 1, "knockdown": 0}}
    assert hit("sr2", "9M", plate=8, **shot).result.knockdown == "prone"
    del shot["rolls"]["knockdown"]
    assert hit("sr2", "9M", through=8, **shot).result.knockdown is None
