"""Each roll's odds against icepool and against counting, and its throws and typed faces against its odds."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

from gambeson import InputError, LimitError
from gambeson.dice.notation import looks_like_dice, read_damage, read_roll
from gambeson.dice.roller import Roller
from gambeson.dice.typed import Typed
from tests.oracles.dice import ROLLS


def odds(text):
    return dict(read_roll("roll", text, False).distribution().chances)


def gap(ours, theirs):
    return max(abs(ours.get(value, 0) - theirs.get(value, 0)) for value in {*ours, *theirs})


@pytest.mark.parametrize("text", ROLLS)
def test_odds_equal_icepool(text):
    die = ROLLS[text]()
    assert gap(odds(text), dict(zip(die.outcomes(), map(float, die.probabilities()), strict=True))) < 1e-13


def one_die(faces, again, once, explodes, depth):
    """Each run of standing throws with its chance, followed `depth` explosions deep."""
    throw = Counter()
    for first in faces:
        seconds = [first] if first not in again else [face for face in faces if once or face not in again]
        for face in seconds:
            throw[face] += 1 / len(faces) / len(seconds)
    runs = Counter()
    for face, chance in throw.items():
        if face not in explodes:
            runs[(face,)] += chance
        elif depth:
            for run, share in one_die(faces, again, once, explodes, depth - 1).items():
                runs[tuple(sorted((face, *run)))] += chance * share
    return runs


KEEPS = {
    "": lambda dice: dice,
    "kh1": lambda dice: dice[-1:],
    "kh2": lambda dice: dice[-2:],
    "kl": lambda dice: dice[:1],
    "kl2": lambda dice: dice[:2],
    "dl1": lambda dice: dice[1:],
    "dh2": lambda dice: dice[:-2],
    "dh1dl1": lambda dice: dice[1:-1],
    "kh2kl1": lambda dice: dice[-2:][:1],
}
SCORES = {"": lambda v: v, "cs>3": lambda v: v > 3, "cs<=2": lambda v: v <= 2, "cs3": lambda v: v == 3}
AGAIN = {"": ((), False), "ro<2": ((1,), True), "rr2": ((2,), False)}
EXPLODING = {"": (), "!": (5,), "!!": (5,), "!1": (1,), "!!=1": (1,)}


@pytest.mark.parametrize(("again", "exploding"), list(product(AGAIN, EXPLODING)))
def test_every_combination_equals_counting_the_throws(again, exploding):
    runs = one_die(range(1, 6), *AGAIN[again], EXPLODING[exploding], 22)
    tables = {(): 1.0}
    for _ in range(3):
        before, tables = tables, Counter()
        for (dice, chance), (run, share) in product(before.items(), runs.items()):
            if chance * share > 1e-13:
                tables[tuple(sorted((*dice, *([sum(run)] if "!!" in exploding else run))))] += chance * share
    for keep, score in product(KEEPS, SCORES):
        expected = Counter()
        for dice, chance in tables.items():
            expected[sum(map(SCORES[score], KEEPS[keep](dice)))] += chance
        assert gap(odds(f"3d5{again}{exploding}{keep}{score}"), expected) < 1e-9, (keep, score)


@pytest.mark.parametrize(("keep", "score"), list(product(KEEPS, SCORES)))
def test_a_group_equals_counting_the_throws(keep, score):
    throws = list(product(range(1, 5), range(1, 5), range(3, 9), (-2, 0, 2), [3]))
    counted = Counter(sum(map(SCORES[score], KEEPS[keep](sorted(each)))) for each in throws)
    expected = {value: ways / len(throws) for value, ways in counted.items()}
    assert gap(odds(f"{{d4, d4, d6+2, dF*2, 3}}{keep}{score}"), expected) < 1e-14


def test_several_exploding_faces_are_kept_as_dice_of_their_own():
    # The best two of 1d4!>=3: a 1 or 2 alone; one high die and a low one; or two fours once two have come.
    found = odds("1d4!>=3kh2")
    assert [found[1], found[4], found[8]] == pytest.approx([1 / 4, 1 / 16, 1 / 9])


def any_roll(random, depth=2):
    pick = random.choice
    kind = pick(["pool", "pool", "sum", "product", "group", "test"]) if depth else "pool"
    if kind == "pool":
        die = pick(["4", "6", "10"]) + pick(["", "", "ro<=2", "rr1"]) + pick(["", "", "!", "!!"])
        return f"{pick([2, 3, 4])}d{pick([die, die, 'F'])}{pick(list(KEEPS))}{pick(['', *SCORES])}"
    one, other = any_roll(random, depth - 1), any_roll(random, 0)
    return {
        "sum": f"{one} {pick('+-')} {other} + {pick([-5, 0, 2])}",
        "product": f"{pick(['', '-', '1-'])}({one}){pick(['*2', '/3', '/-2', '*1d3', '/1d2'])}",
        "group": f"{{{one}, {other}, 1d8}}{pick(list(KEEPS))}",
        "test": f"({one})>=4",
    }[kind]


@pytest.mark.parametrize("seed", range(60))
def test_throws_typed_faces_typed_totals_and_odds_agree(seed):
    text, throws = any_roll(Random(seed)), 300
    roll = read_roll("roll", text, False)
    chances, omitted = roll.distribution()
    assert sum(chance for _, chance in chances) + omitted == pytest.approx(1, abs=1e-13)
    assert omitted < 1e-13
    assert gap(odds(str(roll)), dict(chances)) < 1e-14

    thrown = Roller(seed)
    results = [thrown.roll("it", text) for _ in range(throws)]
    for typed in Typed(thrown.rolls, None), Typed(None, thrown.faces):
        again = Roller(seed + 1, typed)
        assert [again.roll("it", text) for _ in range(throws)] == results
    assert set(results) <= dict(chances).keys()
    below = 0.0
    for value, chance in chances:  # the Kolmogorov-Smirnov bound, at one in a million
        below += chance
        assert abs(sum(result <= value for result in results) / throws - below) < 2.7 / sqrt(throws)


@pytest.mark.parametrize(
    ("text", "mean"), [("1d6!", "21/5"), ("100d6!", "420"), ("1d2!!", "3"), ("2d10!>=2", "110")]
)
def test_what_is_cut_from_an_explosion_is_counted_and_tiny(text, mean):
    chances, omitted = read_roll("roll", text).distribution()
    assert 0 < omitted < 1e-13
    assert sum(value * chance for value, chance in chances) == pytest.approx(Fraction(mean), rel=1e-11)


def test_the_tail_that_is_cut_is_the_one_reported():
    chances, omitted = read_roll("roll", "1d2!").distribution()
    assert omitted == pytest.approx(0.5 ** len(chances), rel=1e-3, abs=0)
    for text in ("1d2! + 1d2!", "1d2! * 1d2!", "{1d2!, 1d2!}kh1", "{1d2!, 1d2!, 1, 2}kh2"):
        assert read_roll("roll", text).distribution().omitted >= 2 * omitted * 0.999
    assert 0 < read_roll("roll", "3d6!kh2").distribution().omitted < 1e-13
    assert read_roll("roll", "4d6rr1kh3*2").distribution().omitted == 0


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2D10 + 3", "2d10+3"),
        ("d8+1d6-1", "1d8+1d6-1"),
        ("2d6 \u2013 1", "2d6-1"),
        (" 7 ", "7"),
        ("1d20+-5", "1d20-5"),
        ("1d20 - (2 - 1d4)", "1d20+1d4-2"),
        ("7/2 + -7/2 + 2*3", "5"),
        ("2 \u00d7 d%", "2*1d100"),
        ("4d6 K3", "4d6kh3"),
        ("10d6cs\u22655", "10d6>=5"),
        ("10d6!>=6>=5", "10d6!>=6>=5"),
        ("10d6!cs>=5", "10d6!cs>=5"),
        ("4df>-1", "4dF>-1"),
        ("{d8!!,d6!!}kh", "{1d8!!, 1d6!!}kh1"),
        ("(1d20+5)>=15", "(1d20+5)>=15"),
    ],
)
def test_rolls_are_read_as_people_type_them(text, meant):
    assert str(read_roll("weapon", text)) == meant


def test_a_comparison_means_what_it_says():
    assert [odds(f"1d6{sign}5")[1] * 6 for sign in (">", ">=", "<", "<=", "=")] == pytest.approx(
        [1, 2, 4, 5, 1]
    )


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", "the end", "dice or a number"),
        ("2d", "the end", "one side"),
        ("2d0", "character 3", "one side"),
        ("2d6+", "the end", "dice or a number"),
        ("2d6++1", "character 5", "dice or a number"),
        ("2d6 3", "character 4", "put a sign"),
        ("2 d6", "character 2", "%2B"),
        ("1d6!  2", "character 5", "put a sign"),
        ("2d6)", "character 4", "not expected"),
        ("2d6x2", "character 4", r"\* to multiply"),
        ("4d6d1", "character 4", "dl to drop"),
        ("1.5d6", "character 2", "whole numbers"),
        ("\u0662d6", "character 1", "dice or a number"),
        ("1+0d6", "character 3", "at least one die"),
        ("2d6r1", "character 4", "ro to re-roll once, or rr"),
        ("2d6ro", "the end", "which faces"),
        ("2d6ro7", "character 4", "no face"),
        ("1d1!", "character 4", "never ends"),
        ("1d6rr<7", "character 4", "never ends"),
        ("1d6rr<6!", "character 8", "never ends"),
        ("1d6!!!", "character 6", "one rule"),
        ("1d6ro1rr2", "character 7", "one rule"),
        ("4dF!", "character 4", "do not explode"),
        ("4d6kh3!", "character 7", "put this first"),
        ("4d6kh5", "character 4", "from 1 to 4"),
        ("4d6kh0", "character 4", "from 1 to 4"),
        ("4d6dl4", "character 4", "fewer than 4"),
        ("4d6!3kh3", "character 1", "middle face"),
        ("2d6>=7", "character 4", r"write \(2d6\)>=7"),
        ("1d20+5>=15", "character 7", "brackets"),
        ("5d6cs", "the end", "what succeeds"),
        ("5d6>=", "the end", "after >="),
        ("(1d6", "the end", r"a \) is needed"),
        ("{3d6}kh1", "character 1", "two or more"),
        ("{d6, d8}kh3", "character 9", "from 1 to 2"),
        ("6/(1d2-1)", "character 3", "can be 0"),
    ],
)
def test_bad_notation_is_refused_at_its_place(text, place, cause):
    with pytest.raises(InputError, match=f"^weapon: .*{place}[):].*{cause}"):
        read_roll("weapon", text)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("600d6+401d6", "character 7"),
        ("1d1001", "character 3"),
        ("1d6+1000001", "character 5"),
        ("1+" * 100 + "1", "200 characters"),
        ("100d1000!>1", "50,000 throws"),
        ("1+1000000*1d2*1000", "character 3.*more than 1,000,000,000"),
        ("1d1000*1d1000", "50,000 possible values"),
        ("2d1000*1d1000", "pairs of values"),
        ("1d4+999d1000", r"999d1000 in 1d4\+999d1000"),
        ("500d100kh250", "500d100kh250 keeps too many"),
        ("{d2,d3,d4,d5,d6,d7,d8,d9,d10,d11,d12,d13,d14}kh2", "keeps too many"),
        ("900d6!>1kh3", "too often"),
        ("60d1000kh30", "keeps too many"),
        ("1d1000!>1", "50,000 possible values"),
    ],
)
def test_a_roll_past_a_limit_is_refused(text, named):
    with pytest.raises(LimitError, match=named):
        odds(text)


@pytest.mark.parametrize(
    ("text", "mean"),
    [("1000d6", 3500), ("1d1000+1000000", 1000500.5), ("20d10*1000+20d10", 110110), ("0d6>=4", 0)],
)
def test_rolls_at_the_limits_are_answered(text, mean):
    assert sum(value * chance for value, chance in odds(text).items()) == pytest.approx(mean)


def test_a_rule_may_come_to_dice_that_a_person_would_not_type():
    assert [Roller(1).roll("it", text) for text in ("0d6", "3d6>=7", "2d1kh3", "2d6dl2")] == [0, 0, 2, 0]


def test_rolling_again_repeats_whatever_is_not_simply_more_dice():
    assert str(read_roll("it", "2d6!-4d6kh3+1").times(2)) == "4d6!-4d6kh3-4d6kh3+2"


def test_damage_has_smaller_limits():
    assert str(read_damage("it", "50d100+1000")) == "50d100+1000"
    for text in ("51d6", "1d101", "1d6-1001"):
        with pytest.raises(LimitError, match="50 dice"):
            read_damage("it", text)


def test_dice_are_told_from_names():
    assert all(map(looks_like_dice, ["2d6", "D8", "d%", "dF", "(1d6)*2", "{d6,d8}kh1", "-1+d4"]))
    assert not any(map(looks_like_dice, ["dagger", "dflag", "boltgun"]))
