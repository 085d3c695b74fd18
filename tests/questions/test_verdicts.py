import pytest

import gambeson
from gambeson.model.answers import Record
from gambeson.questions.axes import Axis
from gambeson.questions.fight_verdict import fight_verdict
from gambeson.questions.findings import Scale
from gambeson.questions.grid import Grid
from gambeson.questions.sweep import Cell
from gambeson.questions.verdicts import verdict
from gambeson.views.charts import charts_of

CHANCE = Scale("chance", chance=True)


def grid_of(name, values, chances, error=None, level=None):
    method = "simulated" if error else "exact"
    cells = [Cell(Record({name: v}), method, p, None, error) for v, p in zip(values, chances, strict=True)]
    return Grid([Axis(name, "attack", values)], cells, CHANCE, level)


def test_the_verdict_comes_first_in_every_view_and_lists_its_settings():
    study = gambeson.compare(
        "d20", vary={"weapon": ["1d6", "1d8"]}, armour="1/1", rules={"tough_stacks": False}
    )
    assert study.verdict.startswith(
        "Weapon 1d8 does the most damage: 3.50 on average, against 2.50 for 1d6 (d20"
    )
    assert "armour 1/1" in study.verdict
    assert "tough_stacks=off" in study.verdict
    assert "drp 0" in gambeson.compare("d20", "1d6", vary="tough=0,1").verdict
    assert str(study).startswith("Weapon 1d8 does")
    assert study.to_markdown().startswith("Weapon 1d8 does")
    assert study._repr_html_().startswith('<p class="verdict">Weapon 1d8 does')
    assert study.as_dict()["verdict"] == study.verdict


def test_a_tie_is_called_a_tie():
    study = gambeson.compare("d20", vary={"weapon": ["7", "2d6", "1d6"]})
    assert study.verdict.startswith("Weapon 7 and 2d6 tie for the most damage: 7.00 on average, against 3.50")
    assert [each.place for each in study.ranking] == [1, 1, 3]


def test_a_lead_too_small_for_the_usual_places_is_shown_in_more():
    assert "50.02%, against 50.01% for y" in verdict(grid_of("k", ["x", "y"], [0.5002, 0.5001]), "")


def test_a_lead_within_the_margin_of_error_is_no_lead():
    grid = grid_of("k", ["x", "y", "z"], [0.50, 0.51, 0.40], error=0.01)
    assert "x and y are too close to call" in verdict(grid, "")
    assert [each.place for each in grid.ranking] == [1, 1, 3]


def test_a_change_of_winner_is_not_hidden_by_a_tie():
    # Both average 4 until armour subtracts 2: then 1d7 keeps 15/7, and the flat 4 only 2.
    study = gambeson.compare(
        "d20", vary={"weapon": ["4", "1d7"]}, armour_bonus=4, measure="damage",
        rules={"armour_rule": "d20-modern"}, versus={"armour_rule": "unearthed-arcana"},
    )  # fmt: skip
    assert [(flip.first, flip.second) for flip in study.flips] == [(["4", "1d7"], ["1d7"])]
    assert "the best choice of weapon changes from a tie of 4 and 1d7 to 1d7" in study.verdict
    assert "same under both" not in str(study)


def test_no_winner_is_named_among_what_an_attacker_does_not_choose():
    study = gambeson.compare(
        "sla", "5/5/0", vary={"armour": ["4", "Body Armour", "9"]}, versus={"damage": "standard"}
    )
    assert study.flips == []
    assert "best" not in str(study)


def test_two_rule_sets_open_on_the_measure_that_differs_most():
    fields = {"skill": 6, "armour": "5/3", "body": 4, "vary": {"ammo": ["explosive", "regular"]}}
    study = gambeson.compare("sr2", "12S", versus={"wear": "none"}, **fields)
    assert study.measure == "armour_wear"
    assert (
        gambeson.compare("sr2", "12S", versus={"wear": "none"}, measure="damage", **fields).measure
        == "damage"
    )


def test_break_even_between_two_choices():
    # Against DR n, 1d20 averages (20 - n)(21 - n) / 40, and a flat 12 does 12 - n: 9 to 7.65 at 3, 5 to 4.55 at
    # 7, 4 to 3.9 at 8, and 3 to 3.3 at 9.
    study = gambeson.compare("d20", vary={"weapon": ["12", "1d20"], "tough": "3..12"})
    (turn,) = study.break_even
    assert (turn.behind, turn.ahead, turn.before, turn.after) == (["12"], ["1d20"], 8, 9)
    assert turn.estimate == pytest.approx(8.25)
    assert "1d20 overtakes 12 between tough 8 and 9" in study.verdict


