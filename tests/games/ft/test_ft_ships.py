"""Ships from ftLibShip files and from gear files."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gambeson
from gambeson import InputError
from gambeson.games.ft.designs import ShipDesign, read_ship_file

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
    assert from_file.warnings == ["Lantern has integral 1 in place of none."]


def test_an_answer_stands_without_the_file(tmp_path):
    copy = tmp_path / "ship.json"
    copy.write_bytes(b"\xef\xbb\xbf" + Path(LANTERN).read_bytes().replace(b"\n", b"\r\n"))
    hit = json.loads(
        gambeson.hit(
            "ft", "mtm", range=6, ship=copy, defend_with="none", rolls={"more-thrust-missile": 6}
        ).to_json()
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
        ({"name": "salvo", "modifier": "er"}, "salvo-rack-er@FP-FS"),
        ({"name": "Torpedo Pulse", "modifier": "None"}, "pulse-torpedo"),
        ({"name": "missile"}, "heavy-missile@FP-FS"),
        ({"name": "amt"}, "antimatter-torpedo@FP-FS"),
        ({"name": "beam", "class": 1, "leftArc": "A", "numArcs": 1}, "beam-1"),
        ({"name": "kgun", "class": 1, "leftArc": "A", "numArcs": 2}, "k-gun-1"),
        ({"name": "kgun", "class": 5, "modifier": "long", "leftArc": "F", "numArcs": 3}, "long-k-gun-5@F"),
        ({"name": "torpedoPulse", "modifier": "short"}, "short-pulse-torpedo"),
        ({"name": "needle", "class": 1, "leftArc": "F"}, "needle-beam@F"),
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
    assert (design["weapon"], design["salvoes"]) == ("salvo-launcher-er@FP-FS", 4)


def mean(weapon=None, **fields):
    return gambeson.odds("ft", weapon, **{"range": 6, **fields}).measures["damage"].mean


def test_nothing_is_dropped_in_silence():
    design = read(
        systems=[{"name": "screen", "advanced": True}, {"name": "holofield"}, {"name": "bay"}],
        armour=[["2", 1.0], 4],
    )
    assert (design["armour"], design["fittings"]) == ("4/3", "holofield, bay")
    warning = gambeson.hit("ft", "beam-1", ship=design, range=6).warnings[0]
    assert warning.endswith("advanced screen's extra effect, holofield, armour regeneration.")


def test_a_weapon_with_no_rules_is_refused_until_it_is_left_out():
    design = read(weapons=[{"name": "gatling"}, {"name": "beam", "class": 1}], fighters=[{"type": "plasma"}])
    with pytest.raises(InputError, match=r"gatling, plasma-fighter-group.*leave_out"):
        mean(attacker_ship=design)
    with pytest.raises(InputError, match="here: plasma-fighter-group"):
        gambeson.duel("ft", {"ship": design}, LANTERN, range=6, leave_out="gatling")
    odds = gambeson.odds("ft", attacker_ship=design, range=6, leave_out="all")
    assert odds.measures["damage"].mean == pytest.approx(4 / 5)
    assert "fires without gatling" in odds.warnings[0]


def test_ordnance_with_no_arcs_bears_forward():
    design = read(ordnance=[{"name": "salvo"}])
    assert [mean(attacker_ship=design, arc=arc) for arc in ("FP", "FS", "A")] == pytest.approx(
        [12.25, 12.25, 0]
    )


def test_a_beta_ships_arcs_are_turned():
    gun = [{"name": "beam", "class": 3, "leftArc": "F", "numArcs": 1}]

    def bears(orientation, **where):
        return mean(attacker_ship=read(weapons=gun, orientation=orientation), **where) > 0

    assert [bears("alpha", bearing=degrees) for degrees in (340, 20, 50)] == [True, True, False]
    assert [bears("beta", bearing=degrees) for degrees in (340, 20, 50)] == [False, True, True]
    assert [bears("beta", arc=arc) for arc in ("FP", "F", "FS")] == [False, True, True]


def salvoes_fired(design, **state):
    """In each attack, until the ship is dry."""
    hit, fired = gambeson.hit("ft", attacker_ship=design, range=6, **state), []
    while hit.result.outcome != "no shot":
        fired.append(sum("." not in name for name in hit.rolls))
        hit = gambeson.hit("ft", attacker=hit)
    return fired


def test_a_magazine_with_no_capacity_holds_two():
    design = read(
        systems=[{"name": "magazine", "id": "m"}], ordnance=[{"name": "salvoLauncher", "magazine": "m"}]
    )
    assert salvoes_fired(design) == [1, 1]


def test_each_launcher_draws_on_its_own_magazine():
    magazines = [{"name": "magazine", "id": name, "capacity": size} for name, size in (("x", 1), ("y", 3))]
    design = read(systems=magazines, ordnance=[{"name": "salvoLauncher", "magazine": name} for name in "xy"])
    assert salvoes_fired(design) == [2, 1, 1]
    assert salvoes_fired(design, attacker_lost="magazine-2") == [1]


def test_a_level_2_screen_is_one_system():
    design = read(systems=[{"name": "screen", "level": 2}])
    hit = gambeson.hit(
        "ft", "mtm", range=6, ship=design, faces={"more-thrust-missile": "1,2", "threshold.screen-2": "6"}
    )
    assert "screen" not in hit.rolls
    assert (mean("beam-1", ship=design), mean("beam-1", target=hit)) == pytest.approx((7 / 15, 4 / 5))
    odds = gambeson.odds("ft", "mtm", range=6, ship=design, rolls={"more-thrust-missile": 3})
    assert odds.measures["screens_lost"].distribution == pytest.approx({0: 5 / 6, 1: 1 / 6})


def test_a_saved_game_gives_every_ship():
    placed = [
        {"name": "placeShip", "id": name, "object": {"hull": {"points": size}}}
        for name, size in (("Tern", 4), ("Tern", 8), ("Auk", 0))
    ]
    game = json.dumps(
        {"initialState": {"objects": []}, "commands": [*placed, {"name": "moveShip", "id": "Auk"}]}
    )
    ships = dict(ShipDesign.from_file(game))
    assert [ships[name]["hull"] for name in ("Tern", "Tern (2)")] == [4, 8]
    assert "hull: 0 is too low" in str(ships["Auk"])
    assert read_ship_file(game, "2")["hull"] == 8


def test_a_ship_by_name_keeps_its_figures_and_shows_an_override():
    plain = gambeson.odds("ft", "beam-1", range=6, ship="sample-frigate")
    assert (plain.question.hull, plain.question.pds, plain.warnings) == (9, 2, [])
    changed = gambeson.odds("ft", "beam-1", range=6, ship="sample-frigate", hull=12, armour="2")
    assert changed.warnings == ["sample-frigate has hull 12 in place of 9."]


def test_a_ship_with_an_unknown_weapon_is_refused_with_its_file(tmp_path):
    (tmp_path / "yard.toml").write_text('[ship.auk]\nhull = 6\nweapon = "beem-2"')
    with pytest.raises(InputError, match="beem-2"):
        mean("beam-1", gear=tmp_path / "yard.toml")


def test_an_unarmed_ship_loses_a_duel():
    duel = gambeson.duel("ft", LANTERN, {"ship": read()}, range=10)
    assert duel.win == pytest.approx(1)


def test_a_spare_generator_keeps_the_screen_up():
    design = read(systems=[{"name": "screen"}] * 3)
    assert [mean("beam-1", ship=design, screens_lost=lost) for lost in (0, 1, 2)] == pytest.approx(
        [7 / 15, 7 / 15, 19 / 30]
    )
    assert mean("beam-1", ship=design, screens=3) == pytest.approx(3 / 10)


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


@pytest.mark.parametrize("written", [float, str])
def test_whole_numbers_read_the_same_however_they_were_saved(written):
    text = Path(LANTERN).read_text("utf-8")
    resaved = json.dumps(json.loads(text, parse_int=written))
    assert read_ship_file(resaved, "") == read_ship_file(text, "")


def test_each_system_without_rules_is_named_unless_it_has_no_bearing_on_damage(tmp_path):
    names = ["cloakField", "reflex", "mineLayer", "warpShield", "mineSweeper", "hangar", "ftl"]
    file = tmp_path / "odd.json"
    file.write_text(json.dumps({"hull": {"points": 9}, "systems": [{"name": name} for name in names]}))
    said = " ".join(gambeson.odds("ft", "beam-1", range=3, ship=str(file)).warnings).lower().replace("-", "")
    assert [name for name in names if name.lower() in said] == names[:4]
