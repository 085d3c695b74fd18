"""Handloads, custom weapons, loadouts and surgery."""

import pytest

from gambeson import InputError, workshop


def made(tool, **fields):
    return workshop("sr2", tool, seed=1, **fields).result


@pytest.mark.parametrize(
    ("weapon", "ammo", "tn", "minutes"),
    [
        ("9M", "regular", 4, 25),
        ("9M", "explosive", 6, 30),
        ("9M", "apds", 5, 50),
        ("9M", "apdu", 6, 50),
        ("9M", "timed-explosive", 6, 35),
        ("9M", "gel", 4, 25),
        ("sniper-rifle", "regular", 7, 25),
    ],
)
def test_handload_target_number_and_time(weapon, ammo, tn, minutes):
    shop, facility = (made("handload", weapon=weapon, ammo=ammo, workplace=at) for at in ("shop", "facility"))
    assert (shop.tn, shop.minutes) == (tn, minutes)
    assert (facility.tn, facility.minutes) == (tn - 2, minutes)


def test_the_articles_tn_5_needs_rounding_up():
    up = {"rules": {"handload_rounding": "up"}}
    assert (made("handload", weapon="9M", **up).tn, made("handload", weapon="14S", **up).tn) == (5, 7)


@pytest.mark.parametrize(
    ("workplace", "firing_range", "tn"), [("shop", True, 6), ("shop", False, 8), ("kit", False, 10)]
)
def test_formula_research(workplace, firing_range, tn):
    result = made("handload", weapon="9M", theory=1, workplace=workplace, firing_range=firing_range)
    assert (result.formula_tn, result.formula_expected_days) == (tn, pytest.approx(7))
    assert result.formula_chance == pytest.approx({6: 1 / 6, 8: 5 / 36, 10: 1 / 12}[tn])


def test_handload_odds_and_price():
    result = made("handload", weapon="9M", skill=2, markup=50)
    assert result.chance == pytest.approx(3 / 4)
    assert result.unnoticed_failure_chance == pytest.approx(1 / 16)
    assert result.expected_minutes == pytest.approx((2 * 25 + 13) / 3)
    assert (result.materials, result.labour) == (20, pytest.approx(25 * 2 * 25 / 60, abs=0.01))
    assert result.price == pytest.approx((20 + 125 / 6) * 1.5, abs=0.02)


def test_a_timed_round_needs_its_electronics_too():
    assert made("handload", weapon="9M", ammo="timed", skill=1, electronics=1).chance == pytest.approx(1 / 36)
    assert "chance" not in made("handload", weapon="9M", ammo="timed", skill=1)


@pytest.mark.parametrize(
    ("work", "check", "seen"),
    [(5, 0, ("good", "good", 5)), (0, 0, ("faulty", "good", 13)), (0, 1, ("faulty", "faulty", 13))],
)
def test_the_hidden_roll_and_the_players_check(work, check, seen):
    result = made("handload", weapon="9M", skill=5, rolls={"work": work, "check": check})
    assert (result.batch, result.player_believes, result.minutes_told) == seen


@pytest.mark.parametrize(
    ("weapon", "plain", "smart"),
    [
        ("colt-manhunter", (7, 30), (8, 60, 4)),
        ("ingram-smartgun", (7, 45), (8, 75, 4)),
        ("walther-2100", (10, 100), (11, 150, 6)),  # the article says 60 minutes
    ],
)
def test_the_articles_three_custom_guns(weapon, plain, smart):
    result = made("build", weapon=weapon)
    assert (result.tn, result.minutes) == plain
    result = made("build", weapon=weapon, smartlink=True)
    assert (result.tn, result.minutes, result.electronics_tn) == smart


def test_a_facility_helps_a_build():
    result = made("build", weapon="walther", workplace="facility")
    assert (result.tn, result.minutes) == (9, 80)
    # (8 + 5) x 4 x 0.8 is 41.6, to the nearest minute.
    assert made("build", weapon="hmg", base_tn=4, base_minutes=8, workplace="facility").minutes == 42


