import pytest

import gambeson
from gambeson.dice.enumerator import TooMany
from gambeson.solve.duel_chain import DuelChain
from gambeson.views.plots import image

# Any hit drops either. With a bonus of n, A hits (10 + n) times in 20, and B always 10 times.
A = {"name": "ann", "weapon": "5", "attack_bonus": 0, "defense": 11, "hp": 1}
B = {"name": "bob", "weapon": "5", "attack_bonus": 0, "defense": 11, "hp": 1}


def first_shot_wins(bonus):
    hit = (10 + bonus) / 20
    return hit / (1 - (1 - hit) / 2)


@pytest.fixture
def simulated(monkeypatch):
    def give_up(_):
        raise TooMany

    monkeypatch.setattr(DuelChain, "outcome", give_up)


@pytest.fixture
def ambush(tmp_path):
    """The hero fires first, and drops one thug a turn. Each thug who is left hits one time in five."""
    hero = {"side": "heroes", "weapon": "5", "defense": 17, "hp": 1}
    thug = {"side": "thugs", "count": 2, "weapon": "5", "attack_bonus": 0, "hp": 1}
    return gambeson.Fight.start({"game": "d20", "hero": hero, "thug": thug}, file=tmp_path / "a.fight")


def survives(thugs):
    return 0.8 ** (thugs * (thugs - 1) / 2)


def test_one_sides_field_is_varied_and_breaks_even():
    study = gambeson.duel("d20", A, B, first="a", vary="ann.attack_bonus=-8..0")
    assert study.axes == {"a.attack_bonus": list(range(-8, 1))}
    assert [cell.value for cell in study.cells] == pytest.approx([first_shot_wins(n) for n in range(-8, 1)])
    assert "chance that ann beats bob rises past 50% between ann's attack bonus -4 and -3" in study.verdict
    assert "ann fires first" in study.verdict
    assert b"ann beats bob" in image(study, "svg")
    assert study.to_csv().startswith("a.attack_bonus,win,")


def test_a_field_of_both_a_switch_and_a_weapon_are_varied():
    armed = {"name": "ann", "hp": 4, "weapons": {"club": "1", "axe": "6"}}
    other = {"name": "bob", "hp": 4, "weapon": "4"}
    vary = {
        "a.using": ["club", "axe"],
        "armour_bonus": [0, 6],
        "rule.armour_rule": ["d20-modern", "unearthed-arcana"],
    }
    study = gambeson.duel("d20", armed, other, first="a", vary=vary)
    # Bonus 6 is DR 3 in Unearthed Arcana: the axe needs two turns, and bob four.
    assert [cell.value for cell in study.cells] == [0, 0, 0, 0, 1, 1, 1, 1]
    assert [cell.length for cell in study.cells] == [1, 1, 1, 4, 1, 1, 1, 2]
    assert gambeson.duel("d20", armed, other, first="a", using="axe").win == 1
    assert gambeson.duel("d20", other, armed, first="b", using={"b": "club"}).win == 1


def test_simulated_cells_share_their_rolls_and_get_more_runs_near_the_crossing(simulated):
    study = gambeson.duel("d20", A, B, first="a", vary="a.attack_bonus=-8..8")
    for cell in study.cells:
        assert cell.value == pytest.approx(first_shot_wins(cell.at["a.attack_bonus"]), abs=2 * cell.error)
    runs = {cell.at["a.attack_bonus"]: cell.runs for cell in study.cells}
    assert min(runs[-4], runs[-3]) >= 4 * max(runs[-8], runs[8])
    # On shared rolls a better shot wins every run that a worse one does, so not even luck can break the rise.
    far = [cell.value for cell in study.cells if cell.runs == runs[8]]
    assert len(far) > 8
    assert far == sorted(far)


def test_a_head_count_is_varied(ambush):
    study = ambush.forecast(vary="thug.count=1..5")
    assert [cell.value for cell in study.cells] == pytest.approx([survives(n) for n in range(1, 6)], abs=0.04)
    assert (study.break_even[0].before, study.break_even[0].after) in [(3, 4), (2, 4)]
    study = ambush.forecast(vary="thug.count=1..5", measure="loses_someone", level=0.1)
    assert "heroes lose someone rises past 10% between 1 and 2 thugs" in study.verdict
    assert ambush.forecast(vary="thug.count=1,2", side="thugs").cells[1].value == pytest.approx(0.2, abs=0.04)
    assert len(ambush.status().combatants) == 3


