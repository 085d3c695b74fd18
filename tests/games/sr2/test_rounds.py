"""The ammunition article, round by round."""

import re

import pytest

from gambeson import InputError, compare, hit, odds, rules


def shot(ammo, attack=2, resist=2, weapon="9M", more=None, **fields):
    rolls = {"attack": attack, "resist": resist} | (more or {})
    return hit("sr2", weapon, ammo=ammo, **{"skill": 12, "body": 8, "seed": 1} | fields, rolls=rolls)


def tn_of(rule, answer):
    return int(re.search(r"TN (\d+)", next(step.text for step in answer.steps if step.rule == rule))[1])


# What a 9M pistol leaves to resist: no armour, 3/0, 4/2, and 2/5.
CODES = {
    "regular": "9M 6M 5M 7M",
    "explosive": "10M 7M 6M 8M",
    "ex-explosive": "11M 8M 7M 9M",
    "flechette": "9S 3M 2M 2M",
    "gel": "7M 7M 5M 2M",
    "stun": "7M 7M 5M 2M",
    "apds": "9M 8M 7M 8M",
    "apdu": "11M 10M 9M 10M",
    "squash-head": "9L 6L 5L 4L",
    "wadcutter": "9M 6M 5M 4M",
    "talon": "9S 6S 5M 7S",
    "hollow-point": "9S 6S 2M 7S",
    "mercury": "11S 8S 7M 9S",
    "timed-explosive": "9M 6M 5M 7M",
    "timed-explosive-long": "9M 6M 5M 7M",
    "double-dense": "10M 7M 6M 8M",
    "shot": "9S 3M 2M 2M",
    "titanium-shot": "9S 6S 5S 7S",
    "toxic": "9M 6M 5M 7M",
}


@pytest.mark.parametrize(("ammo", "codes"), CODES.items())
def test_power_level_and_armour(ammo, codes):
    found = [shot(ammo, armour=armour).result.resists for armour in ("0/0", "3/0", "4/2", "2/5")]
    assert found == codes.split()


@pytest.mark.parametrize(
    ("ammo", "tn"),
    [("regular", 7), ("explosive", 8), ("gel", 12), ("stun", 12), ("apds", 3), ("apdu", 6)]
    + [(ammo, 10) for ammo in ("squash-head", "wadcutter")]
    + [("hollow-point", 7), ("talon", 7), ("mercury", 8)],
)
def test_knockback_of_a_14m_round(ammo, tn):
    assert tn_of("Knockdown", shot(ammo, weapon="14M", armour="4/2")) == tn


def test_six_explosive_rounds_slam_the_target():
    burst = {"weapon": "7M", "rounds": 6, "attack": 1, "resist": 3}
    assert tn_of("Knockdown", shot("explosive", **burst)) == 10
    assert tn_of("Knockdown", shot("explosive", **burst, rules={"knockback": "book"})) == 7
    assert tn_of("Knockdown", shot("gel", rules={"knockback": "book"})) == 7


@pytest.mark.parametrize("ammo", ["gel", "stun"])
def test_gel_and_stun_mark_the_stun_track(ammo):
    target = shot(ammo).target
    assert (target.stun, target.physical) == (3, 0)


def test_flechettes():
    assert shot("flechette", weapon="14M", armour="jacket").result.resists == "4M"
    assert (
        shot("flechette", weapon="14M", armour="jacket", rules={"flechette": "book"}).result.resists == "8M"
    )
    assert shot("flechette", dermal=1).result.resists == "9M"
    assert shot("flechette", weapon="14M", armour="5/3", hardened=True).result.resists == "4M"


def test_an_f_code_already_holds_the_extra_level():
    assert shot(None, weapon="10D(f)").result.resists == "10D"
    assert shot(None, weapon="10D(f)", armour="2/1").result.resists == "6S"
    assert shot("titanium-shot", weapon="10D(f)", armour="2/1").result.resists == "8D"


