"""SLA's bursts and phases against models that were written without reading their code."""

from random import Random

import pytest
from icepool import Die

import gambeson
from tests.oracles import sla_combat as model
from tests.oracles.agree import assert_same

SEEDS = range(12)
SUITS = {"Body Armour": (5, (8, 14, 10, 10, 12, 12)), "Padquil Flak": (3, (0, 8, 0, 0, 0, 0))}


@pytest.mark.parametrize("seed", SEEDS)
def test_each_round_of_a_burst_has_its_own_location_and_wear(seed):
    n, pick = Random(seed).randint, Random(-seed).choice
    weapon, rounds, skill, auto, wounds = (n(1, 7), n(-1, 5), n(0, 8)), n(2, 5), n(0, 7), n(0, 5), n(0, 2)
    rule, suit, hits = pick(["second-roll", "each", "all"]), pick(list(SUITS)), n(8, 22)
    location, where = pick([("random", model.RANDOM)] * 3 + [("head", Die([0])), ("left-leg", Die([4]))])
    odds = gambeson.odds(
        "sla", "/".join(map(str, weapon)), rounds=rounds, skill=skill, attacker_wounds=wounds, hits=hits,
        auto_skill=auto if rule == "second-roll" else None, location=location, armour=suit, rules={"burst": rule},
    )  # fmt: skip
    landed = model.rounds_that_hit(rule, rounds, skill - wounds, auto - wounds)
    expected = model.burst(landed, where, weapon, *SUITS[suit], hits)
    for index, measure in enumerate(("lethal", "blunt", "wounds")):
        assert_same(odds.measures[measure], expected.marginals[index])
    assert odds.down_by[1] == pytest.approx(float(expected.marginals[3].probability(True)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_duel_follows_the_phases(seed):
    n = Random(seed).randint
    a, b = ((n(1, 14), n(0, 6), n(2, 6), n(8, 16)) for _ in "ab")
    b = b if seed % 4 else (a[0], *b[1:])
    blocks = [
        {"dex": dex, "skill": skill, "weapon": f"{damage + 1}/0/0", "hits": hits, "armour": "1"}
        for dex, skill, damage, hits in (a, b)
    ]
    duel = gambeson.duel("sla", *blocks, turns=3)
    assert (duel.win, duel.loss) == pytest.approx(model.duel(a, b, 3), abs=1e-9)


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_a_second_burst_meets_the_wear_of_the_first(seed):
    n = Random(seed).randint
    weapon, skill, hits, suit = (n(3, 7), n(2, 5), n(4, 8)), n(2, 7), n(10, 20), "Body Armour"
    odds = gambeson.odds(
        "sla", "/".join(map(str, weapon)), rounds=3, skill=skill, hits=hits, location="random", armour=suit,
        attacks=2, per_turn=2,
    )  # fmt: skip
    landed = model.rounds_that_hit("second-roll", 3, skill, 0)
    assert odds.down_by[2] == pytest.approx(model.twice(landed, model.RANDOM, weapon, *SUITS[suit], hits))


def test_the_longest_burst_is_exact():
    """Only the torso is armoured: half the rounds do 1 blunt there, and the rest 2 lethal."""
    fields = {"rounds": 20, "location": "random", "armour": "Padquil Flak", "hits": 60}
    odds = gambeson.odds("sla", "2/2/0", **fields)
    assert odds.method == "exact"
    assert_same(odds.measures["damage"], 20 @ Die([1, 2]))
    assert odds.down_by[1] == pytest.approx(float((20 @ Die([1] + [0] * 9)).probability(">=", 10)))
    study = gambeson.compare("sla", **fields, vary={"weapon": ["2/2/0", "2/3/0"]})
    assert [(cell.method, round(cell.value, 9)) for cell in study.cells] == [("exact", 30), ("exact", 40)]


@pytest.mark.parametrize("seed", range(24))
def test_a_lone_burst_agrees_with_the_first_of_a_series(seed):
    """The first is worked out place by place, and the second by listing every spread."""
    n, pick = Random(seed).randint, Random(-seed).choice
    rules = {
        "tracks": pick(["separate", "shared"]),
        "overflow": pick(["own", "carried"]),
        "limb_cap": n(0, 1) == 1,
    }
    fields = {
        "weapon": f"{n(2, 9)}/{n(0, 5)}/{n(2, 7)}", "rounds": 3, "skill": n(3, 9), "location": "random", "rules": rules,
        "armour": pick(list(SUITS)), "hits": n(9, 16), "taken": pick([None, "head 1B, left arm 1L 3B"]),
    }  # fmt: skip
    alone, series = gambeson.odds("sla", **fields), gambeson.odds("sla", **fields, attacks=2)
    assert alone.down_by[1] == pytest.approx(series.down_by[1])
    assert sorted(alone.assumed) == sorted(series.assumed)
