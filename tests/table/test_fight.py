import pytest

import gambeson
from gambeson import Fight
from tests.support import EXAMPLES, GAMES

ROSTER = {
    "game": "d20",
    "kat": {"side": "crew", "weapon": "boltgun", "attack_bonus": 5, "loaded": 3, "hp": 20, "defense": 12},
    "guard": {
        "side": "guards",
        "count": 2,
        "weapon": "2d6",
        "attack_bonus": 1,
        "armour": "10/+3",
        "hp": 10,
        "fort": 2,
        "defense": 12,
    },
}
HIT = {"attack": 10, "damage": 11}


@pytest.fixture
def fight(tmp_path):
    return Fight.start(ROSTER, file=tmp_path / "test.fight", seed=1)


def block(fight, name):
    return fight.status()[name].fields


def test_an_attack_by_names_marks_the_wound_and_spends_a_round(fight):
    action = fight.attack("KAT", "guard 2", rolls=HIT)
    assert action.result.damage == 7
    assert (block(fight, "guard2").hp_lost, block(fight, "kat").loaded) == (7, 2)
    assert "hp_lost" not in block(fight, "guard1")


def test_a_one_off_modifier_is_not_kept(fight):
    assert fight.attack("kat", "guard1", cover="half", rolls={"attack": 10}).result.outcome == "miss"
    assert "cover" not in block(fight, "guard1")


def test_another_weapon_for_one_attack_leaves_the_magazine_alone(fight):
    fight.attack("kat", "guard1", weapon="knife")
    assert (block(fight, "kat").weapon, block(fight, "kat").loaded) == ("boltgun", 3)


def test_a_one_off_cannot_leave_harm_that_the_stat_block_has_no_room_for(tmp_path):
    fight = Fight.start({"game": "ft", "a": {"weapon": "mkp"}, "b": {"hull": 2}}, file=tmp_path / "f")
    with pytest.raises(gambeson.InputError, match="hull_damage in the stat block of b"):
        fight.attack("a", "b", range=3, hull=40, rolls={"mkp": 6})
    assert fight.next().turn == 2


def test_the_preview_is_against_the_target_as_it_stands(fight):
    fight.set("guard1", hp_lost=9)
    revision = fight.status().revision
    # 2d10 less 4 does damage 94 times in 100.
    assert fight.odds("kat", "guard1", rolls={"attack": 10}).down_by[1] == pytest.approx(0.94)
    assert fight.status().revision == revision


def test_the_dying_clock_runs_each_turn_and_treatment_stops_it(fight):
    fight.set("guard1", hp_lost=11)
    fight.next(rolls={"guard1.fort": 3})
    assert (fight.status().turn, block(fight, "guard1").hp_lost) == (2, 12)
    fight.treat("guard1", by="guard2", skill=5, rolls={"treat": 10})
    fight.wait("1h 30m")
    assert (fight.status().seconds, block(fight, "guard1").hp_lost) == (5406, 12)


def test_bleeding_runs_while_time_passes(tmp_path):
    fight = Fight.start({"game": "sla", "op": {"hits": 10, "wounds": 1, "phys": 5}}, file=tmp_path / "f")
    fight.wait("49 turns")  # one Wound bleeds a Hit every five turns
    assert not fight.status()["op"].down
    fight.next()
    assert fight.status()["op"].down
    fight.wait("3 days")
    assert "dead" in " ".join(fight.status()["op"].condition)


def test_a_shot_through_a_wall_wears_the_wall_and_not_the_shooter(tmp_path):
    roster = {
        "game": "sr2",
        "kat": {"weapon": "9M", "skill": 6, "armour": "5/3", "body": 5},
        "guard": {"body": 4},
        "wall": {"kind": "barrier", "armour": "4"},
    }
    fight = Fight.start(roster, file=tmp_path / "f")
    action = fight.attack("kat", "guard", through="wall", rolls={"attack": 2, "resist": 2})
    # Power 9 less 4 leaves 5M, and Power 9 against a doubled rating of 8 takes 3 points off the wall.
    assert (action.result.resists, block(fight, "wall").armour, block(fight, "kat").armour) == (
        "5M",
        "1",
        "5/3",
    )
    assert "through" not in block(fight, "kat")


def test_a_wall_keeps_the_widest_hole_shot_through_it(tmp_path):
    roster = {
        "game": "sr2",
        "kat": {"weapon": "9M", "skill": 6, "body": 4},
        "guard": {"body": 4},
        "wall": {"kind": "barrier", "armour": "4"},
        "holed": {"kind": "barrier", "armour": "4", "hole": 3},
        "ox": {"body": 6, "armour": "4"},
    }
    fight = Fight.start(roster, file=tmp_path / "f")
    for barrier in ("wall", "holed", "plywood"):
        fight.attack("kat", "guard", through=barrier, rolls={"attack": 0})
    # (9 - 4) / 2 rounds up to 3 steps of half a metre.
    assert (block(fight, "wall").hole, block(fight, "holed").hole) == (1.5, 3)
    assert "through_hole" not in block(fight, "kat")
    with pytest.raises(gambeson.InputError, match="through: ox cannot stand in the way"):
        fight.attack("kat", "guard", through="ox", rolls={"attack": 0})
    assert block(fight, "ox").armour == "4"