def test_aiming_at_bare_skin():
    answer = shot("flechette", called="bare", armour="full-heavy", plate=6)
    assert (tn_of("Attack", answer), answer.result.resists) == (8, "9S")
    assert (answer.target.armour, answer.target.plate) == ("full-heavy", "6")


def test_a_light_squash_head_must_be_staged_up_to_hurt():
    assert [shot("squash-head", attack, weapon="6L").result.damage for attack in (3, 4)] == [0, 1]


def test_a_hollow_point_burst_is_halved_before_armour_but_after_penetration():
    assert shot("hollow-point", weapon="14M", rounds=3, armour="4/2").result.resists == "4S"
    assert shot("hollow-point", armour="8/6", hardened=True).result.resists == "2M"


@pytest.mark.parametrize("ammo", ["apds", "apdu"])
@pytest.mark.parametrize(
    ("attack", "resist", "left"), [(2, 2, "8/6"), (2, 0, "7/5"), (4, 0, "6/4"), (8, 0, "4/2"), (8, 8, "6/4")]
)
def test_piercing_rounds_strip_armour(ammo, attack, resist, left):
    assert shot(ammo, attack, resist, armour="8/6").target.armour == left


@pytest.mark.parametrize(
    ("wear", "left"), [("both", "3/1"), ("barrier", "4/3"), ("ammunition", "3/1"), ("none", "5/3")]
)
def test_the_two_articles_losses_never_add(wear, left):
    assert shot("apds", 1, 1, weapon="14D", armour="5/3", rules={"wear": wear}).target.armour == left


def test_apds_strips_only_what_is_worn():
    assert shot("apds", 6, 0, weapon="9S", kind="vehicle", armour=6).target.armour == "6"


def test_apdu_by_wound():
    light = shot("apdu", 1, 3)
    assert (light.result.damage, light.target.get("effects")) == (1, None)
    moderate = shot("apdu", more={"heat": 2}, dermal=2, armour="8/6")
    assert (moderate.result.damage, moderate.target.effects) == (3 + 3, "cauterised")
    assert any("resists 5S with 6 dice" in step.text for step in moderate.steps)
    for attack, boxes in ((4, 6), (6, 10)):
        stuck = shot("apdu", attack)
        assert (stuck.result.damage, stuck.target.effects) == (boxes, "burning 10S 5 turns")


def test_total_damage_adds_five_turns_of_burning():
    # One die can never stage 10S down, so the round burns for 5 x 6 boxes.
    measures = odds("sr2", "9S", ammo="apdu", body=1, rolls={"attack": 1}).measures
    assert (measures["damage"].mean, measures["total_damage"].mean) == pytest.approx((6, 36))


@pytest.mark.parametrize(
    ("armour", "attack", "effects"),
    [(6, 2, "burning in armour 10S 5 turns"), (0, 2, "burning 10S 5 turns"), (6, 4, "burning 10S 5 turns")],
)
def test_apdu_against_a_vehicle(armour, attack, effects):
    answer = shot("apdu", attack, kind="vehicle", armour=armour, body=3)
    assert (answer.result.resists, answer.target.effects) == (f"{11 - armour // 2}M", effects)


@pytest.mark.parametrize(("ammo", "edge"), [("apdu", 15), ("double-dense", 18)])
def test_heavy_rounds_fall_short_and_kick(ammo, edge):
    assert [tn_of("Attack", shot(ammo, weapon="heavy-pistol", range=m)) for m in (edge, edge + 1)] == [5, 6]
    assert tn_of("Attack", shot(ammo, rounds=3, recoil_comp=1)) == 8
    assert tn_of("Attack", shot(ammo, fired=1)) == 5


