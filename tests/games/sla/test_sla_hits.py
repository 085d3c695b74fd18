"""One blow at a time, against the article. Total Hits 10 gives head 4 and each limb 5."""

import json

import pytest

import gambeson
from tests.support import run


def hit(weapon, **fields):
    return gambeson.hit("sla", weapon, **{"hits": 10, **fields})


def again(first, weapon, **fields):
    return gambeson.hit("sla", weapon, target=json.loads(first.to_json()), **fields)


def told(answer):
    return " | ".join(step.text for step in answer.steps)


@pytest.mark.parametrize(
    ("weapon", "armour", "outcome", "lethal", "blunt", "wounds"),
    [
        ("4/4", 5, "battered", 0, 3, 0),
        ("5/5", 5, "wounded", 5, 0, 1),
        ("5/9", 5, "wounded", 5, 0, 1),
        ("4/1", 10, "bruised", 0, 1, 0),
        ("4/0", 10, "bruised", 0, 1, 0),
        ("4/1/1", "Dogeybone", "bounced", 0, 0, 0),
        ("4/1/1", "dodgeybone", "bounced", 0, 0, 0),
        ("4/1/1", "Shock", "bruised", 0, 1, 0),
        ("2/-1", 0, "battered", 0, 1, 0),
        ("2/\u22121", 5, "bounced", 0, 0, 0),
        ("0/5", 5, "bruised", 0, 1, 0),
        ("15/8", 10, "battered", 0, 13, 0),
        ("chain-axe", "Padquil Flak", "wounded", 5, 0, 1),
        ("ball bearings", 0, "bounced", 0, 0, 0),
    ],
)
def test_what_gets_through(weapon, armour, outcome, lethal, blunt, wounds):
    result = hit(weapon, armour=armour).result
    assert (result.outcome, result.lethal, result.blunt, result.wounds) == (outcome, lethal, blunt, wounds)
    assert result.damage == lethal + blunt


def test_pv_5_is_just_enough_to_stop_a_10mm_round():
    assert hit("FEN 603", armour="Body Tissue Paper").result.lethal == 0
    assert hit("FEN 603", armour=4).result.blunt == 0


def test_hesh_kills_by_the_standard_rules_but_only_drops_by_the_article():
    fields = {"ammo": "HESH", "armour": "Blocker"}
    ours = hit("10mm", **fields)
    assert ours.down and not ours.target.get("dead")
    assert hit("10mm", **fields, rules={"damage": "standard"}).target.get("dead")


def test_a_head_is_severed_and_that_is_death():
    answer = hit("5/5", armour=5, location="head")
    assert (answer.target.get("severed"), answer.target.get("dead"), answer.down) == ("head", True, True)


def test_a_severed_arm_does_not_end_the_fight():
    answer = hit("5/5", location="Left Arm")
    assert (answer.target.get("severed"), answer.target.get("dead"), answer.down) == ("left arm", None, False)


def test_two_smaller_blows_cripple_but_do_not_sever():
    second = again(hit("3/0", location="left-leg"), "3/0", location="left-leg")
    assert (second.target.get("crippled"), second.target.get("severed"), second.target.wounds) == (
        "left leg",
        None,
        2,
    )


def test_a_crippled_torso_is_dying():
    second = again(hit("5/0", phys=6), "5/0")
    assert second.target.get("crippled") == "torso, total"
    assert second.down and not second.target.get("dead")
    assert "dying, with 6 minutes" in told(second)


def test_an_arm_full_of_blunt_trauma_stops_working():
    answer = hit("8/12", armour=15, location="right-arm")
    assert answer.target.taken == "right arm 5B, total 5B"
    assert "stops working" in told(answer)
    assert not answer.down


def test_blunt_past_the_torsos_hits_turns_lethal_with_no_wound():
    answer = hit("15/8", armour=10)
    assert answer.target.taken == "torso 3L 10B, total 3L 10B"
    assert (answer.target.wounds, answer.down) == (0, True)
    assert "unconscious" in told(answer)


def test_twice_as_much_blunt_as_lethal_cripples():
    assert hit("20/0", armour=1).target.get("crippled") is None
    assert again(hit("20/0", armour=1), "2/0").target.get("crippled") == "torso, total"


