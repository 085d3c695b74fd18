"""d20's full attacks, autofire and initiative against models that were written without reading their code."""

from random import Random

import pytest

import gambeson
from tests.oracles import d20_combat as model
from tests.oracles.agree import assert_same

SEEDS = range(8)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_full_attack_against_shields_and_the_flat_footed(seed):
    n = Random(seed).randint
    bonus, base, sides, dr, threat = n(2, 18), n(4, 17), 2 * n(2, 4), n(0, 5), n(18, 20)
    hp, con, fort, defense, dex, flat = n(8, 40), n(6, 12), n(0, 8), n(13, 18), n(0, 3), n(0, 1)
    guards = {"shield": n(0, 3), "force_field": n(0, 2), "deflection": n(0, 1)}
    odds = gambeson.odds(
        "d20", f"2d{sides}", attack_bonus=bonus, base_attack=base, threat=threat, armour=f"{dr}/+1", hp=hp,
        con=con, fort=fort, defense=defense, dex_bonus=dex, flat_footed=bool(flat), **guards,
    )  # fmt: skip
    defense += sum(guards.values()) - dex * flat
    attacks = [model.attack(each, defense, 2, sides, dr, threat) for each in model.bonuses(bonus, base)]
    expected = model.full_attack(attacks, hp, con, fort)
    assert_same(odds.measures["damage"], expected.marginals[0])
    assert odds.down_by[1] == pytest.approx(float(expected.marginals[1].probability(True)))


@pytest.mark.parametrize("seed", SEEDS)
def test_autofire(seed):
    n = Random(seed).randint
    bonus, feat, dr, reflex = n(-3, 14), n(0, 1), n(0, 8), n(-2, 16)
    odds = gambeson.odds(
        "d20", "AK-47", fire="autofire", attack_bonus=bonus, autofire_feat=bool(feat), armour=f"{dr}/+2",
        reflex=reflex, defense=n(10, 25), hp=30,
    )  # fmt: skip
    assert_same(odds.measures["damage"], model.autofire(bonus - 4 * (1 - feat), 2, 8, dr, reflex))


@pytest.mark.parametrize("seed", SEEDS)
def test_nonlethal_damage_never_adds_up(seed):
    n = Random(seed).randint
    bonus, defense, dr, con, fort = n(0, 9), n(10, 18), n(0, 3), n(5, 12), n(0, 9)
    odds = gambeson.odds(
        "d20", "2d6", nonlethal=True, attack_bonus=bonus, defense=defense, armour=f"{dr}/+1", con=con,
        fort=fort, hp=3, attacks=3,
    )  # fmt: skip
    tested = float(model.attack(bonus, defense, 2, 6, dr).probability(">=", con))
    out = tested * float(model.passes(fort, 15).probability(False))
    means = [odds.measures[name].mean for name in ("damage", "massive", "dropped")]
    assert means == pytest.approx([0, tested, out])
    assert odds.down_by[3] == pytest.approx(1 - (1 - out) ** 3)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_duel_follows_initiative(seed):
    n = Random(seed).randint
    a, b = (
        model.Hero(
            n(0, 3), n(3, 9), n(3, 8), n(6, 10), n(6, 14), n(13, 17), n(0, 3), n(5, 9), n(0, 6), n(0, 2) == 0
        )
        for _ in "ab"
    )
    blocks = [hero._asdict() for hero in (a, b)]
    for block in blocks:
        block["weapon"] = f"1d{block.pop('sides')}"
    assert gambeson.duel("d20", *blocks, turns=4).win == pytest.approx(model.duel(a, b, 4), abs=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_series_of_full_attacks_runs_out_of_rounds(seed):
    n = Random(seed).randint
    bonus, base, hp, con, fort, loaded = n(6, 16), n(6, 17), n(20, 60), n(6, 12), n(2, 12), n(3, 14)
    odds = gambeson.odds(
        "d20", "2d6", attack_bonus=bonus, base_attack=base, loaded=loaded, armour="2/+1", defense=16, hp=hp,
        con=con, fort=fort, attacks=5,
    )  # fmt: skip
    attacks = [model.attack(each, 16, 2, 6, 2) for each in model.bonuses(bonus, base)]
    assert list(odds.down_by.values()) == pytest.approx(model.down_by(attacks, loaded, hp, con, fort, 5))


def test_autofire_spends_its_rounds_once_and_says_so_once(tmp_path):
    thugs = {"count": 2, "hp": 12, "defense": 13, "reflex": 2}
    roster = {"game": "d20", "gunner": {"weapon": "AK-47", "attack_bonus": 8, "loaded": 21}, "thug": thugs}
    fight = gambeson.Fight.start(roster, file=tmp_path / "a.fight")
    rolls = {"attack": 6, "damage": 9, "thug1.reflex": 13, "thug2.reflex": 12}
    action = fight.attack("gunner", ["thug1", "thug2"], fire="autofire", rolls=rolls)
    assert [result.damage for result in action.results] == [0, 9]
    assert [step.text for step in action.steps if step.rule == "Ammunition"] == ["21 - 10 = 11 left"]