def test_break_even_at_a_level_in_any_order_of_values():
    study = gambeson.compare("d20", "10", vary={"tough": [8, 2, 6, 4]}, level=4.5)
    assert [(t.before, t.after, t.estimate, t.rising) for t in study.break_even] == [(4, 6, 5.5, False)]
    # 1 - (5/6)^n passes a half between 3 attacks and 4.
    study = gambeson.compare("d20", "1d6", hp=1, armour="5/1", vary="attacks=1..9")
    assert "rises past 50% between 3 and 4 attacks, from 42.1% at 3 to 51.8% at 4" in study.verdict


@pytest.mark.parametrize(
    ("chances", "error", "words"),
    [
        ([0.2, 0.49, 0.51, 0.8], 0.02, "rises past 50% between n 1 and 4"),
        ([0.8, 0.7, 0.51, 0.2], 0.02, "at 4, and is too close to call at 3"),
        ([0.2, 0.3, 0.4, 0.51], 0.02, "below 50% for n 1 to 4, except at 4, where it is too close to call"),
        ([0.2, 0.3, 0.4, 0.5], None, "except at 4, where it is exactly 50%"),
        ([0.6, 0.7, 0.9, 0.8], None, "from 60.0% at n 1 to 90.0% at n 3, always above 50%"),
        ([0.9, 0.1, 0.9, 0.1], None, "then rises past it between n 2 and 3, and crosses it 1 more time"),
        ([0.49, 0.5, 0.51, 0.5], 0.02, "stays at 49.0% ± 2.0% for n 1 to 4, as far as the runs can tell"),
    ],
)
def test_a_level_is_only_said_to_be_crossed_where_it_clearly_is(chances, error, words):
    assert words in verdict(grid_of("n", [1, 2, 3, 4], chances, error), "")


@pytest.mark.parametrize(
    ("wins", "draw", "runs", "opening"),
    [
        ((0.3, 0.7), 0, None, "y wins 70.0% of the time against 30.0% for x"),
        ((0.4, 0.4), 0.2, None, "It is an even fight"),
        ((0.52, 0.48), 0, 1000, "It is too close to call"),
        ((0.54, 0.46), 0, 1000, "x wins 54.0% ± 3.1%"),
        ((0.2, 0.1), 0.7, None, "A draw is the most common ending"),
        ((0, 0), 1, 200, "Nobody wins in any run"),
    ],
)
def test_a_fight_has_a_winner_only_beyond_the_margin_of_error(wins, draw, runs, opening):
    assert fight_verdict(dict(zip("xy", wins, strict=True)), draw, 3, runs).startswith(opening)


def test_commas_part_weapons_unless_a_volley_is_marked_off():
    def axis(*vary):
        return gambeson.compare("ft", range=6, vary=vary).axes["weapon"]

    assert axis("weapon=beam-1,beam-2, k-gun-3") == ["beam-1", "beam-2", "k-gun-3"]
    assert axis("weapon=2x beam-1, beam-2; k-gun-3") == ["2x beam-1, beam-2", "k-gun-3"]
    assert axis("weapon=2x beam-1, beam-2", "weapon=k-gun-3") == ["2x beam-1, beam-2", "k-gun-3"]


def test_a_level_that_cannot_be_used_is_refused():
    with pytest.raises(gambeson.InputError, match="level: needs an axis of numbers"):
        gambeson.compare("d20", vary={"weapon": ["1d4", "1d6"]}, level=3)
    with pytest.raises(gambeson.InputError, match="level: is a chance"):
        gambeson.compare("d20", "1d6", hp=4, vary="attacks=1..3", level=50)


def test_a_default_is_listed_only_if_every_cell_has_it():
    # A boltgun has a DRP of its own, and plain dice have none.
    assert "drp" not in gambeson.compare("d20", vary={"weapon": ["1d6", "boltgun"]}).verdict
    assert "drp 0" in gambeson.compare("d20", vary={"weapon": ["1d6", "1d8"]}).verdict


def test_cases_that_cannot_be_played_are_counted_in_the_verdict():
    study = gambeson.compare("sr2", "heavy-pistol", skill=4, body=4, vary={"ammo": ["apds", "gel", "shot"]})
    assert "; 1 of 3 cases cannot be played (" in study.verdict
    assert "APDS" in study.verdict


def test_no_winner_changes_to_a_rule_set_in_which_nothing_fits():
    study = gambeson.compare(
        "d20", armour="4/+1", vary={"weapon": ["2d6", "3d4"]}, versus={"armour_rule": "d20-modern"}
    )
    assert study.verdict.startswith("No case can be played with the armour rule both article and d20-modern")
    assert study.flips == []


def test_two_rule_sets_need_nothing_else_to_vary():
    # Unearthed Arcana makes half of a bonus of 4 into DR.
    rules, versus = {"armour_rule": "d20-modern"}, {"armour_rule": "unearthed-arcana"}
    study = gambeson.compare("d20", "7", armour_bonus=4, rules=rules, versus=versus)
    assert study.verdict.startswith(
        "Changing the armour rule from d20-modern to unearthed-arcana lowers the average damage from 7.00 to 5.00"
    )


