"""MASS, points, the damage sheet and the fair price."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

import gambeson
from gambeson import InputError
from tests.oracles import ft as oracle

RAIDERS = str(Path(__file__).parents[3] / "examples/ships/raiders.json")
SVG = "{http://www.w3.org/2000/svg}"


def tool(name, **fields):
    return gambeson.workshop("ft", name, **fields)


@pytest.mark.parametrize(
    ("ship", "masses"),
    [
        (30, [4, 8, 12]),
        (80, [4, 8, 12]),
        (84, [4, 8, 13]),
        (85, [4, 9, 13]),
        (90, [5, 9, 14]),
        (110, [6, 11, 17]),
        (190, [10, 19, 29]),
    ],
)
def test_mass_rounds_half_up_and_has_a_minimum(ship, masses):
    assert [(row["mass"], row["points"]) for row in tool("fit", mass=ship).rows] == [
        (m, 5 * m) for m in masses
    ]


@pytest.mark.parametrize(("rate", "points"), [(5, 45), (4.5, 41), ("4", 36)])
def test_points_a_mass(rate, points):
    assert tool("fit", mass=90, integral=2, rules={"points_per_mass": rate}).result.points == points


def test_a_class_that_does_not_fit_is_refused():
    with pytest.raises(InputError, match="takes 12 MASS"):
        tool("fit", mass=11, integral=3)
    with pytest.raises(InputError, match="most is 3"):
        tool("fit", mass=100, integral=4)
    with pytest.raises(InputError, match="cannot hold"):
        tool("reprice", ship={"mass": 10, "hull": 3}, integral=2)


def test_k_guns_and_mkps_get_cheaper_as_the_armour_goes_on():
    result = tool("reprice", ship=f"{RAIDERS}#Flint", integral=1).result
    assert (result.points_after, result.mass_to_free) == (270 + 20 - (16 + 4 + 2), 4)
    assert tool("reprice", ship=f"{RAIDERS}#Flint", rules={"k_gun_points": 4}).result.change == 0


@pytest.mark.parametrize(("rate", "change"), [(3, 0), (2.5, (8 - 9) + (15 - 18)), (2, -9)])
def test_launchers_and_their_loads_are_repriced(rate, change):
    assert tool("reprice", ship=f"{RAIDERS}#Quiver", rules={"torpedo_points": rate}).result.change == change


def test_extra_arcs_are_repriced_too():
    ship = {"hull": 9, "weapon": "pulse-torpedo@FP-FS, k-gun-2@F-FS"}
    assert tool("reprice", ship=ship, rules={"torpedo_points": 2}).result.change == -6 - 4


def marks(svg, kind):
    return [
        each for each in ElementTree.fromstring(svg).iter(f"{SVG}g") if each.get("class").startswith(kind)
    ]


def height(mark):
    return int(mark.get("transform").rstrip(")").split()[1])


def test_the_sheet_has_a_row_of_octagons_above_the_hull():
    svg = tool(
        "sheet", hull=15, integral=3, integral_lost=1, hull_damage=5, armour="4/2", armour_damage="1/0"
    ).svg
    octagons = marks(svg, "integral")
    assert [each.find(f"{SVG}text").text for each in octagons] == ["A"] * 3
    assert len(octagons[0].find(f"{SVG}polygon").get("points").split()) == 8
    assert max(map(height, octagons)) < min(map(height, marks(svg, "hull")))
    kinds = ("hull", "hull gone", "integral gone", "armour", "armour gone")
    assert [len(marks(svg, kind)) for kind in kinds] == [15, 5, 1, 6, 1]


def test_the_sheet_escapes_a_name_and_brings_its_own_background():
    name = '<b>"Salt" & Light</b>'
    page = ElementTree.fromstring(tool("sheet", ship={"name": name + "\x01", "hull": 4}).svg)
    assert page.find(f"{SVG}text").text.strip() == name
    assert (page[0].tag, page[0].get("width")) == (f"{SVG}rect", page.get("width"))


def test_a_price_worked_by_hand():
    # One box, and one beam die: a hit on 4+ with no defence, 5+ with class 1 or a screen. That is 2 volleys, or 3.
    # Two bare boxes last (1 + 2/6 x 2) / (1/2) = 10/3 volleys, so class 1 is worth 3/4 of a box.
    fields = {"weapon": "beam-1", "range": 6, "mass": 40, "hull": 1, "integral": 1, "carry": 0}
    result = tool("price", rules={"rerolls": "off"}, **fields).result
    assert (result.bare_volleys, result.volleys, result.worth_boxes) == pytest.approx((2, 3, 3 / 4))
    assert result.vs_hull == pytest.approx(3 / 4 * 2 / 4)
    assert result.vs_screens == pytest.approx(3 * 3 / 4)


def test_the_price_counts_threshold_losses():
    volley = (("k-gun", 4), ("more-thrust-missile", 0))
    standing = [1 - chance for chance in oracle.bare_down_by(volley, 6, 2, 0, 20, 12)]
    result = tool("price", weapon=oracle.typed(volley), range=6, mass=80, hull=20, integral=2).result
    assert result.volleys == pytest.approx(1 + sum(standing), abs=1e-6)


@pytest.mark.parametrize("weapon", ["2x beam-2, pulse-torpedo", "2x k-gun-5", "graser-1, salvo"])
def test_a_bare_hull_lasts_as_long_as_compare_says(weapon):
    hulls = [1, 7, 24]
    cells = gambeson.compare(
        "ft", weapon=weapon, range=10, vary={"hull": hulls}, measure="attacks_needed"
    ).cells
    priced = [tool("price", weapon=weapon, range=10, mass=80, hull=hull, integral=1) for hull in hulls]
    assert [each.result.bare_volleys for each in priced] == pytest.approx(
        [cell.value for cell in sorted(cells, key=lambda cell: int(cell.at["hull"]))], abs=1e-9
    )


def test_the_price_shows_how_it_moves_with_the_mix():
    rows = tool("price", weapon="2x beam-2, torpedo, k1", range=6, mass=80, hull=24, integral=2).rows
    by_enemy = {row["enemy"]: row for row in rows}
    assert len(rows) == 7
    assert (
        by_enemy["only beam-2"]["vs_hull"]
        < by_enemy["the whole mix"]["vs_hull"]
        < by_enemy["no beam-2"]["vs_hull"]
    )
    assert "vs_screens" not in by_enemy["only pulse-torpedo"]
    assert by_enemy["only k-gun-1"]["volleys"] == "never"


def test_screens_are_no_rival_against_k_guns_whose_damage_comes_in_fives():
    assert "vs_screens" not in tool("price", weapon="2x k5", range=10, mass=80, hull=24, integral=2).result


def test_a_mix_that_cannot_reach_has_no_price():
    with pytest.raises(InputError, match="range: no weapon"):
        tool("price", weapon="mkp", range=20, mass=80, hull=24, integral=1)


def test_the_studys_table_is_what_the_tool_gives():
    page = (Path(__file__).parents[3] / "docs/studies/integral-armor-price.md").read_text()
    lines = [line for line in page.splitlines() if line.startswith(("| Change", "| `--"))]
    (_, *mixes), *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines)
    assert rows
    for change, *printed in rows:
        words = change.replace("--", "").split()
        fields = {"range": 10, "mass": 80, "hull": 24, "integral": 2} | dict(
            zip(words[::2], words[1::2], strict=True)
        )
        rules = dict([fields.pop("rule").split("=")]) if "rule" in fields else {}
        assert [
            f"{tool('price', weapon=mix, rules=rules, **fields).result.vs_hull:.1f}" for mix in mixes
        ] == printed


def test_a_price_says_worth_it_or_too_dear_beside_the_cost():
    fields = {"weapon": "beam-1", "range": 6, "mass": 40, "hull": 1, "integral": 1, "carry": 0}
    dear = tool("price", rules={"rerolls": "off"}, **fields)
    assert (
        "too dear: it costs 20 points, and beside more hull it is worth 1.5 points (Full Thrust; rerolls=off)."
        in dear.verdict
    )
    assert "is worth it" in tool("price", rules={"rerolls": "off", "points_per_mass": 0.25}, **fields).verdict


def test_a_price_counts_a_ships_own_defences():
    ship = {"name": "Auk", "mass": 50, "hull": 12, "armour": "3", "pds": 2, "integral": 1}
    result = tool("price", weapon="beam-2, mtm", range=6, ship=ship)
    assert result.verdict.startswith("On Auk, against beam-2, mtm at 6 MU, Integral Armor 1 is")
    beams = next(row for row in result.rows if row["enemy"] == "only beam-2")
    hulls = [12 + int(beams["worth_boxes"]) + more for more in (0, 1)]
    lasts = gambeson.compare(
        "ft", "beam-2", range=6, ship=ship, integral=0, vary={"hull": hulls}, measure="attacks_needed"
    )
    shorter, longer = sorted(cell.value for cell in lasts.cells)
    assert shorter <= beams["volleys"] <= longer


def test_a_flawed_ship_pays_a_fifth_less():
    assert tool("reprice", ship={"mass": 100, "hull": 30, "flawed": True}, integral=2).result.change == 40