@pytest.mark.parametrize(("overflow", "total"), [("carried", "2L 5B"), ("own", "7B")])
def test_overflow_in_an_arm(overflow, total):
    answer = hit("8/0", armour=1, location="left-arm", rules={"overflow": overflow})
    assert answer.target.taken == f"left arm 2L 5B, total {total}"


@pytest.mark.parametrize(
    ("severs", "severed", "crippled"), [(True, "left arm", None), (False, None, "left arm")]
)
def test_overflow_can_sever(severs, severed, crippled):
    target = hit("11/0", armour=1, location="left-arm", rules={"overflow_severs": severs}).target
    assert (target.get("severed"), target.get("crippled")) == (severed, crippled)


def test_one_great_blow_to_an_arm_kills_unless_capped():
    assert hit("12/0", location="left-arm").target.get("dead")
    capped = hit("12/0", location="left-arm", rules={"limb_cap": True})
    assert (capped.target.taken, capped.down) == ("left arm 12L, total 5L", False)


def test_the_two_kinds_are_only_summed_on_a_shared_track():
    assert not hit("5/0", armour=1, taken="torso 6L").down
    assert hit("5/0", armour=1, taken="torso 6L", rules={"tracks": "shared"}).down


def test_past_a_full_shared_track_blunt_boxes_turn_lethal():
    rules = {"tracks": "shared"}
    first = hit("14/0", armour=1, rules=rules)
    assert first.target.taken == "torso 3L 7B, total 3L 7B"
    assert again(first, "8/0", rules=rules).target.get("crippled") == "torso, total"


def test_by_the_standard_rules_only_pen_plus_dmg_counts():
    for weapon in ("10/0", "7/3", "4/6"):
        result = hit(weapon, armour=6, rules={"damage": "standard"}).result
        assert (result.lethal, result.blunt, result.wounds) == (4, 0, 1)
    assert hit("4/1", armour=10, rules={"damage": "standard"}).result.damage == 0


def test_the_bruise_can_be_added_to_every_hit():
    assert hit("4/4", armour=5, rules={"bruise": "extra"}).result.blunt == 4
    assert hit("5/5", armour=5, rules={"bruise": "extra"}).target.taken == "torso 5L 1B, total 5L 1B"


def test_shock_armour_can_be_exempt_too():
    assert hit("4/1/1", armour="Shock", rules={"shock_exempt": True}).result.damage == 0


def test_negative_pen_can_be_ignored_on_bare_skin():
    rules = {"negative_pen": "armoured"}
    assert hit("ball bearings", rules=rules).result.lethal == 3
    assert hit("club", armour=1, rules=rules).result.damage == 0


def test_armour_holds_for_the_blow_that_ruins_it_and_not_the_next():
    first = hit("Pacifier Baton", armour="Striker", hits=20)
    assert (first.result.blunt, first.target.get("armour_id")) == (4, "torso 0")
    assert again(first, "Pacifier Baton").result.lethal == 5
    assert again(first, "Pacifier Baton", location="left-arm").result.blunt == 4


def test_wear_can_be_switched_off():
    assert hit("Pacifier Baton", armour="Striker", rules={"wear": False}).target.get("armour_id") is None


def test_a_vehicle_with_no_id_left_no_longer_stops_bruises():
    assert hit("0/0/0", armour="Dogeybone", armour_id="torso 0").result.blunt == 1


def test_a_flak_vest_leaves_the_arms_bare():
    assert hit("3/0/1", armour="Padquil Flak", location="left-arm").result.lethal == 3


def test_a_bare_pv_wears_only_when_given_an_id():
    assert hit("3/0/2", armour=5).target.get("armour_id") is None
    assert hit("3/0/2", armour=5, armour_id="torso 9").target.get("armour_id") == "torso 7"
    assert hit("3/0/2", armour=5, armour_id=9).target.armour_id.startswith("head 9, torso 7, left arm 9")


def test_without_an_ad_the_answer_says_that_armour_does_not_wear():
    assert "no AD" in hit("4/1", armour="HARD").warnings[0]


def test_each_wound_is_minus_one_to_hit():
    fields = {"skill": 5, "modifier": -1, "rolls": {"attack": 8}}
    assert hit("3/0", attacker_wounds=1, **fields).result.outcome == "wounded"
    assert hit("3/0", attacker_wounds=2, **fields).result.outcome == "miss"


