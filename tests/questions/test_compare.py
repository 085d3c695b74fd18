import pytest

import gambeson
from gambeson.plugins.registry import find_game
from gambeson.solve.chain import Chain
from tests.support import GAMES

PISTOL = {"weapon": "9M", "skill": 6, "body": 5}


def values(study):
    return [cell.value for cell in study.cells]


def test_cells_come_in_order_with_their_means():
    study = gambeson.compare("d20", "1d6", vary={"armour": ["2/2", "4/2"], "drp": "0..2"})
    assert [tuple(cell.at.values()) for cell in study.cells[:4]] == [
        ("2/2", 0),
        ("2/2", 1),
        ("2/2", 2),
        ("4/2", 0),
    ]
    assert values(study) == pytest.approx([10 / 6, 15 / 6, 3.5, 3 / 6, 10 / 6, 3.5])


@pytest.mark.parametrize("game", GAMES)
def test_every_measure_of_a_cell_is_what_odds_gives(game):
    known = find_game(game)
    for measure in known.all_measures:
        vary = {known.size: [4, 9]} if known.size != "size" else {"body": [4, 9]}
        fields = {name: value for name, value in known.example.items() if name not in vary}
        for cell in gambeson.compare(game, vary=vary, measure=measure, **fields).cells:
            assert cell.value == pytest.approx(
                gambeson.odds(game, **fields, **cell.at).measures[measure].mean
            )


def test_a_repeated_axis_extends_and_commas_stay_in_a_volley():
    assert gambeson.compare("d20", "1d6", vary=["drp=0,1", "DRP=1..5..2"]).axes == {"drp": [0, 1, 3, 5]}
    study = gambeson.compare("ft", range=6, vary=["weapon=beam-1, beam-2", "weapon=beam-1"])
    assert values(study) == pytest.approx([2.4, 0.8])


def test_attacks_needed_and_never():
    # Only a 6 gets through DR 5, and two such hits are needed.
    study = gambeson.compare("d20", "1d6", hp=2, vary={"armour": ["5/1", "6/1"]}, measure="attacks needed")
    assert values(study) == [pytest.approx(12), None]
    assert study.ranking[0].reason == "never"  # the best, for its wearer


def test_a_rare_misfire_is_left_out_of_the_attacks_needed():
    # An explosive round can misfire and drop its firer. The mean is then that of the chances by each attack.
    fields = {
        "weapon": "14D",
        "skill": 3,
        "attacker_body": 1,
        "armour": "8/8",
        "body": 9,
        "ammo": "explosive",
    }
    down_by = [0.0, *gambeson.odds("sr2", **fields, attacks=60).down_by.values()]
    assert 0.99 < down_by[-1] < 1 - 1e-4
    mean = sum(made * (down_by[made] - down_by[made - 1]) for made in range(1, 61)) / down_by[-1]
    study = gambeson.compare("sr2", vary="tn=4", measure="attacks_needed", **fields)
    assert values(study) == [pytest.approx(mean, abs=1e-4)]
    assert any("leaves out a chance" in each for each in study.warnings)


def test_an_attacker_who_often_falls_first_is_found_out_early(monkeypatch):
    made, advance = [], Chain.advance
    monkeypatch.setattr(Chain, "advance", lambda chain: made.append(chain) or advance(chain))
    fields = {"weapon": "14D", "attacker_body": 1, "armour": "8/8", "body": 9, "ammo": "explosive"}
    (cell,) = gambeson.compare("sr2", vary="skill=1", measure="attacks_needed", **fields).cells
    assert (cell.method, cell.value, cell.reason) == ("exact", None, "never")
    assert 0 < len(made) < 30


def test_a_very_slow_fight_is_still_exact():
    study = gambeson.compare("d20", "1d100", hp=5, vary={"armour": ["99/1"]}, measure="attacks_needed")
    assert values(study) == pytest.approx([500])


def test_the_chance_of_a_drop_within_each_number_of_attacks():
    study = gambeson.compare("d20", "1d6", hp=1, armour="5/1", vary=["attacks=1..3"])
    assert (study.measure, values(study)) == ("down_by", pytest.approx([1 - (5 / 6) ** n for n in (1, 2, 3)]))


