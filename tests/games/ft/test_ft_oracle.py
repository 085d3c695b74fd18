"""Exact odds against the icepool model, on seeded random questions."""

from random import Random

import pytest

import gambeson
from tests.oracles import ft as oracle

CLASSED = ["beam", "graser", "k-gun", "heavy-beam", "plasma-bolt"]
PLAIN = [
    "mkp",
    "scattergun",
    "submunition-pack",
    "pulse-torpedo",
    "lance-pod",
    "salvo-launcher",
    "more-thrust-missile",
    "nova-cannon",
    "more-thrust-scattergun",
]
OPTIONS = {
    "rerolls": ["cascade", "hits", "off"],
    "scatterguns": ["screens", "k-gun"],
    "plain_dice": ["subtract", "k-gun"],
    "stacking": ["higher", "add"],
    "k_gun_class": ["doubling", "damage"],
    "reroll_layer": ["next", "hull"],
    "integral_check": ["system", "core"],
}


def question(seed, weapons, largest):
    """Each kind of weapon leads in turn, so that every one is met."""
    random = Random(seed)
    every = CLASSED + PLAIN
    first = every[seed % len(every)]
    kinds = [first, *random.sample([kind for kind in every if kind != first], weapons - 1)]
    volley = tuple((kind, random.randint(1, largest) if kind in CLASSED else 0) for kind in kinds)
    rules = {name: random.choice(choices) for name, choices in OPTIONS.items()}
    return random, volley, rules


@pytest.mark.parametrize("seed", range(56))
def test_one_volley(seed):
    random, volley, rules = question(seed, 4, 3)
    distance, integral, screens = (
        random.choice([3, 6, 6, 9.5, 12, 18, 25]),
        random.randint(0, 3),
        random.randint(0, 3),
    )
    ours = gambeson.odds(
        "ft", oracle.typed(volley), range=distance, integral=integral, screens=screens, rules=rules
    )
    theirs = oracle.volley_damage(volley, distance, integral, screens, oracle.Table(**rules))
    chances = ours.measures["damage"].distribution
    assert ours.method == "exact"
    assert ours.omitted <= 1e-12
    for damage in {*chances, *theirs.outcomes()}:
        assert chances.get(damage, 0) == pytest.approx(float(theirs.probability(damage)), abs=1e-9)


@pytest.mark.parametrize("seed", range(28))
def test_volleys_through_shells_and_thresholds(seed):
    random, volley, rules = question(seed, 2, 2)
    integral, screens, hull = random.randint(0, 3), random.randint(0, 1), random.randint(2, 7)
    layers = random.choice([(), (3,), (2, 1), (1, 1, 1)])
    armour = "/".join(map(str, layers)) or None
    fields = {"integral": integral, "screens": screens, "armour": armour, "hull": hull}
    ours = gambeson.odds("ft", oracle.typed(volley), range=6, attacks=4, rules=rules, **fields)
    theirs = oracle.down_by(volley, 6, integral, screens, layers, hull, 4, oracle.Table(**rules))
    assert ours.method == "exact"
    assert list(ours.down_by.values()) == pytest.approx(theirs, abs=1e-9)


def test_a_long_fight():
    volley = (("beam", 1), ("k-gun", 3), ("pulse-torpedo", 0))
    ours = gambeson.odds("ft", oracle.typed(volley), range=10, integral=3, screens=1, hull=18, attacks=15)
    assert list(ours.down_by.values()) == pytest.approx(
        oracle.bare_down_by(volley, 10, 3, 1, 18, 15), abs=1e-9
    )


def test_a_mixed_volley_of_100_dice_is_exact():
    volley = (
        (("beam", 3),) * 20 + (("k-gun", 4),) * 20 + (("pulse-torpedo", 0),) * 14 + (("plasma-bolt", 3),) * 2
    )
    ours = gambeson.odds("ft", oracle.typed(volley), range=10, integral=2, hull=160)
    theirs = oracle.volley_damage(volley, 10, 2, 0)
    assert ours.method == "exact"
    assert ours.measures["damage"].mean == pytest.approx(float(theirs.mean()), abs=1e-7)
    assert ours.down_by[1] == pytest.approx(float(theirs.probability(">=", 160)), abs=1e-9)


def test_a_hull_too_long_for_one_dense_matrix():
    volley = (("beam", 3), ("k-gun", 6), ("salvo-launcher", 0))
    ours = gambeson.odds("ft", oracle.typed(volley), range=10, integral=1, hull=70, attacks=5)
    assert list(ours.down_by.values()) == pytest.approx(
        oracle.bare_down_by(volley, 10, 1, 0, 70, 5), abs=1e-9
    )


def test_past_the_state_budget_the_answer_is_simulated_and_close(monkeypatch):
    volley = (("beam", 1), ("k-gun", 3), ("plasma-bolt", 1))
    monkeypatch.setattr("gambeson.solve.die_by_die.MOST_CARRIED", 5)
    monkeypatch.setattr("gambeson.games.ft.quick_hull._MOST_ARMOURS", 0)
    ours = gambeson.odds("ft", oracle.typed(volley), range=6, integral=1, armour="2/1", hull=6, attacks=3)
    assert ours.method == "simulated"
    theirs = oracle.down_by(volley, 6, 1, 0, (2, 1), 6, 3)
    assert list(ours.down_by.values()) == pytest.approx(theirs, abs=2 * ours.error)
