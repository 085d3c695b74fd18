"""No shortcut changes an answer, with or without a house rule.

The oracle plays the attack as `hit` does, once for every way that the dice can fall. It caches and skips nothing.
"""

import zlib
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import gambeson
from gambeson.dice.dice import Dice
from gambeson.inputs.question import read_question
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.shortcuts import NO_SHORTCUTS
from gambeson.plugins import registry
from gambeson.questions.opening import open_rule_set
from gambeson.solve.kinds import resolve
from tests.support import GAMES

# For each game: attack fields, then target fields, each with its choices.
CHOICES = {
    "sr2": (
        {
            "weapon": ["6L", "9M", "14S"],
            "ammo": [
                "regular",
                "gel",
                "apds",
                "talon",
                "explosive",
                "timed-explosive",
                "sharp",
                "combat-spell",
            ],
            "skill": [1, 2, 3],
        },
        {"armour": ["0/0", "3/2", "5/3"], "body": [1, 2], "physical": [0, 5, 8]},
    ),
    "ft": (
        {"weapon": ["k-gun-3", "pulse-torpedo", "k-gun-1, k-gun-2", "plasma-bolt-1"], "range": [3, 10]},
        {"hull": [4, 7], "armour": ["0", "2"], "integral": [0, 1], "pds": [0, 1]},
    ),
    "sla": (
        {"weapon": ["4/1/3", "6/5/2"], "skill": [0, 4], "location": ["torso", "random"], "rounds": [1, 1, 2]},
        {"armour": ["Body Armour", "2"], "hits": [5, 9]},
    ),
    "d20": (
        {"weapon": ["1d4", "1d6+1"], "attack_bonus": [0, 6], "base_attack": [0, 0, 6]},
        {
            "armour": ["2/+1", "none"],
            "defense": [12],
            "hp": [3, 7],
            "dex_bonus": [2],
            "flat_footed": [False, True],
        },
    ),
}


class Unscripted(BaseException):
    """Not an Exception, which a house rule's audit would take for a fault."""


class Script(Dice):
    def __init__(self, results):
        super().__init__()
        self.results = iter(results)

    def ask(self, name, roll):
        for result in self.results:
            return result
        raise Unscripted(roll)


def every_way(play):
    found, pending = Counter(), [((), 1.0)]
    while pending:
        results, chance = pending.pop()
        try:
            found[play(Script(results))] += chance
        except Unscripted as more:
            pending += [((*results, value), chance * p) for value, p in more.args[0].distribution().chances]
    return found


def played_out(question):
    """The odds of the first attack's damage, and of a drop by the first and second attacks."""
    game, rules = question.rule_set.game, question.rule_set.rules

    def attack(attacker, target):
        return every_way(
            lambda dice: resolve(game, game.plan(attacker, target, rules, dice), attacker, target, dice)
        )

    def drops_next(attacker, target):
        ended = every_way(lambda dice: game.end_turn(target, dice) if game.end_turn else target)
        return sum(
            p
            if game.down(after)
            else p
            * sum(q for each, q in attack(game.recover(attacker), after).items() if game.down(each.target))
            for after, p in ended.items()
        )

    damage, left = Counter(), Counter()
    for (effect, *pair), chance in attack(question.attack.start, question.target.start).items():
        damage[effect.damage] += chance
        left[tuple(pair)] += chance
    first = sum(p for (_, target), p in left.items() if game.down(target))
    return damage, {
        1: first,
        2: first + sum(p * drops_next(*pair) for pair, p in left.items() if not game.down(pair[1])),
    }


def random_rule(name, step, fresh, random):
    """A house rule that turns on one part of an effect, or of the target, chosen at random."""
    game, place, salt = registry.find_game(name), random.randrange(1000), random.randrange(1000)

    def odd(value):
        return zlib.crc32(f"{salt}{value}".encode()) % 2

    def reads(effect):
        return odd(effect[place % len(effect)])

    def roll(usual, plan, dice):
        effect = usual(plan, dice)
        if type(effect) is tuple:  # a volley's die
            return tuple(
                each._replace(damage=each.damage + 1) if hasattr(each, "how") and reads(each) else each
                for each in effect
            )
        harm = {part: getattr(effect, part) + 2 for part in ("damage", "stun") if hasattr(effect, part)}
        return effect._replace(**harm) if reads(effect) else effect

    def land(usual, target, effect, notes):
        after = usual(target, effect, notes)
        return usual(after, effect, notes) if reads(effect) else after

    def plan(usual, attacker, target, rules, notes):
        # Sometimes the attack meets the target as it first was.
        return usual(attacker, fresh if odd(game.target_fields(target)) else target, rules, notes)

    def down(usual, target):
        return usual(target) or (
            game.tracks(target) != game.tracks(fresh) and bool(odd(game.target_fields(target)))
        )

    rule = {"roll": roll, "land": land, "plan": plan, "down": down}[step]
    rule.__name__ = "ours"
    gambeson.house_rule(name, step)(rule)


