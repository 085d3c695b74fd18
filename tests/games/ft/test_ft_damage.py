"""Armour boxes, hull rows and threshold checks."""

from math import comb

import pytest

import gambeson


def struck(weapon, **fields):
    return gambeson.hit("ft", weapon, range=6, seed=1, **fields).target


def missile(total, **fields):
    """One hit of a chosen size."""
    rolls = {"heavy-missile": total, **fields.pop("rolls", {})}
    return gambeson.hit("ft", "heavy-missile", range=6, rolls=rolls, seed=1, **fields)


@pytest.mark.parametrize(
    ("weapon", "faces", "screens", "armour", "crossed", "hull_damage"),
    [
        ("beam-3", "1,5,6+4", 0, "9", "3", 1),
        ("beam-6", "2,3,3,4,6+4,6+6+3", 2, "9", "2", 3),
        ("beam-3", "4,5,6+6+6+4", 1, "9/9", "3/2", 3),
        ("beam-1", "6+4", 0, "2/2", "2/1", 0),
    ],
)
def test_rerolls_skip_screens_and_go_deeper(weapon, faces, screens, armour, crossed, hull_damage):
    target = struck(weapon, faces={weapon: faces}, screens=screens, armour=armour)
    assert (target.armour_damage, target.hull_damage) == (crossed, hull_damage)


def test_rerolls_may_go_straight_to_the_hull():
    target = struck("beam-1", faces={"beam-1": "6+4"}, armour="9/9", rules={"reroll_layer": "hull"})
    assert (target.armour_damage, target.hull_damage) == ("2/0", 1)


def test_a_piercing_hit_leaves_one_point_in_each_layer():
    target = struck("k-gun-5", rolls={"k-gun-5": 2, "k-gun-5.double": 1}, armour="9/9")
    assert (target.armour_damage, target.hull_damage) == ("1/1", 8)


def test_half_of_a_missile_goes_one_layer_in():
    assert missile(7, armour="9/9").target.armour_damage == "4/3"


def test_a_salvo_against_four_boxes():
    target = struck("salvo", rolls={"salvo-launcher": 4, "salvo-launcher.damage": [3, 1, 3, 6]}, armour="4")
    assert (target.armour_damage, target.hull_damage) == ("4", 9)


def test_integral_armor_comes_before_the_boxes():
    target = missile(7, integral=3, armour="9").target
    assert (target.armour_damage, target.hull_damage) == ("2", 2)
    assert not missile(3, integral=3, armour="9").target.get("armour_damage")


def test_two_rows_at_once_are_one_check_at_a_worse_number():
    first = missile(7, hull=12, screens=2, rolls={"screen": [3, 4]})
    assert first.target.screens_lost == 1
    assert missile(3, target=first, rolls={"screen": 3}).target.screens_lost == 1
    assert missile(3, target=first, rolls={"screen": 4}).target.screens_lost == 2


def test_integral_armor_rolls_once_and_drops_one_class_after_the_attack():
    hit = gambeson.hit(
        "ft", "2x mtm", range=6, integral=3, hull=16,
        rolls={"more-thrust-missile#1": 10, "more-thrust-missile#2": 10, "integral": 2},
    )  # fmt: skip
    assert (hit.result.damage, hit.target.integral_lost) == (14, 1)


def test_a_later_attack_meets_the_lower_class():
    assert missile(10, integral=3, integral_lost=1).result.damage == 8


def test_as_a_core_system_it_survives_the_first_row():
    fields = {"integral": 1, "hull": 12, "rolls": {"integral": 6}}
    assert missile(4, **fields).target.integral_lost == 1
    assert missile(4, rules={"integral_check": "core"}, **fields).target.integral_lost == 0


def test_class_3_over_three_separate_checks():
    chances = {0: 1.0}
    for row in range(3):
        after = dict.fromkeys(range(4), 0.0)
        for lost, chance in chances.items():
            if chance:
                state = {"integral": 3, "integral_lost": lost, "hull": 40, "hull_damage": 10 * row}
                odds = gambeson.odds("ft", "heavy-missile", range=6, rolls={"heavy-missile": 14}, **state)
                for more, p in odds.measures["integral_lost"].distribution.items():
                    after[lost + more] += chance * p
        chances = after
    assert list(chances.values()) == pytest.approx([5 / 18, 17 / 36, 2 / 9, 1 / 36])


@pytest.mark.parametrize(("hull", "rows", "sizes"), [(15, 4, "4/4/4/3"), (2, 4, "1/1/0/0"), (13, 3, "5/4/4")])
def test_spare_boxes_go_to_the_upper_rows(hull, rows, sizes):
    assert gambeson.workshop("ft", "sheet", hull=hull, rows=rows).result.hull_rows == sizes


def test_the_last_box_destroys_the_ship_with_no_check():
    hit = missile(18, hull=12, integral=1, systems="beam-2")
    assert (hit.down, hit.result.damage, hit.target.hull_damage) == (True, 17, 12)
    assert list(hit.rolls) == ["heavy-missile"]


def test_emptying_the_armour_calls_for_no_check():
    hit = gambeson.hit(
        "ft", "mt-scattergun", range=6, armour="6", hull=4, screens=1, rolls={"more-thrust-scattergun": 6}
    )
    assert "screen" not in hit.rolls


def test_the_chance_of_each_threshold_and_of_destruction():
    odds = gambeson.odds("ft", "mt-scattergun", range=6, hull=6)  # rows of 2/2/1/1, and one plain die
    assert odds.measures["thresholds"].distribution == pytest.approx(
        {0: 1 / 6, 1: 2 / 6, 2: 1 / 6, 3: 1 / 6, 4: 1 / 6}
    )
    assert odds.down_by == pytest.approx({1: 1 / 6})


def test_twenty_weapons_each_have_their_own_chance():
    odds = gambeson.odds(
        "ft", "heavy-missile", range=6, hull=12, systems="20x beam-1", rolls={"heavy-missile": 3}
    )
    expected = {lost: comb(20, lost) * 5 ** (20 - lost) / 6**20 for lost in range(21)}
    assert odds.measures["weapons_lost"].distribution == pytest.approx(expected)
    assert odds.measures["system_fails"].mean == pytest.approx(1 / 6)


def test_a_threshold_knocks_out_weapons_and_they_fire_no_more():
    hit = missile(
        3, hull=12, systems="3x beam-1, mkp", faces={"threshold.beam-1": "6,2,6", "threshold.mkp": "5"}
    )
    assert hit.target.lost == "2x beam-1"
    odds = gambeson.odds("ft", range=6, attacker={"weapon": "3x beam-1", "lost": hit.target.lost})
    assert odds.measures["damage"].mean == pytest.approx(4 / 5)


def test_without_a_hull_there_is_no_end():
    odds = gambeson.odds("ft", "beam-1", range=6, attacks=3)
    assert odds.down_by is None
    assert "hull" in odds.warnings[0]


def test_typed_dice_pin_part_of_a_volley():
    odds = gambeson.odds("ft", "2x beam-1", range=6, hull=2, faces={"beam-1#1": "5"})
    assert odds.measures["damage"].mean == pytest.approx(1.8)
    assert odds.down_by[1] == pytest.approx(1 / 2)


def test_the_drawn_sheet_gives_arcs_in_words():
    weapons = "beam-2@FP-FS, beam-3@F, pulse-torpedo@FS-AS"
    drawn = gambeson.workshop("ft", "sheet", ship={"hull": 8, "weapon": weapons}).svg
    for words in ("front arcs", "fore arc", "fore starboard to aft starboard"):
        assert f">{words}<" in drawn
