"""Dying and care, as the fight tracker plays them."""

import pytest

import gambeson
from gambeson.dice.enumerator import outcomes
from gambeson.dice.notes import NO_SKIPS
from gambeson.dice.roller import Roller
from gambeson.dice.typed import Typed
from gambeson.games.d20 import GAME
from gambeson.inputs.question import read_question
from gambeson.model.fields import validate
from gambeson.model.fighter import Fighter
from gambeson.questions.opening import open_rule_set


def hero(at=20, **fields):
    question = read_question(
        open_rule_set("d20"), {"weapon": "1d4", "hp": 20, "hp_lost": 20 - at, "fort": 2, **fields}
    )
    return Fighter(question.attack.start, question.target.start)


def care(who, name, rolls=None, **fields):
    action = GAME.care[name]
    return action.run(who, None, validate(action.fields, fields), Roller(1, Typed(rolls, None)))[0]


@pytest.mark.parametrize(
    ("at", "condition"),
    [
        (1, []),
        (0, ["disabled at 0 hp"]),
        (-1, ["dying at -1 hp"]),
        (-9, ["dying at -9 hp"]),
        (-10, ["dead at -10 hp"]),
    ],
)
def test_hit_points_and_condition(at, condition):
    assert GAME.condition(hero(at).target) == condition
    assert GAME.down(hero(at).target) == (at <= 0)


def test_the_chance_of_dying_untended():
    chances = {hero(-1).target: 1.0}
    for _ in range(12):
        before, chances = chances, {}
        for target, chance in before.items():
            for after, p in outcomes(GAME.end_turn, (target,), NO_SKIPS).chances:
                chances[after] = chances.get(after, 0) + chance * p
    dead = sum(chance for target, chance in chances.items() if GAME.condition(target) == ["dead at -10 hp"])
    assert dead == pytest.approx((17 / 20) ** 9)


def test_the_stable_start_dying_again_when_hit():
    answer = gambeson.hit("d20", "1", hp=20, hp_lost=22, stable=True)
    assert not answer.target.stable


@pytest.mark.parametrize(("natural", "state"), [(9, "dying"), (10, "stable")])
def test_treat_injury_stabilises_at_dc_15(natural, state):
    treated = care(hero(-3), "treat", {"treat": natural}, skill=5)
    assert GAME.condition(treated.target) == [f"{state} at -3 hp"]


def test_healing_stabilises_and_stops_at_full():
    assert GAME.condition(care(hero(-3), "heal", points=1).target) == ["stable at -2 hp"]
    assert care(hero(-3), "heal", points=99).target[-2:] == (0, False)


def test_reload_fills_the_magazine():
    assert GAME.attacker_fields(care(hero(weapon="uzi", loaded=3), "reload").attacker)["loaded"] == 20


@pytest.mark.parametrize(
    ("at", "name", "fields", "words"),
    [
        (-10, "heal", {"points": 5}, "dead"),
        (20, "heal", {"points": 5}, "no hit points"),
        (5, "treat", {"skill": 5}, "only the dying"),
        (5, "reload", {}, "no magazine"),
    ],
)
def test_care_that_cannot_apply_is_refused(at, name, fields, words):
    with pytest.raises(gambeson.InputError, match=words):
        care(hero(at), name, **fields)
