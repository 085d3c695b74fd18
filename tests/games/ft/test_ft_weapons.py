"""Each family of weapon against each class, and the article's options."""

from fractions import Fraction

import pytest

import gambeson
from gambeson import InputError


def mean(weapon, range=6, rules=None, **fields):
    return gambeson.odds("ft", weapon, range=range, rules=rules, **fields).measures["damage"].mean


def damage(weapon, rolls, range=6, rules=None, **fields):
    hit = gambeson.hit("ft", weapon, range=range, rolls=rolls, rules=rules, **fields)
    assert set(hit.rolls) == set(rolls)
    return hit.result.damage


def fractions(text):
    return pytest.approx([float(Fraction(each)) for each in text.split()], abs=1e-12)


@pytest.mark.parametrize(
    ("weapon", "range", "rules", "rolls", "means"),
    [
        ("beam-1", 6, {"rerolls": "off"}, {}, "2/3 1/2 1/3 1/6"),
        ("beam-1", 6, {}, {}, "4/5 19/30 7/15 3/10"),
        ("beam-1", 6, {"rerolls": "hits"}, {}, "4/5 3/5 2/5 1/5"),
        ("pulser-long", 36, {}, {}, "4/5 19/30 7/15 3/10"),
        ("stinger-4", 36, {}, {}, "4/5 19/30 7/15 3/10"),
        ("scattergun", 6, {}, {}, "2/3 1/2 1/3 1/6"),
        ("scatterpack", 6, {"scatterguns": "k-gun"}, {}, "2/3 1/9 0 0"),
        ("k-gun-1", 6, {}, {"k-gun-1": 6}, "7/6 1/6 0 0"),
        ("k-gun-2", 6, {}, {"k-gun-2": 6}, "8/3 4/3 1/3 1/6"),
        ("k-gun-3", 6, {}, {"k-gun-3": 6}, "9/2 3 3/2 1/2"),
        ("k-gun-4", 6, {}, {"k-gun-4": 6}, "20/3 5 10/3 5/3"),
        ("k-gun-6", 6, {}, {"k-gun-6": 6}, "11 10 8 6"),
        ("k-gun-4", 6, {"k_gun_class": "damage"}, {"k-gun-4": 6}, "20/3 7/2 2/3 0"),
        ("mkp", 6, {}, {}, "8/3 2 4/3 2/3"),
        ("pulse-torpedo", 6, {}, {"pulse-torpedo": 2}, "7/2 5/2 5/3 1"),
        ("lance-pod", 6, {}, {"lance-pod": 3}, "7/2 5/2 5/3 1"),
        ("more-thrust-missile", 6, {}, {}, "7 6 5 145/36"),
        ("heavy-missile", 6, {}, {}, "21/2 19/2 17/2 15/2"),
        ("salvo", 6, {}, {}, "49/4 35/4 35/6 7/2"),
        ("plasma-bolt-3", 6, {}, {}, "21/2 15/2 5 3"),
        ("3x plasma-bolt-1", 6, {}, {}, "21/2 15/2 5 3"),
        ("antimatter-torpedo", 6, {}, {}, "21/2 15/2 5 3"),
        ("wave-gun", 24, {}, {}, "21/2 15/2 5 3"),
        ("nova-cannon", 20, {}, {}, "21 15 10 6"),
        ("energy-mine", 20, {}, {}, "21 15 10 6"),
        ("graser-1", 6, {"rerolls": "off"}, {}, "7/3 5/3 10/9 2/3"),
        ("graser-1", 6, {}, {}, "14/5 32/15 71/45 17/15"),
        ("graser-1", 6, {"rerolls": "hits"}, {}, "14/5 2 4/3 4/5"),
        ("heavy-beam-3", 12, {}, {}, "5 109/27 169/54 83/36"),
        ("3x heavy-beam-1", 12, {}, {}, "5 3 3/2 1/2"),
        ("more-thrust-scattergun", 12, {}, {}, "7/2 5/2 5/3 1"),
        ("more-thrust-scattergun", 12, {"plain_dice": "k-gun"}, {}, "7/2 7/12 0 0"),
    ],
)
def test_mean_damage_against_each_class(weapon, range, rules, rolls, means):
    assert [mean(weapon, range, rules, rolls=rolls, integral=level) for level in (0, 1, 2, 3)] == fractions(
        means
    )


@pytest.mark.parametrize(
    ("range", "published"),
    [(12, [3.2, 2.53, 1.87]), (24, [2.4, 1.9, 1.4]), (36, [1.6, 1.27, 0.93]), (48, [0.8, 0.63, 0.47])],
)
def test_ohlsons_class_4_beam_against_screens(range, published):
    assert [round(mean("beam-4", range, screens=level), 2) for level in (0, 1, 2)] == published


def test_a_torpedo_by_range_band():
    assert [mean("pulse-torpedo", range) for range in (6, 12, 18, 24, 30)] == fractions(
        "35/12 7/3 7/4 7/6 7/12"
    )