@pytest.mark.parametrize("gun", ["holdout", "light-pistol", "machine-pistol"])
def test_apdu_bursts_a_small_pistol(gun):
    answer = shot("apdu", weapon="6L", gun=gun, attacker_body=3, resist=1, more={"misfire": 5})
    assert (answer.result.outcome, answer.target.physical) == ("gun bursts", 0)
    assert (answer.attacker.gun_ruined, answer.attacker.attacker_physical) == (True, 6)
    assert answer.assumed
    assert hit("sr2", attacker=answer).result.outcome == "no attack"


@pytest.mark.parametrize(
    ("ammo", "armour", "switch", "places"),
    [
        ("timed-0.1", "5/3", "as-written", "surface surface inside inside"),
        ("timed-0.1", "6/3", "as-written", "surface surface inside inside"),
        ("timed-0.1", "6/3", "surface", "surface surface surface surface"),
        ("timed-0.2", "6/3", "surface", "surface surface inside inside"),
        ("timed-0.2", "5/3", "as-written", "surface surface past inside"),
    ],
)
def test_where_a_timed_round_goes_off(ammo, armour, switch, places):
    tests = {"surface": "resists 2M with 8 dice", "inside": "resists 5M with 6 dice", "past": "does nothing"}
    for resist, boxes, place in zip((6, 4, 2, 0), (0, 1, 3, 6), places.split(), strict=True):
        answer = shot(
            ammo, 2, resist, more={"blast": 2}, armour=armour, dermal=2, rules={"short_fuse": switch}
        )
        assert any(tests[place] in step.text for step in answer.steps)
        assert answer.result.damage == boxes + (place != "past")


def test_a_timed_round_that_bounces_still_bursts():
    assert shot("timed", weapon="6M", armour="6/4", hardened=True, more={"blast": 0}).result.damage == 3
    assert shot("timed", armour="light-military").result.outcome == "bounced"


def test_mercury_sets_the_earliest_deadline():
    first = shot("mercury", 1, 5, more={"mercury": 7})
    assert (first.result.damage, first.target.effects) == (1, "mercury 79h")
    assert shot("mercury", target=first, more={"mercury": 12}).target.effects == "mercury 79h"
    assert shot("mercury", target=first, more={"mercury": 2}).target.effects == "mercury 74h"
    assert not shot("mercury", 1, 7).target.get("effects")


def test_a_talon_stays_in_the_wound():
    assert (shot("talon").target.effects, shot("talon", 1, 7).target.get("effects")) == ("talon", None)


def test_toxin_needs_a_wound_and_its_wax():
    assert shot("toxic").target.effects == "toxin"
    assert not shot("toxic", 1, 3).target.get("effects")
    assert shot("toxic", 1, 3, rules={"toxin_from": "light"}).target.effects == "toxin"
    far = shot("toxic", weapon="heavy-pistol", range=41)
    assert (far.result.damage, far.target.get("effects"), "wax" in far.warnings[0]) == (3, None, True)
    assert odds("sr2", "9M", ammo="toxic", skill=1, body=1).measures["poisoned"].mean == pytest.approx(1 / 2)


@pytest.mark.parametrize("ammo", ["stun", "shot", "titanium-shot", "cannon", "blast"])
def test_what_a_pistol_cannot_load(ammo):
    with pytest.raises(InputError, match="cannot be loaded"):
        shot(ammo, weapon="heavy-pistol")


@pytest.mark.parametrize("special", ["apds", "apdu", "explosive", "shot"])
def test_special_rounds_cannot_be_double_dense(special):
    with pytest.raises(InputError, match="cannot be double dense"):
        shot(f"{special} + double dense")
    assert shot("slug + dd").result.resists == "10M"


def test_double_dense_does_not_drop_the_power_of_a_users_slug(tmp_path):
    gear = tmp_path / "mine.toml"
    gear.write_text("[ammo.hot]\npower = 3\n")
    assert shot("hot", gear=gear).result.resists == "12M"
    with pytest.raises(InputError, match="hot has effects of its own"):
        shot("hot + dd", gear=gear)


