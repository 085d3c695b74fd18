"""What the players' screens may show."""

import re
from pathlib import Path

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


TROOPS = {
    "game": "d20",
    "ann": {"side": "us", "hp": 30, "initiative": 40, "weapon": "2d6", "attack_bonus": 9, "defense": 15},
    "ogre": {"side": "them", "hp": 20, "initiative": 0, "weapon": "1d8", "attack_bonus": 2, "defense": 12},
}
HIT = {"attack": 19, "damage": 8}


def test_a_value_that_was_set_is_in_no_later_explanation_and_on_no_card(start):
    fight = start(TROOPS, rolls={"ann.initiative": 1, "ogre.initiative": 1})
    fight.set("ogre", hp=77, defense=23, initiative=-13)
    fight.attack("ann", "ogre", rolls=HIT)
    fight.initiative("ogre", rolls={"ogre.initiative": 20})
    view = fight.players_view()
    assert not [value for value in ("77", "69", "23", "13") if value in view.to_json()]
    assert view.log[2].result == {"outcome": "hit", "damage": 8, "down": False}
    assert view.combatants[1].tracks == [("hp lost, in tenths", 10, 2, 0)]  # 8 of 77, rounded up


def test_nor_is_one_that_an_attack_overrides_though_others_are_explained(start):
    fight = start(TROOPS, rolls={"ann.initiative": 1, "ogre.initiative": 1})
    fight.attack("ann", "ogre", attack_bonus=33, rolls=HIT)
    fight.attack("ann", "ogre", rolls=HIT)
    view = fight.players_view()
    assert "33" not in view.to_json() and view.log[1].text == "ann attacks ogre"
    assert "+9 against Defense 12 needs 3" in [step.text for step in view.log[2].steps]


def test_rounds_fired_unseen_cannot_be_counted_from_the_next_open_attack(start):
    fight = start(ROSTER)
    HIDDEN["a miss"](fight)
    assert "22 left" in str(fight.attack("sniper", "kat", rolls={"attack": 0}))
    assert "22" not in fight.players_view().to_json()


def test_a_hidden_change_of_name_or_side_outlasts_wounds_until_it_is_revealed(start):
    fight = start(TROOPS)
    fight.set("ogre", hidden=True, name="spy", side="cult")
    fight.attack("ann", ["spy", "spy"], rolls={"spy.attack": [19, 1], "spy.damage": 8})
    fight.done(), fight.done()
    view = fight.players_view()
    assert "spy" not in view.to_json() and "cult" not in view.to_json()
    assert view.combatants[1].tracks[0].harm == 8
    fight.reveal("spy")
    assert [(card.name, card.side) for card in fight.players_view().combatants][1] == ("spy", "cult")


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_combatant_leaves_no_trace_until_it_is_revealed(game, start):
    fight = start(EXAMPLES / "fights" / f"{game}.toml")
    model, before = fight.status().combatants[0], fight.players_view().to_json()
    fight.add("lurker", dict(model.fields), side="ambush", hidden=True)
    assert (
        fight.players_view().combatants
        == start(EXAMPLES / "fights" / f"{game}.toml").players_view().combatants
    )
    assert "lurker" not in before + fight.players_view().to_json()
    assert (
        "lurker is hidden"
        in fight.attack("lurker", model.name, **{"range": 9} if game == "ft" else {}).warnings[0]
    )
    fight.condition("lurker", "aiming", lasts="1 turn")
    for _ in range(30):
        fight.done() if fight.order().order else fight.next()
        view = fight.players_view()
        assert not [word for word in ("lurker", "ambush", "aiming") if word in view.to_json()]
        assert not view.order or view.order[0].now
    assert "hidden" in start(fight.export("lurker")).status()["lurker"].condition
    fight.reveal("lurker")
    assert fight.players_view().combatants[-1].name == "lurker"
    assert fight.players_view().log[-1].text == "lurker appears"


@pytest.mark.parametrize(
    ("game", "reserve"),
    [
        ("sr2", r"\d+ (left|loaded|Reaction)|pool \d"),
        ("d20", r"\d+ (left|rounds)"),
        ("sla", r"\d+ rounds left|clip of"),
        ("ft", "takes on"),
    ],
)
def test_nobodys_rounds_or_pool_dice_left_are_shown(game, reserve, start):
    fight = start(Path(__file__).parent / "parties" / f"{game}.toml")
    fight.attack("Dock guard 1", "Mara Voss", **{"range": 20} if game == "ft" else {})
    fight.reload("Dock guard 1")
    assert re.search(reserve, fight.log().to_json())
    view = fight.players_view()
    assert view.log[1].steps and not re.search(reserve, view.to_json())