def test_the_edge_of_a_band_is_the_nearer_one():
    assert [mean("beam-2", range) for range in (0, 12, 12.1, 24, 24.5)] == fractions("8/5 8/5 4/5 4/5 0")


def test_a_heavy_beam_fades_only_for_each_full_six():
    assert [mean("heavy-beam-1", range) for range in (5.9, 6, 35, 36)] == fractions("7/2 5/2 1/6 0")


def test_a_weapon_out_of_range_is_reported_and_keeps_its_shot():
    hit = gambeson.hit("ft", "mkp, beam-2", range=13, seed=1)
    assert "Out of range: MKP." in hit.warnings
    assert not hit.attacker.get("spent")


@pytest.mark.parametrize(("size", "face", "done"), [(3, 3, 6), (3, 4, 3), (5, 5, 10), (5, 6, 5), (6, 6, 6)])
def test_k_guns_double_on_their_class_but_never_on_six(size, face, done):
    assert damage(f"k-gun-{size}", {f"k-gun-{size}": 2, f"k-gun-{size}.double": face}) == done


def test_a_doubled_hit_can_come_to_nothing():
    hit = gambeson.hit("ft", "k1", range=6, integral=2, rolls={"k-gun-1": 6, "k-gun-1.double": 1})
    assert (hit.result.outcome, hit.result.damage) == ("bounced", 0)
    assert any("doubled: 2 - Integral Armor 2 = 0" in step.text for step in hit.steps)


def test_a_heavy_graser_against_one_screen():
    assert (
        damage("heavy-graser-2", {"heavy-graser-2": [4, 6], "heavy-graser-2.damage": [4, 3]}, screens=1) == 7
    )


def test_typed_damage_goes_to_hits_in_the_order_that_they_are_listed():
    faces = {"graser-1": "6+5", "graser-1.damage": "2,1,5"}  # the 6's two hits, then the re-roll's one
    hit = gambeson.hit("ft", "ER Beam Cannon", range=6, integral=2, faces=faces)
    assert hit.result.damage == 0 + 0 + 5
    assert mean("graser-1", integral=2, faces=faces) == 5


def test_a_needle_passes_every_defence_and_hits_the_system_aimed_at():
    target = {"integral": 3, "screens": 2, "armour": "5", "hull": 40, "fire_controls": 2}
    hit = gambeson.hit(
        "ft", "needle", range=9, needle_target="fire control", rolls={"needle-beam": 6}, **target
    )
    assert (hit.target.hull_damage, hit.target.lost) == (1, "fire-control")
    odds = gambeson.odds("ft", "needle", range=9, needle_target="screen", **target)
    assert [odds.measures[name].mean for name in ("hull_damage", "screens_lost")] == fractions("1/3 1/6")
    with pytest.raises(InputError, match="cannot aim at Integral Armor"):
        gambeson.hit("ft", "needle", range=9, needle_target="IA", **target)


def test_screens_thin_a_grasers_hits_and_the_class_comes_off_each():
    assert mean("heavy-graser-1", screens=2, integral=1) == pytest.approx(1 / 3 * 5 / 2)


def test_screens_void_a_bolts_high_faces_before_the_class_comes_off():
    assert damage("plasma-bolt-3", {"plasma-bolt-3": [6, 5, 4]}, screens=2, integral=1) == 3


@pytest.mark.parametrize("weapon", ["scattergun", "submunition-pack", "mkp", "k-gun-3", "salvo", "wave-gun"])
def test_screen_skippers_skip_screens(weapon):
    assert mean(weapon, screens=3) == mean(weapon) > 0


def test_screens_and_integral_armor_together_is_a_flagged_ruling():
    odds = gambeson.odds("ft", "beam-1", range=6, screens=1, integral=2)
    assert odds.measures["damage"].mean == pytest.approx(7 / 15)
    assert odds.assumed[0].startswith("Stacking")
    assert mean("beam-1", rules={"stacking": "add"}, screens=2, integral=2) == pytest.approx(3 / 10)
    assert gambeson.odds("ft", "beam-1", range=6, integral=2).assumed == []


def test_a_setting_may_cap_screens_or_have_none():
    capped = [mean("beam-1", rules={"screens": cap}, screens=3) for cap in ("all", "two", "none")]
    assert capped == fractions("3/10 7/15 4/5")


def test_the_k_gun_option_warns_that_class_2_is_immune():
    odds = gambeson.odds("ft", "scattergun", range=6, integral=2, rules={"scatterguns": "k-gun"})
    assert "cannot get through" in odds.warnings[0]


def test_point_defence_thins_markers():
    assert mean("salvo", shot_down=2) == pytest.approx(10 / 6 * 3.5)
    assert [mean(weapon, shot_down=1) for weapon in ("plasma-bolt-3", "mtm")] == fractions("7 0")


def test_an_antimatter_torpedo_fades_from_its_burst():
    assert [mean("amt", burst=burst) for burst in (1, 1.5, 3, 3.5)] == fractions("21/2 7 7/2 0")


