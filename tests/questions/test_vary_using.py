"""Comparing one attacker's named weapons."""

import pytest

import gambeson

ANN = {"drp": 1, "weapons": {"gun": {"weapon": "2d6", "damage_bonus": 3}, "club": {"weapon": "1d4"}}}


def test_each_weapon_brings_its_own_fields_and_typed_ones_go_to_all():
    found = gambeson.compare("d20", attacker=ANN, vary="using")
    assert {cell.at.using: cell.value for cell in found.cells} == pytest.approx({"gun": 10, "club": 2.5})
    assert found.question.drp == 1 and not found.question.keys() & {"weapon", "damage_bonus"}
    found = gambeson.compare("d20", attacker=ANN, vary=["using=Club,gun", "armour=0/+1,2/+2"], damage_bonus=1)
    assert [cell.value for cell in found.cells] == pytest.approx([3.5, 2.5, 8, 7])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"weapon": "1d6", "vary": "using"}, "needs an attacker"),
        ({"attacker": ANN, "vary": "using=axe"}, "one of its weapons"),
        ({"attacker": ANN, "vary": ["using", "weapon=1d6,1d8"]}, "picks the weapon"),
    ],
)
def test_what_cannot_be_compared_is_refused(given, cause):
    with pytest.raises(gambeson.InputError, match=cause):
        gambeson.compare("d20", **given)
