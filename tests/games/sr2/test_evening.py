"""An evening's play from start to finish, and the rules that only a tracked fight uses."""

import pytest

from gambeson import Fight, InputError, duel
from tests.support import EXAMPLES


def standing(fight, name):
    return next(each for each in fight.status().combatants if each.name == name)


def boxes(fight, name):
    fields = standing(fight, name).fields
    return fields.get("physical", 0), fields.get("stun", 0)


def line(action, rule):
    return next(step.text for step in action.steps if step.rule == rule)


def to_come(fight):
    return [(place.name, place.initiative) for place in fight.order().order]


def start(tmp_path, rolls=None, **blocks):
    return Fight.start({"game": "sr2", **blocks}, file=tmp_path / "a.fight", seed=1, rolls=rolls)


def test_a_night_at_the_docks(tmp_path):
    dice = {"razor": 14, "moth": 6, "ox": 1, "wren": 2, "car": 1} | {f"guard{n}": n for n in (1, 2, 3, 4)}
    rolls = {f"{name}.initiative": roll for name, roll in dice.items()}
    fight = Fight.start(
        EXAMPLES / "fights" / "sr2-docks.toml", file=tmp_path / "a.fight", seed=1, rolls=rolls
    )
    assert to_come(fight)[:5] == [("razor", 22), ("razor", 12), ("moth", 10), ("wren", 7), ("guard4", 7)]

    # Two bursts. The second has 6 - 2 recoil and a new target, less 2 for the smartlink.
    fight.attack("razor", "guard1", rolls={"attack": 4, "dodge": 0, "resist": 1})
    second = fight.attack("razor", "guard2", rolls={"attack": 0})
    assert line(second, "Attack").startswith("8 dice at TN 8")
    assert standing(fight, "guard1").down

    # His next action has a full pool. The guard parries with his baton, wins by 1, and does 6S Stun.
    fight.done()
    blow = fight.attack(
        "razor", "guard2", using="sword", rolls={"attack": 2, "parry": 3, "resist": 2, "knockdown": 4}
    )
    assert line(blow, "Attack").startswith("7 dice at TN 4")
    assert (boxes(fight, "razor"), blow.warnings) == ((0, 3), [])

    # One casting of Sleep, read against both guards' Willpower 3, with one Drain: S less one level.
    fight.done()
    rolls = {"guard2.resist": 0, "guard3.resist": 3, "drain": 2}
    faces = {"attack": "3,4,5,6,1,1,2,2"}
    fight.attack("moth", ["guard2", "guard3:blast_distance=5"], using="sleep", rolls=rolls, faces=faces)
    assert [boxes(fight, name) for name in ("guard2", "guard3", "moth")] == [(0, 10), (0, 3), (0, 3)]

    # One grenade, on target. Guard 4 is 2 m off behind plywood: 10 - 2 - 3 - 3 = 2S, staged down to M.
    rolls = {
        "attack": 2,
        "scatter": 3,
        "guard3.resist": 0,
        "guard3.dodge": 0,
        "guard4.resist": 4,
        "guard4.dodge": 0,
    }
    rolls["guard4.knockdown"] = 0
    fight.attack("ox", ["guard3", "guard4:blast_distance=2,through=crates"], range=20, rolls=rolls)
    assert (boxes(fight, "guard3"), standing(fight, "guard4").condition[:2]) == ((10, 3), ["+2 TN", "prone"])
    assert standing(fight, "crates").down
    fight.undo()
    assert boxes(fight, "guard3") == (0, 3)
    fight.redo()

    # Wounds come off next turn's Reaction: 8 - 2 + 3.
    fight.harm("wren", "resist 6S", rolls={"resist": 3})
    fight.next(rolls={"razor.initiative": 3})
    assert [count for name, count in to_come(fight) if name == "razor"] == [9]

    # An hour's rest at 3 successes a box clears 3 Stun. Wren's wound needs days, so she starts the next fight hurt.
    fight.wait("1h", rolls={"razor.rest": [3, 3, 3], "wren.doctor": 1})
    later = Fight.start(fight.export(side="runners").as_dict(), file=tmp_path / "b.fight")
    assert (boxes(later, "razor"), boxes(later, "wren")) == ((0, 0), (3, 0))
    assert [weapon.rounds for weapon in standing(later, "razor").weapons] == [26, None, 15]


def test_a_tie_goes_by_reaction_and_wounds_can_cost_every_action(tmp_path):
    wired = {"body": 3, "reaction": 5, "natural_reaction": 3}
    blocks = {"wired": wired, "quick": {"body": 3, "reaction": 5}, "fast": {"body": 3, "reaction": 6}}
    rolls = {"wired.initiative": 5, "quick.initiative": 5, "fast.initiative": 4}
    fight = start(tmp_path, rolls, **blocks, hurt={"body": 3, "reaction": 3, "stun": 6})
    assert to_come(fight) == [("fast", 10), ("quick", 10), ("wired", 10)]


def test_a_pool_refills_at_ones_own_action_and_not_at_the_turns_end(tmp_path):
    gunman = {"weapon": "6L", "skill": 3, "body": 3, "reaction": 9}
    slow = {"body": 3, "reaction": 1, "combat_pool": 4, "dodge": 3}
    fight = start(tmp_path, {"gunman.initiative": 1}, gunman=gunman, slow=slow)
    fight.done()
    fight.attack("gunman", "slow", rolls={"attack": 1, "dodge": 3})
    fight.next(rolls={"gunman.initiative": 1})
    assert "pool 1 of 4" in standing(fight, "slow").condition
    fight.done()
    assert standing(fight, "slow").condition == []


