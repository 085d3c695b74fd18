"""Overrides, joining, several combatants in one action, and mending a wrong target."""

import pytest

import gambeson
from gambeson import InputError
from gambeson.dice.roller import Roller
from gambeson.table.rolling import TableDice

THUG = {"side": "gang", "weapon": "1d6", "attack_bonus": 2, "hp": 30, "defense": 10, "reflex": 0}
ROSTER = {
    "game": "d20",
    "vex": {"side": "crew", "weapon": "ak-47", "loaded": 30, "attack_bonus": 5, "hp": 40, "defense": 12},
    "thug": {**THUG, "count": 3},
}


def lost(fight):
    return [who.fields.get("hp_lost", 0) for who in fight.status().combatants]


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ({"hp_lost": "+2"}, "hp_lost", 6),
        ({"hp_lost": "\u22123"}, "hp_lost", 1),
        ({"hp_lost": "2"}, "hp_lost", 2),
        ({"loaded": "-10"}, "loaded", 20),
        ({"attack_bonus": "+2"}, "attack_bonus", 2),  # a bonus is written with its sign
        ({"attack_bonus+": "2"}, "attack_bonus", 7),
        ({"tough": "+1"}, "tough", 1),
    ],
)
def test_a_sign_adds_to_a_count(typed, field, value, start):
    fight = start(ROSTER)
    fight.set("vex", hp_lost=4)
    fight.set("vex", **typed)
    assert fight.status()["vex"].fields[field] == value


def test_a_new_weapon_or_armour_says_what_it_clears_and_what_stays(start):
    gun = {"weapon": "smg", "ammo": "apds", "rounds": 3, "clip": 30, "skill": 5, "body": 4}
    fight = start({"game": "sr2", "kat": gun})
    cleared, kept = fight.set("kat", weapon="heavy-pistol", ammo="apds").warnings
    assert "rounds 3" in cleared and "clip 30" in cleared and "ammo" not in cleared and "skill 5" in kept
    assert fight.set("kat", weapon="Heavy Pistol").warnings == []
    assert fight.status()["kat"].fields.ammo == "apds"
    fight = start({"game": "sla", "op": {"hits": 12, "armour": "Body Armour", "armour_id": "torso 2"}})
    assert "armour id" in fight.set("op", armour="Exo Base").warnings[0]
    assert "armour_id" not in fight.status()["op"].fields


def test_more_of_a_kind_take_the_next_free_numbers(start):
    fight = start(ROSTER)
    fight.remove("thug2")
    assert fight.add("thug", count=3, **THUG).text == "thug2, thug4, thug5 join"


@pytest.mark.parametrize("name", ["\u0645\u06cc\u200c\u0631\u0648\u0645", "👩\u200d🚀", "Mr\u00a0Johnson"])
def test_a_name_may_have_a_joiner_or_a_no_break_space(name, start):
    fight = start({**ROSTER, name: THUG})
    assert (
        fight.attack("vex", name.replace("\u200c", "").replace("\u00a0", " ")).text == f"vex attacks {name}"
    )


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ({"weapon": "heavy-pistol", "skill": 3, "armour": "4/3"}, r"body: .*\(for guard\)"),
        ({"weapon": "heavy-pistol", "ammo": "cannon", "skill": 3, "body": 4}, r"ammo: .*\(for guard\)"),
        (
            {"body": 4, "weapons": {"a": "9M", "b": {"weapon": "light-pistol", "ammo": "cannon"}}},
            "for b, of guard",
        ),
        ({"body": 4, "weapons": {"a": {"weapon": "9M", "body": 3}}}, "belongs to the combatant"),
        ({"body": 4, "weapons": {"a": "9M"}, "using": "b"}, "not one of its weapons"),
    ],
)
def test_a_combatant_who_cannot_be_played_is_refused_by_name(block, message, start):
    with pytest.raises(InputError, match=message):
        start({"game": "sr2", "guard": block})


def test_an_attack_that_cannot_be_finished_spends_nothing(start):
    fight = start({"game": "sr2", "kat": {"weapon": "9M", "clip": 6, "body": 4}, "cop": {"body": 4}})
    with pytest.raises(InputError, match="skill"):
        fight.attack("kat", "cop")
    assert not fight.status().can_undo


def test_hit_points_are_rolled_for_each_copy_and_averaged_in_a_question(start):
    fight = start({"game": "d20", "orc": {"count": 30, "hp": "2d8+2"}}, rolls={"orc7.hp": 16})
    points = [who.fields.hp for who in fight.status().combatants]
    assert points[6] == 18 and len(set(points)) > 5 and min(points) >= 4 and max(points) <= 18
    odds = gambeson.odds("d20", "1d20", hp="2d8+2")
    assert odds.down_by[1] == pytest.approx(0.5) and "average, 11" in odds.assumed[0]


def test_several_attackers_are_one_action_with_one_undo(start):
    fight = start(ROSTER)
    fight.set("thug2", hp_lost=30)
    rolls = {"thug1.attack": 10, "thug1.damage": 3, "thug3.attack": 15, "thug3.damage": 5}
    action = fight.attack("thug*", "vex", rolls=rolls)
    assert [(each.attacker, each.damage) for each in action.results] == [("thug1", 3), ("thug3", 5)]
    assert lost(fight)[0] == 8
    fight.undo()
    assert lost(fight)[0] == 0


