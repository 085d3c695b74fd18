"""Each study's headline, by a second method. `python -m tests.test_studies` prints the tracker's figures."""

import tomllib
from functools import cache
from math import sqrt
from pathlib import Path

import pytest

import gambeson
from gambeson.questions.opening import open_rule_set
from tests.oracles import ft, ft_defence, sla, sr2, sr2_combat
from tests.oracles.tracker import played

ROOT = Path(__file__).parent.parent
SHIPS = [ROOT / "examples/studies/ships.toml"]


def block(name, **changes):
    folder = "sla" if name in ("piercing", "expanding") else "studies"
    fields = tomllib.loads((ROOT / f"examples/{folder}/{name}.toml").read_text())
    del fields["game"]
    return fields | changes


def table(study, heading):
    """The cells of the Markdown table that begins with this heading."""
    text = (ROOT / f"docs/studies/{study}.md").read_text()
    lines = text[text.index(f"| {heading} |") :].partition("\n\n")[0].splitlines()
    head, _, *rows = ([cell.strip(" `%") for cell in line.split("|")[1:-1]] for line in lines)
    return head[1:], {row[0]: row[1:] for row in rows}


def mean_attacks(down_by):
    assert down_by[-1] > 1 - 1e-4
    return 1 + sum(1 - down for down in down_by)


def ships(a, b):
    return "ft", block("cruiser", ship=a), block("cruiser", ship=b), {}


def shooters(dex, damage):
    return "sla", block("piercing", dex=dex), block("expanding"), {"damage": damage}


DUELS = {
    **{
        f"{a} against {b}": ships(a, b)
        for b in ("sample-cruiser", "sample-missile-destroyer")
        for a in ("more-hull", "class-2")
    },
    **{f"{damage}, DEX {dex}": shooters(dex, damage) for damage in ("article", "standard") for dex in (7, 9)},
    **{
        f"{ammo} at {armour}": ("sr2", block("runner", ammo=ammo), block("guard", armour=armour), {})
        for armour in ("clothing", "full-heavy")
        for ammo in ("mercury", "apds")
    },
}


def solved_and_tracked(name, runs):
    game, a, b, rules = DUELS[name]
    rule_set = open_rule_set(game, rules, None, SHIPS if game == "ft" else None)
    winners, _ = played(rule_set, {"game": game, "a": a | {"side": "x"}, "b": b | {"side": "y"}}, runs)
    return gambeson.duel(rule_set, a, b).win, winners["x"] / runs


@pytest.mark.parametrize("name", DUELS)
def test_a_duel_is_won_as_often_in_the_tracker(name):
    solved, tracked = solved_and_tracked(name, runs := 60)
    assert tracked == pytest.approx(solved, abs=3.5 * sqrt(solved * (1 - solved) / runs))


@pytest.mark.parametrize(("ballistic", "better"), [(0, 1), (3, 1), (4, 0), (5, 0), (6, -1), (8, -1)])
def test_mercury_leads_apds_until_ballistic_4_and_trails_it_from_6(ballistic, better):
    shots = [sr2.Question(9, 2, 6, 4, ballistic, max(0, ballistic - 2), ammo) for ammo in ("mercury", "apds")]
    mercury, apds = means = [float(sr2.damage(shot).mean()) for shot in shots]
    assert (mercury > apds) - (mercury < apds) == better
    assert [
        gambeson.odds("sr2", **sr2.fields(shot)).measures["damage"].mean for shot in shots
    ] == pytest.approx(means)


@pytest.mark.parametrize("dice", [1, 2])
def test_what_an_initiative_die_is_worth(dice):
    runner, guard = (sr2_combat.Gunman(*each, 6, 9, 2, 4, 5, "SA") for each in ((5, dice), (4, 1)))
    duel = gambeson.duel("sr2", block("runner", initiative_dice=dice), block("guard"), turns=20)
    # The model breaks a tie by Reaction before wounds, which is why it is only close.
    assert duel.win == pytest.approx(sr2_combat.gunfight(runner, guard, 20)[0], abs=0.001)


@pytest.mark.parametrize(("ammo", "figures"), [("AP", (5, 8, 1)), ("HESH", (15, 0, 5))])
def test_attacks_needed_through_exo_heavy(ammo, figures):
    shot = sla.Question(*figures, 8, (15, 35, 25, 25, 28, 28), 17, 5, "random")
    asked = {"weapon": "10mm", "skill": 5, "hits": 17, "location": "random", "armour": "Exo Heavy"}
    (cell,) = gambeson.compare(
        "sla", **asked, vary={"ammo": [f"10mm {ammo}"]}, measure="attacks_needed"
    ).cells
    assert cell.value == pytest.approx(mean_attacks(sla.down_by(shot, 12)), abs=1e-3)


def fair_price(volleys, least):
    """Points a MASS for class 2 on 24 boxes and MASS 80, given the mean volleys for a class and a hull."""
    volleys = cache(volleys)
    lasts, hull = volleys(2, 24), 24 + least
    while (longer := volleys(0, hull)) < lasts:
        hull += 1
    assert hull > 24 + least
    boxes = hull - 24 - (longer - lasts) / (longer - volleys(0, hull - 1))
    return boxes * 4.3 / 8 - 2.3


def test_the_fair_price_against_beams_and_through_point_defence():
    beams = (("beam", 2),) * 4
    against_beams = fair_price(
        lambda level, hull: mean_attacks(ft.bare_down_by(beams, 10, level, 0, hull, 14)), 14
    )
    against_salvoes = fair_price(
        lambda level, hull: mean_attacks(ft_defence.salvoes_down_by(2, level, hull, 20)), 22
    )
    _, rows = table("integral-armor-price", "Enemy")
    assert [rows["4x beam-2"][1], rows["salvo-launcher"][1]] == [
        f"{against_beams:.1f}",
        f"{against_salvoes:.1f}",
    ]


def test_the_table_of_prices_with_point_defence():
    defenders, rows = table("integral-armor-price", "Enemy")
    for weapon, printed in rows.items():
        asked = {"weapon": weapon, "range": 10, "integral": 2, "gear": SHIPS}
        prices = [gambeson.workshop("ft", "price", ship=ship, **asked).result.vs_hull for ship in defenders]
        assert [f"{price:.1f}" for price in prices] == printed


def test_the_table_of_duels_at_equal_points():
    enemies, rows = table("integral-armor-price", "Design")
    for ship, (_, *printed) in rows.items():
        wins = [gambeson.duel(*ships(ship, enemy)[:3], gear=SHIPS).win for enemy in enemies[1:]]
        assert [100 * win for win in wins] == pytest.approx(list(map(float, printed)), abs=2.5)


def test_the_table_of_duels_by_dex():
    dexes, rows = table("sla-armour-piercing", "Rule")
    for damage, printed in rows.items():
        duels = [shooters(int(dex.split()[1]), damage.partition("=")[2]) for dex in dexes]
        wins = [gambeson.duel(*duel[:3], rules=duel[3]).win for duel in duels]
        assert [100 * win for win in wins] == pytest.approx(list(map(float, printed)), abs=2.5)


if __name__ == "__main__":
    for name in DUELS:
        print("{}: solved {:.1%}, tracked {:.1%}".format(name, *solved_and_tracked(name, 2000)), flush=True)