@pytest.mark.parametrize(
    ("work", "on_cost", "multiplier", "minutes"), [(3, 5, 6, 30), (2, 5, 7, 30), (8, 5, 3, 10), (3, 0, 8, 10)]
)
def test_extra_successes_go_to_cost_or_time(work, on_cost, multiplier, minutes):
    result = made("build", weapon="manhunter", skill=8, price=100, on_cost=on_cost, rolls={"work": work})
    assert (result.multiplier, result.cost, result.minutes_taken) == (multiplier, 100 * multiplier, minutes)
    assert (result.spare_guns, result.built) == (multiplier - 1, "a custom weapon")


@pytest.mark.parametrize("reading", ["standard", "unusable"])
def test_both_readings_of_a_failed_build(reading):
    result = made("build", weapon="manhunter", skill=2, rolls={"work": 0}, rules={"failed_build": reading})
    assert reading in result.built
    assert (result.chance, result.cost) == (pytest.approx(11 / 36), 8 * 425)


def test_a_machine_gun_needs_its_own_base():
    with pytest.raises(InputError, match="base_tn"):
        made("build", weapon="hmg")
    assert made("build", weapon="hmg", base_tn=4, base_minutes=30).tn == 10


@pytest.mark.parametrize(
    ("ammo", "kg", "cost", "availability", "index"),
    [
        ("regular", 0.5, 20, None, None),
        ("explosive", 0.75, 50, None, None),
        ("flechette", 0.5, 100, None, None),
        ("gel", 0.25, 30, None, None),
        ("apds", 0.25, 70, None, None),
        ("apdu", 0.7, 300, "17/21 days", 5.5),
        ("squash-head", 0.45, 30, "3/36 hours", 1.1),
        ("wadcutter", 0.5, 45, "4/48 hours", 1.3),
        ("talon", 0.5, 55, "6/48 hours", 1.75),
        ("hollow-point", 0.475, 40, "4/48 hours", 1.5),
        ("mercury", 0.55, 60, "6/72 hours", 2),
        ("timed-explosive", 0.75, 300, "8/96 hours", 2.5),
        ("double-dense", 0.675, 35, None, None),
        ("toxic", 0.525, 30, "6/48 hours", 1.2),
        ("glaser", None, None, None, None),
    ],
)
def test_ten_heavy_pistol_rounds(ammo, kg, cost, availability, index):
    [row] = workshop("sr2", "loadout", weapon="heavy-pistol", rounds=f"10 {ammo}").rows
    assert (row["kg"], row["cost"], row["availability"]) == (kg, cost, availability)
    assert row["street_price"] == (index and pytest.approx(cost * index))


CALIBRES = {"holdout": 0.3, "light-pistol": 0.35, "6M": 0.45, "hk227": 0.6, "m22-a2": 0.4, "walther": 0.55}
CALIBRES |= {"shotgun-00-gauge": 0.65, "shotgun-10-gauge": 0.6, "shotgun-12-gauge": 0.55, "panther": 1.25}
CALIBRES |= {"light-sporting-rifle": 0.43, "sporting-rifle": 0.45, "lmg": 0.65, "mmg": 0.8, "hmg": 0.8}
CALIBRES |= {"10D(f)": 0.65, "9D(f)": 0.6, "8D(f)": 0.55}


@pytest.mark.parametrize(("weapon", "kg"), CALIBRES.items())
def test_the_calibre_table(weapon, kg):
    assert made("loadout", weapon=weapon, rounds="10 regular").kg == kg


def test_one_unknown_figure_makes_its_total_unknown():
    shells = {"weapon": "shotgun", "rounds": "20x slug, 10 titanium scattershot"}
    assert made("loadout", **shells) == {"rounds": 30, "kg": 1.595, "cost": None, "street_price": None}
    assert made("loadout", **shells, shot_cost=25).cost == 40 + 50
    assert made("loadout", weapon="9S", rounds="10 regular").kg is None


