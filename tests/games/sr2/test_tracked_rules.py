"""The base rules in a tracked fight, against arithmetic done by hand."""

import pytest

import gambeson
from gambeson import Fight

ARMS = {
    "pistol": {"weapon": "ares-predator", "skill": 5, "pool": 4},
    "grenade": {"weapon": "offensive-grenade", "skill": 4},
    "katana": {"weapon": "katana", "skill": 5},
    "ball": {"weapon": "powerball", "force": 5, "skill": 5, "pool": 2},
}
ANN = {"body": 5, "strength": 5, "willpower": 4, "magic": 6, "reaction": 9, "initiative_dice": 3}
THUGS = {"count": 2, "body": 4, "strength": 4, "reaction": 3, "armour": "4/3"}


@pytest.fixture
def fight(tmp_path):
    roster = {"game": "sr2", "ann": ANN | {"combat_pool": 6, "weapons": ARMS}, "thug": THUGS}
    return Fight.start(roster, file=tmp_path / "a.fight", seed=1, rolls={"ann.initiative": 18})


def said(action, rule):
    return [step.text for step in action.steps if step.rule == rule]


def test_wounds_come_off_reaction_before_the_roll(fight):
    fight.set("ann", physical=3, stun=1)
    fight.set("thug1", physical=6)
    fight.next(rolls={"ann.initiative": 5, "thug2.initiative": 4})
    assert [(each.name, each.initiative) for each in fight.order().order] == [
        ("ann", 11),
        ("thug2", 7),
        ("ann", 1),
    ]


def test_pool_recoil_and_a_second_target_last_for_one_action(fight):
    def shot(target):
        return said(fight.attack("ann", target, rolls={"attack": 0}), "Attack")[0].partition(":")[0]

    assert [shot("thug1"), shot("thug2")] == ["9 dice at TN 4", "7 dice at TN 7"]
    fight.done()
    assert shot("thug2") == "9 dice at TN 4"


def test_a_grenade_after_a_shot_is_one_throw_for_all(fight):
    fight.attack("ann", "thug1", rolls={"attack": 0})
    targets = {"thug1": {}, "thug2": {"blast_distance": 2}}
    action = fight.attack("ann", targets, using="grenade", faces={"attack": "4,4,5,1"}, rolls={"scatter": 6})
    assert [result.distance for result in action.results] == [0, 2]
    assert not action.warnings


def test_an_area_spell_drains_once(fight):
    action = fight.attack("ann", ["thug1", "thug2"], using="ball", rolls={"attack": 3, "drain": 2})
    assert said(action, "Drain") == ["resists 3S with 7 dice: 2 successes, Moderate (typed 2)"]
    assert sum(result.get("attacker_damage", 0) for result in action.results) == 3
    assert fight.status()["ann"].fields.stun == 3


@pytest.mark.parametrize(
    ("rules", "boxes"), [({}, 3), ({"blank_melee": "miss"}, 0), ({"full_melee": False}, 0)]
)
@pytest.mark.parametrize("parry", [None, 3])
def test_a_melee_with_no_successes_is_a_tie(rules, boxes, parry):
    rolls = {"attack": 0, "resist": 0, **({"parry": 0} if parry else {})}
    hit = gambeson.hit("sr2", "katana", skill=4, strength=4, body=4, parry=parry, rules=rules, rolls=rolls)
    assert hit.result.damage == boxes


@pytest.mark.parametrize(("rules", "resists"), [({}, "6M"), ({"manipulations": "impact"}, "3M")])
def test_the_armour_that_meets_a_manipulation(rules, resists):
    assert gambeson.hit("sr2", "8M", ammo="manipulation", armour="5/5", rules=rules).result.resists == resists


def test_strength_waits_for_a_weapon(fight):
    with pytest.raises(gambeson.GambesonError, match="has none"):
        fight.attack("thug1", "thug2")
    action = fight.attack("thug1", "thug2", weapon="katana", skill=3, rolls={"attack": 1})
    assert action.result.resists == "4M"  # Strength 4 + 3, less Impact 3
    with pytest.raises(gambeson.GambesonError, match="strength"):
        fight.add("weakling", {"body": 3, "strength": -1})


def test_rest_and_healing_take_the_base_time_over_the_successes(fight):
    fight.set("ann", stun=1)
    fight.wait("19m", rolls={"ann.rest": 3})
    assert fight.status()["ann"].fields.stun == 1
    fight.wait("1m")
    assert not fight.status()["ann"].fields.stun
    fight.set("ann", physical=4)
    fight.wait("119h", rolls={"ann.doctor": 1, "ann.heal": 2})
    assert fight.status()["ann"].fields.physical == 4
    fight.wait("1h")
    assert fight.status()["ann"].fields.physical == 1


@pytest.mark.parametrize(("successes", "prone"), [(0, True), (1, False)])
def test_the_wounded_need_a_success_to_stand(fight, successes, prone):
    fight.set("ann", physical=3, prone=True)
    assert "TN 4" in said(fight.stand("ann", rolls={"stand": successes}), "Stance")[0]
    assert bool(fight.status()["ann"].fields.get("prone")) is prone


@pytest.mark.parametrize(
    ("weapon", "marked", "next_phase"), [("9M", 3, "2 wounds"), ("14D", 10, "no attack")]
)
def test_those_who_act_at_once_fire_as_they_were(tmp_path, weapon, marked, next_phase):
    twins = {"count": 2, "weapon": weapon, "skill": 6, "body": 2, "reaction": 5}
    rolls = {"twin1.initiative": 3, "twin2.initiative": 3}
    fight = Fight.start({"game": "sr2", "twin": twins}, file=tmp_path / "a.fight", rolls=rolls)
    fight.attack("twin1", "twin2", rolls={"attack": 1, "resist": 0})
    fight.done()
    reply = fight.attack("twin2", "twin1", rolls={"attack": 1, "resist": 0})
    assert said(reply, "Attack") == ["6 dice at TN 4: 1 success (typed 1)"]
    assert not reply.warnings
    assert [fight.status()[name].fields.physical for name in ("twin1", "twin2")] == [marked, marked]
    fight.done()
    later = fight.attack("twin2", "twin1", seed=1)
    assert next_phase in str(later)
