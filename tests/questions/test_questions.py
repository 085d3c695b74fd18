import json

import pytest

import gambeson
from tests.support import GAMES

BOLT = {"weapon": "2d10", "drp": 2, "armour": "10/+3"}


def test_a_field_goes_by_either_spelling():
    assert gambeson.hit("D20", "2d10", drp=2, Armor="Light Carapace", rolls={"damage": 11}).result.damage == 7


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"armur": "4/1"}, "armur: not a field of d20. Did you mean armour?"),
        ({"armour": "lite carapace"}, "Did you mean light-carapace?"),
        ({"armour": "4/1", "armor": "4/1"}, "given twice"),
        ({"hp": "lots"}, "hp: 'lots' is not a whole number."),
        ({"hp": True}, "hp: needs a number"),
        ({"hp": 0}, "hp: 0 is too low. The least is 1."),
        ({"fire": "brust"}, "Did you mean burst?"),
        ({"rules": {"armour_rul": "article"}}, "Did you mean armour_rule?"),
        ({"attacks": 10**6}, "attacks: 1000000 is too high. The most is 1000."),
    ],
)
def test_bad_input_names_the_field_and_the_nearest_value(fields, message):
    with pytest.raises(gambeson.InputError) as fault:
        gambeson.odds("d20", "2d6", **fields)
    assert message in str(fault.value)


def test_defaults_hold_only_what_was_not_typed():
    answer = gambeson.odds("d20", "boltgun", threat=19, rules={"tough_stacks": False})
    assert (answer.defaults.drp, answer.question.threat) == (2, 19)
    assert "threat" not in answer.defaults
    assert "tough_stacks" not in answer.defaults.rules


def test_typed_rolls_pin_the_first_attack_only():
    odds = gambeson.odds("d20", "1d6", hp=7, attacks=2, rolls={"damage": 2})
    assert odds.measures["damage"].distribution == {2: 1}
    assert odds.down_by == pytest.approx({1: 0, 2: 2 / 6})


def test_without_a_size_there_is_no_down_by():
    odds = gambeson.odds("d20", "1d6", attacks=3)
    assert odds.down_by is None
    assert any("hp" in warning for warning in odds.warnings)


def test_an_earlier_answer_is_a_target(tmp_path):
    first = gambeson.hit("d20", hp=20, rolls={"damage": 11}, **BOLT)
    (tmp_path / "first.json").write_text(first.to_json())
    for earlier in (first, tmp_path / "first.json", first.target):
        assert (
            gambeson.hit("d20", "2d10", drp=2, target=earlier, rolls={"damage": 20}).target.hp_lost == 7 + 16
        )


def test_a_stat_block_of_another_game_is_refused(tmp_path):
    (tmp_path / "kat.toml").write_text('game = "sr2"\nbody = 5')
    with pytest.raises(gambeson.InputError, match="is for 'sr2', not d20"):
        gambeson.hit("d20", "2d6", target=tmp_path / "kat.toml")


@pytest.mark.parametrize(
    "text", ['armour_rule = "d20-modern"', '[d20]\nArmor-Rule = "D20 Modern"\n[sr2]\nwear = "none"']
)
def test_a_profile_sets_switches_and_a_typed_one_wins(tmp_path, text):
    (tmp_path / "ours.toml").write_text(text)
    assert (
        gambeson.hit("d20", "2d6", profile=tmp_path / "ours.toml").question.rules.armour_rule == "d20-modern"
    )
    typed = gambeson.hit("d20", "2d6", profile=tmp_path / "ours.toml", rules={"armour_rule": "article"})
    assert typed.question.rules.armour_rule == "article"


@pytest.mark.parametrize("game", GAMES)
def test_json_keys_are_the_attributes(game):
    example = gambeson.plugins.registry.find_game(game).example
    for answer in (gambeson.hit(game, **example), gambeson.odds(game, **example)):
        assert list(json.loads(answer.to_json())) == list(vars(answer))


@pytest.mark.parametrize("game", GAMES)
def test_every_switch_has_a_reason_and_every_stock_item_is_sound(game):
    assert all(len(switch.reason) > 20 for switch in gambeson.rules(game).switches)
    stock = gambeson.plugins.registry.find_game(game).stock
    for kind in stock.entries:
        for item in stock.items(kind):
            item.check()
            assert item.origin in ("article", "base", "assumed")
