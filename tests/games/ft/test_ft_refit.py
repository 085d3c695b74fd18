"""Refits: the bill, what is legal, and the search."""

from pathlib import Path

import pytest

import gambeson
from gambeson import InputError
from gambeson.games.ft import GAME
from tests.support import run

LANTERN = str(Path(__file__).parents[3] / "examples/ships/lantern.json")
# Frame 40, hull 24, drive 16, FTL 8, fire control 4, PDS 3, beams 18 and 24.
AUK = {"name": "Auk", "mass": 40, "hull": 12, "thrust": 4, "fittings": "ftl", "fire_controls": 1, "pds": 1}
AUK |= {"weapon": "3x beam-2@FP-FS, 2x beam-3@F", "cost": 137}


def refit(ship=AUK, **fields):
    return gambeson.workshop("ft", "refit", ship=ship, **fields)


@pytest.mark.parametrize("name", GAME.stock.entries["ship"])
def test_each_sample_is_legal_and_its_price_adds_up(name):
    design, bill = GAME.stock.get("ship", name), refit(name, rules={"k_gun_points": 4})
    assert [sum(row[column] for row in bill.rows) for column in ("mass", "points")] == [
        design.mass,
        design.cost,
    ]
    assert design.hull * 10 >= design.mass


def test_a_refit_by_hand():
    answer = refit(integral=1, armour="1/1", hull=10, remove="beam-3, beam-2", add="2x beam-1")
    assert (answer.result.points, answer.result.free_mass) == (137 + 20 + 6 - 4 - 12 - 6 + 6, 0)
    assert answer.result.weapon == "2x beam-2@FP-FS, beam-3@F, 2x beam-1"
    assert "is legal" in answer.verdict


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"integral": 2}, "8 MASS too much"),
        ({"hull": 3}, "at least 4"),
        ({"remove": "3x beam-3"}, "more of"),
        ({"add": "k-gun-3", "hull": 5}, "more arcs"),
        ({"add": "salvo@FP-FS", "hull": 5}, "needs a magazine"),
        ({"add": "fighter-group"}, "hangar"),
        ({"add": "heavy-beam-1"}, "no known MASS"),
        ({"range": 6}, "needs against"),
        ({"against": LANTERN}, "range: is needed"),
        ({"against": LANTERN, "range": 6, "integral": 3, "hull": 30}, "no refit"),
    ],
)
def test_an_illegal_refit_is_refused(fields, fault):
    with pytest.raises(InputError, match=fault):
        refit(**fields)


def test_the_search_finds_the_armour_that_small_k_guns_cannot_pierce():
    swarm, calls = {"name": "Swarm", "hull": 12, "weapon": "9x k-gun-1"}, []
    answer = refit(against=swarm, range=6, progress=lambda done, total: calls.append(done / total))
    assert answer.result.design["integral"] >= 2
    assert answer.result.chance_to_win > 0.99 > answer.result.chance_before
    assert all(row["points"] <= 137 for row in answer.rows)
    assert calls == sorted(calls)
    assert calls[-1] == 1
    duel = gambeson.duel("ft", {"ship": AUK}, {"ship": swarm}, range=6)
    assert answer.result.chance_before == pytest.approx(duel.win, abs=0.04)


def test_a_refit_is_saved_and_then_used_by_name(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMBESON_HOME", str(tmp_path))
    words = ["--integral", "1", "--screens", "0", "--save", "Lamp"]
    assert run("workshop", "ft", "refit", "--ship", LANTERN, *words).code == 0
    question = gambeson.odds("ft", "beam-1", range=6, ship="lamp").question
    assert (question.integral, question.screens, question.pds) == (1, 0, 2)


def test_a_ship_with_no_room_for_any_refit_is_told_so():
    skiff = {"name": "Skiff", "mass": 3, "hull": 1, "weapon": "beam-1"}
    answer = gambeson.workshop("ft", "refit", ship=skiff | {"weapon": ""}, against=skiff, range=6)
    assert answer.verdict.startswith("Against Skiff at 6 MU, no refit was found that fits")
    assert [row["refit"] for row in answer.rows] == ["as it is"]


def test_a_search_lists_its_switches_and_has_a_chart():
    from gambeson.views.plots import image

    fields = {"ship": "sample-frigate", "against": "sample-scout", "range": 30, "rules": {"rerolls": "hits"}}
    answer = gambeson.workshop("ft", "refit", **fields)
    assert "wins 0.0% of duels at 101 points, and draws most" in answer.verdict
    assert answer.verdict.endswith("(Full Thrust; rerolls=hits).")
    assert b"as it is" in image(answer, "svg")
