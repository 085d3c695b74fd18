"""Exact duels, simulation and the tracker's own play must tell one story."""

from functools import partial
from math import sqrt
from statistics import mean, pstdev

import pytest

import gambeson
from gambeson.dice.enumerator import TooMany
from gambeson.plugins import registry
from gambeson.questions.opening import open_rule_set
from gambeson.solve.duel_chain import DuelChain
from tests.oracles.tracker import played

GUN = {"weapon": "9M", "skill": 4, "body": 4, "armour": "4/2"}
RIFLE = {"weapon": "5/6/2", "skill": 3, "hits": 10, "armour": "4"}
CLUB = {"weapon": "2d6", "attack_bonus": 3, "defense": 14, "dex_bonus": 3, "hp": 12}
BOAT = {"weapon": "beam-2, k-gun-2", "range": 10, "hull": 5, "rows": 2, "integral": 1}
CRUISER = {
    "weapon": "beam-2@FP-F, 2x beam-2@F-FS, salvo-launcher, 2x scattergun, fighter-group",
    **{"range": 5, "hull": 24, "armour": "3/2", "screens": 1, "pds": 2, "fire_controls": 2, "salvoes": 2},
}
# No two of these can tie for initiative, since the tracker plays one attack at a time.
DUELS = {
    "sr2": (GUN | {"reaction": 9, "skill": 2}, GUN | {"reaction": 3, "skill": 6}),
    "sla": (RIFLE | {"dex": 8, "skill": 0}, RIFLE | {"dex": 4, "skill": 6}),
    "d20": (CLUB | {"initiative": 5}, CLUB | {"initiative": 0, "hp": 15}),
    "ft": (BOAT, BOAT | {"integral": 0, "hull": 6}),
}


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_games", {})


def simulated_duel(monkeypatch, *args, **options):
    def give_up(_):
        raise TooMany

    with monkeypatch.context() as patch:
        patch.setattr(DuelChain, "outcome", give_up)
        return gambeson.duel(*args, **options)


def near(chance, runs):
    return pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / runs) + 1e-9)


def roster(game, a, b, **more):
    return {"game": game, "a": a | {"side": "x"}, "b": b | {"side": "y"}, **more}


def assert_as_tracked(rule_set, fighters, win, length, runs=100):
    winners, lengths = played(rule_set, fighters, runs)
    assert winners["x"] / runs == near(win, runs)
    assert mean(lengths) == pytest.approx(length, abs=3.5 * pstdev(lengths) / sqrt(runs) + 0.02)


@pytest.mark.parametrize("game", DUELS)
def test_exact_simulated_and_tracked_duels_agree(game, monkeypatch):
    exact, simulated = gambeson.duel(game, *DUELS[game]), simulated_duel(monkeypatch, game, *DUELS[game])
    assert (exact.method, simulated.method, exact.question.first) == ("exact", "simulated", "initiative")
    assert (simulated.win, simulated.draw) == (
        near(exact.win, simulated.runs),
        near(exact.draw, simulated.runs),
    )
    assert simulated.length.mean == pytest.approx(
        exact.length.mean, abs=2 * simulated.length.margin(simulated.runs)
    )
    assert_as_tracked(open_rule_set(game), roster(game, *DUELS[game]), exact.win, exact.length.mean)


@pytest.mark.parametrize(
    "fighters",
    [
        roster("ft", CRUISER, CRUISER | {"pds": 0, "hull": 30}),
        roster("ft", BOAT | {"count": 3}, BOAT | {"count": 2, "hull": 9}),
        roster(
            "d20", CLUB | {"initiative": 2, "count": 3}, CLUB | {"count": 2, "hp": 22}, c=CLUB | {"side": "z"}
        ),
        roster("sr2", GUN | {"count": 2}, GUN | {"skill": 7, "body": 7, "reaction": 7}),
    ],
)
def test_a_forecast_is_what_the_tracker_would_play(fighters, tmp_path):
    fight = gambeson.Fight.start(fighters, file=tmp_path / "a.fight")
    forecast = fight.forecast(order="roll", runs=3000)
    assert_as_tracked(fight.rule_set, fighters, forecast.sides[0].win, forecast.length.mean, 40)


