"""Defense, full attacks, autofire and nonlethal damage, by hand."""

import pytest

import gambeson

GUN = {"weapon": "4", "attack_bonus": 5, "multiplier": 1}


def chance_to_hit(**fields):
    return gambeson.odds("d20", **{**GUN, **fields}).measures["damage"].at_least(1)


@pytest.mark.parametrize(
    ("fields", "needs"),
    [
        ({}, 11),
        ({"shield": 2, "force_field": 3, "deflection": 1}, 17),
        ({"dex_bonus": 3}, 11),
        ({"dex_bonus": 3, "flat_footed": True, "shield": 1}, 9),
        ({"dex_bonus": -2, "flat_footed": True}, 11),
        ({"dex_bonus": 4, "armour": "plate-mail", "rules": {"armour_rule": "d20-modern"}}, 11 - 3 + 8),
        ({"iterative": 2}, 16),
    ],
)
def test_what_changes_the_roll_needed(fields, needs):
    assert chance_to_hit(defense=16, **fields) == pytest.approx((21 - needs) / 20)


def test_the_flat_footed_have_acted_by_the_second_round():
    answer = gambeson.odds("d20", **GUN, defense=16, dex_bonus=4, flat_footed=True, hp=8, attacks=2)
    assert answer.down_by[2] == pytest.approx(0.7 * 0.5)


@pytest.mark.parametrize(("base", "hits"), [(5, 0.95), (6, 1.75), (11, 2.3), (15, 2.3), (16, 2.6)])
def test_a_full_attack_adds_attacks_5_lower(base, hits):
    answer = gambeson.odds("d20", "4", multiplier=1, attack_bonus=18, base_attack=base, defense=18)
    assert answer.measures["damage"].mean == pytest.approx(4 * hits)


def test_each_attack_meets_the_armour_and_the_threshold_for_itself():
    fields = {"armour": "3/+1", "defense": 10, "hp": 50, "con": 10, "fort": 0, "loaded": 5}
    rolls = {"attack": [9, 12], "damage": [12, 11]}
    answer = gambeson.hit("d20", "2d6", attack_bonus=6, base_attack=6, **fields, rolls=rolls)
    assert (answer.target.hp_lost, answer.attacker.loaded, answer.down) == (9 + 8, 3, False)
    odds = gambeson.odds("d20", "2d6", attack_bonus=6, base_attack=6, **fields, rolls=rolls)
    assert odds.measures["damage"].distribution == {17: 1}


def test_a_full_attack_stops_when_the_target_falls():
    fields = {"attack_bonus": 11, "base_attack": 11, "defense": 10, "hp": 4, "loaded": 9}
    answer = gambeson.hit("d20", "4", **fields, rolls={"attack": [2]})
    assert (answer.target.hp_lost, answer.attacker.loaded) == (4, 8)


def test_a_full_attack_stops_when_the_gun_is_empty():
    fields = {"attack_bonus": 30, "base_attack": 16, "defense": 5, "loaded": 2}
    assert max(gambeson.odds("d20", "4", multiplier=1, **fields).measures["damage"].distribution) == 8


def test_a_full_attack_and_its_saves_against_the_same_attacks_one_by_one():
    # Each needs a 2, so two attacks of a series are a full attack.
    fields = {"weapon": "2d8", "attack_bonus": 20, "defense": 10, "hp": 30, "con": 11, "fort": 3}
    singly = gambeson.odds("d20", **fields, attacks=6).down_by
    for loaded in (None, 99):
        paired = gambeson.odds("d20", **fields, base_attack=6, loaded=loaded, attacks=3).down_by
        assert list(paired.values()) == pytest.approx([singly[2], singly[4], singly[6]])


@pytest.mark.parametrize(("feat", "square"), [(False, 0.55), (True, 0.75)])
def test_autofire_hits_a_square_and_then_calls_for_reflex(feat, square):
    fields = {"attack_bonus": 4, "autofire_feat": feat, "defense": 40, "reflex": 2}
    answer = gambeson.odds("d20", "uzi", fire="autofire", **fields)
    assert answer.measures["damage"].mean == pytest.approx(square * 12 / 20 * 7)


def test_autofire_takes_ten_rounds():
    fields = {"fire": "autofire", "attack_bonus": 4, "reflex": 2}
    assert gambeson.hit("d20", "uzi", **fields, loaded=12).attacker.loaded == 2
    assert gambeson.hit("d20", "uzi", **fields, loaded=9).result.outcome == "empty"


@pytest.mark.parametrize(
    ("rolls", "outcome", "state"),
    [
        ({"damage": 13}, "shrugged off", {}),
        ({"damage": 14, "fort": 12}, "dazed", {"dazed": 2}),
        ({"damage": 14, "fort": 11, "out": 3}, "knocked out", {"out_for": 4}),
    ],
)
def test_nonlethal_damage_that_reaches_the_threshold(rolls, outcome, state):
    answer = gambeson.hit("d20", "3d6", nonlethal=True, armour="2/+1", hp=5, con=12, fort=3, rolls=rolls)
    assert (answer.result.outcome, answer.target.hp_lost, answer.down) == (outcome, 0, "out_for" in state)
    assert {name: answer.target[name] for name in ("dazed", "out_for") if name in answer.target} == state


def test_nonlethal_damage_never_adds_up():
    each = 6 / 36 * 11 / 20
    answer = gambeson.odds("d20", "2d6", nonlethal=True, hp=3, con=10, fort=3, attacks=3)
    assert answer.down_by[3] == pytest.approx(1 - (1 - each) ** 3)


def test_the_dazed_lose_one_attack():
    assert gambeson.odds("d20", "4", hp=4, attacker_dazed=2, attacks=2).down_by == {1: 0, 2: 1}


@pytest.mark.parametrize(
    ("fields", "switch", "usual", "switched"),
    [
        ({"armour": "4/+1 & 3/+1"}, {"armours_stack": True}, 8, 5),
        ({"armour": "4/+1", "energy": True}, {"armour_stops_energy": False}, 8, 12),
        ({"armour": "4/+1", "con": 10, "fort": -30, "hp": 30}, {"massive_before_dr": True}, 8, 31),
    ],
)
def test_rulings_taken_the_other_way(fields, switch, usual, switched):
    for rules, lost in (({}, usual), (switch, switched)):
        assert gambeson.hit("d20", "12", **fields, rules=rules, rolls={"fort": 5}).target.hp_lost == lost


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"weapon": "glock-17", "fire": "autofire"}, "fire"),
        ({"fire": "autofire"}, "reflex"),
        ({"nonlethal": True}, "con"),
        ({"shield": 2}, "shield"),
        ({"base_attack": 5, "iterative": 2}, "iterative"),
        ({"thrown": True, "increment": 10, "range": 51, "defense": 10}, "range"),
    ],
)
def test_what_cannot_apply_is_refused(fields, field):
    with pytest.raises(gambeson.InputError) as fault:
        gambeson.hit("d20", **{**GUN, **fields})
    assert fault.value.field == field


def test_only_the_gear_of_the_articles_examples_claims_it():
    claimed = {item.name for item in gambeson.gear("d20").items if item.origin == "article"}
    assert claimed == {"falchion", "boltgun", "bulletproof-vest", "full-flak", "light-carapace"}