def test_each_target_has_fields_of_its_own(start):
    fight = start(ROSTER)
    rolls = {"thug1.attack": 6, "thug1.damage": 9, "thug2.attack": 6}
    fight.attack("vex", ["thug1", "thug2:cover=half"], rolls=rolls)
    assert (lost(fight), fight.status()["vex"].fields.loaded) == ([0, 9, 0, 0], 28)


def test_an_area_is_one_roll_and_one_spending_of_rounds(start):
    fight = start(ROSTER)
    saves = {"thug1.reflex": 2, "thug2.reflex": 19, "thug3.reflex": 3}
    action = fight.attack("vex", "thug*", fire="autofire", rolls={"attack": 15, "damage": 7, **saves})
    assert (lost(fight), fight.status()["vex"].fields.loaded) == ([0, 7, 0, 7], 20)
    assert (action.rolls["attack"], action.rolls["damage"]) == (15, 7)


def test_shared_faces_are_read_against_each_target_number():
    dice = TableDice(Roller(1, gambeson.dice.typed.Typed(None, {"attack": "6,5,3,2"})))
    scores = []
    for tn in (3, 5, 8, 2, 8):
        with dice.owned(f"tn{tn}", ("attack",)):
            scores.append(dice.successes("attack", 4, tn))
    assert scores[:2] + scores[3:4] == [3, 2, 4] and scores[2] == scores[4] <= 1


def test_a_wrong_target_is_mended_with_the_same_dice(start):
    fight = start(ROSTER)
    fight.set("thug2", armour="3/+9")
    fight.attack("vex", "thug1", rolls={"attack": 12}, faces={"damage": "5,6"}, hidden=True)
    mended = fight.retarget("thug2")
    assert (lost(fight), fight.status()["vex"].fields.loaded, mended.hidden) == ([0, 0, 8, 0], 29, True)
    assert [entry.command for entry in fight.log().entries] == ["start", "set", "attack"]
    assert fight.retarget("thug3", rolls={"damage": 2}).result.damage == 2
    with pytest.raises(InputError, match="not in this fight"):
        fight.retarget("nobody")
    assert lost(fight) == [0, 0, 0, 2]
    fight.next()
    with pytest.raises(InputError, match="not an attack"):
        fight.retarget("thug1")


def test_rolled_dice_stay_the_same_when_the_new_target_needs_other_numbers(start):
    roster = {
        "game": "sr2",
        "kat": {"weapon": "9M", "skill": 8, "body": 3},
        "a": {"body": 2},
        "b": {"body": 9},
    }
    for seed in range(8):
        fight = start(roster, seed=seed)
        assert fight.attack("kat", "a").rolls["attack"] == fight.retarget("b").rolls["attack"]


def test_harm_needs_no_attacker(start):
    fight = start(ROSTER)
    fight.harm("vex,thug1", "2d6", rolls={"vex.damage": 4, "thug1.damage": 9})
    assert lost(fight) == [4, 9, 0, 0]


def test_a_condition_runs_out_or_is_cleared(start):
    fight = start(ROSTER)
    fight.condition("vex", "blinded", lasts="2 turns"), fight.condition("thug*", "afraid")
    fight.next()
    assert "blinded (1 turn)" in fight.status()["vex"].condition
    assert [step.text for step in fight.next().steps] == ["vex: blinded ends"]
    fight.clear("thug1", "Afraid")
    assert [len(who.conditions) for who in fight.status().combatants] == [0, 0, 1, 1]


def test_the_log_has_a_title_the_roster_and_how_it_ended(start):
    fight = start(ROSTER)
    fight.attack("vex", "thug1", rolls={"attack": 15, "damage": 9})
    text = fight.log().to_markdown()
    assert text.startswith("### 0: d20 Modern") and "| vex | crew | ak-47 |" in text
    assert "hp: 21 of 30" in text.partition("How it stands")[2]


def test_a_grenade_is_thrown_once_wears_a_wall_once_and_can_catch_its_thrower(start):
    thrower = {"weapon": "offensive-grenade", "skill": 6, "body": 4, "strength": 4}
    roster = {
        "game": "sr2",
        "kat": thrower,
        "cop": {"body": 4, "count": 2},
        "wall": {"kind": "barrier", "armour": "4"},
    }
    on_target = {"attack": 3, "scatter": 1}
    one, all_ = start(roster), start(roster)
    one.attack("kat", "cop1:through=wall", rolls=on_target)
    targets = {"kat": {"blast_distance": 6}, "cop1": {"through": "wall"}, "cop2": {"through": "wall"}}
    resists = {f"{name}.resist": 0 for name in targets}
    results = all_.attack("kat", targets, rolls=on_target | resists).results
    # Power 10 loses 4 to the wall, or 1 for each metre.
    assert [(each.target, each.resists) for each in results] == [
        ("cop1", "6S"),
        ("cop2", "6S"),
        ("kat", "4S"),
    ]
    assert all_.status()["wall"].fields == one.status()["wall"].fields
    assert all_.status()["kat"].fields.physical == 10