def test_a_field_of_a_group_one_member_or_a_side_is_varied(ambush):
    # The hero drops thug1 first, so only thug2's aim matters: at +10 it hits 14 times in 20.
    for owner, chance in (("thug", 0.3), ("thugs", 0.3), ("thug2", 0.3), ("thug1", 0.8)):
        (cell,) = ambush.forecast(vary=f"{owner}.attack_bonus=10", pick="focus").cells
        assert cell.value == pytest.approx(chance, abs=0.05)


def test_progress_is_told_and_can_stop_the_work(ambush):
    told = []

    def stop(done, total):
        told.append((done, total))
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ambush.forecast(vary="thug.count=1..5", progress=stop)
    assert told == sorted(told)
    assert {done for done, _ in told} == {0, 1, 2}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": "c.hp=1,2"}, "'c' is not in this duel"),
        ({"vary": "a.hpp=1,2"}, "Did you mean hp"),
        ({"vary": "a.hp=1,many"}, "a.hp: 'many' is not"),
        ({"vary": "a.count=1,2"}, "one against one"),
        ({"vary": ["a.hp=1..30", "b.hp=1..30"]}, "900 fights is past the limit"),
        ({"level": 0.3}, "level: needs something to vary"),
        ({"using": "axe"}, "nobody has a weapon called 'axe'"),
    ],
)
def test_bad_studies_are_refused(options, message):
    with pytest.raises(gambeson.InputError, match=message):
        gambeson.duel("d20", A, B, **options)


def test_a_second_axis_gets_a_crossing_for_each_of_its_values(ambush):
    # At +0 three thugs leave the hero 51%, and four 26%. At +10 one leaves 100%, and two 30%.
    study = ambush.forecast(vary=["thug.count=1,2,4", "thug.attack_bonus=0,10"])
    assert study.verdict.startswith(
        "The chance that heroes win falls below 50% between 2 and 4 thugs with thug's attack bonus 0, "
        "and between 1 and 2 thugs with thug's attack bonus 10; it is clearly above 50% in 3 of 6 cases"
    )
    assert b"Number of thugs" in image(study, "svg")


@pytest.mark.parametrize("measure", ["win", "loses_someone"])
def test_an_enemys_field_is_ranked_for_the_enemy(ambush, measure):
    study = ambush.forecast(vary="thug.count=1,6,3", measure=measure)
    assert [each.at["thug.count"] for each in study.ranking] == [6, 3, 1]


def test_a_varied_weapon_is_not_listed_as_a_setting():
    armed = {"name": "ann", "hp": 4, "weapons": {"club": "1", "axe": "6"}}
    study = gambeson.duel("d20", armed, {"weapon": "1", "hp": 6}, first="a", vary="a.using=club,axe")
    assert study.verdict.startswith("As ann's weapon, axe gives")
    assert "using" not in study.verdict


def test_a_fight_that_nobody_can_finish_is_not_passed_off_as_a_defeat():
    gunboat, hulk = {"weapon": "beam-2", "hull": 1}, {"hull": 1}
    study = gambeson.duel("ft", gunboat, hulk, vary="range=6,18,30")
    assert "; most fights are drawn at range 30 (" in study.verdict
    assert study.warnings == [
        "b has no weapon, and never attacks.",
        "First at range 30: Out of range: Beam-2.",
    ]


def test_ranges_that_fire_alike_are_one_duel_and_no_others_are(monkeypatch):
    solved, outcome = [], DuelChain.outcome
    monkeypatch.setattr(DuelChain, "outcome", lambda chain: solved.append(chain) or outcome(chain))
    gunboat, hulk = {"weapon": "k-gun-1", "hull": 1}, {"hull": 1}
    study = gambeson.duel("ft", gunboat, hulk, turns=1, vary={"range": [0, 6, 6.5, 12, 13, 30, 31, 90]})
    # A K-gun needs 2+ up to 6 MU, and a pip more for each further 6, as far as 30.
    assert [6 * cell.value for cell in study.cells] == pytest.approx([5, 5, 4, 4, 3, 1, 0, 0])
    assert len(solved) == 5


def test_duellists_go_by_their_own_names():
    lantern = "examples/ships/lantern.json"
    assert gambeson.duel("ft", lantern, {"hull": 1}, range=6).names == ["Lantern", "b"]
    assert gambeson.duel("d20", A, A).names == ["ann A", "ann B"]
