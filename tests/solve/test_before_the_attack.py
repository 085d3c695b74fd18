"""What fighters do in a duel or forecast before they attack: stand up, or set their defence aside."""

import pytest

import gambeson
from gambeson.solve import duel_chain


@pytest.fixture(params=["exact", "simulated"])
def chance(request, monkeypatch):
    """That `a` wins, or any other ending, by each of the two solvers."""
    if request.param == "simulated":
        monkeypatch.setattr(duel_chain, "MOST_WORK", 0)

    def found(game, a, b, ending=0, **options):
        duel = gambeson.duel(game, a, b, turns=1, **options)
        assert duel.method == request.param
        return pytest.approx((duel.win, duel.loss)[ending], abs=1e-9 if request.param == "exact" else 0.02)

    return found


def test_a_scattergun_that_defends_does_not_also_fire(chance):
    gunboat, raider = {"weapon": "scattergun", "hull": 900}, {"weapon": "heavy-missile", "hull": 1}
    for ending, pair in enumerate([(gunboat, raider), (raider, gunboat)]):
        assert chance("ft", *pair, ending, range=3, first="both") == 0
    held = chance("ft", gunboat | {"defend_with": "none"}, raider, range=3, first="both")
    assert held == 1 / 2  # a scattergun's die damages a ship on 4 to 6


# The victim has one box left and cannot parry. A blow of one die lands unless it is fumbled, on a 1.
SWORD = {"weapon": "20D", "ammo": "sharp-melee", "skill": 1, "body": 3, "reaction": 1, "prone": True}
VICTIM = {"weapon": "2L", "skill": 1, "body": 1, "physical": 9, "reaction": 1}


def test_standing_up_costs_a_swordsman_the_action(chance):
    assert chance("sr2", SWORD, VICTIM) == 0
    assert chance("sr2", SWORD, VICTIM, rules={"stand_up": False}) == 5 / 6
    assert chance("sr2", SWORD | {"reaction": 10}, VICTIM) == 5 / 6  # who then strikes in the second action


def test_the_wounded_must_roll_to_stand(chance):
    hurt = SWORD | {"reaction": 11, "stun": 1, "willpower": 1}
    # One die against 3 to stand. One who fails spends the second action too.
    assert chance("sr2", hurt, VICTIM) == 4 / 6 * 5 / 6
