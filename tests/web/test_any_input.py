"""Whatever is sent gets an answer or a 4xx."""

import json
import os
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gambeson.model.fields import specs
from gambeson.plugins.registry import find_game
from gambeson.web.library.api import CHANGES
from gambeson.web.questions import KINDS
from gambeson.web.shapes import shape_of
from gambeson.web.table.commands import START, actions, queries

GAMES = [find_game(each) for each in ("sr2", "ft", "sla", "d20")]
MANY = settings(max_examples=int(os.environ.get("GAMBESON_FUZZ", 200)))

WORDS = [
    "",
    " ",
    "0",
    "-1",
    "1..3",
    "5/3",
    "2d6+1",
    "6+3,5",
    "yes",
    "a",
    "b",
    "10m",
    "1e999",
    "nan",
    "\x00",
    "{}",
    "../x",
]
scalars = st.one_of(
    st.sampled_from([*WORDS, None, True, False, 1.5, 10**30, float("inf")]),
    st.integers(-2, 12),
    st.text(max_size=8),
)
names = st.sampled_from(
    ["weapon", "hp", "hull", "name", "attack", "game", "question", "target", "ship", "rules"]
)
trees = st.recursive(
    scalars,
    lambda each: st.lists(each, max_size=3) | st.dictionaries(names | st.text(max_size=3), each, max_size=3),
    max_leaves=5,
)
endings = st.sampled_from(["", "", ".view", ".csv", ".md", ".txt", ".toml", ".nope"])


def values(data, game, shape):
    """The game's example, with a few entries made strange."""
    every = [*game.fields, *(f"rule.{name}" for name in specs(game.switches))]
    sent = {name: value for name, value in game.example.items() if name in shape.fields}
    sent |= {
        name: "a" if name != "target" else "b"
        for name in ("attacker", "target", "who")
        if name in shape.options
    }
    sent |= {side: dict(game.example) for side in "ab" if side in shape.tables}
    if "vary" in shape.tables:
        sent["vary"] = f"{data.draw(st.sampled_from(every))}={data.draw(scalars)}"
    dotted = [
        f"{table}.{name}"
        for table in shape.tables
        for name in (*game.rolls[:2], *[*specs(game.switches)][:2], "")
    ]
    keys = st.sampled_from([*shape.fields, *shape.options, *shape.tables, *dotted, "profile", "self"])
    return sent | data.draw(st.dictionaries(keys, scalars | trees, max_size=2))


def check(api, data, path, sent, method=None):
    if (method or data.draw(st.sampled_from(["GET", "POST"]))) == "POST":
        reply = api.post(path, content=json.dumps(sent))
    else:
        reply = api.get(path, params={name: str(value) for name, value in sent.items()})
    assert reply.status_code < 500, (path, sent)
    if reply.status_code >= 400 and reply.url.path.startswith("/api/"):
        assert reply.json()["error"]["cause"]


@MANY
@given(st.data(), st.sampled_from(GAMES), endings)
def test_any_question(api, data, game, ending):
    kind, tool = data.draw(
        st.sampled_from([(kind, "") for kind in KINDS] + [("workshop", t) for t in game.tools])
    )
    path = f"/api/{kind}/{game.id}/{tool}".rstrip("/") + ending
    check(api, data, path, values(data, game, shape_of(game, kind, tool)))


@pytest.fixture(scope="module")
def fights(start):
    return {game.id: start({who: {"side": who, **game.example} for who in "ab"}, game.id) for game in GAMES}


@MANY
@given(st.data(), st.sampled_from(GAMES), endings)
def test_any_fight_command(api, fights, data, game, ending):
    shapes = actions(game) | queries(game)
    name = data.draw(st.sampled_from(list(shapes)))
    fight = f"/api/fights/{fights[game.id]}"
    reply = api.get(fight).json()["revision"]
    sent = ({"runs": 10} if name == "forecast" else {}) | values(data, game, shapes[name])
    check(api, data, f"{fight}/{name}{ending}", sent, "POST")
    assert api.get(f"/fight/{fights[game.id]}/board.view").json()["pieces"]
    if api.get(fight).json()["revision"] != reply:
        api.post(f"{fight}/undo")


@given(st.data(), st.sampled_from(GAMES), trees)
def test_any_roster(api, data, game, roster):
    block = values(data, game, actions(game)["add"])
    sent = {"game": game.id, "roster": data.draw(st.sampled_from([roster, {"a": block}]))}
    check(api, data, "/api/fights", sent | values(data, game, START), "POST")


@MANY
@given(st.data(), st.sampled_from(GAMES))
def test_any_page(api, fights, data, game):
    pages = [
        "attack/{}",
        "lab/{}",
        "lab/{}/duel",
        "lab/{}/price",
        "lab/{}/chances",
        "library/{}",
        "rules/{}",
        "workshop/{}",
        "table/{}",
    ]
    panels = [
        f"fight/{fights[game.id]}/panel/{kind}.view"
        for kind in ("aim", "sheet", "add", "forecast", "care", "x")
    ]
    path = data.draw(st.sampled_from([*pages, *panels, "static/{}", "fight/{}", "api/{}", "api/fights/{}"]))
    part = data.draw(st.just(game.id) | st.sampled_from(WORDS).map(quote) | st.text(max_size=5).map(quote))
    check(api, data, "/" + path.format(part), values(data, game, shape_of(game, "compare")), "GET")


@given(
    st.sampled_from(["a.csv", "a.toml", "a.xlsx", "a.json", ".", ""]),
    st.binary(max_size=30) | trees.map(json.dumps),
)
def test_any_upload(api, name, content):
    assert api.post("/api/gear/ft/import", params={"name": name}, content=content).status_code < 500


@given(st.data(), st.sampled_from(GAMES), st.sampled_from(list(CHANGES)), endings, trees)
def test_any_change_to_the_library(api, data, game, command, ending, figures):
    sent = {
        "kind": data.draw(st.sampled_from([*game.gear, "character"])),
        "name": data.draw(st.sampled_from(["odd one", "odd two"])),
    }
    if CHANGES[command].tables:
        sent["values"] = data.draw(st.sampled_from([figures, values(data, game, actions(game)["add"])]))
    check(api, data, f"/api/library/{game.id}/{command}{ending}", sent, "POST")
    assert "html" in api.get(f"/library/{game.id}/list.view").json()
