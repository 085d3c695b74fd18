"""Clocks and care, played on stat blocks as the fight tracker plays them."""

import json
from xml.etree import ElementTree

import pytest

import gambeson
from gambeson.dice.roller import Roller
from gambeson.games.sla import GAME
from gambeson.inputs.blocks import as_attacker, as_target
from gambeson.inputs.question import read_attack, read_target
from gambeson.model.fields import validate
from gambeson.model.fighter import Fighter
from gambeson.questions.opening import open_rule_set


class Operative:
    """Nothing is kept between actions but the stat block, as JSON."""

    def __init__(self, rules=None, **block):
        self.rule_set, self.block = open_rule_set("sla", rules), {"hits": 10, **block}

    @property
    def body(self):
        return read_target(self.rule_set, as_target(GAME, self.block)).start

    @property
    def condition(self):
        return GAME.condition(self.body)

    @property
    def taken(self):
        return self.block.get("taken")

    def write(self, fields):
        self.block = json.loads(json.dumps({k: v for k, v in (self.block | fields).items() if v is not None}))
        return self

    def wait(self, rounds):
        for _ in range(rounds):
            self.write(GAME.target_fields(GAME.end_turn(self.body, Roller(1))))
        return self

    def care(self, name, **fields):
        armed = "weapon" in self.block
        attacker = read_attack(self.rule_set, as_attacker(GAME, self.block)).start if armed else None
        care = GAME.care[name]
        who, _ = care.run(Fighter(attacker, self.body), None, validate(care.fields, fields), Roller(1))
        fired = GAME.attacker_fields(who.attacker)["fired"] if armed else None
        return self.write(GAME.target_fields(who.target) | {"fired": fired})


def test_eight_wounds_bleed_four_hits_a_turn():
    assert Operative(wounds=8).wait(1).taken == "total 4B"


def test_one_wound_bleeds_a_hit_every_five_turns():
    kat = Operative(wounds=1)
    assert kat.wait(4).taken is None
    assert kat.wait(1).taken == "total 1B"
    assert kat.condition == ["1 Wound (-1)", "bleeds 1 in 5 rounds"]


def test_bleeding_leads_to_unconsciousness_and_then_to_dying():
    rows = gambeson.workshop("sla", "bleeding", hits=10).rows
    found = {row["wounds"]: (row["rounds_to_drop"], row["rounds_to_dying"]) for row in rows}
    assert found == {
        1: (50, 100),
        2: (40, 80),
        3: (30, 60),
        4: (20, 40),
        5: (10, 20),
        6: (5, 10),
        7: (4, 7),
        8: (3, 5),
    }


def test_a_turn_can_be_a_phase():
    assert Operative({"turn": "phase"}, wounds=1).wait(2).taken == "total 2B"


def test_by_the_standard_rules_bleeding_is_lethal():
    assert Operative({"damage": "standard"}, wounds=5).wait(2).taken == "total 2L"


@pytest.mark.parametrize(("timer", "taken"), [("kept", "total 1L 1B"), ("reset", "total 1L")])
def test_a_new_wound_and_the_bleed_timer(timer, taken):
    rules = {"bleed_timer": timer}
    kat = Operative(rules, wounds=1).wait(3)
    kat.block = gambeson.hit("sla", "1/0", target=kat.block, rules=rules).target
    assert kat.wait(1).taken.endswith(taken)


def test_the_dying_last_phys_minutes():
    kat = Operative(phys=2, taken="torso 10L", wounds=2)
    assert kat.wait(39).condition[0] == "dying (0:03 left)"
    assert kat.wait(1).condition == ["dead"]
    with pytest.raises(gambeson.InputError, match="too late"):
        kat.care("resuscitate")


def test_without_phys_the_clock_waits_and_says_why():
    dice, body = Roller(1), Operative(taken="torso 10L").body
    assert GAME.end_turn(body, dice) == body
    assert "PHYS" in dice.said()[1][0]


def test_from_dying_back_to_her_feet():
    kat = Operative(phys=5, taken="torso 10L", wounds=2).wait(20)
    assert kat.care("kick-start").condition == ["dying (4:00 left)"]
    assert kat.care("resuscitate").wait(200).condition == ["needs treatment"]
    assert kat.care("treat").condition == []
    assert kat.taken == "torso 8L, total 8L"


def test_the_resuscitated_relapse_if_they_keep_bleeding():
    kat = Operative(phys=5, taken="total 10L 10B", wounds=5).care("resuscitate")
    assert kat.wait(1).condition[0] == "dying (5:00 left)"


def test_a_crippled_arm_outlasts_healing_until_it_is_treated():
    kat = Operative(taken="left arm 5L")
    with pytest.raises(gambeson.InputError, match="below 5"):
        kat.care("treat")
    assert kat.care("heal", hits=5).condition == ["left arm crippled"]
    assert kat.care("treat", location="left arm").condition == []


def test_a_severed_arm_has_to_be_regrown():
    kat = Operative(taken="left arm 5L", severed="left arm").care("heal", hits=9)
    assert kat.condition == ["left arm severed"]
    assert kat.care("regrow", location="left-arm").condition == []


