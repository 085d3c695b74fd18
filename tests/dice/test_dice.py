import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gambeson
from gambeson.dice.enumerator import outcomes
from gambeson.dice.notation import read_roll
from gambeson.dice.notes import NO_SKIPS
from gambeson.dice.roller import Roller
from gambeson.dice.rolls import FUMBLE, Reaches, Successes
from gambeson.dice.sampler import PinnedSampler
from gambeson.dice.sums import plain_dice
from gambeson.dice.typed import Typed


@pytest.mark.parametrize(
    ("tn", "chance"),
    [(2, 5 / 6), (4, 1 / 2), (6, 1 / 6), (7, 1 / 6), (8, 5 / 36), (12, 1 / 36), (14, 5 / 216)],
)
def test_one_die_under_the_rule_of_six(tn, chance):
    assert dict(Successes(1, tn).distribution().chances)[1] == pytest.approx(chance)


def test_a_fumble_is_all_ones():
    assert dict(Successes(3, 4, True).distribution().chances)[FUMBLE] == pytest.approx(1 / 216)


@given(st.lists(st.tuples(st.sampled_from([-1, 1, 2]), st.integers(1, 6)), min_size=1, max_size=3))
def test_totals_equal_counting_every_throw(terms):
    dice = [
        [face * (1 if count > 0 else -1) for face in range(1, sides + 1)]
        for count, sides in terms
        for _ in range(abs(count))
    ]
    counted = Counter(map(sum, product(*dice)))
    expected = {total: ways / counted.total() for total, ways in counted.items()}
    assert dict(plain_dice(tuple(terms)).distribution().chances) == pytest.approx(expected)


def test_an_endless_chain_is_cut_below_the_stated_limit():
    def sixes(dice):
        count = 0
        while dice.reaches("again", 1, 6, 6):
            count += 1
        return count

    found = outcomes(sixes, (), NO_SKIPS)
    assert dict(found.chances)[2] == pytest.approx(5 / 216)
    assert 0 < found.omitted < 1e-12


def test_typed_faces_follow_the_rule_of_six():
    assert Roller(0, Typed(None, {"attack": "6+3,6+1,5,1"})).successes("attack", 4, 8) == 1


@pytest.mark.parametrize(
    ("rolls", "faces", "cause"),
    [
        ({"attack": 5}, None, "0 to 4"),
        ({"attack": "two"}, None, "whole number"),
        (None, {"attack": "6,5,2,1"}, "rolled again"),
        (None, {"attack": "5,2,1"}, "takes 4 dice"),
        (None, {"attack": "7,5,2,1"}, "1 to 6"),
        ({"attack": 1}, {"attack": "5,2,1,1"}, "twice"),
    ],
)
def test_dice_that_cannot_have_been_rolled_are_refused(rolls, faces, cause):
    with pytest.raises(gambeson.InputError, match=cause):
        Roller(0, Typed(rolls, faces)).successes("attack", 4, 8)


def test_a_seed_repeats_and_leaves_the_global_generator_alone():
    before = random.getstate()
    first, second = (gambeson.hit("d20", "4d10", seed=9) for _ in range(2))
    assert first == second
    assert gambeson.hit("d20", "4d10").seed != 9
    assert random.getstate() == before


def test_a_roll_that_is_never_used_is_reported():
    answer = gambeson.hit("d20", "2d6", rolls={"confirm": 12})
    assert any("roll.confirm was never used" in warning for warning in answer.warnings)


def test_a_die_that_just_reaches_the_target_number_succeeds():
    assert Roller(0, Typed(None, {"attack": "4,3"})).successes("attack", 2, 4) == 1
    assert Roller(0, Typed(None, {"attack": "6,6+1,5"})).successes("attack", 3, 7) == 2
    assert Roller(0, Typed(None, {"attack": "6+2,6+1"})).successes("attack", 2, 8) == 1


@pytest.mark.parametrize(
    ("tn", "expected"),
    [(4, {FUMBLE: 1, 0: 8, 1: 18, 2: 9}), (1, {FUMBLE: 1, 2: 35})],
)
def test_a_fumble_is_taken_out_of_the_other_results(tn, expected):
    chances = Successes(2, tn, True).distribution().chances
    assert [value for value, _ in chances] == list(expected)
    assert [36 * chance for _, chance in chances] == pytest.approx(list(expected.values()))


