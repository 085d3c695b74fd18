"""Point defence and fighters, against arithmetic done by hand."""

from collections import Counter

import pytest

import gambeson
from gambeson import InputError

NO_REROLLS = {"rerolls": "off"}


def mean(weapon, **fields):
    return gambeson.odds("ft", weapon, **{"range": 6, **fields}).measures["damage"].mean


def hit(weapon, **fields):
    return gambeson.hit("ft", weapon, **{"range": 6, "seed": 1, **fields})


def missiles(kills):
    """The mean of a die less the kills, and never less than 0."""
    return sum(max(0, face - kills) for face in range(1, 7)) / 6


def pds_kills(most=6):
    """One PDS: 1 on a 4 or 5, and on a 6 two more than another die."""
    chances = Counter()
    for sixes in range(most):
        chances[2 * sixes] += 6**-sixes / 2
        chances[2 * sixes + 1] += 6**-sixes / 3
    return chances


def test_one_pds_against_a_salvo():
    assert mean("salvo", pds=1) == pytest.approx(3.5 * sum(p * missiles(k) for k, p in pds_kills().items()))
    plain = 3.5 * (missiles(0) / 2 + missiles(1) / 3 + missiles(2) / 6)
    assert mean("salvo", pds=1, rules=NO_REROLLS) == pytest.approx(plain)


@pytest.mark.parametrize(
    ("weapon", "target", "expected"),
    [
        ("mtm", {"pds": 2}, 7 * (5 / 6) ** 2),
        ("heavy-missile", {"pds": 1}, 10.5 * 4 / 6),
        ("plasma-bolt-3", {"pds": 2}, 3.5 * (3 - 2 / 6)),
        ("plasma-bolt-1", {"pds": 2}, 3.5 * (5 / 6) ** 2),
        ("plasma-bolt-3", {"systems": "scattergun"}, 3.5 * (3 - 2 / 3)),
        ("plasma-bolt-3", {"systems": "beam-1", "defend_with": "beam-1"}, 10.5),
        ("amt", {"systems": "scattergun"}, 3.5 * 2),
        ("salvo", {"systems": "3x scattergun"}, 3.5 * sum(map(missiles, range(1, 7))) / 6),
        ("salvo", {"systems": "k1", "defend_with": "k1"}, 3.5 * (4 * missiles(0) + 2 * missiles(1)) / 6),
        ("salvo", {"systems": "beam-1, pulser-close"}, 49 / 4),
        ("salvo", {"pds": 3, "defend_with": "none"}, 49 / 4),
        ("salvo", {"pds": 3, "pds_lost": 3}, 49 / 4),
        ("salvo", {"pds": 3, "rules": {"point_defence": False}}, 49 / 4),
        ("salvo", {"pds": 3, "shot_down": 2}, 3.5 * missiles(2)),
        ("mtm", {"area_defence": "2"}, 7 * (5 / 6) ** 2),
        ("mtm", {"area_defence": "scattergun"}, 1 / 6),
        ("pulse-torpedo", {"pds": 5}, 35 / 12),
    ],
)
def test_what_each_defence_stops(weapon, target, expected):
    assert mean(weapon, **target) == pytest.approx(expected)


def test_systems_are_shared_out_unless_the_user_says_how():
    assert mean("2x mtm", pds=4) == pytest.approx(2 * 7 * (5 / 6) ** 2)
    assert mean("2x mtm", pds=4, allocate="4/0") == pytest.approx(7 * (5 / 6) ** 4 + 7)
    assert mean("plasma-bolt-2, heavy-missile", pds=1) == pytest.approx(7 + 7)
    assert "more systems or threats" in gambeson.odds("ft", "mtm", range=6, pds=1, allocate="2").warnings[0]


def test_typed_point_defence_holds_in_rolls_and_odds():
    faces = {"salvo-launcher.pds": "4,6+2", "salvo-launcher": "5", "salvo-launcher.damage": "6,3"}
    assert hit("salvo", pds=2, faces=faces).result.damage == mean("salvo", pds=2, faces=faces) == 9


def test_a_pds_fires_once_a_turn_and_a_scattergun_once():
    def down_by(**fields):
        return list(
            gambeson.odds("ft", "energy-mine", burst=6, range=6, hull=1, attacks=2, **fields).down_by.values()
        )

    assert down_by(pds=1) == pytest.approx([5 / 6, 35 / 36])
    assert down_by(pds=1, per_turn=2) == pytest.approx([5 / 6, 1])
    assert down_by(systems="scattergun") == pytest.approx([1 / 2, 1])


def test_a_pds_that_fails_a_threshold_is_missed_by_the_next_attack():
    # The first mine takes one of two boxes. The second is stopped only on a 6, by a PDS that has held.
    fields = {
        "burst": 6,
        "range": 6,
        "hull": 2,
        "rows": 2,
        "pds": 1,
        "rolls": {"energy-mine.pds": 1, "energy-mine": 1},
    }
    down_by = gambeson.odds("ft", "energy-mine", attacks=2, **fields).down_by
    assert down_by[2] == pytest.approx(1 / 6 + 5 / 6 * 5 / 6)


