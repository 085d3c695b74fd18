"""Melee, against arithmetic done by hand."""

import pytest

from gambeson import Fight, duel, hit, odds

BLADE = {"weapon": "katana", "strength": 5, "skill": 6, "attacker_body": 4, "attacker_armour": "5/3"}
BRAWLER = {"body": 5, "armour": "4/2", "parry": 6, "parry_weapon": "club", "parry_strength": 6}


def exchange(attack, parry, resist=0, **fields):
    rolls = {"attack": attack, "parry": parry, "resist": resist}
    return hit("sr2", **BLADE | BRAWLER | fields, rolls=rolls, seed=1)


def said(answer, rule):
    return [step.text for step in answer.steps if step.rule == rule]


def test_a_defender_who_wins_five_to_two_strikes_with_his_own_weapon():
    # The club is (6 + 1)M Stun against Impact 3. Three net successes raise it to Serious.
    answer = exchange(2, 5)
    assert (answer.result.outcome, answer.result.damage) == ("parried", 0)
    assert said(answer, "Resists")[-1] == "4M Stun with 4 dice"
    assert answer.attacker.attacker_stun == answer.result.attacker_damage == 6
    assert exchange(2, 5, rules={"full_melee": False}).attacker.attacker_stun == 0


def test_a_defender_can_win_against_a_blow_with_no_successes():
    assert exchange(0, 1).attacker.attacker_stun == 3


@pytest.mark.parametrize(("both", "blank", "boxes"), [(3, "miss", 3), (0, "miss", 0), (0, "hit", 3)])
def test_a_tie_goes_to_the_attacker(both, blank, boxes):
    assert exchange(both, both, rules={"blank_melee": blank}).result.damage == boxes


@pytest.mark.parametrize(
    ("fields", "mine", "theirs"),
    [
        ({}, 4, 4),
        ({"parry_weapon": "knife"}, 3, 5),
        ({"parry_weapon": "staff", "parry_reach": 1}, 6, 2),
        ({"friends": 1}, 3, 5),
        ({"friends": -9, "weapon": "pole arm"}, 7, 2),
        ({"prone": True, "attacker_physical": 3}, 4, 4),
        ({"attacker_prone": True, "stun": 6}, 4, 5),
        ({"earlier_targets": 1}, 6, 4),
    ],
)
def test_target_numbers(fields, mine, theirs):
    answer = exchange(1, 1, **fields)
    assert f"TN {mine}:" in said(answer, "Attack")[0]
    assert f"TN {theirs}:" in said(answer, "Parry")[-1]


@pytest.mark.parametrize(
    ("weapon", "code"), [("knife", "3L"), ("(STR+2)S", "5S"), ("stun baton", "5S"), ("monowhip", "9S")]
)
def test_power_comes_from_strength_and_meets_impact(weapon, code):
    assert exchange(1, 0, weapon=weapon).result.resists == code


def test_only_full_defence_resists_with_the_pool():
    pool = {"dodge": 3, "parry_pool": 2, "combat_pool": 6}
    usual = exchange(2, 0, **pool)
    assert (usual.result.resist_dice, usual.target.pool_spent) == (5, 2)
    assert said(usual, "Parry")[-1].startswith("8 dice")
    rolls = {"attack": 2, "parry": 0, "dodge": 3}
    full = hit("sr2", **BLADE | BRAWLER | pool, full_defence=True, rolls=rolls)
    assert (full.result.outcome, full.target.pool_spent) == ("clean miss", 3)
    assert said(full, "Parry")[-1].startswith("6 dice")


def test_the_attackers_hardened_armour_turns_the_blow():
    assert exchange(1, 5, attacker_armour="light-military").attacker.attacker_stun == 0


def test_a_blow_that_cannot_be_rolled_is_named():
    answer = odds("sr2", "katana", strength=4, skill=4, body=4, parry=4, parry_strength=3)
    assert "attacker_body" in answer.warnings[0]


def test_a_duel_counts_the_defenders_blow():
    # In one exchange, each side is at 9 boxes (+3) with one die, and any Deadly blow leaves a wound.
    # With p = 1/6 at TN 7, the first to swing loses on the other's success alone, and wins any tie but on a 1.
    twin = {"weapon": "9D", "ammo": "sharp", "skill": 1, "body": 1, "strength": 1, "physical": 9}
    answer = duel("sr2", twin, twin, first="a", turns=1)
    hits, is_hit, neither = 26 / 36, 5 / 36, 5 / 36
    assert (answer.win, answer.loss) == pytest.approx((hits + neither * is_hit, is_hit + neither * hits))


def test_in_a_fight_the_second_weapon_parries_and_the_fall_shows(tmp_path):
    razor = {"body": 5, "strength": 6, "weapons": {"smg": {"weapon": "uzi"}, "katana": {"skill": 5}}}
    thug = {"weapon": "club", "skill": 3, "strength": 4, "body": 4, "armour": "jacket", "willpower": 2}
    fight = Fight.start({"game": "sr2", "razor": razor, "thug": thug}, file=tmp_path / "a.fight")

    def thug_now():
        return fight.status().combatants[1]

    fight.attack("thug", "razor", rolls={"attack": 1, "parry": 3, "resist": 1, "knockdown": 0})
    assert (thug_now().fields.physical, thug_now().condition) == (6, ["+3 TN", "prone"])
    assert "TN 5" in fight.stand("thug", rolls={"stand": 0}).steps[0].text
    assert "prone" in thug_now().condition
    fight.stand("thug", rolls={"stand": 1})
    assert thug_now().condition == ["+3 TN"]


def test_the_defenders_blow_wears_the_attackers_armour_and_undoes_first_aid(tmp_path):
    # A pole arm at Strength 9 is 12S. Against (2 + 1) x 2 x 2 = 12 it costs 1, off Impact.
    troll = {"weapon": "pole arm", "skill": 4, "strength": 9, "body": 9}
    thug = {"weapon": "knife", "skill": 3, "strength": 3, "body": 6, "armour": "vest"}
    roster = {"game": "sr2", "troll": troll, "thug": thug | {"physical": 1, "effects": "treated"}}
    fight = Fight.start(roster, file=tmp_path / "a.fight")
    fight.attack("thug", "troll", rolls={"attack": 0, "parry": 1, "resist": 2, "knockdown": 3})
    now = fight.status().combatants[1].fields
    assert (now.physical, now.armour, now.armour_full, now.get("effects")) == (4, "2/0", "vest", None)
