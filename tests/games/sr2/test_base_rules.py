"""The rulebook's attack, as both articles take it for granted."""

import re

import pytest

from gambeson import InputError, hit


def shot(weapon="9M", attack=2, resist=2, more=None, **fields):
    rolls = {"attack": attack, "resist": resist} | (more or {})
    return hit("sr2", weapon, **{"skill": 10, "body": 8, "seed": 1} | fields, rolls=rolls)


def attack_tn(weapon="9M", **fields):
    line = next(step.text for step in shot(weapon, **fields).steps if step.rule == "Attack")
    return int(re.search(r"TN (\d+)", line)[1])


@pytest.mark.parametrize(
    ("attack", "resist", "boxes"),
    [(5, 3, 6), (3, 2, 3), (2, 3, 3), (1, 3, 1), (1, 4, 1), (1, 5, 0), (9, 0, 10)],
)
def test_net_successes_stage_towards_zero(attack, resist, boxes):
    assert shot(armour="5/3", attack=attack, resist=resist).result.damage == boxes


@pytest.mark.parametrize(("dodge", "outcome"), [(3, "clean miss"), (2, "wounded")])
def test_pool_successes_must_beat_the_attack_for_a_clean_miss(dodge, outcome):
    assert shot(attack=2, resist=0, dodge=4, more={"dodge": dodge}).result.outcome == outcome


def test_the_combat_pool_is_spent_and_runs_out():
    pools = {"pool": 4, "attacker_combat_pool": 6, "dodge": 3, "combat_pool": 4}
    first = shot(**pools)
    assert (first.attacker.attacker_pool_spent, first.target.pool_spent) == (4, 3)
    second = hit("sr2", attacker=first, target=first, rolls={"attack": 1})
    assert second.result.resist_dice == 9
    assert any(step.text.startswith("12 dice") for step in second.steps)
    assert (second.attacker.attacker_pool_spent, second.target.pool_spent) == (6, 4)


def test_a_miss_costs_the_target_no_pool():
    assert not shot(attack=0, dodge=3, combat_pool=4).target.get("pool_spent")


def test_the_rule_of_six_in_typed_faces():
    answer = hit("sr2", "9M", skill=4, tn=9, body=1, faces={"attack": "6+3,6+2,5,1"})
    assert answer.rolls["attack"] == 1


RANGES = {
    "holdout": (5, 15, 30, 50),
    "light-pistol": (5, 15, 30, 50),
    "heavy-pistol": (5, 20, 40, 60),
    "smg": (10, 40, 80, 150),
    "taser": (5, 10, 12, 15),
    "shotgun": (10, 20, 50, 100),
    "sporting-rifle": (30, 60, 150, 300),
    "sniper-rifle": (40, 80, 200, 400),
    "assault-rifle": (15, 40, 100, 250),
    "lmg": (20, 40, 80, 150),
    "mmg": (40, 150, 300, 500),
    "hmg": (40, 150, 400, 800),
    "assault-cannon": (50, 150, 450, 1300),
    "grenade-launcher": (50, 100, 150, 300),
    "missile-launcher": (70, 150, 450, 1500),
}


@pytest.mark.parametrize(("gun", "edges"), RANGES.items())
def test_ranges(gun, edges):
    load = {"gun": gun, "ammo": "blast" if "launcher" in gun else "regular"}
    long = 8 if gun == "grenade-launcher" else 6
    assert [attack_tn(range=edge, **load) for edge in edges] == [4, 5, long, 9]
    assert [attack_tn(range=edge + 1, **load) for edge in edges[:3]] == [5, long, 9]
    with pytest.raises(InputError, match="out of reach"):
        shot(range=edges[3] + 1, **load)


@pytest.mark.parametrize(
    ("fields", "tn"),
    [
        ({"cover": "partial"}, 8),
        ({"cover": "blind", "through": 2}, 12),
        ({"moving": "walking", "target_moving": "running"}, 7),
        ({"moving": "running-rough", "target_moving": "stationary"}, 9),
        ({"earlier_targets": 2, "melee_opponents": 1}, 10),
        ({"sight": "smartlink", "aim": 2}, 2),
        ({"sight": "smartlink", "second_gun": True}, 6),
        ({"sight": "goggles", "modifier": 3}, 6),
        ({"sight": "laser", "gun": "smg", "range": 50}, 5),
        ({"sight": "laser", "gun": "smg", "range": 51}, 6),
        ({"gun": "smg", "range": 150, "scope": 2}, 5),
        ({"gun": "smg", "range": 150, "tn": 3}, 3),
        ({"attacker_physical": 2}, 5),
        ({"attacker_physical": 3, "attacker_stun": 6}, 9),
        ({"fired": 1}, 5),
        ({"rounds": 3}, 7),
        ({"rounds": 3, "fired": 3, "recoil_comp": 2}, 8),
        ({"rounds": 10, "recoil_comp": 6, "gun": "lmg"}, 8),
        ({"rounds": 10, "recoil_comp": 6, "gun": "hmg"}, 12),
        ({"rounds": 10, "recoil_comp": 6, "gun": "hmg", "ammo": "apdu"}, 12),
    ],
)
def test_target_number(fields, tn):
    assert attack_tn(**fields) == tn