def some_fields(name, random):
    return [{field: random.choice(values) for field, values in side.items()} for side in CHOICES[name]]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("step", ["roll", "land", "plan", "down", None])
@pytest.mark.parametrize("name", GAMES)
def test_every_question_agrees_with_the_dice(name, step, seed, monkeypatch):
    monkeypatch.setattr(registry, "_games", {})
    random = Random(f"{name} {step} {seed}")
    attack, target = some_fields(name, random)
    if step:
        random_rule(name, step, read_question(open_rule_set(name), attack | target).target.start, random)
    asked = {**attack, **target, "rules": {"ours": True} if step else {}}
    damage, down_by = played_out(read_question(open_rule_set(name, asked["rules"]), attack | target))

    odds = gambeson.odds(name, **asked, attacks=2)
    assert odds.method == "exact"
    assert odds.measures["damage"].distribution == pytest.approx(dict(damage))
    assert odds.down_by == pytest.approx(down_by)
    assert {gambeson.hit(name, **asked, seed=each).result.damage for each in range(5)} <= damage.keys()

    vary = {"weapon": [asked.pop("weapon")]}
    assert gambeson.compare(name, **asked, vary=vary).cells[0].value == pytest.approx(
        odds.measures["damage"].mean
    )
    assert gambeson.compare(name, **asked, vary=vary, attacks=2).cells[0].value == pytest.approx(down_by[2])

    # The wounds in a stat block would also spoil the shooter's aim.
    shooter = {field: value for field, value in (target | attack).items() if field != "physical"}
    if step != "down":  # that rule may drop the shooter too
        duel = gambeson.duel(name, shooter, target, rules=asked["rules"], first="a", turns=1)
        assert duel.win == pytest.approx(down_by[1])


def without_shortcuts(name):
    rule_set = open_rule_set(name)
    return RuleSet(replace(rule_set.base, shortcuts=NO_SHORTCUTS), rule_set.rules, rule_set.gear)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", GAMES)
def test_every_measure_is_the_same_without_shortcuts(name, seed):
    attack, target = some_fields(name, Random(f"{name} {seed}"))
    plain = gambeson.odds(without_shortcuts(name), **attack, **target, attacks=4)
    quick = gambeson.odds(name, **attack, **target, attacks=4)
    assert quick.down_by == pytest.approx(plain.down_by)
    vary = {"weapon": [attack.pop("weapon")]}
    for measure, spread in plain.measures.items():
        assert quick.measures[measure].distribution == pytest.approx(spread.distribution)
        (cell,) = gambeson.compare(name, **attack, **target, vary=vary, measure=measure).cells
        assert cell.value == pytest.approx(spread.mean)


@pytest.mark.parametrize("measure", ["damage", "stun", "armour_wear", "knockdown", "poisoned"])
def test_shadowruns_tables_give_the_means_of_a_whole_sweep(measure):
    vary = {"ammo": None, "armour": ["0/0", "5/3"], "skill": [7, 2], "dodge": [0, 2]}
    plain, quick = (
        [cell.value for cell in gambeson.compare(game, "9M", body=3, vary=vary, measure=measure).cells]
        for game in (without_shortcuts("sr2"), "sr2")
    )
    assert quick == pytest.approx(plain)
    assert any(plain)


@pytest.mark.parametrize(
    "fields",
    [
        {"armour": "5/3", "dodge": 6},
        {"armour": "3/2", "rules": {"over_damage": True}},
        {"armour": "4", "kind": "vehicle"},
        {"armour": "8/6", "hardened": True},
        {"armour": "4/2", "through": "4", "rounds": 3},
    ],
    ids=str,
)
def test_shadowruns_tables_hold_for_large_pools_and_hard_targets(fields):
    vary = {"ammo": ["regular", "explosive", "apdu"], "skill": [10, 11, 21], "body": [2, 10, 11]}
    plain, quick = (
        [cell.value for cell in gambeson.compare(game, "12S", **fields, vary=vary, measure="damage").cells]
        for game in (without_shortcuts("sr2"), "sr2")
    )
    assert quick == pytest.approx(plain)
    assert any(plain)