@pytest.mark.parametrize(
    ("face", "location"), [(1, "head"), (2, "torso"), (6, "torso"), (7, "left-arm"), (10, "right-leg")]
)
def test_a_random_location(face, location):
    answer = hit("1/0", location="random", rolls={"location": face})
    assert answer.result.location == location
    assert any("invented" in each for each in answer.assumed)


def test_a_table_of_ones_own():
    rules = {"locations": "torso 4-20, Head: 1\u20133"}
    answer = hit("1/0", location="random", rolls={"location": 3}, rules=rules)
    assert answer.result.location == "head"
    assert not any("invented" in each for each in answer.assumed)


def test_sample_ammunition_says_that_it_is_assumed_and_typed_ratings_do_not():
    answer = hit("FEN 603")
    assert answer.defaults.ammo == "10mm STD"
    assert any("10mm STD" in each for each in answer.assumed)
    own = hit("FEN 603", ammo="3/9/1", armour=9)
    assert own.result.lethal == 3
    assert not any("10mm" in each for each in own.assumed)


def test_strength_adds_to_a_melee_blow():
    assert hit("sword", damage_bonus=2).result.lethal == 4


def test_a_miss_uses_a_round_and_an_empty_clip_does_nothing():
    first = hit("10mm", clip=1, skill=0, rolls={"attack": 2})
    assert (first.result.outcome, first.attacker.fired) == ("miss", 1)
    second = gambeson.hit("sla", attacker=first, target=first)
    assert (second.result.outcome, second.attacker.fired) == ("empty", 1)


def test_total_hits_follows_from_the_locations_unless_listed():
    assert hit("1/0", taken="Left Arm: 7 blunt; head 1l").target.taken.endswith("total 2L 7B")
    assert hit("1/0", taken="head 1L, total 2L 3B").target.taken.endswith("total 3L 3B")


def test_without_hits_the_answer_stops_at_the_damage():
    answer = gambeson.hit("sla", "30/0", armour=5)
    assert (answer.result.blunt, answer.down, answer.target.taken) == (25, None, "torso 25B, total 25B")


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"weapon": "5"}, "weapon", "5/4/3"),
        ({"weapon": "5/4/3/2"}, "weapon", "5/4/3"),
        ({"weapon": "-5/4/3"}, "weapon", "only PEN"),
        ({"weapon": "5000/4/3"}, "weapon", "limit"),
        ({"weapon": "chain ax"}, "weapon", "Chain Axe"),
        ({"ammo": "AP"}, "ammo", "Leave it out"),
        ({"weapon": "sword", "ammo": "AP"}, "ammo", "Leave it out"),
        ({"weapon": "10mm", "ammo": "hesj"}, "ammo", "10mm HESH"),
        ({"weapon": "10mm", "damage_bonus": 2}, "damage_bonus", "gun"),
        ({"modifier": 2}, "modifier", "skill"),
        ({"fired": 2}, "fired", "clip"),
        ({"fired": 3, "clip": 2}, "fired", "clip of 2"),
        ({"location": "hed"}, "location", "head"),
        ({"armour": -1}, "armour", "below 0"),
        ({"armour": "5/3"}, "armour", "a PV"),
        ({"armour_id": 5}, "armour_id", "no armour"),
        ({"armour": "Padquil Flak", "armour_id": "head 3"}, "armour_id", "does not cover"),
        ({"armour": "Padquil Flak", "armour_id": "torso 9"}, "armour_id", "ID 8"),
        ({"armour": 5, "armour_id": "torso lots"}, "armour_id", "location"),
        ({"armour": 5, "armour_id": "torso"}, "armour_id", "whole number"),
        ({"taken": 4}, "taken", "torso 3L 2B"),
        ({"taken": "torso 4"}, "taken", "torso 3L 2B"),
        ({"taken": "torso 4L 2L"}, "taken", "once each"),
        ({"taken": "torso -4L"}, "taken", "once each"),
        ({"taken": "torso 4L, torso 1B"}, "taken", "twice"),
        ({"crippled": "left arm 2"}, "crippled", "locations only"),
        ({"crippled": "left arm", "hits": None}, "crippled", "hits"),
        ({"resuscitated": True}, "resuscitated", "crippled"),
        ({"regen_every": 3}, "regen_every", "no regen"),
        ({"rules": {"locations": "head 1, torso 3-6"}}, "rule.locations", "each face"),
        ({"rules": {"locations": "head 1-2, torso 2-6"}}, "rule.locations", "each face"),
        ({"rules": {"locations": "head 1-500"}}, "rule.locations", "at most"),
        ({"skill": 3, "rolls": {"attack": 21}}, "roll.attack", "2 to 20"),
    ],
)
def test_bad_input_names_the_field(fields, field, words):
    with pytest.raises(gambeson.InputError) as fault:
        gambeson.hit("sla", **{"weapon": "5/4/3", "hits": 10, **fields})
    assert fault.value.field == field
    assert words in fault.value.cause


