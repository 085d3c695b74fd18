"""One attack at a time, against the article and the base rules."""

import json

import pytest

import gambeson


def hit(weapon="2d10", *, rolls=None, **fields):
    return gambeson.hit("d20", weapon, rolls=rolls, **fields)


def dealt(rolled, weapon="2d10", **fields):
    return hit(weapon, rolls={"damage": rolled}, **fields).result.damage


@pytest.mark.parametrize(
    ("by_figures", "by_name", "rolled", "damage", "mean", "nothing"),
    [
        (("2d4", 0, "4/+1"), ("falchion", "Bulletproof Vest"), 5, 1, 5 / 4, 3 / 8),
        (("2d10", 2, "8/+2"), ("Boltgun", "Full Flak Armour"), 11, 11, 11, 0),
        (("2d10", 2, "10/+3"), ("boltgun", "light carapace armor"), 11, 7, 176 / 25, 3 / 50),
    ],
)
def test_the_articles_examples(by_figures, by_name, rolled, damage, mean, nothing):
    """Its printed formula gives 5, 3 and -7/3 here, and its "averages" are the damage at the average roll."""
    weapon, drp, armour = by_figures
    assert dealt(rolled, weapon, drp=drp, armour=armour) == damage
    assert dealt(rolled, by_name[0], armour=by_name[1]) == damage
    spread = gambeson.odds("d20", weapon, drp=drp, armour=armour).measures["damage"]
    assert (spread.mean, spread.distribution.get(0, 0)) == pytest.approx((mean, nothing))


def test_a_roll_under_the_dr_does_nothing():
    assert hit(armour="4/+1", rolls={"damage": 3}).result == {"outcome": "bounced", "damage": 0}


def test_drp_past_drt_gives_no_bonus():
    assert dealt(11, drp=5, armour="8/+2") == 11


def test_the_reduction_is_worked_in_integers():
    """In floats, 9 * (1 - 1/3) is just over 6."""
    assert dealt(7, drp=1, armour="9/+3") == 1


def test_penalties_leave_one_damage_which_armour_can_still_stop():
    assert dealt(1, "1d4-3") == 1
    assert dealt(1, "1d4-3", armour="1/+1") == 0


def test_of_two_armours_the_better_against_this_weapon_counts():
    assert dealt(15, armour="12/+2 & 10/+3") == 3
    assert dealt(15, drp=2, armour="12/+2 & light-carapace") == 11


def test_an_untrained_wearer_gets_less():
    assert dealt(11, armour="light-carapace", proficient=False) == 8


@pytest.mark.parametrize(("stacks", "damage"), [(True, 5), (False, 7)])
def test_a_tough_heros_dr_is_not_reduced_by_drp(stacks, damage):
    assert dealt(11, drp=2, armour="10/+3", tough=2, rules={"tough_stacks": stacks}) == damage


def test_energy_gets_past_a_tough_hero_but_not_past_armour():
    assert dealt(11, "flamethrower", armour="4/+1", tough=2) == 7


def test_a_weapon_can_ignore_armour():
    assert dealt(11, armour="terminator", ignores_armour=True, tough=1) == 10


@pytest.mark.parametrize(
    ("rule", "needs", "damage"), [("article", 10, 3), ("d20-modern", 15, 11), ("unearthed-arcana", 13, 9)]
)
def test_the_three_armour_rules(rule, needs, damage):
    fields = {
        "armour": "8/+2",
        "armour_bonus": 5,
        "attack_bonus": 5,
        "defense": 15,
        "rules": {"armour_rule": rule},
    }
    assert hit(**fields, rolls={"attack": needs - 1}).result.outcome == "miss"
    assert hit(**fields, rolls={"attack": needs, "damage": 11}).result.damage == damage


def test_a_natural_one_misses_and_a_natural_twenty_hits():
    assert hit(attack_bonus=30, defense=10, rolls={"attack": 1}).result.outcome == "miss"
    assert hit(attack_bonus=0, defense=40, rolls={"attack": 20, "confirm": 19}).result.outcome == "hit"


