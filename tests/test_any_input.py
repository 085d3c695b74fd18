"""Any input gives an answer or the library's own error."""

import contextlib
import json
from collections import Counter
from functools import wraps

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gambeson
from gambeson.model.fields import specs
from gambeson.plugins.registry import find_game
from tests.support import EXAMPLES, GAMES, run

JUNK = st.one_of(
    st.sampled_from(
        [
            "",
            " ",
            "0",
            "-1",
            "5/3",
            "9M",
            "2d6",
            "1e9",
            "nan",
            "1..3",
            "a,b",
            "{}",
            "\0",
            "\u00b2",
            "x" * 3000,
        ]
    ),
    st.text("0123456789dDxLMS/+-,.:& #", max_size=8),
    st.sampled_from([None, True, -1, 0, 1.5, float("inf"), 10**30, [], [1], {}, {"a": 1}, b"5"]),
)
ANSWERED = Counter()


def value_of(game, spec):
    likely = [st.just(spec.traits.example)] if spec.traits.example else []
    if spec.traits.gear:
        likely.append(st.sampled_from(list(game.stock.entries[spec.traits.gear])))
    if spec.kind in ("int", "number"):
        low = int(spec.low or 0)
        likely.append(st.integers(max(low, -3), max(low, int(min(12, spec.high or 12)))))
    if spec.choices or spec.kind == "flag":
        likely.append(st.sampled_from(spec.choices or (True, False)))
    return st.integers(0, 4).flatmap(lambda pick: st.one_of(likely) if pick and likely else JUNK)


@st.composite
def some_of(draw, game, known, most=4):
    names = draw(st.lists(st.sampled_from(list(known)), max_size=most, unique=True)) if known else []
    return {name: draw(value_of(game, known[name])) for name in names}


def shown(answer):
    ANSWERED[type(answer)] += 1
    assert json.loads(answer.to_json())
    assert str(answer) and answer.to_markdown() and answer.to_csv() and answer._repr_html_()


def answering(least):
    """Refusing everything would pass too, so each test must also see this many answers."""

    def decorate(test):
        @wraps(test)
        def counted(*args, **keywords):
            ANSWERED.clear()
            test(*args, **keywords)
            assert ANSWERED.total() >= least

        return counted

    return decorate


@pytest.mark.parametrize("name", GAMES)
@answering(10)
@given(data=st.data())
def test_the_library(name, data):
    game = find_game(name)
    fields = {**game.example, **data.draw(some_of(game, game.fields))}
    options = {"rules": data.draw(some_of(game, specs(game.switches), 2))}
    vary = {key: [value, fields.get(key)] for key, value in data.draw(some_of(game, game.fields, 2)).items()}
    rolls = data.draw(
        st.dictionaries(st.sampled_from(game.rolls or ("x",)), st.integers(-1, 12) | JUNK, max_size=1)
    )
    for ask in (
        lambda: gambeson.hit(name, seed=1, rolls=rolls, **fields, **options),
        lambda: gambeson.odds(name, rolls=rolls, attacks=2, **fields, **options),
        lambda: gambeson.compare(name, vary=vary, **fields, **options),
    ):
        with contextlib.suppress(gambeson.GambesonError):
            shown(ask())


@pytest.mark.parametrize("name", [name for name in GAMES if find_game(name).tools])
@answering(5)
@given(data=st.data())
def test_the_workshop(name, data):
    game = find_game(name)
    tool = data.draw(st.sampled_from(list(game.tools)))
    known = specs(game.tools[tool].fields)
    needed = {key: spec.traits.example or 5 for key, spec in known.items() if spec.required}
    with contextlib.suppress(gambeson.GambesonError):
        shown(gambeson.workshop(name, tool, **needed | data.draw(some_of(game, known))))


@pytest.mark.parametrize("name", GAMES)
@answering(1)
@given(data=st.data())
def test_the_command_line(name, data):
    game = find_game(name)
    flags = [f"--{key}" for key in (*game.fields, "rule", "roll", "faces", "seed", "vary", "json", "target")]
    words = data.draw(
        st.lists(st.sampled_from(flags) | JUNK.map(str).filter(lambda word: word != "-"), max_size=5)
    )
    example = [f"--{key}={value}" for key, value in game.example.items()]
    ran = run(data.draw(st.sampled_from(["hit", "odds", "compare", "gear", "rules"])), name, *example, *words)
    ANSWERED[str] += not ran.code
    assert (ran.code, ran.err.count("\n")) in ((0, 0), (2, 1))


@pytest.mark.parametrize("name", GAMES)
@answering(30)
def test_the_tracker(name, tmp_path):
    game, fight = (
        find_game(name),
        gambeson.Fight.start(EXAMPLES / "fights" / f"{name}.toml", file=tmp_path / "f", seed=1),
    )
    names = st.sampled_from([each.name for each in fight.status().combatants])

    @given(data=st.data())
    def play(data):
        one, other, fields = data.draw(names), data.draw(names), data.draw(some_of(game, game.fields, 2))
        care = data.draw(st.sampled_from(list(game.care)))
        cure = data.draw(some_of(game, specs(game.care[care].fields)))
        for act in (
            lambda: fight.attack(one, other, **{"range": 9} | fields),
            lambda: fight.set(one, **fields),
            lambda: fight.care(care, other, by=one, **cure),
            lambda: fight.wait("2 turns"),
        ):
            with contextlib.suppress(gambeson.InputError):
                shown(act())
        # Whatever happened, the fight can still be read and can go on.
        assert str(fight.status())
        fight.next()

    play()
