"""The three example games against their icepool models, and in every question."""

from functools import partial

import pytest
from icepool import d

import gambeson
from tests.oracles import examples as oracle
from tests.support import EXAMPLES, run

BLOCKS = {
    "aces": {"weapon": "carbine", "skill": "d8", "armour": "mail", "grit": 2},
    "ranks": {"weapon": "repeater", "attacker_models": 4, "models": 4, "attacks": 2},
    "chrome": {"weapon": "rifle", "armour": "vest", "health": 12},
}


@pytest.fixture(autouse=True)
def examples(own_registry):
    for game in BLOCKS:
        gambeson.load_plugin(EXAMPLES / "plugins" / f"{game}.py")


def assert_same(spread, die):
    theirs = {
        int(value): float(chance) for value, chance in zip(die.outcomes(), die.probabilities(), strict=True)
    }
    for value in {*theirs, *spread.distribution}:
        assert spread.distribution.get(value, 0) == pytest.approx(theirs.get(value, 0), abs=1e-12)


@pytest.mark.parametrize(
    ("fields", "model"),
    [
        ({"weapon": "carbine", "skill": "d8", "armour": "plate"}, (8, (8, 8), 4, 7)),
        (
            {"weapon": "maul", "skill": "d4", "parry": 7, "attacker_wounds": 2, "shaken": True},
            (4, (10, 8), 9, 5, True),
        ),
        ({"damage": "1d12!+1d4!", "toughness": 9, "rules": {"wound_cap": 2}}, (6, (12, 4), 4, 9, False, 2)),
    ],
)
def test_aces(fields, model):
    odds, theirs = gambeson.odds("aces", **fields), oracle.aces(*model)
    assert (odds.method, 0 < odds.omitted < 1e-12) == ("exact", True)
    assert_same(odds.measures["damage"], theirs.marginals[0])
    assert_same(odds.measures["shakes"], theirs.marginals[1])


def test_aces_over_a_fight():
    odds = gambeson.odds("aces", "sabre", skill="d8", armour="leather", grit=3, attacks=6)
    expected = oracle.aces_fight(6, 3, skill=8, damage=(6, 6), parry=4, toughness=6)
    assert list(odds.down_by.values()) == pytest.approx(expected, abs=1e-10)
    assert odds.omitted < 1e-12


@pytest.mark.parametrize(
    ("fields", "model"),
    [
        ({"attacks": 3, "reroll_hits": "ones"}, (15, 4, 4, 4, [1])),
        (
            {"weapon": "musket", "toughness": 6, "skill": 2, "reroll_wounds": "failures"},
            (5, 2, 6, 4, [], range(1, 6)),
        ),
        ({"weapon": "lance-gun", "save": 5, "attacker_lost": 2}, (3, 4, 2, 8)),
    ],
)
def test_ranks(fields, model):
    odds, theirs = gambeson.odds("ranks", **fields), oracle.ranks(*model)
    assert_same(odds.measures["damage"], theirs)
    assert_same(odds.measures["breaks"], theirs >= 3)


def test_ranks_over_a_fight():
    odds = gambeson.odds("ranks", attacks=2, option_attacks=4)
    expected = [float(oracle.ranks(10 * made, 4, 4, 4).probability(">=", 5)) for made in range(1, 5)]
    assert list(odds.down_by.values()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("fields", "model"),
    [
        ({"weapon": "rifle", "armour": "riot-suit", "torso_wear": 3}, lambda: (5, 5 @ d(6), (14, 15, 12))),
        (
            {"weapon": "shotgun", "armour": "long-coat", "skill": 2},
            lambda: (13, d(6).highest(5, 4), (0, 8, 6)),
        ),
        ({"weapon": "needler", "armour": "riot-suit"}, lambda: (5, 2 @ d(6).explode(depth=17), (7, 9, 6))),
    ],
)
def test_chrome(fields, model):
    odds, theirs = gambeson.odds("chrome", **fields), oracle.chrome(*model())
    assert_same(odds.measures["damage"], theirs.marginals[0])
    assert_same(odds.measures["ablated"], theirs.marginals[1] >= 0)


def test_chrome_over_a_fight():
    odds = gambeson.odds("chrome", armour="long-coat", health=12, attacks=5)
    expected = oracle.chrome_fight(5, 12, 5, 2 @ d(6) + 1, (0, 8, 6))
    assert list(odds.down_by.values()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("game", "typed", "damage", "state"),
    [
        ("aces", {"attack": "8+1,2", "damage": "3,2,6+1"}, 1, {"wounds": 1, "shaken": True}),
        ("ranks", {"hit": "4,4,4,1,1,1,1,1", "wound": "3,3,2", "unsaved": "4,5"}, 1, {"lost": 1}),
        ("chrome", {"attack": "5", "location": "2", "damage": "3,3,3,3,3"}, 5, {"hurt": 5, "torso_wear": 1}),
    ],
)
def test_each_is_explained_and_tracked(game, typed, damage, state, tmp_path):
    hit = gambeson.hit(game, faces=typed, **BLOCKS[game])
    assert (hit.result.damage, hit.target.items() >= state.items()) == (damage, True)
    roster = {"game": game, **{name: BLOCKS[game] | {"side": name} for name in ("red", "blue")}}
    fight = gambeson.Fight.start(roster, file=tmp_path / "f")
    assert fight.attack("red", "blue", faces=typed).result.damage == damage
    assert fight.odds("red", "blue").question.items() >= state.items()
    red, blue = (side.win for side in fight.forecast(runs=400).sides)
    assert red > blue


@pytest.mark.parametrize("game", BLOCKS)
def test_each_is_compared_and_duelled(game):
    block, odds = BLOCKS[game], partial(gambeson.odds, game)
    rest = {name: value for name, value in block.items() if name != "weapon"}
    cells = gambeson.compare(game, vary="weapon", **rest).cells
    assert len(cells) == 4
    for cell in cells:
        assert cell.value == pytest.approx(odds(**cell.at, **rest).measures["damage"].mean)
    duel = gambeson.duel(game, block, block, first="a")
    assert duel.win > duel.loss > 0
    assert run("gear", "list", game).code == 0


def test_a_field_that_holds_a_roll_is_checked():
    with pytest.raises(gambeson.InputError, match=r"^damage: '1d1!', at '!' \(character 4\)"):
        gambeson.odds("aces", damage="1d1!")
    with pytest.raises(gambeson.LimitError, match=r"^damage: "):
        gambeson.odds("aces", damage="5000d6")