def test_a_group_adds_its_own_gun_and_ammunition(tmp_path):
    gear = tmp_path / "gear.toml"
    gear.write_text(
        '[weapon.Rifle]\ncalibre = "12mm"\nclip = 8\n'
        '[ammo."12mm AP"]\ncalibre = "12mm"\ndmg = 6\npen = 11\nad = 2\n'
    )
    answer = hit("rifle", ammo="ap", armour="HARD", gear=gear)
    assert (answer.result.lethal, answer.attacker.fired) == (6, 1)
    with pytest.raises(gambeson.InputError, match="cannot be loaded"):
        hit("rifle", ammo="10mm AP", gear=gear)
    with pytest.raises(gambeson.InputError, match="no 12mm STD"):
        hit("rifle", gear=gear)


@pytest.mark.parametrize(
    ("strength", "dexterity", "phys", "sizes", "bonus", "actions"),
    [(5, 5, 5, [4, 10, 5, 5, 5, 5], 1, 2), (8, 9, 9, [6, 17, 8, 8, 9, 9], 2, 3)],
)
def test_a_characters_hits(strength, dexterity, phys, sizes, bonus, actions):
    sheet = gambeson.workshop("sla", "character", strength=strength, dexterity=dexterity)
    assert sheet.result == {"phys": phys, "hits": sizes[1], "damage_bonus": bonus, "actions_a_round": actions}
    assert [row["hits"] for row in sheet.rows] == sizes


@pytest.mark.parametrize(("rules", "down"), [({}, True), ({"overflow": "carried"}, False)])
def test_a_blunt_blow_of_all_ones_hits_to_a_limb_puts_one_down(rules, down):
    assert hit("14/0/0", armour=2, hits=12, location="right-leg", rules=rules).down is down


def test_a_table_of_locations_is_checked_when_it_is_set():
    with pytest.raises(gambeson.InputError, match="not a location") as fault:
        gambeson.rules("sla", rules={"locations": "turnip"})
    assert fault.value.field == "rule.locations"


def test_the_sample_rounds_have_the_shape_that_the_sources_give():
    ammo = {item.name.removeprefix("10mm "): item for item in gambeson.gear("sla", "ammo").items}
    standard = ammo["STD"]
    assert (standard.pen, standard.dmg + standard.ad, ammo["rifle STD"].dmg + ammo["rifle STD"].ad) == (
        4,
        7,
        10,
    )
    assert all(ammo[load].dmg < standard.dmg and ammo[load].pen > standard.pen for load in ("AP", "HEAP"))
    assert all(ammo[load].dmg > standard.dmg and ammo[load].pen < standard.pen for load in ("HP", "HESH"))


def test_only_the_articles_own_options_claim_it():
    switches = gambeson.rules("sla").switches
    assert [each.name for each in switches if each.origin == "article"] == ["damage", "tracks"]


def test_a_tools_field_may_share_a_name_with_the_targets():
    assert run("workshop", "sla", "bleeding", "--hits", 4, "--json").json["rows"][0]["rounds_to_drop"] == 20


def test_the_workshop_leads_with_a_sentence():
    character = gambeson.workshop("sla", "character", strength=8, dexterity=9).verdict
    assert "17 Hits, +2 DMG in melee, and 3 actions a round, in phases 1, 3 and 5" in character
    bleeding = gambeson.workshop("sla", "bleeding", hits=10).verdict
    assert "50 rounds (150 seconds) with 1 Wound, and after 3 rounds (9 seconds) with 8" in bleeding
