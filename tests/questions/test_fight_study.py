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
    assert "chance that ann beats bob rises past 50% between a.attack bonus -4 and -3" in study.verdict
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
    assert "heroes lose someone rises past 10% between thug.count 1 and 2" in study.verdict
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