def test_an_action_holds_two_attacks():
    first = shot(rounds=3)
    second = hit("sr2", attacker=first, body=4)
    assert (first.attacker.fired, second.attacker.get("fired")) == (3, None)


@pytest.mark.parametrize(("rounds", "code"), [(1, "5M"), (2, "7M"), (3, "8S"), (6, "11D"), (10, "15D")])
def test_bursts(rounds, code):
    assert shot("5M", rounds=rounds).result.resists == code


def test_tracers_count_for_the_level_only():
    assert shot("5M", rounds=10, ammo="tracer").result.resists == "12D"


def test_a_gun_runs_dry_in_the_middle_of_a_burst():
    last = shot("7M", rounds=3, clip=20, loaded=2)
    assert (last.result.resists, last.attacker.loaded) == ("9M", 0)
    assert hit("sr2", attacker=last, body=4).result.outcome == "no attack"


def test_a_called_shot_costs_4_for_a_level():
    assert (attack_tn(called="vitals"), shot(called="vitals").result.resists) == (8, "9S")


@pytest.mark.parametrize(("metres", "code", "tn"), [(3, "10D", 6), (4, "9D", 5), (9, "8D", 4)])
def test_shot_spreads(metres, code, tn):
    fields = {"gun": "shotgun", "choke": 3, "range": metres, "modifier": 3, "sight": "smartlink"}
    assert (shot("10D(f)", **fields).result.resists, attack_tn("10D(f)", **fields)) == (code, tn)


def test_each_body_in_front_of_shot_is_a_die():
    assert shot("shotgun", ammo="shot", in_front=2).result.resist_dice == 10


@pytest.mark.parametrize(
    ("grenade", "code", "track"),
    [("offensive", "4S", "physical"), ("defensive", "2S", "physical"), ("concussion", "6M", "stun")],
)
def test_blasts_fall_off_and_meet_impact(grenade, code, track):
    result = shot(f"{grenade} grenade", blast_distance=3, armour="5/3").result
    assert (result.resists, result[track]) == (code, result.damage)
    assert shot(f"{grenade} grenade", blast_distance=12).result.outcome == "harmless"


@pytest.mark.parametrize(("parry", "resist", "boxes"), [(0, 1, 10), (1, 2, 3), (4, 0, 3), (5, 0, 0)])
def test_melee_stages_each_side_apart(parry, resist, boxes):
    blow = {"ammo": "sharp-melee", "armour": "5/3", "parry": 6, "strength": 5}
    answer = shot("7M", attack=4, resist=resist, more={"parry": parry}, **blow)
    assert (answer.result.resists, answer.result.damage) == ("4M", boxes)


@pytest.mark.parametrize(("successes", "result"), [(0, "prone"), (2, "pushed back 1 m"), (3, "stays up")])
def test_knockdown_must_beat_its_threshold(successes, result):
    assert shot(more={"knockdown": successes}).result.knockdown == result


def test_knockdown_at_the_extremes():
    assert shot(attack=6, resist=0).result.knockdown == "prone"
    unhurt = {"attack": 1, "resist": 6, "more": {"knockdown": 0}}
    assert shot(**unhurt).result.knockdown is None
    assert shot(**unhurt, rules={"knockdown_unhurt": True}).result.knockdown == "prone"


def test_stun_overflows_box_for_box():
    answer = shot("9S stun", stun=6)
    assert (answer.target.stun, answer.target.physical, answer.down) == (10, 2, True)


@pytest.mark.parametrize(("before", "word"), [(0, "unconscious"), (1, "dying"), (3, "dying"), (4, "dead")])
def test_death_comes_past_the_natural_body(before, word):
    answer = shot("9D", body=4, dermal=1, physical=before)
    assert answer.steps[-1].text.endswith(word) or answer.steps[-2].text.endswith(word)


@pytest.mark.parametrize(("weapon", "on", "boxes"), [("9D", True, 13), ("8D", True, 10), ("9D", False, 10)])
def test_over_damage(weapon, on, boxes):
    assert shot(weapon, attack=7, resist=0, body=4, rules={"over_damage": on}).result.damage == boxes


def test_the_unconscious_do_not_shoot():
    assert shot(attacker_stun=10).result.outcome == "no attack"


def test_a_helmet_adds_and_layers_do_not():
    assert shot("14M", armour="jacket + clothing + helmet").result.resists == "8M"