def test_a_check_that_cannot_fail_has_one_result():
    assert Reaches(plain_dice(((1, 6),)), (1, 0, 7)).distribution().chances == ((2, 1),)


def _die(sides, dice):
    return dice.roll("die", f"1d{sides}!")


def _die_of_a_random_size(dice):
    return dice.then(_die, dice.roll("size", "1d2*2"))


def test_stages_are_weighed_by_the_chance_of_reaching_them():
    found = outcomes(_die_of_a_random_size, (), NO_SKIPS)
    assert [dict(found.chances)[total] for total in (1, 2, 3)] == pytest.approx([3 / 8, 1 / 8, 1 / 4])
    cuts = [outcomes(_die, (sides,), NO_SKIPS).omitted for sides in (2, 4)]
    assert 0 < found.omitted == pytest.approx(sum(cuts) / 2, abs=0)


def test_a_simulation_uses_each_typed_roll_once_and_its_result():
    dice = PinnedSampler(1, NO_SKIPS, Typed({"it": [5, 2]}, None))
    assert [dice.roll("it", "1d6+100") for _ in range(2)] == [105, 102]
    assert {dice.roll("it", "1d6+100") for _ in range(200)} == set(range(101, 107))


def test_a_called_roll_takes_one_number():
    dice = Roller(0, Typed({"attack": [3, 4]}, None))
    assert dice.called("attack") == 3
    with pytest.raises(gambeson.InputError, match="takes 1, but 2"):
        dice.finish()


def test_a_large_modifier_does_not_count_against_the_limit_on_values():
    assert gambeson.chances("(30d100+900000)*1 + (30d100+900000)*1").mean == pytest.approx(1_803_030)


@pytest.mark.parametrize(
    "flip",
    [
        lambda dice: dice.roll("coin", "1d2-1"),
        lambda dice: dice.check("coin", "1d2", 2),
        lambda dice: dice.total("coin", 1, 2) - 1,
        lambda dice: dice.reaches("coin", 1, 2, 2),
        lambda dice: dice.successes("coin", 1, 4),
        lambda dice: dice.run(lambda inner: inner.roll("coin", "1d2-1")),
    ],
)
def test_every_way_to_ask_is_replayed_in_order(flip):
    found = outcomes(lambda dice: 4 * flip(dice) + 2 * flip(dice) + flip(dice), (), NO_SKIPS)
    assert dict(found.chances) == pytest.approx(dict.fromkeys(range(8), 1 / 8))


@pytest.mark.parametrize("tn", [2, 6, 7, 9])
def test_thrown_pools_come_up_as_often_as_their_odds_say(tn):
    dice, throws = Roller(tn), 4000
    seen = Counter(dice.successes("attack", 2, tn, True) for _ in range(throws))
    for result, chance in Successes(2, tn, True).distribution().chances:
        assert abs(seen[result] - throws * chance) <= 5 * (throws * chance) ** 0.5


def test_typed_dice_are_shown_on_the_next_note():
    dice = Roller(0, Typed({"a": "fumble", "b": -1}, {"c": "1,1", "d": "1,2"}))
    assert [dice.successes(name, 2, 4, True) for name in "acd"] == [FUMBLE, FUMBLE, 0]
    dice.roll("b", "2dF")
    dice.note(gambeson.Rule("Any"), "done")
    assert dice.steps[0].text == "done (typed fumble; typed 1 1; typed 1 2; typed -1)"


def test_more_dice_join_only_a_first_term_that_is_added_up():
    more = [read_roll("it", text).with_more_dice(2) for text in ("1d6!+1d4+1", "-1d6", "3", "2d6kh1")]
    assert [roll and str(roll) for roll in more] == ["3d6!+1d4+1", None, None, None]


def test_the_largest_pool_and_a_large_group_can_be_kept_from():
    assert gambeson.chances("1000d2kh2").mean == pytest.approx(4)
    # Twelve different rolls, of which the best two are always the last two.
    rolls = ",".join(f"d2+{2 * step}" for step in range(12))
    assert gambeson.chances(f"{{{rolls}}}kh2").mean == pytest.approx(45)
