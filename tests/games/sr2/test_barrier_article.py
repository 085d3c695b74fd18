"""The barrier article: its worked examples, its tables and its options."""

import pytest

from gambeson import hit, odds, rules

PATROL_ONE = {"kind": "vehicle", "armour": 6, "body": 3}
LEVIATHAN = {"kind": "critter", "hardened": True, "armour": 2, "body": 11}


def shot(weapon, **fields):
    return hit("sr2", weapon, **fields)


def resists(weapon, **fields):
    result = shot(weapon, **fields).result
    return result.resists, result.resist_dice


def armour_after(weapon, **fields):
    return shot(weapon, **fields).target.armour


def test_d3_and_d4_a_cannon_against_the_patrol_one():
    answer = shot("panther", **PATROL_ONE)
    assert (answer.result.resists, answer.result.resist_dice) == ("3S", 6)
    assert "armour 6 x 2 = 12; Power 18 gets through" in [step.text for step in answer.steps]
    assert answer.result.damage is None
    assert answer.warnings[0].startswith("skill:")


@pytest.mark.parametrize(("holes", "metres"), [(True, 2), (False, None)])
def test_d4a_by_the_book_1(holes, metres):
    answer = shot("panther", **PATROL_ONE, rules={"vehicles": "book-1", "vehicle_holes": holes})
    assert (answer.result.resists, answer.target.armour, answer.target.get("hole")) == ("3S", "2", metres)


def test_d4b_by_the_book_2():
    answer = shot("panther", **PATROL_ONE, rules={"vehicles": "book-2"})
    assert (answer.result.resists, answer.target.armour) == ("9S", "6")


def test_e1_apds_against_a_leviathan():
    assert resists("9S", ammo="apds", **LEVIATHAN) == ("2M", 12)


def test_halves_are_rounded_only_at_the_end():
    # 12 - 2.5 - 1.5 is 8. By the book each half is rounded first: 12 - 2 - 1.
    car = {"ammo": "apds", "kind": "vehicle", "armour": 5, "body": 3}
    assert resists("12S", **car) == ("8M", 5)
    assert resists("12S", **car, rules={"vehicles": "book-2"}) == ("9M", 5)
    assert resists("3S", **car) == ("2M", 5)
    assert resists("9M", ammo="apds", armour="5/3", hardened=True)[0] == "6M"
    assert resists("9M", ammo="apds", armour="5/3")[0] == "7M"


def test_a3_military_armour_and_the_wear_that_the_article_wrongly_promises():
    sniped = shot("14S", armour="light-military")
    assert (sniped.result.resists, sniped.target.armour) == ("4S", "light-military")
    sprayed = shot("hk227", rounds=10, armour="10/7", hardened=True)
    assert (sprayed.result.outcome, sprayed.result.resists, sprayed.target.armour) == (
        "bounced",
        None,
        "10/7",
    )
    assert any("A3" in erratum["where"] for erratum in rules("sr2").as_dict()["errata"])


def test_a4_and_a5_gel_packs_lose_one_point_and_no_more():
    answer = shot("m22-a2", rounds=6, armour="5/3", gel_packs=True)
    assert any(step.text.startswith("14D") for step in answer.steps)
    assert (answer.result.resists, answer.target.armour) == ("9D", "4/2")
    assert any("= 32, x 2 = 64" in step.text for step in answer.steps)


def test_gel_packs_keep_their_rating_when_they_stop_the_round():
    answer = shot("5M", rounds=6, armour="5/3", gel_packs=True)
    assert (answer.result.outcome, answer.target.armour) == ("bounced", "5/3")


@pytest.mark.parametrize(
    ("share", "rounded_up", "rounded_down"),
    [("split", "2/1", "2/2"), ("both", "0/0", "1/0"), ("used", "0/3", "1/3")],
)
def test_d5_and_d6_a_cannon_against_a_vest(share, rounded_up, rounded_down):
    for rounding, left in (("up", rounded_up), ("down", rounded_down)):
        assert (
            armour_after("panther", armour="4/3", rules={"wear_share": share, "wear_rounding": rounding})
            == left
        )