def test_a_threat_that_misses_is_no_threat():
    assert hit("rapier", attack_bonus=0, defense=25, rolls={"attack": 19}).result.outcome == "miss"


def test_a_critical_rolls_again_with_its_flat_modifier_and_meets_the_dr_once():
    fields = {"attack_bonus": 5, "defense": 15, "armour": "4/+1", "rolls": {"attack": 20, "confirm": 10}}
    result = hit("2d6+3", **fields, faces={"damage": "1,2,3,4"}).result
    assert (result.outcome, result.damage) == ("critical", 10 + 6 - 4)


def test_the_immune_take_no_critical_and_no_massive_damage():
    answer = hit(
        attack_bonus=5, defense=15, immune=True, con=10, fort=0, hp=50, rolls={"attack": 20, "damage": 20}
    )
    assert (answer.result.outcome, answer.target.hp_lost) == ("hit", 20)


@pytest.mark.parametrize(
    ("fire", "multiply", "needs", "dice"),
    [("double-tap", False, 12, 5), ("burst", False, 14, 6), ("burst", True, 14, 8)],
)
def test_more_rounds_are_harder_to_land_and_add_dice(fire, multiply, needs, dice):
    fields = {"attack_bonus": 5, "defense": 15, "fire": fire, "rules": {"extra_dice_multiply": multiply}}
    assert hit("m4", **fields, rolls={"attack": needs - 1}).result.outcome == "miss"
    assert max(gambeson.odds("d20", "m4", **fields).measures["damage"].distribution) == 8 * dice


@pytest.mark.parametrize(
    ("weapon", "fields", "needs"),
    [
        ("beretta-92f", {"range": 39}, 10),
        ("beretta-92f", {"range": 85}, 14),
        ("glock-17", {}, 9),
        ("2d6", {"cover": "three quarters"}, 17),
    ],
)
def test_range_mastercraft_and_cover(weapon, fields, needs):
    spread = gambeson.odds("d20", weapon, attack_bonus=5, defense=15, **fields).measures["damage"]
    assert spread.distribution[0] == pytest.approx((needs - 1) / 20)


def test_concealment_turns_a_hit_into_a_miss():
    fields = {"attack_bonus": 5, "defense": 15, "concealment": "half"}
    assert hit(**fields, rolls={"attack": 15, "concealment": 20}).result.outcome == "miss"
    assert hit(**fields, rolls={"attack": 15, "concealment": 21}).result.outcome == "hit"


@pytest.mark.parametrize(
    ("rolled", "fort", "feats", "lost"), [(16, 1, 0, 12), (17, 12, 0, 41), (17, 13, 0, 13), (19, 1, 1, 15)]
)
def test_massive_damage_is_more_than_con_after_the_dr(rolled, fort, feats, lost):
    fields = {"armour": "4/+1", "hp": 40, "con": 12, "fort": 2, "threshold_feats": feats}
    assert hit(**fields, rolls={"damage": rolled, "fort": fort}).target.hp_lost == lost


def test_no_save_is_rolled_by_someone_the_blow_has_already_dropped():
    answer = hit(hp=30, hp_lost=15, con=12, fort=2, rolls={"damage": 15})
    assert (answer.target.hp_lost, answer.down) == (30, True)
    assert "fort" not in answer.rolls


@pytest.mark.parametrize(
    ("rolled", "last"),
    [
        (4, "5 - 4 = 1 of 5"),
        (5, "the target is disabled"),
        (6, "the target is dying"),
        (14, "the target is dying"),
        (15, "the target is dead"),
    ],
)
def test_a_hit_says_what_has_become_of_the_target(rolled, last):
    assert hit(hp=5, rolls={"damage": rolled}).steps[-1].text == last


