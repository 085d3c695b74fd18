"""A typed die is used, or the action is refused. Only one for a roll that was never reached is just reported."""

from functools import partial

import pytest

import gambeson
from gambeson import Effect, Fields, Game, InputError, field
from gambeson.dice.entries import TotalOrFaces
from gambeson.dice.roller import Made, Roller, possible_rolls
from gambeson.dice.rolls import FUMBLE
from gambeson.dice.typed import Typed
from gambeson.model.answers import Record, Report
from gambeson.model.game import Tool
from gambeson.plugins import registry


class Throw(Fields):
    darts: int = field(1, "", 0, 5)


class Board(Fields):
    score: int = field(0, "", state=True)


def dart(dice):
    if not dice.check("aim", "1d20", 11):
        return 0
    points = dice.roll("points", "2d6+1")
    return points + (dice.roll("bonus", "1d4") if points == 13 else 0)


def throw(darts, dice):
    return Effect("thrown", sum(dice.run(dart) for _ in range(darts)))


@pytest.fixture(autouse=True)
def darts(monkeypatch):
    monkeypatch.setattr(registry, "_games", {})
    practice = Tool("", Throw, lambda fields, context: Report(Record(score=throw(1, context.dice).damage)))
    steps = (lambda attack, *_: attack.darts, throw, lambda board, effect, _: board.but(score=effect.damage))
    gambeson.register(Game("darts", "Darts", Throw, Board, *steps, tools={"practice": practice}))


@pytest.fixture(params=["hit", "odds", "compare", "workshop", "fight", "fight odds"])
def ask(request, tmp_path):
    if request.param == "compare":
        return partial(gambeson.compare, "darts", vary="darts=0,1")
    if request.param == "workshop":
        return partial(gambeson.workshop, "darts", "practice")
    if "fight" not in request.param:
        return partial(getattr(gambeson, request.param), "darts")
    fight = gambeson.Fight.start({"game": "darts", "a": {"darts": 1}, "b": {"score": 0}}, file=tmp_path / "f")
    return partial(fight.odds if "odds" in request.param else fight.attack, "a", "b")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"rolls": {"pionts": 7}}, "not a roll that is made here. Did you mean points"),
        ({"rolls": {"aim": 1, "damage": 7}}, "not a roll that is made here"),
        ({"rolls": {" ": 7}}, "say which roll"),
        ({"rolls": {"aim": ""}}, "no dice"),
        ({"rolls": {"aim": [12, 13]}}, "takes 1, but 2"),
        ({"rolls": {"aim": 12}, "faces": {"points": "3"}}, "takes 2 dice, not 1"),
        ({"rolls": {"aim": 12}, "faces": {"points": "3,3,3"}}, "takes 2, but 3"),
        ({"rolls": {"aim": 12, "points": 13}}, "2d6 gives 2 to 12"),
    ],
)
def test_a_die_that_cannot_be_used_is_refused(ask, typed, cause):
    with pytest.raises(InputError, match=cause):
        ask(**typed)


def test_a_die_for_a_roll_that_was_not_reached_is_reported(ask):
    warnings = ask(rolls={"aim": 3, "bonus": 2}).warnings
    assert [each for each in warnings if "never used" in each] == [
        "roll.bonus was never used: that roll was not reached."
    ]


def test_a_refused_action_changes_nothing(tmp_path):
    roster = {
        "game": "d20",
        "ana": {"hp": 1, "hp_lost": 10, "fort": 0},
        "bo": {"hp": 1, "hp_lost": 10, "fort": 0},
    }
    fight = gambeson.Fight.start(roster, file=tmp_path / "f")
    before = fight.status()
    for name, cause in ("", "say which"), ("fort", "may mean ana.fort or bo.fort"), ("attack", "not a roll"):
        with pytest.raises(InputError, match=cause):
            fight.next(rolls={name: 20})
    assert fight.status() == before


def test_one_of_several_like_weapons_must_be_named():
    with pytest.raises(InputError, match="beam-1#1 or beam-1#2"):
        gambeson.hit("ft", "2x beam-1", range=6, faces={"beam-1": "5"})
    assert gambeson.hit("ft", "beam-1", range=6, faces={"beam-1#1": "5"}).result.damage == 1


def test_names_that_differ_only_in_spelling_do_not_share_a_die():
    dice = Roller(0, Typed({"left arm": 3}, None))
    assert dice.roll("left-arm", "d6") == 3
    with pytest.raises(InputError, match="may mean left-arm or leftarm"):
        dice.roll("leftarm", "d6")


def test_a_house_rules_own_roll_is_known_and_a_misspelling_is_not():
    @gambeson.house_rule("d20", "roll")
    def lucky(usual, plan, dice):
        result = usual(plan, dice)
        return result._replace(damage=dice.roll("luck", "d4")) if result.damage == 6 else result

    hit = partial(gambeson.hit, "d20", "1d6", rules={"lucky": True})
    assert "roll.luck was never used" in hit(rolls={"damage": 2, "luck": 3}).warnings[-1]
    with pytest.raises(InputError, match="Did you mean luck"):
        hit(rolls={"damage": 2, "lukc": 3})