@pytest.mark.parametrize(
    ("weapon", "fields", "left"),
    [
        ("panther", PATROL_ONE, "5"),
        ("14S", {"armour": "2/1"}, "0/0"),
        ("9M", {"ammo": "explosive", "armour": "5/3"}, "4/3"),
        ("14S", {"armour": "5/3"}, "5/3"),
        ("10D", {"ammo": "blast", "armour": "5/3"}, "5/2"),
        ("panther", {"armour": "jacket + helmet"}, "4/2 + 1/1"),
        ("panther", {"armour": "1/0 + 1/1"}, "0/0 + 0/0"),
        ("panther", {"armour": "vest + jacket"}, "2/1 + 3/2"),
        ("panther", {"armour": "4/3", "rules": {"wear": "none"}}, "4/3"),
        ("panther", {"armour": "4/3", "rules": {"wear": "ammunition"}}, "4/3"),
        ("panther", {"armour": "4/3", "rolls": {"attack": 0}}, "4/3"),
        ("panther", {"armour": "4/3", "body": 4, "dodge": 3, "rolls": {"attack": 1, "dodge": 2}}, "4/3"),
        ("panther", {"armour": "10/7", "hardened": True}, "9/7"),
        ("panther", LEVIATHAN, "2"),
        ("panther", LEVIATHAN | {"rules": {"hardened_critter_wear": True}}, "0"),
        ("panther", {"kind": "critter", "armour": "4/3"}, "4/3"),
        ("panther", {"kind": "critter", "armour": "4/3", "rules": {"critter_wear": True}}, "2/1"),
        ("panther", PATROL_ONE | {"armour": 4}, "1"),
        ("panther", PATROL_ONE | {"armour": 4, "rules": {"doubled_rating": True}}, "3"),
    ],
)
def test_wear(weapon, fields, left):
    assert armour_after(weapon, **fields) == left


@pytest.mark.parametrize(("resist", "left"), [(1, "3/3"), (6, "5/3")])
def test_fields_of_fire_wear_needs_a_moderate_wound(resist, left):
    dice = {"rolls": {"attack": 1, "resist": resist}, "rules": {"wear": "fields-of-fire"}}
    assert armour_after("10S", armour="5/3", body=6, **dice) == left


# The effective rating of armour 2, for every row of the table that has one.
TABLE = {
    1: "apds anti-vehicle apfsds api multi-flechette",
    2: "blast blunt-melee manipulation gel needle regular ap-flechette nerps-depleted-uranium dual-purpose "
    "duplex ehi firepower gas heap heat laphe ramjet rubber safety smoke stinger stundart teflon tungsten",
    4: "cannon explosive flechette sharp-melee shot triplex acid frag-flechette he hep hesh silver "
    "nerps-hollow-point incendiary",
    8: "glaser",
    0: "armour-piercing",
}


@pytest.mark.parametrize(("ammo", "effective"), [(n, r) for r, names in TABLE.items() for n in names.split()])
def test_penetration_table(ammo, effective):
    power = 20 + {"explosive": 1, "gel": -2}.get(ammo, 0)
    body = 2 if ammo in ("apds", "anti-vehicle", "apfsds", "api", "armour-piercing") else 4
    level = "D" if ammo == "anti-vehicle" else "S"
    assert resists("20D", ammo=ammo, kind="vehicle", armour=2, body=4) == (
        f"{power - effective - body}{level}",
        5,
    )


@pytest.mark.parametrize(
    ("ammo", "tn"), [("armour-piercing", 13), ("incendiary", 7), ("nerps-hollow-point", 7)]
)
def test_rows_that_add_do_not_multiply(ammo, tn):
    assert resists("20D", ammo=ammo, kind="vehicle", armour=7, body=4)[0] == f"{tn}S"
    assert resists("20D", ammo=ammo, kind="vehicle", armour=0, body=4)[0] in ("16S", "18S")


@pytest.mark.parametrize(("ammo", "limit"), [("needle", 3), ("multi-flechette", 4), ("safety", 4)])
def test_notes_3_and_4(ammo, limit):
    car = {"ammo": ammo, "kind": "vehicle", "body": 3}
    assert shot("20D", armour=limit, **car).result.outcome == "bounced"
    assert shot("20D", armour=limit - 1, **car).result.resists
    assert shot("20D", ammo=ammo, through=limit).result.outcome == "stopped"


@pytest.mark.parametrize("ammo", ["flare", "flash"])
def test_rows_with_a_dash_do_nothing(ammo):
    assert shot("shotgun", ammo=ammo, **PATROL_ONE).result.outcome == "harmless"


def test_a_round_known_only_from_the_table_says_so():
    assert any("only its penetration" in each for each in shot("9M", ammo="glaser", armour="5/3").assumed)


@pytest.mark.parametrize(("attack", "resist", "boxes"), [(2, 2, 0), (3, 2, 6), (4, 2, 10)])
def test_note_2_combat_spells(attack, resist, boxes):
    answer = shot(
        "5S", ammo="combat-spell", skill=6, **PATROL_ONE, rolls={"attack": attack, "resist": resist}
    )
    assert (answer.result.resists, answer.result.resist_dice, answer.result.damage) == ("5S", 6, boxes)
    assert any("6 dice at TN 8" in step.text for step in answer.steps)


