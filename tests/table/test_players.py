"""What the players' screens may show."""

import pytest

from tests.support import EXAMPLES, GAMES

GUN = {"weapon": "smg", "rounds": 3, "clip": 28, "skill": 4, "pool": 2, "combat_pool": 6}
ROSTER = {
    "game": "sr2",
    "sniper": {"side": "law", "body": 4, "notes": "Bribed by the Yakuza.", **GUN},
    "kat": {"side": "crew", "body": 5, "armour": "5/3", "combat_pool": 7, "dodge": 3, "stun": 2},
}
HIDDEN = {
    "a miss": lambda fight: fight.attack("sniper", "kat", hidden=True, rolls={"attack": 0}),
    "a dodged shot": lambda fight: fight.attack(
        "sniper", "kat", hidden=True, rolls={"attack": 1, "dodge": 3}
    ),
    "an override": lambda fight: fight.set("sniper", hidden=True, pool_spent=4, body=9, loaded=3),
    "a change of sides": lambda fight: fight.set("sniper", hidden=True, side="crew", name="ally"),
    "healing": lambda fight: fight.heal("kat", stun=1, hidden=True),
    "a condition": lambda fight: fight.condition("kat", "tracked", lasts="1 turn", hidden=True),
}


@pytest.mark.parametrize("act", HIDDEN.values(), ids=HIDDEN)
def test_a_hidden_action_that_does_no_harm_changes_nothing(act, start):
    fight = start(ROSTER)
    before = fight.players_view().to_json()
    act(fight)
    assert fight.players_view().to_json() == before
    fight.undo()
    assert fight.players_view().to_json() == before


@pytest.mark.parametrize("game", GAMES)
def test_nor_does_one_in_any_game_however_many_there_are(game, start):
    fight = start(EXAMPLES / "fights" / f"{game}.toml")
    sided = [who for who in fight.status().combatants if who.side]
    enemy = next(who for who in sided if who.side != sided[0].side)
    harmless = 0
    for seed in range(25):
        before, tracks = fight.players_view().to_json(), [who.tracks for who in fight.status().combatants]
        fight.attack(
            enemy.name, sided[0].name, hidden=True, seed=seed, **({"range": 60} if game == "ft" else {})
        )
        if tracks == [who.tracks for who in fight.status().combatants]:
            harmless += 1
            assert fight.players_view().to_json() == before
        else:
            fight.undo()
    assert harmless


def test_hidden_harm_shows_on_its_victim_and_not_on_whoever_did_it(start):
    fight = start(ROSTER)
    sniper = fight.players_view().combatants[0]
    fight.attack("sniper", "kat", hidden=True, rolls={"attack": 5, "dodge": 0, "resist": 0})
    view = fight.players_view()
    assert view.combatants[0] == sniper and view.combatants[1].tracks[0].harm
    assert [told.command for told in view.log] == ["start"]


def test_no_stat_block_override_or_hidden_condition_is_ever_shown(start):
    fight = start(ROSTER)
    fight.set("sniper", loaded=23, skill=11, armour="heavy-military")
    fight.rule({"wear": "both"})
    fight.condition("kat", "tracked", lasts="1 turn", hidden=True)
    fight.condition("kat", "marked", hidden=True), fight.clear("kat", "marked")
    fight.condition("kat", "soaked", lasts="2 turns")
    fight.next()
    shown = fight.players_view().to_json()
    assert not [
        word for word in ("23", "11", "military", "Yakuza", "both", "tracked", "marked") if word in shown
    ]
    assert "soaked (1 turn)" in shown