@pytest.mark.parametrize(
    ("weapon", "allowed"),
    [
        ({"weapon": "predator"}, 2),
        ({"weapon": "warhawk"}, 1),
        ({"weapon": "beretta 200ST", "mode": "BF"}, 1),
        ({"weapon": "AK-97", "mode": "FA"}, 3),
        ({"weapon": "knife", "strength": 3}, 1),
        ({"weapon": "power dart", "force": 3}, 1),
    ],
)
def test_what_fits_into_an_action(tmp_path, weapon, allowed):
    fight = start(tmp_path, a=weapon | {"skill": 3, "body": 3, "reaction": 3}, b={"body": 3})
    made = [fight.attack("a", "b", rolls={"attack": 0}) for _ in range(allowed + 1)]
    assert [any(step.rule == "Actions" for step in each.steps) for each in made] == [False] * allowed + [True]


def test_a_duel_gives_the_quicker_fighter_its_extra_actions():
    # Reaction 20 + 1D6 acts three times, with two shots each, the second at +1 recoil. Any hit drops the target.
    gunman = {"weapon": "12D", "skill": 1, "body": 3, "reaction": 20}
    answer = duel("sr2", gunman, {"body": 1, "physical": 9}, turns=1)
    assert answer.win == pytest.approx(1 - (1 / 2 * 2 / 3) ** 3)


@pytest.mark.parametrize(
    ("amount", "fields", "marked"),
    [
        ("3 boxes", {}, (3, 0)),
        ("4", {}, (4, 0)),
        ("12 boxes of stun", {}, (2, 10)),
        ("resist 6M", {"rolls": {"resist": 2}}, (1, 0)),
        ("8S Stun", {"meets": "impact", "rolls": {"resist": 1}}, (0, 6)),
        ("fall 12 m", {"rolls": {"resist": 2}}, (6, 0)),
    ],
)
def test_harm_with_no_attacker(tmp_path, amount, fields, marked):
    fight = start(tmp_path, a={"body": 3, "armour": "jacket"})
    action = fight.harm("a", amount, **fields)
    assert boxes(fight, "a") == marked
    if "meets" in fields or "fall" in amount:  # 8 - 3, and 12 / 2 - 3 / 2
        assert "resists 5" in action.steps[-2].text


@pytest.mark.parametrize("amount", ["0", "lots", "fall", "6X", "-2"])
def test_harm_that_cannot_be_read(tmp_path, amount):
    with pytest.raises(InputError, match="amount"):
        start(tmp_path, a={"body": 3}).harm("a", amount)


def test_stun_comes_back_a_box_at_a_time(tmp_path):
    fight = start(tmp_path, a={"body": 3, "willpower": 5, "stun": 10})
    rested = fight.wait("79m", rolls={"a.rest": [0, 3]})  # an hour lost, then 20 minutes
    assert line(rested, "Rest").startswith("a: 5 dice at TN 5")
    assert standing(fight, "a").down
    fight.wait("1m")
    assert (boxes(fight, "a"), standing(fight, "a").down) == ((0, 9), False)


def test_a_wound_heals_a_level_at_a_time(tmp_path):
    fight = start(tmp_path, a={"body": 13, "dermal": 1, "physical": 8})
    # 20 days / 4, then 10 days / 12 raised to the least of 1 day, then 24 hours / 3.
    first = fight.wait("5d", rolls={"a.doctor": 1, "a.heal": [4, 12]})
    assert (line(first, "Healing").split(":")[1], boxes(fight, "a")) == (" 12 dice at TN 8", (3, 0))
    fight.wait("23h")
    assert boxes(fight, "a") == (3, 0)
    fight.wait("9h", rolls={"a.heal": 3})
    assert (boxes(fight, "a"), standing(fight, "a").fields.get("effects")) == ((0, 0), None)


@pytest.mark.parametrize(("physical", "rolls", "left"), [(10, {}, 6), (3, {"a.doctor": 0}, 1)])
def test_some_wounds_wait_for_a_doctor(tmp_path, physical, rolls, left):
    fight = start(tmp_path, a={"body": 10, "physical": physical})
    fight.wait("90d", rolls=rolls)
    assert (boxes(fight, "a"), standing(fight, "a").condition[-1]) == ((physical, 0), "needs doctor")
    fight.doctor("a")
    fight.wait("3d", rolls={"a.heal": [10, 1] if physical == 10 else [4, 1]})
    assert boxes(fight, "a") == (left, 0)


def test_nothing_heals_during_a_fight_or_with_recovery_off(tmp_path):
    fight = start(tmp_path, a={"body": 6, "stun": 2})
    assert not fight.wait("10 turns").steps
    fight.rule({"recovery": False})
    assert not fight.wait("9d").steps


@pytest.mark.parametrize(("block", "field"), [({}, "body"), ({"body": 3, "ammo": "shot"}, "ammo")])
def test_one_who_cannot_be_wounded_or_cannot_load_does_not_join(tmp_path, block, field):
    with pytest.raises(InputError, match=f"{field}.*guard"):
        start(tmp_path, guard={"weapon": "uzi", "skill": 3} | block)
