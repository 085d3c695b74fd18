"""What holds for every question, and what bad input gets."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gambeson import GambesonError, InputError, LimitError, compare, hit, odds
from gambeson.dice.roller import Roller
from gambeson.games.sr2 import GAME
from gambeson.inputs.question import read_question
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import specs
from gambeson.model.shortcuts import NO_SHORTCUTS
from gambeson.questions.opening import open_rule_set
from gambeson.solve.kinds import resolve

BULLETS = [item.name for item in GAME.stock.items("ammo") if item.compared]
SWITCHES = st.fixed_dictionaries(
    {},
    optional={
        name: st.sampled_from(spec.choices) if spec.choices else st.booleans()
        for name, spec in specs(GAME.switches).items()
    },
)
SHOTS = st.fixed_dictionaries(
    {
        "weapon": st.sampled_from(["4L", "7M", "9M", "10D(f)", "14S", "18D", "8M stun"]),
        "ammo": st.sampled_from([*BULLETS, "cannon", "needle", "glaser"]),
        "skill": st.integers(2, 7),
    },
    optional={
        "rounds": st.integers(1, 6),
        "through": st.sampled_from(["glass", "3", "concrete"]),
        "clip": st.integers(1, 9),
        "pool": st.integers(0, 2),
        "attacker_combat_pool": st.integers(0, 3),
        "attacker_body": st.integers(1, 5),
        "handload": st.integers(1, 8),
    },
)
OTHER_ATTACKS = st.fixed_dictionaries(
    {"skill": st.integers(2, 4), "strength": st.integers(2, 9), "attacker_body": st.integers(1, 4)},
    optional={"attacker_armour": st.sampled_from(["vest", "light-military"]), "attacker_plate": st.just(2)},
).flatmap(
    lambda body: st.sampled_from(
        [
            {"weapon": "pole arm"},
            {"weapon": "stun baton", "friends": -1},
            {"weapon": "defensive grenade", "blast_distance": 2, "through": "wood"},
            {"weapon": "shuriken", "range": 4},
            {"weapon": "powerball", "force": 4, "magic": 3, "attacker_willpower": 2},
            {"weapon": "flamethrower", "force": 5, "attacker_willpower": 2},
            {"weapon": "walther palm pistol"},
        ]
    ).map(body.__or__)
)
ATTACKS = st.one_of(SHOTS, OTHER_ATTACKS)
TARGETS = st.one_of(
    st.fixed_dictionaries(
        {
            "armour": st.sampled_from(["0", "2/1", "jacket + helmet", "light-military"]),
            "body": st.integers(2, 7),
        },
        optional={
            "gel_packs": st.booleans(),
            "dodge": st.just(2),
            "combat_pool": st.just(3),
            "plate": st.just(3),
            "parry": st.just(3),
            "parry_strength": st.just(8),
        },
    ),
    st.fixed_dictionaries(
        {
            "kind": st.sampled_from(["vehicle", "critter"]),
            "armour": st.integers(0, 8),
            "body": st.integers(1, 6),
        },
        optional={"hardened": st.just(True)},
    ),
    st.fixed_dictionaries({"kind": st.just("barrier"), "armour": st.sampled_from(["4 door", "glass", "12"])}),
)


@given(ATTACKS, TARGETS, SWITCHES)
def test_chances_sum_to_one_and_the_fallen_stay_down(attack, target, rules):
    answer = odds("sr2", **attack, **target, rules=rules, attacks=3)
    for spread in answer.measures.values():
        assert sum(spread.distribution.values()) == pytest.approx(1)
        assert min(spread.distribution) >= 0
    assert answer.down_by[1] <= answer.down_by[2] + 1e-12 <= answer.down_by[3] + 2e-12


@given(ATTACKS, TARGETS, SWITCHES)
def test_a_sweep_agrees_with_the_odds_on_every_measure(attack, target, rules):
    for name, spread in odds("sr2", **attack, **target, rules=rules).measures.items():
        cells = compare("sr2", **attack, **target, rules=rules, vary={"aim": [0, 1]}, measure=name).cells
        assert cells[0].value == pytest.approx(spread.mean)


@settings(max_examples=150)
@given(ATTACKS, TARGETS, SWITCHES, st.integers(0, 1000))
def test_a_hit_fed_back_through_json_carries_on_where_it_stopped(attack, target, rules, seed):
    rule_set = open_rule_set("sr2", rules)
    question = read_question(rule_set, attack | target)
    shooter, struck = question.attack.start, question.target.start
    for turn in range(3):
        before, dice = struck, Roller(seed + turn)
        _, shooter, struck = resolve(
            GAME, GAME.plan(shooter, struck, rule_set.rules, dice), shooter, struck, dice
        )
        answer = json.loads(
            hit("sr2", attacker=attack, target=target, rules=rules, seed=seed + turn).to_json()
        )
        attack, target = answer["attacker"], answer["target"]
        assert [step["text"] for step in answer["steps"]] == [step.text for step in dice.steps]
        assert read_question(rule_set, attack | target).target.start[1:] == struck[1:]
        assert struck.physical >= before.physical
        assert struck.stun >= before.stun
        assert 0 <= struck.armour.ballistic <= before.armour.ballistic
        assert 0 <= struck.armour.impact <= before.armour.impact


SCRAPS = st.lists(
    st.sampled_from(
        [
            *"0159/+ -,.Mdf²٣",
            "(f)",
            "stun",
            "jacket",
            "door",
            "clear",
            "apds",
            "burning",
            "mercury",
            "h",
            "(STR",
            "(F)",
            ")",
        ]
    ),
    max_size=5,
).map("".join)


@settings(max_examples=300)
@given(
    st.sampled_from(
        ["weapon", "ammo", "armour", "armour_full", "through", "plate", "effects", "parry_weapon", "vehicle"]
    ),
    SCRAPS,
    TARGETS,
)
def test_any_text_works_or_is_refused_in_a_line(name, text, target):
    try:
        assert hit("sr2", **{"weapon": "9M", "skill": 3} | target | {name: text}).result.outcome
    except GambesonError as refusal:
        assert refusal.field
        assert "\n" not in str(refusal)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"weapon": "9X"}, "weapon"),
        ({"weapon": "0M"}, "weapon"),
        ({"ammo": "adps"}, "ammo"),
        ({"ammo": "apds+gel"}, "ammo"),
        ({"armour": "5/3/1"}, "armour"),
        ({"armour": "-1"}, "armour"),
        ({"kind": "vehicle", "armour": "5/3", "body": 3}, "armour"),
        ({"kind": "vehicle", "armour": 6}, "body"),
        ({"kind": "vehicle", "armour": 6, "body": 3, "gel_packs": True}, "gel_packs"),
        ({"kind": "vehicle", "armour": 6, "body": 3, "called": "bare"}, "called"),
        ({"kind": "barrier"}, "armour"),
        ({"kind": "barrier", "armour": 6, "body": 3}, "body"),
        ({"through": "5/3"}, "through"),
        ({"skill": 3, "pool": 4}, "pool"),
        ({"range": 10}, "range"),
        ({"scope": 2}, "scope"),
        ({"choke": 3, "range": 5, "gun": "smg"}, "choke"),
        ({"weapon": "manhunter", "rounds": 3}, "rounds"),
        ({"weapon": "manhunter", "gun": "smg"}, "gun"),
        ({"weapon": "anti-vehicle-rocket", "range": 19}, "range"),
        ({"rounds": 6, "called": "vitals"}, "called"),
        ({"ammo": "blunt-melee", "rounds": 3}, "rounds"),
        ({"blast_distance": 2}, "blast_distance"),
        ({"weapon": "katana"}, "strength"),
        ({"body": 3, "dermal": 3}, "dermal"),
        ({"clip": 6, "loaded": 7}, "loaded"),
        ({"effects": "on fire"}, "effects"),
        ({"hole": 1}, "hole"),
    ],
)
def test_bad_input_names_its_field(fields, field):
    with pytest.raises(InputError) as refusal:
        hit("sr2", **{"weapon": "9M"} | fields)
    assert refusal.value.field == field


@pytest.mark.parametrize("fields", [{"weapon": "999M"}, {"armour": "999/1"}, {"skill": 999}, {"rounds": 11}])
def test_limits(fields):
    with pytest.raises(LimitError):
        hit("sr2", **{"weapon": "9M"} | fields)


@pytest.mark.parametrize(("fields", "field"), [({"body": 4}, "skill"), ({"skill": 4}, "body")])
def test_odds_invent_no_dice(fields, field):
    with pytest.raises(InputError) as refusal:
        odds("sr2", "9M", **fields)
    assert refusal.value.field == field
    assert hit("sr2", "9M", **fields, seed=3).warnings[0].startswith(field)


def test_new_armour_replaces_worn_armour():
    worn = hit("sr2", "panther", armour="light-military")
    assert hit("sr2", "9M", target=worn).result.outcome == "bounced"
    assert hit("sr2", "9M", target=worn, armour="jacket").result.resists == "4M"


@given(OTHER_ATTACKS, TARGETS)
def test_no_shortcut_changes_melee_a_spell_or_a_grenade(attack, target):
    usual = open_rule_set("sr2")
    plain = RuleSet(replace(usual.base, shortcuts=NO_SHORTCUTS), usual.rules, usual.gear)
    slow, quick = (odds(rule_set, **attack, **target, attacks=3) for rule_set in (plain, usual))
    assert quick.down_by == pytest.approx(slow.down_by)
    for name, spread in slow.measures.items():
        assert quick.measures[name].distribution == pytest.approx(spread.distribution)