def test_odds_read_a_queue_in_order_through_stages():
    typed = {"aim": [15, 2, 15], "points": [4, 9]}
    assert gambeson.odds("darts", darts=3, rolls=typed).measures["damage"].distribution == {15: 1}
    # The first dart that hits takes the 4.
    found = gambeson.odds("darts", darts=2, rolls={"points": [4, 9]}).measures["damage"].distribution
    assert found == pytest.approx({0: 1 / 4, 5: 1 / 2, 15: 1 / 4})


def test_a_roll_whose_dice_are_not_known_takes_only_a_number():
    dice = Roller(0, Typed({"attack": "fumble", "parry": 100, "dodge": 101, "soak": -2}, {"resist": "5,5"}))
    assert [dice.called(name) for name in ("attack", "parry", "other")] == [FUMBLE, 100, None]
    for name, cause in ("resist", "not known"), ("dodge", "0 to 100"), ("soak", "0 to 100"):
        with pytest.raises(InputError, match=cause):
            dice.called(name)


@pytest.mark.parametrize(
    ("notation", "faces", "value"),
    [
        ("4d6kh3+2", "6 1, 4;3", 15),
        ("3d6!", "6+6+2, 6 + 1, 3", 24),
        ("3d6!kh2", "6+2,5,1", 11),
        ("3d6!!kh2", "6+2,5,1", 13),
        ("2d6ro<=2", "1r2,5", 7),
        ("1d6rr1!", "1R1r6+1r3", 9),
        ("4dF", "+,-,0,-1", -1),
        ("3d6!cs>4", "6+5,4,5", 3),
        ("{2d6, d12+1}kl1", "3,5,4", 5),
        ("1d1000", "1000", 1000),
    ],
)
def test_faces_are_read_by_the_rolls_own_rule(notation, faces, value):
    assert Roller(0, Typed(None, {"it": faces})).roll("it", notation) == value


@pytest.mark.parametrize(
    ("notation", "rolls", "faces", "cause"),
    [
        ("2d6!", None, "6,3", r"rolled again on 6: type both, as in 6\+1"),
        ("2d6ro1", None, "1,3", "as in 1r1"),
        ("2d6", None, "5+3,1", "not rolled again"),
        ("1d6ro1", None, "1r1r4", "not rolled again"),
        ("2d6", None, "7,1", "cannot show 7"),
        ("2d6", None, "two,1", "not a list of dice"),
        ("1d6!", 12, None, "cannot give 12"),
        ("1d6!", 0, None, "gives 1 or more"),
        ("-1d6!", 0, None, "gives -1 or less"),
        ("1d6*2+1", 5, None, "cannot give 5"),
        ("40d6", 241, None, "40 to 240"),
    ],
)
def test_what_the_dice_cannot_show_is_refused(notation, rolls, faces, cause):
    with pytest.raises(InputError, match=cause):
        Roller(0, Typed(None if rolls is None else {"it": rolls}, faces and {"it": faces})).roll(
            "it", notation
        )


def test_an_explosion_past_the_tail_that_was_cut_can_be_typed():
    assert Roller(0, Typed({"it": 1001}, None)).roll("it", "1d6!") == 1001


@pytest.mark.parametrize(
    ("notation", "text", "value", "faces"),
    [
        ("2d6+1", "7", 8, []),
        ("2d6+1", "3 4", 8, ["3", "4"]),
        ("1d20", "17", 17, ["17"]),
        ("1d6!", "6+3", 9, ["6+3"]),
        ("1d6!", "9", 9, []),
        ("4d6>=5", "2", 2, []),
        ("1d6>=5", "5", 1, ["5"]),
        ("1d6>=5", "0", 0, []),
        ("1d6>=5", "Total: 1", 1, []),
        ("1d6>=5", "face 1", 0, ["1"]),
    ],
)
def test_one_box_takes_a_total_or_the_faces(notation, text, value, faces):
    dice = Roller(0, Typed({"it": TotalOrFaces(text)}, None))
    assert (dice.roll("it", notation), dice.made[0].faces) == (value, faces)


def test_one_box_refuses_to_guess():
    with pytest.raises(InputError, match="total 1, or face 1"):
        Roller(0, Typed({"it": TotalOrFaces("1")}, None)).successes("it", 1, 4)
    dice = Roller(0, Typed({"it": TotalOrFaces("fumble"), "told": TotalOrFaces("3")}, None))
    assert (dice.successes("it", 3, 4, True), dice.called("told")) == (FUMBLE, 3)


def test_one_box_takes_a_volleys_re_rolls():
    assert gambeson.hit("ft", "beam-2", range=6, rolls={"beam-2": TotalOrFaces("6+4, 5")}).result.damage == 4


def test_each_roll_is_recorded_in_words():
    dice = Roller(0, Typed({"attack": 2}, {"damage": "6+1"}))
    dice.successes("attack", 6, 4), dice.roll("damage", "d6!+2")
    assert dice.made == [
        Made("attack", "6 dice at TN 4", 2, [], True),
        Made("damage", "1d6!+2", 7, ["6+1"], True),
    ]
    assert possible_rolls(dart) == {"aim": "1d20", "points": "2d6+1", "bonus": "1d4"}
