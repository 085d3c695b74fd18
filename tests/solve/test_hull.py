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
def test_past_its_limits_only_the_groups_in_play_are_followed(limit, monkeypatch):
    asked = {"weapon": "3x beam-2", "range": 10, "hull": 12, "armour": "2", "integral": 1, "attacks": 4}
    usual = gambeson.odds("ft", **asked)
    monkeypatch.setattr(f"gambeson.solve.hull.{limit}", 2)
    assert_same(usual, gambeson.odds("ft", **asked))


WIDE = {
    "fighters who are shot at": {"weapon": "2x fighters, beam-1", "pds": 2, "armour": "1"},
    "until they run out of endurance": {"weapon": "fighters", "pds": 1, "integral": 2, "attacks": 9},
    "two kinds": {"weapon": "fighters, torpedo-fighter-group", "pds": 1, "screens": 1, "per_turn": 2},
    "a stated number shot down": {"weapon": "fighters", "shot_down": 2, "hull_damage": 3},
    "an escort's scattergun": {"weapon": "fighters", "area_defence": "scattergun", "armour": "2"},
    "needles": {"weapon": "3x needle-beam, beam-2", "needle_target": "screen", "screens": 2},
    "a shell": {"weapon": "beam-2, graser-1, k-gun-2, salvo-launcher", "armour": "2/1/2", "screens": 1},
    "a typed die": {
        "weapon": "2x beam-2, k-gun-2",
        "armour": "2/1",
        "rolls": {"k-gun-2": 6},
        "hull_damage": 2,
    },
}


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("case", WIDE)
def test_losses_and_shells_give_the_same_odds_as_boxes(case, rules, monkeypatch):
    asked = {"range": 4, "hull": 10, "attacks": 3} | WIDE[case]
    plain = gambeson.odds(box_by_box(rules), **asked)
    assert_same(gambeson.odds("ft", rules=rules, **asked), plain)
    monkeypatch.setattr("gambeson.games.ft.quick_hull._MOST_ARMOURS", 0)
    assert_same(gambeson.odds("ft", rules=rules, **asked), plain)


def test_fighters_that_can_all_be_shot_down_may_never_win():
    cells = gambeson.compare(
        "ft", "2x fighters", range=3, hull=26, vary="pds=1..2", measure="attacks_needed"
    ).cells
    assert [(cell.method, cell.value, cell.reason) for cell in cells] == [("exact", None, "never")] * 2


def test_a_simulation_goes_on_from_the_last_exact_volley(monkeypatch):
    asked = {
        "weapon": "2x fighters",
        "range": 3,
        "hull": 16,
        "armour": "2",
        "pds": 2,
        "screens": 1,
        "attacks": 5,
    }
    exact = gambeson.odds("ft", **asked)
    monkeypatch.setattr("gambeson.solve.die_by_die.MOST_CARRIED", 7_000_000)
    rough = gambeson.odds("ft", **asked)
    assert (exact.method, rough.method) == ("exact", "simulated")
    assert rough.down_by[2] == exact.down_by[2] > 0
    assert rough.down_by == pytest.approx(exact.down_by, abs=1.5 * rough.error)


def test_an_answer_does_not_depend_on_earlier_questions():
    asked = {"range": 10, "armour": "4", "integral": 2, "attacks": 3}
    gambeson.clear_caches()
    cold = gambeson.odds("ft", "5x beam-2, k-gun-4", hull=22, **asked)
    gambeson.clear_caches()
    for weapon, hull in ("k-gun-4, 2x beam-2", 24), ("7x beam-2", 19):
        gambeson.odds("ft", weapon, hull=hull, **asked)
    assert gambeson.odds("ft", "5x beam-2, k-gun-4", hull=22, **asked) == cold


def test_a_wait_of_over_a_thousand_volleys_is_exact():
    # Against level-2 screens and without re-rolls, a beam die does 1 damage on a 5 or 6. One row has no check.
    asked = {"range": 3, "hull": 400, "rows": 1, "screens": 2, "rules": {"rerolls": "off"}}
    (cell,) = gambeson.compare("ft", vary={"weapon": ["beam-1"]}, measure="attacks_needed", **asked).cells
    assert (cell.method, cell.value) == ("exact", pytest.approx(1200))


def test_a_thousand_dice_at_a_bare_hull_are_exact():
    odds = gambeson.odds("ft", "1000x beam-1", range=10, hull=1000, attacks=2)
    assert odds.method == "exact"
    assert odds.measures["hull_damage"].mean == pytest.approx(800)  # a beam die with re-rolls scores 0.8