def test_an_explosive_round_misfires_on_all_ones():
    answer = shot("explosive", "fumble", 1, attacker_body=4, more={"misfire": 3})
    assert (answer.result.outcome, answer.attacker.attacker_physical) == ("misfire", 6)
    assert shot("regular", "fumble").result.outcome == "fumble"
    assert hit("sr2", "9M", skill=2, faces={"attack": "1,1"}).result.outcome == "fumble"


@pytest.mark.parametrize(
    ("makers", "roll", "outcome"),
    [
        ({"handload": 6}, 6, "misfire"),
        ({"handload": 6}, 7, "dud"),
        ({"custom": 4}, 8, "misfire"),
        ({"custom": 4, "handload": 6}, 7, "dud"),
        ({"handload": 11}, 2, "dud"),
    ],
)
def test_handloads_and_custom_guns_verify_a_fumble(makers, roll, outcome):
    assert shot("explosive", "fumble", more={"verify": roll}, **makers).result.outcome == outcome


def test_handloads_and_custom_guns_are_each_worth_a_point():
    assert tn_of("Attack", shot("regular", handload=4)) == tn_of("Attack", shot("regular", custom=4)) == 3
    assert tn_of("Attack", shot("regular", handload=4, custom=4)) == 2
    assert tn_of("Attack", shot("regular", handload=4, custom=4, rules={"bonuses_stack": False})) == 3


def test_a_new_round_needs_no_code(tmp_path):
    gear = tmp_path / "mine.toml"
    gear.write_text('[ammo.dragon]\nextends = "apds"\nsoft_level = 1\nburn = "6M"\nburn_turns = 2\n')
    answer = shot("dragon", armour="3/0", gear=gear)
    assert (answer.result.resists, answer.target.effects) == ("8S", "burning 6M 2 turns")


@pytest.mark.parametrize(
    "line", ['penetration = "lots"', 'burn = "hot"', 'fits = "sling"', 'extends = "apds"\ndense = true']
)
def test_a_faulty_round_is_refused(tmp_path, line):
    gear = tmp_path / "mine.toml"
    gear.write_text(f"[ammo.odd]\n{line}\n")
    with pytest.raises(InputError, match="ammo odd"):
        shot("regular", gear=gear)


def test_varying_ammo_takes_the_rounds_that_have_rules():
    cells = compare("sr2", "shotgun", skill=4, body=4, vary={"ammo": None}).cells
    assert {cell.at.ammo for cell in cells} == {*CODES, "tracer"}


def test_a_ranking_says_why():
    ranked = compare("sr2", "9M", skill=4, body=4, armour="jacket", vary={"ammo": ["apdu", "gel"]})
    assert "resists 9M, strips armour, burns" in ranked.to_json()
    assert "resists 4M Stun" in ranked.to_json()


def test_the_errata_list_the_articles_slips():
    said = " ".join(erratum["says"] for erratum in rules("sr2").as_dict()["errata"])
    assert "handload has target number 5" in said
    assert "Walther" in said


@pytest.mark.parametrize(
    ("weapon", "ammo", "doubt"),
    [("4L", "apdu", "hold-out"), ("9M", "stun", "shotgun"), ("9M", "apdu", None), ("8S", "stun", None)],
)
def test_a_bare_code_says_when_its_gun_might_not_take_the_round(weapon, ammo, doubt):
    assumed = hit("sr2", weapon, ammo=ammo, body=4).assumed
    assert [doubt in text for text in assumed if "Give gun" in text] == ([True] if doubt else [])


def test_an_effect_that_is_nearly_right_is_refused():
    with pytest.raises(InputError, match="cannot be read"):
        hit("sr2", "9M", body=4, effects="b-urning 10S 5 turns")


def test_a_vehicle_had_one_rating_when_it_was_new_too():
    with pytest.raises(InputError, match="one rating") as fault:
        hit("sr2", "9M", kind="vehicle", body=2, armour=2, armour_full="5/3")
    assert fault.value.field == "armour_full"