def test_house_rules_that_read_the_boxes_hold_in_every_method(monkeypatch):
    @gambeson.house_rule("ft", "plan")
    def desperate(usual, attacker, ship, rules, notes):
        """A ship that has been holed is harder to hit: only the first weapon fires."""
        volley = usual(attacker, ship, rules, notes)
        return volley._replace(shots=volley.shots[:1]) if ship.boxes.hull_damage else volley

    rules = {"desperate": True}
    exact = gambeson.duel("ft", *DUELS["ft"], rules=rules)
    assert exact.length.mean > gambeson.duel("ft", *DUELS["ft"]).length.mean + 0.3
    simulated = simulated_duel(monkeypatch, "ft", *DUELS["ft"], rules=rules)
    assert simulated.win == near(exact.win, simulated.runs)
    assert simulated.length.mean == pytest.approx(exact.length.mean, rel=0.03)
    assert_as_tracked(
        open_rule_set("ft", rules), roster("ft", *DUELS["ft"]), exact.win, exact.length.mean, 60
    )


def _twice(usual, target, effect, notes):
    return usual(usual(target, effect, notes), effect, notes)


def _only_on_a_four_up(usual, plan, dice):
    effect = usual(plan, dice)
    return effect if dice.reaches("luck", 1, 6, 4) else ()


def _holed(ship, more):
    boxes = ship.boxes
    return ship._replace(boxes=boxes._replace(hull_damage=max(0, min(boxes.hull, boxes.hull_damage + more))))


def _patched_on_a_four_up(usual, ship, dice):
    """Even a ship that has lost its last box may be saved."""
    return usual(_holed(ship, -dice.reaches("patch", 1, 6, 4)), dice)._replace(checked=0)


@pytest.mark.parametrize(
    ("game", "step", "rule"),
    [
        *((game, "land", _twice) for game in DUELS),
        ("ft", "roll", _only_on_a_four_up),
        ("ft", "after_volley", _patched_on_a_four_up),
        ("ft", "end_turn", lambda usual, ship, dice: _holed(usual(ship, dice), 1)),
    ],
)
def test_a_house_rule_at_any_step_holds_in_every_method(game, step, rule, monkeypatch):
    def ours(usual, *args):
        """A rule of our table."""
        return rule(usual, *args)

    gambeson.house_rule(game, step)(ours)
    pair, rules = DUELS[game], {"ours": True}
    for first in ("both", "initiative"):
        exact = gambeson.duel(game, *pair, rules=rules, first=first)
        assert exact.method == "exact"
        assert exact.length.mean != pytest.approx(
            gambeson.duel(game, *pair, first=first).length.mean, rel=0.03
        )
        simulated = simulated_duel(monkeypatch, game, *pair, rules=rules, first=first)
        assert simulated.win == near(exact.win, simulated.runs)
        assert simulated.draw == near(exact.draw, simulated.runs)
        assert simulated.length.mean == pytest.approx(
            exact.length.mean, abs=2 * simulated.length.margin(simulated.runs)
        )
    assert_as_tracked(open_rule_set(game, rules), roster(game, *pair), exact.win, exact.length.mean, 40)


@pytest.mark.parametrize(
    ("game", "pair"),
    [
        (
            "ft",
            ({"weapon": "beam-2@F, beam-2@FP-F, beam-3@A", "hull": 4, "rows": 2, "pds": 1, "range": 26},) * 2,
        ),
        ("ft", ({"weapon": "beam-1@F, beam-1@FP-F", "hull": 4, "rows": 2, "range": 6}, BOAT | {"hull": 2})),
        ("sr2", DUELS["sr2"]),
        ("sla", DUELS["sla"]),
    ],
)
def test_no_shortcut_changes_a_duel(game, pair):
    @gambeson.house_rule(game, "land")
    def no_shortcuts(usual, *args):
        """Changes nothing, but drops the game's shortcuts."""
        return usual(*args)

    quick, plain = (gambeson.duel(game, *pair, rules={"no_shortcuts": off}) for off in (False, True))
    assert (quick.method, plain.method) == ("exact", "exact")
    assert (quick.win, quick.length.mean) == pytest.approx((plain.win, plain.length.mean))


def test_simulated_threshold_checks_match_exact_ones(monkeypatch):
    ship = {"weapon": "beam-1, k-gun-1", "range": 6, "hull": 4, "screens": 1, "fire_controls": 1}
    exact, simulated = (
        ask("ft", ship, ship, first="both") for ask in (gambeson.duel, partial(simulated_duel, monkeypatch))
    )
    assert exact.method == "exact"
    assert exact.unfinished > 0.02  # both have lost their guns
    assert (simulated.win, simulated.unfinished) == (
        near(exact.win, simulated.runs),
        near(exact.unfinished, simulated.runs),
    )


