"""What the Table's forms and cards say, asked for as its scripts do."""

import ast
import re
from pathlib import Path

import pytest

import gambeson
from gambeson.table.players import players_view

pytestmark = pytest.mark.over_http

ARMED = {
    "sr2": ({"body": 5, "strength": 4, "skill": 5}, "Ares Predator", "Uzi III"),
    "sla": ({"hits": 40, "skill": 5}, "FEN 603", "FEN AR"),
    "d20": ({"hp": 90, "attack_bonus": 3}, "Colt Python", "Uzi"),
}


def armed(start, game):
    body, first, second = ARMED[game]
    weapons = {"first": {"weapon": first}, "second": {"weapon": second}}
    return start({name: body | {"side": name, "weapons": weapons} for name in ("ida", "jon", "kim")}, game)


def view(api, fight, command, **body):
    return api.post(f"/api/fights/{fight}/{command}.view", json=body).json()


def panel(api, fight, kind, **asked):
    return api.post(f"/fight/{fight}/panel/{kind}", json=asked).json()["html"]


def board(api, fight):
    return api.get(f"/fight/{fight}/board").json()["pieces"]["board"]


@pytest.mark.parametrize("game", ARMED)
def test_the_weapon_picked_on_the_page_stays_in_hand(api, start, game):
    fight = armed(start, game)

    def in_hand():
        return api.get(f"/api/fights/{fight}").json()["combatants"][0]["weapons"][0]["name"]

    api.post(f"/api/fights/{fight}/attack", json={"attacker": "ida", "target": "jon", "using": "second"})
    assert in_hand() == "first"  # a program's `using` is for one attack
    view(api, fight, "undo")
    assert "{" not in view(api, fight, "attack", attacker="ida", target="jon", using="second")["html"]
    assert in_hand() == "second"
    assert "kim" in view(api, fight, "retarget", target="kim")["text"]
    assert in_hand() == "second"
    view(api, fight, "undo")
    assert in_hand() == "first"


def test_a_ship_keeps_its_own_guns_in_hand(api, start):
    ship = {"hull": 20, "weapons": {"guns": {"weapon": "beam-2"}, "spare": {"weapon": "beam-1"}}}
    fight = start({"ida": ship, "jon": ship}, "ft")
    assert "html" in view(api, fight, "attack", attacker="ida", target="jon", using="spare", range=6)
    assert api.get(f"/api/fights/{fight}").json()["combatants"][0]["weapons"][0]["name"] == "guns"


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ({"dice.attack": "15"}, "2d6"),
        ({"dice.attack": "20", "dice.confirm": "1"}, "2d6"),
        ({"dice.attack": "20", "dice.confirm": "19"}, "4d6"),
        ({"dice.attack": "20", "dice.confirm": "19", "dice.damage": "3 4"}, "4d6"),
        ({"dice.attack": "x"}, "2d6"),
    ],
)
def test_a_box_says_the_dice_that_follow_from_those_typed(api, start, typed, dice):
    fight = start({"ida": {"weapon": "2d6", "attack_bonus": 2}, "jon": {"hp": 50, "defense": 15}})
    boxes = view(api, fight, "attack/rolls", attacker="ida", target="jon", **typed)["dice"]
    assert [box["name"] for box in boxes][:3] == ["attack", "confirm", "damage"]
    assert boxes[2]["dice"] == dice


def test_the_form_hints_at_the_burst_that_the_gun_fires(api, start):
    form = panel(api, armed(start, "sr2"), "aim", attacker=["ida"], target=["jon"], using="second")
    assert 'placeholder="3"' in re.search(r'<input[^>]*name="rounds"[^>]*>', form)[0]
    assert "As it is: Laser" in form


@pytest.mark.parametrize("game", ARMED)
def test_only_care_of_a_weapon_asks_which(api, start, game):
    fight = armed(start, game)
    assert 'name="using"' in panel(api, fight, "care", who="ida", action="reload").partition("<details")[0]
    assert 'name="using"' not in panel(api, fight, "care", who="ida", action="heal")


@pytest.mark.parametrize(
    ("game", "gun"),
    [
        ("sr2", {"weapon": "Ares Predator", "skill": 4, "loaded": 0}),
        ("sla", {"weapon": "FEN 603", "clip": 5, "fired": 5}),
        ("d20", {"weapon": "Uzi", "loaded": 0}),
    ],
)
def test_the_odds_say_that_a_gun_is_empty(api, start, game, gun):
    body = ARMED[game][0]
    fight = start({"ida": body | gun, "jon": body | gun}, game)
    assert "ida has no rounds left" in view(api, fight, "odds", attacker="ida", target="jon")["html"]


@pytest.mark.parametrize(("game", "chip"), [("sla", "Total Hits not given"), ("d20", "Hit points not given")])
def test_a_card_says_why_it_has_no_bar(api, start, game, chip):
    assert chip in board(api, start({"ida": {"side": "crew", "weapon": ARMED[game][1]}}, game))


def test_a_card_says_that_rounds_are_not_counted_and_keeps_its_rating_in_view(api, start):
    fight = start(
        {"ida": {"hp": 9, "weapon": "Uzi", "armour": "Bulletproof Vest", "defense": 12, "deflection": 2}}
    )
    assert "no ammo count" in board(api, fight) and "<b>DR 4/+1</b>" in board(api, fight)
    view(api, fight, "reload", who="ida")
    assert "no ammo count" not in board(api, fight) and "20/20" in board(api, fight)
    added = view(api, fight, "add", name="lurker", hp=5, hidden=True)["html"]
    assert re.findall(r'"chip">(hidden.*?)<', added) == ["hidden from players"]


@pytest.mark.parametrize(("command", "who"), [("add", {}), ("set", {"who": "bo"})])
def test_a_taken_name_is_marked_with_the_other_faults(api, start, command, who):
    errors = view(api, start(), command, name="Ada", hp="many", **who)["errors"]
    assert {each["field"] for each in errors} == {"name", "hp"}


def test_a_card_stored_with_its_pool_does_not_show_it(tmp_path):
    roster = {"ida": {"body": 4, "combat_pool": 6, "physical": 3, "prone": True}}
    fight = gambeson.Fight.start(roster, game="sr2", file=tmp_path / "old.fight")
    rule_set, state = fight._now()
    stored = ["+2 TN", "prone", "pool 2 of 6"]
    state.combatants[0].seen = {"name": "ida", "side": None, "down": False, "tracks": [], "condition": stored}
    assert players_view(rule_set, state, []).combatants[0].condition == ["+2 TN", "prone"]


def test_no_sentence_has_a_name_that_was_never_filled_in():
    call = re.compile(r"\{(control|words|value_text|choice_text|listed|quoted|counted)\(")
    for file in Path(gambeson.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            assert not (isinstance(node, ast.Constant) and call.search(str(node.value))), (file, node.lineno)
