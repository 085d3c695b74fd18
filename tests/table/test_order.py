"""The order of play: by itself, and in the tracker."""

from collections import Counter

import pytest

from gambeson import InputError
from gambeson.dice.roller import Roller
from gambeson.model.order import Initiative, Order, phases


def never(fighter, rules, dice):
    return None


def test_passes_interleave_and_those_without_figures_come_last():
    rolled = [
        Initiative((27, 17, 7), (9,)),
        None,
        Initiative((17, 7), (4,)),
        Initiative((7,), (4,)),
        Initiative(()),
    ]
    turn = phases(Order(never), rolled, "abcde", Roller(1))
    assert turn == (((0,), 27), ((0,), 17), ((2,), 17), ((0,), 7), ((2, 3), 7), ((1,), None))


def test_sides_alternate_from_the_winner():
    rolled = [Initiative((2,)), Initiative((5,)), Initiative((2,)), Initiative((2,)), Initiative((5,))]
    turn = phases(Order(never, by_side=True), rolled, "xyxxy", Roller(1))
    assert [phase.actors for phase in turn] == [(1,), (0,), (4,), (2,), (3,)]


def test_a_roll_off_gives_every_order_alike():
    order, dice = Order(never, roll_off=True), Roller(1)
    seen = Counter(phases(order, [Initiative((9,))] * 3, "abc", dice) for _ in range(1200))
    assert len(seen) == 6 and all(150 < times < 250 for times in seen.values())


def soldier(side, initiative, **fields):
    return {"side": side, "initiative": initiative, "weapon": "4", "hp": 4, "fort": 20, **fields}


SQUAD = {"game": "d20", "ana": soldier("red", 2), "bo": soldier("blue", 0), "cy": soldier("blue", 5)}
ROLLS = {"ana.initiative": 15, "bo.initiative": 11, "cy.initiative": 3}


def names(fight):
    return [place.name for place in fight.order().order]


def test_done_passes_along_the_order_and_into_the_next_turn(start):
    fight = start(SQUAD, rolls=ROLLS)
    assert [(place.name, place.initiative, place.now) for place in fight.order().order] == [
        ("ana", 17, True),
        ("bo", 11, False),
        ("cy", 8, False),
    ]
    assert [fight.done().text for _ in range(3)] == [
        "ana is done. Now bo acts",
        "bo is done. Now cy acts",
        "cy is done. Turn 2 begins: ana acts",
    ]
    assert names(fight) == ["ana", "bo", "cy"]  # it is rolled once a fight
    fight.undo()
    assert (fight.status().turn, names(fight)) == (1, ["cy"])


def test_each_is_flat_footed_until_its_first_action(start):
    fight = start(SQUAD, rolls=ROLLS)

    def caught():
        return [who.name for who in fight.status().combatants if "flat-footed" in who.condition]

    assert caught() == ["bo", "cy"]
    fight.initiative(rolls={"cy.initiative": 20})
    assert (names(fight), caught()) == (["cy", "ana", "bo"], ["ana", "bo"])
    fight.done()
    assert caught() == ["bo"]
    fight.next()
    assert caught() == []


def test_the_fallen_are_passed_over_and_acting_out_of_order_is_logged(start):
    fight = start(SQUAD, rolls=ROLLS)
    assert fight.attack("ana", "bo").text == "ana attacks bo"
    assert fight.done().text.endswith("Now cy acts")
    assert fight.attack("ana", "cy").text == "ana attacks cy (out of order)"
    assert "the game master overrules" in fight.log().to_markdown()


def test_a_newcomer_takes_its_place_and_one_who_leaves_passes_the_action_on(start):
    fight = start(SQUAD, rolls=ROLLS)
    fight.done()
    fight.add("dee", rolls={"dee.initiative": 9}, **soldier("red", 0))
    fight.add("eli", rolls={"eli.initiative": 20}, **soldier("red", 0))
    assert names(fight) == ["bo", "dee", "cy"]
    fight.remove("bo")
    fight.set("dee", name="Deirdre")
    assert [(place.name, place.now) for place in fight.order().order] == [("Deirdre", True), ("cy", False)]
    fight.next()
    assert names(fight) == ["eli", "ana", "Deirdre", "cy"]


