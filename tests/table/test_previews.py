"""The odds of each of several attacks in one action."""

import pytest

GUARD = {"side": "law", "count": 2, "body": 3, "armour": "2/2"}


def test_a_second_target_is_two_harder_to_hit_and_nothing_changes(start):
    fight = start(
        {"game": "sr2", "kit": {"side": "us", "body": 4, "weapon": "9M", "skill": 1}, "guard": GUARD}
    )
    before = fight.status().to_json()
    first, second = fight.previews("kit", ["guard1", "guard2"])
    for each, tn in ((first, 4), (second, 6)):
        alone = fight.odds("kit", each.target, tn=tn)
        assert each.odds.measures["damage"].mean == pytest.approx(alone.measures["damage"].mean)
    assert fight.status().to_json() == before


def test_each_attacker_meets_the_target_unhurt(start):
    archer = {"side": "us", "count": 3, "weapon": "1d4+4", "attack_bonus": 30, "hp": 5}
    fight = start({"game": "d20", "archer": archer, "orc": {"side": "them", "hp": 9, "defense": 10}})
    assert len({round(each.odds.down_by[1], 9) for each in fight.previews("archer*", "orc")}) == 1
    assert (
        fight.previews("archer*", "orc")[2].odds.down_by[1] <= 1 / 20
    )  # only a critical hit does more than 8