def test_undo_and_redo_move_whole_actions_dice_included(fight):
    before = fight.status().combatants
    first = fight.attack("kat", "guard1")
    fight.next()
    after = fight.status().combatants
    fight.undo(), fight.undo()
    assert (fight.status().combatants, fight.status().turn) == (before, 1)
    fight.redo(), fight.redo()
    assert (fight.status().combatants, fight.status().turn) == (after, 2)
    fight.undo(), fight.undo()
    assert fight.attack("kat", "guard1").rolls == first.rolls
    with pytest.raises(gambeson.InputError, match="nothing to redo"):
        fight.redo()
    assert [entry.command for entry in fight.log().entries] == ["start", "attack"]


def test_an_override_shows_in_the_log(fight):
    fight.set("kat", hp=25, side="guards")
    assert "hp: 20 becomes 25" in fight.log().to_markdown()
    assert fight.status()["kat"].side == "guards"


def test_a_request_that_comes_twice_applies_once(fight):
    first, second = (fight.attack("kat", "guard1", rolls=HIT, key="tap") for _ in range(2))
    assert first == second
    assert block(fight, "guard1").hp_lost == 7


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda fight: fight.attack("kat", "gaurd1"), "Did you mean guard1"),
        (lambda fight: fight.attack("kat", "kat"), "is the attacker"),
        (lambda fight: fight.attack("kat", "guard1", hp_lost=3), "is tracked"),
        (lambda fight: fight.attack("kat", "guard1", rolls={"attack": 10, "damage": 99}), "2 to 20"),
        (lambda fight: fight.set("kat", armour="cardboard"), "for kat"),
        (lambda fight: fight.add("Kat", hp=3), "already in this fight"),
        (lambda fight: fight.add("x\x1b[2J", hp=3), "printable"),
        (lambda fight: fight.wait("soon"), "not a length of time"),
        (lambda fight: fight.rule({"armour_rule": "d20-modern"}), "for guard1"),
        (lambda fight: fight.undo(), "nothing to undo"),
    ],
)
def test_a_refused_action_changes_nothing(fight, act, message):
    before = fight.file.read_bytes()
    with pytest.raises(gambeson.InputError, match=message):
        act(fight)
    assert fight.file.read_bytes() == before


def test_an_edited_gear_file_does_not_rewrite_a_fight_until_asked(tmp_path):
    gear = tmp_path / "ours.toml"
    gear.write_text('[weapon.zapper]\ndamage = "3"')
    roster = {"game": "d20", "a": {"weapon": "zapper"}, "b": {"hp": 50}}
    Fight.start(roster, file=tmp_path / "f", gear=gear)
    gear.write_text('[weapon.zapper]\ndamage = "8"')
    fight = Fight(tmp_path / "f")
    assert fight.attack("a", "b").result.damage == 3
    fight.gear(gear)
    assert fight.attack("a", "b").result.damage == 8
    fight.undo(), fight.undo()
    assert fight.attack("a", "b").result.damage == 3


def test_a_forecast_of_one_against_one_is_the_duel(fight):
    fight.remove("guard2")
    duel = gambeson.duel("d20", block(fight, "kat"), block(fight, "guard1"), first="a")
    forecast = fight.forecast(runs=4000)
    low, high = forecast.sides[0].interval
    assert low - 0.01 < duel.win < high + 0.01
    assert forecast == fight.forecast(runs=4000)
    results = [line.split(",")[0] for line in forecast.to_csv().splitlines()[1:]]
    assert results == ["crew win", "guards win", "draw", "kat falls", "guard1 falls"]


@pytest.mark.parametrize("game", GAMES)
def test_each_example_plays_through_and_two_attacks_equal_two_chained_hits(game, tmp_path):
    fight = Fight.start(EXAMPLES / "fights" / f"{game}.toml", file=tmp_path / "f", seed=4)
    sided = [each for each in fight.status().combatants if each.side]
    shooter, struck = sided[0], next(each for each in sided if each.side != sided[0].side)
    once = {"range": 10} if game == "ft" else {}
    attacker, target = shooter.fields, struck.fields
    for seed in (1, 2):
        attacker = target = hit = gambeson.hit(game, attacker=attacker, target=target, seed=seed, **once)
        steps = fight.attack(shooter.name, struck.name, seed=seed, **once).steps
        assert [step for step in steps if "overrules" not in step.text] == hit.steps
    fight.next()
    for _ in range(8):
        for one in sided:
            standing = [each for each in fight.status().combatants if each.side and not each.down]
            enemies = [each.name for each in standing if each.side != one.side]
            if enemies and one.name != "car" and one.name in [each.name for each in standing]:
                fight.attack(one.name, enemies[0], **once)
        fight.next()
    fight.wait("2 hours")
    assert any(each.down for each in fight.status().combatants)