def test_a_tie_stays_as_it_was_settled(start):
    tied = {"game": "d20", "a": soldier("x", 1), "b": soldier("y", 1)}
    fight = start(tied, rolls={"a.initiative": 9, "b.initiative": 9, "tie": 2})
    for _ in range(6):
        assert names(fight) == ["b", "a"]
        fight.next()


def test_without_figures_there_is_no_order(start):
    fight = start(
        {
            "game": "d20",
            "a": {"side": "x", "weapon": "1", "attack_bonus": 0},
            "b": {"side": "y", "hp": 9, "defense": 5},
        }
    )
    second = [fight.attack("a", "b") for _ in range(2)][1]
    assert (fight.order().order, second.text, second.warnings) == ([], "a attacks b", [])
    assert fight.next().text == "Turn 2 begins"
    with pytest.raises(InputError, match="Use next"):
        fight.done()


@pytest.mark.parametrize("name", ["", "fort", "ana.initiative", "zed.fort"])
def test_a_typed_die_that_cannot_be_used_refuses_the_turn(name, start):
    fight = start(SQUAD, rolls=ROLLS)
    fight.set("bo", hp_lost=13, fort=0)
    before = fight.file.read_bytes()
    with pytest.raises(InputError):
        fight.next(rolls={name: 20})
    assert fight.file.read_bytes() == before
    assert list(fight.possible_rolls("next")) == ["bo.fort"]


def samurai(side, reaction, dice=1, **fields):
    gun = {"weapon": "9M", "skill": 4, "pool": 3, "combat_pool": 5}
    return {"side": side, "reaction": reaction, "initiative_dice": dice, "body": 4, **gun, **fields}


def test_shadowrun_passes_refill_the_pool_at_ones_own_action_and_are_rolled_each_turn(start):
    roster = {"game": "sr2", "razor": samurai("x", 11, 3), "cop": samurai("y", 4)}
    fight = start(roster, rolls={"razor.initiative": 16, "cop.initiative": 6})
    assert [(p.name, p.initiative) for p in fight.order().order] == [
        ("razor", 27),
        ("razor", 17),
        ("cop", 10),
        ("razor", 7),
    ]
    fight.done(), fight.done()
    fight.attack("cop", "razor", rolls={"attack": 0})
    fight.next(rolls={"razor.initiative": 3, "cop.initiative": 1})
    assert [(p.name, p.initiative) for p in fight.order().order] == [("razor", 14), ("cop", 5), ("razor", 4)]
    assert fight.status()["cop"].fields.pool_spent == 3
    fight.done()
    assert "pool_spent" not in fight.status()["cop"].fields


def test_one_who_falls_in_a_shared_phase_still_acts(start):
    roster = {"game": "sr2", "a": samurai("x", 4), "b": samurai("y", 4)}
    fight = start(roster, rolls={"a.initiative": 3, "b.initiative": 3})
    assert [place.now for place in fight.order().order] == [True, True]
    fight.set("b", physical=10)
    assert fight.done().text == "a is done. Now b acts"


def test_ships_alternate_and_a_side_picks_which_of_its_ships_fires(start):
    ship = {"weapon": "beam-1", "hull": 20}
    roster = {"game": "ft", "a": {"side": "x", "count": 3, **ship}, "b": {"side": "y", "count": 2, **ship}}
    fight = start(roster, rolls={"x.initiative": 5, "y.initiative": 2})
    assert names(fight) == ["a1", "b1", "a2", "b2", "a3"]
    assert "out of order" not in fight.attack("a3", "b1", range=5).text
    fight.set("b1", hull_damage=20)
    assert fight.done().text == "a3 is done. Now b2 acts"
    assert names(fight) == ["b2", "a2", "a1"]
    assert "out of order" in fight.attack("a1", "b2", range=5).text
