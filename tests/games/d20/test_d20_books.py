"""Tables as players copy them from their books, imported and then used."""

import pytest

import gambeson
from gambeson.games.d20.gear import Weapon

WEAPONS = """Weapon,Damage,Critical,Damage Type,Range Increment,Rate of Fire,Magazine,Size,DRP
Stub Carbine,2d8,20,Ballistic,60 ft.,"S, A",25 box,Large,1
Rending Claw,1d10,18\u201320/\u00d73,Slashing,\u2014,\u2014,\u2014,Small,3
Torch Gun,3d6,\u2014,Fire,\u2014,1,10 int.,Large,\u2014
Belt Gun,2d10,20,Ballistic,100 ft.,A,Linked,Huge,2
Cosh,1d6 nonlethal,20,Bludgeoning,\u2014,\u2014,\u2014,Small,\u2014
"""

pytestmark = pytest.mark.usefixtures("home")


def imported(table):
    gambeson.Library("d20").add_file(table.encode(), "table.csv")


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Stub Carbine", {"increment": 60, "magazine": 25, "firearm": True, "automatic": True, "drp": 1}),
        ("Rending Claw", {"threat": 18, "multiplier": 3, "increment": None, "firearm": None}),
        ("Torch Gun", {"multiplier": 1, "energy": True, "magazine": 10, "firearm": None}),
        ("Belt Gun", {"magazine": None, "automatic": True, "firearm": None}),
        ("Cosh", {"damage": "1d6", "nonlethal": True}),
    ],
)
def test_a_table_of_weapons(name, figures):
    imported(WEAPONS)
    (item,) = gambeson.gear("d20", name=name).items
    assert {figure: item.get(figure) for figure in figures} == figures


def test_its_figures_are_used():
    imported(WEAPONS)
    # Two full increments and a burst are -8, so +10 against 15 needs 13.
    fields = {"range": 130, "fire": "burst", "attack_bonus": 10, "defense": 15, "immune": True}
    assert gambeson.odds("d20", "Stub Carbine", **fields).measures["damage"].mean == pytest.approx(0.4 * 18)


@pytest.mark.parametrize(
    "table",
    [
        "Armour,DR/DRT,Non-proficient\nScale,9/+3,3/+3\n",
        "Armor,DR,DRT,Nonproficient DR/DRT\nScale,9,+3,3/3\n",
    ],
)
def test_a_table_of_armour(table):
    imported(table)
    assert gambeson.hit("d20", "10", drp=1, armour="Scale").result.damage == 4
    assert gambeson.hit("d20", "10", drp=1, armour="Scale", proficient=False).result.damage == 8


def test_a_table_of_d20_moderns_own_armour():
    headings = "Armor,Type,Equipment Bonus,Nonprof. Bonus,Maximum Dex Bonus,Armor Penalty,Speed (30 ft.)"
    imported(f"{headings}\nRiot Coat,Tactical,+4,+2,+3,\u20132,25\n")
    (item,) = gambeson.gear("d20", name="Riot Coat").items
    assert (item.bonus, item.untrained_bonus, item.max_dex, item.penalty) == (4, 2, 3, -2)


@pytest.mark.parametrize(
    "cell", [{"increment": "12 m"}, {"critical": "often"}, {"rate of fire": "S, Q"}, {"magazine": "15/30"}]
)
def test_a_cell_that_cannot_be_read_is_named(cell):
    with pytest.raises(gambeson.InputError) as fault:
        Weapon.from_book({"name": "Gun", "damage": "2d6", **cell})
    assert [fault.value.field] == list(cell)
