"""Grenades, against arithmetic done by hand."""

import pytest

from gambeson import InputError, hit

THROW = {"strength": 4, "skill": 5, "body": 4, "armour": "5/3"}


def throw(rolls, weapon="offensive grenade", **fields):
    return hit("sr2", weapon, **THROW | fields, rolls={"resist": 0} | rolls, seed=1)


@pytest.mark.parametrize(
    ("gun", "metres", "tn"),
    [
        ("grenade", 12, 4),
        ("grenade", 13, 5),
        ("grenade", 40, 8),
        ("grenade", 80, 9),
        ("aerodynamic-grenade", 80, 8),
    ],
)
def test_ranges_go_by_strength(gun, metres, tn):
    assert throw({}, gun=gun, range=metres).steps[0].text.endswith(f"TN {tn}")


def test_a_throw_needs_strength_and_has_a_limit():
    with pytest.raises(InputError, match="strength"):
        throw({}, range=10, strength=None)
    with pytest.raises(InputError, match="80 m"):
        throw({}, range=81)
    assert throw({}, range=40, rules={"grenade_long": 6}).steps[0].text.endswith("TN 6")


@pytest.mark.parametrize(
    ("rolls", "fields", "metres"),
    [
        ({"attack": 3, "scatter": 6}, {"blast_distance": 2}, 2),
        ({"attack": 1, "scatter": 5, "direction": 1}, {"blast_distance": 4}, 1),
        ({"attack": 1, "scatter": 5, "direction": 4}, {"blast_distance": 4}, 7),
        ({"attack": 1, "scatter": 5, "direction": 4}, {"blast_distance": 4, "bearing": 4}, 1),
        ({"attack": 0, "scatter": 5, "direction": 3}, {"blast_distance": 3}, 7),  # 9 + 25 + 15 = 49
        ({"attack": 2, "scatter": 13, "direction": 2}, {"gun": "grenade-launcher"}, 5),
    ],
)
def test_scatter_moves_the_blast(rolls, fields, metres):
    result = throw(rolls, **fields).result
    assert (result.distance, result.resists) == (metres, f"{max(2, 10 - metres - 3)}S")


def test_a_throw_with_no_successes_still_explodes():
    rolls = {"attack": 0, "scatter": 1, "direction": 1}
    assert throw(rolls | {"dodge": 1}, dodge=2).result.damage == 6
    assert throw({"attack": 0}, rules={"scatter": False}).result.outcome == "miss"


def test_a_barrier_takes_from_the_blast_and_not_from_the_throw():
    answer = throw({"attack": 3, "scatter": 1}, blast_distance=1, through="plywood")
    assert (answer.result.resists, answer.steps[0].text[:14]) == ("3S", "5 dice at TN 4")
    assert throw({"attack": 3, "scatter": 1}, through="thick-concrete").result.outcome == "stopped"


def test_a_wall_that_holds_reflects_the_blast():
    # 10 - 2 on the way out, and 10 - 2 - 6 on the way back, less Impact 3.
    assert throw({"attack": 3, "scatter": 1}, blast_distance=2, wall_behind=3).result.resists == "7S"
