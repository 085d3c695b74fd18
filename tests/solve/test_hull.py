"""The solver that works by hull rows gives what the one that follows every box gives."""

from dataclasses import replace
from random import Random

import pytest

import gambeson
from gambeson.inputs.rule_set import RuleSet
from gambeson.questions.opening import open_rule_set

WEAPONS = [
    "2x beam-2", "graser-1", "k-gun-3", "2x pulse-torpedo", "salvo-launcher", "plasma-bolt-2", "mkp",
    "scattergun", "heavy-beam-2", "needle-beam", "more-thrust-missile", "fighters", "submunition-pack",
]  # fmt: skip
FIELDS = {
    "range": [3, 6, 11, 40],
    "hull": [1, 3, 9, 14],
    "armour": ["0", "3", "2/1"],
    "integral": [0, 1, 2],
    "screens": [0, 0, 1],
    "pds": [0, 2],
}
RULES = [{}, {"rerolls": "hits"}, {"reroll_layer": "hull"}]


def box_by_box(rules):
    rule_set = open_rule_set("ft", rules)
    shortcuts = replace(rule_set.base.shortcuts, hull=lambda *_: None)
    return RuleSet(replace(rule_set.base, shortcuts=shortcuts), rule_set.rules, rule_set.gear)


def assert_same(quick, plain):
    assert (quick.method, plain.method) == ("exact", "exact")
    assert quick.down_by == pytest.approx(plain.down_by, abs=1e-12)
    assert (sorted(quick.assumed), sorted(quick.warnings)) == (sorted(plain.assumed), sorted(plain.warnings))
    for name, spread in plain.measures.items():
        ours, theirs = (
            {value: p for value, p in each.distribution.items() if p > 1e-15}
            for each in (quick.measures[name], spread)
        )
        assert ours == pytest.approx(theirs, abs=1e-12), name


@pytest.mark.parametrize("seed", range(40))
def test_rows_give_the_same_odds_as_boxes(seed):
    random = Random(seed)
    weapon, rules = ", ".join(random.sample(WEAPONS, 3)), random.choice(RULES)
    asked = {name: random.choice(values) for name, values in FIELDS.items()}
    asked["hull_damage"] = random.randrange(asked["hull"]) * random.randrange(2)
    for series in {}, {"attacks": 5, "per_turn": random.choice([1, 2])}:
        quick = gambeson.odds("ft", weapon, rules=rules, **asked, **series)
        assert_same(quick, gambeson.odds(box_by_box(rules), weapon, **asked, **series))
    quick, plain = (
        gambeson.compare(game, vary={"weapon": [weapon]}, measure="attacks_needed", **asked).cells[0].value
        for game in (open_rule_set("ft", rules), box_by_box(rules))
    )
    assert quick == (plain and pytest.approx(plain, rel=1e-10))


@pytest.mark.parametrize("limit", ["chain._MOST_GROUPS", "chain._MOST_WORK", "damage._MOST_CELLS"])
def test_past_its_limits_the_boxes_are_followed_instead(limit, monkeypatch):
    asked = {"weapon": "3x beam-2", "range": 10, "hull": 12, "armour": "2", "integral": 1, "attacks": 4}
    usual = gambeson.odds("ft", **asked)
    monkeypatch.setattr(f"gambeson.solve.hull.{limit}", 2)
    assert_same(usual, gambeson.odds("ft", **asked))


def test_an_answer_does_not_depend_on_earlier_questions():
    asked = {"range": 10, "armour": "4", "integral": 2, "attacks": 3}
    gambeson.clear_caches()
    cold = gambeson.odds("ft", "5x beam-2, k-gun-4", hull=22, **asked)
    gambeson.clear_caches()
    for weapon, hull in ("k-gun-4, 2x beam-2", 24), ("7x beam-2", 19):
        gambeson.odds("ft", weapon, hull=hull, **asked)
    assert gambeson.odds("ft", "5x beam-2, k-gun-4", hull=22, **asked) == cold


def test_a_thousand_dice_at_a_bare_hull_are_exact():
    odds = gambeson.odds("ft", "1000x beam-1", range=10, hull=1000, attacks=2)
    assert odds.method == "exact"
    assert odds.measures["hull_damage"].mean == pytest.approx(800)  # a beam die with re-rolls scores 0.8
