"""Exact odds against icepool, against rolled dice, and against the chain with nothing merged."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gambeson
from gambeson.dice.roller import Roller
from gambeson.games.sla import GAME
from gambeson.inputs.question import read_question
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.shortcuts import NO_SHORTCUTS
from gambeson.questions.opening import open_rule_set
from gambeson.solve.kinds import resolve
from tests.oracles import sla as oracle

ARMOURS = {
    "0": (0, None),
    "4": (4, None),
    "Striker": (1, (0, 5, 5, 5, 5, 5)),
    "Padquil Flak": (3, (0, 8, 0, 0, 0, 0)),
    "Body Armour": (5, (8, 14, 10, 10, 12, 12)),
    "Exo Base": (7, (10, 20, 15, 15, 17, 17)),
    "Dogeybone": (16, (60, 150, 80, 80, 120, 120)),
}
ORACLE_SWITCHES = {
    "standard": ("damage", "standard"),
    "shared": ("tracks", "shared"),
    "carried_overflow": ("overflow", "carried"),
    "limb_cap": ("limb_cap", True),
    "extra_bruise": ("bruise", "extra"),
    "pen_needs_armour": ("negative_pen", "armoured"),
    "phases": ("turn", "phase"),
    "reset_timer": ("bleed_timer", "reset"),
}
SWITCHES = [
    *ORACLE_SWITCHES.values(),
    ("shock_exempt", True),
    ("overflow_severs", False),
    ("healing", "split"),
    ("wear", False),
    ("burst", "each"),
    ("locations", "head 1, left arm 2-4, right arm 5, left leg 6-8, right leg 9-11, torso 12"),
]


def question(seed):
    """The same random question for the oracle and for Gambeson."""
    pick = Random(seed)
    armour = pick.choice(list(ARMOURS))
    pv, ids = ARMOURS[armour]
    ratings = pick.randint(1, 8), pv - pick.randint(-1, 4), pick.randint(0, 8)
    fields = {
        "hits": pick.randint(7, 18),
        "skill": pick.choice([None, 0, 3, 6]),
        "location": pick.choice(["random"] * 8 + list(oracle.LOCATIONS)),
        "wounds": pick.choice([0, 0, 1, 4]),
    }
    flags = {name: True for name in ORACLE_SWITCHES if pick.random() < 0.2}
    theirs = oracle.Question(*ratings, pv, ids, vehicle=armour == "Dogeybone", **fields, **flags)
    rules = dict(ORACLE_SWITCHES[name] for name in flags)
    return theirs, {"weapon": "/".join(map(str, ratings)), "armour": armour, "rules": rules, **fields}


def chances(die):
    return {outcome: float(die.probability(outcome)) for outcome in die}


@pytest.mark.parametrize("seed", range(80))
def test_odds_equal_icepools(seed):
    theirs, fields = question(seed)
    per_turn = 1 + seed % 2
    ours = gambeson.odds("sla", **fields, attacks=6, per_turn=per_turn)
    blow = oracle.attack(theirs)
    expected = {
        "damage": oracle.damage(theirs),
        "lethal": blow.marginals[0],
        "blunt": blow.marginals[1],
        "wounds": blow.marginals[0].clip(0, 1),
    }
    assert ours.method == "exact"
    for name, die in expected.items():
        assert ours.measures[name].distribution == pytest.approx(chances(die), abs=1e-9)
    assert list(ours.down_by.values()) == pytest.approx(oracle.down_by(theirs, 6, per_turn), abs=1e-9)


@pytest.mark.parametrize(
    ("net", "percent"),
    [(-10, 0), (-9, 1), (-6, 10), (-3, 28), (-1, 45), (0, 55), (2, 72), (5, 90), (8, 99), (9, 100)],
)
def test_the_chance_to_hit(net, percent):
    answer = gambeson.odds("sla", "1/0", skill=0, modifier=net)
    assert answer.measures["wounds"].mean == pytest.approx(percent / 100)


def test_every_switch_is_in_the_list_tested():
    assert {name for name, _ in SWITCHES} == set(GAME.switches.model_fields)


@pytest.mark.parametrize(("name", "value"), [("wear", True), *SWITCHES])
def test_merging_changes_no_answer(name, value):
    rule_set = open_rule_set("sla")
    unmerged = RuleSet(replace(GAME, shortcuts=NO_SHORTCUTS), rule_set.rules, rule_set.gear)
    for seed in range(12):
        _, fields = question(f"{name} {seed}")
        fields["rules"][name] = value
        fields |= [{}, {"taken": "left arm 2B, head 1L"}, {"regen": 1, "regen_every": 2}][seed % 3]
        fields |= {"rounds": 2} if seed in (0, 1) else {}
        expected = gambeson.odds(unmerged, **fields, attacks=5).down_by
        assert gambeson.odds("sla", **fields, attacks=5).down_by == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(60))
def test_adding_up_blunt_damage_changes_no_answer(seed):
    rule_set, pick = open_rule_set("sla"), Random(seed)
    plain = RuleSet(replace(GAME, shortcuts=NO_SHORTCUTS), rule_set.rules, rule_set.gear)
    _, fields = question(f"blunt {seed}")
    fields |= {"location": pick.choice(["head", "torso"]), "wounds": 0, "attacks": 10}
    fields |= {"rounds": pick.choice([1, 1, 3]), "taken": pick.choice([None, "torso 1L 1B, left arm 2B"])}
    expected = gambeson.odds(plain, **fields).down_by
    assert gambeson.odds("sla", **fields).down_by == pytest.approx(expected, abs=1e-12)


def test_a_long_fight_with_random_locations_and_bleeding_is_exact():
    fields = {"armour": "Padquil Flak", "hits": 24, "skill": 2, "location": "random"}
    answer = gambeson.odds("sla", "2/1/2", **fields, attacks=60)
    assert answer.method == "exact"
    assert answer.down_by[60] == pytest.approx(1)
    slower = gambeson.odds("sla", "2/1/2", **fields, attacks=20, per_turn=20)
    assert slower.down_by[20] < answer.down_by[20]


def test_past_the_state_budget_the_answer_is_labelled_simulated(monkeypatch):
    fields = {"weapon": "4/2/4", "armour": "Body Armour", "hits": 10, "skill": 3, "location": "random"}
    exact = gambeson.odds("sla", **fields, attacks=20)
    monkeypatch.setattr("gambeson.solve.chain.MOST_WORK", 200)
    rough = gambeson.odds("sla", **fields, attacks=20)
    assert (exact.method, rough.method) == ("exact", "simulated")
    assert rough.down_by == pytest.approx(exact.down_by, abs=2 * rough.error)


def test_a_simulation_repeats_with_its_seed(monkeypatch):
    monkeypatch.setattr("gambeson.solve.chain.MOST_WORK", 10)
    fields = {"weapon": "4/0/1", "hits": 12, "skill": 0, "location": "random", "attacks": 3}
    one, same, other = (gambeson.odds("sla", **fields, seed=seed).down_by for seed in (1, 1, 5))
    assert one == same != other


def test_an_empty_clip_ends_the_danger():
    down_by = gambeson.odds("sla", "6/0", armour=1, hits=10, skill=0, clip=2, attacks=5).down_by
    assert down_by[2] == down_by[5] == pytest.approx(0.55**2)


def test_a_typed_roll_pins_the_first_attack():
    answer = gambeson.odds("sla", "4/0", hits=10, skill=0, location="random", rolls={"attack": 11})
    assert answer.down_by[1] == pytest.approx(0.1)


def test_rolled_hits_agree_with_the_odds():
    fields = {"weapon": "5/1/1", "armour": "Padquil Flak", "skill": 2, "location": "random"}
    seen = Counter(gambeson.hit("sla", **fields, seed=seed).result.damage for seed in range(3000))
    expected = gambeson.odds("sla", **fields).measures["damage"].distribution
    assert {value: times / 3000 for value, times in seen.items()} == pytest.approx(expected, abs=0.03)


@given(st.integers(0, 10**6))
def test_chained_hits_carry_on_where_they_stopped_and_never_heal(seed):
    _, fields = question(seed)
    rules, fields["clip"] = fields.pop("rules"), 4
    asked = read_question(open_rule_set("sla", rules), {k: v for k, v in fields.items() if v is not None})
    attacker, body, given = asked.attack.start, asked.target.start, fields
    for turn in range(6):
        dice, before = Roller(seed + turn), body
        _, attacker, body = resolve(
            GAME, GAME.plan(attacker, body, asked.rule_set.rules, dice), attacker, body, dice
        )
        answer = json.loads(gambeson.hit("sla", **given, rules=rules, seed=seed + turn).to_json())
        given = {"attacker": answer, "target": answer}
        assert answer["target"].items() >= {k: v for k, v in GAME.target_fields(body).items() if v}.items()
        assert answer["down"] == GAME.down(body)
        assert answer["attacker"]["fired"] == min(4, turn + 1)
        for was, now in zip(before.pools, body.pools, strict=True):
            assert now.lethal >= was.lethal and now.lethal + now.blunt >= was.lethal + was.blunt
        assert all(now == was or 0 <= now < was for was, now in zip(before.ids, body.ids, strict=True))


@given(st.integers(0, 10**6))
def test_chances_sum_to_one_and_the_drop_curve_never_falls(seed):
    answer = gambeson.odds("sla", **question(seed)[1], attacks=4)
    assert all(sum(each.distribution.values()) == pytest.approx(1) for each in answer.measures.values())
    assert list(answer.down_by.values()) == sorted(answer.down_by.values())


@given(
    st.sampled_from(["weapon", "ammo", "armour", "taken", "armour_id", "crippled", "severed"]),
    st.lists(
        st.sampled_from([*"0159/-+,;: LB\n\u0663.", "torso", "total", "left arm", "pv", "AP"]), max_size=8
    ),
)
def test_any_text_is_answered_or_refused_by_name(field, pieces):
    try:
        answer = gambeson.hit("sla", **{"weapon": "10mm", "armour": 5, "hits": 10, field: "".join(pieces)})
    except gambeson.InputError as fault:
        assert fault.field == field
    else:
        assert answer.result.damage >= 0
