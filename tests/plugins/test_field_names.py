"""A game's field takes its plain name from any option, which is then option_NAME."""

import json
import tomllib

import pytest
from pydantic import create_model

import gambeson
from gambeson import Effect, Fields, Game, Item, field
from gambeson.web.app import respond
from gambeson.web.routes import Request
from gambeson.web.site import Site
from tests.support import run

NAMES = """attacks per_turn count side first turns name rule target attacker seed measure level gear profile roll rolls
faces vary versus hidden key progress plot csv who block like runs pick rank time amount values command
type size""".split()  # noqa: SIM905


class Wall(Fields):
    hurt: int = field(0, "", state=True)


def register(name):
    """Each attack does the field's value in damage, and 12 brings the target down."""
    attack = create_model("Attack", __base__=Fields, **{name: (int, field(1, "Damage.", 0, 20))})
    steps = (
        lambda attacker, *_: getattr(attacker, name),
        lambda damage, dice: Effect("hit", damage),
        lambda wall, effect, _: wall.but(hurt=wall.hurt + effect.damage),
        lambda wall: wall.hurt >= 12,
    )
    gambeson.register(Game("any", "Any", attack, Wall, *steps))


def option(name, field):
    return f"option_{name}" if name == field else name


@pytest.fixture(params=NAMES)
def name(request):
    register(request.param)
    return request.param


def test_in_python(name):
    assert gambeson.hit("any", **{name: 4}).result.damage == 4
    odds = gambeson.odds("any", **{name: 4}, option_attacks=3, option_target={"hurt": 4})
    assert (odds.down_by, odds.question[name]) == ({1: 0, 2: 1, 3: 1}, 4)
    assert f"{name.replace('_', ' ')} 4" in str(odds)
    assert [cell.value for cell in gambeson.compare("any", option_vary=f"{name}=2,5").cells] == [2, 5]
    study = gambeson.compare("any", **{name: 6}, option_vary=f"{option('attacks', name)}=1,2")
    assert ([cell.value for cell in study.cells], study.question[name]) == ([0, 1], 6)
    duel = gambeson.duel("any", {name: 1}, {name: 2}, **{name: 4}, option_first="b", option_turns=5)
    assert (duel.loss, duel.length.mean) == (1, 3)


def test_in_the_shell(name):
    flag, attacks = f"--{name}", f"--{option('attacks', name)}"
    assert run("hit", "any", flag, 4, "--json").json["result"]["damage"] == 4
    assert run("odds", "any", flag, 6, attacks, 2, "--json").json["down_by"] == {"1": 0, "2": 1}
    study = run("compare", "any", flag, 6, "--option-vary", "hurt=0,6", attacks, 1, "--json").json
    assert [cell["value"] for cell in study["cells"]] == [0, 1]


def test_in_a_fight(name, tmp_path):
    side, count = option("side", name), option("count", name)
    roster = {"game": "any", "kat": {name: 3, side: "us"}, "guard": {name: 1, side: "them", count: 2}}
    fight = gambeson.Fight.start(roster, file=tmp_path / "f")
    assert fight.attack("kat", "guard1").result.damage == 3
    assert fight.attack("kat", "guard1", **{name: 2}, option_hidden=True).hidden
    assert fight.odds("kat", "guard1", **{name: 4}, option_attacks=2).down_by == {1: 0, 2: 1}
    fight.set("kat", **{name: 5})
    fight.add("rex", **{name: 6}, option_side="us")
    assert [each.win for each in fight.forecast(option_runs=10, option_turns=9).sides] == [1, 0]

    def command(*words):
        return run("fight", *words, "--file", fight.file, "--json").json

    command("add", "imp", f"--{name}", 7, f"--{side}", "them")
    command("set", "guard2", f"{name}=8")
    assert command("attack", "rex", "imp", f"--{name}", 9)["result"]["damage"] == 9
    blocks = tomllib.loads(fight.export())
    assert [(blocks[who][name], blocks[who][side]) for who in ("kat", "rex", "imp", "guard2")] == [
        (5, "us"), (6, "us"), (7, "them"), (8, "them"),
    ]  # fmt: skip


def test_in_an_address(name):
    def get(path, query):
        reply = respond(Site(), Request("GET", path, f"{name}=6&{query}"))
        assert reply.status == 200, reply.body
        return json.loads(reply.body)

    assert get("/api/odds/any", "option_attacks=2&target.hurt=1")["down_by"] == {"1": 0, "2": 1}
    cells = get("/api/compare/any", f"{option('vary', name)}=hurt=0,6&option_attacks=1")["cells"]
    assert [cell["value"] for cell in cells] == [0, 1]


@pytest.mark.parametrize("name", ["profile", "gear"])
def test_an_address_still_cannot_name_a_file(name):
    register(name)
    assert respond(Site(), Request("GET", "/api/odds/any", f"option_{name}=table.toml")).status // 100 == 4


def test_the_long_spelling_serves_in_every_game_but_not_twice():
    assert len(gambeson.odds("d20", "1d6", hp=9, option_attacks=2).down_by) == 2
    with pytest.raises(gambeson.InputError, match="twice"):
        gambeson.odds("d20", "1d6", attacks=2, option_attacks=2)


def test_the_few_names_that_every_game_shares_are_refused():
    with pytest.raises(gambeson.RuleError, match=r"any\.rules: already holds the switches.*special_rules"):
        register("rules")


@pytest.mark.parametrize("name", ["attacks", "measure", "level", "turns"])
def test_a_page_has_one_control_of_each_name(name):
    register(name)
    for path in ("/attack/any", "/lab/any"):
        page = respond(Site(), Request("GET", path)).body.decode()
        assert page.count(f' name="{name}"') == 1
    view = respond(Site(), Request("GET", "/api/hit/any.view", f"{name}=7"))
    assert "7" in json.loads(view.body)["html"]


@pytest.mark.parametrize("suffix", [".toml", ".csv", ".xlsx"])
def test_in_the_library_and_its_exports(suffix, home):
    class Gun(Item):
        type: str = field("rapid", "How it fires.")

    words = dict.fromkeys(("type", "side", "name"), (str, field("", "")))
    attack = create_model("Attack", __base__=Fields, count=(int, field(1, "")), **words)
    steps = (lambda *_: 1, lambda damage, dice: Effect("hit", damage), lambda wall, *_: wall)
    gambeson.register(Game("any", "Any", attack, Wall, *steps, gear={"weapon": Gun}))
    library = gambeson.Library("any")
    library.add("weapon", "Bombard", {"type": "heavy"})
    library.add("character", "Pikes", {"count": 9, "type": "foot", "side": "rear", "option_side": "us"})
    assert "heavy" in run("gear", "show", "any", "bombard").out
    assert [row.action for row in library.add_file(library.export(suffix), f"a{suffix}").rows] == ["same"] * 2
    library.add("character", "Horse", {"name": "Greys"})
    if suffix == ".toml":
        assert [row.action for row in library.add_file(library.export(), "a.toml").rows] == ["same"] * 3
    else:
        with pytest.raises(gambeson.InputError, match="field called name"):
            library.export(suffix)