def test_a_typed_roll_can_be_an_axis():
    assert values(gambeson.compare("d20", "2d10", drp=2, armour="10/3", vary=["roll.damage=3,11"])) == [0, 7]


def test_varying_a_roll_leaves_the_field_of_the_same_name_in_the_question():
    assert gambeson.compare("sr2", dodge=2, vary=["roll.dodge=0,1"], **PISTOL).question.dodge == 2


def test_what_cannot_be_loaded_is_a_marked_cell_but_a_typo_stops_the_run():
    fields = {**PISTOL, "gun": "heavy-pistol"}
    study = gambeson.compare("sr2", vary={"ammo": ["regular", "titanium-shot"]}, **fields)
    assert study.cells[0].value > 0
    assert study.cells[1].value is None
    assert "shotgun" in study.cells[1].reason
    assert "titanium-shot" not in gambeson.compare("sr2", vary=["ammo"], **fields).axes["ammo"]
    with pytest.raises(gambeson.InputError, match="Did you mean regular"):
        gambeson.compare("sr2", vary=["ammo=apds,regulr"], **fields)


def test_a_ranking_has_prices_reasons_and_a_cap():
    ranking = gambeson.compare("sr2", armour="5/3", vary=["ammo"], max_cost=35, **PISTOL).ranking
    assert (ranking[0].at.ammo, ranking[0].cost) == ("double-dense", 35)
    assert all(each.cost <= 35 and each.reason for each in ranking)
    assert [each.value for each in ranking] == pytest.approx(
        sorted((each.value for each in ranking), reverse=True)
    )


def test_two_rule_sets_give_their_difference_and_where_the_winner_flips():
    # Bonus 8 gives DR 4 in Unearthed Arcana: a flat 4 then does nothing, and 1d6 does 0.5.
    study = gambeson.compare(
        "d20", vary={"weapon": ["4", "1d6"], "armour_bonus": [0, 8]},
        rules={"armour_rule": "d20-modern"}, versus={"armour_rule": "unearthed-arcana"},
    )  # fmt: skip
    assert [each.difference for each in study.differences] == pytest.approx([0, -4, 0, 0.5 - 3.5])
    assert [(flip.at, flip.first, flip.second) for flip in study.flips] == [
        ({"armour_bonus": 8}, ["4"], ["1d6"])
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": []}, "vary: is needed"),
        ({"vary": ["hp"]}, "hp needs values"),
        ({"vary": ["hp=9..1"]}, "Count upwards"),
        ({"vary": ["hp=1..999999999"]}, "limit"),
        ({"vary": ["hp=1..9000", "drp=0..99"]}, "900,000 cells is past the limit"),
        ({"vary": ["drp=1,2"], "measure": "down_by"}, "hp: is needed"),
        ({"vary": ["drp=1,2"], "measure": "damage", "attacks": 3}, "attacks: applies only"),
        ({"vary": ["drp=1,2"], "max_cost": 3}, "max_cost: needs"),
    ],
)
def test_bad_comparisons_are_refused(options, message):
    with pytest.raises(gambeson.InputError, match=message):
        gambeson.compare("d20", "1d6", **options)


def test_a_varied_weapon_gets_no_rounds_from_the_one_in_hand():
    who = {"weapons": {"gun": {"weapon": "FEN 603", "ammo": "HESH"}}}
    study = gambeson.compare("sla", vary="weapon=7/0/0,9/0/0", attacker=who)
    assert [cell.value for cell in study.cells] == [7, 9]


def test_a_varied_weapon_gives_what_typing_it_gives():
    who = {"skill": 5, "weapons": {"gun": {"weapon": "predator", "ammo": "apds"}}}
    shot = {"attacker": who, "armour": "6/4", "body": 4}
    own, other = gambeson.compare("sr2", vary="weapon=predator,9M", **shot).cells
    assert own.value > other.value  # the same code, but only its own gun has the APDS
    for cell in own, other:
        typed = gambeson.odds("sr2", cell.at["weapon"], **shot)
        assert cell.value == pytest.approx(typed.measures["damage"].mean)