def test_without_con_there_is_no_massive_damage_and_without_hp_no_end():
    answer = hit(rolls={"damage": 20})
    assert (answer.down, list(answer.rolls)) == (None, ["damage"])
    assert "plain hit" in answer.warnings[0]


def test_a_burst_needs_its_rounds():
    first = hit("uzi", fire="burst", loaded=7, seed=1)
    assert first.attacker.loaded == 2
    second = gambeson.hit("d20", attacker=json.loads(first.to_json()))
    assert (second.result.outcome, second.attacker.loaded) == ("empty", 2)


@pytest.mark.parametrize(
    ("weapon", "low", "high"),
    [("2D10 + 3", 5, 23), ("d8+1d6-1", 1, 13), ("2d6 \u2013 1", 1, 11), ("7", 7, 7)],
)
def test_dice_are_read_as_people_type_them(weapon, low, high):
    distribution = gambeson.odds("d20", weapon).measures["damage"].distribution
    assert (min(distribution), max(distribution)) == (low, high)


def test_the_chart_has_23_armours():
    from gambeson.games.d20 import GAME

    assert sum(armour.rating is not None for armour in GAME.stock.items("armour")) == 23


def test_own_gear_may_start_with_a_digit(tmp_path):
    gear = tmp_path / "gear.toml"
    gear.write_text('[weapon."9mm Stubber"]\ndamage = "2d6"\n[armour."40k Plate"]\nrating = "6/+2"\n')
    assert dealt(10, "9MM stubber", armour="40k-plate", gear=gear) == 4


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"weapon": "2d10+"}, "weapon", "2d10+3"),
        ({"weapon": "2d10 fire"}, "weapon", "2d10+3"),
        ({"weapon": "2d0"}, "weapon", "one side"),
        ({"weapon": "500d6"}, "weapon", "limit"),
        ({"weapon": "boltgn"}, "weapon", "boltgun"),
        ({"drp": -1}, "drp", "least is 0"),
        ({"armour": "10/0"}, "armour", "DRT of 0"),
        ({"armour": "10"}, "armour", "10/+3"),
        ({"armour": "-4/+1"}, "armour", "10/+3"),
        ({"armour": "tactical-vest"}, "armour", "no DR/DRT"),
        ({"armour_bonus": 4}, "armour", "DR/DRT"),
        ({"armour": "10/+3", "rules": {"armour_rule": "d20-modern"}}, "armour_bonus", "needed"),
        ({"armour": "terminator", "proficient": False}, "proficient", "untrained"),
        ({"armour": "10/+3", "proficient": False}, "proficient", "by name"),
        ({"defense": 15}, "attack_bonus", "needed"),
        ({"cover": "half"}, "cover", "defense"),
        ({"threshold_feats": 1}, "threshold_feats", "con"),
        ({"hp": 30, "con": 12}, "fort", "needed"),
        ({"weapon": "falchion", "fire": "burst"}, "fire", "cannot"),
        ({"weapon": "glock-17", "fire": "burst"}, "fire", "cannot"),
        ({"weapon": "1-1d4", "fire": "burst"}, "fire", "cannot"),
        ({"range": 50, "attack_bonus": 1, "defense": 10}, "increment", "needed"),
        ({"weapon": "derringer", "range": 101, "attack_bonus": 1, "defense": 10}, "range", "100 feet"),
        ({"weapon": "derringer", "range": 20}, "range", "attack_bonus"),
        ({"rolls": {"damage": 21}}, "roll.damage", "2 to 20"),
    ],
)
def test_bad_input_names_the_field(fields, field, words):
    with pytest.raises(gambeson.InputError) as fault:
        hit(**fields)
    assert fault.value.field == field
    assert words in fault.value.cause


def test_the_minimum_of_one_is_explained():
    answer = hit("1d4-3", rolls={"damage": 1})
    assert answer.result.damage == 1
    assert "gives -2, raised to the minimum of 1, less 0" in answer.steps[0].text