def test_a_loadout_warns_of_the_law_and_of_burst_guns():
    answer = workshop("sr2", "loadout", weapon="holdout", rounds="6 apdu")
    assert "Murder 1" in answer.steps[-1].text
    assert "explodes" in answer.warnings[0]


def test_surgery():
    plain = made("surgery", wound="moderate").tn
    assert made("surgery", wound="moderate", ammo="talon").tn == plain + 2
    assert made("surgery", wound="moderate", ammo="mercury").tn == made("surgery", wound="serious").tn
    assert made("surgery", wound="deadly", ammo="mercury", tn=10).tn == 13
    rushed = made("surgery", wound="moderate", ammo="talon", careless=True, minutes=12, tn=4, skill=2)
    assert rushed == pytest.approx(
        {"tn": 4, "patient_light_wounds": 2, "medic_wound_chance": 1 / 3, "chance": 3 / 4}
    )


@pytest.mark.parametrize(
    ("tool", "fields", "field"),
    [
        ("handload", {"weapon": "9M", "workplace": "kit"}, "workplace"),
        ("handload", {"weapon": "9M", "electronics": 3}, "electronics"),
        ("handload", {"weapon": "9M", "ammo": "blast"}, "ammo"),
        ("build", {"weapon": "9M"}, "gun"),
        ("loadout", {"weapon": "9M", "rounds": "apds"}, "rounds"),
        ("loadout", {"weapon": "smg", "rounds": "10 shot"}, "rounds"),
        ("loadout", {"weapon": "9M", "rounds": ","}, "rounds"),
        ("surgery", {"wound": "light", "careless": True}, "careless"),
    ],
)
def test_refusals(tool, fields, field):
    with pytest.raises(InputError) as refusal:
        made(tool, **fields)
    assert refusal.value.field == field


def test_a_handload_that_would_burst_its_gun_is_made_with_a_warning():
    def warned(weapon):
        return "bursts" in " ".join(workshop("sr2", "handload", weapon=weapon, ammo="apdu").warnings)

    assert warned("holdout")
    assert not warned("sniper-rifle")


def test_handloads_come_in_any_number():
    # 25 rounds are three batches at TN 4, each good unless all 3 dice fail: 7 / 8.
    answer = workshop("sr2", "handload", weapon="9M", rounds=25, skill=3, rolls={"work": [1, 0, 3]})
    result = answer.result
    assert (result.batches, result.minutes, result.materials, result.labour) == (3, 75, 50, 93.75)
    assert (result.all_good_chance, result.good_batches) == (pytest.approx(343 / 512), 2)
    # One, two or three successes take 25, 13 or 8 minutes: (3 x 25 + 3 x 13 + 8) / 7 a batch.
    assert answer.verdict == (
        "Handloading 25 regular rounds succeeds for 87.5% of batches (all 3: 67.0%), "
        "takes about 52 minutes and costs 143.75 nuyen with labour."
    )
    assert workshop("sr2", "handload", weapon="9M", rounds=500_000, skill=3).result.materials == 1_000_000


@pytest.mark.parametrize(
    ("tool", "fields", "figures"),
    [
        ("handload", {"weapon": "14S", "ammo": "apds"}, ["target number 8", "50 minutes", "70 nuyen"]),
        ("handload", {"weapon": "9M", "workplace": "kit", "theory": 1}, ["13.9%", "7 days"]),
        (
            "build",
            {"weapon": "predator", "skill": 1},
            ["Ares Predator", "16.7%", "30 minutes", "3,600 nuyen"],
        ),
        ("build", {"weapon": "sniper-rifle"}, ["target number 10", "100 minutes", "8 times its list price"]),
        ("loadout", {"weapon": "smg", "rounds": "20 talon"}, ["1.2 kg", "110 nuyen", "192.50 nuyen"]),
        ("surgery", {"wound": "light", "skill": 2}, ["75.0%"]),
    ],
)
def test_each_tool_leads_with_its_figures_in_units(tool, fields, figures):
    verdict = workshop("sr2", tool, **fields).verdict
    assert [figure for figure in figures if figure not in verdict] == []
