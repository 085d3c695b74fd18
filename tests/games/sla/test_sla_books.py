"""Tables as players copy them from the book, imported and then used."""

import pytest

import gambeson

GUNS = """Weapon,Clip,Cal,ROF,RCL,Range,Cost
Hailstorm,40,12mm,10/3/1,9/5/2,20m,"1,200c"
Derringer,2,10 mm,1,4,5m,40c
"""
BLADES = "Weapon\tDMG\tPEN\tAD\nRipper\t5\t\u22121\t2\n"
ROUNDS = """Calibre,Type,DMG,PEN,AD
12mm,Standard,7,5,1
10mm,Standard,5,4,2
10mm,AP,4,9,1
"""

pytestmark = pytest.mark.usefixtures("home")


def imported(*tables):
    for table in tables:
        gambeson.Library("sla").add_file(table.encode(), "table.csv")


def test_a_gun_fires_its_own_calibre_at_its_own_rate():
    imported(ROUNDS, GUNS)
    answer = gambeson.hit("sla", "Hailstorm", rounds=3, skill=30, auto_skill=30)
    assert (answer.result.lethal, answer.attacker.fired) == (21, 3)
    assert "recoil 5" in answer.warnings[0]
    assert gambeson.hit("sla", "Derringer", ammo="AP").result.lethal == 4
    with pytest.raises(gambeson.InputError, match="at most 1 round"):
        gambeson.hit("sla", "Derringer", rounds=2)


def test_a_blade_with_negative_penetration():
    imported(BLADES)
    assert gambeson.hit("sla", "Ripper", armour=2).result.blunt == 5 - 3


@pytest.mark.parametrize(
    "table",
    [
        "Armour,PV,Head,Torso,Arms,Legs\nMesh,6,-,18,9,11\n",
        "Armor,PV,ID Head,ID Torso,ID Arm,ID Leg\nMesh,6,0,18,9,11\n",
        "Armour,PV,ID\nMesh,6,-/18/9/11\n",
    ],
)
def test_armour_with_its_id_in_any_layout(table):
    imported(table)
    assert gambeson.hit("sla", "4/0/2", armour="Mesh", location="left-leg").target.armour_id == "left leg 9"
    assert gambeson.hit("sla", "4/0/2", armour="Mesh", location="head").result.lethal == 4


def test_the_samples_give_way_to_the_books_figures():
    imported(ROUNDS)
    answer = gambeson.hit("sla", "FEN 603")
    assert (answer.result.lethal, [each for each in answer.assumed if "sample" in each]) == (5, [])
    cells = gambeson.compare("sla", "FEN 603", vary=["ammo"], measure="damage").cells
    ranked = {cell.at.ammo: cell.value for cell in cells if cell.value is not None}
    assert ranked == {"10mm Standard": 5, "10mm AP": 4}
