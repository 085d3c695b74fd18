"""Long series: the mean wait, the budget of work, and simulation past it."""

import gc
from math import comb, sqrt

import numpy as np
import pytest

import gambeson
from gambeson.dice.enumerator import outcomes
from gambeson.model.answers import Spread
from gambeson.solve.absorption import mean_rounds
from gambeson.solve.fallback import interval, worst_error
from gambeson.solve.markov import Numbering, by_row


def needed(game, weapon, **fields):
    return gambeson.compare(game, vary={"weapon": [weapon]}, measure="attacks_needed", **fields).cells[0]


@pytest.mark.parametrize("body", [10, 25, 40])
def test_a_very_long_wait_keeps_its_accuracy(body):
    # One die hits half the time. At TN 2 a Light wound is shaken off by 3 successes, and ten are needed.
    wounds = sum(comb(body, saved) * 5**saved for saved in range(3)) / 6**body / 2
    assert needed("sr2", "6L", skill=1, armour="5/3", body=body).value == pytest.approx(10 / wounds, rel=1e-9)


def test_a_wait_with_healing_between_attacks():
    # Three hits in a row fill the track, each with a chance of 1 in 10, and a miss is healed in full.
    index = Numbering(10)
    for run in ("down", 0):
        index.id(run)
    rows = by_row(
        index,
        lambda run: {0: 1.0} if run == "down" else {index.id(run + 1 if run < 2 else "down"): 0.1, 1: 0.9},
    )
    assert mean_rounds([rows], np.array([0.0, 1.0])) == pytest.approx(10 + 100 + 1000)


def test_a_target_that_may_outlast_the_clip_has_no_mean():
    cell = needed("d20", "1d4", hp=6, loaded=3)
    assert (cell.value, cell.reason) == (None, "never")


def test_attacks_needed_is_simulated_past_the_budget(monkeypatch):
    monkeypatch.setattr("gambeson.solve.chain.MOST_WORK", 1)
    # Two points of damage, at a half each time, take 4 attacks, with a variance of 4.
    cell = needed("d20", "1", loaded=100, hp=2, attack_bonus=0, defense=11, multiplier=1)
    assert cell.method == "simulated"
    assert cell.error == pytest.approx(1.96 * 2 / sqrt(20_000), rel=0.1)
    assert cell.value == pytest.approx(4, abs=2 * cell.error)


@pytest.mark.parametrize("limit", ["chain.MOST_WORK", "parts.MOST_ENTRIES"])
def test_simulation_goes_on_from_the_last_exact_attack(limit, monkeypatch):
    asked = {
        "weapon": "4/2/4",
        "armour": "Body Armour",
        "hits": 12,
        "skill": 3,
        "location": "random",
        "attacks": 14,
    }
    exact = gambeson.odds("sla", **asked)
    monkeypatch.setattr(f"gambeson.solve.{limit}", 3000)
    rough = gambeson.odds("sla", **asked)
    assert (exact.method, rough.method) == ("exact", "simulated")
    assert rough.runs > 1000
    assert rough.down_by[3] == pytest.approx(exact.down_by[3], abs=1e-15)
    assert rough.down_by == pytest.approx(exact.down_by, abs=1.5 * rough.error)


@pytest.mark.parametrize("limit", ["hull.cells._MOST_CELLS", "die_by_die.MOST_CARRIED"])
def test_a_volley_past_its_work_limit_is_simulated(limit, monkeypatch):
    asked = {"weapon": "3x beam-2", "range": 10, "hull": 8, "armour": "2", "attacks": 2}
    exact = gambeson.odds("ft", **asked)
    monkeypatch.setattr(f"gambeson.solve.{limit}", 20)
    monkeypatch.setattr("gambeson.solve.boxes.MOST_BOXES", 2)
    monkeypatch.setattr("gambeson.games.ft.quick_hull._MOST_ARMOURS", 0)
    rough = gambeson.odds("ft", **asked)
    assert (exact.method, rough.method) == ("exact", "simulated")
    assert rough.down_by == pytest.approx(exact.down_by, abs=1.5 * rough.error)
    hull = rough.measures["hull_damage"]
    assert hull.mean == pytest.approx(exact.measures["hull_damage"].mean, abs=2 * hull.margin(rough.runs))


def test_margins_of_error():
    assert Spread.counted({0: 50, 2: 50}, 100).margin(100) == pytest.approx(0.196)
    assert worst_error(10_000) == pytest.approx(0.0098)
    assert interval(0, 100) == pytest.approx((0, 1.96**2 / (100 + 1.96**2)))
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_clear_caches_forgets_what_was_worked_out():
    gambeson.odds("d20", "2d6")
    assert outcomes.cache_info().currsize
    gambeson.clear_caches()
    assert not outcomes.cache_info().currsize


def test_a_sweep_of_fights_leaves_the_collector_on():
    seen = []
    gambeson.compare("d20", "1d6", vary="hp=3..5", attacks=3, progress=lambda *_: seen.append(gc.isenabled()))
    assert seen and all(seen)


def test_endless_re_rolls_leave_out_next_to_nothing():
    answer = gambeson.odds("ft", "6x beam-2", range=3, hull=200, attacks=3)
    assert 0 < answer.omitted < 1e-12