def test_combat_spells_that_cannot_work():
    assert shot("5S stun", ammo="combat-spell", **PATROL_ONE).result.outcome == "harmless"
    assert shot("Mana Bolt", force=5, **PATROL_ONE, rolls={"attack": 3}).result.outcome == "harmless"


def test_power_equal_to_the_armour_bounces():
    assert shot("6S", **PATROL_ONE).result.outcome == "bounced"
    assert resists("7S", **PATROL_ONE) == ("2M", 6)


def test_light_weapons_do_nothing_to_a_vehicle_unless_a_burst_lifts_them():
    car = {"kind": "vehicle", "armour": 0, "body": 2}
    assert shot("9L", **car).result.outcome == "bounced"
    assert resists("9L", rounds=3, **car) == ("10L", 2)


def test_stun_damage_marks_a_vehicles_one_track():
    gel = {"ammo": "gel", **PATROL_ONE, "rolls": {"attack": 2, "resist": 2}}
    assert shot("12S", **gel).target.physical == 3
    assert shot("12S", **gel, rules={"stun_hurts_vehicles": False}).result.outcome == "bounced"


def test_worn_hardened_armour_adds_dice_by_a_switch():
    assert resists("14S", armour="light-military", body=4) == ("4S", 9)
    assert resists("14S", armour="light-military", body=4, rules={"hardened_dice": False}) == ("4S", 4)


@pytest.mark.parametrize(
    ("weapon", "ammo", "rating", "left", "hole"),
    [
        ("7M", "regular", 8, "8", None),
        ("8M", "regular", 8, "7", None),
        ("16M", "regular", 8, "7", None),
        ("9M", "regular", 4, "1", 1.5),
        ("18D", "cannon", 6, "2", 2),
        ("18D", "cannon", 24, "23", None),
        ("11M", "apds", 8, "8", None),
        ("8M", "combat-spell", 8, "7", None),
        ("12M", "manipulation", 8, "7", 0.5),
    ],
)
def test_breaking_a_barrier(weapon, ammo, rating, left, hole):
    answer = shot(weapon, ammo=ammo, kind="barrier", armour=rating)
    assert (answer.target.armour, answer.target.get("hole")) == (left, hole)
    assert answer.result.damage == rating - int(left)


def test_a_burst_breaks_a_barrier_no_faster_than_one_round():
    assert armour_after("7M", rounds=10, kind="barrier", armour=8) == "8"


def test_doors():
    assert shot("9M", kind="barrier", armour="4 door").down
    assert not shot("9M", kind="barrier", armour=4).down
    assert armour_after("9M", kind="barrier", armour="average-material security door") == "7"


def test_shooting_through_a_barrier():
    answer = shot("14S", through="plywood", armour="5/3", skill=4, body=4, seed=1)
    assert answer.result.resists == "6S"
    assert answer.attacker.through == "0"
    assert any("4 + 8 blind fire = 12" in step.text for step in answer.steps)


def test_glass_hides_nobody_even_when_it_is_cracked():
    first = shot("9M", through="armored glass", skill=4, body=4, rolls={"attack": 0})
    assert first.attacker.through == "7 clear"
    assert not any("blind" in step.text for step in hit("sr2", attacker=first, body=4).steps)


def test_a_barrier_that_stops_a_round_can_still_suffer():
    answer = shot("8M", ammo="explosive", through=8)
    assert (answer.result.outcome, answer.attacker.through) == ("stopped", "7")


def test_what_a_barrier_takes_is_missed_against_hardened_armour():
    assert shot("14S", through=4, armour="light-military").result.outcome == "bounced"


def test_a_steel_plate_follows_the_barrier_rules():
    answer = shot("9M", plate="steel-sheet", armour="vest")
    assert (answer.result.resists, answer.target.plate, answer.target.armour) == ("2M", "5", "vest")
    assert odds("sr2", "5M", plate=6, skill=4, body=3).measures["damage"].mean == 0


NORMAL = {"wood": 1, "armor glass": 2, "plywood": 3, "construction plastic": 4, "impact plastic": 5}
NORMAL |= {"steel sheet": 6, "ballistic composite": 7, "concrete": 8}
MATERIALS = {"standard glass": 2, "cheap material": 3, "regular tires": 3, "average material": 4}
MATERIALS |= {"ballistic glass": 4, "heavy material": 6, "reinforced glass": 8, "structural material": 12}
MATERIALS |= {"heavy structural material": 16, "armored material": 24, "hardened material": 32}
for material, normal in NORMAL.items():
    MATERIALS |= {material: normal, f"thin {material}": normal // 2}
    MATERIALS |= {f"thick {material}": 2 * normal, f"reinforced {material}": 4 * normal}


@pytest.mark.parametrize(("material", "rating"), MATERIALS.items())
def test_both_tables_of_materials(material, rating):
    assert shot("50M", through=material).result.resists == f"{50 - rating}M"