def test_initiative_is_enumerated():
    # Whoever acts first wins. Of 400 pairs of d20, a modifier of +4 loses 120, and it wins the ties.
    fast, slow = ({"weapon": "5", "hp": 1, "initiative": bonus} for bonus in (4, 0))
    assert gambeson.duel("d20", fast, slow).win == pytest.approx(0.7)
    assert gambeson.duel("d20", fast, fast).win == pytest.approx(0.5)
    assert gambeson.duel("d20", fast, slow, first="b").win == 0
    assert gambeson.duel("d20", fast, slow, first="both").draw == 1


def test_a_forecast_goes_on_from_the_order_that_was_rolled(tmp_path):
    block = {"weapon": "5", "hp": 6, "initiative": 0}
    rolls = {"a.initiative": 3, "b.initiative": 18}
    fight = gambeson.Fight.start(roster("d20", block, block), file=tmp_path / "a.fight", rolls=rolls)
    assert [side.win for side in fight.forecast().sides] == [0, 1]
    assert fight.forecast(order="roll").sides[0].win == near(0.5, 1000)
    fight.done()  # b lets its action go by, so a's second hit comes first
    assert [side.win for side in fight.forecast().sides] == [1, 0]


@pytest.mark.parametrize("every", [1, 3])
def test_someone_who_will_regenerate_is_not_out(every, tmp_path, monkeypatch):
    hunter = {"weapon": "7/0/0", "hits": 10}
    troll = {"hits": 6, "armour": "1", "regen": 3, "regen_every": every}
    fight = gambeson.Fight.start(roster("sla", hunter, troll), file=tmp_path / "a.fight")
    forecast, exact = fight.forecast(), gambeson.duel("sla", hunter, troll)
    assert (
        forecast.length.mean
        == exact.length.mean
        == simulated_duel(monkeypatch, "sla", hunter, troll).length.mean
        > 1
    )
    assert gambeson.duel("sla", hunter, troll | {"regen": 0, "regen_every": None}).length.mean == 1
    fight.attack("a", "b")
    assert fight.status("b").combatants[0].down
    for _ in range(every):
        fight.next()
    assert not fight.status("b").combatants[0].down


def test_a_stalemate_is_seen_but_a_long_shot_is_not_taken_for_one(tmp_path):
    wall = {"weapon": "1d100", "hp": 1, "count": 2}
    safe, unsafe = (
        gambeson.Fight.start(
            roster("d20", *[wall | {"armour": armour}] * 2), file=tmp_path / f"{n}.fight"
        ).forecast(turns=1000)
        for n, armour in enumerate(("100/1", "99/1"))
    )
    assert (safe.draw.chance, safe.length.mean, safe.runs) == (1, 1000, 1000)
    assert unsafe.draw.chance < 0.01


def test_a_simulation_never_plans_an_attack_that_nobody_makes(monkeypatch):
    # Only the second ship has point defence for the missiles to meet, or a screen for the needle to aim at.
    raider = {"weapon": "salvo-launcher, needle-beam", "needle_target": "screen", "hull": 9, "range": 5}
    guarded = {"weapon": "beam-2", "hull": 20, "pds": 2, "screens": 1, "range": 5}
    for pair in ((raider, guarded), (guarded, raider)):
        assert not [each for each in simulated_duel(monkeypatch, "ft", *pair).assumed if "has none" in each]


@pytest.mark.parametrize("game", DUELS)
def test_twins_who_tie_for_initiative_fare_alike_exactly_and_simulated(game, monkeypatch):
    twin = DUELS[game][0]
    exact, simulated = gambeson.duel(game, twin, twin), simulated_duel(monkeypatch, game, twin, twin)
    assert exact.method == "exact"
    assert exact.win == pytest.approx(exact.loss)
    for ending in ("win", "loss", "draw"):
        assert getattr(simulated, ending) == near(getattr(exact, ending), simulated.runs)
    assert simulated.length.mean == pytest.approx(
        exact.length.mean, abs=2 * simulated.length.margin(simulated.runs)
    )


@pytest.mark.usefixtures("home")
def test_an_attack_that_cannot_be_made_is_blamed_on_its_pair():
    block = {"hp": 9, "defense": 12, "weapon": "1d6"}
    roster = {"Orc": {**block, "attack_bonus": 2, "side": "a"}, "Ilse": {**block, "side": "b"}}
    with pytest.raises(gambeson.InputError, match=r"attack_bonus.*for Ilse against Orc"):
        gambeson.Fight.start(roster, game="d20").forecast()
