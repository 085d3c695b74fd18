"""Spells and Drain, against arithmetic done by hand."""

import pytest

from gambeson import Fight, InputError, hit, odds
from tests.oracles.sr2 import unaimed

MAGE = {"force": 5, "skill": 6, "pool": 2, "magic": 6, "attacker_willpower": 5}
MARK = {"body": 3, "willpower": 4, "armour": "8/5"}


def cast(spell, attack=2, resist=2, drain=9, **fields):
    rolls = {"attack": attack, "resist": resist, "drain": drain}
    return hit("sr2", spell, **MAGE | MARK | fields, rolls=rolls, seed=1)


def line(answer, rule):
    return next(step.text for step in answer.steps if step.rule == rule)


@pytest.mark.parametrize(
    ("spell", "fields", "casting", "resists"),
    [
        ("manabolt", {}, "7 dice at TN 4", ("5S", 4)),
        ("power bolt", {"spell_defence": 2}, "7 dice at TN 3", ("5S", 5)),
        ("mana dart", {"sustained": 1, "attacker_stun": 1, "cover": "partial"}, "7 dice at TN 11", ("5L", 4)),
        ("flamethrower", {"dodge": 2}, "7 dice at TN 4", ("3M", 5)),
        ("manaball", {"radius": 8}, "5 dice at TN 4", ("5M", 4)),
        ("manaball", {"radius": 4}, "3 dice at TN 4", ("5M", 4)),
    ],
)
def test_what_each_side_rolls(spell, fields, casting, resists):
    answer = cast(spell, **fields)
    assert line(answer, "Attack").startswith(casting)
    assert (answer.result.resists, answer.result.resist_dice) == resists


@pytest.mark.parametrize(("attack", "resist", "boxes"), [(2, 3, 0), (2, 2, 3), (3, 1, 6), (0, 0, 0)])
def test_a_combat_spell_works_on_a_tie_and_fails_below_it(attack, resist, boxes):
    assert cast("mana missile", attack, resist).result.damage == boxes


def test_a_manipulation_stages_down_and_sleep_stuns():
    assert cast("spark", attack=1, resist=3).result.damage == 1
    assert cast("sleep").target.stun == 3


@pytest.mark.parametrize(
    ("spell", "fields", "text", "stun", "physical"),
    [
        ("manabolt", {}, "2S with 9 dice", 3, 0),
        ("fireball", {"attacker_physical": 3, "attacker_spell_defence": 1}, "5D with 8 dice", 6, 3),
        ("power dart", {"force": 7}, "4L with 9 dice", 0, 0),
        ("power bolt", {"force": 7, "attack": 0}, "4S with 9 dice", 0, 3),
    ],
)
def test_drain(spell, fields, text, stun, physical):
    answer = cast(spell, drain=3, **fields)
    assert text in line(answer, "Drain")
    assert (answer.attacker.attacker_stun, answer.attacker.attacker_physical) == (stun, physical)


def test_all_ones_make_the_drain_harder():
    answer = hit("sr2", "manabolt", **MAGE | MARK, faces={"attack": "1,1,1,1,1,1,1"}, seed=1)
    assert "resists 4S" in line(answer, "Drain")


@pytest.mark.parametrize(("metres", "boxes"), [(6, 3), (7, 0)])
def test_an_area_reaches_as_far_as_the_magic(metres, boxes):
    assert cast("manaball", blast_distance=metres).result.damage == boxes


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"force": None}, "force"),
        ({"willpower": None}, "willpower"),
        ({"magic": 1}, "pool"),
        ({"radius": 3}, "radius"),
    ],
)
def test_what_a_spell_cannot_do_without(fields, field):
    with pytest.raises(InputError) as refusal:
        cast("manabolt", **fields)
    assert refusal.value.field == field


def test_ignite_catches_late_and_grows(tmp_path):
    mage = {"weapon": "ignite", "force": 5, "body": 3}
    fight = Fight.start({"game": "sr2", "mage": mage, "mark": MARK}, file=tmp_path / "a.fight")
    assert fight.attack("mage", "mark", rolls={"attack": 3}).result.outcome == "resisted"
    fight.attack("mage", "mark", rolls={"attack": 5, "fire": 2})
    assert fight.status().combatants[1].condition == ["on fire 5M 2 turns after 2"]
    fight.wait("2 turns")
    for tn in (3, 4):  # Force 5 and then 6, less half of Impact 5
        assert f"resists {tn}M" in line(fight.next(rolls={"mark.burn": 0}), "Fire")
    assert fight.status().combatants[1].condition == ["+3 TN"]
    later = odds("sr2", "ignite", force=5, **MARK, rolls={"attack": 5, "fire": 2}).measures["total_damage"]
    assert later.mean == pytest.approx(float(unaimed(3, 3, 2).mean() + unaimed(3, 4, 2).mean()))