def test_healing_blunt_trauma_wakes_the_unconscious():
    kat = Operative(taken="head 4B")
    assert kat.condition == ["unconscious"]
    assert kat.care("heal", hits=1).condition == []


def test_kick_start_heals_both_kinds_at_once():
    kat = Operative(taken="torso 5L 5B", wounds=3).care("kick-start")
    assert (kat.taken, kat.block["wounds"]) == ("torso 3L 3B, total 3L 3B", 1)
    assert kat.care("kick-start", dose="plus").taken is None


def test_healing_can_be_split_between_the_kinds():
    assert (
        Operative({"healing": "split"}, taken="torso 1L 5B").care("kick-start").taken == "torso 4B, total 4B"
    )


def test_healing_is_spread_over_locations_not_given_to_each():
    hurt = "head 1L, torso 1L, left leg 4L"
    assert Operative(taken=hurt).care("heal", hits=4).taken == "left leg 2L, total 2L"
    assert (
        Operative(taken=hurt).care("heal", hits=4, location="left-leg").taken == "head 1L, torso 1L, total 2L"
    )


@pytest.mark.parametrize(("rank", "each"), [(2, 1), (3, 1), (4, 2), (6, 3), (7, 4), (8, 5), (9, 6), (15, 6)])
def test_flux_heals_hits_by_rank(rank, each):
    kat = Operative(hits=30, taken="total 20L 20B").care("flux", rank=rank, points=2)
    assert kat.taken == f"total {20 - 2 * each}L {20 - 2 * each}B"


@pytest.mark.parametrize(("rank", "left"), [(1, 7), (3, 6), (5, 5), (9, 5), (10, 0)])
def test_flux_closes_wounds_by_rank(rank, left):
    assert Operative(wounds=8).care("flux", rank=rank, mend="wounds").block["wounds"] == left


def test_regeneration_heals_both_kinds_on_its_own_clock_and_then_rests():
    stormer = Operative(regen=2, regen_every=3, taken="torso 3L 1B")
    assert stormer.wait(2).taken == "torso 3L 1B, total 3L 1B"
    assert stormer.wait(1).taken == "torso 1L, total 1L"
    body = stormer.wait(3).body
    assert stormer.taken is None
    assert GAME.end_turn(body, Roller(1)) == body


def test_repair_stops_at_new():
    kat = Operative(armour="Body Armour", armour_id="head 0, torso 3")
    assert kat.condition == ["head armour gone", "torso ID 3"]
    assert kat.care("repair", points=10).block["armour_id"] == "torso 13"
    assert "armour_id" not in kat.care("repair").block


def test_a_bare_pv_is_repaired_by_points():
    assert Operative(armour=5, armour_id="torso 3").care("repair", points=4).block["armour_id"] == "torso 7"


def test_reload():
    assert "fired" not in Operative(weapon="FEN 603", clip=20, fired=7).care("reload").block


@pytest.mark.parametrize(
    ("block", "care", "fields", "words"),
    [
        ({}, "kick-start", {}, "nothing"),
        ({"wounds": 1}, "heal", {}, "Hits healed"),
        ({"taken": "torso 1L"}, "flux", {"rank": 1}, "rank 2"),
        ({"wounds": 1}, "flux", {"rank": 1, "mend": "wounds", "location": "head"}, "no location"),
        ({}, "treat", {}, "nothing crippled"),
        ({"taken": "head 4L"}, "treat", {}, "resuscitated"),
        ({}, "resuscitate", {}, "only the dying"),
        ({}, "regrow", {"location": "left-arm"}, "not a severed"),
        ({"armour": "HARD"}, "repair", {}, "no damaged"),
        ({"armour": 5, "armour_id": 3}, "repair", {}, "bare PV"),
        ({"weapon": "sword"}, "reload", {}, "not counted"),
        ({"weapon": "10mm", "clip": 5}, "reload", {}, "already full"),
    ],
)
def test_care_that_cannot_apply_is_refused(block, care, fields, words):
    with pytest.raises(gambeson.InputError, match=words):
        Operative(**block).care(care, **fields)


def test_tracks_are_a_row_for_each_kind_unless_shared():
    hurt = {"taken": "head 1L 2B"}
    assert GAME.tracks(Operative(**hurt).body) == [
        ("lethal", 10, 1, 0),
        ("blunt", 10, 0, 2),
        ("head lethal", 4, 1, 0),
        ("head blunt", 4, 0, 2),
    ]
    shared = Operative({"tracks": "shared"}, **hurt)
    assert GAME.tracks(shared.body) == [("total", 10, 1, 2), ("head", 4, 1, 2)]


def test_the_drawing_says_each_state_in_words_and_fixes_no_colour():
    kat = Operative(armour="HARD", taken="left arm 5B, right leg 5L", severed="left leg", armour_id="torso 0")
    svg = GAME.draw(kat.body)
    words = " ".join(ElementTree.fromstring(svg).itertext())
    for expected in ("5 blunt not working, ID 40", "5 lethal crippled", "severed", "torso (10) ID 0"):
        assert expected in words
    assert "#" not in svg
