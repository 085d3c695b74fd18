"""Whatever a game's pages open on or link to has an answer."""

import json
from urllib.parse import urlencode

import pytest

from gambeson.model.fields import specs
from gambeson.web.app import respond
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
