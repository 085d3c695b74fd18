"""Every game takes the word that a player would use for no armour."""

import pytest

import gambeson

QUESTIONS = {
    "sr2": {"weapon": "9M", "skill": 4, "body": 3},
    "ft": {"weapon": "beam-2", "range": 6, "hull": 4},
    "sla": {"weapon": "5/4/3", "hits": 10},
    "d20": {"weapon": "2d6"},
}


@pytest.mark.parametrize("word", ["none", "None", "NONE"])
@pytest.mark.parametrize("game", QUESTIONS)
def test_none_is_the_same_as_leaving_armour_out(game, word):
    asked = QUESTIONS[game]
    assert gambeson.odds(game, armour=word, **asked).measures == gambeson.odds(game, **asked).measures