@pytest.mark.parametrize(
    ("group", "target", "expected"),
    [
        ("fighter-group", {}, 6 * 4 / 5),
        ("fighter-group", {"integral": 2}, 6 * 7 / 15),
        ("fighter-group", {"screens": 1, "shot_down": 2}, 4 * 19 / 30),
        ("fighter-group", {"pds": 1}, 4 / 5 * sum(p * max(0, 6 - k) for k, p in pds_kills().items())),
        ("fighter-group", {"pds": 1, "rules": NO_REROLLS}, (6 - 2 / 3) * 2 / 3),
        ("heavy-fighter-group", {"pds": 1, "rules": NO_REROLLS}, (6 - 1 / 2) * 2 / 3),
        ("heavy-fighter-group", {"systems": "scattergun"}, 4 * 4 / 5),
        ("attack-fighter-group", {"rules": NO_REROLLS}, 6 * (1 + 1 + 2 + 2) / 6),
        ("torpedo-fighter-group", {"screens": 2}, 4 + 5 + 6),
        ("torpedo-fighter-group", {"integral": 2}, 2 + 3 + 4),
        ("interceptor-group", {}, 0),
    ],
)
def test_fighter_groups(group, target, expected):
    assert mean(group, **target) == pytest.approx(expected)


def test_fighters_that_are_shot_down_stay_down():
    first = hit("fighter-group", pds=1, faces={"fighter-group.pds": "6+5"})
    assert mean(None, attacker=first) == pytest.approx(3 * 4 / 5)
    # Against one box and class 3, a fighter kills on a 6. The scattergun leaves 0 to 5 of them for both attacks.
    odds = gambeson.odds("ft", "fighter-group", range=6, hull=1, integral=3, systems="scattergun", attacks=2)
    assert odds.method == "exact"
    assert odds.down_by[2] == pytest.approx(1 - sum((5 / 6) ** (2 * left) for left in range(6)) / 6)


def test_fighters_run_out_of_endurance():
    assert [mean("fighter-group", spent=f"{turns}x fighter-group") > 0 for turns in (5, 6)] == [True, False]


def test_without_a_fire_control_only_fighters_attack():
    state = {"attacker_fire_controls": 1, "attacker_lost": "fire-control"}
    assert mean("beam-2, salvo, fighter-group", **state) == pytest.approx(6 * 4 / 5)


def test_torpedoes_may_need_a_fire_control_of_their_own():
    rules = {"torpedo_control": True}
    means = [mean("beam-1, torpedo", attacker_fire_controls=number, rules=rules) for number in (1, 2)]
    assert means == pytest.approx([4 / 5, 4 / 5 + 35 / 12])


def test_a_shroud_is_a_screen_that_stops_its_ship_firing():
    ship = {"hull": 40, "fittings": "shroud", "weapon": "beam-1"}
    assert mean("beam-1", ship=ship, shrouded=True) == pytest.approx(7 / 15)
    assert mean(None, attacker={"attacker_ship": ship, "shrouded": True}) == 0


def test_point_defence_counts_in_a_duel():
    a, b = {"weapon": "mtm", "hull": 1}, {"weapon": "beam-1", "hull": 1, "pds": 2}
    assert gambeson.duel("ft", a, b, range=20, turns=2).win == pytest.approx((5 / 6) ** 2)


def test_a_simulated_fight_spends_scatterguns_and_fighters_as_odds_do(tmp_path):
    carrier, target = (
        {"weapon": "fighter-group", "hull": 1},
        {"hull": 1, "integral": 3, "weapon": "scattergun"},
    )
    roster = {
        "game": "ft",
        "a": carrier | {"side": "x", "range": 20},
        "b": target | {"side": "y", "range": 20},
    }
    forecast = gambeson.Fight.start(roster, file=tmp_path / "f.fight").forecast(turns=2)
    fallen = next(each.down for each in forecast.combatants if each.name == "b")
    assert fallen == pytest.approx(1 - sum((5 / 6) ** (2 * left) for left in range(6)) / 6, abs=0.03)


def test_a_typed_threshold_die_counts_in_odds():
    fields = {"hull": 12, "systems": "2x beam-2, beam-1", "rolls": {"more-thrust-missile": 3}}
    odds = gambeson.odds("ft", "mtm", range=6, faces={"threshold.beam-2": "6,6"}, **fields)
    assert odds.measures["weapons_lost"].distribution == pytest.approx({2: 5 / 6, 3: 1 / 6})


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"defend_with": "pds"}, "more of pds"),
        ({"systems": "beam-2", "defend_with": "beam-2"}, "cannot fire as point defence"),
        ({"area_defence": "beam-1"}, "cannot defend another ship"),
        ({"pds": 1, "allocate": "all"}, "allocate: "),
        ({"pds": 1, "pds_lost": 2}, "pds_lost: "),
        ({"pds": 1, "lost": "pds"}, "pds_lost"),
        ({"shrouded": True}, "no vapour shroud"),
        ({"allocate": "1", "rules": {"point_defence": False}}, "point defence is off"),
    ],
)
def test_bad_orders_are_refused(fields, fault):
    with pytest.raises(InputError, match=fault):
        hit("salvo", **fields)