def test_a_pulser_without_a_setting_takes_the_best_and_says_so():
    assert [mean("pulser", range) for range in (12, 24, 36)] == fractions("24/5 8/5 4/5")
    assert "no setting" in gambeson.odds("ft", "pulser", range=5).assumed[0]
    assert mean("pulser", pulsers="medium") == pytest.approx(8 / 5)


def test_six_levels_use_the_sample_table_and_say_so():
    six = {"scale": "six", "rerolls": "off"}
    assert [mean("beam-1", rules=six, integral=level) for level in range(6)] == fractions(
        "1 5/6 2/3 1/2 1/3 1/6"
    )
    assert mean("pulse-torpedo", 18, six) == pytest.approx(4 / 6 * 3.5)
    assert mean("pulse-torpedo", 18, six | {"accuracy": 2}) == pytest.approx(5 / 6 * 3.5)
    assert gambeson.odds("ft", "beam-1", range=6, rules=six).assumed[0].startswith("Six levels")


@pytest.mark.parametrize(
    ("scale", "face", "outcome"),
    [("four", 3, "miss"), ("four", 4, "bounced"), ("six", 2, "miss"), ("six", 3, "bounced")],
)
def test_a_beam_die_is_stopped_if_it_would_have_scored_at_level_0(scale, face, outcome):
    hit = gambeson.hit("ft", "beam-1", range=6, integral=1, rules={"scale": scale}, rolls={"beam-1": face})
    assert (hit.result.outcome, hit.result.damage) == (outcome, 0)


def test_six_levels_take_a_table_of_your_own():
    rules = {"scale": "six", "rerolls": "off", "beam_table": "111111/011111/001111/000111/000011/000001"}
    assert mean("beam-1", rules=rules, integral=2) == pytest.approx(4 / 6)
    with pytest.raises(InputError, match="six rows"):
        mean("beam-1", rules=rules | {"beam_table": "0012"})
    with pytest.raises(InputError, match="scale=six"):
        mean("beam-1", rules={"accuracy": 2})


def test_longer_range_is_for_torpedoes_and_missiles_only():
    longer = {"torpedo_range": 150}
    assert [mean(weapon, 9, longer) for weapon in ("pulse-torpedo", "k-gun-1")] == fractions("35/12 7/9")
    assert mean("salvo", 36, longer) == pytest.approx(49 / 4)


def test_every_stock_weapon_is_sound_and_integral_armor_weakens_it():
    for weapon in gambeson.games.ft.GAME.stock.items("weapon"):
        weapon.check()
        if weapon.against_ships and weapon.family != "needle":
            assert mean(weapon.name, integral=3) < mean(weapon.name), weapon.name


def test_a_weapon_of_your_own_names_its_family(tmp_path):
    (tmp_path / "gear.toml").write_text(
        '[weapon.driver]\nfamily = "point"\nband = 10\nto_hit = "4/6"\ndamage = "2d6"'
    )
    assert mean("2x driver", 15, gear=tmp_path / "gear.toml", integral=1) == pytest.approx(2 * 6 / 6)


@pytest.mark.parametrize(
    ("figures", "fault"),
    [
        ("band = 6", "family: is needed"),
        ('family = "point"\nband = 6', "damage: is needed"),
        ('family = "k-gun"\nband = 6\ndamage = "1d6"', "K-gun's class"),
        ('family = "beam"\nband = 6\nto_hit = "3"', "to_hit: means nothing"),
        ('family = "point"\nband = 6\ndamage = "1d6-2"', "less than 0"),
        ('family = "point"\nband = 6\ndamage = "20d6"', "limit of 60"),
        ('extends = "pulse-torpedo"\ndice = "2/1"', "one for each"),
        ('extends = "beam-1"\nrepriced = "k-gun"\ndice = "many"', "dice: 'many'"),
    ],
)
def test_a_weapon_that_the_rules_cannot_use_is_refused(tmp_path, figures, fault):
    (tmp_path / "gear.toml").write_text(f"[weapon.driver]\n{figures}")
    with pytest.raises(InputError, match=fault):
        mean("driver", gear=tmp_path / "gear.toml")


def test_a_hit_takes_any_roll_that_has_an_end():
    library = gambeson.Library("ft")
    library.add("weapon", "lance", {"family": "point", "band": 12, "damage": "2d2kh1+1"})
    assert gambeson.odds("ft", "lance", range=5).measures["damage"].distribution == {2: 0.25, 3: 0.75}
    for damage, cause in (("1d6!", "limit of 60"), ("1d6-2", "less than 0")):
        with pytest.raises(gambeson.InputError, match=cause):
            library.edit("lance", {"damage": damage})


def test_a_beam_answers_to_its_name_in_the_books():
    hit = gambeson.hit("ft", "2 x Class 2 Beam", range=20, faces={"beam-2#1": "4", "beam-2#2": "5"})
    assert hit.result.damage == 2
