"""Exact odds against icepool, against arithmetic, and against rolled dice."""

import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gambeson
from tests.oracles import d20 as oracle

CONCEALMENT = {0: "none", 20: "half", 50: "total"}
WHOLE_ATTACK = {"weapon": "2d10", "drp": 2, "armour": "10/+3", "attack_bonus": 5, "defense": 15}


def question(seed):
    """The same random question for the oracle and for Gambeson."""
    pick = Random(seed)
    count, sides, flat = pick.randint(1, 3), pick.choice([4, 6, 10]), pick.randint(-3, 4)
    dr, drt, miss = pick.randint(0, 14), pick.randint(1, 5), 0
    rules = {
        "armour_rule": pick.choice(["article", "article", "d20-modern", "unearthed-arcana"]),
        "extra_dice_multiply": pick.random() < 0.5,
        "tough_stacks": pick.random() < 0.5,
    }
    fields = {
        "drp": pick.randint(0, 4),
        "armour_bonus": pick.randint(0, 9),
        "fire": pick.choice(["single", "single", "double-tap", "burst"]),
        "tough": pick.choice([0, 0, 3]),
        "hp": pick.randint(5, 60),
    }
    if pick.random() < 0.8:
        miss = pick.choice([0, 0, 20, 50])
        fields |= {"attack_bonus": pick.randint(-3, 18), "defense": pick.randint(8, 22)}
        fields |= {"threat": pick.randint(17, 20), "multiplier": pick.randint(1, 3)}
    if pick.random() < 0.7:
        fields |= {"con": pick.randint(6, 16), "fort": pick.randint(-7, 16)}
    theirs = oracle.Question(count, sides, flat, dr=dr, drt=drt, miss_percent=miss, **fields, **rules)
    typed = {"weapon": f"{count}d{sides}{flat:+}", "armour": f"{dr}/+{drt}", "concealment": CONCEALMENT[miss]}
    return theirs, {**typed, **fields, "rules": rules}


@pytest.mark.parametrize("seed", range(120))
def test_odds_equal_icepools(seed):
    theirs, fields = question(seed)
    ours = gambeson.odds("d20", **fields, attacks=8)
    blow = oracle.damage(theirs)
    assert ours.method == "exact"
    expected = {points: float(blow.probability(points)) for points in blow}
    assert ours.measures["damage"].distribution == pytest.approx(expected, abs=1e-9)
    massive = oracle.massive(theirs, blow).probability(True)
    dropped = massive and massive * oracle.saves(theirs).probability(False)
    assert ours.measures["massive"].mean == pytest.approx(float(massive), abs=1e-9)
    assert ours.measures["dropped"].mean == pytest.approx(float(dropped), abs=1e-9)
    assert list(ours.down_by.values()) == pytest.approx(oracle.down_by(theirs, 8), abs=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_adding_damage_up_equals_the_chain(seed):
    _, fields = question(seed)
    fields |= {"hp_lost": seed % 4 * 9, "attacks": 12, "rolls": {"attack": 19} if seed % 2 else None}
    chained = gambeson.odds("d20", **fields, loaded=1000)
    assert gambeson.odds("d20", **fields).down_by == pytest.approx(chained.down_by, abs=1e-12)


@pytest.mark.parametrize("seed", range(20))
def test_a_sweeps_means_equal_the_odds(seed):
    _, fields = question(seed)
    del fields["drp"]
    for measure in ("damage", "massive", "dropped"):
        for cell in gambeson.compare("d20", **fields, vary={"drp": [0, 3]}, measure=measure).cells:
            assert cell.value == pytest.approx(
                gambeson.odds("d20", **fields, **cell.at).measures[measure].mean
            )


def test_armour_that_cannot_be_beaten_gives_no_chance_at_all():
    answer = gambeson.odds("d20", "2d6", armour="terminator", attack_bonus=3, defense=12, hp=5, attacks=500)
    assert set(answer.down_by.values()) == {0}


def test_a_whole_attack_worked_by_hand():
    answer = gambeson.odds("d20", **WHOLE_ATTACK, hp=37, con=12, fort=2)
    means = [answer.measures[name].mean for name in ("damage", "massive", "dropped")]
    assert means == pytest.approx([20867 / 5000, 7491 / 100000, 0.044946])
    assert answer.down_by[1] == pytest.approx(0.044946)


def test_a_typed_roll_pins_the_first_attack():
    answer = gambeson.odds("d20", **WHOLE_ATTACK, rolls={"attack": 12})
    assert answer.measures["damage"].mean == pytest.approx(176 / 25)


def test_an_empty_gun_ends_the_danger():
    down_by = gambeson.odds(
        "d20", "5", attack_bonus=0, defense=11, multiplier=1, hp=10, loaded=2, attacks=5
    ).down_by
    assert down_by[2] == down_by[5] == pytest.approx(1 / 4)


def test_rolled_hits_agree_with_the_odds():
    results = [gambeson.hit("d20", **WHOLE_ATTACK, seed=seed).result for seed in range(4000)]
    seen = Counter(result.damage for result in results)
    expected = gambeson.odds("d20", **WHOLE_ATTACK).measures["damage"].distribution
    assert {points: seen[points] / 4000 for points in expected} == pytest.approx(expected, abs=0.02)
    outcomes = Counter(result.outcome for result in results)
    assert outcomes["miss"] / 4000 == pytest.approx(9 / 20, abs=0.02)
    assert outcomes["critical"] / 4000 == pytest.approx(11 / 400, abs=0.008)


@given(st.integers(0, 10**6))
def test_chances_sum_to_one_and_the_drop_curve_never_falls(seed):
    answer = gambeson.odds("d20", **question(seed)[1], attacks=4)
    assert all(sum(each.distribution.values()) == pytest.approx(1) for each in answer.measures.values())
    assert list(answer.down_by.values()) == sorted(answer.down_by.values())


@given(st.integers(0, 10**6))
def test_chained_hits_carry_on_where_they_stopped_and_never_heal(seed):
    _, given = question(seed)
    rules, hp, lost = given.pop("rules"), given["hp"], 0
    for turn in range(5):
        answer = gambeson.hit("d20", **given, rules=rules, seed=seed + turn)
        total = lost + answer.result.damage
        assert answer.result.damage >= 0
        assert answer.target.hp_lost == total or ("fort" in answer.rolls and answer.target.hp_lost == hp + 1)
        lost = answer.target.hp_lost
        assert answer.down == (lost >= hp)
        given = dict.fromkeys(("attacker", "target"), json.loads(answer.to_json()))


@given(st.sampled_from(["weapon", "armour"]), st.text("0129dD/+-& \u2013\u0663.x", max_size=8))
def test_any_text_is_answered_or_refused_by_name(field, text):
    try:
        answer = gambeson.hit("d20", **{"weapon": "2d6", field: text})
    except gambeson.InputError as fault:
        assert fault.field == field
    else:
        assert answer.result.damage >= 0
