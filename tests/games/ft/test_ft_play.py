"""Attack after attack: spent and recharging weapons, repairs, and what must always hold."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gambeson
from gambeson import InputError, LimitError
from gambeson.dice.roller import Roller
from gambeson.games.ft import GAME
from gambeson.inputs.question import read_question
from gambeson.questions.opening import open_rule_set
from gambeson.solve.kinds import resolve

NAMES = list(GAME.stock.entries["weapon"])


def mean(weapon=None, **fields):
    return gambeson.odds("ft", weapon, **{"range": 6, **fields}).measures["damage"].mean


def test_a_one_shot_weapon_fires_once():
    first = gambeson.hit("ft", "2x mkp, beam-1", range=6, seed=1)
    assert first.attacker.spent == "2x mkp"
    assert mean(attacker=first) == pytest.approx(4 / 5)
    assert gambeson.odds("ft", "mkp", range=6, hull=4, attacks=3).down_by == pytest.approx(
        {1: 0.5, 2: 0.5, 3: 0.5}
    )


def test_a_plasma_bolt_fires_every_other_turn():
    down_by = gambeson.odds("ft", "plasma-bolt-1", range=6, integral=3, hull=1, attacks=5).down_by
    assert list(down_by.values()) == pytest.approx([1 / 2, 1 / 2, 3 / 4, 3 / 4, 7 / 8])


def test_a_bolt_does_not_recharge_within_a_turn():
    down_by = gambeson.odds("ft", "pbl-1", range=6, integral=3, hull=1, attacks=5, per_turn=2).down_by
    assert list(down_by.values()) == pytest.approx([1 / 2] * 4 + [3 / 4])


def test_launchers_share_a_magazine_until_it_is_dry():
    hit = gambeson.hit("ft", "2x salvo", range=6, salvoes=3, seed=1)
    assert mean(attacker=hit) == pytest.approx(49 / 4)
    hit = gambeson.hit("ft", attacker=hit, seed=2)
    assert hit.attacker.spent == "3x salvo-launcher"
    assert mean(attacker=hit) == 0


def test_only_the_weapons_that_bear_fire():
    battery = "beam-1@FP-FS, 2x beam-1@A, beam-1"
    assert [mean(battery, arc=arc) for arc in ("F", "A", "AS")] == pytest.approx([1.6, 2.4, 0.8])
    odds = gambeson.odds("ft", battery, range=6)
    assert odds.measures["damage"].mean == pytest.approx(3.2)
    assert odds.assumed[0].startswith("Arcs")


def test_a_captain_can_hold_fire():
    hit = gambeson.hit("ft", "3x mkp, 2x beam-1, scattergun", range=6, only="1x mkp, beam-1", seed=1)
    assert hit.attacker.spent == "mkp"
    assert {name for name in hit.rolls if "." not in name} == {"mkp", "beam-1#1", "beam-1#2"}


@pytest.mark.parametrize(
    "text", ["2x beam-3", "2 X Beam 3", "2\u00d7beam\u20133", "beam-3 x2", "B3; a-battery,", "2 b3"]
)
def test_a_list_as_people_type_it(text):
    assert mean(text) == pytest.approx(6 * 4 / 5)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"weapon": "beem-3"}, "weapon: .*beam-3"),
        ({"weapon": None}, "weapon: is needed"),
        ({"weapon": " , "}, "weapon: is needed"),
        ({"weapon": "0x beam-1"}, "count of 1 or more"),
        ({"weapon": "-2x beam-1"}, "weapon"),
        ({"weapon": "beam-1@up"}, "not a fire arc"),
        ({"weapon": "beam-1@"}, "not a fire arc"),
        ({"range": None}, "range: is needed"),
        ({"range": -1}, "range: .*too low"),
        ({"range": "nan"}, "range"),
        ({"integral": 4}, "integral: .*most is 3"),
        ({"screens": 4}, "screens: .*most is 3"),
        ({"armour": "6/"}, "armour: .*6/3"),
        ({"armour": "\u0663"}, "armour"),
        ({"armour": "6/3", "armour_damage": "7/0"}, "does not fit armour 6/3"),
        ({"armour_damage": "1"}, "does not fit"),
        ({"hull": 10, "hull_damage": 11}, "hull_damage"),
        ({"integral_lost": 1}, "integral_lost"),
        ({"rows": 3}, "rows: needs a hull"),
        ({"lost": "beam-1"}, "lost: .*not one of this ship's"),
        ({"attacker_lost": "2x beam-1"}, "more of beam-1"),
        ({"spent": "beam-1"}, "never runs out"),
        ({"recharging": "beam-1"}, "fires every turn"),
        ({"weapon": "pbl-1", "recharging": "pbl-1:9"}, "waits 1 to 2"),
        ({"weapon": "pbl-1", "recharging": "pbl-1:1, pbl-1:2"}, "more of"),
        ({"only": "mkp"}, "only: "),
        ({"burst": 2}, "burst: "),
        ({"shot_down": 1}, "shot_down: "),
        ({"salvoes": 2}, "salvoes: "),
        ({"pulsers": "long"}, "pulsers: "),
        ({"ship": "nowhere.json"}, "cannot read"),
        ({"ship": {"hull": 0}}, "ship: hull"),
        ({"faces": {"beam-1": "7"}}, "cannot show 7"),
    ],
)
def test_bad_input_names_its_field(fields, fault):
    with pytest.raises(InputError, match=fault):
        gambeson.hit("ft", **{"weapon": "beam-1", "range": 6, **fields})


@pytest.mark.parametrize("weapon", ["999999999x beam-1", "200x beam-6"])
def test_a_volley_past_the_limit_is_refused(weapon):
    with pytest.raises(LimitError, match="1000"):
        mean(weapon)


PIECES = [
    *NAMES[::6],
    "2",
    "0",
    "x",
    " ",
    ",",
    ";",
    "@",
    "F",
    "-",
    "AP",
    ":",
    "#",
    "\u00b2",
    "\u00d7",
    "\n",
    "{}",
    "/",
]


@given(
    st.sampled_from(["weapon", "only", "spent", "recharging", "attacker_lost", "systems", "lost", "armour"]),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=7).map("".join),
)
def test_any_list_works_or_is_refused(name, text):
    battery = "2x beam-1@F, mkp, plasma-bolt-1, salvo"
    try:
        hit = gambeson.hit(
            "ft", **{"weapon": battery, "systems": battery, "range": 6, "hull": 9, "seed": 1, name: text}
        )
    except InputError as fault:
        assert fault.field
        assert "\n" not in str(fault)
    else:
        assert hit.result.damage >= 0


questions = st.fixed_dictionaries(
    {
        "weapon": st.lists(st.sampled_from(NAMES), min_size=1, max_size=3).map(", ".join),
        "range": st.integers(0, 30),
        "integral": st.integers(0, 3),
        "screens": st.integers(0, 3),
        "armour": st.sampled_from([None, "3", "2/0/2"]),
        "hull": st.integers(1, 14),
        "systems": st.just("2x beam-2@FP-FS, beam-2, mkp"),
    }
)


@given(questions)
def test_chances_add_up_and_a_wreck_stays_one(fields):
    odds = gambeson.odds("ft", attacks=3, **fields)
    assert odds.omitted <= 1e-12
    for spread in odds.measures.values():
        assert sum(spread.distribution.values()) == pytest.approx(1, abs=1e-12)
        assert min(spread.distribution) >= 0
    assert odds.down_by[1] <= odds.down_by[2] + 1e-12 <= odds.down_by[3] + 2e-12
    assert odds.down_by[1] == pytest.approx(odds.measures["thresholds"].distribution.get(4, 0))


@given(questions, st.integers(0, 1000))
def test_a_hit_fed_back_through_json_carries_on_where_it_stopped(fields, seed):
    rule_set, hit = open_rule_set("ft"), gambeson.hit("ft", seed=seed, **fields)
    question = read_question(rule_set, {name: value for name, value in fields.items() if value is not None})
    attacker, ship = question.attack.start, question.target.start
    for turn in range(3):
        dice = Roller(seed + turn)
        before = ship.boxes
        _, attacker, ship = resolve(
            GAME, GAME.plan(attacker, ship, rule_set.rules, dice), attacker, ship, dice
        )
        assert ship.boxes.hull_damage >= before.hull_damage
        assert all(0 <= now <= was for now, was in zip(ship.boxes.armour, before.armour, strict=True))
        saved = json.loads(hit.to_json())
        again = read_question(
            rule_set, {k: v for k, v in (saved["attacker"] | saved["target"]).items() if v is not None}
        )
        assert (again.attack.start, again.target.start) == (attacker, ship)
        hit = gambeson.hit("ft", attacker=saved, target=saved, seed=seed + turn + 1)


def test_a_hit_replays_from_its_own_rolls():
    fields = {"range": 6, "integral": 2, "screens": 1, "hull": 20, "systems": "2x beam-2"}
    first = gambeson.hit("ft", "3x beam-3, k4, salvo, hb2", seed=5, **fields)
    again = gambeson.hit("ft", "3x beam-3, k4, salvo, hb2", rolls=first.rolls, seed=6, **fields)
    assert (again.result, again.target) == (first.result, first.target)


def test_rolled_hits_agree_with_the_odds():
    fields = {
        "weapon": "beam-2, k3, graser-1",
        "range": 9,
        "integral": 1,
        "screens": 1,
        "armour": "2/1",
        "hull": 8,
    }
    odds, runs = gambeson.odds("ft", **fields), 2500
    targets = [gambeson.hit("ft", seed=seed, **fields).target for seed in range(runs)]
    for name in ("hull_damage", "integral_lost", "screens_lost"):
        seen = Counter(target[name] for target in targets)
        for value, chance in odds.measures[name].distribution.items():
            assert seen[value] / runs == pytest.approx(chance, abs=4 * (chance * (1 - chance) / runs) ** 0.5)


def test_volleys_needed_against_one_box_and_never():
    table = gambeson.compare(
        "ft", "k1", range=30, hull=1, vary={"integral": [0, 1, 2]}, measure="attacks_needed"
    )
    assert [cell.value for cell in table.cells] == [pytest.approx(6), pytest.approx(36), None]


def test_in_a_duel_a_knocked_out_gun_is_silent():
    # Each turn, a's die does 1 damage one time in six. b's first row is one box, and its check takes b's gun on a 6.
    a = {"weapon": "beam-1", "hull": 1}
    b = {"weapon": "beam-1", "hull": 4, "integral": 3}
    duel = gambeson.duel("ft", a, b, range=6, first="a", turns=1, rules={"rerolls": "off"})
    assert duel.method == "exact"
    assert duel.loss == pytest.approx((1 - 1 / 36) / 2)
