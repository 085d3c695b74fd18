"""Point defence, fighters and thresholds against models that were written without reading their code."""

from random import Random

import pytest
from icepool import d6

import gambeson
from tests.oracles import ft_defence as model
from tests.oracles.agree import assert_same

SEEDS = range(20)


def defence(seed):
    """Up to four defending systems, and the fields of a ship that uses them all."""
    systems = Random(seed).choices(["pds", "pds", "beam-1", "k-gun-1", "scattergun"], k=seed % 5)
    guns = ", ".join(system for system in systems if system != "pds")
    every = ", ".join(dict.fromkeys(systems))
    return systems, {"pds": systems.count("pds"), "systems": guns or None, "defend_with": every or None}


@pytest.mark.parametrize("seed", SEEDS)
def test_point_defence_against_a_salvo(seed):
    (systems, fields), integral = defence(seed), seed % 4
    odds = gambeson.odds("ft", "salvo", range=20, integral=integral, **fields)
    assert_same(odds.measures["damage"], model.salvo(systems, integral))


@pytest.mark.parametrize("seed", SEEDS)
def test_fighters_meet_point_defence_and_then_armour(seed):
    n = Random(seed).randint
    (systems, fields), screens, integral = defence(seed), n(0, 2), n(0, 3)
    kind = ("fast", "heavy", "attack", "torpedo")[seed % 4]
    odds = gambeson.odds("ft", f"{kind}-fighter-group", range=5, screens=screens, integral=integral, **fields)
    assert_same(odds.measures["damage"], model.fighters(kind, systems, screens, integral))


@pytest.mark.parametrize("seed", SEEDS)
def test_allocation_and_area_defence(seed):
    n = Random(seed).randint
    first, second, escort, screens, integral, size = n(0, 3), n(1, 3), n(1, 3), n(0, 2), n(0, 3), n(1, 4)
    ship = {"range": 18, "screens": screens, "integral": integral}
    odds = gambeson.odds(
        "ft", "salvo, heavy-missile", pds=first + second, allocate=f"{first}/{second}", **ship
    )
    expected = model.salvo(["pds"] * first, integral) + model.missile(3, 5, second, integral)
    assert_same(odds.measures["damage"], expected)
    odds = gambeson.odds("ft", f"plasma-bolt-{size}", pds=first, area_defence=f"{escort}x pds", **ship)
    assert_same(odds.measures["damage"], model.plasma_bolt(size, first + escort, 0, screens, integral))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_weapon_rolls_at_a_threshold(seed):
    n = Random(seed).randint
    hull, before, beams = n(17, 22), n(0, 4), n(1, 4)
    odds = gambeson.odds(
        "ft", "2x pulse-torpedo", range=5, hull=hull, hull_damage=before, systems=f"{beams}x beam-2"
    )
    damage = 2 @ (d6 >= 2).if_else(d6, 0)
    assert_same(odds.measures["weapons_lost"], model.systems_lost(damage, hull, before, beams))


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_a_duel_rolls_initiative_and_point_defence(seed):
    """A one-box ship fires its one salvo only if it wins initiative or lives through the other's."""
    n = Random(seed).randint
    a, b = ({"weapon": "salvo-rack", "hull": 1, "pds": n(0, 3), "integral": n(0, 3)} for _ in "ab")
    sinks_a, sinks_b = (
        float(model.salvo(["pds"] * s["pds"], s["integral"]).probability(">", 0)) for s in (a, b)
    )
    duel = gambeson.duel("ft", a, b, range=12, turns=1)
    assert (duel.win, duel.loss) == pytest.approx((sinks_b * (1 - sinks_a / 2), sinks_a * (1 - sinks_b / 2)))
