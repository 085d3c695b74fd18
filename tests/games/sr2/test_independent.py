"""Shadowrun's base combat against models that were written without reading its code."""

from random import Random

import pytest

import gambeson
from tests.oracles import sr2_combat as model
from tests.oracles.agree import assert_same
from tests.oracles.sr2_combat import D, M, S

SEEDS = range(12)
NO_WEAR = {"wear": "none"}
BLADES = {"katana": (3, M, 1), "knife": (0, 1, 0), "staff": (2, M, 2)}  # over Strength, level, reach


def code(power, level):
    return f"{power}{'LMSD'[level - 1]}"


@pytest.mark.parametrize("seed", SEEDS)
def test_fire_modes_recoil_and_further_targets(seed):
    n, pick = Random(seed).randint, Random(-seed).choice
    rounds, fired = pick([(1, 0), (1, 1), (3, 0), (3, 3), (4, 5), (6, 3), (10, 0)])
    gun = pick(["smg", "lmg", "mmg", "hmg"]) if rounds > 1 else "heavy-pistol"
    power, level, skill, pool, comp = n(5, 10), n(1, 3), n(2, 6), n(0, 2), n(0, 8)
    body, dodge, armour, earlier, physical, stun = n(2, 7), n(0, 3), n(0, 6), n(0, 2), n(0, 7), n(0, 3)
    odds = gambeson.odds(
        "sr2", code(power, level), gun=gun, rounds=rounds, fired=fired, recoil_comp=comp, skill=skill,
        pool=pool, earlier_targets=earlier, attacker_physical=physical, attacker_stun=stun, body=body,
        dodge=dodge, armour=f"{armour}/1",
    )  # fmt: skip
    tn = 4 + 2 * earlier + model.penalty(physical) + model.penalty(stun)
    tn += model.recoil(rounds, fired, comp, heavy=gun in ("mmg", "hmg"))
    power, level = model.burst(rounds, power, level)
    assert_same(odds.measures["damage"], model.shot(skill + pool, tn, power - armour, level, body, dodge))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_winner_of_a_melee_strikes(seed):
    n, pick = Random(seed).randint, Random(-seed).choice

    def brawler():
        weapon, strength, troll, hurt = pick(list(BLADES)), n(2, 9), n(0, 1), n(0, 6)
        extra, level, reach = BLADES[weapon]
        one = model.Brawler(
            n(1, 6),
            strength + extra,
            level,
            reach + troll,
            n(2, 8),
            n(0, 4),
            model.penalty(hurt),
            n(0, 3) == 0,
        )
        return one, weapon, strength, troll, hurt

    (a, weapon, strength, troll, hurt), (b, *theirs) = brawler(), brawler()
    friends, guard = pick([0, 0, 1, -2, 6]), pick([0, 0, 3])
    odds = gambeson.odds(
        "sr2", weapon, skill=a.dice, strength=strength, reach=troll, attacker_stun=hurt, attacker_body=a.body,
        attacker_armour=f"5/{a.impact}", attacker_prone=a.prone, friends=friends, parry=b.dice,
        **dict(zip(("parry_weapon", "parry_strength", "parry_reach", "physical"), theirs, strict=True)),
        body=b.body, armour=f"5/{b.impact}", prone=b.prone, dodge=guard, full_defence=bool(guard),
    )  # fmt: skip
    taken = model.melee(a, b, friends, guard)
    assert_same(odds.measures["damage"], taken.marginals[0])
    assert_same(odds.measures["attacker_damage"], taken.marginals[1])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_grenade_scatters(seed):
    n, pick = Random(seed).randint, Random(-seed).choice
    weapon, power, level, falloff = pick(
        [("offensive", 10, S, 1), ("defensive", 10, S, 2), ("concussion", 12, M, 1)]
    )
    strength, skill, distance, impact, body, band = n(2, 6), n(1, 6), n(0, 7), n(0, 4), n(2, 6), n(0, 3)
    gun, scatter, limits = pick([
        ("grenade", 1, [strength * times for times in (3, 5, 10, 20)]),
        ("aerodynamic-grenade", 2, [strength * times for times in (3, 5, 20, 30)]),
        ("grenade-launcher", 3, [50, 100, 150, 300]),
    ])  # fmt: skip
    barrier, wall = pick([(0, None), (0, None), (3, None), (0, 1)])
    odds = gambeson.odds(
        "sr2", f"{weapon}-grenade", gun=gun, strength=strength, skill=skill, range=limits[band], body=body,
        blast_distance=distance, armour=f"6/{impact}", through=barrier or None, wall_behind=wall,
    )  # fmt: skip
    tn = (4, 5, 8, 9)[band]
    expected = model.grenade(skill, tn, scatter, power, level, falloff, distance, impact, body, barrier, wall)
    assert_same(odds.measures["damage"], expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_spells_and_drain(seed):
    n, pick = Random(seed).randint, Random(-seed).choice
    spell, resisted_by, level, modifier, drain = pick([
        ("manabolt", "willpower", S, 0, S), ("sleep", "willpower", M, -1, S), ("power-dart", "body", 1, 1, 1),
        ("hellblast", "body", D, 6, D), ("flamethrower", None, M, 1, S), ("spark", None, M, 1, M),
    ])  # fmt: skip
    force, sorcery, magic, will, hurt, sustained = n(1, 8), n(3, 6), n(3, 6), n(2, 6), n(0, 4), n(0, 1)
    pool, impact, guard, target = n(0, 3), n(0, 7), n(0, 3), {"body": n(2, 7), "willpower": n(1, 6)}
    odds = gambeson.odds(
        "sr2", spell, force=force, skill=sorcery, pool=pool, magic=magic, attacker_willpower=will,
        attacker_physical=hurt, sustained=sustained, armour=f"5/{impact}", **target,
        **{"spell_defence" if resisted_by else "dodge": guard},
    )  # fmt: skip
    harder = model.penalty(hurt) + 2 * sustained
    if resisted_by:
        rating = target[resisted_by]
        expected = model.combat_spell(force + pool, rating + harder, force, level, rating + guard)
    else:
        expected = model.shot(force + pool, 4 + harder, force - impact // 2, level, target["body"], guard)
    assert_same(odds.measures["damage"], expected)
    drained = model.drain(force + pool, will + sorcery - pool, force, modifier, drain)
    assert_same(odds.measures["attacker_damage"], drained)


def block(man):
    pools = {"combat_pool": man.combat_pool, "pool": man.pool, "dodge": man.dodge} if man.combat_pool else {}
    return {
        "weapon": code(man.power, man.level), "mode": man.mode, "recoil_comp": man.compensation,
        "skill": man.skill, "body": man.body, "armour": f"{man.ballistic}/0", "reaction": man.reaction,
        "initiative_dice": man.initiative_dice, **pools,
    }  # fmt: skip


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_a_duel_follows_initiative_passes(seed):
    n, pick = Random(seed).randint, Random(-seed).choice

    def gunman(reaction):
        pools = pick([(0, 0, 0), (4, 1, 2), (3, 2, 2)])
        mode = pick(["SS", "SA", "BF"])
        return model.Gunman(
            reaction, n(1, 3), n(2, 5), n(6, 9), n(1, 2), n(3, 6), n(2, 5), mode, n(0, 3), *pools
        )

    a, b = gunman(n(6, 11)), gunman(n(1, 2))
    duel = gambeson.duel("sr2", block(a), block(b), turns=2, rules=NO_WEAR)
    assert duel.method == "exact"
    assert (duel.win, duel.loss) == pytest.approx(model.gunfight(a, b, 2), abs=1e-9)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_a_brawl_counts_wounds_and_falls_on_both_sides(seed):
    n, pick = Random(seed).randint, Random(-seed).choice
    blocks = [
        {
            "weapon": pick(["katana", "knife"]),
            "skill": n(2, 5),
            "strength": n(3, 7),
            "body": n(2, 5),
            "armour": n(0, 3),
        }
        for _ in "ab"
    ]

    def brawler(weapon, skill, strength, body, armour):
        extra, level, reach = BLADES[weapon]
        return model.Brawler(skill, strength + extra, level, reach, body, armour), strength

    duel = gambeson.duel("sr2", *blocks, first="a", turns=2, rules=NO_WEAR)
    assert (duel.win, duel.loss) == pytest.approx(model.brawl(*(brawler(**each) for each in blocks), 2))
