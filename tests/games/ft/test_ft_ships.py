"""Ships from ftLibShip files and from gear files."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gambeson
from gambeson import InputError
from gambeson.games.ft.ftlibship import read_ship_file

SHIPS = Path(__file__).parents[3] / "examples/ships"
LANTERN, RAIDERS = str(SHIPS / "lantern.json"), str(SHIPS / "raiders.json")


def read(part="", **ship):
    return read_ship_file(json.dumps({"hull": {"points": 12}, **ship}), part)


def test_a_ship_file_is_the_same_as_its_figures():
    from_file = gambeson.odds("ft", attacker_ship=LANTERN, ship=LANTERN, integral=1, range=10, attacks=4)
    typed = gambeson.odds(
        "ft", "2x beam-3, 2x beam-2, torpedo", screens=1, armour="4", hull=24, integral=1, range=10, attacks=4
    )
    assert from_file.down_by == pytest.approx(typed.down_by)
    assert from_file.warnings == [
        "Lantern has systems that are not modelled: drive, ftl, 2x fire control, 2x pds."
    ]


def test_an_answer_stands_without_the_file(tmp_path):
    copy = tmp_path / "ship.json"
    copy.write_bytes(b"\xef\xbb\xbf" + Path(LANTERN).read_bytes().replace(b"\n", b"\r\n"))
    hit = json.loads(
        gambeson.hit("ft", "mtm", range=6, ship=copy, rolls={"more-thrust-missile": 6}).to_json()
    )
    copy.unlink()
    again = gambeson.hit("ft", "mtm", range=6, target=hit, rolls={"more-thrust-missile": 4})
    assert (again.target.armour_damage, again.target.hull_damage) == ("4", 6)


@pytest.mark.parametrize("part", ["Whelk", "whelk", "shelled escort", "3"])
def test_a_ship_is_picked_from_a_fleet_and_its_layers_turned_outermost_first(part):
    assert gambeson.hit("ft", "beam-1", range=6, ship=f"{RAIDERS}#{part}").question.armour == "3/5"


@pytest.mark.parametrize(
    ("part", "fault"), [("", "3 ships.*Flint, Quiver, Whelk"), ("#Flinr", "Did you mean Flint")]
)
def test_a_fleet_needs_a_name(part, fault):
    with pytest.raises(InputError, match=fault):
        gambeson.odds("ft", attacker_ship=RAIDERS + part, range=6)


def test_two_ships_of_one_name_are_told_apart_by_number():
    fleets = json.dumps([{"ships": [{"name": "Tern", "hull": {"points": size}} for size in (4, 8)]}])
    with pytest.raises(InputError, match="#1 or #2"):
        read_ship_file(fleets, "Tern")
    assert read_ship_file(fleets, "2")["hull"] == 8


def test_a_files_magazine_runs_dry():
    down_by = gambeson.odds(
        "ft", attacker_ship=f"{RAIDERS}#Quiver", only="salvo", range=9, hull=50, attacks=5
    ).down_by
    assert down_by[2] < down_by[3] == pytest.approx(down_by[5])


@pytest.mark.parametrize(
    ("entry", "ours"),
    [
        ({"name": "beam", "class": 2, "leftArc": "AP", "numArcs": 3}, "beam-2@AP-F"),
        ({"name": "kgun", "class": "1", "leftArc": "FS", "numArcs": 6, "modifier": "none"}, "k-gun-1"),
        ({"name": "graser", "class": 2, "heavy": True, "highIntensity": True}, "graser-2"),
        ({"name": "graser", "class": 2, "heavy": True, "highIntensity": False}, "heavy-graser-2"),
        ({"name": "graser", "class": 2}, "light-graser-2"),
        ({"name": "pulser", "range": "undefined"}, "pulser"),
        ({"name": "pulser", "range": "short"}, "pulser-close"),
        ({"name": "mkp", "arc": "FP"}, "mkp@FP"),
        ({"name": "salvo", "modifier": "er"}, "salvo-rack-er"),
        ({"name": "Torpedo Pulse", "modifier": "None"}, "pulse-torpedo"),
        ({"name": "missile"}, "heavy-missile"),
        ({"name": "amt"}, "antimatter-torpedo"),
        ({"name": "spinalNova"}, "nova-cannon@F"),
    ],
)
def test_its_names_for_weapons(entry, ours):
    design = read(weapons=[entry])
    assert design["weapon"] == ours
    assert gambeson.odds("ft", attacker_ship=design, range=6).measures["damage"].mean > 0


def test_a_launcher_takes_its_range_from_its_magazine():
    magazine = {"name": "magazine", "id": "m", "capacity": 4, "modifier": "er"}
    design = read(systems=[magazine], ordnance=[{"name": "salvoLauncher", "magazine": "m"}])
    assert (design["weapon"], design["salvoes"]) == ("salvo-launcher-er", 4)


def test_nothing_is_dropped_in_silence():
    design = read(
        weapons=[{"name": "needle", "class": 1}, {"name": "kgun", "class": 3, "modifier": "long"}],
        systems=[{"name": "screen", "level": 2, "advanced": True}, {"name": "screen"}, {"name": "shroud"}],
        armour=[[2, 1], 4],
        fighters=[{"name": "fighters"}],
    )
    assert (design["screens"], design["armour"]) == (3, "4/3")
    for left_out in ("needle 1", "long kgun 3", "advanced screen", "shroud", "regeneration", "fighter group"):
        assert left_out in design["unmodelled"]
    hit = gambeson.hit("ft", attacker_ship=design, range=6)
    assert hit.result.outcome == "no shot"
    assert "no weapon that is modelled" in hit.warnings[-1]


def test_an_unarmed_ship_loses_a_duel():
    duel = gambeson.duel("ft", LANTERN, {"ship": read()}, range=10)
    assert duel.win == pytest.approx(1)


def test_a_spare_generator_keeps_the_screen_up():
    design = read(systems=[{"name": "screen"}] * 4)
    odds = gambeson.odds("ft", "beam-1", range=6, ship=design, screens_lost=1)
    assert odds.measures["damage"].mean == pytest.approx(3 / 10)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("7", "not an ftLibShip ship"),
        ("{}", "hull: is missing"),
        ('{"hull": {"points": null}}', "hull: is missing"),
        ('{"ships": []}', "no ships"),
        ('{"hull": {"points": 0}}', "hull: 0 is too low"),
        ('{"hull": {"points": 2.5}}', "not a whole number"),
        ('{"hull": {"points": true}}', "not a whole number"),
        ('{"hull": {"points": NaN}}', "not a whole number"),
        ('{"hull": {"points": 9}, "armour": [[1]]}', "armour: "),
        ('{"hull": {"points": 9}, "armour": [-1]}', "armour: "),
        ('{"hull": {"points": 9}, "weapons": "beam"}', "weapons: "),
        ('{"hull": {"points": 9}, "weapons": [{"name": "beam"}]}', "beam class: is missing"),
        ('{"hull": {"points": 9}, "weapons": [{"name": "mkp", "arc": "up"}]}', "not a fire arc"),
    ],
    ids=lambda value: value[:40],
)
def test_a_broken_file_names_the_fault(text, fault):
    with pytest.raises(InputError, match=fault):
        read_ship_file(text, "")


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["beam", "screen", "F"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "points", "id"]), inner)
    ),
    max_leaves=4,
)


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


@given(st.integers(0, 2), st.lists(st.tuples(st.integers(0, 500), junk), min_size=1, max_size=3))
def test_any_damaged_file_loads_or_is_refused(which, changes):
    ship = json.loads(Path(RAIDERS).read_text())["ships"][which]
    for place, value in changes:
        found = list(places(ship))
        node, key = found[place % len(found)]
        node[key] = value
    try:
        design = read_ship_file(json.dumps(ship), "")
    except InputError as fault:
        assert "\n" not in str(fault)
    else:
        assert gambeson.hit("ft", "beam-3", range=6, ship=design, seed=1).result.damage >= 0
        assert gambeson.workshop("ft", "sheet", ship=design).svg.startswith("<svg")


def test_ships_are_gear_too(tmp_path):
    odds = gambeson.odds("ft", gear=SHIPS / "yard.toml", attacker_ship="bulwark", ship="Bulwark", range=9)
    assert odds.measures["damage"].mean == pytest.approx(9 * 7 / 15 + 5 / 6 * 5 / 3)
    (tmp_path / "ships.csv").write_text('name,hull,integral,weapon\nTern,8,1,"2x beam-1, mkp"\n')
    odds = gambeson.odds("ft", gear=tmp_path / "ships.csv", attacker_ship="tern", ship="tern", range=9)
    assert odds.measures["damage"].mean == pytest.approx(2 * 19 / 30 + 2)


def test_integral_armor_that_cannot_fit_is_pointed_out():
    assert "cannot hold" in gambeson.hit("ft", "beam-1", range=6, mass=6, hull=2, integral=2).warnings[0]
