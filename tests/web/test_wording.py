"""Whatever a game's pages open on or link to has an answer."""

import json
import re
from html import unescape
from urllib.parse import urlencode

import pytest

from gambeson.inputs.entries import kinds_of
from gambeson.inputs.sheets.columns import fields_of
from gambeson.inputs.wording_file import read_form_words
from gambeson.model.fields import specs
from gambeson.web.app import respond
from gambeson.web.form_words import words_for
from gambeson.web.routes import Request
from gambeson.web.site import Site
from gambeson.web.starters import example_of, ordinary, ordinary_duel, ordinary_work
from gambeson.web.wording import wording_of
from tests.support import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_every_opening_question_and_example_is_answered(game):
    rule_set = Site().rule_set(game)
    attacks = [ordinary(rule_set), example_of(rule_set), *wording_of(rule_set.base).examples.values()]
    questions = [
        *((f"hit/{game}", each) for each in attacks),
        (f"duel/{game}", ordinary_duel(rule_set) | {"turns": 1}),
        *((f"workshop/{game}/{tool}", ordinary_work(rule_set, tool)) for tool in rule_set.base.tools),
    ]
    for path, question in questions:
        reply = json.loads(respond(Site(), Request("GET", f"/api/{path}.view", urlencode(question))).body)
        assert "error" not in reply, (path, question)


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_page_accepts_every_choice_of_every_switch(game):
    for name, spec in specs(Site().rule_set(game).base.switches).items():
        for choice in spec.choices:
            reply = respond(
                Site(), Request("GET", f"/api/rules/{game}.view", urlencode({f"rule.{name}": choice}))
            )
            assert "error" not in json.loads(reply.body), (name, choice)


@pytest.mark.parametrize("game", GAMES)
def test_it_names_only_what_the_game_has_and_gears_names_lead_back_to_it(game):
    rule_set = Site().rule_set(game)
    words, base = wording_of(rule_set.base), rule_set.base
    assert {*words.situation, *words.joiners, *words.short} <= base.fields.keys()
    assert words.switches.keys() <= specs(base.switches).keys()
    for kind, entries in rule_set.gear.entries.items():
        for name, entry in entries.items():
            assert rule_set.gear.get(kind, words.item(name, entry)).name == name


def shown(address):
    """The text that a page shows for a question."""
    path, _, query = address.partition("?")
    reply = json.loads(respond(Site(), Request("GET", f"/api/{path}.view", query)).body)
    return unescape(re.sub("<[^>]*>", " ", reply["html"]))


@pytest.mark.parametrize(
    ("address", "wanted"),
    [
        ("odds/sr2?weapon=9M&skill=4&body=4", "target number 4"),
        ("hit/sr2?weapon=9M&skill=4&body=4&rule.wear=fields-of-fire", "armour wear “Fields of Fire”"),
        ("compare/sr2?weapon=9M&skill=4&body=4&vary=ammo=apds,gel", "APDS does the most damage"),
        (
            "compare/sr2?weapon=9M&skill=4&armour=4&vary=body=3,4&versus.wear=none",
            "the armour wear rule from Both to None",
        ),
        ("compare/ft?weapon=beam-2&range=6&vary=integral=0,1", "range 6 MU"),
        ("duel/d20?a=Ganger&b=Cultist&turns=2&vary=a.hp=3,4,5", "Ganger's hit points"),
        ("duel/ft?a=sample-scout&b=sample-frigate&range=6&turns=1", "Sample scout wins"),
        ("workshop/ft/refit?ship=sample-cruiser", "Beam-3 (front arcs)"),
        ("workshop/ft/refit?ship=sample-cruiser&hull=20&add=beam-2@AP-F", "Beam-2 (aft port to fore)"),
        ("workshop/ft/sheet?ship=sample-cruiser", "Pulse torpedo"),
        ("workshop/ft/fit?mass=100&integral=2", "10 MASS and 50 points for class 2"),
    ],
)
def test_answers_use_peoples_names(address, wanted):
    text = shown(address)
    assert wanted in text
    assert not re.search(r"[a-z]=[a-z]|@[AF]|[a-z]_[a-z]|sample-|Ammunition article|\b[ab] is ", text)


def test_a_pages_names_do_not_reach_the_next_answer():
    query = "weapon=9M&skill=4&body=4&vary=ammo=apds,gel"
    shown(f"compare/sr2?{query}")
    verdict = json.loads(respond(Site(), Request("GET", "/api/compare/sr2", query)).body)["verdict"]
    assert "for gel" in verdict and "tn 4" in verdict


@pytest.mark.parametrize("game", GAMES)
def test_every_way_from_the_opening_attack_to_the_lab_is_answered(game):
    page = respond(Site(), Request("GET", f"/attack/{game}")).body.decode()
    fields = re.findall(r'data-field="(\w+)"', page)
    assert "weapon" in fields
    for name in fields:
        assert " damage" in shown(f"compare/{game}?{urlencode(ordinary(Site().rule_set(game)))}&vary={name}")


def test_a_duel_leaves_out_gear_that_cannot_be_used():
    text = shown("duel/d20?a=Ganger&b=Cultist&turns=1&vary=b.armour")
    assert "Left out, as they cannot be used here: Leather Armour" in text and "n/a" not in text


def test_a_duellist_with_no_weapon_is_named():
    assert "Blue has no weapon" in shown("duel/d20?a.weapon=1d6&a.hp=5&b.hp=5")


def test_the_lab_takes_hit_points_that_are_dice_as_their_average():
    text = shown("compare/d20?vary=weapon=1d6,1d8&hp=2d4%2B1&measure=down_by")
    assert "37.5%" in text and "16.7%" in text  # 6 or more, on a d8 and on a d6


@pytest.mark.parametrize("game", GAMES)
def test_the_forms_name_only_fields_that_their_kind_has(game):
    base = Site().rule_set(game).base
    for kind in kinds_of(base):
        form = read_form_words(base, kind)
        named = {*form.first, *form.first_of_weapon, *form.labels, *form.help, *form.headings.values()}
        assert named <= set(fields_of(base, kind))
        labels = [words_for(base, kind).label(name) for name in fields_of(base, kind) if name != "weapons"]
        assert "Break-even level" not in labels and len(set(labels)) == len(labels)
