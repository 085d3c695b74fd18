import tomllib

import pytest

import gambeson
from gambeson.dice.enumerator import TooMany
from gambeson.solve.duel_chain import DuelChain
from tests.support import EXAMPLES, GAMES

# Any hit drops either. A hits half the time, B a quarter of the time.
A = {"name": "a", "weapon": "5", "attack_bonus": 0, "defense": 16, "hp": 1}
B = {"name": "b", "weapon": "5", "attack_bonus": 0, "defense": 11, "hp": 1}
ENDS = 1 - (1 / 2) * (3 / 4)


@pytest.mark.parametrize(
    ("first", "win", "loss", "draw"),
    [("both", 3 / 8, 1 / 8, 1 / 8), ("a", 1 / 2, 1 / 8, 0), ("b", 3 / 8, 1 / 4, 0)],
)
def test_one_hit_duels_follow_the_geometric_series(first, win, loss, draw):
    duel = gambeson.duel("d20", A, B, first=first)
    assert duel.method == "exact"
    assert (duel.win, duel.loss, duel.draw) == pytest.approx((win / ENDS, loss / ENDS, draw / ENDS))
    assert duel.length.mean == pytest.approx(1 / ENDS)


def test_two_who_cannot_hurt_each_other_draw():
    duel = gambeson.duel("d20", A, B, armour="30/5", turns=20)
    assert (duel.draw, duel.unfinished, duel.length.mean) == pytest.approx((1, 1, 20))


def test_wounds_tell_on_the_next_shot():
    # Each SLA Wound is -1 to hit, so a duellist who starts with three is the underdog against its twin.
    twin = {"weapon": "5/5/0", "skill": 2, "hits": 12}
    even, hurt = gambeson.duel("sla", twin, twin), gambeson.duel("sla", twin | {"wounds": 3}, twin)
    assert even.win == pytest.approx(even.loss)
    assert hurt.win < even.win - 0.1


SMALL = {
    "sr2": {"weapon": "9M", "skill": 4, "body": 4, "armour": "4/2", "combat_pool": 3, "pool": 2, "dodge": 2},
    "ft": {"weapon": "beam-2, k-gun-2", "range": 10, "hull": 6, "integral": 1},
    "sla": {"weapon": "5/5/2", "skill": 2, "hits": 12, "armour": "5"},
    "d20": {"weapon": "2d6", "attack_bonus": 3, "defense": 12, "hp": 14},
}


@pytest.mark.parametrize("first", ["both", "a"])
@pytest.mark.parametrize("game", GAMES)
def test_past_the_budget_it_is_simulated_and_agrees(game, first, monkeypatch):
    exact = gambeson.duel(game, SMALL[game], SMALL[game], first=first)

    def give_up(*_):
        raise TooMany

    monkeypatch.setattr(DuelChain, "outcome", give_up)
    simulated = gambeson.duel(game, SMALL[game], SMALL[game], first=first)
    assert first == "a" or exact.win == pytest.approx(exact.loss)
    assert (exact.method, simulated.method) == ("exact", "simulated")
    assert (simulated.win, simulated.draw) == pytest.approx((exact.win, exact.draw), abs=0.02)
    assert simulated.length.mean == pytest.approx(
        exact.length.mean, abs=2 * simulated.length.margin(simulated.runs)
    )
    assert simulated.intervals["win"][0] < simulated.win < simulated.intervals["win"][1]


def test_a_duellist_must_be_able_to_fall():
    block = tomllib.loads((EXAMPLES / "blocks" / "kat.toml").read_text("utf-8"))
    assert gambeson.duel("sr2", block, block).names == ["a", "b"]
    with pytest.raises(gambeson.InputError, match="hp: is needed for b"):
        gambeson.duel("d20", A, {"name": "b", "weapon": "2d6"})