def test_armours_are_ranked_for_their_wearer_and_cells_keep_their_order():
    study = gambeson.compare("d20", "10", vary="armour=2/+1,7/+1,4/+1")
    assert study.verdict.startswith(
        "Armour 7/+1 gives the best protection: the average damage is 3.00, against 6.00 for 4/+1"
    )
    assert [(each.place, each.value) for each in study.ranking] == [(1, 3), (2, 6), (3, 8)]
    assert [cell.value for cell in study.cells] == [8, 3, 6]
    assert charts_of(study)[0]["encoding"]["y"]["scale"]["domain"] == [1, 2, 0]


def test_armour_that_never_lets_its_wearer_drop_comes_first():
    study = gambeson.compare("d20", "4", hp=6, vary="armour=1/+1,2/+1,9/+1", measure="attacks_needed")
    assert [(each.place, each.value) for each in study.ranking] == [(1, None), (2, 3), (3, 2)]
    assert study.verdict.startswith("Armour 9/+1 gives the best protection: the target may never drop")


def test_a_map_of_armours_names_the_one_that_protects_best():
    study = gambeson.compare("d20", vary={"damage_bonus": [0, 1], "armour": ["2/+1", "5/+1"]}, weapon="10")
    assert study.verdict.startswith("Armour 5/+1 gives the best protection for damage bonus 0 to 1")


@pytest.mark.parametrize("measure", ["win", "loss"])
@pytest.mark.parametrize("whose", "ab")
def test_a_duellists_gear_is_ranked_for_that_duellist(whose, measure):
    twin = {"weapon": "1d4", "hp": 6}
    study = gambeson.duel("d20", twin, twin, vary=f"{whose}.weapon=1d2,1d12,1d4", measure=measure)
    assert [each.at[f"{whose}.weapon"] for each in study.ranking] == ["1d12", "1d4", "1d2"]


def test_the_terms_say_who_attacks_whom_with_what():
    marta = {"name": "Marta", "weapon": "boltgun", "attack_bonus": 4}
    study = gambeson.compare("d20", attacker=marta, armour="4/+1", defense=12, vary="hp=5,9", cover="half")
    assert "Marta with boltgun and attack bonus 4 against a target with armour 4/+1" in study.verdict.replace(
        "Bolt", "bolt"
    )
    assert "; cover half" in study.verdict


def test_who_fires_first_and_the_turn_limit_can_be_varied():
    # Each drops the other with a 2 on 1d2, so the one who fires first wins 1/2 + 1/8 + ... = 2/3.
    twin = {"weapon": "1d2", "hp": 1, "armour": "1/+1"}
    study = gambeson.duel("d20", twin | {"name": "x"}, twin | {"name": "y"}, vary="first=a,b,both")
    assert [cell.value for cell in study.cells] == pytest.approx([2 / 3, 1 / 3, 1 / 3])
    assert study.verdict.startswith("As the firing order, x first gives")
    assert "first" not in study.question
    study = gambeson.duel("d20", twin, twin, first="a", vary="turns=1..2")
    assert [cell.value for cell in study.cells] == pytest.approx([1 / 2, 5 / 8])
    with pytest.raises(gambeson.InputError, match="turns"):
        gambeson.duel("d20", twin, twin, vary="turns=0..2")


def test_a_duellists_weapons_are_all_tried_unless_some_are_named():
    marta = {"hp": 5, "weapons": {"pin": {"weapon": "1"}, "maul": {"weapon": "9"}}}
    study = gambeson.duel("d20", marta, {"weapon": "3", "hp": 5}, vary="a.using")
    assert {cell.at["a.using"]: cell.value for cell in study.cells} == {"pin": 0, "maul": 1}


def test_a_ship_that_is_varied_does_not_keep_the_name_of_the_one_picked():
    ships = "sample-cruiser,sample-battleship"
    study = gambeson.compare("ft", "beam-3", target="sample-frigate", range=6, vary=f"ship={ships}")
    assert "frigate" not in study.verdict
    study = gambeson.duel("ft", "sample-cruiser", "sample-frigate", range=6, turns=1, vary=f"b.ship={ships}")
    assert "frigate" not in study.verdict


def test_a_steady_change_is_told_in_the_order_of_its_axis():
    assert gambeson.compare("d20", "10", vary="tough=3,1,2").verdict.startswith(
        "The average damage falls from 9.00 at tough 1 to 7.00 at tough 3"
    )


def test_an_axis_of_which_nothing_fits_says_so():
    with pytest.raises(gambeson.InputError, match="ammo: has no choice that fits"):
        gambeson.compare("sr2", "katana", strength=4, skill=4, vary="ammo")
