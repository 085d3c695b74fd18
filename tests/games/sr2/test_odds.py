"""Exact odds against an independent model, against known fractions, and against seeded rolls."""

from collections import Counter
from random import Random

import pytest

from gambeson import hit, odds
from tests.oracles import sr2 as oracle

ROUNDS = [
    *("regular", "explosive", "ex-explosive", "cannon", "flechette", "gel", "apds", "apdu", "squash-head"),
    *("wadcutter", "talon", "hollow-point", "mercury", "timed-explosive", "timed-explosive-long"),
    *("double-dense", "toxic"),
]


def random_question(seed):
    random = Random(seed)
    kind = random.choice(["person", "person", "vehicle"])
    ballistic = random.randint(0, 8)
    armour = random.choice(["soft", "soft", "hardened", "gel"]) if kind == "person" else "soft"
    return oracle.Question(
        power=random.randint(4, 18),
        level=random.randint(1, 4),
        skill=random.randint(1, 8),
        body=random.randint(1, 7),
        ballistic=ballistic,
        impact=ballistic if kind == "vehicle" else random.randint(0, 6),
        ammo=ROUNDS[seed % len(ROUNDS)],
        tn=random.randint(2, 7),
        rounds=random.choice([1, 1, 1, 2, 3, 6]),
        dodge=random.choice([0, 0, 2]),
        kind=kind,
        hardened=armour == "hardened",
        gel_packs=armour == "gel",
        wear=random.choice(["both", "both", "barrier", "ammunition", "fields-of-fire", "none"]),
        share=random.choice(["split", "both", "used"]),
    )


def assert_same(spread, die):
    expected = {int(outcome): float(die.probability(outcome)) for outcome in die.outcomes()}
    for value in expected.keys() | spread.distribution.keys():
        assert spread.distribution.get(value, 0) == pytest.approx(expected.get(value, 0), abs=1e-9)


@pytest.mark.parametrize("seed", range(204))
def test_one_attack_matches_icepool(seed):
    question = random_question(seed)
    measures = odds("sr2", **oracle.fields(question)).measures
    assert_same(measures["damage"], oracle.damage(question))
    assert_same(measures["total_damage"], oracle.damage(question, with_burns=True))
    assert_same(measures["knockdown"], oracle.knockdown(question))


@pytest.mark.parametrize("seed", range(1000, 1102))
def test_four_attacks_match_icepool(seed):
    question = random_question(seed)
    answer = odds("sr2", **oracle.fields(question), attacks=4)
    assert answer.method == "exact"
    assert list(answer.down_by.values()) == pytest.approx(oracle.down_by(question, 4), abs=1e-9)


@pytest.mark.parametrize(
    ("fields", "none_l_m_s_d"),
    [
        (
            {"weapon": "9M", "armour": "5/3", "skill": 5, "pool": 5, "body": 5},
            [1 / 1024 + 5 / 16384, 135 / 8192, 9367 / 32768, 6435 / 16384, 9949 / 32768],
        ),
        (
            {"weapon": "9M", "armour": "5/3", "skill": 6, "body": 4, "dodge": 3},
            [1 / 64 + 39 / 512 + 83 / 8192, 793 / 4096, 2339 / 4096, 1001 / 8192, 23 / 2048],
        ),
        (
            {"weapon": "18D", "ammo": "cannon", "kind": "vehicle", "armour": 6, "body": 3, "skill": 6},
            [1 / 64, 13 / 243, 935 / 2916, 4205 / 7776, 3241 / 46656],
        ),
    ],
)
def test_known_fractions(fields, none_l_m_s_d):
    expected = dict(zip([0, 1, 3, 6, 10], none_l_m_s_d, strict=True))
    assert odds("sr2", **fields).measures["damage"].distribution == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("tn", "chance"),
    list(
        enumerate(
            [
                5 / 6,
                2 / 3,
                1 / 2,
                1 / 3,
                1 / 6,
                1 / 6,
                5 / 36,
                1 / 9,
                1 / 12,
                1 / 18,
                1 / 36,
                1 / 36,
                5 / 216,
            ],
            2,
        )
    ),
)
def test_rule_of_six(tn, chance):
    answer = odds("sr2", "9D", skill=1, tn=tn, body=1)
    assert answer.measures["damage"].at_least(1) == pytest.approx(chance)


def test_a_typed_attack_roll_pins_the_odds():
    # Five successes stage 9M up twice unless Body 2 rolls both of its own.
    answer = odds("sr2", "9M", armour="5/3", body=2, rolls={"attack": 5})
    assert answer.measures["damage"].distribution == pytest.approx({6: 1 / 4, 10: 3 / 4})


@pytest.mark.parametrize(
    "fields",
    [
        {"weapon": "7M", "ammo": "apdu", "armour": "5/3", "dodge": 2},
        {"weapon": "9M", "ammo": "timed-0.2", "armour": "4/3", "tn": 5},
        {"weapon": "8M", "ammo": "sharp-melee", "armour": "5/3", "parry": 3, "strength": 6},
    ],
)
def test_seeded_hits_agree_with_the_odds(fields):
    runs, fields = 1200, fields | {"skill": 5, "body": 4}
    results = [hit("sr2", **fields, seed=seed).result for seed in range(runs)]
    measures = odds("sr2", **fields).measures
    seen = Counter(result.damage for result in results)
    assert seen.keys() <= measures["damage"].distribution.keys()
    for boxes, chance in measures["damage"].distribution.items():
        assert seen[boxes] / runs == pytest.approx(chance, abs=0.05)
    prone = sum(result.knockdown == "prone" for result in results)
    assert prone / runs == pytest.approx(measures["knockdown"].mean, abs=0.05)


def test_an_empty_gun_stops_the_series():
    down_by = odds("sr2", "9M", skill=4, body=4, armour="5/3", loaded=2, attacks=5).down_by
    assert down_by[1] < down_by[2] == pytest.approx(down_by[5])


def test_a_pool_runs_out_within_a_turn_and_refills_after_it():
    fields = {"weapon": "6M", "skill": 4, "body": 3, "dodge": 4, "recoil_comp": 1, "attacks": 3}
    endless = odds("sr2", **fields).down_by[3]
    assert odds("sr2", **fields, combat_pool=4).down_by[3] == pytest.approx(endless)
    assert odds("sr2", **fields, combat_pool=4, per_turn=3).down_by[3] > endless + 0.01


def test_a_wall_falls_a_point_for_each_hit():
    # Power 9 reaches half of 8 x 2 and never beats it until the rating is 4; then 3 go at once.
    down_by = odds("sr2", "9M", kind="barrier", armour=8, skill=1, attacks=7).down_by
    assert [down_by[made] for made in (5, 6, 7)] == pytest.approx([0, 1 / 64, 8 / 128])