@pytest.mark.parametrize("seed", range(12))
def test_a_target_in_parts_goes_down_as_the_whole_does(seed, monkeypatch):
    monkeypatch.setattr("gambeson.solve.parts._FEW_STATES", 0)
    random = Random(seed)
    choices = {
        "weapon": ["5/0/5", "3/4/6", "2/1/2", "7/6/9"],
        "armour": ["Body Armour", "Padquil Flak", "3"],
        "hits": [7, 10],
        "clip": [None, 3],
        "per_turn": [1, 2],
        "taken": [None, "left arm 2B, head 1L"],
        "rules": [
            {},
            {"overflow": "carried"},
            {"tracks": "shared"},
            {"locations": "head 1, left arm 2, torso 3-4"},
        ],
    }
    asked = {name: random.choice(values) for name, values in choices.items()}
    plain, quick = (
        gambeson.odds(game, **asked, skill=4, location="random", attacks=5).down_by
        for game in (without_shortcuts("sla"), "sla")
    )
    assert quick == pytest.approx(plain, abs=1e-12)


def test_a_house_rule_that_reads_knockdown_counts_in_a_sweep(monkeypatch):
    monkeypatch.setattr(registry, "_games", {})

    @gambeson.house_rule("sr2", "roll")
    def hard_floor(usual, plan, dice):
        result = usual(plan, dice)
        return result._replace(damage=result.damage + 2) if result.knockdown else result

    asked = {"weapon": "12M", "armour": "4/2", "skill": 5, "body": 2}
    usual = gambeson.odds("sr2", **asked).measures
    cells = gambeson.compare("sr2", **asked, vary="rule.hard_floor", measure="damage").cells
    assert cells[1].value == pytest.approx(usual["damage"].mean + 2 * usual["knockdown"].mean)


@pytest.mark.parametrize("weapon", ["5/9/1", "5/0/9", "6/0/1"])
@pytest.mark.parametrize(
    "rules", [{}, {"overflow": "carried"}, {"healing": "each"}, {"tracks": "shared"}], ids=str
)
def test_limbs_that_regenerate_can_share_their_lethal_damage(weapon, rules):
    # The limbs take the healing that the head's blunt damage is waiting for.
    asked = {"armour": "Body Armour", "hits": 12, "regen": 1, "taken": "right arm 1L, left leg 1L, head 2B"}
    asked |= {"regen_every": 2, "skill": 5, "location": "random", "attacks": 5}
    rules = {"healing": "split"} | rules
    plain = gambeson.odds(without_shortcuts("sla"), weapon, rules=rules, **asked)
    quick = gambeson.odds("sla", weapon, rules=rules, **asked)
    assert (quick.method, plain.method) == ("exact", "exact")
    assert quick.down_by == pytest.approx(plain.down_by, abs=1e-12)
    assert sorted(quick.assumed) == sorted(plain.assumed)
    assert plain.down_by[5] > 0


@pytest.mark.parametrize(
    ("name", "weapon", "asked"),
    [
        ("d20", "2d10", {"hp": 33, "armour": "6/+1", "attack_bonus": 3, "defense": 14, "con": 10, "fort": 2}),
        ("d20", "2d6", {"hp": 20, "attack_bonus": 3, "defense": 14, "rolls": {"attack": 20}}),
        ("d20", "2d8", {"hp": 20, "nonlethal": True, "con": 12, "fort": 1}),
        ("d20", "1d4", {"hp": 5, "armour": "10/+3"}),
        ("d20", "2d6+20", {"hp": 5}),
        ("sla", "4/1/1", {"armour": "5", "hits": 12, "skill": 3}),
        ("sla", "5/0/5", {"armour": "3", "hits": 8, "skill": 3, "location": "random"}),
    ],
    ids=str,
)
def test_the_attacks_needed_are_the_same_without_shortcuts(name, weapon, asked, monkeypatch):
    monkeypatch.setattr("gambeson.solve.parts._FEW_STATES", 0)
    (plain,), (quick,) = (
        gambeson.compare(game, vary={"weapon": [weapon]}, measure="attacks_needed", **asked).cells
        for game in (without_shortcuts(name), name)
    )
    assert (quick.method, plain.method) == ("exact", "exact")
    assert quick.value == (plain.value and pytest.approx(plain.value, rel=1e-10))
